//! Which of an item's sentences count, and which of those cannot be relied on.

use crate::model::{Item, Sentence};

/// The sentences that say what an item does: its `Means:` lines, if it has any.
pub fn operative(item: &Item) -> impl Iterator<Item = &Sentence> {
    let is_replaced = item.sentences.last().is_some_and(|last| last.means);
    item.sentences.iter().filter(move |sentence| sentence.means || !is_replaced)
}

/// The sentences that may do more, or other, than their modifiers say.
pub fn in_doubt(item: &Item) -> impl Iterator<Item = &Sentence> {
    operative(item).filter(|sentence| sentence.has_prose || !sentence.is_settled())
}
