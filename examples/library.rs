//! The library in use: what does each option buy in a volley? Run it with `cargo run --example library`.

use vfsheet::{Answer, Attack, Document, NoFiles, Report};

const SHEET: &str = include_str!("hanoverians.vfs");
const TARGET: &str = "Field Battalion";
const SHOOTERS: [&str; 4] =
    ["Field Battalion + Reserve", "Field Battalion", "Field Battalion + Veteran", "Field Battalion + Guard"];

/// A query's answer, or the messages of the problems that stopped it.
fn answer(report: Report) -> Result<Answer, String> {
    let messages: Vec<_> = report.diagnostics.iter().map(|diagnostic| diagnostic.message.as_str()).collect();
    report.answer.ok_or_else(|| messages.join("\n"))
}

/// A unit's price, and the average losses from one of its volleys.
fn price_and_losses(sheet: &Document, unit: &str) -> Result<(i64, f64), String> {
    match (answer(sheet.unit(unit))?, answer(sheet.attack(&Attack::fire(unit, TARGET)))?) {
        (Answer::Unit(view), Answer::Odds(odds)) => Ok((view.unit.points, odds.mean_losses)),
        _ => Err("this is not a Valour & Fortitude sheet".to_owned()),
    }
}

fn load() -> Document {
    // `NoFiles` will do, because the sheet's base is built in. A `Finder` of your own supplies other files.
    Document::load("hanoverians.vfs", SHEET.as_bytes(), &NoFiles)
}

fn main() -> Result<(), String> {
    let sheet = load();
    for diagnostic in sheet.diagnostics() {
        eprintln!("line {}: {} ({})", diagnostic.line, diagnostic.message, diagnostic.code);
    }
    for unit in SHOOTERS {
        let (points, losses) = price_and_losses(&sheet, unit)?;
        println!("{unit:<26} {points:>2} points, {losses:.2} losses a volley");
    }
    Ok(())
}

#[test]
fn each_option_buys_what_its_words_say() {
    // Two dice at 4+, three at 4+, three at 4+ with 1s rerolled, and three at 3+.
    let (sheet, expected) = (load(), [(8, 1.0), (10, 1.5), (12, 1.75), (16, 2.0)]);
    for (unit, (points, losses)) in SHOOTERS.into_iter().zip(expected) {
        let found = price_and_losses(&sheet, unit).unwrap();
        assert!(found.0 == points && (found.1 - losses).abs() < 1e-9, "{unit}: {found:?}");
    }
}

#[test]
fn a_refusal_says_why() {
    let refusal = price_and_losses(&load(), "Landwehr + Elite").unwrap_err();
    assert!(refusal.contains("Elite"), "{refusal}");
}
