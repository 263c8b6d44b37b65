//! The terms, which the vocabulary defines and the grammar is written over, and their names in Rust.

use std::collections::BTreeSet;

use crate::joined;
use crate::vocabulary::Entry;

pub type Terms = BTreeSet<String>;

pub const END: &str = "";

/// The terms that the vocabulary does not define. The lexer makes them from digits, punctuation and a word's place.
const MARKS: [(&str, &str); 18] = [
    (END, "End"),
    ("?", "Open"),
    ("??", "Symbol"),
    ("#", "Number"),
    ("#s", "Numbers"),
    ("%", "Fraction"),
    ("d#", "Die"),
    ("..", "Through"),
    ("+", "Plus"),
    ("-", "Minus"),
    ("-?", "MinusOrDash"),
    (",", "Comma"),
    (";", "Stop"),
    (":", "Colon"),
    ("(", "LeftBracket"),
    (")", "RightBracket"),
    ("'s", "ApostropheS"),
    ("although", "Although"),
];

pub fn all(entries: &[Entry]) -> Terms {
    let defined = entries.iter().flat_map(|entry| &entry.senses).map(|sense| sense.term.clone());
    defined.chain(MARKS.map(|(mark, _)| mark.to_owned())).collect()
}

/// `ToHit` for "to-hit".
pub fn name(term: &str) -> String {
    match MARKS.iter().find(|(mark, _)| *mark == term) {
        Some((_, name)) => (*name).to_owned(),
        None => term.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect(),
    }
}

pub fn rust(terms: &Terms) -> String {
    format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Term {{ {} }}
        #[cfg(test)]
        pub const SPELLINGS: &[&str] = &{:?};",
        joined(terms.iter().map(|term| name(term)), ", "),
        Vec::from_iter(terms),
    )
}
