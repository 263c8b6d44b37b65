//! The text sends its reader to a rule, an option or a card that is not there.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::evidence::listed_units;
use crate::diagnostic::{Code, Problem, nearest};
use crate::model::Sheet;
use crate::source::{Span, text};
use crate::wording;

/// Each report takes a search of the file for its place.
const MOST_REPORTED: usize = 50;
const LONGEST_NAME: usize = 8;

/// Each is followed by a reference, as "see" is.
const POINTERS: [&str; 5] = ["see", "refer", "consult", "per", "cf"];
const BEFORE_NAME: [&str; 6] = ["also", "to", "the", "its", "their", "our"];
const KINDS: [&str; 3] = ["rule", "option", "card"];
/// Words that describe a rule, or name a part of a book or of the core game. A name needs some other word.
const NO_NAME: &str = "\
    a above action additional advanced an and any appendix appropriate army assault attack basic below brigade card \
    chapter core cover designer diagram each earlier errata example faq fate fire first following formation \
    fortitude full game garrison general hit house introduction last later leader line list loss main melee message \
    messenger morale move movement next normal note of opposite option optional other overleaf own page phase \
    preceding previous profile rally reinforcement relevant retreat rough rout rule rulebook s same scenario second \
    section shaken sheet shooting sight special standard support table terrain test that these this those unit usual \
    valour";
/// With one of these, a sentence may be pointing out of the sheet.
const ELSEWHERE: [&str; 9] =
    ["sheet", "rulebook", "book", "booklet", "page", "core", "supplement", "scenario", "website"];

/// A passage of the sheet's own, and the line that it starts on, where that is known.
struct Passage<'s> {
    text: &'s str,
    line: Option<usize>,
    /// In a sentence of a rule, a name counts even without a "see". In one that is unread, the reader reports it.
    names_are_rules: bool,
}

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    if sheet.is_partial {
        return Vec::new();
    }
    let items = [&sheet.rules, &sheet.options, &sheet.cards].into_iter().flat_map(|items| items.iter());
    let sentences = items.filter(|item| sheet.defines(item)).flat_map(|item| &item.sentences);
    let sentences = sentences.map(|it| Passage { text: &it.text, line: Some(it.line), names_are_rules: !it.is_unread });
    let prose =
        sheet.groups.iter().flat_map(|group| &group.prose).chain(sheet.prefaces.iter().flat_map(|it| &it.prose));
    let prose =
        prose.flat_map(|it| it.split_inclusive(". ")).map(|text| Passage { text, line: None, names_are_rules: false });

    let known = LazyCell::new(|| known_names(sheet));
    let is_known = |name: &str| known.contains(&loose_key(name));
    let dangling = sentences.chain(prose).flat_map(|passage| {
        let names = references(&passage).into_iter().filter(|name| !is_known(name));
        let parts = names.flat_map(|name| {
            name.replace(" and ", ", ").replace(" or ", ", ").split(", ").map(str::to_owned).collect::<Vec<_>>()
        });
        parts.filter(|name| is_name(name) && !is_known(name)).map(move |name| (name, passage.line))
    });
    dangling.take(MOST_REPORTED).map(|(name, line)| warn(sheet, &name, line)).collect()
}

/// Published sheets vary in plurals and doubled letters, and no reader is lost by that.
fn loose_key(name: &str) -> Vec<char> {
    let mut stems = text::stems(name);
    stems.retain(|stem| !matches!(stem.as_str(), "the" | "unit"));
    let mut letters: Vec<_> = stems.concat().chars().collect();
    letters.dedup();
    letters
}

fn known_names(sheet: &Sheet) -> FxHashSet<Vec<char>> {
    let sheets = || std::iter::once(sheet).chain(sheet.allies.iter().map(|ally| &**ally));
    let items = sheets().flat_map(|it| it.rules.names().chain(it.options.names()).chain(it.cards.names()));
    let units = listed_units(sheet).map(|unit| unit.name.as_str());
    let headings = sheet.groups.iter().filter_map(|group| group.heading.as_deref());
    items.chain(units).chain(headings).map(loose_key).collect()
}

fn is_name(words: &str) -> bool {
    !text::has_digit(words) && text::stems(words).iter().any(|stem| !NO_NAME.split(' ').any(|word| word == stem))
}

/// A word without the marks round it.
fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

fn is_among(word: &str, words: &[&str]) -> bool {
    let word = bare(word);
    words.iter().any(|it| word.eq_ignore_ascii_case(it))
}

fn is_capitalised(word: &str) -> bool {
    bare(word).starts_with(char::is_uppercase)
}

fn ends_clause(word: &str) -> bool {
    word.ends_with(['.', ')', ';', ':', '!', '?', ']'])
}

