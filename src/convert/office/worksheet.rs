//! A worksheet's filled cells as a table. Empty rows and columns take no room, however far apart the cells are.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::convert::block::{Block, Cell, Paragraph, Row};
use crate::convert::budget::Budget;
use crate::convert::left_out::LeftOut;
use crate::convert::refusal::Limit;
use crate::small_sort::SmallSort;
use crate::source::{self, Place, text};

/// Rows and columns count from 0.
#[derive(Default)]
pub struct Worksheet {
    /// By row and column.
    pub cells: BTreeMap<(u32, u32), Cell>,
    /// The rows and the columns of each merged cell.
    pub merges: Vec<(Range<u32>, Range<u32>)>,
    pub hidden_rows: Vec<Range<u32>>,
    pub hidden_columns: Vec<Range<u32>>,
    /// A shape with words in it floats over the cells.
    pub has_text_box: bool,
}

impl Worksheet {
    pub fn blocks(self, name: &str, budget: &mut Budget) -> Result<[Block; 2], Limit> {
        let (name, has_text_box) = (text::tidy(name), self.has_text_box);
        let mut cells = self.shown(budget)?;
        if has_text_box {
            let told = Paragraph::leaving_out(LeftOut::Embedded, &format!("a text box on the worksheet {name}"));
            let last = cells.keys().next_back().copied().unwrap_or_default();
            cells.entry(last).or_default().blocks.push(told.into());
        }
        let mut columns: Vec<_> = cells.keys().map(|&(_, column)| column).collect();
        columns.sort_small();
        columns.dedup();
        let worksheet = Arc::new(source::Worksheet { name, columns });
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

    /// A merged cell shows as long as any part of it does.
    fn shown(self, budget: &mut Budget) -> Result<BTreeMap<(u32, u32), Cell>, Limit> {
        let (mut cells, rows, columns) = (self.cells, Hidden::new(self.hidden_rows), Hidden::new(self.hidden_columns));
        for (down, across) in self.merges {
            let (top, left) = (rows.first_shown(down.start), columns.first_shown(across.start));
            let is_shown = down.contains(&top) && across.contains(&left);
            let Some(cell) = cells.remove(&(down.start, across.start)).filter(|_| is_shown) else { continue };
            budget.spend(&Cell::default(), (top + 1..down.end).len())?;
            cells.extend((top + 1..down.end).map(|under| ((under, left), Cell::continued())));
            cells.insert((top, left), cell);
        }
        cells.retain(|&(row, column), _| rows.first_shown(row) == row && columns.first_shown(column) == column);
        Ok(cells)
    }
}

/// In order, and with a shown row or column after each.
struct Hidden(Vec<Range<u32>>);

impl Hidden {
    fn new(mut runs: Vec<Range<u32>>) -> Self {
        runs.sort_small_by_key(|run| run.start);
        runs.dedup_by(|next, run| {
            let touches = next.start <= run.end;
            if touches {
                run.end = run.end.max(next.end);
            }
            touches
        });
        Self(runs)
    }

    fn first_shown(&self, from: u32) -> u32 {
        let run = self.0[..self.0.partition_point(|run| run.start <= from)].last();
        run.map_or(from, |run| run.end.max(from))
    }
}

/// Without the last digits of a formula's sum, which are noise.
pub fn number(value: f64) -> String {
    format!("{value:.9}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
