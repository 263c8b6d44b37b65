//! Chances as answers: with their working, and the rules that applied or did not.

mod attack;
mod brigade;
mod explanation;
mod fight;
mod guesses;
mod unit;
mod working;

pub use attack::odds;
pub use brigade::{army, verdict};
pub use fight::fight;
pub use guesses::{guessed_items, guessed_options};
pub use unit::view;
