//! What a sentence can refer to: the names of its sheet, and the item that it is part of.

use std::cell::RefCell;

use super::names::{Names, Sought};
use super::{Meant, Stop};
use crate::diagnostic::{Code, Problem, did_you_mean};
use crate::source::{Name, Slice, SourceFile, Span};
use crate::syntax::ast::SectionKind;
use crate::wording;

pub struct Scope<'a> {
    pub source: &'a SourceFile,
    pub names: &'a Names<'a>,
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
        self.names.has(Sought::RuleOrOption, self.source.slice(span).text)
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
            let (name, problem) = self.names.resolve_rule(written, self.source);
            match (name, problem) {
                (Some(name), problem) => {
                    self.notes.borrow_mut().extend(problem);
                    Ok(name)
                }
                (None, Some(problem)) => Err(problem.into()),
                (None, None) => Err(Stop::at(written.span(), "this rule is in a sheet that could not be read")),
            }
        };
        self.listed(span, |name| self.names.has(Sought::Rule, name)).into_iter().map(resolve).collect()
    }

    /// The rules that these words name exactly, if they name nothing else.
    pub(super) fn known_rules(&self, span: Span) -> Option<Vec<Name>> {
        let find = |name: &str| self.names.find(Sought::Rule, name);
        let get = |name: &str| find(name).or_else(|| find(name.strip_prefix("the ")?));
        let names = self.listed(span, |name| get(name).is_some());
        names.iter().map(|name| get(name.text)).collect::<Option<_>>().filter(|_| !names.is_empty())
    }

    /// The option that these words name, in the singular or the plural.
    pub(super) fn option(&self, span: Span) -> Option<Name> {
        self.names.find(Sought::OptionByStems, self.source.slice(span).text)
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
            self.names.find(Sought::Option, bare)
        };
        let resolve = |written: Slice| {
            get(written.text).ok_or_else(|| {
                let mut known: Vec<_> = self.names.all_options().map(Name::as_str).collect();
                known.sort_unstable();
                let message = format!("There is no option called \"{}\"", wording::clip(&written.tidy(), 60));
                Problem::new(Code::UnknownOption, written.span(), message, did_you_mean(written.text, "options", known))
                    .into()
            })
        };
        self.listed(span, |name| get(name).is_some()).into_iter().map(resolve).collect()
    }
}
