//! The words of the document and of the built-in sheets, which tell how to mend a word that a line's end has broken.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::page::Page;
use crate::source::{BUILT_IN, text};

/// Small words of names, in the languages that regiments are named in.
#[rustfmt::skip]
const PARTICLES: [&str; 22] = [
    "de", "du", "des", "del", "della", "di", "da", "do", "dos", "la", "le", "les", "à", "zu", "zur", "von", "van", "der",
    "den", "te", "und", "et",
];

pub struct Lexicon {
    /// A phrase a line, less the pieces of words at its ends.
    text: String,
    /// What the lines that end in a hyphen would say without it.
    candidates: Vec<String>,
    words: OnceCell<FxHashSet<String>>,
    hyphenates: OnceCell<bool>,
}

impl Lexicon {
    pub fn new(pages: &[Page]) -> Self {
        let (mut text, mut candidates) = (String::new(), Vec::new());
        for page in pages {
            let mut phrases: Vec<_> = page.lines.iter().flatten().collect();
            phrases.sort_unstable_by_key(|phrase| phrase.order);
            let mut stem = None;
            for phrase in phrases {
                let mut whole = phrase.text.as_str();
                // A word alone in small letters may be the end of one that a narrow cell has cut.
                if stem.is_some() || (!whole.contains(' ') && whole.starts_with(char::is_lowercase)) {
                    let (first, rest) = whole.split_once(' ').unwrap_or((whole, ""));
                    candidates.extend(stem.map(|stem| key(&format!("{stem}{first}"))));
                    whole = rest;
                }
                let (before, last) = phrase.text.rsplit_once(' ').unwrap_or(("", &phrase.text));
                stem = last.strip_suffix(is_hyphen).filter(|stem| !stem.is_empty());
                text.extend([if stem.is_some() { before } else { whole }, "\n"]);
            }
        }
        Self { text, candidates, words: OnceCell::new(), hyphenates: OnceCell::new() }
    }

    fn has(&self, word: &str) -> bool {
        let all =
            || BUILT_IN.iter().map(|(_, sheet)| *sheet).chain([&*self.text]).flat_map(text::words).map(key).collect();
        self.words.get_or_init(all).contains(&key(word))
    }

    /// Whether a word in small letters can stand alone, and so is not the end of the word before.
    pub fn is_word(&self, word: &str) -> bool {
        PARTICLES.contains(&word) || word.contains(text::is_apostrophe) || (word.len() > 1 && self.has(word))
    }

    /// Adds the next line to `text`, without a hyphen that only the break put there.
    pub fn join(&self, text: &mut String, next: &str) {
        let last = text.rsplit([' ', '\n']).next().unwrap_or_default();
        let first = next.split(' ').next().unwrap_or_default();
        let stem = last.strip_suffix(text::is_dash).or(last.strip_suffix(['\u{ad}', '/']));
        match stem.filter(|stem| stem.ends_with(char::is_alphanumeric) && !matches!(first, "and" | "or")) {
            None if last.len() <= 3 && last.chars().all(|c| c == '+' || c == '−') && !last.is_empty() => {}
            None => text.push(' '),
            Some(stem) if last.ends_with(is_hyphen) && self.is_one_word(stem, first, last) => drop(text.pop()),
            Some(_) => {}
        }
        text.push_str(next);
    }

    fn is_one_word(&self, stem: &str, rest: &str, with_hyphen: &str) -> bool {
        let is_capitals = |part: &str| !part.contains(char::is_lowercase);
        let may_be = stem.ends_with(char::is_alphabetic)
            && (rest.starts_with(char::is_lowercase) || (is_capitals(stem) && is_capitals(rest)));
        let hyphenates = || *self.hyphenates.get_or_init(|| self.candidates.iter().any(|word| self.has(word)));
        let is_whole = |part: &&str| part.len() > 3 && self.has(part);
        match [stem, rest].into_iter().filter(is_whole).count() {
            _ if with_hyphen.ends_with('\u{ad}') => true,
            _ if !may_be || self.has(&format!("{stem}-{rest}")) => false,
            _ if self.has(&format!("{stem}{rest}")) || !with_hyphen.ends_with('-') => true,
            _ if stem.contains('-') || rest.trim_end_matches('-').contains('-') => false,
            0 => true,
            1 => hyphenates(),
            _ => false,
        }
    }
}

fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '\u{2010}' | '\u{ad}')
}

fn key(word: &str) -> String {
    text::fold(word.trim_matches(|c: char| !c.is_alphanumeric()))
}
