//! What each line of a sheet is taken for.

use serde_json::Value;
use vfsheet::Severity;

use crate::support::{INFANTRY, json, load};

const ROW: &str = "Foot 24-36 Musket (12\") 3 4 3 Skirmishers, Square 10\n";

fn compiled(text: &str) -> Value {
    json(&load(text).compile())
}

fn errors(text: &str) -> Vec<(&'static str, usize)> {
    let sheet = load(text);
    let errors = sheet.diagnostics().iter().filter(|found| found.severity == Severity::Error);
    errors.map(|error| (error.code, error.line)).collect()
}

fn each(list: &Value, describe: impl Fn(&Value) -> String) -> Vec<String> {
    list.as_array().unwrap().iter().filter(|item| item["source"] != "allies").map(describe).collect()
}

fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The sheet's own items of one kind, each as "Name: sentence / sentence".
fn items(text: &str, kind: &str) -> Vec<String> {
    each(&compiled(&format!("X\n{text}"))[kind], |item| {
        format!("{}: {}", word(&item["name"]), each(&item["sentences"], |sentence| word(&sentence["text"])).join(" / "))
    })
}

fn rules(text: &str) -> Vec<String> {
    items(&format!("SPECIAL RULES\n{text}"), "rules")
}

fn cards(text: &str) -> Vec<String> {
    items(&format!("FATE CARDS\n{text}"), "fate_cards")
}

fn groups(text: &str) -> Vec<String> {
    each(&compiled(text)["units"], |unit| word(&unit["group"]))
}

/// For each sentence of a rule, whether what it does depends on being in square.
fn needs_square(text: &str) -> Vec<bool> {
    let sheet = compiled(&format!("X\nSPECIAL RULES\nDrill\n{text}"));
    let rule = sheet["rules"].as_array().unwrap().iter().find(|rule| rule["name"] == "Drill").unwrap();
    let effects =
        rule["sentences"].as_array().unwrap().iter().filter_map(|sentence| sentence["effects"][0]["says"].as_str());
    effects.map(|says| says.contains("in square")).collect()
}

#[test]
fn the_first_line_is_the_title_unless_it_opens_something_else() {
    for (text, title, version) in [
        ("# a remark\n\nMy Army v0.2\n", "My Army", "0.2"),
        ("MY ARMY (version 2)\n", "MY ARMY", "2"),
        ("MY ARMY - v1.0a # draft\n", "MY ARMY", "1.0a"),
        ("Army #2,,,,\n", "Army #2", "null"),
        ("OUR SPECIAL RULES\nBased on: allies\n", "OUR SPECIAL RULES", "null"),
        (INFANTRY, "sheet", "null"),
        ("UNIT OPTIONS\n", "sheet", "null"),
    ] {
        let sheet = compiled(text);
        assert_eq!([word(&sheet["title"]), word(&sheet["version"])], [title, version]);
    }
}

#[test]
fn a_setting_that_would_have_no_effect_is_an_error() {
    for lines in [
        "\nBasd on: allies",
        "\nBased on allies",
        "Some prose.\nBased on: nothing",
        "Based on: allies\nBased on: nothing",
        "\nHit on: 3+",
    ] {
        assert_eq!(errors(&format!("X\n{lines}\n")), [("bad-setting", 3)], "{lines}");
    }
    for prose in ["Name: The Old Guard", "Game balance is rough.", "This army list was\nbased on: an old one."] {
        assert_eq!(errors(&format!("X\n{prose}\n")), [], "{prose}");
    }
}

#[test]
fn a_table_belongs_to_the_nearest_heading() {
    let table = format!("{INFANTRY}{ROW}");
    let text = format!(
        "X\n{table}THE DANUBE\nSome prose.\n{table}Later years\nBy the club\n{table}Prose.\nAt the end\n{table}"
    );
    assert_eq!(groups(&text), ["X", "THE DANUBE", "Later years", "At the end"]);
    assert_eq!(groups(&format!("X\nThey served under\nWellington\n{table}")), ["X"]);

    let sheet = compiled(&format!("X\n{table}CAVALRY\nHussars 9-14 Sabre - 4 3 Carbines, Scouts 12\n"));
    assert_eq!([&sheet["units"][1]["group"], &sheet["units"][1]["arm"]], ["X", "cavalry"]);
}

