//! A number in a row is far from all the others of its column, as when two keys are struck for one.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::evidence::listed_units;
use super::help::if_meant;
use crate::diagnostic::{Code, Problem};
use crate::model::{Audit, Sheet, Unit};
use crate::small_sort::SmallSort;
use crate::source::Span;
use crate::terms::{Amount, Arm, Quantity};

/// How far a value must be from the others to be odd. Small numbers vary by large factors, so each also has a size below which it is never odd.
#[derive(Clone, Copy)]
struct Gap {
    quantity: Quantity,
    factor: f64,
    least: i64,
    /// Whether a value can be too low as well.
    is_two_sided: bool,
}

const fn above(quantity: Quantity, factor: f64, least: i64) -> Gap {
    Gap { quantity, factor, least, is_two_sided: false }
}

const VALUES: [Gap; 4] = [
    above(Quantity::Fire, 2.0, 9),
    above(Quantity::Melee, 2.0, 10),
    above(Quantity::Tenacity, 2.0, 9),
    above(Quantity::Points, 3.0, 50),
];
const FIGURES: Gap = above(Quantity::Figures, 3.0, 80);
const RANGE_OF_WEAPON: Gap = Gap { is_two_sided: true, ..above(Quantity::Range, 2.5, 0) };
const RANGE_OF_ARM: Gap = above(Quantity::Range, 2.4, 49);

/// The most rows that are called odd together. If there are more, the author is taken to mean them.
const MOST_ODD: usize = 2;

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    let weapon =
        |unit: &Unit| (unit.arm == Arm::Artillery, unit.profile.weapon.to_lowercase().trim_end_matches('s').to_owned());
    let mut problems: Vec<_> = VALUES.into_iter().flat_map(|gap| among(sheet, gap, |_| ())).collect();
    problems.extend(among(sheet, FIGURES, |unit| unit.arm));
    // The loader keeps the first report on a span, and the weapon's is the more telling.
    problems.extend(among(sheet, RANGE_OF_WEAPON, weapon));
    problems.extend(among(sheet, RANGE_OF_ARM, |unit| unit.arm == Arm::Artillery));
    problems
}

fn value(unit: &Unit, quantity: Quantity) -> Option<Amount> {
    let profile = &unit.profile;
    match quantity {
        Quantity::Range => profile.range,
        Quantity::Fire => profile.fire.map(Amount::of),
        Quantity::Melee => Some(Amount::of(profile.melee)),
        Quantity::Tenacity => Some(Amount::of(profile.tenacity)),
        Quantity::Figures => Some(Amount::of(profile.figures.max.unwrap_or(profile.figures.min))),
        _ => Some(Amount::of(profile.points)),
    }
}

/// A value that options give is no slip, and where a recipe disagrees there is a report already.
fn is_typed_freely(unit: &Unit, quantity: Quantity) -> bool {
    match &unit.audit {
        Audit::Built(_) => false,
        Audit::Derived(recipe) => quantity == Quantity::Points && !recipe.extra_rules.is_empty(),
        _ => true,
    }
}

/// Compares each row with the others of its kind, inherited ones included.
fn among<K: Hash + Eq>(sheet: &Sheet, gap: Gap, kind: impl Fn(&Unit) -> K) -> Vec<Problem> {
    let suspects = || sheet.units.iter().filter(|unit| is_typed_freely(unit, gap.quantity));
    if !suspects().any(|unit| value(unit, gap.quantity) >= Some(Amount::of(gap.least))) {
        return Vec::new();
    }
    let mut columns = FxHashMap::<K, Vec<Amount>>::default();
    for (unit, value) in listed_units(sheet).filter_map(|unit| Some((unit, value(unit, gap.quantity)?))) {
        columns.entry(kind(unit)).or_default().push(value);
    }
    let usual: FxHashMap<_, _> =
        columns.into_iter().filter_map(|(kind, column)| Some((kind, usual(column, gap)?))).collect();
    let judge = |unit: &Unit| {
        let (value, usual) = (value(unit, gap.quantity)?, usual.get(&kind(unit))?);
        (value < usual.lowest || value > usual.highest).then(|| warn(sheet, unit, gap.quantity, value, usual))
    };
    suspects().filter_map(judge).collect()
}

struct Usual {
    lowest: Amount,
    middle: Amount,
    highest: Amount,
}

/// The column's values, less the few at either end that a gap parts from the rest.
fn usual(mut column: Vec<Amount>, gap: Gap) -> Option<Usual> {
    column.sort_small();
    let last = column.len().checked_sub(1)?;
    let (middle, few) = (last / 2, MOST_ODD.max(last / 10));
    let is_gap_after = |&at: &usize| {
        column[at + 1] >= Amount::of(gap.least) && column[at + 1].as_f64() > column[at].as_f64() * gap.factor
    };
    // Of two rows with one weapon, there is no telling which is right.
    if gap.is_two_sided && last < 2 {
        return None;
    }
    let highest = (middle.max(last.saturating_sub(few))..last).find(is_gap_after).unwrap_or(last);
    let lowest = (0..middle.min(few)).rfind(is_gap_after).filter(|_| gap.is_two_sided).map_or(0, |at| at + 1);
    Some(Usual { lowest: column[lowest], middle: column[middle], highest: column[highest] })
}

fn warn(sheet: &Sheet, unit: &Unit, quantity: Quantity, value: Amount, usual: &Usual) -> Problem {
    let mark = if quantity.is_distance() { "\"" } else { "" };
    let (bound, nearest) = if value > usual.highest { ("at most", usual.highest) } else { ("at least", usual.lowest) };
    let message =
        format!("{} has a {} of {value}{mark}, where others have {bound} {nearest}{mark}", unit.name, quantity.name());
    let cell = place_of(sheet, unit, quantity, value);
    let example = cell.map_or(String::new(), |cell| {
        format!(" For example:\n{}", sheet.source.line_with(cell, &usual.middle.to_string()))
    });
    let help = format!("Write the number that you meant.{example}\n{}", if_meant(Code::OddValue));
    Problem::new(Code::OddValue, cell.unwrap_or(unit.row.span), message, help)
}

/// Where the row gives this number, if there is one such place.
fn place_of(sheet: &Sheet, unit: &Unit, quantity: Quantity, value: Amount) -> Option<Span> {
    let row = &unit.row;
    let (within, passed_over) = match quantity {
        Quantity::Points => return Some(row.points),
        Quantity::Figures => (row.figures, vec![]),
        Quantity::Range => (row.span, vec![row.name, row.figures, row.points]),
        _ => (row.span, vec![row.name, row.figures, row.weapon, row.points]),
    };
    let (text, digits) = (sheet.source.slice(within), value.to_string());
    let numbers = text.text.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|number| *number == digits);
    let mut places = numbers
        .map(|number| text.part(number).span())
        .filter(|at| !passed_over.iter().any(|cell| cell.range().contains(&at.start)));
    places.next().filter(|_| places.next().is_none())
}
