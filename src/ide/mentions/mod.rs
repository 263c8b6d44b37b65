//! Every place where a file names a rule, an option, a card, a unit or a sheet.

mod layout;
mod mention;
mod sentences;

pub use mention::Mention;

use super::view::View;
use crate::small_sort::SmallSort;
use crate::source::Span;

/// Those that touch a span, definitions included, in order.
pub fn within<'d>(view: &View<'d>, span: Span) -> Vec<Mention<'d>> {
    let Some(sheet) = view.sheet else { return Vec::new() };
    let mut found = layout::mentions(view, sheet, span);
    found.extend(sentences::mentions(view, sheet, span));
    found.retain(|mention| mention.span.touches(span));
    found.sort_small_by_key(|mention| mention.span);
    found
}

pub fn at<'d>(view: &View<'d>, cursor: Span) -> Option<Mention<'d>> {
    within(view, cursor).pop()
}
