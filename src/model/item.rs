//! Options, fate cards and special rules: a name, and sentences.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Effect, Modifier, Party, Test};
use crate::source::{Name, Span};

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Item {
    pub name: Name,
    /// Of a fate card.
    pub rank: Option<Rank>,
    /// The name of the sheet that defines it.
    pub source: Name,
    pub name_span: Span,
    pub sentences: Vec<Sentence>,
    /// It is a rule that every unit of its sheet has.
    pub is_army_wide: bool,
    /// When a fate card is played.
    pub timing: Option<String>,
    /// It is a card that is played as a test is taken.
    pub is_for_one_test: bool,
    /// What is said under an option's heading, and holds for it too.
    pub preface: Vec<Sentence>,
    pub certainty: Certainty,
    /// The option, if this is one of the steps in which that is sold.
    pub step_of: Option<Arc<Item>>,
}

/// It belongs to a whole item, since any sentence can narrow another.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Certainty {
    /// All of it is in standard words.
    Sure,
    /// Its likeliest readings. The first is the one in force.
    Guessed(Vec<Guess>),
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Guess {
    /// In standard words.
    pub means: String,
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Sentence {
    pub text: String,
    pub line: usize,
    /// It opens a bullet, or goes on with one.
    pub bullet: bool,
    pub under_lead_in: bool,
    /// It follows `Means:`, and is written for vfsheet, not the players.
    pub means: bool,
    pub modifiers: Vec<Modifier>,
    pub is_unread: bool,
    /// Some or all of it is only for the players to read.
    pub has_prose: bool,
    /// Its item is not all in standard words.
    pub is_guess: bool,
}

/// How much of a sentence was understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reading {
    /// It applies whenever its conditions hold.
    Compiled,
    /// Part of a condition is for the players to judge.
    Judged,
    /// It changes no number.
    Text,
    /// It may change a number, but was not understood, and has no effect.
    Unread,
}

impl Sentence {
    /// Whether the author has nothing to answer about it.
    pub fn is_settled(&self) -> bool {
        !self.is_unread && !self.is_guess
    }

    pub fn reading(&self) -> Reading {
        match &self.modifiers[..] {
            _ if self.is_unread => Reading::Unread,
            [] => Reading::Text,
            modifiers if modifiers.iter().any(Modifier::is_judged) => Reading::Judged,
            _ => Reading::Compiled,
        }
    }
}

impl Item {
    pub fn modifiers(&self) -> impl Iterator<Item = &Modifier> {
        self.sentences.iter().chain(&self.preface).flat_map(|sentence| &sentence.modifiers)
    }

    pub fn is_sure(&self) -> bool {
        self.certainty == Certainty::Sure
    }

    /// Its likeliest readings, if it is a guess.
    pub fn guesses(&self) -> &[Guess] {
        if let Certainty::Guessed(guesses) = &self.certainty { guesses } else { &[] }
    }

    /// Whether some of it applies only if its player says so.
    pub fn offers_choice(&self) -> bool {
        self.modifiers().any(|modifier| modifier.when.mentions(|test| *test == Test::Chosen))
    }

    pub fn unread(&self) -> impl Iterator<Item = &Sentence> {
        self.sentences.iter().filter(|sentence| sentence.is_unread)
    }

    /// Every rule that it may grant, and whether it always does.
    pub fn grants(&self) -> impl Iterator<Item = (&Name, bool)> {
        self.modifiers().filter_map(|modifier| match &modifier.effect {
            Effect::Grant(rule) => Some((rule, modifier.subject == Party::This && modifier.when.is_always())),
            _ => None,
        })
    }

    /// An option's name without its final "Units".
    pub fn short_name(&self) -> &str {
        let name = self.name.as_str();
        name.rsplit_once(' ').filter(|(_, last)| last.eq_ignore_ascii_case("units")).map_or(name, |(short, _)| short)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Rank(usize);

impl Rank {
    const NAMES: [&str; 14] = ["Ace", "King", "Queen", "Jack", "10", "9", "8", "7", "6", "5", "4", "3", "2", "Any"];
    pub const ANY: Self = Self(13);

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).map(Self)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.0]
    }

    pub fn deck() -> impl Iterator<Item = Self> {
        (0..Self::ANY.0).map(Self)
    }
}

/// The items of one kind that are in force, in order. Each has a key, and a later one replaces an earlier of that key.
#[derive(Clone, Debug, Default)]
pub struct Items {
    items: Vec<Arc<Item>>,
    by_key: FxHashMap<String, usize>,
}

impl Items {
    pub fn insert(&mut self, key: &str, item: Arc<Item>) {
        match self.by_key.get(key) {
            Some(&at) => self.items[at] = item,
            None => {
                self.by_key.insert(key.to_owned(), self.items.len());
                self.items.push(item);
            }
        }
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.by_key.get(key).copied()
    }

    pub fn get(&self, key: &str) -> Option<&Arc<Item>> {
        self.position(key).map(|at| &self.items[at])
    }

    /// In order.
    pub fn with_keys(&self) -> impl Iterator<Item = (String, Arc<Item>)> {
        let mut keys = vec![String::new(); self.items.len()];
        self.by_key.iter().for_each(|(key, &at)| keys[at].clone_from(key));
        keys.into_iter().zip(self.items.iter().cloned())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map(|item| item.name.as_str())
    }
}

impl std::ops::Deref for Items {
    type Target = [Arc<Item>];

    fn deref(&self) -> &Self::Target {
        &self.items
    }
}
