//! The header of a table of units, whose titles may each be wrapped over several lines.

use std::ops::Range;

use super::ruler::{self, Column, Ruler};
use crate::convert::columns::{self, SCHEMAS};
use crate::convert::pdf::page::{Line, Page, Phrase};
use crate::source::text;
use crate::syntax::heading;
use crate::syntax::table::Shape;

const MOST_COLUMNS: usize = 24;
/// Above, and below, the line that has most of the titles.
const MOST_LINES: usize = 4;

pub struct Header {
    pub titles: Vec<String>,
    pub ruler: Ruler,
    pub lines: Range<usize>,
}

fn starts_title(words: &str) -> bool {
    let key = (words.len() < 40).then(|| text::key(words)).unwrap_or_default();
    heading::starts_in_capital(words)
        && key.len() > 1
        && SCHEMAS.iter().any(|schema| schema.heading_from(&key).is_some())
}

fn is_title_word(word: &str) -> bool {
    SCHEMAS.iter().any(|schema| schema.is_in_a_title(word) || schema.heads_names(word))
}

pub fn is_seed<'a>(line: impl Iterator<Item = &'a Phrase> + Clone) -> bool {
    line.clone().nth(2).is_some() && line.filter(|phrase| starts_title(&phrase.text)).nth(2).is_some()
}

pub fn find(page: &Page, at: usize) -> Option<Header> {
    let seed = Some(&page.lines[at]).filter(|line| is_seed(line.iter()))?;
    let own = own_phrases(seed)?;
    let mut titles: Vec<_> = seed[own.clone()].iter().map(|phrase| vec![phrase]).collect();
    let reach = reach(&page.lines[at..], own);
    let mut lines = at..at + 1;
    let mut last = titles[0][0];
    for (index, line) in page.lines.iter().enumerate().skip(at + 1).take(2 * MOST_LINES) {
        let Some(taken) = take(&mut titles, line, last, &reach, page) else { break };
        (last, lines.end) = taken.map_or((last, lines.end), |taken| (taken, index + 1));
    }
    last = titles.iter().map(|title| title[0]).min_by(|a, b| a.baseline.total_cmp(&b.baseline))?;
    for (index, line) in page.lines[..at].iter().enumerate().rev().take(2 * MOST_LINES) {
        let Some(taken) = take(&mut titles, line, last, &reach, page) else { break };
        (last, lines.start) = taken.map_or((last, lines.start), |taken| (taken, index));
    }
    let (spans, mut titles): (Vec<_>, Vec<_>) = titles.iter().map(|title| (span(title), words(title))).unzip();
    let shapes = columns::shapes(&titles)?;
    let is_numeric =
        |shape| matches!(shape, Shape::Figures | Shape::Count | Shape::Value | Shape::Parts | Shape::Range);
    let mut columns: Vec<_> = spans
        .into_iter()
        .zip(&shapes)
        .map(|(span, shape)| Column { span, is_numeric: shape.map(is_numeric) })
        .collect();
    if shapes.iter().all(Option::is_some) {
        // The names have no title.
        let edge = columns[0].span.start - 3.0 * last.size;
        columns.insert(0, Column { span: edge - 1.0..edge, is_numeric: None });
        titles.insert(0, String::new());
    }
    columns[0].is_numeric = columns[0].is_numeric.or(columns::names_kind(&titles[0]).then_some(false));
    let mut ruler = Ruler { columns, reach };
    fit_to_borders(&mut ruler, page, seed[0].middle());
    Some(Header { titles, ruler, lines })
}

/// Not those of the text, or of another table, that stands beside it.
fn own_phrases(line: &Line) -> Option<Range<usize>> {
    let first = line.iter().position(|phrase| starts_title(&phrase.text))?;
    let is_like = |phrase: &&Phrase| {
        phrase.has_size(line[first].size)
            && phrase.is_stressed() == line[first].is_stressed()
            && heading::has_at_most(5, &phrase.text)
            && !(phrase.is_prose()
                || ruler::is_value(&phrase.text)
                || phrase.text.ends_with('.') && phrase.text.len() > 6)
    };
    let is_names = |phrase: &Phrase| columns::names_kind(&phrase.text) && !phrase.is_prose();
    let before = line[..first].iter().rev().take(3).enumerate();
    let start = first - before.take_while(|(at, it)| is_like(it) || (*at == 0 && is_names(it))).count();
    let has_names = line[start..first].iter().any(is_names);
    let is_own = |&at: &usize| {
        let is_again = line[first..at].iter().any(|it| it.text == line[at].text) && columns::is_title(&line[at].text);
        (is_like(&&line[at]) || starts_title(&line[at].text)) && !is_again && !(has_names && is_names(&line[at]))
    };
    let end = first + (first..line.len()).take(MOST_COLUMNS).take_while(is_own).count();
    (end > start + 2).then_some(start..end)
}

