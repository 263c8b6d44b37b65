//! Words that did not compile: could they limit the modifiers beside them? If so, those cannot be trusted.

use super::clause::Clause;
use super::prose::{has, term, within};
use crate::source::Span;
use crate::syntax::english::{Class, Joiner, Part, Particle, Term, Token, Verb};

pub fn qualifies(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| {
        token.class == Class::Qualifier && !matches!(token.term, Term::Can | Term::Benefit | Term::Instead | Term::Open)
    })
}

/// "This", standing for an effect and not for a unit.
fn has_anaphor(tokens: &[Token]) -> bool {
    let is_anaphor = |at: usize| match (tokens[at].term, term(tokens, Some(at + 1))) {
        (Term::This, Term::Rule) if term(tokens, at.checked_sub(1)) == Term::With => false,
        (
            Term::This,
            Term::Unit
            | Term::Men
            | Term::Weapon
            | Term::Formation
            | Term::Card
            | Term::Open
            | Term::Brigade
            | Term::Army
            | Term::Terrain,
        ) => false,
        (Term::This, next) => !matches!(next, Term::Infantry | Term::Cavalry | Term::Artillery),
        (Term::The | Term::That, next) => {
            matches!(next, Term::Benefit | Term::Modifier | Term::Rule | Term::Reroll)
                || matches!(next, Term::More | Term::Less)
                    && matches!(
                        term(tokens, Some(at + 2)),
                        Term::End | Term::Be | Term::Not | Term::Only | Term::Apply | Term::Lost | Term::If
                    )
        }
        _ => false,
    };
    (0..tokens.len()).any(is_anaphor) || has(tokens, &[Term::Apply, Term::Lost])
}

/// Whether a sentence narrows the one before it.
pub fn narrows(tokens: &[Token]) -> bool {
    use Term::{Apply, Except, Lost, Must, Need, Not, Once, Only, Subtract, Unless};
    if !has(tokens, &[Not, Only, Unless, Except, Lost, Once, Subtract, Need, Apply, Must]) {
        return false;
    }
    let words: Vec<_> = tokens.iter().copied().filter(|token| token.class != Class::Empty).collect();
    let first = term(&words, Some(usize::from(term(&words, Some(0)) == Term::But)));
    let limits = has(
        &words,
        &[Term::Not, Term::Only, Term::Unless, Term::Except, Term::Lost, Term::Once, Term::Subtract, Term::Need],
    ) || (has(&words, &[Term::If]) && has(&words, &[Term::Apply]));
    let is_required =
        words.windows(2).any(|pair| pair[0].term == Term::Must && matches!(pair[1].term, Term::Be | Term::Have))
            && matches!(first, Term::It | Term::They | Term::This | Term::The | Term::Its);
    let is_explanation =
        has(&words, &[Term::Because]) && !has(&words, &[Term::Apply, Term::Only, Term::Unless, Term::Except]);
    let is_fragment = matches!(first, Term::Only | Term::Except | Term::Once)
        || (matches!(first, Term::Unless | Term::Not) && !has(&words, &[Term::Comma]))
        || (first == Term::Not
            && words.iter().take(4).any(|word| matches!(word.term, Term::If | Term::Unless | Term::Against)))
        || term(&words, words.len().checked_sub(1)) == Term::Only;
    is_fragment
        || is_required
        || (has_anaphor(&words) && limits && !is_explanation)
        || (has(&words, &[Term::Only, Term::Once]) && has(&words, &[Term::Use]))
}

/// Whether a prose clause stands clear of the modifiers in its sentence. If it could qualify them, it does not.
pub fn stands_clear(clauses: &[Clause], at: usize, is_modifier: &[bool], tokens: &[Token]) -> bool {
    let clause = &clauses[at];
    let own = &clause.phrases[super::sharing::lead_length(&clause.phrases)..];
    let words = within(tokens, own.iter().map(|phrase| phrase.span).reduce(Span::to).unwrap_or_default());
    if has(
        words,
        &[Term::Only, Term::Unless, Term::Except, Term::Per, Term::Once, Term::Otherwise, Term::Benefit, Term::Choose],
    ) || has_anaphor(words)
        || narrows(words) && !has(words, &[Term::Not])
    {
        return false;
    }
    let is_conditional = has(words, &[Term::If, Term::Against]);
    let subject = own.first().filter(|first| first.part.is_bare_unit()).and_then(|first| first.part.unit());
    let is_about_this = subject.is_some_and(|unit| unit.head.is_this_or_pronoun() || unit.says_nothing());
    let Some(before) = (0..at).rev().find(|&earlier| is_modifier[earlier]) else {
        let is_parted = clauses[at + 1..]
            .iter()
            .zip(&is_modifier[at + 1..])
            .find(|(_, is_modifier)| **is_modifier)
            .is_some_and(|(next, _)| matches!(next.joiner, Joiner::But | Joiner::Stop));
        // "A commissar rides with them, and so …" states a fact, unless it has the words of a condition.
        let is_remark = !words.iter().any(|word| matches!(word.class, Class::Qualifier | Class::State))
            && clauses.get(at + 1).is_some_and(|next| next.joiner == Joiner::And);
        return (is_about_this || is_remark || at > 0) && (is_parted || !is_conditional);
    };
    let ends_in_condition = clauses[before].phrases.last().is_some_and(|last| matches!(*last.part, Part::Condition(_)));
    if is_conditional && !ends_in_condition && clause.joiner < Joiner::But {
        return false;
    }
    if before + 1 < at {
        return true;
    }
    // How to set a formation up may follow leave to form it.
    let describes_formation = clauses[before].has(Particle::HowTo)
        || words.iter().all(|word| word.class != Class::Qualifier)
            && clauses[before].has(Particle::Can)
            && matches!(clauses[before].phrases.last().map(|last| &*last.part), Some(Part::Circumstance(_)))
            && !clauses[before].phrases.iter().any(|phrase| matches!(*phrase.part, Part::Measure(_) | Part::Amount(_)));
    match own.get(usize::from(is_about_this)).map(|phrase| &*phrase.part) {
        _ if describes_formation => true,
        _ if clause.joiner < Joiner::And => false,
        Some(Part::Particle(Particle::Can | Particle::Must)) => true,
        Some(Part::Measure(measure)) => measure.owner.as_ref().is_some_and(|owner| owner.head.is_this_or_pronoun()),
        _ if ends_in_condition || clause.joiner == Joiner::Or || clause.joiner == Joiner::Bracket => false,
        Some(Part::Verb(Verb::Be | Verb::Have) | Part::Particle(Particle::Not)) => clause.joiner == Joiner::And,
        Some(Part::Verb(_)) => true,
        _ => is_about_this,
    }
}
