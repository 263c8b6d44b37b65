//! The army builder's side of a sheet.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Sheet, json};

#[wasm_bindgen]
impl Sheet {
    /// The text of a new list on this sheet, if it can have one.
    #[wasm_bindgen(js_name = newList)]
    pub fn new_list(&self, base: &str, limit: Option<u32>) -> Option<String> {
        self.0.new_list(base, limit)
    }

    /// Its brigades and what is in them, or null.
    pub fn muster(&self) -> String {
        json(&self.0.muster())
    }

    /// The units to add or to look up, or null.
    pub fn catalogue(&self, brigade: Option<usize>, search: &str) -> String {
        json(&self.0.catalogue(brigade, search))
    }

    /// The leaders for a brigade, or for the army.
    #[wasm_bindgen(js_name = leadersFor)]
    pub fn leaders_for(&self, brigade: Option<usize>) -> String {
        json(&self.0.leaders_for(brigade))
    }

    /// The options for an entry.
    #[wasm_bindgen(js_name = optionsFor)]
    pub fn options_for(&self, line: usize) -> String {
        json(&self.0.options_for(line))
    }

    /// Its text after an action, or else a string that says why the action cannot be done.
    pub fn edited(&self, action: &str) -> String {
        let action = serde_json::from_str(action).map_err(|_| "That needs a whole number, such as 100.".to_owned());
        action.and_then(|action| self.0.edited(&action)).map_or_else(|reason| json(&reason), |edited| json(&edited))
    }
}
