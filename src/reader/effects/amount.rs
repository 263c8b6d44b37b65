//! How a clause changes its quantity, and by how much.

use super::frame::Frame;
use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::model::Change;
use crate::reader::scope::Scope;
use crate::reader::stop::{Meant, Stop};
use crate::source::Span;
use crate::syntax::english::{Figure, Form, Limit, Link, Measured, Noun, Part, Particle, Ratio, Verb};
use crate::terms::{Amount, Quantity, Rounding};
use crate::wording;

/// The change, and any bound on it: "-1, to a minimum of 1".
pub fn bounded_change(frame: &mut Frame<'_>, quantity: Quantity, scope: &Scope<'_>) -> Meant<Vec<Change>> {
    let (mut bounds, was_negated) = (Vec::new(), frame.is_negated());
    while let Some((limit, figure)) =
        frame.take(|part| if let Part::Bound(limit, figure) = part { Some((*limit, figure)) } else { None })
    {
        let bound = amount(figure, quantity, scope)?;
        bounds.push(match limit {
            Limit::Most => Change::Cap(bound),
            Limit::Least => Change::Floor(bound),
            Limit::Over if frame.take_negation() => Change::Cap(bound),
            Limit::Under if frame.take_negation() => Change::Floor(bound),
            _ => return Err(Stop::at(figure.span, "a bound needs \"never\" or \"at most\"")),
        });
    }
    let has_change = frame.figures().next().is_some() || frame.has_verb(&[Verb::Halve, Verb::Double, Verb::Triple]);
    if !bounds.is_empty() && !has_change {
        // "Raise its Fire up to 2"
        if let [Change::Cap(value)] = bounds[..]
            && !was_negated
            && frame.take_verb(&[Verb::Increase])
        {
            return Ok(vec![Change::Set(value)]);
        }
        // "is never reduced below 1", but not "gains up to 2 dice".
        let is_floor = matches!(bounds[0], Change::Floor(_));
        frame.take_verb(if is_floor {
            &[Verb::Reduce]
        } else if quantity == Quantity::Losses {
            &[Verb::Subtract]
        } else {
            &[Verb::Increase]
        });
        return Ok(bounds);
    }
    bounds.insert(0, change(frame, quantity, scope)?);
    Ok(bounds)
}

