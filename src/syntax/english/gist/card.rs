//! What a fate card's prose settles for its effects: the phase, the roll, and whose unit "it" is.

use super::words::Words;
use crate::syntax::english::ast::Head;
use crate::syntax::english::lex::{Class, Term, Token};
use crate::terms::{AttackKind, Quantity};

#[derive(Clone, Debug, Default)]
pub struct Timing {
    pub phase: Option<AttackKind>,
    /// What "the roll" means.
    pub rolls: Vec<Quantity>,
}

impl Words<'_> {
    /// Splits "Play this card in a melee phase to add 1 to …" into the timing and the rest.
    pub fn split_timing(&self) -> Option<(Words<'_>, Words<'_>)> {
        let leave = if [self.term(0), self.term(1)] == [Term::Player, Term::Can] { 2 } else { 0 };
        (self.term(leave) == Term::Play).then_some(())?;
        let is_operation = |token: &Token| {
            token.class == Class::Operation
                && !matches!(token.term, Term::More | Term::Less | Term::Subtract if token.span.len() < 6)
        };
        let is_joint =
            |token: &Token| matches!(token.term, Term::Comma | Term::Colon | Term::Stop | Term::And | Term::To);
        let rest = self.tokens.iter().position(|it| is_operation(it) || matches!(it.term, Term::Unless | Term::Except));
        let (end, start) = match rest {
            None => (self.tokens.len(), self.tokens.len()),
            Some(at) if !is_operation(&self.tokens[at]) => (at, at),
            Some(at) => {
                self.tokens[..at].iter().rposition(is_joint).map_or((leave + 1, leave + 1), |joint| (joint, joint + 1))
            }
        };
        Some((self.part(..end), self.part(start..)))
    }

    /// Whether they are the "unless …" that may end a timing.
    pub fn is_proviso(&self) -> bool {
        matches!(self.term(0), Term::Unless | Term::Except)
    }

    pub fn timing(&self) -> Timing {
        let rolls = self.tokens.iter().flat_map(|token| match token.term {
            Term::Valour => &[Quantity::Valour][..],
            Term::Rally => &[Quantity::Rally],
            Term::Fortitude => &[Quantity::Fortitude],
            Term::Messenger => &[Quantity::Messenger],
            Term::Morale => &[Quantity::Valour, Quantity::Rally],
            Term::ToHit => &[Quantity::HitRolls],
            _ => &[],
        });
        Timing { phase: self.kind_of_attack(), rolls: rolls.copied().collect() }
    }

    /// The side of the first unit that they pick out: "Pick an enemy unit".
    pub fn picked(&self) -> Option<Head> {
        self.tokens.iter().enumerate().find_map(|(at, token)| {
            let describes = |next: &&Token| next.term.arm().is_some() || next.term == Term::Open;
            let noun = self.tokens[at + 1..].iter().find(|next| !describes(next)).map(|noun| noun.term);
            let names_unit = self.tokens.get(at + 1).is_some_and(|next| next.class == Class::State)
                || matches!(
                    noun,
                    Some(Term::Unit | Term::Brigade | Term::Fires | Term::Fire | Term::Charge | Term::Attack)
                );
            match token.term {
                Term::Enemy if names_unit => Some(Head::Enemy),
                Term::Friendly if names_unit => Some(Head::Friend),
                _ => None,
            }
        })
    }
}
