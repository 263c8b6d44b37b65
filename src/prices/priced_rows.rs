//! A sheet's priced rows, the list that they agree on, and a unit's price by that list.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::fit::{Unknown, fit};
use super::list::{Counts, Price, PriceList, Term};
use crate::model::{Audit, Sheet, Unit};
use crate::small_sort::SmallSort;
use crate::source::Name;
use crate::wording;

/// A price that is within so many points of the list's agrees with it.
pub const CLOSE: i64 = 2;

/// A longer sheet is sampled, and only its commonest terms are fitted.
const MOST_ROWS: usize = 128;
const MOST_TERMS: usize = 40;
/// Among more rows than this, one makes no difference, and is not left out.
const MOST_LEFT_OUT: usize = 48;
/// A row with a value further from the plain one is likely a slip, and would outweigh all the others.
const MOST_STEPS: i64 = 6;
/// A shorter sheet keeps closer to the official prices, and sets no price on a rule of its own.
const LONG_SHEET: usize = 10;

/// How many rows it takes to move a price from the official one, or from nothing for a rule of the author's.
const STEP_INERTIA: f64 = 1.5;
const RULE_INERTIA: f64 = 1.25;
const OWN_RULE_INERTIA: f64 = 0.5;
/// Added to the first two for each row that a sheet is short of being long.
const INERTIA_OF_MISSING_ROW: f64 = 0.5;

pub struct PricedRows<'s> {
    pub official: &'static PriceList,
    pub rows: Vec<Row<'s>>,
    /// The rules that the official list does not speak for: a sheet has given them a meaning of its own.
    redefined: Vec<&'s Name>,
}

pub struct Row<'s> {
    pub unit: &'s Unit,
    /// The sheet that has it.
    pub home: &'s Sheet,
    counts: Counts,
}

/// The list that some rows give.
pub struct Fitted<'l> {
    pub list: PriceList,
    /// Whether enough of the rows agree with it for another to be called wrong.
    pub is_agreed: bool,
    /// Those whose price it gives exactly.
    exact: Vec<&'l Row<'l>>,
}

/// A unit's price by a list.
pub struct Quote {
    pub points: i64,
    /// The unit's rules that the list has no price for.
    pub unpriced: Vec<Name>,
    pub counts: Counts,
}

