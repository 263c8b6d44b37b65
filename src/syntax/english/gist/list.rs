//! The words round a list: a lead-in that points to conditions below, the marks that end a bullet, die results, a question.

use super::words::Words;
use crate::source::Span;
use crate::syntax::english::ast::{Claims, Part};
use crate::syntax::english::lex::{Class, Ratio, Term, Token};

/// "Add 1 to its Melee value if any of the following is true:"
#[derive(Clone)]
pub struct ListHead<'w> {
    /// Up to its "if".
    pub effect: Words<'w>,
    pub marker: Span,
    pub is_unless: bool,
    /// `None` if it says neither "any" nor "all".
    pub needs_all: Option<bool>,
}

impl<'w> Words<'w> {
    pub fn list_head(&self) -> Option<ListHead<'w>> {
        let end = self.tokens.iter().rposition(|token| token.term == Term::LeftBracket).unwrap_or(self.tokens.len());
        let marker = self.tokens[..end].iter().rposition(|token| matches!(token.term, Term::If | Term::Unless))?;
        let (effect, tail) = (self.with(self.tokens[..marker].to_vec()), self.part(marker + 1..end));
        let needs_all = tail.tokens.iter().find_map(|token| match &*self.text(token).to_lowercase() {
            "all" | "all of" | "both" | "each" | "each of" | "every" => Some(true),
            "any" | "either" | "one" => Some(false),
            _ => None,
        });
        let is_pointer = tail.has(&[Term::Following])
            || (needs_all.is_some() && !tail.has_class(&[Class::State, Class::Quantity, Class::Scene]))
            || tail.tokens.iter().all(|token| token.term == Term::Colon || token.class == Class::Empty);
        let is_plain = (tail.tokens.iter())
            .all(|token| (token.class != Class::Qualifier || token.term == Term::Apply) && token.number.over <= 1);
        let (marker, is_unless) = (self.tokens[marker].span, self.term(marker) == Term::Unless);
        (is_pointer && is_plain && effect.changes_number()).then_some(ListHead { effect, marker, is_unless, needs_all })
    }

    /// A bullet's own words, and whether the mark after them says "and" (`true`) or "or".
    pub fn split_list_marks(&self) -> (Words<'_>, Option<bool>) {
        let is_mark = |token: &&Token| matches!(token.term, Term::And | Term::Or | Term::Comma | Term::Stop);
        let end = self.tokens.len() - self.tokens.iter().rev().take_while(is_mark).count();
        let conjunction = self.tokens[end..].iter().find(|mark| matches!(mark.term, Term::And | Term::Or));
        (self.part(..end), conjunction.map(|word| word.term == Term::And))
    }

    /// The words as they would be read after an "if".
    pub fn as_claims(&self) -> Option<Claims> {
        let marker = Token { term: Term::If, class: Class::Qualifier, ..*self.tokens.first()? };
        let segments = self.with([marker].into_iter().chain(self.tokens.iter().copied()).collect()).parse()?;
        let [segment] = &segments[..] else { return None };
        let [phrase] = &segment.phrases[..] else { return None };
        if let Part::Condition(claims) = &*phrase.part { Some(claims.clone()) } else { None }
    }

    /// Whether they have a result of a die, such as "On a 6" or "1-2:", where a clause starts.
    pub fn has_die_result(&self) -> bool {
        let opens_clause =
            |at: usize| matches!(self.term(at.wrapping_sub(1)), Term::End | Term::Comma | Term::Stop | Term::Colon);
        let is_result = |at: usize| {
            matches!(
                [0, 1, 2, 3].map(|ahead| self.term(at + ahead)),
                [Term::On, Term::A, Term::Number | Term::Roll, _]
                    | [Term::On, Term::Number, ..]
                    | [Term::Number, Term::Through, Term::Number, Term::Colon]
                    | [Term::Number, Term::OrMore, Term::Colon, _]
            )
        };
        (0..self.tokens.len()).any(|at| is_result(at) && opens_clause(at))
    }

    /// Where results are given, "Roll 1 dice" rolls a die of the rule's own, and sets no value.
    pub fn name_own_die(&mut self) {
        let is_roll = |at: usize| {
            matches!(self.term(at.wrapping_sub(1)), Term::End | Term::Comma | Term::Colon)
                && self.term(at) == Term::Roll
                && self.term(at + 2) == Term::Dice
                && (self.term(at + 1) == Term::A || self.tokens[at + 1].number == Ratio::ONE)
        };
        if let Some(at) = (0..self.tokens.len()).find(|&at| is_roll(at)) {
            let die = &mut self.tokens.to_mut()[at + 2];
            (die.term, die.number) = (Term::Die, Ratio { over: 6, under: 1 });
        }
    }

    /// The words of "Shaken?" or "When: shaken", which ask about the game. Any other question is put to the reader.
    pub fn question(&self) -> Option<Words<'_>> {
        if [self.term(0), self.term(1)] == [Term::If, Term::Colon] && !self.changes_number() {
            return Some(self.part(2..));
        }
        let words = self.part(..self.tokens.len().checked_sub(1)?);
        let own = || words.tokens.iter().filter(|token| token.class == Class::Open).count();
        let asks_of_game = || {
            own() <= 1 && words.has_class(&[Class::State, Class::Scene, Class::Fact, Class::Quantity, Class::Number])
        };
        (self.text(self.tokens.last()?) == "?" && asks_of_game()).then_some(words)
    }
}
