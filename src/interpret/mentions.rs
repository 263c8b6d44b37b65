//! The units, leaders, options, counts and prices that free words name: a heading, a commander's name or a line of prose.

use std::sync::Arc;

use unicode_normalization::char::is_combining_mark;

use crate::model::{Leader, Sheet, Unit, without_unit};
use crate::source::{Slice, text};
use crate::terms::Arm;

/// A longer name is not looked for.
const MOST_NAME_WORDS: usize = 6;
const SMALL_NUMBERS: [&str; 8] = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
/// As stems. What may stand between a count and a name, as in "2 battalions of Militia".
pub const COUNTERS: [&str; 5] = ["unit", "battalion", "regiment", "squadron", "battery"];

#[derive(Clone, Copy)]
pub enum Thing<'s> {
    /// With whether a count stands before it.
    Unit(&'s Unit, bool),
    Leader(&'s Arc<Leader>),
    Option,
    /// "2 x" or "x2"
    Times,
    /// "10 points" or "10pts"
    Price(u64),
}

#[derive(Clone, Copy)]
pub struct Mention<'s, 'a> {
    pub thing: Thing<'s>,
    pub words: Slice<'a>,
    /// The rest of what was searched, on each side.
    pub before: Slice<'a>,
    pub after: Slice<'a>,
}

impl Mention<'_, '_> {
    /// Whether one of these marks or words stands directly before it.
    pub fn follows(&self, marks: &[&str]) -> bool {
        let before = self.before.trim().text;
        let word = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        marks.iter().any(|mark| word.eq_ignore_ascii_case(mark) || (word.is_empty() && before.ends_with(mark)))
    }

    /// Whether marks or joining words part it from the other words, as they do Elite in "Ney (Elite)".
    pub fn stands_alone(&self) -> bool {
        let (before, after) = (self.before.trim().text, self.after.trim().text);
        let is_in_word = |c: char| c.is_alphanumeric() || text::is_apostrophe(c);
        let opens = !before.ends_with(is_in_word) || self.follows(&["with", "and", "plus", "as"]);
        opens && !after.starts_with(is_in_word)
    }
}

/// In order. Words in quotes are only a name, and mention nothing.
pub fn find<'s, 'a>(sheet: &'s Sheet, whole: Slice<'a>) -> Vec<Mention<'s, 'a>> {
    let words = words_outside_quotes(whole);
    let stems: Vec<_> = words.iter().map(|word| text::stems(word.text).concat()).collect();
    let (mut found, mut at) = (Vec::new(), 0);
    while at < words.len() {
        // A hyphen may join a number to its noun: "a 30-point list".
        let is_spaced =
            |next: &Slice| match whole.text[words[at].span().end - whole.start..next.start - whole.start].trim() {
                "-" => text::has_digit(words[at].text) && next.text.starts_with("point"),
                gap => gap.is_empty(),
            };
        let next = words.get(at + 1).filter(|next| is_spaced(next));
        let named = || {
            let lengths = (1..=MOST_NAME_WORDS.min(words.len() - at)).rev();
            lengths.into_iter().find_map(|length| Some((named(sheet, &stems[at..at + length], &stems[..at])?, length)))
        };
        let hit = figure(words[at].text, next.map(|next| next.text))
            .or_else(named)
            .or_else(|| Some((misspelt_leader(sheet, words[at].text)?, 1)));
        if let Some((thing, length)) = hit {
            let words = whole.between(words[at], words[at + length - 1]);
            let (before, after) =
                (whole.before(words.start - whole.start), whole.after(words.span().end - whole.start));
            found.push(Mention { thing, words, before, after });
        }
        at += hit.map_or(1, |(_, length)| length);
    }
    found
}

/// A word for troops that is no whole name, such as "battery", or the "Cuirassiers" of a longer name.
pub struct LooseTroops<'a> {
    pub word: Slice<'a>,
    /// The stem of the word before it, but for "attached" or another word for troops.
    pub before: String,
    pub is_last: bool,
}

