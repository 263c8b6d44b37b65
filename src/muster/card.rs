//! A unit as a player looks it up: its values, and the text of its rules.

use std::sync::Arc;

use serde::Serialize;

use crate::model::{Item, Sheet, Unit};
use crate::render::print::Article;

/// A unit's values and rules.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Card {
    /// Each with its label, in the order of a table's columns.
    pub values: Vec<(&'static str, String)>,
    /// The names of the rules that its row lists.
    pub listed: Vec<String>,
    /// Those rules, its army's, and all that they may grant. Then its options.
    pub texts: Vec<Text>,
}

/// A rule or an option, in its author's words.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Text {
    /// As the sheet gives it.
    pub name: String,
    /// In order.
    pub paragraphs: Vec<Paragraph>,
}

/// A paragraph, or one bullet.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Paragraph {
    /// Whether it is a bullet.
    pub bullet: bool,
    /// Its sentences.
    pub text: String,
}

impl Card {
    /// `home` is the sheet whose rules it keeps.
    pub(super) fn new(home: &Sheet, unit: &Unit) -> Self {
        let [figures, weapon, fire, melee, tenacity, ..] = unit.profile.cells();
        let rules = home.reachable_rules(unit.profile.rules.iter().chain(home.army_rules()), true);
        let is_told = |option: &&Arc<Item>| rules.iter().any(|rule| rule.name.as_str() == option.short_name());
        let options = unit.options.iter().filter(|option| !is_told(option));
        Self {
            values: vec![
                ("Figures", figures),
                ("Weapon", weapon),
                ("Fire", fire),
                ("Melee", melee),
                ("Tenacity", tenacity),
            ],
            listed: unit.profile.rules.iter().map(ToString::to_string).collect(),
            texts: rules.iter().copied().chain(options).map(|item| Text::new(item)).collect(),
        }
    }
}

impl Text {
    pub(super) fn new(item: &Item) -> Self {
        let blocks = Article::new(item).blocks.into_iter();
        let paragraphs = blocks.map(|block| Paragraph { bullet: block.is_bullet, text: block.text });
        Self { name: item.name.to_string(), paragraphs: paragraphs.collect() }
    }
}
