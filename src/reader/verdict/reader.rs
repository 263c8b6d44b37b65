//! The reader of one sheet's options, cards and rules.

use std::cell::Cell;

use super::advice;
use super::judge::{Verdict, judge};
use super::trial::{Plan, Trials};
use crate::diagnostic::Problem;
use crate::limits;
use crate::model::{Modifier, Sentence};
use crate::reader::resolve::Names;
use crate::reader::scope::Place;
use crate::syntax::ast;

pub struct Reader<'a> {
    names: Names<'a>,
    /// How many more sentences may be read a second time.
    budget: Cell<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(names: Names<'a>) -> Self {
        Self { names, budget: limits::REREADINGS.into() }
    }

    /// The modifiers of a file that holds one sentence, if it has some and is in no doubt. No repair is tried.
    pub fn surely(&self, place: Place<'_>) -> Option<Vec<Modifier>> {
        let written = [ast::Sentence { text: place.source.line(1).into(), bullet: false, lead_in: None, means: false }];
        let trials = Trials::new(&written, place, &self.names, &self.budget);
        let outcome = trials.follow(Plan::default()).outcomes.pop()?;
        let modifiers = outcome.meaning.ok().filter(|read| !read.is_empty() && outcome.warnings.is_empty())?;
        let is_sure = outcome.doubts.iter().all(|doubt| !doubt.stands_alone)
            && (outcome.doubts.is_empty() || matches!(judge(&trials).1[..], [Verdict::Sure]));
        is_sure.then_some(modifiers)
    }

    pub fn read(&self, item: &ast::Item<'_>, place: Place<'_>, problems: &mut Vec<Problem>) -> Vec<Sentence> {
        let trials = Trials::new(&item.sentences, place, &self.names, &self.budget);
        let (reading, verdicts) = judge(&trials);
        let mut sentences = Vec::with_capacity(verdicts.len());
        for ((written, outcome), verdict) in item.sentences.iter().zip(reading.outcomes).zip(verdicts) {
            let (span, is_unread) = (outcome.span, outcome.meaning.is_err());
            let assumption =
                if let Verdict::Assumed { chosen, .. } = &verdict { Some(chosen.premise.clone()) } else { None };
            let warnings = outcome.warnings.into_iter().filter(|_| !is_unread);
            problems.extend(warnings.map(|warning| Problem { sentence: Some(span), ..warning }));
            // A doubt in a lead-in is met again under each of its bullets.
            let is_told = written.lead_in.is_some()
                && sentences.iter().any(|it: &Sentence| it.assumption.is_some() && it.assumption == assumption);
            problems.extend(advice::on(verdict, span, &trials).filter(|_| !is_told));
            sentences.push(Sentence {
                text: written.text.tidy(),
                line: place.source.line_of(span.start),
                bullet: written.bullet,
                under_lead_in: written.lead_in.is_some(),
                means: written.means,
                modifiers: outcome.meaning.unwrap_or_default(),
                is_unread,
                has_prose: outcome.has_prose || !outcome.is_understood,
                assumption,
            });
        }
        sentences.iter().flat_map(|sentence| &sentence.modifiers).for_each(|modifier| self.names.learn(modifier));
        sentences
    }
}
