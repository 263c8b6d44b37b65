//! Whose quantity a clause changes, and which unit each of its phrases is about.

use super::frame::Frame;
use super::number::Doing;
use super::scope::Scope;
use super::sharing::{Origin, is_weak};
use super::{Meant, Stop, offer};
use crate::model::{Change, Effect, Party, Rerolled};
use crate::syntax::english::{Claim, Head, Link, Noun, Part, Particle, Predicate, Says, UnitPhrase, Verb};
use crate::terms::{Quantity, Role};

/// A unit that the clause names, and whether it is on the side of the quantity that changes.
#[derive(Clone, Copy)]
pub struct Seat<'c> {
    pub unit: &'c UnitPhrase,
    pub slot: usize,
    pub owns: bool,
    pub is_subject: bool,
}

pub struct Seating<'c> {
    pub owner: Party,
    /// Nothing in the clause says whose the quantity is.
    pub is_assumed: bool,
    pub seats: Vec<Seat<'c>>,
}

pub fn opposite(party: Party) -> Party {
    if party == Party::Opponent { Party::This } else { Party::Opponent }
}

/// The party that a unit phrase is, wherever it stands.
pub fn intrinsic(unit: &UnitPhrase, scope: &Scope<'_>) -> Option<Party> {
    match unit.head {
        Head::This => Some(Party::This),
        Head::Enemy | Head::Attacker | Head::Target => Some(Party::Opponent),
        // A card is played for one unit.
        Head::Friend | Head::Brigade if scope.is_card() || scope.is_option() => Some(Party::This),
        Head::Friend => Some(Party::Friend),
        Head::Brigade => Some(Party::Brigade),
        Head::Supported => Some(Party::Supported),
        Head::Supporter => Some(Party::Supporter),
        Head::It | Head::They | Head::Unsided => None,
    }
}

impl Seating<'_> {
    pub fn party(&self, seat: &Seat<'_>, scope: &Scope<'_>) -> Party {
        match intrinsic(seat.unit, scope) {
            Some(own) if seat.is_subject => own,
            _ if seat.owns => self.owner,
            _ => opposite(self.owner),
        }
    }
}

