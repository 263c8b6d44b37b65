//! Completions, and whether one fits what has been typed.

use std::ops::Range;

use crate::ide::kind::Kind;
use crate::output::data;
use crate::small_sort::SmallSort;
use crate::source::{Encoding, Slice, SourceFile, text};

/// The most completions in one answer. Typing another letter narrows them, and brings up the rest.
const MOST_OFFERED: usize = 100;
/// It finishes the name that is being typed, so that the parser says where that name starts and what it is of.
pub const FILLER: &str = "Zz";

data! {
    /// What could be typed at a place. They already fit the words begun, so ask again after each letter.
    pub struct Completions {
        /// The words that each would replace. It is on one line, and touches the cursor.
        pub range: Range<usize>,
        /// The likeliest first.
        pub items: Vec<Completion>,
    }

    /// One thing that could be typed.
    pub struct Completion {
        /// What to show.
        pub label: String,
        /// What to put in.
        pub text: String,
        /// What it is.
        pub kind: Kind,
        /// A price, a rule's first sentence, or how the sentence would be read. It may be empty.
        pub detail: String,
    }
}

impl Completion {
    pub(super) fn new(kind: Kind, text: impl Into<String>, detail: impl Into<String>) -> Self {
        let text = text.into();
        Self { label: text.trim_end().to_owned(), text, kind, detail: detail.into() }
    }
}

impl Completions {
    pub(super) fn new(begun: Slice<'_>, items: impl IntoIterator<Item = Completion>) -> Self {
        Self { range: begun.span().range(), items: items.into_iter().take(MOST_OFFERED).collect() }
    }

    pub(super) fn none(typed: Slice<'_>) -> Self {
        Self::new(typed.after(typed.text.len()), [])
    }

    /// Those whose labels fit.
    pub(super) fn among(begun: Slice<'_>, items: impl IntoIterator<Item = Completion>) -> Self {
        Self::new(begun, fitting(begun, items, |item| &item.label))
    }

    /// The others follow, if they are for the same words.
    pub(super) fn and(mut self, others: Self) -> Self {
        if self.items.is_empty() {
            return others;
        } else if others.range == self.range {
            self.items.extend(others.items);
        }
        self
    }

    /// The rest of a word that the cursor is in is replaced too.
    pub(super) fn through_word(mut self, source: &SourceFile) -> Self {
        let rest = &source.text[self.range.end..];
        if !self.range.is_empty() {
            self.range.end += rest.len() - rest.trim_start_matches(char::is_alphanumeric).len();
        }
        self
    }
}

/// Those whose names start with the words begun, and then those in which a later word does.
pub fn fitting<T>(begun: Slice<'_>, all: impl IntoIterator<Item = T>, name: impl Fn(&T) -> &str) -> Vec<T> {
    let begun = text::key(begun.text);
    let rank = |name: &str| {
        let name = Slice { text: name, start: 0 };
        name.words().position(|word| text::key(name.after(word.start).text).starts_with(&begun)).map(|at| at > 0)
    };
    let mut ranked: Vec<_> = all.into_iter().filter_map(|item| Some((rank(name(&item))?, item))).collect();
    ranked.sort_small_by_key(|(is_later, _)| *is_later);
    ranked.into_iter().map(|(_, item)| item).collect()
}

/// What follows the last of these marks, or else all of it, without the spaces in front.
pub fn since<'a>(typed: Slice<'a>, marks: &[char]) -> Slice<'a> {
    typed.part(typed.text.rsplit(marks).next().unwrap_or(typed.text).trim_start_matches(text::is_space))
}

/// A line with a name tried at its end.
pub fn line(head: &str, name: &str) -> SourceFile {
    SourceFile::new("", format!("{head}{name}"), Encoding::PLAIN)
}
