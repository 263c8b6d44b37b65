//! Rule sentences: words to terms (`lex`), terms to phrases (`parse`), and the gist of words that are not parsed (`gist`).
//!
//! No code outside this folder sees a term.

mod ast;
mod gist;
mod lex;
pub mod limit;
mod parse;
mod phrase;

pub use ast::*;
pub use gist::{Bearing, Cue, Edit, Lexicon, ListHead, Named, Repair, Timing, Words};
pub use lex::{Ratio, meant_word};
pub use parse::parse_limit;
