//! A limit that is a part of the army's units, or of its points.

use super::clause::Clause;
use super::frame::BOUNDS;
use crate::limits;
use crate::model::{Allowance, Quota, Tally, Troops};
use crate::reader::stop::Meant;
use crate::syntax::english::Ratio;
use crate::syntax::english::limit::{Determiner, Mention, Part, Signal};

impl Clause<'_, '_> {
    /// "half of its units", "25% of the army's points". The share stands at `at`.
    pub fn share(&mut self, at: usize, Ratio { over, under }: Ratio) -> Meant<Vec<Quota>> {
        let is_spent = self.frame.take_all(&[Signal::Spend, Signal::Cost]);
        let purse =
            self.frame.take(|part| if let Part::Purse { is_limit, .. } = part { Some(*is_limit) } else { None });
        let (bounds, rounding, written) = (self.bounds(false)?, self.rounding(), self.frame.phrases[at].span);
        let is_whole = |&(next, it): &(usize, &Mention)| {
            let is_next = next > at && self.frame.phrases[at + 1..next].iter().all(|it| it.is(&BOUNDS));
            is_next && (self.mentions.len() > 1 || it.determiner == Some(Determiner::The))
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
}
