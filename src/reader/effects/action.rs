//! What a clause does, before it is known to whom.

use crate::model::{Effect, Extent};
use crate::source::Span;
use crate::terms::{AttackKind, Quantity, Role};

#[derive(Debug, Default)]
pub struct Action {
    pub effects: Vec<Effect>,
    /// Effects on rules and options, which wait for their names to be looked up.
    pub namings: Vec<Naming>,
    /// The clause's subject is on the other side from the quantity: "is hit on 5+", "inflicts", "ignores cover".
    pub subject_is_other: bool,
    /// The kind of attack that the quantity's own name gives: "melee dice".
    pub kind: Option<AttackKind>,
    /// "instead of 1"
    pub replaces: bool,
}

/// Each has the place of a list of names.
#[derive(Debug)]
pub enum Naming {
    Grant(Span),
    Ignore { rules: Span, only: Option<Quantity>, extent: Extent },
    Exclude(Span),
    Require(Span),
}

impl Action {
    pub fn naming(namings: impl IntoIterator<Item = Naming>) -> Self {
        Self { namings: namings.into_iter().collect(), ..Self::default() }
    }

    pub fn of(effects: impl IntoIterator<Item = Effect>) -> Self {
        Self { effects: effects.into_iter().collect(), ..Self::default() }
    }

    pub fn quantity(&self) -> Option<Quantity> {
        self.effects.first()?.quantity()
    }

    /// The part that the quantity's owner plays in an attack.
    pub fn role(&self) -> Option<Role> {
        self.quantity()?.role()
    }
}
