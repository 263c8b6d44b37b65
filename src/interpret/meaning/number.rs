//! Clauses that change a number: which quantity, and how.

use super::frame::Frame;
use super::scope::Scope;
use super::sharing::is_weak;
use super::{Meant, Stop, dice};
use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::model::{Change, Effect};
use crate::source::Span;
use crate::syntax::english::{
    Deed, Figure, Form, Limit, Link, Measure, Measured, Noun, Part, Particle, Predicate, Ratio, Verb,
};
use crate::terms::{Amount, AttackKind, Quantity};

/// What a clause does, before it is known to whom.
#[derive(Debug, Default)]
pub struct Doing {
    pub effects: Vec<Effect>,
    /// The clause's subject is on the other side from the quantity: "is hit on 5+", "inflicts", "ignores cover".
    pub subject_is_other: bool,
    /// The kind of attack that the quantity's own name gives: "melee dice".
    pub kind: Option<AttackKind>,
    /// "instead of 1"
    pub replaces: bool,
}

impl Doing {
    pub fn of(effects: impl IntoIterator<Item = Effect>) -> Self {
        Self { effects: effects.into_iter().collect(), ..Self::default() }
    }
}

/// `rolls` are what "the roll" means on this card.
pub fn doing(frame: &Frame<'_>, rolls: &[Quantity], scope: &Scope<'_>) -> Meant<Doing> {
    let replaces = frame.take(|part| matches!(part, Part::Replaced).then_some(())).is_some();
    let doing = if frame.take_verb(&[Verb::Reroll]) {
        dice::reroll(frame, rolls, scope)?
    } else if frame.has_noun(&[Noun::Quantity(Quantity::Cover)]) {
        cover(frame, scope)?
    } else if let Some(doing) = dice::by_face(frame, scope)? {
        doing
    } else if is_about_losses(frame) {
        losses(frame, scope)?
    } else {
        values(frame, rolls, scope)?
    };
    Ok(Doing { replaces, ..doing })
}

const LOSSES: [Noun; 2] = [Noun::Quantity(Quantity::Losses), Noun::Hits];

fn is_about_losses(frame: &Frame<'_>) -> bool {
    let counts_hits = frame.has_verb(&[
        Verb::Ignore,
        Verb::Remove,
        Verb::Inflict,
        Verb::Inflicted,
        Verb::Suffer,
        Verb::Suffered,
        Verb::Double,
        Verb::Halve,
    ]);
    frame.has_noun(&LOSSES[..1])
        || (frame.has_noun(&LOSSES[1..]) && counts_hits && !frame.has_noun(&[Noun::Quantity(Quantity::Attack)]))
}

fn cover(frame: &Frame<'_>, scope: &Scope<'_>) -> Meant<Doing> {
    let leads = |(at, measure): (usize, &Measure)| {
        measure.nouns == [Noun::Quantity(Quantity::Cover)]
            && !frame.slots[..at].iter().any(|slot| matches!(slot.part, Part::Verb(Verb::Ignore)))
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
        (true, false) => {
            frame.take_figure(|figure| {
                matches!(figure.form, Form::Article | Form::First) && figure.number == Ratio::ONE
            });
            frame.take_verb(&[Verb::Ignore]);
            (none, !frame.has_verb(&[Verb::Subtract, Verb::Lost]))
        }
        (false, false) => (change(frame, Quantity::Cover, scope)?, false),
    };
    Ok(Doing { subject_is_other, ..Doing::of([Effect::Change(Quantity::Cover, change)]) })
}

