//! All that one edition gives its players.

use rustc_hash::FxHashSet;

use super::change;
use super::pairing::{self, Pair};
use super::record::{self, Key, Kind, Record};
use super::renames::Renames;
use crate::model::Group;
use crate::output::Change;
use crate::source::text;

/// A rule that is renamed may reveal that an option is too, and then a unit that has it.
const ROUNDS: usize = 3;

#[derive(Default)]
pub struct Inventory {
    pub(super) records: Vec<Record>,
    /// The keys of rows that have an error. Their units are neither here nor gone.
    pub(super) broken_rows: Vec<String>,
    /// The words that belong to no record, in order.
    pub(super) prose: Key,
}

impl Inventory {
    pub(super) fn add_prose(&mut self, groups: &[Group]) {
        for group in groups {
            let cells = group.unknown_tables.iter().flatten().flatten();
            self.prose.extend(group.prose.iter().chain(cells).flat_map(|words| record::key(words)));
        }
    }

    pub fn has_same_prose(&self, other: &Self) -> bool {
        record::unmatched(&self.prose, &other.prose).is_empty() && self.prose.len() == other.prose.len()
    }

    pub fn changes_to(&self, new: &Self) -> Vec<Change> {
        // What only follows from a new name is no change, so the old records are given the new names.
        let (mut old, mut renames) = (self.records.clone(), Renames::default());
        let mut pairs = pairing::pair(&old, &new.records);
        for _ in 0..ROUNDS {
            if !renames.learn(pairs.iter().filter_map(|pair| Some((&old[pair.old?], &new.records[pair.new?])))) {
                break;
            }
            old = renames.applied(&self.records, &new.records);
            pairs = pairing::pair(&old, &new.records);
        }
        let shared = [self, new].map(Self::shared_names);
        let change = |pair: &Pair| {
            let (before, after) = (pair.old.map(|at| &old[at]), pair.new.map(|at| &new.records[at]));
            let record = match (before, after) {
                (Some(only), None) if new.is_broken(only) => return None,
                (None, Some(only)) if self.is_broken(only) => return None,
                _ => after.or(before)?,
            };
            let is_shared = shared.iter().any(|names| names.contains(&(record.kind, text::key(&record.name))));
            let group = (is_shared && record.kind != Kind::Limit).then(|| record.group.clone());
            Some((record.kind, Change { group, ..change::between(before, after)? }))
        };
        let mut changes: Vec<_> = pairs.iter().filter_map(change).collect();
        changes.sort_by_key(|(kind, _)| *kind);
        changes.into_iter().map(|(_, change)| change).collect()
    }

    fn is_broken(&self, record: &Record) -> bool {
        const MOST_COMPARED: usize = 1_000;
        let name = text::key(&record.name);
        matches!(record.kind, Kind::Unit | Kind::Leader)
            && self.broken_rows.iter().take(MOST_COMPARED).any(|row| row.starts_with(&name))
    }

    fn shared_names(&self) -> FxHashSet<(Kind, String)> {
        let mut seen = FxHashSet::default();
        let names = self.records.iter().map(|record| (record.kind, text::key(&record.name)));
        names.filter(|name| !seen.insert(name.clone())).collect()
    }
}
