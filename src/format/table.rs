//! A table's header and rows as lines whose columns line up.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use crate::source::{Slice, SourceFile, text};
use crate::syntax::table::{Separator, Table};
use crate::wording;

/// A cell wider than this does not widen its column: one long cell would pad every row.
const WIDEST: usize = 80;

pub struct Aligned {
    /// The lines that it stands for.
    pub lines: RangeInclusive<usize>,
    pub text: String,
    /// For a Markdown header, the line of dashes to go under it.
    pub rule: Option<String>,
}

pub fn align(table: &Table<'_>, source: &SourceFile) -> Vec<Aligned> {
    let header = &table.header;
    let written =
        std::iter::once((header.span, &header.titles)).chain(table.rows.iter().map(|row| (row.span, &row.cells)));
    let rows: Vec<(_, Vec<_>)> =
        written.map(|(span, cells)| (span, cells.iter().copied().map(as_written).collect())).collect();

    let width =
        |column: usize| rows.iter().map(|(_, cells)| cells[column].width()).filter(|&width| width <= WIDEST).max();
    let has_pipes = header.separator == Separator::Pipes;
    let layout = Layout {
        widths: (0..header.titles.len()).map(|column| width(column).unwrap_or(0)).collect(),
        gap: if has_pipes { " | " } else { "  " },
        is_fenced: has_pipes && source.line(source.line_of(header.span.start)).trim().text.starts_with('|'),
    };
    let mut rule =
        has_pipes.then(|| layout.line(&layout.widths.iter().map(|&width| "-".repeat(width)).collect::<Vec<_>>()));
    rows.iter()
        .map(|(span, cells)| Aligned {
            lines: source.line_of(span.start)..=source.line_of(span.end),
            text: layout.line(cells),
            rule: rule.take(),
        })
        .collect()
}

struct Layout {
    widths: Vec<usize>,
    gap: &'static str,
    /// It has a pipe at each end.
    is_fenced: bool,
}

impl Layout {
    fn line(&self, cells: &[String]) -> String {
        let padded = |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width.saturating_sub(cell.width()));
        let joined = wording::joined(cells.iter().zip(&self.widths).map(padded), self.gap);
        if self.is_fenced { format!("| {joined} |") } else { joined.trim_end().to_owned() }
    }
}

/// Its own characters, so that the file's encoding can still write them, with single spaces.
fn as_written(cell: Slice<'_>) -> String {
    if cell.is_empty() {
        "-".to_owned()
    } else {
        text::escaped(&wording::joined(text::words(cell.text), " ").replace("\"\"", "\""))
    }
}
