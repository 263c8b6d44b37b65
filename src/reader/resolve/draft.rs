//! One clause's meaning, while later clauses may still narrow or replace it.

use super::when::{Conditions, Setting};
use crate::logic::Logic;
use crate::model::{Change, Condition, Effect, Fact, Modifier, Party, Rerolled, Test};
use crate::reader::effects::Frame;
use crate::reader::stop::Meant;
use crate::syntax::english::{Particle, Verb};
use crate::terms::{AttackKind, Faces, Quantity, Role, State};

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub effects: Vec<Effect>,
    pub setting: Setting,
    pub parts: Conditions,
}

impl Draft {
    /// It is "Roll a D6 for each hit", and the next clause must say what saves.
    pub fn awaits_faces(&self) -> bool {
        self.effects == [Effect::Save(Faces::default())]
    }

    pub fn requires(&self, test: &Test) -> bool {
        let Conditions { fixed, earlier_lead, lead, own } = &self.parts;
        [fixed, earlier_lead, lead, own].iter().any(|part| part.requires(test)) && self.parts.all().requires(test)
    }

    /// "Negates 2 losses in cover instead of 1" is about the cover. No other addition has a usual size to replace.
    pub fn settle_replacement(&mut self, frame: &Frame<'_>) -> Meant<()> {
        let is_in_cover = self.requires(&Test::Is(self.setting.owner, Fact::State(State::Cover)));
        match self.effects[..] {
            [Effect::Change(Quantity::Losses, Change::Add(losses))] if is_in_cover => {
                self.effects[0] = Effect::Change(Quantity::Cover, Change::Set(losses.abs()));
            }
            [Effect::Change(_, Change::Add(_))] => return Err(frame.stop("it is not clear what this replaces")),
            _ => {}
        }
        Ok(())
    }

    /// A unit uses its Melee value "when attacked" by fighting back.
    pub fn settle_defence(&mut self, frame: &Frame<'_>) -> Meant<()> {
        const ATTACKED: Test = Test::Role(Role::Target);
        const FIGHTS_BACK: Test = Test::Is(Party::This, Fact::State(State::FightingBack));
        let Conditions { fixed, earlier_lead, lead, own } = &mut self.parts;
        for part in [fixed, earlier_lead, lead, own] {
            if self.setting.role != Some(Role::Attacker) || !part.mentions(|test| *test == ATTACKED) {
                continue;
            }
            let is_to_hit = matches!(
                self.effects[0],
                Effect::Change(Quantity::HitRolls, _) | Effect::Reroll { which: Rerolled::Successes, .. }
            );
            if is_to_hit && (frame.subject().is_none() || frame.has_verb(&[Verb::Be])) {
                return Err(frame.stop("say whose hit rolls these are: this unit's, or its attacker's"));
            }
            *part = part.expand(|test| Logic::Is(if *test == ATTACKED { FIGHTS_BACK } else { test.clone() })).normal();
        }
        Ok(())
    }

    /// "It can only charge in line" forbids it at all other times.
    pub fn forbid_the_rest(&mut self, frame: &Frame<'_>) -> Meant<()> {
        let forbidden = match self.effects[..] {
            _ if !frame.has(Particle::Only) || frame.has(Particle::Not) => return Ok(()),
            [Effect::Allow(state)] if !state.needs_permission() => Effect::Forbid(state),
            [Effect::HoldFire] => Effect::HoldFire,
            _ => return Ok(()),
        };
        if self.parts.own.is_always() {
            return Err(frame.stop("it does not say when"));
        }
        (self.effects[0], self.parts.own) = (forbidden, self.parts.own.clone().not());
        Ok(())
    }

    /// "Line infantry only" narrows the offer before it, where a second offer would widen it.
    pub fn withhold_from_the_rest(&mut self) {
        let open_to = self.parts.all();
        if self.effects == [Effect::Offer] && !open_to.is_always() {
            let [fixed, earlier_lead, lead] = [Logic::ALWAYS; 3];
            (self.effects[0], self.parts) =
                (Effect::Withhold, Conditions { fixed, earlier_lead, lead, own: open_to.not() });
        }
    }

    /// The kind of attack that its own condition names: "when firing".
    pub fn stated_kind(&self) -> Option<AttackKind> {
        [AttackKind::Fire, AttackKind::Melee].into_iter().find(|&kind| self.parts.own.requires(&Test::Attack(kind)))
    }

    /// This unit's dice and hit rolls are those of the attack being spoken of, unless the clause names another.
    pub fn assume_kind(&mut self, kind: AttackKind) {
        let is_rolled = matches!(self.setting.quantity, Some(Quantity::Attack | Quantity::HitRolls));
        let implies_kind = |test: &Test| {
            matches!(test, Test::Attack(_) | Test::Is(_, Fact::State(State::Assaulting | State::FightingBack)))
        };
        if is_rolled && self.setting.owner == Party::This && !self.parts.all().mentions(implies_kind) {
            self.parts.own.add(Logic::Is(Test::Attack(kind)));
        }
    }

    /// Its modifiers, each under the condition `when`.
    pub fn modifiers(&self, when: Condition) -> impl Iterator<Item = Modifier> {
        self.effects.iter().map(move |effect| {
            let subject = match (self.setting.owner, effect.quantity()) {
                (Party::This, Some(Quantity::Fortitude)) => Party::Brigade,
                (Party::Brigade, Some(quantity)) if quantity != Quantity::Fortitude => Party::Friend,
                (owner, _) => owner,
            };
            match effect {
                Effect::Limit(_) | Effect::BrigadeLimit(_) | Effect::Exclude(_) | Effect::Require(_) => {
                    Modifier::new(subject, effect.clone(), &Logic::ALWAYS)
                }
                // In "Rifles may add 1 to hit when firing", the option is not taken when firing.
                Effect::Offer if self.effects.len() > 1 => {
                    Modifier::new(subject, Effect::Offer, &when.keeping(|part| part.mentions_only(Test::is_of_profile)))
                }
                _ => Modifier::new(subject, effect.clone(), &when),
            }
        })
    }
}
