//! A sentence's text to its terms.

mod lexer;
mod scanner;
mod term;
mod token;
mod vocabulary;

pub use lexer::{limit_tokens, senses_of, tokens};
#[cfg(test)]
pub use term::SPELLINGS;
pub use term::Term;
pub use token::{Class, Ratio, Token};
pub use vocabulary::{is_slip_for_state, meant_word};
