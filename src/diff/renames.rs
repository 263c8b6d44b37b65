//! New names, put in the old edition's mouth.

use rustc_hash::{FxHashMap, FxHashSet};

use super::record::{self, Key, Kind, Record};
use crate::model::without_unit;

/// A longer name is not looked for in sentences.
const MOST_WORDS: usize = 8;

#[derive(Default)]
pub struct Renames(FxHashMap<Key, Key>);

impl Renames {
    /// Whether any of these pairs gave it a name that it lacked.
    pub fn learn<'r>(&mut self, pairs: impl Iterator<Item = (&'r Record, &'r Record)>) -> bool {
        let known = self.0.len();
        for (old, new) in
            pairs.filter(|(old, _)| matches!(old.kind, Kind::Unit | Kind::Leader | Kind::Option | Kind::Rule))
        {
            let [old, new] = [old, new].map(|record| without_unit(&record::key(&record.name)).to_vec());
            if old != new {
                self.0.entry(old).or_insert(new);
            }
        }
        self.0.len() > known
    }

    /// A part that the new edition still has is left alone: the old name may be a plain word there.
    pub fn applied(&self, old: &[Record], new: &[Record]) -> Vec<Record> {
        let kept: FxHashSet<_> = new.iter().flat_map(|record| record.content(record::Weight::Wording)).collect();
        let mut records = old.to_vec();
        for field in records.iter_mut().flat_map(|record| &mut record.fields) {
            for part in &mut field.parts {
                if !kept.contains(&(&*field.name, &part.key)) {
                    part.key = self.translated(&part.key);
                }
            }
        }
        records
    }

    fn translated(&self, mut words: &[String]) -> Key {
        let mut translated = Vec::new();
        while !words.is_empty() {
            let name = (1..=words.len().min(MOST_WORDS))
                .rev()
                .find_map(|count| Some((&self.0.get(&words[..count])?[..], count)));
            let (new, count) = name.unwrap_or((&words[..1], 1));
            translated.extend_from_slice(new);
            words = &words[count..];
        }
        translated
    }
}
