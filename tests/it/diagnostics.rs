//! Runs the examples in docs/diagnostics.md, as `vfsheet explain` hands them out.

use std::fs;
use std::process::Output;

use serde_json::Value;

use crate::markdown::{arguments, fences};
use crate::support::{project, shown, vfsheet};

struct Entry {
    code: String,
    wrong: Example,
    right: Example,
}

struct Example {
    /// Each file's name and text.
    files: Vec<(String, String)>,
    command: String,
}

fn entries() -> Vec<Entry> {
    let listing: Value =
        serde_json::from_slice(&vfsheet(&project(""), &["explain", "--format", "json"]).stdout).unwrap();
    let entry = |listed: &Value| {
        let (code, text) = (listed["code"].as_str().unwrap(), listed["text"].as_str().unwrap());
        let (wrong, right) = text.split_once("\nRight:\n").unwrap_or_else(|| panic!("{code} has no examples"));
        Entry { code: code.to_owned(), wrong: Example::read(wrong), right: Example::read(right) }
    };
    listing["codes"].as_array().unwrap().iter().map(entry).collect()
}

impl Example {
    fn read(text: &str) -> Self {
        let mut example = Self { files: Vec::new(), command: "vfsheet check sheet.vfs".to_owned() };
        for fence in fences(text) {
            match fence.language() {
                "sh" => fence.body.trim().clone_into(&mut example.command),
                _ => example.files.push((fence.file_name().unwrap_or("sheet.vfs").to_owned(), fence.body.to_owned())),
            }
        }
        example
    }

    fn run(&self, flags: &[&str]) -> Output {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in &self.files {
            fs::write(folder.path().join(name), text.lines().map(repeated).collect::<String>()).unwrap();
        }
        vfsheet(folder.path(), &[&arguments(&self.command), flags].concat())
    }

    fn codes(&self) -> Vec<String> {
        let report: Value = serde_json::from_slice(&self.run(&["--format", "json"]).stdout).unwrap();
        report["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| found["code"].as_str().unwrap().to_owned())
            .collect()
    }
}

/// A line with `{1..9}` in it stands for nine lines.
fn repeated(line: &str) -> String {
    let Some((before, rest)) = line.split_once("{1..") else { return format!("{line}\n") };
    let (last, after) = rest.split_once('}').unwrap();
    (1..=last.parse().unwrap()).map(|number: u32| format!("{before}{number}{after}\n")).collect()
}

#[test]
fn the_page_has_an_entry_for_each_code_and_no_other() {
    let page = fs::read_to_string(project("docs/diagnostics.md")).unwrap();
    let headings: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("### ")).collect();
    assert_eq!(headings, entries().iter().map(|entry| &entry.code).collect::<Vec<_>>());
}

#[test]
fn each_wrong_example_draws_its_code() {
    for Entry { code, wrong, .. } in entries() {
        let drawn = wrong.codes();
        assert!(drawn.contains(&code), "the wrong example of {code} draws {drawn:?}");
    }
}

#[test]
fn each_right_example_draws_nothing() {
    for Entry { code, right, .. } in entries() {
        let drawn = right.codes();
        assert!(drawn.is_empty(), "the right example of {code} draws {drawn:?}");
    }
}

#[test]
fn reports() {
    for Entry { code, wrong, .. } in entries() {
        let sources: String = wrong.files.iter().map(|(name, text)| format!("── {name} ──\n{text}\n")).collect();
        let snapshot = format!("{sources}$ {}\n{}", wrong.command, shown(&wrong.run(&[])));
        insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(code, snapshot) });
    }
}

/// The page and the language server show the same help, to people who have no terminal.
#[test]
fn only_the_terminal_is_told_of_commands_and_flags() {
    for Entry { code, wrong, .. } in entries() {
        let report: Value = serde_json::from_slice(&wrong.run(&["--format", "json"]).stdout).unwrap();
        for found in report["diagnostics"].as_array().unwrap() {
            let help = found["help"].as_str().unwrap();
            assert!(!help.contains("`vfsheet") && !help.contains(" --"), "{code}: {help}");
        }
    }
}
