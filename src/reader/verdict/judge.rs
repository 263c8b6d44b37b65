//! Gives each sentence its verdict, by comparing the ways that its item can be read.

use super::trial::{Plan, Reading, Trials};
use crate::diagnostic::Problem;
use crate::reader::scope::{COLOUR, Doubt, JUDGED, THIS_UNIT};
use crate::reader::stop::Stop;
use crate::source::{SourceFile, Span};
use crate::syntax::ast::SectionKind;
use crate::syntax::english::{Edit, Repair};
use crate::wording;

/// Of one sentence, no more doubts are looked into, and no more readings offered.
pub const MOST_OFFERED: usize = 4;

pub enum Verdict {
    /// It is understood, or is plain text.
    Sure,
    Assumed {
        at: Span,
        chosen: Offer,
        others: Vec<Offer>,
    },
    Unread {
        at: Span,
        why: &'static str,
        near: Vec<Offer>,
    },
    Wrong(Problem),
}

/// A reading of the whole item, and what it takes for granted about one sentence.
pub struct Offer {
    pub premise: String,
    pub reading: Reading,
}

/// The reading that is applied, and a verdict on each of its sentences.
pub fn judge(trials: &Trials<'_>) -> (Reading, Vec<Verdict>) {
    let first = trials.follow(Plan::default());
    if first.outcomes.iter().all(|outcome| outcome.meaning.is_ok() && outcome.doubts.is_empty()) {
        return (first, trials.lines.iter().map(|_| Verdict::Sure).collect());
    }
    let fullest = trials.mended(first.clone());
    let mut plan = fullest.plan.clone();
    // An option sets prices, so no word of one is set aside unasked.
    let is_option = trials.place.section == SectionKind::Options;
    plan.repairs.retain(|(_, repairs)| repairs[0].is_slight() && !(is_option && repairs[0].drops_words()));
    let applied = if plan == fullest.plan { fullest.clone() } else { trials.follow_again(plan).unwrap_or(first) };
    let verdict = |at: usize| match &applied.outcomes[at].meaning {
        Err(Stop::Wrong(problem)) => Verdict::Wrong((**problem).clone()),
        &Err(Stop::Unread { at: stuck, why }) => {
            let near =
                fullest.outcomes[at].meaning.is_ok().then(|| Inquiry::new(trials, &fullest, at).offers()).flatten();
            let near = near.into_iter().flat_map(|(_, chosen, others)| [chosen].into_iter().chain(others));
            Verdict::Unread { at: stuck, why, near: near.collect() }
        }
        Ok(_) => Inquiry::new(trials, &applied, at)
            .offers()
            .map_or(Verdict::Sure, |(at, chosen, others)| Verdict::Assumed { at, chosen, others }),
    };
    let verdicts = (0..trials.lines.len()).map(verdict).collect();
    (applied, verdicts)
}

/// Into what a reading takes for granted about one sentence.
struct Inquiry<'i> {
    trials: &'i Trials<'i>,
    reading: &'i Reading,
    at: usize,
    others: Vec<Offer>,
}

impl<'i> Inquiry<'i> {
    fn new(trials: &'i Trials<'i>, reading: &'i Reading, at: usize) -> Self {
        Self { trials, reading, at, others: Vec::new() }
    }

    /// The first words in doubt, the reading, and the others that differ from it. `None` if nothing is in doubt.
    fn offers(mut self) -> Option<(Span, Offer, Vec<Offer>)> {
        let (outcome, repairs) = (&self.reading.outcomes[self.at], self.reading.plan.repairs_of(self.at));
        let mut premises = repairs.first().map(|repair| self.premises(repair)).unwrap_or_default();
        for (index, doubt) in outcome.doubts.iter().enumerate() {
            if index >= MOST_OFFERED || self.stands(doubt) {
                premises.push((doubt.at, self.said(doubt.at, doubt.likely)));
            }
        }
        for repair in repairs.iter().skip(1) {
            let mut plan = self.reading.plan.clone();
            plan.repairs.insert(0, (self.at, vec![repair.clone()]));
            let premise = premise(&self.premises(repair));
            self.trials.follow_again(plan).into_iter().for_each(|other| self.offer(premise.clone(), other));
        }
        let chosen = Offer { premise: premise(&premises), reading: self.reading.clone() };
        Some((premises.first()?.0, chosen, self.others))
    }

    /// Whether the author should be told. Readings that come to the same modifiers are no doubt at all.
    fn stands(&mut self, doubt: &Doubt) -> bool {
        let Some(otherwise) = doubt.other else { return true };
        let plan = Plan { flipped: Some(*doubt), ..self.reading.plan.clone() };
        let Some(other) = self.trials.follow_again(plan) else { return true };
        let is_readable = other.unread() <= self.reading.unread();
        let stands = if is_readable { !other.means_the_same(self.reading) } else { doubt.stands_alone };
        let other = if doubt.stands_alone && !is_readable { self.trials.mended(other) } else { other };
        self.offer(self.said(doubt.at, otherwise), other);
        stands
    }

    fn offer(&mut self, premise: String, reading: Reading) {
        let is_new =
            !self.reading.means_the_same(&reading) && !self.others.iter().any(|it| it.reading.means_the_same(&reading));
        if is_new && reading.unread() <= self.reading.unread() && self.others.len() + 1 < MOST_OFFERED {
            self.others.push(Offer { premise, reading });
        }
    }

    fn premises(&self, repair: &Repair) -> Vec<(Span, String)> {
        let said = |edit: &Edit| match *edit {
            Edit::Respell(at, word) => (at, self.said(at, &format!("means \"{word}\""))),
            Edit::Distil(at, true) => (at, self.said(at, "is a condition on the enemy")),
            Edit::Distil(at, false) => (at, self.said(at, "is a condition on this unit")),
            Edit::Pause(at) => (at, self.said(at, "follows a comma")),
            Edit::OwnName(at) => (at, self.said(at, THIS_UNIT)),
            Edit::SetAside(at) => (at, self.said(at, COLOUR)),
            Edit::LeaveToPlayers(at) => (at, self.said(at, JUDGED)),
        };
        repair.edits.iter().map(said).collect()
    }

    fn said(&self, words: Span, reading: &str) -> String {
        said(self.trials.place.source, words, reading)
    }
}

/// Some words in quotes, and how they are taken.
pub fn said(source: &SourceFile, words: Span, reading: &str) -> String {
    let words = source.slice(words).tidy();
    format!("\"{}\" {reading}", wording::clip(words.trim_matches([' ', ',', ':', ';', '.']), 50))
}

fn premise(premises: &[(Span, String)]) -> String {
    let is_first =
        |&(at, (_, said)): &(usize, &(Span, String))| premises[..at].iter().all(|(_, earlier)| earlier != said);
    wording::listed(premises.iter().enumerate().filter(is_first).take(MOST_OFFERED).map(|(_, (_, said))| said), "and")
}
