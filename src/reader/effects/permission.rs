//! Clauses that change no number themselves: they allow or forbid a state, pass a test, or roll a die.

use super::action::Action;
use super::frame::{Frame, Slot};
use super::losses;
use super::quantity::quantities_of;
use crate::logic::Logic;
use crate::model::{Change, Effect};
use crate::reader::clauses::{Origin, die_among};
use crate::reader::scope::Scope;
use crate::reader::stop::Meant;
use crate::source::Name;
use crate::syntax::english::{Deed, Head, Link, Noun, Part, Particle, Predicate, Says, Verb};
use crate::terms::{Amount, AttackKind, Faces, Length, Quantity, State};

/// `None` if the clause is of none of these kinds.
pub fn read(frame: &mut Frame<'_>, scope: &Scope<'_>) -> Meant<Option<Action>> {
    if let Some(words) = frame.take(|part| if let Part::ByHand(words) = part { Some(*words) } else { None }) {
        return Ok(Some(Action::of([Effect::ByHand(scope.text(words))])));
    } else if let Some(save) = losses::saving_roll(frame, scope) {
        return Ok(Some(save));
    }
    let effects = roll(frame)?.or_else(|| passing(frame)).or_else(|| routing(frame)).or_else(|| state(frame));
    Ok(effects.or_else(|| reach(frame, scope)).or_else(|| firing(frame)).map(Action::of))
}

/// "It routs if it loses a melee". No query tells of any other cause.
fn routing(frame: &mut Frame<'_>) -> Option<Vec<Effect>> {
    let is_of_result = frame.has_part(|part| part.says(|said| matches!(said, Predicate::Beaten(_))));
    (is_of_result && frame.take_particle(Particle::Rout)).then(|| vec![Effect::Rout])
}

/// "It passes all valour tests"
fn passing(frame: &mut Frame<'_>) -> Option<Vec<Effect>> {
    (frame.has(Particle::Passed) && !frame.has(Particle::Must)).then_some(())?;
    let (at, measure) = frame.measures().find(|(_, measure)| measure.nouns != [Noun::ThatRoll])?;
    let tests = measure.nouns.iter().flat_map(|&noun| quantities_of(noun));
    let effects = tests.map(|test| test.is_test().then_some(Effect::Pass(test))).collect::<Option<_>>()?;
    frame.spend(at);
    frame.take_particle(Particle::Passed);
    Some(effects)
}

fn roll(frame: &mut Frame<'_>) -> Meant<Option<Vec<Effect>>> {
    let own = frame.slots.iter().filter(|slot| matches!(slot.origin, Origin::Own | Origin::Lead)).map(|slot| slot.part);
    let Some(sides) = die_among(own).filter(|_| frame.has_verb(&[Verb::Roll])) else { return Ok(None) };
    let count = frame.take(|part| if let Part::Die { count, .. } = part { Some(*count) } else { None });
    if count.is_none()
        && frame.take_figure(|_| true).is_some()
        && !frame.take_nouns(&[Noun::Quantity(Quantity::Attack)])
    {
        return Err(frame.stop("say which die is rolled"));
    }
    if count.is_some_and(|count| count != 1) || !(2..=i64::from(Faces::MOST_SIDES)).contains(&sides) {
        return Err(frame.stop("a rule can roll one die, of up to 20 sides"));
    }
    Ok(Some(vec![Effect::Roll { sides: sides as u32, is_once: frame.take_particle(Particle::FirstTime) }]))
}

/// The states that a phrase names, if it names nothing else.
fn states(says: &Says) -> Option<Vec<Option<State>>> {
    let state = |(said, negated): (&Predicate, bool)| match said {
        _ if negated => None,
        Predicate::State(state) => Some(Some(*state)),
        Predicate::Acts(act) if !act.passive && act.other.is_none() && act.manner.is_empty() => match act.deed {
            Deed::Charge => Some(Some(State::Assaulting)),
            Deed::FightBack => Some(Some(State::FightingBack)),
            _ => None,
        },
        Predicate::Supported => Some(None),
        _ => None,
    };
    says.tests().into_iter().map(state).collect::<Option<Vec<_>>>().filter(|states| !states.is_empty())
}

