//! An item's lines to its sentences, bullets and lead-ins.

use super::ast::Sentence;
use super::{Line, heading, marker};
use crate::source::{Slice, text};
use crate::wording;

/// Splits an item's lines into sentences. A `price` that was written with the name becomes the first.
///
/// `width` is what the text before was wrapped to, if it was wrapped. It is updated if these lines show a new width.
pub fn sentences<'a>(price: Option<Slice<'a>>, lines: &[Line<'a>], width: &mut Option<usize>) -> Vec<Sentence<'a>> {
    let is_double_spaced = lines.windows(2).any(|pair| pair[1].after_blank && runs_over(pair));
    let own_width = wrapping_width(lines);
    *width = own_width.or(*width);
    let mut splitter = Splitter { width: *width, own_width, is_double_spaced, ..Splitter::default() };
    splitter.sentences.extend(price.map(|price| Sentence {
        text: price.into(),
        bullet: false,
        lead_in: None,
        means: false,
    }));
    for (index, line) in lines.iter().enumerate() {
        splitter.line(line, lines[..index].last(), lines.get(index + 1));
    }
    splitter.sentences
}

/// The width that these lines were wrapped to, if any sentence runs over a line end.
fn wrapping_width(lines: &[Line<'_>]) -> Option<usize> {
    if lines.windows(2).any(runs_over) { lines.iter().map(Line::width).max() } else { None }
}

fn runs_over(pair: &[Line<'_>]) -> bool {
    let (above, line) = (pair[0].content, pair[1].content);
    !heading::is_finished(above.text) && !marker::opens_list_item(line) && !above.text.ends_with(':')
}

fn opens_with_die_result(rest: Slice<'_>, next: Option<&Line<'_>>) -> bool {
    let words = rest.words().chain(next.iter().flat_map(|next| next.content.words()));
    let opening = wording::joined(words.take(6).map(|word| word.text), " ");
    heading::starts_in_capital(&opening) && marker::is_die_result(Slice { text: &opening, start: 0 })
}

/// The bullets of one list look alike, and are indented alike.
#[derive(Clone, Copy, PartialEq, Eq)]
struct BulletStyle {
    mark: char,
    indent: usize,
}

impl BulletStyle {
    const DIE_RESULT: Self = Self { mark: '6', indent: 0 };

    fn of(line: &Line<'_>) -> Self {
        let first = line.content.text.chars().next().unwrap_or_default();
        Self { mark: if marker::is_letter_or_digit(first) { '1' } else { first }, indent: line.indent() }
    }
}

struct List {
    style: BulletStyle,
    lead_in: Option<usize>,
    /// Its lead-in is a bullet of the same style, with nothing to show that it is one level up.
    is_flat: bool,
}

#[derive(Default)]
struct Splitter<'a> {
    sentences: Vec<Sentence<'a>>,
    width: Option<usize>,
    /// The wrapping width that this item's own lines show. Only that can prove that a line break is deliberate.
    own_width: Option<usize>,
    /// Blank lines stand inside sentences, and so say nothing about paragraphs.
    is_double_spaced: bool,
    /// The last word, unless the next must start a sentence.
    last_word: Option<&'a str>,
    at_bullet: bool,
    /// The open lists, outermost first.
    lists: Vec<List>,
    means: bool,
}

impl<'a> Splitter<'a> {
    /// Deeper lists are read as one with the list that they are in.
    const DEEPEST: usize = 4;

    fn line(&mut self, line: &Line<'a>, above: Option<&Line<'a>>, next: Option<&Line<'a>>) {
        let mut content = line.content;
        let own_width = self.own_width;
        let breaks_early = || above.is_none_or(|above| !above.wraps_into(line, own_width));
        let may_be_listed = self.is_after_colon()
            || (!self.lists.is_empty() && (self.is_finished() || self.is_mid_list() || breaks_early()));
        if let Some(words) = self.bullet(line).or_else(|| marker::count(content).filter(|_| may_be_listed)) {
            self.open_bullet(BulletStyle::of(line));
            content = words;
        } else if may_be_listed && breaks_early() && marker::is_die_result(content) {
            self.open_bullet(BulletStyle::DIE_RESULT);
        } else if above.is_some_and(|above| self.leaves_list(above, line)) {
            self.lists.clear();
        } else if !self.lists.is_empty() && breaks_early() && self.starts_afresh(line) {
            (self.last_word, self.lists) = (None, Vec::new());
        }
        for (index, word) in content.words().enumerate() {
            // A dash that starts the next line is a bullet, and not the rest of a die result such as "4 - 6".
            let next = next.filter(|next| marker::bullet(next.content).is_none());
            if self.expects_die_result() && opens_with_die_result(content.after(word.start - content.start), next) {
                self.open_bullet(BulletStyle::DIE_RESULT);
            }
            self.word(word, content, index == 0);
        }
    }

    fn is_after_colon(&self) -> bool {
        self.last_word.is_some_and(|word| word.ends_with(':'))
    }

    /// Whether the text stops between two entries of a list, as in "(a) …; (b) …; and (c) …".
    fn is_mid_list(&self) -> bool {
        self.last_word.is_some_and(|word| word.ends_with([';', ',']) || matches!(word, "and" | "or"))
    }

    fn is_finished(&self) -> bool {
        self.last_word.is_none_or(heading::ends_sentence)
    }

    fn bullet(&self, line: &Line<'a>) -> Option<Slice<'a>> {
        let words = marker::bullet(line.content)?;
        // A spaced dash can be wrapped to the start of a line too.
        let is_expected = self.is_finished()
            || self.is_after_colon()
            || self.lists.iter().any(|list| list.style == BulletStyle::of(line));
        let is_dash = line.content.text.starts_with(text::is_dash) && heading::starts_in_lower_case(words.text);
        (is_expected || !is_dash).then_some(words)
    }

    /// Whether a die result such as "On a 6" would start a list entry here, even in the middle of a line.
    fn expects_die_result(&self) -> bool {
        let is_listed = self.lists.last().is_some_and(|list| list.style == BulletStyle::DIE_RESULT);
        !self.at_bullet && (self.is_after_colon() || (is_listed && self.is_finished()))
    }

    /// Whether a line plainly starts something new, and so ends a bullet that has no full stop.
    fn starts_afresh(&self, line: &Line<'_>) -> bool {
        let is_indented = self.lists.last().is_some_and(|list| line.indent() > list.style.indent);
        let is_labelled = line.content.words().next().is_some_and(|first| first.text.ends_with(':'));
        let has_ended = self.last_word.is_some_and(|word| !heading::dangles(word) && !word.ends_with(':'));
        has_ended
            && !is_indented
            && heading::starts_in_capital(line.content.text)
            && (is_labelled || heading::opens_rule_text(line.content.text))
    }

    /// Whether a sentence that starts a line after a list is a new paragraph, or goes on with the last bullet.
    fn leaves_list(&self, above: &Line<'_>, line: &Line<'_>) -> bool {
        let Some(list) = self.lists.last().filter(|_| self.is_finished() && !self.at_bullet) else { return false };
        let is_indented = list.style != BulletStyle::DIE_RESULT && line.indent() > list.style.indent;
        let is_wrapped = self.width.is_some() && above.wraps_into(line, self.width);
        !is_indented && (!is_wrapped || (line.after_blank && !self.is_double_spaced))
    }

    fn open_bullet(&mut self, style: BulletStyle) {
        let level = self.lists.iter().rposition(|list| list.style == style);
        if self.is_after_colon() || self.lists.is_empty() {
            let lead_in = self.sentences.len().checked_sub(1).filter(|_| self.is_after_colon());
            // A second lead-in in a flat list stands beside the first, and not under it.
            if let Some(List { lead_in: Some(first), is_flat: true, .. }) = level.map(|level| &self.lists[level])
                && let Some(second) = lead_in.filter(|second| *second > first + 1)
            {
                self.sentences[second].lead_in = self.sentences[*first].lead_in;
            }
            self.lists.truncate(level.unwrap_or(Self::DEEPEST - 1));
            self.lists.push(List { style, lead_in, is_flat: level.is_some() });
        } else if let Some(level) = level {
            self.lists.truncate(level + 1);
        }
        (self.last_word, self.at_bullet) = (None, true);
    }

    fn word(&mut self, word: Slice<'a>, line: Slice<'a>, starts_line: bool) {
        if word.text == "•" {
            return self.open_bullet(BulletStyle { mark: '•', indent: 0 });
        }
        let is_new = self.last_word.is_none() || (self.is_finished() && !heading::starts_in_lower_case(word.text));
        // In lower case, it may be the wrapped end of "which means:".
        let is_keyword = match word.text.trim_matches('*') {
            "Means:" | "MEANS:" => is_new || starts_line,
            "means:" => starts_line && self.is_finished(),
            _ => false,
        };
        if is_keyword {
            (self.last_word, self.means) = (None, true);
            return self.lists.clear();
        }
        self.last_word = Some(word.text);
        let Some(open) = self.sentences.last_mut().filter(|_| !is_new) else {
            let (bullet, lead_in) =
                (std::mem::take(&mut self.at_bullet), self.lists.last().and_then(|list| list.lead_in));
            return self.sentences.push(Sentence { text: word.into(), bullet, lead_in, means: self.means });
        };
        match open.text.pieces.last_mut().filter(|_| !starts_line) {
            Some(piece) => *piece = line.between(*piece, word),
            None => open.text.pieces.push(word),
        }
    }
}