fn losses(frame: &Frame<'_>, scope: &Scope<'_>) -> Meant<Doing> {
    let is_every =
        frame.measures().any(|(_, measure)| measure.every && measure.nouns.iter().all(|noun| LOSSES.contains(noun)));
    frame.take_nouns(&LOSSES);
    let inflicts = frame.take_verb(&[Verb::Inflict, Verb::Inflicted]);
    let negates = frame.take_verb(&[Verb::Ignore, Verb::Save])
        || (frame.has_noun(&[Noun::Hits]) && frame.take_verb(&[Verb::Remove]));
    let has_figure =
        frame.figures().next().is_some() || frame.slots.iter().any(|slot| matches!(slot.part, Part::Bound(..)));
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
    } else if (negates && is_every) || (!negates && !has_figure && frame.take_negation()) {
        changes.push(Change::Set(Amount(0)));
    } else if !negates
        && !frame.has_verb(&[Verb::Remove])
        && !(frame.has_verb(&[Verb::Subtract]) && frame.has(Particle::More))
    {
        changes = bounded_change(frame, Quantity::Losses, scope)?;
    }
    // "It takes a loss" is no change to an attack, and "+1 loss" does not say whose.
    let says_whose = inflicts
        || frame.has_verb(&[Verb::Suffer, Verb::Suffered])
        || frame.measures().any(|(_, measure)| measure.owner.is_some())
        || frame.slots.iter().any(|slot| matches!(slot.part, Part::Mention(Link::Of, _)));
    let is_unclear = |change: &Change| match change {
        Change::Set(losses) => losses.0 > 0 && !frame.has_verb(&[Verb::Become]),
        Change::Add(losses) => losses.0 > 0 && !says_whose,
        _ => false,
    };
    if changes.is_empty() || changes.iter().any(is_unclear) {
        return Err(frame.stop("say whether losses are added or negated, and whose"));
    }
    let subject_is_other = inflicts && !(negates && frame.subject().is_some() && !frame.has_verb(&[Verb::Be]));
    Ok(Doing {
        subject_is_other,
        ..Doing::of(changes.into_iter().map(|change| Effect::Change(Quantity::Losses, change)))
    })
}

fn values(frame: &Frame<'_>, rolls: &[Quantity], scope: &Scope<'_>) -> Meant<Doing> {
    let (quantities, kind) = quantities(frame, rolls)?;
    let subject_is_other = frame.has_noun(&[Noun::BeHit]) || frame.has(Particle::Harder) || frame.has(Particle::Easier);
    let mut effects = Vec::new();
    let before: Vec<_> = frame.slots.iter().map(|slot| slot.used.get()).collect();
    for quantity in quantities {
        frame.slots.iter().zip(&before).for_each(|(slot, &used)| slot.used.set(used));
        for change in bounded_change(frame, quantity, scope)? {
            // "This bonus rises to 2" sets no roll: the sentence before makes it an addition.
            if !(matches!(change, Change::Set(_)) && frame.resizes_bonus()) {
                check_type(quantity, change, frame.span)?;
            }
            effects.push(Effect::Change(quantity, change));
        }
    }
    Ok(Doing { effects, subject_is_other, kind, replaces: false })
}

