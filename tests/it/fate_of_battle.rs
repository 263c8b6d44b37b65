//! The second game, on examples/roster.vfs.

use serde_json::{Value, json};
use vfsheet::{Attack, Document, NoFiles, Report};

use crate::support::{built_in, codes, json, load, project, shown, vfsheet};

const ROSTER: &str = include_str!("../../examples/roster.vfs");

fn run(command: &str, args: &[&str]) -> String {
    shown(&vfsheet(&project(""), &[&[command, "examples/roster.vfs"], args].concat()))
}

fn melee(attacker: &str, defender: &str) -> Report {
    load(ROSTER).attack(&Attack::melee(attacker, defender))
}

fn first(attacker: &str, defender: &str) -> Value {
    json(&melee(attacker, defender))["first"].take()
}

fn only_code(report: &Report) -> &'static str {
    assert_eq!(report.diagnostics.len(), 1, "{:?}", report.diagnostics);
    report.diagnostics[0].code
}

fn edited(old: &str, new: &str) -> String {
    assert!(ROSTER.contains(old), "{old}");
    ROSTER.replacen(old, new, 1)
}

fn line_of(words: &str) -> usize {
    ROSTER.lines().position(|line| line.contains(words)).unwrap() + 1
}

#[test]
fn the_example_is_clean_and_tidy() {
    let roster = load(ROSTER);
    assert_eq!(codes(&roster.check()), []);
    assert_eq!(roster.formatted().unwrap(), ROSTER.as_bytes());
}

#[test]
fn show() {
    insta::assert_snapshot!(run("show", &[]));
}

#[test]
fn melee_working() {
    let charge = run("melee", &["Hussars", "Fusiliers, in light cover"]);
    let storm = run("melee", &["Grenadiers, in column, disrupted", "Foot Battery, behind prepared defences"]);
    insta::assert_snapshot!([charge, storm].join("\n---\n"));
}

#[test]
fn fire_working() {
    let guns = run("fire", &["Foot Battery", "Conscripts"]);
    let hopeless = run("fire", &["Conscripts, in column", "Grenadiers, in heavy cover"]);
    insta::assert_snapshot!([guns, hopeless].join("\n---\n"));
}

#[test]
fn charge_working() {
    insta::assert_snapshot!(
        [run("charge", &["Fusiliers"]), run("charge", &["Conscripts, in light cover"])].join("\n---\n")
    );
}

#[test]
fn compile_names_each_part() {
    let roster = json(&load(ROSTER).compile());
    assert_eq!(
        (&roster["leaders"][0]["echelon"], roster["leaders"][0]["radius"].as_f64()),
        (&json!("Division"), Some(10.0))
    );
    assert_eq!(roster["units"][2]["fire"], json!({"column": -1, "line": 1, "square": 0}));
    assert_eq!(roster["units"][5]["melee"], json!({"column": 2, "line": 3, "square": null}));
    assert_eq!(roster["units"][5]["group"], "CAVALRY RESERVE");
}

/// The defender's states, then who is first from the front and from the flank.
const CHART: [(&str, [&str; 2]); 8] = [
    (", behind prepared defenses", ["defender", "simultaneous"]),
    ("", ["simultaneous", "attacker"]),
    (", pinned", ["simultaneous", "attacker"]),
    (", disrupted", ["simultaneous", "attacker"]),
    (", behind prepared defenses, pinned", ["simultaneous", "attacker"]),
    (", behind prepared defenses, disrupted", ["simultaneous", "attacker"]),
    (", retreating", ["attacker", "attacker"]),
    (", behind prepared defenses, retreating", ["attacker", "attacker"]),
];

fn assert_chart(attacker: &str, defender: &str, on_a_tie: &str) {
    for (condition, orders) in CHART {
        for (side, order) in ["", ", flanked"].into_iter().zip(orders) {
            let defender = format!("{defender}{condition}{side}");
            let order = if order == "simultaneous" { on_a_tie } else { order };
            assert_eq!(first(attacker, &defender), order, "{attacker} against {defender}");
        }
    }
}

#[test]
fn every_cell_of_the_chart() {
    for defender in ["Fusiliers", "Hussars", "Foot Battery"] {
        assert_chart("Grenadiers", defender, "simultaneous");
    }
}

#[test]
fn cavalry_wins_ties_unless_it_meets_a_square_a_counter_charge_or_guns() {
    for defender in ["Fusiliers", "Fusiliers, in column", "Hussars"] {
        assert_chart("Cuirassiers", defender, "attacker");
    }
    for defender in ["Fusiliers, in square", "Hussars, counter-charging", "Foot Battery"] {
        assert_chart("Cuirassiers", defender, "simultaneous");
    }
}

