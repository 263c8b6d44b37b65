//! Table rows and recipe rows to units.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::lookup::{self, Prefer};
use crate::bounds;
use crate::diagnostic::{Code, Problem};
use crate::model::{Audit, Figures, Profile, Row, Sheet, Unit};
use crate::reader::RuleNames;
use crate::small_sort::SmallSort;
use crate::source::{Name, Slice, SourceFile, text};
use crate::syntax::ast::Outline;
use crate::syntax::table::cell::{self, Fault};
use crate::syntax::table::{self, Column, NAME, Schema, Separator, Shape, Table};
use crate::terms::{Amount, Arm};
use crate::wording;

const fn column(title: &'static str, aliases: &'static [&'static str], shape: Shape, example: &'static str) -> Column {
    Column { title, aliases, shape, required: !matches!(shape, Shape::Range), example }
}

const FIGURES: Column = column("Figures", &["figures", "figs", "cannons", "guns", "models"], Shape::Figures, "24-36");
const WEAPON: Column = column(
    "Weapon (Range)",
    &["weapon(range)", "weapons(range)", "weapon/range", "weapon", "weapons"],
    Shape::Weapon,
    "Musket (12\")",
);
const RANGE: Column = column("Range", &["range", "rng", "(range)"], Shape::Range, "12\"");
const FIRE: Column = column("Fire", &["fire"], Shape::Value, "3");
const MELEE: Column = column("Melee", &["melee", "mel"], Shape::Count, "4");
const TENACITY: Column = column("Tenacity", &["tenacity", "ten"], Shape::Count, "3");
pub const RULES: Column =
    column("Special Rules", &["specialrules", "specialrule", "rules", "special"], Shape::List, "-");
pub const POINTS: Column = column("Points", &["points", "pts", "cost", "pointscost"], Shape::Count, "10");

pub static SCHEMA: Schema = Schema {
    game: "Valour & Fortitude",
    how_to_choose: "Move the table to a sheet of its own, or take out the line \"Game: Fate of Battle\".",
    kinds: &Arm::NAMES,
    columns: &[FIGURES, WEAPON, RANGE, FIRE, MELEE, TENACITY, RULES, POINTS],
    leader_columns: &[Column { required: false, ..RULES }, POINTS],
    fewest_columns: 3,
    headings: OnceLock::new(),
};

/// A row before its rules are looked up, and where each of them is.
pub type WrittenRow<'a> = (Arm, Profile, Vec<Slice<'a>>);

/// The rows whose numbers can be read. What is wrong with the others is reported by [`units`].
pub fn as_written<'a>(outline: &Outline<'a>) -> impl Iterator<Item = WrittenRow<'a>> {
    let read = |table: &Table<'a>, row: &table::Row<'a>| {
        let count = |column| cell::count(table.cell(row, column)?).ok().map(i64::from);
        let range = table.cell(row, &RANGE).and_then(|cell| cell::range(cell).ok()?);
        let written: Vec<_> = table.cell(row, &RULES).into_iter().flat_map(cell::list).collect();
        let profile = Profile {
            figures: Figures { min: 1, max: None, noun: None },
            weapon: String::new(),
            range: range.or_else(|| cell::weapon(table.cell(row, &WEAPON)?).ok()?.1).map(Amount),
            fire: cell::value(table.cell(row, &FIRE)?).ok()?.map(i64::from),
            melee: count(&MELEE)?,
            tenacity: count(&TENACITY)?,
            rules: written.iter().map(|rule| Name::new(rule.text)).collect(),
            points: count(&POINTS)?,
        };
        Some((*Arm::ALL.get(row.kind)?, profile, written))
    };
    outline.tables.iter().flat_map(move |table| table.rows.iter().filter_map(move |row| read(table, row)))
}

fn group_names(sheet: &Sheet) -> Vec<Name> {
    sheet.groups.iter().map(|group| Name::new(group.heading.as_deref().unwrap_or(&sheet.title))).collect()
}

