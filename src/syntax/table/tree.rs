//! A table as it was written.

use super::cell;
use super::schema::{Column, Shape};
use crate::source::{Slice, Span};
use crate::syntax::separator::Separator;

#[derive(Debug)]
pub struct Table<'a> {
    pub header: Header<'a>,
    pub rows: Vec<Row<'a>>,
}

#[derive(Debug)]
pub struct Header<'a> {
    pub span: Span,
    pub separator: Separator,
    pub columns: Vec<&'static Column>,
    /// The author's heading for each column.
    pub titles: Vec<Slice<'a>>,
    /// Which of the line's cells each column is: a spreadsheet may have empty ones between.
    pub(super) positions: Vec<usize>,
}

#[derive(Debug)]
pub struct Row<'a> {
    pub span: Span,
    pub kind: usize,
    /// An index into the outline's groups.
    pub group: usize,
    /// One for each column. Quotes that a spreadsheet doubled are still double.
    pub cells: Vec<Slice<'a>>,
}

impl<'a> Table<'a> {
    pub fn cell(&self, row: &Row<'a>, column: &Column) -> Option<Slice<'a>> {
        self.header.columns.iter().position(|&known| known == column).map(|at| row.cells[at])
    }

    pub fn listed_rules(&self) -> impl Iterator<Item = Slice<'a>> {
        let column = self.header.columns.iter().position(|column| column.shape == Shape::List);
        self.rows.iter().filter_map(move |row| Some(row.cells[column?])).flat_map(cell::list)
    }
}
