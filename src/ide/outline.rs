//! A file's table of contents.

use std::ops::Range;

use super::kind::Kind;
use super::view::View;
use crate::output::data;
use crate::small_sort::SmallSort;
use crate::source::{Slice, Span};
use crate::syntax::ast::{Brigade, Section};
use crate::syntax::table::{NAME, cell};
use crate::wording;
use crate::workspace::Document;

data! {
    /// A heading, or something that stands under one.
    pub struct Symbol {
        /// Never empty.
        pub name: String,
        /// What it is.
        pub kind: Kind,
        /// A price or a card's rank, or nothing.
        pub detail: String,
        /// All of it, children included.
        pub range: Range<usize>,
        /// Its name alone.
        pub name_range: Range<usize>,
        /// In order.
        pub children: Vec<Symbol>,
    }
}

/// The file's groups, sections and brigades in order, each with its units, options, cards or rules.
pub fn symbols(document: &Document) -> Vec<Symbol> {
    let view = View::new(document);
    let mut symbols = groups(&view);
    symbols.extend(view.outline.sections.iter().map(section));
    symbols.extend(view.outline.brigades.iter().enumerate().map(|(at, written)| brigade(&view, at, written)));
    symbols.sort_small_by_key(|symbol| symbol.range.start);
    symbols
}

impl Symbol {
    fn new(kind: Kind, name: String, name_span: Span, whole: Span) -> Self {
        let (range, name_range) = (whole.to(name_span).range(), name_span.range());
        Self { name, kind, detail: String::new(), range, name_range, children: Vec::new() }
    }

    fn heading(heading: Slice<'_>, mut children: Vec<Self>) -> Self {
        children.sort_small_by_key(|child| child.range.start);
        let whole = Span::new(heading.start, children.last().map_or(heading.start, |last| last.range.end));
        Self { children, ..Self::new(Kind::Heading, heading.tidy(), heading.span(), whole) }
    }

    fn priced(self, points: Option<i64>) -> Self {
        Self { detail: points.map(|points| wording::counted(points, "point")).unwrap_or_default(), ..self }
    }
}

/// Units that stand under no heading are at the top.
fn groups(view: &View<'_>) -> Vec<Symbol> {
    let outline = &view.outline;
    let rows = outline
        .tables
        .iter()
        .flat_map(|table| table.rows.iter().filter_map(|row| Some((row.group, table.cell(row, &NAME)?, row.span))));
    let recipes = outline.recipes.iter().map(|recipe| (recipe.group, recipe.name, recipe.order.span()));
    let read = view.sheet.map_or(&[][..], |sheet| &sheet.units);
    let mut units = vec![Vec::new(); outline.groups.len()];
    for (group, name, whole) in rows.chain(recipes) {
        let unit = read.binary_search_by_key(&name.start, |unit| unit.row.name.start).ok();
        let symbol = Symbol::new(Kind::Unit, cell::text(name), name.span(), whole);
        units[group].push(symbol.priced(unit.map(|at| read[at].profile.points)));
    }
    for leader in view.sheet.into_iter().flat_map(|sheet| sheet.own_leaders()) {
        let symbol = Symbol::new(Kind::Leader, leader.name.to_string(), leader.name_span, leader.name_span);
        units[leader.group].push(symbol.priced(Some(leader.points)));
    }
    let headed = outline.groups.iter().zip(units).map(|(group, units)| match group.heading {
        Some(heading) => vec![Symbol::heading(heading, units)],
        None => units,
    });
    headed.flatten().collect()
}

fn section(section: &Section<'_>) -> Symbol {
    let items = section.items.iter().map(|item| Symbol {
        detail: item.rank.map(Slice::tidy).unwrap_or_default(),
        ..Symbol::new(Kind::of_items_in(section.kind), item.name.tidy(), item.name.span(), item.span())
    });
    Symbol::heading(section.heading, items.filter(|item| !item.name.is_empty()).collect())
}

fn brigade(view: &View<'_>, at: usize, written: &Brigade<'_>) -> Symbol {
    let read = view.sheet.and_then(|sheet| sheet.army.brigades.get(at));
    let commanders =
        written.commanders.iter().map(|it| Symbol::new(Kind::Leader, it.name.tidy(), it.name.span(), it.name.span()));
    let entries = written.entries.iter().map(|entry| {
        let priced = read.and_then(|brigade| {
            let found = brigade.entries.binary_search_by_key(&entry.line.span(), |priced| priced.span);
            found.ok().map(|at| brigade.entries[at].points())
        });
        Symbol::new(Kind::Unit, entry.line.tidy(), entry.line.span(), entry.line.span()).priced(priced)
    });
    let children = commanders.chain(entries).filter(|child| !child.name.is_empty()).collect();
    Symbol::heading(written.line, children).priced(read.filter(|it| it.is_whole).map(|it| it.points()))
}
