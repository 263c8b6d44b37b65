//! How far each sentence can be trusted, and what to ask its author.

mod accounting;
mod advice;
mod judge;
mod limit;
mod means;
mod reader;
mod trial;

pub use limit::LimitReader;
pub use means::left_to_players;
pub use reader::Reader;
