//! Raised type: a note's mark, the top of a fraction, or only the "nd" of "2nd".

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::convert::block::{Effect, Paragraph, Role};
use crate::convert::symbols;
use crate::small_sort::SmallSort;

/// Text to put in place of a range.
pub type Edit = (Range<usize>, String);

const PLAIN: &str = "0123456789abc";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜ";
const DAGGERS: [char; 2] = ['†', '‡'];
const LONGEST_MARK: usize = 40;

#[derive(Default)]
pub struct Marks {
    /// The paragraph is the note with this mark.
    pub opening: Option<String>,
    pub cited: Vec<String>,
}

pub fn is_superscript(c: char) -> bool {
    !c.is_ascii() && SUPERSCRIPTS.contains(c)
}

/// The raised form of a character that may be a mark.
pub fn superscript(c: char) -> Option<char> {
    SUPERSCRIPTS.chars().nth(PLAIN.find(c)?)
}

/// Adds the edits that take the marks out, and star a note.
pub fn find(paragraph: &Paragraph, has_note: impl Fn(&str) -> bool, edits: &mut Vec<Edit>) -> Marks {
    let (text, mut marks) = (&paragraph.text, Marks::default());
    for (range, is_raised) in candidates(paragraph) {
        let (before, after) = (&text[..range.start], &text[range.end..]);
        let written: String = text[range.clone()].nfkc().collect();
        let bare = written.trim_matches(['[', ']', '(', ')']);
        let labels: Vec<_> = bare.split(',').map(str::trim).collect();
        let is_number = |label: &&str| (1..=3).contains(&label.len()) && label.bytes().all(|it| it.is_ascii_digit());
        let is_sign = |label: &&str| !label.is_empty() && label.chars().all(|c| DAGGERS.contains(&c) || c == '§');
        let is_letter = |label: &&str| {
            matches!(label.as_bytes(), [b'a'..=b'z']) || (!label.is_empty() && label.chars().all(|c| "ivx".contains(c)))
        };
        let is_sure = (written.starts_with('[') && written.ends_with(']'))
            || (is_raised && labels.iter().all(|label| is_number(label) || is_sign(label)));
        let may_be = is_sure || labels.iter().all(|label| is_letter(label) || is_sign(label));
        let starts_line = before.trim_end_matches(' ').is_empty() || before.ends_with('\n');
        if let Some((length, under)) = denominator(after).filter(|_| is_number(&&*written)) {
            edits.push((range.start..range.end + length, symbols::fraction(before, &written, &under)));
        } else if starts_line && after.trim_start().is_empty() {
            // Text that is all raised is only set that way, and holds no mark.
        } else if starts_line && may_be && paragraph.role == Role::Text {
            let words = after.trim_start_matches([' ', '\u{a0}', '\t', '.', ':', ')']);
            edits.push((range.start..text.len() - words.len(), "*".to_owned()));
            let is_alone = before.trim_start().is_empty() && !words.trim_end().contains('\n');
            marks.opening = is_alone.then(|| bare.to_owned());
        } else if is_sure || (may_be && labels.iter().all(|label| has_note(label))) {
            let is_spaced = before.ends_with(' ') && !after.starts_with(char::is_alphanumeric);
            edits.push((range.start - usize::from(is_spaced)..range.end, String::new()));
            marks.cited.extend(labels.into_iter().map(str::to_owned));
        } else {
            edits.push((range, written));
        }
    }
    marks
}

/// Each run of raised type, of superscript characters or of daggers, and whether it is raised.
fn candidates(paragraph: &Paragraph) -> Vec<(Range<usize>, bool)> {
    let text = &paragraph.text;
    let raised = paragraph.effects.iter().filter(|(effect, _)| *effect == Effect::Raised);
    let typed = text.match_indices(|c| is_superscript(c) || DAGGERS.contains(&c));
    let mut runs: Vec<_> = raised.map(|(_, range)| (range.clone(), true)).collect();
    runs.extend(typed.map(|(at, mark)| (at..at + mark.len(), !mark.starts_with(DAGGERS))));
    runs.sort_small_by_key(|(range, _)| range.start);
    runs.dedup_by(|(next, is_next_raised), (run, is_raised)| {
        let touches = next.start <= run.end || &text[run.end..next.start] == ",";
        if touches {
            (run.end, *is_raised) = (run.end.max(next.end), *is_raised || *is_next_raised);
        }
        touches
    });
    runs.retain(|(range, _)| range.len() <= LONGEST_MARK && !text[range.clone()].trim().is_empty());
    for (range, _) in &mut runs {
        let run = &text[range.clone()];
        *range = range.end - run.trim_start().len()..range.start + run.trim_end().len();
    }
    runs
}

/// The "/2" that follows a raised 1: its length, and its digits.
fn denominator(after: &str) -> Option<(usize, String)> {
    let under = after.strip_prefix(['/', '⁄'])?;
    let rest = under.trim_start_matches(|c: char| c.is_ascii_digit() || ('₀'..='₉').contains(&c));
    (rest.len() < under.len()).then(|| (after.len() - rest.len(), under[..under.len() - rest.len()].nfkc().collect()))
}
