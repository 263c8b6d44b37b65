//! Keeps the prices that an author has written in true, when an edit changes them.

use super::list::{List, Part};
use crate::small_sort::SmallSort;
use crate::syntax::ast::Figure;

/// The text of `new`, with its totals put right, and the prices of the entries on the `changed` lines.
pub fn restated<'s>(old: &List<'s>, new: &List<'s>, changed: &[usize]) -> String {
    let army = &new.sheet.army;
    let mut figures: Vec<(Option<Figure>, i64)> = Vec::new();

    let was = changed.first().and_then(|&line| old.priced(old.entry(line).ok()?));
    let is_for_one = was.is_some_and(|was| {
        let says_each = |price: Figure| old.source.text[price.span.end..was.span.end].to_lowercase().contains("each");
        was.stated_price.is_some_and(|price| says_each(price) || (was.count > 1 && is(price, was.unit.profile.points)))
    });
    for entry in changed.iter().filter_map(|&line| new.priced(new.entry(line).ok()?)) {
        figures.push((entry.stated_price, if is_for_one { entry.unit.profile.points } else { entry.points() }));
    }

    // A commander's own price is what is left of the written one without his options.
    let commander = |list: &List<'s>, line: usize| match list.part(line) {
        Ok(Part::Commander(written)) => list.hired(written),
        _ => None,
    };
    if let Some((was, now)) = changed.first().and_then(|&line| commander(old, line).zip(commander(new, line))) {
        let points = (was.points - was.points_of_options() + now.points_of_options()).max(0);
        if let Some(price) = now.stated_price.filter(|&price| !is(price, points)) {
            let mut text = new.source.text.clone();
            text.replace_range(price.span.range(), &points.to_string());
            return restated(old, &List::new(&new.revised(text)), &[]);
        }
    }

    // A last total that was right for its brigade and no longer is would be read as the army's.
    let has_subtotals = new.outline.brigades.iter().rev().skip(1).any(|brigade| !brigade.totals.is_empty());
    let is_subtotal = old.sheet.army.stated_total.is_none() && has_subtotals;
    let whole = army.brigades.iter().filter(|brigade| brigade.is_whole);
    figures.extend(whole.map(|brigade| (brigade.stated_total, brigade.points())));
    figures.extend(army.subtotals.iter().map(|subtotal| (Some(subtotal.stated), subtotal.points)));
    if let Some(last) = army.brigades.last().filter(|_| army.brigades.iter().all(|brigade| brigade.is_whole)) {
        figures.push((army.stated_total, if is_subtotal { last.points() } else { army.points() }));
    }

    let mut wrong: Vec<_> = figures
        .into_iter()
        .filter_map(|(figure, points)| Some((figure.filter(|&it| !is(it, points))?.span, points)))
        .collect();
    wrong.sort_small();
    let mut text = new.source.text.clone();
    wrong.iter().rev().for_each(|(span, points)| text.replace_range(span.range(), &points.to_string()));
    text
}

fn is(figure: Figure, points: i64) -> bool {
    figure.value == points.unsigned_abs()
}
