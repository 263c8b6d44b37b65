//! The kinds of commander that a sheet prices.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::source::{Name, Span};

/// A longer name is found only when it is written alone.
const MOST_WORDS: usize = 8;

/// A row of a `LEADERS` table.
#[derive(Debug)]
pub struct Leader {
    pub name: Name,
    pub points: i64,
    /// Those that the sheet defines.
    pub rules: Vec<Name>,
    /// The title and the cell of each column but the names, as the author has them.
    pub cells: Vec<(String, String)>,
    pub name_span: Span,
    /// An index into the groups of the sheet that defines it.
    pub group: usize,
}

/// The leaders in force, in order. A later one replaces an earlier of its name.
#[derive(Clone, Debug, Default)]
pub struct Leaders {
    leaders: Vec<Arc<Leader>>,
    by_stems: FxHashMap<Vec<String>, usize>,
}

impl Leaders {
    pub fn insert(&mut self, leader: Leader) {
        let at = *self.by_stems.entry(leader.name.stems().to_vec()).or_insert(self.leaders.len());
        match self.leaders.get_mut(at) {
            Some(earlier) => *earlier = Arc::new(leader),
            None => self.leaders.push(Arc::new(leader)),
        }
    }

    pub fn get(&self, stems: &[String]) -> Option<&Arc<Leader>> {
        self.by_stems.get(stems).map(|&at| &self.leaders[at])
    }

    /// The one with the longest name among these words: Marshal, in "Field Marshal Blücher".
    pub fn among(&self, stems: &[String]) -> Option<&Arc<Leader>> {
        let runs = (1..=MOST_WORDS).rev().flat_map(|length| stems.windows(length));
        [stems].into_iter().chain(runs).find_map(|run| self.get(run))
    }
}

impl std::ops::Deref for Leaders {
    type Target = [Arc<Leader>];

    fn deref(&self) -> &Self::Target {
        &self.leaders
    }
}
