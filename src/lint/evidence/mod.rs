//! What lints find out about a sheet before they judge it. Each answer leans towards "no fault".

mod fieldable;
mod holder;
mod leaning;
mod sentences;

pub use fieldable::{fieldable, listed_units};
pub use holder::Holder;
pub use leaning::Leaning;
pub use sentences::in_doubt;
