//! A worksheet's filled cells as a table. Empty rows and columns take no room, however far apart the cells are.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::convert::block::{Block, Cell, Row};
use crate::convert::budget::Budget;
use crate::convert::refusal::Limit;
use crate::source::{Place, Worksheet, text};

/// By row and column, from 0.
pub type Cells = BTreeMap<(u32, u32), Cell>;

pub fn blocks(name: &str, cells: Cells, budget: &mut Budget) -> Result<[Block; 2], Limit> {
    let mut columns: Vec<_> = cells.keys().map(|&(_, column)| column).collect();
    columns.sort_unstable();
    columns.dedup();
    let worksheet = Arc::new(Worksheet { name: text::tidy(name), columns });
    let (mut rows, mut last) = (Vec::<Row>::new(), None);
    for ((row, column), cell) in cells {
        if last != Some(row) {
            let place = Place::Cells { worksheet: Arc::clone(&worksheet), row: row.saturating_add(1), first: 0 };
            rows.push(Row { cells: Vec::new(), place: Some(place) });
            last = Some(row);
        }
        let Some(Row { cells, .. }) = rows.last_mut() else { continue };
        let index = worksheet.columns.partition_point(|&used| used < column);
        budget.spend(&Cell::default(), index - cells.len())?;
        cells.resize_with(index, Cell::default);
        cells.push(cell);
    }
    Ok([Block::Tab(worksheet.name.clone()), Block::Table(rows)])
}

/// Without the last digits of a formula's sum, which are noise.
pub fn number(value: f64) -> String {
    format!("{value:.9}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Marks the cells under a merged one, so many rows down.
pub fn merge_down(cells: &mut Cells, (row, column): (u32, u32), rows: u32, budget: &mut Budget) -> Result<(), Limit> {
    budget.spend(&Cell::default(), rows as usize)?;
    for under in 1..=rows {
        cells.insert((row.saturating_add(under), column), Cell { blocks: Vec::new(), is_continued: true });
    }
    Ok(())
}
