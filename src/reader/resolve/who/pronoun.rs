//! Whom "it" or "they" means, where a leading condition has named the enemy.

use super::participant::{Participant, is_attacked};
use crate::model::Party;
use crate::reader::clauses::Origin;
use crate::reader::effects::{Action, Frame};
use crate::reader::scope::Scope;
use crate::syntax::english::{Act, Claim, Head, Link, Part, Predicate, UnitPhrase};
use crate::terms::Role;

/// The units that the words before a pronoun have named.
#[derive(Default)]
struct Named<'c> {
    /// The last that is not this unit.
    enemy: Option<&'c UnitPhrase>,
    enemy_was_subject: bool,
    this_was_subject: bool,
    this_is_plural: bool,
    enemy_was_hit: bool,
}

impl<'c> Named<'c> {
    fn add(&mut self, claim: &'c Claim) {
        let Claim::About { subjects, says, .. } = claim else { return };
        for (unit, _) in subjects.iter().flat_map(|units| units.tests()) {
            self.this_was_subject |= unit.head == Head::This;
            self.this_is_plural |=
                (unit.head == Head::This && !unit.is_singular) || (unit.head == Head::They && self.enemy.is_none());
            if unit.head.is_enemy() || (unit.head == Head::Unsided && unit.facts.has_tests()) {
                (self.enemy, self.enemy_was_subject) = (Some(unit), true);
            }
        }
        let object = says.tests().into_iter().find_map(|(said, _)| match said {
            Predicate::Acts(act) => act.other.as_ref().filter(|unit| !unit.head.is_this_or_pronoun()),
            _ => None,
        });
        self.enemy = object.or(self.enemy);
        let is_hit = |said: &Predicate| matches!(said, Predicate::AnyHit(_));
        let scores_hits = |act: &Act| !act.passive && act.manner.iter().any(|manner| manner.mentions(is_hit));
        self.enemy_was_hit |=
            object.is_some() && says.mentions(|said| matches!(said, Predicate::Acts(act) if scores_hits(act)));
    }
}

pub fn referent(
    frame: &Frame<'_>,
    pronoun: &Participant<'_>,
    action: &Action,
    antecedent: Party,
    scope: &Scope<'_>,
) -> Party {
    let mut named = Named::default();
    for slot in frame.slots[..pronoun.slot].iter().filter(|slot| !matches!(slot.origin, Origin::Own | Origin::Carried))
    {
        match slot.part {
            Part::Condition(claims) => claims.tests().into_iter().for_each(|(claim, _)| named.add(claim)),
            Part::Mention(Link::Against | Link::On | Link::At, unit) if !unit.head.is_this_or_pronoun() => {
                named.enemy = Some(unit)
            }
            _ => {}
        }
    }
    let Named { enemy: Some(enemy), enemy_was_subject, this_was_subject, this_is_plural, enemy_was_hit } = named else {
        // "+1 Melee against them" may look back to troops that only the prose has named.
        let may_look_back = pronoun.unit.head == Head::They
            && frame.slots[pronoun.slot].part.is_unit_after(&[Link::Against])
            && frame.subject().is_none()
            && action.effects[0].is_bonus();
        return if may_look_back && scope.pick_enemy(pronoun.unit.span, false) { Party::Opponent } else { antecedent };
    };
    let is_penalty = action.effects[0].is_penalty();
    let is_enemy = match (pronoun.unit.head, enemy.head) {
        // The attacker is not the one attacked: "any attack made upon it".
        (_, Head::Attacker) if is_attacked(frame, pronoun.slot) => false,
        _ if !pronoun.owns && !pronoun.is_subject => true,
        _ if enemy_was_hit && action.role() == Some(Role::Target) => pronoun.owns,
        (Head::They, _) if this_is_plural => enemy_was_subject && !enemy.is_singular && is_penalty,
        (Head::They, _) => !enemy.is_singular && (enemy_was_subject || this_was_subject || is_penalty),
        // "If they hit an enemy, it …"
        _ if this_is_plural && enemy.is_singular => true,
        (_, Head::Target) => enemy_was_subject && action.role() == Some(Role::Target) && pronoun.owns,
        _ => false,
    };
    // Number tells them apart, unless both could be called so.
    let could_be_either = (pronoun.owns || pronoun.is_subject)
        && enemy.is_singular == (pronoun.unit.head == Head::It)
        && if is_enemy { !enemy_was_subject && !enemy_was_hit } else { enemy_was_subject };
    let is_enemy = if could_be_either { scope.pick_enemy(pronoun.unit.span, is_enemy) } else { is_enemy };
    if is_enemy { Party::Opponent } else { antecedent }
}
