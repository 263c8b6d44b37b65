//! A price as a sum of measures: ridge regression with no negative weight, and with little regard for odd prices.

use std::array::from_fn;

use super::opponents::{MEASURES, Measures};
use crate::small_sort::SmallSort;
use crate::terms::Arm;

/// The measures, a premium for each arm, and what every unit costs.
const TERMS: usize = MEASURES.len() + Arm::ALL.len() + 1;
type Terms = [f64; TERMS];

/// The measures overlap. This shares a price among them, where a handful of units could not say which one earns it.
const RIDGE: f64 = 0.3;
/// Holds an arm's premium at zero if no unit of that arm has a price.
const ARM_RIDGE: f64 = 0.02;
/// Every measure is worth at least this share of a typical price for each standard deviation, so better is dearer.
const LEAST_WEIGHT: f64 = 0.01;
/// A price that is out by more than this share counts for less and less (Huber's loss).
const USUAL_ERROR: f64 = 0.03;
const ROUNDS: usize = 4;

pub struct Sample {
    pub measures: Measures,
    pub arm: Arm,
    pub points: f64,
}

pub struct Fit {
    /// Each measure's lowest value among the samples, and its standard deviation.
    lowest: Measures,
    spread: Measures,
    weights: Terms,
}

impl Fit {
    /// `None` if there is nothing to learn from.
    pub fn new(samples: &[&Sample]) -> Option<Self> {
        let mut prices: Vec<_> = samples.iter().map(|sample| sample.points).collect();
        prices.sort_small_by(f64::total_cmp);
        let typical = *prices.get(prices.len() / 2)?;
        let column = |at: usize| samples.iter().map(move |sample| sample.measures[at]);
        let spread = |at| {
            let mean = column(at).sum::<f64>() / samples.len() as f64;
            let variance = column(at).map(|value| (value - mean).powi(2)).sum::<f64>() / samples.len() as f64;
            if variance > 1e-9 { variance.sqrt() } else { 1.0 }
        };
        let lowest = from_fn(|at| column(at).fold(f64::INFINITY, f64::min));
        let mut fit = Self { lowest, spread: from_fn(spread), weights: [0.0; TERMS] };

        let least: Terms = from_fn(|at| if at < MEASURES.len() { LEAST_WEIGHT * typical } else { 0.0 });
        let rows: Vec<_> =
            samples.iter().map(|sample| (fit.terms(&sample.measures, sample.arm), sample.points)).collect();
        for round in 0..ROUNDS {
            let (mut products, mut targets) = (ridge(), [0.0; TERMS]);
            for (terms, points) in &rows {
                let trust = if round == 0 { 1.0 } else { trust(dot(terms, &fit.weights), *points) * typical * typical };
                products.iter_mut().zip(terms).for_each(|(row, term)| add(row, trust * term, terms));
                add(&mut targets, trust * (points - dot(terms, &least)), terms);
            }
            fit.weights = solve_without_negatives(products, targets)?;
            add(&mut fit.weights, 1.0, &least);
        }
        Some(fit)
    }

    fn terms(&self, measures: &Measures, arm: Arm) -> Terms {
        from_fn(|at| match at.checked_sub(MEASURES.len()) {
            None => (measures[at] - self.lowest[at]) / self.spread[at],
            Some(at) => Arm::ALL.get(at).is_none_or(|each| *each == arm).into(),
        })
    }

    pub fn price(&self, measures: &Measures, arm: Arm) -> f64 {
        dot(&self.terms(measures, arm), &self.weights)
    }

    /// What each measure adds to the price, over the lowest that any priced unit has.
    pub fn parts(&self, measures: &Measures) -> Measures {
        from_fn(|at| self.weights[at] * (measures[at] - self.lowest[at]) / self.spread[at])
    }

    /// How unlike two units play.
    pub fn distance(&self, a: &Measures, b: &Measures) -> f64 {
        (0..MEASURES.len()).map(|at| ((a[at] - b[at]) / self.spread[at]).powi(2)).sum()
    }
}

fn dot(a: &Terms, b: &Terms) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sum: &mut Terms, times: f64, terms: &Terms) {
    sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += times * term);
}

fn ridge() -> [Terms; TERMS] {
    let mut ridge = [[0.0; TERMS]; TERMS];
    let diagonal = [RIDGE; MEASURES.len()].into_iter().chain([ARM_RIDGE; Arm::ALL.len()]);
    diagonal.enumerate().for_each(|(at, penalty)| ridge[at][at] = penalty);
    ridge
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no choice of pivots.
fn solve(mut products: [Terms; TERMS], mut targets: Terms) -> Option<Terms> {
    for pivot in 0..TERMS {
        let (row, target) = (products[pivot], targets[pivot]);
        if row[pivot] <= 0.0 {
            return None;
        }
        for other in (0..TERMS).filter(|&other| other != pivot) {
            let times = -products[other][pivot] / row[pivot];
            add(&mut products[other], times, &row);
            targets[other] += times * target;
        }
    }
    Some(from_fn(|at| targets[at] / products[at][at]))
}

/// Errors count as shares of the price.
fn trust(fitted: f64, points: f64) -> f64 {
    let scale = fitted.max(points);
    (USUAL_ERROR * scale / (fitted - points).abs()).min(1.0) / (scale * scale)
}

/// A measure that would lower the price is given no weight, the worst first, and the rest are fitted again.
fn solve_without_negatives(mut products: [Terms; TERMS], mut targets: Terms) -> Option<Terms> {
    loop {
        let weights = solve(products, targets)?;
        let negative = (0..MEASURES.len()).filter(|&at| weights[at] < 0.0);
        let Some(worst) = negative.min_by(|&a, &b| weights[a].total_cmp(&weights[b])) else { return Some(weights) };
        products[worst] = [0.0; TERMS];
        products.iter_mut().for_each(|row| row[worst] = 0.0);
        (products[worst][worst], targets[worst]) = (1.0, 0.0);
    }
}
