//! Whether a clause's number is the most, the least or both.

use super::clause::{Clause, Mood};
use super::frame::{BOUNDS, VERBS};
use crate::model::{Bound, Kind};
use crate::reader::stop::Meant;
use crate::syntax::english::limit::{Amount, Mention, Part, Signal};

impl Clause<'_, '_> {
    /// Which way its number binds. With `is_one`, it says "one" in so many words.
    pub fn bounds(&mut self, is_one: bool) -> Meant<Vec<Bound>> {
        let (frame, scope) = (&mut self.frame, self.resolver.scope);
        let word = BOUNDS.into_iter().find(|&word| frame.take_all(&[word]));
        let is_denied = frame.take_one(Signal::Not);
        let is_waived =
            frame.position(&[Signal::Must, Signal::Needs]).is_some_and(|at| frame.follows(at, &[Signal::Not]));
        let is_needed = frame.take_all(&[Signal::Must, Signal::Needs]);
        let is_only = matches!(word, None | Some(Signal::Most)) && !is_denied && frame.take_all(&[Signal::Only]);
        let is_allowed = frame.has(&[Signal::Can]);
        let at = frame.amount().map_or(frame.span(), |(at, _)| frame.phrases[at].span);
        let is_commander = || self.mentions.iter().any(|(_, it)| !self.resolver.troops(&it.sorts).are_units());
        let is_rate = frame.phrases.iter().any(|it| match &it.part {
            Part::Holder(holder) => holder.link.is_some(),
            // "Two Line Infantry for every Guard unit" is as likely a duty.
            Part::Per { every, .. } => !matches!(frame.amount(), Some((_, Amount::Count(count))) if count > *every),
            _ => false,
        });
        let is_post =
            |(_, it): &(usize, &Mention)| matches!(self.resolver.troops(&it.sorts).any_of[..], [Kind::Commanders(_)]);
        if is_needed {
            frame.take_all(&[Signal::Led]);
        }
        Ok(match (word, is_denied) {
            _ if is_waived => return frame.stop("it sets no limit"),
            (Some(Signal::Most), false) | (Some(Signal::Over), true) => vec![Bound::Most],
            (Some(Signal::Least), false) | (Some(Signal::Under), true) => vec![Bound::Least],
            (Some(Signal::Over), false) if is_needed || self.mood == Mood::Condition => vec![Bound::Over],
            (Some(Signal::Under), false) if !is_allowed => vec![Bound::Under],
            (Some(Signal::Least) | None, true) if !is_needed => vec![Bound::Under],
            (Some(Signal::Exactly), false) if !is_allowed => vec![Bound::Least, Bound::Most],
            (None, false) if is_needed && is_only => match scope.pick(at, ["is the most", "is the exact number"]) {
                true => vec![Bound::Most],
                false => vec![Bound::Least, Bound::Most],
            },
            (None, false) if is_only => vec![Bound::Most],
            (None, false) if self.mood == Mood::Condition => vec![Bound::Least],
            (None, false) if is_needed => {
                match is_one && is_commander() && scope.pick(at, ["is the exact number", "is the least"]) {
                    true => vec![Bound::Least, Bound::Most],
                    false => vec![Bound::Least],
                }
            }
            (None, false) if !is_allowed && self.mentions.iter().any(is_post) => {
                match scope.pick(at, ["is the exact number", "is the most"]) {
                    true => vec![Bound::Least, Bound::Most],
                    false => vec![Bound::Most],
                }
            }
            (None, false) if is_allowed || (is_rate && !frame.has(&VERBS)) => vec![Bound::Most],
            (None, false) if scope.guess(at, ["is the most", "is the least"]) => vec![Bound::Most],
            (None, false) => vec![Bound::Least],
            _ => return frame.stop("say whether this is the most or the least"),
        })
    }
}
