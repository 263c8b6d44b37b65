//! What lints find out about a sheet before they judge it. Each answer leans towards "no fault".

mod fieldable;
mod holder;
mod leaning;

pub use fieldable::{fieldable, listed_units};
pub use holder::Holder;
pub use leaning::Leaning;

use crate::model::{Item, Sentence};

/// The sentences that say what an item does: its `Means:` lines, if it has any.
fn operative(item: &Item) -> impl Iterator<Item = &Sentence> {
    let is_replaced = item.sentences.last().is_some_and(|last| last.means);
    item.sentences.iter().filter(move |sentence| sentence.means || !is_replaced)
}

/// The sentences that may do more, or other, than their modifiers say.
pub fn in_doubt(item: &Item) -> impl Iterator<Item = &Sentence> {
    operative(item).filter(|sentence| sentence.has_prose || !sentence.is_settled())
}
