//! The look of a line: the tests that tell a heading or a name from wrapped text.

use crate::keywords::SectionKind;
use crate::source::{Slice, text};

pub const MOST_NAME_WORDS: usize = 6;

/// Words that open a condition or an instruction far more often than a name.
#[rustfmt::skip]
const RULE_OPENERS: &[&str] = &[
    "this", "these", "it", "its", "they", "their", "if", "when", "whenever", "while", "unless", "in", "on", "at",
    "against", "during", "add", "subtract", "halve", "double", "reroll", "re-roll", "roll", "increase", "reduce",
];
/// Words that open many sentences, and some names too.
#[rustfmt::skip]
const OTHER_OPENERS: &[&str] = &[
    "the", "a", "an", "any", "each", "however,", "otherwise", "you", "enemy", "for", "up", "play", "units", "infantry",
    "cavalry", "artillery",
];
const LABELS: &[&str] = &["means", "note", "nb", "n.b", "example", "for example", "exception", "effect", "cost"];
#[rustfmt::skip]
const ABBREVIATIONS: &[&str] = &[
    "vs.", "v.", "e.g.", "i.e.", "eg.", "ie.", "cf.", "approx.", "incl.", "excl.", "st.", "no.", "nr.", "rgt.", "regt.",
    "gen.", "col.", "lt.", "maj.", "capt.", "sgt.", "mr.", "dr.", "mel.",
];

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a word is one like "of" or "the", which ends no name or sentence and stays in lower case in a title.
#[rustfmt::skip]
fn is_minor(word: &str) -> bool {
    matches!(
        word,
        "a" | "an" | "the" | "of" | "and" | "or" | "to" | "by" | "for" | "from" | "with" | "at" | "its" | "their" | "is"
            | "are" | "has" | "if" | "than" | "vs" | "vs." | "against" | "as" | "de" | "du" | "la" | "le" | "von" | "&"
    ) || (word.bytes().any(|byte| byte.is_ascii_uppercase()) && is_minor(&word.to_ascii_lowercase()))
}

fn opens_with(line: &str, words: &[&str]) -> bool {
    text::words(line).next().is_some_and(|first| is_one_of(first, words))
}

pub fn has_at_most(words: usize, line: &str) -> bool {
    text::words(line).nth(words).is_none()
}

fn first_letter(line: &str) -> Option<char> {
    line.chars().find(|&c| !text::is_quote(c) && !text::is_apostrophe(c) && !matches!(c, '*' | '¡' | '¿'))
}

pub fn starts_in_capital(line: &str) -> bool {
    first_letter(line).is_some_and(|c| c.is_uppercase() || c.is_ascii_digit())
}

/// Whether the first letter is in lower case. A name like "d'Erlon" does not count.
pub fn starts_in_lower_case(line: &str) -> bool {
    let is_name =
        || matches!(line.chars().take(3).collect::<Vec<_>>()[..], [_, '\'' | '’', next] if next.is_uppercase());
    first_letter(line).is_some_and(char::is_lowercase) && !is_name()
}

pub fn is_unpunctuated(line: &str) -> bool {
    !line.ends_with(['.', ',', ';'])
}

/// Whether it is all in capitals, ignoring words with digits such as "v1.0" and "95th".
pub fn is_in_capitals(line: &str) -> bool {
    let letters = || text::words(line).filter(|word| !text::has_digit(word)).flat_map(str::chars);
    !letters().any(|c| c.is_lowercase() && c != 'ß') && letters().filter(|c| c.is_uppercase()).count() >= 3
}

/// Whether a full stop after this word ends a sentence.
pub fn ends_sentence(word: &str) -> bool {
    if word.as_bytes().last().is_some_and(u8::is_ascii_alphanumeric) {
        return false;
    }
    let word = word.trim_end_matches(|c| text::is_quote(c) || text::is_apostrophe(c) || c == ')' || c == '*');
    let is_initial = word.len() == 2 && word.starts_with(|c: char| c.is_ascii_uppercase()) && word.ends_with('.');
    word.ends_with(['.', '!', '?']) && !is_initial && !is_one_of(word.trim_start_matches('('), ABBREVIATIONS)
}

pub fn is_finished(line: &str) -> bool {
    text::words(line).next_back().is_some_and(ends_sentence)
}

/// Whether a line ends where no sentence could. If so, the next line goes on with it, blank lines or not.
pub fn dangles(line: &str) -> bool {
    let mut words = text::words(line).rev();
    let Some(last) = words.next() else { return false };
    // "Stand To" is a name, but "… tests. The" is the start of a sentence.
    let mut is_in_sentence = || starts_in_lower_case(last) || last == "&" || words.next().is_some_and(ends_sentence);
    last.ends_with(',') || (is_minor(last) && is_in_sentence())
}

/// How many words that a title would capitalise are in lower case. Four make a sentence, so the count stops there.
pub fn small_words(line: &str) -> usize {
    text::words(line).filter(|word| starts_in_lower_case(word) && !is_minor(word)).take(4).count()
}

