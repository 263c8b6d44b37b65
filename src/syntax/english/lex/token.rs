//! A term, and the words that it stands for.

use super::term::Term;
use crate::source::Span;

/// How a term bears on a sentence that does not parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Empty,
    Operation,
    Value,
    Quantity,
    Number,
    Qualifier,
    State,
    /// An open word that names terrain, weather or a time of day.
    Scene,
    /// An open word for another fact of the table top: a leader, or the unit's past.
    Fact,
    Plain,
    /// Not in the vocabulary.
    Open,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratio {
    pub over: i64,
    pub under: i64,
}

impl Ratio {
    pub const ONE: Self = Self { over: 1, under: 1 };
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub term: Term,
    pub class: Class,
    pub number: Ratio,
    pub span: Span,
}

impl Token {
    pub fn plain(term: Term, span: Span) -> Self {
        Self { term, class: Class::Plain, number: Ratio::default(), span }
    }

    /// A word that the vocabulary does not have.
    pub fn open(span: Span) -> Self {
        Self { term: Term::Open, class: Class::Open, number: Ratio::default(), span }
    }
}