#[test]
fn names_and_weapons_may_hold_digits() {
    for (row, expected) in [
        ("Battery 2 1 Cannon (48\") 1 2 2 - 10", "Battery 2|1|1|Cannon|48|1"),
        ("Battery 2 2 12 pdr (48\") 1 2 2 None 10", "Battery 2|2|2|12 pdr|48|1"),
        ("4-5e Rgt. d'Élite* 24 to 36 Musket 12\" 3 4 3 Square 10*", "4-5e Rgt. d'Élite|24|36|Musket|12|3"),
        ("Levy (1813) 30+ Pikes (na) - 4 3 - 10 pts", "Levy (1813)|30|null|Pikes|null|null"),
        ("Camel Corps 3 camels Swivel Gun (7.5 in) 1 2 2 - 10", "Camel Corps|3|3|Swivel Gun|7.5|1"),
    ] {
        let unit = &compiled(&format!("{INFANTRY}{row}"))["units"][0];
        let cells = [
            &unit["name"],
            &unit["figures"]["min"],
            &unit["figures"]["max"],
            &unit["weapon"],
            &unit["range"],
            &unit["fire"],
        ];
        assert_eq!(cells.map(word).join("|"), expected);
    }
}

#[test]
fn cells_never_slide_and_the_column_at_fault_is_named() {
    for (row, column) in [
        ("Hussars 9-14 Sabre - 4 Scouts 12", "Tenacity"),
        ("Pickets 3 Sabre Scouts 6", "Melee"),
        ("Light Horse Sabre - 4 3 Scouts 12", "Figures"),
        ("Foot 24-36 3 4 3 Square 10", "Weapon"),
        ("Foot 24-36 Musket (12\") 3 4.5 3 Square 10", "Melee"),
        ("Foot 24-36 Musket (12\") 3 4 3 3 Square 10", "Special Rules"),
        ("Foot 24-36 Musket (12\") 3 4 3 Skirmishers, 10\nSquare", "Special Rules"),
        ("Foot 24-36 Musket (12\") 3 4 3 Square", "Points"),
        ("Foot 24 Musket 3 4 3 Square 10 Horse 9 Sabre - 4 3 Scouts 12", "Points"),
        ("Foot\t24-36\tMusket (12\")\t3\t\t3\tSquare\t10", "Melee"),
        ("Foot\t24-36\tMusket (12\")\t3\t\t3\tSquare\t10\t5", "Melee"),
    ] {
        let sheet = load(&format!("{INFANTRY}{row}\n{}", ROW.replace("Foot", "Good")));
        let found: Vec<_> = sheet.diagnostics().iter().map(|found| (found.code, found.line)).collect();
        assert_eq!(found, [("bad-row", 2)], "{row}");
        assert!(sheet.diagnostics()[0].message.contains(column), "{row}: {}", sheet.diagnostics()[0].message);
        assert_eq!(each(&json(&sheet.compile())["units"], |unit| word(&unit["name"])), ["Good"]);
    }
}

#[test]
fn a_row_with_any_one_value_missing_is_refused() {
    let cells = ["Hussars", "9-14", "Sabre", "-", "4", "3", "Scouts", "12"];
    for (separator, missing) in
        [" ", "  ", "\t", " | "].into_iter().flat_map(|mark| [1, 3, 4, 5, 7].map(|at| (mark, at)))
    {
        let row = [&cells[..missing], &cells[missing + 1..]].concat().join(separator);
        assert_eq!(errors(&format!("{INFANTRY}{row}")), [("bad-row", 2)], "{row:?}");
    }
}

#[test]
fn prose_between_rows_is_no_row() {
    for prose in [
        "In 1813 the 2nd and 3rd had 600 men, 12 officers and 2 colours.",
        "Raised 1808-09 Portugal",
        "Use 24-36 Figures for each",
        "Muskets (12\") are the usual arm",
        "* 1 per army, 2 in 1815",
        "Page 2 of 4",
        "1 figure = 20 men",
        "One base = one company",
        "Cavalry lose 1 Fire and Melee",
    ] {
        assert_eq!(errors(&format!("{INFANTRY}{ROW}{prose}\n")), [], "{prose}");
    }
}

