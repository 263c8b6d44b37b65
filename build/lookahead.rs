//! What the rest of a sentence must hold for a pattern to match there. Most patterns can so be passed over untried.

use std::collections::BTreeMap;

use crate::grammar::{Grammar, Pattern};
use crate::terms::{END, Terms};

#[derive(Clone, PartialEq, Eq)]
pub struct Guard {
    /// The next term must be one of these.
    pub first: Terms,
    /// And one of these must be somewhere ahead.
    pub needed: Terms,
}

/// How a match can begin.
#[derive(Clone, Default, PartialEq)]
struct Start {
    terms: Terms,
    /// It may match while taking nothing, and so before any term.
    may_be_empty: bool,
}

pub struct Lookahead<'g> {
    terms: &'g Terms,
    starts: BTreeMap<&'g str, Start>,
    needs: BTreeMap<&'g str, Terms>,
}

impl<'g> Lookahead<'g> {
    /// Rules refer to each other in circles, so what is known of each is refined until none changes.
    pub fn new(grammar: &'g Grammar, terms: &'g Terms) -> Self {
        let mut known = Self { terms, starts: BTreeMap::new(), needs: BTreeMap::new() };
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (name, rule) in grammar {
                let (start, needed) = (known.start(&rule.pattern), known.needed(&rule.pattern));
                has_changed |= known.starts.insert(name, start.clone()) != Some(start);
                if needed.len() < known.needs.get(name.as_str()).unwrap_or(terms).len() {
                    known.needs.insert(name, needed);
                    has_changed = true;
                }
            }
        }
        known
    }

    /// `None` for a pattern that could match anywhere.
    pub fn guard(&self, pattern: &Pattern) -> Option<Guard> {
        let start = self.start(pattern);
        (!start.may_be_empty).then(|| Guard { first: start.terms, needed: self.needed(pattern) })
    }

    fn start(&self, pattern: &Pattern) -> Start {
        let one_of = |terms| Start { terms, may_be_empty: false };
        let nothing = Start { terms: Terms::new(), may_be_empty: true };
        match pattern {
            Pattern::Term(term) => one_of([term.clone()].into()),
            Pattern::End => one_of([END.to_owned()].into()),
            Pattern::AnyTerm => one_of(self.terms.iter().filter(|term| *term != END).cloned().collect()),
            Pattern::Rule(name) => self.starts.get(name.as_str()).cloned().unwrap_or_default(),
            Pattern::Ahead { wanted: true, pattern } => self.start(pattern),
            Pattern::Ahead { wanted: false, .. } => nothing,
            Pattern::Optional(inner) | Pattern::Repeated(inner) => Start { may_be_empty: true, ..self.start(inner) },
            Pattern::Choice(choices) => choices.iter().fold(Start::default(), |so_far, choice| {
                let next = self.start(choice);
                Start { terms: &so_far.terms | &next.terms, may_be_empty: so_far.may_be_empty || next.may_be_empty }
            }),
            Pattern::Sequence(parts) => parts.iter().fold(nothing, |so_far, part| {
                if !so_far.may_be_empty {
                    return so_far;
                }
                let next = self.start(part);
                Start { terms: &so_far.terms | &next.terms, ..next }
            }),
        }
    }

    /// A few terms, of which every match has one. At worst it is all of them, since the end is always ahead.
    fn needed(&self, pattern: &Pattern) -> Terms {
        let needed = match pattern {
            Pattern::Term(term) => Some([term.clone()].into()),
            Pattern::Rule(name) => self.needs.get(name.as_str()).cloned(),
            Pattern::Ahead { wanted: true, pattern } => Some(self.needed(pattern)),
            Pattern::Choice(choices) => Some(choices.iter().flat_map(|choice| self.needed(choice)).collect()),
            // Of equals the last, which the first term says least about.
            Pattern::Sequence(parts) => parts.iter().rev().map(|part| self.needed(part)).min_by_key(Terms::len),
            _ => None,
        };
        needed.unwrap_or_else(|| self.terms.clone())
    }
}
