//! What a Word document needs, beyond the printed page, to be the same sheet when it is read back.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::body::Body;
use super::package;
use crate::fate_of_battle::{self, Roster};
use crate::model::{Item, Sheet};
use crate::render::print::items::{Article, Card, Deck, Section};
use crate::render::print::limits;
use crate::render::print::omissions::Omissions;
use crate::render::print::roster::{self as printed_roster, undivided};
use crate::render::print::sheet::{as_army_rules, booklet, core_rules, options, preface, rules};
use crate::source::built_in;
use crate::syntax::ast::SectionKind;

pub fn roster(roster: &Roster, omissions: Option<Omissions>) -> Option<Vec<u8>> {
    let mut booklet = printed_roster::booklet(roster, undivided);
    (booklet.omissions, booklet.sections) = (omissions, Vec::new());
    let die = roster.closing_die.map(|sides| format!("Roll to close: d{sides}"));
    let settings: Vec<_> = [format!("Game: {}", fate_of_battle::SCHEMA.game)].into_iter().chain(die).collect();
    package::pack(&Body::new(&booklet, &settings), &[])
}

/// It names no other file, so it can be sent alone: what it inherits from one is written out.
pub fn sheet(sheet: &Sheet, omissions: Option<Omissions>) -> Option<Vec<u8>> {
    let mut booklet = booklet(sheet);
    booklet.omissions = omissions;
    if booklet.army.is_some() {
        return package::pack(&Body::new(&booklet, &[]), &booklet.sources);
    }
    let mut bases = sheet.chain().filter_map(|link| link.base.as_ref());
    let base = bases.find(|(name, _)| built_in(name).is_some() && !name.contains('.'));
    let printed: FxHashSet<_> = rules(sheet, &options(sheet)).into_iter().map(|rule| &rule.name).collect();
    let is_needed = |rule: &&Arc<Item>| {
        let inherited = base.and_then(|(_, base)| base.rules.get(rule.name.key()));
        printed.contains(&rule.name) || inherited.is_none_or(|inherited| !Arc::ptr_eq(inherited, rule))
    };
    let article = |item| Article::whole(sheet, item);
    let section = |kind, heading, articles: Vec<_>| {
        let has_headings = kind == SectionKind::SpecialRules;
        (!articles.is_empty()).then(|| Section { heading, prose: preface(sheet, kind), articles, has_headings })
    };
    let rules = |is_army_wide| {
        sheet.rules.iter().filter(|it| it.is_army_wide == is_army_wide && is_needed(it)).map(article).collect()
    };
    let sections = [
        limits::section(sheet, preface(sheet, SectionKind::Limits), true),
        section(SectionKind::Options, "Unit Options", sheet.options.iter().map(article).collect()),
        section(SectionKind::SpecialRules, "Special Rules", rules(false)),
        section(SectionKind::SpecialRules, "Army Rules", rules(true)).map(|it| as_army_rules(sheet, it)),
        core_rules(sheet),
    ];
    booklet.sections = sections.into_iter().flatten().collect();
    let cards = sheet.cards.iter().map(|card| Card::new(sheet, card, article(card))).collect();
    booklet.deck = booklet.deck.map(|deck| Deck { cards, ..deck });
    let setting = format!("Based on: {}", base.map_or("nothing", |(name, _)| name));
    package::pack(&Body::new(&booklet, &[setting]), &booklet.sources)
}
