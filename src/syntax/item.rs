//! The start of an option or a special rule: a name alone on its line, or `Name:` and text.

use rustc_hash::FxHashSet;

use super::{Line, heading, lines, paragraph};
use crate::source::{Slice, text};

/// What stands above a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Above {
    /// A heading, a row or a finished sentence.
    Finished,
    /// An item's name, with no text yet.
    Name,
    /// Text with no full stop.
    Unfinished,
    /// Text that stops at a word like "the".
    Dangling,
}

impl Above {
    pub fn text(line: &str) -> Self {
        match line {
            _ if heading::is_finished(line) => Self::Finished,
            _ if heading::dangles(line) => Self::Dangling,
            _ => Self::Unfinished,
        }
    }

    /// Whether something new may start on this line.
    pub fn is_boundary(self, line: &Line<'_>) -> bool {
        self == Self::Finished || (self == Self::Unfinished && line.after_blank)
    }
}

pub struct ItemStart<'a> {
    pub name: Slice<'a>,
    pub rest: Slice<'a>,
}

/// `used` holds the keys of the rules that rows list: such a name needs less to show that it is one.
pub fn start<'a>(
    line: &Line<'a>,
    above: Above,
    next: Option<&Line<'a>>,
    used: &FxHashSet<String>,
) -> Option<ItemStart<'a>> {
    let content = line.content;
    if above == Above::Dangling || !heading::starts_in_capital(content.text) {
        return None;
    }
    let next = next.map(|next| next.content);
    let (name, mark, rest) = split(content);
    if name.text.len() > 120 || heading::is_label(name.text) {
        return None;
    }
    let is_used = used.contains(&text::key(name.text)) && heading::is_unpunctuated(name.text);
    let goes_on =
        heading::starts_in_lower_case(if rest.is_empty() { next.unwrap_or_default().text } else { rest.text });
    let is_name = heading::is_name(name.text) && above.is_boundary(line);
    let accepted = match mark {
        Mark::None => {
            let is_wrapped = !line.after_blank && heading::small_words(name.text) > 2;
            !goes_on && (is_used || (is_name && !is_wrapped))
        }
        Mark::Colon => {
            let is_lead_in =
                rest.is_empty() && next.is_some_and(paragraph::opens_list_item) && heading::small_words(name.text) > 0;
            let is_title = above == Above::Unfinished
                && heading::is_name(name.text)
                && heading::small_words(name.text) == 0
                && !rest.is_empty();
            (is_used && above != Above::Name)
                || (is_name && !is_lead_in && (!goes_on || above == Above::Finished))
                || (is_title && !goes_on)
        }
        Mark::Gap => {
            above != Above::Name
                && (is_used || (is_name && line.after_blank && !goes_on && heading::small_words(name.text) == 0))
        }
    };
    accepted.then_some(ItemStart { name, rest })
}

enum Mark {
    None,
    Colon,
    /// A spaced dash, or the edge of a cell.
    Gap,
}

fn split(line: Slice<'_>) -> (Slice<'_>, Mark, Slice<'_>) {
    let is_mark = |&(at, c): &(usize, char)| {
        let is_spaced =
            || line.text[..at].ends_with(text::is_space) && line.text[at + c.len_utf8()..].starts_with(text::is_space);
        matches!(c, ':' | '|') || (c == '\t' && !line.text[..at].ends_with(':')) || (text::is_dash(c) && is_spaced())
    };
    let Some((at, mark)) = line.text.char_indices().find(is_mark) else {
        return (line, Mark::None, line.after(line.text.len()));
    };
    let (name, rest) = (line.before(at).trim(), line.after(at + mark.len_utf8()));
    let name = lines::without_emphasis(name);
    let (name, rest) = match (name.text.strip_prefix("**"), rest.text.strip_prefix("**")) {
        (Some(plain), Some(after)) => (name.part(plain), rest.part(after)),
        _ => (name, rest),
    };
    (name, if mark == ':' { Mark::Colon } else { Mark::Gap }, rest.trim())
}
