//! A page as lines of phrases. A phrase is a run of words with no more than a space between them.

use rustc_hash::FxHashMap;

use super::drawing::{Drawing, Word};
use super::edges::Edges;
use crate::small_sort::SmallSort;
use crate::source::text;
use crate::syntax::{heading, marker};

pub struct Page {
    pub height: f32,
    /// From the top, each across the whole page, however many columns that has.
    pub lines: Vec<Line>,
    pub across: Edges,
    pub down: Edges,
    /// Text that is taken to be no part of the sheet, each with the reason.
    pub asides: Vec<String>,
    pub typed_on: Vec<String>,
}

/// Phrases on one baseline, from the left.
pub type Line = Vec<Phrase>;

#[derive(Clone)]
pub struct Phrase {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    /// How many bytes at its start are in another font than most of the document.
    pub lead: usize,
    pub first_word_width: f32,
    /// A space was drawn after it.
    pub has_space: bool,
    /// When it was drawn. Most programs draw in reading order, but that is only a hint.
    pub order: usize,
}

impl Phrase {
    pub fn centre(&self) -> f32 {
        self.left.midpoint(self.right)
    }

    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    /// Half-way up its small letters.
    pub fn middle(&self) -> f32 {
        self.baseline - 0.3 * self.size
    }

    pub fn is_stressed(&self) -> bool {
        self.lead == self.text.len()
    }

    /// Part of a sentence, and no name or cell.
    pub fn is_prose(&self) -> bool {
        heading::small_words(&self.text) > 1
    }

    pub fn has_size(&self, size: f32) -> bool {
        (self.size - size).abs() < 0.09 * size
    }

    /// Whether the first word of `next` would not have fitted after it, before `edge`.
    pub fn wraps_into(&self, next: &Phrase, edge: f32) -> bool {
        self.right + 0.35 * self.size + next.first_word_width > edge
    }

    pub fn append(&mut self, next: &Phrase) {
        let is_all_lead = self.is_stressed();
        self.text.push(' ');
        if is_all_lead && next.lead > 0 {
            self.lead = self.text.len() + next.lead;
        }
        self.text.push_str(&next.text);
        (self.right, self.has_space) = (self.right.max(next.right), next.has_space);
    }
}

/// The commonest key, by weight.
pub fn commonest<K: Ord + std::hash::Hash + Copy>(weighted: impl Iterator<Item = (K, usize)>) -> Option<K> {
    let mut totals = FxHashMap::<K, usize>::default();
    weighted.for_each(|(key, weight)| *totals.entry(key).or_default() += weight);
    totals.into_iter().max_by_key(|&(key, total)| (total, key)).map(|(key, _)| key)
}

pub fn usual_size<'a>(phrases: impl Iterator<Item = &'a Phrase>) -> f32 {
    commonest(phrases.map(|phrase| ((phrase.size * 4.0).round() as u32, phrase.text.len()))).unwrap_or(40) as f32 / 4.0
}

pub fn lines(mut phrases: Vec<Phrase>) -> Vec<Line> {
    phrases.sort_small_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut lines = Vec::<Line>::new();
    for phrase in phrases {
        let is_level = |last: &Phrase| phrase.baseline - last.baseline < 0.16 * phrase.size.min(last.size);
        match lines.last_mut().filter(|line| line.last().is_some_and(is_level)) {
            Some(line) => line.push(phrase),
            None => lines.push(vec![phrase]),
        }
    }
    lines.iter_mut().for_each(|line| line.sort_small_by(|a, b| a.left.total_cmp(&b.left)));
    lines
}

pub fn pages(inks: Vec<Drawing>) -> Vec<Page> {
    let words = || inks.iter().flat_map(|drawing| &drawing.words);
    let is_small = |word: &&Word| word.text.starts_with(char::is_lowercase);
    let face = commonest(words().map(|word| (word.face, if is_small(&word) { 8 } else { 1 }))).unwrap_or(0);
    let draws_spaces = words().filter(|word| word.has_space).count() * 8 > words().count();
    inks.into_iter().zip(1..).map(|(drawing, number)| page(drawing, number, face, draws_spaces)).collect()
}

