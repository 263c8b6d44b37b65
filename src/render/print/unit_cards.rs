//! A card for each unit, with all that its player needs to know of it.

use askama::Template;

use super::army;
use super::items::Article;
use super::omissions::Omissions;
use super::table::Row;
use crate::fate_of_battle::{self, Roster};
use crate::model::{Distances, Item, Sheet, Unit};
use crate::small_sort::SmallSort;
use crate::wording::{self, counted};

/// Each card repeats its rules, so past this much text the later ones only name theirs.
const MOST_BYTES: usize = 4 << 20;

#[derive(Template)]
#[template(path = "unit-cards.html")]
pub struct UnitCards<'a> {
    game: &'static str,
    title: &'a str,
    version: Option<&'a str>,
    omissions: Option<Omissions>,
    distances: Distances,
    cards: Vec<UnitCard<'a>>,
}

struct UnitCard<'a> {
    /// Its name, its note and its boxes.
    row: Row,
    /// Its brigade, or the heading that it stands under.
    group: &'a str,
    /// Its arm, figures, weapon and price.
    particulars: String,
    /// Each under its title.
    values: Vec<(String, String)>,
    rules: Vec<Article<'a>>,
    may_gain: Vec<Article<'a>>,
}

impl<'a> UnitCards<'a> {
    /// An army's units as they stand on the table, or else those of the nearest sheet that has any.
    pub fn of_sheet(sheet: &'a Sheet, omissions: Option<Omissions>) -> Self {
        let (mut cards, mut room, one_by_one) = (Vec::new(), MOST_BYTES, army::is_small(&sheet.army));
        for brigade in &sheet.army.brigades {
            for entry in &brigade.entries {
                let (home, rows) = (sheet.sheet_of(entry), army::rows(entry, one_by_one));
                cards.extend(
                    rows.into_iter().map(|row| UnitCard::new(row, &brigade.name, home, &entry.unit, &mut room)),
                );
            }
        }
        if let Some(home) = sheet.chain().find(|link| !link.units.is_empty()).filter(|_| sheet.army.brigades.is_empty())
        {
            let mut units: Vec<_> = home.units.iter().collect();
            units.sort_small_by_key(|unit| unit.row.line);
            for unit in units {
                let group = &home.groups[unit.row.group];
                let remarks = group.remarks.get(&unit.row.line).into_iter().flatten().filter(|(_, cell)| cell != "-");
                let note = wording::joined(remarks.map(|(title, cell)| format!("{title}: {cell}")), " · ");
                let row = Row { note, ..army::row(unit.name.to_string(), unit) };
                cards.push(UnitCard::new(row, group.heading.as_deref().unwrap_or_default(), sheet, unit, &mut room));
            }
        }
        Self {
            game: crate::interpret::SCHEMA.game,
            title: &sheet.title,
            version: sheet.version.as_deref(),
            omissions,
            distances: sheet.distances,
            cards,
        }
    }

    pub fn of_roster(roster: &'a Roster, omissions: Option<Omissions>) -> Self {
        let card = |row: &fate_of_battle::Row| UnitCard {
            // A roster does not say how many losses a unit can bear.
            row: Row { losses: row.arm.map(|_| 0), ..Row::new(row.name.to_string(), []) },
            group: roster.groups[row.group].heading.as_deref().unwrap_or_default(),
            particulars: wording::capitalised(row.arm.map_or("leader", |arm| arm.name())),
            values: row.cells.iter().map(|cell| (cell.column.title.to_owned(), cell.text.clone())).collect(),
            rules: Vec::new(),
            may_gain: Vec::new(),
        };
        let cards = roster.rows.iter().map(card).collect();
        Self {
            game: fate_of_battle::SCHEMA.game,
            title: &roster.title,
            version: roster.version.as_deref(),
            omissions,
            distances: Distances::Inches,
            cards,
        }
    }
}

impl<'a> UnitCard<'a> {
    fn new(row: Row, group: &'a str, home: &'a Sheet, unit: &'a Unit, room: &mut usize) -> Self {
        let profile = &unit.profile;
        let needs = army::Needs::of(home, unit);
        let mut article = |item: &'a Item| {
            *room = room.saturating_sub(item.sentences.iter().map(|sentence| sentence.text.len()).sum());
            if *room > 0 { Article::new(item) } else { Article::of_blocks(item.name.as_str(), Vec::new()) }
        };
        let or_dash = |value: Option<String>| value.unwrap_or_else(|| "–".to_owned());
        let values = [
            ("Range", or_dash(profile.range.map(|range| format!("{range}\"")))),
            ("Fire", or_dash(profile.fire.map(|fire| fire.to_string()))),
            ("Melee", profile.melee.to_string()),
            ("Tenacity", profile.tenacity.to_string()),
        ];
        let [arm, figures] = [wording::capitalised(unit.arm.name()), figures(unit)];
        Self {
            row,
            group,
            particulars: wording::joined(
                [arm, figures, profile.weapon.clone(), counted(profile.points, "point")],
                " · ",
            ),
            values: values.map(|(title, value)| (title.to_owned(), value)).into(),
            rules: needs.rules.into_iter().chain(needs.options).map(&mut article).collect(),
            may_gain: needs.may_gain.into_iter().map(article).collect(),
        }
    }
}

fn figures(unit: &Unit) -> String {
    match &unit.profile.figures {
        figures if figures.noun.is_some() => figures.to_string(),
        figures => counted(figures, if unit.arm == crate::terms::Arm::Artillery { "cannon" } else { "figure" }),
    }
}
