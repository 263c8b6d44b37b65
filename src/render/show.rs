//! What was understood: tables with their recipes, and each sentence beside its reading.

use std::sync::Arc;

use super::page::Page;
use super::summary;
use crate::fate_of_battle::Roster;
use crate::model::{Audit, Item, Limit, Reading, Sheet, Unit};
use crate::output::Answer;
use crate::prices::{PricedRows, Term};
use crate::wording::{self, counted};

fn opening(summary: &str, width: usize) -> Page {
    let mut page = Page::new(width);
    summary.lines().for_each(|line| page.line(line));
    page
}

pub fn sheet(sheet: &Sheet, width: usize) -> String {
    let mut page = opening(&summary::sheet(sheet), width);
    for group in sheet.units.chunk_by(|a, b| a.row.group == b.row.group) {
        if let Some(heading) = &sheet.groups[group[0].row.group].heading {
            page.gap();
            page.line(heading);
        }
        for table in group.chunk_by(|a, b| a.arm == b.arm) {
            let titles = [
                &wording::capitalised(table[0].arm.name()),
                "Figures",
                "Weapon",
                "Fire",
                "Melee",
                "Tenacity",
                "Rules",
                "Points",
            ];
            let cells = |unit: &Unit| unit.profile.cells().map(|cell| sheet.distances.reword(&cell).into_owned());
            let rows = table.iter().map(|unit| [unit.name.to_string()].into_iter().chain(cells(unit)).collect());
            let mut laid_out = Page::new(usize::MAX);
            laid_out.table(2, &[titles.map(str::to_owned).to_vec()].into_iter().chain(rows).collect::<Vec<_>>());
            page.gap();
            for (line, recipe) in laid_out.finish().lines().zip([None].into_iter().chain(table.iter().map(recipe))) {
                page.table(0, &[vec![line.to_owned()]]);
                recipe.into_iter().for_each(|recipe| page.hanging("      ", &recipe));
            }
        }
    }
    if sheet.is_audited_by_list() && !sheet.units.is_empty() {
        price_list(&mut page, sheet);
    }
    // Of the inherited rules, only those that its own units have.
    let fielded = sheet.units.iter().chain(sheet.army.entries().map(|entry| &*entry.unit));
    let used = sheet.reachable_rules(fielded.flat_map(|unit| &unit.profile.rules), true);
    for (heading, items) in [("OPTIONS", &sheet.options), ("FATE CARDS", &sheet.cards), ("SPECIAL RULES", &sheet.rules)]
    {
        let shown: Vec<_> = items
            .iter()
            .filter(|item| sheet.defines(item) || used.iter().any(|rule| Arc::ptr_eq(rule, item)))
            .collect();
        if !shown.is_empty() {
            page.gap();
            page.line(heading);
        }
        shown.into_iter().for_each(|shown| item(&mut page, sheet, shown));
    }
    limits(&mut page, sheet.own_limits());
    if sheet.army.brigades.is_empty() {
        page.finish()
    } else {
        format!("{}\n{}", page.finish(), Answer::Army(crate::play::army(sheet)).to_text(width))
    }
}

fn price_list(page: &mut Page, sheet: &Sheet) {
    let priced_rows = PricedRows::new(sheet);
    let list = priced_rows.fit(None).list;
    let describe = |(term, points): (&Term, i64)| {
        let note = match term {
            Term::Arm(arm) => {
                let [_, _, fire, melee, tenacity, rules, _] = list.plain(*arm).cells();
                let range = list.plain(*arm).range.map(|range| format!(" at {range}\"")).unwrap_or_default();
                let rules = if list.plain(*arm).rules.is_empty() { String::new() } else { format!(", {rules}") };
                format!("Fire {fire}{range}, Melee {melee}, Tenacity {tenacity}{rules}")
            }
            Term::Rule(rule) if sheet.units.iter().all(|unit| !unit.profile.rules.contains(rule)) => return None,
            _ => String::new(),
        };
        let name = if term.is_step() { format!("each {term}") } else { term.to_string() };
        Some(vec![wording::capitalised(&name), format!("{points:>2}"), note])
    };
    page.gap();
    page.line("PRICE LIST");
    page.gap();
    page.table(2, &list.entries().filter_map(describe).collect::<Vec<_>>());
}

pub fn recipe(unit: &Unit) -> Option<String> {
    match &unit.audit {
        Audit::Built(recipe) | Audit::Derived(recipe) if recipe.extra_rules.is_empty() => Some(format!("= {recipe}")),
        Audit::Built(recipe) | Audit::Derived(recipe) => {
            let implied = counted(unit.profile.points - recipe.gives.points, "point");
            Some(format!("= {recipe}, with {} for {implied}", wording::listed(&recipe.extra_rules, "and")))
        }
        Audit::Unexplained { nearest } => Some(format!(
            "no recipe{}",
            nearest.as_ref().map(|recipe| format!("; the nearest is {recipe}")).unwrap_or_default()
        )),
        Audit::Incomplete | Audit::Skipped => Some("not audited".to_owned()),
        Audit::Reference | Audit::Listed => None,
    }
}

fn item(page: &mut Page, sheet: &Sheet, item: &Arc<Item>) {
    let rank = item.rank.map(|rank| format!("{}: ", rank.name())).unwrap_or_default();
    let source = if sheet.defines(item) { String::new() } else { format!(" (from {})", item.source) };
    page.gap();
    page.hanging("  ", &format!("{rank}{}{source}", item.name));
    for sentence in &item.sentences {
        let reading = match sentence.reading() {
            _ if sentence.is_guess => "GUESSED",
            Reading::Compiled => "compiled",
            Reading::Judged => "judged",
            Reading::Text => "text",
            Reading::Unread => "UNREAD",
        };
        let mut say = |lead: &str, words: &str| page.hanging(lead, &sheet.distances.reword(words));
        say(&format!("    {reading:<10}{}", if sentence.bullet { "• " } else { "" }), &sentence.text);
        sentence.modifiers.iter().for_each(|modifier| say("                → ", &modifier.to_string()));
    }
}

fn limits(page: &mut Page, limits: &[Arc<Limit>]) {
    if !limits.is_empty() {
        page.gap();
        page.line("ARMY LIMITS");
        page.gap();
    }
    for limit in limits {
        let reading = match (limit.is_sure, limit.is_guess()) {
            (true, _) => "compiled",
            (_, true) => "GUESSED",
            _ => "UNREAD",
        };
        page.hanging(&format!("    {reading:<10}"), &limit.text);
        limit.restrictions.iter().for_each(|restriction| page.hanging("                → ", &restriction.to_string()));
    }
}

pub fn roster(roster: &Roster, width: usize) -> String {
    let mut page = opening(&summary::roster(roster), width);
    for group in roster.rows.chunk_by(|a, b| a.group == b.group) {
        if let Some(heading) = &roster.groups[group[0].group].heading {
            page.gap();
            page.line(heading);
        }
        for table in group.chunk_by(|a, b| a.arm == b.arm) {
            page.gap();
            page.table(2, &crate::fate_of_battle::table(table));
        }
    }
    page.finish()
}