#[test]
fn each_side_uses_its_own_formation_and_the_others_cover() {
    let chance = |factor: i32, defense| (1..=10).filter(|die| die + factor > defense).count() as f64 / 10.0;
    for (formation, factor) in [("column", 4), ("line", 3), ("square", 2)] {
        for (cover, defense) in [("the open", 5), ("light cover", 6), ("medium cover", 7), ("heavy cover", 8)] {
            let (grenadiers, conscripts) = (format!("Grenadiers, in {formation}"), format!("Conscripts, in {cover}"));
            let (attack, defence) = (json(&melee(&grenadiers, &conscripts)), json(&melee(&conscripts, &grenadiers)));
            assert_eq!([&attack["attacker_hit"], &defence["defender_hit"]], [chance(factor, defense); 2]);
            assert_eq!([&attack["defender_hit"], &defence["attacker_hit"]], [chance(0, 7); 2]);
        }
    }
    assert_eq!(json(&melee("Cuirassiers", "Conscripts"))["attacker_hit"], 1.0);
}

#[test]
fn guns_use_the_factor_for_the_distance() {
    let shot = |inches| load(ROSTER).attack(&Attack::fire("Foot Battery", "Fusiliers").distance(inches));
    for (inches, hit) in [(0.0, 0.8), (6.0, 0.8), (6.001, 0.6), (20.0, 0.6)] {
        assert_eq!(json(&shot(inches))["hit"], hit, "at {inches}");
    }
    assert_eq!(only_code(&shot(20.001)), "out-of-range");
}

/// Out of `ways`: close; halt at 1.5" and fire; halt at 1.5" with no fire; halt at 3" and fire.
fn endings(roster: &str, unit: &str, ways: f64) -> [f64; 4] {
    let charge = json(&load(roster).charge(unit));
    let mut counts = [0.0; 4];
    for outcome in charge["outcomes"].as_array().unwrap() {
        let at = match (outcome["result"].as_str().unwrap(), outcome["distance"].as_f64(), outcome["fires"] == true) {
            ("close", None, false) => 0,
            ("halt", Some(1.5), true) => 1,
            ("halt", Some(1.5), false) => 2,
            ("halt", Some(3.0), true) => 3,
            other => panic!("the die has no face for {other:?}"),
        };
        assert_eq!(counts[at], 0.0, "equal outcomes are merged");
        counts[at] = (outcome["chance"].as_f64().unwrap() * ways * 1e6).round() / 1e6;
    }
    counts
}

fn with_morale(morale: i32, setting: &str) -> String {
    format!(
        "X\nGame: Fate of Battle\n{setting}\nINFANTRY UNITS | Melee Col/Line/Sq | Morale\nFoot | 1/1/1 | {morale}\n"
    )
}

#[test]
fn every_face_of_the_failure_die() {
    let always_fails = with_morale(10, "");
    // Faces 1 and 5 close, 2 and 3 halt near, and 4 and 6 halt far.
    assert_eq!(endings(&always_fails, "Foot", 6.0), [2.0, 1.0, 1.0, 2.0]);
    // In cover, 5 and 6 halt near with no fire.
    for cover in ["light", "medium", "heavy"] {
        assert_eq!(endings(&always_fails, &format!("Foot, in {cover} cover"), 6.0), [1.0, 1.0, 3.0, 1.0]);
    }
}

