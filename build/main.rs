//! Turns grammar/sentence.pest into Rust that matches whole terms.
//!
//! The parser that pest_derive writes compares text, and tries every alternative at every word: many times the work.
//! This one numbers the terms, and enters a rule or a sequence only if the next term can start it. It gives the same
//! trees, which a test in src/syntax/english/matcher.rs checks against pest_derive's.

mod grammar;
mod rust;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const GRAMMAR: &str = "grammar/sentence.pest";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={GRAMMAR}");
    let grammar = grammar::Grammar::read(&fs::read_to_string(GRAMMAR)?).map_err(|faults| {
        eprintln!("{faults}");
        format!("{GRAMMAR} has errors")
    })?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("sentence.rs"), rust::module(&grammar))?)
}
