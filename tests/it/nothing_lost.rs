//! No word, cell or line of a text file is dropped in silence.

use serde_json::json;
use vfsheet::Document;

use crate::saved_forms::{difference, load_bytes, meaning};
use crate::support::{codes, json, load};

const HEADER: &str = "INFANTRY UNITS|Figures|Weapon (Range)|Fire|Melee|Tenacity|Special Rules|Points";
const ROW: &str = "Fusiliers|24-36|Musket (12\")|3|4|3|Skirmishers; Square|10";

/// The header and these rows, with a separator in place of each `|`.
fn table(rows: &[&str], separator: &str) -> String {
    [&[HEADER], rows].concat().join("\n").replace('|', separator) + "\n"
}

fn names(document: &Document, key: &str) -> Vec<String> {
    let sheet = json(&document.compile());
    let own = sheet[key].as_array().unwrap().iter().filter(|item| item["source"] != "allies");
    own.map(|item| item["name"].as_str().unwrap().to_owned()).collect()
}

fn tidied(text: &str) -> Document {
    load_bytes(&load(text).formatted().unwrap())
}

#[test]
fn a_file_with_nothing_to_check_says_so() {
    for text in
        ["Dear all,\n\nWe meet on Tuesday.\n", "{\n  \"units\": [{\"points\": 33}]\n}\n", "MINE\nBased on: allies\n"]
    {
        assert_eq!(codes(&load(text).check()), [("nothing-read", 1)], "{text}");
    }
}

#[test]
fn a_column_of_the_authors_own_is_printed() {
    for separator in ["\t", ",", " | ", "  ", " "] {
        let text = format!("{HEADER}|Notes\n{ROW}|Blue facings\n{}\n", ROW.replace("Fusiliers", "Others"))
            .replace('|', separator);
        for sheet in [load(&text), tidied(&text)] {
            assert_eq!(codes(&sheet.check()), [], "{text}");
            assert!(sheet.to_html().unwrap().contains(">Blue facings</td>"), "{text}");
        }
    }
    let numbered =
        format!("No.|{HEADER}|Base size|Uniform colour\n1|{ROW}|40 x 40|Blue and white\n").replace('|', "\t");
    assert_eq!(names(&tidied(&numbered), "units"), ["Fusiliers"]);
}

#[test]
fn a_table_of_something_else_is_printed_as_a_table() {
    for separator in ["\t", ",", " | ", "  "] {
        let sheet = load(&table(&[ROW, "", "GUNBOATS|Crew|Hull|Points", "Sloop|12|4|20", "Brig|30|6|35"], separator));
        assert_eq!(codes(&sheet.check()), [("unknown-table", 4)], "{separator}");
        assert!(sheet.to_html().unwrap().contains(">Brig</th><td class=\"other\">30</td>"));
    }
    let among_rules =
        load("X\nSPECIAL RULES\nA Rule\nIt floats.\n\nBOATS\tCrew\tHull\nSloop\t12\t4\n\nAnother\nIt sinks.\n");
    assert_eq!(names(&among_rules, "rules"), ["A Rule", "Another"]);
}

#[test]
fn a_hash_in_a_cell_is_part_of_a_name() {
    let rows =
        ["#2 Battalion", "Battalion # 1", "# Left out", "#Left out too"].map(|name| ROW.replace("Fusiliers", name));
    for separator in ["\t", ","] {
        let text = table(&rows.each_ref().map(String::as_str), separator);
        assert_eq!(names(&load(&text), "units"), ["#2 Battalion", "Battalion # 1"]);
        assert_eq!(names(&tidied(&text), "units"), ["#2 Battalion", "Battalion # 1"]);
    }
}

#[test]
fn an_allowance_works_wherever_it_is_in_a_row() {
    let dear = ROW.replace("|10", "|11");
    assert_eq!(codes(&load(&table(&[&dear], "\t")).check()), [("points-mismatch", 2)]);
    let allow = "# allow: points-mismatch";
    let rows = [format!("{dear} {allow}"), format!("{dear}|{allow}"), dear.replacen('|', &format!(" {allow}|"), 1)];
    for (row, separator) in rows.iter().flat_map(|row| ["\t", ",", "|", "\n"].map(|separator| (row, separator))) {
        let sheet = load(&table(&[&row.replace("11|#", if separator == "\n" { "11 #" } else { "11|#" })], separator));
        assert_eq!(
            (codes(&sheet.check()), names(&sheet, "units")),
            (vec![], vec!["Fusiliers".to_owned()]),
            "{row} {separator:?}"
        );
    }
    assert_eq!(codes(&load(&table(&[&format!("{dear}|\"{allow}, unusual-figures\"")], ",")).check()), []);
}

