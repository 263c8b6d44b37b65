//! Looks words and forms up in grammar/vocabulary.txt, which build/trie.rs has made into tables.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::term::Term;
use super::token::{Class, Ratio};
use crate::source::text;

include!(concat!(env!("OUT_DIR"), "/trie.rs"));

/// A term that a form is read as.
pub struct Sense {
    pub term: Term,
    pub class: Class,
    pub number: Ratio,
}

/// An index into `WORDS`.
pub type WordId = u16;

struct Node {
    parent: u16,
    base: u16,
    /// An index into `ENTRIES`, or 0 where no form ends.
    entry: u16,
}

impl Node {
    const VACANT: Self = Self { parent: u16::MAX, base: 0, entry: 0 };
}

pub struct Vocabulary {
    ids: FxHashMap<u128, WordId>,
    /// The `$` of a form.
    pub clause_end: Option<WordId>,
    /// The words that show the name of a rule to stand before them.
    pub rule_words: [Option<WordId>; 3],
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let ids = WORDS.split(' ').filter_map(|word| packed(word, word.len())).zip(0..).collect();
    let words = Vocabulary { ids, clause_end: None, rule_words: [None; 3] };
    Vocabulary { clause_end: words.id("$"), rule_words: ["rule", "rules", "special"].map(|it| words.id(it)), ..words }
});

/// The first `length` bytes as a number, which hashes and compares with no loop.
fn packed(text: &str, length: usize) -> Option<u128> {
    let padded = || std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(0));
    let bytes = text.as_bytes().first_chunk().copied().unwrap_or_else(padded);
    (length < bytes.len()).then(|| u128::from_le_bytes(bytes) & !(u128::MAX << (8 * length)))
}

impl Vocabulary {
    pub fn id(&self, word: &str) -> Option<WordId> {
        self.id_at_start(word, word.len())
    }

    /// Of the word that is the first `length` bytes of `text`.
    pub fn id_at_start(&self, text: &str, length: usize) -> Option<WordId> {
        self.ids.get(&packed(text, length)?).copied()
    }

    /// What the longest form that these words start with is read as, and how many of them it takes.
    pub fn longest(&self, words: impl Iterator<Item = Option<WordId>>) -> Option<(&'static [Sense], usize)> {
        let (mut at, mut entry, mut length) = (0, 0, 0);
        for (index, word) in words.chain([self.clause_end]).enumerate() {
            let Some(next) = word.and_then(|word| step(at, word)) else { break };
            at = next;
            if NODES[at].entry > 0 {
                (entry, length) = (NODES[at].entry, index + usize::from(word != self.clause_end));
            }
        }
        (length > 0).then(|| (ENTRIES[usize::from(entry)], length))
    }

    /// Like `longest`, for the forms that only an army's limits have.
    pub fn longest_in_limit(&self, words: impl Iterator<Item = Option<WordId>>) -> Option<(&'static [Sense], usize)> {
        self.longest([self.id("^")].into_iter().chain(words)).map(|(senses, length)| (senses, length - 1))
    }
}

fn step(from: usize, word: WordId) -> Option<usize> {
    let to = usize::from(NODES[from].base) + usize::from(word);
    (usize::from(NODES.get(to)?.parent) == from).then_some(to)
}

/// The word of the game that an open one is a slip for: "sqaure" for "square".
pub fn meant_word(open: &str) -> Option<&'static str> {
    slip_among(open, |class| class == Class::State).or_else(|| {
        slip_among(open, |class| !matches!(class, Class::State | Class::Scene | Class::Fact | Class::Number))
    })
}

pub fn is_slip_for_state(open: &str) -> bool {
    slip_among(open, |class| class == Class::State).is_some()
        || ["cover", "melee"].iter().any(|word| text::is_slip(word, open))
}

fn slip_among(open: &str, is_wanted: impl Fn(Class) -> bool) -> Option<&'static str> {
    let open = text::fold(open);
    let initial = open.bytes().next();
    let from_initial = &LONE_WORDS[LONE_WORDS.partition_point(|(word, _)| word.bytes().next() < initial)..];
    let with_initial = from_initial.iter().take_while(|(word, _)| word.bytes().next() == initial);
    // A short word is one slip from too many others, unless it lost a letter or two changed places.
    let is_likely = |word: &str| word.len() > 4 || open.chars().all(|letter| word.contains(letter));
    let mut words = with_initial.filter(|&&(word, class)| word.len() > 3 && is_wanted(class)).map(|&(word, _)| word);
    words.find(|word| is_likely(word) && text::is_slip(word, &open))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::english::lex::term::SPELLINGS;

    #[test]
    fn every_form_is_read_as_its_own_terms() {
        let lines = include_str!("../../../../grammar/vocabulary.txt").lines().filter(|line| !line.starts_with('#'));
        let mut is_for_limits = false;
        for line in lines {
            is_for_limits |= line == "[limits]";
            let Some((terms, forms)) = line.split_once(": ") else { continue };
            for form in forms.split(", ") {
                let last_choices = form.split(' ').filter_map(|choices| choices.split('|').next_back());
                let words = last_choices.map(|word| VOCABULARY.id(word)).chain([None]);
                let found = if is_for_limits { VOCABULARY.longest_in_limit(words) } else { VOCABULARY.longest(words) };
                let (senses, _) = found.unwrap();
                let read = senses.iter().map(|sense| match (sense.term, sense.number) {
                    (Term::Number, Ratio { over, .. }) => over.to_string(),
                    (Term::Numbers, Ratio { over, .. }) => format!("{over}s"),
                    (Term::Fraction, Ratio { over, under }) => format!("{over}/{under}"),
                    (term, _) => SPELLINGS[term as usize].to_owned(),
                });
                assert_eq!(read.collect::<Vec<_>>().join(" "), terms, "{form}");
            }
        }
    }
}
