//! A sentence's parse tree, as lowering walks it.

use super::matcher::{Matched, Rule};
use crate::source::Span;
use crate::syntax::english::lex::{Ratio, Term, Token};

#[derive(Clone, Copy)]
pub struct Node<'t> {
    /// Its own match, and then those inside it.
    matches: &'t [Matched],
    /// The whole sentence's.
    tokens: &'t [Token],
}

impl<'t> Node<'t> {
    pub fn root(matches: &'t [Matched], tokens: &'t [Token]) -> Self {
        Self { matches, tokens }
    }

    pub fn rule(self) -> Rule {
        self.matches[0].rule
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let mut rest = &self.matches[1..];
        std::iter::from_fn(move || {
            let matches = rest.split_off(..=usize::from(rest.first()?.inner))?;
            Some(Self { matches, ..self })
        })
    }

    pub fn only_child(self) -> Option<Self> {
        let matches = &self.matches[1..];
        (usize::from(matches.first()?.inner) + 1 == matches.len()).then_some(Self { matches, ..self })
    }

    pub fn child(self, rule: Rule) -> Option<Self> {
        self.children().find(|child| child.rule() == rule)
    }

    /// The first at any depth.
    pub fn inner(self, rule: Rule) -> Option<Self> {
        let at = self.matches.iter().skip(1).position(|found| found.rule == rule)? + 1;
        Some(Self { matches: &self.matches[at..=at + usize::from(self.matches[at].inner)], ..self })
    }

    pub fn has(self, rule: Rule) -> bool {
        self.child(rule).is_some()
    }

    pub fn tokens(self) -> &'t [Token] {
        &self.tokens[self.matches[0].from.into()..self.matches[0].to.into()]
    }

    pub fn terms(self) -> impl Iterator<Item = Term> {
        self.tokens().iter().map(|token| token.term)
    }

    pub fn has_term(self, wanted: Term) -> bool {
        self.terms().any(|term| term == wanted)
    }

    pub fn first_term(self) -> Term {
        self.tokens().first().map_or(Term::End, |token| token.term)
    }

    pub fn last_term(self) -> Term {
        self.tokens().last().map_or(Term::End, |token| token.term)
    }

    pub fn span(self) -> Span {
        let tokens = self.tokens();
        tokens.first().zip(tokens.last()).map(|(first, last)| first.span.to(last.span)).unwrap_or_default()
    }

    /// Of one that is a term and then a pair of brackets.
    pub fn inside_brackets(self) -> Option<Span> {
        let [_, open, .., close] = self.tokens() else { return None };
        Some(Span::new(open.span.end, close.span.start))
    }

    /// The value of the number that it ends in.
    pub fn number(self) -> Option<Ratio> {
        self.tokens().last().map(|token| token.number)
    }

    pub fn whole(self) -> Option<i64> {
        self.number().filter(|number| number.under == 1).map(|number| number.over)
    }
}
