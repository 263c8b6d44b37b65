//! The text being written, with the place that each line came from.

use crate::convert::refusal::Limit;
use crate::limits;
use crate::source::{Place, text};
use crate::syntax::is_allowance;
use crate::syntax::underline::Underline;
use crate::wording;

pub struct Script {
    text: String,
    places: Vec<Place>,
    /// Of what is written next.
    pub place: Place,
    wants_gap: bool,
}

impl Script {
    pub fn new() -> Self {
        Self { text: String::new(), places: Vec::new(), place: Place::Paragraph(1), wants_gap: false }
    }

    /// Asks for a blank line. A text file has its own, which are kept so that its lines keep their numbers.
    pub fn gap(&mut self) {
        self.wants_gap |= !matches!(self.place, Place::Line(_));
    }

    /// A blank line that the meaning depends on.
    pub fn needed_gap(&mut self) {
        self.wants_gap = true;
    }

    pub fn no_gap(&mut self) {
        self.wants_gap = false;
    }

    pub fn last_line(&self) -> &str {
        self.text.lines().next_back().unwrap_or_default()
    }

    pub fn verbatim(&mut self, line: &str) {
        let behind =
            if let Place::Line(number) = self.place { number.saturating_sub(self.places.len() + 1) } else { 0 };
        let blanks = behind.max(usize::from(std::mem::take(&mut self.wants_gap) && !self.text.is_empty()));
        if self.text.len() <= limits::FILE_BYTES {
            self.text.extend(std::iter::repeat_n("\n", blanks).chain([line, "\n"]));
            self.places.extend(std::iter::repeat_n(self.place.clone(), blanks + 1));
        }
        if let Place::Line(number) = &mut self.place {
            *number += 1;
        }
    }

    /// A line of the author's words, after a mark of ours.
    pub fn line(&mut self, mark: &str, words: &str) {
        let (words, comment) = split_comment(&clean(words), mark.is_empty());
        self.verbatim(format!("{mark}{words} {comment}").trim_end());
    }

    pub fn underline(&mut self, underline: Underline) {
        self.verbatim(&underline.under(self.last_line()));
    }

    pub fn comment_out_last_line(&mut self) {
        let start = self.text.trim_end_matches('\n').rfind('\n').map_or(0, |end| end + 1);
        self.text.insert_str(start, "# ");
    }

    pub fn comment(&mut self, words: &str) {
        self.verbatim(&format!("# {}", clean(words)));
    }

    pub fn row(&mut self, cells: &[String]) {
        let first = cells.iter().position(|cell| !cell.is_empty());
        if first.is_some_and(|first| cells[first].starts_with("# ")) {
            return self.verbatim(clean(&cells.join(" ")).trim_start());
        }
        let (cells, comments): (Vec<_>, Vec<_>) = cells.iter().map(|cell| split_comment(&clean(cell), false)).unzip();
        let row = wording::joined(cells.iter().map(|cell| quoted(cell)), "\t");
        let comment = wording::joined(comments.iter().filter(|comment| !comment.is_empty()), " ");
        self.verbatim(format!("{} {comment}", row.trim_end()).trim_end());
    }

    pub fn finish(self) -> Result<(String, Vec<Place>), Limit> {
        if self.text.len() > limits::FILE_BYTES { Err(Limit::Text) } else { Ok((self.text, self.places)) }
    }
}

/// Tidy words, with the author's tabs and wide gaps, which may set off cells.
fn clean(words: &str) -> String {
    let piece = |piece: &str| {
        let cells = piece.split("  ").map(text::tidy).filter(|cell| !cell.is_empty());
        wording::joined(cells, "  ")
    };
    wording::joined(words.trim_end_matches(text::is_space).split('\t').map(piece), "\t")
}

/// A `#` opens a comment only before `allow:`, or first in a line and before a space. Any other is escaped.
fn split_comment(words: &str, starts_line: bool) -> (String, String) {
    let opens = |&at: &usize| is_allowance(&words[at + 1..]) || (starts_line && at == 0 && words.starts_with("# "));
    let start = words.match_indices('#').map(|(at, _)| at).find(opens).unwrap_or(words.len());
    (text::escaped(words[..start].trim_end()), words[start..].to_owned())
}

/// Quotes round a cell would be taken for a spreadsheet's.
fn quoted(cell: &str) -> String {
    if cell.starts_with('"') { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.to_owned() }
}
