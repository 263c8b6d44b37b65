//! Modifiers in a situation. A `Scene` says which of them hold, `chances` turns those into numbers, and `answers` puts
//! the numbers into words.

mod answers;
mod applied;
mod chances;
mod legality;
mod range;
mod refusal;
mod rolls;
mod scene;
mod stance;
mod values;

pub use answers::{army, fight, guessed_items, guessed_options, odds, verdict, view};
pub use chances::{Attack, Fight, Share, SideChances, Work};
pub use legality::is_legal;
pub use refusal::{Asked, Part, Refusal};
pub use stance::Stance;
