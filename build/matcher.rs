//! A grammar as Rust: each rule is a function that drives a `Matcher`, and says whether it matched.
//!
//! The parser that pest_derive writes compares text, and tries every alternative at every word: many times the work.
//! This one tries a pattern only where its guard holds. It gives the same trees, which a test checks.

use crate::grammar::{Grammar, Pattern};
use crate::joined;
use crate::lookahead::{Guard, Lookahead};
use crate::terms::Terms;

pub fn rust(grammar: &Grammar, terms: &Terms) -> String {
    let mut writer = Writer { grammar, lookahead: Lookahead::new(grammar, terms), guards: Vec::new() };
    let functions = joined(grammar.keys().map(|name| writer.function(name)), "\n");
    let named = grammar.iter().filter(|(_, rule)| !rule.is_silent).map(|(name, _)| name);
    format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rule {{ {} }}
        pub type Guards = [u64; {}];
        pub static FIRST_OF: [Guards; {count}] = {:?};
        pub static NEEDED_BY: [Guards; {count}] = {:?};
        {functions}",
        joined(named, ", "),
        writer.guards.len().div_ceil(64),
        writer.table(terms, |guard| &guard.first),
        writer.table(terms, |guard| &guard.needed),
        count = terms.len(),
    )
}

struct Writer<'g> {
    grammar: &'g Grammar,
    lookahead: Lookahead<'g>,
    guards: Vec<Guard>,
}

impl Writer<'_> {
    /// Its callers test its guard.
    fn function(&mut self, name: &str) -> String {
        let rule = &self.grammar[name];
        let held = self.guard(&rule.pattern);
        let body = self.test(&rule.pattern, held);
        let body = if rule.is_silent { body } else { format!("m.node(Rule::{name}, |m| {body})") };
        format!("pub fn {name}(m: &mut Matcher) -> bool {{ {body} }}")
    }

    /// An expression that is true if the pattern matches, and otherwise leaves the matcher as it was. `held` is a guard
    /// that is known to hold there.
    fn test(&mut self, pattern: &Pattern, held: Option<usize>) -> String {
        let guard = self.guard(pattern);
        let here = guard.or(held);
        let test = match pattern {
            Pattern::Rule(name) if !self.is_one_term(pattern) => format!("{name}(m)"),
            Pattern::Choice(choices) if !self.is_one_term(pattern) => {
                format!("({})", joined(choices.iter().map(|choice| self.test(choice, here)), " || "))
            }
            Pattern::Term(_) | Pattern::AnyTerm | Pattern::Rule(_) | Pattern::Choice(_) => "m.advance()".to_owned(),
            Pattern::End => "true".to_owned(),
            Pattern::Sequence(parts) => {
                let parts = parts.iter().enumerate().map(|(at, part)| self.test(part, here.filter(|_| at == 0)));
                format!("m.attempt(|m| {})", joined(parts, " && "))
            }
            Pattern::Optional(inner) => format!("({} || true)", self.test(inner, here)),
            Pattern::Repeated(inner) => format!("m.repeat(|m| {})", self.test(inner, None)),
            Pattern::Ahead { wanted, pattern } => format!("(m.peek(|m| {}) == {wanted})", self.test(pattern, here)),
        };
        match guard {
            Some(number) if guard != held => format!("(m.passes({number}) && {test})"),
            _ => test,
        }
    }

    /// Whether it takes one term and makes no node, so that its guard is the whole test.
    fn is_one_term(&self, pattern: &Pattern) -> bool {
        match pattern {
            Pattern::Term(_) | Pattern::AnyTerm => true,
            Pattern::Rule(name) => self.grammar[name].is_silent && self.is_one_term(&self.grammar[name].pattern),
            Pattern::Choice(choices) => choices.iter().all(|choice| self.is_one_term(choice)),
            _ => false,
        }
    }

    fn guard(&mut self, pattern: &Pattern) -> Option<usize> {
        let guard = self.lookahead.guard(pattern)?;
        self.guards.iter().position(|known| *known == guard).or_else(|| {
            self.guards.push(guard);
            Some(self.guards.len() - 1)
        })
    }

    /// For each term, a bit for each guard that lists it.
    fn table(&self, terms: &Terms, listed: fn(&Guard) -> &Terms) -> Vec<Vec<u64>> {
        let bits = |guards: &[Guard], term| {
            guards.iter().rfold(0, |bits, guard| bits << 1 | u64::from(listed(guard).contains(term)))
        };
        terms.iter().map(|term: &String| self.guards.chunks(64).map(|guards| bits(guards, term)).collect()).collect()
    }
}
