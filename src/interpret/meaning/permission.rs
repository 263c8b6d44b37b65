//! Clauses that change no number themselves: they grant or ignore a rule, allow or forbid a state, or roll a die.

use super::draft::Draft;
use super::frame::{Frame, Slot};
use super::number::Doing;
use super::quantity::quantities_of;
use super::scope::Scope;
use super::sharing::Origin;
use super::{Meant, clause};
use crate::logic::Logic;
use crate::model::{Change, Effect};
use crate::source::{Name, Span};
use crate::syntax::english::{Deed, Head, Link, Noun, Part, Particle, Predicate, Says, Verb};
use crate::terms::{Amount, AttackKind, Faces, Length, Quantity, State};

/// `None` if the clause is of none of these kinds.
pub fn doing(frame: &Frame<'_>, scope: &Scope<'_>) -> Meant<Option<Doing>> {
    let effects = match (exchange(frame, scope), roll(frame)?) {
        (Some(effects), _) | (_, Some(effects)) => Some(effects),
        _ => rules(frame, scope)?.or_else(|| state(frame)).or_else(|| reach(frame, scope)).or_else(|| firing(frame)),
    };
    Ok(effects.map(Doing::of))
}

fn exchange(frame: &Frame<'_>, scope: &Scope<'_>) -> Option<Vec<Effect>> {
    let (old, new) =
        frame.take(|part| if let Part::Exchange { old, new } = part { Some((*old, *new)) } else { None })?;
    Some(match (scope.known_rules(old), scope.known_rules(new)) {
        (Some(old), Some(new)) => old
            .into_iter()
            .map(|rule| Effect::Ignore { rule, only: None })
            .chain(new.into_iter().map(Effect::Grant))
            .collect(),
        _ => vec![Effect::Exchange { old: scope.text(old).to_lowercase(), new: scope.text(new).to_lowercase() }],
    })
}

fn roll(frame: &Frame<'_>) -> Meant<Option<Vec<Effect>>> {
    let own = frame.slots.iter().filter(|slot| matches!(slot.origin, Origin::Own | Origin::Lead)).map(|slot| slot.part);
    let Some(sides) = clause::die_among(own).filter(|_| frame.has_verb(&[Verb::Roll])) else { return Ok(None) };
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
    frame.take_particle(Particle::FirstTime);
    Ok(Some(vec![Effect::Roll { sides: sides as u32 }]))
}

/// The rules named without the word "rule": "may be given Old Soldiers".
fn bare_rules(frame: &Frame<'_>, after: usize, scope: &Scope<'_>) -> Option<Vec<Name>> {
    let is_name = |slot: &&Slot| {
        slot.origin == Origin::Own
            && matches!(slot.part, Part::Mention(..) | Part::Filler | Part::Stray | Part::Pause | Part::Measure(_))
    };
    let run: Vec<_> = frame.slots[after + 1..].iter().take_while(is_name).collect();
    let span_of = |slot: &&Slot| if let Part::Mention(_, unit) = slot.part { unit.span } else { slot.span };
    let whole = run.iter().map(span_of).reduce(Span::to)?;
    // "has Skirmishers in line": the name stops where a condition on it starts.
    let rules = scope.known_rules(whole).or_else(|| {
        run.last()
            .map(span_of)
            .filter(|_| scope.is_option() && frame.has(Particle::Can) && run.len() == 2)
            .and_then(|last| scope.known_rules(last))
    })?;
    run.iter().for_each(|slot| slot.used.set(true));
    Some(rules)
}