fn state(frame: &mut Frame<'_>) -> Option<Vec<Effect>> {
    let is_head = |slot: &Slot| {
        matches!(slot.part, Part::Particle(Particle::Can | Particle::HowTo | Particle::Not) | Part::Verb(Verb::Become))
    };
    let head = frame.slots.iter().position(|slot| slot.origin == Origin::Own && is_head(slot))?;
    let is_between = |slot: &&Slot| {
        is_head(slot)
            || matches!(
                slot.part,
                Part::Verb(Verb::Be | Verb::Use)
                    | Part::Particle(Particle::Only | Particle::Choose)
                    | Part::Filler
                    | Part::Colour
            )
    };
    let object = head + frame.slots[head..].iter().position(|slot| !is_between(&slot))?;
    let named = match frame.slots[object].part {
        Part::Circumstance(says) => states(says)?,
        Part::Mention(Link::None | Link::As, unit) if matches!(unit.head, Head::Unsided | Head::This) => {
            states(&unit.facts)?
        }
        _ => return None,
    };
    let has_effect = |slot: &Slot| {
        matches!(slot.part, Part::Amount(_) | Part::Bound(..))
            || slot.part.measure().is_some_and(|it| !(it.is_weak() && it.link == Link::Against))
            || matches!(slot.part, Part::Verb(verb) if !matches!(verb, Verb::Be | Verb::Use | Verb::Become))
    };
    let (is_denied, counts_as) = (frame.is_negated(), frame.has_verb(&[Verb::Become]));
    let effect = |state: Option<State>| match state {
        None => is_denied.then_some(Effect::Change(Quantity::Support, Change::Set(Amount(0)))),
        // The flank is a matter of where units stand, not of what they may do.
        Some(State::Flanked) => None,
        Some(state) if counts_as => (!is_denied).then_some(Effect::CountAs(state)),
        Some(state) if is_denied => Some(Effect::Forbid(state)),
        Some(state) => (state.is_formation() || frame.has(Particle::Only)).then_some(Effect::Allow(state)),
    };
    let effects =
        named.into_iter().map(effect).collect::<Option<Vec<_>>>().filter(|_| !frame.slots.iter().any(has_effect))?;
    frame.spend(object);
    frame.take_negation();
    let _ = frame.take_particle(Particle::HowTo) | frame.take_particle(Particle::Choose);
    Some(effects)
}

/// "can fire up to 18\"" sets its range.
fn reach(frame: &mut Frame<'_>, scope: &Scope<'_>) -> Option<Vec<Effect>> {
    let (at, _) = frame
        .measures()
        .find(|(_, measure)| measure.nouns == [Noun::Kind(AttackKind::Fire)] || measure.is(Quantity::Range))?;
    let distance = frame.slots.get(at + 1).filter(|next| scope.text(next.span).contains(" to "))?;
    let Part::Circumstance(says) = distance.part else { return None };
    let [(&Predicate::Within { length: Length::Inches(range), inclusive: true, of: None }, false)] = says.tests()[..]
    else {
        return None;
    };
    let is_alone = frame.measures().count() == 1
        && !frame.has_part(|part| matches!(part, Part::Verb(_) | Part::Amount(_) | Part::Particle(Particle::Not)));
    is_alone.then(|| {
        frame.spend_all([at, at + 1]);
        vec![Effect::Change(Quantity::Range, Change::Set(range))]
    })
}

/// "cannot fire", "cannot lend support", "can fire canister".
fn firing(frame: &mut Frame<'_>) -> Option<Vec<Effect>> {
    let can = frame.slots.iter().position(|slot| slot.part.is(Particle::Can))?;
    let at = can
        + 1
        + usize::from(frame.is_negated())
        + usize::from(matches!(frame.slots.get(can + 1)?.part, Part::Particle(Particle::Only)));
    let Part::Measure(measure) = frame.slots.get(at)?.part else { return None };
    if frame.measures().count() > 1
        || frame.figures().next().is_some()
        || frame.has_part(|part| matches!(part, Part::Verb(_) | Part::Bound(..)))
    {
        return None;
    }
    let mode = frame.slots.get(at + 1).and_then(|next| match next.part {
        Part::Mention(Link::None, unit) => Some((next, &unit.facts)),
        _ => None,
    });
    let effect = |noun: &Noun| match (noun, mode) {
        (Noun::Kind(AttackKind::Fire), None) if frame.is_negated() || frame.has(Particle::Only) => {
            Some(Effect::HoldFire)
        }
        (Noun::Quantity(Quantity::Support), None) if frame.is_negated() => {
            Some(Effect::Change(Quantity::Support, Change::Set(Amount(0))))
        }
        (Noun::Kind(AttackKind::Fire), Some((_, facts))) if !frame.is_negated() => {
            mode_named(facts).map(|words| Effect::FireMode(Name::new(words)))
        }
        _ => None,
    };
    let effects = measure.nouns.iter().map(effect).collect::<Option<_>>()?;
    frame.spend(at);
    frame.take_negation();
    Some(effects)
}

/// The open words that start a unit phrase, which may be a way of firing.
pub fn mode_named(facts: &Logic<Predicate>) -> Option<&str> {
    match facts.tests().first()? {
        (Predicate::Category { words, .. }, false) => Some(words),
        _ => None,
    }
}

pub fn without_mode(facts: &Says) -> Says {
    facts
        .expand(|said| if matches!(said, Predicate::Category { .. }) { Logic::ALWAYS } else { Logic::Is(said.clone()) })
}
