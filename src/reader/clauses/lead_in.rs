//! The line above a list of bullets. It puts its condition and its subject on each, or takes its conditions from them.

use super::clause::{self, Clause};
use super::phrases::{lead_length, mentions_this};
use super::sharing::Context;
use crate::limits;
use crate::logic::Logic;
use crate::reader::scope::Scope;
use crate::reader::stop::{Meant, Stop, TOO_MANY, UNKNOWN};
use crate::syntax::english::{Claim, Claims, Head, Link, ListHead, Part, Particle, Phrase, UnitPhrase, Verb, Words};

pub fn context(clauses: Vec<Clause>) -> Meant<Context> {
    let mut phrases: Vec<_> = clauses.into_iter().flat_map(|clause| clause.phrases).collect();
    if let Some(stray) = phrases.iter().find(|phrase| matches!(*phrase.part, Part::Stray)) {
        return Err(Stop::at(stray.span, UNKNOWN));
    }
    let announces = |phrase: &Phrase| {
        use Verb::{Apply, Be, Gain, Get, Give, Have, Suffer, Suffered, Use};
        phrase.part.is_verb(&[Apply, Give, Get, Have, Gain, Suffer, Be, Use, Suffered])
    };
    let is_following = |phrase: &Phrase| phrase.part.is(Particle::Following);
    let is_announcement = phrases.iter().any(is_following) || phrases.last().is_some_and(announces);
    phrases.retain(|phrase| {
        !(is_announcement && announces(phrase)
            || is_following(phrase)
            || matches!(*phrase.part, Part::Filler | Part::Colour | Part::Anaphor))
    });

    let mut opening = phrases.split_off(lead_length(&phrases));
    phrases.extend(
        opening
            .extract_if(.., |phrase| matches!(*phrase.part, Part::Condition(_) | Part::Circumstance(_) | Part::Pause)),
    );
    let faces_this = opening.iter().any(|phrase| phrase.part.is_unit_after(&[Link::Against, Link::At]));
    // "… apply to a unit in square" is a condition on this unit. An enemy stays, as the bullets' subject.
    if let Some(Phrase { part, span }) = opening.first().cloned()
        && let Part::Mention(Link::To | Link::For | Link::None | Link::By | Link::On, unit) = &*part
    {
        let is_faced = mentions_this(&unit.facts) || (unit.head == Head::Unsided && faces_this);
        if (unit.head.is_this_or_pronoun() || unit.head == Head::Unsided) && !is_faced {
            let subjects = Some(Logic::Is(UnitPhrase { head: Head::This, ..unit.clone() }));
            let claim = Claim::About { subjects, says: Logic::ALWAYS, span };
            phrases.push(Phrase::new(Part::Condition(Logic::Is(claim)), span));
            opening.remove(0);
        } else {
            opening[0] = Phrase::new(Part::Mention(Link::None, unit.clone()), span);
        }
    }
    Ok(Context { lead_in: phrases, opening, previous: Vec::new() })
}

/// "Add 1 to its Melee value if any of the following is true:", and its bullets so far.
#[derive(Clone)]
pub struct ConditionList<'w> {
    pub head: ListHead<'w>,
    claims: Vec<Claims>,
}

impl<'w> ConditionList<'w> {
    pub fn new(head: ListHead<'w>) -> Self {
        Self { head, claims: Vec::new() }
    }

    /// The lead-in's clauses, under every bullet so far.
    pub fn add(&mut self, bullet: &Words<'_>, scope: &Scope<'_>) -> Meant<Vec<Clause>> {
        let ((words, says_and), marker) = (bullet.split_list_marks(), self.head.marker);
        self.head.needs_all = self.head.needs_all.or(says_and);
        // One that is not understood spoils the list for good.
        self.claims.push(words.as_claims().unwrap_or(Logic::Is(Claim::Mixed(words.span()))));
        if self.claims.len() > limits::CONDITION_TESTS {
            return Err(Stop::at(marker, TOO_MANY));
        }
        let guess = || scope.pick(marker, ["needs all that follows to hold", "needs any that follows to hold"]);
        let join = if self.head.needs_all.unwrap_or_else(guess) { Logic::All } else { Logic::Any };
        let part = Part::Condition(join(self.claims.clone()).negated_if(self.head.is_unless));
        let mut clauses = clause::clauses(self.head.effect.parse().unwrap_or_default(), None, scope.source);
        clauses.last_mut().ok_or(Stop::at(marker, UNKNOWN))?.phrases.push(Phrase::new(part, marker));
        Ok(clauses)
    }
}

/// "Shaken? Lose a die." A question is the condition of the next sentence, or leaves it unread.
pub fn question(words: &Words<'_>) -> Option<Phrase> {
    let asked = words.question()?;
    Some(Phrase::new(asked.as_claims().map_or(Part::Stray, Part::Condition), words.span()))
}
