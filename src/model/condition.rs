//! When a modifier applies.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use crate::logic::Logic;
use crate::small_sort::SmallSort;
use crate::source::Name;
use crate::terms::{Arm, AttackKind, Faces, Length, Quantity, Role, State};

/// A unit, as the one that has the rule sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Party {
    This,
    /// Its target or its attacker.
    Opponent,
    /// The main attacker, when this unit is a support.
    Supported,
    /// A support of this unit.
    Supporter,
    /// Any unit on its side, itself included.
    Friend,
    Brigade,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Category {
    pub name: Name,
    /// Whether the sheet that says it has such units. If not, the players judge, unless the enemy's sheet has them.
    pub known: bool,
}

pub type Condition = Logic<Test>;

/// In the order that canonical sentences give them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    /// The author's words, for the players to judge.
    Judged(String),
    Rolled {
        sides: u32,
        faces: Faces,
    },
    Attack(AttackKind),
    /// The side of the attack that this unit is on.
    Role(Role),
    Is(Party, Fact),
    Within {
        length: Length,
        inclusive: bool,
    },
    /// Every unit of its brigade, or else at least one.
    Brigade {
        every: bool,
        fact: Fact,
    },
    Chosen,
    /// In an option that is sold in parts, this part is bought.
    Step(Name),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    State(State),
    Category(Category),
    HasRule(Name),
    HasOwnRule,
    /// It has at least so many.
    Losses(u32),
    /// Its attack scores at least so many.
    Hits(u32),
    /// It has lost the melee.
    Beaten,
    Supporting,
    /// At least so many units support its attack.
    Supports(u32),
    Testing(Quantity),
    /// It is a commander, and no unit.
    Leader,
    ArmyLeader,
}

/// From false to true, so that "and" is the least and "or" the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    No,
    /// The question does not say: there is no target, say.
    Unknown,
    Judged,
    Yes,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

impl From<bool> for Condition {
    fn from(holds: bool) -> Self {
        if holds { Self::ALWAYS } else { Self::Any(Vec::new()) }
    }
}

impl Test {
    fn excludes(&self, other: &Self) -> bool {
        let is_arm = |category: &Category| Arm::named(category.name.key()).is_some();
        self != other
            && match (self, other) {
                (Self::Is(a, Fact::State(x)), Self::Is(b, Fact::State(y))) => {
                    a == b && x.is_formation() && y.is_formation()
                }
                (Self::Is(a, Fact::Category(x)), Self::Is(b, Fact::Category(y))) => a == b && is_arm(x) && is_arm(y),
                (Self::Rolled { faces: x, .. }, Self::Rolled { faces: y, .. }) => {
                    !x.iter().any(|face| y.contains(face))
                }
                (Self::Step(_), Self::Step(_))
                | (Self::Attack(_), Self::Attack(_))
                | (Self::Role(_), Self::Role(_)) => true,
                _ => false,
            }
    }

    /// Whether both are distances, and whatever is within this one is within the other.
    fn is_nearer_than(&self, other: &Self) -> bool {
        let inches = |test: &Self| match *test {
            Self::Within { length: Length::Inches(inches), inclusive } => Some((inches, inclusive)),
            _ => None,
        };
        inches(self).zip(inches(other)).is_some_and(|(near, far)| near <= far)
    }

    /// Whether it asks what this unit is, whatever the situation.
    pub fn is_of_profile(&self) -> bool {
        use Fact::{ArmyLeader, Category, HasRule, Leader};
        matches!(self, Self::Step(_) | Self::Is(Party::This, Category(_) | HasRule(_) | Leader | ArmyLeader))
    }

    pub fn is_judged(&self) -> bool {
        matches!(self, Self::Judged(_) | Self::Is(_, Fact::Category(Category { known: false, .. })))
    }
}

impl Condition {
    pub fn is_never(&self) -> bool {
        matches!(self, Self::Any(parts) if parts.is_empty())
    }

    pub fn is_judged(&self) -> bool {
        self.mentions(|test| test.is_judged())
    }

    /// Whether no situation could satisfy it: it asks for two formations at once, say.
    pub fn is_impossible(&self) -> bool {
        let required =
            || self.conjuncts().iter().filter_map(|part| if let Self::Is(test) = part { Some(test) } else { None });
        let is_contradicted = |part: &Self| match part {
            Self::Is(test) => required().any(|other| test.excludes(other)),
            Self::Not(denied) => {
                matches!(&**denied, Self::Is(denied) if required().any(|test| test.is_nearer_than(denied)))
            }
            _ => false,
        };
        self.is_never() || self.conjuncts().iter().any(is_contradicted)
    }

    pub fn requires(&self, test: &Test) -> bool {
        self.conjuncts().iter().any(|part| matches!(part, Self::Is(required) if required == test))
    }

    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (always, other) | (other, always) if always.is_always() => other.normal(),
            (one, other) => Self::All(vec![one, other]).normal(),
        }
    }

    /// Adds a condition that must hold as well. This one must be in normal form, and stays so.
    pub fn add(&mut self, other: Self) {
        if !other.is_always() {
            *self = std::mem::replace(self, Self::ALWAYS).and(other);
        }
    }

    /// Those of its conjuncts that are wanted.
    pub fn keeping(&self, is_wanted: impl Fn(&Self) -> bool) -> Self {
        Self::All(self.conjuncts().iter().filter(|part| is_wanted(part)).cloned().collect()).normal()
    }

    pub fn not(self) -> Self {
        self.normal_as(true)
    }

    /// The parts that must all hold.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            one => std::slice::from_ref(one),
        }
    }

    /// With "not" on tests alone, and its lists flat, sorted and free of repeats: paraphrases become equal.
    pub fn normal(self) -> Self {
        if matches!(self, Self::Is(_)) { self } else { self.normal_as(false) }
    }

    fn normal_as(self, negated: bool) -> Self {
        let (is_all, mut parts) = match self {
            Self::Is(_) => return self.negated_if(negated),
            Self::Not(inner) => return inner.normal_as(!negated),
            Self::All(parts) => (!negated, parts),
            Self::Any(parts) => (negated, parts),
        };
        if parts.len() < 2 {
            return parts.pop().map_or(Self::from(is_all), |only| only.normal_as(negated));
        }
        let mut flat = Vec::with_capacity(parts.len() + 2);
        for part in parts {
            match (part.normal_as(negated), is_all) {
                (Self::All(inner), true) | (Self::Any(inner), false) => flat.extend(inner),
                (Self::All(inner) | Self::Any(inner), _) if inner.is_empty() => return Self::from(!is_all),
                (other, _) => flat.push(other),
            }
        }
        flat.sort_small();
        flat.dedup();
        match flat.len() {
            _ if flat.iter().any(|part| matches!(part, Self::Not(test) if flat.contains(test))) => Self::from(!is_all),
            1 => flat.swap_remove(0),
            _ if is_all => Self::All(flat),
            _ => Self::Any(flat),
        }
    }

    pub fn truth(&self, test: &impl Fn(&Test) -> Truth) -> Truth {
        match self {
            Self::Is(one) => test(one),
            Self::Not(inner) => match inner.truth(test) {
                Truth::Yes => Truth::No,
                Truth::No => Truth::Yes,
                open => open,
            },
            Self::All(parts) => parts.iter().fold(Truth::Yes, |so_far, part| match so_far {
                Truth::No => so_far,
                _ => so_far.min(part.truth(test)),
            }),
            Self::Any(parts) => parts.iter().fold(Truth::No, |so_far, part| match so_far {
                Truth::Yes => so_far,
                _ => so_far.max(part.truth(test)),
            }),
        }
    }
}
