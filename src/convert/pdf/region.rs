//! What is put in reading order: phrases, and whole tables.

use std::ops::Range;

use super::page::Phrase;
use crate::convert::block::Row;
use crate::small_sort::SmallSort;

pub enum Piece {
    Text(Phrase),
    Table(Table),
}

/// A table of units, or the part of one that is on this page.
pub struct Table {
    pub bounds: Bounds,
    pub order: usize,
    pub header: Option<Row>,
    /// The last row of the page before, if it ends on this one.
    pub finished_row: Option<Row>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
}

/// One column of a page, or a stretch of it that has no columns.
pub struct Region {
    /// From the top.
    pub pieces: Vec<Piece>,
    /// Where its lines would wrap.
    pub right: f32,
}

impl Bounds {
    pub fn of(phrase: &Phrase) -> Self {
        let Phrase { left, right, baseline, size, .. } = *phrase;
        Self { left, right, top: baseline - 0.7 * size, bottom: baseline + 0.1 * size }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

impl Piece {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Text(phrase) => Bounds::of(phrase),
            Self::Table(table) => table.bounds,
        }
    }

    pub fn order(&self) -> usize {
        match self {
            Self::Text(Phrase { order, .. }) | Self::Table(Table { order, .. }) => *order,
        }
    }

    pub fn phrase(&self) -> Option<&Phrase> {
        if let Self::Text(phrase) = self { Some(phrase) } else { None }
    }
}

/// The runs of boxes, given from the top, that have white space right across the page between them.
pub fn strips(boxes: impl Iterator<Item = Bounds>) -> Vec<Range<usize>> {
    let (mut strips, mut bottom) = (Vec::<Range<usize>>::new(), f32::MIN);
    for (at, bounds) in boxes.enumerate() {
        match strips.last_mut().filter(|_| bounds.top < bottom) {
            Some(strip) => strip.end += 1,
            None => strips.push(at..at + 1),
        }
        bottom = bottom.max(bounds.bottom);
    }
    strips
}

/// The spaces between boxes that no box reaches into, from the left.
pub fn channels(boxes: impl Iterator<Item = Bounds>, narrowest: f32) -> Vec<Range<f32>> {
    let mut boxes: Vec<_> = boxes.collect();
    boxes.sort_small_by(|a, b| a.left.total_cmp(&b.left));
    let mut right = boxes.first().map_or(0.0, |first| first.right);
    let gaps = boxes.iter().map(|next| {
        let gap = right..next.left;
        right = right.max(next.right);
        gap
    });
    gaps.filter(|gap| gap.end - gap.start >= narrowest).collect()
}

/// What is left of a channel beside more boxes. Of two parts, the right one is kept: text starts there.
pub fn narrowed(channel: &Range<f32>, boxes: impl Iterator<Item = Bounds>, narrowest: f32) -> Option<Range<f32>> {
    let wall = |left, right| Bounds { left, right, top: 0.0, bottom: 0.0 };
    let inside = boxes.filter(|it| it.right > channel.start && it.left < channel.end);
    channels(inside.chain([wall(f32::MIN, channel.start), wall(channel.end, f32::MAX)]), narrowest).pop()
}
