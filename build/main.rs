//! Compiles the English that rules are written in, grammar/vocabulary.txt and grammar/sentence.pest, to Rust.
//!
//! | Output | Holds | Included by, in src/syntax/english/ |
//! | --- | --- | --- |
//! | term.rs | an enum of the terms | term.rs |
//! | trie.rs | the vocabulary's forms, word by word | vocabulary.rs |
//! | rules.rs | a function for each rule of the grammar | matcher.rs |

mod grammar;
mod lookahead;
mod matcher;
mod terms;
mod trie;
mod vocabulary;

use std::error::Error;
use std::fmt::Display;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let entries = read("grammar/vocabulary.txt", vocabulary::read)?;
    let terms = terms::all(&entries);
    let grammar = read("grammar/sentence.pest", |text| grammar::read(text, &terms))?;

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("term.rs"), terms::rust(&terms))?;
    fs::write(out.join("trie.rs"), trie::rust(&entries))?;
    Ok(fs::write(out.join("rules.rs"), matcher::rust(&grammar, &terms))?)
}

fn read<T>(path: &str, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={path}");
    Ok(parse(&fs::read_to_string(path)?).map_err(|faults| {
        eprintln!("{faults}");
        format!("{path} has errors")
    })?)
}

fn joined(parts: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}
