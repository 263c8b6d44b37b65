//! Gathers a clause's conditions, kept apart by where they were written, for later clauses to refer to.

use super::condition::Resolver;
use super::frame::{Frame, Slot};
use super::owner::Seating;
use super::seat::Seat;
use super::sharing::Origin;
use super::{MISFIT, Meant, Stop, permission};
use crate::logic::Logic;
use crate::model::{Condition, Fact, Party, Test};
use crate::syntax::english::{Claim, Claims, Head, Link, Measure, Noun, Part, Particle, Predicate, Verb};
use crate::terms::{AttackKind, Quantity, Role, State};

#[derive(Clone, Debug, PartialEq)]
pub struct Conditions {
    /// From a lead-in, and from the clause's subject: nothing later undoes these.
    pub fixed: Condition,
    pub earlier_lead: Condition,
    pub lead: Condition,
    pub own: Condition,
}

impl Conditions {
    pub fn all(&self) -> Condition {
        let mut all = self.own.clone();
        if !self.lead.is_always() {
            all.add(overridden(&self.lead, &self.own));
        }
        if !self.earlier_lead.is_always() {
            all.add(overridden(&self.earlier_lead, &self.lead.clone().and(self.own.clone())));
        }
        if all.is_always() {
            return self.fixed.clone();
        }
        all.add(self.fixed.clone());
        all
    }
}

/// The parts of `earlier` that `later` does not speak to: "In line +1, but -1 in column".
pub fn overridden(earlier: &Condition, later: &Condition) -> Condition {
    let is_rolled = |condition: &Condition| condition.mentions(|test| matches!(test, Test::Rolled { .. }));
    earlier.keeping(|part| !(part.clone().and(later.clone()).is_impossible() || (is_rolled(part) && is_rolled(later))))
}

/// Reads the conditions of a clause in the order that they are written, since "it" looks back.
pub fn conditions(frame: &Frame<'_>, seating: &Seating<'_>, resolver: &mut Resolver<'_>) -> Meant<Conditions> {
    let [fixed, earlier_lead, lead, own] = [Logic::ALWAYS; 4];
    let mut found = Conditions { fixed, earlier_lead, lead, own };
    let is_verb = |slot: &Slot| slot.origin == Origin::Own && matches!(slot.part, Part::Verb(_) | Part::Amount(_));
    let verb = frame.slots.iter().position(is_verb).unwrap_or(0);
    let main_clause = frame.slots.iter().position(|slot| matches!(slot.origin, Origin::Carried | Origin::Own));
    for (at, slot) in frame.slots.iter().enumerate() {
        if at > 0 && main_clause == Some(at) {
            (resolver.setting.it, resolver.setting.last) = (Party::This, Party::This);
        }
        let seat = seating.seats.iter().find(|seat| seat.slot == at);
        let of_unit = seat.map(|seat| unit_condition(frame, seat, seating, resolver)).transpose()?;
        let condition = match (of_unit, phrase_condition(frame, at, resolver)?) {
            (Some(one), Some(other)) => one.and(other),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => continue,
        };
        let is_denied = at > 0 && frame.denies_next(at - 1) && !frame.slots[at - 1].used.replace(true);
        let condition = condition.negated_if(is_denied).normal();
        let is_of_subject = at < verb
            && !is_denied
            && slot.part.measure().is_none()
            && seat.is_some_and(|seat| seat.owns || seat.is_subject);
        match slot.origin {
            Origin::Shared if condition.mentions(|test| resolver.setting.cannot_depend_on(test)) => {}
            // "It fires at half value, and has -1 Tenacity"
            Origin::Carried if resolver.setting.role.is_none() => {
                found.fixed.add(condition.keeping(|part| !part.sets_scene()))
            }
            Origin::LeadIn | Origin::Carried => found.fixed.add(condition),
            Origin::Own if is_of_subject => found.fixed.add(condition),
            Origin::EarlierLead => found.earlier_lead.add(condition),
            Origin::Lead => found.lead.add(condition),
            Origin::Own | Origin::Shared => found.own.add(condition),
        }
    }
    Ok(found)
}

