//! Warnings and advice about a sheet that works. One lint a file; they only read the model.

mod audit_incomplete;
mod brigade_size;
mod fire_without_range;
mod missing_card;
mod outclassed_profile;
mod points_mismatch;
mod unexplained_profile;
mod unused_rule;
mod unusual_figures;

use crate::diagnostic::Problem;
use crate::model::Sheet;

const LINTS: [fn(&Sheet) -> Vec<Problem>; 9] = [
    audit_incomplete::check,
    brigade_size::check,
    fire_without_range::check,
    missing_card::check,
    outclassed_profile::check,
    points_mismatch::check,
    unexplained_profile::check,
    unused_rule::check,
    unusual_figures::check,
];

pub fn run(sheet: &Sheet) -> impl Iterator<Item = Problem> {
    LINTS.iter().flat_map(|lint| lint(sheet))
}

/// How to keep a row that is meant as it is.
fn if_meant(code: crate::diagnostic::Code) -> String {
    format!("If the row is right, end it with: # allow: {}", code.name())
}
