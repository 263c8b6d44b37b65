//! One clause, typed: who is affected, how, and when.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use super::{Change, Condition, Fact, Party, Test};
use crate::logic::Logic;
use crate::source::Name;
use crate::terms::{Amount, AttackKind, Faces, Quantity, Role, Rounding, State};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Modifier {
    pub subject: Party,
    pub effect: Effect,
    /// With any lead-in, timing and "otherwise" folded in.
    pub when: Condition,
    pub uses: Uses,
}

/// How often an effect may be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Uses {
    /// Always, for a rule or an option. Once, for a card.
    #[default]
    Usual,
    OncePerTurn,
    OncePerBattle,
    /// A card's effect that lasts for the rest of the battle.
    AllBattle,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// For hit rolls, `Set` gives the roll that is needed to hit.
    Change(Quantity, Change),
    /// Adds so much for each loss that its subject has.
    PerLoss(Quantity, Amount),
    Reroll {
        rolls: Quantity,
        which: Rerolled,
        most: Option<u32>,
    },
    /// The losses that a hit with one of these faces inflicts.
    PerHit {
        faces: Faces,
        losses: Change,
    },
    /// Losses that an attack inflicts even if it scores no hit.
    Automatic(u32),
    /// A D6 for each loss, which these faces negate.
    Save(Faces),
    Grant(Name),
    Ignore {
        rule: Name,
        only: Option<Quantity>,
        extent: Extent,
    },
    /// A unit with both this rule and that one gets the benefit of one only.
    NotCumulative(Name),
    /// Adds a share of one of the unit's own values to another.
    AddValue {
        from: Quantity,
        to: Quantity,
        over: i64,
        under: i64,
        rounding: Option<Rounding>,
    },
    /// No rule does so.
    AddNoValue {
        from: Quantity,
        to: Quantity,
    },
    /// A test is passed without a roll.
    Pass(Quantity),
    /// Losses that come, or go, outside any attack.
    Markers(i64),
    MostSupports(u32),
    /// It routs on losing a melee. The condition says which melees.
    Rout,
    /// It falls back, and the melee does not take place.
    DrivenOff,
    /// The author's words for something that the players must work out.
    ByHand(String),
    Allow(State),
    Forbid(State),
    HoldFire,
    CountAs(State),
    /// "Can fire X if C" makes "firing X" mean C.
    FireMode(Name),
    /// The die that the rule's other sentences look at.
    Roll {
        sides: u32,
        /// It is rolled once for the battle.
        is_once: bool,
    },
    /// It bears on how a list is built, and never on play.
    #[serde(untagged)]
    List(ListEffect),
}

/// Who may buy an option, with what, and what it makes of a unit's row. It is settled before the battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum ListEffect {
    /// Who may take an option, and who may not.
    Offer,
    Withhold,
    /// A price for each cannon of the unit.
    PerCannon(Amount),
    /// Only one of an option's steps may be bought.
    OneStep,
    /// A unit may take only one of these options. With no names, they are all those of the section.
    OneOf(Vec<Name>),
    /// How many units of an army may take an option.
    Limit(u32),
    /// How many units of each brigade may.
    BrigadeLimit(u32),
    /// The fewest and the most figures that a unit with an option has.
    Size(u32, u32),
    Exclude(Name),
    /// Another option, which must be taken too.
    Require(Name),
    Exchange {
        old: String,
        new: String,
    },
}

