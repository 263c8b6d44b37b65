//! The rows of `LEADERS` tables, and the commanders of a list that they price.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::rows::{POINTS, RULES};
use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::model::{Commander, Leader, Leaders, Post, Sheet};
use crate::reader::RuleNames;
use crate::source::{Name, Slice, SourceFile, text};
use crate::syntax::ast::{self, Outline};
use crate::syntax::brigade;
use crate::syntax::table::cell::{self, Fault};
use crate::syntax::table::{NAME, Row, Table, leaders};
use crate::wording;

/// Its own, put in place over those that it inherits.
pub fn read(sheet: &Sheet, outline: &Outline<'_>, rules: &RuleNames, problems: &mut Vec<Problem>) -> Leaders {
    let (source, mut leaders, mut lines) = (&*sheet.source, sheet.leaders.clone(), FxHashMap::default());
    for (table, row) in outline.leaders.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row))) {
        if leaders.len() >= limits::RULES {
            let help = "Split the sheet in two. Inherited ones count as well.";
            problems.push(Problem::too_large(row.span, "The number of leaders", limits::RULES, help));
            break;
        }
        let is_above = |group: &ast::Group| group.heading.is_none_or(|heading| heading.start < row.span.start);
        let group = outline.groups.partition_point(is_above).saturating_sub(1);
        let known = known_rules(table.cell(row, &RULES), rules, source, problems);
        match leader(table, row, source).map(|leader| Leader { group, rules: known, ..leader }) {
            Ok(leader) => match lines.insert(leader.name.stems().to_vec(), source.line_of(row.span.start)) {
                Some(line) => problems.push(Problem::new(
                    Code::DuplicateName,
                    leader.name_span,
                    format!("{} is already defined, on line {line}", leader.name),
                    "Delete one of them, or give this one a name of its own.",
                )),
                None => leaders.insert(leader),
            },
            Err(problem) => problems.push(problem),
        }
    }
    leaders
}

fn leader(table: &Table<'_>, row: &Row<'_>, source: &SourceFile) -> Result<Leader, Problem> {
    let [name, points] = [&NAME, &POINTS].map(|column| table.cell(row, column).unwrap_or_default());
    if text::stems(name.text).is_empty() {
        return Err(Fault::Shape.explain(name, &NAME, source));
    }
    let price = leaders::price(points).filter(|_| !points.is_empty());
    let cells = table.header.titles.iter().zip(&row.cells).skip(1);
    Ok(Leader {
        name: Name::new(&cell::text(name)),
        points: price.unwrap_or_else(|| Err(Fault::Shape.explain(points, &POINTS, source)))?.into(),
        rules: Vec::new(),
        cells: cells.map(|(&title, &written)| (cell::text(title), cell::text(written))).collect(),
        name_span: name.span(),
        group: 0,
    })
}

/// A leader's rule changes no price, so one that is not defined is only a warning.
fn known_rules(cell: Option<Slice>, rules: &RuleNames, source: &SourceFile, problems: &mut Vec<Problem>) -> Vec<Name> {
    let resolve = |written| {
        let (rule, problem) = rules.resolve(written, source);
        problems.extend(
            problem.map(|it| if rule.is_some() { it } else { Problem { code: Code::DanglingReference, ..it } }),
        );
        rule
    };
    cell.into_iter().flat_map(cell::list).filter_map(resolve).collect()
}

/// The sheet's own leaders, and then each ally's.
fn tables(sheet: &Sheet) -> impl Iterator<Item = &Leaders> {
    [&sheet.leaders].into_iter().chain(sheet.allies.iter().map(|ally| &ally.leaders))
}

/// The leader that a commander's name holds. A nickname in quotes counts only if it is all that there is.
pub fn named_in<'s>(sheet: &'s Sheet, name: &str) -> Option<&'s Arc<Leader>> {
    let (whole, plain) = (text::stems(name), stems_outside_quotes(name));
    tables(sheet).find_map(|leaders| leaders.get(&whole).or_else(|| leaders.among(&plain)))
}

/// Whether the words start with a leader's name.
pub fn opens(sheet: &Sheet, words: &str) -> bool {
    named_in(sheet, words).is_some_and(|leader| text::stems(words).starts_with(leader.name.stems()))
}

/// The leader in "1st Brigade (Marshal Ney)", unless a line below names a commander.
pub fn in_heading(sheet: &Sheet, written: &ast::Brigade<'_>, post: Post) -> Option<Commander> {
    let rest = written.name.after(brigade::head(written.name).span().end - written.name.start);
    let name = rest.part(rest.text.trim_matches(|c: char| !c.is_alphanumeric() && !text::is_quote(c)));
    let is_leader = written.commanders.iter().all(|it| it.post == Some(Post::Army)) && opens(sheet, name.text);
    is_leader.then(|| commander(sheet, &ast::Commander { name, price: None, post: None }, post, &mut Vec::new()))
}

fn stems_outside_quotes(name: &str) -> Vec<String> {
    name.split(text::is_quote).step_by(2).flat_map(text::stems).collect()
}

pub fn commander(sheet: &Sheet, written: &ast::Commander<'_>, post: Post, problems: &mut Vec<Problem>) -> Commander {
    let leader = named_in(sheet, written.name.text).cloned();
    problems.extend(leader.is_none().then(|| misspelt(sheet, written.name)).flatten());
    Commander {
        name: written.name.tidy(),
        points: leader.as_ref().map_or(written.price.map_or(0, |price| price.value as i64), |leader| leader.points),
        stated_price: written.price,
        span: written.name.span(),
        post,
        leader,
    }
}

/// "Marshall Ney" would otherwise cost nothing, and count towards no limit.
fn misspelt(sheet: &Sheet, name: Slice<'_>) -> Option<Problem> {
    const MOST_COMPARED: usize = 50;
    let words: Vec<_> = name.words().take(8).collect();
    let slip = |leader: &Arc<Leader>| {
        let runs = words.windows(text::words(leader.name.as_str()).count().max(1));
        let mut runs = runs.map(|run| name.between(run[0], run[run.len() - 1]));
        runs.find(|run| leader.name.key().len() > 4 && text::is_slip(leader.name.key(), &text::key(run.text)))
    };
    let mut leaders = tables(sheet).flat_map(|leaders| leaders.iter()).take(MOST_COMPARED);
    let (leader, written) = leaders.find_map(|leader| Some((leader, slip(leader)?)))?;
    let message = format!("There is no leader called \"{}\"", wording::clip(&written.tidy(), 60));
    let help = format!(
        "Did you mean {}, for {}?\n{}",
        leader.name,
        wording::counted(leader.points, "point"),
        sheet.source.line_with(written.span(), leader.name.as_str())
    );
    Some(Problem::new(Code::UnknownLeader, written.span(), message, help).suggesting(leader.name.as_str()))
}
