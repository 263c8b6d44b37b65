//! For each unit that a clause names: is it the one whose quantity changes, or the one that faces it?

use crate::model::{Change, Effect};
use crate::reader::clauses::Origin;
use crate::reader::effects::{Action, Frame};
use crate::reader::stop::{MISFIT, Meant, Stop};
use crate::syntax::english::{Head, Link, Measure, Noun, Part, Particle, UnitPhrase, Verb};
use crate::terms::{Amount, AttackKind, Quantity, Role};

/// A unit that the clause names, and whether it is on the side of the quantity that changes.
#[derive(Clone, Copy)]
pub struct Participant<'c> {
    pub unit: &'c UnitPhrase,
    pub slot: usize,
    pub owns: bool,
    pub is_subject: bool,
}

pub fn participants<'c>(frame: &mut Frame<'c>, action: &Action) -> Meant<Vec<Participant<'c>>> {
    let finder =
        SideFinder { frame: *frame, action, quantity: action.quantity(), subject: frame.subject().map(|(at, _)| at) };
    let mut participants = Vec::new();
    for (at, slot) in frame.slots.iter().enumerate() {
        let is_subject = finder.subject == Some(at);
        let (unit, owns) = match slot.part {
            Part::Measure(measure @ Measure { owner: Some(unit), .. }) => (unit, finder.possessor_owns(measure, at)),
            Part::Mention(link, unit) if frame.spend(at) => match finder.mention_owns(*link, unit, at) {
                _ if is_subject => (unit, !action.subject_is_other),
                Some(owns) => (unit, owns),
                None if *link == Link::None && finder.repeats_subject(unit) => continue,
                None if *link == Link::None && finder.takes_object() => (unit, true),
                None => return Err(Stop::at(unit.span, MISFIT)),
            },
            _ => continue,
        };
        participants.push(Participant { unit, slot: at, owns, is_subject });
    }
    Ok(participants)
}

/// Whether the unit at `at` is the object of the attack named before it: "shots aimed at it".
pub fn is_attacked(frame: &Frame<'_>, at: usize) -> bool {
    let mut before =
        frame.slots[..at].iter().rev().map(|slot| slot.part).skip_while(|part| part.is_verb(&[Verb::Make]));
    let is_attack = |noun: &Noun| matches!(noun, Noun::Attacks(_) | Noun::Shots | Noun::Kind(AttackKind::Fire));
    let names_attack = |measure: &Measure| measure.owner.is_none() && measure.nouns.iter().all(is_attack);
    frame.slots[at].part.is_unit_after(&[Link::Against, Link::At, Link::On])
        && frame.slots[at].part.unit().is_some_and(|unit| unit.head.is_this_or_pronoun())
        && before.next().and_then(Part::measure).is_some_and(names_attack)
}

struct SideFinder<'u> {
    frame: Frame<'u>,
    action: &'u Action,
    quantity: Option<Quantity>,
    subject: Option<usize>,
}

