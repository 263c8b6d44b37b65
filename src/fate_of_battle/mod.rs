//! The second game: rosters, melee, fire and the roll to close. It shares the layout and the query syntax, and no more.

mod charge;
mod columns;
mod combat;
mod roster;
mod stance;

pub use charge::charge;
pub use columns::{SCHEMA, fields};
pub use combat::{fire, melee};
pub use roster::{Roster, Row, table};
pub use stance::{LINE, STATES, Stance, State};
