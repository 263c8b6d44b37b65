//! Text to syntax trees, with spans. The only code that sees pest.

pub mod ast;
pub mod brigade;
mod card;
pub mod english;
mod grammar;
mod heading;
mod item;
mod lines;
mod marker;
mod outline;
mod paragraph;
mod recipe;
pub mod reference;
pub mod setting;
mod stray;
pub mod table;
mod usage;

pub use item::split_price;
pub use lines::{Line, text_cells};
pub use outline::outline;
