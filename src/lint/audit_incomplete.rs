//! The audit gave up on a row.

use crate::diagnostic::{Code, Problem};
use crate::model::{Audit, Sheet};

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    let unfinished = sheet.units.iter().filter(|unit| matches!(unit.audit, Audit::Incomplete));
    let advise = |unit: &crate::model::Unit| {
        let message = format!("There are too many ways to combine the options, so {} was not audited", unit.name);
        let help =
            format!("Write it as a recipe, and its values are worked out:\n{} = Profile + Option + Option", unit.name);
        Problem::new(Code::AuditIncomplete, unit.row.name, message, help)
    };
    unfinished.map(advise).collect()
}
