//! The characters that word processors put in a file, and the ways of seeing through them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Includes the end-of-file mark of old DOS editors, and a byte order mark left inside a file by pasting.
pub fn is_space(c: char) -> bool {
    !c.is_ascii_graphic() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}'))
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

pub fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | '`' | '´' | '′' | 'ʼ')
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '”' | '“' | '″' | '„')
}

/// Soft hyphens, joiners and direction marks.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200c}'..='\u{200f}' | '\u{2060}')
}

/// What could move the cursor or reorder the text on a terminal.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    Words(text)
}

/// What is left of the text.
struct Words<'a>(&'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let (word, rest) = self.0.split_at(run_length(self.0, b'!'..=b'~'));
        // Nearly every word is plain, and has one space after it.
        if let (false, Some(rest)) = (word.is_empty(), rest.strip_prefix(' ')) {
            self.0 = rest;
            return Some(word);
        }
        self.next_by_characters()
    }
}

impl<'a> Words<'a> {
    fn next_by_characters(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start_matches(is_space);
        let (word, rest) = text.split_once(is_space).unwrap_or((text, ""));
        self.0 = rest;
        Some(word).filter(|word| !word.is_empty())
    }
}

impl DoubleEndedIterator for Words<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let text = self.0.trim_end_matches(is_space);
        let (rest, word) = text.rsplit_once(is_space).unwrap_or(("", text));
        self.0 = rest;
        Some(word).filter(|word| !word.is_empty())
    }
}

/// How many bytes at the start of `text` are in a range of ASCII. It tests eight at a time, since the processor would
/// guess wrong at the end of every word in a loop over letters.
#[inline]
pub fn run_length(text: &str, range: RangeInclusive<u8>) -> usize {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    let (mut rest, mut length) = (text.as_bytes(), 0);
    while let Some((eight, after)) = rest.split_first_chunk() {
        let bytes = u64::from_le_bytes(*eight);
        let (under, over) = (bytes.wrapping_sub(each(*range.start())), bytes.wrapping_add(each(0x7f - range.end())));
        let outside = (bytes | under | over) & each(0x80);
        if outside != 0 {
            return length + outside.trailing_zeros() as usize / 8;
        }
        (rest, length) = (after, length + 8);
    }
    length + rest.iter().take_while(|byte| range.contains(byte)).count()
}

/// Whether a line was broken inside a word, at its hyphen: "re-" and "roll", but not "half-" and "or".
pub fn ends_mid_word(line: &str, next: &str) -> bool {
    let stem = line.strip_suffix(['-', '\u{2010}', '\u{ad}']);
    stem.is_some_and(|stem| stem.ends_with(char::is_alphanumeric))
        && next.starts_with(char::is_alphanumeric)
        && !matches!(words(next).next(), Some("and" | "or"))
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Nothing but ASCII that prints, and plain spaces. Most text is, and needs no work. With no early exit, this is vectorised.
fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |so_far, byte| so_far & matches!(byte, b' '..=b'~'))
}

/// Safe to show, character for character, so that columns stay true.
pub fn printable(text: &str) -> String {
    if is_plain(text) {
        return text.to_owned();
    }
    let safe = |c| match c {
        _ if is_space(c) => ' ',
        _ if is_unprintable(c) => '\u{fffd}',
        _ => c,
    };
    text.chars().map(safe).collect()
}

/// The author's spelling, with single plain spaces, whole accents and no ligatures. Safe to show.
pub fn tidy(text: &str) -> String {
    let has_wide_gap =
        || text.bytes().zip(text.bytes().skip(1)).fold(false, |so_far, (a, b)| so_far | (a == b' ') & (b == b' '));
    if is_plain(text) && !has_wide_gap() {
        return text.trim_ascii().to_owned();
    }
    let mut tidy = String::with_capacity(text.len());
    for word in words(text) {
        if !tidy.is_empty() {
            tidy.push(' ');
        }
        if word.bytes().all(|byte| byte.is_ascii_graphic()) {
            tidy.push_str(word);
            continue;
        }
        // Joiners are part of the spelling in Persian and Indian names.
        for c in word.nfc().filter(|&c| !is_invisible(c) || matches!(c, '\u{200c}' | '\u{200d}')) {
            match c {
                '\u{fb00}'..='\u{fb06}' => tidy.extend(c.nfkd()),
                _ if is_unprintable(c) => tidy.push('\u{fffd}'),
                _ => tidy.push(c),
            }
        }
    }
    tidy
}

/// In lower case, without accents or ligatures, and with plain apostrophes.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let letters = text.chars().map(|c| if is_apostrophe(c) { '\'' } else { c }).nfkd();
    letters.filter(|&c| !is_combining_mark(c) && !is_invisible(c)).flat_map(char::to_lowercase).collect()
}

/// What two spellings of one name share. Digits stay apart, so that "1-2" is not "12".
pub fn key(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ') {
        let mut letters = text.as_bytes().to_ascii_lowercase();
        letters.retain(|&byte| byte != b' ');
        return String::from_utf8(letters).unwrap_or_default();
    }
    let mut key = String::with_capacity(text.len());
    let mut gap = false;
    for c in fold(text).chars() {
        if is_space(c) || is_dash(c) || is_quote(c) || matches!(c, '\'' | '.' | '*') {
            gap = true;
            continue;
        }
        if gap && c.is_ascii_digit() && key.ends_with(|last: char| last.is_ascii_digit()) {
            key.push('-');
        }
        key.push(c);
        gap = false;
    }
    key
}

/// The words of a name or a category, folded and in the singular.
pub fn stems(text: &str) -> Vec<String> {
    let folded = fold(text);
    folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(singular).collect()
}

fn singular(word: &str) -> String {
    match (word.strip_suffix("ies"), word.strip_suffix("men"), word.strip_suffix('s')) {
        (Some(stem), ..) if stem.len() > 1 => format!("{stem}y"),
        (_, Some(stem), _) => format!("{stem}man"),
        (.., Some(stem)) if stem.len() > 1 && !stem.ends_with('s') => stem.to_owned(),
        _ => word.to_owned(),
    }
}

/// One letter added, dropped or changed, or two swapped.
pub fn is_slip(a: &str, b: &str) -> bool {
    let shares_an_end =
        || a.bytes().next() == b.bytes().next() || a.bytes().last() == b.bytes().last() || a.chars().count() < 3;
    a.len().abs_diff(b.len()) <= 3 && a.len() <= 120 && shares_an_end() && strsim::osa_distance(a, b) == 1
}

/// Lines break at spaces alone.
pub fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
}

pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// "a, b or c", for the conjunction "or".
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// "1 unit", "2 units".
pub fn counted(count: impl Display, noun: &str) -> String {
    match (count.to_string(), noun) {
        (count, _) if count == "1" => format!("1 {noun}"),
        (count, "die") => format!("{count} dice"),
        (count, _) if noun.ends_with('s') => format!("{count} {noun}es"),
        (count, _) => format!("{count} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_see_through_spelling_but_keep_numbers_apart() {
        assert_eq!(key("Jäger d’Élite"), key("JAGER  D'ELITE"));
        assert_eq!(key("Riﬂe Detachment"), key("rifle-detachment"));
        assert_ne!(key("Battery 1-2"), key("Battery 12"));
    }

    #[test]
    fn tidy_text_is_safe_and_plain() {
        assert_eq!(tidy(" Cac\u{327}adores\u{a0}\tﬁre\u{1b}[2J "), "Caçadores fire\u{fffd}[2J");
    }
}
