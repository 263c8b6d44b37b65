//! Takes the tables of units out of a page, so that what is left is text.

use super::body::{self, Body};
use super::header::{self, Header};
use super::ruler::Ruler;
use crate::convert::block::{Cell, Row};
use crate::convert::pdf::lexicon::Lexicon;
use crate::convert::pdf::page::{Page, Phrase};
use crate::convert::pdf::region::{Bounds, Table};

/// How many of the latest headers are tried on rows that have none.
const REMEMBERED: usize = 4;

pub struct Finder<'l> {
    lexicon: &'l Lexicon,
    rulers: Vec<Ruler>,
    /// The table that the page before ended in.
    open: Option<Ruler>,
}

impl<'l> Finder<'l> {
    pub fn new(lexicon: &'l Lexicon) -> Self {
        Self { lexicon, rulers: Vec::new(), open: None }
    }

    pub fn take_from(&mut self, page: &mut Page) -> Vec<Table> {
        let open = self.open.take();
        let mut found = Vec::new();
        for at in 0..page.lines.len() {
            while let Some(table) = header::find(page, at).and_then(|header| self.headed(page, header, open.is_some()))
            {
                self.rulers.push(table.1.clone());
                found.push(table);
            }
        }
        found.extend(open.clone().and_then(|ruler| self.at_top(page, ruler)));
        for at in 0..page.lines.len() {
            let mut known = open.iter().chain(self.rulers.iter().rev().take(REMEMBERED));
            let ruler = known.find_map(|ruler| ruler.fitted_to(&page.lines[at]));
            found.extend(ruler.and_then(|ruler| self.headless(page, at, ruler)));
        }
        page.lines.retain(|line| !line.is_empty());
        let is_last = |(table, ruler): &&(Table, Ruler)| {
            page.lines.iter().flatten().all(|it| it.baseline < table.bounds.bottom || !ruler.holds(it))
        };
        let lowest = found.iter().max_by(|a, b| a.0.bounds.bottom.total_cmp(&b.0.bounds.bottom));
        self.open = lowest.filter(is_last).map(|(_, ruler)| ruler.clone());
        found.into_iter().map(|(table, _)| table).collect()
    }

    fn headed(&self, page: &mut Page, header: Header, follows_table: bool) -> Option<(Table, Ruler)> {
        let Header { titles, mut ruler, lines } = header;
        let last = page.lines[lines.end - 1].iter().find(|phrase| ruler.holds(phrase))?;
        let under = body::candidates(page, lines.end..page.lines.len(), &ruler, last);
        let body = Body::new(page, under, &mut ruler);
        let is_repeated = follows_table && lines.start == 0;
        let header = Row { cells: titles.iter().map(|title| Cell::of_text(title)).collect(), place: None };
        let (table, ruler) = self.take(page, body, ruler, lines.collect(), is_repeated)?;
        Some((Table { header: Some(header), ..table }, ruler))
    }

    /// The rest of the table that the page before ended in.
    fn at_top(&self, page: &mut Page, ruler: Ruler) -> Option<(Table, Ruler)> {
        let mut ruler = page.lines.iter().take(8).find_map(|line| ruler.fitted_to(line)).unwrap_or(ruler);
        let lines = body::candidates(page, 0..page.lines.len(), &ruler, page.lines.first()?.first()?);
        let body = Body::new(page, lines, &mut ruler);
        self.take(page, body, ruler, Vec::new(), true)
    }

    /// Rows after a break in a table, from the one at `at` on.
    fn headless(&self, page: &mut Page, at: usize, mut ruler: Ruler) -> Option<(Table, Ruler)> {
        let anchor = page.lines[at].iter().find(|phrase| ruler.holds(phrase))?;
        let mut lines = body::candidates(page, (0..at).rev().take(12), &ruler, anchor);
        lines.reverse();
        lines.extend(body::candidates(page, at..page.lines.len(), &ruler, anchor));
        let mut body = Body::new(page, lines, &mut ruler);
        let first = body.rows.iter().position(|row| body.is_whole(row))?;
        body.rows.drain(..first);
        self.take(page, body, ruler, Vec::new(), false)
    }

    fn take(
        &self,
        page: &mut Page,
        mut body: Body,
        ruler: Ruler,
        header_lines: Vec<usize>,
        may_have_leftover: bool,
    ) -> Option<(Table, Ruler)> {
        let whole = body.rows.iter().rposition(|row| body.is_whole(row)).map_or(0, |last| last + 1);
        body.rows.truncate(whole.max(1));
        let has_leftover = may_have_leftover && body.rows.first().is_some_and(|first| body.is_leftover(first, page));
        body.rows.truncate(whole.max(has_leftover.into()));

        let mut taken = Vec::<Phrase>::new();
        for &at in header_lines.iter().chain(body.lines()) {
            taken.extend(page.lines[at].extract_if(.., |phrase| ruler.holds(phrase)));
        }
        let mut rows = body.rows.iter().map(|row| body.cells(row, self.lexicon));
        let table = Table {
            bounds: taken.iter().map(Bounds::of).reduce(Bounds::with)?,
            order: taken.iter().map(|phrase| phrase.order).min()?,
            header: None,
            leftover: has_leftover.then(|| rows.next()).flatten().unwrap_or_default(),
            rows: rows.map(|cells| Row { cells, place: None }).collect(),
        };
        Some((table, ruler))
    }
}
