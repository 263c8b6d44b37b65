//! A clause to what it does. It is not yet known to whom, or when, and no name is looked up.

mod action;
mod amount;
mod clause;
mod dice;
mod frame;
mod losses;
mod number;
mod offer;
mod permission;
mod quantity;
mod rules;

pub use action::{Action, Naming};
pub use clause::{Background, Stated, read};
pub use dice::faces;
pub use frame::{Frame, Slot};
pub use permission::{mode_named, without_mode};
