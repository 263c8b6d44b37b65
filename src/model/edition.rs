//! What a sheet has from its edition of the game.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Effect, Item, Sheet};

/// What tells a sheet's edition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum EditionSign {
    /// With the number that it gives.
    Setting(u32),
    Base,
    Prices,
    Rules,
    /// Its prices and its rules disagree. It goes by the rules.
    Unclear,
    None,
}

impl Sheet {
    pub fn is_audited_by_list(&self) -> bool {
        self.edition.has_price_list && self.edition_sign != EditionSign::Unclear
    }

    /// The army rules of its edition, less any that an army rule of its own replaces: by its name, or by adding the same
    /// value to another.
    pub fn edition_rules(&self) -> impl Iterator<Item = &Arc<Item>> {
        let added = |rule: &Item| {
            rule.modifiers().find_map(|modifier| match modifier.effect {
                Effect::AddValue { from, to, .. } => Some((from, to)),
                _ => None,
            })
        };
        self.prelude_rules.iter().filter(move |rule| {
            let mut own = self.rules.iter().filter(|own| own.is_army_wide);
            !own.any(|own| own.name == rule.name || added(own).is_some_and(|values| Some(values) == added(rule)))
        })
    }

    pub fn is_edition_rule(&self, item: &Item) -> bool {
        self.prelude_rules.iter().any(|rule| std::ptr::eq(&**rule, item))
    }
}
