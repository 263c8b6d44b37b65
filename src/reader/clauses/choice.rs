//! "It can choose to form a wedge. If it does so, …": a choice in prose is the condition of what follows from it.

use super::clause::Clause;
use super::phrases::lead_length;
use crate::logic::Logic;
use crate::reader::scope::Scope;
use crate::source::Span;
use crate::syntax::english::{Claim, Head, Link, Part, Particle, Phrase, Predicate, Words};

/// `pending` is the choice that the sentence before offered, and is left as the one that this sentence offers.
pub fn take_up(pending: &mut Option<Vec<Phrase>>, clauses: &mut Vec<Clause>, words: &Words<'_>, scope: &Scope<'_>) {
    let earlier = pending.take();
    let Some(first) = clauses.first() else { return };
    let choice = match offered(first, words) {
        Some(choice) => {
            clauses.remove(0);
            Some(choice)
        }
        None => earlier.filter(|_| {
            first.phrases.iter().any(|phrase| refers_back(&phrase.part))
                || (words.changes_number()
                    && scope.pick(first.span(), ["applies only if that choice is made", "applies whatever is chosen"]))
        }),
    };
    match (clauses.first_mut(), choice) {
        (Some(first), Some(mut choice)) => {
            first.phrases.retain(|phrase| !refers_back(&phrase.part));
            let start = first.span().start;
            choice.iter_mut().for_each(|phrase| phrase.span = Span::new(start, start));
            first.phrases.splice(..0, choice);
        }
        (_, choice) => *pending = choice,
    }
}

/// "If it does so, …", "That is +1 to hit."
fn refers_back(part: &Part) -> bool {
    part.is(Particle::IfSo) || matches!(part, Part::Anaphor)
}

/// The choice and its conditions, if the clause offers one and has no effect of its own.
fn offered(clause: &Clause, words: &Words<'_>) -> Option<Vec<Phrase>> {
    let (lead, own) = clause.phrases.split_at(lead_length(&clause.phrases));
    let choose = own.iter().position(|phrase| phrase.part.is(Particle::Choose))?;
    let is_distance = |said: &Predicate| matches!(said, Predicate::Within { .. });
    let is_condition = |phrase: &&Phrase| match &*phrase.part {
        Part::Condition(_) | Part::Mention(Link::Against, _) => true,
        Part::Circumstance(says) => says.mentions_only(is_distance),
        // "double-shot the guns at 6" or less"
        Part::Mention(_, unit) => {
            unit.head == Head::This && unit.facts.has_tests() && unit.facts.mentions_only(is_distance)
        }
        _ => false,
    };
    let deed =
        own[choose + 1..].iter().filter(|phrase| !is_condition(phrase)).map(|phrase| phrase.span).reduce(Span::to)?;
    if !words.within(deed).only_name_a_deed() {
        return None;
    }
    let mut choice: Vec<_> =
        lead.iter().chain([&own[choose]]).cloned().chain(own.iter().filter(is_condition).map(as_condition)).collect();
    // A choice of how to fire is no choice in melee.
    if let Some(kind) = words.within(clause.span()).kind_of_attack() {
        let claim = Claim::About { subjects: None, says: Logic::Is(Predicate::Kind(kind)), span: clause.span() };
        choice.push(Phrase::new(Part::Condition(Logic::Is(claim)), clause.span()));
    }
    Some(choice)
}

/// What is said of this unit, without naming it a second time.
fn as_condition(phrase: &Phrase) -> Phrase {
    match phrase.part.unit().filter(|unit| unit.head == Head::This) {
        Some(unit) => Phrase::new(Part::Circumstance(unit.facts.clone()), phrase.span),
        None => phrase.clone(),
    }
}
