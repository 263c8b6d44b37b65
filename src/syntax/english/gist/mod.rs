//! What can be told of words without parsing them: whether they are prose, where a rule starts, what to set aside.

mod card;
mod list;
mod nickname;
mod preface;
mod prose;
mod qualifier;
mod repair;
mod words;

pub use card::Timing;
pub use list::ListHead;
pub use prose::Bearing;
pub use repair::{Edit, Repair};
pub use words::{Cue, Lexicon, Named, Words};
