//! The reason or motto that an author puts before a rule: "Poor powder, so …", "Crack shots: …".
//!
//! It is prose only if it adds no condition. "Rough ground: -1 Melee" keeps its first words, and is reported.

use super::nickname::is_category;
use super::prose;
use super::scope::Scope;
use crate::syntax::english::{Class, Term, Token};

const MOST_WORDS: usize = 20;

/// The preface, which may be empty, and the rule after it.
pub fn split<'t>(tokens: &'t [Token], scope: &Scope<'_>) -> (&'t [Token], &'t [Token]) {
    let mut start = 0;
    for end in 1..tokens.len().min(MOST_WORDS) {
        let (words, rule) = (&tokens[start..end], &tokens[end + 1..]);
        let Some(mark) = Mark::of(&tokens[end], words) else { continue };
        let is_prose = Preface::new(words, rule, scope).is_some_and(|preface| preface.is_prose_before(mark));
        if is_prose && (prose::changes_number(rule) || prose::has(rule, &[Term::Following])) {
            start = end + 1;
        }
    }
    tokens.split_at(start)
}

/// A lead-in that only describes the unit: "The carronades of this battery are governed by the following rules:".
pub fn only_announces(tokens: &[Token], scope: &Scope<'_>) -> bool {
    let is_announcing = |token: &Token| matches!(token.term, Term::Following | Term::Benefit | Term::Apply);
    let words: Vec<_> = tokens.iter().copied().filter(|token| !is_announcing(token)).collect();
    let says_more = |lead_in: Preface| {
        lead_in.words.iter().any(|word| word.class == Class::Operation || lead_in.adds_condition(word))
    };
    prose::has(tokens, &[Term::Following])
        && prose::has(tokens, &[Term::This])
        && !prose::has(tokens, &[Term::Against, Term::With, Term::Not])
        && !Preface::new(&words, &[], scope).is_none_or(says_more)
}

/// What ends a preface.
#[derive(Clone, Copy)]
enum Mark {
    So,
    Colon,
    Comma,
}

impl Mark {
    fn of(token: &Token, before: &[Token]) -> Option<Self> {
        match token.term {
            Term::So => Some(Self::So),
            Term::That if before.first()?.term == Term::SuchIs => Some(Self::So),
            Term::Colon => Some(Self::Colon),
            // "Damp powder = half Fire", but not "Fire = 2".
            Term::Become
                if token.span.len() == "=".len() && before.iter().all(|word| word.class != Class::Quantity) =>
            {
                Some(Self::Colon)
            }
            Term::Comma => Some(Self::Comma),
            _ => None,
        }
    }
}

struct Preface<'p> {
    /// There is at least one.
    words: Vec<Token>,
    rule: &'p [Token],
    scope: &'p Scope<'p>,
}

impl<'p> Preface<'p> {
    /// `None` for words that have an effect or an exception, or nothing of the author's own.
    fn new(tokens: &[Token], rule: &'p [Token], scope: &'p Scope<'p>) -> Option<Self> {
        let is_colour = prose::has(tokens, &[Term::Open, Term::Weapon, Term::Men, Term::Although])
            && !prose::has(tokens, &[Term::Choose, Term::Die, Term::Following, Term::Unless, Term::Except])
            && !tokens
                .windows(2)
                .any(|pair| matches!(pair[0].term, Term::Comma | Term::But) && pair[1].term == Term::If)
            && !prose::states_effect(tokens);
        let words = tokens.iter().filter(|token| token.class != Class::Empty && token.term != Term::Comma);
        is_colour.then(|| Self { words: words.copied().collect(), rule, scope })
    }

    fn is_prose_before(&self, mark: Mark) -> bool {
        let first = &self.words[0];
        match mark {
            _ if matches!(first.term, Term::Because | Term::SuchIs | Term::Although) => true,
            _ if prose::has(&self.words, &[Term::If]) => false,
            _ if self.has_condition_phrase() || self.names_antecedent() => false,
            Mark::So => {
                !((self.opens_as_condition() || first.class == Class::State)
                    && self.words.iter().any(|word| self.adds_condition(word)))
            }
            _ if self.opens_as_condition() => false,
            Mark::Colon if self.is_statement() => true,
            Mark::Comma if first.term == Term::Being => {
                !self.words.iter().any(|word| self.is_state(word) && !self.recurs(word))
            }
            _ if self.words.iter().any(|word| self.adds_condition(word)) => false,
            Mark::Colon => !self.is_only_categories() && (self.words.len() > 1 || !self.is_participle(first)),
            Mark::Comma => {
                self.opens_as_reason()
                    || (self.is_noun_phrase() && self.rule.first().is_none_or(|next| next.term != Term::That))
            }
        }
    }

    fn text(&self, word: &Token) -> &str {
        self.scope.source.slice(word.span).text
    }

    fn opens_as_condition(&self) -> bool {
        matches!(
            self.words[0].term,
            Term::In
                | Term::On
                | Term::At
                | Term::From
                | Term::Behind
                | Term::After
                | Term::Before
                | Term::With
                | Term::For
                | Term::Against
                | Term::Firing
                | Term::Fight
                | Term::But
                | Term::Within
                | Term::Under
        )
    }

