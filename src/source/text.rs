//! Classifies and normalises the characters that word processors put in a file.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Word's own codes for a non-breaking hyphen and an optional one.
const WORD_HYPHEN: char = '\u{1e}';
const WORD_SOFT_HYPHEN: char = '\u{1f}';

pub fn words(text: &str) -> Words<'_> {
    Words(text)
}

/// The words of a text, between its spaces. Nearly every test of a line goes through them, so ASCII is not decoded.
#[derive(Clone)]
pub struct Words<'t>(&'t str);

impl<'t> Iterator for Words<'t> {
    type Item = &'t str;

    fn next(&mut self) -> Option<&'t str> {
        let rest = self.0.trim_ascii_start();
        let plain = run_end(rest, 0, b'!'..=b'~');
        let word;
        (word, self.0) = match rest.as_bytes().get(plain) {
            None | Some(b' ') => rest.split_at(plain),
            Some(_) => {
                let rest = rest.trim_start_matches(is_space);
                rest.split_at(rest.find(is_space).unwrap_or(rest.len()))
            }
        };
        Some(word).filter(|word| !word.is_empty())
    }
}

impl DoubleEndedIterator for Words<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let rest = self.0.trim_end_matches(is_space);
        self.0 = rest.trim_end_matches(|c| !is_space(c));
        Some(&rest[self.0.len()..]).filter(|word| !word.is_empty())
    }
}

/// The end of the run of bytes in `range` that starts at `at`.
#[inline]
pub fn run_end(text: &str, at: usize, range: RangeInclusive<u8>) -> usize {
    at + text.as_bytes()[at..].iter().take_while(|byte| range.contains(byte)).count()
}

/// White space, including the end-of-file mark of old DOS editors and a byte order mark left inside a file by pasting.
#[inline]
pub fn is_space(c: char) -> bool {
    !c.is_ascii_graphic() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}'))
}

#[inline]
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | WORD_HYPHEN)
}

/// Any line break, including the one that Word has within a paragraph.
pub fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{b}' | '\u{2028}' | '\u{2029}')
}

/// Writes each `#` as `\#`, so that it starts no comment. [`tidy`] undoes this.
pub fn escaped(text: &str) -> String {
    text.replace("\\#", "#").replace('#', "\\#")
}

#[inline]
pub fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | '`' | '´' | '′' | 'ʼ')
}

#[inline]
pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '”' | '“' | '″' | '„')
}

/// Soft hyphens, joiners and direction marks.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | WORD_SOFT_HYPHEN | '\u{200c}'..='\u{200f}' | '\u{2060}')
}

/// A character that could move the cursor or reorder the text on a terminal.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether a line was broken inside a word, at its hyphen: "re-" and "roll", but not "half-" and "or".
pub fn ends_mid_word(line: &str, next: &str) -> bool {
    let stem = line.strip_suffix(['-', '\u{2010}', '\u{ad}', WORD_SOFT_HYPHEN]);
    stem.is_some_and(|stem| stem.ends_with(char::is_alphanumeric))
        && next.starts_with(char::is_alphanumeric)
        && !matches!(words(next).next(), Some("and" | "or"))
}

pub fn has_digit(text: &str) -> bool {
    has_byte(text, |byte| byte.is_ascii_digit())
}

/// Whether any byte passes the test. It has no early exit, so that the compiler can vectorise it.
fn has_byte(text: &str, is_wanted: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(false, |so_far, byte| so_far | is_wanted(byte))
}

/// Whether it has two spaces in a row.
pub fn has_wide_gap(text: &str) -> bool {
    text.contains("  ")
}

/// Whether it is all printable ASCII. Most text is, and so takes a fast path.
fn is_plain(text: &str) -> bool {
    !has_byte(text, |byte| !matches!(byte, b' '..=b'~'))
}

/// Replaces each character that is unsafe on a terminal with one that is safe, so that column numbers do not change.
pub fn printable(text: &str) -> String {
    if is_plain(text) {
        return text.to_owned();
    }
    let safe = |c| match c {
        WORD_HYPHEN | WORD_SOFT_HYPHEN => '-',
        _ if is_space(c) => ' ',
        _ if is_unprintable(c) => '\u{fffd}',
        _ => c,
    };
    text.chars().map(safe).collect()
}