/// A cell may lie outside its title, but not past what stands beside the table's first lines.
fn reach(lines: &[Line], own: Range<usize>) -> Range<f32> {
    let (first, last) = (&lines[0][own.start], &lines[0][own.end - 1]);
    let crosses = |phrase: &Phrase| phrase.left < first.right && phrase.right > lines[0][own.start + 1].right;
    let near = || lines.iter().skip(1).take(8).take_while(|line| !line.iter().any(crosses)).flatten();
    let ends_in_numbers = columns::shapes(&lines[0][own.clone()].iter().map(|it| it.text.clone()).collect::<Vec<_>>())
        .is_some_and(|shapes| shapes.last() == Some(&Some(Shape::Count)));
    let left =
        near().filter(|it| it.right < first.left && (it.is_prose() || ruler::is_value(&it.text) && it.text.len() < 4));
    let right =
        near().filter(|it| it.left > last.right && (it.is_prose() || ends_in_numbers && !ruler::is_value(&it.text)));
    let left = left.chain(&lines[0][..own.start]).map(|phrase| phrase.right + 0.5 * phrase.size);
    let right = right.chain(&lines[0][own.end..]).map(|phrase| phrase.left - 0.5 * phrase.size);
    let room = if starts_title(&first.text) { 30.0 } else { 14.0 };
    left.fold(first.left - room * first.size, f32::max)..right.fold(last.right + 10.0 * last.size, f32::min)
}

/// Adds a line to the titles, if it is more of them. `Some(None)` is for a line with nothing over the table.
fn take<'p>(
    titles: &mut Vec<Vec<&'p Phrase>>,
    line: &'p Line,
    last: &Phrase,
    reach: &Range<f32>,
    page: &Page,
) -> Option<Option<&'p Phrase>> {
    let phrases: Vec<_> = line.iter().filter(|it| it.right > reach.start && it.left < reach.end).collect();
    let Some(&first) = phrases.first() else { return Some(None) };
    let over = |titles: &[Vec<&Phrase>], it: &Phrase| {
        titles.iter().map(|title| span(title)).position(|span| span.start < it.right && it.left < span.end)
    };
    let is_more = |phrase: &&&Phrase| {
        let ends_word = |at: usize| starts_title(&format!("{}{}", words(&titles[at]), phrase.text));
        text::words(&phrase.text).all(is_title_word) || over(titles, phrase).is_some_and(ends_word)
    };
    let between = first.middle().min(last.middle())..first.middle().max(last.middle());
    let probe = span(titles.last()?).start;
    let is_close = between.end - between.start < 1.7 * last.size && !page.across.cross(between, probe + 1.0);
    let is_alike =
        |it: &&Phrase| it.has_size(last.size) && !ruler::is_value(&it.text) && heading::has_at_most(3, &it.text);
    let more = phrases.iter().filter(is_more).count();
    let is_set_like = last.is_stressed() && phrases.iter().all(|phrase| phrase.is_stressed());
    let is_enough = more == phrases.len() || (more > 0 && is_set_like) || (more > 1 && 2 * more >= phrases.len());
    let loses_stress = last.is_stressed() && !first.is_stressed();
    if !(is_close && is_enough && phrases.iter().all(is_alike)) || loses_stress {
        return None;
    }
    for phrase in phrases {
        match over(titles, phrase) {
            Some(at) => {
                let title = &mut titles[at];
                title.insert(title.partition_point(|it| it.baseline < phrase.baseline), phrase);
            }
            None => titles.insert(titles.partition_point(|title| title[0].left < phrase.left), vec![phrase]),
        }
    }
    Some(Some(first))
}

fn span(title: &[&Phrase]) -> Range<f32> {
    title.iter().fold(f32::MAX..f32::MIN, |span, phrase| span.start.min(phrase.left)..span.end.max(phrase.right))
}

/// A narrow column cuts even a title's one word: "Tenacit", and then "y".
fn words(title: &[&Phrase]) -> String {
    title.iter().fold(String::new(), |so_far, line| {
        let stem = so_far.trim_end_matches('-');
        let is_cut = !line.text.starts_with('(') && !is_title_word(stem.rsplit(' ').next().unwrap_or_default());
        let is_cut = so_far.is_empty() || line.text.starts_with(char::is_lowercase) && (is_cut || line.text.len() < 5);
        format!("{}{}", if is_cut { stem.to_owned() } else { so_far + " " }, line.text)
    })
}

/// Where every title has a border on each side, those are its column.
fn fit_to_borders(ruler: &mut Ruler, page: &Page, height: f32) {
    let spans: Vec<_> = ruler.columns.iter().map(|column| column.span.clone()).collect();
    let (first, last) = (&spans[0], &spans[spans.len() - 1]);
    let inner = spans.windows(2).map(|pair| page.down.within(pair[0].end - 1.0..pair[1].start + 1.0, height).next());
    let Some(inner) = inner.collect::<Option<Vec<_>>>() else { return };
    let left = page.down.within(ruler.reach.start.min(first.start - 12.0)..first.start + 1.0, height).next_back();
    let right = page.down.within(last.end - 1.0..ruler.reach.end.max(last.end + 12.0), height).next();
    ruler.reach = left.unwrap_or(ruler.reach.start)..right.unwrap_or(ruler.reach.end);
    let borders: Vec<_> =
        [left.unwrap_or(first.start)].into_iter().chain(inner).chain([right.unwrap_or(last.end)]).collect();
    ruler.columns.iter_mut().zip(borders.windows(2)).for_each(|(column, pair)| column.span = pair[0]..pair[1]);
}