#[test]
fn a_row_needs_a_whole_header_above_it() {
    assert_eq!(errors(&format!("X\n{ROW}")), [("row-outside-table", 2)]);
    assert_eq!(errors(&format!("X\n{INFANTRY}SPECIAL RULES\n{ROW}")), [("row-outside-table", 4)]);
    for (good, bad) in [("Melee ", ""), ("Melee", "Mellee"), ("INFANTRY ", ""), ("Points", "Points Fire")] {
        assert_eq!(errors(&format!("X\n{}{ROW}", INFANTRY.replace(good, bad))), [("bad-header", 2)], "{bad}");
    }
}

#[test]
fn a_recipe_may_be_wrapped_at_a_plus() {
    for recipe in ["Line Infantry + Elite + Guard", "Line Infantry +\nElite + Guard", "Line Infantry + Elite\n+ Guard"]
    {
        assert_eq!(compiled(&format!("X\n• Old Guard = {recipe}\n"))["units"][0]["points"], 19, "{recipe}");
    }
}

#[test]
fn a_rule_may_be_named_in_any_usual_style() {
    for text in [
        "Calm\nAdd 1 to valour tests.\nBold\nAdd 1 to rally tests.",
        "Calm:\n\nAdd 1 to valour tests.\n\nBold:\n\nAdd 1 to rally tests.",
        "Calm: Add 1 to valour tests.\nBold: Add 1 to rally tests.",
        "Calm - Add 1 to valour tests.\nBold - Add 1 to rally tests.",
        "• Calm: Add 1 to valour tests.\n• Bold: Add 1 to rally tests.",
        "**Calm:** Add 1 to valour tests.\n**Bold**\nAdd 1 to rally tests.",
        "Calm\tAdd 1 to valour tests.\nBold\tAdd 1 to rally tests.",
        "Calm,Add 1 to valour tests.,,,\nBold,\"Add 1 to rally tests.\",,,",
        "Calm\nAdd 1 to valour tests.\nSPECIAL RULES (CONTINUED)\nBold\nAdd 1 to rally tests.",
    ] {
        assert_eq!(rules(text), ["Calm: Add 1 to valour tests.", "Bold: Add 1 to rally tests."], "{text}");
    }
}

#[test]
fn terse_rules_need_no_full_stops() {
    assert_eq!(
        rules("Calm\n+1 to valour tests\nStand To\n+1 Melee"),
        ["Calm: +1 to valour tests", "Stand To: +1 Melee"]
    );
    assert_eq!(
        rules("Calm: +1 to valour tests\nBold: gets +1 Melee"),
        ["Calm: +1 to valour tests", "Bold: gets +1 Melee"]
    );
}

#[test]
fn wrapped_text_is_no_name() {
    for text in [
        "It gets +1 Melee when it charges\nFrench Line\nInfantry.",
        "It gets +1 Melee vs.\n\nHeavy Cavalry\n\nOnly.",
        "It waits.\nHeavy Cavalry\ncannot charge it.",
        "It waits.\nMelee +1",
        "It waits.\nNote: Only once.",
        "It waits.\nIn Square:\n• It cannot move.",
        "It has the Square rule. These apply in\nSquare:\n• It cannot move.",
        "It ignores the\nFATE CARDS\nof the enemy.",
    ] {
        assert_eq!(rules(&format!("Calm\n{text}")).len(), 1, "{text}");
    }
}

#[test]
fn capitals_in_a_section_are_a_rule_unless_they_head_a_group() {
    let names = |text: &str| each(&compiled(text)["rules"], |rule| word(&rule["name"]));
    let start = "X\nSPECIAL RULES\nCalm\nIt waits.\n";
    assert_eq!(names(&format!("{start}BOLD\nIt charges.\n")), ["Calm", "BOLD"]);
    assert_eq!(names(&format!("{start}DESIGN NOTES\nIt took years.\n")), ["Calm"]);
    assert_eq!(names(&format!("{start}BOLD\nIt charges.\n{INFANTRY}{ROW}")), ["Calm"]);
    assert_eq!(
        names(&format!("{start}BOLD\nIt charges.\n{INFANTRY}{}", ROW.replace("Square", "Bold"))),
        ["Calm", "BOLD"]
    );
    let option = "OPTIONS\nKeen: Infantry may take the bold rule for 1 point.\n";
    assert_eq!(names(&format!("{start}BOLD\nIt charges.\n{option}")), ["Calm", "BOLD"]);
}