/// The author's spelling, with single plain spaces, whole accents and no ligatures. Safe to show.
pub fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    let mut rest = text.trim_matches(is_space);
    let has_wide_gap = has_wide_gap(rest);
    while !rest.is_empty() {
        // Plain words with single spaces are copied in one go.
        let plain = &rest[..run_end(rest, 0, if has_wide_gap { b'!' } else { b' ' }..=b'~')];
        let end = rest[plain.len()..].find(is_space).map_or(rest.len(), |more| plain.len() + more);
        let odd_word = if end == plain.len() { end } else { plain.rfind(' ').map_or(0, |space| space + 1) };
        tidy.push_str(if end == odd_word { plain.trim_ascii_end() } else { &rest[..odd_word] });
        push_tidy_word(&rest[odd_word..end], &mut tidy);
        rest = rest[end..].trim_start_matches(is_space);
        if !rest.is_empty() {
            tidy.push(' ');
        }
    }
    if tidy.contains('#') { tidy.replace("\\#", "#") } else { tidy }
}

fn push_tidy_word(word: &str, tidy: &mut String) {
    if word.chars().all(|c| c.is_ascii_graphic() || is_quote(c) || matches!(c, '’' | '‘' | '•' | '–')) {
        return tidy.push_str(word);
    }
    // Joiners are part of the spelling in Persian and Indian names.
    for c in word.nfc().filter(|&c| !is_invisible(c) || matches!(c, '\u{200c}' | '\u{200d}')) {
        match c {
            '\u{fb00}'..='\u{fb06}' => tidy.extend(c.nfkd()),
            WORD_HYPHEN => tidy.push('-'),
            _ if is_unprintable(c) => tidy.push('\u{fffd}'),
            _ => tidy.push(c),
        }
    }
}

/// In lower case, without accents or ligatures, and with plain apostrophes.
pub fn fold(text: &str) -> String {
    if is_plain(text) {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if is_apostrophe(c) => folded.push('\''),
            ' '..='~' => folded.push(c.to_ascii_lowercase()),
            _ => folded
                .extend(c.nfkd().filter(|&c| !is_combining_mark(c) && !is_invisible(c)).flat_map(char::to_lowercase)),
        }
    }
    folded
}

/// A name without its case, accents, spaces, dashes and quotes, to compare by. Numbers stay apart: "1-2" is not "12".
pub fn key(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    push_key(text, &mut key);
    key
}

pub fn push_key(text: &str, key: &mut String) {
    let (start, mut gap) = (key.len(), false);
    let folded = if is_plain(text) { Cow::from(text) } else { Cow::from(fold(text)) };
    let mut at = 0;
    while let Some(c) = folded[at..].chars().next() {
        at += c.len_utf8();
        if !c.is_ascii_alphabetic()
            && (is_space(c) || is_dash(c) || is_quote(c) || matches!(c, '\'' | '.' | '*' | '\\'))
        {
            gap = true;
            continue;
        }
        if gap & c.is_ascii_digit() && key[start..].ends_with(|last: char| last.is_ascii_digit()) {
            key.push('-');
        }
        key.push(c.to_ascii_lowercase());
        let small_letters = &folded[at..run_end(&folded, at, b'a'..=b'z')];
        key.push_str(small_letters);
        (at, gap) = (at + small_letters.len(), false);
    }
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

/// Whether two words differ by one typo: a letter added, dropped or changed, or two swapped.
pub fn is_slip(a: &str, b: &str) -> bool {
    // A typo changes at most two adjacent letters, which rules most pairs out at once.
    let differs_in_one_place = || {
        let start = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
        let end = a.chars().rev().zip(b.chars().rev()).take_while(|(a, b)| a == b).count();
        a.chars().count() <= start + end + 2
    };
    a.len().abs_diff(b.len()) <= 3 && a.len() <= 120 && differs_in_one_place() && strsim::osa_distance(a, b) == 1
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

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

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1815), ..ProptestConfig::default() })]

        #[test]
        fn words_lie_between_spaces_of_any_kind(text in "[ab é\t\u{b}\u{1b}\u{a0}\u{200b}]{0,12}") {
            let expected: Vec<_> = text.split(is_space).filter(|word| !word.is_empty()).collect();
            prop_assert!(words(&text).eq(expected.iter().copied()));
            prop_assert!(words(&text).rev().eq(expected.into_iter().rev()));
        }

        #[test]
        fn text_is_tidied_as_its_words_are(text in "([a-c.]{0,9}[ \n\u{a0}\u{1b}\u{301}ﬁ’]{0,2}){0,6}") {
            let each = words(&text).map(|word| {
                let mut tidy = String::new();
                push_tidy_word(word, &mut tidy);
                tidy
            });
            prop_assert_eq!(tidy(&text), each.collect::<Vec<_>>().join(" "));
        }
    }
}
