//! Whose quantity a clause changes: this unit's, or another's.

use super::frame::Frame;
use super::number::Doing;
use super::scope::Scope;
use super::seat::{self, Seat};
use super::sharing::Origin;
use super::{Meant, Stop, UNCLEAR_SIDE, offer, pronoun};
use crate::model::Party;
use crate::syntax::english::{Claim, Deed, Head, Link, Noun, Part, Predicate, Says, UnitPhrase, Verb};
use crate::terms::{Quantity, Role};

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
        Head::Unsided if supports_this(&unit.facts) => Some(Party::Supporter),
        Head::Brigade => Some(Party::Brigade),
        Head::Supported => Some(Party::Supported),
        Head::Supporter => Some(Party::Supporter),
        Head::It | Head::They | Head::Unsided => None,
    }
}

impl Seating<'_> {
    /// Gives the quantity to the other side. The units that are named with no side of their own keep theirs.
    pub fn turn_round(&mut self) {
        self.owner = opposite(self.owner);
        for seat in &mut self.seats {
            seat.owns ^= seat.unit.head.is_this_or_pronoun() || seat.unit.head == Head::Unsided;
        }
    }

    pub fn party(&self, seat: &Seat<'_>, scope: &Scope<'_>) -> Party {
        intrinsic(seat.unit, scope).filter(|_| seat.is_subject).unwrap_or(seat.across(self.owner))
    }
}

impl Seat<'_> {
    /// The owner, given this seat's party; or this seat's party, given the owner.
    fn across(&self, party: Party) -> Party {
        if self.owns { party } else { opposite(party) }
    }
}

/// `antecedent` is the unit that the text before has picked out: "Pick an enemy unit. It gets …"
pub fn seating<'c>(frame: &Frame<'c>, doing: &Doing, antecedent: Party, scope: &Scope<'_>) -> Meant<Seating<'c>> {
    let seats = seat::seats(frame, doing)?;
    if let Some(seat) = seats.iter().find(|seat| seat.unit.head == Head::Brigade && antecedent == Party::Opponent) {
        return Err(Stop::at(seat.unit.span, "no query has an enemy brigade"));
    }
    // The surest evidence first.
    let mut owner = by_sided_units(frame, doing, &seats, scope)?;
    if owner.is_none() {
        owner = by_unsided_unit(frame, doing, &seats, antecedent, scope)?;
    }
    let pronouns = seats.iter().filter(|seat| seat.unit.head.is_pronoun());
    if let (None, Some(seat)) =
        (owner, pronouns.min_by_key(|seat| (!seat.is_subject, !seat::is_attacked(frame, seat.slot), !seat.owns)))
    {
        owner = Some(seat.across(pronoun::referent(frame, seat, doing, antecedent)?));
    }
    let is_rolled = matches!(doing.quantity(), Some(Quantity::HitRolls | Quantity::Attack | Quantity::Fire));
    let is_others = doing.subject_is_other || (is_rolled && names_incoming_attack(frame));
    let assumed = if is_others { opposite(antecedent) } else { antecedent };
    Ok(Seating { owner: owner.unwrap_or(assumed), is_assumed: owner.is_none(), seats })
}

/// The owner, where a unit is named with its side: "this unit", "the enemy".
fn by_sided_units(frame: &Frame<'_>, doing: &Doing, seats: &[Seat<'_>], scope: &Scope<'_>) -> Meant<Option<Party>> {
    // "Its fire against the target" and "enemy fire at the target" both leave the target to be worked out.
    let is_role_alone =
        |seat: &Seat| !seat.owns && seat.unit.head == Head::Target && doing.role() == Some(Role::Attacker);
    let votes = || {
        let sided = seats.iter().filter(|seat| !is_role_alone(seat));
        sided.filter_map(|seat| Some((seat, seat.across(intrinsic(seat.unit, scope)?))))
    };
    let others = || votes().filter(|(seat, _)| !seat.is_subject);
    let subject = votes().find(|(seat, _)| seat.is_subject);
    let Some((_, owner)) = others().find(|(seat, _)| seat.owns).or(subject).or(others().next()) else {
        return Ok(None);
    };
    let disagrees = |&(seat, party): &(&Seat, Party)| {
        (owner == Party::Opponent) != (party == Party::Opponent) || (seat.owns && owner != party)
    };
    if let Some((seat, _)) = others().find(disagrees) {
        return Err(Stop::at(seat.unit.span, UNCLEAR_SIDE));
    }
    // "These hussars are hard to shoot (-1 to hit them)"
    let is_them =
        |seat: &&Seat| seat.unit.head == Head::They && !seat.owns && frame.slots[seat.slot].part.is_bare_unit();
    let is_carried =
        |(seat, _): (&Seat, Party)| frame.slots[seat.slot].origin == Origin::Carried && !seat.unit.is_singular;
    if let Some(seat) = seats.iter().find(is_them).filter(|_| subject.is_some_and(is_carried)) {
        return Err(Stop::at(seat.unit.span, UNCLEAR_SIDE));
    }
    let is_given_to = |seat: &&Seat| {
        seat.unit.head == Head::Unsided && seat.slot > 0 && frame.slots[seat.slot - 1].part.is_verb(&[Verb::Give])
    };
    if let Some(seat) = seats.iter().find(is_given_to).filter(|_| subject.is_some() && !scope.is_option()) {
        return Err(Stop::at(seat.unit.span, "say \"enemy\" or \"friendly\": these could be either"));
    }
    let acts_on_other = owner == Party::This
        && others().next().is_none()
        && subject.is_some_and(|(subject, _)| subject.owns && names_other_owner(frame, subject, seats));
    Ok(Some(if acts_on_other { Party::Opponent } else { owner }))
}

