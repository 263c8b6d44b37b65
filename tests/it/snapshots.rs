//! What a user sees of the shipped sheets and examples.

use serde_json::Value;

use crate::markdown::arguments;
use crate::support::{project, shown, vfsheet};

fn transcript(command: &str) -> String {
    let output = vfsheet(&project(""), &arguments(command));
    format!("$ {command}\n{}[exit status {}]", shown(&output), output.status.code().unwrap())
}

macro_rules! snapshots {
    ($($name:ident: $command:literal,)*) => {$(
        #[test]
        fn $name() {
            insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(transcript($command)) });
        }
    )*};
}

snapshots! {
    brunswick_check: "vfsheet check sheets/brunswick.vfs",
    brunswick_show: "vfsheet show sheets/brunswick.vfs",
    brunswick_charge: r#"vfsheet melee sheets/brunswick.vfs "Waterloo: Uhlans, assaulting" "Line Infantry, in square""#,
    brunswick_volley: r#"vfsheet fire sheets/brunswick.vfs "Lieb Infantry" "Jaegers & Frei, in open order" --distance 8 --support "Field Artillery""#,
    brunswick_volleys: r#"vfsheet fire sheets/brunswick.vfs "Lieb Infantry" "Militia, with 1 loss" --times 3"#,
    brunswick_fight: r#"vfsheet fight sheets/brunswick.vfs "Waterloo: Uhlans, assaulting" "Light Infantry, in open order""#,
    brunswick_balance: "vfsheet balance sheets/brunswick.vfs",
    brunswick_army: "vfsheet army examples/brunswick-army.vfs",

    portuguese_check: "vfsheet check sheets/portuguese.vfs",
    portuguese_show: "vfsheet show sheets/portuguese.vfs",
    portuguese_charge: r#"vfsheet melee sheets/portuguese.vfs "1st Line Cavalry, assaulting" "Heavy Cavalry" --enemy sheets/allies.vfs"#,
    portuguese_volley: r#"vfsheet fire sheets/portuguese.vfs "Caçadores, using Skirmishers" "Militia, in cover""#,
    warsaw_army: "vfsheet army examples/warsaw-army.vfs",
    warsaw_check: "vfsheet check --strict examples/warsaw.vfs",
    portuguese_army: "vfsheet army examples/portuguese-army.vfs",

    clean_examples: "vfsheet check --strict examples/hanoverians.vfs examples/brunswick-army.vfs examples/portuguese-army.vfs",
    typical_mistakes: "vfsheet check examples/mistakes.vfs",
}

/// The JSON of `compile`, with a line for each unit, item and sentence: in full it is too long to review.
fn compiled(sheet: &str) -> String {
    let report: Value = serde_json::from_slice(&vfsheet(&project(""), &["compile", sheet]).stdout).unwrap();
    let mut lines = Vec::new();
    for (field, value) in report.as_object().unwrap() {
        let Some(list) = value.as_array() else {
            lines.push(format!("{field}: {value}"));
            continue;
        };
        lines.push(format!("{field}:"));
        for mut member in list.iter().map(|member| member.as_object().unwrap().clone()) {
            // A unit's modifiers are those of its rules, which are listed in full.
            member.entry("modifiers").and_modify(|modifiers| *modifiers = modifiers.as_array().unwrap().len().into());
            let sentences = member.remove("sentences").unwrap_or_default();
            lines.push(format!("  {}", Value::Object(member)));
            lines.extend(sentences.as_array().into_iter().flatten().map(|sentence| format!("    {sentence}")));
        }
    }
    lines.join("\n")
}

#[test]
fn brunswick_compile() {
    insta::assert_snapshot!(compiled("sheets/brunswick.vfs"));
}

#[test]
fn portuguese_compile() {
    insta::assert_snapshot!(compiled("sheets/portuguese.vfs"));
}

#[test]
fn the_clean_examples_are_formatted() {
    let command =
        "vfsheet fmt --check examples/hanoverians.vfs examples/brunswick-army.vfs examples/portuguese-army.vfs";
    let output = vfsheet(&project(""), &arguments(command));
    assert!(output.status.success(), "{}", shown(&output));
}
