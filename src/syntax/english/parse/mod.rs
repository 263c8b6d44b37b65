//! Terms to phrases: `matcher` runs the grammar, and the rest lower its tree.

mod claim;
mod limit;
mod lower;
mod matcher;
mod node;
mod number;
mod predicate;
mod unit;

pub use limit::parse_limit;
pub use lower::parse;
