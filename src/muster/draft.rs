//! A text being edited, in which lines keep the numbers that they had at first.

use std::ops::Range;

use super::action::Edited;
use crate::source::{SourceFile, Span};

#[derive(Clone, Debug)]
pub struct Row {
    pub text: String,
    /// It is the line that the edit is about.
    pub is_marked: bool,
}

impl Row {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_marked: false }
    }

    pub fn marked(text: impl Into<String>) -> Self {
        Self { is_marked: true, ..Self::new(text) }
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

pub struct Draft<'a> {
    source: &'a SourceFile,
    /// By line: what now stands in its place. The place before line 1 and that after the last start empty.
    places: Vec<Vec<Row>>,
}

impl<'a> Draft<'a> {
    pub fn new(source: &'a SourceFile) -> Self {
        let mut places: Vec<_> =
            [Vec::new()].into_iter().chain(source.lines().map(|line| vec![Row::new(line.text)])).collect();
        // What follows the last line end is no line.
        places.last_mut().into_iter().for_each(|last| last.retain(|row| !row.text.is_empty()));
        Self { source, places }
    }

    pub fn set(&mut self, line: usize, row: Row) {
        self.places[line] = vec![row];
    }

    /// Marks the line that holds `span`, with `words` in the span's place.
    pub fn replace(&mut self, span: Span, words: &str) {
        self.set(self.source.line_of(span.start), Row::marked(spliced(self.source, span, words)));
    }

    pub fn mark(&mut self, line: usize) {
        self.places[line].iter_mut().for_each(|row| row.is_marked = true);
    }

    pub fn put_after(&mut self, line: usize, rows: impl IntoIterator<Item = Row>) {
        self.places[line].extend(rows);
    }

    /// With a blank line above.
    pub fn put_apart(&mut self, line: usize, rows: impl IntoIterator<Item = Row>) {
        let gap = self.last_row(line).is_some_and(|above| !above.is_blank()).then(|| Row::new(""));
        self.put_after(line, gap.into_iter().chain(rows));
    }

    pub fn take(&mut self, lines: Range<usize>) -> Vec<Row> {
        self.places[lines].iter_mut().flat_map(std::mem::take).collect()
    }

    /// Where lines were taken from between two blank ones, or from the end, leaves one blank line fewer.
    pub fn close_gap(&mut self, lines: Range<usize>) {
        let below = self.places[lines.start..].iter().flatten().next();
        if below.is_none_or(Row::is_blank) {
            self.places[lines.start - 1].pop_if(|above| above.is_blank());
        }
    }

    fn last_row(&self, line: usize) -> Option<&Row> {
        self.places[..=line].iter().flatten().next_back()
    }

    pub fn finish(self) -> Edited {
        let rows = || self.places.iter().flatten();
        Edited {
            text: rows().flat_map(|row| [&row.text, self.source.line_end()]).collect(),
            line: rows().position(|row| row.is_marked).map(|at| at + 1),
        }
    }
}

/// The line that holds `span`, with `words` in the span's place.
pub fn spliced(source: &SourceFile, span: Span, words: &str) -> String {
    let line = source.line(source.line_of(span.start)).span();
    [&source.text[line.start..span.start], words, &source.text[span.end..line.end]].concat()
}
