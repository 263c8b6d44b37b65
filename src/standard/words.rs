//! A text as the grammar reads it: lower case, no articles, numbers in digits, and one space after each word and mark.

use std::borrow::Cow;
use std::ops::Range;

use crate::bounds;
use crate::source::text;

const NUMBERS: [&str; 13] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// The standard spelling of a word that has several.
fn spelling(word: &str) -> &str {
    match word {
        "valor" => "valour",
        "can't" => "cannot",
        "pts" | "pt" => "points",
        "inch" | "inches" => "\"",
        _ => word,
    }
}

pub struct Words<'t> {
    written: &'t str,
    pub normal: String,
    /// Where each word starts in `normal`, and where it lies in `written`.
    places: Vec<(usize, Range<usize>)>,
}

impl<'t> Words<'t> {
    /// `None` past the limits on a sentence's length and brackets.
    pub fn new(written: &'t str) -> Option<Self> {
        let (normal, places) = (String::with_capacity(written.len() + 16), Vec::with_capacity(32));
        let mut words = Self { written, normal, places };
        let (mut at, mut depth) = (0, 0_usize);
        while let Some(first) = written[at..].chars().next() {
            if text::is_space(first) {
                at += first.len_utf8();
                continue;
            }
            let rest = &written[at..];
            let length = token_length(rest, first);
            let (token, after) = rest.split_at(length);
            let is_hyphen = || written[..at].ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic);
            match first {
                _ if text::is_dash(first) && is_hyphen() => {}
                _ if text::is_dash(first) => words.push("-", at..at + length),
                // Two apostrophes are inches, but one is feet.
                _ if text::is_quote(first) || token.chars().filter(|&c| text::is_apostrophe(c)).count() == 2 => {
                    words.push("\"", at..at + length);
                }
                '½' => words.push("half", at..at + length),
                _ => words.push_word(token, after, at),
            }
            depth = if first == '(' { depth + 1 } else { depth.saturating_sub(usize::from(first == ')')) };
            if words.places.len() > bounds::SENTENCE_WORDS || depth > bounds::BRACKET_DEPTH {
                return None;
            }
            at += length;
        }
        Some(words)
    }

    fn push_word(&mut self, token: &str, after: &str, at: usize) {
        let (word, place) = (folded(token), at..at + token.len());
        // "The unit" is a particular one, and "a unit" is not.
        let next = || after.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let is_pointing = || ["unit", "target", "attacker", "brigade"].iter().any(|it| it.eq_ignore_ascii_case(next()));
        match NUMBERS.iter().position(|name| *name == word) {
            Some(number) => self.push(&number.to_string(), place),
            None if matches!(&*word, "" | "a" | "an") || (word == "the" && !is_pointing()) => {}
            None => self.push(spelling(&word), place),
        }
    }

    fn push(&mut self, word: &str, place: Range<usize>) {
        self.places.push((self.normal.len(), place));
        self.normal.extend([word, " "]);
    }

    /// Makes one word of a name that has a keyword in it, such as "General of Brigade".
    pub fn join(&mut self, name: &str) {
        if let Some(name) = Words::new(name).filter(|name| name.places.len() > 1) {
            let name = name.normal.trim_end();
            self.normal = self.normal.replace(name, &name.replace(' ', "_"));
        }
    }

    /// The author's own spelling of a part of `normal`.
    pub fn written(&self, part: Range<usize>) -> &'t str {
        let [first, end] = [part.start, part.end].map(|at| self.places.partition_point(|(start, _)| *start < at));
        match &self.places[first..end] {
            [] => "",
            words => &self.written[words[0].1.start..words[words.len() - 1].1.end],
        }
    }
}

/// Without the comma of "1,000" or the hyphen of "re-roll". Most words need no change.
fn folded(token: &str) -> Cow<'_, str> {
    if token.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return token.into();
    }
    let mut word = text::fold(token);
    if word.len() > 1 {
        word.retain(|c| !matches!(c, ',' | ' ') && !text::is_dash(c));
    }
    word.into()
}

/// Of the word, number or mark that `rest` starts with.
fn token_length(rest: &str, first: char) -> usize {
    let letters = |from: usize| rest[from..].find(|c: char| !c.is_alphabetic()).map_or(rest.len(), |end| from + end);
    let digits = |from: usize| text::run_end(rest, from, b'0'..=b'9');
    let mark_at = |at: usize, is_mark: fn(char) -> bool| {
        rest[at..].chars().next().filter(|&c| is_mark(c)).map(|mark| at + mark.len_utf8())
    };
    if first.is_ascii_digit() {
        let end = digits(0);
        let more = |mark: char| rest[end..].starts_with(mark).then(|| digits(end + 1) - end - 1);
        return match (more('.'), more(','), &rest[end..letters(end)]) {
            (Some(decimals @ 1..), ..) => end + 1 + decimals,
            (_, Some(3), _) => end + 4,
            (.., "st" | "nd" | "rd" | "th" | "er" | "e") => letters(end),
            _ => end,
        };
    } else if text::is_apostrophe(first) {
        return mark_at(first.len_utf8(), |c| c == 's' || text::is_apostrophe(c)).unwrap_or(first.len_utf8());
    } else if !first.is_alphabetic() {
        return first.len_utf8();
    }
    let end = letters(0);
    // "Re-roll" and "d'Elite" are each one word, but the "'s" of "unit's" is a word of its own.
    let hyphen = mark_at(end, text::is_dash).filter(|_| rest[..end].eq_ignore_ascii_case("re"));
    let apostrophe = mark_at(end, text::is_apostrophe).filter(|&at| !matches!(&rest[at..letters(at)], "" | "s"));
    hyphen.or(apostrophe).map_or(end, letters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_word_come_to_the_same() {
        let normal = |text| Words::new(text).unwrap().normal;
        assert_eq!(normal("Re-roll the unit’s two D6 (–1.5”)."), "reroll the unit 's 2 d 6 ( - 1.5 \" ) . ");
        assert_eq!(normal("A 1st Ex-French unit, 1,000 pts, 6''"), "1st ex french unit , 1000 points , 6 \" ");
    }

    #[test]
    fn a_part_keeps_its_spelling() {
        let words = Words::new("It has the Jäger d'Élite rule").unwrap();
        assert_eq!(words.written(7..21), "Jäger d'Élite");
    }
}