/// The units of the tables, not yet audited. The names of recipe rows are noted too, as sentences may use them.
pub fn units(sheet: &mut Sheet, outline: &Outline<'_>, rules: &RuleNames, problems: &mut Vec<Problem>) -> Vec<Unit> {
    let rows = || outline.tables.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row)));
    let spans = rows().map(|(_, row)| row.span).chain(outline.recipes.iter().map(|recipe| recipe.name.span()));
    if let Some(extra) = spans.into_iter().nth(bounds::UNITS) {
        problems.push(Problem::too_large(
            extra,
            "The number of units",
            wording::thousands(bounds::UNITS),
            "Split the sheet in two.",
        ));
        sheet.is_partial = true;
        return Vec::new();
    }
    let groups = group_names(sheet);
    let (mut units, mut seen) = (Vec::new(), Seen::default());
    for (table, row) in rows() {
        match (RowReader { table, row, source: &sheet.source, problems }).unit(&groups[row.group], rules) {
            Some(unit) => match seen.add(&unit.name, &unit.row, &sheet.source) {
                Ok(()) => units.push(unit),
                Err(problem) => problems.push(problem),
            },
            None => sheet.broken_rows.extend(table.cell(row, &NAME).map(|name| text::key(name.text))),
        }
    }
    let first_group = rows().map(|(_, row)| row.group).next().filter(|_| sheet.base.is_none());
    for unit in &mut units {
        let is_reference = Some(unit.row.group) == first_group || unit.group.key().ends_with("baseprofiles");
        unit.audit = if is_reference { Audit::Reference } else { unit.audit.clone() };
        sheet.categories.add_unit(&unit.name);
    }
    outline.recipes.iter().for_each(|recipe| sheet.categories.add_unit(&Name::new(recipe.name.text)));
    // The title of a mere list says nothing of the units in it.
    let has_items = outline.sections.iter().any(|section| !section.items.is_empty());
    if outline.brigades.is_empty() || has_items || !units.is_empty() || !outline.recipes.is_empty() {
        sheet.categories.add_heading(&sheet.title, true);
    }
    let first_group = rows().map(|(_, row)| row.group).chain(outline.recipes.iter().map(|recipe| recipe.group)).min();
    for (index, heading) in groups.iter().enumerate() {
        sheet.categories.add_heading(heading.as_str(), Some(index) == first_group && sheet.base.is_none());
    }
    units
}

/// The names used so far in each group, with their lines.
#[derive(Default)]
struct Seen(FxHashMap<(usize, Name), usize>);

impl Seen {
    fn add(&mut self, name: &Name, row: &Row, source: &SourceFile) -> Result<(), Problem> {
        let first = *self.0.entry((row.group, name.clone())).or_insert(row.line);
        if first == row.line {
            return Ok(());
        }
        let help = format!(
            "Give it a name of its own, or put it under a heading of its own:\n{}",
            source.line_with(row.name, &format!("{name} 2"))
        );
        Err(Problem::new(
            Code::DuplicateName,
            row.name,
            format!("This group already has a unit called {name}, on line {first}"),
            help,
        ))
    }
}

struct RowReader<'r> {
    table: &'r Table<'r>,
    row: &'r table::Row<'r>,
    source: &'r SourceFile,
    problems: &'r mut Vec<Problem>,
}

