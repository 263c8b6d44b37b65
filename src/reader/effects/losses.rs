//! Clauses about losses, and the cover that negates them.

use super::action::Action;
use super::amount::{amount, bounded_change, change, scale};
use super::frame::Frame;
use crate::model::{Change, Effect};
use crate::reader::scope::Scope;
use crate::reader::stop::Meant;
use crate::syntax::english::{Claim, Form, Head, Limit, Link, Measure, Noun, Part, Particle, Ratio, Verb};
use crate::terms::{Amount, Faces, Quantity};

const LOSSES: [Noun; 2] = [Noun::Quantity(Quantity::Losses), Noun::Hits];

pub fn is_about_losses(frame: &Frame<'_>) -> bool {
    use Verb::{Double, Halve, Ignore, Inflict, Inflicted, Remove, Suffer, Suffered};
    let counts_hits = frame.has_verb(&[Ignore, Remove, Inflict, Inflicted, Suffer, Suffered, Double, Halve]);
    frame.has_noun(&LOSSES[..1])
        || (frame.has_noun(&LOSSES[1..]) && counts_hits && !frame.has_noun(&[Noun::Quantity(Quantity::Attack)]))
}

pub fn cover(frame: &mut Frame<'_>, scope: &Scope<'_>) -> Meant<Action> {
    let slots = frame.slots;
    let leads = |(at, measure): (usize, &Measure)| {
        measure.is(Quantity::Cover) && !slots[..at].iter().any(|slot| slot.part.is_verb(&[Verb::Ignore]))
    };
    let (cover_acts, counts_losses) = (frame.measures().any(leads), frame.take_nouns(&LOSSES));
    frame.take_nouns(&[Noun::Quantity(Quantity::Cover)]);
    frame.take_verb(&[Verb::Inflict, Verb::Inflicted]);
    let ignores = frame.take_verb(&[Verb::Ignore, Verb::Subtract, Verb::Lost]);
    let is_denied = frame.take_negation();
    if is_denied {
        frame.take_verb(&[Verb::Gain, Verb::Add, Verb::Reduce, Verb::Save]);
        frame.take_figure(|figure| matches!(figure.form, Form::Article | Form::First));
    }
    let none = Change::Set(Amount(0));
    let (change, subject_is_other) = match (ignores, is_denied) {
        // "Cover does not negate losses", "gets no cover"; but "cannot ignore cover" undoes some other rule.
        (true, true) if !cover_acts && !counts_losses => {
            return Err(frame.stop("this undoes an effect, and does not name it"));
        }
        (_, true) => (none, false),
        // "Cover negates 2 losses"
        (true, false)
            if counts_losses
                && frame.figures().any(|figure| figure.form == Form::Plain || frame.has(Particle::More)) =>
        {
            (change(frame, Quantity::Cover, scope)?, false)
        }
        (true, false)
            if counts_losses
                && frame.measures().any(|(_, measure)| measure.link == Link::By && measure.is(Quantity::Cover))
                && !frame.free().any(|(_, slot)| slot.part.is_verb(&[Verb::Ignore])) =>
        {
            return Err(frame.stop("say how many losses the cover negates"));
        }
        (true, false) => {
            frame.take_figure(|figure| {
                matches!(figure.form, Form::Article | Form::First) && figure.number == Ratio::ONE
            });
            frame.take_verb(&[Verb::Ignore]);
            (none, !frame.has_verb(&[Verb::Subtract, Verb::Lost]))
        }
        (false, false) => (change(frame, Quantity::Cover, scope)?, false),
    };
    Ok(Action { subject_is_other, ..Action::of([Effect::Change(Quantity::Cover, change)]) })
}

