//! Menus from which a query is put together. Each choice is tried as a query, so the menus cannot disagree with the answers.

use serde::Serialize;

use crate::fate_of_battle::{self, Roster};
use crate::interpret::{Namesakes, unit_id};
use crate::model::{Entry, Sheet};
use crate::output::Report;
use crate::play::{self, Stance};
use crate::query::{self, entry_words, prefixed, quoted, unit_words};
use crate::small_sort::SmallSort;
use crate::source::text;
use crate::terms::State;
use crate::workspace::{Attack, Content, Document};
use crate::{bounds, wording};

/// Things to pick from, for a query.
///
/// ```
/// use vfsheet::{Document, NoFiles, ide};
///
/// let sheet = Document::load("mine.vfs", b"MY ARMY\nFusiliers = Line Infantry\n", &NoFiles);
/// let unit = &ide::unit_menus(&sheet)[0].choices[0];
/// let menus = ide::menus_for(&sheet, &unit.words, &[]);
/// let elite = menus[0].choices.iter().find(|option| option.label == "Elite").unwrap();
/// assert_eq!(format!("{}{}", unit.words, elite.words), "Fusiliers + Elite");
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Menu {
    /// What its choices have in common.
    pub title: String,
    /// Whether only one may be picked. The first is then the default.
    pub exclusive: bool,
    /// Never empty.
    pub choices: Vec<Choice>,
}

/// One entry of a [`Menu`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// Tells it from the others, where labels may repeat. It stays the same while other units are edited.
    pub id: String,
    /// What to show.
    pub label: String,
    /// What to add to the end of the query.
    pub words: String,
}

impl Menu {
    fn any_of(title: &str, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { title: title.to_owned(), exclusive: false, choices: choices.into_iter().collect() }
    }

    fn one_of(title: &str, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { exclusive: true, ..Self::any_of(title, choices) }
    }
}

impl Choice {
    fn new(label: impl Into<String>, words: impl Into<String>) -> Self {
        let words = words.into();
        Self { id: words.clone(), label: label.into(), words }
    }
}

/// Every unit that a query can name, by heading: a list's entries, its own units, then those of its bases and allies.
pub fn unit_menus(document: &Document) -> Vec<Menu> {
    let units = match &document.content {
        Content::Sheet(sheet) => entries(sheet).into_iter().chain(sheet_units(sheet)).collect(),
        Content::Roster(roster) => roster_units(roster),
        Content::Unreadable => Vec::new(),
    };
    let groups = units.chunk_by(|(a, _), (b, _)| a == b);
    groups.map(|group| Menu::one_of(&group[0].0, group.iter().map(|(_, unit)| unit.clone()))).collect()
}

/// The options, states, cards and losses for one of the [`unit_menus`], in the order that a query gives them.
///
/// `picked` holds the words of the choices made so far, the earliest first. Only what can go with those is offered.
pub fn menus_for(document: &Document, unit: &str, picked: &[&str]) -> Vec<Menu> {
    let mut menus = match &document.content {
        Content::Sheet(sheet) => sheet_menus(sheet, unit, picked),
        Content::Roster(roster) => roster_menus(roster, unit, picked),
        Content::Unreadable => Vec::new(),
    };
    menus.retain(|menu| menu.choices.iter().any(|choice| !choice.words.is_empty()));
    menus
}

/// The attacks that a unit can make, as it is or with these choices: `fire`, `melee`, `fight` and `charge`.
pub fn attacks_for(document: &Document, unit: &str, picked: &[&str]) -> Vec<&'static str> {
    let queries = [unit.to_owned(), format!("{unit}{}", picked.concat())];
    let can = |ask: &dyn Fn(&str) -> Report| queries.iter().any(|query| ask(query).answer.is_some());
    let can_fire = can(&|query| document.attack(&Attack::fire(query, query)));
    let others: &[_] = match document.content {
        Content::Roster(_) if can(&|query| document.charge(query)) => &["melee", "charge"],
        Content::Roster(_) => &["melee"],
        _ => &["melee", "fight"],
    };
    can_fire.then_some("fire").into_iter().chain(others.iter().copied()).collect()
}

