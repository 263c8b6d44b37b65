//! Clauses that change a number: a value, a roll, losses or cover.

use super::action::Action;
use super::amount::{amount, bounded_change, scale};
use super::frame::Frame;
use super::quantity::{quantities, quantities_of};
use super::{dice, losses};
use crate::diagnostic::{Code, Problem};
use crate::model::{Change, Effect};
use crate::reader::scope::Scope;
use crate::reader::stop::{Meant, Stop};
use crate::source::Span;
use crate::syntax::english::{Deed, Form, Link, Noun, Part, Particle, Predicate, Ratio, Verb};
use crate::terms::Quantity;

/// `rolls` are what "the roll" means on this card.
pub fn read(frame: &mut Frame<'_>, rolls: &[Quantity], scope: &Scope<'_>) -> Meant<Action> {
    let replaces = frame.take(|part| matches!(part, Part::Replaced).then_some(())).is_some();
    let action = if frame.take_verb(&[Verb::Reroll]) {
        dice::reroll(frame, rolls, scope)?
    } else if let Some(effect) = supports(frame, scope)?.or_else(|| added_value(frame)) {
        return Ok(Action::of([effect]));
    } else if frame.has_noun(&[Noun::Quantity(Quantity::Cover)]) && !frame.acts_from_cover() {
        losses::cover(frame, scope)?
    } else if let Some(action) = dice::by_face(frame, scope)? {
        action
    } else if losses::is_about_losses(frame) {
        losses::losses(frame, scope)?
    } else {
        values(frame, rolls, scope)?
    };
    Ok(Action { replaces, ..action })
}

/// "Counts as 2 units when it lends support", "up to 5 units can support it".
fn supports(frame: &mut Frame<'_>, scope: &Scope<'_>) -> Meant<Option<Effect>> {
    let lends = |said: &Predicate| matches!(said, Predicate::Acts(act) if act.deed == Deed::Support);
    let is_lending = frame.has_part(|part| part.says(lends));
    if let Some(count) = frame.take(|part| if let Part::AsUnits(count) = part { Some(count) } else { None }) {
        let times = scale(count.number.over, count.number.under, None, count.span)?;
        return if is_lending {
            Ok(Some(Effect::Change(Quantity::Support, times)))
        } else {
            Err(frame.stop("say what it counts for"))
        };
    }
    let most = frame.take(|part| if let Part::MostSupports(most) = part { Some(most) } else { None });
    most.map(|most| Ok(Effect::MostSupports(amount(most, Quantity::Support, scope)?.whole() as u32))).transpose()
}

/// "Add half its Fire value to its Melee value", or "do not".
fn added_value(frame: &mut Frame<'_>) -> Option<Effect> {
    let mut rest = *frame;
    rest.take_verb(&[Verb::Add]).then_some(())?;
    let mut value = |links: &[Link]| {
        rest.take(|part| match quantities_of(*part.measure().filter(|it| links.contains(&it.link))?.nouns.first()?)[..]
        {
            [value @ (Quantity::Fire | Quantity::Melee | Quantity::Tenacity)] => Some(value),
            _ => None,
        })
    };
    let (from, to) = (value(&[Link::None, Link::Of])?, value(&[Link::To]).filter(|to| to.is_dice())?);
    let share = rest.take_figure(|figure| figure.form == Form::Fraction && figure.number.under <= 100);
    let Ratio { over, under } = share.map_or(Ratio::ONE, |share| share.number);
    (from != to && over > 0 && rest.figures().next().is_none()).then_some(())?;
    let rounding = rest.take(|part| if let Part::Rounding(way) = part { Some(*way) } else { None });
    let effect = if rest.take_negation() {
        Effect::AddNoValue { from, to }
    } else {
        Effect::AddValue { from, to, over, under, rounding }
    };
    *frame = rest;
    Some(effect)
}

fn values(frame: &mut Frame<'_>, rolls: &[Quantity], scope: &Scope<'_>) -> Meant<Action> {
    let (quantities, kind) = quantities(frame, rolls, scope)?;
    let subject_is_other = frame.has_noun(&[Noun::BeHit]) || frame.has(Particle::Harder) || frame.has(Particle::Easier);
    let mut effects = Vec::new();
    let unread = *frame;
    for quantity in quantities {
        *frame = unread;
        for change in bounded_change(frame, quantity, scope)? {
            // "This bonus rises to 2" sets no roll: the sentence before makes it an addition.
            if !(matches!(change, Change::Set(_)) && frame.resizes_bonus()) {
                check_type(quantity, change, frame.span)?;
            }
            effects.push(Effect::Change(quantity, change));
        }
    }
    Ok(Action { effects, subject_is_other, kind, ..Action::default() })
}

fn check_type(quantity: Quantity, change: Change, at: Span) -> Meant<()> {
    match change {
        _ if !quantity.is_test() && !matches!(quantity, Quantity::HitRolls | Quantity::OwnRoll) => Ok(()),
        Change::Add(_) => Ok(()),
        Change::Scale { .. } => {
            let help =
                format!("Add to a roll, or subtract from it, for example:\nSubtract 1 from its {}.", quantity.name());
            Err(Problem::new(Code::BadModifier, at, format!("There is no way to multiply {}", quantity.name()), help)
                .into())
        }
        _ => Err(Stop::at(at, "say how much is added to the roll, or subtracted")),
    }
}
