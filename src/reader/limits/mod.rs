//! A limit on an army, from its phrases to `Restriction`s. It guesses through a `Scope`, as the passes for rules do.
//!
//! | File | Job |
//! | --- | --- |
//! | `frame` | A clause's phrases, each to be spent once |
//! | `troops` | Words to kinds of troops. Only this looks names up. |
//! | `ellipsis` | Parts a sentence at "and", and fills in what each clause leaves unsaid |
//! | `counted`, `clause` | What a clause counts, and where |
//! | `bound`, `share`, `ban`, `quota` | How many of them it allows |
//! | `pairing` | Troops that need, or shut out, others |
//! | `sentence` | Conditions, and the whole |

mod ban;
mod bound;
mod clause;
mod counted;
mod ellipsis;
mod frame;
mod pairing;
mod quota;
mod sentence;
mod share;
mod troops;

pub use sentence::{read, subject};
pub use troops::{Resolver, TroopNames};
