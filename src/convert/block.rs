//! What every format is read into: paragraphs and tables, in reading order.

use crate::source::{Place, text};

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "documents"), expect(dead_code, reason = "only documents have worksheets"))]
pub enum Block {
    Paragraph(Paragraph),
    Table(Vec<Row>),
    /// The name on a worksheet's tab, which may be the only heading that the worksheet has.
    Tab(String),
}

#[derive(Clone, Debug, Default)]
pub struct Paragraph {
    /// A line end in it is the author's own.
    pub text: String,
    pub role: Role,
    /// How many bytes at its start are set off, as by bold type.
    pub lead: usize,
    /// `None` where counting paragraphs is the best that can be done, or in a table, whose row has a place.
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Text,
    /// Its level: the lower, the grander.
    Heading(u8),
    /// How deep in its list it is, from 0.
    Bullet(u8),
    /// A later line of a cell, broken off either by the author or for want of room.
    Wrapped,
    /// No part of the sheet. It is kept as a comment.
    Aside,
    /// Sheet text already.
    Verbatim,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// One for each column, so a cell that spans several has empty ones after it.
    pub cells: Vec<Cell>,
    /// `None` where counting tables and rows is the best that can be done.
    pub place: Option<Place>,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub blocks: Vec<Block>,
    /// It is merged with the cell above.
    pub is_continued: bool,
}

impl Paragraph {
    pub fn new(text: impl Into<String>, role: Role) -> Self {
        Self { text: text.into(), role, ..Self::default() }
    }

    pub fn push(&mut self, run: &str, is_bold: bool) {
        let is_in_lead = is_bold && self.text.len() - self.lead < 8 && self.text[self.lead..].trim().is_empty();
        self.text.push_str(run);
        if is_in_lead {
            self.lead = self.text.len();
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.chars().all(text::is_space)
    }

    pub fn is_all_bold(&self) -> bool {
        self.lead > 0 && self.text[self.lead..].trim().is_empty()
    }
}

impl From<Paragraph> for Block {
    fn from(paragraph: Paragraph) -> Self {
        Self::Paragraph(paragraph)
    }
}

impl From<Vec<Block>> for Cell {
    fn from(blocks: Vec<Block>) -> Self {
        Self { blocks, is_continued: false }
    }
}

impl Cell {
    pub fn of_text(text: &str) -> Self {
        text.split(['\n', '\r']).map(|line| Paragraph::new(line, Role::Text).into()).collect::<Vec<_>>().into()
    }

    /// Those that say something, less any in a table of its own.
    pub fn paragraphs(&self) -> impl Iterator<Item = &Paragraph> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Paragraph(paragraph) if !paragraph.is_blank() => Some(paragraph),
            _ => None,
        })
    }

    pub fn has_table(&self) -> bool {
        self.blocks.iter().any(|block| matches!(block, Block::Table(_)))
    }

    pub fn is_empty(&self) -> bool {
        self.paragraphs().next().is_none() && !self.has_table()
    }

    /// Its words, on one line.
    pub fn text(&self) -> String {
        self.paragraphs().flat_map(|paragraph| text::words(&paragraph.text)).collect::<Vec<_>>().join(" ")
    }

    /// What a copy of it costs, in bytes of text and in blocks.
    pub fn size(&self) -> usize {
        let size = |block: &Block| match block {
            Block::Paragraph(Paragraph { text, .. }) | Block::Tab(text) => text.len(),
            Block::Table(rows) => rows.iter().flat_map(|row| &row.cells).map(Cell::size).sum(),
        };
        size_of::<Self>() + self.blocks.iter().map(|block| size_of::<Block>() + size(block)).sum::<usize>()
    }
}
