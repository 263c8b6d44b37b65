//! The guesser: a small network that turns one sentence of free English into standard words.
//!
//! It only proposes text, and the grammar decides what that means. docs/guesser.md tells how it is trained.

mod maths;
mod network;
mod search;
mod tables;
#[cfg(test)]
mod tests;
mod words;

use crate::small_sort::SmallSort;

/// What a text's score loses for each word of the author's that `matters`, and that it leaves out.
const OMISSION: f32 = 1.5;

/// The kind of item that a sentence is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Genre {
    Rule,
    Option,
    Card,
    /// What stands under a section's heading, before its first item.
    Preface,
    Limit,
}

/// What a sheet has by some name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Named {
    Rule,
    Option,
    Troops,
}

pub struct Context<'a> {
    pub genre: Genre,
    /// The item's own name.
    pub name: &'a str,
    /// The sentence before, or nothing.
    pub before: &'a str,
    /// The lead-in that a bullet or a limit stands under, or a card's first sentence, or nothing.
    pub lead_in: &'a str,
    pub is_army_wide: bool,
    /// What the sheet calls these words, if anything.
    pub named: &'a dyn Fn(&str) -> Option<Named>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Sentences in standard words. Colour has none.
    Words(String),
    /// The sentence makes no sense, or does not say which way its number goes.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    pub meaning: Meaning,
    /// The logarithm of its probability.
    pub score: f32,
}

/// What a sentence may add to its item, best first. There is nothing for a sentence past the limit on length.
pub fn propose(sentence: &str, context: &Context<'_>) -> Vec<Proposal> {
    let Some(words) = words::read(sentence, context, crate::bounds::GUESSED_WORDS) else { return Vec::new() };
    let mut proposals: Vec<Proposal> = Vec::new();
    let mut texts = search::likeliest(&words);
    // Only texts that give a meaning are compared: colour has numbers and names too.
    let is_compared = |text: &search::Text| !matches!(&*text.words, "" | "?") && !text.words.contains("APPLY");
    let fewest = texts.iter().filter(|text| is_compared(text)).map(|text| text.omissions).min().unwrap_or(0);
    for text in texts.iter_mut().filter(|text| is_compared(text)) {
        text.score -= OMISSION * (text.omissions - fewest) as f32;
    }
    texts.sort_small_by(|a, b| b.score.total_cmp(&a.score));
    for search::Text { words: text, score, .. } in texts {
        let meaning = match text.as_str() {
            "?" => Meaning::Unknown,
            _ => Meaning::Words(sentences(&text, sentence)),
        };
        if proposals.iter().all(|earlier| earlier.meaning != meaning) {
            proposals.push(Proposal { meaning, score });
        }
    }
    proposals
}

/// The network's text as whole sentences. It writes APPLY where standard words cannot say what the author does.
fn sentences(text: &str, written: &str) -> String {
    let mut said = String::new();
    for part in text.split_inclusive(". ") {
        let part = crate::wording::capitalised(part);
        match part.strip_prefix("APPLY") {
            Some(rest) => {
                let written = written.trim().trim_end_matches(['.', '!', ':', ';']).replace(['(', ')'], "");
                said += &format!("The players apply ({written}){rest}");
            }
            None => said += &part,
        }
    }
    if !said.is_empty() && !said.ends_with(':') {
        said.push('.');
    }
    said
}
