//! Two editions of a sheet, compared.

use vfsheet::{Answer, Document};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Sheet, json};

#[wasm_bindgen]
impl Sheet {
    /// What changed from this edition to a later one, as the `diagnostics` and the unwrapped `text` of `vfsheet diff`.
    /// It prices those of the `others` that are army lists and draw on either, and frees them all.
    pub fn diff(&self, later: &Sheet, others: Vec<Sheet>) -> String {
        let is_list = |other: &&Document| {
            matches!(other.army().answer, Some(Answer::Army(army)) if !army.brigades.is_empty())
                && matches!(self.0.diff(&later.0, &[other]).answer, Some(Answer::Diff(diff)) if diff.lists.iter().all(|list| list.in_place_of.is_none()))
        };
        let lists: Vec<_> = others.iter().map(|other| &other.0).filter(is_list).collect();
        let report = self.0.diff(&later.0, &lists);
        let text = report.answer.map(|answer| answer.to_text(usize::MAX));
        json(&serde_json::json!({ "diagnostics": report.diagnostics, "text": text }))
    }
}
