//! The likeliest readings of an item that is not all in standard words. Its standard sentences are kept as they are.

use std::cell::OnceCell;

use super::guesser::Guesser;
use crate::guess::{self, Context, Meaning, Named, Proposal};
use crate::model::{Change, Effect, Modifier};
use crate::small_sort::SmallSort;
use crate::source::text;
use crate::standard::{Fault, Genre, Names, Reading};

/// So many readings are carried from one sentence to the next.
const WIDTH: usize = 8;
/// As logarithms. A proposal that is less likely than this is worse than none.
pub const GIVING_UP: f32 = -5.0;
/// What the guesser's proposals lose to the author's own words, where those parse but leave a doubt.
const SECOND_OPINION: f32 = -2.0;
/// What a proposal loses for changing one number twice.
const REPEAT: f32 = -2.0;

pub struct Line {
    pub text: String,
    /// The place of the line that it stands under.
    pub lead_in: Option<usize>,
}

/// One way to read the lines so far.
#[derive(Clone)]
pub struct Path<'a> {
    pub reading: Reading<'a>,
    pub steps: Vec<Step>,
    score: f32,
}

/// What was made of one line.
#[derive(Clone, PartialEq, Eq)]
pub enum Step {
    Standard,
    /// The text that stands for it.
    Guessed(String),
    Unread(Fault),
}

pub struct Search<'s> {
    pub names: Names<'s>,
    pub genre: Genre,
    pub name: &'s str,
    pub lines: &'s [Line],
    pub guesser: &'s Guesser,
}

impl Search<'_> {
    /// The best is first, and there is always one.
    pub fn paths<'a>(&self, start: Reading<'a>) -> Vec<Path<'a>> {
        let mut paths = vec![Path { reading: start, steps: Vec::new(), score: 0.0 }];
        for at in 0..self.lines.len() {
            let proposals = OnceCell::new();
            paths = paths.iter().flat_map(|path| self.extended(path, at, &proposals)).collect();
            paths.sort_small_by(|a, b| b.score.total_cmp(&a.score));
            paths.truncate(WIDTH);
        }
        paths
    }

    fn extended<'a>(&self, path: &Path<'a>, at: usize, proposals: &OnceCell<Vec<Proposal>>) -> Vec<Path<'a>> {
        let Line { text, lead_in } = &self.lines[at];
        let with = |reading, step, score: f32| Path {
            reading,
            steps: path.steps.iter().cloned().chain([step]).collect(),
            score: path.score + score,
        };
        let supposing = |text: &str, score| {
            let reading = path.reading.clone().supposing(text, *lead_in).ok()?;
            let score = score + REPEAT * repeats(&reading, at) as f32;
            Some(with(reading, Step::Guessed(text.to_owned()), score))
        };
        let unread = |fault, score| supposing("", score).map(|it| with(it.reading, Step::Unread(fault), score));
        // A bullet applied without its lead-in would hold too widely.
        if lead_in.is_some_and(|lead_in| matches!(path.steps[lead_in], Step::Unread(_))) {
            return Vec::from_iter(unread(Fault::NotStandard, 0.0));
        }
        let own = match path.reading.clone().then(text, *lead_in) {
            Ok(reading) if reading.is_last_plain() => return vec![with(reading, Step::Standard, 0.0)],
            Ok(reading) => Some(with(reading, Step::Guessed(text.clone()), 0.0)),
            Err(fault) if fault.is_error() => return Vec::from_iter(unread(fault, 0.0)),
            Err(_) => trimmed(text).and_then(|trimmed| {
                Some(with(path.reading.clone().then(&trimmed, *lead_in).ok()?, Step::Guessed(trimmed), 0.0))
            }),
        };
        let handicap = if own.is_some() { SECOND_OPINION } else { 0.0 };
        let proposed = proposals.get_or_init(|| self.propose(at)).iter().filter_map(|it| match &it.meaning {
            Meaning::Words(text) => supposing(text, it.score + handicap),
            Meaning::Unknown => unread(Fault::NotStandard, it.score + handicap),
        });
        own.into_iter().chain(proposed).chain(unread(Fault::NotStandard, GIVING_UP)).collect()
    }

    fn propose(&self, at: usize) -> Vec<Proposal> {
        let text = |at: Option<usize>| at.map_or("", |at| &self.lines[at].text);
        let timing = Some(0).filter(|_| self.genre == Genre::Card && at > 0);
        let context = Context {
            genre: match self.genre {
                Genre::Rule | Genre::ArmyRule => guess::Genre::Rule,
                Genre::Option => guess::Genre::Option,
                Genre::Card => guess::Genre::Card,
                Genre::Preface => guess::Genre::Preface,
            },
            name: self.name,
            before: text(at.checked_sub(1)),
            lead_in: text(self.lines[at].lead_in.or(timing)),
            is_army_wide: self.genre == Genre::ArmyRule,
            named: &|words| named(self.names, words),
        };
        self.guesser.propose(&self.lines[at].text, &context)
    }
}

/// How many sums of sentence `at` change a number that the item has changed already, for the same unit and condition.
fn repeats(reading: &Reading<'_>, at: usize) -> usize {
    let sum = |(sentence, modifier): (usize, Modifier)| match modifier.effect {
        Effect::Change(quantity, Change::Add(_)) => Some((sentence, (quantity, modifier.subject, modifier.when))),
        _ => None,
    };
    let sums: Vec<_> = reading.modifiers().filter_map(sum).collect();
    let is_repeat = |&place: &usize| sums[place].0 == at && sums[..place].iter().any(|(_, it)| *it == sums[place].1);
    (0..sums.len()).filter(is_repeat).count()
}

pub fn named(names: Names<'_>, words: &str) -> Option<Named> {
    match () {
        () if names.rule(words).is_some() => Some(Named::Rule),
        () if names.option(words).is_some() => Some(Named::Option),
        () => names.sheet.categories.names_units(&text::stems(words)).then_some(Named::Troops),
    }
}

/// The sentence without words that only link it to others: a first "However", an "also", a "(see …)".
fn trimmed(sentence: &str) -> Option<String> {
    let rest = ["However, ", "Also, ", "Additionally, "].iter().find_map(|link| sentence.strip_prefix(link));
    let mut trimmed = rest.unwrap_or(sentence).replace(" also ", " ");
    if let Some((before, (_, after))) = trimmed.split_once(" (see ").and_then(|(a, b)| Some((a, b.split_once(')')?))) {
        trimmed = format!("{before}{after}");
    }
    Some(trimmed).filter(|trimmed| trimmed != sentence)
}
