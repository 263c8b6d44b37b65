//! The profile audit: for each row, the reference profile and legal options that give it.

mod nearest;
mod search;
mod sums;

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::search::{Budget, Search};
use self::sums::Sums;
use super::options::{self, Terms};
use crate::model::{Audit, Profile, Sheet, Unit};
use crate::source::Name;
use crate::terms::{Amount, Quantity, Rounding};

/// Steps of search for one row, and for a whole sheet beyond a small allowance for each row.
const ROW_BUDGET: u64 = 400_000;
const SHEET_BUDGET: u64 = 20_000_000;
const ALLOWANCE: u64 = 2_000;

/// Range, Fire, Melee and Tenacity, in hundredths.
type Values = [Option<Amount>; 4];
const COMPARED: [Quantity; 4] = [Quantity::Range, Quantity::Fire, Quantity::Melee, Quantity::Tenacity];

fn values(profile: &Profile) -> Values {
    [profile.range, profile.fire.map(Amount::of), Some(Amount::of(profile.melee)), Some(Amount::of(profile.tenacity))]
}

/// A reference profile and the options open to it, sorted by how the search treats them.
struct Reference<'s> {
    unit: &'s Unit,
    rounding: Rounding,
    /// Those that add or take away a rule. The row's rules say which of these it has.
    givers: Vec<Terms>,
    /// Those that multiply, set or bound a value, or change the figures. Their subsets are tried one by one.
    special: Vec<Terms>,
    /// Those that only add. Their sums are looked up.
    additive: Sums,
}

impl<'s> Reference<'s> {
    fn new(sheet: &Sheet, unit: &'s Unit) -> Self {
        let open = (0..sheet.options.len()).filter_map(|index| options::terms(sheet, unit, index).ok());
        let (givers, others): (Vec<_>, Vec<_>) =
            open.partition(|terms| !terms.grants.is_empty() || !terms.drops.is_empty());
        let (additive, special) = others.into_iter().partition(Sums::accepts);
        Self {
            unit,
            rounding: sheet.core.halves_round,
            givers,
            special,
            additive: Sums::new(additive, &values(&unit.profile)),
        }
    }

    fn values(&self, taken: &[&Terms]) -> Values {
        let mut values = values(&self.unit.profile);
        values
            .iter_mut()
            .zip(COMPARED)
            .for_each(|(value, quantity)| *value = options::value(*value, quantity, taken, self.rounding));
        values
    }

    fn count(&self, base: i64, quantity: Quantity, taken: &[&Terms]) -> i64 {
        options::value(Some(Amount::of(base)), quantity, taken, self.rounding).unwrap_or_default().whole()
    }

    fn figures(&self, taken: &[&Terms]) -> (i64, Option<i64>) {
        let figures = &self.unit.profile.figures;
        (
            self.count(figures.min, Quantity::Figures, taken),
            figures.max.map(|max| self.count(max, Quantity::Figures, taken)),
        )
    }
}

pub fn run(sheet: &mut Sheet) {
    let audits = audits(sheet);
    for (unit, audit) in sheet.units.iter_mut().zip(audits) {
        if let Audit::Derived(recipe) = &audit {
            unit.lineage = vec![recipe.base.clone()];
            unit.options = recipe.options.iter().map(|(option, _)| Arc::clone(option)).collect();
        }
        unit.audit = audit;
    }
}

fn audits(sheet: &Sheet) -> Vec<Audit> {
    let mut chain: Vec<_> = sheet.chain().collect();
    chain.reverse();
    let units: Vec<_> = chain.iter().flat_map(|link| &link.units).filter(|unit| unit.is_reference()).collect();
    let references: Vec<OnceCell<Reference>> = units.iter().map(|_| OnceCell::new()).collect();
    let offered = sheet.options.iter().flat_map(|option| option.grants()).map(|(rule, _)| rule);
    let standard: FxHashSet<&Name> = units.iter().flat_map(|unit| &unit.profile.rules).chain(offered).collect();
    // A reference profile that could not be read might have explained any row.
    let is_unsure = sheet.is_partial
        || units.is_empty()
        || chain.iter().any(|link| link.base.is_none() && !link.broken_rows.is_empty());

    let (mut known, mut spare) = (FxHashMap::default(), SHEET_BUDGET);
    let mut audit = |unit: &Unit| {
        let (rules, extra): (Vec<_>, Vec<_>) =
            unit.profile.rules.iter().cloned().partition(|rule| standard.contains(rule));
        let allowed = ROW_BUDGET.min(spare + ALLOWANCE);
        let mut search = Search::new(&unit.profile, rules, Budget(allowed));
        let same_arm = || {
            units
                .iter()
                .zip(&references)
                .filter(|(base, _)| base.arm == unit.arm)
                .map(|(base, cell)| cell.get_or_init(|| Reference::new(sheet, base)))
        };
        let found = same_arm().try_for_each(|reference| search.try_reference(reference));
        spare = (spare + ALLOWANCE).saturating_sub(allowed - search.budget.0);
        let recipe = |(reference, taken): (&Reference, Vec<&Terms>)| {
            Arc::new(options::recipe(reference.unit, &taken, extra.clone(), reference.rounding))
        };
        match (found, search.best()) {
            (_, Some((best, true))) | (Some(()), Some((best, _))) => Audit::Derived(recipe(best)),
            (None, _) => Audit::Incomplete,
            (Some(()), None) if is_unsure => Audit::Skipped,
            (Some(()), None) => {
                Audit::Unexplained { nearest: nearest::find(same_arm(), &unit.profile, search.rules()).map(recipe) }
            }
        }
    };
    let each = sheet.units.iter().map(|unit| match unit.audit {
        Audit::Incomplete if !sheet.is_partial => {
            known.entry((unit.arm, &unit.profile)).or_insert_with(|| audit(unit)).clone()
        }
        Audit::Incomplete => Audit::Skipped,
        _ => unit.audit.clone(),
    });
    each.collect()
}
