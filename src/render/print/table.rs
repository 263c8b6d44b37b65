//! A table of profiles, for either game.

use rustc_hash::FxHashSet;

use crate::model::{Group, Profile};
use crate::wording;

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

    /// From a header and rows, each with its name first.
    pub fn plain(lines: &[Vec<String>]) -> Option<Self> {
        let ((lead, titles), rows) = (lines.first()?.split_first()?, &lines[1..]);
        let columns = titles.iter().map(|title| Column { title: title.clone(), class: "other" }).collect();
        let rows =
            rows.iter().filter_map(|row| row.split_first()).map(|(name, cells)| Row::new(name.clone(), cells.to_vec()));
        Some(Self { lead: lead.clone(), bands: Vec::new(), columns, rows: rows.collect() })
    }

    /// With the columns of the author's own, such as Notes. Its rows are those on these lines of the group.
    pub fn with_remarks(mut self, group: &Group, lines: impl Iterator<Item = usize>) -> Self {
        let remarks: Vec<_> = lines.map(|line| group.remarks.get(&line).map_or(&[][..], Vec::as_slice)).collect();
        let mut seen = FxHashSet::default();
        for (title, _) in remarks.iter().copied().flatten().filter(|(title, _)| seen.insert(title)) {
            self.bands.extend(self.bands.first().map(|_| Band { title: String::new(), span: 1 }));
            self.columns.push(Column { title: title.clone(), class: "remark" });
            for (row, remarks) in self.rows.iter_mut().zip(&remarks) {
                let cells = remarks.iter().filter(|(own, cell)| own == title && cell != "-").map(|(_, cell)| cell);
                row.cells.push(wording::joined(cells, " "));
            }
        }
        self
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
