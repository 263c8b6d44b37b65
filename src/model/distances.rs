//! The publisher's variants for a small table.
//!
//! A sheet's figures stay in the rulebook's inches, so that two sheets always agree. A distance is converted only where it is
//! shown or asked for.

use std::borrow::Cow;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::source::text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Distances {
    #[default]
    Inches,
    Half,
    /// One for each inch.
    Centimetres,
}

#[rustfmt::skip]
const NUMBERS: [(&str, f64); 16] = [
    ("half an", 0.5), ("an", 1.0), ("one", 1.0), ("two", 2.0), ("three", 3.0), ("four", 4.0), ("five", 5.0), ("six", 6.0),
    ("seven", 7.0), ("eight", 8.0), ("nine", 9.0), ("ten", 10.0), ("twelve", 12.0), ("fifteen", 15.0), ("eighteen", 18.0),
    ("twenty", 20.0),
];
/// The longer of two that start alike comes first.
const INCH_MARKS: [&str; 11] = ["\"", "”", "“", "″", "''", "’’", " inches", " inch", "-inch", "inches", "in"];
/// The inches before one of these are a calibre.
const GUNS: [&str; 5] = ["howitzer", "mortar", "gun", "shell", "calibre"];

impl Distances {
    pub const ALL: [Self; 3] = [Self::Inches, Self::Half, Self::Centimetres];

    pub fn name(self) -> &'static str {
        ["inches", "half", "centimetres"][self as usize]
    }

    pub fn named(written: &str) -> Option<Self> {
        match &*text::key(written) {
            "inches" | "full" | "normal" => Some(Self::Inches),
            "half" | "halved" | "1/2" | "1⁄2" => Some(Self::Half),
            "centimetres" | "centimeters" | "cm" => Some(Self::Centimetres),
            _ => None,
        }
    }

    /// What a distance is asked for in.
    pub fn unit(self) -> &'static str {
        if self == Self::Centimetres { "centimetres" } else { "inches" }
    }

    /// What a page should say of them, if anything.
    pub fn notice(self) -> Option<&'static str> {
        match self {
            Self::Inches => None,
            Self::Half => Some("Distances are already halved for a small table"),
            Self::Centimetres => Some("Distances are in centimetres, one for each inch of the rulebook"),
        }
    }

    pub fn to_table(self, inches: f64) -> f64 {
        if self == Self::Half { inches / 2.0 } else { inches }
    }

    pub fn to_rulebook(self, measured: f64) -> f64 {
        if self == Self::Half { measured * 2.0 } else { measured }
    }

    /// The words with each distance as it is on the table.
    pub fn reword(self, words: &str) -> Cow<'_, str> {
        if self == Self::Inches {
            return words.into();
        }
        let (mut reworded, mut rest, mut is_quoted) = (String::new(), words, false);
        while let Some(first) = rest.chars().next() {
            let starts_word = !reworded.ends_with(char::is_alphanumeric);
            // The quote that closes "The Old 95" is no inch mark.
            let found = starts_word
                .then(|| self.distance(rest))
                .flatten()
                .filter(|(_, after)| !(is_quoted && rest[..rest.len() - after.len()].ends_with(text::is_quote)));
            if let Some((distance, after)) = found {
                reworded.push_str(&distance);
                rest = after;
            } else {
                is_quoted = if text::is_quote(first) { starts_word && !is_quoted } else { is_quoted };
                reworded.push(first);
                rest = &rest[first.len_utf8()..];
            }
        }
        reworded.into()
    }

    /// The distance that `words` start with, converted, and what follows it.
    fn distance(self, words: &str) -> Option<(String, &str)> {
        let (figures, rest) = match dice(words) {
            Some((roll, rest)) => (if self == Self::Half { format!("half of {roll}") } else { roll.to_owned() }, rest),
            None => {
                let (near, rest) = number(words)?;
                let far = ["-", "–", " to "].iter().find_map(|joint| Some((joint, number(rest.strip_prefix(joint)?)?)));
                match far.filter(|(_, (far, _))| near < *far) {
                    Some((joint, (far, rest))) => {
                        (format!("{}{joint}{}", self.to_table(near), self.to_table(far)), rest)
                    }
                    None => (self.to_table(near).to_string(), rest),
                }
            }
        };
        let is_spelt = words.starts_with(char::is_alphabetic) && dice(words).is_none();
        let marks = INCH_MARKS.iter().filter(|mark| !is_spelt || mark.contains("inch"));
        let after = marks
            .filter_map(|mark| strip_ignoring_case(rest, mark))
            .find(|after| !after.starts_with(char::is_alphanumeric))?;
        let next = text::words(after).next().map(text::stems).unwrap_or_default();
        let is_calibre = after.starts_with(' ') && next.first().is_some_and(|stem| GUNS.contains(&&**stem));
        (!is_calibre).then(|| (figures + if self == Self::Centimetres { "\u{a0}cm" } else { "\"" }, after))
    }
}

