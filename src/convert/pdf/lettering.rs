//! What only the shapes and places of letters say: a line through them, a fraction, a drop capital, a footnote's number.

use super::drawing::{self, Drawing, Word};
use super::edges::Edge;
use crate::convert::{shown, symbols};
use crate::small_sort::SmallSort;

/// Past so many, the lines of a page are a drawing, and its large letters a poster.
const MOST_EDGES: usize = 5_000;
const MOST_CAPITALS: usize = 100;
const MOST_ON_LINE: usize = 400;

pub fn read(mut drawing: Drawing) -> Drawing {
    drawing.across.sort_small_by(|a, b| a.at.total_cmp(&b.at));
    strike(&mut drawing);
    join_fractions(&mut drawing);
    join_drop_capitals(&mut drawing.words);
    raise_note_numbers(&mut drawing.words);
    drawing.words.retain(|word| !word.text.is_empty());
    Drawing { letters: Vec::new(), ..drawing }
}

/// Puts a stroke after each letter that a line runs through. The letters stay, so that the page keeps its shape.
fn strike(Drawing { words, letters, across, .. }: &mut Drawing) {
    if across.is_empty() || across.len() > MOST_EDGES {
        return;
    }
    let mut from_top: Vec<_> = (0..words.len()).collect();
    from_top.sort_small_by(|&a, &b| words[a].baseline.total_cmp(&words[b].baseline));
    let largest = words.iter().map(|word| word.size).fold(0.0, f32::max);
    let mut is_struck = vec![false; letters.len()];
    across.retain(|&Edge { at, from, to }| {
        let under = from_top[from_top.partition_point(|&word| words[word].baseline < at)..].iter().take(MOST_ON_LINE);
        let is_crossed = |&&word: &&usize| {
            let Word { baseline, size, left, right, .. } = words[word];
            (0.17 * size..0.45 * size).contains(&(baseline - at)) && left < to && from < right
        };
        let crossed = under.take_while(|&&word| words[word].baseline < at + largest).filter(is_crossed);
        // A line that runs on past the words is a rule behind them.
        let is_near = |end: f32| {
            crossed
                .clone()
                .map(|&word| &words[word])
                .any(|it| (it.left - 1.5 * it.size..it.right + 1.5 * it.size).contains(&end))
        };
        let mut strikes = false;
        for &word in crossed.clone().filter(|_| is_near(from) && is_near(to)) {
            let first = letters.partition_point(|letter| (letter.word as usize) < word);
            for (index, letter) in letters.iter().enumerate().skip(first).take_while(|(_, it)| it.word as usize == word)
            {
                let is_under = (from + 1.0..to - 1.0).contains(&letter.centre);
                (is_struck[index], strikes) = (is_struck[index] || is_under, strikes || is_under);
            }
        }
        !strikes
    });
    for (letter, _) in letters.iter().zip(is_struck).rev().filter(|&(_, is_struck)| is_struck) {
        let text = &mut words[letter.word as usize].text;
        text.insert(text.ceil_char_boundary(letter.end as usize), shown::STROKE);
    }
}

/// One number over another, with a short line between them.
fn join_fractions(Drawing { words, across, .. }: &mut Drawing) {
    let digits = |word: &Word| {
        let plain: String = unicode_normalization::UnicodeNormalization::nfkc(&*word.text).collect();
        Some(plain).filter(|plain| (1..=2).contains(&plain.len()) && plain.bytes().all(|byte| byte.is_ascii_digit()))
    };
    for at in 1..words.len() {
        let (before, rest) = words.split_at_mut(at);
        let (over, under) = (&mut before[at - 1], &mut rest[0]);
        let is_stacked = (over.left.midpoint(over.right) - under.left.midpoint(under.right)).abs() < 0.2 * over.size;
        if !is_stacked || !(0.5 * over.size..1.8 * over.size).contains(&(under.drawn_at - over.drawn_at)) {
            continue;
        }
        let between = across[across.partition_point(|edge| edge.at < over.drawn_at)..].iter().take(MOST_ON_LINE);
        let is_bar = |edge: &&Edge| {
            edge.from < over.left + 1.0
                && over.right < edge.to + 1.0
                && edge.to - edge.from < under.right - under.left + over.size
        };
        let bar = between.take_while(|edge| edge.at < under.drawn_at).find(is_bar).copied();
        let (Some(bar), Some(numerator), Some(denominator)) = (bar, digits(over), digits(under)) else { continue };
        let is_level =
            |word: &&Word| (0.0..0.5 * word.size).contains(&(word.baseline - bar.at)) && !word.text.is_empty();
        let beside = words[at.saturating_sub(2)..at - 1].iter().chain(words.get(at + 1)).find(is_level);
        let (baseline, size) =
            beside.map_or((bar.at + 0.3 * words[at].size, words[at].size), |it| (it.baseline, it.size));
        // The words on both sides are drawn apart from it, and may have left their spaces out.
        let stop = words.get_mut(at + 1).filter(|next| next.text.starts_with(['.', ',', ')', '"', '”']));
        let (stop, right) = stop.map_or((String::new(), bar.to), |next| (std::mem::take(&mut next.text), next.right));
        let text = symbols::fraction("", &numerator, &denominator) + &stop;
        words[at] = Word { text, left: bar.from, right, baseline, size, has_space: true, ..words[at] };
        words[at - 1].text.clear();
        words[at.saturating_sub(2)].has_space = true;
    }
}

