//! The line of `=` that makes a heading of the line above, whatever its words.

use unicode_width::UnicodeWidthStr;

pub fn under(heading: &str) -> String {
    "=".repeat(heading.width())
}

/// One of any other length is only a rule across the page.
pub fn is_under(line: &str, heading: &str) -> bool {
    line.starts_with('=') && line == under(heading)
}
