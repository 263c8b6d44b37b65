//! "Grognards get +1 Melee": a rule may call its own unit by a name that is no category.

use super::clause::Clause;
use super::scope::Scope;
use super::sharing::{lead_length, subject_at};
use crate::source::Name;
use super::prose;
use crate::syntax::english::{Class, Head, Part, Predicate, Token};
use crate::terms::Logic;

/// Makes such a subject this unit. It must be plural, and the sentence must not set "this unit" or "it" beside it.
pub fn adopt(clauses: &mut [Clause], tokens: &[Token], scope: &Scope<'_>) {
    if scope.is_option() || scope.is_card() || tokens.iter().any(|token| matches!(token.term, "this" | "it" | "its")) {
        return;
    }
    for clause in clauses {
        let lead = lead_length(&clause.phrases);
        let Some(Part::Mention(_, unit)) = subject_at(&clause.phrases[lead..]).map(|at| &mut clause.phrases[lead + at].part) else { continue };
        let is_nickname = |said: &Predicate| match said {
            Predicate::Category { words, span } => {
                let next = tokens.iter().find(|token| token.span.start >= span.end && token.class != Class::Empty);
                let is_acting = next.is_some_and(|next| next.class == Class::Operation || matches!(next.term, "men" | "weapon" | "get" | "have" | "be" | "can" | "hit" | "need" | "roll" | "fire" | "fight"));
                let is_plural = words.ends_with('s') || (is_acting && !words.ends_with("ly") && !words.ends_with("ed"));
                let is_place = prose::within(tokens, *span).iter().any(|token| token.class == Class::Qualifier);
                let is_weapon = tokens.iter().any(|token| token.span == *span && token.term == "weapon");
                is_weapon || (!scope.names.categories.knows(&Name::new(words)) && is_plural && !is_place)
            }
            _ => false,
        };
        let categories: Vec<_> = unit.facts.tests().into_iter().filter(|(said, _)| matches!(said, Predicate::Category { .. })).collect();
        if unit.head == Head::Unsided && !categories.is_empty() && categories.iter().all(|(said, negated)| !negated && is_nickname(said)) {
            unit.facts = unit.facts.expand(|said| if matches!(said, Predicate::Category { .. }) { Logic::ALWAYS } else { Logic::Is(said.clone()) });
            unit.head = Head::This;
        }
    }
}

/// The sentence without the motto that opens it: "Crack shots: +1 to hit". A label that could be a condition stays.
pub fn without_motto<'t>(tokens: &'t [Token], scope: &Scope<'_>) -> &'t [Token] {
    const MOST_WORDS: usize = 8;
    let Some(colon) = tokens.iter().take(MOST_WORDS + 1).position(|token| token.term == ":") else { return tokens };
    let (label, rest) = (&tokens[..colon], &tokens[colon + 1..]);
    let open: Vec<_> = label.iter().filter(|token| token.term == "?").map(|token| scope.text(token.span)).collect();
    let could_limit = |token: &Token| match token.class {
        Class::Qualifier => token.term != "not",
        Class::Quantity => !matches!(token.term, "shot" | "fire" | "firing"),
        Class::Plain => matches!(token.term, "in" | "on" | "from" | "near" | "behind" | "after" | "before" | "vague" | "first" | "enemy" | "turn" | "attacking" | "defend"),
        class => class != Class::Open && class != Class::Empty,
    };
    let names_category = open.iter().any(|word| scope.names.categories.knows(&Name::new(word)) && Name::new(word) != *scope.item);
    let is_phrase = label.len() > 1 || open.iter().any(|word| word.ends_with('s'));
    let is_motto = !open.is_empty() && is_phrase && !names_category && !label.iter().any(could_limit);
    if is_motto && prose::changes_number(rest) { rest } else { tokens }
}
