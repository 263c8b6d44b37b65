//! What a fate card's prose settles for its effects: the phase, the roll, and whose unit "it" is.

use super::quantity::quantities_of;
use super::scope::Scope;
use super::{clause, prose};
use crate::model::Party;
use crate::source::Span;
use crate::syntax::english::{self, Class, Noun, Part, Phrase, Token};
use crate::terms::{AttackKind, Quantity};

#[derive(Debug, Default)]
pub struct Timing {
    pub phase: Option<AttackKind>,
    /// What "the roll" means.
    pub rolls: Vec<Quantity>,
}

/// Splits "Play this card in a melee phase to add 1 to …" into the timing and the rest.
pub fn split(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    tokens.first().filter(|first| first.term == "play")?;
    let is_operation = |token: &Token| {
        token.class == Class::Operation && !matches!(token.term, "more" | "less" | "subtract" if token.span.len() < 6)
    };
    let Some(effect) =
        tokens.iter().position(|token| is_operation(token) || token.term == "unless" || token.term == "except")
    else {
        return Some((tokens, &[]));
    };
    if !is_operation(&tokens[effect]) {
        return Some(tokens.split_at(effect));
    }
    let joint =
        tokens[..effect].iter().rposition(|token| matches!(token.term, "," | ":" | ";" | "and") || token.term == "to");
    Some(joint.map_or((&tokens[..1], &tokens[1..]), |joint| (&tokens[..joint], &tokens[joint + 1..])))
}

/// The "unless …" that may end a timing.
pub fn proviso(tokens: &[Token], sentence: Span, scope: &Scope<'_>) -> Option<Vec<Phrase>> {
    tokens.first().filter(|first| matches!(first.term, "unless" | "except"))?;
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
            "valour" => vec![Quantity::Valour],
            "rally" => vec![Quantity::Rally],
            "fortitude" => vec![Quantity::Fortitude],
            "messenger" => vec![Quantity::Messenger],
            "morale" => quantities_of(Noun::Morale),
            "to-hit" => vec![Quantity::HitRolls],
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
            .skip_while(|next| matches!(next.term, "infantry" | "cavalry" | "artillery"))
            .map(|next| next.term);
        let names_unit = matches!(rest.next(), Some("unit" | "brigade" | "fires" | "fire" | "charge" | "attack"))
            || tokens.get(at + 1).is_some_and(|next| next.class == Class::State);
        match token.term {
            "enemy" if names_unit => Some(Party::Opponent),
            "friendly" if names_unit => Some(Party::This),
            _ => None,
        }
    })
}
