//! The terms that sentences are read in. build/ makes one of each name left of a colon in grammar/vocabulary.txt, and of
//! each mark in build/terms.rs.

use crate::terms::{Arm, AttackKind};

include!(concat!(env!("OUT_DIR"), "/term.rs"));

impl Term {
    pub fn arm(self) -> Option<Arm> {
        match self {
            Self::Infantry => Some(Arm::Infantry),
            Self::Cavalry => Some(Arm::Cavalry),
            Self::Artillery => Some(Arm::Artillery),
            _ => None,
        }
    }

    pub fn kind_of_attack(self) -> Option<AttackKind> {
        match self {
            Self::Fire | Self::Fires | Self::Firing | Self::InFire | Self::FiredOn | Self::Shot => {
                Some(AttackKind::Fire)
            }
            Self::Melee => Some(AttackKind::Melee),
            _ => None,
        }
    }
}
