//! What the type of a document does to its words, whatever its format: a reader only notes which are struck or raised.

mod marks;

#[cfg(feature = "documents")]
pub use self::marks::{is_superscript, superscript};

use rustc_hash::FxHashMap;

use self::marks::Edit;
use super::block::{Block, Cell, Effect, Paragraph, Role, Style};
use super::budget::Budget;
use super::count;
use super::refusal::Limit;
use crate::small_sort::SmallSort;

/// Closes the gaps that struck words leave, takes out note marks, and attaches each note to the paragraphs that cite it.
pub fn settle(blocks: &mut [Block]) -> Result<(), Limit> {
    let (mut paragraphs, mut budget) = (Vec::new(), Budget::default());
    gather(blocks, &mut paragraphs);
    // From the end, so that a mark finds the next note that has it. Each table may number its own from 1.
    let mut notes = FxHashMap::<String, (usize, String)>::default();
    for at in (0..paragraphs.len()).rev() {
        let marks = rewrite(paragraphs[at], |label| notes.contains_key(label));
        if let Some(label) = marks.opening {
            notes.insert(label, (at, paragraphs[at].text.clone()));
            continue;
        }
        for (note, words) in marks.cited.iter().filter_map(|label| notes.get(label)) {
            budget.spend_bytes(words.len() + size_of::<Paragraph>())?;
            paragraphs[at].attached.push(Paragraph::new(words, Role::Text));
            (paragraphs[*note].text, paragraphs[*note].lead) = Default::default();
        }
    }
    Ok(())
}

/// A footnote that the format ties to its place, as the paragraphs to attach there. It is starred, as a sheet's are.
pub fn footnote(mut blocks: Vec<Block>) -> Result<Vec<Paragraph>, Limit> {
    settle(&mut blocks)?;
    let mut paragraphs = Vec::new();
    gather(&mut blocks, &mut paragraphs);
    let words = paragraphs.iter().flat_map(|paragraph| crate::source::text::words(&paragraph.text));
    let words = crate::wording::joined(words, " ");
    let words = words.trim_start_matches(['*', ' ']);
    let note = (!words.is_empty()).then(|| Paragraph::new(format!("*{words}"), Role::Text));
    Ok(note.into_iter().chain(paragraphs.into_iter().flat_map(|paragraph| paragraph.attached.drain(..))).collect())
}

fn is_list_mark(words: &str) -> bool {
    words == "•" || count::is_count(words) || count::is_count(&words.replace(':', "."))
}

fn gather<'b>(blocks: &'b mut [Block], paragraphs: &mut Vec<&'b mut Paragraph>) {
    for block in blocks {
        match block {
            Block::Paragraph(paragraph) if paragraph.role != Role::Verbatim => paragraphs.push(paragraph),
            Block::Table(rows) => {
                for Cell { blocks, .. } in rows.iter_mut().flat_map(|row| &mut row.cells) {
                    gather(blocks, paragraphs);
                }
            }
            _ => {}
        }
    }
}

fn rewrite(paragraph: &mut Paragraph, has_note: impl Fn(&str) -> bool) -> marks::Marks {
    if paragraph.effects.is_empty() && paragraph.text.is_ascii() {
        return marks::Marks::default();
    }
    take_out_stroked(paragraph);
    let mut edits = closed(paragraph);
    let marks = marks::find(paragraph, has_note, &mut edits);
    edits.sort_small_by_key(|(range, _)| range.start);
    let (mut text, mut done, mut lead) = (String::new(), 0, 0);
    let end = paragraph.text.len();
    for (range, new) in edits.into_iter().chain([(end..end, String::new())]) {
        let kept = &paragraph.text[done..range.start.max(done)];
        if paragraph.lead > done {
            lead = text.len() + kept.len().min(paragraph.lead - done);
        }
        text.extend([kept, &new]);
        done = done.max(range.end);
    }
    (paragraph.text, paragraph.lead, paragraph.effects) = (text, lead, Vec::new());
    // The number of a list's item is seldom struck with it.
    if paragraph.has_struck_words() && (paragraph.is_blank() || is_list_mark(paragraph.text.trim())) {
        (paragraph.text, paragraph.lead, paragraph.number) = Default::default();
    }
    marks
}

/// Unicode's way to strike a letter through: it follows the letter.
pub const STROKE: char = '\u{336}';

/// Treats letters with a stroke as any other struck words.
pub fn take_out_stroked(paragraph: &mut Paragraph) {
    if !paragraph.text.contains(STROKE) {
        return;
    }
    let (text, lead) = (std::mem::take(&mut paragraph.text), std::mem::take(&mut paragraph.lead));
    paragraph.effects.clear();
    for (at, letter) in text.char_indices().filter(|&(_, letter)| letter != STROKE) {
        let (letter, rest) = text[at..].split_at(letter.len_utf8());
        let is_between_struck = || text[..at].ends_with(STROKE) && rest.chars().nth(1) == Some(STROKE);
        let is_struck = rest.starts_with(STROKE) || (letter.trim().is_empty() && is_between_struck());
        paragraph.push(letter, Style { is_struck, is_bold: at < lead, ..Style::default() });
    }
}

/// Takes out the spaces and stops that a cut leaves over, as in "Scouts, , Square".
pub fn closed(paragraph: &Paragraph) -> Vec<Edit> {
    let text = &paragraph.text;
    let close = |at: usize| {
        let (before, after) = (text[..at].trim_end_matches(' '), text[at..].trim_start_matches(' '));
        let (start, end) = (before.len(), text.len() - after.len());
        let ends_in = |marks: &[char]| before.is_empty() || before.ends_with(marks);
        match after.chars().next() {
            Some(',' | ';') if before.is_empty() => start..text.len() - after[1..].trim_start_matches(' ').len(),
            Some(',' | ';') if ends_in(&[',', ';', '\n']) => start..end + 1,
            Some('.') if ends_in(&['.', '\n']) => start..end + 1,
            None | Some('.') if before.ends_with([',', ';']) => start - 1..end,
            None | Some('.' | ',' | ';' | ':' | ')' | '\n') => start..end,
            Some(_) if before.is_empty() => start..end,
            Some(_) => end.min(start + 1)..end,
        }
    };
    let cuts = paragraph.effects.iter().filter(|(effect, _)| *effect == Effect::Cut);
    cuts.map(|(_, at)| (close(at.start), String::new())).collect()
}
