//! An answer as a worked sum that a player can check by hand.

use super::balance::balance;
use super::contest::contest;
use super::diff::diff;
use super::guesses::guesses;
use super::page::{Page, percent};
use crate::output::{
    AfterVolley, Answer, ArmyPrice, Charge, CommanderPrice, Fight, Odds, Side, Step, UnitView, Verdict,
};
use crate::wording::{self, counted};

/// In a long chart, rarer results at either end share a bar.
const RARE: f64 = 0.0005;
const SHORT_CHART: usize = 12;

impl Answer {
    /// As the command line prints it, wrapped to `width` columns. The wording may improve.
    pub fn to_text(&self, width: usize) -> String {
        let mut page = Page::new(width);
        match self {
            Self::Checked { sheets } => {
                for summary in sheets {
                    summary.says.lines().enumerate().for_each(|(index, line)| match index {
                        0 => page.line(&format!("{}: {line}", summary.file)),
                        _ => page.hanging("  ", line),
                    });
                }
            }
            Self::Sheet(sheet) => page.line(&format!("{}: {}", sheet.title, counted(sheet.units.len(), "unit"))),
            Self::Roster(roster) => page.line(&format!("{}: {}", roster.title, counted(roster.units.len(), "unit"))),
            Self::Unit(view) => unit(&mut page, view),
            Self::Odds(answer) => odds(&mut page, answer),
            Self::Fight(answer) => fight(&mut page, answer),
            Self::Balance(prices) => balance(&mut page, prices),
            Self::Match(answer) => contest(&mut page, answer),
            Self::Army(price) => army(&mut page, price),
            Self::Diff(answer) => diff(&mut page, answer),
            Self::Charge(answer) => charge(&mut page, answer),
            Self::RosterFire(fire) => {
                working(&mut page, &fire.attack, &fire.working);
                page.line(&format!("Chance of a hit: {}", percent(fire.hit)));
                assumed(&mut page, &fire.assumed);
            }
            Self::RosterMelee(melee) => {
                working(&mut page, &melee.attack, &melee.working);
                page.line(&if melee.first == "simultaneous" {
                    "Both strike at once.".to_owned()
                } else {
                    format!("The {} strikes first.", melee.first)
                });
                // No chart: its bars would suggest shares of one whole.
                let chances = [("Attacker hits", melee.attacker_hit), ("Defender hits", melee.defender_hit)];
                page.table(2, &chances.map(|(who, chance)| vec![who.to_owned(), format!("{:>6}", percent(chance))]));
                assumed(&mut page, &melee.assumed);
            }
        }
        page.finish()
    }
}

fn working(page: &mut Page, attack: &str, lines: &[String]) {
    page.line(attack);
    page.gap();
    let lines: Vec<_> = lines.iter().map(|line| line.split_once(": ").unwrap_or(("", line))).collect();
    let width = lines.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0).min(24);
    lines.iter().for_each(|(label, sum)| page.hanging(&format!("  {label:<width$}  "), sum));
    page.gap();
}

fn steps(page: &mut Page, heading: &str, steps: &[Step], name_units: bool) {
    if !steps.is_empty() {
        page.gap();
        page.line(heading);
    }
    for step in steps {
        let unit = if name_units { format!(" ({})", step.unit) } else { String::new() };
        let why = step.why.as_ref().map(|why| format!(" [{why}]")).unwrap_or_default();
        page.hanging("  - ", &format!("{}{unit}: {}{why}", step.source, step.says));
    }
}

fn assumed(page: &mut Page, assumed: &[String]) {
    if !assumed.is_empty() {
        page.gap();
        page.hanging("Assumed: ", &format!("{}.", assumed.join(". ")));
    }
}

