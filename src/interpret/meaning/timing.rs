//! What a fate card's prose settles for its effects: the phase, the roll, and whose unit "it" is.

use super::quantity::quantities_of;
use super::scope::Scope;
use super::{clause, prose};
use crate::model::Party;
use crate::source::Span;
use crate::syntax::english::{self, Class, Noun, Part, Phrase, Term, Token};
use crate::terms::{AttackKind, Quantity};

#[derive(Debug, Default)]
pub struct Timing {
    pub phase: Option<AttackKind>,
    /// What "the roll" means.
    pub rolls: Vec<Quantity>,
}

/// Splits "Play this card in a melee phase to add 1 to …" into the timing and the rest.
pub fn split(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    tokens.first().filter(|first| first.term == Term::Play)?;
    let is_operation = |token: &Token| {
        token.class == Class::Operation
            && !matches!(token.term, Term::More | Term::Less | Term::Subtract if token.span.len() < 6)
    };
    let Some(effect) =
        tokens.iter().position(|token| is_operation(token) || token.term == Term::Unless || token.term == Term::Except)
    else {
        return Some((tokens, &[]));
    };
    if !is_operation(&tokens[effect]) {
        return Some(tokens.split_at(effect));
    }
    let joint = tokens[..effect].iter().rposition(|token| {
        matches!(token.term, Term::Comma | Term::Colon | Term::Stop | Term::And) || token.term == Term::To
    });
    Some(joint.map_or((&tokens[..1], &tokens[1..]), |joint| (&tokens[..joint], &tokens[joint + 1..])))
}

/// The "unless …" that may end a timing.
pub fn proviso(tokens: &[Token], sentence: Span, scope: &Scope<'_>) -> Option<Vec<Phrase>> {
    tokens.first().filter(|first| matches!(first.term, Term::Unless | Term::Except))?;
    Some(match english::parse(tokens, scope.source) {
        Some(segments) => {
            clause::clauses(segments, None, scope.source).into_iter().flat_map(|clause| clause.phrases).collect()
        }
        None => vec![Phrase::new(Part::Stray, sentence)],
    })
}

impl Timing {
    pub fn of(tokens: &[Token]) -> Self {
        let rolls = tokens.iter().flat_map(|token| match token.term {
            Term::Valour => vec![Quantity::Valour],
            Term::Rally => vec![Quantity::Rally],
            Term::Fortitude => vec![Quantity::Fortitude],
            Term::Messenger => vec![Quantity::Messenger],
            Term::Morale => quantities_of(Noun::Morale),
            Term::ToHit => vec![Quantity::HitRolls],
            _ => Vec::new(),
        });
        Self { phase: prose::kind_of_attack(tokens), rolls: rolls.collect() }
    }
}

/// The side of the first unit that the words pick out: "Pick an enemy unit".
pub fn picked(tokens: &[Token]) -> Option<Party> {
    tokens.iter().enumerate().find_map(|(at, token)| {
        let mut rest = tokens[at + 1..]
            .iter()
            .skip_while(|next| matches!(next.term, Term::Infantry | Term::Cavalry | Term::Artillery))
            .map(|next| next.term);
        let names_unit = matches!(
            rest.next(),
            Some(Term::Unit | Term::Brigade | Term::Fires | Term::Fire | Term::Charge | Term::Attack)
        ) || tokens.get(at + 1).is_some_and(|next| next.class == Class::State);
        match token.term {
            Term::Enemy if names_unit => Some(Party::Opponent),
            Term::Friendly if names_unit => Some(Party::This),
            _ => None,
        }
    })
}
