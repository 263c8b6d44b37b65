//! Clauses that change a number: a value, a roll, losses or cover.

use super::amount::{amount, bounded_change, change, scale};
use super::frame::Frame;
use super::quantity::quantities;
use super::scope::Scope;
use super::{Meant, Stop, dice};
use crate::diagnostic::{Code, Problem};
use crate::model::{Change, Effect};
use crate::source::Span;
use crate::syntax::english::{Form, Limit, Link, Measure, Noun, Part, Particle, Ratio, Verb};
use crate::terms::{Amount, AttackKind, Quantity, Role};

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

    pub fn quantity(&self) -> Option<Quantity> {
        self.effects.first()?.quantity()
    }

    /// The part that the quantity's owner plays in an attack.
    pub fn role(&self) -> Option<Role> {
        self.quantity()?.role()
    }
}

/// `rolls` are what "the roll" means on this card.
pub fn doing(frame: &Frame<'_>, rolls: &[Quantity], scope: &Scope<'_>) -> Meant<Doing> {
    let replaces = frame.take(|part| matches!(part, Part::Replaced).then_some(())).is_some();
    let doing = if frame.take_verb(&[Verb::Reroll]) {
        dice::reroll(frame, rolls, scope)?
    } else if frame.has_noun(&[Noun::Quantity(Quantity::Cover)]) && !frame.acts_from_cover() {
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
        measure.is(Quantity::Cover) && !frame.slots[..at].iter().any(|slot| slot.part.is_verb(&[Verb::Ignore]))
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
    Ok(Doing { subject_is_other, ..Doing::of([Effect::Change(Quantity::Cover, change)]) })
}

fn losses(frame: &Frame<'_>, scope: &Scope<'_>) -> Meant<Doing> {
    let is_every =
        frame.measures().any(|(_, measure)| measure.every && measure.nouns.iter().all(|noun| LOSSES.contains(noun)));
    frame.take_nouns(&LOSSES);
    let inflicts = frame.take_verb(&[Verb::Inflict, Verb::Inflicted]);
    let negates = frame.take_verb(&[Verb::Ignore, Verb::Save])
        || (frame.has_noun(&[Noun::Hits]) && frame.take_verb(&[Verb::Remove]));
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
    } else if (negates && is_every) || (!negates && !has_figure && frame.take_negation()) {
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
        Change::Add(losses) => losses.0 > 0 && !says_whose,
        Change::Cap(_) => {
            !says_whose && frame.subject().is_none() && frame.has_part(|part| part.is_unit_after(&[Link::Against]))
        }
        _ => false,
    };
    if changes.is_empty() || changes.iter().any(is_unclear) {
        return Err(frame.stop("say whether losses are added or negated, and whose"));
    }
    // "Every hit counts double" is about the hits that it scores.
    let inflicts = inflicts || (frame.has_noun(&[Noun::Hits]) && !negates && frame.has_verb(&[Verb::Become]));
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
    let unread = frame.checkpoint();
    for quantity in quantities {
        frame.rewind(&unread);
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
