//! A Fate of Battle roster on paper.

use super::table::{Column, Row, Table};
use super::{Booklet, Chapter};
use crate::fate_of_battle::{self, Roster};

pub fn roster(roster: &Roster) -> String {
    let mut chapters: Vec<_> = roster.groups.iter().map(Chapter::new).collect();
    for rows in roster.rows.chunk_by(|a, b| (a.group, a.arm) == (b.group, b.arm)) {
        chapters[rows[0].group].tables.extend(table(fate_of_battle::table(rows)));
    }
    let die = roster.closing_die.map(|sides| ("Roll to close", format!("d{sides}")));
    Booklet {
        game: fate_of_battle::SCHEMA.game,
        kind: "Roster",
        title: &roster.title,
        version: roster.version.as_deref(),
        chapters,
        sections: super::Section::of_settings(die).into_iter().collect(),
        ..Booklet::default()
    }
    .to_string()
}

/// From a header and rows, each with its name first.
fn table(lines: Vec<Vec<String>>) -> Option<Table> {
    let (header, rows) = lines.split_first()?;
    let (lead, titles) = header.split_first()?;
    let row = |line: &Vec<String>| line.split_first().map(|(name, cells)| Row::new(name.clone(), cells.to_vec()));
    let columns = titles.iter().map(|title| column(title)).collect();
    Some(Table { lead: lead.clone(), columns, rows: rows.iter().filter_map(row).collect() })
}

fn column(title: &str) -> Column {
    let (title, parts) = title.split_once(' ').unwrap_or((title, ""));
    Column { title: title.to_owned(), parts: parts.to_owned(), class: "factors" }
}