impl<'s> PricedRows<'s> {
    /// The rows of a sheet and its bases. A recipe has no price of its own.
    pub fn new(sheet: &'s Sheet) -> Self {
        let official = PriceList::of(sheet.edition);
        let homes: Vec<_> = sheet.chain().filter(|home| home.edition == sheet.edition).collect();
        let units = homes.iter().flat_map(|&home| home.units.iter().map(move |unit| (home, unit)));
        let priced = units.filter(|(_, unit)| !matches!(unit.audit, Audit::Built(_) | Audit::Skipped));
        let stride = priced.clone().count().div_ceil(MOST_ROWS).max(1);
        let row = |(home, unit): (_, &'s Unit)| Row { unit, home, counts: official.counts(unit.arm, &unit.profile) };
        let is_ordinary = |row: &Row| row.counts.iter().all(|(_, count)| count.abs() <= MOST_STEPS);
        let rows = priced.step_by(stride).map(row).filter(is_ordinary).collect();

        // A sheet that only restates the official rules, as a published one does, names no base.
        let builders = homes.iter().filter(|home| home.base.as_ref().is_some_and(|(_, base)| !base.units.is_empty()));
        let redefined = builders.flat_map(|home| home.rules.iter().filter(|rule| home.defines(rule)));
        Self { official, rows, redefined: redefined.map(|rule| &rule.name).collect() }
    }

    /// The place of the row that a unit is, or is built from, if it should be left out of that unit's fit.
    pub fn row_of(&self, unit: &Unit) -> Option<usize> {
        let place = |is_it: &dyn Fn(&Unit) -> bool| self.rows.iter().position(|row| is_it(row.unit));
        let base = unit.recipe().map(|recipe| &recipe.base);
        place(&|row| row.row.span == unit.row.span && row.name == unit.name)
            .or_else(|| place(&|row| Some(&row.name) == base))
            .filter(|_| self.rows.len() <= MOST_LEFT_OUT)
    }

    fn official_price(&self, term: &Term) -> Option<Price> {
        let is_redefined = matches!(term, Term::Rule(rule) if self.redefined.contains(&rule));
        self.official.prices.get(term).copied().filter(|_| !is_redefined)
    }

    pub fn fit(&self, left_out: Option<usize>) -> Fitted<'_> {
        let rows: Vec<_> =
            self.rows.iter().enumerate().filter(|(at, _)| Some(*at) != left_out).map(|it| it.1).collect();
        let mut columns = BTreeMap::<&Term, Vec<(usize, i64)>>::new();
        for (at, row) in rows.iter().enumerate() {
            row.counts.iter().for_each(|(term, count)| columns.entry(term).or_default().push((at, *count)));
        }
        let mut columns: Vec<_> = columns.into_iter().collect();
        columns.sort_small_by_key(|(term, column)| (self.official_price(term).is_none(), Reverse(column.len())));
        columns.truncate(MOST_TERMS);

        let unknowns: Vec<_> = columns.iter().map(|(term, column)| self.unknown(term, column, rows.len())).collect();
        let totals: Vec<_> = rows.iter().map(|row| row.unit.profile.points).collect();
        let mut list = self.official.clone();
        list.prices.retain(|term, _| self.official_price(term).is_some());
        for ((term, column), points) in columns.into_iter().zip(fit(&unknowns, &totals)) {
            let is_set_by_sheet = column.iter().filter(|(at, _)| rows[*at].home.units.len() >= LONG_SHEET).count() > 1;
            if self.official_price(term).is_some() || is_set_by_sheet {
                list.prices.insert(term.clone(), Price { points, is_drawback: points < 0 });
            }
        }
        Fitted::new(list, rows)
    }

    fn unknown(&self, term: &Term, column: &[(usize, i64)], rows: usize) -> Unknown {
        let mut counts = vec![0; rows];
        column.iter().for_each(|&(at, count)| counts[at] = count);
        let Some(official) = self.official_price(term) else {
            return Unknown { start: 0, inertia: OWN_RULE_INERTIA, bounds: i64::MIN..=i64::MAX, counts };
        };
        let inertia = if matches!(term, Term::Rule(_)) { RULE_INERTIA } else { STEP_INERTIA };
        Unknown {
            start: official.points,
            inertia: inertia + INERTIA_OF_MISSING_ROW * LONG_SHEET.saturating_sub(rows) as f64,
            bounds: if official.is_drawback { i64::MIN..=0 } else { 0..=i64::MAX },
            counts,
        }
    }
}

impl<'l> Fitted<'l> {
    fn new(list: PriceList, rows: Vec<&'l Row<'l>>) -> Self {
        let error = |row: &Row| (row.unit.profile.points - list.total(&row.counts)).abs();
        let is_priced = |row: &&Row| row.counts.iter().all(|(term, _)| list.points(term).is_some());
        let (close, far): (Vec<_>, Vec<_>) = rows.into_iter().filter(is_priced).partition(|row| error(row) <= CLOSE);
        let is_agreed = close.len() >= 2 && close.len() >= 2 * far.len();
        Self { exact: close.into_iter().filter(|row| error(row) == 0).collect(), is_agreed, list }
    }

    pub fn quote(&self, unit: &Unit) -> Quote {
        let counts = self.list.counts(unit.arm, &unit.profile);
        let is_unpriced = |rule: &&Name| self.list.points(&Term::Rule((*rule).clone())).is_none();
        let unpriced = unit.profile.rules.iter().filter(is_unpriced).cloned().collect();
        Quote { points: self.list.total(&counts), unpriced, counts }
    }

