//! Whose quantity a clause changes: this unit's, or another's.

use super::participant::{self, Participant};
use super::pronoun;
use crate::model::Party;
use crate::reader::clauses::{Origin, mentions_this};
use crate::reader::effects::{Action, Frame};
use crate::reader::scope::Scope;
use crate::reader::stop::{Meant, Stop, UNCLEAR_SIDE};
use crate::syntax::english::{Claim, Deed, Head, Link, Noun, Part, Predicate, Says, UnitPhrase, Verb};
use crate::terms::{Quantity, Role, State};

pub struct Sides<'c> {
    pub owner: Party,
    /// Nothing in the clause says whose the quantity is.
    pub is_assumed: bool,
    /// The unit that the text before has picked out.
    pub antecedent: Party,
    pub participants: Vec<Participant<'c>>,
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
        Head::Friend | Head::Unsided if supports_this(&unit.facts) => Some(Party::Supporter),
        Head::Friend => Some(Party::Friend),
        Head::Brigade => Some(Party::Brigade),
        Head::Supported => Some(Party::Supported),
        Head::Supporter => Some(Party::Supporter),
        Head::It | Head::They | Head::Unsided => None,
    }
}

impl Sides<'_> {
    /// Gives the quantity to the other side. The units that are named with no side of their own keep theirs.
    pub fn turn_round(&mut self) {
        self.owner = opposite(self.owner);
        for named in &mut self.participants {
            named.owns ^= named.unit.head.is_this_or_pronoun() || named.unit.head == Head::Unsided;
        }
    }

    pub fn party(&self, named: &Participant<'_>, scope: &Scope<'_>) -> Party {
        intrinsic(named.unit, scope).filter(|_| named.is_subject).unwrap_or(named.across(self.owner))
    }
}

impl Participant<'_> {
    /// The owner, given this named's party; or this named's party, given the owner.
    fn across(&self, party: Party) -> Party {
        if self.owns { party } else { opposite(party) }
    }
}

/// `antecedent` is the unit that the text before has picked out: "Pick an enemy unit. It gets …"
pub fn sides<'c>(frame: &mut Frame<'c>, action: &Action, antecedent: Party, scope: &Scope<'_>) -> Meant<Sides<'c>> {
    let participants = participant::participants(frame, action)?;
    // On a card, "that brigade" is the one that was picked.
    if antecedent == Party::Opponent && participants.iter().any(|named| named.unit.head == Head::Brigade) {
        return Ok(Sides { owner: antecedent, is_assumed: false, antecedent, participants });
    }
    // The surest evidence first.
    let mut owner = by_sided_units(frame, action, &participants, scope)?;
    if owner.is_none() {
        owner = by_unsided_unit(frame, action, &participants, antecedent, scope);
    }
    let pronouns = participants.iter().filter(|named| named.unit.head.is_pronoun());
    if let (None, Some(named)) = (
        owner,
        pronouns.min_by_key(|named| (!named.is_subject, !participant::is_attacked(frame, named.slot), !named.owns)),
    ) {
        owner = Some(named.across(pronoun::referent(frame, named, action, antecedent, scope)));
    }
    let is_rolled = matches!(action.quantity(), Some(Quantity::HitRolls | Quantity::Attack | Quantity::Fire));
    let is_others = match names_incoming_attack(frame) {
        true if action.role() == Some(Role::Target) && frame.has_verb(&[Verb::Inflict]) => false,
        is_incoming => action.subject_is_other || (is_rolled && is_incoming),
    };
    let assumed = if is_others { opposite(antecedent) } else { antecedent };
    Ok(Sides { owner: owner.unwrap_or(assumed), is_assumed: owner.is_none(), antecedent, participants })
}

