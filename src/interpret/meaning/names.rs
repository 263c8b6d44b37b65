//! All that a sentence can learn of its sheet. With its own words, this decides what it means.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::diagnostic::Problem;
use crate::interpret::rule_names::RuleNames;
use crate::model::{Categories, Condition, Sheet, without_unit};
use crate::source::{Name, Slice, SourceFile, text};

pub struct Names<'a> {
    rules: &'a RuleNames,
    /// By `Sheet::option_key`.
    options: FxHashMap<String, Name>,
    categories: &'a Categories,
    /// What "firing X" means, for each X defined so far.
    modes: RefCell<Vec<(Name, Condition)>>,
}

/// What some words might name.
#[derive(Clone, Copy)]
pub enum Sought {
    Rule,
    Option,
    RuleOrOption,
    /// An option, in the singular or the plural.
    OptionByStems,
    Category,
    /// "light cavalry", as part of a unit's name.
    Phrase,
    /// The word of a category that this stem is a slip for.
    Slip,
    Mode,
}

impl<'a> Names<'a> {
    pub fn new(
        rules: &'a RuleNames,
        options: FxHashMap<String, Name>,
        categories: &'a Categories,
        modes: Vec<(Name, Condition)>,
    ) -> Self {
        Self { rules, options, categories, modes: modes.into() }
    }

    pub fn has(&self, sought: Sought, words: &str) -> bool {
        self.find(sought, words).is_some()
    }

    pub fn find(&self, sought: Sought, words: &str) -> Option<Name> {
        match sought {
            Sought::Rule => self.rules.get(words).cloned(),
            Sought::Option => self.options.get(&Sheet::option_key(words)).cloned(),
            Sought::RuleOrOption => {
                let key = text::key(words);
                self.rules.with_key(&key).or_else(|| self.options.get(Sheet::without_units(&key))).cloned()
            }
            Sought::OptionByStems => {
                let stems = text::stems(words);
                self.options
                    .values()
                    .filter(|option| without_unit(option.stems()) == without_unit(&stems))
                    .min()
                    .cloned()
            }
            Sought::Category => self.categories.knows(&text::stems(words)).then(|| Name::new(words)),
            Sought::Phrase => self.categories.is_phrase(words).then(|| Name::new(words)),
            Sought::Slip => self.categories.meant_word(words).map(Name::new),
            Sought::Mode => {
                let key = text::key(words);
                let is_meant = |mode: &&Name| mode.key() == key || text::is_slip(mode.key(), &key);
                self.modes.borrow().iter().map(|(mode, _)| mode).rfind(is_meant).cloned()
            }
        }
    }

    /// The rule meant, and what is wrong with how it is written.
    pub fn resolve_rule(&self, written: Slice<'_>, source: &SourceFile) -> (Option<Name>, Option<Problem>) {
        if let Some(name) = self.find(Sought::Rule, written.text) {
            return (Some(name), None);
        }
        self.rules.resolve(written, source)
    }

    pub fn all_options(&self) -> impl Iterator<Item = &Name> {
        self.options.values()
    }

    /// What "firing" these words means.
    pub fn mode(&self, words: &str) -> Option<Condition> {
        let name = self.find(Sought::Mode, words)?;
        self.modes.borrow().iter().rfind(|(mode, _)| *mode == name).map(|(_, when)| when.clone())
    }

    pub fn define_mode(&self, name: Name, when: Condition) {
        self.modes.borrow_mut().push((name, when));
    }

    /// For a wording that is only tried: no mode that it defines is kept.
    pub fn on_trial<T>(&self, read: impl FnOnce() -> T) -> T {
        let defined = self.modes.borrow().len();
        let result = read();
        self.modes.borrow_mut().truncate(defined);
        result
    }
}
