//! The line above a list of bullets. It puts its condition and its subject on each, or takes its conditions from them.

use super::clause::{self, Clause};
use super::owner::mentions_this;
use super::scope::Scope;
use super::sharing::{self, Context};
use super::{Meant, Stop, UNKNOWN, prose};
use crate::logic::Logic;
use crate::source::Span;
use crate::syntax::english::{
    self, Claim, Claims, Class, Head, Link, Part, Particle, Phrase, Term, Token, UnitPhrase, Verb,
};

pub fn context(clauses: Vec<Clause>) -> Meant<Context> {
    let mut phrases: Vec<_> = clauses.into_iter().flat_map(|clause| clause.phrases).collect();
    if let Some(stray) = phrases.iter().find(|phrase| matches!(*phrase.part, Part::Stray)) {
        return Err(Stop::at(stray.span, UNKNOWN));
    }
    let announces = |phrase: &Phrase| {
        phrase.part.is_verb(&[
            Verb::Apply,
            Verb::Give,
            Verb::Get,
            Verb::Have,
            Verb::Gain,
            Verb::Suffer,
            Verb::Be,
            Verb::Use,
            Verb::Suffered,
        ])
    };
    let is_following = |phrase: &Phrase| phrase.part.is(Particle::Following);
    let is_announcement = phrases.iter().any(is_following) || phrases.last().is_some_and(announces);
    phrases.retain(|phrase| {
        !(is_announcement && announces(phrase)
            || is_following(phrase)
            || matches!(*phrase.part, Part::Filler | Part::Anaphor))
    });

    let mut opening = phrases.split_off(sharing::lead_length(&phrases));
    phrases.extend(
        opening
            .extract_if(.., |phrase| matches!(*phrase.part, Part::Condition(_) | Part::Circumstance(_) | Part::Pause)),
    );
    let faces_this = opening.iter().any(|phrase| phrase.part.is_unit_after(&[Link::Against, Link::At]));
    // "… apply to a unit in square" is a condition on this unit. An enemy stays, as the bullets' subject.
    if let Some(Phrase { part, span }) = opening.first().cloned()
        && let Part::Mention(Link::To | Link::For | Link::None | Link::By | Link::On, unit) = &*part
    {
        let is_faced = mentions_this(&unit.facts) || (unit.head == Head::Unsided && faces_this);
        if (unit.head.is_this_or_pronoun() || unit.head == Head::Unsided) && !is_faced {
            let subjects = Some(Logic::Is(UnitPhrase { head: Head::This, ..unit.clone() }));
            let claim = Claim::About { subjects, says: Logic::ALWAYS, span };
            phrases.push(Phrase::new(Part::Condition(Logic::Is(claim)), span));
            opening.remove(0);
        } else {
            opening[0] = Phrase::new(Part::Mention(Link::None, unit.clone()), span);
        }
    }
    Ok(Context { lead_in: phrases, opening, previous: Vec::new() })
}

/// "Add 1 to its Melee value if any of the following is true:", and its bullets so far.
pub struct ConditionList {
    /// The lead-in's place among the item's sentences.
    pub reading: usize,
    /// Up to its "if".
    pub tokens: Vec<Token>,
    marker: Token,
    /// `None` until the lead-in or a bullet says "any" or "all".
    needs_all: Option<bool>,
    claims: Vec<Claims>,
}

impl ConditionList {
    pub fn open(tokens: &[Token], reading: usize, scope: &Scope<'_>) -> Option<Self> {
        let marker = tokens.iter().rposition(|token| matches!(token.term, Term::If | Term::Unless))?;
        let (effect, tail) = (&tokens[..marker], &tokens[marker + 1..]);
        let is_pointer = tail.iter().any(|token| token.term == Term::Following)
            || tail.iter().all(|token| token.term == Term::Colon || token.class == Class::Empty);
        let needs_all = tail.iter().find_map(|token| match &*scope.text(token.span).to_lowercase() {
            "all" | "all of" | "both" | "each" => Some(true),
            "any" | "either" | "one" => Some(false),
            _ => None,
        });
        let is_plain = !tail
            .iter()
            .any(|token| token.class == Class::Qualifier && token.term != Term::Apply || token.number.over > 1);
        (is_pointer && is_plain && prose::changes_number(effect)).then(|| Self {
            reading,
            tokens: effect.to_vec(),
            marker: tokens[marker],
            needs_all,
            claims: Vec::new(),
        })
    }

    /// The lead-in's clauses, under every bullet so far.
    pub fn add(&mut self, tokens: &[Token], span: Span, scope: &Scope<'_>) -> Meant<Vec<Clause>> {
        let unread = |why| Stop::at(self.marker.span, why);
        let (words, marks) = split_list_marks(tokens);
        let conjunction = marks.iter().find(|mark| matches!(mark.term, Term::And | Term::Or));
        self.needs_all = self.needs_all.or(conjunction.map(|word| word.term == Term::And));

        let claims = as_claims(words, scope);
        // One that is not understood spoils the list for good.
        self.claims.push(claims.unwrap_or(Logic::Is(Claim::Mixed(span))));
        let claims = match self.needs_all {
            _ if self.claims.len() > crate::limits::CONDITION_TESTS => {
                return Err(unread("its conditions are too many"));
            }
            None if self.claims.len() > 1 => {
                return Err(unread("say whether any or all of the conditions below must hold"));
            }
            Some(false) => Logic::Any(self.claims.clone()),
            _ => Logic::All(self.claims.clone()),
        };
        let mut clauses =
            clause::clauses(english::parse(&self.tokens, scope.source).unwrap_or_default(), None, scope.source);
        let part = Part::Condition(claims.negated_if(self.marker.term == Term::Unless));
        clauses.last_mut().ok_or_else(|| unread(UNKNOWN))?.phrases.push(Phrase::new(part, self.marker.span));
        Ok(clauses)
    }
}

/// The words as they would be read after an "if".
fn as_claims(tokens: &[Token], scope: &Scope<'_>) -> Option<Claims> {
    let marker = Token { term: Term::If, class: Class::Qualifier, ..*tokens.first()? };
    let condition: Vec<_> = [marker].into_iter().chain(tokens.iter().copied()).collect();
    let [segment] = &english::parse(&condition, scope.source)?[..] else { return None };
    let [phrase] = &segment.phrases[..] else { return None };
    if let Part::Condition(claims) = &*phrase.part { Some(claims.clone()) } else { None }
}

/// A bullet's words, and the "; and" that joins it to the next.
pub fn split_list_marks(tokens: &[Token]) -> (&[Token], &[Token]) {
    let marks = tokens
        .iter()
        .rev()
        .take_while(|token| matches!(token.term, Term::And | Term::Or | Term::Comma | Term::Stop))
        .count();
    tokens.split_at(tokens.len() - marks)
}

/// "Shaken? Lose a die." A question is the condition of the next sentence, or leaves it unread.
pub fn question(tokens: &[Token], span: Span, scope: &Scope<'_>) -> Option<Phrase> {
    let (_, words) = tokens.split_last().filter(|(mark, _)| scope.source.slice(mark.span).text == "?")?;
    Some(Phrase::new(as_claims(words, scope).map_or(Part::Stray, Part::Condition), span))
}