pub fn loose_troops<'a>(sheet: &Sheet, whole: Slice<'a>) -> Option<LooseTroops<'a>> {
    let words = words_outside_quotes(whole);
    let stems: Vec<_> = words.iter().map(|word| text::stems(word.text).concat()).collect();
    let is_troops = |stem: &String| {
        let is_in_name = stem.len() > 3 && sheet.categories.names_units(std::slice::from_ref(stem));
        is_in_name || Arm::of_noun(stem).or(Arm::named(stem)).is_some()
    };
    let at = stems.iter().rposition(is_troops)?;
    let before =
        stems[..at].iter().rfind(|stem| !is_troops(stem) && !matches!(&***stem, "attached" | "a" | "an" | "its"));
    Some(LooseTroops { word: words[at], before: before.cloned().unwrap_or_default(), is_last: at + 1 == words.len() })
}

pub fn is_count(stem: &str) -> bool {
    SMALL_NUMBERS.contains(&stem) || stem.parse::<u32>().is_ok_and(|count| count < 100)
}

fn words_outside_quotes(whole: Slice<'_>) -> Vec<Slice<'_>> {
    // A mark on its own is one of inches.
    let step = if whole.text.matches(text::is_quote).count().is_multiple_of(2) { 2 } else { 1 };
    let is_gap = |c: char| !(c.is_alphanumeric() || c == '×' || is_combining_mark(c) || text::is_invisible(c));
    let words = whole.text.split(text::is_quote).step_by(step).flat_map(|part| part.split(is_gap));
    words.filter(|word| !word.is_empty()).map(|word| whole.part(word)).collect()
}

/// A count or a price that starts with `word`, and how many words it takes.
fn figure<'s>(word: &str, next: Option<&str>) -> Option<(Thing<'s>, usize)> {
    let is_times = |word: &str| matches!(word, "x" | "X" | "×");
    let is_digits = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let (digits, ending) = word.split_at(text::run_end(word, 0, b'0'..=b'9'));
    if digits.is_empty() {
        // "X 1815" is a corps and a year.
        let (count, length) =
            word.strip_prefix(['x', '×']).map(|rest| if rest.is_empty() { (next, 2) } else { (Some(rest), 1) })?;
        return count.is_some_and(is_digits).then_some((Thing::Times, length));
    }
    let (unit, length) = if ending.is_empty() { (next?, 2) } else { (ending, 1) };
    if is_times(unit) {
        return Some((Thing::Times, length));
    }
    let is_price = ["points", "point", "pts", "pt", "pnts", "p"].iter().any(|known| known.eq_ignore_ascii_case(unit));
    is_price.then(|| (Thing::Price(digits.parse().unwrap_or(u64::MAX)), length))
}

fn named<'s>(sheet: &'s Sheet, stems: &[String], before: &[String]) -> Option<Thing<'s>> {
    let homes = || [sheet].into_iter().chain(sheet.allies.iter().map(Arc::as_ref));
    let unit = |link: &'s Sheet| link.units_named(link.names_like(stems).first()?).next();
    let is_option = |home: &Sheet| {
        home.offers.iter().flat_map(|it| [&**it, it.whole()]).any(|option| without_unit(option.name.stems()) == stems)
    };
    (homes().find_map(|home| home.leaders.get(stems)).map(Thing::Leader))
        .or_else(|| homes().flat_map(Sheet::chain).find_map(unit).map(|unit| Thing::Unit(unit, ends_in_count(before))))
        .or_else(|| homes().any(is_option).then_some(Thing::Option))
}

/// "Marshall". A shorter word, such as "Price" for Prince, is too often meant.
fn misspelt_leader<'s>(sheet: &'s Sheet, word: &str) -> Option<Thing<'s>> {
    const MOST_COMPARED: usize = 50;
    let key = (word.len() > 6 && word.starts_with(char::is_uppercase)).then(|| text::key(word))?;
    sheet.leaders.iter().take(MOST_COMPARED).find(|leader| text::is_slip(leader.name.key(), &key)).map(Thing::Leader)
}

fn ends_in_count(stems: &[String]) -> bool {
    match stems {
        [.., counter, of] if of == "of" => COUNTERS.contains(&&**counter),
        [.., last] => is_count(last),
        [] => false,
    }
}
