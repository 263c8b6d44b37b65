//! The cells of a row that has tabs, pipes, commas or semicolons between them.

use std::cmp::Ordering;

use super::{Header, Separator, Shape, cell};
use crate::diagnostic::{Code, Problem};
use crate::source::{Slice, text};
use crate::syntax::Line;
use crate::wording;

/// The cells that two or more spaces set off.
pub fn aligned(line: Slice<'_>) -> Vec<Slice<'_>> {
    let (mut cells, mut rest) = (Vec::with_capacity(10), line.trim());
    while !rest.is_empty() {
        let end = rest.text.as_bytes().windows(2).position(|pair| pair == b"  ").unwrap_or(rest.text.len());
        cells.push(rest.before(end).trim());
        rest = rest.after(end).trim();
    }
    cells
}

/// Whether a quoted cell goes on in the next line.
pub fn has_open_quote(line: &Line<'_>, separator: Separator) -> bool {
    let opens = |cell: &Slice| cell.text.starts_with('"') && cell.text.matches('"').count() % 2 == 1;
    let may_quote = separator.is_csv() || separator == Separator::Tabs;
    // A cell that was unquoted still has its inner quotes doubled.
    let has_one = || separator.split(line.padded).unwrap_or_else(|| vec![line.content]).iter().any(opens);
    may_quote && line.padded.text.matches('"').count() % 2 == 1 && has_one()
}

/// Whether cells are a spreadsheet's row of totals, and not a unit.
pub fn is_total(cells: &[Slice<'_>], header: &Header<'_>) -> bool {
    let mut filled = cells.iter().filter(|cell| !cell.is_empty());
    let is_sum = filled.next().is_some_and(|name| matches!(&*text::key(name.text), "total" | "totals" | "total:"));
    is_sum && filled.count() + 1 < header.columns.len()
}

/// Matches a row's cells to the header, and gives one for each column.
pub fn place<'a>(cells: &[Slice<'a>], line: Slice<'a>, header: &Header<'_>) -> Result<Vec<Slice<'a>>, Problem> {
    let filled: Vec<_> = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
    let is_list = |column: usize| matches!(header.columns[column].shape, Shape::List | Shape::Remark);
    let under_header = header.positions.iter().enumerate().map(|(column, &position)| {
        // An empty list or remark at the end of a row may have lost its separator.
        cells.get(position).copied().or(is_list(column).then(|| line.after(line.text.len())))
    });
    let in_place = under_header.collect::<Option<Vec<_>>>();
    if let Some(cells) = in_place.filter(|cells| cells.iter().filter(|cell| !cell.is_empty()).count() == filled.len()) {
        return Ok(cells);
    }
    let misfit = filled.iter().zip(&header.columns).position(|(cell, column)| !cell::fits(*cell, column.shape));
    match filled.len().cmp(&header.columns.len()) {
        // Word lines cells up with as many tabs as it takes. In CSV, an empty cell is real and cannot be skipped.
        Ordering::Equal if header.separator.is_csv() || misfit.is_some() => Err(stray_cell(cells, &filled, header)),
        Ordering::Equal => Ok(filled),
        Ordering::Greater => Err(too_many(&filled, misfit, header)),
        Ordering::Less => Err(too_few(&filled, misfit, line, header)),
    }
}

fn column_list(header: &Header<'_>) -> String {
    format!("The columns are:\n{}", wording::joined(header.titles.iter().map(|title| title.tidy()), " | "))
}

fn stray_cell(cells: &[Slice<'_>], filled: &[Slice<'_>], header: &Header<'_>) -> Problem {
    let is_stray = |(position, cell): &(usize, &Slice)| !cell.is_empty() && !header.positions.contains(position);
    let stray = cells.iter().enumerate().find(is_stray).map_or(filled[0], |(_, &cell)| cell);
    let is_empty = |&position: &usize| cells.get(position).is_none_or(|cell| cell.is_empty());
    let title = header.positions.iter().position(is_empty).map_or("its column", |at| header.columns[at].title);
    let message = format!("This row has nothing under {title}, and a cell that is under no column");
    let help = format!("Move each cell under its heading. {}", column_list(header));
    Problem::new(Code::BadRow, stray.span(), message, help).labelled("no column for this")
}

fn too_many(filled: &[Slice<'_>], misfit: Option<usize>, header: &Header<'_>) -> Problem {
    let advice = match header.separator {
        Separator::Commas => "Put quotes round a cell that holds a comma, or take out the extra cell.",
        _ => "Take out the extra cell, or move its words to a line of their own.",
    };
    let message = format!("This row has {} cells, and its header has {}", filled.len(), header.columns.len());
    let label =
        misfit.map_or("no column for this".to_owned(), |at| format!("this is under {}", header.columns[at].title));
    let at = filled[misfit.unwrap_or(header.columns.len())];
    Problem::new(Code::BadRow, at.span(), message, format!("{advice} {}", column_list(header))).labelled(label)
}

fn too_few(filled: &[Slice<'_>], misfit: Option<usize>, line: Slice<'_>, header: &Header<'_>) -> Problem {
    let at = misfit.unwrap_or(filled.len());
    let (column, count) = (header.columns[at], header.columns.len());
    let mut corrected: Vec<_> = filled.iter().map(|cell| cell::text(*cell)).collect();
    corrected.insert(at, column.example.to_owned());
    let message = format!("This row has {} cells of {count}: {} seems to be missing", filled.len(), column.title);
    let corrected = wording::clip(&corrected.join("  "), 240);
    let help = format!("Give every column a cell, with your own value for {}:\n{corrected}", column.title);
    Problem::new(Code::BadRow, filled.get(at).unwrap_or(&line).span(), message, help)
}
