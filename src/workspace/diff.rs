//! Two editions compared, and army lists priced under each.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::document::{Content, Document, refusal};
use super::rebase::{Renames, rebased};
use crate::diagnostic::{Code, Diagnostic};
use crate::diff::{self, Inventory};
use crate::model::Sheet;
use crate::output::{Answer, Diff, Edition, Report, RepricedList};
use crate::small_sort::SmallSort;
use crate::source::text;
use crate::wording::counted;

pub fn report(old: &Document, new: &Document, lists: &[&Document]) -> Report {
    // The two may have one name, or share a base that has errors.
    let mut seen = FxHashSet::default();
    let mut errors = [old.errors(), new.errors()].concat();
    errors.retain(|error| seen.insert((error.file.clone(), error.line, error.message.clone())));
    let diff = Editions([old, new]).compare(lists).map_err(|refusals| errors.extend(refusals));
    old.report(errors, diff.ok().map(Answer::Diff))
}

/// A document's title and its records. `None` if too little of it was read, which its errors explain.
fn edition(document: &Document) -> Option<(Edition, Inventory)> {
    let (title, version, inventory) = match &document.content {
        Content::Sheet(sheet) if !sheet.is_partial => (&sheet.title, &sheet.version, diff::of_sheet(sheet)),
        Content::Roster(roster) => (&roster.title, &roster.version, diff::of_roster(roster)),
        _ => return None,
    };
    Some((Edition { file: document.source.name.clone(), title: title.clone(), version: version.clone() }, inventory))
}

/// The old edition and the new one.
#[derive(Clone, Copy)]
struct Editions<'d>([&'d Document; 2]);

impl Editions<'_> {
    fn compare(self, lists: &[&Document]) -> Result<Diff, Vec<Diagnostic>> {
        let [Some((old, before)), Some((new, after))] = self.0.map(edition) else { return Err(Vec::new()) };
        if self.0[0].game() != self.0[1].game() {
            let message = format!("{} and {} are for different games", old.file, new.file);
            return Err(refusal(Code::WrongGame, message, "Compare two sheets, or two rosters."));
        }
        let mut not_compared: Vec<_> = self.0.into_iter().flat_map(unread_parts).collect();
        not_compared.dedup();
        if !before.has_same_prose(&after) {
            not_compared.push("The introductions and notes differ too.".to_owned());
        }
        let changes = before.changes_to(&after);
        let names = Renames::both_ways(&changes);
        let lists = lists.iter().map(|list| self.reprice(list, &names)).collect::<Result<_, _>>()?;
        Ok(Diff { old, new, changes, not_compared, lists })
    }

    fn reprice(self, list: &Document, names: &[Renames; 2]) -> Result<RepricedList, Vec<Diagnostic>> {
        let refuse =
            |code, why: &str, help: &str| refusal(code, format!("{} cannot be priced: {why}", list.source.name), help);
        let (sheet, editions) = match (&list.content, self.0.map(|edition| &edition.content)) {
            (Content::Unreadable, _) => return Err(list.errors()),
            (Content::Sheet(sheet), [Content::Sheet(old), Content::Sheet(new)]) => (sheet, [old, new]),
            _ => return Err(refuse(Code::WrongGame, "Fate of Battle has no prices", "Leave out that list.")),
        };
        let named = edition_under(sheet, editions);
        let replaced = named.or(sheet.chain().nth(1));
        let [(before, known, _), (after, errors, mut renamed)] =
            [0, 1].map(|at| rebased(sheet, replaced, editions[at], &names[at]));
        renamed.sort_small();
        renamed.dedup();
        if after.is_partial {
            return Err(list.errors());
        } else if after.army.brigades.is_empty() {
            let help = "Name an army list. Its units stand under a line such as:\nBRIGADE: First";
            return Err(refuse(Code::EmptySheet, "it has no brigade", help));
        } else if named.is_none() && after.base.is_none() {
            let help = format!("Put this under its title:\nBased on: {}", editions[1].source.name);
            return Err(refuse(Code::UnknownBase, "it draws on neither edition", &help));
        }
        let known: FxHashSet<_> = known.iter().map(identity).collect();
        let (old_problems, problems) = errors.into_iter().partition(|problem| known.contains(&identity(problem)));
        Ok(RepricedList {
            file: list.source.name.clone(),
            title: sheet.title.clone(),
            in_place_of: sheet.base.as_ref().filter(|_| named.is_none()).map(|(name, _)| name.clone()),
            old_points: before.army.points(),
            new_points: after.army.points(),
            is_whole: [&before, &after].iter().all(|sheet| sheet.army.brigades.iter().all(|brigade| brigade.is_whole)),
            limit: sheet.army.limit.map(|limit| limit.value),
            renamed,
            problems,
            old_problems,
            not_checked: after.army.not_checked,
        })
    }
}

/// The nearest of a list's bases and allies that is one of the editions, or failing that has the title of one.
fn edition_under<'s>(list: &'s Sheet, editions: [&Arc<Sheet>; 2]) -> Option<&'s Sheet> {
    let family =
        || list.chain().skip(1).chain(list.chain().flat_map(|link| &link.allies).flat_map(|ally| ally.chain()));
    let same = family().find(|sheet| editions.iter().any(|edition| edition.source.text == sheet.source.text));
    same.or_else(|| {
        family().find(|sheet| editions.iter().any(|edition| text::key(&edition.title) == text::key(&sheet.title)))
    })
}

/// A note that an edition has parts that were not read, and so were not compared.
fn unread_parts(edition: &Document) -> Option<String> {
    let losses = [Code::NothingRead, Code::UnknownTable, Code::SideBySide, Code::StrayLine].map(Code::name);
    let count =
        edition.diagnostics.iter().filter(|problem| problem.is_error() || losses.contains(&problem.code)).count();
    (count > 0).then(|| {
        format!("{} has {} that may hide a change. Check it first.", edition.source.name, counted(count, "problem"))
    })
}

/// What identifies a problem in both editions. Numbers are left out, so that 1 point over and 4 over are the same.
fn identity(problem: &Diagnostic) -> (&'static str, usize, String) {
    (problem.code, problem.line, problem.message.replace(char::is_numeric, ""))
}
