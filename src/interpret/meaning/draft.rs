//! One clause's meaning, while later clauses may still narrow or replace it.

use super::condition::{Resolver, Setting};
use super::frame::Frame;
use super::gather::{self, Conditions};
use super::number::Doing;
use super::owner::{self, Seating};
use super::scope::Scope;
use super::sharing::Origin;
use super::{Meant, support};
use crate::logic::Logic;
use crate::model::{Change, Condition, Effect, Fact, Modifier, Party, Rerolled, Test};
use crate::syntax::english::{Head, Particle, Verb};
use crate::terms::{AttackKind, Quantity, Role, State};

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub effects: Vec<Effect>,
    pub setting: Setting,
    pub parts: Conditions,
}

/// Settles whom `doing` falls on and when, and uses up the rest of the clause.
pub fn draft(frame: &Frame<'_>, doing: &Doing, antecedent: Party, scope: &Scope<'_>) -> Meant<Draft> {
    let per_support = frame.take_particle(Particle::PerSupport);
    let mut seating = owner::seating(frame, doing, antecedent, scope)?;
    let unread = frame.checkpoint();
    let mut draft = seated(frame, doing, &seating, scope);

    // "It is at -1 to hit when shot at", "double the losses when it fires": the condition says whose they are.
    let is_backwards = draft.as_ref().is_ok_and(|draft| match draft.setting.role {
        Some(Role::Attacker) => {
            let cannot_fight_back = draft.requires(&Test::Attack(AttackKind::Fire));
            // No rule makes a unit reroll its own hits because it was attacked.
            let spoils_hits = matches!(doing.effects[0], Effect::Reroll { which: Rerolled::Successes, .. });
            let is_harm = seating.is_assumed && (spoils_hits || doing.role() == Some(Role::Target));
            draft.requires(&Test::Role(Role::Target)) && (cannot_fight_back || is_harm)
        }
        Some(Role::Target) => seating.is_assumed && draft.requires(&Test::Role(Role::Attacker)),
        None => false,
    });
    if is_backwards || (draft.is_err() && seating.is_assumed) {
        seating.turn_round();
        frame.rewind(&unread);
        let is_borne_out = |draft: &Draft| draft.setting.role.is_some_and(|role| draft.requires(&Test::Role(role)));
        draft = match seated(frame, doing, &seating, scope) {
            turned if is_backwards || turned.as_ref().is_ok_and(is_borne_out) => turned,
            _ => draft,
        };
    }
    let mut draft = draft?;
    frame.finish()?;
    if !support::settle(&mut draft, frame, doing, per_support)? && doing.replaces {
        draft.settle_replacement(frame)?;
    }
    draft.settle_defence(frame)?;
    Ok(draft)
}

fn seated(frame: &Frame<'_>, doing: &Doing, seating: &Seating<'_>, scope: &Scope<'_>) -> Meant<Draft> {
    let subject = seating.seats.iter().find(|seat| seat.is_subject);
    let is_called_them = seating.owner == Party::Opponent
        && seating.seats.iter().any(|seat| {
            let follows_lead = frame.slots[..seat.slot].iter().any(|slot| slot.origin == Origin::Lead);
            seat.unit.head == Head::They && !seat.is_subject && !seat.owns && follows_lead
        });
    let setting = Setting {
        owner: seating.owner,
        role: doing.effects[0].role_of_holder(seating.owner),
        quantity: doing.quantity(),
        subject: subject.map(|seat| (seating.party(seat, scope), seat.unit.is_singular)),
        it: Party::This,
        is_plural: is_called_them
            || subject.is_some_and(|seat| seat.unit.head == Head::It && seating.party(seat, scope) == Party::Opponent),
        is_them: false,
        last: Party::This,
        names_opponent: false,
    };
    let mut resolver = Resolver { setting, scope };
    let mut parts = gather::conditions(frame, seating, &mut resolver)?;
    parts.own.add(doing.kind.map_or(Logic::ALWAYS, |kind| Logic::Is(Test::Attack(kind))));
    Ok(Draft { effects: doing.effects.clone(), setting: resolver.setting, parts })
}

impl Draft {
    pub fn requires(&self, test: &Test) -> bool {
        let Conditions { fixed, earlier_lead, lead, own } = &self.parts;
        [fixed, earlier_lead, lead, own].iter().any(|part| part.requires(test)) && self.parts.all().requires(test)
    }

    /// "Negates 2 losses in cover instead of 1" is about the cover. No other addition has a usual size to replace.
    fn settle_replacement(&mut self, frame: &Frame<'_>) -> Meant<()> {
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
                Effect::Limit(_) | Effect::Exclude(_) => Modifier::new(subject, effect.clone(), &Logic::ALWAYS),
                // In "Rifles may add 1 to hit when firing", the option is not taken when firing.
                Effect::Offer if self.effects.len() > 1 => {
                    Modifier::new(subject, Effect::Offer, &when.keeping(|part| part.mentions_only(Test::is_of_profile)))
                }
                _ => Modifier::new(subject, effect.clone(), &when),
            }
        })
    }
}