fn seats<'c>(frame: &Frame<'c>, doing: &Doing) -> Meant<Vec<Seat<'c>>> {
    let quantity = doing.effects.first().and_then(Effect::quantity);
    let role = quantity.and_then(Quantity::role);
    // Where there is no attack, as for a test, an attacker or a target is simply the other unit.
    let plays = |part: Role| role == Some(part);
    let subject = frame.subject().map(|(at, _)| at);
    let subject_owns = !doing.subject_is_other;
    let part_at = |at: Option<usize>| at.and_then(|at| frame.slots.get(at)).map(|slot| slot.part);
    let mut seats = Vec::new();
    for (at, slot) in frame.slots.iter().enumerate() {
        let (before, after) = (part_at(at.checked_sub(1)), part_at(Some(at + 1)));
        let (unit, owns) = match slot.part {
            Part::Measure(measure) => {
                let Some(unit) = &measure.owner else { continue };
                let is_attack = is_weak(measure)
                    || measure.nouns.iter().all(|noun| matches!(noun, Noun::Hits | Noun::Quantity(Quantity::HitRolls)));
                let is_faced = measure.link == Link::Against
                    && quantity.is_some_and(Quantity::is_dice)
                    && quantity != Some(Quantity::Attack);
                (
                    unit,
                    !is_faced
                        && if is_attack && role.is_some() {
                            plays(Role::Attacker)
                        } else {
                            !is_attack || slot.used.get()
                        },
                )
            }
            Part::Mention(..) if slot.used.get() => continue,
            Part::Mention(_, unit) if subject == Some(at) => (unit, subject_owns),
            Part::Mention(link, unit) => {
                let owns = match (link, before, after) {
                    (Link::None, _, Some(Part::Verb(Verb::Inflict | Verb::Inflicted | Verb::Roll | Verb::Make))) => {
                        plays(Role::Attacker) || role.is_none()
                    }
                    (Link::None, _, Some(Part::Verb(Verb::Suffer | Verb::Suffered | Verb::Get | Verb::Have))) => {
                        !matches!(doing.effects[..], [Effect::PerHit { .. }])
                    }
                    (Link::None, Some(Part::Measure(_)), Some(Part::Particle(Particle::Must | Particle::Can))) => true,
                    (Link::None, Some(Part::Verb(Verb::Give)), _) => subject_owns,
                    (Link::None, Some(Part::Verb(Verb::Ignore)), _) if quantity == Some(Quantity::Cover) => true,
                    (Link::None, Some(Part::Measure(measure)), _)
                        if measure.nouns.iter().all(|noun| {
                            matches!(
                                noun,
                                Noun::Hits | Noun::Misses | Noun::Attacks(_) | Noun::Quantity(Quantity::HitRolls)
                            )
                        }) =>
                    {
                        plays(Role::Target)
                    }
                    // A pronoun that picks up a subject carried from before.
                    (Link::None, ..)
                        if matches!(unit.head, Head::It | Head::They)
                            && subject.is_some_and(|subject| frame.slots[subject].origin == Origin::Carried) =>
                    {
                        slot.used.set(true);
                        continue;
                    }
                    (Link::None, ..)
                        if quantity.is_none()
                            && matches!(
                                doing.effects[..],
                                [Effect::FireMode(_)] | [Effect::Offer | Effect::Withhold | Effect::Limit(_), ..]
                            ) =>
                    {
                        true
                    }
                    (Link::None, ..) => return Err(Stop::at(unit.span, "these words do not fit with the rest")),
                    (Link::By, Some(Part::Verb(Verb::Suffered | Verb::Get)), _) => true,
                    (Link::By, ..) if quantity == Some(Quantity::Losses) && frame.has_verb(&[Verb::Suffered]) => true,
                    (Link::By, ..) => plays(Role::Attacker) || role.is_none(),
                    (Link::From, ..)
                        if quantity == Some(Quantity::Losses)
                            && frame.has_verb(&[Verb::Subtract])
                            && subject.is_none()
                            && unit.head == Head::This =>
                    {
                        true
                    }
                    (Link::From, ..) => plays(Role::Attacker) || (role.is_none() && subject.is_none()),
                    (Link::Of, Some(Part::Measure(attack)), _) if is_weak(attack) && role.is_some() => {
                        plays(Role::Attacker)
                    }
                    (Link::To, Some(Part::Measure(_)), _) if doing.subject_is_other => true,
                    (Link::Of | Link::For | Link::To | Link::In, ..) => {
                        subject_owns || subject.is_some() || quantity != Some(Quantity::HitRolls)
                    }
                    (Link::On | Link::Against, ..)
                        if plays(Role::Target)
                            && (doing.subject_is_other && quantity == Some(Quantity::Losses)
                                || (subject.is_none()
                                    && quantity == Some(Quantity::Losses)
                                    && unit.head == Head::This)) =>
                    {
                        true
                    }
                    (Link::Against, ..) if quantity == Some(Quantity::Cover) && subject.is_none() => {
                        unit.head != Head::This && doing.subject_is_other
                    }
                    (Link::Against | Link::At | Link::On, ..) if plays(Role::Attacker) && subject_owns => false,
                    (Link::Against | Link::At | Link::On, ..) => !subject_owns,
                    // "in melee with cavalry"
                    (Link::With, Some(Part::Circumstance(_)), _) if unit.head != Head::Friend => !subject_owns,
                    (Link::With | Link::As, ..) => {
                        return Err(Stop::at(unit.span, "these words do not fit with the rest"));
                    }
                };
                (unit, owns)
            }
            _ => continue,
        };
        slot.used.set(slot.used.get() || matches!(slot.part, Part::Mention(..)));
        seats.push(Seat { unit, slot: at, owns, is_subject: subject == Some(at) });
    }
    Ok(seats)
}

