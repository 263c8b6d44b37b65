//! Runs grammar/sentence.pest over a sentence's terms. Its rules are the functions that build/ writes.

pub use self::rules::Rule;
use self::rules::{FIRST_OF, Guards, NEEDED_BY};
use crate::limits;
use crate::syntax::english::lex::Term;

#[allow(clippy::all, dead_code, non_camel_case_types, unused_parens)]
mod rules {
    use super::Matcher;

    include!(concat!(env!("OUT_DIR"), "/rules.rs"));
}

// A budget's worth of matches can be counted in `Matched`.
const _: () = assert!(limits::TRIES_PER_TERM * (limits::SENTENCE_TERMS + 1) <= u16::MAX as usize);

/// What one rule matched. The matches inside it come straight after it.
#[derive(Clone, Copy)]
pub struct Matched {
    pub rule: Rule,
    /// Its terms are `from..to`.
    pub from: u16,
    pub to: u16,
    /// How many matches are inside it, at any depth.
    pub inner: u16,
}

struct Matcher {
    /// Before each term, and at the end, the guards that hold there: see build/lookahead.rs.
    guards: Vec<Guards>,
    at: usize,
    matches: Vec<Matched>,
    /// How many more rules may be tried. Phrases within phrases could otherwise be tried again without end.
    budget: usize,
    depth: usize,
}

/// The whole sentence's match, and then all those inside it. There must be no more terms than the limit.
pub fn sentence(terms: impl DoubleEndedIterator<Item = Term>) -> Option<Vec<Matched>> {
    run(rules::sentence, terms)
}

/// The same, for a limit on an army.
pub fn limit_sentence(terms: impl DoubleEndedIterator<Item = Term>) -> Option<Vec<Matched>> {
    run(rules::limit_sentence, terms)
}

fn run(rule: fn(&mut Matcher) -> bool, terms: impl DoubleEndedIterator<Item = Term>) -> Option<Vec<Matched>> {
    let mut supplied = Guards::default();
    let holding = |term: Term| {
        supplied = std::array::from_fn(|at| supplied[at] | NEEDED_BY[term as usize][at]);
        std::array::from_fn(|at| supplied[at] & FIRST_OF[term as usize][at])
    };
    let mut guards: Vec<_> = terms.chain([Term::End]).rev().map(holding).collect();
    guards.reverse();
    let (matches, budget) = (Vec::with_capacity(4 * guards.len()), limits::TRIES_PER_TERM * guards.len());
    let mut matcher = Matcher { guards, at: 0, matches, budget, depth: 0 };
    (rule(&mut matcher) && matcher.budget > 0).then_some(matcher.matches)
}

impl Matcher {
    fn passes(&self, guard: usize) -> bool {
        self.guards[self.at][guard / 64] >> (guard % 64) & 1 == 1
    }

    fn advance(&mut self) -> bool {
        self.at += 1;
        true
    }

    fn attempt(&mut self, test: impl FnOnce(&mut Self) -> bool) -> bool {
        let (at, count) = (self.at, self.matches.len());
        let is_match = test(self);
        if !is_match {
            self.at = at;
            self.matches.truncate(count);
        }
        is_match
    }

    fn peek(&mut self, test: impl FnOnce(&mut Self) -> bool) -> bool {
        let mut is_match = false;
        self.attempt(|matcher| {
            is_match = test(matcher);
            false
        });
        is_match
    }

    /// pest has checked that whatever is repeated takes a term.
    fn repeat(&mut self, test: impl Fn(&mut Self) -> bool) -> bool {
        while test(self) {}
        true
    }

    fn node(&mut self, rule: Rule, test: impl FnOnce(&mut Self) -> bool) -> bool {
        self.budget = if self.depth < limits::PHRASE_DEPTH { self.budget.saturating_sub(1) } else { 0 };
        if self.budget == 0 {
            return false;
        }
        self.attempt(|matcher| {
            let (index, from) = (matcher.matches.len(), matcher.at as u16);
            matcher.matches.push(Matched { rule, from, to: from, inner: 0 });
            matcher.depth += 1;
            let is_match = test(matcher);
            matcher.depth -= 1;
            let (to, inner) = (matcher.at as u16, (matcher.matches.len() - index - 1) as u16);
            matcher.matches[index] = Matched { rule, from, to, inner };
            is_match
        })
    }
}

#[cfg(test)]
mod tests {
    use pest::Parser;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use crate::source::Slice;
    use crate::syntax::english::lex::{Class, SPELLINGS, Term, tokens};

    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/sentence.pest"]
    struct Reference;

    type Tree = Option<Vec<(String, String)>>;

    fn spelt(terms: &[Term]) -> String {
        terms.iter().flat_map(|&term| [SPELLINGS[term as usize], " "]).collect()
    }

    fn by_pest(terms: &[Term]) -> Tree {
        let text: String = spelt(terms);
        let pairs = Reference::parse(Rule::sentence, &text).ok()?.flatten().filter(|pair| pair.as_rule() != Rule::EOI);
        Some(pairs.map(|pair| (format!("{:?}", pair.as_rule()), pair.as_str().to_owned())).collect())
    }

    fn by_matcher(terms: &[Term]) -> Tree {
        let matches = super::sentence(terms.iter().copied())?;
        Some(
            matches
                .iter()
                .map(|found| (format!("{:?}", found.rule), spelt(&terms[found.from.into()..found.to.into()])))
                .collect(),
        )
    }

    fn corpus() -> Vec<Vec<Term>> {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus")).unwrap();
        let mut texts: Vec<_> = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        texts.sort();
        let rules = texts.iter().flat_map(|text| text.split("'''").skip(1).step_by(2));
        let terms = |text| {
            let tokens = tokens(&[Slice { text, start: 0 }], &|_| false);
            tokens.iter().filter(|token| token.class != Class::Empty).map(|token| token.term).collect()
        };
        rules.map(terms).collect()
    }

    #[test]
    fn gives_the_trees_that_pest_gives() {
        let sentences = corpus();
        assert!(sentences.len() > 200);
        for terms in &sentences {
            assert_eq!(by_matcher(terms), by_pest(terms));
        }
        let piece = || (0..sentences.len(), 0..12_usize, 0..8_usize);
        let config = ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1815), ..ProptestConfig::default() };
        proptest!(config, |(pieces in [piece(), piece(), piece()])| {
            let spliced = pieces.iter().flat_map(|&(at, from, count)| sentences[at].iter().skip(from).take(count));
            let terms: Vec<_> = spliced.copied().collect();
            prop_assert_eq!(by_matcher(&terms), by_pest(&terms));
        });
    }
}
