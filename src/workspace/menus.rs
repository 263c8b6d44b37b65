//! Menus from which an editor can put a query together.

use serde::Serialize;

use super::{Content, Document};
use crate::fate_of_battle::{self, Roster};
use crate::model::{Sheet, Unit};
use crate::play::Stance;
use crate::source::text;
use crate::terms::State;
use crate::{limits, wording};

/// How far past Tenacity the menu of losses goes. Each of those called for a valour test, so few units have more.
const LOSSES_PAST_TENACITY: i64 = 3;

/// Things to pick from, for a query.
///
/// ```
/// use vfsheet::{Document, NoFiles};
///
/// let sheet = Document::load("mine.vfs", b"MY ARMY\nFusiliers = Line Infantry\n", &NoFiles);
/// let unit = &sheet.unit_menus()[0].choices[0];
/// let menus = sheet.menus_for(&unit.words, &[]);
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
    /// What to show.
    pub label: String,
    /// What to add to the end of the query.
    pub words: String,
}

impl Document {
    /// Every unit that a query can name, by heading: its own, then those of its bases and allies.
    pub fn unit_menus(&self) -> Vec<Menu> {
        let units = match &self.content {
            Content::Sheet(sheet) => sheet_units(sheet),
            Content::Roster(roster) => roster_units(roster),
            Content::Unreadable => Vec::new(),
        };
        let groups = units.chunk_by(|(a, _), (b, _)| a == b);
        groups.map(|group| Menu::one_of(&group[0].0, group.iter().map(|(_, unit)| unit.clone()))).collect()
    }

    /// The options, states, cards and losses for one of the [`Document::unit_menus`], in the order that a query gives them.
    ///
    /// `picked` holds the words of the choices made so far, since an option or a card may bring a rule to call on.
    pub fn menus_for(&self, unit: &str, picked: &[&str]) -> Vec<Menu> {
        let mut menus = match &self.content {
            Content::Sheet(sheet) => sheet_menus(sheet, unit, picked),
            Content::Roster(_) => roster_menus(),
            Content::Unreadable => Vec::new(),
        };
        menus.retain(|menu| !menu.choices.is_empty());
        menus
    }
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
        Self { label: label.into(), words: words.into() }
    }

    fn state(name: &str) -> Self {
        Self::new(name, format!(", {name}"))
    }
}

fn quoted(name: &str) -> String {
    if name.contains([',', '+', ':']) { format!("\"{name}\"") } else { name.to_owned() }
}

fn prefixed(prefix: &str, name: &str) -> String {
    format!("{}: {}", prefix.replace([',', '+', ':', '"', '“', '”'], " ").trim(), quoted(name))
}

fn sheet_units(sheet: &Sheet) -> Vec<(String, Choice)> {
    let entry = |home: &Sheet, unit: &Unit| {
        let (name, group) = (unit.name.as_str(), unit.group.as_str());
        let picks_it = |words: &String| {
            Stance::read(sheet, words)
                .is_ok_and(|found| (&found.unit.group, found.unit.row.span) == (&unit.group, unit.row.span))
        };
        let words =
            [quoted(name), prefixed(group, name), prefixed(home.name.as_str(), name)].into_iter().find(picks_it)?;
        let title = if std::ptr::eq(home, sheet) { group.to_owned() } else { format!("{group} ({})", home.name) };
        Some((title, Choice::new(name, words)))
    };
    let homes = sheet.chain().chain(sheet.allies.iter().map(|ally| &**ally));
    homes.flat_map(|home| home.units.iter().filter_map(move |unit| entry(home, unit))).collect()
}

fn sheet_menus(sheet: &Sheet, unit: &str, picked: &[&str]) -> Vec<Menu> {
    let Ok(bare) = Stance::read(sheet, unit) else { return Vec::new() };
    // Each choice is tried as a query, so that the menus cannot disagree with the answers.
    let may_follow = |query: &str, choice: &Choice| Stance::read(sheet, &format!("{query}{}", choice.words)).is_ok();

    let options = bare.sheet.options.iter().map(|option| option.short_name());
    let options = options.map(|name| Choice::new(name, format!(" + {}", quoted(name))));
    let options = Menu::any_of("Options", options.filter(|option| may_follow(unit, option)));

    let cards = sheet.cards.iter().map(|card| Choice::new(card.name.as_str(), format!(", playing {}", card.name)));
    let cards = [Choice::new("none", "")].into_iter().chain(cards.filter(|card| may_follow(unit, card)));
    let cards = Menu::one_of("Fate card", cards);

    let taken = options.choices.iter().chain(&cards.choices).map(|choice| choice.words.as_str());
    let query: String = [unit].into_iter().chain(taken.filter(|words| picked.contains(words))).collect();
    let stance = Stance::read(sheet, &query).unwrap_or(bare);
    let calls = stance.possible_items().into_iter().flat_map(|item| {
        let is_judged = item.modifiers().any(|modifier| modifier.when.is_judged());
        let verbs = ["using"].into_iter().chain(is_judged.then_some("assuming"));
        verbs.map(|verb| Choice::state(&format!("{verb} {}", item.name)))
    });
    let calls = Menu::any_of("Rules", calls.filter(|call| may_follow(&query, call)));

    let states = |formation| {
        State::ALL
            .into_iter()
            .filter(move |state| state.is_formation() == formation)
            .map(State::name)
            .map(Choice::state)
    };
    let (formations, situation) = (Menu::one_of("Formation", states(true)), Menu::any_of("Situation", states(false)));
    vec![options, formations, cards, losses_menu(stance.unit.profile.tenacity), situation, calls]
}

fn losses_menu(tenacity: i64) -> Menu {
    let most = (tenacity + LOSSES_PAST_TENACITY).min(limits::LOSSES);
    let losses = (1..=most).map(|losses| Choice::state(&format!("with {}", wording::counted(losses, "loss"))));
    Menu::one_of("Losses", [Choice::new("none", "")].into_iter().chain(losses))
}

fn roster_units(roster: &Roster) -> Vec<(String, Choice)> {
    let units = roster.rows.iter().filter(|row| row.arm.is_some());
    let entries = units.map(|row| {
        let (name, group) = (row.name.as_str(), roster.group_of(row));
        let words = if text::stems(group).is_empty() { quoted(name) } else { prefixed(group, name) };
        (group.to_owned(), Choice::new(name, words))
    });
    entries.collect()
}

fn roster_menus() -> Vec<Menu> {
    use fate_of_battle::State::{Cover, Formation};

    let (mut formations, mut cover, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for (name, state) in fate_of_battle::STATES {
        match state {
            Formation(fate_of_battle::LINE) => formations.insert(0, Choice::state(name)),
            Formation(_) => formations.push(Choice::state(name)),
            Cover(0) => cover.insert(0, Choice::state(name)),
            Cover(_) => cover.push(Choice::state(name)),
            _ => others.push(Choice::state(name)),
        }
    }
    vec![Menu::one_of("Formation", formations), Menu::one_of("Cover", cover), Menu::any_of("Situation", others)]
}
