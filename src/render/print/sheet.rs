//! What a Valour & Fortitude sheet or army list needs at the table, gathered from it and the sheets that it names.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::army::{self, Muster};
use super::booklet::{Booklet, Chapter};
use super::items::{Article, Block, Deck, Section};
use super::omissions::Omissions;
use super::since;
use super::table::{Row, Table};
use crate::model::{Item, Leader, Limit, Preface, Sheet, Unit};
use crate::output::Diff;
use crate::small_sort::SmallSort;
use crate::syntax::ast::SectionKind;
use crate::terms::Arm;
use crate::wording;

pub fn sheet(sheet: &Sheet, omissions: Option<Omissions>, diff: Option<&Diff>) -> String {
    since::page(Booklet { omissions, ..booklet(sheet) }, diff)
}

/// A sheet's groups, with those of its own units that are wanted.
pub fn chapters(sheet: &Sheet, is_wanted: impl Fn(&Unit) -> bool) -> Vec<Chapter<'_>> {
    let mut units: Vec<_> = sheet.units.iter().filter(|unit| is_wanted(unit)).collect();
    units.sort_small_by_key(|unit| unit.row.line);
    let own_columns = |unit: &Unit| sheet.groups[unit.row.group].own_columns(unit.row.line);
    let mut runs = units
        .chunk_by(|a, b| (a.row.group, a.arm) == (b.row.group, b.arm) && own_columns(a).eq(own_columns(b)))
        .peekable();
    let chapter = |(at, group)| {
        let runs = std::iter::from_fn(|| runs.next_if(|units| units[0].row.group == at));
        Chapter::new(group, runs.map(|units| table(units).with_remarks(group, units.iter().map(|unit| unit.row.line))))
    };
    sheet.groups.iter().enumerate().map(chapter).collect()
}

pub fn booklet(sheet: &Sheet) -> Booklet<'_> {
    let mut chapters = chapters(sheet, |_| true);
    add_leaders(&mut chapters, sheet);
    let army = Muster::new(sheet);
    let options = options(sheet);
    let (army_rules, rules): (Vec<_>, Vec<_>) = rules(sheet, &options).into_iter().partition(|rule| rule.is_army_wide);
    let option_section = |(prose, options): (_, Vec<_>)| {
        Some(Section { prose, ..section(sheet, SectionKind::Options, "Unit Options", options)? })
    };
    let options: Vec<_> = options.into_iter().map(|(_, option)| option).collect();
    // An army has already chosen its options, so it needs no text on how to choose them.
    let groups = if army.is_some() { vec![(&[][..], options)] } else { under_prefaces(sheet, options) };
    let sections = [limits(sheet)].into_iter().chain(groups.into_iter().map(option_section)).chain([
        section(sheet, SectionKind::SpecialRules, "Special Rules", rules),
        section(sheet, SectionKind::SpecialRules, "Army Rules", army_rules).map(|it| as_army_rules(sheet, it)),
        core_rules(sheet),
    ]);
    Booklet {
        game: crate::interpret::SCHEMA.game,
        kind: if army.is_some() { "Army list" } else { "Army sheet" },
        title: &sheet.title,
        version: sheet.version.as_deref(),
        omissions: None,
        changes: None,
        distances: sheet.distances,
        chapters,
        army,
        sections: sections.flatten().collect(),
        sources: sources(sheet),
        deck: Deck::new(sheet, preface(sheet, SectionKind::FateCards)),
    }
}

fn table(units: &[&Unit]) -> Table {
    let row = |unit: &&Unit| {
        Row::of_profile(format!("{}{}", unit.name, if unit.row.has_footnote { "*" } else { "" }), &unit.profile)
    };
    let arm = units[0].arm;
    let figures = if arm == Arm::Artillery { "Cannons" } else { "Figures" };
    Table::of_profiles(&wording::capitalised(arm.name()), figures, units.iter().map(row).collect())
}

/// An item or a unit, with the sheet whose rules it goes by.
type InSheet<'a, T> = (&'a Sheet, &'a T);

fn units(sheet: &Sheet) -> impl Iterator<Item = InSheet<'_, Unit>> {
    let fielded = sheet.army.entries().map(move |entry| (sheet.sheet_of(entry), &*entry.unit));
    sheet.units.iter().map(move |unit| (sheet, unit)).chain(fielded)
}

