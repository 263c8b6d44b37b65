//! Which quantities a clause changes.

use super::frame::Frame;
use crate::reader::scope::Scope;
use crate::reader::stop::{Meant, Stop};
use crate::syntax::english::{Deed, Form, Link, Measure, Measured, Noun, Part, Particle, Predicate, Verb};
use crate::terms::{AttackKind, Quantity};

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

fn named(measure: &Measure) -> Vec<Quantity> {
    measure.nouns.iter().flat_map(|&noun| quantities_of(noun)).collect()
}

/// A measure, and its place in the frame.
type Placed<'c> = (usize, &'c Measure);

/// The quantities that the clause changes, and the kind of attack that their name gives. `rolls` are those of a card.
pub fn quantities(
    frame: &mut Frame<'_>,
    rolls: &[Quantity],
    scope: &Scope<'_>,
) -> Meant<(Vec<Quantity>, Option<AttackKind>)> {
    let is_strong = |(_, measure): &Placed| {
        !measure.is_weak() && measure.succeeded.is_none() && !matches!(named(measure)[..], [] | [Quantity::Cover])
    };
    let strong: Vec<_> = frame.measures().filter(is_strong).collect();
    frame.take_nouns(&[Noun::Point]);
    let is_that_roll = frame.take_nouns(&[Noun::ThatRoll]);
    let Some((place, measure)) = one_of(&strong, frame)? else {
        let rolls = if is_that_roll || !is_scale(frame) { rolls } else { &[] };
        return Ok((implied(frame, rolls, scope)?, None));
    };
    // In "+1 Melee with support" the amount is the Melee's.
    let is_apart =
        |at: usize| place > at + 1 || (place > at && !matches!(measure.link, Link::None | Link::To | Link::On));
    let has_amount = |&(at, other): &Placed| {
        other.is_weak() && other.link == Link::None && follows_figure(frame, at) && is_apart(at)
    };
    if let Some((at, _)) = frame.measures().find(has_amount) {
        let both = frame.slots[at].span.to(frame.slots[place].span);
        return Err(Stop::at(both, "these are two quantities: give each its own amount"));
    }
    frame.spend_all(strong.iter().map(|&(at, _)| at));
    let is_rolls = |noun: &Noun| matches!(noun, Noun::Rolls(_));
    Ok(match measure.nouns[..] {
        [Noun::Rolls(kind)] => (vec![Quantity::HitRolls], Some(kind)),
        // "An extra die, shooting or melee"
        [Noun::Quantity(either @ (Quantity::Attack | Quantity::HitRolls)), Noun::Kind(_), Noun::Kind(_)] => {
            (vec![either], None)
        }
        // "fire and melee rolls"
        ref nouns
            if nouns.iter().any(is_rolls)
                && nouns.iter().all(|noun| is_rolls(noun) || matches!(noun, Noun::Kind(_))) =>
        {
            (vec![Quantity::HitRolls], None)
        }
        _ => {
            let mut quantities = named(measure);
            quantities.dedup();
            (quantities, None)
        }
    })
}

fn is_scale(frame: &Frame<'_>) -> bool {
    frame.has_verb(&[Verb::Halve, Verb::Double, Verb::Triple, Verb::Multiply, Verb::Divide])
        || frame.figures().any(|figure| figure.form == Form::Fraction)
}

fn follows_figure(frame: &Frame<'_>, at: usize) -> bool {
    let is_between =
        |part: &&Part| matches!(part, Part::Filler | Part::Colour) || part.is_one_of(&[Particle::More, Particle::Less]);
    let mut before = frame.slots[..at].iter().rev().map(|slot| slot.part).skip_while(is_between);
    matches!(before.next(), Some(Part::Amount(_) | Part::Bound(..)))
}

/// "Add 1 die to its Melee value" and "+1 to its dice rolled to hit" name one thing twice.
fn one_of<'c>(measures: &[Placed<'c>], frame: &Frame<'_>) -> Meant<Option<Placed<'c>>> {
    let is_pool = |measure| named(measure).iter().all(|quantity| quantity.is_dice() || *quantity == Quantity::Support);
    Ok(Some(match *measures {
        [] => return Ok(None),
        [only] => only,
        [first, second] if named(first.1) == named(second.1) => first,
        [dice, pool] | [pool, dice] if dice.1.is(Quantity::Attack) && is_pool(pool.1) => pool,
        [dice, rolls] if dice.1.is(Quantity::Attack) && named(rolls.1) == [Quantity::HitRolls] => {
            let counts_dice = follows_figure(frame, dice.0) && dice.1.link == Link::None;
            if counts_dice || is_scale(frame) { dice } else { rolls }
        }
        [_, (second, _), ..] => {
            return Err(Stop::at(frame.slots[second].span, "this is a second quantity: give each its own amount"));
        }
    }))
}

