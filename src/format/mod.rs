//! Tidy text from an outline: tables aligned, blank lines single, and every word and comment kept.

mod fingerprint;
mod table;

use rustc_hash::{FxHashMap, FxHashSet};

pub use fingerprint::fingerprint;

use self::table::Aligned;
use crate::source::{Slice, SourceFile, text};
use crate::syntax::ast::{Comment, Outline};
use crate::syntax::text_cells;

pub fn tidy(source: &SourceFile, outline: &Outline<'_>) -> String {
    let aligned = outline.tables.iter().chain(&outline.leaders).flat_map(|table| table::align(table, source));
    let mut rows: FxHashMap<_, _> = aligned.map(|row| (*row.lines.start(), row)).collect();

    // Once the page breaks are gone, only a comment can keep these out of the sheet.
    let furniture: FxHashSet<_> = outline.furniture.iter().map(|line| source.line_of(line.start)).collect();

    let (mut lines, mut number) = (Vec::<String>::new(), 1);
    while number <= source.line_count() {
        if let Some(mut row) = rows.remove(&number) {
            number = row.lines.end() + 1;
            let rule =
                row.rule.take().filter(|_| number <= source.line_count() && is_table_rule(source.line(number).text));
            number += usize::from(rule.is_some());
            lines.extend(with_comments(row, &outline.comments).chain(rule));
            continue;
        }
        let line = match furniture.contains(&number) {
            true => format!("# {}", source.line(number).trim().text),
            false => plain(source.line(number)),
        };
        if !line.is_empty() || lines.last().is_some_and(|last| !last.is_empty()) {
            lines.push(line);
        }
        number += 1;
    }
    lines.pop_if(|last| last.is_empty());
    lines.iter().flat_map(|line| [line, source.line_end()]).collect()
}

/// A row that had several lines may have had a comment on each. The last stays beside it, and the rest go above.
fn with_comments(row: Aligned, all: &[Comment<'_>]) -> impl Iterator<Item = String> {
    let from = all.partition_point(|comment| comment.line < *row.lines.start());
    let to = all.partition_point(|comment| comment.line <= *row.lines.end());
    let (line, above) = match all[from..to].split_last() {
        Some((beside, above)) => {
            let remark = beside.text.text.strip_prefix('#').unwrap_or(beside.text.text).trim_start();
            (format!("{}  # {remark}", row.text).trim_end().to_owned(), above)
        }
        None => (row.text, &[][..]),
    };
    above.iter().map(|comment| comment.text.text.to_owned()).chain([line])
}

/// A line that is in no table, less the spaces at its end and a spreadsheet's empty cells.
fn plain(line: Slice<'_>) -> String {
    let written = line.text.trim_end_matches(text::is_space);
    let unpadded = written.trim_end_matches([',', ';']);
    let is_padded = written.len() >= unpadded.len() + 2 && text_cells(line).is_none();
    match unpadded.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')) {
        _ if !is_padded => written.to_owned(),
        Some(quoted) if !quoted.replace("\"\"", "").contains('"') => {
            quoted.replace("\"\"", "\"").trim_end_matches(text::is_space).to_owned()
        }
        _ => unpadded.trim_end_matches(|c| text::is_space(c) || c == ',' || c == ';').to_owned(),
    }
}

/// Markdown's line under a header.
fn is_table_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| matches!(c, '|' | '-' | ':') || text::is_space(c))
}
