//! A limit with no number in it.

use super::clause::{Clause, Mood, quota};
use super::counted;
use super::frame::VERBS;
use super::troops::{all_but, union};
use crate::model::{Allowance, Bound, Kind, Quota, Tally, Troops, Within};
use crate::reader::stop::Meant;
use crate::syntax::english::limit::{Determiner, Mention, Signal};

impl Clause<'_, '_> {
    /// A ban, a demand for at least one, or leave to take any number.
    pub fn without_amount(&mut self) -> Meant<Vec<Quota>> {
        let frame = &mut self.frame;
        let only =
            frame.position(&[Signal::Only]).filter(|_| self.mood != Mood::Conditional || frame.has(&[Signal::Must]));
        let (is_denied, is_needed) = (frame.take_one(Signal::Not), frame.take_all(&[Signal::Must, Signal::Needs]));
        let first = self.mentions.first().copied();
        let has_subject = first.is_some_and(|(at, _)| frame.is_subject(at));
        // "It may not be Elite" and "Artillery may not form a brigade" are about something else.
        let is_of_holder = first.is_some_and(|(at, _)| !has_subject && frame.follows(at, &[Signal::Be]));
        let is_of_it =
            frame.has(&[Signal::It]) && first.is_some_and(|(_, it)| it.sorts.listed.iter().all(|it| it.is_held()));
        let is_placed = self.holders.brigade_at.zip(first).is_some_and(|(brigade, (at, _))| at < brigade);
        let is_any_brigade = self.within == Within::Brigade(Troops::every_unit());
        if is_of_holder
            || is_of_it
            || (is_denied && (is_needed || only.is_some()))
            || (is_placed && (!is_denied || is_any_brigade))
        {
            return frame.stop("say how many may be taken");
        }
        if is_needed || self.mood == Mood::Condition {
            frame.take_all(&[Signal::Led]);
        }
        let (bound, count) = match () {
            () if is_denied => (Bound::Most, 0),
            () if only.is_some() || (is_needed && self.mentions.len() > 1) => return self.nothing_but(only),
            () if is_needed && first.is_some_and(|it| it.1.determiner == Some(Determiner::Each)) => {
                return frame.stop("say how many must be taken");
            }
            () if is_needed || self.mood == Mood::Condition => (Bound::Least, 1),
            () if self.mentions.len() < 2
                && (frame.take_all(&[Signal::Unlimited]) || frame.has(&[Signal::Can, Signal::Only])) =>
            {
                (Bound::Least, 0)
            }
            () => return frame.stop("say how many may be taken"),
        };
        let tallies = match self.holders.counted.clone() {
            Some(brigades) if brigades.is_every_unit() => return self.frame.stop("say how many brigades there may be"),
            Some(brigades) => vec![Tally::Brigades(brigades)],
            None if count == 0 => union(self.troops()?).map(Tally::Number).into_iter().collect(),
            None => {
                let each = self.troops()?;
                let is_all = self.frame.take_all(&[Signal::Both]) || self.mentions[0].1.sorts.has_and;
                (if is_all { each } else { union(each).into_iter().collect() }).into_iter().map(Tally::Number).collect()
            }
        };
        let quota = |tally| Quota { within: self.within.clone(), tally, bound, allowance: Allowance::Fixed(count) };
        Ok(tallies.into_iter().map(quota).collect())
    }

    /// "Only infantry may be taken", "only infantry may be Guard", "the general must be a Marshal". `only` is where that word is.
    fn nothing_but(&mut self, only: Option<usize>) -> Meant<Vec<Quota>> {
        self.frame.take_one(Signal::Only);
        let troops = |(_, mention): (usize, &Mention)| self.resolver.troops(&mention.sorts);
        let banned = match self.mentions[..] {
            [one @ (at, _)] if !self.frame.is_subject(at) || only < Some(at) || !self.frame.has(&VERBS) => {
                let own = if let Within::Brigade(own) = &self.within { Some(own.clone()) } else { None };
                all_but(own.filter(|own| !own.is_every_unit()).into_iter().chain([troops(one)]))
            }
            [first @ (first_at, _), second @ (at, _)] if only.is_none_or(|only| only < first_at) => {
                let (subject, quality) = (troops(first), troops(second));
                let is_quality = counted::describes(&mut self.frame, at, &quality, self.resolver);
                let (all, but) = if only.is_some() { (quality, subject) } else { (subject, quality) };
                let is_rank = |kind: &Kind| matches!(kind, Kind::Leader(_));
                match all.any_of[..] {
                    _ if !is_quality => None,
                    [Kind::Commanders(_)] if but.any_of.iter().all(is_rank) && but.except.is_empty() => {
                        Some(Troops { except: [all.except, but.any_of].concat(), any_of: all.any_of })
                    }
                    _ => all_but([but]).and_then(|rest| self.resolver.both(&all, &rest)),
                }
            }
            _ => None,
        };
        match banned {
            Some(troops) => Ok(vec![quota(&self.within, troops, Bound::Most, 0)]),
            None => self.frame.stop("say which troops may not be taken"),
        }
    }
}
