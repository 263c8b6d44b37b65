//! The questions that the interpreter asks of a phrase.

use std::rc::Rc;

use super::ast::{Claim, Figure, Head, Link, Measure, Noun, Part, Particle, Phrase, Predicate, UnitPhrase, Verb};
use crate::source::Span;
use crate::terms::Quantity;

impl Phrase {
    pub fn new(part: Part, span: Span) -> Self {
        Self { part: Rc::new(part), span }
    }
}

impl AsRef<Part> for Phrase {
    fn as_ref(&self) -> &Part {
        &self.part
    }
}

impl Part {
    pub fn is(&self, particle: Particle) -> bool {
        self.is_one_of(&[particle])
    }

    pub fn is_one_of(&self, particles: &[Particle]) -> bool {
        matches!(self, Self::Particle(particle) if particles.contains(particle))
    }

    pub fn is_verb(&self, verbs: &[Verb]) -> bool {
        matches!(self, Self::Verb(verb) if verbs.contains(verb))
    }

    /// Whether it names a unit, after one of these prepositions.
    pub fn is_unit_after(&self, links: &[Link]) -> bool {
        matches!(self, Self::Mention(link, _) if links.contains(link))
    }

    /// Whether it names a unit with no preposition, as a subject or an object does.
    pub fn is_bare_unit(&self) -> bool {
        self.is_unit_after(&[Link::None])
    }

    /// Whether it says such a thing of some unit.
    pub fn says(&self, is_wanted: impl Fn(&Predicate) -> bool + Copy) -> bool {
        match self {
            Self::Circumstance(says) | Self::Mention(_, UnitPhrase { facts: says, .. }) => says.mentions(is_wanted),
            Self::Condition(claims) => {
                claims.mentions(|claim| matches!(claim, Claim::About { says, .. } if says.mentions(is_wanted)))
            }
            _ => false,
        }
    }

    pub fn figure(&self) -> Option<&Figure> {
        if let Self::Amount(figure) = self { Some(figure) } else { None }
    }

    pub fn measure(&self) -> Option<&Measure> {
        if let Self::Measure(measure) = self { Some(measure) } else { None }
    }

    pub fn unit(&self) -> Option<&UnitPhrase> {
        if let Self::Mention(_, unit) = self { Some(unit) } else { None }
    }
}

impl Measure {
    /// "Fire", "melee attacks", "shots": a quantity only if the clause has no other, and otherwise a kind of attack.
    pub fn is_weak(&self) -> bool {
        self.nouns.iter().all(|noun| matches!(noun, Noun::Kind(_) | Noun::Attacks(_) | Noun::Shots))
    }

    pub fn is(&self, quantity: Quantity) -> bool {
        self.nouns == [Noun::Quantity(quantity)]
    }

    pub fn has_owner(&self, is_wanted: impl Fn(Head) -> bool) -> bool {
        self.owner.as_ref().is_some_and(|owner| is_wanted(owner.head))
    }
}

impl UnitPhrase {
    /// "a unit", "troops"
    pub fn says_nothing(&self) -> bool {
        self.head == Head::Unsided && !self.facts.has_tests()
    }
}

impl Head {
    pub fn is_pronoun(self) -> bool {
        matches!(self, Self::It | Self::They)
    }

    pub fn is_this_or_pronoun(self) -> bool {
        self == Self::This || self.is_pronoun()
    }

    pub fn is_enemy(self) -> bool {
        matches!(self, Self::Enemy | Self::Attacker | Self::Target)
    }
}
