//! What the core game says and an army sheet does not. The defaults are in sheets/core.vfs.

use crate::terms::Rounding;

#[derive(Clone, Copy, Debug, Default)]
pub struct CoreRules {
    pub hit_on: u32,
    pub halves_round: Rounding,
    pub support_adds: u32,
    pub most_supports: u32,
    pub cover_negates: u32,
    pub brigade_size: (u32, u32),
    pub valour_test: u32,
    pub melee_ties: Tie,
}

/// Who wins a melee in which the losses are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tie {
    #[default]
    Draw,
    Attacker,
    Defender,
}

impl Tie {
    pub const ALL: [Self; 3] = [Self::Draw, Self::Attacker, Self::Defender];

    pub fn name(self) -> &'static str {
        ["draw", "attacker", "defender"][self as usize]
    }
}
