//! Which quantities a clause changes.

use super::frame::Frame;
use super::{Meant, Stop};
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

/// The quantities that the clause changes. "Fire" and "Melee" are among them only if it names no other.
pub fn quantities(frame: &Frame<'_>, rolls: &[Quantity]) -> Meant<(Vec<Quantity>, Option<AttackKind>)> {
    let is_scale = frame.has_verb(&[Verb::Halve, Verb::Double, Verb::Triple, Verb::Multiply, Verb::Divide])
        || frame.figures().any(|figure| figure.form == Form::Fraction);
    let unit = frame.figures().find_map(|figure| figure.unit);
    let named = |measure: &Measure| measure.nouns.iter().flat_map(|&noun| quantities_of(noun)).collect::<Vec<_>>();
    let strong: Vec<_> = frame
        .measures()
        .filter(|(_, measure)| {
            !measure.is_weak() && !matches!(named(measure)[..], [] | [Quantity::Cover]) && measure.succeeded.is_none()
        })
        .collect();
    frame.take_nouns(&[Noun::Point]);
    let is_that_roll = frame.take_nouns(&[Noun::ThatRoll]);

    // "Add 1 die to its Melee value" and "+1 to its dice rolled to hit" name one thing twice.
    let is_dice = |measure: &Measure| measure.is(Quantity::Attack);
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
            other.is_weak()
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
        Part::Circumstance(says) | Part::Mention(_, crate::syntax::english::UnitPhrase { facts: says, .. }) => says.mentions(|said| matches!(said, Predicate::Acts(act) if !act.passive && matches!(act.deed, Deed::Attack(_) | Deed::Fight | Deed::FightBack))),
        _ => false,
    })
    };
    let supplies_dice = |&(at, measure): &(usize, &Measure)| {
        let is_signed_later =
            frame.slots[at..].iter().any(|slot| matches!(slot.part, Part::Amount(figure) if figure.sign.is_some()));
        let is_aimed =
            frame.slots.get(at + 1).is_some_and(|next| next.part.is_unit_after(&[Link::Against, Link::At, Link::On]));
        let is_attacks = measure.nouns.iter().any(|noun| matches!(noun, Noun::Attacks(_)));
        let is_counted = follows_figure(at) && (measure.link == Link::None || !is_attacks);
        measure.is_weak()
            && measure.link != Link::Against
            && (is_scale
                || is_counted
                || !(is_attacks || (is_signed_later && (is_aimed || measure.nouns == [Noun::Shots]))))
    };
    let weak = frame.measures().filter(supplies_dice).max_by_key(|&(at, _)| follows_figure(at));
    let is_fire = weak.map_or_else(attacks, |(at, measure)| {
        let is_verb = frame.subject().is_some()
            && frame
                .part(at + 1)
                .and_then(Part::figure)
                .is_some_and(|figure| figure.sign.is_none() && figure.link == Link::None);
        named(measure) == [Quantity::Fire] && (is_verb || frame.has(Particle::Can) || frame.has(Particle::More))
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
            None if unit == Some(Measured::Points) || frame.has_noun(&[Noun::Point]) || frame.has(Particle::Free) => {
                vec![Quantity::Points]
            }
            None if is_scale && attacks() => vec![Quantity::Attack],
            None if !rolls.is_empty() && (is_that_roll || !is_scale) => rolls.to_vec(),
            None => return Err(frame.stop("it does not say which value or roll changes")),
        },
        None,
    ))
}
