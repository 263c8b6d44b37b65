//! The commands and their flags, with the help for each.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Parser, Subcommand, ValueEnum};

use super::files;
use super::outcome::Status;
use crate::source::text::printable;

const UNITS: &str = "\
A unit is written \"Name + Option + Option, state, state\". The states of Valour & Fortitude:
  in line (the default), in attack column, in march column, in square, in open order,
  in cover, garrison, assaulting, fighting back, shaken, flanked, with N losses,
  using RULE, assuming RULE, playing CARD";

/// Checks Valour & Fortitude army sheets, prices units and works out exact odds.
#[derive(Parser)]
#[command(name = "vfsheet", version, arg_required_else_help = true)]
#[command(after_help = "Start with:\n  vfsheet check brunswick.vfs\n\n\
A FILE may be text, Word (.docx), OpenDocument (.odt, .ods), Excel (.xlsx) or PDF.\n\
It may also be - for standard input, or one of the built-in sheets:\n\
\x20 french, british, spanish, common (third edition); allies, portuguese, brunswick (first edition).\n\
Exit status: 0 for success, 1 for an error in a sheet or a query, 2 for a wrong call or a file that cannot be used.")]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    /// How to print the result
    #[arg(long, global = true, value_enum, default_value = "text")]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Game {
    ValourAndFortitude,
    FateOfBattle,
}

// Deferred, so that a run sets up the arguments of one command only.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Find the mistakes in sheets, army lists and rosters
    #[command(after_help = "Example:\n  vfsheet check brunswick.vfs")]
    Check {
        /// Files, or folders to search for .vfs files
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Fail on warnings too
        #[arg(long)]
        strict: bool,
        /// Mend what is certain, such as a misspelt rule; never a price
        #[arg(long)]
        fix: bool,
        /// Write a copy of a Word document, with each problem as a comment to answer in the margin
        #[arg(long, value_name = "COPY.docx", conflicts_with = "fix")]
        comments: Option<PathBuf>,
    },
    /// Go through a sheet's guesses, and confirm or correct each with a Means: line
    #[command(after_help = "Example:\n  vfsheet review brunswick\n\n\