    /// "in square" or "against cavalry", which the rule does not say again.
    fn has_condition_phrase(&self) -> bool {
        self.words.windows(2).any(|pair| match (pair[0].term, &pair[1]) {
            (Term::In, place) => {
                (self.is_state(place) || place.term == Term::Cover) && place.term != Term::Charge && !self.recurs(place)
            }
            (Term::Against, enemy) => !self.recurs(enemy),
            _ => false,
        })
    }

    /// "Guards despise militia: +1 against them" needs its first words.
    fn names_antecedent(&self) -> bool {
        let is_unit = |word: &Token| word.class == Class::State || is_category(word, self.scope);
        self.rule.windows(2).any(|pair| pair[0].term == Term::Against && pair[1].term == Term::Them)
            && self.words[1..].last().is_some_and(|last| is_unit(last) && !self.recurs(last))
    }

    /// A word that the rule says again is not lost with the preface: "Thin red line: +2 Melee in line".
    fn recurs(&self, word: &Token) -> bool {
        self.rule.iter().any(|other| {
            other.term == word.term
                && (word.term != Term::Open || self.text(other).eq_ignore_ascii_case(self.text(word)))
        })
    }

    /// In a title such as "The Old Square" it is part of a name.
    fn is_state(&self, word: &Token) -> bool {
        let is_capital = |word: &Token| self.text(word).starts_with(char::is_uppercase);
        word.class == Class::State
            && !(is_capital(word) && self.words.iter().filter(|word| is_capital(word)).count() > 1)
    }

    fn adds_condition(&self, word: &Token) -> bool {
        let could_say_when = self.is_state(word)
            || (word.class == Class::Qualifier && !matches!(word.term, Term::Not | Term::Can | Term::Against))
            || matches!(
                word.term,
                Term::Melee
                    | Term::Support
                    | Term::Cover
                    | Term::Range
                    | Term::Vague
                    | Term::First
                    | Term::Turn
                    | Term::Near
            )
            || matches!(
                word.term,
                Term::Enemy | Term::Attacking | Term::Attacked | Term::FiredOn | Term::Defend | Term::Roll
            );
        let is_scenery = matches!(word.term, Term::Open | Term::Vague | Term::First | Term::Turn | Term::Front)
            && self.is_anecdote();
        could_say_when && !is_scenery && (word.term == Term::Only || !self.recurs(word))
    }

    /// "Fog on the Landgrafenberg", "Never trained for village fighting": no player could say whether that holds now.
    fn is_anecdote(&self) -> bool {
        let is_capital = |word: &Token| self.text(word).starts_with(char::is_uppercase);
        let is_title_case = self.words.iter().filter(|word| word.class == Class::Qualifier).any(is_capital)
            && self.words[0].class != Class::Qualifier;
        let has_proper_name = self.words[1..].iter().any(|word| word.class == Class::Open && is_capital(word));
        (has_proper_name && !is_title_case) || self.text(&self.words[0]) == "Never"
    }

    /// "Cossacks won't face formed foot". Its subject is a name, where that of "Target is shaken" is not.
    fn is_statement(&self) -> bool {
        let is_name = |word: &&Token| {
            word.class == Class::Open
                || matches!(word.term, Term::ApostropheS | Term::Men | Term::Weapon | Term::Unit | Term::Column)
        };
        let name = self.words.iter().take_while(is_name).count();
        match &self.words[name..] {
            _ if self.words[0].class != Class::Open => false,
            // "Colonel is near" could be a condition.
            [be, rest @ ..] if be.term == Term::Be => name > 1 && !rest.iter().any(|word| self.adds_condition(word)),
            [verb, _, ..] => {
                matches!(verb.term, Term::Not | Term::Can | Term::Dice)
                    && self.text(&self.words[name - 1]).ends_with('s')
            }
            _ => false,
        }
    }

    fn is_only_categories(&self) -> bool {
        self.words.iter().all(|word| is_category(word, self.scope))
    }

    fn is_participle(&self, word: &Token) -> bool {
        ["ed", "ing", "ly"].iter().any(|ending| self.text(word).ends_with(ending))
    }

    /// "As veterans", "Hardened by years of war", "Fresh from the depot"
    fn opens_as_reason(&self) -> bool {
        match (self.words[0].term, self.words.get(1).map(|second| second.term)) {
            (Term::Have | Term::As, _) | (Term::Open, Some(Term::From)) => true,
            (Term::Open, Some(Term::With | Term::By | Term::To | Term::As | Term::For | Term::In)) => {
                self.is_participle(&self.words[0])
            }
            _ => false,
        }
    }

    /// "Raw recruits", "Ox-drawn siege train", but not "Badly led".
    fn is_noun_phrase(&self) -> bool {
        let [first, .., last] = &self.words[..] else { return false };
        let is_plain = |word: &Token| {
            matches!(
                word.term,
                Term::Open
                    | Term::Men
                    | Term::Weapon
                    | Term::Shot
                    | Term::Army
                    | Term::ApostropheS
                    | Term::With
                    | Term::Of
                    | Term::And
                    | Term::From
                    | Term::The
            )
        };
        let ends_in_noun = last.term == Term::Men
            || self.text(last).ends_with('s')
            || self.text(last).starts_with(char::is_uppercase)
            || (self.words.len() > 2 && !self.is_participle(first) && !self.is_participle(last));
        ends_in_noun && self.words.iter().all(is_plain) && !self.is_only_categories()
    }
}
