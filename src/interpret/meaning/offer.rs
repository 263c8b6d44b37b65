//! The clauses that only options have: who may take one, how many, and not with which other.

use super::draft::Draft;
use super::frame::{Frame, Slot};
use super::gather::Conditions;
use super::scope::Scope;
use super::sharing::Origin;
use super::{Meant, amount, prose, qualifier};
use crate::limits;
use crate::logic::Logic;
use crate::model::Effect;
use crate::source::{Name, Span, text};
use crate::syntax::english::{
    Class, Figure, Head, Limit, Link, Part, Particle, Predicate, Term, Token, UnitPhrase, Verb,
};
use crate::terms::{Arm, Quantity};

const MOST_NAME_WORDS: usize = 6;

/// "Up to two units", "at most 1 per army".
pub fn limit(frame: &Frame<'_>, scope: &Scope<'_>) -> Meant<Option<Effect>> {
    let per_army = frame.take_particle(Particle::PerArmy);
    let counts_units =
        |at: usize| frame.slots.get(at + 1).is_some_and(|next| next.part.is_unit_after(&[Link::None, Link::Of]));
    let follows_verb =
        |at: usize| frame.slots[..at].iter().any(|before| matches!(before.part, Part::Verb(_) | Part::Measure(_)));
    let is_count =
        |figure: &Figure, at| figure.sign.is_none() && figure.unit.is_none() && (per_army || !follows_verb(at));
    let mut candidates =
        frame.free().filter(|&(at, slot)| slot.origin == Origin::Own && (per_army || counts_units(at)));
    let count = candidates.find_map(|(at, slot)| match slot.part {
        Part::Amount(figure) | Part::Bound(Limit::Most, figure) if is_count(figure, at) => Some((slot, figure)),
        Part::Bound(Limit::Over, figure) if frame.take_negation() => Some((slot, figure)),
        _ => None,
    });
    let Some((slot, figure)) = count else {
        return if per_army { Err(frame.stop("say how many units an army may have")) } else { Ok(None) };
    };
    slot.used.set(true);
    if frame.has(Particle::Must) && matches!(slot.part, Part::Amount(_)) {
        return Err(frame.stop("an option can have a most per army, but no least"));
    } else if frame.has_part(|part| part.unit().is_some_and(|unit| unit.head == Head::Brigade)) {
        return Err(frame.stop("a limit can only be for the whole army"));
    }
    // "0-2 units"
    let most = figure.others.last().copied().unwrap_or(amount::amount(figure, Quantity::Figures, scope)?.whole());
    Ok(Some(Effect::Limit(most.clamp(0, limits::NUMBER.into()) as u32)))
}

/// "This cannot be combined with Reserve", "Highlanders may not be elite or guard".
pub fn exclusion(frame: &Frame<'_>, tokens: &[Token], scope: &Scope<'_>) -> Meant<Option<Vec<Effect>>> {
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
                .all(|slot| matches!(slot.part, Part::Anaphor) || names_option(slot.span, scope));
            let (_, subject) = frame
                .subject()
                .filter(|_| is_this)
                .ok_or_else(|| frame.stop("an option can only bar others from being taken with itself"))?;
            scope.options(subject.span)?
        }
        (Some(at), _) => scope.options(words_after(at).ok_or_else(|| frame.stop("say which option this excludes"))?)?,
        (None, Some(at)) if frame.has(Particle::Can) && is_about_takers(frame, scope) => {
            words_after(at).and_then(|span| other_options(prose::within(tokens, span), scope)).unwrap_or_default()
        }
        _ => return Ok(None),
    };
    if options.is_empty() {
        return Ok(None);
    }
    frame.slots.iter().for_each(|slot| slot.used.set(true));
    Ok(Some(options.into_iter().map(Effect::Exclude).collect()))
}

/// Whether the subject is whoever takes this option, and not some category of its own.
fn is_about_takers(frame: &Frame<'_>, scope: &Scope<'_>) -> bool {
    let subject = frame.subject().filter(|&(at, _)| frame.slots[at].origin == Origin::Own);
    subject.is_none_or(|(_, unit)| !unit.facts.has_tests() || names_option(unit.span, scope))
}

/// The options that these words name besides this one. `None` if they say anything more.
fn other_options(mut words: &[Token], scope: &Scope<'_>) -> Option<Vec<Name>> {
    let mut options = Vec::new();
    while let Some(first) = words.first() {
        let run = |count: usize| first.span.to(words[count - 1].span);
        let named =
            (1..=words.len().min(MOST_NAME_WORDS)).rev().find_map(|count| Some((scope.option(run(count))?, count)));
        let is_glue = first.class == Class::Empty
            || matches!(
                first.term,
                Term::Be
                    | Term::Have
                    | Term::Get
                    | Term::Suffer
                    | Term::Suffered
                    | Term::Granted
                    | Term::Become
                    | Term::Use
            )
            || matches!(
                first.term,
                Term::A
                    | Term::The
                    | Term::This
                    | Term::It
                    | Term::Unit
                    | Term::Benefit
                    | Term::And
                    | Term::Or
                    | Term::Comma
                    | Term::With
            );
        let (option, count) = named.unzip();
        options.extend(option.filter(|option| option != scope.item));
        words = &words[count.or(is_glue.then_some(1))?..];
    }
    Some(options)
}

/// Whether words that were not understood may say what an option gives or bars: they would then be no prose.
pub fn could_be_term(words: &[Token], scope: &Scope<'_>) -> bool {
    let is_other_name =
        |word: &Token| word.term == Term::Open && scope.is_name(word.span) && !names_option(word.span, scope);
    let says_who = prose::has(words, &[Term::Can])
        && prose::has(words, &[Term::Unit, Term::Infantry, Term::Cavalry, Term::Artillery]);
    says_who
        || (words.iter().any(is_other_name)
            && prose::has(
                words,
                &[
                    Term::Can,
                    Term::Must,
                    Term::Not,
                    Term::Add,
                    Term::Remove,
                    Term::Subtract,
                    Term::Gain,
                    Term::Exchange,
                ],
            ))
}

pub fn names_option(span: Span, scope: &Scope<'_>) -> bool {
    let (words, name) = (text::stems(scope.source.slice(span).text), scope.own_words());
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

/// "Line infantry only" narrows the offer before it, where a second offer would widen it.
pub fn withhold_from_the_rest(draft: &mut Draft) {
    let open_to = draft.parts.all();
    if draft.effects == [Effect::Offer] && !open_to.is_always() {
        let [fixed, earlier_lead, lead] = [Logic::ALWAYS; 3];
        (draft.effects[0], draft.parts) =
            (Effect::Withhold, Conditions { fixed, earlier_lead, lead, own: open_to.not() });
    }
}

/// Uses the words that only describe what is taken: "may wear armour", "can be elite units".
pub fn description(frame: &Frame<'_>, tokens: &[Token]) -> Meant<()> {
    use Verb::{Double, Halve, Ignore, Increase, Reduce, Remove, Reroll, Subtract};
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
        let is_operation = slot.part.is_verb(&[Reroll, Halve, Double, Ignore, Subtract, Reduce, Increase, Remove])
            || matches!(slot.part, Part::Amount(_) | Part::Bound(..) | Part::Rules(_));
        if is_operation || qualifier::qualifies(tokens) || prose::changes_number(tokens) {
            return Err(super::Stop::at(slot.span, "these words may change the option, and were not understood"));
        }
        slot.used.set(true);
    }
    Ok(())
}
