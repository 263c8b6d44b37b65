//! The line of marks that says what the line above it is, whatever its words.

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Underline {
    Heading,
    /// Of an option or a rule.
    Name,
}

impl Underline {
    pub fn under(self, words: &str) -> String {
        (if self == Self::Heading { "=" } else { "-" }).repeat(words.width())
    }

    /// A line of any other length is only a rule across the page.
    pub fn of(words: &str, next_line: &str) -> Option<Self> {
        [Self::Heading, Self::Name].into_iter().find(|kind| !next_line.is_empty() && next_line == kind.under(words))
    }
}
