//! Modifiers in a situation: a unit as it stands, the odds of an attack, a brigade's fortitude.

mod answer;
mod attack;
mod brigade;
mod dice;
mod explanation;
mod legality;
mod range;
mod rolls;
mod scene;
mod stance;
mod unit;
mod volley;

pub use attack::odds;
pub use brigade::army;
pub use stance::{Stance, query_file};
pub use unit::view;

use crate::diagnostic::Diagnostic;

type Asked<T> = Result<T, Vec<Diagnostic>>;
