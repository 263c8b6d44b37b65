//! An Excel workbook: the values stored in its visible worksheets.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::worksheet::{self, Cells};
use crate::convert::block::{Block, Cell};
use crate::convert::budget::Budget;
use crate::convert::refusal::Refusal;

impl From<XlsxError> for Refusal {
    fn from(_: XlsxError) -> Self {
        Self::Damaged
    }
}

pub fn read(bytes: &[u8]) -> Result<Vec<Block>, Refusal> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let (mut blocks, mut budget) = (Vec::new(), Budget::default());
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        // One cell at a time, since a range has room for every cell between its corners.
        let (mut reader, mut cells) = (workbook.worksheet_cells_reader(&sheet.name)?, Cells::new());
        while let Some(stored) = reader.next_cell()? {
            let cell = Cell::of_text(&shown(stored.get_value()));
            if !cell.is_empty() {
                budget.spend(&cell, 1)?;
                cells.insert(stored.get_position(), cell);
            }
        }
        drop(reader);
        for merged in workbook.merge_cells_by_sheet_name(&sheet.name)? {
            if cells.contains_key(&merged.start) {
                worksheet::merge_down(
                    &mut cells,
                    merged.start,
                    merged.end.0.saturating_sub(merged.start.0),
                    &mut budget,
                )?;
            }
        }
        blocks.extend(worksheet::blocks(&sheet.name, cells, &mut budget)?);
    }
    Ok(blocks)
}

fn shown(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => worksheet::number(*number),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::DateTimeIso(moment) => moment.split('T').next().unwrap_or_default().to_owned(),
        DataRef::DateTime(moment) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::Error(error) => error.to_string(),
    }
}
