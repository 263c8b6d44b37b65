//! A clause that has no effect of its own, and limits the one before: "This does not apply in square", "Only against
//! cavalry", "It must be in line".

use super::draft::Draft;
use super::names::Names;
use super::when::{self, Resolver, Setting};
use super::who::{Participant, Sides, intrinsic};
use crate::model::Party;
use crate::reader::clauses::{Completed, Origin};
use crate::reader::effects::{Frame, Slot};
use crate::reader::scope::Scope;
use crate::reader::stop::Meant;
use crate::syntax::english::{Link, Measure, Noun, Part, Particle, Verb};
use crate::terms::Quantity;

pub fn is_narrowing(frame: &Frame<'_>) -> bool {
    use Verb::{Apply, Be, Gain, Get, Have, Lost, Subtract, Use};
    let own = || frame.slots.iter().filter(|slot| slot.origin != Origin::Carried).map(|slot| slot.part);
    let is_allowed = |part: &Part| match part {
        Part::Verb(verb) => {
            matches!(verb, Apply | Lost | Be | Get | Use | Subtract | Gain | Have)
                || (*verb == Verb::Inflicted && frame.has_verb(&[Apply]))
        }
        Part::Measure(measure) => measure.is_weak() || (measure.is(Quantity::Losses) && frame.has_verb(&[Apply])),
        Part::Amount(_) | Part::Bound(..) | Part::Stray | Part::Rules(_) => false,
        _ => true,
    };
    let refers_back =
        |part: &Part| matches!(part, Part::Anaphor | Part::Verb(Apply | Lost | Use) | Part::Particle(Particle::Must));
    let is_verb = |part: &Part| matches!(part, Part::Verb(_) | Part::Particle(Particle::Can));
    own().all(is_allowed) && (own().any(refers_back) || !own().any(is_verb))
}

pub fn narrow(clause: &Completed, draft: &mut Draft, names: &Names<'_>, scope: &Scope<'_>) -> Meant<()> {
    let mut slots = Slot::all(clause);
    slots.retain(|slot| matches!(slot.origin, Origin::Lead | Origin::Own));
    let mut frame = Frame::new(&slots, clause.span)?;
    let has_verb = frame.has_part(|part| matches!(part, Part::Verb(_) | Part::Anaphor));
    let is_denied = if has_verb { frame.take_particle(Particle::Not) } else { frame.take_negation() };
    let is_lost = frame.take_verb(&[Verb::Lost, Verb::Subtract]);
    frame.take_verb(&[Verb::Gain]);
    while frame.take_anaphor() {}
    // "This does not apply to losses caused by fire"
    if draft.setting.quantity == Some(Quantity::Losses) && frame.take_nouns(&[Noun::Quantity(Quantity::Losses)]) {
        frame.take_verb(&[Verb::Inflicted]);
    }

    let sides = sides(&mut frame, draft.setting.owner, has_verb, scope);
    if has_verb && frame.slots.iter().filter(|slot| slot.part.is_bare_unit()).count() > 1 && is_lost {
        return Err(frame.stop("put \"or\" between the units that are left out"));
    }
    let mut resolver =
        Resolver { setting: Setting { it: Party::This, last: Party::This, ..draft.setting }, scope, names };
    let when = when::conditions(&mut frame, &sides, &mut resolver)?.all();
    frame.finish()?;
    let says_only = frame.has(Particle::Only) || frame.has(Particle::Once);
    let is_limit = says_only || frame.has(Particle::Must) || when.tests().iter().all(|(_, negated)| *negated);
    let limit = match (is_denied, is_lost) {
        _ if when.is_always() => None,
        (false, false) => is_limit.then_some(when),
        (true, true) => None,
        _ => (!says_only).then(|| when.not()),
    };
    draft.parts.fixed.add(limit.ok_or_else(|| frame.stop("it is not clear how this limits the rule before"))?);
    draft.settle_defence(&frame)
}

/// `owner` is that of the effect being narrowed.
fn sides<'c>(frame: &mut Frame<'c>, owner: Party, has_verb: bool, scope: &Scope<'_>) -> Sides<'c> {
    let mut participants = Vec::new();
    for (at, slot) in frame.slots.iter().enumerate() {
        let (link, unit) = match slot.part {
            Part::Mention(link, unit) => (*link, unit),
            Part::Measure(Measure { owner: Some(unit), .. }) => (Link::Against, unit),
            _ => continue,
        };
        let party = match (intrinsic(unit, scope), link) {
            (Some(party), _) => party,
            _ if unit.head.is_pronoun() || unit.says_nothing() => Party::This,
            (None, Link::Against | Link::At | Link::From | Link::By) => Party::Opponent,
            (None, _) if owner == Party::Opponent || scope.is_option() => owner,
            (None, Link::None) if has_verb && !frame.has_verb(&[Verb::Lost]) => owner,
            (None, _) if scope.pick_enemy(unit.span, true) => Party::Opponent,
            (None, _) => Party::This,
        };
        frame.spend_all(slot.part.unit().map(|_| at));
        participants.push(Participant { unit, slot: at, owns: party == owner, is_subject: false });
    }
    Sides { owner, is_assumed: false, antecedent: Party::This, participants }
}