Answer each with a reading's number, t to type your own, s to skip or q to quit, and then Enter.\n\
With no terminal, the same answers are read from standard input, one to a line.")]
    Review {
        file: PathBuf,
        /// For a Word document: the copy to write, with each answer as a comment
        #[arg(short, long, value_name = "COPY.docx")]
        output: Option<PathBuf>,
    },
    /// Print the typed sheet as JSON
    #[command(after_help = "Example:\n  vfsheet compile portuguese")]
    Compile { file: PathBuf },
    /// Show what was understood: each unit's recipe, and each sentence's reading
    #[command(after_help = "Example:\n  vfsheet show brunswick")]
    Show { file: PathBuf },
    /// Align the tables of sheets in place, keeping every word and comment
    #[command(after_help = "Example:\n  vfsheet fmt my-army.vfs")]
    Fmt {
        /// Files, or folders to search for .vfs files
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Change nothing, and fail if a change is due
        #[arg(long)]
        check: bool,
    },
    /// Write the text of a Word, OpenDocument, Excel or PDF file as a sheet to edit; never overwrites
    #[command(after_help = "Example:\n  vfsheet import my-army.docx")]
    Import {
        file: PathBuf,
        /// The sheet to write, or - for standard output; without it, FILE with the ending .vfs
        #[arg(short, long, value_name = "OUT.vfs")]
        output: Option<PathBuf>,
    },
    /// Write a sheet to start from; never overwrites
    #[command(after_help = "Example:\n  vfsheet new my-army.vfs")]
    New {
        file: PathBuf,
        /// Copy a built-in sheet: french, british, spanish, allies, portuguese or brunswick
        #[arg(long, value_name = "SHEET", conflicts_with = "game")]
        from: Option<String>,
        /// Write the questions that the rulebook would settle, to fill in and give to --house
        #[arg(long, conflicts_with_all = ["from", "game"])]
        core: bool,
        /// The game to start a sheet for
        #[arg(long, value_enum, default_value = "valour-and-fortitude")]
        game: Game,
    },
    /// Give the reason for an error or a warning, with examples; alone, list them all
    #[command(after_help = "Example:\n  vfsheet explain points-mismatch")]
    Explain { code: Option<String> },
    /// Show one unit with its options, in a situation
    #[command(after_help = format!("Example:\n  vfsheet unit allies \"Line Infantry + Guard, in square\"\n\n{UNITS}"))]
    Unit {
        #[command(flatten)]
        sheet: SheetArgs,
        unit: String,
    },
    /// Work out the exact odds of a fire attack
    #[command(after_help = format!("Example:\n  vfsheet fire allies \"Field Artillery\" \"Militia, in cover\" --distance 10\n\n{UNITS}"))]
    Fire {
        #[command(flatten)]
        attack: AttackArgs,
        /// In inches, or as the sheet's Distances setting has it; without it the shot is at full range
        #[arg(long, value_name = "N", value_parser = inches)]
        distance: Option<f64>,
        /// Repeat the volley on the same target, up to 20 times in all
        #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = volleys)]
        times: Option<u32>,
    },
    /// Work out the exact odds of a melee attack
    #[command(after_help = format!("Example:\n  vfsheet melee brunswick \"Waterloo: Uhlans, assaulting\" \"Lieb Infantry\"\n\n{UNITS}"))]
    Melee {
        #[command(flatten)]
        attack: AttackArgs,
    },
    /// Work out a whole melee: who wins, and who routs
    #[command(after_help = format!("Example:\n  vfsheet fight allies \"Heavy Cavalry, assaulting\" \"Line Infantry, in square\"\n\n{UNITS}"))]
    Fight {
        #[command(flatten)]
        attack: AttackArgs,
        /// A unit that supports the target when it fights back; give it once for each
        #[arg(long, value_name = "UNIT")]
        target_support: Vec<String>,
    },
    /// Say whether units are worth their points
    #[command(after_help = "Example:\n  vfsheet balance brunswick")]
    Balance {
        #[command(flatten)]
        sheet: SheetArgs,
        /// Units to price, as in "Line Infantry + Elite"; without any, all of the sheet's own
        #[arg(value_name = "UNIT")]
        units: Vec<String>,
        /// Go by this sheet's prices; for two army lists, say whether they are a fair match
        #[arg(long, value_name = "FILE")]
        against: Option<PathBuf>,
    },
    /// Work out Fate of Battle's roll to close
    #[command(after_help = "Example:\n  vfsheet charge roster.vfs \"Fusiliers, in light cover\"")]
    Charge { file: PathBuf, unit: String },
    /// Price an army list, with each brigade's modifiers
    #[command(after_help = "Example:\n  vfsheet army my-list.vfs")]
    Army {
        #[command(flatten)]
        sheet: SheetArgs,
    },
    /// Say what changed for the players between two editions of a sheet
    #[command(after_help = "Example:\n  vfsheet diff club-v1.docx club-v2.docx --list my-list.vfs")]
    Diff {
        old: PathBuf,
        new: PathBuf,
        /// An army list to price under both; give it once for each
        #[arg(long, value_name = "LIST")]
        list: Vec<PathBuf>,
    },
    /// Write a sheet, an army list or a roster as a web page to print, or as a Word document
    #[command(after_help = "Example:\n  vfsheet print brunswick -o brunswick.html")]
    Print {
        file: PathBuf,
        /// The .html or .docx file to write, or - for standard output; one that vfsheet printed is replaced
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Write a card for each unit instead, with its values, loss boxes and rules
        #[arg(long)]
        cards: bool,
        /// Write a page for each player of a list instead, with their brigades and only the rules that they need
        #[arg(long, conflicts_with = "cards")]
        by_player: bool,
        /// Mark in red what has changed since this earlier edition
        #[arg(long, value_name = "OLD", conflicts_with_all = ["cards", "by_player"])]
        since: Option<PathBuf>,
    },
    /// Help an editor while you type, through the Language Server Protocol
    #[command(
        after_help = "Example:\n  vfsheet lsp\n\nYour editor runs this, once you have told it to use it for .vfs files."
    )]
    Lsp {
        /// Some editors add this. Standard input and output are always used.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a script that completes commands in your shell
    #[command(after_help = "Example:\n  vfsheet completions bash")]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(after_help = "Example:\n  vfsheet man")]
    Man,
    /// Print the JSON Schema of --format json
    #[command(after_help = "Example:\n  vfsheet schema")]
    Schema,
}

/// The sheet that a question is about.
#[derive(clap::Args)]
pub struct SheetArgs {
    pub file: PathBuf,
    /// Play under this file's core rules and army rules
    #[arg(long, value_name = "FILE")]
    pub house: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct AttackArgs {
    #[command(flatten)]
    pub sheet: SheetArgs,
    pub attacker: String,
    pub target: String,
    /// A unit that supports the attacker; give it once for each
    #[arg(long, value_name = "UNIT")]
    pub support: Vec<String>,
    /// Take the target from this sheet
    #[arg(long, value_name = "FILE")]
    pub enemy: Option<PathBuf>,
}

fn volleys(written: &str) -> Result<u32, &'static str> {
    written.parse().map_err(|_| "give a number of volleys from 1 to 20, such as 3")
}

fn inches(written: &str) -> Result<f64, &'static str> {
    let number = written.trim_end_matches(['"', '″', '”']).trim_end_matches("in").trim().parse();
    number
        .ok()
        .filter(|inches: &f64| inches.is_finite() && *inches >= 0.0)
        .ok_or("give a number of inches, such as 12 or 7.5")
}

/// Reads the arguments. On failure it prints the help or the error, and returns the status to exit with.
pub fn parse() -> Result<Args, Status> {
    // Windows leaves `*.vfs` for the program to expand.
    let words: Vec<_> = wild::args_os().collect();
    Args::try_parse_from(&words).map_err(|error| {
        // A closed pipe is not an error.
        let _ = error.print();
        let first = words.get(1).map(|word| word.to_string_lossy()).unwrap_or_default();
        if let Some(tip) = tip(error.kind(), &first) {
            let _ = writeln!(io::stderr(), "\n{tip}");
        }
        if error.use_stderr() { Status::Refused } else { Status::Success }
    })
}

/// What a newcomer to the terminal needs, beyond clap's own error.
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
