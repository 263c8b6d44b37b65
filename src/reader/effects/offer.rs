//! The clauses that only options have: who may take one, how many, and with which others.

use super::action::Naming;
use super::amount;
use super::frame::{Frame, Slot};
use crate::limits;
use crate::model::Effect;
use crate::reader::clauses::Origin;
use crate::reader::scope::Scope;
use crate::reader::stop::{Meant, Stop};
use crate::source::Span;
use crate::syntax::english::{Figure, Form, Head, Limit, Link, Part, Particle, Predicate, UnitPhrase, Verb, Words};
use crate::terms::{Arm, Quantity};

/// "Up to two units", "at most 1 per army", "one unit in each brigade".
pub fn limit(frame: &mut Frame<'_>, scope: &Scope<'_>) -> Meant<Option<Effect>> {
    let is_any_brigade = |part: &Part| {
        let is_linked = part.is_unit_after(&[Link::In, Link::From, Link::Of]);
        part.unit().filter(|unit| is_linked && unit.head == Head::Brigade && !unit.facts.has_tests()).map(drop)
    };
    let per_brigade = frame.take_particle(Particle::PerBrigade);
    let per_army = frame.take_particle(Particle::PerArmy) | per_brigade;
    let slots = frame.slots;
    let counts_units =
        |at: usize| slots.get(at + 1).is_some_and(|next| next.part.is_unit_after(&[Link::None, Link::Of]));
    let follows_verb =
        |at: usize| slots[..at].iter().any(|before| matches!(before.part, Part::Verb(_) | Part::Measure(_)));
    let is_count =
        |figure: &Figure, at| figure.sign.is_none() && figure.unit.is_none() && (per_army || !follows_verb(at));
    let mut candidates =
        frame.free().filter(|&(at, slot)| slot.origin == Origin::Own && (per_army || counts_units(at)));
    let count = candidates.find_map(|(at, slot)| match slot.part {
        Part::Amount(figure) | Part::Bound(Limit::Most, figure) if is_count(figure, at) => Some((at, figure)),
        Part::Bound(Limit::Over, figure) if frame.take_negation() => Some((at, figure)),
        _ => None,
    });
    let Some((at, figure)) = count else {
        return if per_army { Err(frame.stop("say how many units an army may have")) } else { Ok(None) };
    };
    frame.spend(at);
    frame.take_particle(Particle::Only);
    let per_brigade = per_brigade || frame.take(is_any_brigade).is_some();
    if per_brigade && frame.has(Particle::PerArmy) {
        return Err(frame.stop("give the most for a brigade and for the army in two sentences"));
    } else if frame.has(Particle::Must) && matches!(slots[at].part, Part::Amount(_)) {
        return Err(frame.stop("an option can have a most per army, but no least"));
    } else if frame.free().any(|(_, slot)| slot.part.unit().is_some_and(|unit| unit.head == Head::Brigade)) {
        return Err(frame.stop("a limit is for the whole army, or \"per brigade\""));
    }
    // "0-2 units"
    let most = figure.others.last().copied().unwrap_or(amount::amount(figure, Quantity::Figures, scope)?.whole());
    let most = most.clamp(0, limits::NUMBER.into()) as u32;
    Ok(Some(if per_brigade { Effect::BrigadeLimit(most) } else { Effect::Limit(most) }))
}

/// "(large units) of 40-48 figures", "its figures rise to 40-48".
pub fn size(frame: &mut Frame<'_>) -> Option<Effect> {
    let mut rest = *frame;
    rest.take(|part| part.measure().filter(|measure| measure.is(Quantity::Figures)))?;
    let is_changed = rest.take_verb(&[Verb::Increase, Verb::Reduce]);
    let is_described = !is_changed && rest.has(Particle::Can);
    let is_size = |figure: &Figure| {
        let is_range = !figure.others.is_empty() || (is_described && matches!(figure.link, Link::Of | Link::With));
        is_range && figure.sign.is_none() && figure.unit.is_none() && (!is_changed || figure.link == Link::To)
    };
    let figure = rest.take_figure(|figure| is_size(figure) && figure.number.under == 1 && !figure.or_more)?;
    let (fewest, most) = (figure.number.over, figure.others.last().copied().unwrap_or(figure.number.over));
    let is_added = rest.has_verb(&[Verb::Add, Verb::Gain, Verb::Subtract, Verb::Remove])
        || rest.has(Particle::More)
        || rest.has(Particle::Less);
    (!is_added && !rest.is_negated() && 0 < fewest && fewest <= most && most <= limits::NUMBER.into()).then(|| {
        *frame = rest;
        Effect::Size(fewest as u32, most as u32)
    })
}