#[test]
fn an_empty_fire_cell_is_a_dash_and_each_line_of_a_cell_is_a_rule() {
    for rules in ["\"Heavy\nCavalry\nScouts\"", "Heavy Cavalry\u{b}Scouts"] {
        let sheet = json(&load(&table(&[&format!("Horse|9-14|Sabre||5|3|{rules}|12")], "\t")).compile());
        assert_eq!(
            (&sheet["units"][0]["fire"], &sheet["units"][0]["rules"]),
            (&json!(null), &json!(["Heavy Cavalry", "Scouts"]))
        );
    }
}

#[test]
fn a_name_that_wraps_is_reported() {
    for (rows, line) in [(["Royal Welch", ROW], 2), ([ROW, "of the Guard"], 3)] {
        assert_eq!(codes(&load(&table(&rows, "  ")).check()), [("stray-line", line)]);
    }
}

#[test]
fn the_headers_and_footers_of_pages_are_not_rules() {
    let (first, second) =
        ("SPECIAL RULES\nSteady\nIt gets +1 Melee while it is\n", "in line.\n\nRash\nIt gets -1 Tenacity.\n");
    let clean = meaning(&load(&format!("Our Club Sheet\n{first}{second}")));
    for (footers, header) in [
        (["Page 1 of 2\n", "Page 2 of 2\n"], "Our Club Sheet\n"),
        (["Leeds Club 1\n\u{c}", "Leeds Club 2\n\u{c}"], ""),
        (["1\n\u{c}", "2\n\u{c}"], "Our Club Sheet\n"),
        (["Leeds Club, draft 2\n", "Leeds Club, draft 2\n"], ""),
    ] {
        let text = format!("Our Club Sheet\n{first}{}{header}{second}\n{}", footers[0], footers[1]);
        assert!(load(&text).diagnostics().iter().any(|found| found.code == "page-header"), "{text}");
        assert_eq!(meaning(&load(&text))["rules"], clean["rules"], "{text}");
        assert_eq!(difference(&meaning(&tidied(&text)), &clean), None, "{text}");
    }
}

#[test]
fn words_own_characters_mean_what_they_meant_in_word() {
    let says = |text: &str| {
        json(&load(text).compile())["rules"].as_array().unwrap().last().unwrap()["sentences"][0]["effects"].clone()
    };
    let clean = says("X\nSPECIAL RULES\nKeen\nIt may re-roll hit rolls of 1 against cavalry.\n");
    for line_break in ['\u{b}', '\u{2028}'] {
        let text =
            format!("X\nSPECIAL RULES\nKeen{line_break}It may re\u{1e}roll hit rolls of 1 against cav\u{1f}alry.\n");
        assert_eq!((names(&load(&text), "rules"), says(&text)), (vec!["Keen".to_owned()], clean.clone()));
    }
}

#[test]
fn a_name_with_no_text_does_not_swallow_the_next() {
    let sheet = load("X\nUNIT OPTIONS\nVeterans:\nKeen: Infantry may be keen for 2 points.\n");
    assert_eq!(
        (codes(&sheet.check()), names(&sheet, "options")),
        (vec![("empty-rule", 3)], vec!["Veterans".into(), "Keen".into()])
    );
}

#[test]
fn a_card_is_printed_with_its_cry() {
    let sheet = load("X\nFATE CARDS\nAce - En Avant! Play this card in your fate phase.\n");
    assert!(sheet.to_html().unwrap().contains("<h3>En Avant!</h3>"));
}

#[test]
fn code_pages_are_detected_and_written_back() {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251};
    for (page, name) in [(WINDOWS_1250, "Pułk Piechoty Księstwa"), (WINDOWS_1251, "Лейб-гвардии Егерский полк")]
    {
        let text = table(&[&ROW.replace("Fusiliers", name)], "\t");
        let sheet = load_bytes(&page.encode(&text).0);
        assert_eq!(names(&sheet, "units"), [name]);
        assert!(page.decode(&sheet.formatted().unwrap()).0.contains(name));
    }
}