impl<'r> RowReader<'r> {
    fn cell(&self, column: &Column) -> Slice<'r> {
        self.table.cell(self.row, column).unwrap_or(Slice { text: "", start: self.row.span.start })
    }

    fn read<T>(&mut self, column: &Column, read: impl FnOnce(Slice<'r>) -> Result<T, Fault>) -> Option<T> {
        let cell = self.cell(column);
        read(cell).map_err(|fault| self.problems.push(fault.explain(cell, column, self.source))).ok()
    }

    /// Rules on separate lines of a cell are separate, unless together they spell one name.
    fn by_lines(&self, written: Slice<'r>, known: &RuleNames) -> Vec<Slice<'r>> {
        let has_edges = self.table.header.separator != Separator::Spaces;
        let is_break = |c| text::is_line_break(c) && (has_edges || !matches!(c, '\n' | '\r'));
        let lines = written.text.split(is_break).map(|line| written.part(line).trim()).filter(|line| !line.is_empty());
        let mut names: Vec<_> = lines.collect();
        names.dedup_by(|next, name| {
            let whole = written.between(*name, *next);
            let is_one = known.get(whole.text).is_some() || known.get(name.text).is_none();
            is_one.then(|| *name = whole).is_some()
        });
        names
    }

    fn unit(mut self, group: &Name, known: &RuleNames) -> Option<Unit> {
        let source = self.source;
        let name =
            self.read(&NAME, |name| Some(name).filter(|name| !text::key(name.text).is_empty()).ok_or(Fault::Shape));
        let figures = self.read(&FIGURES, |cell| cell::figures(cell, source));
        let (weapon, range) = (self.read(&WEAPON, cell::weapon), self.read(&RANGE, cell::range));
        let fire = self.read(&FIRE, cell::value);
        let [melee, tenacity, points] =
            [MELEE, TENACITY, POINTS].map(|column| self.read(&column, cell::count).map(i64::from));
        let listed =
            self.read(&RULES, |cell| Some(cell).filter(|cell| cell::fits(*cell, Shape::List)).ok_or(Fault::Shape));

        let (mut rules, mut is_sure) = (Vec::new(), true);
        let names = listed.into_iter().flat_map(cell::list).flat_map(|name| self.by_lines(name, known));
        for written in names.collect::<Vec<_>>() {
            let (rule, problem) = known.resolve(written, source);
            self.problems.extend(problem);
            is_sure &= rule.is_some();
            rules.extend(rule.filter(|rule| !rules.contains(rule)));
        }
        let (name, figures, (weapon, weapon_range), _) = (name?, figures?, weapon?, listed?);
        let figures =
            Figures { min: figures.min.into(), max: figures.max.map(i64::from), noun: figures.noun.map(Slice::tidy) };
        let profile = Profile {
            figures,
            weapon: cell::text(weapon),
            range: range?.or(weapon_range).map(Amount),
            fire: fire?.map(i64::from),
            melee: melee?,
            tenacity: tenacity?,
            rules,
            points: points?,
        };
        let [figures, weapon, points] = [FIGURES, WEAPON, POINTS].map(|column| self.cell(&column).span());
        let (span, line) = (self.row.span, source.line_of(self.row.span.start));
        Some(Unit {
            name: Name::new(cell::text(name).trim_end_matches('*')),
            group: group.clone(),
            arm: *Arm::ALL.get(self.row.kind)?,
            profile,
            row: Row {
                line,
                group: self.row.group,
                has_footnote: name.text.ends_with('*'),
                span,
                name: name.span(),
                figures,
                weapon,
                points,
            },
            // A placeholder that the audit replaces, unless it is `Skipped`.
            audit: if is_sure { Audit::Incomplete } else { Audit::Skipped },
            lineage: Vec::new(),
            options: Vec::new(),
        })
    }
}

/// Works out each recipe row, and puts it among the tables' units in the order of the sheet.
pub fn add_recipes(sheet: &mut Sheet, outline: &Outline<'_>, problems: &mut Vec<Problem>) {
    index(sheet);
    if outline.recipes.is_empty() || sheet.units.len() + outline.recipes.len() > bounds::UNITS {
        return;
    }
    let groups = group_names(sheet);
    let mut seen = Seen(sheet.units.iter().map(|unit| ((unit.row.group, unit.name.clone()), unit.row.line)).collect());
    let mut twins = set_twins_aside(sheet, outline);
    for recipe in &outline.recipes {
        let name = Name::new(recipe.name.text.trim_end_matches('*'));
        let span = recipe.name.span().to(recipe.order.span());
        let (line, has_footnote) = (sheet.source.line_of(span.start), recipe.name.text.ends_with('*'));
        let row = Row {
            line,
            group: recipe.group,
            has_footnote,
            span,
            name: recipe.name.span(),
            figures: span,
            weapon: span,
            points: span,
        };
        let built = lookup::build(sheet, &recipe.order, Prefer::Reference, &sheet.source).map(|(unit, _)| {
            let lineage = unit.lineage.iter().take(1).chain([&unit.name]).cloned().collect();
            Unit { name: name.clone(), group: groups[recipe.group].clone(), row, lineage, ..unit }
        });
        if let (Ok(unit), Some(at)) = (&built, twins.remove(&(row.group, name.clone())))
            && unit.profile == sheet.units[at].profile
        {
            let Row { line, has_footnote, .. } = sheet.units[at].row;
            sheet.units[at] = Unit { row: Row { line, has_footnote, ..row }, ..unit.clone() };
            let places = sheet.units_by_name.entry(name).or_default();
            if !places.contains(&at) {
                places.push(at);
            }
            continue;
        }
        match seen.add(&name, &row, &sheet.source).map_err(|problem| vec![problem]).and(built) {
            Ok(unit) => {
                sheet.units_by_name.entry(name).or_default().push(sheet.units.len());
                sheet.units.push(unit);
            }
            Err(found) => {
                problems.extend(found);
                sheet.broken_rows.push(name.key().to_owned());
            }
        }
    }
    sheet.units.sort_small_by_key(|unit| unit.row.line);
    index(sheet);
}

/// The table rows that a recipe of their group names too, as in a printed sheet. Until its recipe is reached, such a row
/// must not hide a base's unit of the same name, since the recipe may be made of that.
fn set_twins_aside(sheet: &mut Sheet, outline: &Outline<'_>) -> FxHashMap<(usize, Name), usize> {
    let mut twins = FxHashMap::default();
    for recipe in &outline.recipes {
        let name = Name::new(recipe.name.text.trim_end_matches('*'));
        let hides_another = sheet.chain().skip(1).any(|base| base.units_by_name.contains_key(&name));
        let Some(places) = sheet.units_by_name.get_mut(&name) else { continue };
        let Some(at) = places.iter().copied().find(|&at| sheet.units[at].row.group == recipe.group) else { continue };
        places.retain(|&place| place != at || !hides_another);
        if places.is_empty() {
            sheet.units_by_name.remove(&name);
        }
        twins.insert((recipe.group, name), at);
    }
    twins
}

fn index(sheet: &mut Sheet) {
    sheet.units_by_name.clear();
    for (at, unit) in sheet.units.iter().enumerate() {
        sheet.units_by_name.entry(unit.name.clone()).or_default().push(at);
    }
}
