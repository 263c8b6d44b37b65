//! Text as its words. Every stage asks for them, so the plain case is made quick.

use std::ops::RangeInclusive;

use super::text::is_space;

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    Words { text, at: 0 }
}

/// What is left is `text[at..]`.
struct Words<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let (start, end) = (self.at, run_end(self.text, self.at, b'!'..=b'~'));
        // Nearly every word is plain, and has one space or nothing after it.
        if start < end && self.text.as_bytes().get(end).is_none_or(|&next| next == b' ') {
            self.at = self.text.len().min(end + 1);
            return self.text.get(start..end);
        }
        if start < self.text.len() { self.next_by_characters() } else { None }
    }
}

impl<'a> Words<'a> {
    fn next_by_characters(&mut self) -> Option<&'a str> {
        let text = self.text[self.at..].trim_start_matches(is_space);
        let (word, rest) = text.split_once(is_space).unwrap_or((text, ""));
        self.at = self.text.len() - rest.len();
        Some(word).filter(|word| !word.is_empty())
    }
}

impl DoubleEndedIterator for Words<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let text = self.text[self.at..].trim_end_matches(is_space);
        let (rest, word) = text.rsplit_once(is_space).unwrap_or(("", text));
        self.text = &self.text[..self.at + rest.len()];
        Some(word).filter(|word| !word.is_empty())
    }
}

/// Where the bytes from `at` on stop being in a range of ASCII. It tests eight at a time, since in a loop over letters
/// the processor guesses wrong at the end of every word.
#[inline]
pub fn run_end(text: &str, mut at: usize, range: RangeInclusive<u8>) -> usize {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    loop {
        let bytes = eight_bytes(text.as_bytes(), at);
        let (under, over) = (bytes.wrapping_sub(each(*range.start())), bytes.wrapping_add(each(0x7f - range.end())));
        let outside = (bytes | under | over) & each(0x80);
        if outside != 0 {
            return at + outside.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
}

/// Those from `at` on, the first lowest, with zeros past the end.
#[inline]
fn eight_bytes(bytes: &[u8], at: usize) -> u64 {
    let start = at.min(bytes.len().saturating_sub(8));
    let eight = bytes[start..].first_chunk().map_or_else(
        || bytes.iter().rfold(0, |later, &byte| later << 8 | u64::from(byte)),
        |&eight| u64::from_le_bytes(eight),
    );
    eight.checked_shr(8 * (at - start) as u32).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1815), ..ProptestConfig::default() })]

        #[test]
        fn finds_the_words_that_splitting_finds(text in "([!-~]{0,12}[ \t\n\u{a0}\u{7f}\u{1}é“]{0,2}){0,6}") {
            let split = || text.split(is_space).filter(|word| !word.is_empty());
            prop_assert!(words(&text).eq(split()) && words(&text).rev().eq(split().rev()));
            prop_assert_eq!(run_end(&text, 0, b'a'..=b'z'), text.bytes().take_while(u8::is_ascii_lowercase).count());
        }
    }
}
