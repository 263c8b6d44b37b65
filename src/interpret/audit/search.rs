//! The best recipe for one row: equal points first, then equal figures, then the fewest options, then sheet order.

use super::reference::Reference;
use super::sums::Budget;
use super::sums::values;
use crate::interpret::options::{self, Terms};
use crate::interpret::taking;
use crate::model::Profile;
use crate::small_sort::SmallSort;
use crate::source::{Name, Span};
use crate::terms::Quantity;

/// Besides those that give the row's rules.
pub const MOST_OTHERS: usize = 4;

pub type Candidate<'r> = (&'r Reference<'r>, Vec<&'r Terms>);
/// Whether the points differ, whether the figures do, and how many options there are. Less is better.
type Rank = (bool, bool, usize);

pub struct Search<'r> {
    row: &'r Profile,
    /// The row's rules that a recipe must give.
    rules: Vec<Name>,
    pub budget: Budget,
    best: Option<(Rank, Candidate<'r>)>,
}

pub fn in_sheet_order<'r>(taken: impl IntoIterator<Item = &'r Terms>) -> Vec<&'r Terms> {
    let mut taken: Vec<_> = taken.into_iter().collect();
    taken.sort_small_by_key(|terms| terms.index);
    taken
}

/// The first rule that the options so far have yet to add, or to take away.
fn first_need<'n>(base: &'n [Name], wanted: &'n [Name], taken: &[&Terms]) -> Option<&'n Name> {
    let missing =
        wanted.iter().find(|rule| !base.contains(rule) && !taken.iter().any(|terms| terms.grants.contains(rule)));
    missing.or_else(|| {
        base.iter().find(|rule| !wanted.contains(rule) && !taken.iter().any(|terms| terms.drops.contains(rule)))
    })
}

pub fn fits_rules(terms: &Terms, wanted: &[Name]) -> bool {
    terms.grants.iter().all(|rule| wanted.contains(rule)) && !terms.drops.iter().any(|rule| wanted.contains(rule))
}

pub fn goes_with(terms: &Terms, taken: &[&Terms]) -> bool {
    taken.iter().all(|other| other.index != terms.index && options::clash(terms, other).is_none())
}

impl<'r> Search<'r> {
    pub fn new(row: &'r Profile, rules: Vec<Name>, budget: Budget) -> Self {
        Self { row, rules, budget, best: None }
    }

    pub fn rules(&self) -> &[Name] {
        &self.rules
    }

    /// With whether it gives the row's points and figures too.
    pub fn best(&mut self) -> Option<(Candidate<'r>, bool)> {
        self.best.take().map(|(rank, candidate)| (candidate, !rank.0 && !rank.1))
    }

    fn improves(&self, rank: Rank) -> bool {
        self.best.as_ref().is_none_or(|(best, _)| rank < *best)
    }

    /// `None` if the budget ran out.
    pub fn try_reference(&mut self, reference: &'r Reference<'r>) -> Option<()> {
        self.with_givers(reference, &mut Vec::new())
    }

    fn with_givers(&mut self, reference: &'r Reference<'r>, taken: &mut Vec<&'r Terms>) -> Option<()> {
        self.budget.spend(10)?;
        let Some(need) = first_need(&reference.unit.profile.rules, &self.rules, taken).cloned() else {
            return self.with_special(reference, taken, 0, 0);
        };
        for terms in reference.givers.iter().filter(|terms| terms.grants.contains(&need) || terms.drops.contains(&need))
        {
            if fits_rules(terms, &self.rules) && goes_with(terms, taken) {
                taken.push(terms);
                self.with_givers(reference, taken)?;
                taken.pop();
            }
        }
        Some(())
    }

    fn with_special(
        &mut self,
        reference: &'r Reference<'r>,
        taken: &mut Vec<&'r Terms>,
        from: usize,
        count: usize,
    ) -> Option<()> {
        if !self.improves((false, false, taken.len())) {
            return Some(());
        }
        self.with_additive(reference, taken, count)?;
        for (at, terms) in reference.special.iter().enumerate().skip(from).filter(|_| count < MOST_OTHERS) {
            if goes_with(terms, taken) {
                taken.push(terms);
                self.with_special(reference, taken, at + 1, count + 1)?;
                taken.pop();
            }
        }
        Some(())
    }

    fn with_additive(&mut self, reference: &'r Reference<'r>, taken: &[&'r Terms], special: usize) -> Option<()> {
        self.budget.spend(20)?;
        let ordered = in_sheet_order(taken.iter().copied());
        let (have, want) = (reference.values(&ordered), values(self.row));
        if have.iter().zip(&want).any(|(have, want)| have.is_some() != want.is_some()) {
            return Some(());
        }
        let points = self.row.points - reference.count(reference.unit.profile.points, Quantity::Points, &ordered);
        let needed = std::array::from_fn(|at| {
            want.get(at).map_or(points * 100, |want| want.unwrap_or_default().0 - have[at].unwrap_or_default().0)
        });
        let other_figures = reference.figures(&ordered) != (self.row.figures.min, self.row.figures.max);
        let all = |set: &[usize]| {
            taken.iter().copied().chain(set.iter().map(|&at| &reference.additive.options[at])).collect::<Vec<_>>()
        };
        let is_legal = |set: &[usize]| {
            let all = all(set);
            (1..all.len()).all(|at| goes_with(all[at], &all[..at]))
                && reference.values(&in_sheet_order(all.iter().copied())) == want
                && (special == 0 || !cancels(reference, &all[taken.len() - special..]))
                && taking::impossible(
                    &reference.unit.profile,
                    &options::apply(&reference.unit.profile, &in_sheet_order(all), reference.rounding),
                    Span::default(),
                )
                .is_none()
        };
        for (other_points, size) in
            [false, true].into_iter().flat_map(|differ| (0..=MOST_OTHERS - special).map(move |size| (differ, size)))
        {
            let rank = (other_points, other_figures, taken.len() + size);
            if !self.improves(rank) {
                continue;
            }
            if let Some(set) = reference.additive.find(size, needed, !other_points, &mut self.budget, is_legal)? {
                self.best = Some((rank, (reference, in_sheet_order(all(&set)))));
            }
        }
        Some(())
    }
}

/// Whether some of the options together leave the values and figures as they were.
fn cancels(reference: &Reference<'_>, others: &[&Terms]) -> bool {
    (1..1_usize << others.len()).any(|mask| {
        let subset =
            in_sheet_order(others.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1).map(|(_, terms)| *terms));
        reference.values(&subset) == reference.values(&[]) && reference.figures(&subset) == reference.figures(&[])
    })
}
