//! Clauses about the faces of dice: rerolls, needed rolls, saves, and losses for a face.

use super::action::Action;
use super::amount;
use super::frame::Frame;
use super::quantity::quantities_of;
use crate::diagnostic::{Code, Problem};
use crate::model::{Change, Effect, Rerolled};
use crate::reader::scope::Scope;
use crate::reader::stop::{Meant, Stop};
use crate::source::Span;
use crate::syntax::english::{Figure, Form, Limit, Link, Noun, Part, Particle, Verb};
use crate::terms::{Amount, AttackKind, Faces, Quantity};

pub fn faces(figure: &Figure, sides: i64, scope: &Scope<'_>) -> Meant<Faces> {
    let listed: Vec<_> = std::iter::once(figure.number.over).chain(figure.others.iter().copied()).collect();
    if figure.sign.is_some() || figure.unit.is_some() || figure.number.under != 1 {
        return Err(Stop::at(figure.span, "this is not a face of a die"));
    }
    if let Some(impossible) = listed.iter().find(|face| !(1..=sides).contains(face)) {
        let mended =
            scope.text(figure.span).replacen(&impossible.to_string(), &(*impossible).clamp(1, sides).to_string(), 1);
        let help = format!("Name a face from 1 to {sides}:\n{}", scope.source.line_with(figure.span, &mended));
        return Err(
            Problem::new(Code::BadModifier, figure.span, format!("A D{sides} cannot roll {impossible}"), help).into()
        );
    }
    let above = listed.last().filter(|_| figure.or_more).into_iter().flat_map(|&last| last..=sides);
    Ok(listed.iter().copied().chain(above).map(|face| face as u32).collect())
}

fn names_faces(figure: &Figure) -> bool {
    figure.sign.is_none()
        && figure.unit.is_none()
        && (figure.form == Form::Faces || (figure.form == Form::Plain && matches!(figure.link, Link::Of | Link::On)))
}