/// A large capital, with the rest of its word beside its top.
fn join_drop_capitals(words: &mut [Word]) {
    let is_capital = |word: &Word| word.text.chars().count() == 1 && word.text.starts_with(char::is_uppercase);
    let least = 1.7 * words.iter().map(|word| word.size).fold(f32::MAX, f32::min);
    let capitals: Vec<_> = (0..words.len()).filter(|&at| words[at].size > least && is_capital(&words[at])).collect();
    for at in capitals.into_iter().take(MOST_CAPITALS) {
        let Word { left, right, baseline, size, has_space, .. } = words[at];
        let is_beside = |word: &&mut Word| {
            1.7 * word.size < size
                && (-0.5 * word.size..1.5 * word.size).contains(&(word.left - right))
                && (baseline - 0.8 * size..baseline + 0.1 * size).contains(&word.baseline)
        };
        let capital = words[at].text.clone();
        let first = words.iter_mut().filter(is_beside).min_by(|a, b| a.baseline.total_cmp(&b.baseline));
        let Some(rest) = first.filter(|rest| rest.text.starts_with(char::is_lowercase)) else { continue };
        let is_word = has_space || (capital == "A" && is_whole_after_a(&rest.text));
        (rest.text, rest.left) = (format!("{capital}{}{}", if is_word { " " } else { "" }, rest.text), left);
        words[at].text.clear();
    }
}

/// "A unit", and not "Add".
fn is_whole_after_a(word: &str) -> bool {
    let mut known = crate::source::BUILT_IN.iter().flat_map(|(_, sheet)| crate::source::text::words(sheet));
    word.len() > 2 && known.any(|known| known == word)
}

/// A footnote may open with its number in plain type. It is then the lowest line to start so, in smaller type than its mark's.
fn raise_note_numbers(words: &mut [Word]) {
    let opened: Vec<_> =
        words.iter().filter_map(|word| word.text.chars().next().filter(|&c| shown::is_superscript(c))).collect();
    for digit in ('1'..='9').map(String::from) {
        let Some(mark) = drawing::superscripts(&digit).filter(|mark| !opened.iter().any(|&c| mark.starts_with(c)))
        else {
            continue;
        };
        let Some(citing) = words.iter().find(|word| word.text.contains(&mark)) else { continue };
        let (size, top) = (citing.size, citing.baseline);
        let opens_note = |&at: &usize| {
            let (word, next) = (&words[at], words.get(at + 1).map_or("", |next| &next.text));
            let starts_line = at == 0 || (words[at - 1].baseline - word.baseline).abs() > 0.5 * word.size;
            let text = word.text.strip_prefix(&digit).map(|rest| if rest.is_empty() { next } else { rest });
            starts_line
                && word.baseline > top
                && word.size < 0.95 * size
                && text.is_some_and(|it| it.starts_with(char::is_uppercase))
        };
        if let Some(at) =
            (0..words.len()).filter(opens_note).max_by(|&a, &b| words[a].baseline.total_cmp(&words[b].baseline))
        {
            words[at].text.replace_range(..1, &mark);
        }
    }
}
