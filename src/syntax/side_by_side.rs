//! Two columns of a page that were copied a line at a time, so that their sentences are shuffled together.

use super::table::Mark;
use super::{Line, heading};
use crate::diagnostic::{Code, Problem};
use crate::source::{Slice, text};

const GUTTER: &str = "   ";
/// No column of prose is narrower, in letters.
const NARROWEST: usize = 20;

/// A line with a gutter in it.
struct Split {
    at: usize,
    /// Where the text right of the gutter starts.
    column: usize,
    /// What is left of it is no name or cell.
    is_text: bool,
}

/// One warning for each stretch of such lines.
pub fn check(lines: &[Line<'_>], marks: &[Mark]) -> Vec<Problem> {
    let free = lines.iter().enumerate().filter(|&(at, _)| marks[at] == Mark::Free);
    let splits: Vec<_> = free.filter_map(|(at, line)| split(at, line.padded)).collect();
    let stretches = splits.chunk_by(|a, b| b.at - a.at <= 8);
    let shuffled = stretches.filter(|stretch| {
        stretch
            .windows(2)
            .any(|pair| pair[0].column.abs_diff(pair[1].column) <= 2 && (pair[0].is_text || pair[1].is_text))
    });
    let warn = |stretch: &[Split]| {
        let help = "If this text came from a PDF, open the PDF itself: vfsheet reads its columns in order. Or move the right-hand column under the left.";
        let message = "These lines have two columns side by side, which cannot be read apart";
        Problem::new(Code::SideBySide, lines[stretch[0].at].content.span(), message, help)
    };
    shuffled.map(warn).collect()
}

fn split(at: usize, line: Slice<'_>) -> Option<Split> {
    let words = Some(line.trim()).filter(|words| text::has_wide_gap(words.text))?;
    let indent = words.start - line.start;
    let column = |offset: usize| indent + words.text[..offset].chars().count();
    let starts = words.text.split(GUTTER).skip(1).map(|part| words.part(part).trim()).filter(|part| !part.is_empty());
    let right = starts.take(8).map(|part| part.start - words.start).find(|&offset| column(offset) >= NARROWEST)?;
    let left = words.text[..right].trim_end();
    let is_text = heading::small_words(left) > 1 || heading::section_kind(left).is_some();
    Some(Split { at, column: column(right), is_text })
}