/// Those of the [`unit_menus`] that could be one more support for an attack.
pub fn supports_for(document: &Document, attack: &Attack<'_>) -> Vec<Choice> {
    let (Content::Sheet(own), Content::Sheet(enemy)) = (&document.content, &attack.enemy.unwrap_or(document).content)
    else {
        return Vec::new();
    };
    let (Ok((mut stances, _)), Ok(distance)) = (attack.stances(own, enemy), attack.inches(document.distances())) else {
        return Vec::new();
    };
    let can_support = |unit: &Choice| {
        stances.truncate(2 + attack.supports.len());
        query::stance(own, &unit.words).is_some_and(|support| {
            stances.push(support);
            play::Attack::checked(&stances, attack.kind, distance).is_ok()
        })
    };
    unit_menus(document).into_iter().flat_map(|menu| menu.choices).filter(can_support).collect()
}

/// What distances are shown and asked for in: `inches` or `centimetres`.
pub fn distances_in(document: &Document) -> &'static str {
    document.distances().unit()
}

/// A unit under its heading.
type Listed = (String, Choice);

fn entries(sheet: &Sheet) -> Vec<Listed> {
    let namesakes = Namesakes::in_army(&sheet.army);
    let choice = |title: &str, entry: &Entry| {
        let words = entry_words(sheet, entry)?;
        let label = namesakes.entry_heading(entry).map_or_else(|| entry.to_string(), |it| format!("{entry} ({it})"));
        Some(Choice { id: format!("{title}: {entry}: {words}"), label, words })
    };
    let (mut listed, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
    for brigade in &sheet.army.brigades {
        let title = format!("Brigade: {}", brigade.name);
        let choices = brigade.entries.iter().filter_map(|entry| choice(&title, entry));
        listed.extend(choices.filter(|choice| seen.insert(choice.id.clone())).map(|choice| (title.clone(), choice)));
    }
    listed
}

fn sheet_units(sheet: &Sheet) -> impl Iterator<Item = Listed> {
    let bases = sheet.chain().map(|link| (link, None));
    let homes = bases.chain(sheet.allies.iter().map(|ally| (&**ally, Some(&**ally))));
    homes.flat_map(move |(home, ally)| {
        home.units.iter().filter_map(move |unit| {
            let from = if std::ptr::eq(home, sheet) { String::new() } else { format!(" ({})", home.name) };
            let choice = Choice {
                id: unit_id(unit) + &from,
                label: unit.name.to_string(),
                words: unit_words(sheet, ally, unit)?,
            };
            Some((format!("{}{from}", unit.group), choice))
        })
    })
}

fn roster_units(roster: &Roster) -> Vec<Listed> {
    let units = roster.rows.iter().filter(|row| row.arm.is_some());
    let entries = units.map(|row| {
        let (name, group) = (row.name.as_str(), roster.group_of(row));
        let words = if text::stems(group).is_empty() { quoted(name) } else { prefixed(group, name) };
        (group.to_owned(), Choice::new(name, words))
    });
    entries.collect()
}

/// A query that is being put together.
#[derive(Clone)]
struct PartialQuery<'m> {
    unit: &'m str,
    menus: &'m [Menu],
    /// By menu, and then by choice.
    taken: Vec<(usize, usize)>,
}

impl<'m> PartialQuery<'m> {
    /// With a default from each menu that needs one, and as many of `picked` as go together.
    fn settled(unit: &'m str, menus: &'m [Menu], picked: &[&str], allows: &dyn Fn(&str) -> bool) -> Self {
        let mut draft = Self { unit, menus, taken: Vec::new() };
        let first_allowed = |draft: Self, places: &mut dyn Iterator<Item = (usize, usize)>| {
            places.map(|place| draft.with(place)).find(|next| allows(&next.query())).unwrap_or(draft)
        };
        for (at, menu) in menus.iter().enumerate().filter(|(_, menu)| menu.exclusive) {
            draft = first_allowed(draft, &mut (0..menu.choices.len()).map(|choice| (at, choice)));
        }
        // Twice over, since a later choice may be what allows an earlier one.
        for words in picked.iter().chain(picked) {
            let mut places = menus
                .iter()
                .enumerate()
                .filter_map(|(at, menu)| Some((at, menu.choices.iter().position(|choice| choice.words == *words)?)));
            draft = first_allowed(draft, &mut places);
        }
        draft
    }

    fn with(&self, (menu, choice): (usize, usize)) -> Self {
        let mut next = self.clone();
        next.taken.retain(|&old| old.0 != menu || (old.1 != choice && !self.menus[menu].exclusive));
        next.taken.push((menu, choice));
        next.taken.sort_small();
        next
    }

