//! What goes on the printed page, and which files `print` will write.

use std::fs;

use serde_json::Value;

use crate::support::{INFANTRY, built_in, load, project, shown, vfsheet};

const SHEET: &str = "MY ARMY\nOld Hands = Line Infantry + Elite\n";

fn page(text: &str) -> String {
    let document = load(text);
    assert!(!document.check().has_errors(), "{:?}", document.diagnostics());
    document.to_html().unwrap()
}

/// Whatever stands between each `open` and the next `close`.
fn between<'p>(page: &'p str, open: &str, close: &str) -> Vec<&'p str> {
    page.split(open).skip(1).map(|rest| rest.split_once(close).unwrap().0).collect()
}

/// The names of the options or rules under a heading.
fn names<'p>(page: &'p str, heading: &str) -> Vec<&'p str> {
    let sections = between(page, &format!("<h2>{heading}</h2>"), "</section>");
    sections.into_iter().flat_map(|section| between(section, "<h3>", "</h3>")).collect()
}

/// The body's words, with a line for each row or paragraph, and a □ for each box.
fn words(page: &str) -> String {
    let body = between(page, "<body>", "</body>")[0].replace(r#"<span class="box">"#, "□<>").replace("</t", " |</t");
    let text: String = body.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    let text = text.replace("&#34;", "\"").replace("&#39;", "'").replace("&#38;", "&").replace('\u{a0}', " ");
    let lines = text.lines().map(|line| line.trim_matches([' ', '|'])).filter(|line| !line.is_empty());
    lines.map(|line| line.replace(" |", " | ").replace("  ", " ") + "\n").collect()
}

#[test]
fn a_sheet_has_its_prose_credits_and_footnotes_in_order() {
    let text = format!(
        "THE MARCHES v0.3\nBy A. Player\n\nA border war.\n\nTHE LEVY\n{INFANTRY}\
         Farmers* 24-36 Musket (12\") 2 3 3 Militia, Square 4\n\n* Only after the harvest.\n"
    );
    let words = words(&page(&text));
    insta::assert_snapshot!(words.split_once("Unit Options").unwrap().0);
    assert!(words.contains("Draws on NAPOLEONIC ALLIES v1.0."));
}

#[test]
fn every_unit_of_the_built_in_sheets_is_printed_with_every_rule() {
    for name in ["allies", "brunswick", "portuguese"] {
        let document = built_in(name);
        let (page, compiled) = (document.to_html().unwrap(), crate::support::json(&document.compile()));
        let (words, rules) = (words(&page), names(&page, "Special Rules"));
        for unit in compiled["units"].as_array().unwrap() {
            assert!(words.contains(&format!("\n{} | ", unit["name"].as_str().unwrap())), "{unit}");
            for rule in unit["all_rules"].as_array().unwrap() {
                assert!(rules.contains(&rule.as_str().unwrap()), "{name} lacks {rule}");
            }
        }
    }
}

#[test]
fn rules_that_options_and_dice_grant_come_along_and_others_do_not() {
    let page = page(SHEET);
    let expected = ["Disciplined Musketry", "Guard", "Lances", "Militia", "Skirmishers", "Square", "Unpredictable"];
    assert_eq!(names(&page, "Special Rules"), expected);
    assert_eq!(names(&page, "Unit Options").len(), 7);
}

#[test]
fn the_deck_is_in_order_with_replaced_cards_in_their_place() {
    let page = page(&format!("{SHEET}\nFATE CARDS\nKing - Downpour. Play in your fate phase. It rains.\n"));
    let ranks = ["Ace", "King", "Queen", "Jack", "10", "9", "8", "7", "6", "5", "4", "3", "2"];
    assert_eq!(between(&page, r#"<p class="rank">"#, "</p>"), ranks);
    assert!(words(&page).contains("King\nDownpour\n") && !page.contains("National Pride"));
    assert!(page.contains(r#"class="deck across-4""#));
}

#[test]
fn one_wordy_card_makes_every_card_larger() {
    let page = page(&format!("{SHEET}\nFATE CARDS\nKing - Downpour. {}\n", "It rains all day. ".repeat(20)));
    assert!(page.contains(r#"class="deck across-3""#));
}

#[test]
fn bullets_are_kept_and_what_is_meant_for_vfsheet_is_left_out() {
    let page = page(
        "X\nSPECIAL RULES\nSteady\nWhile it is in line:\n• It gets +1 Fire. It looks splendid.\n• It gets +1 Melee.\n\n\
         Wild\nNothing holds them back.\nMeans: This unit gets +2 Melee.\n",
    );
    assert!(
        page.contains("<p class=\"bullet\">It gets +1 Fire. It looks splendid.</p>\n<p class=\"bullet\">It gets +1")
    );
    assert!(page.contains("Nothing holds them back.") && !page.contains("+2 Melee"));
}

#[test]
fn core_rules_are_printed_only_where_a_sheet_sets_them() {
    assert!(words(&page(&format!("{SHEET}\nCORE RULES\nHit on: 5+\n"))).contains("Hit on\n5+\n"));
    assert!(!page(SHEET).contains("Core Rules"));
}

#[test]
fn an_army_has_a_line_for_each_unit_and_a_box_for_each_loss() {
    let page = page(
        "CORPS\nBased on: brunswick\nPoints limit: 100\nCommander: The Duke, 5 points\n\n\
         BRIGADE: Foot\nLieb Infantry \"The Blacks\"\n2 x Gelernte Jager\n\n\
         BRIGADE: Horse\nCommander: A colonel\nWaterloo: Hussars + Elite + Guard\nWaterloo: Uhlans + Guard\n",
    );
    insta::assert_snapshot!(words(&page).split_once("Unit Options").unwrap().0);
    assert!(!names(&page, "Unit Options").contains(&"Reserve Units"));
    assert!(!names(&page, "Special Rules").contains(&"Canister"));
    assert!(page.contains("BRUNSWICK v1.0 (Brendan Morrissey)"));
}

#[test]
fn a_list_shows_only_the_options_that_its_author_chose() {
    // Lieb Infantry is Elite with Disciplined Musketry, but its author only picked the row.
    let plain = page("CORPS\nBased on: brunswick\nBRIGADE: Foot\nLieb Infantry\nLine Infantry\n");
    assert!(!plain.contains("Unit Options") && !plain.contains("Elite"));
    assert_eq!(names(&plain, "Special Rules"), ["Disciplined Musketry", "Skirmishers", "Square"]);
    let chosen = page("CORPS\nBased on: brunswick\nBRIGADE: Foot\nLieb Infantry\nLine Infantry + Reserve\n");
    assert_eq!(names(&chosen, "Unit Options"), ["Reserve Units"]);
}

#[test]
fn a_page_of_a_file_with_errors_says_what_it_leaves_out() {
    let list = load("CORPS\nBRIGADE: Foot\n2 x Militia\n3 x <b>Line Infantery\n");
    for page in [list.to_html().unwrap(), list.to_cards().unwrap()] {
        assert!(words(&page).contains("there is 1 error. What was not understood is left out"));
        assert!(page.contains("Line 4, <q>3 x &#60;b&#62;Line Infantery</q>: There is no unit"));
    }
    let over = words(&load("CORPS\nPoints limit: 5\nBRIGADE: Foot\n2 x Militia\n").to_html().unwrap());
    assert!(over.contains("Line 2: This army costs 8 points") && !over.contains("left out"));
    assert!(!page(SHEET).contains("Not ready"));
}

#[test]
fn each_unit_of_a_list_has_a_card_with_its_values_boxes_and_rules() {
    let list = "CORPS\nUNIT OPTIONS\nPikes: Infantry may have pikes for 1 point. They get +1 Melee against cavalry.\n\n\
                BRIGADE: Foot\n2 x Rifle Detachment\nLine Infantry + Pikes + Elite \"The Blacks\"\n";
    let page = load(list).to_cards().unwrap();
    let cards = between(&page, "<article", "</article>");
    let rules: Vec<_> = cards.iter().map(|card| between(card, "<h3>", "</h3>").join(", ")).collect();
    let scouts = "Scouts, Open Order, Skirmishers";
    assert_eq!(rules, [scouts, scouts, "Skirmishers, Square, Pikes"]);
    assert!(words(&page).contains(
        "The Blacks\nLine Infantry, Elite, Pikes\nInfantry · 24-36 figures · Musket · 14 points\n\
         Range 12\"\nFire 3\nMelee 4\nTenacity 4\nLosses □□□□\n"
    ));
}

#[test]
fn the_command_writes_cards_for_sheets_and_rosters_but_not_in_word() {
    let folder = folder_with(&[("roster.vfs", include_str!("../../examples/roster.vfs"))]);
    for (file, count) in [("brunswick", 16), ("roster.vfs", 9)] {
        let page = vfsheet(folder.path(), &["print", file, "--cards", "-o", "-"]).stdout;
        assert_eq!(String::from_utf8(page).unwrap().matches("<article").count(), count);
    }
    assert_eq!(vfsheet(folder.path(), &["print", "allies", "--cards", "-o", "a.docx"]).status.code(), Some(2));
}

#[test]
fn a_huge_army_has_a_line_for_each_entry() {
    let page = page("HORDE\nBased on: allies\n\nBRIGADE: All\n9999 x Militia\n");
    assert!(page.contains("9999 × Militia") && page.len() < 50_000);
}

#[test]
fn an_allys_rule_is_printed_apart_only_if_it_differs() {
    let folder = tempfile::tempdir().unwrap();
    let ally = "SWISS\nGuards = Line Infantry\n\nSPECIAL RULES\nSquare\nThis unit may form square.\n";
    fs::write(folder.path().join("swiss.vfs"), ally).unwrap();
    let army = "ARMY\nBased on: allies\nAllies: swiss.vfs\n\nBRIGADE: First\nLine Infantry\nswiss: Guards\n";
    fs::write(folder.path().join("army.vfs"), army).unwrap();
    let page = String::from_utf8(vfsheet(folder.path(), &["print", "army.vfs", "-o", "-"]).stdout).unwrap();
    let expected = ["Skirmishers", "Square <small>(allies)</small>", "Square <small>(swiss)</small>"];
    assert_eq!(names(&page, "Special Rules"), expected);
}

#[test]
fn a_roster_has_a_column_for_each_part() {
    insta::assert_snapshot!(words(&page(&fs::read_to_string(project("examples/roster.vfs")).unwrap())));
}

#[test]
fn markup_stays_text_wherever_it_is_written() {
    let sheet = format!(
        "<x-1>\nBy A <x-2>\n\nSome <x-3> prose.\n\n{INFANTRY}Foot <x-4> 24-36 Musket (12\") 3 4 3 Square 10\n\n\
         FATE CARDS\nAce - Odd <x-5>. Say <x-6> aloud.\n\nSPECIAL RULES\nOdd\nSay <x-7> aloud.\n\n\
         BRIGADE: <x-8>\nCommander: <x-9>\n2 x Militia \"<x-10>\"\n"
    );
    let page = page(&sheet);
    for number in 1..=10 {
        assert!(page.contains(&format!("&#60;x-{number}&#62;")), "{number} is missing");
    }
    for fetching_or_markup in ["<x-", "<script", "src=", "href=", "url(", "@import"] {
        assert!(!page.contains(fetching_or_markup), "{fetching_or_markup}");
    }
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn the_command_replaces_its_output_and_answers_in_json() {
    let folder = folder_with(&[("a.vfs", SHEET), ("a.html", &page("OLD"))]);
    let output = vfsheet(folder.path(), &["print", "a.vfs", "-o", "a.html", "--format", "json"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success() && report["schema"] == 1 && report["diagnostics"].is_array(), "{report}");
    assert_eq!(fs::read_to_string(folder.path().join("a.html")).unwrap(), page(SHEET));
}

#[test]
fn a_sheet_with_errors_writes_nothing() {
    let folder = folder_with(&[("a.vfs", "X\nOld Hands = Line Infantry + Nonsense\n"), ("a.html", &page("OLD"))]);
    let output = vfsheet(folder.path(), &["print", "a.vfs", "-o", "a.html"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(shown(&output).contains("unknown-option") && shown(&output).contains("nothing was written"));
    assert_eq!(fs::read_to_string(folder.path().join("a.html")).unwrap(), page("OLD"));
}

#[test]
fn no_sheet_is_written_over() {
    let files = [("a.txt", "A\nBased on: ./base.txt\n"), ("base.txt", SHEET), ("other.vfs", SHEET)];
    let folder = folder_with(&files);
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut outputs = vec!["a.txt", "./base.txt", "other.vfs", "new.VFS"];
    #[cfg(unix)]
    for (link, target) in [("1.html", "a.txt"), ("2.html", "base.txt"), ("3.html", "other.vfs"), ("4.html", "new.VFS")]
    {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
        outputs.push(link);
    }
    for output in outputs {
        let refused = vfsheet(folder.path(), &["print", "a.txt", "-o", output]);
        assert!(
            refused.status.code() == Some(2) && shown(&refused).contains("is a sheet"),
            "{output}: {}",
            shown(&refused)
        );
    }
    fs::hard_link(folder.path().join("a.txt"), folder.path().join("hard.html")).unwrap();
    assert_eq!(vfsheet(folder.path(), &["print", "a.txt", "-o", "hard.html"]).status.code(), Some(2));
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    assert!(!folder.path().join("new.VFS").exists());
}

#[test]
fn a_sheet_on_standard_input_is_not_written_over() {
    let folder = folder_with(&[("sheet.html", SHEET)]);
    let sheet = folder.path().join("sheet.html");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_vfsheet"));
    let refused =
        command.args(["print", "-", "-o"]).arg(&sheet).stdin(fs::File::open(&sheet).unwrap()).output().unwrap();
    assert!(shown(&refused).contains("is a sheet"), "{}", shown(&refused));
    assert_eq!(fs::read_to_string(sheet).unwrap(), SHEET);
}