/// "Requires Elite", "it must be combined with the Elite option".
pub fn requirement(frame: &mut Frame<'_>, words: &Words<'_>, scope: &Scope<'_>) -> Option<Vec<Naming>> {
    let is_bound = frame.has(Particle::Must) || frame.has(Particle::Only);
    let asks = |part: &Part| {
        part.is_verb(&[Verb::Need])
            || (is_bound && (part.is(Particle::Combine) || part.is_verb(&[Verb::Suffered])))
            || (frame.has(Particle::Must) && part.is_verb(&[Verb::Be, Verb::Have, Verb::Suffer]))
    };
    let at = frame.slots.iter().rposition(|slot| slot.origin == Origin::Own && asks(slot.part))?;
    let is_plain = |slot: &Slot| !matches!(slot.part, Part::Condition(_) | Part::Stray | Part::Amount(_));
    (!frame.is_negated() && is_about_takers(frame, scope) && frame.slots[..at].iter().all(is_plain)).then_some(())?;
    let without_link = |slot: &Slot| slot.part.unit().map_or(slot.span, |unit| unit.span);
    let named = words.within(frame.slots[at + 1..].iter().map(without_link).reduce(Span::to)?);
    let options =
        named.listed_options().filter(|options| options.len() == 1 || !scope.text(named.span()).contains(" or "))?;
    let options: Vec<_> =
        options.into_iter().filter(|&option| !scope.names_item(option)).map(Naming::Require).collect();
    (!options.is_empty()).then(|| frame.spend_all(0..frame.slots.len())).map(|()| options)
}

/// "This cannot be combined with Reserve", "Highlanders may not be elite or guard".
pub fn exclusion(frame: &mut Frame<'_>, words: &Words<'_>, scope: &Scope<'_>) -> Meant<Option<Vec<Naming>>> {
    let words_after = |at: usize| {
        frame.slots[at + 1..].iter().filter(|slot| slot.origin == Origin::Own).map(|slot| slot.span).reduce(Span::to)
    };
    let position = |particle| frame.slots.iter().position(|slot| slot.part.is(particle));
    let options = match (position(Particle::Combine), position(Particle::Not)) {
        _ if !frame.is_negated() => return Ok(None),
        (Some(_), _) if frame.has_part(|part| matches!(part, Part::Condition(_))) => {
            return Err(frame.stop("an exclusion cannot have a condition"));
        }
        // "Elite cannot be combined with this."
        (Some(at), _) if !is_about_takers(frame, scope) => {
            let is_this = frame.slots[at + 1..]
                .iter()
                .all(|slot| matches!(slot.part, Part::Anaphor) || scope.names_item(slot.span));
            let (_, subject) = frame
                .subject()
                .filter(|_| is_this)
                .ok_or_else(|| frame.stop("an option can only bar others from being taken with itself"))?;
            vec![subject.span]
        }
        (Some(at), _) => vec![words_after(at).ok_or_else(|| frame.stop("say which option this excludes"))?],
        (None, Some(at)) if frame.has(Particle::Can) && is_about_takers(frame, scope) => {
            let listed = words_after(at).and_then(|span| words.within(span).listed_options());
            listed.into_iter().flatten().filter(|&option| !scope.names_item(option)).collect()
        }
        _ => return Ok(None),
    };
    if options.is_empty() {
        return Ok(None);
    }
    frame.spend_all(0..frame.slots.len());
    Ok(Some(options.into_iter().map(Naming::Exclude).collect()))
}

/// Whether the subject is whoever takes this option, and not some category of its own.
fn is_about_takers(frame: &Frame<'_>, scope: &Scope<'_>) -> bool {
    let subject = frame.subject().filter(|&(at, _)| frame.slots[at].origin == Origin::Own);
    subject.is_none_or(|(_, unit)| !unit.facts.has_tests() || scope.names_item(unit.span))
}

