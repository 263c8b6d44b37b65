//! Text as its words. Every stage asks for them, so the plain case is made quick.

use std::ops::RangeInclusive;

use super::text::is_space;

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
            prop_assert_eq!(run_length(&text, b'a'..=b'z'), text.bytes().take_while(u8::is_ascii_lowercase).count());
        }
    }
}
