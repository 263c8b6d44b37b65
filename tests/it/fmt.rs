//! Formatting tidies a sheet, and changes nothing else.

use std::fs;

use proptest::prelude::*;

use crate::saved_forms::{HIGHLANDERS, blanks, difference, load_bytes, meaning, sheet_like_text, table_forms, wrapped};
use crate::support::{INFANTRY, load, project, seeded};

fn formatted(text: &str) -> String {
    String::from_utf8(load(text).formatted().unwrap()).unwrap()
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

fn assert_is_only_tidied(text: &str) {
    let tidy = formatted(text);
    assert_eq!(formatted(&tidy), tidy);
    assert_eq!(words(&tidy), words(text));
    assert_eq!(difference(&meaning(&load(&tidy)), &meaning(&load(text))), None, "{text}");
}

#[test]
fn a_paste_becomes_an_aligned_table() {
    let paste = format!(
        "\n \nMY ARMY \n\n\n{INFANTRY}Légion 24-36 Musket (12\") 3 4 3 Skirmishers,\nSquare 10 #  the usual\n\
         Mob 30+ Pikes - 2 2 - 3\n\n"
    );
    let tidy = "\
MY ARMY

INFANTRY UNITS  Figures  Weapon (Range)  Fire  Melee  Tenacity  Special Rules        Points
Légion          24-36    Musket (12\")    3     4      3         Skirmishers, Square  10  # the usual
Mob             30+      Pikes           -     2      2         -                    3
";
    assert_eq!(formatted(&paste), tidy);
}

#[test]
fn a_markdown_table_stays_one() {
    let text = "|Infantry|Figs|Weapon|Fire|Melee|Tenacity|Rules|Pts|\n|-|-|-|-|-|-|-|-|\n|Mob|30+|Pikes|-|2|2||3|\n";
    let tidy = "\
| Infantry | Figs | Weapon | Fire | Melee | Tenacity | Rules | Pts |
| -------- | ---- | ------ | ---- | ----- | -------- | ----- | --- |
| Mob      | 30+  | Pikes  | -    | 2     | 2        | -     | 3   |
";
    assert_eq!(formatted(text), tidy);
}

#[test]
fn every_form_of_table_is_only_tidied() {
    table_forms().iter().for_each(|(_, text)| assert_is_only_tidied(text));
}

#[test]
fn a_sheet_with_an_error_is_refused() {
    let errors = load(&format!("{INFANTRY}Hussars 9-14 Sabre - 4 Scouts 12\n")).formatted().unwrap_err();
    assert_eq!(errors[0].code, "bad-row");
}

#[test]
fn the_shipped_sheets_and_examples_are_formatted() {
    let files =
        ["sheets", "sheets/starters", "examples"].into_iter().flat_map(|folder| fs::read_dir(project(folder)).unwrap());
    let mut count = 0;
    for path in files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "vfs")) {
        let bytes = fs::read(&path).unwrap();
        // An example of mistakes cannot be formatted.
        if let Ok(tidy) = load_bytes(&bytes).formatted() {
            assert!(tidy == bytes, "run `vfsheet fmt {}`", path.display());
            count += 1;
        }
    }
    assert!(count >= 6, "only {count} sheets were free of errors");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_wrapped_sheet_is_only_tidied(width in 40..=130usize, blanks in blanks(), end in "\n|\r\n|\r") {
        assert_is_only_tidied(&wrapped(HIGHLANDERS, width, blanks).replace('\n', &end));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_text_that_is_not_refused_is_only_tidied(text in sheet_like_text()) {
        if load(&text).formatted().is_ok() {
            assert_is_only_tidied(&text);
        }
    }
}
