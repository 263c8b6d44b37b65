//! The printed page. These modules choose what goes on it, as plain text; templates/ escapes that and lays it out.

mod army;
mod items;
mod roster;
mod sheet;
mod table;

use askama::Template;

pub use self::roster::roster;
pub use self::sheet::sheet;
use self::{army::Muster, items::Deck, items::Section, table::Table};
use crate::model::Group;
use crate::wording;

#[derive(Default, Template)]
#[template(path = "print.html")]
struct Booklet<'a> {
    game: &'static str,
    kind: &'static str,
    title: &'a str,
    version: Option<&'a str>,
    /// The first is the title's own.
    chapters: Vec<Chapter<'a>>,
    army: Option<Muster<'a>>,
    sections: Vec<Section<'a>>,
    /// The sheets that it draws on, with their authors.
    sources: Vec<String>,
    deck: Option<Deck<'a>>,
}

/// A group of the sheet: its heading, prose and tables.
struct Chapter<'a> {
    heading: Option<&'a str>,
    by: &'a [String],
    prose: Vec<&'a str>,
    tables: Vec<Table>,
    footnotes: Vec<&'a str>,
}

impl<'a> Chapter<'a> {
    fn new(group: &'a Group) -> Self {
        let (footnotes, prose) = group.prose.iter().map(String::as_str).partition(|prose| prose.starts_with('*'));
        Self { heading: group.heading.as_deref(), by: &group.by, prose, tables: Vec::new(), footnotes }
    }

    fn byline(&self) -> String {
        wording::listed(self.by, "and")
    }

    /// It is short enough to be moved whole to the next page without leaving much of this one blank.
    fn is_short(&self) -> bool {
        const MOST_ROWS: usize = 16;
        self.tables.iter().map(|table| table.rows.len() + 1).sum::<usize>() + 3 * self.prose.len() <= MOST_ROWS
    }
}
