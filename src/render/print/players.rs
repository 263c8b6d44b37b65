//! A page for each player of an army: their brigades, and only the rules that those need.

use askama::Template;
use rustc_hash::{FxHashMap, FxHashSet};

use super::army::{self, BrigadeTable, Muster};
use super::items::Section;
use super::omissions::Omissions;
use super::sheet::section;
use crate::model::{Brigade, Distances, Item, Sheet};
use crate::small_sort::SmallSort;
use crate::source::text;
use crate::syntax::ast::SectionKind;
use crate::wording::counted;

/// Each page repeats its rules, so later players share the last page.
const MOST_PAGES: usize = 50;

#[derive(Template)]
#[template(path = "players.html")]
pub struct PlayerPages<'a> {
    game: &'static str,
    title: &'a str,
    version: Option<&'a str>,
    omissions: Option<Omissions>,
    distances: Distances,
    /// The army's, who are on every page.
    commanders: Vec<String>,
    pages: Vec<Page<'a>>,
}

struct Page<'a> {
    player: &'a str,
    summary: String,
    brigades: Vec<BrigadeTable<'a>>,
    sections: Vec<Section<'a>>,
}

impl<'a> PlayerPages<'a> {
    /// If the list names no player, each brigade has a page. `None` if it has no brigade.
    pub fn new(sheet: &'a Sheet, omissions: Option<Omissions>) -> Option<Self> {
        let Muster { commanders, brigades: tables, .. } = Muster::new(sheet).filter(|it| !it.brigades.is_empty())?;
        let has_players = sheet.army.brigades.iter().any(|brigade| brigade.player.is_some());
        let (mut shares, mut places) = (Vec::<(&str, Vec<_>, Vec<_>)>::new(), FxHashMap::default());
        for (brigade, table) in sheet.army.brigades.iter().zip(tables) {
            let player = brigade.player.as_deref().unwrap_or(if has_players { "No player" } else { &brigade.name });
            let at = *places.entry(text::key(player)).or_insert(shares.len().min(MOST_PAGES));
            if at == shares.len() {
                shares.push((if at == MOST_PAGES { "Other players" } else { player }, Vec::new(), Vec::new()));
            }
            shares[at].1.push(brigade);
            shares[at].2.push(table);
        }
        let page = |(player, brigades, tables): (&'a str, Vec<&'a Brigade>, _)| {
            let (size, points) = brigades.iter().fold((0, 0), |sum, it| (sum.0 + it.size(), sum.1 + it.points()));
            let summary = format!("{} · {}", counted(size, "unit"), counted(points, "point"));
            Page { player, summary, brigades: tables, sections: sections(sheet, &brigades) }
        };
        Some(Self {
            game: crate::interpret::SCHEMA.game,
            title: &sheet.title,
            version: sheet.version.as_deref(),
            omissions,
            distances: sheet.distances,
            commanders,
            pages: shares.into_iter().map(page).collect(),
        })
    }
}

fn sections<'a>(sheet: &'a Sheet, brigades: &[&'a Brigade]) -> Vec<Section<'a>> {
    let (mut rules, mut options, mut seen) = (Vec::<&Item>::new(), Vec::new(), FxHashSet::default());
    let entries = brigades.iter().flat_map(|brigade| &brigade.entries);
    for entry in entries.filter(|entry| seen.insert(std::sync::Arc::as_ptr(&entry.unit))) {
        let needs = army::Needs::of(sheet.sheet_of(entry), &entry.unit);
        rules.extend(needs.rules.into_iter().chain(needs.may_gain));
        options.extend(needs.options);
    }
    let commanders = sheet.army.commanders.iter().chain(brigades.iter().flat_map(|brigade| &brigade.commanders));
    for commander in commanders {
        let home = sheet.home_of_commander(commander);
        rules.extend(home.reachable_rules(commander.rules(), true).into_iter().map(|rule| &**rule));
        options.extend(commander.offers().map(|option| &**option).filter(|option| army::acts_in_play(option)));
    }
    rules.sort_small_by_key(|&rule| &rule.name);
    let options = section(sheet, SectionKind::Options, "Unit Options", options);
    options.into_iter().chain(section(sheet, SectionKind::SpecialRules, "Special Rules", rules)).collect()
}
