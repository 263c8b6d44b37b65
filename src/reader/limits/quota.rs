//! How many a clause allows, or asks for.

use super::counted::{self, Holders, is_distributive};
use super::frame::{BOUNDS, Frame, VERBS};
use super::troops::{Resolver, all_but, union};
use crate::limits;
use crate::model::{Allowance, Bound, Kind, Quota, Tally, Troops, Within};
use crate::reader::stop::Meant;
use crate::source::Span;
use crate::syntax::english::Ratio;
use crate::syntax::english::limit::{Amount, Basis, Determiner, Mention, Part, Signal};
use crate::terms::{Arm, Rounding};

/// What a clause is to its sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Rule,
    /// The rule of a sentence that has a condition.
    Conditional,
    /// "if it has 2 Guard units"
    Condition,
}

type Mentions<'c> = Vec<(usize, &'c Mention)>;

pub struct Clause<'c, 'r> {
    pub frame: Frame<'c>,
    pub mentions: Mentions<'c>,
    pub holders: Holders,
    pub within: Within,
    pub mood: Mood,
    pub resolver: &'r Resolver<'r>,
}

pub fn quota(within: &Within, troops: Troops, bound: Bound, count: i64) -> Quota {
    Quota { within: within.clone(), tally: Tally::Number(troops), bound, allowance: Allowance::Fixed(count) }
}

impl<'c, 'r> Clause<'c, 'r> {
    /// `usual` is where it counts if it does not say.
    pub fn new(mut frame: Frame<'c>, usual: &Within, mood: Mood, resolver: &'r Resolver<'r>) -> Meant<Self> {
        let holders = counted::holders(&mut frame, resolver)?;
        let within = holders.within.clone().unwrap_or_else(|| usual.clone());
        Ok(Self { mentions: frame.take_mentions(), frame, holders, within, mood, resolver })
    }

    /// A plain permission gives a least of 0.
    pub fn quotas(&mut self) -> Meant<Vec<Quota>> {
        let amount = self.frame.take(|part| if let Part::Amount(amount) = part { Some(*amount) } else { None });
        let than = self.frame.take(|part| if let Part::Than(sorts) = part { Some(sorts) } else { None });
        let is_unique = self.frame.take_one(Signal::Unique);
        if let Some((_, than)) = than.filter(|_| amount.is_none() && self.frame.take_one(Signal::More)) {
            let of = Tally::Number(self.resolver.troops(than));
            let is_denied = self.frame.take_one(Signal::Not);
            return if is_denied {
                self.in_ratio(1, of, Bound::Most)
            } else {
                self.frame.stop("say which is the most")
            };
        } else if let Some((at, _)) = than {
            return self.frame.misfit(at);
        } else if self.frame.take_one(Signal::AsMany) {
            return self.as_many(amount.map(|(_, amount)| amount));
        }
        match amount {
            Some((at, Amount::Share(share))) => self.share(at, share),
            Some((_, Amount::Points(points))) => self.points(points),
            Some((_, Amount::Count(count))) => {
                let bounds = self.bounds(count == 1)?;
                self.counts(bounds.into_iter().map(|bound| (bound, count)).collect())
            }
            Some((_, Amount::Range(least, most))) => {
                self.frame.take_all(&[Signal::Must, Signal::Needs, Signal::Only]);
                let least = Some((Bound::Least, least)).filter(|_| least > 0);
                self.counts(least.into_iter().chain([(Bound::Most, most)]).collect())
            }
            None if is_unique => {
                let troops = self.troops()?;
                Ok(troops.into_iter().map(|troops| quota(&self.within, troops, Bound::Most, 1)).collect())
            }
            None if self.has_article_for_one() => {
                let bounds = self.bounds(false)?;
                self.counts(bounds.into_iter().map(|bound| (bound, 1)).collect())
            }
            None => self.without_amount(),
        }
    }

    /// "may have a Marshal", "a gun for every 50 points", but not "a unit may be Elite".
    fn has_article_for_one(&self) -> bool {
        let has_per = self.frame.phrases.iter().any(|phrase| matches!(phrase.part, Part::Per { .. }));
        let is_one = |&(at, mention): &(usize, &Mention)| {
            mention.determiner == Some(Determiner::A) && (has_per || !self.frame.is_subject(at))
        };
        let is_permission =
            self.mood == Mood::Conditional && !has_per && !self.frame.has(&[Signal::Must, Signal::Needs]);
        matches!(&self.mentions[..], [only] if is_one(only)) && !is_permission && !self.frame.has(&[Signal::Not])
    }

