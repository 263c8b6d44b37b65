//! An action to a draft: the unit that it falls on (`who`), its conditions (`when`), and the things that it names.

mod clause;
mod draft;
mod names;
pub mod narrowing;
mod rule_names;
mod support;
mod when;
mod who;

pub use clause::draft;
pub use draft::Draft;
pub use names::Names;
pub use rule_names::RuleNames;
pub use when::overridden;