    fn query(&self) -> String {
        let words = self.taken.iter().map(|&(menu, choice)| self.menus[menu].choices[choice].words.as_str());
        [self.unit].into_iter().chain(words).collect()
    }
}

/// The menus, less each choice that would be refused beside those that are picked.
fn pruned(unit: &str, menus: &[Menu], picked: &[&str], allows: &dyn Fn(&str) -> bool) -> Vec<Menu> {
    let draft = PartialQuery::settled(unit, menus, picked, allows);
    let prune = |(at, menu): (usize, &Menu)| {
        let open = menu.choices.iter().enumerate().filter(|&(choice, _)| allows(&draft.with((at, choice)).query()));
        Menu { title: menu.title.clone(), choices: open.map(|(_, choice)| choice.clone()).collect(), ..*menu }
    };
    menus.iter().enumerate().map(prune).collect()
}

fn state(name: &str) -> Choice {
    Choice::new(name, format!(", {name}"))
}

fn none() -> Choice {
    Choice::new("none", "")
}

fn sheet_menus(sheet: &Sheet, unit: &str, picked: &[&str]) -> Vec<Menu> {
    let Some(bare) = query::stance(sheet, unit) else { return Vec::new() };
    let options = bare.sheet.offers.iter().map(|option| option.short_name());
    let options = Menu::any_of("Options", options.map(|name| Choice::new(name, format!(" + {}", quoted(name)))));
    let cards = sheet.cards.iter().map(|card| card.name.as_str());
    let cards = cards.map(|name| Choice::new(name, format!(", playing {}", quoted(name))));
    let extras = [options, Menu::one_of("Fate card", [none()].into_iter().chain(cards))];

    // An option or a card may bring a rule to call on.
    let with_extras =
        PartialQuery::settled(unit, &extras, picked, &|words| query::stance(sheet, words).is_some()).query();
    let stance = query::stance(sheet, &with_extras).unwrap_or(bare);

    let states = |formation| {
        stance
            .sheet
            .vocabulary
            .states()
            .filter(move |state| state.is_formation() == formation)
            .map(State::name)
            .map(state)
    };
    let [options, cards] = extras;
    let menus = [
        options,
        Menu::one_of("Formation", states(true)),
        cards,
        losses_menu(stance.unit.profile.tenacity),
        Menu::any_of("Situation", states(false)),
        calls_menu(&stance),
    ];
    pruned(unit, &menus, picked, &|words| query::stance(sheet, words).is_some_and(|it| play::view(it).is_ok()))
}

fn losses_menu(tenacity: i64) -> Menu {
    let most = (tenacity + bounds::LOSSES_PAST_TENACITY).min(bounds::LOSSES);
    let losses = (1..=most).map(|losses| state(&format!("with {}", wording::counted(losses, "loss"))));
    Menu::one_of("Losses", [none()].into_iter().chain(losses))
}

fn calls_menu(stance: &Stance<'_>) -> Menu {
    let mut calls = Vec::<Choice>::new();
    for item in stance.possible_items() {
        let is_judged = item.modifiers().any(|modifier| modifier.when.is_judged());
        for verb in [item.offers_choice().then_some("using"), is_judged.then_some("assuming")].into_iter().flatten() {
            let call = Choice::new(format!("{verb} {}", item.name), format!(", {verb} {}", quoted(item.name.as_str())));
            calls.extend(Some(call).filter(|call| calls.iter().all(|old| old.words != call.words)));
        }
    }
    Menu::any_of("Rules", calls)
}

fn roster_menus(roster: &Roster, unit: &str, picked: &[&str]) -> Vec<Menu> {
    use fate_of_battle::State::{Cover, Formation};

    let (mut formations, mut cover, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for (name, kind) in fate_of_battle::STATES {
        match kind {
            Formation(fate_of_battle::LINE) => formations.insert(0, state(name)),
            Formation(_) => formations.push(state(name)),
            Cover(0) => cover.insert(0, state(name)),
            Cover(_) => cover.push(state(name)),
            _ => others.push(state(name)),
        }
    }
    let menus =
        [Menu::one_of("Formation", formations), Menu::one_of("Cover", cover), Menu::any_of("Situation", others)];
    pruned(unit, &menus, picked, &|query| fate_of_battle::Stance::read(roster, query).is_ok())
}
