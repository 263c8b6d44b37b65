//! Reads the arguments, and adds to clap's errors what a newcomer to the terminal needs.

use std::io::{self, Write};
use std::path::Path;

use clap::Parser;
use clap::error::ErrorKind;

use super::args::Args;
use super::files;
use super::outcome::Status;
use crate::source::text::printable;

/// The error is the status to exit with, once help or a complaint has been printed.
pub fn parse() -> Result<Args, Status> {
    // Windows leaves `*.vfs` for the program to expand.
    let words: Vec<_> = wild::args_os().collect();
    Args::try_parse_from(&words).map_err(|error| {
        // A closed pipe is quiet.
        let _ = error.print();
        let first = words.get(1).map(|word| word.to_string_lossy()).unwrap_or_default();
        if let Some(tip) = tip(error.kind(), &first) {
            let _ = writeln!(io::stderr(), "\n{tip}");
        }
        if error.use_stderr() { Status::Refused } else { Status::Success }
    })
}

fn tip(fault: ErrorKind, command: &str) -> Option<String> {
    let example = match (fault, command) {
        (ErrorKind::InvalidSubcommand, file) if files::has_known_ending(Path::new(file)) => {
            return Some(format!("To check that sheet, type:\n  vfsheet check \"{}\"", printable(file)));
        }
        (ErrorKind::MissingRequiredArgument, "print") => {
            return Some("For example:\n  vfsheet print brunswick -o brunswick.html".to_owned());
        }
        (ErrorKind::UnknownArgument | ErrorKind::MissingRequiredArgument, _) => match command {
            "unit" | "charge" => r#""Line Infantry + Elite, in square""#,
            "fire" => r#""Line Infantry" "Militia, in cover" --distance 6"#,
            "melee" => r#""Heavy Cavalry, assaulting" "Line Infantry""#,
            _ => return None,
        },
        _ => return None,
    };
    Some(format!("Name the file first, and put each unit in double quotes:\n  vfsheet {command} my-army.vfs {example}"))
}
