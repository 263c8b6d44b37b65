//! All that a sentence can learn of its sheet.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::rule_names::RuleNames;
use crate::diagnostic::{Code, Problem, did_you_mean};
use crate::model::{Categories, Condition, Effect, Modifier, Sheet, without_unit};
use crate::reader::effects::Naming;
use crate::reader::scope::Scope;
use crate::reader::stop::{Meant, Stop};
use crate::source::{Name, Slice, Span, text};
use crate::syntax::english::{Lexicon, Named};
use crate::wording;

pub struct Names<'a> {
    rules: &'a RuleNames,
    /// By `Sheet::option_key`.
    options: FxHashMap<String, Name>,
    pub categories: &'a Categories,
    /// What "firing X" means, for each X defined so far.
    modes: RefCell<Vec<(Name, Condition)>>,
}

impl Lexicon for Names<'_> {
    fn has(&self, named: Named, words: &str) -> bool {
        match named {
            Named::Rules => {
                let is_rule = |name: &str| self.rule(name).is_some();
                let listed = listed(Slice { text: words, start: 0 }, is_rule);
                !listed.is_empty() && listed.iter().all(|name| is_rule(name.text))
            }
            Named::Option => self.option(words).is_some(),
            Named::RuleOrOption => {
                let key = text::key(words);
                self.rules.with_key(&key).is_some() || self.options.contains_key(Sheet::without_units(&key))
            }
            Named::Category => self.categories.knows(&text::stems(words)),
        }
    }
}

impl<'a> Names<'a> {
    pub fn new(rules: &'a RuleNames, options: FxHashMap<String, Name>, categories: &'a Categories) -> Self {
        Self { rules, options, categories, modes: RefCell::default() }
    }

    /// Those of a sheet that has been read.
    pub fn of_sheet(sheet: &'a Sheet, rules: &'a RuleNames) -> Self {
        let options = sheet.options.iter().map(|option| (Sheet::option_key(option.name.as_str()), option.name.clone()));
        let names = Self::new(rules, options.collect(), &sheet.categories);
        sheet.rules.iter().flat_map(|rule| rule.modifiers()).for_each(|modifier| names.learn(modifier));
        names
    }

    fn rule(&self, words: &str) -> Option<&Name> {
        self.rules.get(words).or_else(|| self.rules.get(words.strip_prefix("the ")?))
    }

    /// In the singular or the plural.
    fn option(&self, words: &str) -> Option<&Name> {
        let bare = words.trim_start_matches("the ").trim_end_matches(" options").trim_end_matches(" option");
        self.options.get(&Sheet::option_key(bare)).or_else(|| {
            let stems = text::stems(bare);
            self.options.values().filter(|option| without_unit(option.stems()) == without_unit(&stems)).min()
        })
    }

    pub(super) fn effects(&self, namings: &[Naming], scope: &Scope<'_>) -> Meant<Vec<Effect>> {
        let mut effects = Vec::new();
        for naming in namings {
            match *naming {
                Naming::Grant(rules) => effects.extend(self.rules(rules, scope)?.into_iter().map(Effect::Grant)),
                Naming::Ignore { rules, only, extent } => effects
                    .extend(self.rules(rules, scope)?.into_iter().map(|rule| Effect::Ignore { rule, only, extent })),
                Naming::Require(options) => {
                    effects.extend(self.options(options, scope)?.into_iter().map(Effect::Require))
                }
                Naming::Exclude(options) => {
                    effects.extend(self.options(options, scope)?.into_iter().map(Effect::Exclude))
                }
            }
        }
        Ok(effects)
    }

    /// The rules in "the A and B rules". An unknown one is an error.
    pub(super) fn rules(&self, span: Span, scope: &Scope<'_>) -> Meant<Vec<Name>> {
        let resolve = |written: Slice| match self.rule(written.text) {
            Some(name) => Ok(name.clone()),
            None => match self.rules.resolve(written, scope.source) {
                (Some(name), warning) => {
                    warning.into_iter().for_each(|warning| scope.warn(warning));
                    Ok(name)
                }
                (None, Some(problem)) => Err(problem.into()),
                (None, None) => Err(Stop::at(written.span(), "this rule is in a sheet that could not be read")),
            },
        };
        listed(scope.source.slice(span), |name| self.rule(name).is_some()).into_iter().map(resolve).collect()
    }

    fn options(&self, span: Span, scope: &Scope<'_>) -> Meant<Vec<Name>> {
        let resolve = |written: Slice| {
            self.option(written.text).cloned().ok_or_else(|| {
                let mut known: Vec<_> = self.options.values().map(Name::as_str).collect();
                known.sort_unstable();
                let message = format!("There is no option called \"{}\"", wording::clip(&written.tidy(), 60));
                Problem::new(Code::UnknownOption, written.span(), message, did_you_mean(written.text, "options", known))
                    .into()
            })
        };
        listed(scope.source.slice(span), |name| self.option(name).is_some()).into_iter().map(resolve).collect()
    }

    /// What "firing" these words means.
    pub(super) fn mode(&self, words: &str) -> Option<Condition> {
        let key = text::key(words);
        let is_meant = |(mode, _): &&(Name, _)| mode.key() == key || text::is_slip(mode.key(), &key);
        self.modes.borrow().iter().rfind(is_meant).map(|(_, when)| when.clone())
    }

    /// Notes the way of firing that a modifier defines, if it defines one.
    pub fn learn(&self, modifier: &Modifier) {
        if let Effect::FireMode(mode) = &modifier.effect {
            self.modes.borrow_mut().push((mode.clone(), modifier.when.clone()));
        }
    }

    /// For a reading that is only tried: nothing that it defines is kept.
    pub fn on_trial<T>(&self, read: impl FnOnce() -> T) -> T {
        let defined = self.modes.borrow().len();
        let result = read();
        self.modes.borrow_mut().truncate(defined);
        result
    }
}

/// The names in "A, B and C". One name may itself hold an "and".
fn listed(whole: Slice<'_>, is_name: impl Fn(&str) -> bool) -> Vec<Slice<'_>> {
    let mut parts = Vec::new();
    let mut words: Vec<_> = whole.words().collect();
    while !words.is_empty() {
        let run = |count: usize| {
            let run = whole.between(words[0], words[count - 1]);
            run.part(run.text.trim_end_matches([',', ';']))
        };
        let is_joiner = |word: &Slice| matches!(word.text, "and" | "or" | "&" | "And");
        let ends_name = |&count: &usize| words.get(count).is_none_or(is_joiner) || words[count - 1].text.ends_with(',');
        let count = (1..=words.len()).rev().filter(ends_name).find(|&count| is_name(run(count).text));
        let count = count.or((1..=words.len()).find(ends_name)).unwrap_or(words.len());
        parts.push(run(count));
        let joiners = words[count..].iter().take_while(|word| is_joiner(word) || word.text == "the").count();
        words.drain(..count + joiners);
    }
    parts
}
