//! A club's sheet, and lists that are based on it.

use serde_json::Value;
use vfsheet::{Document, Finder, Found};

use crate::support::{json, load};

const HEAD: &str =
    "CLUB\nBased on: allies\n\nLEADERS  Special Rules  Points\nGeneral of Brigade  -  0\nMarshal  -  10\n\n";

pub fn club_text(rest: &str) -> String {
    format!("{HEAD}{rest}\n")
}

pub fn club(rest: &str) -> Document {
    load(&club_text(rest))
}

struct Club(String);

impl Finder for Club {
    fn find(&self, _: &str, path: &str) -> Result<Found, String> {
        (path == "club.vfs").then(|| Found::new(path, self.0.clone().into_bytes())).ok_or_else(String::new)
    }
}

/// A list on a club's sheet that ends with `rest`.
pub fn list(rest: &str, text: &str) -> Document {
    Document::load("list.vfs", format!("ARMY\nBased on: club.vfs\n{text}\n").as_bytes(), &Club(club_text(rest)))
}

/// Brigades are parted by " | ", and their lines by "; ".
pub fn army(rest: &str, brigades: &str) -> Document {
    let brigades: String =
        brigades.split(" | ").map(|it| format!("\nBRIGADE: One\n{}\n", it.replace("; ", "\n"))).collect();
    list(rest, &format!("Allies: portuguese\nPoints limit: 149\n{brigades}"))
}

/// But for the size of its brigades.
pub fn found(document: &Document) -> Vec<&'static str> {
    document.diagnostics().iter().map(|found| found.code).filter(|code| *code != "brigade-size").collect()
}

pub fn priced(document: &Document) -> Value {
    json(&document.army())
}

/// How these lines under `ARMY LIMITS` are read, in canonical words.
pub fn says(limits: &str) -> String {
    says_in(&club(&format!("ARMY LIMITS\n{limits}")))
}

pub fn says_in(sheet: &Document) -> String {
    let compiled = json(&sheet.compile());
    compiled["limits"].as_array().unwrap().iter().map(|it| it["says"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}
