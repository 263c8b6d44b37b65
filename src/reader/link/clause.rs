//! Takes one clause through the passes, and binds its draft to those before it.

use super::relation::{self, Links};
use crate::logic::Logic;
use crate::model::{Effect, Party, Test};
use crate::reader::clauses::{Completed, Origin};
use crate::reader::effects::{self, Background, Frame, Slot};
use crate::reader::resolve::{self, Draft, Names, narrowing};
use crate::reader::scope::Scope;
use crate::reader::stop::{Meant, Stop, UNKNOWN};
use crate::syntax::english::{Claim, Link, Noun, Part, Particle, Predicate, Verb};
use crate::terms::{AttackKind, Faces, Quantity};

pub struct ClauseReader<'r> {
    pub scope: &'r Scope<'r>,
    pub names: &'r Names<'r>,
    pub background: Background<'r>,
    /// The kind of attack that the sentence's preface speaks of.
    pub scene: Option<AttackKind>,
    pub antecedent: Party,
    pub has_die: bool,
    /// How many drafts are those of the sentence before.
    pub first_own: usize,
}

impl ClauseReader<'_> {
    /// Adds the clause's draft, or changes those before it.
    pub fn read(&self, clause: &Completed, drafts: &mut Vec<Draft>) -> Meant<()> {
        let slots = Slot::all(clause);
        let mut frame = Frame::new(&slots, clause.span)?;
        if frame.has(Particle::Nothing) {
            // An "otherwise" after a band of distances could not tell what this has covered.
            let is_distance = |said: &Predicate| matches!(said, Predicate::Within { .. });
            let is_band = frame.has_part(|part| matches!(part, Part::Circumstance(says) if says.mentions(is_distance)));
            let says_more = is_band || frame.first_stray().is_some() || frame.figures().next().is_some();
            return if says_more { Err(frame.stop(UNKNOWN)) } else { Ok(()) };
        } else if let Some(save) = drafts.last_mut().filter(|draft| draft.awaits_faces()) {
            save.effects[0] = Effect::Save(self.saving_faces(&frame)?);
            return Ok(());
        }
        let is_otherwise = frame.take_particle(Particle::Otherwise);
        let is_if_so = frame.take_particle(Particle::IfSo);
        let says_instead = frame.take_particle(Particle::Instead);
        let is_same_sentence = drafts.len() > self.first_own;
        let mut stated = match effects::read(frame, &self.background, self.scope) {
            Err(Stop::Unread { .. })
                if !drafts.is_empty() && narrowing::is_narrowing(&frame) && (is_same_sentence || !self.is_remark()) =>
            {
                let narrowed = &mut drafts[if is_same_sentence { self.first_own } else { 0 }..];
                return narrowed
                    .iter_mut()
                    .try_for_each(|draft| narrowing::narrow(clause, draft, self.names, self.scope));
            }
            stated => stated?,
        };
        let is_anaphoric = stated.rest.take_anaphor();
        let mut draft = resolve::draft(stated, self.antecedent, self.names, self.scope)?;
        if self.background.has_offer && frame.has(Particle::Only) && !is_same_sentence {
            draft.withhold_from_the_rest();
        }
        self.check(&draft, clause).map_err(|why| frame.stop(why))?;
        draft.forbid_the_rest(&frame)?;
        let links = Links { is_otherwise, is_if_so, says_instead, is_anaphoric, is_same_sentence };
        relation::relate(clause, &frame, links, drafts, &mut draft, self.scope)?;
        let before = drafts.last().filter(|_| is_same_sentence && clause.is_continuation());
        if let Some(kind) = before.and_then(Draft::stated_kind).or(self.scene) {
            draft.assume_kind(kind);
        }
        drafts.push(draft);
        Ok(())
    }

    /// "Men on foot merely hold their noses" has the shape of a limit, and none of the words.
    fn is_remark(&self) -> bool {
        self.background.words.has_own_words() && !self.background.words.narrows()
    }

    fn check(&self, draft: &Draft, clause: &Completed) -> Result<(), &'static str> {
        let mentions = |is_wanted: fn(&Test) -> bool| draft.parts.all().mentions(is_wanted);
        Err(match draft.effects[0] {
            Effect::Roll { .. } if self.has_die => "a rule can roll only one die of its own",
            Effect::Offer | Effect::Withhold | Effect::Limit(_) | Effect::BrigadeLimit(_)
                if mentions(|it| matches!(it, Test::Is(Party::Opponent, _))) =>
            {
                "who may take an option cannot depend on the enemy"
            }
            Effect::Limit(_) | Effect::BrigadeLimit(_)
                if draft.effects.len() == 1 && !clause.is_continuation() && mentions(|_| true) =>
            {
                "a limit is for all the units that take the option"
            }
            Effect::Grant(_) | Effect::Ignore { .. } | Effect::Markers(_) | Effect::Rout => return Ok(()),
            Effect::Roll { .. } if self.scope.is_card() => return Ok(()),
            _ if draft.setting.quantity.is_none() && draft.setting.owner != Party::This => {
                "only this unit can be allowed or forbidden something"
            }
            _ => return Ok(()),
        })
    }

    /// After "Roll a D6 for each hit": "on a 5+ it is ignored", or "only on a 3+ does it cause a loss".
    fn saving_faces(&self, frame: &Frame<'_>) -> Meant<Faces> {
        let own = || frame.slots.iter().filter(|slot| matches!(slot.origin, Origin::Own | Origin::Lead));
        let has_verb = |verbs: &[Verb]| own().any(|slot| slot.part.is_verb(verbs));
        let mut faces = None;
        for slot in own() {
            match slot.part {
                Part::Condition(Logic::Is(Claim::DieShows { faces: figure, .. })) if faces.is_none() => {
                    faces = Some(figure)
                }
                Part::Amount(figure) if faces.is_none() && (figure.link == Link::On || figure.or_more) => {
                    faces = Some(figure)
                }
                Part::Amount(one) if one.number.over == 1 && one.sign.is_none() => {}
                Part::Measure(it) if matches!(it.nouns[..], [Noun::Hits | Noun::Quantity(Quantity::Losses)]) => {}
                Part::Mention(_, unit) if unit.head.is_pronoun() => {}
                Part::Verb(_) | Part::Filler | Part::Pause | Part::Particle(Particle::Only) => {}
                _ => return Err(Stop::at(slot.span, UNKNOWN)),
            }
        }
        let faces = effects::faces(faces.ok_or_else(|| frame.stop("say which faces negate the loss"))?, 6, self.scope)?;
        match (has_verb(&[Verb::Ignore, Verb::Save, Verb::Remove]), has_verb(&[Verb::Inflict])) {
            (true, false) => Ok(faces),
            (false, true) => Ok((1..=6).filter(|&face| !faces.contains(face)).collect()),
            _ => Err(frame.stop("say what those faces do to the loss")),
        }
    }
}