/// `antecedent` is the unit that the text before has picked out: "Pick an enemy unit. It gets …"
pub fn seating<'c>(frame: &Frame<'c>, doing: &Doing, antecedent: Party, scope: &Scope<'_>) -> Meant<Seating<'c>> {
    let seats = seats(frame, doing)?;
    if let Some(seat) = seats.iter().find(|seat| seat.unit.head == Head::Brigade && antecedent == Party::Opponent) {
        return Err(Stop::at(seat.unit.span, "no query has an enemy brigade"));
    }
    let is_pronoun = |seat: &&Seat| matches!(seat.unit.head, Head::It | Head::They);
    let vote = |seat: &Seat, party: Party| if seat.owns { party } else { opposite(party) };
    let votes = |subjects: bool| {
        let sided = seats
            .iter()
            .filter(move |seat| seat.is_subject == subjects)
            .filter_map(|seat| Some((seat, intrinsic(seat.unit, scope)?)));
        // "Its fire against the target" and "enemy fire at the target" both leave the target to be worked out.
        let is_role_alone = |seat: &Seat| {
            !seat.owns
                && seat.unit.head == Head::Target
                && doing.effects[0].quantity().and_then(Quantity::role) == Some(Role::Attacker)
        };
        sided
            .filter(move |(seat, _)| !is_role_alone(seat))
            .map(|(seat, party)| (seat, vote(seat, party)))
            .collect::<Vec<_>>()
    };
    let (others, subject) = (votes(false), votes(true));
    let sure =
        others.iter().find(|(seat, _)| seat.owns).or(subject.first()).or(others.first()).map(|&(_, party)| party);
    let is_ours = |party| party != Party::Opponent;
    if let Some((seat, _)) = others.iter().find(|&&(seat, party)| {
        sure.is_some_and(|owner| is_ours(owner) != is_ours(party) || (seat.owns && owner != party))
    }) {
        return Err(Stop::at(seat.unit.span, "it is not clear which side this unit is on"));
    }
    let names_other = seats
        .iter()
        .find(|seat| seat.owns && !seat.is_subject && seat.unit.head == Head::Unsided && has_facts(seat.unit));
    let owner = match (sure, names_other) {
        // "This unit halves the Melee value of cavalry that attack it."
        (Some(Party::This), Some(other))
            if !subject.is_empty()
                && others.is_empty()
                && subject[0].0.owns
                && (mentions_this(&other.unit.facts)
                    || seats.iter().any(|seat| !seat.owns && is_pronoun(&seat))
                    || matches!(frame.slots[other.slot].part, Part::Measure(_) | Part::Mention(Link::Of, _))
                        && frame.slots[subject[0].0.slot].origin == Origin::Own) =>
        {
            Some(Party::Opponent)
        }
        (Some(owner), _) => Some(owner),
        (None, _) => unsided(frame, doing, &seats, antecedent, scope)?,
    };
    let pronoun = seats.iter().filter(is_pronoun).min_by_key(|seat| (!seat.is_subject, !seat.owns));
    let owner = match (owner, pronoun) {
        (Some(owner), _) => Some(owner),
        (None, Some(seat)) => Some(vote(seat, referent(frame, seat, doing, antecedent)?)),
        (None, None) => None,
    };
    let faces_attack = frame.measures().any(|(_, measure)| measure.link == Link::Against && is_weak(measure));
    // "Attacks on its flank" are the enemy's.
    let is_on_our_flank = |part: &Part| matches!(part, Part::Circumstance(says) if says.mentions(|said| matches!(said, Predicate::InFlank { of: Some(unit), .. } if matches!(unit.head, Head::This | Head::It | Head::They))));
    let faces_attack = faces_attack
        || frame.measures().any(|(at, measure)| {
            matches!(measure.nouns[..], [Noun::Attacks(_) | Noun::Shots])
                && frame.slots.get(at + 1).is_some_and(|next| is_on_our_flank(next.part))
        });
    let is_rolled = matches!(doing.effects[0].quantity(), Some(Quantity::HitRolls | Quantity::Attack | Quantity::Fire));
    let assumed = if doing.subject_is_other || (faces_attack && is_rolled) { opposite(antecedent) } else { antecedent };
    Ok(Seating { owner: owner.unwrap_or(assumed), is_assumed: owner.is_none(), seats })
}

fn has_facts(unit: &UnitPhrase) -> bool {
    unit.facts.has_tests()
}

/// Whether "this unit" or "it" is the object of something said.
pub fn mentions_this(says: &Says) -> bool {
    let is_this = |unit: &UnitPhrase| matches!(unit.head, Head::This | Head::It | Head::They);
    says.mentions(|said| match said {
        Predicate::Acts(act) => act.other.as_ref().is_some_and(is_this) || act.manner.iter().any(mentions_this),
        Predicate::Against(unit) => is_this(unit),
        Predicate::InFlank { of: Some(unit), .. } | Predicate::Within { of: Some(unit), .. } => unit.head == Head::This,
        _ => false,
    })
}

