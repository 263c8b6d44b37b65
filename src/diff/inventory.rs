//! All that one edition gives its players.

use rustc_hash::FxHashSet;

use super::change;
use super::figures::Troops;
use super::pairing::{self, Pair};
use super::record::{self, Key, Kind, Record};
use super::renames::Renames;
use crate::model::Group;
use crate::output::Change;
use crate::small_sort::SmallSort;
use crate::source::text;

/// A rule that is renamed may reveal that an option is too, and then a unit that has it.
const ROUNDS: usize = 3;

#[derive(Default)]
pub struct Inventory {
    pub(super) records: Vec<Record>,
    /// The keys of rows that have an error. Their units are not reported as added or removed.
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
        let (mut old, mut later, mut renames) = (self.records.clone(), new.records.clone(), Renames::default());
        let mut pairs = pairing::pair(&old, &later);
        for _ in 0..ROUNDS {
            if !renames.learn(pairs.iter().filter_map(|pair| Some((&old[pair.old?], &later[pair.new?])))) {
                break;
            }
            (old, later) = (renames.undone(&self.records), renames.undone(&new.records));
            pairs = pairing::pair(&old, &later);
        }
        let (shared, groups) = ([self, new].map(Self::shared_names), [self, new].map(Self::groups));
        let own = [self, new].map(|edition| edition.names(|record| !record.is_inherited).collect::<FxHashSet<_>>());
        let troops = Troops::new(old.iter().chain(&later));
        // Between two headings that each edition has only one of, it is the heading that was renamed.
        let has_moved = |before: &Record, after: &Record| {
            let [from, to] = [before, after].map(|record| text::key(&record.group));
            let is_placed = after.kind == Kind::Unit && before.is_inherited == after.is_inherited;
            is_placed && from != to && (groups[1].contains(&from) || groups[0].contains(&to))
        };
        let change = |pair: &Pair| {
            let (before, after) = (pair.old.map(|at| &old[at]), pair.new.map(|at| &later[at]));
            // A base's record that a rename covers or uncovers is the same in both.
            let is_covered = |only: &Record, other: usize| {
                only.is_inherited && own[other].contains(&(only.kind, text::key(&only.name)))
            };
            let record = match (before, after) {
                (Some(only), None) if new.is_broken(only) || is_covered(only, 1) => return None,
                (None, Some(only)) if self.is_broken(only) || is_covered(only, 0) => return None,
                _ => after.or(before)?,
            };
            let is_shared = shared.iter().any(|names| names.contains(&(record.kind, text::key(&record.name))));
            let group = (is_shared && record.kind != Kind::Limit).then(|| record.group.clone());
            let has_moved = before.zip(after).is_some_and(|(before, after)| has_moved(before, after));
            Some((record.kind, Change { group, ..change::between(before, after, has_moved, &troops)? }))
        };
        let mut changes: Vec<_> = pairs.iter().filter_map(change).collect();
        changes.sort_small_by_key(|(kind, _)| *kind);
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
        self.names(|_| true).filter(|name| !seen.insert(name.clone())).collect()
    }

    fn names(&self, is_wanted: fn(&Record) -> bool) -> impl Iterator<Item = (Kind, String)> {
        self.records.iter().filter(move |record| is_wanted(record)).map(|record| (record.kind, text::key(&record.name)))
    }

    fn groups(&self) -> FxHashSet<String> {
        self.records.iter().filter(|record| record.kind == Kind::Unit).map(|unit| text::key(&unit.group)).collect()
    }
}
