//! The army builder's side of the library.

mod choices;
mod edits;
mod runs;
mod support;
