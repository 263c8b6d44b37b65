//! An army list's brigades, with their units and commanders priced.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::typed::{self, Settled};
use super::{core_rules, counts, headings, leaders, legality, lookup, option_limits};
use crate::bounds;
use crate::diagnostic::{Code, Problem};
use crate::model::{Ally, Army, Brigade, Change, Commander, Effect, Entry, Post, Sheet, Subtotal, Unit};
use crate::small_sort::SmallSort;
use crate::source::{Slice, SourceFile, Span};
use crate::syntax::ast::{self, Figure, Outline, Total};
use crate::syntax::brigade;
use crate::syntax::reference::Order;
use crate::syntax::setting::Key;
use crate::terms::Quantity;
use crate::wording;

pub fn read(sheet: &Sheet, outline: &Outline<'_>, problems: &mut Vec<Problem>) -> Army {
    let list = typed::settle(sheet, outline);
    let mut reader = ArmyReader { sheet, known: FxHashMap::default(), problems };
    let mut army = Army { commanders: reader.commanders(&list.commanders, Post::Army), ..Army::default() };
    for written in &list.brigades {
        let mut brigade = reader.brigade(written);
        army.commanders.extend(brigade.commanders.extract_if(.., |commander| commander.post != Post::Brigade));
        army.brigades.push(brigade);
    }
    army.commanders.sort_small_by_key(|commander| commander.span);

    let totals = place_totals(&mut army, &list, outline.total);
    refuse_headings(sheet, &mut army, &list, problems);
    counts::check(sheet, &mut army, problems);
    place_divisions(&mut army, &list);
    let set = points_limit(outline, problems);
    army.limit_raised_by = set.map_or(0, |_| raised_limit(&army));
    let raised = set.map(|set| Figure { value: set.value.saturating_add_signed(army.limit_raised_by), ..set });
    army.limit = raised.or(totals.iter().find_map(|total| total.out_of));
    let other_limits =
        totals.iter().filter_map(|total| total.out_of).filter(|it| set.is_none_or(|set| set.value != it.value));
    problems.extend(other_limits.filter_map(|stated| other_limit(stated, army.limit?, sheet)));
    problems.extend(second_generals(&list));
    problems.extend(over_points(&army, sheet));
    let title = outline.title.or(outline.settings.first().map(|setting| setting.line));
    problems.extend(breaches(sheet, &mut army, title.map(Slice::span).unwrap_or_default()));
    army
}

/// The limits that an army breaks, but for its points. What the whole army lacks is reported at `title`.
pub fn breaches(sheet: &Sheet, army: &mut Army, title: Span) -> Vec<Problem> {
    let mut problems = option_limits::check(army);
    if !army.brigades.is_empty() && !sheet.is_partial {
        legality::check(sheet, army, title, &mut problems);
    }
    problems
}

/// An entry on its own, which may be in another file than the list.
pub fn entry(sheet: &Sheet, written: &ast::Entry<'_>, source: &SourceFile) -> Result<Entry, Vec<Problem>> {
    unit(sheet, &written.order, source).map(|priced| with_unit(written, priced))
}

fn unit(sheet: &Sheet, order: &Order<'_>, source: &SourceFile) -> Result<Priced, Vec<Problem>> {
    let (unit, ally) = lookup::order(sheet, order, source)?;
    let place = ally.and_then(|ally| sheet.allies.iter().position(|it| Arc::ptr_eq(it, ally)));
    Ok((Arc::new(unit), place.map(|place| Ally { name: sheet.allies[place].name.clone(), place })))
}

fn with_unit(written: &ast::Entry<'_>, (unit, ally): Priced) -> Entry {
    Entry {
        unit,
        ally,
        count: written.count.map_or(1, |count| count.value as i64),
        nickname: written.nickname.map(Slice::tidy),
        span: written.line.span(),
        stated_price: written.price,
    }
}

fn refuse_headings(sheet: &Sheet, army: &mut Army, list: &Settled<'_>, problems: &mut Vec<Problem>) {
    let hired: FxHashSet<_> = army.all_commanders().filter_map(|it| Some(it.leader.as_ref()?.name.clone())).collect();
    problems.extend(list.divisions.iter().filter_map(|(division, _)| headings::check(sheet, &hired, division, None)));
    for (written, brigade) in list.brigades.iter().zip(&mut army.brigades) {
        let problem = headings::check(sheet, &hired, written, Some(brigade)).or_else(|| struck_out(written));
        brigade.is_whole &= problem.is_none();
        problems.extend(problem);
    }
}

