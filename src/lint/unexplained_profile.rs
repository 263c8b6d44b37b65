//! No reference profile and options give a row.

use super::help::if_meant;
use crate::diagnostic::{Code, Problem};
use crate::model::{Audit, Profile, Sheet, Unit};
use crate::small_sort::SmallSort;
use crate::wording;

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    let warn = |unit: &Unit| {
        let Audit::Unexplained { nearest } = &unit.audit else { return None };
        let message = format!("No profile and options give {}", unit.name);
        let problem = |help: String| {
            Problem::new(
                Code::UnexplainedProfile,
                unit.row.span,
                &message,
                format!("{help}\n{}", if_meant(Code::UnexplainedProfile)),
            )
        };
        Some(match nearest {
            None => problem(format!(
                "There is no reference profile for {}. To make this one, put it under a heading that ends in BASE PROFILES.",
                unit.arm.name()
            )),
            Some(recipe) => {
                let mut gives = Profile { weapon: unit.profile.weapon.clone(), ..recipe.gives.clone() };
                gives.rules.extend(recipe.extra_rules.iter().cloned());
                gives.rules.sort_small_by_key(|rule| {
                    unit.profile.rules.iter().position(|listed| listed == rule).unwrap_or(usize::MAX)
                });
                problem(format!("The nearest is {}:\n{} {}", recipe.sum(), unit.name, gives.cells().join(" ")))
                    .labelled(differences(unit, &gives))
            }
        })
    };
    sheet.units.iter().filter_map(warn).collect()
}

fn differences(unit: &Unit, gives: &Profile) -> String {
    let names = ["Figures", "Weapon", "Fire", "Melee", "Tenacity", "Rules"];
    let cells = names.into_iter().zip(unit.profile.cells().into_iter().zip(gives.cells()));
    let differing = cells
        .filter(|(_, (own, given))| own != given)
        .map(|(name, (own, given))| format!("{name} is {own}, where the nearest recipe has {given}"));
    wording::joined(differing, "\n")
}