    /// The rows of its arm that the list gives exactly, the most like it first.
    pub fn nearest(&self, quote: &Quote, most: usize) -> Vec<&'l Unit> {
        self.nearest_rows(quote).into_iter().take(most).map(|row| row.unit).collect()
    }

    fn nearest_rows(&self, quote: &Quote) -> Vec<&'l Row<'l>> {
        const MOST_COMPARED: usize = 24;
        let of_arm = self.exact.iter().filter(|row| row.counts.first() == quote.counts.first());
        let mut rows: Vec<_> = of_arm.copied().take(MOST_COMPARED).collect();
        rows.sort_by_cached_key(|row| {
            let differences = difference(&quote.counts, &row.counts);
            // A sum that adds is easier to follow than one that takes away.
            (differences.values().map(|count| count.abs()).sum::<i64>(), row.unit.profile.points > quote.points)
        });
        rows
    }

    /// "Line Infantry 22 + 1 Melee (2) + 1 Tenacity (4) = 28", from the nearest row or else from a plain unit.
    pub fn sum(&self, quote: &Quote) -> String {
        let arm = &quote.counts[..1];
        let (name, from) = match self.nearest_rows(quote).first() {
            Some(row) => (row.unit.name.to_string(), &row.counts[..]),
            None => (wording::capitalised(&arm[0].0.to_string()), arm),
        };
        let part = |(term, count): (&Term, i64)| {
            let points = count * self.list.points(term)?;
            let (sign, lack) = (if points < 0 { '-' } else { '+' }, count < 0 && points > 0);
            (points != 0)
                .then(|| format!(" {sign} {}{} ({})", if lack { "no " } else { "" }, term.times(count), points.abs()))
        };
        match difference(&quote.counts, from).into_iter().filter_map(part).collect::<String>() {
            parts if parts.is_empty() => format!("{name} = {}", quote.points),
            parts => format!("{name} {}{parts} = {}", self.list.total(from), quote.points),
        }
    }
}

fn difference<'t>(to: &'t [(Term, i64)], from: &'t [(Term, i64)]) -> BTreeMap<&'t Term, i64> {
    let mut difference: BTreeMap<_, _> = to.iter().map(|(term, count)| (term, *count)).collect();
    from.iter().for_each(|(term, count)| *difference.entry(term).or_default() -= count);
    difference
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All that is known without reading a row: the prices of elite units, and a round figure for each arm.
    const BARE: &str = "infantry: 20 for 3 4 4 12, Skirmishers, Square\ncavalry: 20 for 0 4 3 0\n\
        artillery: 20 for 1 2 2 48, Cannister\nFire: 3\nMelee: 2\nTenacity: 4\nartillery Fire: 9\n\
        6\" of range: 0\n6\" of artillery range: 0";

    /// The edition's own list was worked out from these sheets. Here each starts from a list of the other two alone.
    #[test]
    fn a_sheet_is_priced_from_a_list_that_never_saw_it() {
        let sheets = ["french", "british", "spanish"].map(|name| &**crate::precompiled::sheet(name).unwrap());
        let bare = Box::leak(Box::new(PriceList::parse(BARE)));
        let count_close = |sheet: &Sheet| {
            let others = sheets.iter().filter(|other| other.name != sheet.name);
            let rows = others.flat_map(|other| PricedRows::new(other).rows).collect();
            let start = PricedRows { official: bare, rows, redefined: Vec::new() }.fit(None).list;
            let own = PricedRows { official: Box::leak(Box::new(start)), ..PricedRows::new(sheet) };
            let error = |(at, row): (usize, &Row)| row.unit.profile.points - own.fit(Some(at)).quote(row.unit).points;
            own.rows.iter().enumerate().map(error).filter(|error| error.abs() <= CLOSE).count()
        };
        assert_eq!(sheets.map(count_close).iter().sum::<usize>(), 42, "docs/balance.md has this figure");
    }
}
