//! A pest grammar over terms, and the terms that each of its expressions can start with.

use std::collections::{BTreeMap, BTreeSet};

use pest_meta::ast::{Expr, RuleType};
use pest_meta::{parser, validator};

/// Stands for the end of the sentence.
pub const END: &str = "";
/// Stands for every term that the grammar does not name.
pub const OTHER: &str = " ";
/// The rule that takes any one term.
const ANY_TERM: &str = "word";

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

pub struct Rule {
    pub is_silent: bool,
    pub pattern: Pattern,
}

/// How a match can begin.
#[derive(Clone, Default, PartialEq)]
pub struct Start {
    pub terms: BTreeSet<String>,
    /// It may match while taking nothing, and so before any term.
    pub may_be_empty: bool,
}

pub struct Grammar {
    pub rules: BTreeMap<String, Rule>,
    pub terms: BTreeSet<String>,
    starts: BTreeMap<String, Start>,
}

impl Grammar {
    /// pest reads and validates the text, so a mistake in it gets pest's own report.
    pub fn read(text: &str) -> Result<Self, String> {
        let report = |errors: Vec<_>| errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
        let pairs = parser::parse(parser::Rule::grammar_rules, text).map_err(|error| report(vec![error]))?;
        validator::validate_pairs(pairs.clone()).map_err(report)?;

        let (mut rules, mut terms) = (BTreeMap::new(), BTreeSet::from([END, OTHER].map(String::from)));
        for rule in parser::consume_rules(pairs).map_err(report)?.into_iter().filter(|rule| rule.name != ANY_TERM) {
            let pattern = pattern(&rule.expr, &mut terms).map_err(|fault| format!("{}: {fault}", rule.name))?;
            rules.insert(rule.name, Rule { is_silent: rule.ty == RuleType::Silent, pattern });
        }
        let mut grammar = Self { rules, terms, starts: BTreeMap::new() };
        // Rules refer to each other in circles, so their starts grow until none changes.
        loop {
            let starts =
                grammar.rules.iter().map(|(name, rule)| (name.clone(), grammar.start(&rule.pattern))).collect();
            if starts == grammar.starts {
                return Ok(grammar);
            }
            grammar.starts = starts;
        }
    }

    pub fn start(&self, pattern: &Pattern) -> Start {
        let one_of = |terms| Start { terms, may_be_empty: false };
        let nothing = Start { terms: BTreeSet::new(), may_be_empty: true };
        match pattern {
            Pattern::Term(term) => one_of([term.clone()].into()),
            Pattern::End => one_of([END.to_owned()].into()),
            Pattern::AnyTerm => one_of(self.terms.iter().filter(|term| *term != END).cloned().collect()),
            Pattern::Rule(name) => self.starts.get(name).cloned().unwrap_or_default(),
            Pattern::Ahead { .. } => nothing,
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
}

/// Adds the terms that it meets to `terms`.
fn pattern(expr: &Expr, terms: &mut BTreeSet<String>) -> Result<Pattern, String> {
    let mut inner = |expr| pattern(expr, terms);
    Ok(match expr {
        Expr::Str(literal) => {
            let term = literal.strip_suffix(' ').filter(|term| !term.is_empty() && !term.contains(' '));
            let term = term.ok_or(format!("{literal:?} is not one term and a space"))?;
            terms.insert(term.to_owned());
            Pattern::Term(term.to_owned())
        }
        Expr::Ident(name) => match name.as_str() {
            ANY_TERM => Pattern::AnyTerm,
            "EOI" => Pattern::End,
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
