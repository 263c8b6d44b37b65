//! A spreadsheet that was saved as CSV.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::block::{Block, Cell, Paragraph, Role, Row};
use super::budget::Budget;
use super::refusal::Refusal;
use crate::source::{Place, SourceFile};

pub fn read(saved: &SourceFile) -> Result<Vec<Block>, Refusal> {
    let mut reader = reader(&saved.text, delimiter(&saved.text));
    let (mut blocks, mut record, mut budget) = (Vec::new(), StringRecord::new(), Budget::default());
    let mut start = 0;
    while reader.read_record(&mut record).map_err(|_| Refusal::Damaged)? {
        let end = reader.position().byte() as usize;
        let written = saved.text[start..end].trim_start_matches(['\r', '\n']);
        let place = Some(Place::Line(saved.line_of(end - written.len())));
        start = end;
        if is_typed(&record, written) {
            budget.spend(&Cell::default(), 1)?;
            blocks.push(Paragraph { place, ..Paragraph::new(written.trim_end(), Role::Verbatim) }.into());
            continue;
        }
        let cell = |field: &str| if field.is_empty() { Cell::default() } else { Cell::of_text(field) };
        let row = Row { cells: record.iter().map(str::trim).map(cell).collect(), place };
        row.cells.iter().try_for_each(|cell| budget.spend(cell, 1))?;
        match blocks.last_mut() {
            Some(Block::Table(rows)) => rows.push(row),
            _ => blocks.push(Block::Table(vec![row])),
        }
    }
    Ok(blocks)
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

/// It depends on the spreadsheet's language, and the file does not say. The right one gives the most cells.
fn delimiter(text: &str) -> u8 {
    const SAMPLE: usize = 200;
    let cells = |&delimiter: &u8| {
        let records = reader(text, delimiter).into_byte_records().flatten().take(SAMPLE);
        records.map(|record| record.iter().filter(|field| !field.starts_with(b" ")).count()).sum::<usize>()
    };
    [b'\t', b';', b','].into_iter().max_by_key(cells).unwrap_or(b',')
}

/// A line that no spreadsheet wrote: its commas are punctuation, or it is Excel's hint about the delimiter.
fn is_typed(record: &StringRecord, written: &str) -> bool {
    // One field of spaces may be the end of a line of prose that was wrapped at a comma.
    let is_padded = record.iter().any(str::is_empty) || record.iter().filter(|it| it.trim().is_empty()).count() > 1;
    let has_prose_comma = record.iter().skip(1).any(|field| field.starts_with(' ') && !field.trim().is_empty());
    let is_one_line = !written.trim_end().contains(['\r', '\n']);
    written.starts_with("sep=")
        || (is_one_line && !is_padded && !written.starts_with('"') && (has_prose_comma || record.len() == 1))
}
