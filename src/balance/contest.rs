//! Whether two armies are a fair match: what each is worth, and how each unit of one does against each of the other.

use rustc_hash::FxHashMap;

use super::opponents::Opponents;
use crate::model::Sheet;
use crate::output::{ArmyWorth, Balance, GridRow, Match, Matchup, UnitWorth};
use crate::play::{Asked, Stance, Work, guessed_items};

/// Armies whose worths differ by less than this share are a fair match, since fair prices are no more exact.
const MARGIN: f64 = 0.1;
/// Only so many kinds of unit from each army are in the grid.
const MOST_IN_GRID: usize = 24;

/// `appraise` prices units of a list, by the same prices for both.
pub fn contest<'s>(
    lists: [&'s Sheet; 2],
    appraise: impl Fn(&'s Sheet, Vec<Stance<'s>>) -> Asked<Balance>,
) -> Asked<Match> {
    let [ours, theirs] = lists.map(kinds);
    let value = |list: &'s Sheet, kinds: &[(Stance<'s>, i64)]| {
        let balance = appraise(list, kinds.iter().map(|(unit, _)| unit.clone()).collect())?;
        Asked::Ok((army(list, kinds, &balance), balance))
    };
    let ((first, Balance { method, blind_to, .. }), (second, _)) = (value(lists[0], &ours)?, value(lists[1], &theirs)?);

    let mut work = Work::default();
    let opponents = Opponents::new(&[], &mut work)?;
    let mut grid = Vec::new();
    for ((unit, _), priced) in ours.iter().zip(&first.units).take(MOST_IN_GRID) {
        let mut row = GridRow { unit: priced.name.clone(), against: Vec::new() };
        for ((foe, _), priced) in theirs.iter().zip(&second.units).take(MOST_IN_GRID) {
            row.against.push(Matchup { against: priced.name.clone(), ..opponents.matchup(unit, foe, &mut work)? });
        }
        grid.push(row);
    }
    let is_fair = (first.worth - second.worth).abs() <= MARGIN * first.worth.max(second.worth);
    Ok(Match { armies: vec![first, second], is_fair, grid, method, blind_to, rests_on: guessed_items(lists) })
}

/// Each different unit of a list, with how many there are.
fn kinds(list: &Sheet) -> Vec<(Stance<'_>, i64)> {
    let (mut kinds, mut places) = (Vec::new(), FxHashMap::default());
    for entry in list.army.entries().filter(|entry| entry.count > 0) {
        let unit = &entry.unit;
        let key = (
            entry.ally.as_ref().map(|ally| ally.place),
            &unit.group,
            unit.row.span,
            unit.recipe().map(ToString::to_string),
        );
        let at = *places.entry(key).or_insert(kinds.len());
        if at == kinds.len() {
            kinds.push((Stance::new(list.sheet_of(entry), unit.clone()), 0));
        }
        kinds[at].1 += entry.count;
    }
    kinds
}

/// A commander, or a unit that has no fair price, is worth what it costs.
fn army(list: &Sheet, kinds: &[(Stance<'_>, i64)], balance: &Balance) -> ArmyWorth {
    let units = kinds.iter().zip(&balance.units).map(|(&(_, count), priced)| UnitWorth {
        name: priced.name.clone(),
        count,
        points: priced.points,
        worth: priced.fair.unwrap_or(priced.points as f64),
        not_valued: priced.not_valued.clone(),
    });
    let (units, points): (Vec<_>, _) = (units.collect(), list.army.points());
    let beyond_price: f64 = units.iter().map(|unit| unit.count as f64 * (unit.worth - unit.points as f64)).sum();
    ArmyWorth { title: list.title.clone(), points, worth: points as f64 + beyond_price, units }
}
