//! A clause's phrases, each to be used once. A clause is understood only when none is left.

use std::cell::Cell;

use super::sharing::{Completed, Origin, subject_at};
use super::{MISFIT, Meant, Stop};
use crate::source::Span;
use crate::syntax::english::{Figure, Link, Measure, Noun, Part, Particle, Phrase, UnitPhrase, Verb};
use crate::terms::Quantity;

pub struct Slot<'c> {
    pub origin: Origin,
    pub part: &'c Part,
    pub span: Span,
    pub used: Cell<bool>,
}

pub struct Frame<'c> {
    pub slots: Vec<Slot<'c>>,
    pub span: Span,
    subject: Option<usize>,
    /// A bit for each verb and particle that it has. Most questions are about one that it has not.
    verbs: u64,
    particles: u64,
}

fn bits(places: impl IntoIterator<Item = u8>) -> u64 {
    places.into_iter().fold(0, |bits, place| bits | 1 << place)
}

impl<'c> Frame<'c> {
    pub fn new(clause: &'c Completed) -> Self {
        let slot = |(origin, phrase): &'c (Origin, Phrase)| Slot {
            origin: *origin,
            part: &phrase.part,
            span: phrase.span,
            used: Cell::new(false),
        };
        let lead =
            clause.phrases.iter().take_while(|(origin, _)| !matches!(origin, Origin::Carried | Origin::Own)).count();
        let subject = subject_at(clause.phrases[lead..].iter().map(|(_, phrase)| phrase)).map(|at| at + lead);
        let own_subject = || {
            let own = clause.phrases.iter().position(|(origin, _)| *origin == Origin::Own)?;
            subject_at(clause.phrases[own..].iter().map(|(_, phrase)| phrase)).map(|at| at + own)
        };
        let parts = || clause.phrases.iter().map(|(_, phrase)| &*phrase.part);
        Self {
            verbs: bits(parts().filter_map(|part| if let Part::Verb(it) = part { Some(*it as u8) } else { None })),
            particles: bits(
                parts().filter_map(|part| if let Part::Particle(it) = part { Some(*it as u8) } else { None }),
            ),
            slots: clause.phrases.iter().map(slot).collect(),
            span: clause.span,
            subject: subject.or_else(own_subject),
        }
    }

    /// The slots not yet used, with their places.
    pub fn free(&self) -> impl DoubleEndedIterator<Item = (usize, &Slot<'c>)> {
        self.slots.iter().enumerate().filter(|(_, slot)| !slot.used.get())
    }

    /// Which slots are used now, to `rewind` to after trying one reading.
    pub fn checkpoint(&self) -> Vec<bool> {
        self.slots.iter().map(|slot| slot.used.get()).collect()
    }

    pub fn rewind(&self, checkpoint: &[bool]) {
        self.slots.iter().zip(checkpoint).for_each(|(slot, &used)| slot.used.set(used));
    }

    pub fn part(&self, at: usize) -> Option<&'c Part> {
        self.slots.get(at).map(|slot| slot.part)
    }

    /// Whether any phrase is such, used or not.
    pub fn has_part(&self, is_wanted: impl Fn(&Part) -> bool) -> bool {
        self.slots.iter().any(|slot| is_wanted(slot.part))
    }

    pub fn take<T>(&self, mut read: impl FnMut(&'c Part) -> Option<T>) -> Option<T> {
        self.free().find_map(|(_, slot)| read(slot.part).inspect(|_| slot.used.set(true)))
    }

    pub fn has_verb(&self, verbs: &[Verb]) -> bool {
        self.verbs & bits(verbs.iter().map(|&verb| verb as u8)) != 0
    }

    pub fn take_verb(&self, verbs: &[Verb]) -> bool {
        self.has_verb(verbs) && self.take(|part| part.is_verb(verbs).then_some(())).is_some()
    }

    pub fn has(&self, particle: Particle) -> bool {
        self.particles & bits([particle as u8]) != 0
    }

    pub fn take_particle(&self, particle: Particle) -> bool {
        self.has(particle) && self.take(|part| part.is(particle).then_some(())).is_some()
    }

    pub fn take_anaphor(&self) -> bool {
        self.take(|part| matches!(part, Part::Anaphor).then_some(())).is_some()
    }

    /// Whether the "not" at `at` denies the condition after it ("but not in square"), and not the clause.
    pub fn denies_next(&self, at: usize) -> bool {
        let is_condition = |part: &Part| match part {
            Part::Condition(_)
            | Part::Circumstance(_)
            | Part::Mention(Link::Against | Link::At | Link::From | Link::By | Link::For, _) => true,
            Part::Measure(measure) => measure.is_weak() && measure.link != Link::None,
            _ => false,
        };
        let after_verb = at > 0
            && matches!(
                self.slots[at - 1].part,
                Part::Verb(_) | Part::Particle(Particle::Can | Particle::Must) | Part::Mention(Link::None, _)
            );
        self.slots[at].part.is(Particle::Not)
            && !after_verb
            && self.slots.get(at + 1).is_some_and(|next| is_condition(next.part))
    }

    fn negation(&self) -> Option<&Slot<'c>> {
        self.free().find(|&(at, slot)| slot.part.is(Particle::Not) && !self.denies_next(at)).map(|(_, slot)| slot)
    }

    pub fn is_negated(&self) -> bool {
        self.negation().is_some()
    }

    pub fn take_negation(&self) -> bool {
        self.negation().inspect(|slot| slot.used.set(true)).is_some()
    }

    pub fn figures(&self) -> impl Iterator<Item = &'c Figure> {
        self.free().filter_map(|(_, slot)| slot.part.figure())
    }

    pub fn take_figure(&self, wanted: impl Fn(&Figure) -> bool) -> Option<&'c Figure> {
        self.take(|part| part.figure().filter(|figure| wanted(figure)))
    }

    pub fn measures(&self) -> impl Iterator<Item = (usize, &'c Measure)> {
        self.slots.iter().enumerate().filter_map(|(at, slot)| Some((at, slot.part.measure()?)))
    }

    pub fn has_noun(&self, wanted: &[Noun]) -> bool {
        self.measures().any(|(_, measure)| measure.nouns.iter().any(|noun| wanted.contains(noun)))
    }

    /// Uses every measure that names only these.
    pub fn take_nouns(&self, wanted: &[Noun]) -> bool {
        let named = self.measures().filter(|(_, measure)| {
            measure.nouns.iter().all(|noun| wanted.contains(noun)) && measure.succeeded.is_none()
        });
        named.map(|(at, _)| self.slots[at].used.set(true)).count() > 0
    }

    /// Whether it refers back to a bonus, and takes its quantity from there.
    pub fn resizes_bonus(&self) -> bool {
        let refers_back =
            self.has(Particle::Instead) || self.slots.iter().any(|slot| matches!(slot.part, Part::Anaphor));
        refers_back && self.measures().any(|(at, _)| self.slots[at].origin == Origin::Carried)
    }

    /// "An extra die from cover" says where the unit is, and changes no cover.
    pub fn acts_from_cover(&self) -> bool {
        let cover = Noun::Quantity(Quantity::Cover);
        let is_from = self
            .measures()
            .any(|(_, measure)| measure.link == Link::From && measure.owner.is_none() && measure.nouns == [cover]);
        let is_boosted = self.figures().any(|figure| figure.sign == Some(1))
            || self.has(Particle::More)
            || self.has_verb(&[Verb::Add, Verb::Double]);
        is_from
            && is_boosted
            && !self.is_negated()
            && !self.has_noun(&[Noun::Quantity(Quantity::Losses), Noun::Hits])
            && self.measures().count() > 1
    }

    pub fn subject(&self) -> Option<(usize, &'c UnitPhrase)> {
        self.subject.and_then(|at| Some((at, self.slots[at].part.unit()?)))
    }

    pub fn stop(&self, why: &'static str) -> Stop {
        Stop::at(self.span, why)
    }

    pub fn first_stray(&self) -> Option<Span> {
        self.free().find(|(_, slot)| matches!(slot.part, Part::Stray)).map(|(_, slot)| slot.span)
    }

    /// Fails on the first phrase that is unused, unless it only holds the clause together.
    pub fn finish(&self) -> Meant<()> {
        use Particle::{Can, Following, InTotal, Must, Only, Player};
        use Verb::{Apply, Be, Become, Get, Give, Have, Make, Roll, Suffer, Suffered, Use};
        let is_glue = |part: &Part| {
            matches!(part, Part::Filler | Part::Pause)
                || part.is_verb(&[Be, Have, Get, Give, Use, Make, Roll, Apply, Suffer, Suffered, Become])
                || part.is_one_of(&[Can, Must, Only, Player, Following, InTotal])
        };
        self.free().find(|(_, slot)| !is_glue(slot.part)).map_or(Ok(()), |(_, slot)| Err(Stop::at(slot.span, MISFIT)))
    }
}
