//! A clause's phrases, each to be used once. A clause is understood only when none is left.

use std::cell::Cell;

use super::sharing::{Completed, Origin, is_weak, subject_at};
use super::{Meant, Stop};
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
        Self {
            slots: clause.phrases.iter().map(slot).collect(),
            span: clause.span,
            subject: subject.or_else(own_subject),
        }
    }

    /// The slots not yet used, with their places.
    pub fn free(&self) -> impl DoubleEndedIterator<Item = (usize, &Slot<'c>)> {
        self.slots.iter().enumerate().filter(|(_, slot)| !slot.used.get())
    }

    pub fn take<T>(&self, mut read: impl FnMut(&'c Part) -> Option<T>) -> Option<T> {
        self.free().find_map(|(_, slot)| read(slot.part).inspect(|_| slot.used.set(true)))
    }

    pub fn has_verb(&self, verbs: &[Verb]) -> bool {
        self.slots.iter().any(|slot| matches!(slot.part, Part::Verb(verb) if verbs.contains(verb)))
    }

    pub fn take_verb(&self, verbs: &[Verb]) -> bool {
        self.take(|part| matches!(part, Part::Verb(verb) if verbs.contains(verb)).then_some(())).is_some()
    }

    pub fn has(&self, particle: Particle) -> bool {
        self.slots.iter().any(|slot| matches!(slot.part, Part::Particle(found) if *found == particle))
    }

    pub fn take_particle(&self, particle: Particle) -> bool {
        self.take(|part| matches!(part, Part::Particle(found) if *found == particle).then_some(())).is_some()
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
            Part::Measure(measure) => is_weak(measure) && measure.link != Link::None,
            _ => false,
        };
        let after_verb = at > 0
            && matches!(
                self.slots[at - 1].part,
                Part::Verb(_) | Part::Particle(Particle::Can | Particle::Must) | Part::Mention(Link::None, _)
            );
        matches!(self.slots[at].part, Part::Particle(Particle::Not))
            && !after_verb
            && self.slots.get(at + 1).is_some_and(|next| is_condition(next.part))
    }

    fn negation(&self) -> Option<&Slot<'c>> {
        self.free()
            .find(|&(at, slot)| matches!(slot.part, Part::Particle(Particle::Not)) && !self.denies_next(at))
            .map(|(_, slot)| slot)
    }

    pub fn is_negated(&self) -> bool {
        self.negation().is_some()
    }

    pub fn take_negation(&self) -> bool {
        self.negation().inspect(|slot| slot.used.set(true)).is_some()
    }

    pub fn figures(&self) -> impl Iterator<Item = &'c Figure> {
        self.free().filter_map(|(_, slot)| if let Part::Amount(figure) = slot.part { Some(figure) } else { None })
    }

    pub fn take_figure(&self, wanted: impl Fn(&Figure) -> bool) -> Option<&'c Figure> {
        self.take(
            |part| if let Part::Amount(figure) = part { Some(figure).filter(|figure| wanted(figure)) } else { None },
        )
    }

    pub fn measures(&self) -> impl Iterator<Item = (usize, &'c Measure)> {
        self.slots
            .iter()
            .enumerate()
            .filter_map(|(at, slot)| if let Part::Measure(measure) = slot.part { Some((at, measure)) } else { None })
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
        self.subject
            .and_then(|at| if let Part::Mention(_, unit) = self.slots[at].part { Some((at, unit)) } else { None })
    }

    pub fn stop(&self, why: &'static str) -> Stop {
        Stop::at(self.span, why)
    }

    pub fn first_stray(&self) -> Option<Span> {
        self.free().find(|(_, slot)| matches!(slot.part, Part::Stray)).map(|(_, slot)| slot.span)
    }

    /// Fails on the first phrase that is unused, unless it only holds the clause together.
    pub fn finish(&self) -> Meant<()> {
        let is_glue = |part: &Part| match part {
            Part::Verb(verb) => matches!(
                verb,
                Verb::Be
                    | Verb::Have
                    | Verb::Get
                    | Verb::Give
                    | Verb::Use
                    | Verb::Make
                    | Verb::Roll
                    | Verb::Apply
                    | Verb::Suffer
                    | Verb::Suffered
                    | Verb::Become
            ),
            Part::Particle(particle) => matches!(
                particle,
                Particle::Can | Particle::Must | Particle::Only | Particle::Player | Particle::Following
            ),
            part => matches!(part, Part::Filler | Part::Pause),
        };
        self.free()
            .find(|(_, slot)| !is_glue(slot.part))
            .map_or(Ok(()), |(_, slot)| Err(Stop::at(slot.span, "these words do not fit with the rest")))
    }
}
