//! The formations, states and tests that a sheet can speak of.

use borsh::{BorshDeserialize, BorshSerialize};

use crate::bounds;
use crate::keywords::Key;
use crate::source::text;
use crate::terms::{Declared, Quantity, Sort, State};
use crate::wording;

/// Those of its edition come first, then those of its bases, then its own.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Vocabulary(Vec<Declaration>);

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Declaration {
    declared: Declared,
    /// The key of each of its names.
    keys: Vec<String>,
    /// How an author listed it among the core rules.
    pub listed: Option<String>,
}

impl Declaration {
    pub fn new<'n>(declared: Declared, other_names: impl IntoIterator<Item = &'n str>) -> Self {
        let keys = other_names.into_iter().map(key).chain([key(declared.word())]).collect();
        Self { declared, keys, listed: None }
    }
}

/// The same with or without a first "in".
fn key(name: &str) -> String {
    let has_in = name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("in "));
    text::key(if has_in { &name[3..] } else { name })
}

impl Vocabulary {
    /// A name keeps the meaning that it was first given. One past the bound is left out, and so is not understood.
    pub fn add(&mut self, new: Declaration) {
        let word = new.declared.word();
        let is_known = match new.declared.sort() {
            Sort::Test => self.test(word).is_some(),
            _ => self.state(word).is_some(),
        };
        if !is_known && !self.is_full() {
            self.0.push(new);
        }
    }

    /// Whether it would give a state that is already known another meaning, such as a square that needs no rule.
    pub fn contradicts(&self, new: &Declaration) -> bool {
        let known = self.state(new.declared.word()).filter(|_| new.declared.sort() != Sort::Test);
        known.is_some_and(|known| known.sort() != Some(new.declared.sort()))
    }

    pub fn add_all(&mut self, other: &Self) {
        other.0.iter().cloned().for_each(|declaration| self.add(declaration));
    }

    pub fn is_full(&self) -> bool {
        self.0.len() == bounds::DECLARED_WORDS
    }

    fn declared(&self, are_tests: bool) -> impl Iterator<Item = &Declaration> + Clone {
        self.0.iter().filter(move |it| (it.declared.sort() == Sort::Test) == are_tests)
    }

    fn find(&self, written: &str, is_test: bool) -> Option<Declared> {
        let key = key(written);
        self.declared(is_test).find(|it| it.keys.contains(&key)).map(|it| it.declared)
    }

    fn declared_states(&self) -> impl Iterator<Item = State> + Clone {
        self.declared(false).map(|it| State::Declared(it.declared))
    }

    /// A unit is in the first unless a question says otherwise.
    pub fn formations(&self) -> impl Iterator<Item = State> + Clone {
        self.declared_states().filter(|state| state.is_formation())
    }

    /// The formations, and then all the other states.
    pub fn states(&self) -> impl Iterator<Item = State> + Clone {
        self.formations().chain(State::BUILT_IN).chain(self.declared_states().filter(|state| !state.is_formation()))
    }

    pub fn state(&self, written: &str) -> Option<State> {
        let wanted = key(written);
        self.declared_state(written).or_else(|| State::BUILT_IN.into_iter().find(|it| key(it.name()) == wanted))
    }

    pub fn declared_state(&self, written: &str) -> Option<State> {
        self.find(written, false).map(State::Declared)
    }

    /// The state that a word such as "prone" names by itself, with no "in".
    pub fn adjective(&self, written: &str) -> Option<State> {
        self.declared_state(written).filter(|state| !state.takes_in())
    }

    /// Those that a unit takes. The fortitude test is its brigade's.
    pub fn unit_tests(&self) -> impl Iterator<Item = Quantity> {
        [Quantity::Valour].into_iter().chain(self.declared(true).map(|it| Quantity::Test(it.declared)))
    }

    /// `word` is the "rally" of "rally tests".
    pub fn test(&self, word: &str) -> Option<Quantity> {
        let is_named = |test: &Quantity| text::key(test.name().trim_end_matches(" tests")) == text::key(word);
        let declared = self.find(word, true).map(Quantity::Test);
        declared.or_else(|| [Quantity::Valour, Quantity::Fortitude].into_iter().find(is_named))
    }

    /// What authors have added among the core rules, as a sheet would write it.
    pub fn settings(&self) -> impl Iterator<Item = (Key, String)> {
        let listed = |are_tests| wording::joined(self.declared(are_tests).filter_map(|it| it.listed.as_ref()), ", ");
        [(Key::Formations, listed(false)), (Key::Tests, listed(true))].into_iter().filter(|(_, all)| !all.is_empty())
    }
}
