//! What the library gives an editor: text, highlights and menus.

use vfsheet::{Answer, Attack, Document, Menu, NoFiles};

use crate::support::{INFANTRY, built_in, load};

fn labels<'m>(menus: &'m [Menu], title: &str) -> Vec<&'m str> {
    let choices = menus.iter().filter(|menu| menu.title == title).flat_map(|menu| &menu.choices);
    choices.map(|choice| choice.label.as_str()).collect()
}

#[test]
fn text_is_decoded() {
    assert_eq!(Document::load("old.txt", b"J\xe4ger\r\n", &NoFiles).text(), "Jäger\r\n");
    assert_eq!(Document::load("sheet.pdf", b"%PDF-1.7", &NoFiles).text(), "");
}

#[test]
fn highlights_follow_the_layout() {
    let row = "Jäger 24-36 Musket (12\") 3 4 3 Square 10 # why";
    let sheet = load(&format!("MINE\nBased on: allies\n{INFANTRY}{row}\nSPECIAL RULES\nProud\nThey sing.\n"));
    let found: Vec<_> = sheet.highlights().iter().map(|at| (at.role, at.line, at.column, at.end_column)).collect();
    let expected = [
        ("heading", 1, 1, 5),
        ("setting", 2, 1, 17),
        ("header", 3, 1, INFANTRY.len()),
        ("name", 4, 1, 6),
        ("comment", 4, 42, 47),
        ("heading", 5, 1, 14),
        ("name", 6, 1, 6),
    ];
    assert_eq!(found, expected);
}

#[test]
fn every_unit_can_be_picked_though_names_repeat() {
    let sheet = built_in("brunswick");
    let Some(Answer::Sheet(compiled)) = sheet.compile().answer else { panic!("not a sheet") };
    let menus = sheet.unit_menus();
    let picked = menus.iter().flat_map(|menu| &menu.choices).map(|choice| match sheet.unit(&choice.words).answer {
        Some(Answer::Unit(view)) => (view.unit.name, view.unit.line),
        _ => panic!("{} was refused", choice.words),
    });
    let own: Vec<_> = compiled.units.iter().map(|unit| (unit.name.clone(), unit.line)).collect();
    assert_eq!(picked.take(own.len()).collect::<Vec<_>>(), own);
}

#[test]
fn a_name_with_a_comma_still_takes_options_and_states() {
    let sheet = load(&format!("MINE\n{INFANTRY}Foot, First 24-36 Musket (12\") 3 4 3 Skirmishers, Square 10\n"));
    let unit = &sheet.unit_menus()[0].choices[0];
    assert_eq!(unit.label, "Foot, First");
    assert!(sheet.unit(&format!("{} + Elite, in square", unit.words)).answer.is_some());
}

#[test]
fn an_option_brings_its_rule_to_call_on() {
    let sheet = load(
        "MINE\nUNIT OPTIONS\nKeen: Cavalry may take the Dash rule for 1 point.\n\
         SPECIAL RULES\nDash\nThis unit gets +1 Melee if it is raining.\n",
    );
    assert!(!labels(&sheet.menus_for("Line Infantry", &[]), "Options").contains(&"Keen"));
    assert!(labels(&sheet.menus_for("Light Cavalry", &[]), "Options").contains(&"Keen"));
    assert!(!labels(&sheet.menus_for("Light Cavalry", &[]), "Rules").contains(&"assuming Dash"));
    assert!(labels(&sheet.menus_for("Light Cavalry", &[" + Keen"]), "Rules").contains(&"assuming Dash"));
}

#[test]
fn a_unit_can_be_given_losses_up_to_a_few_past_its_tenacity() {
    let sheet = built_in("allies");
    let menus = sheet.menus_for("Line Infantry", &[]);
    let offered = labels(&menus, "Losses");
    assert_eq!(
        (&offered[..3], offered.last()),
        (&["none", "with 1 loss", "with 2 losses"][..], Some(&"with 6 losses"))
    );
    for choice in &menus.iter().find(|menu| menu.title == "Losses").unwrap().choices[1..] {
        let Some(Answer::Unit(view)) = sheet.unit(&format!("Line Infantry{}", choice.words)).answer else {
            panic!("{} was refused", choice.label)
        };
        assert_eq!(view.states, ["in line", choice.label.as_str()]);
    }
}

#[test]
fn every_state_on_a_rosters_menus_is_understood() {
    let roster = load(include_str!("../../sheets/starters/roster.vfs"));
    let unit = &roster.unit_menus()[0].choices[0].words;
    let menus = roster.menus_for(unit, &[]);
    assert_eq!(labels(&menus, "Formation"), ["in line", "in column", "in square"]);
    for state in menus.iter().flat_map(|menu| &menu.choices) {
        let report = roster.attack(&Attack::melee(unit, &format!("{unit}{}", state.words)));
        assert!(report.answer.is_some(), "{}: {:?}", state.label, report.diagnostics);
    }
}
