//! What came of one sentence, once all of its item has been read.

use crate::diagnostic::Problem;
use crate::model::{Effect, Modifier};
use crate::reader::scope::{Doubt, Scope};
use crate::reader::stop::Meant;
use crate::source::Span;
use crate::syntax::english::Cue;
use crate::terms::Quantity;

#[derive(Clone)]
pub struct Outcome<T = Modifier> {
    pub span: Span,
    pub meaning: Meant<Vec<T>>,
    /// It had a part to play, if only for other sentences.
    pub is_understood: bool,
    /// Some clause of it was left as prose.
    pub has_prose: bool,
    pub doubts: Vec<Doubt>,
    pub warnings: Vec<Problem>,
    /// The words that its reading must show some sign of.
    pub cues: Vec<(Cue, Span)>,
}

impl Outcome {
    pub fn modifiers(&self) -> &[Modifier] {
        self.meaning.as_deref().unwrap_or_default()
    }
}

/// The "(+2 pts)" beside an option's name is its price only if its text gives none, or the author says so.
pub fn count_price_once(outcomes: &mut [Outcome], scope: &Scope<'_>) {
    let price = |modifier: &Modifier| match modifier.effect {
        Effect::Change(Quantity::Points, change) => Some(change),
        _ => None,
    };
    let [first, rest @ ..] = outcomes else { return };
    let [beside_name] = first.modifiers() else { return };
    let in_text: Vec<_> = rest.iter().flat_map(Outcome::modifiers).filter_map(price).collect();
    let is_bracketed = scope.source.slice(first.span).text.starts_with('(');
    let Some(beside_name) = price(beside_name).filter(|_| is_bracketed && !in_text.is_empty()) else { return };
    if in_text.contains(&beside_name) || scope.guess(first.span, ["gives way to the price in the text", "is the price"])
    {
        first.meaning = Ok(Vec::new());
    } else {
        rest.iter_mut().flat_map(|it| &mut it.meaning).for_each(|modifiers| modifiers.retain(|it| price(it).is_none()));
    }
    first.doubts.extend(scope.take_notes().0);
}
