//! Whose quantity a clause changes, and which side each unit that it names is on.

mod owner;
mod participant;
mod pronoun;

pub use owner::{Sides, intrinsic, opposite, sides};
pub use participant::Participant;
