//! Checks *Valour & Fortitude* army sheets, prices their units, and works out exact odds from their rules as written.
//!
//! Load a file as a [`Document`], and ask it questions. Each answers with a [`Report`]: the problems found, and an
//! [`Answer`] that is plain data. The library touches no file and no terminal.
//!
//! ```
//! use vfsheet::{Answer, Attack, Document, NoFiles};
//!
//! let text = "MY ARMY
//! Old Hands = Line Infantry + Drilled
//!
//! UNIT OPTIONS
//! Drilled: Infantry may be drilled for 2 points. They get +1 Fire while in line.";
//!
//! let sheet = Document::load("mine.vfs", text.as_bytes(), &NoFiles);
//! assert!(sheet.diagnostics().is_empty());
//!
//! let Some(Answer::Odds(odds)) = sheet.attack(&Attack::fire("Old Hands", "Militia")).answer else { panic!("refused") };
//! assert_eq!((odds.dice, odds.mean_losses), (4, 2.0));
//! ```

mod balance;
mod bounds;
#[cfg(feature = "cli")]
mod cli;
mod convert;
mod diagnostic;
mod diff;
mod fate_of_battle;
mod format;
pub mod game;
mod guess;
pub mod ide;
mod interpret;
mod keywords;
mod lint;
mod logic;
mod model;
pub mod muster;
pub mod output;
mod play;
mod precompiled;
mod prices;
mod query;
mod reader;
mod render;
mod small_sort;
mod source;
mod standard;
mod syntax;
mod terms;
mod topics;
mod wording;
mod workspace;

pub use diagnostic::{Diagnostic, Severity};
/// For the test that writes `sheets/precompiled/`, and no part of the library.
#[doc(hidden)]
pub use interpret::precompile;
pub use model::Reading;
pub use output::{Answer, Report};
pub use source::{Finder, Found, NoFiles, built_in};
#[cfg(feature = "documents")]
pub use workspace::paste_html;
pub use workspace::{Attack, Document};

/// For this crate's own binary, and no part of the library.
#[doc(hidden)]
#[cfg(feature = "cli")]
pub fn run_command_line() -> std::process::ExitCode {
    cli::run()
}
