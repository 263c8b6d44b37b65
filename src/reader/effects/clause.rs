//! Finds which kind of thing a clause does.

use super::action::Action;
use super::frame::Frame;
use super::{number, offer, permission, rules};
use crate::model::Effect;
use crate::reader::scope::Scope;
use crate::reader::stop::{Meant, Stop, UNKNOWN};
use crate::syntax::english::Words;
use crate::terms::Quantity;

/// What a clause needs to know of its sentence, and of the sentences before.
pub struct Background<'b> {
    pub words: &'b Words<'b>,
    /// What "the roll" means.
    pub rolls: &'b [Quantity],
    pub has_offer: bool,
    pub has_price: bool,
}

pub struct Stated<'c> {
    pub action: Action,
    /// With the phrases that say who and when still unspent.
    pub rest: Frame<'c>,
}

pub fn read<'c>(mut frame: Frame<'c>, background: &Background<'_>, scope: &Scope<'_>) -> Meant<Stated<'c>> {
    // A card is played for one unit: "One friendly unit gets …"
    if let Some((at, _)) = frame.subject().filter(|_| scope.is_card()) {
        let subject = frame.slots[at].span;
        frame.take_figure(|one| one.span.end <= subject.start && one.sign.is_none() && one.number.over == 1);
    }
    let read = if scope.is_option() { in_option } else { action };
    Ok(Stated { action: read(&mut frame, background, scope)?, rest: frame })
}

fn in_option(frame: &mut Frame<'_>, background: &Background<'_>, scope: &Scope<'_>) -> Meant<Action> {
    if let Some(exclusions) = offer::exclusion(frame, background.words, scope)? {
        return Ok(Action::naming(exclusions));
    } else if let Some(requirements) = offer::requirement(frame, background.words, scope) {
        return Ok(Action::naming(requirements));
    }
    let size = offer::size(frame);
    let mut terms = Vec::from_iter(offer::limit(frame, scope)?);
    // After "Infantry may…", "only one unit may take this" opens it to no others.
    let only_counts =
        background.has_offer && !terms.is_empty() && frame.subject().is_some_and(|(_, it)| it.says_nothing());
    let kind = offer::kind(frame, !background.has_offer, background.has_price, scope);
    terms.extend(kind.filter(|kind| !(only_counts && *kind == Effect::Offer)).into_iter().chain(size));
    let unread = *frame;
    match if terms.contains(&Effect::Withhold) { Err(frame.stop(UNKNOWN)) } else { action(frame, background, scope) } {
        Ok(mut action) => {
            action.effects.extend(terms);
            Ok(action)
        }
        Err(Stop::Unread { .. }) if !terms.is_empty() => {
            *frame = unread;
            offer::description(frame, background.words).map(|()| Action::of(terms))
        }
        Err(stop) => Err(stop),
    }
}

/// It has at least one effect.
fn action(frame: &mut Frame<'_>, background: &Background<'_>, scope: &Scope<'_>) -> Meant<Action> {
    let found = match rules::read(frame, background.words, scope)? {
        None => permission::read(frame, scope)?,
        found => found,
    };
    let action = match (found, frame.first_stray()) {
        (Some(action), _) => action,
        (None, Some(stray)) => return Err(Stop::at(stray, UNKNOWN)),
        (None, None) => number::read(frame, background.rolls, scope)?,
    };
    if action.effects.is_empty() && action.namings.is_empty() { Err(frame.stop(UNKNOWN)) } else { Ok(action) }
}