#[test]
fn the_roll_to_close_must_beat_morale() {
    assert_eq!(endings(&with_morale(0, ""), "Foot", 1.0), [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(endings(&with_morale(4, ""), "Foot", 60.0), [44.0, 4.0, 4.0, 8.0]);
    assert_eq!(endings(&with_morale(99, ""), "Foot", 6.0), [2.0, 1.0, 1.0, 2.0]);
}

#[test]
fn the_die_is_assumed_until_the_roster_gives_it() {
    let with_d6 = with_morale(4, "Roll to close: d6\n");
    assert_eq!(endings(&with_d6, "Foot", 36.0), [20.0, 4.0, 4.0, 8.0]);
    let assumes_die = |roster: &str| json(&load(roster).charge("Foot"))["assumed"].to_string().contains("d10");
    assert!(assumes_die(&with_morale(4, "")) && !assumes_die(&with_d6));
    assert_eq!(codes(&load(&with_morale(4, "Roll to close: d1\n")).check()), [("bad-setting", 3)]);
}

#[test]
fn a_bad_cell_names_its_column_and_is_the_only_error() {
    for (bad, column) in
        [("0/2", "Fire"), ("0/2/1/1", "Fire"), ("0/two/1", "Fire"), ("0//1", "Fire"), ("0/2.5/1", "Fire")]
    {
        let roster = load(&edited("0/2/1", bad));
        assert_eq!(codes(&roster.check()), [("bad-row", line_of("Fusiliers"))], "{bad}");
        assert!(roster.diagnostics()[0].message.contains(column), "{}", roster.diagnostics()[0].message);
        assert_eq!(only_code(&roster.charge("Fusiliers")), "bad-row");
        assert!(roster.charge("Grenadiers").answer.is_some());
    }
}

#[test]
fn a_name_is_used_once_in_a_group_and_picked_by_its_heading() {
    assert_eq!(codes(&load(&edited("Conscripts", "Fusiliers")).check()), [("duplicate-name", line_of("Conscripts"))]);
    let roster = load(&edited("Hussars", "Fusiliers"));
    assert_eq!(only_code(&roster.charge("Fusiliers")), "ambiguous-name");
    assert!(json(&roster.charge("Reserve: Fusiliers"))["working"].to_string().contains("beat 3"));
}

#[test]
fn wrong_questions_are_refused() {
    for (unit, code, says) in [
        ("Hussars, in square", "illegal-state", "It can be in column or in line"),
        ("Fusiliers, in line, in square", "illegal-state", "at once"),
        ("Fusiliers, in the open, in light cover", "illegal-state", "at once"),
        ("Fusiliers, shaken", "illegal-state", "not a state of Fate of Battle"),
        ("Fusiliers + Elite", "unknown-option", "no options"),
        ("Husars", "unknown-unit", "Did you mean Hussars"),
        ("Division Commander", "unknown-unit", "is a leader"),
    ] {
        let report = melee(unit, "Grenadiers");
        assert_eq!(only_code(&report), code, "{unit}");
        assert!(json(&report).to_string().contains(says), "{:?}", report.diagnostics);
    }
    assert_eq!(only_code(&load(ROSTER).attack(&Attack::fire("Hussars", "Fusiliers"))), "cannot-fire");
}

#[test]
fn a_unit_with_no_melee_factor_can_still_be_shot_at() {
    let roster = load(&edited("-/0/-", "-"));
    assert_eq!(json(&roster.attack(&Attack::fire("Fusiliers", "Foot Battery")))["hit"], 0.7);
    assert_eq!(only_code(&roster.attack(&Attack::melee("Fusiliers", "Foot Battery"))), "illegal-state");
}

#[test]
fn every_saved_form_gives_the_same_roster() {
    let utf16 = |text: &str| [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let with_cells = |separator: &str| -> String {
        ROSTER.lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>().join(separator) + "\n").collect()
    };
    let windows_1252 = ROSTER.bytes().map(|byte| if byte == b'"' { 0x94 } else { byte }).collect();
    let forms: [(&str, Vec<u8>); 9] = [
        ("CRLF", ROSTER.replace('\n', "\r\n").into()),
        ("a byte-order mark", format!("\u{feff}{ROSTER}").into()),
        ("UTF-16", utf16(ROSTER)),
        ("Windows-1252", windows_1252),
        ("curly quotes and dashes", ROSTER.replace('"', "”").replace('-', "–").into()),
        ("non-breaking spaces", ROSTER.replace(' ', "\u{a0}").into()),
        ("tabs", with_cells("\t").into()),
        ("two spaces", with_cells("  ").into()),
        ("one space", with_cells(" ").into()),
    ];
    let expected = json(&load(ROSTER).compile());
    for (form, bytes) in forms {
        let saved = Document::load("sheet.vfs", &bytes, &NoFiles);
        assert_eq!(json(&saved.compile()), expected, "{form}");
        let tidied = Document::load("sheet.vfs", &saved.formatted().unwrap(), &NoFiles);
        assert_eq!(json(&tidied.compile()), expected, "{form}, tidied");
    }
}

#[test]
fn the_other_games_commands_are_refused() {
    let (roster, allies) = (load(ROSTER), built_in("allies"));
    for report in [
        roster.unit("Hussars"),
        roster.army(),
        roster.attack(&Attack::melee("Hussars", "Fusiliers").support("Cuirassiers")),
        roster.attack(&Attack::melee("Hussars", "Militia").enemy(&allies)),
        allies.attack(&Attack::melee("Militia", "Hussars").enemy(&roster)),
        allies.charge("Militia"),
    ] {
        assert_eq!(only_code(&report), "wrong-game");
        assert!(report.answer.is_none());
    }
    assert_eq!(only_code(&allies.unit("Militia, pinned")), "illegal-state");
}

#[test]
fn the_other_games_sections_are_refused() {
    for section in
        ["SPECIAL RULES\nBold\nThis unit gets +1 Melee.", "FATE CARDS", "UNIT OPTIONS", "BRIGADE: First\nHussars"]
    {
        let report = load(&format!("{ROSTER}\n{section}\n")).check();
        assert_eq!(codes(&report), [("wrong-game", ROSTER.lines().count() + 2)], "{section}");
    }
    assert_eq!(only_code(&load(&edited("Battle\n", "Battle\nBased on: allies\n")).check()), "wrong-game");
}

#[test]
fn a_roster_that_does_not_name_its_game_is_told_to() {
    let report = load(&edited("Game: Fate of Battle\n", "")).check();
    assert!(
        report.has_errors() && report.diagnostics[0].help.contains("Game: Fate of Battle"),
        "{:?}",
        report.diagnostics
    );
}