/// Whether these words could be the name of a section, a rule or an option.
pub fn is_name(words: &str) -> bool {
    let opens_sentence = || {
        let has_number = text::words(words)
            .skip(1)
            .any(|word| word.trim_start_matches(['D', '+', '-']).starts_with(|c: char| c.is_ascii_digit()));
        (opens_with(words, RULE_OPENERS) || opens_with(words, OTHER_OPENERS))
            && (has_number || (small_words(words) > 0 && !has_at_most(3, words)))
    };
    starts_in_capital(words)
        && has_at_most(MOST_NAME_WORDS, words)
        && is_unpunctuated(words)
        && words.contains(char::is_alphabetic)
        && !dangles(words)
        && !opens_sentence()
}

/// Like `is_name`, for the places where a line of rule text could pass for one.
pub fn is_item_name(words: &str) -> bool {
    let holds_full_stop = || text::words(words).rev().skip(1).any(|word| word.ends_with('.') && ends_sentence(word));
    let is_die = || matches!(words.trim_start_matches(|c: char| c.is_ascii_digit()), "D3" | "D6" | "D10");
    is_name(words)
        && !(is_label(words) || has_modifier(words) || is_die() || (holds_full_stop() && small_words(words) > 0))
}

/// Whether words before a colon label part of a rule, as in "In line: +1 Fire". "In Reserve: …" names a new rule.
pub fn is_label(words: &str) -> bool {
    is_one_of(words, LABELS) || (small_words(words) > 0 && opens_with(words, RULE_OPENERS))
}

fn is_signed(word: &str) -> bool {
    word.strip_prefix(|c| c == '+' || text::is_dash(c))
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether it has a signed number before any bracket: "Melee +1", but not "Veterans (+2 pts)".
pub fn has_modifier(line: &str) -> bool {
    text::words(line).take_while(|word| !word.starts_with('(')).any(is_signed)
}

/// Whether a line starts like a rule's text: with a word such as "If" or "This", or with a signed number.
pub fn opens_rule_text(line: &str) -> bool {
    (starts_in_capital(line) && opens_with(line, RULE_OPENERS)) || text::words(line).next().is_some_and(is_signed)
}

/// The section that a line would open, if it stands where a heading may.
pub fn section_kind(line: &str) -> Option<SectionKind> {
    let line = line.strip_suffix(':').unwrap_or(line);
    let is_continued = |(_, note): &(&str, &str)| note.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("cont"));
    let bracket = line.strip_suffix(')').and_then(|line| line.rsplit_once('('));
    let line = bracket.filter(is_continued).map_or(line, |(heading, _)| heading);
    if !line.trim_end_matches(text::is_space).ends_with(['s', 'S', 'n', 'N']) {
        return None;
    }
    let mut words = text::words(line).rev();
    let last = words.next()?;
    let is = |word: &str, wanted: &str| word.eq_ignore_ascii_case(wanted);
    let kind = match words.next().unwrap_or_default() {
        _ if is(last, "options") => SectionKind::Options,
        before if is(before, "fate") && is(last, "cards") => SectionKind::FateCards,
        before if is(before, "special") && is(last, "rules") => SectionKind::SpecialRules,
        _ if text::key(last).ends_with("rules") && heads_army_rules(line) => SectionKind::SpecialRules,
        before if is(before, "core") && is(last, "rules") => SectionKind::CoreRules,
        before if heads_limits(before, last, line) => SectionKind::Limits,
        _ => return None,
    };
    (is_in_capitals(line) || is_name(line) || has_at_most(2, line)).then_some(kind)
}

/// Whether a line heads army limits: "RESTRICTIONS" or "French Army Limits",
/// but not "Movement Restrictions" or "No Limits".
fn heads_limits(before: &str, last: &str, line: &str) -> bool {
    let is_of_armies = || is_one_of(before, &["army", "list", "force", "selection", "composition"]);
    if is_one_of(last, &["limits", "restrictions", "limitations"]) {
        let is_pair = || is_one_of(before, &["and", "&"]) && opens_with(line, &["limits", "restrictions", "army"]);
        before.is_empty() || is_of_armies() || is_one_of(before, &["unit", "brigade"]) || is_pair()
    } else {
        last.eq_ignore_ascii_case("composition") && is_of_armies()
    }
}

/// Whether a section's heading says that every unit has its rules.
pub fn heads_army_rules(heading: &str) -> bool {
    let key = text::key(heading.split('(').next().unwrap_or(heading));
    key.ends_with("armyrules") || key.ends_with("armywiderules")
}

/// The name in "By A. Hobbyist".
pub fn credit(line: Slice<'_>) -> Option<Slice<'_>> {
    let first = line.words().next().filter(|first| matches!(first.text, "By" | "BY" | "By:" | "by"))?;
    let name = line.after(first.text.len()).trim();
    let is_date = name.text.starts_with(|c: char| c.is_ascii_digit());
    let is_sentence = small_words(name.text) > 3 || (is_finished(name.text) && small_words(name.text) > 1);
    (!name.is_empty() && !is_date && !is_sentence && has_at_most(12, name.text)).then_some(name)
}

/// A section's heading without the "3." that numbers it.
pub fn without_number(line: &str) -> &str {
    let is_number = |word: &str| word.chars().all(|c| c.is_ascii_digit() || c == '.');
    line.split_once(' ')
        .filter(|(first, rest)| is_number(first) && section_kind(rest).is_some())
        .map_or(line, |it| it.1)
}
