//! What a sentence can refer to: the names of its sheet, and the item that it is part of.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Meant, Stop};
use crate::diagnostic::{Code, Problem, did_you_mean};
use crate::interpret::rule_names::RuleNames;
use crate::model::{Categories, Condition, Sheet, without_unit};
use crate::source::{Name, Slice, SourceFile, Span, text};
use crate::syntax::ast::SectionKind;

pub struct Names<'a> {
    pub rules: &'a RuleNames,
    /// By `Sheet::option_key`.
    pub options: &'a FxHashMap<String, Name>,
    pub categories: &'a Categories,
}

/// What "firing X" means, for each X defined so far.
pub type Modes = RefCell<Vec<(Name, Condition)>>;

pub struct Scope<'a> {
    pub source: &'a SourceFile,
    pub names: &'a Names<'a>,
    pub modes: &'a Modes,
    pub section: SectionKind,
    pub item: &'a Name,
    /// Warnings about the sentence being read. They count only if it is understood.
    pub notes: RefCell<Vec<Problem>>,
}

impl Scope<'_> {
    pub fn is_option(&self) -> bool {
        self.section == SectionKind::Options
    }

    pub fn is_card(&self) -> bool {
        self.section == SectionKind::FateCards
    }

    pub(super) fn text(&self, span: Span) -> String {
        self.source.slice(span).tidy()
    }

    pub(super) fn is_name(&self, span: Span) -> bool {
        let written = self.source.slice(span).text;
        let key = text::key(written);
        self.names.rules.has_key(&key) || self.names.options.contains_key(Sheet::without_units(&key))
    }

    /// The names in "A, B and C". One name may itself hold an "and".
    fn listed(&self, span: Span, is_name: impl Fn(&str) -> bool) -> Vec<Slice<'_>> {
        let whole = self.source.slice(span);
        let mut parts = Vec::new();
        let mut words: Vec<_> = whole.words().collect();
        while !words.is_empty() {
            let run = |count: usize| {
                let run = self.source.slice(words[0].span().to(words[count - 1].span()));
                run.part(run.text.trim_end_matches([',', ';']))
            };
            let is_joiner = |word: &Slice| matches!(word.text, "and" | "or" | "&" | "And");
            let ends_name =
                |&count: &usize| words.get(count).is_none_or(is_joiner) || words[count - 1].text.ends_with(',');
            let count = (1..=words.len()).rev().filter(ends_name).find(|&count| is_name(run(count).text));
            let count = count.or((1..=words.len()).find(ends_name)).unwrap_or(words.len());
            parts.push(run(count));
            let joiners = words[count..].iter().take_while(|word| is_joiner(word) || word.text == "the").count();
            words.drain(..count + joiners);
        }
        parts
    }

    /// The rules in "the A and B rules". An unknown one is an error.
    pub(super) fn rules(&self, span: Span) -> Meant<Vec<Name>> {
        let resolve = |written: Slice| {
            let (name, problem) = self.names.rules.resolve(written, self.source);
            match (name, problem) {
                (Some(name), problem) => {
                    self.notes.borrow_mut().extend(problem);
                    Ok(name)
                }
                (None, Some(problem)) => Err(problem.into()),
                (None, None) => Err(Stop::at(written.span(), "this rule is in a sheet that could not be read")),
            }
        };
        self.listed(span, |name| self.names.rules.get(name).is_some()).into_iter().map(resolve).collect()
    }

    /// The rules that these words name exactly, if they name nothing else.
    pub(super) fn known_rules(&self, span: Span) -> Option<Vec<Name>> {
        let get = |name: &str| self.names.rules.get(name).or_else(|| self.names.rules.get(name.strip_prefix("the ")?));
        let names = self.listed(span, |name| get(name).is_some());
        names.iter().map(|name| get(name.text).cloned()).collect::<Option<_>>().filter(|_| !names.is_empty())
    }

    /// The option that these words name, in the singular or the plural.
    pub(super) fn option(&self, span: Span) -> Option<&Name> {
        let stems = text::stems(self.source.slice(span).text);
        self.names.options.values().filter(|option| without_unit(option.stems()) == without_unit(&stems)).min()
    }

    /// The item's name, in the singular, less a final word that only means "unit".
    pub(super) fn own_words(&self) -> &[String] {
        match self.item.stems() {
            [name @ .., last]
                if !name.is_empty()
                    && matches!(&**last, "unit" | "battalion" | "regiment" | "squadron" | "battery") =>
            {
                name
            }
            whole => whole,
        }
    }

    pub(super) fn options(&self, span: Span) -> Meant<Vec<Name>> {
        let get = |name: &str| {
            let bare = name.trim_start_matches("the ").trim_end_matches(" options").trim_end_matches(" option");
            self.names.options.get(&Sheet::option_key(bare))
        };
        let resolve = |written: Slice| {
            get(written.text).cloned().ok_or_else(|| {
                let mut known: Vec<_> = self.names.options.values().map(Name::as_str).collect();
                known.sort_unstable();
                let message = format!("There is no option called \"{}\"", text::clip(&written.tidy(), 60));
                Problem::new(Code::UnknownOption, written.span(), message, did_you_mean(written.text, "options", known))
                    .into()
            })
        };
        self.listed(span, |name| get(name).is_some()).into_iter().map(resolve).collect()
    }

    pub(super) fn mode(&self, words: &str) -> Option<Condition> {
        let key = text::key(words);
        let modes = self.modes.borrow();
        modes
            .iter()
            .rev()
            .find(|(mode, _)| mode.key() == key || text::is_slip(mode.key(), &key))
            .map(|(_, when)| when.clone())
    }
}
