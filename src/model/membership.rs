//! Whether a unit or a commander is of the kind that a rule, an option or a limit speaks of.

use super::category::in_runs;
use super::{Commander, Fact, Kind, Party, Sense, Sheet, Test, Truth, Unit, Units, without_unit};
use crate::source::Name;
use crate::terms::Arm;

impl Sheet {
    pub fn is_in_category(&self, unit: &Unit, category: &Name) -> bool {
        let takes_in = |run: &[String]| {
            let word = if let [word] = run { word.as_str() } else { "" };
            if let Some(arm) = Arm::named(word) {
                return unit.arm == arm;
            }
            if !word.is_empty() && !self.categories.named.contains(word) {
                return self.categories.army.contains(word) || unit.group.stems().iter().any(|stem| stem == word);
            }
            let has_words = |name: &Name| name.stems().windows(run.len()).any(|words| words == run);
            let is_named = |name: &Name| without_unit(name.stems()) == run;
            has_words(&unit.name)
                || unit.lineage.iter().any(has_words)
                || unit.options.iter().any(|option| is_named(&option.name) || is_named(&option.whole().name))
                || (self.rules.iter().any(|rule| is_named(&rule.name))
                    && self.all_rules(&unit.profile.rules).iter().any(|rule| is_named(&rule.name)))
        };
        !category.stems().is_empty() && in_runs(category.stems(), &takes_in)
    }

    /// A test of what a unit is, with no situation to go on.
    pub fn fixed_truth(&self, unit: &Unit, test: &Test) -> Truth {
        match test {
            Test::Is(Party::This, Fact::Category(category)) => self.is_in_category(unit, &category.name).into(),
            Test::Is(Party::This, Fact::HasRule(rule)) => {
                self.all_rules(&unit.profile.rules).iter().any(|held| held.name == *rule).into()
            }
            Test::Is(Party::This, Fact::Leader | Fact::ArmyLeader) => Truth::No,
            _ => Truth::Unknown,
        }
    }

    fn has_references_under(&self, group: &Name) -> bool {
        let root = self.chain().last().and_then(|root| root.units.first());
        root.is_some_and(|first| first.group == *group)
    }
}

impl Kind {
    /// `home` is the sheet that the unit goes by: the army's own, or else an ally's.
    pub fn takes_in_unit(&self, unit: &Unit, home: &Sheet, is_ally: bool) -> bool {
        let Self::Units(Units { category, rule, option, is_allied, sense }) = self else { return false };
        let is_named = |name: &Name| without_unit(unit.name.stems()) == name.stems();
        let is_from = |name: &Name| is_ally && home.name.stems() == name.stems();
        let stands_under_allies = || {
            let says_allies = unit.group.stems().iter().any(|word| matches!(&**word, "ally" | "allied"));
            says_allies && unit.row.group > 0 && !unit.is_reference() && !home.has_references_under(&unit.group)
        };
        let has_rule = |rule: &Name| home.all_rules(&unit.profile.rules).iter().any(|held| held.name == *rule);
        let has_option =
            |name: &Name| unit.options.iter().any(|held| without_unit(held.whole().name.stems()) == name.stems());
        let is_in = |name: &Name| match sense {
            Sense::Called => unit.name.stems().windows(name.stems().len().max(1)).any(|run| run == name.stems()),
            _ => is_named(name) || is_from(name) || home.is_in_category(unit, name),
        };
        (!is_allied || is_ally || stands_under_allies())
            && category.as_ref().is_none_or(is_in)
            && rule.as_ref().is_none_or(has_rule)
            && option.as_ref().is_none_or(has_option)
    }

    pub fn takes_in_commander(&self, commander: &Commander) -> bool {
        match self {
            Self::Units(_) => false,
            Self::Commanders(post) => post.is_none_or(|post| post == commander.post),
            Self::Leader(name) => commander.leader.as_ref().is_some_and(|leader| leader.name == *name),
        }
    }
}