/// The owner, where it is named as "cavalry" or "units", with no side.
fn unsided(
    frame: &Frame<'_>,
    doing: &Doing,
    seats: &[Seat<'_>],
    antecedent: Party,
    scope: &Scope<'_>,
) -> Meant<Option<Party>> {
    let Some(seat) = seats
        .iter()
        .filter(|seat| seat.unit.head == Head::Unsided && (seat.owns || seat.is_subject))
        .min_by_key(|seat| !seat.is_subject)
    else {
        return Ok(None);
    };
    let vote = |party| Some(if seat.owns { party } else { opposite(party) });
    let is_faced =
        seats.iter().any(|other| other.owns != seat.owns && matches!(other.unit.head, Head::It | Head::They))
            || mentions_this(&seat.unit.facts);
    let is_set_apart = frame.slots.iter().any(|slot| match slot.part {
        Part::Circumstance(says) => mentions_this(says),
        Part::Condition(claims) => claims.mentions(|claim| match claim {
            Claim::About { subjects, says, .. } => {
                let names = |head| subjects.as_ref().is_some_and(|units| units.mentions(|unit| unit.head == head));
                (has_facts(seat.unit)
                    && (names(Head::This) || (names(Head::It) && !seat.unit.is_singular))
                    && !scope.is_option())
                    || (!names(Head::Enemy) && !names(Head::Unsided) && !names(Head::Attacker) && mentions_this(says))
            }
            _ => false,
        }),
        _ => false,
    });
    let is_category = seat
        .unit
        .facts
        .mentions(|said| matches!(said, Predicate::Category { span, .. } if !offer::names_option(*span, scope)));
    if is_faced || is_set_apart {
        Ok(vote(Party::Opponent))
    } else if seat.is_subject || seat.owns && frame.slots[seat.slot].origin != Origin::Own || !doing.subject_is_other {
        let is_doubtful = is_category
            && !scope.is_option()
            && (is_penalty(&doing.effects[0]) == seat.owns)
            && doing.effects[0].quantity().and_then(Quantity::role).is_some();
        let is_attack_on_us = !seat.is_subject
            && doing.effects[0].quantity().and_then(Quantity::role) == Some(Role::Target)
            && !seat.owns;
        if is_doubtful && !is_attack_on_us {
            Err(Stop::at(seat.unit.span, "say \"enemy\" or \"this unit\": these could be either"))
        } else {
            Ok(vote(antecedent))
        }
    } else {
        Ok(None)
    }
}

fn is_penalty(effect: &Effect) -> bool {
    let is_lower = |change: &Change| match *change {
        Change::Add(amount) => amount.0 < 0,
        Change::Scale { over, under, .. } => over < under,
        Change::Cap(_) => true,
        Change::Set(_) | Change::Floor(_) => false,
    };
    match effect {
        Effect::Change(Quantity::Losses, change) => !is_lower(change),
        Effect::Change(Quantity::Cover, Change::Set(losses)) => losses.0 == 0,
        Effect::Change(Quantity::HitRolls, Change::Set(needed)) => needed.whole() > 4,
        Effect::Change(_, change) => is_lower(change),
        effect => matches!(effect, Effect::Reroll { which: Rerolled::Successes, .. }),
    }
}

/// Whom "it" or "they" means, where a leading condition has named the enemy.
fn referent(frame: &Frame<'_>, seat: &Seat<'_>, doing: &Doing, antecedent: Party) -> Meant<Party> {
    let (mut enemy, mut is_topic, mut names_this) = (None::<UnitPhrase>, false, false);
    for slot in frame.slots[..seat.slot].iter().filter(|slot| !matches!(slot.origin, Origin::Own | Origin::Carried)) {
        let claims = if let Part::Condition(claims) = slot.part { claims.tests() } else { Vec::new() };
        for (claim, _) in claims {
            let Claim::About { subjects, says, .. } = claim else { continue };
            for (unit, _) in subjects.iter().flat_map(|units| units.tests()) {
                let is_enemy = matches!(unit.head, Head::Enemy | Head::Attacker | Head::Target)
                    || (unit.head == Head::Unsided && has_facts(unit));
                (is_topic, names_this) = (is_topic || is_enemy, names_this || unit.head == Head::This);
                enemy = is_enemy.then(|| unit.clone()).or(enemy);
            }
            let objects = says
                .tests()
                .into_iter()
                .filter_map(|(said, _)| if let Predicate::Acts(act) = said { act.other.clone() } else { None });
            enemy = objects.into_iter().find(|unit| !matches!(unit.head, Head::This | Head::It | Head::They)).or(enemy);
        }
        if let Part::Mention(Link::Against, unit) = slot.part {
            enemy = Some(unit.clone());
        }
    }
    let Some(enemy) = enemy else { return Ok(antecedent) };
    let is_object = !seat.owns && !seat.is_subject;
    let role = doing.effects[0].quantity().and_then(Quantity::role);
    Ok(match seat.unit.head {
        _ if is_object => Party::Opponent,
        Head::They if !enemy.is_singular && (is_topic || names_this || is_penalty(&doing.effects[0])) => {
            Party::Opponent
        }
        Head::It if is_topic && enemy.head == Head::Target && role == Some(Role::Target) && seat.owns => {
            Party::Opponent
        }
        Head::It
            if is_topic
                && enemy.is_singular
                && enemy.head != Head::Target
                && role == Some(Role::Attacker)
                && is_penalty(&doing.effects[0]) =>
        {
            return Err(Stop::at(seat.unit.span, "say \"this unit\" or \"its attacker\": this could be either"));
        }
        _ => antecedent,
    })
}