pub fn change(frame: &mut Frame<'_>, quantity: Quantity, scope: &Scope<'_>) -> Meant<Change> {
    let rounding = frame.take(|part| if let Part::Rounding(way) = part { Some(*way) } else { None });
    for (verb, over, under) in [(Verb::Halve, 1, 2), (Verb::Double, 2, 1), (Verb::Triple, 3, 1)] {
        if frame.take_verb(&[verb]) {
            return scale(over, under, rounding, frame.span);
        }
    }
    let is_lower = frame.take_verb(&[Verb::Subtract, Verb::Reduce, Verb::Remove])
        | (quantity == Quantity::Points && frame.take_verb(&[Verb::Save]))
        | frame.take_particle(Particle::Less)
        | frame.take_particle(Particle::Harder);
    let is_higher = frame.take_verb(&[Verb::Add, Verb::Increase, Verb::Gain])
        | frame.take_particle(Particle::More)
        | frame.take_particle(Particle::Easier);
    let is_taken_from = frame.has_verb(&[Verb::Suffer])
        && quantity != Quantity::Losses
        && frame.has_part(|part| {
            part.is_unit_after(&[Link::From]) || part.measure().is_some_and(|it| it.link == Link::From)
        });
    let direction = if is_lower || is_taken_from { Some(-1) } else { is_higher.then_some(1) };

    if quantity == Quantity::Points
        && (frame.take_particle(Particle::Free)
            || (frame.figures().next().is_none() && !is_lower && frame.take_negation()))
    {
        return Ok(Change::Add(Amount(0)));
    }
    let implied = implied_one(frame, scope);
    let figure = frame
        .take_figure(|figure| figure.others.is_empty() && !figure.or_more)
        .or(implied.as_ref())
        .ok_or_else(|| frame.stop("it does not say by how much"))?;
    let Ratio { over, under } = figure.number;
    if frame.take_verb(&[Verb::Multiply]) {
        return scale(over, under, rounding, figure.span);
    } else if frame.take_verb(&[Verb::Divide]) {
        return scale(under, over, rounding, figure.span);
    } else if figure.form == Form::Fraction {
        let part =
            direction.filter(|_| figure.link != Link::To && over < under).map_or(over, |sign| under + sign * over);
        return scale(part, under, rounding, figure.span);
    }
    let size = amount(figure, quantity, scope)?;
    // A needed roll runs the other way: to need 1 more is to be at -1.
    let is_needed = quantity == Quantity::HitRolls && figure.sign.is_none() && frame.take_verb(&[Verb::Need]);
    let by = |sign: i64| Change::Add(Amount(size.0 * if is_needed { -sign } else { sign }));
    let is_stated = figure.link == Link::To
        || frame.has_verb(&[Verb::Become])
        || (frame.has_verb(&[Verb::Be]) && frame.measures().any(|(_, measure)| measure.owner.is_some()));
    match (figure.sign, direction) {
        _ if rounding.is_some() || (figure.form == Form::Faces && scope.text(figure.span).ends_with('s')) => {
            Err(Stop::at(figure.span, "this number does not fit here"))
        }
        (Some(1), Some(-1)) if figure.link != Link::To => {
            Err(Stop::at(figure.span, "the sign says more, and the words say less"))
        }
        (Some(sign), _) => Ok(by(sign)),
        (None, Some(_)) if figure.link == Link::To && frame.has_verb(&[Verb::Add, Verb::Subtract, Verb::Gain]) => {
            Err(Stop::at(figure.span, "this number does not fit here"))
        }
        (None, Some(_)) if figure.link == Link::To => Ok(Change::Set(size)),
        // "drops to Fire 2"
        (None, Some(_))
            if figure.link == Link::None
                && frame.has_verb(&[Verb::Increase, Verb::Reduce])
                && frame.measures().any(|(_, measure)| measure.link == Link::To) =>
        {
            Ok(Change::Set(size))
        }
        (None, Some(sign)) => Ok(by(sign)),
        (None, None) if quantity == Quantity::Points && !is_stated && figure.link != Link::By => {
            price(frame, figure, size)
        }
        // "1 move" counts moves.
        (None, None) if quantity == Quantity::Move && figure.unit.is_none() && figure.link == Link::None => {
            Err(Stop::at(figure.span, "give a move in inches"))
        }
        (None, None)
            if figure.link == Link::By
                || is_merely_given(frame, figure, scope)
                || matches!(figure.form, Form::Article | Form::First) && quantity != Quantity::Cover =>
        {
            if quantity == Quantity::Losses || figure.link == Link::By || figure.form != Form::Plain {
                return Err(Stop::at(figure.span, "say whether this is more or less"));
            }
            Ok(if scope.guess(figure.span, ["is added", "is the whole value"]) { by(1) } else { Change::Set(size) })
        }
        (None, None) => Ok(Change::Set(size)),
    }
}

/// "Extra die" is one.
fn implied_one(frame: &Frame<'_>, scope: &Scope<'_>) -> Option<Figure> {
    let compares = frame.has(Particle::More) || frame.has(Particle::Less);
    let is_singular = |&span: &Span| matches!(last_word(span, scope), "die" | "shot" | "loss" | "casualty");
    let span = frame.measures().filter(|_| compares).map(|(at, _)| frame.slots[at].span).find(is_singular)?;
    Some(Figure { number: Ratio::ONE, span, ..Figure::default() })
}

