//! Page headers, footers and numbers. What is repeated from page to page is left out, and what only looks like one is
//! kept as a comment.

use rustc_hash::FxHashMap;

use super::page::{self, Line, Page};
use crate::convert::{columns, shown};
use crate::small_sort::SmallSort;
use crate::syntax::table::cell;
use crate::syntax::{furniture, heading};
use crate::wording;

/// Shares of the page's height: where a header or a footer may be, and where little else ever is.
const MARGIN: f32 = 0.14;
const OUTER_MARGIN: f32 = 0.085;
const MOST_LINES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum End {
    Top,
    Bottom,
}

/// What is the same of a header on every page: its words less their numbers, its height and its size.
type Key = (String, i32, i32);

pub fn strip(pages: &mut [Page]) {
    let size = page::usual_size(pages.iter().flat_map(|page| &page.lines).flatten());
    for end in [End::Top, End::Bottom] {
        let mut counts = FxHashMap::<Key, usize>::default();
        for (page, number) in pages.iter().zip(1..) {
            let depth = end.depths(page, size).last().unwrap_or(0);
            (0..depth).for_each(|at| *counts.entry(key(end.line(page, at), number)).or_default() += 1);
        }
        // Odd and even pages may differ, and so may the first.
        let fewest = (pages.len() / 4).max(2);
        let count = pages.len();
        for (page, number) in pages.iter_mut().zip(1..) {
            // A number alone may be a card's rank.
            let is_number = |words: &str| {
                furniture::is_page_number(words)
                    && words.parse().ok().is_none_or(|it: usize| it == number && count <= 2)
            };
            let is_sure = |line: &Line| is_number(&words(line)) || counts.get(&key(line, number)) >= Some(&fewest);
            let is_likely = |line: &Line| count <= 2 && end.is_outermost(line, page, size);
            let fits = |&depth: &usize| (0..depth).map(|at| end.line(page, at)).all(|it| is_sure(it) || is_likely(it));
            for _ in 0..end.depths(page, size).filter(fits).last().unwrap_or(0) {
                let line = page.lines.remove(if end == End::Top { 0 } else { page.lines.len() - 1 });
                let part = if end == End::Top { "header" } else { "footer" };
                page.asides.extend(
                    (!is_sure(&line)).then(|| format!("Taken for the {part} of page {number}: {}", words(&line))),
                );
            }
        }
    }
}

fn words(line: &Line) -> String {
    wording::joined(line.iter().map(|phrase| &phrase.text), " ")
}

fn key(line: &Line, page: usize) -> Key {
    let mut phrases: Vec<_> = line.iter().map(|phrase| furniture::key(&phrase.text)).collect();
    // The number changes sides from page to page.
    phrases.sort_small();
    let same = match phrases.concat() {
        // Numbers alone are a page's only if they count up with the pages.
        none if none.is_empty() => {
            words(line).parse().map_or(format!("{page}."), |it: i64| it.saturating_sub(page as i64).to_string())
        }
        letters => letters,
    };
    (same, (line[0].baseline / 3.0).round() as i32, line[0].size.round() as i32)
}

fn is_of_the_sheet(line: &Line) -> bool {
    let count = |test: fn(&str) -> bool| line.iter().filter(|phrase| test(&phrase.text)).count();
    let is_note = line[0].text.starts_with(|c| c == '*' || shown::is_superscript(c));
    count(cell::is_numeric) > 2 || count(columns::is_title) > 1 || is_note
}

impl End {
    /// Counting in from this end.
    fn line(self, page: &Page, at: usize) -> &Line {
        &page.lines[if self == Self::Top { at } else { page.lines.len() - 1 - at }]
    }

    fn distance(self, line: &Line, page: &Page) -> f32 {
        (if self == Self::Top { line[0].baseline } else { page.height - line[0].baseline }) / page.height
    }

    /// Each number of lines that lie in the margin and stand apart from the rest of the page.
    fn depths(self, page: &Page, size: f32) -> impl Iterator<Item = usize> {
        let may_be = move |&depth: &usize| {
            let line = self.line(page, depth - 1);
            let is_heading = line[0].size >= size && line.iter().any(|it| heading::section_kind(&it.text).is_some());
            self.distance(line, page) < MARGIN && !is_of_the_sheet(line) && !is_heading
        };
        let stands_apart = move |&depth: &usize| {
            depth == page.lines.len() || {
                let (line, next) = (&self.line(page, depth - 1)[0], &self.line(page, depth)[0]);
                (line.baseline - next.baseline).abs() > 1.7 * size || line.size < 0.9 * size.min(next.size)
            }
        };
        (1..=MOST_LINES.min(page.lines.len())).take_while(may_be).filter(stands_apart)
    }

    /// With so few pages that nothing need repeat, a header is known by its place and its modest type.
    fn is_outermost(self, line: &Line, page: &Page, size: f32) -> bool {
        let inner = page.lines.iter().filter(|other| self.distance(other, page) > self.distance(line, page));
        let gap = inner.map(|other| (other[0].baseline - line[0].baseline).abs()).fold(f32::MAX, f32::min);
        let is_small = line.iter().all(|phrase| phrase.size < 0.95 * size);
        let is_modest = line.iter().all(|phrase| phrase.size < 1.25 * size);
        let is_plain = !line[0].is_stressed() && !heading::is_finished(&words(line));
        let is_numbered = line.iter().any(|phrase| furniture::has_page_number(&phrase.text));
        let is_apart = match self {
            Self::Top => {
                is_small || (is_plain && gap > 2.0 * size && page.lines.iter().any(|it| it[0].size > 1.25 * size))
            }
            Self::Bottom => is_small || (is_plain && gap > 2.0 * size) || gap > 5.0 * size,
        };
        is_modest && (is_numbered || (is_apart && self.distance(line, page) < OUTER_MARGIN))
    }
}
