//! What a sheet means: its units, and its options, cards and rules as typed modifiers.

mod army;
mod canonical;
mod category;
mod change;
mod condition;
mod core_rules;
mod item;
mod modifier;
mod sheet;
mod unit;

pub use army::{Army, Brigade, Commander, Entry};
pub use category::{Categories, Category, without_unit};
pub use change::{Change, changed};
pub use condition::{Condition, Fact, Test, Truth};
pub use core_rules::{CoreRules, Tie};
pub use item::{Item, Items, Rank, Reading, Sentence};
pub use modifier::{Effect, Extent, Modifier, Party, Rerolled};
pub use sheet::{Group, Preface, Sheet};
pub use unit::{Audit, Figures, Profile, Recipe, Row, Unit};
