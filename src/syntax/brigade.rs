//! The lines of an army list.

use super::ast::{Brigade, Commander, Entry, Figure};
use super::grammar::{self, Rule};
use super::reference::Order;
use super::table::cell;
use super::{heading, marker};
use crate::diagnostic::{Code, Problem};
use crate::source::{Slice, text};

/// What follows `keyword:`. A number may stand before the colon, as in "Brigade 2:".
fn after_keyword<'a>(line: Slice<'a>, keywords: &[&str]) -> Option<Slice<'a>> {
    let (name, rest) = line.split_once(b':').filter(|(name, _)| name.text.len() < 30)?;
    let key = text::key(name.text);
    let is_numbered = key.ends_with(|c: char| c.is_ascii_digit());
    let rest = if rest.is_empty() && is_numbered { name } else { rest };
    let is_keyword = keywords.contains(&key.trim_end_matches(|c: char| c.is_ascii_digit()));
    is_keyword.then(|| rest.part(rest.text.trim_start_matches([',', ';'])).trim())
}

pub fn open(line: Slice<'_>) -> Option<Brigade<'_>> {
    let name = after_keyword(line, &["brigade"])
        .filter(|_| !heading::starts_in_lower_case(line.text) || !line.text.ends_with('.'))?;
    Some(Brigade { line, name, commanders: Vec::new(), entries: Vec::new(), totals: Vec::new(), broken: false })
}

pub fn commander(line: Slice<'_>) -> Option<Result<Commander<'_>, Problem>> {
    let rest = after_keyword(marker::bullet(line).unwrap_or(line), &["commander"])?;
    let Some(matched) = grammar::parse(Rule::commander, rest) else {
        let help = "Give a name, and a price if there is one:\nCommander: Colonel Adler, 5 points";
        return Some(Err(Problem::new(Code::BadRow, line.span(), "This commander has no name", help)));
    };
    let name = matched.first(Rule::commander_name).unwrap_or(rest).trim();
    if name.words().any(|word| matches!(text::key(word.text).trim_end_matches(')'), "points" | "pts")) {
        let help = "Put the price last, after a comma:\nCommander: Colonel Adler, 5 points";
        return Some(Err(Problem::new(Code::BadRow, rest.span(), "This commander's price is not clear", help)));
    }
    Some(matched.first(Rule::price).map(limited).transpose().map(|price| Commander { name, price }))
}

/// What a line outside the brigades would add to the army, or limit it to, if it were written another way.
pub enum Priced<'a> {
    /// "General: Wellington, 10 points"
    Commander(Slice<'a>),
    /// "Max points: 30"
    Limit(Slice<'a>),
}

pub fn priced(line: Slice<'_>) -> Option<Priced<'_>> {
    let (label, value) = line.split_once(b':').filter(|(label, _)| heading::has_at_most(3, label.text))?;
    let label = text::key(label.text);
    match grammar::parse(Rule::count, value) {
        Some(_) => {
            ["point", "pts", "limit", "max"].iter().any(|word| label.contains(word)).then_some(Priced::Limit(value))
        }
        None if heading::small_words(value.text) > 1 => None,
        None => grammar::parse(Rule::commander, value)?.first(Rule::price).map(|_| Priced::Commander(value)),
    }
}

impl<'a> Brigade<'a> {
    pub(super) fn read(&mut self, line: Slice<'a>) -> Result<(), Problem> {
        if let Some(commander) = commander(line) {
            self.commanders.push(commander?);
        } else if let Some(value) = after_keyword(line, &["total", "totalpoints", "subtotal"]) {
            self.totals.push(total(line, value)?);
        } else {
            self.entries.push(entry(line)?);
        }
        Ok(())
    }
}

fn total(line: Slice<'_>, value: Slice<'_>) -> Result<Figure, Problem> {
    let digits = grammar::parse(Rule::count, value).and_then(|matched| matched.first(Rule::whole));
    digits.and_then(stated).ok_or_else(|| {
        Problem::new(Code::BadSetting, line.span(), "\"Total\" needs a number", "For example:\nTotal: 100 points")
    })
}

fn limited(digits: Slice<'_>) -> Result<Figure, Problem> {
    Ok(Figure { value: cell::limited(digits)?.into(), span: digits.span() })
}

fn stated(digits: Slice<'_>) -> Option<Figure> {
    Some(Figure { value: digits.text.parse().ok()?, span: digits.span() })
}

pub fn entry(line: Slice<'_>) -> Result<Entry<'_>, Problem> {
    let line = marker::bullet(line).unwrap_or(line);
    let unclear = |what: &str| {
        let help = "Write one kind of unit a line, or start the line with # to make it a comment:\n2 x Line Infantry + Elite \"The Old Thirty\"";
        Problem::new(Code::UnknownUnit, line.span(), format!("This entry {what}"), help)
    };
    let matched = grammar::parse(Rule::entry, line).ok_or_else(|| unclear("cannot be read"))?;
    if [Rule::times, Rule::price, Rule::nickname].iter().any(|&part| matched.all(part).count() > 1) {
        return Err(unclear("has two counts, prices or nicknames"));
    }
    let count = matched.first(Rule::times).map(limited);
    let price = matched.first(Rule::price).map(|digits| stated(digits).ok_or_else(|| cell::too_large(digits)));
    Ok(Entry {
        line,
        count: count.transpose()?,
        order: Order::from_match(&matched).ok_or_else(|| unclear("names no unit"))?,
        nickname: matched.first(Rule::nickname),
        price: price.transpose()?,
    })
}