impl ListEffect {
    /// Whether it only narrows who may take an option.
    fn is_restriction(&self) -> bool {
        !matches!(self, Self::Offer | Self::PerCannon(_) | Self::Size(..) | Self::Exchange { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rerolled {
    Faces(Faces),
    Failures,
    Successes,
}

/// How much of a rule is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    Whole,
    Penalties,
    Bonuses,
}

impl Effect {
    pub fn quantity(&self) -> Option<Quantity> {
        match *self {
            Self::Change(quantity, _) | Self::PerLoss(quantity, _) | Self::Reroll { rolls: quantity, .. } => {
                Some(quantity)
            }
            Self::List(ListEffect::PerCannon(_)) => Some(Quantity::Points),
            Self::AddValue { to: quantity, .. } | Self::AddNoValue { to: quantity, .. } | Self::Pass(quantity) => {
                Some(quantity)
            }
            Self::PerHit { .. } => Some(Quantity::HitRolls),
            Self::Save(_) | Self::Automatic(_) => Some(Quantity::Losses),
            _ => None,
        }
    }

    /// Whether it only narrows who may take an option.
    pub fn is_restriction(&self) -> bool {
        matches!(self, Self::List(effect) if effect.is_restriction())
    }

    /// Whether it leaves its subject worse off.
    pub fn is_penalty(&self) -> bool {
        let is_lower = |change: &Change| match *change {
            Change::Add(amount) => amount.0 < 0,
            Change::Scale { over, under, .. } => over < under,
            Change::Cap(_) => true,
            Change::Set(_) | Change::Floor(_) => false,
        };
        match self {
            Self::Change(Quantity::Losses, change) => !is_lower(change),
            Self::Change(Quantity::Cover, Change::Set(losses)) => losses.0 == 0,
            Self::Change(Quantity::HitRolls, Change::Set(needed)) => needed.whole() > 4,
            Self::Change(_, change) => is_lower(change),
            &Self::PerLoss(quantity, amount) => Self::Change(quantity, Change::Add(amount)).is_penalty(),
            Self::Markers(losses) => *losses > 0,
            Self::Automatic(_) | Self::DrivenOff => true,
            effect => {
                matches!(effect, Self::Reroll { which: Rerolled::Successes, .. } | Self::AddNoValue { .. } | Self::Rout)
            }
        }
    }

    /// Whether it surely leaves its subject better off. To set a value may do either.
    pub fn is_bonus(&self) -> bool {
        self.quantity().is_some() && !self.is_penalty() && !matches!(self, Self::Change(_, Change::Set(_)))
    }

    /// The part that the unit with the rule plays, if this effect on `subject` belongs to an attack.
    pub fn role_of_holder(&self, subject: Party) -> Option<Role> {
        self.quantity()?.role().map(|role| if subject == Party::Opponent { role.other() } else { role })
    }
}

impl Modifier {
    /// In its one normal form: without the tests that its effect already implies.
    pub fn new(subject: Party, mut effect: Effect, when: &Condition) -> Self {
        if when.is_always() {
            return Self { subject, effect, when: Logic::ALWAYS, uses: Uses::Usual };
        }
        let role = effect.role_of_holder(subject);
        let quantity = effect.quantity();
        let settle = |when: &Condition, kind: Option<AttackKind>| {
            let settled = when.expand(|test| match (test, role, kind) {
                (Test::Role(wanted), Some(role), _) => Condition::from(*wanted == role),
                (Test::Attack(wanted), _, Some(kind)) => Condition::from(*wanted == kind),
                (Test::Is(Party::This, Fact::Supporting), ..)
                    if subject == Party::Supported
                        || (subject == Party::This && quantity == Some(Quantity::Support)) =>
                {
                    Logic::ALWAYS
                }
                (Test::Is(Party::This, Fact::Supports(1)), ..) if subject == Party::Supporter => Logic::ALWAYS,
                (Test::Is(party, Fact::State(State::Cover)), ..)
                    if *party == subject && quantity == Some(Quantity::Cover) =>
                {
                    Logic::ALWAYS
                }
                (Test::Is(_, Fact::Testing(test)), ..) if quantity.is_some_and(Quantity::is_test) => {
                    Condition::from(quantity == Some(*test))
                }
                _ => Logic::Is(test.clone()),
            });
            settled.normal()
        };
        let mut when = settle(when, quantity.and_then(Quantity::kind));
        // Every attack is of one kind or the other.
        if role.is_some() && when.mentions(|test| matches!(test, Test::Attack(_))) {
            let (fire, melee) = (settle(&when, Some(AttackKind::Fire)), settle(&when, Some(AttackKind::Melee)));
            let only = [(AttackKind::Fire, &fire, &melee), (AttackKind::Melee, &melee, &fire)]
                .into_iter()
                .find(|(_, _, other)| other.is_never());
            when = match (only, &mut effect) {
                _ if fire == melee => fire.clone(),
                (Some((kind, rest, _)), Effect::Change(quantity @ Quantity::Attack, _)) => {
                    *quantity = kind.dice();
                    rest.clone()
                }
                (Some((kind, rest, _)), _) => rest.clone().and(Logic::Is(Test::Attack(kind))),
                (None, _) => when,
            };
        }
        Self { subject, effect, when, uses: Uses::Usual }
    }

    /// Whether the players have a part in it: to confirm a fact, apply an effect or count its uses.
    pub fn is_judged(&self) -> bool {
        self.when.is_judged()
            || matches!(self.effect, Effect::ByHand(_))
            || matches!(self.uses, Uses::OncePerTurn | Uses::OncePerBattle)
    }

    pub fn role(&self) -> Option<Role> {
        self.effect.role_of_holder(self.subject)
    }

    /// In an option: whether it is settled once, when the option is taken, and not in each situation.
    pub fn shapes_profile(&self) -> bool {
        use Quantity::{Attack, Figures, Fire, Melee, Points, PointsLimit, Range, Tenacity};
        match self.effect {
            Effect::List(ref effect) if !effect.is_restriction() => true,
            _ if self.uses != Uses::Usual => false,
            Effect::List(_) => true,
            Effect::Change(Fire | Melee | Attack | Tenacity | Range | Figures | Points | PointsLimit, _)
            | Effect::Grant(_)
            | Effect::Ignore { only: None, extent: Extent::Whole, .. } => {
                self.subject == Party::This && self.when.mentions_only(Test::is_of_profile)
            }
            _ => false,
        }
    }
}
