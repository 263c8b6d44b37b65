//! The phrases of one clause of a limit. It is understood only when none is left.

use crate::reader::stop::{MISFIT, Meant, Stop, UNKNOWN};
use crate::source::Span;
use crate::syntax::english::limit::{Amount, Mention, Part, Phrase, Signal};

pub const BOUNDS: [Signal; 5] = [Signal::Most, Signal::Least, Signal::Over, Signal::Under, Signal::Exactly];
pub const MODALS: [Signal; 3] = [Signal::Can, Signal::Must, Signal::Needs];
pub const VERBS: [Signal; 5] = [Signal::Be, Signal::Field, Signal::Spend, Signal::Cost, Signal::Led];

pub struct Frame<'c> {
    pub phrases: &'c [Phrase],
    spent: Vec<bool>,
}

impl<'c> Frame<'c> {
    pub fn new(phrases: &'c [Phrase]) -> Meant<Self> {
        match phrases.iter().find(|phrase| matches!(phrase.part, Part::Stray)) {
            Some(stray) => Err(Stop::at(stray.span, UNKNOWN)),
            None => Ok(Self { phrases, spent: vec![false; phrases.len()] }),
        }
    }

    pub fn span(&self) -> Span {
        self.phrases.iter().map(|phrase| phrase.span).reduce(Span::to).unwrap_or_default()
    }

    pub fn stop<T>(&self, why: &'static str) -> Meant<T> {
        Err(Stop::at(self.span(), why))
    }

    pub fn misfit<T>(&self, at: usize) -> Meant<T> {
        Err(Stop::at(self.phrases[at].span, MISFIT))
    }

    pub fn position(&self, signals: &[Signal]) -> Option<usize> {
        self.phrases.iter().position(|phrase| phrase.is(signals))
    }

    /// Spent or not.
    pub fn has(&self, signals: &[Signal]) -> bool {
        self.position(signals).is_some()
    }

    /// Spends every one of these.
    pub fn take_all(&mut self, signals: &[Signal]) -> bool {
        self.phrases.iter().zip(&mut self.spent).for_each(|(phrase, spent)| *spent |= phrase.is(signals));
        self.has(signals)
    }

    pub fn take_one(&mut self, signal: Signal) -> bool {
        self.take(|part| matches!(part, Part::Signal(it) if *it == signal).then_some(())).is_some()
    }

    /// Spends the first free phrase that gives something, and says where it is.
    pub fn take<T>(&mut self, read: impl Fn(&'c Part) -> Option<T>) -> Option<(usize, T)> {
        let mut free = self.phrases.iter().enumerate().filter(|(at, _)| !self.spent[*at]);
        let (at, found) = free.find_map(|(at, phrase)| Some((at, read(&phrase.part)?)))?;
        self.spent[at] = true;
        Some((at, found))
    }

    pub fn take_each<T>(&mut self, read: impl Fn(&'c Part) -> Option<T>) -> Vec<(usize, T)> {
        std::iter::from_fn(|| self.take(&read)).collect()
    }

    pub fn take_mentions(&mut self) -> Vec<(usize, &'c Mention)> {
        self.take_each(|part| if let Part::Troops(mention) = part { Some(mention) } else { None })
    }

    pub fn amount(&self) -> Option<(usize, Amount)> {
        amount(self.phrases)
    }

    /// Whether one of these stands straight before the phrase at `at`.
    pub fn follows(&self, at: usize, signals: &[Signal]) -> bool {
        self.phrases[..at].iter().rfind(|phrase| !phrase.is(&[Signal::Glue])).is_some_and(|it| it.is(signals))
    }

    /// Whether the phrase at `at` is what the clause speaks of.
    pub fn is_subject(&self, at: usize) -> bool {
        is_subject(self.phrases, at)
    }

    pub fn finish(&self) -> Meant<()> {
        use Signal::{Be, Break, Can, Comma, Field, Glue, It};
        let is_left = |&at: &usize| !self.spent[at] && !self.phrases[at].is(&[Glue, Comma, Break, Can, Be, Field, It]);
        (0..self.phrases.len()).find(is_left).map_or(Ok(()), |at| self.misfit(at))
    }
}

pub fn amount(phrases: &[Phrase]) -> Option<(usize, Amount)> {
    let amount =
        |(at, phrase): (usize, &Phrase)| if let Part::Amount(it) = phrase.part { Some((at, it)) } else { None };
    phrases.iter().enumerate().find_map(amount)
}

pub fn is_subject(phrases: &[Phrase], at: usize) -> bool {
    !phrases[..at].iter().any(|it| it.is(&MODALS) || it.is(&VERBS) || matches!(it.part, Part::Amount(_)))
}