/// The names that a passage points to. A list of them is one.
fn references(passage: &Passage<'_>) -> Vec<String> {
    let lower = passage.text.to_ascii_lowercase();
    if !POINTERS.iter().chain(&["rule"]).any(|word| lower.contains(word)) {
        return Vec::new();
    }
    let words: Vec<_> = text::words(passage.text).collect();
    // The "the" of "Eye of the Storm" opens no name.
    let is_inside_name = |at: usize| (at.saturating_sub(2).max(1)..at).any(|before| is_capitalised(words[before]));
    let name_at = |at: usize| {
        let rest = &words[at + 1..];
        if is_among(words[at], &POINTERS) {
            let rest = &rest[rest.iter().take(3).take_while(|word| is_among(word, &BEFORE_NAME)).count()..];
            // "A unit that can see Napoleon" points nowhere.
            let opens_clause = at == 0 || words[at].starts_with('(') || !words[at - 1].ends_with(char::is_alphanumeric);
            let stands_alone = opens_clause && passage.line.is_some() && is_among(words[at], &["see"]);
            before_kind(rest, !opens_clause)
                .or_else(|| after_kind(rest))
                .or_else(|| on_its_own(rest).filter(|_| stands_alone))
        } else if passage.names_are_rules && is_among(words[at], &["the"]) && !is_inside_name(at) {
            before_kind(rest, true)
                .filter(|name| rest.get(name.len()).is_some_and(|kind| is_among(kind, &["rule", "special"])))
        } else {
            None
        }
    };
    let mut names: Vec<_> = (0..words.len()).filter_map(name_at).map(|name| bare(&name.join(" ")).to_owned()).collect();
    names.dedup();
    let points_elsewhere = |pair: &[&str]| is_among(pair[1], &ELSEWHERE) && !is_among(pair[0], &["this", "next"]);
    if !names.is_empty() && words.windows(2).any(points_elsewhere) {
        names.clear();
    }
    names
}

/// "Hedgehog rule", "hedgehog special rule", or "Hedgehog and Square rules". "Weather rules" alone are a rulebook's.
fn before_kind<'w>(words: &'w [&'w str], needs_capitals: bool) -> Option<&'w [&'w str]> {
    let is_kind = |word: &&str| is_among(word, &KINDS) || is_among(word, &["rules"]);
    let end = words.iter().take(LONGEST_NAME + 1).position(is_kind)?;
    let is_special = end > 0 && is_among(words[end - 1], &["special", "fate"]);
    let name = &words[..end - usize::from(is_special)];
    let is_list = name.iter().any(|word| is_among(word, &["and", "or"]));
    let has_capitals = [name.first()?, name.last()?].into_iter().all(|word| is_capitalised(word))
        && name.iter().all(|word| is_capitalised(word) || bare(word).len() <= 3);
    let is_whole = !name.iter().any(|word| ends_clause(word)) && (has_capitals || (!needs_capitals && name.len() <= 2));
    (is_whole && (is_special || is_list || !is_among(words[end], &["rules"]))).then_some(name)
}

/// "rule Hedgehog", or "special rule called Hedgehog".
fn after_kind<'w>(words: &'w [&'w str]) -> Option<&'w [&'w str]> {
    let skipping =
        |words: &'w [&'w str], skipped| &words[usize::from(words.first().is_some_and(|it| is_among(it, skipped)))..];
    let (kind, rest) = skipping(words, &["special"]).split_first()?;
    on_its_own(skipping(rest, &["called", "named", "for"])).filter(|_| is_among(kind, &KINDS) && !ends_clause(kind))
}

/// "Hedgehog)", or "Hedgehog below".
fn on_its_own<'w>(words: &'w [&'w str]) -> Option<&'w [&'w str]> {
    let is_last = |&at: &usize| {
        ends_clause(words[at]) || words.get(at + 1).is_none_or(|next| is_among(next, &["below", "above"]))
    };
    let name = &words[..=(0..words.len().min(LONGEST_NAME)).find(is_last)?];
    name.iter().all(|word| is_capitalised(word) && !is_among(word, &["rules"])).then_some(name)
}

fn warn(sheet: &Sheet, name: &str, line: Option<usize>) -> Problem {
    let (source, shown) = (&sheet.source, wording::clip(name, 60));
    let find = |wanted: &str| {
        let mut lines = (line.unwrap_or(1)..=source.line_count()).map(|number| source.line(number));
        lines.find_map(|line| {
            line.text.find(wanted).map(|at| Span::new(line.start + at, line.start + at + wanted.len()))
        })
    };
    let (exact, sentence) = (find(name), line.map(|line| source.line(line).span()));
    let span = exact.or_else(|| find(text::words(name).next()?)).or(sentence).unwrap_or_default();
    let define =
        format!("write the rule under SPECIAL RULES:\n{}: Say here what it does.", wording::capitalised(&shown));
    let message = format!("This points to \"{shown}\", and the sheet has no such rule");
    let problem = |help: String| Problem { sentence, ..Problem::new(Code::DanglingReference, span, message, help) };
    match nearest(name, sheet.rules.names().chain(sheet.options.names())).first().filter(|_| exact.is_some()) {
        Some(&meant) => problem(format!("Did you mean {meant}? If not, {define}")).suggesting(meant),
        None => problem(format!("Take out the mention, or {define}")),
    }
}