    pub fn troops(&mut self) -> Meant<Vec<Troops>> {
        counted::troops(&mut self.frame, &self.mentions, self.resolver)
    }

    fn lots(&mut self, is_least: bool) -> Meant<Vec<Troops>> {
        let each = self.troops()?;
        let list = self.mentions.iter().map(|(_, mention)| &mention.sorts).max_by_key(|sorts| sorts.listed.len());
        Ok(list.map(|list| counted::lots(&mut self.frame, each, list, is_least, self.resolver)).unwrap_or_default())
    }

    /// Which way its number binds. With `is_one`, it says "one" in so many words.
    fn bounds(&mut self, is_one: bool) -> Meant<Vec<Bound>> {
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
        let is_post = |(_, it): &(usize, &Mention)| matches!(self.resolver.troops(&it.sorts).any_of[..], [Kind::Commanders(_)]);
        is_needed.then(|| frame.take_all(&[Signal::Led]));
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

    /// "2 Guard units", "one for every 50 points", "3 of any one unit", "4 brigades"
    fn counts(&mut self, bounds: Vec<(Bound, i64)>) -> Meant<Vec<Quota>> {
        let is_least = bounds.iter().all(|(bound, _)| matches!(bound, Bound::Least | Bound::Over));
        // "Only one may be Elite" is one of something that was named before.
        let is_of_others = matches!(self.mentions[..], [(at, _)] if self.frame.follows(at, &[Signal::Be]));
        let tallies = match self.holders.counted.clone() {
            Some(brigades) => vec![Tally::Brigades(brigades)],
            None if is_of_others && self.frame.amount().is_some_and(|(at, _)| at < self.mentions[0].0) => {
                return self.frame.stop("say what these are some of");
            }
            None if self.counts_copies()? => {
                if bounds.iter().any(|(bound, _)| matches!(bound, Bound::Least | Bound::Over)) {
                    return self.frame.stop("copies of a unit can have a most, but no least");
                }
                self.frame.take_all(&[Signal::Apiece]);
                union(self.troops()?).map(Tally::Copies).into_iter().collect()
            }
            None => self.lots(is_least)?.into_iter().map(Tally::Number).collect(),
        };
        self.bounded(tallies, &bounds)
    }

    fn counts_copies(&mut self) -> Meant<bool> {
        let (frame, is_same) = (&self.frame, self.frame.has(&[Signal::Same]));
        let is_each = frame.amount().is_some() && self.mentions.iter().any(|&it| is_distributive(frame, it));
        let is_broad = |kind: &Kind| matches!(kind, Kind::Units(units) if units.category.as_ref().is_none_or(|it| Arm::named(it.as_str()).is_some()));
        let first =
            self.mentions.first().map(|(_, mention)| (self.resolver.troops(&mention.sorts), mention.sorts.span));
        let is_times = self.frame.take_all(&[Signal::Times]);
        self.frame.take_all(&[Signal::Same]);
        Ok(match first {
            Some((troops, at)) if is_same && troops.any_of.len() > 1 => {
                self.resolver.scope.assume(at, "are counted unit by unit");
                true
            }
            _ if is_same => true,
            _ if is_each && !is_times => return self.frame.stop("a limit counts units, and not what each of them has"),
            Some((troops, at)) if is_times && !is_each && troops.any_of.iter().all(is_broad) => {
                troops.is_every_unit() || self.resolver.scope.pick(at, ["means each of them", "means all together"])
            }
            Some((troops, _)) => is_each && !matches!(troops.any_of[..], [Kind::Leader(_)]),
            None => false,
        })
    }

    fn bounded(&mut self, tallies: Vec<Tally>, bounds: &[(Bound, i64)]) -> Meant<Vec<Quota>> {
        let per = self.frame.take(|part| if let Part::Per { every, of } = part { Some((*every, of)) } else { None });
        let rounding = per.and_then(|_| self.rounding()).unwrap_or(Rounding::Down);
        let mut quotas = Vec::new();
        for (tally, &(bound, count)) in tallies.iter().flat_map(|tally| bounds.iter().map(move |it| (tally, it))) {
            let (bound, allowance) = match (bound, per) {
                _ if count.max(per.map_or(0, |(_, (every, _))| every)) > limits::NUMBER.into() => {
                    return self.frame.stop("this number is too large");
                }
                (Bound::Most | Bound::Least, Some((at, (every, of)))) => {
                    (bound, Allowance::Per { count, every, of: self.basis(of, self.frame.phrases[at].span), rounding })
                }
                (_, Some((at, _))) => return self.frame.misfit(at),
                (Bound::Under, _) if count == 0 => return self.frame.stop("no army has fewer than none"),
                (Bound::Under, _) => (Bound::Most, Allowance::Fixed(count - 1)),
                (Bound::Over, _) => (Bound::Least, Allowance::Fixed(count + 1)),
                _ => (bound, Allowance::Fixed(count)),
            };
            quotas.push(Quota { within: self.within.clone(), tally: tally.clone(), bound, allowance });
        }
        Ok(quotas)
    }

    fn rounding(&mut self) -> Option<Rounding> {
        self.frame.take(|part| if let Part::Rounding(way) = part { Some(*way) } else { None }).map(|(_, way)| way)
    }

    fn basis(&self, written: &Basis, at: Span) -> Tally {
        const READINGS: [&str; 2] = ["is of the brigade's points", "is of the army's limit"];
        match written {
            Basis::Troops(sorts) => Tally::Number(self.resolver.troops(sorts)),
            Basis::Brigades(sorts) => Tally::Brigades(self.resolver.troops(sorts)),
            Basis::Points if self.within != Within::Army && self.resolver.scope.pick(at, READINGS) => Tally::Total,
            Basis::Points | Basis::Limit => Tally::PointsLimit,
            Basis::Spent(sorts) if sorts.listed.is_empty() => Tally::Total,
            Basis::Spent(sorts) => Tally::Points(self.resolver.troops(sorts)),
        }
    }

    /// "at least twice as many infantry as cavalry"
    fn as_many(&mut self, amount: Option<Amount>) -> Meant<Vec<Quota>> {
        let other = self.mentions.pop_if(|(at, _)| self.frame.follows(*at, &[Signal::As]));
        self.frame.take_one(Signal::Times);
        match (
            other.filter(|_| self.frame.take_one(Signal::As)),
            amount.unwrap_or(Amount::Count(1)),
            &self.bounds(false)?[..],
        ) {
            (Some((_, other)), Amount::Count(times), &[bound @ (Bound::Most | Bound::Least)]) => {
                self.in_ratio(times, Tally::Number(self.resolver.troops(&other.sorts)), bound)
            }
            _ => self.frame.stop("say how many may be taken for every so many others"),
        }
    }

    fn in_ratio(&mut self, count: i64, of: Tally, bound: Bound) -> Meant<Vec<Quota>> {
        let allowance = Allowance::Per { count, every: 1, of, rounding: Rounding::Down };
        let quota = |within: &Within, troops| Quota { allowance: allowance.clone(), ..quota(within, troops, bound, 0) };
        Ok(self.lots(false)?.into_iter().map(|troops| quota(&self.within, troops)).collect())
    }

    /// "40 points of cavalry"
    fn points(&mut self, points: i64) -> Meant<Vec<Quota>> {
        let is_spent = self.frame.take_all(&[Signal::Spend, Signal::Cost]);
        let bounds: Vec<_> = self.bounds(false)?.into_iter().map(|bound| (bound, points)).collect();
        let purse =
            self.frame.take(|part| if let Part::Purse { is_limit, .. } = part { Some(*is_limit) } else { None });
        let tallies = match self.mentions[..] {
            [] if purse.is_some_and(|(_, is_limit)| is_limit) && !is_spent => vec![Tally::PointsLimit],
            [] if self.mood == Mood::Condition && !is_spent && self.within == Within::Army => vec![Tally::PointsLimit],
            [] => vec![Tally::Total],
            [first, ..] if is_distributive(&self.frame, first) || self.frame.has(&[Signal::Apiece]) => {
                return self.frame.stop("a limit is on what troops cost together");
            }
            [(at, mention), ..] => {
                if self.frame.has(&[Signal::Cost]) && self.frame.is_subject(at) && !self.frame.has(&[Signal::InTotal]) {
                    self.resolver.scope.assume(mention.sorts.span, "means all of them together");
                }
                self.lots(false)?.into_iter().map(Tally::Points).collect()
            }
        };
        self.bounded(tallies, &bounds)
    }

    /// "half of its units", "25% of the army's points". The share stands at `at`.
    fn share(&mut self, at: usize, Ratio { over, under }: Ratio) -> Meant<Vec<Quota>> {
        let is_spent = self.frame.take_all(&[Signal::Spend, Signal::Cost]);
        let purse =
            self.frame.take(|part| if let Part::Purse { is_limit, .. } = part { Some(*is_limit) } else { None });
        let (bounds, rounding, written) = (self.bounds(false)?, self.rounding(), self.frame.phrases[at].span);
        let is_whole = |&(next, it): &(usize, &Mention)| {
            next == at + 1 && (self.mentions.len() > 1 || it.determiner == Some(Determiner::The))
        };
        let whole = self.mentions.iter().position(is_whole).map(|index| self.mentions.remove(index).1);
        let whole = whole.map(|mention| self.resolver.troops(&mention.sorts));
        let is_percent = self.resolver.scope.text(written).contains(['%', 'c']);
        const READINGS: [&str; 2] = ["is of the points", "is of the number of units"];
        let is_of_points = match (&whole, purse.is_some() || is_spent) {
            _ if over > under || under > limits::NUMBER.into() => return self.frame.misfit(at),
            // "1/50 points" is one for every 50.
            (_, true) if under > 20 && !is_percent => return self.frame.misfit(at),
            (whole, true) if self.mentions.len() > 1 || whole.as_ref().is_some_and(|it| !it.is_every_unit()) => {
                return self.frame.stop("a share of points is of all the points");
            }
            (_, true) => true,
            (Some(_), false) => false,
            (None, false) if self.resolver.scope.text(written).contains(" in ") => false,
            (None, false) if is_percent => self.resolver.scope.pick(written, READINGS),
            (None, false) => !self.resolver.scope.pick(written, [READINGS[1], READINGS[0]]),
        };
        let (whole, mut quotas) = (whole.unwrap_or_else(Troops::every_unit), Vec::new());
        for part in self.lots(false)? {
            let (tally, of) = match self.resolver.both(&whole, &part) {
                _ if is_of_points && purse.is_some_and(|(_, is_limit)| is_limit) => {
                    (Tally::Points(part), Tally::PointsLimit)
                }
                _ if is_of_points => (Tally::Points(part), Tally::Total),
                Some(part) => (Tally::Number(part), Tally::Number(whole.clone())),
                None => return self.frame.stop("a share must be a part of what it is taken from"),
            };
            let allowance = Allowance::Share { over, under, of, rounding };
            let quota = |&bound| Quota {
                within: self.within.clone(),
                tally: tally.clone(),
                bound,
                allowance: allowance.clone(),
            };
            quotas.extend(bounds.iter().map(quota));
        }
        Ok(quotas)
    }

    /// A ban, a demand for at least one, or leave to take any number.
    fn without_amount(&mut self) -> Meant<Vec<Quota>> {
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
        (is_needed || self.mood == Mood::Condition).then(|| frame.take_all(&[Signal::Led]));
        let (bound, count) = match () {
            () if is_denied => (Bound::Most, 0),
            () if only.is_some() || (is_needed && self.mentions.len() > 1) => return self.nothing_but(only),
            () if is_needed && first.is_some_and(|it| it.1.determiner == Some(Determiner::Each)) => {
                return frame.stop("say how many must be taken");
            }
            () if is_needed || self.mood == Mood::Condition => (Bound::Least, 1),
            () if self.mentions.len() < 2 && (frame.take_all(&[Signal::Unlimited]) || frame.has(&[Signal::Can])) => {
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

    /// "Only infantry may be taken", "only infantry may be Guard", "all cavalry must be Elite". `only` is where that word is.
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
                all_but([but]).filter(|_| is_quality).and_then(|rest| self.resolver.both(&all, &rest))
            }
            _ => None,
        };
        match banned {
            Some(troops) => Ok(vec![quota(&self.within, troops, Bound::Most, 0)]),
            None => self.frame.stop("say which troops may not be taken"),
        }
    }
}
