//! The layout and query grammars, applied to a slice of a file.

use pest::Parser;

use crate::source::Slice;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/layout.pest"]
#[grammar = "../grammar/query.pest"]
struct Layout;

/// What a rule matched: the whole, and each named part in order.
pub struct Match<'a> {
    pub whole: Slice<'a>,
    pub parts: Vec<(Rule, Slice<'a>)>,
}

impl<'a> Match<'a> {
    pub fn all(&self, wanted: Rule) -> impl Iterator<Item = Slice<'a>> {
        self.parts.iter().filter(move |(rule, _)| *rule == wanted).map(|&(_, slice)| slice)
    }

    pub fn first(&self, wanted: Rule) -> Option<Slice<'a>> {
        self.all(wanted).next()
    }
}

pub fn parse(rule: Rule, slice: Slice<'_>) -> Option<Match<'_>> {
    let pair = Layout::parse(rule, slice.text).ok()?.next()?;
    let whole = slice.part(pair.as_str());
    let named = pair.into_inner().filter(|part| part.as_rule() != Rule::EOI);
    Some(Match { whole, parts: named.map(|part| (part.as_rule(), slice.part(part.as_str()))).collect() })
}