pub fn losses(frame: &mut Frame<'_>, scope: &Scope<'_>) -> Meant<Action> {
    let is_every =
        frame.measures().any(|(_, measure)| measure.every && measure.nouns.iter().all(|noun| LOSSES.contains(noun)));
    frame.take_nouns(&LOSSES);
    if let Some(action) = markers(frame, scope)? {
        return Ok(action);
    }
    let inflicts = frame.take_verb(&[Verb::Inflict, Verb::Inflicted]);
    let negates = frame.take_verb(&[Verb::Ignore, Verb::Save])
        || ((frame.has_noun(&[Noun::Hits]) || frame.figures().any(|figure| figure.form == Form::First))
            && frame.take_verb(&[Verb::Remove]));
    let has_figure = frame.figures().next().is_some() || frame.has_part(|part| matches!(part, Part::Bound(..)));
    // "Remove a loss" and "loses an extra casualty" could each go either way.
    let takes_markers = frame.has_verb(&[Verb::Remove])
        || (frame.has_verb(&[Verb::Subtract])
            && frame.has(Particle::More)
            && frame.measures().all(|(_, measure)| measure.link != Link::From));
    let mut changes = Vec::new();
    if negates && has_figure {
        frame.take_particle(Particle::More);
        let count = frame.take(|part| match part {
            Part::Amount(figure) | Part::Bound(Limit::Most, figure)
                if figure.sign.is_none() && figure.form != Form::Faces =>
            {
                Some(figure)
            }
            _ => None,
        });
        let count = count.ok_or_else(|| frame.stop("say how many losses are negated"))?;
        changes.push(match count.form {
            Form::Fraction => scale(count.number.under - count.number.over, count.number.under, None, count.span)?,
            _ => Change::Add(Amount(-amount(count, Quantity::Losses, scope)?.0)),
        });
    } else if (negates && is_every)
        || (!negates && !has_figure && !frame.has_verb(&[Verb::Apply]) && frame.take_negation())
    {
        changes.push(Change::Set(Amount(0)));
    } else if !negates && !takes_markers {
        changes = bounded_change(frame, Quantity::Losses, scope)?;
    }
    // "It takes a loss" is no change to an attack, and "+1 loss" does not say whose.
    let says_whose = inflicts
        || frame.has_verb(&[Verb::Suffer, Verb::Suffered])
        || frame.measures().any(|(_, measure)| measure.owner.is_some())
        || frame.slots.iter().any(|slot| slot.part.is_unit_after(&[Link::Of]));
    let is_unclear = |change: &Change| match change {
        Change::Set(losses) => losses.0 > 0 && !frame.has_verb(&[Verb::Become]),
        Change::Cap(_) => {
            !says_whose && frame.subject().is_none() && frame.has_part(|part| part.is_unit_after(&[Link::Against]))
        }
        _ => false,
    };
    if changes.is_empty() || changes.iter().any(is_unclear) {
        return Err(frame.stop("say whether losses are added or negated, and whose"));
    }
    let is_unowned = !says_whose && matches!(changes[0], Change::Add(losses) if losses.0 > 0);
    let inflicts =
        inflicts || (is_unowned && scope.pick(frame.span, ["is of losses inflicted", "is of losses suffered"]));
    // "Every hit counts double" is about the hits that it scores.
    let inflicts = inflicts || (frame.has_noun(&[Noun::Hits]) && !negates && frame.has_verb(&[Verb::Become]));
    let subject_is_other = inflicts && !(negates && frame.subject().is_some() && !frame.has_verb(&[Verb::Be]));
    Ok(Action {
        subject_is_other,
        ..Action::of(changes.into_iter().map(|change| Effect::Change(Quantity::Losses, change)))
    })
}

/// "Roll a D6 for each hit". The next clause says which faces save it.
pub fn saving_roll(frame: &mut Frame<'_>, scope: &Scope<'_>) -> Option<Action> {
    (frame.has(Particle::PerLoss) && frame.has_verb(&[Verb::Roll])).then_some(())?;
    let mut rest = *frame;
    let is_d6 = rest.take(|part| matches!(part, Part::Die { count: 1, sides: 6 }).then_some(())).is_some()
        || (rest.take_figure(|one| one.number == Ratio::ONE && one.sign.is_none()).is_some()
            && rest.take_nouns(&[Noun::Quantity(Quantity::Attack)]));
    let is_suffered = !rest.has_part(|part| part.measure().is_some_and(|it| it.has_owner(Head::is_this_or_pronoun)));
    (is_d6 && is_suffered && rest.take_particle(Particle::PerLoss) && rest.take_nouns(&LOSSES)).then_some(())?;
    rest.take_verb(&[Verb::Inflicted]);
    *frame = rest;
    let is_scored = !frame.has_part(|part| part.unit().is_some())
        && frame.has_noun(&[Noun::Hits])
        && !scope.pick(frame.span, ["is for hits on this unit", "is for hits by this unit"]);
    Some(Action { subject_is_other: is_scored, ..Action::of([Effect::Save(Faces::default())]) })
}

/// Losses that come or go outside any attack: "remove 1 loss marker", "on a 1 it suffers 1 loss".
fn markers(frame: &mut Frame<'_>, scope: &Scope<'_>) -> Meant<Option<Action>> {
    let names_marker = frame.measures().any(|(at, _)| scope.source.slice(frame.slots[at].span).text.contains("marker"));
    let is_rolled = |claim: &Claim| matches!(claim, Claim::DieShows { .. });
    let is_mishap = frame.has_verb(&[Verb::Suffer])
        && frame.has_part(|part| matches!(part, Part::Condition(claims) if claims.mentions(is_rolled)))
        && (scope.is_card() || frame.subject().is_some_and(|(_, unit)| matches!(unit.head, Head::This | Head::It)))
        && !frame.has(Particle::More);
    let sign = if names_marker && frame.take_verb(&[Verb::Remove]) { -1 } else { i64::from(is_mishap) };
    let count =
        (sign != 0).then(|| frame.take_figure(|count| count.sign.is_none() && count.form != Form::Faces)).flatten();
    let count = count.map(|count| amount(count, Quantity::Losses, scope)).transpose()?;
    Ok(count.map(|count| Action::of([Effect::Markers(sign * count.whole())])))
}