#[test]
fn a_lead_in_covers_its_bullets_and_no_more() {
    let (fire, melee) = ("Add 1 to its fire value.", "Add 1 to its melee value.");
    assert_eq!(needs_square(&format!("While in square:\n• {fire}\n• {melee}")), [true, true]);
    assert_eq!(needs_square(&format!("While in square:\n1. {fire}\n2. {melee}")), [true, true]);
    assert_eq!(needs_square(&format!("While in square:\n• {fire} {melee}")), [true, true]);
    assert_eq!(needs_square(&format!("While in square:\n• {fire}\n  {melee}")), [true, true]);
    assert_eq!(needs_square(&format!("While in square:\n• {fire}\n{melee}")), [true, false]);
    assert_eq!(needs_square(&format!("While in square:\n• {fire}\nWhile in line:\n• {melee}")), [true, false]);
}

#[test]
fn a_bullet_needs_a_space_and_ends_the_sentence_above() {
    assert_eq!(rules("Worn\nIt has\n-1 Tenacity."), ["Worn: It has -1 Tenacity."]);
    assert_eq!(rules("Worn\n- It is slow\n- It is tired"), ["Worn: It is slow / It is tired"]);
    assert_eq!(rules("Worn\nIt is slow\n- very slow."), ["Worn: It is slow - very slow."]);
}

#[test]
fn a_cards_name_runs_to_its_timing_or_its_first_mark() {
    for (text, name) in [
        ("Ace Fog. Play it now.", "Fog"),
        ("King: En Avant! Marche! Play it now.", "En Avant! Marche"),
        ("Queen – St. George for England. Play it now.", "St. George for England"),
        ("Jack  No Quarter  Play it now.", "No Quarter"),
        ("Ace of Spades - Fog. Play it now.", "Fog"),
        ("9. Fog. Play it now.", "Fog"),
        ("8 Mud and more mud: Play it now.", "Mud and more mud"),
        ("7\nFog\nPlay it now.", "Fog"),
        ("• Any Fog. Play it now.", "Fog"),
        ("10,Fog,Play it now.,,,", "Fog"),
    ] {
        assert_eq!(cards(text), [format!("{name}: Play it now.")]);
    }
    for wrapped in
        ["Pick\n2 enemy units.", "Pick up to\n2 French Units.", "Wait.\nAny Cossacks flee.", "Wait.\n2. Fire."]
    {
        assert_eq!(cards(&format!("Ace Fog. Play it now. {wrapped}")).len(), 1, "{wrapped}");
    }
}

#[test]
fn an_entry_may_be_counted_and_priced_in_any_usual_way() {
    for entry in [
        "3 x Militia",
        "• 3x Militia \"The Old Thirty\"",
        "3 × Militia (12 pts)",
        "3 Militia [12]",
        "Militia x3",
        "Militia (x3)",
        "3 Militia - 12 pts",
        "3 Militia, 12 points",
    ] {
        let list = load(&format!("X\nCommander: The Duke, 5 points\nBRIGADE: Levy\n{entry}\nTotal: 17\n"));
        assert_eq!((json(&list.army())["points"].as_i64(), list.diagnostics().len()), (Some(17), 0), "{entry}");
    }
    assert_eq!(errors("X\nBRIGADE: Levy\n2 Militia\nThey fought well.\n"), [("unknown-unit", 4)]);
}

#[test]
fn allow_covers_its_own_line_or_the_next() {
    let dear = |name: &str| ROW.replace("Foot", name).replace("10\n", "11");
    let text = format!(
        "{INFANTRY}{} # allow: points-mismatch\n# allow: points-mismatch\n\n{}\n{}\n",
        dear("A"),
        dear("B"),
        dear("C")
    );
    let lines = |text: &str| load(text).diagnostics().iter().map(|found| found.line).collect::<Vec<_>>();
    assert_eq!(lines(&text), [6]);
    assert!(lines(&format!("{text}# allow-all: unused-rule, points-mismatch")).is_empty());
}
