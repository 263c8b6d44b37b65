//! Gathers a clause's conditions, kept apart by where they were written, for later clauses to refer to.

use super::resolver::Resolver;
use crate::logic::Logic;
use crate::model::{Condition, Fact, Party, Test};
use crate::reader::clauses::Origin;
use crate::reader::effects::{Frame, Slot, mode_named, without_mode};
use crate::reader::resolve::who::{Participant, Sides};
use crate::reader::scope::{COLOUR, JUDGED};
use crate::reader::stop::{MISFIT, Meant, Stop};
use crate::syntax::english::{
    Claim, Claims, Head, Lexicon, Link, Measure, Named, Noun, OpenWords, Part, Particle, Predicate, Verb,
};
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
pub fn conditions(frame: &mut Frame<'_>, sides: &Sides<'_>, resolver: &mut Resolver<'_>) -> Meant<Conditions> {
    let [fixed, earlier_lead, lead, own] = [Logic::ALWAYS; 4];
    let mut found = Conditions { fixed, earlier_lead, lead, own };
    let is_verb = |slot: &Slot| slot.origin == Origin::Own && matches!(slot.part, Part::Verb(_) | Part::Amount(_));
    let verb = frame.slots.iter().position(is_verb).unwrap_or(0);
    let main_clause = frame.slots.iter().position(|slot| matches!(slot.origin, Origin::Carried | Origin::Own));
    let first_it = resolver.setting.it;
    for (at, slot) in frame.slots.iter().enumerate() {
        if at > 0 && main_clause == Some(at) {
            (resolver.setting.it, resolver.setting.last) = (first_it, Party::This);
        }
        let named = sides.participants.iter().find(|named| named.slot == at);
        let of_unit = named.map(|named| unit_condition(frame, named, sides, resolver)).transpose()?;
        let condition = match (of_unit, phrase_condition(frame, at, resolver)?) {
            (Some(one), Some(other)) => one.and(other),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => continue,
        };
        let is_denied = at > 0 && frame.denies_next(at - 1) && frame.spend(at - 1);
        let condition = condition.negated_if(is_denied).normal();
        let is_of_subject = at < verb
            && !is_denied
            && slot.part.measure().is_none()
            && named.is_some_and(|named| named.owns || named.is_subject);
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
    named: &Participant<'_>,
    sides: &Sides<'_>,
    resolver: &mut Resolver<'_>,
) -> Meant<Condition> {
    let (slot, unit, party) = (&frame.slots[named.slot], named.unit, sides.party(named, resolver.scope));
    if party == Party::Brigade && !named.owns {
        return Err(Stop::at(slot.span, MISFIT));
    }
    let is_fired = slot.part.is_bare_unit()
        && unit.head == Head::Unsided
        && frame
            .part(named.slot.wrapping_sub(1))
            .and_then(Part::measure)
            .is_some_and(|it| it.nouns == [Noun::Kind(AttackKind::Fire)])
        && !named.is_subject;
    // "At night" and "from ambush" name no unit.
    if let [(Predicate::Category { words, written, .. }, false)] = unit.facts.tests()[..]
        && slot.part.is_unit_after(&[Link::At, Link::From])
        && unit.head == Head::Unsided
        && !resolver.names.has(Named::Category, words)
    {
        return resolver.place(Party::This, OpenWords { span: slot.span, ..*written });
    }
    let facts = if is_fired && mode_named(&unit.facts).is_some() {
        resolver.circumstance(&without_mode(&unit.facts))?
    } else {
        resolver.facts(unit, party)?
    };
    // A test belongs to no attack, so "its target" must say which side of one this unit is on.
    let is_others_test = party == Party::Opponent
        && named.owns
        && resolver.setting.role.is_none()
        && resolver.setting.quantity.is_some();
    Ok(match unit.head {
        Head::Target if is_others_test => facts.and(Logic::Is(Test::Role(Role::Attacker))),
        Head::Attacker if is_others_test => facts.and(Logic::Is(Test::Role(Role::Target))),
        _ => facts,
    })
}

fn phrase_condition(frame: &mut Frame<'_>, at: usize, resolver: &mut Resolver<'_>) -> Meant<Option<Condition>> {
    let (slot, scope, role) = (&frame.slots[at], resolver.scope, resolver.setting.role);
    let condition = match slot.part {
        Part::Measure(measure) => return Ok(measure_condition(frame, at, measure, role)),
        _ if frame.is_spent(at) => return Ok(None),
        Part::Before(_) if role.is_none() && !frame.has_verb(&[Verb::Roll]) => return Ok(None),
        Part::Condition(claims) | Part::Before(claims) => {
            resolver.claims(without_swallowed_subject(frame, at, claims).as_ref().unwrap_or(claims))?
        }
        Part::Circumstance(says) => resolver.circumstance(says)?,
        Part::Particle(Particle::Choose) => Logic::Is(Test::Chosen),
        Part::Particle(Particle::Once) => {
            Logic::Is(Test::Judged(format!("it is used {}", scope.text(slot.span).to_lowercase())))
        }
        // A shaken unit stays so until it rallies, so there the words add nothing.
        Part::Particle(Particle::UntilRallied) => {
            let is_shaken = |said: &Predicate| matches!(said, Predicate::State(State::Shaken));
            let has_begun = frame.has_part(|part| part.says(is_shaken));
            if has_begun || !scope.guess(slot.span, [JUDGED, COLOUR]) {
                Logic::ALWAYS
            } else {
                Logic::Is(Test::Judged("it has not rallied".to_owned()))
            }
        }
        Part::Particle(Particle::PerUnit) if resolver.setting.quantity == Some(Quantity::Points) => Logic::ALWAYS,
        Part::Particle(Particle::ThatPhase) => {
            frame.spend_all((scope.is_card() || role.is_some()).then_some(at));
            return Ok(None);
        }
        _ => return Ok(None),
    };
    frame.spend(at);
    Ok(Some(condition))
}

/// A quantity that is not the one changed says when: "to hit with its fire", "from cover", "flank attacks".
fn measure_condition(frame: &mut Frame<'_>, at: usize, measure: &Measure, role: Option<Role>) -> Option<Condition> {
    let kind = |noun: &Noun| match *noun {
        Noun::Kind(kind) | Noun::Attacks(Some(kind)) => Logic::Is(Test::Attack(kind)),
        Noun::Shots => Logic::Is(Test::Attack(AttackKind::Fire)),
        _ => Logic::ALWAYS,
    };
    let is_from_cover = measure.link == Link::From && measure.is(Quantity::Cover) && role == Some(Role::Attacker);
    let own = if measure.is_weak() && frame.spend(at) {
        Some(Logic::Any(measure.nouns.iter().map(kind).collect()))
    } else {
        (is_from_cover && frame.spend(at)).then_some(Logic::Is(Test::Is(Party::This, Fact::State(State::Cover))))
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
