//! A clause's phrases, each to be spent once. A clause is understood only when none is left.

use crate::reader::clauses::{Completed, Origin, subject_at};
use crate::reader::stop::{MISFIT, Meant, Stop};
use crate::source::Span;
use crate::syntax::english::{Figure, Link, Measure, Noun, Part, Particle, UnitPhrase, Verb};
use crate::terms::Quantity;

pub struct Slot<'c> {
    pub origin: Origin,
    pub part: &'c Part,
    pub span: Span,
}

impl<'c> Slot<'c> {
    pub fn all(clause: &'c Completed) -> Vec<Self> {
        clause.phrases.iter().map(|(origin, it)| Self { origin: *origin, part: &it.part, span: it.span }).collect()
    }
}

impl AsRef<Part> for Slot<'_> {
    fn as_ref(&self) -> &Part {
        self.part
    }
}

/// To try a reading and go back, keep a copy.
#[derive(Clone, Copy)]
pub struct Frame<'c> {
    pub slots: &'c [Slot<'c>],
    pub span: Span,
    subject: Option<usize>,
    /// A bit for each slot.
    spent: u128,
    /// A bit for each verb and particle that it has. Most questions are about one that it has not.
    verbs: u64,
    particles: u64,
}

fn bits(places: impl IntoIterator<Item = u8>) -> u64 {
    places.into_iter().fold(0, |bits, place| bits | 1 << place)
}

impl<'c> Frame<'c> {
    pub fn new(slots: &'c [Slot<'c>], span: Span) -> Meant<Self> {
        if slots.len() > u128::BITS as usize {
            return Err(Stop::at(span, "it is too long"));
        }
        let subject_from = |start: usize| subject_at(&slots[start..]).map(|at| at + start);
        let lead = slots.iter().take_while(|slot| !matches!(slot.origin, Origin::Carried | Origin::Own)).count();
        let own = || slots.iter().position(|slot| slot.origin == Origin::Own);
        let parts = || slots.iter().map(|slot| slot.part);
        Ok(Self {
            slots,
            span,
            subject: subject_from(lead).or_else(|| subject_from(own()?)),
            spent: 0,
            verbs: bits(parts().filter_map(|part| if let Part::Verb(it) = part { Some(*it as u8) } else { None })),
            particles: bits(
                parts().filter_map(|part| if let Part::Particle(it) = part { Some(*it as u8) } else { None }),
            ),
        })
    }

    pub fn is_spent(&self, at: usize) -> bool {
        self.spent >> at & 1 == 1
    }

    /// Says whether the slot was free.
    pub fn spend(&mut self, at: usize) -> bool {
        let was_free = !self.is_spent(at);
        self.spent |= 1 << at;
        was_free
    }

    pub fn spend_all(&mut self, places: impl IntoIterator<Item = usize>) {
        self.spent = places.into_iter().fold(self.spent, |spent, at| spent | 1 << at);
    }

    /// The slots not yet spent, with their places.
    pub fn free(self) -> impl DoubleEndedIterator<Item = (usize, &'c Slot<'c>)> {
        self.slots.iter().enumerate().filter(move |(at, _)| !self.is_spent(*at))
    }

    pub fn part(&self, at: usize) -> Option<&'c Part> {
        self.slots.get(at).map(|slot| slot.part)
    }

    /// Whether any phrase is such, used or not.
    pub fn has_part(&self, is_wanted: impl Fn(&Part) -> bool) -> bool {
        self.slots.iter().any(|slot| is_wanted(slot.part))
    }

    pub fn take<T>(&mut self, mut read: impl FnMut(&'c Part) -> Option<T>) -> Option<T> {
        let (at, found) = self.free().find_map(|(at, slot)| Some((at, read(slot.part)?)))?;
        self.spend(at);
        Some(found)
    }

    pub fn has_verb(&self, verbs: &[Verb]) -> bool {
        self.verbs & bits(verbs.iter().map(|&verb| verb as u8)) != 0
    }

    pub fn take_verb(&mut self, verbs: &[Verb]) -> bool {
        self.has_verb(verbs) && self.take(|part| part.is_verb(verbs).then_some(())).is_some()
    }

    pub fn has(&self, particle: Particle) -> bool {
        self.particles & bits([particle as u8]) != 0
    }

    pub fn take_particle(&mut self, particle: Particle) -> bool {
        self.has(particle) && self.take(|part| part.is(particle).then_some(())).is_some()
    }

    pub fn take_anaphor(&mut self) -> bool {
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

    fn negation(&self) -> Option<usize> {
        self.free().find(|&(at, slot)| slot.part.is(Particle::Not) && !self.denies_next(at)).map(|(at, _)| at)
    }

    pub fn is_negated(&self) -> bool {
        self.negation().is_some()
    }

    pub fn take_negation(&mut self) -> bool {
        self.negation().is_some_and(|at| self.spend(at))
    }

    pub fn figures(self) -> impl Iterator<Item = &'c Figure> {
        self.free().filter_map(|(_, slot)| slot.part.figure())
    }

    pub fn take_figure(&mut self, wanted: impl Fn(&Figure) -> bool) -> Option<&'c Figure> {
        self.take(|part| part.figure().filter(|figure| wanted(figure)))
    }

    pub fn measures(self) -> impl Iterator<Item = (usize, &'c Measure)> {
        self.slots.iter().enumerate().filter_map(|(at, slot)| Some((at, slot.part.measure()?)))
    }

    pub fn has_noun(&self, wanted: &[Noun]) -> bool {
        self.measures().any(|(_, measure)| measure.nouns.iter().any(|noun| wanted.contains(noun)))
    }

    /// Spends every measure that names only these.
    pub fn take_nouns(&mut self, wanted: &[Noun]) -> bool {
        let named = self.measures().filter(|(_, measure)| {
            measure.nouns.iter().all(|noun| wanted.contains(noun)) && measure.succeeded.is_none()
        });
        named.map(|(at, _)| self.spend(at)).count() > 0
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

    /// Fails on the first phrase that is unspent, unless it only holds the clause together.
    pub fn finish(&self) -> Meant<()> {
        use Particle::{Can, Following, InTotal, Must, Only, Player};
        use Verb::{Apply, Be, Become, Get, Give, Have, Make, Roll, Suffer, Suffered, Use};
        let is_glue = |part: &Part| {
            matches!(part, Part::Filler | Part::Colour | Part::Pause)
                || part.is_verb(&[Be, Have, Get, Give, Use, Make, Roll, Apply, Suffer, Suffered, Become])
                || part.is_one_of(&[Can, Must, Only, Player, Following, InTotal])
        };
        self.free().find(|(_, slot)| !is_glue(slot.part)).map_or(Ok(()), |(_, slot)| Err(Stop::at(slot.span, MISFIT)))
    }
}
