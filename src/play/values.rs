//! What the modifiers that hold in a scene make of a unit's numbers.

use super::scene::{Held, Scene};
use super::stance::Stance;
use crate::model::{Change, Effect, changed};
use crate::small_sort::SmallSort;
use crate::terms::{Amount, Quantity, State};

impl<'a> Scene<'a> {
    /// What these modifiers to one unit's quantity do to it, in the order of working.
    pub fn changes(&self, who: usize, applied: &[Held<'a>]) -> Vec<(Held<'a>, Change)> {
        let change = |held: &Held<'a>| match held.modifier.effect {
            Effect::Change(_, change) => Some((*held, change)),
            Effect::PerLoss(_, each) => Some((*held, Change::Add(Amount(each.0 * self.counted_losses(who))))),
            Effect::AddValue { from, over, under, rounding, .. } => {
                let Stance { unit, sheet, .. } = &self.stances[who];
                // The value on its row, so that two values can be added to each other.
                let value = match from {
                    Quantity::Fire => unit.profile.fire,
                    Quantity::Melee => Some(unit.profile.melee),
                    _ => Some(unit.profile.tenacity),
                };
                let share = [Change::Scale { over, under, rounding }];
                let share = changed(value.map(Amount::of), share, Some(sheet.core.halves_round))?;
                Some((*held, Change::Add(share)))
            }
            _ => None,
        };
        let mut changes: Vec<_> = applied.iter().filter_map(change).collect();
        changes.sort_small_by_key(|(_, change)| change.order());
        changes
    }

    /// A unit's quantity after every modifier that holds.
    pub fn value(&self, who: usize, quantity: Quantity, base: Option<Amount>) -> Option<Amount> {
        let rounding = Some(self.stances[who].core.halves_round).filter(|_| !quantity.is_distance());
        let mut changes = self.changes(who, &self.applied(who, quantity));
        // "Its attack value is 3" gives no Fire value to a unit that has none.
        changes.retain(|(held, _)| base.is_some() || held.modifier.effect.quantity() != Some(Quantity::Attack));
        changed(base, changes.into_iter().map(|(_, change)| change), rounding)
    }

    pub fn tenacity(&self, who: usize) -> i64 {
        self.count(who, Quantity::Tenacity, self.stances[who].unit.profile.tenacity).max(1)
    }

    /// A unit's losses before the attack. A shaken unit with no number given has just enough to be shaken.
    pub fn losses(&self, who: usize) -> i64 {
        let shaken = || self.stances[who].is(State::Shaken).then(|| self.tenacity(who));
        self.given_losses(who).or_else(shaken).unwrap_or(0)
    }

    pub fn count(&self, who: usize, quantity: Quantity, base: i64) -> i64 {
        self.value(who, quantity, Some(Amount::of(base))).unwrap_or_default().whole()
    }
}
