//! A support rolls no dice of its own, so what is said of its dice is said of the dice that it adds.

use super::draft::Draft;
use crate::logic::Logic;
use crate::model::{Change, Condition, Effect, Fact, Party, Test};
use crate::reader::effects::{Action, Frame};
use crate::reader::stop::Meant;
use crate::syntax::english::{Head, Link, Part, Particle, Verb};
use crate::terms::{Quantity, Role};

/// Says whether the clause was about those dice. `per_support` is for "+1 for each support".
pub fn settle(draft: &mut Draft, frame: &Frame<'_>, action: &Action, per_support: bool) -> Meant<bool> {
    let is_supporting = draft.requires(&Test::Is(Party::This, Fact::Supporting));
    let has_unsided_subject = frame.subject().is_some_and(|(_, unit)| unit.head == Head::Unsided);
    let is_this =
        |part: &Part| matches!(part, Part::Mention(link, unit) if *link != Link::None && unit.head == Head::This);
    if is_supporting && has_unsided_subject && frame.has_part(is_this) {
        return Err(frame.stop("say \"each supporting unit\", or \"when this unit lends support\""));
    }
    if draft.setting.owner == Party::Friend && draft.requires(&Test::Is(Party::Friend, Fact::Supporting)) {
        draft.setting.owner = Party::Supporter;
        draft.parts.fixed = draft.parts.fixed.expand(friend_as_supporter).normal();
    }
    if is_supporting && draft.setting.owner == Party::Opponent && draft.setting.role == Some(Role::Target) {
        (draft.setting.owner, draft.setting.role) = (Party::Supported, Some(Role::Attacker));
    }

    // "It adds 2 dice" gives its whole share, where "+2" and "2 more" add to it.
    let is_signed = frame.has_part(|part| part.figure().is_some_and(|figure| figure.sign.is_some()));
    let gives_whole_share =
        frame.has_verb(&[Verb::Add]) && frame.subject().is_some() && !frame.has(Particle::More) && !is_signed;
    let owner = &mut draft.setting.owner;
    let dice_are_share = per_support
        || match *owner {
            Party::Supporter => true,
            Party::This => is_supporting,
            Party::Supported => gives_whole_share || action.replaces,
            _ => false,
        };
    match &mut draft.effects[..] {
        [Effect::Change(quantity, change)]
            if *quantity == Quantity::Support || (quantity.is_dice() && dice_are_share) =>
        {
            draft.parts.own.add(quantity.kind().map_or(Logic::ALWAYS, |kind| Logic::Is(Test::Attack(kind))));
            *quantity = Quantity::Support;
            if let (Change::Add(dice), true) = (*change, action.replaces || (gives_whole_share && !per_support)) {
                *change = Change::Set(dice);
            }
            let is_received = per_support || (frame.has_verb(&[Verb::Be]) && frame.has(Particle::Can));
            *owner = match *owner {
                Party::This if is_received => Party::Supporter,
                Party::Supported => Party::This,
                other => other,
            };
            return Ok(true);
        }
        _ if per_support => return Err(frame.stop("only dice can be added for each support")),
        [first, ..] if is_supporting && *owner == Party::This && first.quantity() == Some(Quantity::HitRolls) => {
            *owner = Party::Supported;
        }
        _ => {}
    }
    Ok(false)
}

/// "Each friendly unit that supports it"
fn friend_as_supporter(test: &Test) -> Condition {
    match test {
        Test::Is(Party::Friend, Fact::Supporting) => Logic::ALWAYS,
        Test::Is(Party::Friend, fact) => Logic::Is(Test::Is(Party::Supporter, fact.clone())),
        other => Logic::Is(other.clone()),
    }
}
