//! How a clause bears on the one before: "otherwise", "instead", "if it does so", "or +2 against cavalry".

use crate::logic::Logic;
use crate::model::{Change, Condition, Effect, Party, Test};
use crate::reader::clauses::Completed;
use crate::reader::effects::Frame;
use crate::reader::resolve::{Draft, overridden};
use crate::reader::scope::Scope;
use crate::reader::stop::Meant;
use crate::syntax::english::{Claim, Head, Joiner, Part, Particle, UnitPhrase, Verb};
use crate::terms::{Amount, Quantity};

/// The words by which a clause refers back.
#[derive(Clone, Copy)]
pub struct Links {
    pub is_otherwise: bool,
    pub is_if_so: bool,
    pub says_instead: bool,
    pub is_anaphoric: bool,
    pub is_same_sentence: bool,
}

/// Adjusts the conditions of `draft`, and of the last of `drafts`, to what the clause says of their relation.
pub fn relate(
    clause: &Completed,
    frame: &Frame<'_>,
    links: Links,
    drafts: &mut [Draft],
    draft: &mut Draft,
    scope: &Scope<'_>,
) -> Meant<()> {
    const CHOICE: &str = "a rule cannot leave a choice between two effects";
    let Links { is_otherwise, is_if_so, says_instead, is_anaphoric, is_same_sentence } = links;
    let is_gapped = clause.is_gapped && draft.effects[0].quantity().is_some();
    let refers_back = is_otherwise || is_if_so || says_instead || (is_anaphoric && is_gapped);
    let Some(before) = drafts.last_mut() else {
        return match clause.joiner {
            _ if refers_back => Err(frame.stop("it refers back to a rule that was not understood")),
            Joiner::Or => Err(frame.stop(CHOICE)),
            _ => Ok(()),
        };
    };
    if is_same_sentence
        && before.setting.names_opponent
        && frame.subject().is_none()
        && may_have_mistaken_them(before, draft, frame)
    {
        return Err(frame.stop("say \"this unit\", or name the enemy again: \"they\" could be either"));
    }
    if is_gapped {
        resize_bonus(before, draft, is_anaphoric || says_instead, frame)?;
    }
    // "3 dice within 8", 2 beyond (shooting only)"
    let is_listed = is_same_sentence && clause.joiner == Joiner::Comma;
    if is_listed && frame.has(Particle::Only) && before.setting.quantity == draft.setting.quantity {
        take_kind(before, draft);
    }
    let adds_more = frame.has(Particle::More)
        && scope.source.slice(clause.span).words().any(|word| matches!(word.text, "further" | "another"));
    if is_otherwise {
        otherwise(before, draft, is_gapped, is_same_sentence)
            .ok_or_else(|| frame.stop("say when this applies: the words before have no clear opposite"))?;
    } else if (is_if_so && !says_instead && clause.joiner != Joiner::Or)
        || (adds_more && is_gapped)
        || (is_anaphoric && !refers_back && clause.joiner == Joiner::But)
    {
        let is_in_attack = draft.setting.role.is_some();
        draft.parts.fixed.add(before.parts.all().keeping(|part| is_in_attack || !part.sets_scene()));
    } else if refers_back || (is_same_sentence && is_alternative(clause.joiner, before, draft, is_gapped)) {
        replace(before, draft).ok_or_else(|| frame.stop("it does not say when this applies instead"))?;
    } else if is_gapped {
        take_kind(draft, before);
    } else if clause.joiner == Joiner::Or {
        return Err(frame.stop(CHOICE));
    }
    Ok(())
}

/// A clause is read alone, so its "they" was taken for this unit: "Half dice against squares, and -1 to hit them",
/// "-1 against cavalry, or -2 if they are lancers".
fn may_have_mistaken_them(before: &Draft, draft: &Draft, frame: &Frame<'_>) -> bool {
    let is_them = |unit: &UnitPhrase| unit.head == Head::They;
    let is_about_them =
        |claim: &Claim| matches!(claim, Claim::About { subjects: Some(units), .. } if units.mentions(is_them));
    let has_turned = before.setting.owner == Party::This && draft.setting.owner == Party::Opponent;
    let tests_own_kind = draft.parts.own.mentions(Test::is_of_profile);
    frame.has_part(|part| match part {
        Part::Mention(_, unit) => has_turned && is_them(unit),
        Part::Condition(claims) => tests_own_kind && claims.mentions(is_about_them),
        _ => false,
    })
}