/// The owner, where a unit is named with its side: "this unit", "the enemy".
fn by_sided_units(
    frame: &Frame<'_>,
    action: &Action,
    participants: &[Participant<'_>],
    scope: &Scope<'_>,
) -> Meant<Option<Party>> {
    // "Its fire against the target" and "enemy fire at the target" both leave the target to be worked out.
    let is_role_alone =
        |named: &Participant| !named.owns && named.unit.head == Head::Target && action.role() == Some(Role::Attacker);
    let votes = || {
        let sided = participants.iter().filter(|named| !is_role_alone(named));
        sided.filter_map(|named| Some((named, named.across(intrinsic(named.unit, scope)?))))
    };
    let others = || votes().filter(|(named, _)| !named.is_subject);
    let subject = votes().find(|(named, _)| named.is_subject);
    let Some((_, owner)) = others().find(|(named, _)| named.owns).or(subject).or(others().next()) else {
        return Ok(None);
    };
    let disagrees = |&(named, party): &(&Participant, Party)| {
        (owner == Party::Opponent) != (party == Party::Opponent) || (named.owns && owner != party)
    };
    if let Some((named, _)) = others().find(disagrees) {
        return Err(Stop::at(named.unit.span, UNCLEAR_SIDE));
    }
    // "These hussars are hard to shoot (-1 to hit them)"
    let is_them = |named: &&Participant| {
        named.unit.head == Head::They && !named.owns && frame.slots[named.slot].part.is_bare_unit()
    };
    let is_carried = |(named, _): (&Participant, Party)| {
        frame.slots[named.slot].origin == Origin::Carried && !named.unit.is_singular
    };
    if let Some(named) = participants.iter().find(is_them).filter(|_| subject.is_some_and(is_carried)) {
        return Err(Stop::at(named.unit.span, UNCLEAR_SIDE));
    }
    let is_given_to = |named: &&Participant| {
        named.unit.head == Head::Unsided && named.slot > 0 && frame.slots[named.slot - 1].part.is_verb(&[Verb::Give])
    };
    if let Some(named) = participants.iter().find(is_given_to).filter(|_| subject.is_some() && !scope.is_option()) {
        return Err(Stop::at(named.unit.span, "say \"enemy\" or \"friendly\": these could be either"));
    }
    let acts_on_other = owner == Party::This
        && others().next().is_none()
        && subject.is_some_and(|(subject, _)| subject.owns && names_other_owner(frame, subject, participants));
    // No card helps the enemy, so there "the attacking unit" may be this one.
    let is_role = |(named, _): (&Participant, Party)| matches!(named.unit.head, Head::Attacker | Head::Target);
    let is_own_card =
        scope.is_card() && owner == Party::Opponent && votes().all(is_role) && action.effects[0].is_bonus();
    Ok(Some(if acts_on_other || is_own_card { opposite(owner) } else { owner }))
}

/// "This unit halves the Melee value of cavalry that attack it."
fn names_other_owner(frame: &Frame<'_>, subject: &Participant<'_>, participants: &[Participant<'_>]) -> bool {
    let is_other = |named: &&Participant| {
        named.owns && !named.is_subject && named.unit.head == Head::Unsided && named.unit.facts.has_tests()
    };
    participants.iter().find(is_other).is_some_and(|other| {
        let is_possessor = matches!(frame.slots[other.slot].part, Part::Measure(_) | Part::Mention(Link::Of, _));
        mentions_this(&other.unit.facts)
            || participants.iter().any(|named| !named.owns && named.unit.head.is_pronoun())
            || (is_possessor && frame.slots[subject.slot].origin == Origin::Own)
    })
}

/// The owner, where it is named as "cavalry" or "units", with no side.
fn by_unsided_unit(
    frame: &Frame<'_>,
    action: &Action,
    participants: &[Participant<'_>],
    antecedent: Party,
    scope: &Scope<'_>,
) -> Option<Party> {
    let unsided =
        participants.iter().filter(|named| named.unit.head == Head::Unsided && (named.owns || named.is_subject));
    let named = unsided.min_by_key(|named| !named.is_subject)?;
    let faces_pronoun = participants.iter().any(|other| other.owns != named.owns && other.unit.head.is_pronoun());
    let is_set_apart = frame.slots.iter().any(|slot| sets_apart(slot.part, named.unit, scope));
    if faces_pronoun || is_set_apart || mentions_this(&named.unit.facts) {
        return Some(named.across(Party::Opponent));
    }
    if action.subject_is_other && !named.is_subject && frame.slots[named.slot].origin == Origin::Own {
        return None;
    }
    // "Cavalry get -1 Melee" is likelier to be about the enemy's than "Cavalry get +1".
    let is_kind = |said: &Predicate| match said {
        Predicate::Category { written, .. } => !scope.names_item(written.span),
        said => matches!(said, Predicate::ImpliedArm(_)),
    };
    let is_enemy = scope.is_rule()
        && !scope.is_army_wide
        && action.role().is_some()
        && named.unit.facts.mentions(is_kind)
        && scope.pick_enemy(named.unit.span, action.effects[0].is_penalty() == named.owns);
    Some(named.across(if is_enemy { Party::Opponent } else { antecedent }))
}

/// Whether a condition speaks of this unit as one other than `unit`.
fn sets_apart(part: &Part, unit: &UnitPhrase, scope: &Scope<'_>) -> bool {
    let contrasts = |claim: &Claim| {
        let Claim::About { subjects, says, .. } = claim else { return false };
        // Under "For a unit in square:", "a square" is that same unit.
        let is_same = |this: &UnitPhrase| states(&this.facts).any(|state| states(&unit.facts).any(|it| it == state));
        if unit.is_singular && subjects.as_ref().is_some_and(|units| units.mentions(is_same)) {
            return false;
        }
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

fn states(says: &Says) -> impl Iterator<Item = State> {
    says.tests()
        .into_iter()
        .filter_map(|test| if let (&Predicate::State(state), false) = test { Some(state) } else { None })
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
