//! Which old record each new one is.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::record::{self, Kind, Record, Weight};
use super::renames::Renames;
use crate::small_sort::SmallSort;
use crate::source::text;

/// Each of the records that are left is compared with each, so past this many they are only added and removed.
const MOST_LIKENED: usize = 200;

/// Places among the old records and the new. At least one is there.
pub struct Pair {
    pub old: Option<usize>,
    pub new: Option<usize>,
}

/// In the new order, and then those that are only old. The surest evidence is used first.
pub fn pair(old: &[Record], new: &[Record]) -> Vec<Pair> {
    let mut pairing = Pairing { old, new, partners: vec![None; new.len()], is_taken: vec![false; old.len()] };
    let name = |record: &Record| text::key(&record.name);
    pairing.by(|record| Some((name(record), text::key(&record.group), record.content(Weight::Prose))));
    pairing.by(|record| Some((name(record), text::key(&record.group), record.is_inherited)));
    pairing.by(|record| Some((name(record), record.content(Weight::Prose), record.is_inherited)));
    pairing.by(|record| Some((name(record), record.is_inherited)));
    // What is renamed may uncover a base's record of its old name, which is another thing.
    pairing.by(|record| {
        let content = Some(record.content(Weight::Prose)).filter(|_| record.kind == Kind::Unit && !record.is_inherited);
        Some((text::key(&record.group), content?))
    });
    pairing.by_likeness(|record| !record.is_inherited);
    pairing.by(|record| Some(name(record)));
    pairing.by_likeness(|_| true);
    pairing.by(|record| Some(record.content(Weight::Prose)).filter(|all| !all.is_empty() && may_be_renamed(record)));
    pairing.by(|record| words(record, &Renames::default()));
    pairing.by(|record| words(record, &Renames::of_own_name(record)));
    pairing.by(|record| (record.kind == Kind::Limit).then_some(&record.group));

    let removed = (0..old.len()).filter(|&at| !pairing.is_taken[at]).map(|at| Pair { old: Some(at), new: None });
    pairing.partners.iter().enumerate().map(|(at, &old)| Pair { old, new: Some(at) }).chain(removed).collect()
}

/// Its text alone, since a new name may change how that is read.
fn words(record: &Record, renames: &Renames) -> Option<Vec<record::Key>> {
    let text = record.field("text").filter(|text| !text.parts.is_empty())?;
    Some(text.parts.iter().map(|part| renames.translated(&part.key)).collect())
}

fn may_be_renamed(record: &Record) -> bool {
    record.kind != Kind::Core
}

struct Pairing<'r> {
    old: &'r [Record],
    new: &'r [Record],
    /// For each new record.
    partners: Vec<Option<usize>>,
    /// For each old one.
    is_taken: Vec<bool>,
}

impl<'r> Pairing<'r> {
    fn left(&self) -> (Vec<usize>, Vec<usize>) {
        let old = (0..self.old.len()).filter(|&at| !self.is_taken[at]);
        (old.collect(), (0..self.new.len()).filter(|&at| self.partners[at].is_none()).collect())
    }

    fn join(&mut self, old: usize, new: usize) {
        if !self.is_taken[old] && self.partners[new].is_none() {
            (self.is_taken[old], self.partners[new]) = (true, Some(old));
        }
    }

    /// Pairs those of one kind that have the same key, in order.
    fn by<K: Eq + Hash>(&mut self, key: impl Fn(&'r Record) -> Option<K>) {
        let key = |record: &'r Record| Some((record.kind, key(record)?));
        let ((old, new), mut waiting) = (self.left(), FxHashMap::<_, VecDeque<_>>::default());
        for (key, at) in old.into_iter().filter_map(|at| Some((key(&self.old[at])?, at))) {
            waiting.entry(key).or_default().push_back(at);
        }
        for at in new {
            if let Some(partner) = key(&self.new[at]).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
                self.join(partner, at);
            }
        }
    }

    /// Pairs those whose names and contents are both nearly the same, the nearest first.
    fn by_likeness(&mut self, is_wanted: fn(&Record) -> bool) {
        let (old, new) = self.left();
        if old.len().max(new.len()) > MOST_LIKENED {
            return;
        }
        let sketches = |records: &'r [Record], left: Vec<usize>| -> Vec<_> {
            left.into_iter()
                .filter(|&at| may_be_renamed(&records[at]) && is_wanted(&records[at]))
                .map(|at| (at, Features::new(&records[at])))
                .collect()
        };
        let (old, new, mut near) = (sketches(self.old, old), sketches(self.new, new), Vec::new());
        for (old_at, before) in &old {
            near.extend(new.iter().filter_map(|(new_at, after)| Some((before.distance(after)?, *old_at, *new_at))));
        }
        near.sort_small();
        near.into_iter().for_each(|(_, old, new)| self.join(old, new));
    }
}

/// What likeness is judged by.
struct Features<'r> {
    kind: Kind,
    name: String,
    words: Vec<String>,
    content: record::Content<'r>,
}

impl<'r> Features<'r> {
    fn new(record: &'r Record) -> Self {
        const MOST_PARTS: usize = 40;
        let (mut words, mut content) = (text::stems(&record.name), record.content(Weight::Prose));
        words.truncate(MOST_PARTS);
        content.truncate(MOST_PARTS);
        Self { kind: record.kind, name: text::key(&record.name), words, content }
    }

    /// The parts and then the words of the name that differ, if they are few enough for one to be the other.
    fn distance(&self, other: &Self) -> Option<(usize, usize)> {
        if self.kind != other.kind {
            return None;
        }
        let [lost, gained] = [(self, other), (other, self)].map(|(a, b)| record::unmatched(&a.words, &b.words).len());
        let is_like_name = lost.min(gained) == 0 || text::is_slip(&self.name, &other.name);
        let most = self.content.len().max(other.content.len());
        let differing = most - (self.content.len() - record::unmatched(&self.content, &other.content).len());
        let is_same = differing == 0 && most > 0;
        (is_same || (is_like_name && differing * 3 <= most)).then_some((differing, lost + gained))
    }
}
