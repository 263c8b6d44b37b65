//! A grammar as Rust: each rule is a function that drives a `Matcher`, and says whether it matched.

use crate::grammar::{END, Grammar, OTHER, Pattern};

pub fn module(grammar: &Grammar) -> String {
    let named = grammar.rules.iter().filter(|(_, rule)| !rule.is_silent).map(|(name, _)| name.clone());
    let numbered = grammar.terms.iter().map(|term| format!("{term:?} => {}", number(grammar, term)));
    let functions = grammar.rules.iter().map(|(name, rule)| {
        let mut body = test(grammar, &rule.pattern);
        if !rule.is_silent {
            body = guarded(grammar, &rule.pattern, format!("m.node(Rule::{name}, |m| {body})"));
        }
        format!("pub fn {name}(m: &mut Matcher) -> bool {{ {body} }}")
    });
    format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rule {{ {} }}
        pub const END: u8 = {};
        pub fn term_number(term: &str) -> u8 {{ match term {{ {}, _ => {} }} }}
        {}",
        joined(named, ", "),
        number(grammar, END),
        joined(numbered, ", "),
        number(grammar, OTHER),
        joined(functions, "\n"),
    )
}

/// An expression that is true if the pattern matches, and otherwise leaves the matcher as it was.
fn test(grammar: &Grammar, pattern: &Pattern) -> String {
    let each = |patterns: &[Pattern], operator| joined(patterns.iter().map(|part| test(grammar, part)), operator);
    match pattern {
        Pattern::Term(_) | Pattern::AnyTerm => guarded(grammar, pattern, "m.advance()".to_owned()),
        Pattern::End => "m.next() == END".to_owned(),
        Pattern::Rule(name) => guarded(grammar, pattern, format!("{name}(m)")),
        Pattern::Sequence(parts) => guarded(grammar, pattern, format!("m.attempt(|m| {})", each(parts, " && "))),
        Pattern::Choice(choices) => guarded(grammar, pattern, format!("({})", each(choices, " || "))),
        Pattern::Optional(inner) => format!("({} || true)", test(grammar, inner)),
        Pattern::Repeated(inner) => format!("m.repeat(|m| {})", test(grammar, inner)),
        Pattern::Ahead { wanted, pattern } => format!("(m.peek(|m| {}) == {wanted})", test(grammar, pattern)),
    }
}

fn guarded(grammar: &Grammar, pattern: &Pattern, test: String) -> String {
    let start = grammar.start(pattern);
    if start.may_be_empty {
        return test;
    }
    let numbers = start.terms.iter().map(|term| number(grammar, term).to_string());
    format!("(matches!(m.next(), {}) && {test})", joined(numbers, " | "))
}

fn number(grammar: &Grammar, term: &str) -> usize {
    grammar.terms.iter().take_while(|known| *known != term).count()
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}