fn check_type(quantity: Quantity, change: Change, at: Span) -> Meant<()> {
    match change {
        _ if !quantity.is_test() && quantity != Quantity::HitRolls => Ok(()),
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

pub fn quantities_of(noun: Noun) -> Vec<Quantity> {
    match noun {
        Noun::Quantity(quantity) => vec![quantity],
        Noun::Kind(kind) | Noun::Attacks(Some(kind)) => vec![kind.dice()],
        Noun::Attacks(None) => vec![Quantity::Attack],
        Noun::Shots => vec![Quantity::Fire],
        Noun::Rolls(_) | Noun::BeHit => vec![Quantity::HitRolls],
        Noun::Morale => vec![Quantity::Valour, Quantity::Rally],
        Noun::Hits | Noun::Misses | Noun::ThatRoll | Noun::Point => Vec::new(),
    }
}

/// The quantities that the clause changes. "Fire" and "Melee" are among them only if it names no other.
fn quantities(frame: &Frame<'_>, rolls: &[Quantity]) -> Meant<(Vec<Quantity>, Option<AttackKind>)> {
    let is_scale = frame.has_verb(&[Verb::Halve, Verb::Double, Verb::Triple, Verb::Multiply, Verb::Divide])
        || frame.figures().any(|figure| figure.form == Form::Fraction);
    let unit = frame.figures().find_map(|figure| figure.unit);
    let named = |measure: &Measure| measure.nouns.iter().flat_map(|&noun| quantities_of(noun)).collect::<Vec<_>>();
    let strong: Vec<_> = frame
        .measures()
        .filter(|(_, measure)| !is_weak(measure) && !named(measure).is_empty() && measure.succeeded.is_none())
        .collect();
    frame.take_nouns(&[Noun::Point]);
    let is_that_roll = frame.take_nouns(&[Noun::ThatRoll]);

    // "Add 1 die to its Melee value" and "+1 to its dice rolled to hit" name one thing twice.
    let is_dice = |measure: &Measure| measure.nouns == [Noun::Quantity(Quantity::Attack)];
    let follows_figure = |at: usize| {
        let mut before = frame.slots[..at]
            .iter()
            .rev()
            .filter(|slot| !matches!(slot.part, Part::Filler | Part::Particle(Particle::More | Particle::Less)));
        before.next().is_some_and(|slot| matches!(slot.part, Part::Amount(_) | Part::Bound(..)))
    };
    let chosen = match strong[..] {
        [only] => Some(only),
        [first, second] if named(first.1) == named(second.1) => Some(first),
        [first, second] | [second, first]
            if is_dice(first.1)
                && named(second.1).iter().all(|quantity| quantity.is_dice() || *quantity == Quantity::Support) =>
        {
            Some(second)
        }
        [first, second] if is_dice(first.1) && named(second.1) == [Quantity::HitRolls] => {
            Some(if (follows_figure(first.0) && first.1.link == Link::None) || is_scale { first } else { second })
        }
        [] => None,
        _ => {
            return Err(Stop::at(frame.slots[strong[1].0].span, "this is a second quantity: give each its own amount"));
        }
    };
    if let Some((place, measure)) = chosen {
        // In "+1 Melee with support" the amount is the Melee's.
        if let Some((at, _)) = frame.measures().find(|&(at, other)| {
            is_weak(other)
                && other.link == Link::None
                && follows_figure(at)
                && place > at
                && (place > at + 1 || !matches!(measure.link, Link::None | Link::To | Link::On))
        }) {
            return Err(Stop::at(
                frame.slots[at].span.to(frame.slots[place].span),
                "these are two quantities: give each its own amount",
            ));
        }
        strong.iter().for_each(|&(at, _)| frame.slots[at].used.set(true));
        let kinds: Vec<_> = measure
            .nouns
            .iter()
            .filter_map(|noun| if let Noun::Rolls(kind) = noun { Some(*kind) } else { None })
            .collect();
        let is_roll_list =
            !kinds.is_empty() && measure.nouns.iter().all(|noun| matches!(noun, Noun::Rolls(_) | Noun::Kind(_)));
        // "An extra die, shooting or melee"
        let is_either_kind = matches!(
            measure.nouns[..],
            [Noun::Quantity(Quantity::Attack | Quantity::HitRolls), Noun::Kind(_), Noun::Kind(_)]
        );
        let mut quantities = if is_roll_list { vec![Quantity::HitRolls] } else { named(measure) };
        quantities.truncate(if is_either_kind { 1 } else { quantities.len() });
        quantities.dedup();
        return Ok((quantities, kinds.first().copied().filter(|_| measure.nouns.len() == 1)));
    }

    let attacks = || {
        frame.slots.iter().any(|slot| match slot.part {
        Part::Circumstance(says) | Part::Mention(_, crate::syntax::english::UnitPhrase { facts: says, .. }) => says.tests().iter().any(|(said, _)| matches!(said, Predicate::Acts(act) if !act.passive && matches!(act.deed, Deed::Attack(_) | Deed::Fight | Deed::FightBack))),
        _ => false,
    })
    };
    let supplies_dice = |&(at, measure): &(usize, &Measure)| {
        let is_signed_later =
            frame.slots[at..].iter().any(|slot| matches!(slot.part, Part::Amount(figure) if figure.sign.is_some()));
        let is_aimed = frame
            .slots
            .get(at + 1)
            .is_some_and(|next| matches!(next.part, Part::Mention(Link::Against | Link::At | Link::On, _)));
        let is_attacks = measure.nouns.iter().any(|noun| matches!(noun, Noun::Attacks(_)));
        let is_counted = follows_figure(at) && (measure.link == Link::None || !is_attacks);
        is_weak(measure)
            && measure.link != Link::Against
            && (is_scale
                || is_counted
                || !(is_attacks || (is_signed_later && (is_aimed || measure.nouns == [Noun::Shots]))))
    };
    let weak = frame.measures().filter(supplies_dice).max_by_key(|&(at, _)| follows_figure(at));
    let is_fire = weak.map_or_else(attacks, |(_, measure)| {
        named(measure) == [Quantity::Fire]
            && frame.slots.iter().any(|slot| matches!(slot.part, Part::Particle(Particle::Can | Particle::More)))
    });
    Ok((
        match weak {
            _ if unit == Some(Measured::Inches) && is_fire && !frame.has_verb(&[Verb::Add, Verb::Subtract]) => {
                vec![Quantity::Range]
            }
            Some((at, measure)) => {
                frame.slots[at].used.set(true);
                named(measure)
            }
            None if unit == Some(Measured::Points) || frame.has(Particle::Free) => vec![Quantity::Points],
            None if is_scale && attacks() => vec![Quantity::Attack],
            None if !rolls.is_empty() && (is_that_roll || !is_scale) => rolls.to_vec(),
            None => return Err(frame.stop("it does not say which value or roll changes")),
        },
        None,
    ))
}

/// The change, and any bound on it: "-1, to a minimum of 1".
fn bounded_change(frame: &Frame<'_>, quantity: Quantity, scope: &Scope<'_>) -> Meant<Vec<Change>> {
    let mut bounds = Vec::new();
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

pub fn change(frame: &Frame<'_>, quantity: Quantity, scope: &Scope<'_>) -> Meant<Change> {
    let rounding = frame.take(|part| if let Part::Rounding(way) = part { Some(*way) } else { None });
    for (verb, over, under) in [(Verb::Halve, 1, 2), (Verb::Double, 2, 1), (Verb::Triple, 3, 1)] {
        if frame.take_verb(&[verb]) {
            return scale(over, under, rounding, frame.span);
        }
    }
    let is_lower = frame.take_verb(&[Verb::Subtract, Verb::Reduce, Verb::Remove])
        | frame.take_particle(Particle::Less)
        | frame.take_particle(Particle::Harder);
    let is_higher = frame.take_verb(&[Verb::Add, Verb::Increase, Verb::Gain])
        | frame.take_particle(Particle::More)
        | frame.take_particle(Particle::Easier);
    let is_taken_from = frame.has_verb(&[Verb::Suffer])
        && quantity != Quantity::Losses
        && frame.measures().any(|(_, measure)| measure.link == Link::From);
    let direction = if is_lower || is_taken_from { Some(-1) } else { is_higher.then_some(1) };

    if quantity == Quantity::Points
        && (frame.take_particle(Particle::Free)
            || (frame.figures().next().is_none() && !is_lower && frame.take_negation()))
    {
        return Ok(Change::Add(Amount(0)));
    }
    // "Extra die" is one.
    let is_singular = |&(at, _): &(usize, &Measure)| {
        [" die", "shot", "loss", "casualty"]
            .iter()
            .any(|noun| format!(" {}", scope.text(frame.slots[at].span)).ends_with(noun))
    };
    let implied = frame
        .measures()
        .find(is_singular)
        .filter(|_| frame.has(Particle::More) || frame.has(Particle::Less))
        .map(|(at, _)| Figure { number: Ratio::ONE, span: frame.slots[at].span, ..Figure::default() });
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
    // "Gets 1 die" may be one more, but "gets 5 dice" is a whole pool.
    let is_pool = (over >= 3 || frame.has(Particle::Only) || scope.text(figure.span).contains("only"))
        && frame.measures().any(|(at, _)| scope.text(frame.slots[at].span).ends_with("dice"));
    let is_given = frame.has_verb(&[Verb::Get, Verb::Give, Verb::Suffer])
        && !is_pool
        && figure.link != Link::Of
        && figure.unit != Some(Measured::Inches)
        && !frame
            .measures()
            .any(|(at, _)| frame.slots[at].span.end + 1 == figure.span.start && !frame.has_verb(&[Verb::Give]));
    match (figure.sign, direction) {
        _ if rounding.is_some() || (figure.form == Form::Faces && scope.text(figure.span).ends_with('s')) => {
            Err(Stop::at(figure.span, "this number does not fit here"))
        }
        (Some(1), Some(-1)) => Err(Stop::at(figure.span, "the sign says more, and the words say less")),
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
        (None, None) if quantity == Quantity::Points && !is_stated => Ok(by(1)),
        // "1 move" counts moves.
        (None, None) if quantity == Quantity::Move && figure.unit.is_none() && figure.link == Link::None => {
            Err(Stop::at(figure.span, "give a move in inches"))
        }
        (None, None)
            if figure.link == Link::By
                || is_given
                || matches!(figure.form, Form::Article | Form::First) && quantity != Quantity::Cover =>
        {
            Err(Stop::at(figure.span, "say whether this is more or less"))
        }
        (None, None) => Ok(Change::Set(size)),
    }
}

fn scale(over: i64, under: i64, rounding: Option<crate::terms::Rounding>, at: Span) -> Meant<Change> {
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
    Problem::too_large(at, "This number", "9,999", "Write a smaller number.").into()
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
