//! Text to syntax trees, with spans. The only code that sees pest.

pub mod ast;
mod brigade;
mod card;
pub mod english;
mod grammar;
mod heading;
mod item;
mod lines;
mod outline;
mod paragraph;
pub mod reference;
pub mod setting;
pub mod table;

pub use lines::Line;
pub use outline::outline;
