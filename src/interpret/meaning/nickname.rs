//! "Grognards get +1 Melee": a rule may call its own unit by a name that is no category.

use super::clause::Clause;
use super::scope::Scope;
use super::sharing::{lead_length, subject_at};
use crate::source::Name;
use crate::syntax::english::{Head, Part, Predicate, Token};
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
                let noun_follows = tokens.iter().find(|token| token.span.start >= span.end).is_some_and(|next| matches!(next.term, "men" | "weapon"));
                let is_weapon = tokens.iter().any(|token| token.span == *span && token.term == "weapon");
                is_weapon || (!scope.names.categories.knows(&Name::new(words)) && (noun_follows || words.ends_with('s') || words.ends_with("men")))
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
