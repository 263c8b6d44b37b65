//! Rule sentences: words to terms, and terms to phrases.

mod ast;
mod lexer;
mod lower;
mod lower_claim;
mod lower_number;
mod lower_predicate;
mod lower_unit;
mod matcher;
mod node;
mod phrase;
mod scanner;
mod term;
mod vocabulary;

pub use ast::*;
pub use lexer::{Ratio, Token, tokens};
pub use lower::parse;
pub use term::Term;
pub use vocabulary::{Class, meant_word};
