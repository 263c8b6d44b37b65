//! Fair prices. A unit is measured with the odds engine, and the measures are fitted to prices that are known.

mod appraisal;
mod arena;
mod coverage;
mod fit;
mod likeness;
mod market;
mod postures;

pub use appraisal::appraise;
