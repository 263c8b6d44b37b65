//! Footnotes: a raised mark in the text, and a paragraph that opens with the same mark.

use rustc_hash::FxHashMap;

use super::look::Look;
use super::look::Styles;
use super::tree::{Element, Node};

/// "1", "[2]", "iv" or "†", if that is all that a raised element says. The "nd" of "2nd" is no mark, and a sheet knows a star.
pub fn mark(element: &Element, look: Look) -> Option<String> {
    const MOST_BYTES: usize = 24;
    let names_note = |class: &str| {
        ["MsoFootnoteReference", "MsoEndnoteReference"].contains(&class)
            || class.starts_with("sd") && class.ends_with("sym")
    };
    let text =
        (look.is_raised == Some(true) || element.classes().any(names_note)).then(|| element.text(MOST_BYTES))??;
    let mark = text.trim().trim_matches(['[', ']', '(', ')']);
    let is_made_of = |letters: &str| mark.chars().all(|c| letters.contains(c));
    let is_bracketed = mark.len() < text.trim().len();
    let is_mark = is_bracketed
        || is_made_of("0123456789, ")
        || is_made_of("ivx")
        || is_made_of("†‡§")
        || ["a", "b", "c"].contains(&mark);
    (is_mark && !mark.is_empty()).then(|| mark.to_owned())
}

/// The paragraphs that open with a mark, by their marks.
pub fn all<'h>(parent: &'h Element, styles: &Styles, notes: &mut FxHashMap<String, &'h Element>) {
    for element in parent.elements().filter(|element| !styles.hides(element)) {
        match (element.name == "p").then(|| opening_mark(element, styles)).flatten() {
            Some(mark) => drop(notes.entry(mark).or_insert(element)),
            None => all(element, styles, notes),
        }
    }
}

fn opening_mark(parent: &Element, styles: &Styles) -> Option<String> {
    match parent.children.iter().find(|node| !matches!(node, Node::Text(text) if text.trim().is_empty()))? {
        Node::Element(first) => mark(first, styles.look(first)).or_else(|| opening_mark(first, styles)),
        Node::Text(_) => None,
    }
}
