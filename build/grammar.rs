//! Reads a pest grammar whose literals are whole terms.

use std::collections::BTreeMap;

use pest_meta::ast::{Expr, RuleType};
use pest_meta::{parser, validator};

use crate::terms::Terms;

/// The rule that takes any one term.
const ANY_TERM: &str = "word";

pub type Grammar = BTreeMap<String, Rule>;

pub struct Rule {
    pub is_silent: bool,
    pub pattern: Pattern,
}

pub enum Pattern {
    Term(String),
    AnyTerm,
    End,
    Rule(String),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Optional(Box<Pattern>),
    Repeated(Box<Pattern>),
    Ahead { wanted: bool, pattern: Box<Pattern> },
}

/// pest reads and validates the text, so a mistake in it gets pest's own report.
pub fn read(text: &str, terms: &Terms) -> Result<Grammar, String> {
    let report = |errors: Vec<_>| crate::joined(errors, "\n");
    let pairs = parser::parse(parser::Rule::grammar_rules, text).map_err(|error| report(vec![error]))?;
    validator::validate_pairs(pairs.clone()).map_err(report)?;

    let written = parser::consume_rules(pairs).map_err(report)?.into_iter().filter(|rule| rule.name != ANY_TERM);
    let rules = written.map(|rule| {
        let pattern = pattern(&rule.expr, terms).map_err(|fault| format!("{}: {fault}", rule.name))?;
        Ok((rule.name, Rule { is_silent: rule.ty == RuleType::Silent, pattern }))
    });
    rules.collect()
}

fn pattern(expr: &Expr, terms: &Terms) -> Result<Pattern, String> {
    let inner = |expr| pattern(expr, terms);
    Ok(match expr {
        Expr::Str(literal) => {
            let term = literal.strip_suffix(' ').filter(|term| terms.contains(*term));
            Pattern::Term(term.ok_or(format!("{literal:?} is not a term of the vocabulary and a space"))?.to_owned())
        }
        Expr::Ident(name) => match name.as_str() {
            ANY_TERM => Pattern::AnyTerm,
            "EOI" => Pattern::End,
            _ if name.starts_with(char::is_uppercase) => return Err(format!("pest's {name} does not work on terms")),
            _ => Pattern::Rule(name.clone()),
        },
        Expr::Seq(left, right) => Pattern::Sequence(match (inner(left)?, inner(right)?) {
            (Pattern::Sequence(parts), last) => parts.into_iter().chain([last]).collect(),
            (first, second) => vec![first, second],
        }),
        Expr::Choice(left, right) => Pattern::Choice(match (inner(left)?, inner(right)?) {
            (Pattern::Choice(choices), last) => choices.into_iter().chain([last]).collect(),
            (first, second) => vec![first, second],
        }),
        Expr::Opt(expr) => Pattern::Optional(inner(expr)?.into()),
        Expr::Rep(expr) => Pattern::Repeated(inner(expr)?.into()),
        Expr::RepOnce(expr) => Pattern::Sequence(vec![inner(expr)?, Pattern::Repeated(inner(expr)?.into())]),
        Expr::PosPred(expr) => Pattern::Ahead { wanted: true, pattern: inner(expr)?.into() },
        Expr::NegPred(expr) => Pattern::Ahead { wanted: false, pattern: inner(expr)?.into() },
        other => return Err(format!("{other:?} works on characters, and this grammar has only terms")),
    })
}
