//! Clauses that grant a rule, set one aside, or exchange one thing for another.

use super::action::{Action, Naming};
use super::frame::{Frame, Slot};
use super::quantity::quantities_of;
use crate::model::{Effect, Extent};
use crate::reader::clauses::Origin;
use crate::reader::scope::Scope;
use crate::reader::stop::Meant;
use crate::source::Span;
use crate::syntax::english::{Link, Named, Noun, Part, Particle, Verb, Words};
use crate::terms::Quantity;

const GRANTS: [Verb; 7] = [Verb::Have, Verb::Get, Verb::Gain, Verb::Add, Verb::Give, Verb::Suffer, Verb::Become];
const DROPS: [Verb; 5] = [Verb::Ignore, Verb::Subtract, Verb::Lost, Verb::Remove, Verb::Reduce];

/// `None` if the clause is of none of these kinds.
pub fn read(frame: &mut Frame<'_>, words: &Words<'_>, scope: &Scope<'_>) -> Meant<Option<Action>> {
    if let Some(action) = exchange(frame, words, scope) {
        return Ok(Some(action));
    }
    let has_verb = frame.has_verb(&GRANTS) || frame.has_verb(&DROPS) || frame.has_verb(&[Verb::Apply, Verb::Use]);
    let rules = match frame.take(|part| if let Part::Rules(span) = part { Some(*span) } else { None }) {
        Some(_) if !has_verb => return Err(frame.stop("say whether the unit has this rule or ignores it")),
        named => named.or_else(|| bare_rules(frame, words, scope)).or_else(|| penalty_of(frame, words)),
    };
    let Some(rules) = rules else { return Ok(None) };
    let (drops, is_denied) = (frame.take_verb(&DROPS), frame.take_negation());
    frame.take_verb(&[Verb::Gain, Verb::Add]);
    match (drops, is_denied) {
        (false, false) => Ok(Some(Action::naming([Naming::Grant(rules)]))),
        (true, true) => Err(frame.stop("this undoes an effect, and does not name it")),
        _ => Ok(Some(ignoring(frame, rules))),
    }
}

/// "ignores the -1 to hit from the Militia rule"
fn ignoring(frame: &mut Frame<'_>, rules: Span) -> Action {
    let sign = frame.take_figure(|figure| figure.sign.is_some()).and_then(|figure| figure.sign);
    let extent = match (sign, frame.take_particle(Particle::Less), frame.take_particle(Particle::More)) {
        (Some(-1), ..) | (None, true, false) => Extent::Penalties,
        (Some(_), ..) | (None, false, true) => Extent::Bonuses,
        _ => Extent::Whole,
    };
    let part = frame.take(|part| part.measure().filter(|measure| !measure.is_weak() || measure.link == Link::None));
    let quantities = |&noun: &Noun| if noun == Noun::Hits { vec![Quantity::HitRolls] } else { quantities_of(noun) };
    let only: Vec<_> = part.map_or(vec![None], |measure| measure.nouns.iter().flat_map(quantities).map(Some).collect());
    Action::naming(only.into_iter().map(|only| Naming::Ignore { rules, only, extent }))
}

fn exchange(frame: &mut Frame<'_>, words: &Words<'_>, scope: &Scope<'_>) -> Option<Action> {
    let (old, new) =
        frame.take(|part| if let Part::Exchange { old, new } = part { Some((*old, *new)) } else { None })?;
    Some(if words.name(Named::Rules, old) && words.name(Named::Rules, new) {
        Action::naming([Naming::Ignore { rules: old, only: None, extent: Extent::Whole }, Naming::Grant(new)])
    } else {
        Action::of([Effect::Exchange { old: scope.text(old).to_lowercase(), new: scope.text(new).to_lowercase() }])
    })
}

/// The rules named without the word "rule": "may be given Old Soldiers".
fn bare_rules(frame: &mut Frame<'_>, words: &Words<'_>, scope: &Scope<'_>) -> Option<Span> {
    let is_offered = scope.is_option() && frame.has(Particle::Can);
    let takes_rule =
        |part: &Part| part.is_verb(&GRANTS) || part.is_verb(&DROPS) || (is_offered && part.is_verb(&[Verb::Be]));
    let start = frame.slots.iter().rposition(|slot| takes_rule(slot.part))? + 1;
    let is_name = |slot: &&Slot| {
        use Part::{Filler, Measure, Mention, Pause, Stray};
        slot.origin == Origin::Own && matches!(slot.part, Mention(..) | Filler | Stray | Pause | Measure(_))
    };
    let run = &frame.slots[start..start + frame.slots[start..].iter().take_while(is_name).count()];
    let span_of = |slot: &Slot| slot.part.unit().map_or(slot.span, |unit| unit.span);
    let (whole, last) = (run.iter().map(span_of).reduce(Span::to), run.get(1).filter(|_| is_offered && run.len() == 2));
    let rules = whole.into_iter().chain(last.map(span_of)).find(|&span| words.name(Named::Rules, span))?;
    frame.spend_all(start..start + run.len());
    Some(rules)
}

/// "ignores the Militia penalty", "ignores the -1 to hit for Heavy Cavalry"
fn penalty_of(frame: &mut Frame<'_>, words: &Words<'_>) -> Option<Span> {
    let is_penalty = frame.has(Particle::Less)
        || frame.figures().any(|figure| figure.sign == Some(-1))
        || frame.has_part(|part| matches!(part, Part::Anaphor));
    (is_penalty && (frame.has_verb(&[Verb::Ignore]) || frame.is_negated())).then_some(())?;
    let subject = frame.subject().map(|(_, unit)| unit.span);
    let is_rules = |&span: &Span| Some(span) != subject && words.name(Named::Rules, span);
    let rules = frame.take(|part| Some(part.unit()?.span).filter(is_rules))?;
    frame.take_anaphor();
    Some(rules)
}
