//! The built-in sheets that are compiled ahead of time are what their texts give.

use std::{env, fs};

use vfsheet::{Document, Finder, Found, NoFiles, built_in};

use crate::support::{json, project};

#[test]
fn the_files_are_up_to_date() {
    for (stem, bytes) in vfsheet::precompile() {
        let path = project(&format!("sheets/precompiled/{stem}.bin"));
        if env::var_os("UPDATE_PRECOMPILED").is_some() {
            fs::write(&path, &bytes).unwrap();
        }
        let advice = "UPDATE_PRECOMPILED=1 cargo test precompiled";
        assert!(fs::read(path).unwrap() == bytes, "{stem}.bin is out of date. Run: {advice}");
    }
}

/// Gives each built-in text as a file, with its base as a file too.
struct AsFiles;

impl Finder for AsFiles {
    fn find(&self, _from: &str, path: &str) -> Result<Found, String> {
        let text = built_in(path).ok_or("no such file")?.replace("Based on: common", "Based on: common.vfs");
        Ok(Found::new(path, text.into_bytes()))
    }
}

#[test]
fn a_sheet_is_the_same_on_a_stored_base_as_on_its_text() {
    if env::var_os("UPDATE_PRECOMPILED").is_some() {
        // This build has the old files in it.
        return;
    }
    for (name, unit) in [("allies", "Light Infantry"), ("french", "Line Infantry"), ("spanish", "Cazadores")] {
        let [stored, read] = [("", &NoFiles as &dyn Finder), (".vfs", &AsFiles)].map(|(ending, finder)| {
            let text = format!("MINE\nBased on: {name}{ending}\nGuards = {unit} + Understrength\n");
            let sheet = Document::load("mine.vfs", text.as_bytes(), finder);
            assert!(sheet.diagnostics().is_empty(), "{name}{ending}");
            let answers = [sheet.compile(), sheet.unit("Guards, in square"), sheet.balance(&["Guards"])];
            answers.map(|answer| json(&answer).to_string().replace(".vfs", ""))
        });
        assert_eq!(stored, read, "{name}");
    }
}