fn rules(frame: &Frame<'_>, scope: &Scope<'_>) -> Meant<Option<Vec<Effect>>> {
    const GRANTS: [Verb; 7] = [Verb::Have, Verb::Get, Verb::Gain, Verb::Add, Verb::Give, Verb::Suffer, Verb::Become];
    const DROPS: [Verb; 5] = [Verb::Ignore, Verb::Subtract, Verb::Lost, Verb::Remove, Verb::Reduce];
    let is_offered = scope.is_option() && frame.has(Particle::Can);
    let takes_rule =
        |part: &Part| part.is_verb(&GRANTS) || part.is_verb(&DROPS) || (is_offered && part.is_verb(&[Verb::Be]));
    let verb = frame.slots.iter().rposition(|slot| takes_rule(slot.part));
    let named = match frame.take(|part| if let Part::Rules(span) = part { Some(*span) } else { None }) {
        Some(span)
            if frame.has_verb(&GRANTS) || frame.has_verb(&DROPS) || frame.has_verb(&[Verb::Apply, Verb::Use]) =>
        {
            scope.rules(span)?
        }
        Some(_) => return Err(frame.stop("say whether the unit has this rule or ignores it")),
        None => match verb.and_then(|verb| bare_rules(frame, verb, scope)).or_else(|| penalty_of(frame, scope)) {
            Some(rules) => rules,
            None => return Ok(None),
        },
    };
    let (drops, is_denied) = (frame.take_verb(&DROPS), frame.take_negation());
    frame.take_verb(&[Verb::Gain, Verb::Add]);
    if !drops && !is_denied {
        return Ok(Some(named.into_iter().map(Effect::Grant).collect()));
    } else if drops && is_denied {
        return Err(frame.stop("this undoes an effect, and does not name it"));
    }
    // "ignores the -1 to hit from the Militia rule"
    frame.take_figure(|figure| figure.sign.is_some());
    let _ = frame.take_particle(Particle::Less) || frame.take_particle(Particle::More);
    let part = frame.take(|part| part.measure().filter(|measure| !measure.is_weak() || measure.link == Link::None));
    let only: Vec<_> = part.map_or(vec![None], |measure| {
        measure
            .nouns
            .iter()
            .flat_map(|&noun| if noun == Noun::Hits { vec![Quantity::HitRolls] } else { quantities_of(noun) })
            .map(Some)
            .collect()
    });
    Ok(Some(
        named.iter().flat_map(|rule| only.iter().map(|&only| Effect::Ignore { rule: rule.clone(), only })).collect(),
    ))
}

/// "ignores the Militia penalty", "ignores the -1 to hit for Heavy Cavalry"
fn penalty_of(frame: &Frame<'_>, scope: &Scope<'_>) -> Option<Vec<Name>> {
    let is_penalty = frame.has(Particle::Less)
        || frame.figures().any(|figure| figure.sign == Some(-1))
        || frame.has_part(|part| matches!(part, Part::Anaphor));
    if !is_penalty || !(frame.has_verb(&[Verb::Ignore]) || frame.is_negated()) {
        return None;
    }
    let subject = frame.subject().map(|(_, unit)| unit.span);
    let rules = frame.take(|part| scope.known_rules(part.unit().filter(|unit| Some(unit.span) != subject)?.span))?;
    frame.take_anaphor();
    Some(rules)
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

fn state(frame: &Frame<'_>) -> Option<Vec<Effect>> {
    let is_head = |slot: &Slot| {
        matches!(slot.part, Part::Particle(Particle::Can | Particle::HowTo | Particle::Not) | Part::Verb(Verb::Become))
    };
    let head = frame.slots.iter().position(|slot| slot.origin == Origin::Own && is_head(slot))?;
    let is_between = |slot: &&Slot| {
        is_head(slot)
            || matches!(
                slot.part,
                Part::Verb(Verb::Be | Verb::Use) | Part::Particle(Particle::Only | Particle::Choose) | Part::Filler
            )
    };
    let object = frame.slots[head..].iter().find(|slot| !is_between(slot))?;
    let named = match object.part {
        Part::Circumstance(says) => states(says)?,
        Part::Mention(Link::None | Link::As, unit) if matches!(unit.head, Head::Unsided | Head::This) => {
            states(&unit.facts)?
        }
        _ => return None,
    };
    let has_effect = |slot: &Slot| {
        matches!(slot.part, Part::Amount(_) | Part::Measure(_) | Part::Bound(..))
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
    object.used.set(true);
    frame.take_negation();
    let _ = frame.take_particle(Particle::HowTo) | frame.take_particle(Particle::Choose);
    Some(effects)
}

/// "can fire up to 18\"" sets its range.
fn reach(frame: &Frame<'_>, scope: &Scope<'_>) -> Option<Vec<Effect>> {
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
        [&frame.slots[at], distance].iter().for_each(|slot| slot.used.set(true));
        vec![Effect::Change(Quantity::Range, Change::Set(range))]
    })
}

/// "cannot fire", "cannot lend support", "can fire canister".
fn firing(frame: &Frame<'_>) -> Option<Vec<Effect>> {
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
    frame.slots[at].used.set(true);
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

/// "It can only charge in line" forbids it at all other times.
pub fn forbid_the_rest(frame: &Frame<'_>, draft: &mut Draft) -> Meant<()> {
    let forbidden = match draft.effects[..] {
        _ if !frame.has(Particle::Only) || frame.has(Particle::Not) => return Ok(()),
        [Effect::Allow(state)] if !state.needs_permission() => Effect::Forbid(state),
        [Effect::HoldFire] => Effect::HoldFire,
        _ => return Ok(()),
    };
    if draft.parts.own.is_always() {
        return Err(frame.stop("it does not say when"));
    }
    (draft.effects[0], draft.parts.own) = (forbidden, draft.parts.own.clone().not());
    Ok(())
}