pub fn reroll(frame: &mut Frame<'_>, card_rolls: &[Quantity], scope: &Scope<'_>) -> Meant<Action> {
    let slots = frame.slots;
    let is_rolled = |figure: &Figure| {
        slots.iter().any(|slot| {
            slot.part.is_verb(&[Verb::Roll])
                && slot.span.end < figure.span.start
                && scope.source.slice(Span::new(slot.span.end, figure.span.start)).trim().is_empty()
        })
    };
    let rolled = frame
        .take_figure(|figure| names_faces(figure) || is_rolled(figure))
        .map(|figure| faces(figure, 6, scope))
        .transpose()?;
    let count = frame.take(|part| match part {
        Part::Amount(figure) | Part::Bound(Limit::Most, figure)
            if figure.sign.is_none() && figure.form != Form::Fraction && figure.form != Form::Faces =>
        {
            Some(figure)
        }
        _ => None,
    });
    let most = count
        .map(|count| amount::amount(count, Quantity::HitRolls, scope))
        .transpose()?
        .map(|most| most.whole() as u32);

    let (mut rolls, mut succeeded, mut kinds, mut has_strong) = (Vec::new(), None, Vec::new(), false);
    for (at, measure) in frame.measures().filter(|(_, measure)| !measure.is_weak() || measure.succeeded.is_some()) {
        frame.spend(at);
        succeeded = succeeded.or(measure.succeeded);
        for &noun in &measure.nouns {
            match noun {
                Noun::Misses => succeeded = Some(false),
                Noun::Hits if rolled.is_none() => succeeded = succeeded.or(Some(true)),
                Noun::Rolls(kind) => kinds.push(kind),
                _ => {}
            }
            let named = quantities_of(noun);
            kinds.extend(named.iter().filter(|quantity| quantity.is_dice()).filter_map(|quantity| quantity.kind()));
            has_strong |= named.contains(&Quantity::HitRolls)
                || matches!(noun, Noun::Misses | Noun::Hits)
                || named.iter().any(|quantity| quantity.kind().is_some() && quantity.is_dice());
            rolls.extend(named.into_iter().filter(|quantity| !quantity.is_dice() && *quantity != Quantity::HitRolls));
        }
    }
    if let Some(fixed) = rolls.iter().find(|quantity| !quantity.is_test()) {
        let message = format!("A unit's {} is not rolled, so it cannot be rerolled", fixed.name());
        return Err(match fixed {
            Quantity::Losses
            | Quantity::Figures
            | Quantity::Move
            | Quantity::Cover
            | Quantity::Support
            | Quantity::Range => frame.stop("say which rolls are rerolled"),
            _ => Problem::new(
                Code::BadModifier,
                frame.span,
                message,
                "Name hit rolls or a test, for example:\nReroll failed hit rolls for this unit.",
            )
            .into(),
        });
    }
    if rolls.is_empty() && !has_strong && !card_rolls.is_empty() {
        rolls = card_rolls.to_vec();
    } else if rolls.is_empty() && frame.has_noun(&[Noun::ThatRoll]) && !has_strong {
        return Err(frame.stop("say which test is rerolled"));
    } else if rolls.is_empty() || has_strong {
        rolls.insert(0, Quantity::HitRolls);
    }
    let which = match (rolled, succeeded) {
        (Some(faces), None | Some(false)) => Rerolled::Faces(faces),
        (None, Some(true)) => Rerolled::Successes,
        // Left to choose, a player rerolls the failures.
        (None, Some(false)) => Rerolled::Failures,
        (None, None)
            if !frame.has(Particle::Must)
                && (frame.has(Particle::Can)
                    || most.is_some()
                    || !card_rolls.is_empty()
                    || rolls.iter().all(|roll| roll.is_test())) =>
        {
            Rerolled::Failures
        }
        (None, None) => {
            let [likely, other] = [(Rerolled::Failures, "is of the misses"), (Rerolled::Successes, "is of the hits")];
            let [likely, other] = if frame.has(Particle::Must) { [other, likely] } else { [likely, other] };
            if scope.guess(frame.span, [likely.1, other.1]) { likely.0 } else { other.0 }
        }
        (Some(_), Some(true)) => return Err(frame.stop("say which dice are rerolled: misses, hits, or certain faces")),
    };
    // "any hit scored by this unit"
    if which == Rerolled::Successes {
        frame.take_verb(&[Verb::Inflicted]);
    }
    kinds.dedup();
    let kind: Option<AttackKind> = kinds.first().copied().filter(|_| kinds.len() == 1);
    let effects =
        rolls.into_iter().map(|rolls| Effect::Reroll { rolls, which, most: most.filter(|_| !rolls.is_test()) });
    Ok(Action { kind, ..Action::of(effects) })
}

const HIT_ROLLS: [Noun; 4] = [Noun::Quantity(Quantity::HitRolls), Noun::Hits, Noun::BeHit, Noun::ThatRoll];
const LOSSES: Noun = Noun::Quantity(Quantity::Losses);

