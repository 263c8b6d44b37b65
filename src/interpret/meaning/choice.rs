//! "It can choose to form a wedge. If it does so, …": a choice in prose is the condition of what follows from it.

use super::clause::Clause;
use super::timing::Timing;
use super::{prose, sharing};
use crate::source::Span;
use crate::syntax::english::{Claim, Class, Part, Particle, Phrase, Predicate, Token};
use crate::terms::Logic;

/// `pending` is the choice that the sentence before offered, and is left as the one that this sentence offers.
pub fn take_up(pending: &mut Option<Vec<Phrase>>, clauses: &mut Vec<Clause>, tokens: &[Token]) {
    let is_prose_choice = |clause: &Clause| {
        let own = &clause.phrases[sharing::lead_length(&clause.phrases)..];
        let after = own.iter().skip_while(|phrase| !phrase.part.is(Particle::Choose)).skip(1);
        let words = prose::within(
            tokens,
            after
                .filter(|phrase| !matches!(*phrase.part, Part::Condition(_)))
                .map(|phrase| phrase.span)
                .reduce(Span::to)
                .unwrap_or_default(),
        );
        let is_effect = |at: usize| match (words[at].term, words.get(at + 1).map(|next| next.term)) {
            ("double" | "triple", next) => !matches!(next, Some("?" | "shot")),
            (term, _) => {
                matches!(
                    words[at].class,
                    Class::Number | Class::Value | Class::Operation | Class::State | Class::Qualifier
                ) && term != "?"
                    || term == "rule"
            }
        };
        !words.is_empty() && !(0..words.len()).any(is_effect)
    };
    let mut choice = pending.take();
    if let Some(first) = clauses.first().filter(|first| is_prose_choice(first)) {
        let lead = sharing::lead_length(&first.phrases);
        let is_kept = |(at, phrase): &(usize, &Phrase)| {
            *at < lead || matches!(*phrase.part, Part::Condition(_) | Part::Particle(Particle::Choose))
        };
        choice = Some(first.phrases.iter().enumerate().filter(is_kept).map(|(_, phrase)| phrase.clone()).collect());
        // A choice of how to fire is no choice in melee.
        let words = prose::within(tokens, first.span());
        let kind = Timing::of(words).phase.map(|kind| {
            Part::Condition(Logic::Is(Claim::About {
                subjects: None,
                says: Logic::Is(Predicate::Kind(kind)),
                span: first.span(),
            }))
        });
        choice.get_or_insert_default().extend(kind.map(|part| Phrase::new(part, first.span())));
        clauses.remove(0);
    } else if !clauses.first().is_some_and(|first| first.has(Particle::IfSo)) {
        return;
    }
    match (clauses.first_mut(), choice) {
        (Some(first), Some(mut choice)) => {
            first.phrases.retain(|phrase| !phrase.part.is(Particle::IfSo));
            choice.iter_mut().for_each(|phrase| phrase.span = Span::new(first.span().start, first.span().start));
            first.phrases.splice(..0, choice);
        }
        (_, choice) => *pending = choice,
    }
}
