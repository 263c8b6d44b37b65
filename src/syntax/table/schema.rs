//! The columns that a game's tables have, and the words that head them.

use std::sync::OnceLock;

use crate::small_sort::SmallSort;
use crate::source::text;
use crate::syntax::heading;

const NAME_HEADINGS: [&str; 5] = ["unit", "units", "name", "type", "troops"];

pub struct Schema {
    /// The game's name, as errors give it.
    pub game: &'static str,
    /// Help that gives the setting for a sheet of this game.
    pub how_to_choose: &'static str,
    /// The words that say what a table lists, such as "infantry". A row's `kind` is an index into these.
    pub kinds: &'static [&'static str],
    pub columns: &'static [Column],
    /// The columns that a table of leaders may have, in a game whose armies are priced.
    pub leader_columns: &'static [Column],
    /// How many known columns make a line a header.
    pub fewest_columns: usize,
    /// An index of the columns' aliases, built when it is first needed.
    pub headings: OnceLock<Headings>,
}

/// Every alias with its column, in alphabetical order.
type Headings = Vec<(&'static str, &'static Column)>;

#[derive(Clone, Copy)]
pub enum Heading {
    Begun,
    Whole(&'static Column),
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
    /// Anything, or nothing.
    Remark,
}

impl Shape {
    pub(super) fn is_text(self) -> bool {
        matches!(self, Shape::Name | Shape::Words | Shape::List | Shape::Weapon)
    }
}

/// The column of names. Its heading is the table's own.
pub static NAME: Column =
    Column { title: "Name", aliases: &[], shape: Shape::Name, required: true, example: "Fusiliers" };

/// Stands for any column that the game does not have.
pub static REMARK: Column =
    Column { title: "Notes", aliases: &[], shape: Shape::Remark, required: false, example: "-" };

impl Schema {
    pub fn has_lists(&self) -> bool {
        !self.leader_columns.is_empty()
    }

    pub(super) fn usual_header(&self) -> String {
        self.header_for(self.kinds[0])
    }

    /// A header that has just the columns that a table needs.
    pub fn header_for(&self, kind: &str) -> String {
        let needed = self.columns.iter().filter(|column| column.required).map(|column| column.title);
        format!("{} UNITS  {}", kind.to_uppercase(), needed.collect::<Vec<_>>().join("  "))
    }

    pub fn column(&self, title: &str) -> Option<&'static Column> {
        if let Heading::Whole(column) = self.heading_from(&text::key(title))? { Some(column) } else { None }
    }

    /// Whether a key is a whole heading or the start of one. `None` if it is neither.
    pub fn heading_from(&self, key: &str) -> Option<Heading> {
        let index = || {
            let mut all: Headings =
                self.columns.iter().flat_map(|it| it.aliases.iter().map(move |alias| (*alias, it))).collect();
            all.sort_small_by_key(|(alias, _)| *alias);
            all
        };
        let all = self.headings.get_or_init(index);
        let &(alias, column) =
            all.get(all.partition_point(|(alias, _)| *alias < key)).filter(|it| it.0.starts_with(key))?;
        Some(if alias == key { Heading::Whole(column) } else { Heading::Begun })
    }

    pub fn is_in_a_title(&self, word: &str) -> bool {
        let key = text::key(word);
        let mut aliases = self.columns.iter().flat_map(|column| column.aliases);
        key.len() > 1 && (self.heading_from(&key).is_some() || aliases.any(|alias| alias.ends_with(&key)))
    }

    fn kind_of_word(&self, word: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| {
            kind.eq_ignore_ascii_case(word) || kind.strip_suffix('s').is_some_and(|one| one.eq_ignore_ascii_case(word))
        })
    }

    pub fn kind_in(&self, title: &str) -> Option<usize> {
        letter_runs(title).filter_map(|word| self.kind_of_word(word)).last()
    }

    /// "CAVALRY" or "Cavalry units", with nothing else on the line.
    pub fn bare_kind(&self, line: &str) -> Option<usize> {
        let mut words = text::words(line.strip_suffix(':').unwrap_or(line));
        let kind = self.kind_of_word(words.next()?).filter(|_| heading::starts_in_capital(line))?;
        words.all(|word| word.eq_ignore_ascii_case("units")).then_some(kind)
    }

    pub fn heads_names(&self, title: &str) -> bool {
        letter_runs(title).take(5).any(|word| {
            self.kind_of_word(word).is_some() || NAME_HEADINGS.iter().any(|known| known.eq_ignore_ascii_case(word))
        })
    }
}

fn letter_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty())
}
