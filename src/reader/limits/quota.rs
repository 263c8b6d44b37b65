//! How many a clause allows, or asks for.

use super::clause::{Clause, Mood, quota};
use super::counted::is_distributive;
use super::troops::union;
use crate::limits;
use crate::model::{Allowance, Bound, Kind, Quota, Tally, Within};
use crate::reader::stop::Meant;
use crate::source::Span;
use crate::syntax::english::limit::{Amount, Basis, Determiner, Mention, Part, Signal};
use crate::terms::{Arm, Rounding};

impl Clause<'_, '_> {
    /// A plain permission gives a least of 0.
    pub fn quotas(&mut self) -> Meant<Vec<Quota>> {
        let amount = self.frame.take(|part| if let Part::Amount(amount) = part { Some(*amount) } else { None });
        let than = self.frame.take(|part| if let Part::Than(sorts) = part { Some(sorts) } else { None });
        let is_plural = |(_, it): &(usize, &Mention)| it.determiner != Some(Determiner::A);
        let is_compared = amount.is_none()
            && self.frame.has(&[Signal::Not])
            && self.mentions.len() == 2
            && self.mentions.iter().all(is_plural);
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
        } else if let Some((_, other)) =
            self.mentions.pop_if(|(at, _)| is_compared && self.frame.follows(*at, &[Signal::Over]))
        {
            // "may not be greater than the number of infantry"
            self.frame.take_all(&[Signal::Not, Signal::Over]);
            return self.in_ratio(1, Tally::Number(self.resolver.troops(&other.sorts)), Bound::Most);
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
                self.frame.take_all(&[Signal::Must, Signal::Needs, Signal::Only, Signal::Most]);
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
}
