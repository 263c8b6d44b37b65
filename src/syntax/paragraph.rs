//! An item's lines to its sentences, bullets and lead-ins.

use super::ast::{Passage, Sentence};
use super::grammar::{self, Rule};
use super::{Line, heading};
use crate::source::{Slice, text};

pub fn without_bullet(line: Slice<'_>) -> Option<Slice<'_>> {
    if line.text.starts_with(|c: char| c.is_ascii_alphanumeric() && c != 'o') {
        return None;
    }
    grammar::parse(Rule::bullet, line).map(|bullet| line.after(bullet.whole.text.len()))
}

/// A line of a list that has no bullets, from where its words start.
fn without_count(line: Slice<'_>) -> Option<Slice<'_>> {
    let counted = grammar::parse(Rule::list_count, line).map(|count| line.after(count.whole.text.len()));
    counted.or_else(|| grammar::parse(Rule::die_result, line).map(|_| line))
}

pub fn opens_list_item(line: Slice<'_>) -> bool {
    without_bullet(line).or_else(|| without_count(line)).is_some()
}

pub fn sentences<'a>(lines: &[Line<'a>]) -> Vec<Sentence<'a>> {
    let mut splitter = Splitter { width: wrapping_width(lines), ..Splitter::default() };
    for (index, line) in lines.iter().enumerate() {
        splitter.line(line, index.checked_sub(1).map(|above| &lines[above]));
    }
    splitter.sentences
}

/// The width that the text was wrapped to, if any sentence runs over a line end.
fn wrapping_width(lines: &[Line<'_>]) -> Option<usize> {
    let is_wrapped = lines.iter().skip(1).any(|line| heading::starts_in_lower_case(line.content.text));
    lines.iter().map(|line| line.content.text.chars().count()).max().filter(|_| is_wrapped)
}

#[derive(Default)]
struct Splitter<'a> {
    sentences: Vec<Sentence<'a>>,
    width: Option<usize>,
    /// The last word, unless the next must start a sentence.
    last_word: Option<&'a str>,
    at_bullet: bool,
    in_list: bool,
    lead_in: Option<usize>,
    means: bool,
}

impl<'a> Splitter<'a> {
    fn line(&mut self, line: &Line<'a>, above: Option<&Line<'a>>) {
        let mut content = line.content;
        let after_colon = self.last_word.is_some_and(|word| word.ends_with(':'));
        let is_finished = self.last_word.is_none_or(heading::ends_sentence);
        // A spaced dash can be wrapped to the start of a line too.
        let is_dash = content.text.starts_with(text::is_dash) && !(is_finished || after_colon || self.in_list);
        let bullet = without_bullet(content).filter(|words| !(is_dash && heading::starts_in_lower_case(words.text)));
        let is_dangling = above.is_some_and(|above| heading::dangles(above.content.text));

        if let Some(words) =
            bullet.or_else(|| (after_colon || (self.in_list && !is_dangling)).then(|| without_count(content)).flatten())
        {
            self.open_bullet();
            content = words;
        } else if is_finished && above.is_some_and(|above| line.after_blank || !self.is_full(above, line)) {
            (self.in_list, self.lead_in) = (false, None);
        }
        for (index, word) in content.words().enumerate() {
            self.word(word, content, index == 0);
        }
    }

    /// Whether the first word of `line` would not have fitted on the line above, and so goes on with its bullet.
    fn is_full(&self, above: &Line<'_>, line: &Line<'_>) -> bool {
        let first = line.content.words().next().unwrap_or_default();
        self.width.is_some_and(|width| above.content.text.chars().count() + 1 + first.text.chars().count() > width)
    }

    fn open_bullet(&mut self) {
        if self.last_word.is_some_and(|word| word.ends_with(':')) {
            self.lead_in = self.sentences.len().checked_sub(1);
        }
        (self.last_word, self.at_bullet, self.in_list) = (None, true, true);
    }

    fn word(&mut self, word: Slice<'a>, line: Slice<'a>, starts_line: bool) {
        let is_new =
            self.last_word.is_none_or(|last| heading::ends_sentence(last) && !heading::starts_in_lower_case(word.text));
        if word.text == "•" {
            return self.open_bullet();
        }
        if (is_new || starts_line) && word.text.eq_ignore_ascii_case("means:") && !word.text.starts_with('m') {
            (self.last_word, self.means, self.in_list, self.lead_in) = (None, true, false, None);
            return;
        }
        self.last_word = Some(word.text);
        let open = self.sentences.last_mut().filter(|_| !is_new).map(|sentence| &mut sentence.text.pieces);
        match open {
            None => {
                let (bullet, text) = (std::mem::take(&mut self.at_bullet), Passage { pieces: vec![word] });
                self.sentences.push(Sentence { text, bullet, lead_in: self.lead_in, means: self.means });
            }
            Some(pieces) => match pieces.last_mut().filter(|_| !starts_line) {
                Some(piece) => *piece = line.part(&line.text[piece.start - line.start..word.span().end - line.start]),
                None => pieces.push(word),
            },
        }
    }
}