impl SideFinder<'_> {
    /// The part that the quantity's owner plays. A test belongs to no attack.
    fn role(&self) -> Option<Role> {
        self.quantity.and_then(Quantity::role)
    }

    fn attacker_owns(&self) -> bool {
        self.role() == Some(Role::Attacker)
    }

    fn target_owns(&self) -> bool {
        self.role() == Some(Role::Target)
    }

    fn is_about(&self, quantity: Quantity) -> bool {
        self.quantity == Some(quantity)
    }

    fn bars_support(&self) -> bool {
        matches!(self.action.effects[..], [Effect::Change(Quantity::Support, Change::Set(Amount(0)))])
    }

    /// "its Melee value", "the enemy's fire"
    fn possessor_owns(&self, measure: &Measure, at: usize) -> bool {
        let is_hit = |noun: &Noun| matches!(noun, Noun::Hits | Noun::Quantity(Quantity::HitRolls));
        let names_attack = measure.is_weak() || measure.nouns.iter().all(is_hit);
        match self.role() {
            _ if measure.link == Link::Against && (self.is_about(Quantity::Fire) || self.is_about(Quantity::Melee)) => {
                false
            }
            _ if !names_attack => true,
            Some(role) => role == Role::Attacker,
            None => self.frame.is_spent(at),
        }
    }

    /// `None` if the words round the unit give it no place.
    fn mention_owns(&self, link: Link, unit: &UnitPhrase, at: usize) -> Option<bool> {
        let (frame, subject_owns) = (&self.frame, !self.action.subject_is_other);
        let (before, after) = (frame.part(at.wrapping_sub(1)), frame.part(at + 1));
        let is_about_losses = self.is_about(Quantity::Losses);
        let is_only_this = self.subject.is_none() && unit.head == Head::This;
        Some(match (link, before) {
            (Link::None, _) => return self.bare_unit_owns(before, after),
            // "losses suffered by", "attacks made by"
            (Link::By, Some(Part::Verb(Verb::Suffered | Verb::Get))) => true,
            (Link::By, Some(Part::Verb(Verb::Make))) => !self.target_owns(),
            (Link::By, _) => (is_about_losses && frame.has_verb(&[Verb::Suffered])) || !self.target_owns(),
            // "subtract 1 loss from this unit", "fire from cavalry"
            (Link::From, _) if is_about_losses && frame.has_verb(&[Verb::Subtract]) && is_only_this => true,
            (Link::From, _) if matches!(self.action.effects[..], [Effect::Markers(_)]) => true,
            (Link::From, _) => self.attacker_owns() || (self.role().is_none() && self.subject.is_none()),
            // "the fire of this unit"
            (Link::Of, Some(Part::Measure(attack))) if attack.is_weak() && self.role().is_some() => {
                self.attacker_owns()
            }
            // "cannot lend support to cavalry" names a third unit, which no condition can speak of.
            (Link::To, Some(Part::Measure(_))) if self.bars_support() && unit.facts.has_tests() => return None,
            // "inflicts a loss to"
            (Link::To, Some(Part::Measure(_))) if !subject_owns => true,
            // "+1 Melee for infantry targets"
            (Link::For, _) if unit.head == Head::Target && self.attacker_owns() && self.subject.is_some() => false,
            (Link::Of | Link::For | Link::To | Link::In, _) => {
                subject_owns || self.subject.is_some() || !self.is_about(Quantity::HitRolls)
            }
            // "each attack made against it"
            (Link::Against | Link::At | Link::On, _) if self.role().is_some() && is_attacked(frame, at) => {
                self.target_owns()
            }
            // "the first loss inflicted on it"
            (Link::On, Some(Part::Verb(Verb::Inflicted))) if is_about_losses => true,
            // "inflicts a loss on"
            (Link::On | Link::Against, _) if is_about_losses && (!subject_owns || is_only_this) => true,
            (Link::Against, _) if self.is_about(Quantity::Cover) && self.subject.is_none() => {
                unit.head != Head::This && !subject_owns
            }
            (Link::Against | Link::At | Link::On, _) => !subject_owns,
            // "in melee with cavalry"
            (Link::With, Some(Part::Circumstance(_))) if unit.head != Head::Friend => !subject_owns,
            (Link::With | Link::As, _) => return None,
        })
    }

    /// A unit with no preposition is the subject of the verb after it, or the object of the word before.
    fn bare_unit_owns(&self, before: Option<&Part>, after: Option<&Part>) -> Option<bool> {
        let takes_target = |noun: &Noun| {
            matches!(noun, Noun::Hits | Noun::Misses | Noun::Attacks(_) | Noun::Quantity(Quantity::HitRolls))
        };
        Some(match (before, after) {
            (_, Some(Part::Verb(Verb::Inflict | Verb::Inflicted | Verb::Roll | Verb::Make))) => !self.target_owns(),
            (_, Some(Part::Verb(Verb::Suffer | Verb::Suffered | Verb::Get | Verb::Have))) => {
                !matches!(self.action.effects[..], [Effect::PerHit { .. }])
            }
            (
                Some(Part::Measure(_) | Part::Filler | Part::Colour),
                Some(Part::Particle(Particle::Must | Particle::Can)),
            ) => true,
            (Some(Part::Verb(Verb::Give)), _) => !self.action.subject_is_other,
            (Some(Part::Verb(Verb::Ignore)), _) if self.is_about(Quantity::Cover) => true,
            (Some(Part::Measure(measure)), _) if measure.nouns.iter().all(takes_target) => self.target_owns(),
            _ => return None,
        })
    }

    /// A pronoun that picks up a subject carried from before.
    fn repeats_subject(&self, unit: &UnitPhrase) -> bool {
        unit.head.is_pronoun() && self.subject.is_some_and(|at| self.frame.slots[at].origin == Origin::Carried)
    }

    /// "can fire canister", "may be veterans"
    fn takes_object(&self) -> bool {
        matches!(
            self.action.effects[..],
            [Effect::FireMode(_)] | [Effect::Offer | Effect::Withhold | Effect::Limit(_) | Effect::BrigadeLimit(_), ..]
        )
    }
}
