//! The kinds of thing that an editor lists.

use serde::Serialize;

use crate::syntax::ast::SectionKind;

/// What a [`Completion`](super::Completion) or a [`Symbol`](super::Symbol) is, for its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Of a group, a section, a table or a brigade.
    Heading,
    /// The words before a setting's colon.
    Setting,
    /// What follows that colon, a card's rank, or a warning's code.
    Value,
    /// A unit, or an entry of a list.
    Unit,
    /// A leader.
    Leader,
    /// A unit option.
    Option,
    /// A fate card.
    Card,
    /// A special rule.
    Rule,
    /// Part of a sentence.
    Words,
}

impl Kind {
    pub(super) fn of_items_in(section: SectionKind) -> Self {
        match section {
            SectionKind::Options => Self::Option,
            SectionKind::FateCards => Self::Card,
            _ => Self::Rule,
        }
    }
}
