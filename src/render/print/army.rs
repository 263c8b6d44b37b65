//! An army list on paper: a line for each unit on the table, with a box for each loss.

use super::table::{Row, Table};
use crate::model::{Brigade, Commander, Entry, Sheet};
use crate::wording::{self, counted};

/// A larger army gets a line for each entry, so that "9999 x" cannot ask for a book.
const MOST_LINES: i64 = 500;
/// More would not fit in their cell.
const MOST_BOXES: usize = 12;

pub struct Muster<'a> {
    /// Its price and size, each as a figure and the words after it.
    pub totals: Vec<(i64, String)>,
    pub commanders: Vec<String>,
    pub brigades: Vec<BrigadeTable<'a>>,
}

pub struct BrigadeTable<'a> {
    pub name: &'a str,
    pub commanders: Vec<String>,
    pub summary: String,
    pub table: Table,
}

impl<'a> Muster<'a> {
    pub fn new(sheet: &'a Sheet) -> Option<Self> {
        let army = &sheet.army;
        if army.brigades.is_empty() && army.commanders.is_empty() {
            return None;
        }
        let size: i64 = army.brigades.iter().map(Brigade::size).sum();
        let total = |count: i64, noun: &str| (count, format!("{noun}{}", if count == 1 { "" } else { "s" }));
        let points = match army.limit {
            Some(limit) => (army.points(), format!("of {}", counted(limit.value, "point"))),
            None => total(army.points(), "point"),
        };
        let brigades = army.brigades.iter().zip(crate::play::army(sheet).brigades);
        Some(Self {
            totals: vec![points, total(army.brigades.len() as i64, "brigade"), total(size, "unit")],
            commanders: army.commanders.iter().map(commander).collect(),
            brigades: brigades
                .map(|(brigade, priced)| BrigadeTable::new(brigade, priced.fortitude, size <= MOST_LINES))
                .collect(),
        })
    }
}

impl<'a> BrigadeTable<'a> {
    fn new(brigade: &'a Brigade, fortitude: i64, one_by_one: bool) -> Self {
        let fortitude = (fortitude != 0).then(|| format!("{fortitude:+} on fortitude tests"));
        let summary =
            fortitude.into_iter().chain([counted(brigade.size(), "unit"), counted(brigade.points(), "point")]);
        let rows = brigade.entries.iter().flat_map(|entry| rows(entry, one_by_one)).collect();
        Self {
            name: &brigade.name,
            commanders: brigade.commanders.iter().map(commander).collect(),
            summary: wording::joined(summary, " · "),
            table: Table::of_profiles("Unit", "Figures", rows),
        }
    }
}

fn commander(commander: &Commander) -> String {
    match commander.points {
        0 => commander.name.clone(),
        points => format!("{} ({})", commander.name, counted(points, "point")),
    }
}

fn rows(entry: &Entry, one_by_one: bool) -> Vec<Row> {
    let unit = &entry.unit;
    let name = entry.nickname.as_deref().unwrap_or(unit.name.as_str());
    let kind = entry.nickname.as_ref().map(|_| unit.name.as_str());
    // An option that gives a rule of its own name already shows among the rules.
    let options =
        unit.options.iter().filter(|option| !option.grants().any(|(rule, _)| rule.as_str() == option.short_name()));
    let options = options.map(|option| option.short_name());
    let ally = entry.ally.as_ref().map(|ally| format!("from {}", ally.name));
    let note = wording::joined(kind.into_iter().chain(options).chain(ally.as_deref()), ", ");
    let boxes = usize::try_from(unit.profile.tenacity).ok().filter(|&boxes| boxes <= MOST_BOXES).unwrap_or(0);
    let row = |name, boxes| Row { note: note.clone(), losses: Some(boxes), ..Row::of_profile(name, &unit.profile) };
    match entry.count {
        1 => vec![row(name.to_owned(), boxes)],
        count if one_by_one => (1..=count).map(|number| row(format!("{name}\u{a0}({number})"), boxes)).collect(),
        count => vec![row(format!("{count} × {name}"), 0)],
    }
}
