//! Tables, however their cells are set off. A game describes its own with a [`Schema`].

pub mod cell;
mod delimited;
mod find;
mod header;
mod row;
mod spaced;
mod stacked;

pub use find::{Found, Mark, find};

use crate::source::{Slice, Span};

pub struct Schema {
    /// How an error names the game, and the setting that a sheet of that game needs.
    pub game: &'static str,
    pub how_to_choose: &'static str,
    /// The words that say what a table lists, such as "infantry". A row's `kind` is an index into these.
    pub kinds: &'static [&'static str],
    pub columns: &'static [Column],
    /// How many known columns make a line a header.
    pub fewest_columns: usize,
}

#[derive(Debug)]
pub struct Column {
    pub title: &'static str,
    /// Other headings for it, as keys.
    pub aliases: &'static [&'static str],
    pub shape: Shape,
    pub required: bool,
    /// A cell that it could hold.
    pub example: &'static str,
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.title == other.title
    }
}

/// What a column's cells look like. This is what finds the cells of a row that has only spaces between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Name,
    /// Words with no number among them.
    Words,
    /// Names with commas between them, or none.
    List,
    /// Words, then perhaps a range.
    Weapon,
    Range,
    Figures,
    Count,
    /// A count, or a dash for none.
    Value,
    /// Values with slashes between them.
    Parts,
}

impl Shape {
    fn is_text(self) -> bool {
        matches!(self, Shape::Name | Shape::Words | Shape::List | Shape::Weapon)
    }
}

/// The column of names. Its heading is the table's own.
pub static NAME: Column =
    Column { title: "Name", aliases: &[], shape: Shape::Name, required: true, example: "Fusiliers" };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Spaces,
    Tabs,
    Pipes,
    Commas,
    Semicolons,
    /// One cell a line.
    Lines,
}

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
    positions: Vec<usize>,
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