fn odds(page: &mut Page, odds: &Odds) {
    guesses(page, &odds.rests_on);
    working(page, &odds.attack, &odds.working);
    let is_shown = |chance: &f64| *chance >= RARE || odds.losses.len() <= SHORT_CHART;
    let (first, last) =
        (odds.losses.iter().position(is_shown).unwrap_or(0), odds.losses.iter().rposition(is_shown).unwrap_or(0));
    let bar = |count: usize| match count {
        _ if count == first && first > 0 => (format!("{count} or fewer"), odds.losses[..=count].iter().sum()),
        _ if count == last && last + 1 < odds.losses.len() => {
            (format!("{count} or more"), odds.losses[count..].iter().sum())
        }
        _ => (counted(count, "loss"), odds.losses[count]),
    };
    page.chart(&(first..=last).map(bar).collect::<Vec<_>>());
    page.gap();
    page.line(&format!(
        "Average losses: {:.2}. Chance that the target is shaken (Tenacity {}): {}{}",
        odds.mean_losses,
        odds.tenacity,
        percent(odds.shaken),
        if odds.routs > 0.0 { format!(", and routs: {}", percent(odds.routs)) } else { String::new() }
    ));
    odds.caveats.iter().for_each(|caveat| page.hanging("  ! ", caveat));
    if !odds.after.is_empty() {
        let row = |(count, after): (u32, &AfterVolley)| {
            vec![counted(count, "volley"), percent(after.shaken), percent(after.routs)]
        };
        let heading = ["After", "Shaken or routed", "Routed"].map(str::to_owned).to_vec();
        page.gap();
        page.table(2, &[heading].into_iter().chain((1..).zip(&odds.after).map(row)).collect::<Vec<_>>());
    }
    steps(page, "Applied", &odds.steps, true);
    steps(page, "Not applied", &odds.not_applied, true);
    assumed(page, &odds.assumed);
}

fn fight(page: &mut Page, fight: &Fight) {
    let Fight { attacker, target, .. } = fight;
    guesses(page, &fight.rests_on);
    working(page, &fight.attack, &fight.working);
    working(
        page,
        if fight.answer.is_empty() { "The target cannot fight back." } else { "The target fights back" },
        &fight.answer,
    );
    let results = [("Attacker wins", attacker.wins), ("Draw", fight.draw), ("Target wins", target.wins)];
    let results = Some(("Driven off", fight.driven_off)).filter(|(_, chance)| *chance > 0.0).into_iter().chain(results);
    page.chart(&results.map(|(result, chance)| (result.to_owned(), chance)).collect::<Vec<_>>());
    fight.caveats.iter().for_each(|caveat| page.hanging("  ! ", caveat));
    page.gap();
    let row = |who: &str, side: &Side| {
        vec![who.to_owned(), format!("{:.2}", side.mean_losses), percent(side.shaken), percent(side.routs)]
    };
    let heading = ["", "Average losses", "Shaken or routed", "Routs"].map(str::to_owned).to_vec();
    page.table(2, &[heading, row("Attacker", attacker), row("Target", target)]);
    steps(page, "Applied", &fight.steps, true);
    steps(page, "Not applied", &fight.not_applied, true);
    assumed(page, &fight.assumed);
}

fn unit(page: &mut Page, view: &UnitView) {
    let (unit, or_dash) = (&view.unit, |value: Option<String>| value.unwrap_or_else(|| "-".to_owned()));
    guesses(page, &view.rests_on);
    let mark = if view.distances_in == "inches" { "\"" } else { " cm" };
    let inches = |distance: Option<f64>| or_dash(distance.map(|inches| format!("{inches}{mark}")));
    page.line(&format!("{} ({}): {}", unit.name, view.states.join(", "), counted(unit.points, "point")));
    if unit.recipe.as_ref().is_some_and(|recipe| !recipe.options.is_empty()) {
        page.hanging("  ", &view.price);
    }
    let figures = match unit.figures.max {
        Some(max) if max == unit.figures.min => max.to_string(),
        Some(max) => format!("{}-{max}", unit.figures.min),
        None => format!("{}+", unit.figures.min),
    };
    let titles = ["Figures", "Weapon", "Range", "Fire", "Melee", "Tenacity", "Move", "Valour", "Rally", "Messenger"];
    let values = [
        figures,
        unit.weapon.clone(),
        inches(unit.range),
        or_dash(unit.fire.map(|fire| fire.to_string())),
        unit.melee.to_string(),
        unit.tenacity.to_string(),
        inches(view.movement),
    ];
    let tests = [view.tests.valour, view.tests.rally, view.tests.messenger].map(|modifier| format!("{modifier:+}"));
    page.gap();
    let mut rows = [titles.map(str::to_owned).to_vec(), values.into_iter().chain(tests).collect()];
    for (test, modifier) in &view.tests.others {
        rows[0].push(crate::wording::capitalised(test));
        rows[1].push(format!("{modifier:+}"));
    }
    page.table(2, &rows);
    page.gap();
    page.hanging("  Rules: ", &or_dash(Some(unit.all_rules.join(", ")).filter(|rules| !rules.is_empty())));
    steps(page, "Applied", &view.steps, false);
    steps(page, "Not applied", &view.not_applied, false);
    assumed(page, &view.assumed);
}

