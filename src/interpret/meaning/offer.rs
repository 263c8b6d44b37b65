//! The clauses that only options have: who may take one, how many, and not with which other.

use super::frame::{Frame, Slot};
use super::scope::Scope;
use super::sharing::Origin;
use super::{Meant, amount, prose};
use crate::model::{Effect, without_unit};
use crate::source::{Span, text};
use crate::syntax::english::{Head, Limit, Link, Part, Particle, Predicate, Token, Verb};
use crate::terms::Quantity;

/// "Up to two units", "at most 1 per army".
pub fn limit(frame: &Frame<'_>, scope: &Scope<'_>) -> Meant<Option<Effect>> {
    let per_army = frame.take_particle(Particle::PerArmy);
    let counts_units =
        |at: usize| frame.slots.get(at + 1).is_some_and(|next| next.part.is_unit_after(&[Link::None, Link::Of]));
    let count = frame
        .free()
        .filter(|&(at, slot)| slot.origin == Origin::Own && (per_army || counts_units(at)))
        .find_map(|(at, slot)| match slot.part {
            Part::Amount(figure) | Part::Bound(Limit::Most, figure)
                if figure.sign.is_none()
                    && figure.unit.is_none()
                    && !frame.slots[..at]
                        .iter()
                        .any(|before| matches!(before.part, Part::Verb(_) | Part::Measure(_)) && !per_army) =>
            {
                Some((slot, figure))
            }
            Part::Bound(Limit::Over, figure) if frame.take_negation() => Some((slot, figure)),
            _ => None,
        });
    let Some((slot, figure)) = count else {
        return if per_army { Err(frame.stop("say how many units an army may have")) } else { Ok(None) };
    };
    slot.used.set(true);
    Ok(Some(Effect::Limit(amount::amount(figure, Quantity::Figures, scope)?.whole() as u32)))
}

/// "This cannot be combined with Reserve."
pub fn exclusion(frame: &Frame<'_>, scope: &Scope<'_>) -> Meant<Option<Vec<Effect>>> {
    let Some(at) = frame.slots.iter().position(|slot| slot.part.is(Particle::Combine)).filter(|_| frame.is_negated())
    else {
        return Ok(None);
    };
    let names =
        frame.slots[at + 1..].iter().filter(|slot| slot.origin == Origin::Own).map(|slot| slot.span).reduce(Span::to);
    let options = scope.options(names.ok_or_else(|| frame.stop("say which option this excludes"))?)?;
    frame.slots.iter().for_each(|slot| slot.used.set(true));
    Ok(Some(options.into_iter().map(Effect::Exclude).collect()))
}

pub fn names_option(span: Span, scope: &Scope<'_>) -> bool {
    let (words, name) = (text::stems(scope.source.slice(span).text), without_unit(scope.item.stems()));
    !name.is_empty() && words.windows(name.len()).any(|run| run == name)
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
    let (at, subject) =
        frame.subject().filter(|&(at, _)| frame.slots[at].origin == Origin::Own && frame.has(Particle::Can))?;
    let is_only_own_name =
        matches!(subject.facts.tests()[..], [(Predicate::Category { span, .. }, _)] if names_option(*span, scope));
    let describes_option = frame.slots[at + 1..]
        .iter()
        .any(|slot| matches!(slot.part, Part::Mention(..)) && names_option(slot.span, scope));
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

/// Uses the words that only describe what is taken: "may wear armour", "can be elite units".
pub fn description(frame: &Frame<'_>, tokens: &[Token]) -> Meant<()> {
    let _ = frame.take_negation() | frame.take_particle(Particle::Available) | frame.take_anaphor();
    let is_bare = !frame.has(Particle::Can);
    if is_bare {
        frame.take_particle(Particle::Not);
    }
    let is_description = |slot: &&Slot| {
        !matches!(slot.part, Part::Condition(_) | Part::Particle(Particle::Not) | Part::Mention(Link::Against, _))
    };
    let after_modal = frame.slots.iter().skip_while(|slot| !slot.part.is(Particle::Can)).skip(1);
    let words: Vec<_> =
        after_modal.filter(|slot| slot.origin == Origin::Own && !slot.used.get()).filter(is_description).collect();
    for slot in &words {
        let tokens = prose::within(tokens, slot.span);
        let is_operation = matches!(
            slot.part,
            Part::Verb(
                Verb::Reroll
                    | Verb::Halve
                    | Verb::Double
                    | Verb::Ignore
                    | Verb::Subtract
                    | Verb::Reduce
                    | Verb::Increase
                    | Verb::Remove
            ) | Part::Amount(_)
                | Part::Bound(..)
                | Part::Rules(_)
        );
        if is_operation || prose::qualifies(tokens) || prose::changes_number(tokens) {
            return Err(super::Stop::at(slot.span, "these words may change the option, and were not understood"));
        }
        slot.used.set(true);
    }
    Ok(())
}
