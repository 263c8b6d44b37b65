//! What is settled by the time that a clause's conditions are read, and what reading them settles.

use crate::logic::Logic;
use crate::model::{Condition, Fact, Party, Test};
use crate::reader::resolve::names::Names;
use crate::reader::scope::Scope;
use crate::terms::{Quantity, Role};

pub const MIXED: &str = "\"and\" and \"or\" together need brackets";

/// What a clause has settled by the time that its conditions are read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    pub owner: Party,
    /// This unit's side of the attack.
    pub role: Option<Role>,
    pub quantity: Option<Quantity>,
    /// The clause's own subject, and whether that is singular.
    pub subject: Option<(Party, bool)>,
    /// Whom "it" means.
    pub it: Party,
    /// This unit was called "these men", so "they" may mean it.
    pub is_plural: bool,
    /// This unit was called "them".
    pub is_them: bool,
    /// The last unit named, whom "when in square" is about.
    pub last: Party,
    pub names_opponent: bool,
}

impl Setting {
    /// A shared condition passes over a clause that it could not be about: "+1 Fire and reroll 1s in melee".
    pub fn cannot_depend_on(&self, test: &Test) -> bool {
        match test {
            Test::Attack(kind) => self.role.is_none() || self.quantity.and_then(Quantity::kind) == Some(kind.other()),
            Test::Within { .. } | Test::Is(Party::Opponent, _) => self.quantity.is_some_and(Quantity::is_distance),
            _ => false,
        }
    }
}

pub struct Resolver<'s> {
    pub setting: Setting,
    pub scope: &'s Scope<'s>,
    pub names: &'s Names<'s>,
}

/// The unit that something is said of.
#[derive(Clone, Copy)]
pub struct Topic {
    pub party: Party,
    /// No noun names it, so the words round it may overrule.
    pub is_loose: bool,
    pub is_unsaid: bool,
    pub is_passive: bool,
    /// It follows "is" in a condition, and so is no mere description.
    pub is_asked: bool,
    /// It is part of a name for this unit: "big lads in breastplates".
    pub is_description: bool,
    /// Inside "attacks X": the unit attacked.
    pub struck: Option<Party>,
}

impl Topic {
    pub fn named(party: Party) -> Self {
        Self {
            party,
            is_loose: false,
            is_unsaid: false,
            is_passive: false,
            is_asked: false,
            is_description: false,
            struck: None,
        }
    }
}

pub fn is(party: Party, fact: Fact) -> Condition {
    Logic::Is(Test::Is(party, fact))
}

pub fn plays(party: Party, role: Role) -> Condition {
    Logic::Is(Test::Role(if party == Party::Opponent { role.other() } else { role }))
}
