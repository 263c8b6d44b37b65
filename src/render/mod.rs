//! Sheets and answers as people read them.

mod answer;
mod balance;
mod contest;
mod diff;
mod guesses;
mod page;
pub mod print;
pub mod show;
pub mod summary;

#[cfg(feature = "cli")]
pub use page::Page;