/// A forum strikes words out with tildes, which a name's key would drop.
fn struck_out(brigade: &ast::Brigade<'_>) -> Option<Problem> {
    let entry = brigade.entries.iter().find(|entry| entry.line.text.contains("~~"))?;
    let help = "Delete what is struck out, or else the tildes round it.";
    Some(Problem::new(
        Code::NotCounted,
        entry.line.span(),
        "This is struck out, so it is not clear whether it counts",
        help,
    ))
}

fn points_limit(outline: &Outline<'_>, problems: &mut Vec<Problem>) -> Option<Figure> {
    let setting = outline.settings.iter().find(|setting| setting.key == Key::PointsLimit)?;
    let is_plain = |sum: &Total| sum.out_of.is_none() && sum.points.value <= bounds::NUMBER.into();
    let value = match brigade::sum(setting.value).filter(is_plain) {
        Some(sum) => sum.points.value,
        None => core_rules::number(setting, setting.value, "a number").map_err(|it| problems.push(it)).ok()?.into(),
    };
    Some(Figure { value, span: setting.value.span() })
}

/// What the options of its leaders and units add to the points limit.
fn raised_limit(army: &Army) -> i64 {
    let leaders = army.all_commanders().flat_map(|commander| &commander.options).map(|option| option.raises_limit);
    let of_entry = |entry: &Entry| {
        let added = entry.unit.options.iter().flat_map(|option| option.modifiers()).map(|it| match it.effect {
            Effect::Change(Quantity::PointsLimit, Change::Add(points)) if it.when.is_always() => points.whole(),
            _ => 0,
        });
        entry.count * added.sum::<i64>()
    };
    leaders.chain(army.entries().map(of_entry)).sum()
}

/// Gives each stated total to a brigade or to the army, and returns the army's.
fn place_totals(army: &mut Army, list: &Settled<'_>, above: Option<Total>) -> Vec<Total> {
    let Some((last, earlier)) = list.brigades.split_last() else { return Vec::new() };
    // The last total is the army's, unless it is the only one in its brigade and the other brigades have their own.
    let is_subtotal = earlier.iter().any(|brigade| !brigade.totals.is_empty())
        && army
            .brigades
            .last()
            .is_some_and(|it| matches!(last.totals[..], [only] if only.points.value == it.points().unsigned_abs()));
    let below = last.totals.last().copied().filter(|_| !is_subtotal);
    for (at, (written, brigade)) in list.brigades.iter().zip(&mut army.brigades).enumerate() {
        let own = &written.totals[..written.totals.len() - usize::from(at == earlier.len() && below.is_some())];
        let mut stated = written.price.into_iter().chain(own.iter().map(|total| total.points));
        brigade.stated_total = stated.next();
        let points = brigade.points();
        army.subtotals.extend(stated.filter(|_| brigade.is_whole).map(|stated| Subtotal {
            of: "brigade",
            stated,
            points,
        }));
    }
    army.stated_total = below.or(above).map(|total| total.points);
    let twice = above.filter(|_| below.is_some() && army.brigades.iter().all(|brigade| brigade.is_whole));
    army.subtotals.extend(twice.map(|total| Subtotal { of: "army", stated: total.points, points: army.points() }));
    below.into_iter().chain(above).collect()
}

/// A division lends its name to its brigades, and its price covers them and its own commanders.
fn place_divisions(army: &mut Army, list: &Settled<'_>) {
    let ends = list.divisions.iter().skip(1).map(|&(_, first)| first).chain([army.brigades.len()]);
    for ((division, first), end) in list.divisions.iter().zip(ends) {
        let start_of = |at: usize| army.brigades.get(at).map_or(usize::MAX, |brigade| brigade.span.start);
        let [from, to] = [division.line.start, start_of(*first)]
            .map(|offset| army.commanders.partition_point(|commander| commander.span.start < offset));
        let own = army.commanders[from..to].iter().filter(|it| it.post == Post::Division).map(|it| it.points);
        let brigades = &mut army.brigades[*first..end];
        let points = own.chain(brigades.iter().map(Brigade::points)).sum();
        let is_known = !brigades.is_empty() && brigades.iter().all(|brigade| brigade.is_whole);
        let stated = division.price.into_iter().chain(division.totals.iter().map(|total| total.points));
        army.subtotals.extend(stated.filter(|_| is_known).map(|stated| Subtotal { of: "division", stated, points }));
        let has_leader =
            army.commanders.get(from).is_some_and(|it| it.span.start < division.line.span().end && from < to);
        let name = if has_leader { brigade::head(division.name) } else { division.name }.tidy();
        brigades.iter_mut().for_each(|brigade| brigade.name.extend([", ", &name]));
    }
}

