//! The cells of a row that has nothing but single spaces between them, as a PDF pastes it.
//!
//! Only a name may hold a bare number, so only its length is in doubt. Each length is tried, shortest first.

use super::{Column, Shape, cell};
use crate::diagnostic::{Code, Problem};
use crate::source::{Slice, text};
use crate::syntax::heading;

const MOST_NAME_WORDS: usize = 24;
/// Words that make the number before them part of a weapon.
const CALIBRES: [&str; 8] = ["pdr", "pdrs", "pounder", "pounders", "lb", "in", "inch", "inches"];

/// Where the best attempt stopped.
#[derive(Clone, Copy)]
pub struct Fault<'a> {
    column: usize,
    word: Option<Slice<'a>>,
}

pub fn cells<'a>(line: Slice<'a>, columns: &[&Column]) -> Result<Vec<Slice<'a>>, Fault<'a>> {
    let words: Vec<_> = line.words().collect();
    let mut best = Fault { column: 0, word: words.first().copied() };
    for name_words in 1..=words.len().min(MOST_NAME_WORDS) {
        match attempt(line, &words, columns, name_words) {
            Ok(cells) => return Ok(cells),
            Err(fault) if fault.column > best.column => best = fault,
            Err(_) => {}
        }
        // A name does not run on past a range of figures or a weapon's range: that would hide a fault in them.
        if name_words > 1
            && words
                .get(name_words)
                .is_some_and(|next| next.text.starts_with('(') && next.text.contains(text::is_quote))
        {
            break;
        }
    }
    Err(best)
}

fn attempt<'a>(
    line: Slice<'a>,
    words: &[Slice<'a>],
    columns: &[&Column],
    name_words: usize,
) -> Result<Vec<Slice<'a>>, Fault<'a>> {
    let (mut cells, mut rest) = (Vec::with_capacity(columns.len()), words);
    for (index, column) in columns.iter().enumerate() {
        let next = columns.get(index + 1).map(|next| next.shape);
        let taken = match column.shape {
            Shape::Name => Some(name_words).filter(|&count| count <= rest.len()),
            Shape::Weapon => weapon(rest, next),
            Shape::Figures => figures(line, rest, next),
            Shape::Range => range(line, rest).or(Some(0)),
            Shape::List | Shape::Words if rest.first().is_some_and(|word| cell::is_dash(word.text)) => Some(1),
            Shape::List => Some(plain_words(rest)),
            // Nothing shows where a name ends and words begin, so the name gets all but one.
            Shape::Words if index > 0 && columns[index - 1].shape == Shape::Name => {
                Some(1).filter(|_| plain_words(rest) > 0)
            }
            Shape::Words => Some(plain_words(rest)).filter(|&count| count > 0),
            Shape::Count | Shape::Value | Shape::Parts => {
                rest.first().filter(|word| cell::fits(**word, column.shape)).map(|_| {
                    1 + usize::from(rest.get(1).is_some_and(|unit| matches!(unit.text, "pts" | "pts." | "points")))
                })
            }
        };
        let taken = taken.ok_or(Fault { column: index, word: rest.first().copied() })?;
        cells.push(run(line, rest, taken));
        rest = &rest[taken..];
    }
    rest.first().map_or(Ok(cells), |&word| Err(Fault { column: columns.len(), word: Some(word) }))
}

