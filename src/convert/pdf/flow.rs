//! Reading order. A band of the page with a gutter down it is read a side at a time, and so on within each side.

use std::ops::Range;

use super::page::{self, Line, Phrase};
use super::region::{self, Bounds, Piece, Region, Table};
use crate::small_sort::SmallSort;
use crate::source::Slice;
use crate::syntax::{brigade, heading};

/// In ems.
const NARROWEST_GUTTER: f32 = 0.7;
const DEEPEST: usize = 8;
/// A page whose gaps take more steps than this to try is a chart, and what is left of it is read straight down.
const MOST_STEPS: usize = 20_000_000;

pub fn regions(lines: Vec<Line>, tables: Vec<Table>) -> Vec<Region> {
    let mut flow = Flow { em: page::usual_size(lines.iter().flatten()), steps: 0, regions: Vec::new() };
    let text = lines.into_iter().flatten().map(Piece::Text);
    let mut pieces: Vec<_> = text.chain(tables.into_iter().map(Piece::Table)).collect();
    pieces.sort_small_by(|a, b| a.bounds().top.total_cmp(&b.bounds().top));
    flow.read(pieces, 0);
    flow.regions
}

struct Flow {
    em: f32,
    steps: usize,
    regions: Vec<Region>,
}

/// A run of pieces with a gutter down it.
struct Band {
    pieces: Range<usize>,
    gutter: f32,
}

fn extent<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Option<Bounds> {
    pieces.into_iter().map(Piece::bounds).reduce(Bounds::with)
}

impl Flow {
    fn read(&mut self, mut pieces: Vec<Piece>, depth: usize) {
        let Some(whole) = extent(&pieces) else { return };
        let wraps_at = extent(pieces.iter().filter(|piece| piece.phrase().is_some())).unwrap_or(whole).right;
        while let Some(band) = (depth < DEEPEST).then(|| self.first_band(&pieces, whole)).flatten() {
            let rest = pieces.split_off(band.pieces.end);
            let sides = pieces.split_off(band.pieces.start);
            self.regions.push(Region { pieces, right: wraps_at });
            let (left, right) = sides.into_iter().partition(|piece| piece.bounds().left < band.gutter);
            self.read(left, depth + 1);
            self.read(right, depth + 1);
            pieces = rest;
        }
        self.regions.push(Region { pieces, right: wraps_at });
    }

    fn first_band(&mut self, pieces: &[Piece], whole: Bounds) -> Option<Band> {
        let page = Strips { pieces, strips: region::strips(pieces.iter().map(Piece::bounds)), whole, em: self.em };
        let mut refused = Vec::<Band>::new();
        let mut best: Option<Band> = None;
        for (at, strip) in page.strips.iter().enumerate() {
            if best.as_ref().is_some_and(|best| best.pieces.end <= strip.start) {
                break;
            }
            for channel in region::channels(page.boxes(at), NARROWEST_GUTTER * self.em) {
                let is_tried = |band: &Band| band.pieces.contains(&strip.start) && channel.contains(&band.gutter);
                if refused.iter().chain(&best).any(is_tried) || self.steps >= MOST_STEPS {
                    continue;
                }
                self.steps += pieces.len() * page.strips.len() + 20_000;
                let band = page.band(at, channel);
                // A gutter that runs further is the page's. The other is within one of its columns.
                let is_better =
                    |best: &Band| band.pieces.start <= best.pieces.start && band.pieces.len() > best.pieces.len();
                if best.as_ref().is_none_or(is_better) && page.has_columns(&band) {
                    refused.extend(best.replace(band));
                } else {
                    refused.push(band);
                }
            }
        }
        best
    }
}

struct Strips<'p> {
    pieces: &'p [Piece],
    strips: Vec<Range<usize>>,
    whole: Bounds,
    em: f32,
}

