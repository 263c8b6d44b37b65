//! Sentences to modifiers, in passes. Each is a folder, and uses only those before it.
//!
//! | Pass | Takes | Gives |
//! | --- | --- | --- |
//! | `clauses` | a sentence's phrases | `Completed` clauses, with what each leaves unsaid filled in |
//! | `effects` | a clause | its `Action`, and the phrases that are left |
//! | `resolve` | an action | a `Draft`: whom it falls on, and when. Only this pass looks names up. |
//! | `link` | an item's sentences | an `Outcome` for each, with lead-ins, "otherwise" and exceptions folded in |
//! | `verdict` | outcomes | a `Verdict` for each sentence, and the advice that goes with it |
//!
//! `limits` reads a limit on an army, which has no need of the passes between.
//!
//! A pass that must guess asks its `Scope`, which notes the doubt. `verdict` then has the item read again the other way.

mod clauses;
mod effects;
mod limits;
mod link;
mod resolve;
mod scope;
mod stop;
mod verdict;

pub use resolve::{Names, RuleNames};
pub use scope::Place;
pub use verdict::{LimitReader, Reader, left_to_players};
