//! Two armies against each other, with a grid of who beats whom.

use std::collections::BTreeSet;

use super::guesses::guesses;
use super::page::Page;
use crate::output::{ArmyWorth, GridRow, Match};
use crate::wording;

/// A wider grid goes on below.
const MOST_COLUMNS: usize = 8;

pub fn contest(page: &mut Page, contest: &Match) {
    let [ours, theirs] = &contest.armies[..] else { return };
    guesses(page, &contest.rests_on);
    page.line(&format!("{} against {}", ours.title, theirs.title));
    page.gap();
    let row =
        |army: &ArmyWorth| vec![army.title.clone(), format!("{:>6}", army.points), format!("{:>5.0}", army.worth)];
    page.table(2, &[["Army", "Points", "Worth"].map(str::to_owned).to_vec(), row(ours), row(theirs)]);
    page.gap();
    let (stronger, weaker) = if ours.worth >= theirs.worth { (ours, theirs) } else { (theirs, ours) };
    page.line(&if contest.is_fair {
        "The match is fair: the armies are worth the same, to within a tenth.".to_owned()
    } else {
        let gap = wording::counted(format!("{:.0}", stronger.worth - weaker.worth), "point");
        format!("The match favours {}, which is worth about {gap} more.", stronger.title)
    });
    page.gap();
    page.line(&format!("Who beats whom: the chance in 100 that a unit of {} wins, charging / charged", ours.title));
    grid(page, &contest.grid);
    page.gap();
    let not_valued: BTreeSet<_> =
        contest.armies.iter().flat_map(|army| &army.units).flat_map(|unit| &unit.not_valued).collect();
    if !not_valued.is_empty() {
        page.hanging("Not valued: ", &wording::joined(not_valued, ", "));
    }
    page.line(&contest.method);
    page.line(&contest.blind_to);
}

/// Its columns are numbered, since their names are long.
fn grid(page: &mut Page, rows: &[GridRow]) {
    let foes = rows.first().map_or(&[][..], |row| &row.against);
    let places: Vec<_> = (0..foes.len()).collect();
    for columns in places.chunks(MOST_COLUMNS) {
        let header = [String::new()].into_iter().chain(columns.iter().map(|at| format!("{:>4}", at + 1))).collect();
        let line = |row: &GridRow| {
            let cells = columns.iter().map(|&at| &row.against[at]);
            let cells = cells.map(|it| format!("{:>3.0}/{:.0}", 100.0 * it.wins_charging, 100.0 * it.wins_charged));
            [row.unit.clone()].into_iter().chain(cells).collect()
        };
        page.gap();
        page.table(2, &[header].into_iter().chain(rows.iter().map(line)).collect::<Vec<_>>());
        page.gap();
        page.hanging(
            "  ",
            &wording::joined(columns.iter().map(|&at| format!("{}\u{a0}{}", at + 1, foes[at].against)), ", "),
        );
    }
}
