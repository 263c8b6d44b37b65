//! "It can choose to form a wedge. If it does so, …": a choice in prose is the condition of what follows from it.

use super::clause::Clause;
use super::{prose, sharing};
use crate::logic::Logic;
use crate::source::Span;
use crate::syntax::english::{Claim, Class, Head, Link, Part, Particle, Phrase, Predicate, Term, Token};

/// `pending` is the choice that the sentence before offered, and is left as the one that this sentence offers.
pub fn take_up(pending: &mut Option<Vec<Phrase>>, clauses: &mut Vec<Clause>, tokens: &[Token]) {
    let earlier = pending.take();
    let Some(first) = clauses.first() else { return };
    let choice = match offered(first, tokens) {
        Some(choice) => {
            clauses.remove(0);
            Some(choice)
        }
        None => earlier.filter(|_| first.phrases.iter().any(|phrase| refers_back(&phrase.part))),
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
fn offered(clause: &Clause, tokens: &[Token]) -> Option<Vec<Phrase>> {
    let (lead, own) = clause.phrases.split_at(sharing::lead_length(&clause.phrases));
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
    let words = prose::within(tokens, deed);
    let compares =
        prose::has(words, &[Term::More, Term::Less]) && words.iter().any(|word| word.class == Class::Quantity);
    if compares || (0..words.len()).any(|at| is_effect_word(words, at)) {
        return None;
    }
    let mut choice: Vec<_> =
        lead.iter().chain([&own[choose]]).cloned().chain(own.iter().filter(is_condition).map(as_condition)).collect();
    // A choice of how to fire is no choice in melee.
    if let Some(kind) = prose::kind_of_attack(prose::within(tokens, clause.span())) {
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

fn is_effect_word(words: &[Token], at: usize) -> bool {
    use Class::{Number, Operation, Qualifier, State, Value};
    match (words[at].term, words.get(at + 1).map(|next| next.term)) {
        // "double shot"
        (Term::Double | Term::Triple, Some(Term::Open | Term::Shot))
        | (Term::Open | Term::More | Term::Less | Term::Charge, _) => false,
        (term, _) => term == Term::Rule || matches!(words[at].class, Number | Value | Operation | State | Qualifier),
    }
}
