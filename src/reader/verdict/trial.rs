//! Reads an item one way, and then in others: with a guess flipped, or with a sentence repaired.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::accounting;
use crate::limits;
use crate::model::Modifier;
use crate::reader::link::{Discourse, Line, Outcome};
use crate::reader::resolve::Names;
use crate::reader::scope::{Doubt, Place, Scope};
use crate::reader::stop::Stop;
use crate::source::Span;
use crate::syntax::ast::Sentence;
use crate::syntax::english::{Repair, Words};

/// One way to read an item.
#[derive(Clone, Default, PartialEq)]
pub struct Plan {
    pub flipped: Option<Doubt>,
    /// For each sentence that was searched, the repairs that work. The first is made.
    pub repairs: Vec<(usize, Vec<Repair>)>,
}

impl Plan {
    pub fn repairs_of(&self, sentence: usize) -> &[Repair] {
        self.repairs.iter().find(|(at, _)| *at == sentence).map_or(&[], |(_, repairs)| repairs)
    }
}

#[derive(Clone)]
pub struct Reading {
    pub plan: Plan,
    pub outcomes: Vec<Outcome>,
}

impl Reading {
    pub fn modifiers(&self) -> impl Iterator<Item = &Modifier> {
        self.outcomes.iter().flat_map(Outcome::modifiers)
    }

    pub fn means_the_same(&self, other: &Self) -> bool {
        self.modifiers().eq(other.modifiers())
    }

    pub fn unread(&self) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.meaning.is_err()).count()
    }
}

pub struct Trials<'a> {
    pub place: Place<'a>,
    pub names: &'a Names<'a>,
    pub lines: Vec<(Line<'a>, Words<'a>)>,
    /// How many more sentences of this sheet may be read a second time.
    pub budget: &'a Cell<usize>,
}

impl<'a> Trials<'a> {
    pub fn new(sentences: &'a [Sentence<'a>], place: Place<'a>, names: &'a Names<'a>, budget: &'a Cell<usize>) -> Self {
        let first_means = sentences.iter().position(|sentence| sentence.means).unwrap_or(0);
        let line = |(at, written): (usize, &'a Sentence<'a>)| {
            let is_lead_in = sentences.get(at + 1).is_some_and(|next| next.lead_in == Some(at));
            (
                Line { written, is_lead_in, opens_rule: at == 0 && sentences.len() > 1, is_replaced: at < first_means },
                Words::new(&written.text.pieces, place.source, names),
            )
        };
        let mut lines: Vec<_> = sentences.iter().enumerate().map(line).collect();
        if lines.iter().any(|(_, words)| words.has_die_result()) {
            lines.iter_mut().for_each(|(_, words)| words.name_own_die());
        }
        Self { place, names, lines, budget }
    }

    /// Whether the budget allows so many sentences to be read again. If so, they are paid for.
    pub fn affords(&self, sentences: usize) -> bool {
        self.budget.get().checked_sub(sentences).map(|left| self.budget.set(left)).is_some()
    }

    pub fn follow(&self, plan: Plan) -> Reading {
        let scope = Scope::new(self.place, plan.flipped);
        let mut outcomes = self.names.on_trial(|| self.up_to(self.lines.len(), &plan, &scope).finish());
        accounting::doubt_unused_words(&mut outcomes);
        Reading { plan, outcomes }
    }

    /// `None` once the budget is spent.
    pub fn follow_again(&self, plan: Plan) -> Option<Reading> {
        self.affords(self.lines.len()).then(|| self.follow(plan))
    }

    fn up_to<'s>(&'s self, end: usize, plan: &Plan, scope: &'s Scope<'s>) -> Discourse<'s> {
        let mut discourse = Discourse::new(scope, self.names);
        for (at, (line, words)) in self.lines[..end].iter().enumerate() {
            match plan.repairs_of(at).first() {
                Some(repair) => discourse.read(*line, &words.repaired(repair)),
                None => discourse.read(*line, words),
            };
        }
        discourse
    }

    /// The reading with each unread sentence repaired, as far as any repair works.
    pub fn mended(&self, mut reading: Reading) -> Reading {
        for at in 0..self.lines.len() {
            let outcome = &reading.outcomes[at];
            let (stuck, ceiling) = match (&outcome.meaning, outcome.doubts.iter().find(|doubt| doubt.stands_alone)) {
                (Err(Stop::Unread { at: stuck, .. }), _) => (*stuck, u32::MAX),
                // A slip that is mended is better than two guesses round it.
                (Ok(_), Some(doubt)) if doubt.other.is_some() => {
                    (doubt.at, risk(&outcome.doubts).min(Repair::SLIGHT + 1))
                }
                _ => continue,
            };
            let mut repairs = self.names.on_trial(|| self.search(&reading.plan, at, stuck, ceiling));
            repairs.retain(|repair| outcome.meaning.is_err() || (repair.is_slight() && !repair.drops_words()));
            if !repairs.is_empty() {
                let mut plan = reading.plan.clone();
                plan.repairs.insert(0, (at, repairs));
                reading = self.follow_again(plan).unwrap_or(reading);
            }
        }
        reading
    }

    /// The repairs that let a sentence be read for less than `ceiling`, the best first. The cheapest are tried, and built on where they fail.
    fn search(&self, plan: &Plan, at: usize, stuck: Span, ceiling: u32) -> Vec<Repair> {
        /// Once one works, only those that cost about as little are of interest.
        const MARGIN: u32 = 3;
        let (line, words) = &self.lines[at];
        if line.written.text.span().len() > limits::REPAIRED_BYTES || !self.affords(at) {
            return Vec::new();
        }
        let scope = Scope::new(self.place, plan.flipped);
        let before = self.up_to(at, plan, &scope);
        let mut waiting: BTreeSet<_> = words.repairs(stuck).into_iter().collect();
        let mut found = Vec::<(u32, Repair)>::new();
        for _ in 0..limits::REPAIRS_TRIED {
            let is_near =
                |repair: &Repair| repair.cost < ceiling && found.iter().all(|(score, _)| repair.cost <= score + MARGIN);
            let Some(repair) = waiting.pop_first().filter(|repair| is_near(repair) && self.affords(1)) else { break };
            if found.iter().any(|(_, known)| known.edits.iter().all(|edit| repair.edits.contains(edit))) {
                continue;
            }
            let (repaired, mut discourse) = (words.repaired(&repair), before.clone());
            match discourse.read(*line, &repaired) {
                Outcome { meaning: Ok(_), is_understood: true, doubts, .. } => {
                    found.push((repair.cost + risk(doubts), repair));
                }
                Outcome { meaning: Err(Stop::Unread { at: stuck, .. }), .. } => {
                    waiting.extend(repaired.repairs(*stuck).iter().filter_map(|more| repair.and(more)));
                }
                _ => {}
            }
        }
        found.retain(|(score, _)| *score < ceiling);
        found.sort();
        found.into_iter().map(|(_, repair)| repair).collect()
    }
}

/// What the guesses in a reading cost, in the units of a repair.
fn risk(doubts: &[Doubt]) -> u32 {
    doubts.iter().map(|doubt| if doubt.stands_alone { 3 } else { 1 }).sum()
}