fn army(page: &mut Page, army: &ArmyPrice) {
    guesses(page, &army.rests_on);
    let limit = army.limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
    page.line(&format!("{}: {}{limit} points", army.title, army.points));
    let commander = |commander: &CommanderPrice| {
        vec![
            String::new(),
            format!("Commander: {}", wording::joined([&commander.name].into_iter().chain(&commander.options), " + ")),
            String::new(),
            format!("{:>4}", commander.points),
        ]
    };
    page.table(0, &army.commanders.iter().map(commander).collect::<Vec<_>>());
    for brigade in &army.brigades {
        page.gap();
        let sources = wording::listed(brigade.steps.iter().map(|step| &step.source), "and");
        let fortitude = if sources.is_empty() {
            "no fortitude modifier".to_owned()
        } else {
            format!("fortitude {:+} ({sources})", brigade.fortitude)
        };
        page.line(&format!("{}: {}, {fortitude}", brigade.name, counted(brigade.points, "point")));
        brigade.player.iter().for_each(|player| page.line(&format!("  Player: {player}")));
        brigade.arrives.iter().for_each(|turn| page.line(&format!("  Arrives: turn {turn}")));
        let entries = brigade.units.iter().map(|entry| {
            let name = wording::joined([&entry.name].into_iter().chain(&entry.options), " + ");
            let nickname = entry.nickname.as_ref().map(|nickname| format!(" \"{nickname}\"")).unwrap_or_default();
            let each = if entry.count == 1 { String::new() } else { format!("{} each", entry.points) };
            vec![
                format!("{} x", entry.count),
                format!("{name}{nickname}"),
                each,
                format!("{:>4}", entry.count * entry.points),
            ]
        });
        page.table(2, &brigade.commanders.iter().map(commander).chain(entries).collect::<Vec<_>>());
        steps(page, "  Not applied", &brigade.not_applied, true);
    }
    if !army.checked.is_empty() || !army.not_checked.is_empty() {
        page.gap();
        page.line(&format!("Checked against {}.", counted(army.checked.len(), "army limit")));
    }
    army.not_checked.iter().for_each(|limit| page.line(&format!("Not checked: {limit}")));
    page.gap();
    page.line(match army.verdict {
        Verdict::Legal => "This list is legal.",
        Verdict::Illegal => "This list is not legal.",
        Verdict::Unsettled if army.rests_on.is_empty() => {
            "This list is unsettled: the players must see to what was not checked."
        }
        Verdict::Unsettled => {
            "This list is unsettled: it rests on a guess, which `vfsheet review` on its sheet can settle."
        }
    });
    assumed(page, &army.assumed);
}

fn charge(page: &mut Page, charge: &Charge) {
    working(page, &charge.attack, &charge.working);
    let label = |distance: Option<f64>, fires| {
        distance.map_or("Closes".to_owned(), |inches| {
            format!("Halts at {inches}\"{}", if fires { " and fires" } else { ", no fire" })
        })
    };
    page.chart(
        &charge
            .outcomes
            .iter()
            .map(|outcome| (label(outcome.distance, outcome.fires), outcome.chance))
            .collect::<Vec<_>>(),
    );
    assumed(page, &charge.assumed);
}
