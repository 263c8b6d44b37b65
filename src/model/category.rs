//! The words that a sheet has for kinds of unit, such as "light cavalry" or "allied".

use std::borrow::Cow;

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::FxHashSet;

use crate::source::{Name, text};
use crate::terms::Arm;

/// Splitting a longer one into its parts could take exponential time.
const MOST_WORDS: usize = 6;

/// The words that a sheet and its bases give to categories, in the singular.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Categories {
    /// Each word of a unit's name, and each whole name of a rule or an option.
    pub(super) named: FxHashSet<String>,
    /// Each "light cavalry" in a unit's name.
    phrases: FxHashSet<String>,
    pub(super) army: FxHashSet<String>,
    groups: FxHashSet<String>,
}

/// An option answers to its name with or without a final "Units".
pub fn without_unit(stems: &[String]) -> &[String] {
    match stems {
        [name @ .., last] if last == "unit" && !name.is_empty() => name,
        _ => stems,
    }
}

/// Whether the words split into runs that each pass.
pub(super) fn in_runs(words: &[String], passes: &impl Fn(&[String]) -> bool) -> bool {
    words.len() <= MOST_WORDS
        && (words.is_empty()
            || (1..=words.len()).rev().any(|cut| passes(&words[..cut]) && in_runs(&words[cut..], passes)))
}

impl Categories {
    pub fn add_unit(&mut self, name: &Name) {
        let phrases = name.stems().windows(2).filter(|pair| Arm::named(&pair[1]).is_some());
        self.phrases.extend(phrases.map(|pair| pair.join(" ")));
        for word in name.stems() {
            if !self.named.contains(word) {
                self.named.insert(word.clone());
            }
        }
    }

    pub fn add_item(&mut self, name: &Name) {
        self.named.insert(without_unit(name.stems()).join(" "));
    }

    pub fn add_heading(&mut self, heading: &str, covers_army: bool) {
        (if covers_army { &mut self.army } else { &mut self.groups }).extend(text::stems(heading));
    }

    /// Whether a unit's name has these two words, of which the second is an arm.
    pub fn is_phrase(&self, words: &str) -> bool {
        self.phrases.contains(&text::stems(words).join(" "))
    }

    /// Whether each is a word of some unit's name, or the name of a rule or an option.
    pub fn names_units(&self, stems: &[String]) -> bool {
        !stems.is_empty() && stems.iter().all(|word| self.named.contains(word))
    }

    pub fn knows(&self, stems: &[String]) -> bool {
        let is_known = |run: &[String]| {
            let words = if let [word] = run { Cow::from(word) } else { Cow::from(run.join(" ")) };
            Arm::named(&words).is_some()
                || [&self.named, &self.army, &self.groups].iter().any(|set| set.contains(&*words))
        };
        !stems.is_empty() && in_runs(stems, &is_known)
    }
}
