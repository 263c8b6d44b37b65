//! A rule that no unit, option or card has.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::diagnostic::{Code, Problem};
use crate::model::{Audit, Item, Sheet};

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    // A sheet with no units is a book of rules for others to borrow, and a broken row may have used any rule.
    if sheet.units.is_empty()
        || !sheet.broken_rows.is_empty()
        || sheet.is_partial
        || sheet.units.iter().any(|unit| matches!(unit.audit, Audit::Skipped))
    {
        return Vec::new();
    }
    let listed = sheet.chain().flat_map(|link| &link.units).flat_map(|unit| &unit.profile.rules);
    let listed = listed.chain(sheet.leaders.iter().flat_map(|leader| &leader.rules));
    let granted = sheet.options.iter().chain(sheet.cards.iter()).flat_map(|item| item.grants()).map(|(rule, _)| rule);
    let used: FxHashSet<_> = sheet
        .reachable_rules(listed.chain(granted).chain(sheet.army_rules()), true)
        .into_iter()
        .map(|rule| &rule.name)
        .collect();
    // An unread sentence may be what grants it.
    let unread: Vec<_> = sheet
        .options
        .iter()
        .chain(sheet.cards.iter())
        .flat_map(|item| item.unread())
        .map(|sentence| crate::source::text::key(&sentence.text))
        .collect();
    let warn = |rule: &Arc<Item>| {
        let help = format!(
            "Add it to a unit's Special Rules, or offer it under UNIT OPTIONS:\n{0}: Any unit may take the {0} rule for 2 points.",
            rule.name
        );
        Problem::new(Code::UnusedRule, rule.name_span, format!("No unit has the rule {}", rule.name), help)
    };
    let is_unused = |rule: &&Arc<Item>| {
        !used.contains(&rule.name) && sheet.defines(rule) && !unread.iter().any(|text| text.contains(rule.name.key()))
    };
    sheet.rules.iter().filter(is_unused).map(warn).collect()
}
