//! The rule builder, for an author who is stuck: choices from menus make a modifier, and its canonical sentence is the rule.

mod choices;
mod draft;
mod insert;
mod sample;

pub use draft::{Question, RuleDraft};
pub use insert::Meaning;
pub use sample::Sample;