/// "This bonus rises to 2" gives the size of the bonus, not of the value.
fn resize_bonus(before: &Draft, draft: &mut Draft, names_bonus: bool, frame: &Frame<'_>) -> Meant<()> {
    let Effect::Change(_, Change::Add(bonus)) = before.effects[0] else { return Ok(()) };
    for effect in &mut draft.effects {
        match *effect {
            Effect::Change(Quantity::HitRolls, _) if frame.has_verb(&[Verb::Need]) => {}
            Effect::Change(quantity, Change::Set(size)) if names_bonus => {
                *effect = Effect::Change(quantity, Change::Add(Amount(size.0 * bonus.0.signum())));
            }
            Effect::Change(_, Change::Set(_)) => {
                return Err(frame.stop("say whether this is the new value or the new bonus"));
            }
            _ => {}
        }
    }
    Ok(())
}

fn take_kind(draft: &mut Draft, from: &Draft) {
    let kind = from.parts.own.keeping(|part| matches!(part, Logic::Is(Test::Attack(_))));
    draft.parts.own.add(overridden(&kind, &draft.parts.own));
}

/// "…, or +2 against cavalry", "(+2 against cavalry)": the second takes the place of the first.
fn is_alternative(joiner: Joiner, before: &Draft, draft: &Draft, is_gapped: bool) -> bool {
    let sign = |draft: &Draft| match draft.effects[0] {
        Effect::Change(_, Change::Add(amount)) => amount.0.signum(),
        _ => 0,
    };
    let quantity = draft.effects[0].quantity();
    let is_same =
        quantity.is_some() && before.effects[0].quantity() == quantity && before.setting.owner == draft.setting.owner;
    // A value cannot be set twice at once.
    let both_set = [before, draft].iter().all(|draft| matches!(draft.effects[0], Effect::Change(_, Change::Set(_))));
    let is_other_size = is_gapped && sign(before) == sign(draft) && (joiner != Joiner::And || sign(draft) == 0);
    is_same && (both_set || is_other_size || matches!(joiner, Joiner::Or | Joiner::Bracket))
}

fn is_distance(part: &Condition) -> bool {
    matches!(part.tests()[..], [(Test::Within { .. }, _)])
}

fn replace(before: &mut Draft, draft: &mut Draft) -> Option<()> {
    let when = Some(draft.parts.lead.clone().and(draft.parts.own.clone())).filter(|when| !when.is_always())?;
    let was = before.parts.all();
    // "+2 within 12", +1 out to 24"": the narrower band keeps its own.
    let (band, next_band) = (was.keeping(is_distance), when.keeping(is_distance));
    if !band.is_always() && !next_band.is_always() && band.clone().and(next_band.not()).is_impossible() {
        draft.parts.fixed.add(overridden(&was.keeping(|part| !is_distance(part)), &when).and(band.not()));
        return Some(());
    }
    let inherited = overridden(&was, &when);
    if inherited == was && !was.and(when.clone()).is_impossible() {
        before.parts.own.add(when.not());
    }
    draft.parts.fixed.add(inherited);
    Some(())
}

/// What sets the scene ("in melee") holds for both. What is left is the condition that "otherwise" denies.
fn otherwise(before: &Draft, draft: &mut Draft, is_gapped: bool, is_same_sentence: bool) -> Option<()> {
    let has_own = !before.parts.own.conjuncts().iter().all(Condition::sets_scene);
    let mut stated = before.parts.own.clone();
    if !has_own || !is_same_sentence {
        stated.add(before.parts.earlier_lead.clone().and(before.parts.lead.clone()));
    }
    if !has_own {
        draft.parts.earlier_lead = Logic::ALWAYS;
    }
    // After "at 12-24"", "past that" leaves out what is nearer.
    if stated.conjuncts().iter().filter(|part| is_distance(part)).count() > 1 {
        return None;
    }
    let is_same_quantity = is_gapped || before.effects[0].quantity() == draft.effects[0].quantity();
    let denied = match stated.keeping(|part| !part.sets_scene()) {
        rest if rest.is_always() => Some(stated).filter(|stated| !stated.is_always())?.not(),
        rest if is_same_quantity => {
            overridden(&stated.keeping(Condition::sets_scene), &draft.parts.own).and(rest.not())
        }
        rest => rest.not(),
    };
    draft.parts.own.add(denied);
    Some(())
}
