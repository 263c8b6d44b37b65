//! The names of the rules in force, which rows and sentences may misspell.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::bounds;
use crate::diagnostic::{Code, Problem, drops_words, nearest};
use crate::model::Sheet;
use crate::small_sort::SmallSort;
use crate::source::{Name, Slice, SourceFile, Span, text};
use crate::syntax::ast::{Item, Outline, SectionKind};
use crate::wording;

pub struct RuleNames {
    names: Vec<Name>,
    /// By its own spelling too, which is how it is nearly always written.
    by_key: FxHashMap<String, Name>,
    /// Where the text of each of the sheet's own rules lies.
    texts: FxHashMap<Name, Span>,
    is_partial: bool,
    built_in: Option<(&'static str, &'static str)>,
    /// What was made of each unknown name, since one slip is often copied down a whole table.
    guesses: RefCell<FxHashMap<String, Result<Name, String>>>,
}

impl RuleNames {
    pub fn new(sheet: &Sheet, outline: &Outline<'_>, built_in: Option<(&'static str, &'static str)>) -> Self {
        let own = outline
            .sections
            .iter()
            .filter(|section| section.kind == SectionKind::SpecialRules)
            .flat_map(|section| &section.items);
        let text = |item: &Item| item.sentences.iter().map(|sentence| sentence.text.span()).reduce(Span::to);
        let own: Vec<_> = own
            .take(bounds::RULES)
            .map(|item| (Name::new(&item.name.tidy()), text(item).unwrap_or_default()))
            .collect();
        let all: Vec<_> =
            sheet.rules.iter().map(|rule| rule.name.clone()).chain(own.iter().map(|(name, _)| name.clone())).collect();
        let mut by_key: FxHashMap<_, _> = all.iter().map(|name| (name.key().to_owned(), name.clone())).collect();
        let mut names: Vec<_> = by_key.values().cloned().collect();
        names.sort_small();
        by_key.extend(names.iter().map(|name| (name.as_str().to_owned(), name.clone())));
        Self {
            names,
            by_key,
            texts: own.into_iter().collect(),
            is_partial: sheet.is_partial,
            built_in,
            guesses: RefCell::default(),
        }
    }

    pub fn all(&self) -> &[Name] {
        &self.names
    }

    pub fn get(&self, written: &str) -> Option<&Name> {
        self.by_key.get(written).or_else(|| self.by_key.get(&text::key(written)))
    }

    /// The rule meant, and what is wrong with how it is written. Neither, if it may be in a base that was not read.
    pub fn resolve(&self, written: Slice<'_>, source: &SourceFile) -> (Option<Name>, Option<Problem>) {
        if let Some(name) = self.get(written.text) {
            return (Some(name.clone()), None);
        } else if self.is_partial {
            return (None, None);
        }
        let shown = wording::clip(&written.tidy(), 60);
        let guess = self
            .guesses
            .borrow_mut()
            .entry(text::key(written.text))
            .or_insert_with_key(|key| self.guess(key, &shown))
            .clone();
        match guess {
            // If a rule's own text spells it so, the slip may well be in its name.
            Ok(name) if self.texts.get(&name).is_some_and(|text| text.range().contains(&written.start)) => {
                let message = format!("\"{shown}\" is read as {name}");
                let help = format!(
                    "The rule's name is {name}, and its own text has \"{shown}\". Choose one spelling for both."
                );
                (
                    Some(name.clone()),
                    Some(Problem::new(Code::MisspeltRule, written.span(), message, help).suggesting(name.as_str())),
                )
            }
            Ok(name) => {
                let help = format!("It is read as {name}. Write:\n{}", source.line_with(written.span(), name.as_str()));
                let problem = Problem::new(
                    Code::MisspeltRule,
                    written.span(),
                    format!("\"{shown}\" should be spelt {name}"),
                    help,
                )
                .in_terminal("`vfsheet check --fix` does this.");
                (Some(name.clone()), Some(problem.fixed_by(name.as_str())))
            }
            Err(meant) if self.get(&meant).is_some() && drops_words(&shown, &meant) => {
                let help = format!(
                    "Did you mean {meant}? Put a comma between two rules.\nIf it is a new rule, write it out under SPECIAL RULES."
                );
                (None, Some(unknown(written, &shown, help)))
            }
            Err(meant) if self.get(&meant).is_some() => {
                let help = format!(
                    "Did you mean {meant}?\n{}\nIf it is a new rule, write it out under SPECIAL RULES.",
                    source.line_with(written.span(), &meant)
                );
                (None, Some(unknown(written, &shown, help).suggesting(meant)))
            }
            Err(help) => (None, Some(unknown(written, &shown, help))),
        }
    }

    /// The one rule a slip away, or else a likely rule's name, or else help.
    fn guess(&self, key: &str, shown: &str) -> Result<Name, String> {
        let slips: Vec<_> = self.names.iter().filter(|name| text::is_slip(name.key(), key)).take(2).collect();
        if let [only] = slips[..] {
            return Ok(only.clone());
        }
        let defines = |(_, text): &(&str, &str)| {
            text.rsplit("SPECIAL RULES")
                .next()
                .is_some_and(|rules| rules.lines().any(|line| line.len() < 40 && text::key(line) == key))
        };
        if let Some((sheet, _)) = self.built_in.filter(defines) {
            return Err(format!(
                "The built-in sheet {sheet} has this rule. To borrow its rules, put this under the title:\nRules from: {sheet}"
            ));
        }
        let near = nearest(shown, self.names.iter().map(Name::as_str));
        Err(near.first().map_or_else(
            || format!("Write it out at the end of the sheet:\nSPECIAL RULES\n{shown}\nAdd 1 to its Melee value."),
            |&near| near.to_owned(),
        ))
    }
}

fn unknown(written: Slice<'_>, shown: &str, help: String) -> Problem {
    Problem::new(Code::UnknownRule, written.span(), format!("There is no rule called \"{shown}\""), help)
}
