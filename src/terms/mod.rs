//! The game's own terms, which the grammar, the model and the odds all speak in.

mod declared;

use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Serialize, Serializer};

pub use self::declared::{Declared, Sort};
use crate::wording;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arm {
    Infantry,
    Cavalry,
    Artillery,
}

impl Arm {
    /// The arm of a "battalion", a "squadron" or a "battery". The word must be in the singular.
    pub fn of_noun(word: &str) -> Option<Self> {
        match word {
            "battalion" => Some(Self::Infantry),
            "squadron" => Some(Self::Cavalry),
            "battery" | "gun" | "cannon" => Some(Self::Artillery),
            _ => None,
        }
    }

    pub const ALL: [Arm; 3] = [Arm::Infantry, Arm::Cavalry, Arm::Artillery];
    pub const NAMES: [&str; 3] = ["infantry", "cavalry", "artillery"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|arm| arm.name() == word)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum AttackKind {
    Fire,
    Melee,
}

impl AttackKind {
    pub fn other(self) -> Self {
        match self {
            Self::Fire => Self::Melee,
            Self::Melee => Self::Fire,
        }
    }

    /// The quantity that gives this attack's dice.
    pub fn dice(self) -> Quantity {
        match self {
            Self::Fire => Quantity::Fire,
            Self::Melee => Quantity::Melee,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub enum State {
    /// A formation, or a state such as limbered.
    Declared(Declared),
    Cover,
    Garrison,
    Assaulting,
    FightingBack,
    Shaken,
    /// The other unit is outside this unit's front arc.
    Flanked,
}

impl State {
    /// Those that the odds give a meaning to. Any other means only what rules say of it.
    pub const BUILT_IN: [State; 6] =
        [State::Cover, State::Garrison, State::Assaulting, State::FightingBack, State::Shaken, State::Flanked];

    pub fn sort(self) -> Option<Sort> {
        if let State::Declared(declared) = self { Some(declared.sort()) } else { None }
    }

    pub fn is_formation(self) -> bool {
        matches!(self.sort(), Some(Sort::Formation | Sort::RoadFormation | Sort::SpecialFormation))
    }

    pub fn needs_permission(self) -> bool {
        matches!(self.sort(), Some(Sort::SpecialFormation | Sort::State))
    }

    /// As a query writes it.
    pub fn name(self) -> &'static str {
        match self {
            State::Cover => "in cover",
            State::Garrison => "garrison",
            State::Assaulting => "assaulting",
            State::FightingBack => "fighting back",
            State::Shaken => "shaken",
            State::Flanked => "flanked",
            State::Declared(declared) => declared.name(),
        }
    }

    /// Whether its name is a noun after "in", as "in square" is and "prone" is not.
    pub fn takes_in(self) -> bool {
        self.name().starts_with("in ")
    }

    /// As it follows "is".
    pub fn phrase(self) -> &'static str {
        if self == State::Garrison { "a garrison" } else { self.name() }
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name().trim_start_matches("in ").replace(' ', "_"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Fire,
    Melee,
    /// Fire or Melee, whichever the attack uses.
    Attack,
    Tenacity,
    Range,
    Move,
    Figures,
    Points,
    /// What the whole army may cost.
    PointsLimit,
    /// The dice that a unit adds as a support.
    Support,
    HitRolls,
    /// The losses that a unit suffers.
    Losses,
    /// The losses that a unit's cover negates.
    Cover,
    /// The die that a rule rolls for itself.
    OwnRoll,
    Valour,
    Fortitude,
    /// One that only the players take.
    #[serde(untagged)]
    Test(Declared),
}

impl Quantity {
    pub fn is_distance(self) -> bool {
        matches!(self, Self::Range | Self::Move)
    }

    pub fn is_test(self) -> bool {
        matches!(self, Self::Valour | Self::Fortitude | Self::Test(_))
    }

    pub fn is_dice(self) -> bool {
        matches!(self, Self::Fire | Self::Melee | Self::Attack)
    }

    /// The kind of attack that it alone belongs to.
    pub fn kind(self) -> Option<AttackKind> {
        match self {
            Self::Fire | Self::Range => Some(AttackKind::Fire),
            Self::Melee => Some(AttackKind::Melee),
            _ => None,
        }
    }

    /// The part that its owner plays in an attack.
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Fire | Self::Melee | Self::Attack | Self::Range | Self::HitRolls | Self::Support => {
                Some(Role::Attacker)
            }
            Self::Losses | Self::Cover => Some(Role::Target),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Fire => "Fire value",
            Self::Melee => "Melee value",
            Self::Attack => "attack value",
            Self::Tenacity => "Tenacity",
            Self::Range => "range",
            Self::Move => "move",
            Self::Figures => "number of figures",
            Self::Points => "points cost",
            Self::PointsLimit => "points limit",
            Self::Support => "support value",
            Self::HitRolls => "hit rolls",
            Self::Losses => "losses",
            Self::Cover => "cover",
            Self::OwnRoll => "roll",
            Self::Valour => "valour tests",
            Self::Fortitude => "fortitude tests",
            Self::Test(test) => test.name(),
        }
    }
}

/// A side of one attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Attacker,
    Target,
}

impl Role {
    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Target,
            Self::Target => Self::Attacker,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rounding {
    #[default]
    Up,
    Down,
}

/// A count or a distance, in hundredths, so that 1.5" is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct Amount(pub i64);

impl Amount {
    pub fn of(whole: impl Into<i64>) -> Self {
        Self(whole.into() * 100)
    }

    pub fn whole(self) -> i64 {
        self.0 / 100
    }

    pub fn is_whole(self) -> bool {
        self.0 % 100 == 0
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_whole() { self.whole().fmt(f) } else { self.as_f64().fmt(f) }
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_whole() { serializer.serialize_i64(self.whole()) } else { serializer.serialize_f64(self.as_f64()) }
    }
}

/// Some of the faces of a die of up to twenty sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Faces(u32);

impl Faces {
    pub const MOST_SIDES: u32 = 20;

    pub fn contains(self, face: u32) -> bool {
        face <= Self::MOST_SIDES && self.0 & (1 << face) != 0
    }

    pub fn iter(self) -> impl Iterator<Item = u32> {
        (1..=Self::MOST_SIDES).filter(move |&face| self.contains(face))
    }
}

impl FromIterator<u32> for Faces {
    fn from_iter<I: IntoIterator<Item = u32>>(faces: I) -> Self {
        Self(faces.into_iter().filter(|&face| face <= Self::MOST_SIDES).fold(0, |bits, face| bits | 1 << face))
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&wording::listed(self.iter(), "or"))
    }
}

impl Serialize for Faces {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// What the distance between two units is measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Length {
    Inches(Amount),
    /// A fraction of the attacker's range.
    OfRange(i64, i64),
}

/// What a commander commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Post {
    Army,
    Division,
    Brigade,
}
