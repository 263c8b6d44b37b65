//! A clause's conditions, as tests of a situation.

mod condition;
mod deed;
mod gather;
mod open_words;
mod predicate;
mod resolver;

pub use gather::{Conditions, conditions, overridden};
pub use resolver::{Resolver, Setting};
