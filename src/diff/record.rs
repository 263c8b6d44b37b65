//! One unit, rule or setting, in a form that can be compared whatever its kind.

use crate::model::Group;
use crate::output::FieldValue;
use crate::small_sort::SmallSort;
use crate::source::text;
use crate::syntax::setting;
use crate::terms::Amount;

/// In the order that they are reported.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Core,
    Unit,
    Leader,
    Option,
    Rule,
    Card,
    Limit,
    Brigade,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["core", "unit", "leader", "option", "rule", "card", "limit", "brigade"][self as usize]
    }
}

/// Words without their case, accents, plurals or punctuation.
pub type Key = Vec<String>;

pub fn key(words: &str) -> Key {
    let mut key = Vec::new();
    for word in text::words(words) {
        let bare = word.trim_start_matches('(');
        let is_negative = bare.strip_prefix(text::is_dash).is_some_and(|rest| rest.starts_with(char::is_numeric));
        key.extend(is_negative.then(|| "-".to_owned()));
        key.extend(word.matches(['<', '>', '≤', '≥', '×', '÷', '%']).map(String::from));
        key.extend(text::stems(word));
        // "30+" and "5+" say more than their digits.
        key.extend(word.trim_end_matches(['.', ',', ')']).ends_with('+').then(|| "+".to_owned()));
    }
    key
}

#[derive(Clone)]
pub struct Record {
    pub kind: Kind,
    pub name: String,
    /// What tells it from another of the same name.
    pub group: String,
    /// It is a base's, and not the edition's own.
    pub is_inherited: bool,
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub value: FieldValue,
    /// One for each part of a list, and one for any other value that is not missing.
    pub parts: Vec<Part>,
}

#[derive(Clone)]
pub struct Part {
    pub key: Key,
    pub weight: Weight,
}

/// What it means for a part to differ.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Its effect is in another field, or it has none.
    Wording,
    /// It is for the players to read, and may have an effect.
    Prose,
    Effect,
}

impl Field {
    fn single(name: &str, value: FieldValue) -> Self {
        let part =
            (value != FieldValue::Missing).then(|| Part { key: key(&value.to_string()), weight: Weight::Effect });
        Self { name: name.to_owned(), value, parts: Vec::from_iter(part) }
    }

    pub fn number(name: &str, number: impl Into<Option<i64>>) -> Self {
        Self::single(name, number.into().map_or(FieldValue::Missing, FieldValue::Number))
    }

    pub fn inches(name: &str, distance: Option<Amount>) -> Self {
        match distance {
            Some(distance) if distance.as_f64().fract() != 0.0 => {
                Self::single(name, FieldValue::Fraction(distance.as_f64()))
            }
            whole => Self::number(name, whole.map(Amount::whole)),
        }
    }

    pub fn text(name: &str, text: &str) -> Self {
        Self::single(name, if key(text).is_empty() { FieldValue::Missing } else { FieldValue::Text(text.to_owned()) })
    }

    pub fn list(name: &str, parts: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::weighed(name, parts.into_iter().map(|part| (part.to_string(), Weight::Effect)))
    }

    pub fn weighed(name: &str, parts: impl IntoIterator<Item = (String, Weight)>) -> Self {
        let (parts, texts) = parts.into_iter().map(|(text, weight)| (Part { key: key(&text), weight }, text)).unzip();
        Self { name: name.to_owned(), value: FieldValue::List(texts), parts }
    }

    /// The cells of the row on this line that are in the author's own columns.
    pub fn remarks(group: &Group, line: usize) -> impl Iterator<Item = Self> {
        group.remarks.get(&line).into_iter().flatten().map(|(title, cell)| Self::text(&text::fold(title), cell))
    }

    /// For a value of which only some counts, as the number does in "3 camels".
    pub fn compared_as(mut self, meaning: &str) -> Self {
        self.parts.iter_mut().for_each(|part| part.key = vec![meaning.to_owned()]);
        self
    }
}

/// The parts of a record, each with its field's name, in an order that does not depend on the file's.
pub type Content<'r> = Vec<(&'r str, &'r Key)>;

impl Record {
    pub fn new(kind: Kind, name: &str, group: &str, fields: Vec<Field>) -> Self {
        Self { kind, name: name.to_owned(), group: group.to_owned(), is_inherited: false, fields }
    }

    pub fn setting(key: setting::Key, value: &str) -> Self {
        let field =
            value.parse::<i64>().map_or_else(|_| Field::text("value", value), |number| Field::number("value", number));
        Self::new(Kind::Core, key.name(), "", vec![field])
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// Those of its parts that weigh at least so much.
    pub fn content(&self, least: Weight) -> Content<'_> {
        let mut content = Vec::new();
        for field in &self.fields {
            let parts = field.parts.iter().filter(|part| part.weight >= least);
            content.extend(parts.map(|part| (&*field.name, &part.key)));
        }
        content.sort_small();
        content
    }
}

/// The places in `items` of those that `others` lacks. What is twice in one and once in the other is lacked once.
pub fn unmatched<T: Eq + std::hash::Hash>(items: &[T], others: &[T]) -> Vec<usize> {
    let mut spare = rustc_hash::FxHashMap::<_, isize>::default();
    others.iter().for_each(|other| *spare.entry(other).or_default() += 1);
    let is_lacked = |&at: &usize| {
        let count = spare.entry(&items[at]).or_default();
        *count -= 1;
        *count < 0
    };
    (0..items.len()).filter(is_lacked).collect()
}