/// "This unit halves the Melee value of cavalry that attack it."
fn names_other_owner(frame: &Frame<'_>, subject: &Seat<'_>, seats: &[Seat<'_>]) -> bool {
    let is_other =
        |seat: &&Seat| seat.owns && !seat.is_subject && seat.unit.head == Head::Unsided && seat.unit.facts.has_tests();
    seats.iter().find(is_other).is_some_and(|other| {
        let is_possessor = matches!(frame.slots[other.slot].part, Part::Measure(_) | Part::Mention(Link::Of, _));
        mentions_this(&other.unit.facts)
            || seats.iter().any(|seat| !seat.owns && seat.unit.head.is_pronoun())
            || (is_possessor && frame.slots[subject.slot].origin == Origin::Own)
    })
}

/// The owner, where it is named as "cavalry" or "units", with no side.
fn by_unsided_unit(
    frame: &Frame<'_>,
    doing: &Doing,
    seats: &[Seat<'_>],
    antecedent: Party,
    scope: &Scope<'_>,
) -> Meant<Option<Party>> {
    let unsided = seats.iter().filter(|seat| seat.unit.head == Head::Unsided && (seat.owns || seat.is_subject));
    let Some(seat) = unsided.min_by_key(|seat| !seat.is_subject) else { return Ok(None) };
    let faces_pronoun = seats.iter().any(|other| other.owns != seat.owns && other.unit.head.is_pronoun());
    let is_set_apart = frame.slots.iter().any(|slot| sets_apart(slot.part, seat.unit, scope));
    if faces_pronoun || is_set_apart || mentions_this(&seat.unit.facts) {
        return Ok(Some(seat.across(Party::Opponent)));
    }
    if doing.subject_is_other && !seat.is_subject && frame.slots[seat.slot].origin == Origin::Own {
        return Ok(None);
    }
    // A rule that hampers "cavalry" may be about the enemy's.
    let is_category =
        |said: &Predicate| matches!(said, Predicate::Category { span, .. } if !offer::names_option(*span, scope));
    let is_hampered = doing.role().is_some() && doing.effects[0].is_penalty() == seat.owns;
    if is_hampered && !scope.is_option() && seat.unit.facts.mentions(is_category) {
        return Err(Stop::at(seat.unit.span, "say \"enemy\" or \"this unit\": these could be either"));
    }
    Ok(Some(seat.across(antecedent)))
}

/// Whether a condition speaks of this unit as one other than `unit`.
fn sets_apart(part: &Part, unit: &UnitPhrase, scope: &Scope<'_>) -> bool {
    let contrasts = |claim: &Claim| {
        let Claim::About { subjects, says, .. } = claim else { return false };
        let names = |head| subjects.as_ref().is_some_and(|units| units.mentions(|unit| unit.head == head));
        let is_about_this = names(Head::This) || (names(Head::It) && !unit.is_singular);
        let is_about_other = names(Head::Enemy) || names(Head::Unsided) || names(Head::Attacker);
        (is_about_this && unit.facts.has_tests() && !scope.is_option()) || (!is_about_other && mentions_this(says))
    };
    match part {
        Part::Circumstance(says) => mentions_this(says),
        Part::Condition(claims) => claims.mentions(contrasts),
        _ => false,
    }
}

/// "against shooting", "attacks on its flank"
fn names_incoming_attack(frame: &Frame<'_>) -> bool {
    let is_our_flank =
        |said: &Predicate| matches!(said, Predicate::InFlank { of: Some(unit), .. } if unit.head.is_this_or_pronoun());
    frame.measures().any(|(at, measure)| {
        let is_on_our_flank =
            matches!(frame.part(at + 1), Some(Part::Circumstance(says)) if says.mentions(is_our_flank));
        (measure.link == Link::Against && measure.is_weak())
            || (matches!(measure.nouns[..], [Noun::Attacks(_) | Noun::Shots]) && is_on_our_flank)
    })
}

/// "that lends support to this unit"
fn supports_this(says: &Says) -> bool {
    let is_this = |unit: &UnitPhrase| unit.head == Head::This;
    says.mentions(|said| matches!(said, Predicate::Acts(act) if act.deed == Deed::Support && act.other.as_ref().is_some_and(is_this)))
}

/// Whether "this unit" or "it" is the object of something said.
pub fn mentions_this(says: &Says) -> bool {
    says.mentions(|said| match said {
        Predicate::Acts(act) => {
            act.other.as_ref().is_some_and(|unit| unit.head.is_this_or_pronoun())
                || act.manner.iter().any(mentions_this)
        }
        Predicate::Against(unit) => unit.head.is_this_or_pronoun(),
        Predicate::InFlank { of: Some(unit), .. } | Predicate::Within { of: Some(unit), .. } => unit.head == Head::This,
        _ => false,
    })
}
