//! Which lines of a table make one row: by its rules, by its spacing, or at last by how its cells are aligned.

use std::ops::Range;

use crate::convert::pdf::edges::Edges;
use crate::convert::pdf::page::Phrase;
use crate::syntax::heading;

/// A line of a table. It has at least one cell.
pub struct Level {
    /// Each with its column, from the left.
    pub cells: Vec<(usize, Phrase)>,
    /// A row has just one such line.
    pub is_anchor: bool,
    /// Of an anchor that is the first line of a wrapped name, how far down the middle of the name is.
    pub sag: f32,
}

impl Level {
    pub fn new(cells: impl Iterator<Item = (usize, Phrase)>, is_anchor: bool) -> Self {
        let mut cells: Vec<_> = cells.collect();
        cells.dedup_by(|(column, next), (same, phrase)| (column == same).then(|| phrase.append(next)).is_some());
        Self { cells, is_anchor, sag: 0.0 }
    }

    pub fn first(&self) -> &Phrase {
        &self.cells[0].1
    }

    pub fn cell(&self, column: usize) -> Option<&Phrase> {
        self.cells.iter().find(|(own, _)| *own == column).map(|(_, phrase)| phrase)
    }

    fn baseline(&self) -> f32 {
        self.first().baseline
    }
}

/// The lines of one column.
pub fn column(levels: &[Level], column: usize) -> impl DoubleEndedIterator<Item = &Phrase> {
    levels.iter().filter_map(move |level| level.cell(column))
}

/// The runs of lines that a rule or a wide gap sets apart, and whether rules did. `probe` is where a rule would pass.
pub fn groups(levels: &[Level], columns: usize, across: &Edges, probe: f32) -> (Vec<Range<usize>>, bool) {
    let Some(em) = levels.first().map(|first| first.first().size) else { return (Vec::new(), false) };
    let is_ruled_between =
        |a: usize, b: usize| across.cross(levels[a].first().middle()..levels[b].first().middle(), probe);
    let anchors: Vec<_> = (0..levels.len()).filter(|&at| levels[at].is_anchor).collect();
    let last = anchors.last().copied().unwrap_or(0);
    let is_closed = across.cross(levels[last].baseline()..levels[levels.len() - 1].baseline() + 1.5 * em, probe);
    let is_ruled =
        anchors.windows(2).all(|pair| is_ruled_between(pair[0], pair[1])) && (is_closed || anchors.len() > 1);

    let least = |gaps: &mut dyn Iterator<Item = f32>| gaps.fold(f32::MAX, f32::min);
    let gaps = |at| column(levels, at).zip(column(levels, at).skip(1)).map(|(a, b)| b.baseline - a.baseline);
    let leading = least(&mut (0..columns).flat_map(gaps));
    let pitch = least(&mut anchors.windows(2).map(|pair| levels[pair[1]].baseline() - levels[pair[0]].baseline()));
    let widest = column(levels, 0).map(Phrase::width).fold(0.0, f32::max);
    let is_wrapped = |pair: &[Level]| match pair[0].cell(0).zip(pair[1].cell(0)) {
        _ if pair[1].is_anchor => false,
        Some((above, name)) => above.wraps_into(name, above.left + widest),
        None => pair[1].cell(0).is_none(),
    };
    // If no line is closer to the next than a row is, then perhaps no cell wraps at all.
    let wraps = leading < pitch - 0.1 * em || levels.windows(2).any(is_wrapped);
    let leading = leading.min(if wraps { 1.7 * em } else { 1.4 * em });

    let mut groups = Vec::<Range<usize>>::new();
    for at in 0..levels.len() {
        let widest = if is_ruled && (at <= last || is_closed) { 2.6 * em } else { leading + 0.1 * em };
        let goes_on = || levels[at].baseline() - levels[at - 1].baseline() <= widest && !is_ruled_between(at - 1, at);
        match groups.last_mut().filter(|_| goes_on()) {
            Some(group) => group.end += 1,
            None => groups.push(at..at + 1),
        }
    }
    (groups, is_ruled)
}

#[derive(Clone, Copy)]
enum Alignment {
    Top,
    Middle,
    Bottom,
}

/// Parts a group that has several anchors, by the alignment that makes most sense of it. `rooms` are the columns' widths.
pub fn split(levels: &[Level], rooms: &[f32]) -> Vec<Range<usize>> {
    let tries = [Alignment::Top, Alignment::Middle, Alignment::Bottom].map(|alignment| {
        let rows = alignment.rows(levels);
        let faults = rows.iter().map(|row| alignment.faults(&levels[row.clone()], rooms)).sum::<usize>();
        (faults, rows)
    });
    tries.into_iter().min_by_key(|(faults, _)| *faults).map(|(_, rows)| rows).unwrap_or_default()
}

impl Alignment {
    fn rows(self, levels: &[Level]) -> Vec<Range<usize>> {
        let anchors: Vec<_> = (0..levels.len()).filter(|&at| levels[at].is_anchor).collect();
        let (mut rows, mut start) = (Vec::new(), 0);
        for pair in anchors.windows(2) {
            let (anchor, next) = (pair[0], pair[1]);
            let slack = 0.3 * levels[anchor].first().size;
            let past =
                |bottom: f32| (anchor + 1..next).find(|&at| levels[at].baseline() > bottom + slack).unwrap_or(next);
            let end = match self {
                Self::Top => next,
                Self::Middle => past(2.0 * (levels[anchor].baseline() + levels[anchor].sag) - levels[start].baseline()),
                Self::Bottom => past(levels[anchor].baseline() + 2.0 * levels[anchor].sag),
            };
            rows.push(start..end);
            start = end;
        }
        rows.push(start..levels.len());
        rows
    }

    fn faults(self, row: &[Level], rooms: &[f32]) -> usize {
        let Some(anchor) = row.iter().find(|level| level.is_anchor) else { return 0 };
        let faults = |(at, &room): (usize, &f32)| {
            let (first, last) = (column(row, at).next()?, column(row, at).next_back()?);
            let aligned = match self {
                Self::Top => first.baseline,
                Self::Middle => first.baseline.midpoint(last.baseline) - anchor.sag,
                Self::Bottom => last.baseline - 2.0 * anchor.sag,
            };
            let is_cut = heading::starts_in_lower_case(&first.text)
                || first.text.starts_with('(')
                || heading::dangles(&last.text);
            let needless =
                column(row, at).zip(column(row, at).skip(1)).filter(|(a, b)| !a.wraps_into(b, a.left + room)).count();
            Some(
                2 * usize::from((aligned - anchor.baseline()).abs() > 0.3 * first.size)
                    + 2 * usize::from(is_cut)
                    + needless,
            )
        };
        rooms.iter().enumerate().filter_map(faults).sum()
    }
}