/// A sheet offers every option. An army has chosen, so it needs only its own, those that its author took, and those
/// that its units come with if they act in play.
pub fn options(sheet: &Sheet) -> Vec<InSheet<'_, Item>> {
    let offered = sheet.options.iter().filter(|option| sheet.army.brigades.is_empty() || sheet.defines(option));
    let taken = sheet.army.entries().flat_map(|entry| {
        let in_play = entry.unit.options.iter().filter(|option| army::acts_in_play(option));
        army::chosen(entry).chain(in_play).map(move |option| (sheet.sheet_of(entry), option))
    });
    let of_leaders = sheet
        .army
        .all_commanders()
        .flat_map(|commander| commander.offers().map(move |option| (sheet.home_of_commander(commander), option)));
    let mut seen = FxHashSet::default();
    let options = offered.map(|option| (sheet, option)).chain(taken).chain(of_leaders);
    let options = options.map(|(home, option)| (home, option.whole()));
    options.filter(|&(_, option)| seen.insert(std::ptr::from_ref(option))).collect()
}

/// Its own rules, and each that a printed unit, option, card or rule has or may grant, in alphabetical order.
pub fn rules<'a>(sheet: &'a Sheet, options: &[InSheet<'a, Item>]) -> Vec<&'a Item> {
    let own =
        sheet.rules.iter().filter(|rule| rule.is_army_wide || sheet.defines(rule)).map(|rule| (sheet, &rule.name));
    let listed = units(sheet).flat_map(|(home, unit)| unit.profile.rules.iter().map(move |name| (home, name)));
    let granters = options.iter().copied().chain(sheet.cards.iter().map(|card| (sheet, &**card)));
    let granted = granters.flat_map(|(home, item)| item.grants().map(move |(name, _)| (home, name)));
    let led = printed_leaders(sheet).flat_map(|leader| leader.rules.iter().map(|name| (sheet.home_of(leader), name)));
    let named: Vec<_> = own.chain(listed).chain(led).chain(granted).collect();

    let mut rules = Vec::<&Item>::new();
    for home in std::iter::once(sheet).chain(sheet.allies.iter().map(Arc::as_ref)) {
        let names = named.iter().filter(|(owner, _)| std::ptr::eq(*owner, home)).map(|&(_, name)| name);
        rules.extend(home.reachable_rules(names, true).into_iter().map(Arc::as_ref));
    }
    rules.sort_small_by_key(|&rule| &rule.name);
    rules
}

pub fn section<'a>(
    sheet: &'a Sheet,
    kind: SectionKind,
    heading: &'static str,
    items: impl IntoIterator<Item = &'a Item>,
) -> Option<Section<'a>> {
    // Allies may each have an item of one name. It is printed once if they agree, and with its source if not.
    let (mut seen, mut wordings) = (FxHashSet::default(), FxHashMap::<_, usize>::default());
    let items: Vec<_> =
        items.into_iter().filter(|&item| seen.insert((&item.name, Article::new(item).blocks))).collect();
    items.iter().for_each(|&item| *wordings.entry(&item.name).or_default() += 1);
    let article = |item: &'a Item| Article {
        source: (wordings[&item.name] > 1).then(|| item.source.as_str()),
        ..Article::new(item)
    };
    let articles: Vec<_> = items.into_iter().map(article).collect();
    let (prose, has_headings) = (preface(sheet, kind), kind == SectionKind::SpecialRules);
    (!articles.is_empty()).then_some(Section { heading, prose, articles, has_headings })
}

/// Options in the sections that they were written in, since the text above a section binds only its own.
pub fn under_prefaces<'a>(sheet: &'a Sheet, options: Vec<&'a Item>) -> Vec<(&'a [String], Vec<&'a Item>)> {
    let is_bound = |option: &&Item| !option.preface.is_empty() || !option.is_sure();
    let mut groups = Vec::<(&[String], Vec<&Item>)>::new();
    for option in options {
        let home = sheet.chain().filter(|link| link.options.iter().any(|it| std::ptr::eq(&**it, option))).last();
        let own = home.unwrap_or(sheet).prefaces.iter().rfind(|it| it.heading.start < option.name_span.start);
        let prose = own.map_or(&[][..], |own| &own.prose);
        let found = match prose {
            [] => groups.last_mut().filter(|(above, others)| above.is_empty() || !others.iter().any(is_bound)),
            _ => groups.iter_mut().find(|(above, _)| std::ptr::eq(*above, prose)),
        };
        match found {
            Some((_, others)) => others.push(option),
            None => groups.push((prose, vec![option])),
        }
    }
    groups
}