fn page(drawing: Drawing, number: usize, usual_face: u64, draws_spaces: bool) -> Page {
    let mut asides = Vec::new();
    asides.extend((!drawing.slanted.is_empty()).then(|| format!("Slanted text on page {number}: {}", drawing.slanted)));
    asides
        .extend((drawing.has_picture && drawing.words.is_empty()).then(|| format!("Page {number} is only a picture.")));
    let words = unspaced(drawing.words, draws_spaces).into_iter().enumerate().map(|(order, word)| {
        let Word { text, left, right, baseline, size, face, has_space, .. } = word;
        let lead = if face == usual_face { 0 } else { text.len() };
        Phrase { text, left, right, baseline, size, lead, first_word_width: right - left, has_space, order }
    });
    let (mut lines, down) = (lines(words.collect()), Edges::new(drawing.down));
    for line in &mut lines {
        // Bold type may be faked by drawing twice.
        line.dedup_by(|next, word| next.text == word.text && next.left - word.left < 0.1 * word.size);
        let mut stretched = stretched_spaces(line).into_iter();
        line.dedup_by(|next, phrase| join(phrase, next, stretched.next() == Some(true), &down, draws_spaces));
    }
    drawing.dots.into_iter().for_each(|dot| add_bullet(&mut lines, dot));
    Page { height: drawing.height, lines, across: Edges::new(drawing.across), down, asides, typed_on: drawing.typed_on }
}

/// Makes a word of letters that were spaced out, as a heading's may be.
fn unspaced(mut words: Vec<Word>, draws_spaces: bool) -> Vec<Word> {
    let touch = |word: &Word, next: &Word| {
        !word.has_space
            && (word.baseline - next.baseline).abs() < 0.1
            && (next.left - word.right).abs() < 0.45 * word.size
    };
    for run in words.chunk_by_mut(touch) {
        let is_letter = |word: &&Word| word.text.chars().count() == 1 && (draws_spaces || !text::has_digit(&word.text));
        let letters = run.iter().filter(is_letter).count();
        let is_spaced_out =
            if draws_spaces { 2 * letters >= run.len() } else { letters > 2 && 4 * letters >= 3 * run.len() };
        let Some((word, rest)) = run.split_first_mut().filter(|_| is_spaced_out) else { continue };
        for next in rest {
            word.text.push_str(&std::mem::take(&mut next.text));
            (word.right, word.has_space) = (next.right, next.has_space);
        }
    }
    words.retain(|word| !word.text.is_empty());
    words
}

/// Whether each gap is a space of a justified line. However wide those are, they are all alike.
fn stretched_spaces(words: &[Phrase]) -> Vec<bool> {
    let space = |at: usize| {
        let (word, next) = (words.get(at)?, words.get(at + 1)?);
        (word.has_space && next.order == word.order + 1).then_some(next.left - word.right)
    };
    let is_stretched = |at: usize| {
        let is_alike = |other| space(at).zip(space(other)).is_some_and(|(a, b)| (a - b).abs() < 0.06 * words[at].size);
        let is_small = |word: &Phrase| word.text.starts_with(char::is_lowercase);
        (is_alike(at + 1) || (at > 0 && is_alike(at - 1))) && words[at.saturating_sub(1)..].iter().take(4).any(is_small)
    };
    (0..words.len()).map(is_stretched).collect()
}

/// Adds the next word to a phrase, if it belongs there.
fn join(phrase: &mut Phrase, next: &Phrase, is_stretched: bool, down: &Edges, draws_spaces: bool) -> bool {
    let is_bullet = phrase.text.chars().count() == 1 && marker::is_glyph(&phrase.text);
    let widest = match phrase.has_space {
        _ if is_bullet || is_stretched => 4.0,
        true => 0.65,
        false if draws_spaces && !next.text.starts_with(char::is_lowercase) => 0.05,
        false => 0.5,
    };
    let is_overrun = next.left < phrase.right - 0.15 * next.size && next.text.starts_with(|c: char| c.is_ascii_digit());
    let is_joined = !is_overrun
        && next.left - phrase.right < widest * phrase.size.max(next.size)
        && !down.cross(phrase.right..next.left + 0.1, next.middle());
    if is_joined && is_bullet {
        *phrase = bulleted(next, phrase.left);
    } else if is_joined {
        phrase.append(next);
    }
    is_joined
}

fn bulleted(phrase: &Phrase, left: f32) -> Phrase {
    Phrase { text: format!("• {}", phrase.text), left, lead: 0, ..phrase.clone() }
}

/// A browser draws a list's bullets as shapes.
fn add_bullet(lines: &mut [Line], (x, y): (f32, f32)) {
    let under = lines.partition_point(|line| line[0].baseline < y);
    let beside = lines[under..].iter_mut().take(3).find_map(|line| {
        let next = line.partition_point(|phrase| phrase.right < x);
        line.get_mut(next).filter(|it| (0.0..2.0 * it.size).contains(&(it.left - x)) && it.baseline - y < 0.6 * it.size)
    });
    if let Some(phrase) = beside.filter(|phrase| !marker::is_glyph(&phrase.text) && !text::key(&phrase.text).is_empty())
    {
        *phrase = bulleted(phrase, x);
    }
}