fn strip_ignoring_case<'w>(words: &'w str, start: &str) -> Option<&'w str> {
    words.split_at_checked(start.len()).filter(|(own, _)| own.eq_ignore_ascii_case(start)).map(|(_, rest)| rest)
}

fn digits_end(words: &str, from: usize) -> usize {
    text::run_end(words, from, b'0'..=b'9')
}

/// "12", "7.5", "1½" or "six", and what follows.
fn number(words: &str) -> Option<(f64, &str)> {
    let whole = digits_end(words, 0);
    if whole == 0 {
        let spelt = NUMBERS.iter().find_map(|&(name, value)| Some((value, strip_ignoring_case(words, name)?)));
        return words.strip_prefix('½').map(|rest| (0.5, rest)).or(spelt);
    }
    let has_point = words[whole..].starts_with('.') && digits_end(words, whole + 1) > whole + 1;
    let (digits, rest) = words.split_at(if has_point { digits_end(words, whole + 1) } else { whole });
    let value: f64 = digits.parse().ok()?;
    Some(rest.strip_prefix('½').map_or((value, rest), |rest| (value + 0.5, rest)))
}

/// "D6" or "2D6+3", and what follows.
fn dice(words: &str) -> Option<(&str, &str)> {
    let count = digits_end(words, 0);
    let sides =
        words[count..].starts_with(['D', 'd']).then(|| digits_end(words, count + 1)).filter(|&end| end > count + 1)?;
    let added =
        words[sides..].starts_with(['+', '-']).then(|| digits_end(words, sides + 1)).filter(|&end| end > sides + 1);
    Some(words.split_at(added.unwrap_or(sides)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_writing_a_distance_is_converted() {
        for (written, half) in [
            ("Cannon (48\")", "Cannon (24\")"),
            ("It moves 3” and gets +6\" range.", "It moves 1.5\" and gets +3\" range."),
            ("at 6-12 inches, or 6 to 18in", "at 3-6\", or 3 to 9\""),
            ("a Fire value of 1 and 12\" of range", "a Fire value of 1 and 6\" of range"),
            ("an inch apart, or Six inches", "0.5\" apart, or 3\""),
            ("a 12-inch radius, then 1½\"", "a 6\" radius, then 0.75\""),
            ("It retreats 2D6+3\".", "It retreats half of 2D6+3\"."),
            ("\"Steady\" within 6\"", "\"Steady\" within 3\""),
        ] {
            assert_eq!(Distances::Half.reword(written), half);
        }
        assert_eq!(Distances::Centimetres.reword("within 12\" or D6 inches"), "within 12\u{a0}cm or D6\u{a0}cm");
    }

    #[test]
    fn other_numbers_stay() {
        for words in [
            "\"The Old 95\" have 2 in reserve",
            "a 5.5\" howitzer",
            "5.5-inch guns",
            "Roll a D6 in line",
            "“Number one”",
        ] {
            assert_eq!(Distances::Half.reword(words), words);
        }
    }
}
