//! What both ways of pricing share: the question, and how a figure becomes a verdict.

use std::sync::Arc;

use super::opponents::Opponents;
use crate::interpret::{Namesakes, unit_id};
use crate::model::{Audit, Sheet};
use crate::output::{Balance, PricePart, Worth};
use crate::play::{Asked, Stance, Work, guessed_items};
use crate::small_sort::SmallSort;

pub const LEAST_PRICE: f64 = 1.0;
/// A sheet with no more units than this gets a table of odds for each.
const FEW_UNITS: usize = 3;
const MOST_MATCHUPS: usize = 40;

const BLIND_TO: &str = "The odds see only shooting and melee between two units in the open. They cannot see \
movement, terrain, command or the scenario.";

pub struct Question<'s> {
    pub sheet: &'s Sheet,
    /// The sheet whose prices to go by, if not its own.
    pub against: Option<&'s Sheet>,
    pub units: Vec<Stance<'s>>,
    are_named: bool,
}

impl<'s> Question<'s> {
    /// With no unit named, it takes the sheet's own.
    pub fn new(sheet: &'s Sheet, named: Vec<Stance<'s>>, against: Option<&'s Sheet>) -> Self {
        let are_named = !named.is_empty();
        Self { sheet, against, units: if are_named { named } else { rows(sheet).collect() }, are_named }
    }

    /// Its units, and then any other rows that they must be in order with.
    pub fn with_rivals(&self) -> Vec<Stance<'s>> {
        self.units.iter().cloned().chain(rows(self.sheet).filter(|_| self.are_named)).collect()
    }

    /// Whether the unit's own price may be among those that are learnt from.
    pub fn is_own(&self, unit: &Stance<'_>) -> bool {
        self.against.is_none() && std::ptr::eq(unit.sheet, self.sheet)
    }

    /// A unit's name, price and odds against these foes, with no worth yet.
    pub fn unvalued(
        &self,
        unit: &Stance<'s>,
        opponents: &Opponents<'s>,
        foes: &[Stance<'s>],
        work: &mut Work,
    ) -> Asked<Worth> {
        let has_odds = self.are_named || self.units.len() <= FEW_UNITS;
        let foes = foes.iter().take(if has_odds { MOST_MATCHUPS } else { 0 });
        let with_options = match &unit.unit.audit {
            Audit::Built(recipe) if recipe.base == unit.unit.name => recipe.to_string(),
            _ => unit.unit.name.to_string(),
        };
        Ok(Worth {
            name: with_options,
            id: unit_id(&unit.unit),
            heading: None,
            points: unit.unit.profile.points,
            fair: None,
            low: None,
            high: None,
            verdict: None,
            list_price: None,
            carried_by: Vec::new(),
            nearest: Vec::new(),
            not_valued: Vec::new(),
            odds: foes.map(|foe| opponents.matchup(unit, foe, work)).collect::<Asked<_>>()?,
        })
    }

    pub fn answer(&self, mut units: Vec<Worth>, method: String) -> Balance {
        let namesakes = Namesakes::among(self.units.iter().map(|it| &*it.unit));
        for (worth, asked) in units.iter_mut().zip(&self.units) {
            worth.heading = namesakes.heading(&asked.unit);
        }
        let (title, blind_to) = (self.sheet.title.clone(), BLIND_TO.to_owned());
        let rests_on = guessed_items([self.sheet].into_iter().chain(self.against));
        Balance { title, units, price_list: Vec::new(), method, blind_to, rests_on }
    }
}

fn rows(sheet: &Sheet) -> impl Iterator<Item = Stance<'_>> {
    sheet.units.iter().map(|unit| Stance::new(sheet, Arc::new(unit.clone())))
}

/// A unit's worth, and its reasons.
pub struct Valued {
    pub fair: f64,
    /// A price that is no further from `fair` is fair too.
    pub margin: f64,
    pub parts: Vec<PricePart>,
    pub nearest: Vec<PricePart>,
}

impl Valued {
    pub fn added_to(mut self, worth: Worth) -> Worth {
        let (low, high) = ((self.fair - self.margin).max(0.0), self.fair + self.margin);
        let verdict = match worth.points as f64 {
            points if points < low => "cheap",
            points if points > high => "dear",
            _ => "fair",
        };
        self.parts.sort_small_by(|a, b| b.points.total_cmp(&a.points));
        Worth {
            fair: Some(self.fair),
            low: Some(low),
            high: Some(high),
            verdict: Some(verdict),
            carried_by: self.parts,
            nearest: self.nearest,
            ..worth
        }
    }
}
