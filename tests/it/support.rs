//! What the tests share.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use vfsheet::output::Sentence;
use vfsheet::{Answer, Document, NoFiles, Report};

pub const INFANTRY: &str = "INFANTRY UNITS Figures Weapon (Range) Fire Melee Tenacity Special Rules Points\n";

pub fn load(text: &str) -> Document {
    Document::load("sheet.vfs", text.as_bytes(), &NoFiles)
}

pub fn built_in(name: &str) -> Document {
    Document::load(name, vfsheet::built_in(name).unwrap().as_bytes(), &NoFiles)
}

pub fn json(report: &Report) -> Value {
    serde_json::to_value(report).unwrap()
}

/// Each diagnostic's code and line.
pub fn codes(report: &Report) -> Vec<(&'static str, usize)> {
    report.diagnostics.iter().map(|diagnostic| (diagnostic.code, diagnostic.line)).collect()
}

/// A path inside the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Runs the command in a folder, with no terminal.
pub fn vfsheet(folder: &Path, args: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vfsheet"));
    command.args(args).current_dir(folder).env("NO_COLOR", "1").stdin(Stdio::null()).output().unwrap()
}

/// What a user would see: the reports, then the result.
pub fn shown(output: &Output) -> String {
    format!("{}{}", String::from_utf8_lossy(&output.stderr), String::from_utf8_lossy(&output.stdout))
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1815), failure_persistence: None, ..Config::default() }
}

/// A sheet whose units `Foot`, `Horse` and `Guns` have a rule, `Trait`, with this text.
pub fn with_rule(text: &str) -> String {
    format!("{}{}\n", include_str!("../corpus/units.vfs"), text.trim())
}

/// The sentences of the option, card or rule called `Trait`.
pub fn sentences_of(text: &str) -> Vec<Sentence> {
    let Some(Answer::Sheet(sheet)) = load(text).compile().answer else { panic!("not a sheet") };
    let mut items = sheet.rules.into_iter().chain(sheet.options).chain(sheet.fate_cards);
    items.find(|item| item.name == "Trait").unwrap_or_else(|| panic!("no Trait in {text}")).sentences
}

pub fn sentences(rule: &str) -> Vec<Sentence> {
    sentences_of(&format!("X\nSPECIAL RULES\nTrait\n{}\n", rule.trim()))
}

/// A rule's canonical sentences.
pub fn says(rule: &str) -> Vec<String> {
    sentences(rule).into_iter().flat_map(|sentence| sentence.effects).map(|effect| effect.says).collect()
}

/// The text with one of a diagnostic's `fixes` applied.
pub fn fixed(text: &str, fix: &Value) -> String {
    let offset = |line: &str, column: &str| {
        let [line, column] = [line, column].map(|key| fix[key].as_u64().unwrap() as usize - 1);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        start + text[start..].chars().take(column).map(char::len_utf8).sum::<usize>()
    };
    [&text[..offset("line", "column")], fix["text"].as_str().unwrap(), &text[offset("end_line", "end_column")..]]
        .concat()
}
