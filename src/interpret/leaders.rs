//! The rows of `LEADERS` tables, and the commanders of a list that they price.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::leader_options;
use super::mentions::{self, Mention, Thing};
use super::rows::{POINTS, RULES};
use crate::bounds;
use crate::diagnostic::{Code, Fix, Problem};
use crate::model::{Commander, Leader, Leaders, Post, Sheet};
use crate::reader::RuleNames;
use crate::source::{Name, Slice, SourceFile, text};
use crate::syntax::ast::{self, Outline};
use crate::syntax::table::cell::{self, Fault};
use crate::syntax::table::{NAME, Row, Table, leaders};
use crate::wording;

/// Reads the sheet's own leaders, which replace any inherited ones of the same names.
pub fn read(sheet: &Sheet, outline: &Outline<'_>, rules: &RuleNames, problems: &mut Vec<Problem>) -> Leaders {
    let (source, mut leaders, mut lines) = (&*sheet.source, sheet.leaders.clone(), FxHashMap::default());
    for (table, row) in outline.leaders.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row))) {
        if leaders.len() >= bounds::RULES {
            let help = "Split the sheet in two. Inherited ones count as well.";
            problems.push(Problem::too_large(row.span, "The number of leaders", bounds::RULES, help));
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

fn stems_outside_quotes(name: &str) -> Vec<String> {
    name.split(text::is_quote).step_by(2).flat_map(text::stems).collect()
}

pub fn commander(sheet: &Sheet, written: &ast::Commander<'_>, post: Post, problems: &mut Vec<Problem>) -> Commander {
    let by_label = || label(sheet, written).filter(|_| written.price.is_none()).and_then(|it| sheet.leaders.get(&it));
    let leader = named_in(sheet, written.name.text).or_else(by_label).cloned();
    let unpriced = || leader.is_none().then(|| unpriced(sheet, written)).flatten();
    problems.extend(more_than_a_name(sheet, written).or_else(unpriced));
    let mut commander = Commander {
        name: written.name.tidy(),
        points: 0,
        options: Vec::new(),
        stated_price: written.price,
        span: written.name.span(),
        post,
        leader,
    };
    commander.options = leader_options::take(sheet, &commander, &written.options(), problems);
    let (bought, stated) = (commander.points_of_options(), written.price.map(|price| price.value as i64));
    commander.points = match &commander.leader {
        Some(leader) => leader.points + bought,
        None => stated.map_or(bought, |stated| stated.max(bought)),
    };
    commander
}

/// The stems of the "General" in "General: Ney", which may be the name of a leader.
fn label(sheet: &Sheet, written: &ast::Commander<'_>) -> Option<Vec<String>> {
    let line = sheet.source.line(sheet.source.line_of(written.name.start));
    Some(text::stems(line.before(written.name.start - line.start).text)).filter(|stems| !stems.is_empty())
}

/// A second leader, a unit, an option or a price in a commander's name.
fn more_than_a_name(sheet: &Sheet, written: &ast::Commander<'_>) -> Option<Problem> {
    let mentions = mentions::find(sheet, written.name);
    let rank = mentions.iter().find(|it| matches!(it.thing, Thing::Leader(_)));
    let is_leaders_option = |words: Slice| {
        sheet.offers.iter().any(|offer| offer.is_for_leaders() && offer.name.key() == text::key(words.text))
    };
    let is_lost = |mention: &&Mention| match mention.thing {
        Thing::Price(_) | Thing::Times | Thing::Unit(_, true) => true,
        Thing::Option if is_leaders_option(mention.words) => true,
        Thing::Unit(..) | Thing::Option => {
            !mention.before.is_empty() && (mention.stands_alone() || mention.follows(&["+", "with", "and", "plus"]))
        }
        Thing::Leader(leader) => {
            let is_second = rank.is_some_and(|rank| {
                rank.words.start < mention.words.start
                    && !mention.before.after(rank.words.span().end - written.name.start).trim().is_empty()
            });
            let is_counted = mention
                .before
                .words()
                .next_back()
                .is_some_and(|word| word.text.parse::<u32>().is_ok_and(|count| count > 1));
            is_second || is_counted || text::key(mention.words.text) == format!("{}s", leader.name.key())
        }
    };
    let (span, what, advice) = match mentions.iter().find(is_lost) {
        Some(lost) => {
            let advice = match lost.thing {
                Thing::Price(_) => "Put the price last, after a comma.",
                Thing::Option => "An option goes after a plus sign.",
                _ => "Give each commander, and each kind of unit, a line of its own.",
            };
            (lost.words.span(), lost.words.tidy(), advice)
        }
        // "Bob 10" has no price yet.
        None => {
            let may_be_price = written.price.is_none() && rank.is_none() && !written.name.text.contains(text::is_quote);
            let is_price = |word: &Slice| {
                let digits = word.text.trim_matches(|c: char| !c.is_alphanumeric());
                let is_numbered = text::key(written.name.before(word.start - written.name.start).text) == "no";
                may_be_price && !is_numbered && digits.parse::<u32>().is_ok() && !cell::is_year(digits)
            };
            // "Marshal Ney & Davout", but not "Marshal Ney and staff" or "Prince of Thurn and Taxis"
            let is_name = |word: &str| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
            let is_second_man = |word: &Slice| {
                let others = || written.name.words().filter(|other| other.start != word.start);
                matches!(word.text, "&" | "and") && rank.is_some() && others().all(|other| is_name(other.text))
            };
            let is_spelt_price = |word: &Slice| matches!(word.text, "points" | "pts");
            let unquoted =
                written.name.before(written.name.text.find(text::is_quote).unwrap_or(written.name.text.len()));
            let word = (written.name.words().skip(1).find(is_price))
                .or_else(|| unquoted.words().find(|word| is_second_man(word) || is_spelt_price(word)))?;
            let rest = written.name.after(word.start - written.name.start);
            let advice = match is_second_man(&word) {
                true => "Give each commander a line of his own.",
                false => "If it has a price, put that last, in figures, after a comma.",
            };
            (rest.span(), rest.tidy(), advice)
        }
    };
    let message = format!("\"{}\" is part of a commander's name, so it is not counted", wording::clip(&what, 60));
    let help =
        format!("{advice} What is only a name can go in quotes:\nCommander: Colonel Adler \"The Old Guard\", 5 points");
    Some(Problem::new(Code::NotCounted, span, message, help))
}

/// A commander who is in no table. Where the sheet prices its leaders, he needs a price of his own.
fn unpriced(sheet: &Sheet, written: &ast::Commander<'_>) -> Option<Problem> {
    const MOST_OFFERED: usize = 4;
    let slip = misspelt(sheet, written.name);
    if written.price.is_some() || (slip.is_none() && sheet.leaders.is_empty()) {
        return slip;
    }
    let (name, span) = (wording::clip(&written.name.tidy(), 60), written.name.span());
    let unknown = || {
        let ranked = sheet.leaders.iter().take(MOST_OFFERED).map(|leader| format!("{} {name}", leader.name));
        let choices: Vec<_> = ranked.chain([format!("{name}, 0 points")]).collect();
        let lines = wording::joined(choices.iter().map(|choice| sheet.source.line_with(span, choice)), "\n");
        let fix = |text: String| Fix { title: format!("Change to {text}"), span, text, certain: false };
        let message = format!("{name} is none of the sheet's leaders, and has no price");
        let problem = Problem::new(Code::NotCounted, span, message, format!("Give him a rank, or a price:\n{lines}"));
        Problem { fixes: choices.into_iter().map(fix).collect(), ..problem }
    };
    Some(Problem { code: Code::NotCounted, ..slip.unwrap_or_else(unknown) })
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
