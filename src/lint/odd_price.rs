//! A row is cheaper for a rule that only helps it, or dearer for one that only harms it.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::evidence::{Leaning, listed_units};
use super::help::if_meant;
use crate::diagnostic::{Code, Problem};
use crate::model::{Audit, Profile, Sheet, Unit};
use crate::small_sort::SmallSort;
use crate::source::Name;
use crate::terms::Arm;
use crate::wording;

/// A row with more rules is not compared with other rows, as each rule takes a search.
const MOST_RULES: usize = 12;

/// What a row would cost without some of its rules.
struct Baseline {
    rules: Vec<Name>,
    points: i64,
    /// Where that price comes from.
    source: String,
}

/// The first row of each group, arm and profile, whatever its weapon's name and price. `None` holds reference profiles.
type Twins<'s> = FxHashMap<(Option<usize>, Arm, Profile), &'s Unit>;

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    let (twins, mut problems) = (LazyCell::new(|| twins(sheet)), Vec::new());
    for unit in &sheet.units {
        let baselines = match &unit.audit {
            Audit::Derived(recipe) if !recipe.extra_rules.is_empty() && recipe.gives.points != unit.profile.points => {
                vec![Baseline { rules: recipe.extra_rules.clone(), points: recipe.gives.points, source: recipe.sum() }]
            }
            Audit::Reference | Audit::Listed | Audit::Unexplained { .. } if unit.profile.rules.len() <= MOST_RULES => {
                let is_own = |rule: &&Name| sheet.rules.get(rule.key()).is_some_and(|rule| sheet.defines(rule));
                let own: Vec<_> = unit.profile.rules.iter().filter(is_own).cloned().collect();
                let left_out = own.chunks(1).chain(Some(&own[..]).filter(|own| own.len() > 1));
                left_out.filter_map(|rules| by_twin(unit, rules, &twins)).collect()
            }
            _ => continue,
        };
        problems.extend(baselines.iter().find_map(|baseline| fault(sheet, unit, baseline)));
    }
    problems
}

fn without(profile: &Profile, left_out: &[Name]) -> Profile {
    let mut rules: Vec<_> = profile.rules.iter().filter(|rule| !left_out.contains(rule)).cloned().collect();
    rules.sort_small();
    Profile { weapon: String::new(), points: 0, rules, figures: profile.figures.clone(), ..*profile }
}

fn twins(sheet: &Sheet) -> Twins<'_> {
    let grouped = sheet.units.iter().map(|unit| (Some(unit.row.group), unit));
    let references = listed_units(sheet).filter(|unit| unit.is_reference()).map(|unit| (None, unit));
    let mut twins = Twins::default();
    for (group, unit) in grouped.chain(references) {
        twins.entry((group, unit.arm, without(&unit.profile, &[]))).or_insert(unit);
    }
    twins
}

fn by_twin(unit: &Unit, rules: &[Name], twins: &Twins<'_>) -> Option<Baseline> {
    let twin_in = |group| twins.get(&(group, unit.arm, without(&unit.profile, rules)));
    let twin = twin_in(Some(unit.row.group)).or_else(|| twin_in(None))?;
    let points = twin.profile.points;
    Some(Baseline { rules: rules.to_vec(), points, source: format!("{} = {points}", twin.name) })
}

fn fault(sheet: &Sheet, unit: &Unit, baseline: &Baseline) -> Option<Problem> {
    let rules: Option<Vec<_>> = baseline.rules.iter().map(|rule| sheet.rules.get(rule.key()).map(|it| &**it)).collect();
    let (verb, way, remedy, price) = match Leaning::of(rules?, sheet, unit) {
        Leaning::Helps if unit.profile.points < baseline.points => ("help", "less", "more", baseline.points + 1),
        Leaning::Harms if unit.profile.points > baseline.points => {
            ("harm", "more", "less", (baseline.points - 1).max(0))
        }
        _ => return None,
    };
    let (names, ending) = (wording::listed(&baseline.rules, "and"), if baseline.rules.len() == 1 { "s" } else { "" });
    let message = format!("{names} only {verb}{ending} {}, yet it costs {way} than it would without", unit.name);
    let help = format!(
        "Without {names}, its price would be {}. Check the signs in the rule, or charge {remedy} than that:\n{}\n{}",
        baseline.source,
        sheet.source.line_with(unit.row.points, &price.to_string()),
        if_meant(Code::OddPrice)
    );
    Some(Problem::new(Code::OddPrice, unit.row.points, message, help))
}
