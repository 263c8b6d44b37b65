//! Settles whom a clause's action falls on and when, and spends the rest of its phrases.

use super::draft::Draft;
use super::names::Names;
use super::support;
use super::when::{self, Resolver, Setting};
use super::who::{self, Sides};
use crate::logic::Logic;
use crate::model::{Effect, Party, Rerolled, Test};
use crate::reader::clauses::Origin;
use crate::reader::effects::{Action, Frame, Stated};
use crate::reader::scope::Scope;
use crate::reader::stop::Meant;
use crate::syntax::english::{Head, Particle};
use crate::terms::{AttackKind, Role};

/// `antecedent` is the unit that the text before has picked out.
pub fn draft(stated: Stated<'_>, antecedent: Party, names: &Names<'_>, scope: &Scope<'_>) -> Meant<Draft> {
    let Stated { mut action, mut rest } = stated;
    action.effects.splice(..0, names.effects(&action.namings, scope)?);
    let (frame, action) = (&mut rest, &action);
    let per_support = frame.take_particle(Particle::PerSupport);
    let mut sides = who::sides(frame, action, antecedent, scope)?;
    let unread = *frame;
    let mut draft = on_sides(frame, action, &sides, names, scope);

    // "It is at -1 to hit when shot at", "double the losses when it fires": the condition says whose they are.
    let is_backwards = draft.as_ref().is_ok_and(|draft| match draft.setting.role {
        Some(Role::Attacker) => {
            let cannot_fight_back = draft.requires(&Test::Attack(AttackKind::Fire));
            // No rule makes a unit reroll its own hits because it was attacked.
            let spoils_hits = matches!(action.effects[0], Effect::Reroll { which: Rerolled::Successes, .. });
            let is_harm = sides.is_assumed && (spoils_hits || action.role() == Some(Role::Target));
            draft.requires(&Test::Role(Role::Target)) && (cannot_fight_back || is_harm)
        }
        Some(Role::Target) => sides.is_assumed && draft.requires(&Test::Role(Role::Attacker)),
        None => false,
    });
    if is_backwards || (draft.is_err() && sides.is_assumed) {
        sides.turn_round();
        *frame = unread;
        let is_borne_out = |draft: &Draft| draft.setting.role.is_some_and(|role| draft.requires(&Test::Role(role)));
        draft = match on_sides(frame, action, &sides, names, scope) {
            turned if is_backwards || turned.as_ref().is_ok_and(is_borne_out) => turned,
            _ => draft,
        };
    }
    let mut draft = draft?;
    frame.finish()?;
    if !support::settle(&mut draft, frame, action, per_support)? && action.replaces {
        draft.settle_replacement(frame)?;
    }
    draft.settle_defence(frame)?;
    Ok(draft)
}

fn on_sides(
    frame: &mut Frame<'_>,
    action: &Action,
    sides: &Sides<'_>,
    names: &Names<'_>,
    scope: &Scope<'_>,
) -> Meant<Draft> {
    let subject = sides.participants.iter().find(|named| named.is_subject);
    let is_called_them = sides.owner == Party::Opponent
        && sides.participants.iter().any(|named| {
            let follows_lead = frame.slots[..named.slot].iter().any(|slot| slot.origin == Origin::Lead);
            named.unit.head == Head::They && !named.is_subject && !named.owns && follows_lead
        });
    let setting = Setting {
        owner: sides.owner,
        role: action.effects[0].role_of_holder(sides.owner),
        quantity: action.quantity(),
        subject: subject.map(|named| (sides.party(named, scope), named.unit.is_singular)),
        it: sides.antecedent,
        is_plural: is_called_them
            || subject.is_some_and(|named| named.unit.head == Head::It && sides.party(named, scope) == Party::Opponent),
        is_them: false,
        last: Party::This,
        names_opponent: false,
    };
    let mut resolver = Resolver { setting, scope, names };
    let mut parts = when::conditions(frame, sides, &mut resolver)?;
    parts.own.add(action.kind.map_or(Logic::ALWAYS, |kind| Logic::Is(Test::Attack(kind))));
    Ok(Draft { effects: action.effects.clone(), setting: resolver.setting, parts })
}
