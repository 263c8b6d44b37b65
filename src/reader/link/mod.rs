//! Clauses and sentences to each other: lead-ins, "otherwise", "instead", exceptions, and the prose between them.

mod clause;
mod discourse;
mod outcome;
mod prose;
mod relation;
mod sentence;

pub use discourse::{Discourse, Line};
pub use outcome::Outcome;
