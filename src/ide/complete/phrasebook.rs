//! The phrases of grammar/phrases.txt, and which of them may come next.

use std::cmp::Reverse;
use std::sync::LazyLock;

use crate::small_sort::SmallSort;
use crate::source::text;
use crate::standard::Genre;
use crate::terms::Arm;

/// A sentence as far as the cursor.
pub struct Typed<'t> {
    pub words: Vec<&'t str>,
    /// The part of a word that follows them.
    pub begun: &'t str,
    /// The words can already be read.
    pub is_whole: bool,
    /// A limit has none.
    pub genre: Option<Genre>,
    /// The rules that it may name.
    pub rules: Vec<&'t str>,
    /// As each follows "is".
    pub states: Vec<&'t str>,
}

struct Group {
    follows: Vec<String>,
    phrases: Vec<String>,
}

static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(|| {
    let mut groups = Vec::<Group>::new();
    let expanded = |line: &str| filled(line, "{arm}", Arm::NAMES);
    let lines = include_str!("../../../grammar/phrases.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(follows) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            groups.push(Group { follows: follows.split(", ").flat_map(expanded).collect(), phrases: Vec::new() });
        } else if let Some(group) = groups.last_mut() {
            group.phrases.extend(expanded(line));
        }
    }
    groups
});

/// What is left of each phrase that fits, from the word begun on. Those that the author is furthest into are first.
pub fn next_words(typed: &Typed<'_>) -> Vec<String> {
    /// No phrase has more words.
    const LONGEST: usize = 16;
    let mut found = Vec::new();
    for overlap in 0..=typed.words.len().min(LONGEST) {
        let (before, within) = typed.words.split_at(typed.words.len() - overlap);
        let may_follow = |pattern: &String| match pattern.as_str() {
            "{limit}" => before.is_empty() && typed.genre.is_none(),
            _ if typed.genre.is_none() => false,
            "{start}" => before.is_empty(),
            "{option}" => before.is_empty() && typed.genre == Some(Genre::Option),
            "{card}" => before.is_empty() && typed.genre == Some(Genre::Card),
            "{comma}" => before.last().is_some_and(|word| word.ends_with(',')),
            "{whole}" => !before.is_empty() && (typed.is_whole || overlap > 0),
            words => {
                words.rsplit(' ').count() <= before.len() && words.rsplit(' ').zip(before.iter().rev()).all(is_alike)
            }
        };
        let groups = GROUPS.iter().filter(|group| group.follows.iter().any(may_follow));
        let phrases =
            groups.flat_map(|group| &group.phrases).flat_map(|it| filled(it, "{rule}", typed.rules.iter().copied()));
        let phrases = phrases.flat_map(|it| filled(&it, "{state}", typed.states.iter().copied()));
        found.extend(phrases.filter_map(|phrase| Some((overlap, rest_of(&phrase, within, typed.begun)?.to_owned()))));
    }
    found.sort_small_by_key(|&(overlap, _)| Reverse(overlap));
    found.into_iter().map(|(_, rest)| rest).collect()
}

fn rest_of<'p>(phrase: &'p str, typed: &[&str], begun: &str) -> Option<&'p str> {
    let rest = typed.iter().try_fold(phrase, |rest, word| {
        rest.split_once(' ').filter(|&(first, _)| is_alike((first, word))).map(|(_, rest)| rest)
    })?;
    text::fold(rest).starts_with(&text::fold(begun)).then_some(rest)
}

fn is_alike((wanted, typed): (&str, &&str)) -> bool {
    let is_number = |word: &str| text::has_digit(word) && !word.contains(char::is_alphabetic);
    let is_same_measure = || wanted.ends_with(text::is_quote) == typed.ends_with(text::is_quote);
    wanted.eq_ignore_ascii_case(typed) || (is_number(wanted) && is_number(typed) && is_same_measure())
}

fn filled<'w>(phrase: &str, gap: &str, words: impl IntoIterator<Item = &'w str>) -> Vec<String> {
    match phrase.split_once(gap) {
        Some((before, after)) => words.into_iter().map(|word| [before, word, after].concat()).collect(),
        None => vec![phrase.to_owned()],
    }
}