/// "Gets 1 die" may mean one more. "Gets 5 dice", "gets Fire 2" and "gets 2 dice instead of 1" give the whole value.
fn is_merely_given(frame: &Frame<'_>, figure: &Figure, scope: &Scope<'_>) -> bool {
    let measures = || frame.measures().map(|(at, _)| frame.slots[at].span);
    let says_only = frame.has(Particle::Only) || scope.source.slice(figure.span).text.contains("only");
    let is_pool = (figure.number.over >= 3 || says_only) && measures().any(|span| last_word(span, scope) == "dice");
    let follows_name = !frame.has_verb(&[Verb::Give])
        && measures().any(|span| {
            span.end < figure.span.start && scope.source.slice(Span::new(span.end, figure.span.start)).trim().is_empty()
        });
    let is_whole = is_pool
        || follows_name
        || figure.link == Link::Of
        || figure.unit == Some(Measured::Inches)
        || frame.has_part(|part| matches!(part, Part::Replaced));
    frame.has_verb(&[Verb::Get, Verb::Give, Verb::Suffer]) && !is_whole
}

fn last_word<'s>(span: Span, scope: &Scope<'s>) -> &'s str {
    scope.source.slice(span).words().next_back().unwrap_or_default().text
}

/// "It costs 2 points" is the price of the option. "They cost 12 points" is more likely that of the whole unit.
fn price(frame: &Frame<'_>, figure: &Figure, size: Amount) -> Meant<Change> {
    const DEAR_FOR_AN_OPTION: i64 = 7;

    if frame.has(Particle::InTotal) || frame.has_part(|part| matches!(part, Part::Replaced)) {
        Ok(Change::Set(size))
    } else if size.whole() >= DEAR_FOR_AN_OPTION
        && figure.link == Link::None
        && frame.subject().is_some()
        && frame.has_noun(&[Noun::Quantity(Quantity::Points)])
    {
        Err(Stop::at(figure.span, "say whether this is \"more\" or \"in total\""))
    } else {
        Ok(Change::Add(size))
    }
}

pub fn scale(over: i64, under: i64, rounding: Option<Rounding>, at: Span) -> Meant<Change> {
    if over <= 0 || under <= 0 {
        return Err(Problem::new(
            Code::BadModifier,
            at,
            "A value cannot be multiplied or divided by nothing",
            "To take it all away, write:\nSet its Melee value to 0.",
        )
        .into());
    }
    let (mut a, mut b) = (over, under);
    while b != 0 {
        (a, b) = (b, a % b);
    }
    if (over / a).max(under / a) > i64::from(limits::NUMBER) {
        return Err(too_large(at));
    }
    Ok(Change::Scale { over: over / a, under: under / a, rounding })
}

fn too_large(at: Span) -> Stop {
    Problem::too_large(at, "This number", wording::thousands(limits::NUMBER), "Write a smaller number.").into()
}

/// The figure's size, if it is of the quantity's type.
pub fn amount(figure: &Figure, quantity: Quantity, scope: &Scope<'_>) -> Meant<Amount> {
    let Ratio { over, under } = figure.number;
    if over > i64::from(limits::NUMBER) * under {
        return Err(too_large(figure.span));
    }
    let size = Amount(over * 100 / under);
    let (message, mended) = match (quantity.is_distance(), figure.unit) {
        (false, Some(Measured::Inches)) => {
            (format!("Inches cannot change the {} of a unit", quantity.name()), size.whole().max(1).to_string())
        }
        (true, Some(Measured::Points)) => {
            (format!("A unit's {} is in inches, not points", quantity.name()), format!("{size}\""))
        }
        (false, _) if !size.is_whole() => (
            format!("The {} of a unit can change only by a whole number", quantity.name()),
            (size.whole() + 1).to_string(),
        ),
        _ => return Ok(size),
    };
    let written = scope.source.slice(figure.span);
    let digits = written.after(written.text.find(|c: char| c.is_ascii_digit()).unwrap_or(0)).span();
    let help = format!("Change the amount, or name another quantity:\n{}", scope.source.line_with(digits, &mended));
    Err(Problem::new(Code::BadModifier, figure.span, message, help).into())
}
