//! Fair prices: a chart of price against worth, and the reasons for any unit that stands out.

use super::guesses::guesses;
use super::page::{Page, percent};
use crate::output::{Balance, Matchup, PricePart, Worth};
use crate::small_sort::SmallSort;
use crate::wording;

const SCALE: usize = 32;

pub fn balance(page: &mut Page, balance: &Balance) {
    guesses(page, &balance.rests_on);
    page.line(&format!("{}: price against worth", balance.title));
    page.gap();
    let most = balance.units.iter().map(|unit| unit.high.unwrap_or(0.0).max(unit.points as f64)).fold(1.0, f64::max);
    let rows: Vec<_> = balance.units.iter().filter_map(|unit| row(unit, most)).collect();
    if !rows.is_empty() {
        let heading =
            ["Unit", "Price", "Fair", "Range", "Verdict", "● price  ─ fair range"].map(str::to_owned).to_vec();
        page.table(2, &[heading].into_iter().chain(rows).collect::<Vec<_>>());
    }
    let stands_out = |unit: &&Worth| !unit.odds.is_empty() || unit.verdict.is_some_and(|verdict| verdict != "fair");
    balance.units.iter().filter(stands_out).for_each(|unit| reasons(page, unit));

    let mut left_out: Vec<_> =
        balance.units.iter().filter(|unit| !stands_out(unit)).flat_map(|unit| &unit.not_valued).collect();
    left_out.sort_small();
    left_out.dedup();
    page.gap();
    if !balance.price_list.is_empty() {
        let entries = balance.price_list.iter().map(|entry| format!("{} {}", entry.name, entry.points));
        page.hanging("Price list: ", &format!("{}.", wording::joined(entries, ", ")));
    }
    if !left_out.is_empty() {
        page.hanging("Not valued: ", &format!("{}.", wording::joined(left_out, ", ")));
    }
    page.line(&format!("{} {}", balance.method, balance.blind_to));
}

fn row(unit: &Worth, most: f64) -> Option<Vec<String>> {
    let (fair, low, high) = (unit.fair?, unit.low?, unit.high?);
    let place = |points: f64| (points.max(0.0) / most * SCALE as f64).round() as usize;
    let mark = |at: usize| match at {
        _ if at == place(unit.points as f64) => '●',
        _ if (place(low)..=place(high)).contains(&at) => '─',
        _ => ' ',
    };
    let figures = [unit.points.to_string(), format!("{fair:.1}"), format!("{low:.1} to {high:.1}")];
    Some(
        [unit.name.clone()]
            .into_iter()
            .chain(figures)
            .chain([unit.verdict?.to_owned(), (0..=SCALE).map(mark).collect()])
            .collect(),
    )
}

fn reasons(page: &mut Page, unit: &Worth) {
    page.gap();
    page.line(&match unit.verdict.zip(unit.fair) {
        Some((verdict, fair)) => {
            format!("{} is {verdict}: it costs {}, and is worth about {fair:.1}.", unit.name, unit.points)
        }
        None => format!("{} costs {}.", unit.name, unit.points),
    });
    let priced = |parts: &[PricePart], digits: usize| {
        parts.iter().map(|part| format!("{} {:.digits$}", part.name, part.points)).collect()
    };
    let lists: [(_, Vec<String>); 4] = [
        ("  List price  ", unit.list_price.iter().cloned().collect()),
        ("  Made of     ", priced(&unit.carried_by, 1)),
        ("  Plays like  ", priced(&unit.nearest, 0)),
        ("  Not valued  ", unit.not_valued.clone()),
    ];
    lists.iter().filter(|(_, list)| !list.is_empty()).for_each(|(label, list)| page.hanging(label, &list.join(", ")));
    if !unit.odds.is_empty() {
        let row = |odds: &Matchup| {
            let [inflicts, suffers] = [odds.inflicts, odds.suffers].map(|losses| format!("{losses:.2}"));
            vec![odds.against.clone(), inflicts, suffers, percent(odds.wins_charging), percent(odds.wins_charged)]
        };
        let heading =
            ["Against", "Its fire", "Their fire", "Wins charging", "Wins when charged"].map(str::to_owned).to_vec();
        page.gap();
        page.table(2, &[heading].into_iter().chain(unit.odds.iter().map(row)).collect::<Vec<_>>());
    }
}
