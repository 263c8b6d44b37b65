//! The words of the document and of the built-in sheets, which tell how to mend a word that a line's end has broken.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::page::{Page, Phrase};
use crate::small_sort::SmallSort;
use crate::source::{BUILT_IN, text};

/// Small words of names, in the languages that regiments are named in.
#[rustfmt::skip]
const PARTICLES: [&str; 23] = [
    "a", "de", "du", "des", "del", "della", "di", "da", "do", "dos", "la", "le", "les", "à", "zu", "zur", "von", "van", "der",
    "den", "te", "und", "et",
];

pub struct Lexicon {
    /// A phrase a line, less the pieces of words at its ends.
    text: String,
    /// What the lines that end in a hyphen would say without it.
    candidates: Vec<String>,
    /// The program that made it draws the space at which a line wraps.
    spaces_end_lines: bool,
    words: OnceCell<FxHashSet<String>>,
    hyphenates: OnceCell<bool>,
}

impl Lexicon {
    pub fn new(pages: &[Page]) -> Self {
        let (mut text, mut candidates) = (String::new(), Vec::new());
        for page in pages {
            let mut phrases: Vec<_> = page.lines.iter().flatten().collect();
            phrases.sort_small_by_key(|phrase| phrase.order);
            let (mut stem, mut may_be_cut) = (None, false);
            for phrase in phrases {
                let mut whole = phrase.text.as_str();
                // After a word that is alone on its line may come the rest of it, cut off by a narrow cell.
                if stem.is_some() || (may_be_cut && whole.starts_with(char::is_lowercase)) {
                    let (first, rest) = whole.split_once(' ').unwrap_or((whole, ""));
                    candidates.extend(stem.map(|stem| key(&format!("{stem}{first}"))));
                    whole = rest;
                }
                let (before, last) = phrase.text.rsplit_once(' ').unwrap_or(("", &phrase.text));
                may_be_cut = before.is_empty() && !phrase.has_space;
                stem = last.strip_suffix(is_hyphen).filter(|stem| !stem.is_empty());
                text.extend([if stem.is_some() { before } else { whole }, "\n"]);
            }
        }
        let sentences = || pages.iter().flat_map(|page| &page.lines).flatten().filter(|phrase| phrase.is_prose());
        let spaces_end_lines = 4 * sentences().filter(|phrase| phrase.has_space).count() > sentences().count();
        Self { text, candidates, spaces_end_lines, words: OnceCell::new(), hyphenates: OnceCell::new() }
    }

    fn has(&self, word: &str) -> bool {
        let all =
            || BUILT_IN.iter().map(|(_, sheet)| *sheet).chain([&*self.text]).flat_map(text::words).map(key).collect();
        self.words.get_or_init(all).contains(&key(word))
    }

    /// A cell's lines, with the words that were broken between them made whole. `room` is how wide a line it holds.
    pub fn cell(&self, phrases: &[&Phrase], room: f32) -> Vec<String> {
        let mut lines = Vec::<String>::new();
        for (at, phrase) in phrases.iter().enumerate() {
            match lines.last_mut() {
                Some(line) if line.ends_with(['-', '–', '\u{2010}', '\u{ad}', '/']) => self.join(line, &phrase.text),
                Some(line) if self.is_cut(line, phrases[at - 1], &phrases[at..], room) => line.push_str(&phrase.text),
                _ => lines.push(phrase.text.clone()),
            }
        }
        lines
    }

    /// A word too long for its column is cut anywhere, with no hyphen.
    fn is_cut(&self, so_far: &str, above: &Phrase, below: &[&Phrase], room: f32) -> bool {
        const MOST_PIECES: usize = 6;
        let first_word = |phrase: &&Phrase| phrase.text.split(' ').next().unwrap_or_default().to_owned();
        let (mut word, rest) = (last_word(so_far).to_owned(), first_word(&below[0]));
        let is_small = word.ends_with(char::is_alphabetic) && rest.starts_with(char::is_lowercase);
        let goes_on_alike =
            [char::is_uppercase, char::is_numeric].iter().any(|&is| word.ends_with(is) && rest.starts_with(is));
        if rest.starts_with([',', ')'])
            || (rest.starts_with(['-', '/']) && rest.len() > 1 && !above.has_space)
            || word.ends_with('(')
            || (text::has_digit(&word) && rest.starts_with(text::is_quote))
        {
            return true;
        } else if above.has_space || !(is_small || goes_on_alike) {
            return false;
        }
        let is_known = below.iter().take(MOST_PIECES).any(|piece| {
            word.push_str(&first_word(piece));
            self.has(&word)
        });
        let fills_column = !above.text.contains(' ') && above.width() + above.size > room;
        let stands_alone =
            PARTICLES.contains(&&*rest) || rest.contains(text::is_apostrophe) || (rest.len() > 2 && self.has(&rest));
        is_known || (fills_column && !stands_alone && (is_small || self.spaces_end_lines))
    }

    /// Adds the next line to `text`, without a hyphen that only the break put there.
    pub fn join(&self, text: &mut String, next: &str) {
        let last = last_word(text);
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

fn last_word(text: &str) -> &str {
    const LONGEST: usize = 80;
    text[text.floor_char_boundary(text.len().saturating_sub(LONGEST))..].rsplit([' ', '\n']).next().unwrap_or_default()
}

fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '\u{2010}' | '\u{ad}')
}

fn key(word: &str) -> String {
    text::fold(word.trim_matches(|c: char| !c.is_alphanumeric()))
}
