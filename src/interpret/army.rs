//! An army list's brigades, with their units priced and the army's limits enforced.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{core_rules, leaders, legality, lookup};
use crate::diagnostic::{Code, Problem};
use crate::model::{Army, Brigade, Commander, Effect, Entry, Post, Sheet, Unit};
use crate::source::Slice;
use crate::syntax::ast::{self, Figure, Outline};
use crate::syntax::reference::Order;
use crate::syntax::setting::Key;
use crate::wording;

pub fn read(sheet: &Sheet, outline: &Outline<'_>, problems: &mut Vec<Problem>) -> Army {
    let limit = outline.settings.iter().find(|setting| setting.key == Key::PointsLimit).and_then(|setting| {
        let value =
            core_rules::number(setting, setting.value, "a number").map_err(|problem| problems.push(problem)).ok()?;
        Some(Figure { value: value.into(), span: setting.value.span() })
    });
    let mut reader = Reader { sheet, known: FxHashMap::default(), problems };
    let mut army = Army {
        limit,
        commanders: reader.commanders(&outline.commanders, Post::Army),
        brigades: outline.brigades.iter().map(|brigade| reader.brigade(brigade)).collect(),
        ..Army::default()
    };

    // The last total is the army's, unless it is the only one in its brigade and the other brigades have their own.
    let earlier_have_totals = outline.brigades.iter().rev().skip(1).any(|brigade| !brigade.totals.is_empty());
    if let (Some(written), Some(last)) = (outline.brigades.last(), army.brigades.last_mut()) {
        let is_subtotal =
            earlier_have_totals && matches!(written.totals[..], [only] if only.value == last.points().unsigned_abs());
        if !is_subtotal {
            army.stated_total = written.totals.last().copied();
            last.stated_total = written.totals.first().copied().filter(|_| written.totals.len() > 1);
        }
    }
    problems.extend(over_points(&army, sheet));
    problems.extend(over_option_limits(&army));
    if !army.brigades.is_empty() && !sheet.is_partial {
        legality::check(sheet, &mut army, problems);
    }
    army
}

type Priced = (Arc<Unit>, Option<Arc<Sheet>>);

struct Reader<'r> {
    sheet: &'r Sheet,
    /// A list names the same unit over and over.
    known: FxHashMap<&'r str, Priced>,
    problems: &'r mut Vec<Problem>,
}

impl Reader<'_> {
    fn commanders(&mut self, written: &[ast::Commander<'_>], post: Post) -> Vec<Commander> {
        written.iter().map(|commander| leaders::commander(self.sheet, commander, post, self.problems)).collect()
    }

    fn brigade(&mut self, written: &ast::Brigade<'_>) -> Brigade {
        let entries: Vec<_> = written.entries.iter().filter_map(|entry| self.entry(entry)).collect();
        Brigade {
            name: written.name.tidy(),
            span: written.line.span(),
            commanders: self.commanders(&written.commanders, Post::Brigade),
            is_whole: !written.broken && entries.len() == written.entries.len(),
            stated_total: written.totals.first().copied(),
            entries,
        }
    }

    fn unit(&mut self, order: &Order<'_>) -> Result<Priced, Vec<Problem>> {
        let sheet = self.sheet;
        let written = sheet.source.slice(order.span()).text;
        if let Some(known) = self.known.get(written) {
            return Ok(known.clone());
        }
        let (unit, ally) = lookup::order(sheet, order, &sheet.source)?;
        Ok(self.known.entry(written).or_insert((Arc::new(unit), ally.cloned())).clone())
    }

    fn entry(&mut self, written: &ast::Entry<'_>) -> Option<Entry> {
        // The "2" of "2 Hussars" is part of the name if a unit is called that.
        let numbered =
            written.count.filter(|count| count.span.start < written.order.unit.start && written.order.prefix.is_none());
        let numbered = numbered.map(|count| Order {
            unit: self.sheet.source.slice(count.span.to(written.order.unit.span())),
            ..written.order.clone()
        });
        let is_name = |order: &Order| {
            self.sheet.chain().any(|link| link.units_by_name.contains_key(&crate::source::Name::new(order.unit.text)))
        };
        let (order, count) = match numbered.filter(is_name) {
            Some(order) => (order, 1),
            None => (written.order.clone(), written.count.map_or(1, |count| count.value as i64)),
        };
        let (unit, ally) = self.unit(&order).map_err(|found| self.problems.extend(found)).ok()?;
        Some(Entry {
            unit,
            ally,
            count,
            nickname: written.nickname.map(Slice::tidy),
            span: written.line.span(),
            stated_price: written.price,
        })
    }
}

fn over_points(army: &Army, sheet: &Sheet) -> Option<Problem> {
    let (limit, points) = (army.limit?, army.points());
    let over = Some(points - limit.value as i64).filter(|&over| over > 0)?;
    let help = format!(
        "Take out {}, or raise the limit:\n{}",
        wording::counted(over, "point"),
        sheet.source.line_with(limit.span, &points.to_string())
    );
    Some(Problem::new(
        Code::OverPoints,
        limit.span,
        format!("This army costs {points} points, and its limit is {}", limit.value),
        help,
    ))
}

fn over_option_limits(army: &Army) -> Vec<Problem> {
    let (mut used, mut problems) = (FxHashMap::default(), Vec::new());
    for entry in army.entries() {
        for option in &entry.unit.options {
            let limits = option.modifiers().filter_map(|modifier| {
                if let Effect::Limit(most) = modifier.effect { Some(i64::from(most)) } else { None }
            });
            let Some(most) = limits.min() else { continue };
            let count = used.entry(Arc::as_ptr(option)).or_insert(0);
            if *count <= most && *count + entry.count > most {
                let message = format!(
                    "An army may have {} with {}, and this makes {}",
                    wording::counted(most, "unit"),
                    option.short_name(),
                    *count + entry.count
                );
                problems.push(Problem::new(
                    Code::OptionLimit,
                    entry.span,
                    message,
                    format!("Take {} off this entry, or off an earlier one.", option.short_name()),
                ));
            }
            *count += entry.count;
        }
    }
    problems
}