/// The first `count` words as one slice.
fn run<'a>(line: Slice<'a>, words: &[Slice<'a>], count: usize) -> Slice<'a> {
    let start = words.first().map_or(line.text.len(), |first| first.start - line.start);
    let end = words[..count].last().map_or(start, |last| last.span().end - line.start);
    line.part(&line.text[start..end])
}

fn plain_words(words: &[Slice<'_>]) -> usize {
    words.iter().take_while(|word| !cell::is_numeric(word.text)).count()
}

fn figures(line: Slice<'_>, words: &[Slice<'_>], next: Option<Shape>) -> Option<usize> {
    words.first().filter(|first| first.text.contains(|c: char| c.is_ascii_digit()))?;
    let numbers = [3, 2, 1].into_iter().find(|&count| {
        let is_whole =
            count == 1 || words.get(count - 1).is_some_and(|last| last.text.ends_with(|c: char| c.is_ascii_digit()));
        is_whole && cell::fits(run(line, words, count), Shape::Figures)
    })?;
    let is_word = |at: usize| words.get(at).is_some_and(|word| word.text.starts_with(char::is_alphabetic));
    let has_noun = match next {
        Some(shape) if shape.is_text() => {
            is_word(numbers + 1)
                && heading::starts_in_lower_case(words[numbers].text)
                && heading::starts_in_capital(words[numbers + 1].text)
        }
        _ => is_word(numbers),
    };
    Some(numbers + usize::from(has_noun))
}

fn range(line: Slice<'_>, words: &[Slice<'_>]) -> Option<usize> {
    (1..=words.len().min(3)).rev().find(|&count| cell::range(run(line, words, count)).is_ok())
}

fn weapon(words: &[Slice<'_>], next: Option<Shape>) -> Option<usize> {
    let mut in_brackets = false;
    for (index, word) in words.iter().enumerate() {
        in_brackets |= word.text.contains('(');
        let is_calibre = || {
            words
                .get(index + 1)
                .is_some_and(|after| CALIBRES.contains(&after.text.to_ascii_lowercase().trim_end_matches('.')))
        };
        let is_range =
            index > 0 && next == Some(Shape::Range) && word.text.starts_with(|c: char| c == '(' || c.is_ascii_digit());
        let is_value = cell::is_numeric(word.text) || cell::fits(*word, Shape::Value);
        if is_range || (!in_brackets && is_value && !is_calibre()) {
            return Some(index.max(usize::from(cell::is_dash(word.text)))).filter(|&count| count > 0);
        }
        if in_brackets && word.text.ends_with(')') {
            in_brackets = false;
            if next.is_some_and(Shape::is_text) {
                return Some(index + 1);
            }
        }
    }
    let before_text = next.is_some_and(Shape::is_text);
    Some(if before_text { words.len().min(1) } else { words.len() }).filter(|&count| count > 0 && !in_brackets)
}

impl Fault<'_> {
    pub fn explain(self, line: Slice<'_>, columns: &[&Column]) -> Problem {
        let at = self.word.unwrap_or(line.after(line.text.len()));
        let (before, after) = (line.before(at.start - line.start), line.after(at.span().end - line.start));
        let mended = |middle: &str| text::clip(&text::tidy(&format!("{} {middle} {}", before.text, after.text)), 240);
        let Some(column) = columns.get(self.column) else {
            let last = columns.last().map_or("", |column| column.title);
            let help =
                format!("End the row at {last}, or put a # before a remark:\n{}", mended(&format!("# {}", at.text)));
            return Problem::new(
                Code::BadRow,
                at.span().to(after.span()),
                format!("This row goes on after its {last} column"),
                help,
            )
            .labelled("no column for this");
        };
        let replaced = mended(column.example);
        let corrected = if cells(Slice { text: &replaced, start: 0 }, columns).is_ok() {
            replaced
        } else {
            mended(&format!("{} {}", column.example, at.text))
        };
        let message = match self.word {
            Some(word) => {
                format!("This row has \"{}\" where its {} should be", text::clip(&word.tidy(), 40), column.title)
            }
            None => format!("This row ends before its {} column", column.title),
        };
        let help = format!("Give every column a cell, with your own value for {}:\n{corrected}", column.title);
        Problem::new(Code::BadRow, self.word.or(line.words().next_back()).unwrap_or(line).span(), message, help)
            .labelled(format!("{} belongs {}", column.title, if self.word.is_some() { "here" } else { "after this" }))
    }
}
