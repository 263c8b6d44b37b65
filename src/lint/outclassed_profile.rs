//! Another unit of the group is as good in every way, and costs less.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::help::if_meant;
use crate::diagnostic::{Code, Problem};
use crate::model::{Audit, Sheet, Unit};
use crate::small_sort::SmallSort;

/// A row is compared with this many of the best rows that are cheaper, which keeps a huge table linear.
const MOST_RIVALS: usize = 64;

/// `off_list` are the warnings of prices that are off the price list.
pub fn check(sheet: &Sheet, off_list: &[Problem]) -> Vec<Problem> {
    let off_list: FxHashSet<_> = off_list.iter().map(|problem| problem.span.start).collect();
    let mut alike = FxHashMap::<_, Vec<&Unit>>::default();
    // A wrong price has a warning of its own, and the price of a recipe row is not the author's to change.
    for unit in sheet
        .units
        .iter()
        .filter(|unit| !matches!(unit.audit, Audit::Skipped) && super::points_mismatch::expected(unit).is_none())
        .filter(|unit| !off_list.contains(&unit.row.points.start))
    {
        let mut rules: Vec<_> = unit.profile.rules.iter().collect();
        rules.sort_small();
        let effects: Vec<_> = unit
            .options
            .iter()
            .filter(|option| option.modifiers().any(|modifier| !modifier.shapes_profile()))
            .map(Arc::as_ptr)
            .collect();
        alike.entry((unit.row.group, unit.arm, &unit.profile.figures, rules, effects)).or_default().push(unit);
    }
    let mut problems = Vec::new();
    for mut units in alike.into_values() {
        units.sort_small_by_key(|unit| unit.profile.points);
        let mut rivals = Vec::<&Unit>::new();
        for unit in units {
            match rivals.iter().find(|rival| rival.profile.has_no_lower_value(&unit.profile)) {
                Some(rival) if rival.profile.points < unit.profile.points && !matches!(unit.audit, Audit::Built(_)) => {
                    let message = format!(
                        "{} costs {} points, and {} is no worse in any way for {}",
                        unit.name, unit.profile.points, rival.name, rival.profile.points
                    );
                    let cheaper = sheet.source.line_with(unit.row.points, &rival.profile.points.to_string());
                    let help = format!(
                        "Improve one of its values, or lower its price:\n{cheaper}\n{}",
                        if_meant(Code::OutclassedProfile)
                    );
                    problems.push(Problem::new(Code::OutclassedProfile, unit.row.points, message, help));
                }
                None if rivals.len() < MOST_RIVALS => rivals.push(unit),
                _ => {}
            }
        }
    }
    problems
}
