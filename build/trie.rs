//! The vocabulary as a double-array trie: the node after `node` and `word` is at `node.base + word`, if that place has
//! `node` for its parent. So each word of a sentence costs one look into a small table, which needs no setting up.

use std::collections::{BTreeMap, BTreeSet};

use crate::vocabulary::{Entry, Sense};
use crate::{joined, terms};

#[derive(Default)]
struct Branch {
    /// The entry whose form ends here, counted from 1.
    entry: usize,
    by_word: BTreeMap<usize, Branch>,
}

#[derive(Clone, Copy)]
struct Node {
    parent: usize,
    base: usize,
    entry: usize,
}

pub fn rust(entries: &[Entry]) -> String {
    let words = Vec::from_iter(entries.iter().flat_map(|entry| &entry.forms).flatten().collect::<BTreeSet<_>>());
    let mut root = Branch::default();
    for (index, entry) in entries.iter().enumerate() {
        for form in &entry.forms {
            let ids = form.iter().map(|word| words.partition_point(|known| *known < word));
            ids.fold(&mut root, |branch, id| branch.by_word.entry(id).or_default()).entry = index + 1;
        }
    }
    let mut nodes = vec![None];
    place(&root, 0, usize::from(u16::MAX), &mut nodes);

    let node = |node: &Option<Node>| match node {
        Some(Node { parent, base, entry }) => format!("Node {{ parent: {parent}, base: {base}, entry: {entry} }}"),
        None => "Node::VACANT".to_owned(),
    };
    let senses = |entry: &Entry| format!("&[{}]", joined(entry.senses.iter().map(sense), ", "));
    let mut lone_words: Vec<_> =
        entries.iter().flat_map(|entry| entry.lone_words.iter().map(|word| (word, &entry.senses[0].class))).collect();
    // A slip is looked for only among the words with its initial.
    lone_words.sort_by_key(|(word, _)| word.bytes().next());
    let lone_words = lone_words.iter().map(|(word, class)| format!("({word:?}, Class::{class})"));
    format!(
        "static WORDS: &str = {:?};
        static NODES: &[Node] = &[{}];
        static ENTRIES: &[&[Sense]] = &[&[], {}];
        static LONE_WORDS: &[(&str, Class)] = &[{}];",
        joined(words, " "),
        joined(nodes.iter().map(node), ", "),
        joined(entries.iter().map(senses), ", "),
        joined(lone_words, ", "),
    )
}

/// Puts the branch at `at`, and those that follow it in the first places that are free for all of them.
fn place(branch: &Branch, at: usize, parent: usize, nodes: &mut Vec<Option<Node>>) {
    let words = Vec::from_iter(branch.by_word.keys());
    let is_free = |base: &usize| words.iter().all(|&word| nodes.get(base + word).is_none_or(Option::is_none));
    let base = (1..nodes.len()).find(is_free).unwrap_or(nodes.len());
    let node = Some(Node { parent, base, entry: branch.entry });
    nodes[at] = node;
    for word in words {
        nodes.resize(nodes.len().max(base + word + 1), None);
        nodes[base + word] = node;
    }
    branch.by_word.iter().for_each(|(word, next)| place(next, base + word, at, nodes));
}

fn sense(Sense { term, class, number: (over, under) }: &Sense) -> String {
    let term = terms::name(term);
    format!("Sense {{ term: Term::{term}, class: Class::{class}, number: Ratio {{ over: {over}, under: {under} }} }}")
}