/// Whether the clause says who may take the option, or who may not.
pub fn kind(frame: &Frame<'_>, is_first: bool, has_price: bool, scope: &Scope<'_>) -> Option<Effect> {
    let refers_to_option = frame.has_part(|part| matches!(part, Part::Anaphor));
    let verdict = if frame.is_negated() { Effect::Withhold } else { Effect::Offer };
    let is_bare = frame.slots.iter().all(|slot| {
        matches!(slot.part, Part::Mention(..) | Part::Pause | Part::Particle(Particle::Only | Particle::Not))
    });
    if frame.has(Particle::Available) || (is_bare && (frame.has(Particle::Only) || frame.has(Particle::Not))) {
        return Some(if is_bare && frame.has(Particle::Not) { Effect::Withhold } else { verdict });
    }
    // "Any cavalry unit.", "Field artillery only, 2 points."
    let is_heading = |(at, unit): (usize, &UnitPhrase)| {
        let ends_in_arm = |words: &str| Arm::NAMES.iter().any(|arm| words.ends_with(arm));
        let is_arm = |said: &Predicate| matches!(said, Predicate::Category { words, .. } if ends_in_arm(words));
        (is_bare && unit.facts.mentions(is_arm))
            || frame
                .part(at + 1)
                .is_some_and(|next| next.is(Particle::Only) && matches!(frame.part(at + 2), Some(Part::Pause)))
    };
    if is_first && frame.subject().is_some_and(is_heading) {
        return Some(verdict);
    }
    // "You may give the Carbines rule to any heavy cavalry unit."
    if is_first
        && frame.has(Particle::Can)
        && frame.has_verb(&[Verb::Give])
        && frame.has_part(|part| part.is_unit_after(&[Link::To]))
    {
        return Some(verdict);
    }
    let (at, subject) =
        frame.subject().filter(|&(at, _)| frame.slots[at].origin == Origin::Own && frame.has(Particle::Can))?;
    let is_only_own_name = matches!(subject.facts.tests()[..], [(Predicate::Category { written, .. }, _)] if scope.names_item(written.span));
    let describes_option =
        frame.slots[at + 1..].iter().any(|slot| matches!(slot.part, Part::Mention(..)) && scope.names_item(slot.span));
    match subject.head {
        Head::This | Head::It | Head::They => refers_to_option.then_some(verdict),
        Head::Unsided | Head::Friend if verdict == Effect::Withhold => {
            (refers_to_option || describes_option).then_some(verdict)
        }
        Head::Unsided | Head::Friend => {
            (!is_only_own_name && (is_first || has_price || refers_to_option || describes_option)).then_some(verdict)
        }
        _ => None,
    }
}

/// Whether the phrase at `at` is the "a pair of" of "a pair of 3-pounders": a plain number of things that are no quantity.
fn counts_kit(frame: &Frame<'_>, at: usize) -> bool {
    let is_plain = |figure: &Figure| figure.sign.is_none() && figure.unit.is_none() && figure.form == Form::Plain;
    let is_kit = |next: &Part| {
        next.is_bare_unit() && next.unit().is_some_and(|it| it.head == Head::Unsided && it.facts.has_tests())
    };
    frame.part(at).and_then(Part::figure).is_some_and(is_plain) && frame.part(at + 1).is_some_and(is_kit)
}

/// Spends the words that only describe what is taken: "may wear armour", "can be elite units".
pub fn description(frame: &mut Frame<'_>, words: &Words<'_>) -> Meant<()> {
    use Verb::{Double, Halve, Ignore, Increase, Reduce, Remove, Reroll, Subtract};
    let _ = frame.take_negation() | frame.take_particle(Particle::Available) | frame.take_anaphor();
    let is_bare = !frame.has(Particle::Can);
    if is_bare {
        frame.take_particle(Particle::Not);
    }
    let is_description = |slot: &Slot| {
        !matches!(slot.part, Part::Condition(_) | Part::Particle(Particle::Not) | Part::Mention(Link::Against, _))
    };
    let modal = frame.slots.iter().position(|slot| slot.part.is(Particle::Can)).unwrap_or(frame.slots.len());
    for (at, slot) in
        frame.free().filter(|&(at, slot)| at > modal && slot.origin == Origin::Own && is_description(slot))
    {
        let words = words.within(slot.span);
        let is_operation = slot.part.is_verb(&[Reroll, Halve, Double, Ignore, Subtract, Reduce, Increase, Remove])
            || matches!(slot.part, Part::Amount(_) | Part::Bound(..) | Part::Rules(_));
        if counts_kit(frame, at) {
            frame.spend(at);
            continue;
        } else if is_operation || words.qualifies() || words.changes_number() {
            return Err(Stop::at(slot.span, "these words may change the option, and were not understood"));
        }
        frame.spend(at);
    }
    Ok(())
}
