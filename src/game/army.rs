//! An army as it comes to the table: each unit on its own, and the fate cards.

use serde::Serialize;

use crate::diagnostic::{Code, Diagnostic};
use crate::model::{self, CoreRules, Entry, Rank, Sheet};
use crate::muster::{Card, Text};
use crate::play::{self, Stance};
use crate::small_sort::SmallSort;
use crate::workspace::{Content, Document};
use crate::{bounds, query, wording};

/// What does not change during a game. Units, brigades and cards are identified by their indices here.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Army {
    /// The list's title.
    pub title: String,
    /// In the list's order.
    pub brigades: Vec<Brigade>,
    /// In the list's order.
    pub units: Vec<Unit>,
    /// By rank.
    pub cards: Vec<FateCard>,
    /// The cards of rank "Any". They are not in the deck: any card may be played as one.
    pub any_cards: Vec<Text>,
    /// How many setbacks make a brigade waver.
    pub wavers_at: u32,
    #[serde(skip)]
    pub(super) core: CoreRules,
}

/// A brigade of an [`Army`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Brigade {
    /// As the list gives it.
    pub name: String,
    /// Who plays it.
    pub player: Option<String>,
    /// The turn in which it arrives, if it does not start on the table.
    pub arrives: Option<u32>,
    /// The sum of the modifiers to its fortitude tests.
    pub fortitude: i64,
    /// Each commander's name, with a card if it is one of the sheet's leaders.
    pub commanders: Vec<(String, Option<Card>)>,
}

/// One unit of an [`Army`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unit {
    /// The index of its brigade.
    pub brigade: usize,
    /// Its nickname or its name, numbered if its brigade has others of that name.
    pub name: String,
    /// The sheet's name for it, with its options.
    pub kind: String,
    /// The losses at which it is shaken.
    pub tenacity: i64,
    /// Its values and rules.
    pub card: Card,
    /// The words that name it in a query.
    pub query: Option<String>,
}

/// A card of the deck.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FateCard {
    /// "Ace", "King" and so on.
    pub rank: &'static str,
    /// Its name and its words.
    pub text: Text,
}

impl Army {
    pub(super) fn new(list: &Document) -> Result<Self, String> {
        let sheet = playable(list)?;
        let brigades = sheet.army.brigades.iter().zip(play::army(sheet).brigades).map(|(brigade, priced)| {
            let commander =
                |it: &model::Commander| (it.to_string(), it.leader.as_ref().map(|it| Card::of_leader(sheet, it)));
            Brigade {
                name: brigade.name.clone(),
                player: brigade.player.clone(),
                arrives: brigade.arrives,
                fortitude: priced.fortitude,
                commanders: brigade.commanders.iter().map(commander).collect(),
            }
        });
        let mut cards: Vec<_> =
            sheet.cards.iter().map(|card| (card.rank.unwrap_or(Rank::ANY), Text::new(card, sheet.distances))).collect();
        cards.sort_small_by_key(|(rank, _)| *rank);
        let any_cards = cards.extract_if(.., |(rank, _)| *rank == Rank::ANY).map(|(_, text)| text).collect();
        Ok(Self {
            title: sheet.title.clone(),
            brigades: brigades.collect(),
            units: sheet.army.brigades.iter().enumerate().flat_map(|(at, brigade)| units(sheet, at, brigade)).collect(),
            cards: cards.into_iter().map(|(rank, text)| FateCard { rank: rank.name(), text }).collect(),
            any_cards,
            wavers_at: sheet.core.setbacks.wavering,
            core: sheet.core,
        })
    }
}

/// The list's sheet, if it can be played. Breaking an army limit is left to the players. Other errors refuse it.
fn playable(list: &Document) -> Result<&Sheet, String> {
    const NO_ARMY: &str = "Open an army list, or build one, to play it here.";
    let Content::Sheet(sheet) = &list.content else { return Err(NO_ARMY.to_owned()) };
    let is_limit = |found: &&Diagnostic| {
        [Code::OverPoints, Code::ArmyLimit, Code::OptionLimit].iter().any(|code| code.name() == found.code)
    };
    let error = list.diagnostics().iter().find(|found| found.is_error() && !is_limit(found));
    match (sheet.army.brigades.iter().map(model::Brigade::size).sum(), error) {
        (_, Some(error)) if !sheet.army.brigades.is_empty() => {
            Err(format!("This list cannot be played yet. {}.", error.message))
        }
        (0, _) => Err(NO_ARMY.to_owned()),
        (1..=bounds::GAME_UNITS, _) => Ok(sheet),
        (size, _) => Err(format!(
            "A game can have {} units, and this list has {}.",
            bounds::GAME_UNITS,
            wording::thousands(size)
        )),
    }
}

fn units(sheet: &Sheet, at: usize, brigade: &model::Brigade) -> Vec<Unit> {
    let one = |entry: &Entry| {
        let home = sheet.sheet_of(entry);
        let standing = play::view(Stance::new(home, entry.unit.clone()));
        Unit {
            brigade: at,
            name: entry.nickname.clone().unwrap_or_else(|| entry.unit.name.to_string()),
            kind: entry.unit.recipe().map_or_else(|| entry.unit.name.to_string(), ToString::to_string),
            tenacity: standing.map_or(entry.unit.profile.tenacity, |view| view.unit.tenacity),
            card: Card::new(home, &entry.unit, sheet.distances),
            query: query::entry_words(sheet, entry),
        }
    };
    let mut units: Vec<_> = brigade.entries.iter().flat_map(|entry| vec![one(entry); entry.count as usize]).collect();
    let names: Vec<_> = units.iter().map(|unit| unit.name.clone()).collect();
    for (at, unit) in units.iter_mut().enumerate() {
        let alike = |names: &[String]| names.iter().filter(|name| **name == unit.name).count();
        if alike(&names) > 1 {
            unit.name = format!("{}\u{a0}({})", unit.name, alike(&names[..=at]));
        }
    }
    units
}