/// What the nearest sheet that introduces the section says.
pub fn preface(sheet: &Sheet, kind: SectionKind) -> &[String] {
    prose(sheet, |preface| preface.kind == kind && !preface.is_army_wide)
}

pub fn as_army_rules<'a>(sheet: &'a Sheet, section: Section<'a>) -> Section<'a> {
    Section { prose: prose(sheet, |preface| preface.is_army_wide), ..section }
}

fn prose(sheet: &Sheet, is_wanted: impl Fn(&Preface) -> bool) -> &[String] {
    let mut prefaces = sheet.chain().flat_map(|link| &link.prefaces);
    prefaces.find(|preface| is_wanted(preface) && !preface.prose.is_empty()).map_or(&[], |preface| &preface.prose)
}

/// All that are in force, but only where an author has set any. Otherwise the players' rulebook has them.
pub fn core_rules(sheet: &Sheet) -> Option<Section<'_>> {
    sheet.chain().flat_map(|link| &link.prefaces).find(|preface| preface.kind == SectionKind::CoreRules)?;
    let section = Section::of_settings(sheet.core_settings().map(|(key, value)| (key.name(), value)))?;
    Some(Section { prose: preface(sheet, SectionKind::CoreRules), ..section })
}

fn sources(sheet: &Sheet) -> Vec<String> {
    let credit = |source: &Sheet| {
        let mut seen = FxHashSet::default();
        let by: Vec<_> = source.groups.iter().flat_map(|group| &group.by).filter(|&name| seen.insert(name)).collect();
        let by = (!by.is_empty()).then(|| format!("({})", wording::listed(by, "and")));
        let version = source.version.as_ref().map(|version| format!("v{version}"));
        wording::joined([&source.title].into_iter().chain(&version).chain(&by), " ")
    };
    let mut seen = FxHashSet::default();
    let sources = sheet.chain().skip(1).chain(sheet.allies.iter().flat_map(|ally| ally.chain()));
    sources.map(credit).filter(|credit| seen.insert(credit.clone())).collect()
}

/// A sheet offers every leader. An army needs only those that it took, and only if they have more than a price.
fn printed_leaders(sheet: &Sheet) -> impl Iterator<Item = &Arc<Leader>> {
    let offered = sheet.leaders.iter().filter(|_| sheet.army.brigades.is_empty());
    let taken = sheet.army.all_commanders().filter_map(|commander| commander.leader.as_ref());
    let says_more = |leader: &&Arc<Leader>| leader.cells.iter().filter(|(_, cell)| cell != "-").nth(1).is_some();
    let mut seen = FxHashSet::default();
    offered.chain(taken.filter(says_more)).filter(move |leader| seen.insert(Arc::as_ptr(leader)))
}

/// Its own go under their groups' headings, and those that it inherits under its title.
fn add_leaders(chapters: &mut [Chapter<'_>], sheet: &Sheet) {
    let own: FxHashSet<_> = sheet.own_leaders().map(Arc::as_ptr).collect();
    let chapter = |leader: &Arc<Leader>| if own.contains(&Arc::as_ptr(leader)) { leader.group } else { 0 };
    let titles = |leader: &Leader| leader.cells.iter().map(|(title, _)| title.clone()).collect::<Vec<_>>();
    let leaders: Vec<_> = printed_leaders(sheet).collect();
    for run in leaders.chunk_by(|a, b| chapter(a) == chapter(b) && titles(a) == titles(b)) {
        let header = ["Leaders".to_owned()].into_iter().chain(titles(run[0])).collect();
        let row = |leader: &&Arc<Leader>| {
            [leader.name.to_string()].into_iter().chain(leader.cells.iter().map(|(_, cell)| cell.clone())).collect()
        };
        let lines: Vec<_> = [header].into_iter().chain(run.iter().map(row)).collect();
        chapters[chapter(run[0])].tables.extend(Table::plain(&lines));
    }
}

/// In their author's words.
pub fn limits(sheet: &Sheet) -> Option<Section<'_>> {
    let prose = preface(sheet, SectionKind::Limits);
    let article = |limit: &Arc<Limit>| {
        Article::of_blocks("", vec![Block { is_bullet: true, depth: 0, text: limit.text.clone() }])
    };
    let articles: Vec<_> = sheet.limits.iter().map(article).collect();
    (!articles.is_empty()).then_some(Section { heading: "Army Limits", prose, articles, has_headings: false })
}