/// Where the clause has only "Fire" or "Melee" to go on, or a unit of measure, or a verb.
fn implied(frame: &mut Frame<'_>, rolls: &[Quantity], scope: &Scope<'_>) -> Meant<Vec<Quantity>> {
    let unit = frame.figures().find_map(|figure| figure.unit);
    let dice = frame
        .measures()
        .filter(|&placed| stands_for_dice(frame, placed))
        .max_by_key(|&(at, _)| follows_figure(frame, at));
    let is_reach = unit == Some(Measured::Inches)
        && !frame.has_verb(&[Verb::Add, Verb::Subtract])
        && dice.map_or_else(|| has_attacking_verb(frame), |placed| is_verb_of_firing(frame, placed));
    Ok(match dice {
        _ if is_reach => vec![Quantity::Range],
        Some((at, measure)) => {
            frame.spend(at);
            named(measure)
        }
        None if unit == Some(Measured::Points) || frame.has_noun(&[Noun::Point]) || frame.has(Particle::Free) => {
            vec![Quantity::Points]
        }
        None if is_scale(frame) && has_attacking_verb(frame) => vec![Quantity::Attack],
        None if !rolls.is_empty() => rolls.to_vec(),
        // "Shooting at it is at -1"
        None if frame.figures().any(|figure| figure.sign.is_some()) && speaks_of_attack(frame) => {
            let is_to_hit = scope.guess(frame.span, ["changes the roll to hit", "changes the number of dice"]);
            vec![if is_to_hit { Quantity::HitRolls } else { Quantity::Attack }]
        }
        None => return Err(frame.stop("it does not say which value or roll changes")),
    })
}

/// "+1 Fire" and "2 extra attacks" count dice. "Attacks on it are at -1" does not say what changes.
fn stands_for_dice(frame: &Frame<'_>, (at, measure): Placed<'_>) -> bool {
    let is_signed_later =
        frame.slots[at..].iter().any(|slot| slot.part.figure().is_some_and(|figure| figure.sign.is_some()));
    let is_aimed = frame.part(at + 1).is_some_and(|next| next.is_unit_after(&[Link::Against, Link::At, Link::On]));
    let is_attacks = measure.nouns.iter().any(|noun| matches!(noun, Noun::Attacks(_)));
    let is_counted = follows_figure(frame, at) && (measure.link == Link::None || !is_attacks);
    let is_event = is_attacks || (is_signed_later && (is_aimed || measure.nouns == [Noun::Shots]));
    measure.is_weak() && measure.link != Link::Against && (is_counted || !is_event || is_scale(frame))
}

/// "can fire 6" further", "they shoot 30""
fn is_verb_of_firing(frame: &Frame<'_>, (at, measure): Placed<'_>) -> bool {
    let object =
        frame.part(at + 1).and_then(Part::figure).filter(|figure| figure.sign.is_none() && figure.link == Link::None);
    named(measure) == [Quantity::Fire]
        && (frame.subject().and(object).is_some() || frame.has(Particle::Can) || frame.has(Particle::More))
}

fn speaks_of_attack(frame: &Frame<'_>) -> bool {
    let is_attack = |said: &Predicate| matches!(said, Predicate::Kind(_) | Predicate::Acts(_));
    frame.measures().any(|(_, measure)| measure.is_weak()) || frame.has_part(|part| part.says(is_attack))
}

fn has_attacking_verb(frame: &Frame<'_>) -> bool {
    let attacks = |said: &Predicate| match said {
        Predicate::Acts(act) => !act.passive && matches!(act.deed, Deed::Attack(_) | Deed::Fight | Deed::FightBack),
        _ => false,
    };
    frame.has_part(|part| match part {
        Part::Circumstance(says) => says.mentions(attacks),
        part => part.unit().is_some_and(|unit| unit.facts.mentions(attacks)),
    })
}
