//! A table of profiles, for either game.

use crate::model::Profile;

pub struct Table {
    /// What its rows are, such as "Infantry".
    pub lead: String,
    /// Headings over runs of columns. There may be none.
    pub bands: Vec<Band>,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

pub struct Band {
    pub title: String,
    pub span: usize,
}

pub struct Column {
    pub title: String,
    /// The style sheet's class, which gives its width and alignment.
    pub class: &'static str,
}

#[derive(Default)]
pub struct Row {
    pub name: String,
    /// In small type, under the name.
    pub note: String,
    pub cells: Vec<String>,
    /// How many boxes there are to tick. Zero leaves room to write a number.
    pub losses: Option<usize>,
}

impl Table {
    /// With a column for each of [`Profile::cells`].
    pub fn of_profiles(lead: &str, figures: &str, rows: Vec<Row>) -> Self {
        let columns = [
            (figures, "figures"),
            ("Weapon (Range)", "weapon"),
            ("Fire", "fire"),
            ("Melee", "melee"),
            ("Tenacity", "tenacity"),
            ("Special Rules", "rules"),
            ("Points", "points"),
        ];
        let columns = columns.map(|(title, class)| Column { title: title.to_owned(), class });
        Self { lead: lead.to_owned(), bands: Vec::new(), columns: columns.into(), rows }
    }

    pub fn has_losses(&self) -> bool {
        self.rows.iter().any(|row| row.losses.is_some())
    }
}

impl Row {
    pub fn new(name: String, cells: impl IntoIterator<Item = String>) -> Self {
        let cells = cells.into_iter().map(|cell| if cell == "-" { "–".to_owned() } else { cell });
        Self { name, cells: cells.collect(), ..Self::default() }
    }

    pub fn of_profile(name: String, profile: &Profile) -> Self {
        Self::new(name, profile.cells())
    }
}
