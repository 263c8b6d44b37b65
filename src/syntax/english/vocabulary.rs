//! grammar/vocabulary.txt, as a trie of words.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::source::text;

const SOURCE: &str = include_str!("../../../grammar/vocabulary.txt");

/// In a form, the end of a clause.
pub const CLAUSE_END: &str = "$";

/// How a term bears on a sentence that does not parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Empty,
    Operation,
    Value,
    Quantity,
    Number,
    Qualifier,
    State,
    Plain,
    /// Not in the vocabulary.
    Open,
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// One or more terms, with spaces between.
    pub terms: &'static str,
    pub is_one_term: bool,
    pub class: Class,
}

pub type WordId = u16;
type Node = u16;

#[derive(Default)]
pub struct Vocabulary {
    words: FxHashMap<&'static str, WordId>,
    edges: FxHashMap<(Node, WordId), Node>,
    entries: Vec<Option<Entry>>,
    clause_end: Option<WordId>,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut vocabulary = Vocabulary { entries: vec![None], ..Vocabulary::default() };
    vocabulary.words.reserve(1_500);
    vocabulary.edges.reserve(3_500);
    for (entry, form) in forms() {
        vocabulary.insert(0, form, entry);
    }
    Vocabulary { clause_end: vocabulary.id(CLAUSE_END), ..vocabulary }
});

fn forms() -> impl Iterator<Item = (Entry, &'static str)> {
    let mut class = Class::Plain;
    let lines = SOURCE.lines().filter(|line| !line.starts_with('#')).filter_map(move |line| {
        class = match line {
            "[empty]" => Class::Empty,
            "[operation]" => Class::Operation,
            "[value]" => Class::Value,
            "[quantity]" => Class::Quantity,
            "[number]" => Class::Number,
            "[qualifier]" => Class::Qualifier,
            "[state]" => Class::State,
            "[plain]" => Class::Plain,
            _ => class,
        };
        line.split_once(':').map(|(terms, forms)| (Entry { terms, is_one_term: !terms.contains(' '), class }, forms))
    });
    lines.flat_map(|(entry, forms)| forms.split(',').map(move |form| (entry, form.trim_ascii_start())))
}

impl Vocabulary {
    fn insert(&mut self, from: Node, form: &'static str, entry: Entry) {
        let (choices, rest) = form.split_once(' ').unwrap_or((form, ""));
        for word in choices.split('|') {
            let next_word = self.words.len() as WordId;
            let word = *self.words.entry(word).or_insert(next_word);
            let node = *self.edges.entry((from, word)).or_insert_with(|| {
                self.entries.push(None);
                (self.entries.len() - 1) as Node
            });
            if rest.is_empty() {
                self.entries[usize::from(node)] = Some(entry);
            } else {
                self.insert(node, rest, entry);
            }
        }
    }

    pub fn id(&self, word: &str) -> Option<WordId> {
        self.words.get(word).copied()
    }

    /// The longest form that these words start with, and how many of them it takes.
    pub fn longest(&self, words: impl Iterator<Item = Option<WordId>>) -> Option<(Entry, usize)> {
        let (mut node, mut longest, end) = (0, None, self.clause_end);
        for (index, word) in words.chain([end]).enumerate() {
            let Some(&next) = word.and_then(|word| self.edges.get(&(node, word))) else { break };
            node = next;
            longest =
                self.entries[usize::from(node)].map(|entry| (entry, index + usize::from(word != end))).or(longest);
        }
        longest
    }
}

/// The known word that an open one is a slip for: "sqaure" for "square". With `in_condition`, only the words of
/// conditions are tried, since a condition may well hold words that are new.
pub fn meant_word(open: &str, in_condition: bool) -> Option<&'static str> {
    static WORDS: LazyLock<Vec<(&str, bool)>> = LazyLock::new(|| {
        let words = forms().filter(|(_, form)| !form.contains([' ', '|']) && form.len() > 3);
        let words = words.map(|(entry, word)| (word, entry.class == Class::State || matches!(word, "cover" | "melee")));
        words.chain([("order", true)]).collect()
    });
    let open = text::fold(open);
    // A short word is one slip from too many others, unless it lost a letter or two changed places.
    let is_likely = |word: &str| word.len() > 4 || open.chars().all(|letter| word.contains(letter));
    let mut words =
        WORDS.iter().filter(|(word, is_condition)| (*is_condition || !in_condition) && open.starts_with(&word[..1]));
    words.find(|(word, _)| is_likely(word) && text::is_slip(word, &open)).map(|&(word, _)| word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_a_comment_a_class_or_an_entry() {
        let is_stray = |line: &&str| !(line.is_empty() || line.starts_with(['#', '[']) || line.contains(": "));
        assert_eq!(SOURCE.lines().find(is_stray), None);
    }

    #[test]
    fn every_form_is_read_as_its_own_term() {
        for (entry, form) in forms() {
            let first_choices: Vec<_> = form.split(' ').filter_map(|choices| choices.split('|').next()).collect();
            let (found, _) =
                VOCABULARY.longest(first_choices.iter().map(|word| VOCABULARY.id(word)).chain([None])).unwrap();
            assert_eq!(found.terms, entry.terms, "\"{form}\" is listed twice");
        }
    }
}
