//! A run of a sentence's words. The reader asks it questions, and never looks at its terms.

use std::borrow::Cow;
use std::ops::RangeBounds;

use crate::source::{Slice, SourceFile, Span};
use crate::syntax::english::ast::Segment;
use crate::syntax::english::lex::{self, Class, Term, Token};
use crate::syntax::english::parse;
use crate::terms::{Arm, AttackKind, State};

/// The words that a sheet adds to the vocabulary.
pub trait Lexicon {
    fn has(&self, named: Named, words: &str) -> bool;
}

#[derive(Clone, Copy)]
pub enum Named {
    Rules,
    Option,
    RuleOrOption,
    Category,
}

/// A word that a reading must find a place for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    State(State),
    Arm(Arm),
    /// Terrain, weather or a time of day.
    Scene,
}

#[derive(Clone)]
pub struct Words<'w> {
    pub(super) tokens: Cow<'w, [Token]>,
    pub(super) source: &'w SourceFile,
    pub(super) lexicon: &'w dyn Lexicon,
}

impl<'w> Words<'w> {
    pub fn new(pieces: &[Slice<'_>], source: &'w SourceFile, lexicon: &'w dyn Lexicon) -> Self {
        let tokens = lex::tokens(pieces, &|span| lexicon.has(Named::RuleOrOption, source.slice(span).text));
        Self { tokens: tokens.into(), source, lexicon }
    }

    /// `None` if they are too many or too tangled, or their brackets do not pair up.
    pub fn parse(&self) -> Option<Vec<Segment>> {
        parse::parse(&self.tokens, self.source)
    }

    pub fn span(&self) -> Span {
        self.tokens.first().zip(self.tokens.last()).map(|(first, last)| first.span.to(last.span)).unwrap_or_default()
    }

    pub fn within(&self, span: Span) -> Words<'_> {
        let from = self.tokens.partition_point(|token| token.span.start < span.start);
        self.part(from..self.tokens.partition_point(|token| token.span.start < span.end).max(from))
    }

    /// Whether the sheet gives this meaning to the words at `span`.
    pub fn name(&self, named: Named, span: Span) -> bool {
        self.lexicon.has(named, self.source.slice(span).text)
    }

    /// The kind of attack that they speak of, if they speak of only one.
    pub fn kind_of_attack(&self) -> Option<AttackKind> {
        let is_fire = self.tokens.iter().any(|token| token.term.kind_of_attack() == Some(AttackKind::Fire));
        match (is_fire, self.has(&[Term::Melee, Term::Fight, Term::FightBack])) {
            (true, false) => Some(AttackKind::Fire),
            (false, true) => Some(AttackKind::Melee),
            _ => None,
        }
    }

    /// Whether they say "for the rest of the battle".
    pub fn is_lasting(&self) -> bool {
        self.has(&[Term::Lasting])
    }

    pub fn cues(&self) -> impl Iterator<Item = (Cue, Span)> {
        let cue = |at: usize| {
            Some(Cue::State(match self.term(at) {
                Term::Square => State::Square,
                Term::AttackColumn => State::AttackColumn,
                Term::MarchColumn => State::MarchColumn,
                Term::OpenOrder => State::OpenOrder,
                Term::Garrison => State::Garrison,
                Term::Shaken | Term::Unshaken => State::Shaken,
                Term::Flank | Term::Flanked | Term::Flanking | Term::Front => State::Flanked,
                Term::Charge | Term::Charging | Term::Charged => State::Assaulting,
                Term::FightBack => State::FightingBack,
                // "This cavalry" only names the unit.
                term if (term == Term::Open || term.arm().is_some()) && self.follows_this(at) => return None,
                Term::Open => {
                    return (self.tokens[at].class == Class::Scene && !self.has(&[Term::Garrison]))
                        .then_some(Cue::Scene);
                }
                term => return term.arm().map(Cue::Arm),
            }))
        };
        (0..self.tokens.len()).filter_map(move |at| Some((cue(at)?, self.tokens[at].span)))
    }

    fn follows_this(&self, at: usize) -> bool {
        let mut before = self.tokens[..at].iter().rev().map(|token| token.term);
        before.find(|term| !matches!(term, Term::Open | Term::Unit | Term::Of | Term::Free)) == Some(Term::This)
    }

    pub(super) fn part(&self, range: impl RangeBounds<usize>) -> Words<'_> {
        let tokens = &self.tokens[(range.start_bound().cloned(), range.end_bound().cloned())];
        Words { tokens: tokens.into(), source: self.source, lexicon: self.lexicon }
    }

    pub(super) fn with(&self, tokens: Vec<Token>) -> Words<'w> {
        Words { tokens: tokens.into(), source: self.source, lexicon: self.lexicon }
    }

    /// Less those that add nothing.
    pub(super) fn telling(&self) -> Words<'w> {
        self.with(self.tokens.iter().copied().filter(|token| token.class != Class::Empty).collect())
    }

    #[inline]
    pub(super) fn has(&self, terms: &[Term]) -> bool {
        self.tokens.iter().any(|token| terms.contains(&token.term))
    }

    pub(super) fn has_class(&self, classes: &[Class]) -> bool {
        self.tokens.iter().any(|token| classes.contains(&token.class))
    }

    pub(super) fn has_pair(&self, first: &[Term], second: &[Term]) -> bool {
        self.tokens.windows(2).any(|pair| first.contains(&pair[0].term) && second.contains(&pair[1].term))
    }

    pub(super) fn position(&self, terms: &[Term]) -> Option<usize> {
        self.tokens.iter().position(|token| terms.contains(&token.term))
    }

    /// `Term::End` past either end.
    pub(super) fn term(&self, at: usize) -> Term {
        self.tokens.get(at).map_or(Term::End, |token| token.term)
    }

    pub(super) fn text(&self, token: &Token) -> &'w str {
        self.source.slice(token.span).text
    }

    pub(super) fn is_capital(&self, token: &Token) -> bool {
        self.text(token).starts_with(char::is_uppercase)
    }

    /// "Feel No Pain 6+": a few words with capitals, and no sign.
    pub fn is_title(&self) -> bool {
        let outside = self.tokens.iter().take_while(|token| token.term != Term::LeftBracket).map(|token| token.span);
        let words = || self.source.slice(outside.clone().reduce(Span::to).unwrap_or_default()).words();
        let capitals = words().filter(|word| word.text.starts_with(char::is_uppercase)).count();
        (2..=4).contains(&capitals)
            && words().all(|word| !word.text.starts_with(char::is_lowercase))
            && !matches!(self.term(0), Term::Fight | Term::Firing | Term::Against)
            && !self.has(&[Term::Plus, Term::Minus, Term::Comma, Term::Inch])
            && !self.has_class(&[Class::State, Class::Scene])
    }

    pub(super) fn is_category(&self, token: &Token) -> bool {
        token.term == Term::Open && self.name(Named::Category, token.span)
    }
}
