//! Phrases to clauses: who does what to which quantity, and when. What a clause leaves unsaid comes from its neighbours.

pub mod choice;
mod clause;
mod ellipsis;
pub mod lead_in;
mod phrases;
mod segment;
mod sharing;

pub use clause::{Clause, clauses};
pub use phrases::{die_among, lead_length, mentions_this, rolled_die, subject_at};
pub use sharing::{Completed, Context, Origin, complete};