type Priced = (Arc<Unit>, Option<Ally>);

struct ArmyReader<'r> {
    sheet: &'r Sheet,
    /// A list names the same unit over and over.
    known: FxHashMap<&'r str, Priced>,
    problems: &'r mut Vec<Problem>,
}

impl ArmyReader<'_> {
    /// `usual` is the post of one whose line does not say.
    fn commanders(&mut self, written: &[ast::Commander<'_>], usual: Post) -> Vec<Commander> {
        written.iter().map(|it| leaders::commander(self.sheet, it, it.post.unwrap_or(usual), self.problems)).collect()
    }

    fn brigade(&mut self, written: &ast::Brigade<'_>) -> Brigade {
        let entries: Vec<_> = written.entries.iter().filter_map(|entry| self.entry(entry)).collect();
        let mut commanders = self.commanders(&written.commanders, Post::Brigade);
        if written.opening == ast::Opening::Division {
            let of_division = commanders.iter_mut().filter(|commander| commander.post == Post::Division);
            of_division.for_each(|commander| commander.post = Post::Brigade);
        }
        Brigade {
            name: written.name.tidy(),
            span: written.line.span(),
            player: written.player.map(Slice::tidy),
            arrives: written.arrives.map(|turn| turn.value as u32),
            commanders,
            is_whole: !written.broken && entries.len() == written.entries.len(),
            stated_total: None,
            entries,
        }
    }

    fn unit(&mut self, order: &Order<'_>) -> Result<Priced, Vec<Problem>> {
        let sheet = self.sheet;
        let written = sheet.source.slice(order.span()).text;
        if let Some(known) = self.known.get(written) {
            return Ok(known.clone());
        }
        let priced = unit(sheet, order, &sheet.source)?;
        Ok(self.known.entry(written).or_insert(priced).clone())
    }

    fn entry(&mut self, written: &ast::Entry<'_>) -> Option<Entry> {
        let source = &self.sheet.source;
        let advise = |mut problem: Problem| {
            let above = source.line_of(written.line.start).saturating_sub(1).max(1);
            let is_bare = written.line.span() == written.order.unit.span();
            if problem.code == Code::UnknownUnit && is_bare && source.line(above).trim().is_empty() {
                let name = wording::clip(&written.line.tidy(), 60);
                problem.help.push_str(&format!("\nIf this starts a brigade, write:\nBRIGADE: {name}"));
            }
            problem
        };
        let priced = self.unit(&written.order).map_err(|found| self.problems.extend(found.into_iter().map(advise)));
        priced.ok().map(|priced| with_unit(written, priced))
    }
}

/// The 150 of "32/150", where the list sets another limit.
fn other_limit(stated: Figure, limit: Figure, sheet: &Sheet) -> Option<Problem> {
    let right = Some(limit.value.to_string()).filter(|_| stated.value != limit.value)?;
    let message = format!("The army's limit is {right} points, not {}", stated.value);
    let help = format!("Write:\n{}", sheet.source.line_with(stated.span, &right));
    Some(Problem::new(Code::PointsMismatch, stated.span, message, help).suggesting(right))
}

/// Each after the first that the list calls the army's commander in so many words.
fn second_generals(list: &Settled<'_>) -> Vec<Problem> {
    let all = list.commanders.iter().chain(list.brigades.iter().flat_map(|brigade| &brigade.commanders));
    let mut generals = all.filter(|commander| commander.post == Some(Post::Army)).map(|commander| commander.name);
    let Some(first) = generals.next() else { return Vec::new() };
    let name = wording::clip(&first.tidy(), 60);
    let warn = |other: Slice| {
        let help = format!("Take one out. If both are meant, write:\nCommander: {}", wording::clip(&other.tidy(), 120));
        Problem::new(Code::SecondGeneral, other.span(), format!("{name} already commands the army"), help)
    };
    generals.map(warn).collect()
}

fn over_points(army: &Army, sheet: &Sheet) -> Option<Problem> {
    let (limit, points) = (army.limit?, army.points());
    let over = Some(points - i64::try_from(limit.value).ok()?).filter(|&over| over > 0)?;
    let help = format!(
        "Take out {}, or raise the limit:\n{}",
        wording::counted(over, "point"),
        sheet.source.line_with(limit.span, &(points - army.limit_raised_by).to_string())
    );
    Some(Problem::new(
        Code::OverPoints,
        limit.span,
        format!("This army costs {points} points, and its limit is {}", limit.value),
        help,
    ))
}
