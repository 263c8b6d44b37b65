//! Reads one completed clause: what it does, to whom and when, or else how it narrows the clauses before.

use super::draft::{self, Draft};
use super::frame::Frame;
use super::number::{self, Doing};
use super::relation::{self, Links};
use super::scope::Scope;
use super::sharing::Completed;
use super::{Meant, Stop, UNKNOWN, narrowing, offer, permission};
use crate::model::{Effect, Party, Test};
use crate::syntax::english::{Part, Particle, Predicate, Token};
use crate::terms::{AttackKind, Quantity};

/// What a clause needs to know of its sentence, and of the sentences before.
pub struct ClauseReader<'r> {
    pub scope: &'r Scope<'r>,
    pub tokens: &'r [Token],
    /// The kind of attack that its preface speaks of.
    pub scene: Option<AttackKind>,
    /// What "the roll" means.
    pub rolls: &'r [Quantity],
    pub antecedent: Party,
    pub has_die: bool,
    pub has_offer: bool,
    pub has_price: bool,
    /// How many drafts are those of the sentence before.
    pub first_own: usize,
}

impl ClauseReader<'_> {
    /// Adds the clause's draft, or narrows those before it.
    pub fn read(&self, clause: &Completed, drafts: &mut Vec<Draft>) -> Meant<()> {
        let frame = Frame::new(clause);
        if frame.has(Particle::Nothing) {
            // An "otherwise" after a band of distances could not tell what this has covered.
            let is_distance = |said: &Predicate| matches!(said, Predicate::Within { .. });
            let is_band = frame.has_part(|part| matches!(part, Part::Circumstance(says) if says.mentions(is_distance)));
            let says_more = is_band || frame.first_stray().is_some() || frame.figures().next().is_some();
            return if says_more { Err(frame.stop(UNKNOWN)) } else { Ok(()) };
        }
        let is_otherwise = frame.take_particle(Particle::Otherwise);
        let is_if_so = frame.take_particle(Particle::IfSo);
        let says_instead = frame.take_particle(Particle::Instead);
        let is_same_sentence = drafts.len() > self.first_own;
        let doing = match self.doing(&frame) {
            Err(Stop::Unread { .. }) if !drafts.is_empty() && narrowing::is_narrowing(&frame) => {
                let narrowed = &mut drafts[if is_same_sentence { self.first_own } else { 0 }..];
                return narrowed.iter_mut().try_for_each(|draft| narrowing::narrow(clause, draft, self.scope));
            }
            doing => doing?,
        };
        let is_anaphoric = frame.take_anaphor();
        let mut draft = draft::draft(&frame, &doing, self.antecedent, self.scope)?;
        if self.has_offer && frame.has(Particle::Only) && !is_same_sentence {
            offer::withhold_from_the_rest(&mut draft);
        }
        match draft.effects[0] {
            Effect::Roll { .. } if self.has_die => return Err(frame.stop("a rule can roll only one die of its own")),
            Effect::Offer | Effect::Withhold | Effect::Limit(_)
                if draft.parts.all().mentions(|test| matches!(test, Test::Is(Party::Opponent, _))) =>
            {
                return Err(frame.stop("who may take an option cannot depend on the enemy"));
            }
            Effect::Limit(_)
                if draft.effects.len() == 1 && !clause.is_continuation() && !draft.parts.all().is_always() =>
            {
                return Err(frame.stop("a limit is for all the units that take the option"));
            }
            Effect::Grant(_) | Effect::Ignore { .. } => {}
            _ if doing.quantity().is_none() && draft.setting.owner != Party::This => {
                return Err(frame.stop("only this unit can be allowed or forbidden something"));
            }
            _ => permission::forbid_the_rest(&frame, &mut draft)?,
        }
        let links = Links { is_otherwise, is_if_so, says_instead, is_anaphoric, is_same_sentence };
        relation::relate(clause, &frame, links, drafts, &mut draft, self.scope)?;
        let before = drafts.last().filter(|_| is_same_sentence && clause.is_continuation());
        if let Some(kind) = before.and_then(Draft::stated_kind).or(self.scene) {
            draft.assume_kind(kind);
        }
        drafts.push(draft);
        Ok(())
    }

    fn doing(&self, frame: &Frame<'_>) -> Meant<Doing> {
        if self.scope.is_option() {
            return self.doing_in_option(frame);
        }
        // A card is played for one unit: "One friendly unit gets …"
        if let Some((at, _)) = frame.subject().filter(|_| self.scope.is_card()) {
            frame.take_figure(|one| {
                one.span.end <= frame.slots[at].span.start && one.sign.is_none() && one.number.over == 1
            });
        }
        self.effects(frame)
    }

    fn doing_in_option(&self, frame: &Frame<'_>) -> Meant<Doing> {
        if let Some(effects) = offer::exclusion(frame, self.tokens, self.scope)? {
            return Ok(Doing::of(effects));
        }
        let mut terms = Vec::from_iter(offer::limit(frame, self.scope)?);
        terms.extend(offer::kind(frame, !self.has_offer, self.has_price, self.scope));
        let unread = frame.checkpoint();
        match if terms.contains(&Effect::Withhold) { Err(frame.stop(UNKNOWN)) } else { self.effects(frame) } {
            Ok(mut doing) => {
                doing.effects.extend(terms);
                Ok(doing)
            }
            Err(Stop::Unread { .. }) if !terms.is_empty() => {
                frame.rewind(&unread);
                offer::description(frame, self.tokens).map(|()| Doing::of(terms))
            }
            Err(stop) => Err(stop),
        }
    }

    /// There is at least one.
    fn effects(&self, frame: &Frame<'_>) -> Meant<Doing> {
        let doing = match (permission::doing(frame, self.scope)?, frame.first_stray()) {
            (Some(doing), _) => doing,
            (None, Some(stray)) => return Err(Stop::at(stray, UNKNOWN)),
            (None, None) => number::doing(frame, self.rolls, self.scope)?,
        };
        if doing.effects.is_empty() { Err(frame.stop(UNKNOWN)) } else { Ok(doing) }
    }
}
