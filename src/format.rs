//! Tidy text from an outline: tables aligned, blank lines single, and every word and comment kept.

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use crate::source::{Slice, SourceFile, Span, text};
use crate::syntax::ast::{Comment, Outline};
use crate::syntax::table::{Separator, Table, cell};
use crate::syntax::text_cells;

/// A cell wider than this does not widen its column: one long cell would pad every row.
const WIDEST: usize = 80;

pub fn tidy(source: &SourceFile, outline: &Outline<'_>) -> String {
    let mut replaced = FxHashMap::default();
    outline.tables.iter().for_each(|table| lay_out(table, source, &mut replaced));

    let (mut lines, mut number) = (Vec::<String>::new(), 1);
    while number <= source.line_count() {
        if let Some(Replacement { last, text, rule }) = replaced.remove(&number) {
            let first = outline.comments.partition_point(|comment| comment.line < number);
            let comments: Vec<&Comment> =
                outline.comments[first..].iter().take_while(|comment| comment.line <= last).collect();
            let (beside, above) = comments.split_last().map_or((None, &[][..]), |(last, rest)| (Some(last), rest));
            lines.extend(above.iter().map(|comment| comment.text.text.to_owned()));
            lines.push(beside.map_or(text.clone(), |comment| {
                format!("{text}  # {}", comment.text.text[1..].trim_start()).trim_end().to_owned()
            }));
            number = last + 1;
            let has_rule = number <= source.line_count() && is_table_rule(source.line(number).text);
            lines.extend(rule.filter(|_| has_rule));
            number += usize::from(has_rule);
            continue;
        }
        let line = plain(source.line(number));
        if !line.is_empty() || lines.last().is_some_and(|last| !last.is_empty()) {
            lines.push(line);
        }
        number += 1;
    }
    lines.pop_if(|last| last.is_empty());
    lines.iter().flat_map(|line| [line, source.line_end()]).collect()
}

/// A line that is in no table, less the spaces at its end and a spreadsheet's empty cells.
fn plain(line: Slice<'_>) -> String {
    let written = line.text.trim_end_matches(text::is_space);
    let unpadded = written.trim_end_matches([',', ';']);
    match unpadded.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')) {
        _ if written.len() < unpadded.len() + 2 || text_cells(line).is_some() => written.to_owned(),
        Some(quoted) if !quoted.replace("\"\"", "").contains('"') => quoted.replace("\"\"", "\"").trim_end().to_owned(),
        _ => unpadded.trim_end_matches(|c| text::is_space(c) || c == ',' || c == ';').to_owned(),
    }
}

fn is_table_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| matches!(c, '|' | '-' | ':') || text::is_space(c))
}

struct Replacement {
    /// The last line that it stands for.
    last: usize,
    text: String,
    /// Markdown's line under a header.
    rule: Option<String>,
}

fn lay_out(table: &Table<'_>, source: &SourceFile, replaced: &mut FxHashMap<usize, Replacement>) {
    let texts = |cells: &[Slice]| {
        cells
            .iter()
            .map(|written| if written.is_empty() { "-".to_owned() } else { as_written(*written) })
            .collect::<Vec<_>>()
    };
    let rows: Vec<(Span, _)> = [(table.header.span, texts(&table.header.titles))]
        .into_iter()
        .chain(table.rows.iter().map(|row| (row.span, texts(&row.cells))))
        .collect();
    let widths: Vec<_> = (0..table.header.titles.len())
        .map(|column| {
            rows.iter().map(|(_, cells)| cells[column].width()).filter(|&width| width <= WIDEST).max().unwrap_or(0)
        })
        .collect();
    let has_pipes = table.header.separator == Separator::Pipes;
    let is_fenced = has_pipes && source.line(source.line_of(table.header.span.start)).trim().text.starts_with('|');
    let line = |cells: &[String]| {
        let padded = cells
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width.saturating_sub(cell.width()))));
        let joined = text::joined(padded, if has_pipes { " | " } else { "  " });
        if is_fenced { format!("| {joined} |") } else { joined.trim_end().to_owned() }
    };
    for (index, (span, cells)) in rows.iter().enumerate() {
        let rule =
            (index == 0 && has_pipes).then(|| line(&widths.iter().map(|&width| "-".repeat(width)).collect::<Vec<_>>()));
        replaced.insert(
            source.line_of(span.start),
            Replacement { last: source.line_of(span.end), text: line(cells), rule },
        );
    }
}

/// Its own characters, so that the file's encoding can still write them, with single spaces.
fn as_written(written: Slice<'_>) -> String {
    text::joined(written.words().map(|word| word.text), " ").replace("\"\"", "\"")
}

/// Everything in an outline that has a meaning, without its positions. Tidying must leave it the same.
pub fn fingerprint(outline: &Outline<'_>) -> Vec<String> {
    let words = cell::text;
    let mut parts: Vec<_> =
        outline.title.into_iter().chain(outline.groups.iter().filter_map(|group| group.heading)).map(words).collect();
    parts.extend(
        outline
            .settings
            .iter()
            .chain(outline.sections.iter().flat_map(|section| &section.settings))
            .map(|setting| words(setting.value)),
    );
    parts.extend(outline.recipes.iter().map(|recipe| words(recipe.name)));
    parts.extend(outline.brigades.iter().flat_map(|brigade| &brigade.entries).map(|entry| words(entry.line)));
    for row in outline.tables.iter().flat_map(|table| &table.rows) {
        parts.extend(row.cells.iter().copied().map(words).chain([format!("{} {}", row.kind, row.group)]));
    }
    for item in outline.sections.iter().flat_map(|section| &section.items) {
        parts.push(item.name.tidy());
        parts.extend(
            item.sentences
                .iter()
                .map(|sentence| format!("{} {:?}", sentence.text.tidy().replace("\"\"", "\""), sentence.lead_in)),
        );
    }
    parts
}
