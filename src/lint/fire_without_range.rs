//! A unit has a Fire value and nothing to say how far it shoots.

use crate::diagnostic::{Code, Problem};
use crate::model::{Audit, Effect, Sheet, Unit};
use crate::terms::Quantity;

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    let gets_range = |unit: &Unit| {
        let rules = sheet.all_rules(&unit.profile.rules);
        rules
            .iter()
            .flat_map(|rule| rule.modifiers())
            .any(|modifier| matches!(modifier.effect, Effect::Change(Quantity::Range, crate::model::Change::Set(_))))
    };
    let lacks_range = |unit: &&Unit| {
        unit.profile.fire.is_some_and(|fire| fire > 0)
            && unit.profile.range.is_none()
            && !matches!(unit.audit, Audit::Built(_))
            && !gets_range(unit)
    };
    let warn = |unit: &Unit| {
        let armed = sheet.source.line_with(unit.row.weapon, &format!("{} (12\")", unit.profile.weapon));
        let help = format!("Put - under Fire if it does not shoot, or give the weapon its range:\n{armed}");
        Problem::new(
            Code::FireWithoutRange,
            unit.row.weapon,
            format!("{} has a Fire value, but no range", unit.name),
            help,
        )
    };
    sheet.units.iter().filter(lacks_range).map(warn).collect()
}