/// What the clause says of a unit in naming it: "enemy cavalry in line".
fn unit_condition(
    frame: &Frame<'_>,
    seat: &Seat<'_>,
    seating: &Seating<'_>,
    resolver: &mut Resolver<'_>,
) -> Meant<Condition> {
    let (slot, unit, party) = (&frame.slots[seat.slot], seat.unit, seating.party(seat, resolver.scope));
    if party == Party::Brigade && !seat.owns {
        return Err(Stop::at(slot.span, MISFIT));
    }
    let is_fired = slot.part.is_bare_unit() && !seat.is_subject && frame.has_noun(&[Noun::Kind(AttackKind::Fire)]);
    let facts = if is_fired && permission::mode_named(&unit.facts).is_some() {
        resolver.circumstance(&permission::without_mode(&unit.facts))?
    } else {
        resolver.facts(unit, party)?
    };
    // "At night" and "from ambush" name no unit.
    let is_place = slot.part.is_unit_after(&[Link::At, Link::From])
        && unit.head == Head::Unsided
        && matches!(facts.tests()[..], [(test, _)] if test.is_judged());
    // A test belongs to no attack, so "its target" must say which side of one this unit is on.
    let is_others_test =
        party == Party::Opponent && seat.owns && resolver.setting.role.is_none() && resolver.setting.quantity.is_some();
    Ok(match unit.head {
        _ if is_place => resolver.place(Party::This, slot.span)?,
        Head::Target if is_others_test => facts.and(Logic::Is(Test::Role(Role::Attacker))),
        Head::Attacker if is_others_test => facts.and(Logic::Is(Test::Role(Role::Target))),
        _ => facts,
    })
}

fn phrase_condition(frame: &Frame<'_>, at: usize, resolver: &mut Resolver<'_>) -> Meant<Option<Condition>> {
    let (slot, scope, role) = (&frame.slots[at], resolver.scope, resolver.setting.role);
    let condition = match slot.part {
        Part::Measure(measure) => return Ok(measure_condition(measure, slot, role)),
        _ if slot.used.get() => return Ok(None),
        Part::Before(_) if role.is_none() && !frame.has_verb(&[Verb::Roll]) => return Ok(None),
        Part::Condition(claims) | Part::Before(claims) => {
            resolver.claims(without_swallowed_subject(frame, at, claims).as_ref().unwrap_or(claims))?
        }
        Part::Circumstance(says) => resolver.circumstance(says)?,
        Part::Particle(Particle::Choose) => Logic::Is(Test::Chosen),
        Part::Particle(Particle::Once) => {
            Logic::Is(Test::Judged(format!("it is used {}", scope.text(slot.span).to_lowercase())))
        }
        Part::Particle(Particle::ThatPhase) => {
            slot.used.set(scope.is_card() || role.is_some());
            return Ok(None);
        }
        _ => return Ok(None),
    };
    slot.used.set(true);
    Ok(Some(condition))
}

/// A quantity that is not the one changed says when: "to hit with its fire", "from cover", "flank attacks".
fn measure_condition(measure: &Measure, slot: &Slot<'_>, role: Option<Role>) -> Option<Condition> {
    let kind = |noun: &Noun| match *noun {
        Noun::Kind(kind) | Noun::Attacks(Some(kind)) => Logic::Is(Test::Attack(kind)),
        Noun::Shots => Logic::Is(Test::Attack(AttackKind::Fire)),
        _ => Logic::ALWAYS,
    };
    let is_from_cover = measure.link == Link::From && measure.is(Quantity::Cover) && role == Some(Role::Attacker);
    let own = if measure.is_weak() && !slot.used.replace(true) {
        Some(Logic::Any(measure.nouns.iter().map(kind).collect()))
    } else {
        (is_from_cover && !slot.used.replace(true))
            .then_some(Logic::Is(Test::Is(Party::This, Fact::State(State::Cover))))
    };
    let struck =
        if measure.link == Link::Against || role != Some(Role::Attacker) { Party::This } else { Party::Opponent };
    let arc =
        measure.in_flank.map(|in_flank| Logic::Is(Test::Is(struck, Fact::State(State::Flanked))).negated_if(!in_flank));
    own.into_iter().chain(arc).reduce(Condition::and)
}

/// In "When charging this unit gets +1", "this unit" is the subject of "gets".
fn without_swallowed_subject(frame: &Frame<'_>, at: usize, claims: &Claims) -> Option<Claims> {
    let is_verb = |part: &&Part| matches!(part, Part::Verb(_)) || part.is_one_of(&[Particle::Can, Particle::Must]);
    frame.part(at + 1).filter(is_verb).filter(|_| frame.slots[at].origin == Origin::Lead)?;
    let Logic::Is(Claim::About { subjects: None, says, span }) = claims else { return None };
    let says = says.expand(|said| {
        let mut said = said.clone();
        if let Predicate::Acts(act) = &mut said {
            act.other.take_if(|unit| unit.head.is_this_or_pronoun() && !unit.facts.has_tests());
        }
        Logic::Is(said)
    });
    Some(Logic::Is(Claim::About { subjects: None, says, span: *span }))
}
