//! What one unit does to another, as a test: "charges infantry in the flank", "is shot at by artillery".

use super::resolver::{Resolver, Topic, is, plays};
use crate::logic::Logic;
use crate::model::{Condition, Fact, Party, Test};
use crate::reader::effects::{mode_named, without_mode};
use crate::reader::resolve::who::{intrinsic, opposite};
use crate::reader::stop::{Meant, Stop, UNCLEAR_SIDE};
use crate::syntax::english::{Act, Deed, Head, UnitPhrase};
use crate::terms::{AttackKind, Role, State};

impl Resolver<'_> {
    pub fn act(&mut self, act: &Act, topic: Topic) -> Meant<Condition> {
        let other = act.other.as_ref();
        if let Some((unit, mode)) = other.and_then(|unit| Some((unit, self.names.mode(mode_named(&unit.facts)?)?))) {
            let rest = without_mode(&unit.facts);
            return Ok(Logic::all(vec![mode, self.says(&rest, topic)?]));
        }
        let (party, other_party) = self.sides(act, topic);
        let (actor, struck) = if act.passive { (other_party, party) } else { (party, other_party) };

        let inside =
            |party| Topic { struck: Some(struck), is_passive: act.passive && party == struck, ..Topic::named(party) };
        let mut parts = act.manner.iter().map(|manner| self.says(manner, inside(party))).collect::<Meant<Vec<_>>>()?;
        if let Some(unit) = other {
            let is_stranger = matches!(unit.head, Head::Friend | Head::Brigade) && !self.scope.is_card();
            if act.deed != Deed::Support && (is_stranger || self.side_of_object(act, topic) == Some(party)) {
                return Err(Stop::at(unit.span, UNCLEAR_SIDE));
            }
            self.note(unit, other_party);
            parts.push(self.says(&unit.facts, inside(other_party))?);
        }
        // "Hit in the flank" says where the enemy is, whoever is rolling.
        let names_arc =
            parts.iter().any(|part| part.mentions(|test| matches!(test, Test::Is(_, Fact::State(State::Flanked)))));
        let kind = |kind: Option<AttackKind>| kind.map_or(Logic::ALWAYS, |kind| Logic::Is(Test::Attack(kind)));
        parts.push(match act.deed {
            Deed::Charge => is(actor, Fact::State(State::Assaulting)),
            Deed::Attack(of) if names_arc && of != Some(AttackKind::Fire) => kind(of),
            Deed::Attack(of) => Logic::all(vec![plays(actor, Role::Attacker), kind(of)]),
            Deed::Fight => kind(Some(AttackKind::Melee)),
            Deed::FightBack => is(actor, Fact::State(State::FightingBack)),
            Deed::Outflank => is(struck, Fact::State(State::Flanked)),
            Deed::Defend => plays(actor, Role::Target),
            Deed::Support if actor == Party::Supporter => Logic::ALWAYS,
            Deed::Support => is(actor, Fact::Supporting),
        });
        Ok(Logic::all(parts))
    }

    /// Whom the verb is said of, before its object has been looked at.
    fn likely_subject(&self, act: &Act, topic: Topic) -> Party {
        let subject = self.setting.subject.map_or(Party::This, |(party, _)| party);
        match topic.party {
            _ if topic.is_unsaid && (act.passive || subject == Party::This) => Party::This,
            // "When assaulting, enemies get no cover": the attack is this unit's.
            _ if topic.is_unsaid && act.deed == Deed::Charge && self.setting.role == Some(Role::Attacker) => {
                Party::This
            }
            _ if topic.is_unsaid => subject,
            // The enemy's supports are in no query.
            Party::Opponent if act.deed == Deed::Support && topic.is_loose && subject == Party::This => Party::This,
            party => party,
        }
    }

    /// The side of the verb's object, if its own words give one. The enemy's "target" is this unit.
    fn side_of_object(&self, act: &Act, topic: Topic) -> Option<Party> {
        let is_enemys_target =
            |unit: &&UnitPhrase| unit.head == Head::Target && self.likely_subject(act, topic) == Party::Opponent;
        intrinsic(act.other.as_ref().filter(|unit| !is_enemys_target(unit))?, self.scope)
    }

    /// Whom the verb is said of, and the other unit in it. No unit attacks itself, so a loose subject gives way.
    fn sides(&self, act: &Act, topic: Topic) -> (Party, Party) {
        let party = self.likely_subject(act, topic);
        if act.deed == Deed::Support {
            return (party, if party == Party::This { Party::Supported } else { Party::This });
        }
        let object_is_it = act.other.as_ref().is_some_and(|unit| unit.head == Head::It);
        let is_own_object = self.side_of_object(act, topic) == Some(party)
            || (object_is_it && party == Party::This && self.setting.owner == Party::Opponent);
        let party = if topic.is_loose && is_own_object { opposite(party) } else { party };
        (party, opposite(party))
    }
}
