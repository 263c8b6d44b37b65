//! Terms to phrases: `matcher` runs the grammar, and the rest lower its tree.

mod claim;
mod lower;
mod matcher;
mod node;
mod number;
mod predicate;
mod unit;

pub use lower::parse;