impl Strips<'_> {
    fn strip(&self, at: usize) -> &[Piece] {
        &self.pieces[self.strips[at].clone()]
    }

    fn run(&self, strips: Range<usize>) -> Range<usize> {
        self.strips[strips.start].start..self.strips[strips.end - 1].end
    }

    fn boxes(&self, at: usize) -> impl Iterator<Item = Bounds> {
        self.strip(at).iter().map(Piece::bounds)
    }

    /// As far up and down from a strip as one of its channels stays open, and no heading or table ends the columns.
    fn band(&self, seed: usize, mut channel: Range<f32>) -> Band {
        let mut is_open = |&at: &usize| {
            let narrower = region::narrowed(&channel, self.boxes(at), NARROWEST_GUTTER * self.em);
            // A centred heading can leave a sliver of a wide channel open.
            let narrower = narrower.filter(|_| !self.is_centred_heading(at, channel.end));
            narrower.map(|narrower| channel = narrower).is_some()
        };
        let end = seed + 1 + (seed + 1..self.strips.len()).take_while(&mut is_open).count();
        let mut start = seed - (0..seed).rev().take_while(&mut is_open).count();
        let gutter = channel.start.midpoint(channel.end);
        for at in start + 1..end {
            if self.starts_afresh(start..end, at, gutter) {
                if at > seed {
                    return Band { pieces: self.run(start..at), gutter };
                }
                start = at;
            }
        }
        Band { pieces: self.run(start..end), gutter }
    }

    fn is_heading(&self, phrase: &Phrase) -> bool {
        phrase.size > 1.1 * self.em || heading::section_kind(&phrase.text).is_some()
    }

    /// One that starts at the `margin` of the next column is that column's, however near the middle it is.
    fn is_centred_heading(&self, at: usize, margin: f32) -> bool {
        let centre = self.whole.left.midpoint(self.whole.right);
        let is_centred = |it: &Phrase| {
            (it.centre() - centre).abs() < 2.0 * self.em
                && it.left > self.whole.left + self.em
                && (it.left - margin).abs() > 0.5
        };
        matches!(self.strip(at), [Piece::Text(phrase)] if self.is_heading(phrase) && is_centred(phrase))
    }

    /// Whether a strip with nothing right of the gutter comes after both columns above it, or goes on with the left.
    fn starts_afresh(&self, band: Range<usize>, at: usize, gutter: f32) -> bool {
        let is_right = |piece: &&Piece| piece.bounds().left > gutter;
        let (first, above) = (&self.strip(at)[0], &self.pieces[self.run(band.start..at)]);
        if self.strip(at).iter().any(|piece| is_right(&piece)) {
            return false;
        }
        let (Some(right), Some(before)) = (extent(above.iter().filter(is_right)), extent(self.strip(at - 1))) else {
            return false;
        };
        let is_drawn_later = above.iter().filter(is_right).all(|piece| piece.order() < first.order());
        if above.iter().all(|piece| is_right(&piece)) {
            return is_drawn_later && first.phrase().is_none_or(|phrase| self.is_heading(phrase));
        }
        let first_order = |on_right: bool| above.iter().find(|piece| is_right(piece) == on_right).map(Piece::order);
        let is_drawn_in_order = first_order(true) > first_order(false);
        let is_heading = first.phrase().is_none_or(|phrase| self.is_heading(phrase));
        let right_goes_on = self.pieces[self.run(at..band.end)].iter().any(|piece| is_right(&piece));
        let are_balanced = before.bottom - right.bottom < 6.0 * self.em;
        match right_goes_on {
            true => is_heading && (is_drawn_later || !is_drawn_in_order),
            false if is_heading => is_drawn_later && (are_balanced || self.is_drawn_by_column(above, gutter)),
            false => is_drawn_later && self.is_drawn_by_column(above, gutter),
        }
    }

    /// Some programs draw a line at a time across the page, and then the order says nothing.
    fn is_drawn_by_column(&self, pieces: &[Piece], gutter: f32) -> bool {
        let orders =
            |is_right| pieces.iter().filter(move |it| (it.bounds().left > gutter) == is_right).map(Piece::order);
        orders(false).max() < orders(true).min() && orders(true).nth(1).is_some()
    }

    /// The other things that have a channel down them are tables, lists and loosely justified text.
    fn has_columns(&self, band: &Band) -> bool {
        let (left, right): (Vec<_>, Vec<_>) =
            self.pieces[band.pieces.clone()].iter().partition(|piece| piece.bounds().left < band.gutter);
        let (Some(left_side), Some(right_side)) = (extent(left.iter().copied()), extent(right.iter().copied())) else {
            return false;
        };
        let mut starts: Vec<_> = right.iter().map(|piece| piece.bounds().left).collect();
        starts.sort_small_by(f32::total_cmp);
        let is_flush =
            starts.windows(2).any(|pair| pair[1] - pair[0] < 0.2 && pair[0] < right_side.left + 2.0 * self.em);
        let is_straight = is_flush || right_side.left - left_side.right > 1.5 * self.em;
        // Only what is beside the other side shows what the left one is.
        let is_beside = |piece: &&Piece| piece.bounds().bottom > right_side.top - self.em;
        let left: Vec<_> = left.into_iter().filter(is_beside).collect();
        is_straight && self.is_column(&left) && self.is_column(&right)
    }

    fn is_column(&self, side: &[&Piece]) -> bool {
        let phrases = || side.iter().filter_map(|piece| piece.phrase());
        let opens_brigade = |phrase: &Phrase| brigade::open(Slice { text: &phrase.text, start: 0 }).is_some();
        let prose = phrases().filter(|phrase| phrase.is_prose()).count();
        let has_stops = phrases().any(|phrase| phrase.text.contains(['.', ':', ',']));
        let is_text = prose * if has_stops { 6 } else { 2 } > side.len();
        is_text || phrases().count() < side.len() || phrases().any(opens_brigade)
    }
}
