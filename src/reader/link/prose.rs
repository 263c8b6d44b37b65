//! A clause that did not compile, beside others that did. If it could qualify them, they cannot be trusted.

use crate::reader::clauses::{Clause, lead_length};
use crate::source::Span;
use crate::syntax::english::{Joiner, Part, Particle, Verb, Words};

/// Whether the prose clause `at` stands clear of the modifiers in its sentence.
pub fn stands_clear(clauses: &[Clause], at: usize, is_modifier: &[bool], sentence: &Words<'_>) -> bool {
    let clause = &clauses[at];
    let own = &clause.phrases[lead_length(&clause.phrases)..];
    let words = sentence.within(own.iter().map(|phrase| phrase.span).reduce(Span::to).unwrap_or_default());
    let subject = own.first().filter(|first| first.part.is_bare_unit()).and_then(|first| first.part.unit());
    let is_about_this = subject.is_some_and(|unit| unit.head.is_this_or_pronoun() || unit.says_nothing());
    let verb = own.get(usize::from(is_about_this)).map(|phrase| &*phrase.part);
    // "…, and it can take any action but an assault" is whole in itself.
    let is_leave = is_about_this && clause.is_set_off && verb.is_some_and(|verb| verb.is(Particle::Can));
    if words.has_anaphor() || (words.has_limiter() && !is_leave) {
        return false;
    }
    let Some(before) = (0..at).rev().find(|&earlier| is_modifier[earlier]) else {
        let next_modifier = (at + 1..clauses.len()).find(|&next| is_modifier[next]);
        let is_parted = next_modifier.is_some_and(|next| matches!(clauses[next].joiner, Joiner::But | Joiner::Stop));
        // "A commissar rides with them, and so …" states a fact, unless it has the words of a condition.
        let is_remark = words.is_remark() && clauses.get(at + 1).is_some_and(|next| next.joiner == Joiner::And);
        return (is_about_this || is_remark || at > 0) && (is_parted || !words.is_conditional());
    };
    let earlier = &clauses[before];
    let ends_in = |is_wanted: fn(&Part) -> bool| earlier.phrases.last().is_some_and(|last| is_wanted(&last.part));
    let ends_in_condition = ends_in(|part| matches!(part, Part::Condition(_)));
    // How to take a formation up, or to leave it, may follow leave to form it.
    let is_leave_to_form = earlier.has(Particle::Can)
        && ends_in(|part| matches!(part, Part::Circumstance(_)))
        && !earlier.phrases.iter().any(|phrase| matches!(*phrase.part, Part::Measure(_) | Part::Amount(_)));
    if words.is_conditional() && !ends_in_condition && clause.joiner < Joiner::But {
        return false;
    }
    match verb {
        _ if before + 1 < at || earlier.has(Particle::HowTo) || (is_leave_to_form && !words.qualifies()) => true,
        _ if clause.joiner < Joiner::And => false,
        Some(Part::Particle(Particle::Can | Particle::Must)) => true,
        Some(Part::Measure(measure)) => measure.has_owner(|head| head.is_this_or_pronoun()),
        _ if ends_in_condition || clause.joiner == Joiner::Or || clause.joiner == Joiner::Bracket => false,
        Some(Part::Verb(Verb::Be | Verb::Have) | Part::Particle(Particle::Not)) => clause.joiner == Joiner::And,
        Some(Part::Verb(_)) => true,
        _ => is_about_this,
    }
}
