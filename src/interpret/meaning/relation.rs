//! How a clause bears on the one before: "otherwise", "instead", "if it does so", "this does not apply".

use super::condition::Resolver;
use super::draft::{self, Draft, overridden};
use super::frame::Frame;
use super::owner::{Seat, Seating};
use super::scope::Scope;
use super::sharing::{self, Completed, Origin};
use super::{Meant, Stop};
use crate::model::{Change, Condition, Effect, Party, Test};
use crate::syntax::english::{self, Head, Joiner, Link, Part, Particle, Verb};
use crate::terms::{Amount, Logic, Quantity};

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
    let Links { is_otherwise, is_if_so, says_instead, is_anaphoric, is_same_sentence } = links;
    let has_only = frame.has(Particle::Only);
    let adds_more = frame.has(Particle::More)
        && scope.source.slice(clause.span).words().any(|word| matches!(word.text, "further" | "another"));
    let is_gapped = clause.is_gapped && draft.effects[0].quantity().is_some();
    // "This bonus rises to 2" gives the size of the bonus, not of the value.
    if let (Some(Effect::Change(_, Change::Add(before))), true) =
        (drafts.last().map(|before| &before.effects[0]), is_gapped)
    {
        for effect in &mut draft.effects {
            match effect {
                Effect::Change(Quantity::HitRolls, _) if frame.has_verb(&[Verb::Need]) => {}
                Effect::Change(_, change @ Change::Set(_)) if is_anaphoric || says_instead => {
                    if let Change::Set(size) = *change {
                        *change = Change::Add(Amount(size.0 * before.0.signum()));
                    }
                }
                Effect::Change(_, Change::Set(_)) => {
                    return Err(frame.stop("say whether this is the new value or the new bonus"));
                }
                _ => {}
            }
        }
    }
    // "3 dice within 8", 2 beyond (shooting only)"
    if let Some(before) = drafts.last_mut().filter(|before| {
        is_same_sentence
            && has_only
            && clause.joiner == Joiner::Comma
            && before.setting.quantity == draft.setting.quantity
    }) {
        before.parts.own = before.parts.own.clone().and(overridden(&kinds(&draft.parts.own), &before.parts.own));
    }
    let refers_back = is_otherwise || is_if_so || says_instead || (is_anaphoric && is_gapped);
    match drafts.last_mut() {
        Some(before) if is_otherwise => otherwise(before, draft, is_gapped, is_same_sentence)
            .ok_or_else(|| frame.stop("the words before have no condition to be the opposite of"))?,
        Some(before) if is_if_so || (adds_more && is_gapped) => {
            draft.parts.fixed = draft.parts.fixed.clone().and(before.parts.all())
        }
        Some(before)
            if refers_back || (is_same_sentence && is_alternative(clause.joiner, before, draft, is_gapped)) =>
        {
            replace(before, draft).ok_or_else(|| frame.stop("it does not say when this applies instead"))?
        }
        Some(before) if is_gapped => {
            draft.parts.own = draft.parts.own.clone().and(overridden(&kinds(&before.parts.own), &draft.parts.own))
        }
        None if refers_back => return Err(frame.stop("it refers back to a rule that was not understood")),
        _ if clause.joiner == Joiner::Or => {
            return Err(frame.stop("a rule cannot leave a choice between two effects"));
        }
        _ => {}
    }
    Ok(())
}

fn kinds(condition: &Condition) -> Condition {
    Logic::All(
        condition.conjuncts().iter().filter(|part| matches!(part, Logic::Is(Test::Attack(_)))).cloned().collect(),
    )
    .normal()
}

fn distances(condition: &Condition) -> Condition {
    let is_distance = |part: &&Condition| matches!(part.tests()[..], [(Test::Within { .. }, _)]);
    Logic::All(condition.conjuncts().iter().filter(is_distance).cloned().collect()).normal()
}

/// "…, or +2 against cavalry", "(+2 against cavalry)": the second takes the place of the first.
fn is_alternative(joiner: Joiner, before: &Draft, draft: &Draft, is_gapped: bool) -> bool {
    let sign = |draft: &Draft| {
        if let Effect::Change(_, Change::Add(amount)) = draft.effects[0] { amount.0.signum() } else { 0 }
    };
    let is_same =
        before.effects[0].quantity() == draft.effects[0].quantity() && before.setting.owner == draft.setting.owner;
    // A value cannot be set twice at once.
    let both_set = [before, draft].iter().all(|draft| matches!(draft.effects[0], Effect::Change(_, Change::Set(_))));
    is_same
        && draft.effects[0].quantity().is_some()
        && (both_set
            || matches!(joiner, Joiner::Or | Joiner::Bracket)
            || (is_gapped && sign(before) == sign(draft) && (joiner != Joiner::And || sign(draft) == 0)))
}

fn replace(before: &mut Draft, draft: &mut Draft) -> Option<()> {
    let when = Some(draft.parts.lead.clone().and(draft.parts.own.clone())).filter(|when| !when.is_always())?;
    // "+2 within 12", +1 out to 24"": the narrower band keeps its own.
    let (earlier, later) = (distances(&before.parts.all()), distances(&when));
    if !earlier.is_always() && !later.is_always() && earlier.clone().and(later.clone().not()).is_impossible() {
        let others =
            before.parts.all().conjuncts().iter().filter(|part| distances(part).is_always()).cloned().collect();
        draft.parts.fixed =
            Logic::All(vec![draft.parts.fixed.clone(), overridden(&Logic::All(others), &when), earlier.not()]).normal();
        return Some(());
    }
    let inherited = overridden(&before.parts.all(), &when);
    if !before.parts.all().and(when.clone()).is_impossible() && inherited == before.parts.all() {
        before.parts.own = before.parts.own.clone().and(when.not());
    }
    draft.parts.fixed = draft.parts.fixed.clone().and(inherited);
    Some(())
}

