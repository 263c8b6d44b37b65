//! The ruled lines of a page, and the borders of its shading.

use std::ops::Range;

use crate::small_sort::SmallSort;

/// A straight line, across the page or down it.
#[derive(Clone, Copy)]
pub struct Edge {
    pub at: f32,
    pub from: f32,
    pub to: f32,
}

/// All that run one way, in order.
#[derive(Default)]
pub struct Edges(Vec<Edge>);

impl Edges {
    /// With more lines than this, they are taken for a picture and not for a table's borders.
    const MOST_TRIED: usize = 400;

    pub fn new(mut edges: Vec<Edge>) -> Self {
        edges.sort_small_by(|a, b| a.at.total_cmp(&b.at));
        Self(edges)
    }

    /// Where those in a range lie that run past the point `along`.
    pub fn within(&self, range: Range<f32>, along: f32) -> impl DoubleEndedIterator<Item = f32> {
        let [first, end] = [range.start, range.end].map(|bound| self.0.partition_point(|edge| edge.at < bound));
        let near = self.0[first..end.max(first)].iter().take(Self::MOST_TRIED);
        near.filter(move |edge| edge.from <= along && along <= edge.to).map(|edge| edge.at)
    }

    pub fn cross(&self, range: Range<f32>, along: f32) -> bool {
        self.within(range, along).next().is_some()
    }
}
