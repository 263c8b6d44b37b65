//! Fair prices.

use proptest::prelude::*;
use vfsheet::output::{Balance, Worth};
use vfsheet::{Answer, Document};

use crate::support::{INFANTRY, built_in, codes, load, seeded};

fn balance(sheet: &Document, units: &[&str]) -> Balance {
    let report = sheet.balance(units);
    let Some(Answer::Balance(balance)) = report.answer else { panic!("{:?}", report.diagnostics) };
    balance
}

fn row(name: &str, [fire, melee, tenacity]: [u32; 3], rules: &str, points: u32) -> String {
    format!("{name} 24-36 Musket (12\") {fire} {melee} {tenacity} {rules} {points}\n")
}

fn homebrew(base: &str, rows: &[String], rules: &str) -> Vec<Worth> {
    balance(&load(&format!("X\nBased on: {base}\n{INFANTRY}{}\nSPECIAL RULES\n{rules}\n", rows.concat())), &[]).units
}

fn fair(unit: &Worth) -> f64 {
    unit.fair.unwrap()
}

#[test]
fn a_units_own_price_gives_the_verdict_and_not_the_worth() {
    let rows = [3, 13, 30].map(|points| row(&format!("No. {points} Foot"), [3, 4, 4], "Skirmishers, Square", points));
    let units = homebrew("allies", &rows, "");
    assert_eq!(units.iter().map(|unit| unit.verdict.unwrap()).collect::<Vec<_>>(), ["cheap", "fair", "dear"]);
    assert!(units.iter().all(|unit| unit.fair == units[0].fair));
    assert!((units[0].carried_by.iter().map(|part| part.points).sum::<f64>() - fair(&units[0])).abs() < 1e-9);
}

#[test]
fn a_rule_is_worth_what_it_does() {
    let rows = [
        row("Furious", [3, 4, 3], "Fury", 10),
        row("Strong", [3, 5, 3], "-", 10),
        row("Swift", [3, 4, 3], "Haste", 10),
        row("Plain", [3, 4, 3], "-", 10),
    ];
    let units = homebrew("allies", &rows, "Fury: It gets +1 Melee.\nHaste: Add 3\" to its move.");
    assert_eq!((units[0].fair, units[2].fair), (units[1].fair, units[3].fair));
    assert!(fair(&units[0]) > fair(&units[3]));
    assert_eq!((&units[0].not_valued, &units[2].not_valued), (&vec![], &vec!["Haste".to_owned()]));
}

const HELPFUL: [&str; 8] = [
    "It rerolls 1s to hit.",
    "It gets +1 on valour tests.",
    "It saves each loss on a 5+.",
    "Add 6\" to its range.",
    "It gets +2 Melee against cavalry.",
    "It gets +1 Fire while it is in attack column.",
    "Enemy units are at -1 to hit it.",
    "It gets +1 Melee while it is shaken.",
];

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn better_is_never_worth_less(fire in 1..6_u32, melee in 1..8_u32, tenacity in 1..6_u32) {
        let values = [[fire, melee, tenacity], [fire + 1, melee, tenacity], [fire, melee + 1, tenacity], [fire, melee, tenacity + 1]];
        let boons = ('A'..).map(|letter| format!("Boon {letter}")).zip(HELPFUL);
        let with_values = ('A'..).zip(values).map(|(letter, values)| row(&format!("Foot {letter}"), values, "-", 10));
        let rows: Vec<_> = with_values.chain(boons.clone().map(|(name, _)| row(&name, values[0], &name, 10))).collect();
        let units = homebrew("allies", &rows, &boons.map(|(name, text)| format!("{name}: {text}\n")).collect::<String>());
        prop_assert_eq!(units.len(), 12);
        for better in &units[1..] {
            prop_assert!(fair(better) >= fair(&units[0]) - 1e-9, "{}", better.name);
        }
    }
}

#[test]
fn on_a_sheet_that_stands_alone_a_unit_is_left_out_of_its_own_fit() {
    let worth_at = |points| {
        let others = (2..9).map(|value| row(&format!("No. {value} Foot"), [value, value, 3], "-", 3 * value));
        let rows: Vec<_> = [row("Odd", [4, 5, 3], "-", points)].into_iter().chain(others).collect();
        fair(&homebrew("nothing", &rows, "")[0])
    };
    assert_eq!(worth_at(2), worth_at(90));
    assert!((12.0..15.0).contains(&worth_at(2)));
}

#[test]
fn too_few_prices_give_no_number() {
    let sheet = load(&format!("X\nBased on: nothing\n{INFANTRY}{}", row("Foot", [3, 4, 3], "-", 10)));
    let balance = balance(&sheet, &[]);
    assert_eq!((balance.units[0].fair, balance.units[0].verdict), (None, None));
    assert!(balance.method.contains("too few prices"));
}

#[test]
fn the_published_contingents_are_mostly_fair() {
    let units = ["brunswick", "portuguese"].map(|sheet| balance(&built_in(sheet), &[]).units).concat();
    assert!(5 * units.iter().filter(|unit| unit.verdict == Some("fair")).count() >= 4 * units.len());
}

#[test]
fn a_roster_has_no_prices() {
    let roster = load(include_str!("../../examples/roster.vfs"));
    assert_eq!(codes(&roster.balance(&[])), [("wrong-game", 1)]);
}