fn otherwise(before: &Draft, draft: &mut Draft, is_gapped: bool, is_same_sentence: bool) -> Option<()> {
    let parts = &before.parts;
    // What sets the scene ("in melee") holds for both; what is left is the condition that "otherwise" denies.
    let scene = |condition: &Condition| {
        Logic::All(
            condition
                .conjuncts()
                .iter()
                .filter(|part| matches!(part, Logic::Is(Test::Attack(_) | Test::Role(_))))
                .cloned()
                .collect(),
        )
        .normal()
    };
    let rest = |condition: &Condition| {
        Logic::All(
            condition
                .conjuncts()
                .iter()
                .filter(|part| !matches!(part, Logic::Is(Test::Attack(_) | Test::Role(_))))
                .cloned()
                .collect(),
        )
        .normal()
    };
    let lead = parts.earlier_lead.clone().and(parts.lead.clone());
    let stated =
        if rest(&parts.own).is_always() || !is_same_sentence { lead.and(parts.own.clone()) } else { parts.own.clone() };
    if rest(&parts.own).is_always() {
        draft.parts.earlier_lead = Logic::ALWAYS;
    }
    let is_same_quantity = is_gapped || before.effects[0].quantity() == draft.effects[0].quantity();
    let denied = match rest(&stated) {
        rest if rest.is_always() => Some(stated).filter(|stated| !stated.is_always())?.not(),
        rest if is_same_quantity => overridden(&scene(&stated), &draft.parts.own).and(rest.not()),
        rest => rest.not(),
    };
    draft.parts.own = draft.parts.own.clone().and(denied);
    Some(())
}

/// "This does not apply in square", "Only against cavalry", "It must be in line".
pub fn is_narrowing(frame: &Frame<'_>) -> bool {
    let is_allowed = |slot: &super::frame::Slot| match slot.part {
        _ if slot.origin == Origin::Carried => true,
        Part::Verb(verb) => matches!(
            verb,
            Verb::Apply | Verb::Lost | Verb::Be | Verb::Get | Verb::Use | Verb::Subtract | Verb::Gain | Verb::Have
        ),
        Part::Measure(measure) => sharing::is_weak(measure),
        Part::Amount(_) | Part::Bound(..) | Part::Stray | Part::Rules(_) => false,
        _ => true,
    };
    let own =
        |wanted: fn(&Part) -> bool| frame.slots.iter().any(|slot| slot.origin != Origin::Carried && wanted(slot.part));
    let refers_back = own(|part| {
        matches!(
            part,
            Part::Anaphor | Part::Verb(Verb::Apply | Verb::Lost | Verb::Use) | Part::Particle(Particle::Must)
        )
    });
    frame.slots.iter().all(is_allowed)
        && (refers_back || !own(|part| matches!(part, Part::Verb(_) | Part::Particle(Particle::Can))))
}

pub fn narrow(clause: &Completed, draft: &mut Draft, scope: &Scope<'_>) -> Meant<()> {
    let mut clause = clause.clone();
    clause.phrases.retain(|(origin, _)| matches!(origin, Origin::Lead | Origin::Own));
    let frame = Frame::new(&clause);
    let has_verb = frame.slots.iter().any(|slot| matches!(slot.part, Part::Verb(_) | Part::Anaphor));
    let is_denied = if has_verb { frame.take_particle(Particle::Not) } else { frame.take_negation() };
    let is_lost = frame.take_verb(&[Verb::Lost, Verb::Subtract]);
    frame.take_verb(&[Verb::Gain]);
    while frame.take_anaphor() {}

    let owner = draft.setting.owner;
    let mut seats = Vec::new();
    for (slot, found) in frame.slots.iter().enumerate() {
        let (link, unit) = match found.part {
            Part::Mention(link, unit) => (*link, unit),
            Part::Measure(english::Measure { owner: Some(unit), .. }) => (Link::Against, unit),
            _ => continue,
        };
        let is_pronoun =
            matches!(unit.head, Head::It | Head::They) || (unit.head == Head::Unsided && !unit.facts.has_tests());
        let party = match (super::owner::intrinsic(unit, scope), link) {
            (Some(party), _) => party,
            _ if is_pronoun => Party::This,
            (None, Link::Against | Link::At | Link::From | Link::By) => Party::Opponent,
            (None, _) if owner == Party::Opponent || scope.is_option() || (link == Link::None && has_verb) => owner,
            (None, _) => return Err(Stop::at(unit.span, "say \"against\" these, or \"if this unit is\" one of them")),
        };
        found.used.set(matches!(found.part, Part::Mention(..)));
        seats.push(Seat { unit, slot, owns: party == owner, is_subject: false });
    }
    let mut resolver =
        Resolver { setting: super::condition::Setting { it: Party::This, last: Party::This, ..draft.setting }, scope };
    let when = draft::conditions(&frame, &Seating { owner, is_assumed: false, seats }, &mut resolver)?.all();
    frame.finish()?;
    let is_limit = frame.has(Particle::Only)
        || frame.has(Particle::Must)
        || frame.has(Particle::Once)
        || when.tests().iter().all(|(_, negated)| *negated);
    let when = match (is_denied, is_lost) {
        _ if when.is_always() => None,
        (false, false) => is_limit.then_some(when),
        (true, true) => None,
        _ => (!frame.has(Particle::Only) && !frame.has(Particle::Once)).then(|| when.not()),
    };
    draft.parts.fixed = draft
        .parts
        .fixed
        .clone()
        .and(when.ok_or_else(|| frame.stop("it is not clear how this limits the rule before"))?);
    draft.settle_defence(&frame)
}
