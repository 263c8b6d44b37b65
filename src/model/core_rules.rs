//! What the core game says and an army sheet does not. Each edition's values are in sheets/editions/.

use borsh::{BorshDeserialize, BorshSerialize};

use crate::keywords::Key;
use crate::terms::{AttackKind, Rounding};

#[derive(Clone, Copy, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct CoreRules {
    pub hit_on: u32,
    pub halves_round: Rounding,
    pub support_adds: u32,
    /// Where it is not `support_adds`.
    pub melee_support_adds: Option<u32>,
    pub most_supports: u32,
    pub cover_negates: u32,
    pub brigade_size: (u32, u32),
    pub valour_test: u32,
    pub melee_ties: Tie,
    pub setbacks: Setbacks,
    /// In the order of `Key::CORE`.
    origins: [Origin; Key::CORE.len()],
}

#[derive(Clone, Copy, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Setbacks {
    /// What a brigade suffers when one of its units is shaken, and when one routs.
    pub shaken: u32,
    pub routed: u32,
    /// How many make it waver.
    pub wavering: u32,
}

/// Where a core value comes from.
#[derive(Clone, Copy, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Origin {
    /// A sheet sets it, and not only its edition.
    pub is_authors: bool,
    pub is_guessed: bool,
}

impl CoreRules {
    /// The dice that a support adds.
    pub fn support(&self, kind: Option<AttackKind>) -> (Key, u32) {
        match self.melee_support_adds.filter(|_| kind == Some(AttackKind::Melee)) {
            Some(dice) => (Key::MeleeSupportAdds, dice),
            None => (Key::SupportAdds, self.support_adds),
        }
    }

    pub fn origin(&self, key: Key) -> Origin {
        Key::CORE.iter().zip(self.origins).find(|(known, _)| **known == key).map(|it| it.1).unwrap_or_default()
    }

    pub fn set_origin(&mut self, key: Key, origin: Origin) {
        Key::CORE.iter().zip(&mut self.origins).filter(|(known, _)| **known == key).for_each(|it| *it.1 = origin);
    }

    pub fn has_authors(&self) -> bool {
        self.origins.iter().any(|origin| origin.is_authors)
    }

    /// With each value that an author set in `other`.
    pub fn overridden_by(mut self, other: &Self) -> Self {
        for key in Key::CORE.into_iter().filter(|&key| other.origin(key).is_authors) {
            self.set_origin(key, other.origin(key));
            match key {
                Key::HitOn => self.hit_on = other.hit_on,
                Key::HalvesRound => self.halves_round = other.halves_round,
                Key::SupportAdds => self.support_adds = other.support_adds,
                Key::MeleeSupportAdds => self.melee_support_adds = other.melee_support_adds,
                Key::MostSupports => self.most_supports = other.most_supports,
                Key::CoverNegates => self.cover_negates = other.cover_negates,
                Key::BrigadeSize => self.brigade_size = other.brigade_size,
                Key::ValourTest => self.valour_test = other.valour_test,
                Key::Setbacks => self.setbacks = other.setbacks,
                _ => self.melee_ties = other.melee_ties,
            }
        }
        self
    }

    /// As a sheet would write them.
    pub fn settings(&self) -> impl Iterator<Item = (Key, String)> + use<> {
        let Setbacks { shaken, routed, wavering } = self.setbacks;
        let always = [
            (Key::HitOn, format!("{}+", self.hit_on)),
            (Key::HalvesRound, if self.halves_round == Rounding::Up { "up" } else { "down" }.to_owned()),
            (Key::SupportAdds, self.support_adds.to_string()),
            (Key::MostSupports, self.most_supports.to_string()),
            (Key::CoverNegates, self.cover_negates.to_string()),
            (Key::BrigadeSize, format!("{}-{}", self.brigade_size.0, self.brigade_size.1)),
            (Key::ValourTest, format!("{}+", self.valour_test)),
            (Key::MeleeTies, self.melee_ties.name().to_owned()),
            (Key::Setbacks, format!("shaken {shaken}, routed {routed}, wavering {wavering}")),
        ];
        always.into_iter().chain(self.melee_support_adds.map(|dice| (Key::MeleeSupportAdds, dice.to_string())))
    }
}

/// Who wins a melee in which the losses are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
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