/// "Hits on 3+", "each 6 inflicts 2 losses", "saves on 5+". `None` for any other clause.
pub fn by_face(frame: &mut Frame<'_>, scope: &Scope<'_>) -> Meant<Option<Action>> {
    let whole = *frame;
    let is_needed = |figure: &Figure| {
        whole.has_verb(&[Verb::Need])
            && figure.sign.is_none()
            && figure.form == Form::Plain
            && !whole.has(Particle::More)
            && !whole.has(Particle::Less)
            && (figure.link == Link::To || !whole.has_verb(&[Verb::Increase, Verb::Reduce, Verb::Add, Verb::Subtract]))
    };
    let is_about_rolls = whole.measures().all(|(_, measure)| {
        measure.is_weak()
            || measure.nouns.iter().all(|noun| {
                HIT_ROLLS.contains(noun)
                    || matches!(
                        noun,
                        Noun::Rolls(_) | Noun::Misses | Noun::Quantity(Quantity::Losses | Quantity::Attack)
                    )
            })
    });
    // "hits only with a 6"
    let is_hit_with = |figure: &Figure| {
        figure.link == Link::With && figure.sign.is_none() && whole.measures().all(|(_, it)| it.nouns == [Noun::Hits])
    };
    // "A Melee of 5" and "a maximum of 2 losses" are values.
    let is_face = |figure: &Figure| {
        let follows_roll = whole.has_noun(&HIT_ROLLS)
            || whole.has_verb(&[Verb::Roll, Verb::Save])
            || whole.measures().any(|(_, measure)| matches!(measure.nouns[..], [Noun::Rolls(_)]));
        let is_modifier = figure.link == Link::Of
            && figure.form == Form::Plain
            && (whole.has(Particle::More) || whole.has(Particle::Less))
            && whole.figures().count() == 1;
        is_about_rolls
            && !is_modifier
            && (is_needed(figure)
                || is_hit_with(figure)
                || (names_faces(figure) && (figure.link != Link::Of || follows_roll)))
    };
    let is_each_hit = frame.measures().any(|(_, measure)| measure.every && measure.nouns == [Noun::Hits])
        && (frame.has_verb(&[Verb::Inflict, Verb::Become]) || !frame.has_part(|part| matches!(part, Part::Verb(_))))
        && frame.figures().next().is_some();
    let (figure, faces) = match frame.take_figure(is_face) {
        Some(figure) => (Some(figure), faces(figure, 6, scope)?),
        None if is_each_hit => (None, (1..=6).collect()),
        None => return Ok(None),
    };
    let kind = frame
        .measures()
        .find_map(|(_, measure)| if let [Noun::Rolls(kind)] = measure.nouns[..] { Some(kind) } else { None });
    frame.take_nouns(&HIT_ROLLS);
    frame.take_nouns(&[
        Noun::Rolls(AttackKind::Fire),
        Noun::Rolls(AttackKind::Melee),
        Noun::Quantity(Quantity::Attack),
    ]);
    let counts_losses = frame.take_nouns(&[LOSSES]);
    let inflicts = frame.take_verb(&[Verb::Inflict, Verb::Inflicted]);
    frame.take_verb(&[Verb::Inflict, Verb::Inflicted]);
    let per_hit = |losses| Effect::PerHit { faces, losses };

    let (effect, subject_is_other) = if frame.has_verb(&[Verb::Save])
        || (frame.has_verb(&[Verb::Ignore]) && counts_losses && figure.is_some_and(|figure| figure.link == Link::On))
    {
        frame.take_verb(&[Verb::Save, Verb::Ignore]);
        (Effect::Save(faces), false)
    } else if frame.take_verb(&[Verb::Ignore]) {
        (per_hit(Change::Set(Amount(0))), frame.subject().is_some())
    } else if frame.figures().next().is_some() || frame.has_verb(&[Verb::Double, Verb::Triple]) {
        if !(counts_losses || frame.has_noun(&[Noun::Hits]) || frame.has_verb(&[Verb::Become])) {
            return Err(frame.stop("say what that face does to the losses"));
        }
        let losses = match amount::change(frame, Quantity::Losses, scope)? {
            Change::Scale { over, under: 1, .. } => Change::Set(Amount::of(over)),
            Change::Add(extra) if extra.0 > 0 => Change::Add(extra),
            set @ Change::Set(_) => set,
            _ => return Err(frame.stop("say how many losses such a hit inflicts")),
        };
        (per_hit(losses), !inflicts && frame.has_verb(&[Verb::Suffer]))
    } else {
        let lowest = faces.iter().next().unwrap_or(6);
        let is_run = faces.iter().count() == 1 || faces == (lowest..=6).collect();
        let is_hitting = frame.take_verb(&[Verb::Need])
            | (frame.has_noun(&HIT_ROLLS[..3]) || figure.is_some_and(|figure| figure.link == Link::On));
        if !is_run
            || !is_hitting
            || figure.is_some_and(|figure| figure.is_counted)
            || (counts_losses && !frame.has(Particle::Only))
        {
            return Err(frame.stop("say which roll is needed to hit, such as \"hits on 3+\""));
        }
        frame.take_verb(&[Verb::Increase, Verb::Reduce]);
        (
            Effect::Change(Quantity::HitRolls, Change::Set(Amount::of(lowest))),
            frame.has_noun(&[Noun::BeHit]) || (counts_losses && !inflicts),
        )
    };
    Ok(Some(Action { effects: vec![effect], subject_is_other, kind, ..Action::default() }))
}
