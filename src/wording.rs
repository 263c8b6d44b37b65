//! Small helpers for writing messages.

use std::fmt::{Display, Write};

/// Lines break at spaces alone.
pub fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
}

pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut joined = String::new();
    for (index, item) in items.into_iter().enumerate() {
        // Writing to a string cannot fail.
        let _ = write!(joined, "{}{item}", if index == 0 { "" } else { separator });
    }
    joined
}

/// "a, b or c", for the conjunction "or".
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// "1 unit", "2 units".
pub fn counted(count: impl Display, noun: &str) -> String {
    match (count.to_string(), noun) {
        (count, _) if count == "1" => format!("1 {noun}"),
        (count, "die") => format!("{count} dice"),
        (count, _) if noun.ends_with('s') => format!("{count} {noun}es"),
        (count, _) => format!("{count} {noun}s"),
    }
}

/// "20,000"
pub fn thousands(number: impl Display) -> String {
    let mut digits = number.to_string();
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    digits
}
