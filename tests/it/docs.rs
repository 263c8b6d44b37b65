//! Keeps the README and docs/ true.
//!
//! Each page is followed from top to bottom in a scratch copy of sheets/ and examples/. A block that names a file, as in
//! "```vfs mine.vfs", is saved there. Each `$ vfsheet` line of a `console` block is run there, and what follows it must be
//! its output, where a line of `...` stands for any lines. `UPDATE_DOCS=1 cargo test docs::` writes the real output in.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

use crate::markdown::{Fence, arguments, fences};
use crate::support::{project, shown, vfsheet};

const GAP: &str = "...";

fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = entries.filter(|path| path.is_file()).collect();
    files.sort();
    files
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = files_in("docs").into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    [project("README.md")].into_iter().chain(docs).map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// Where a reader would be while following one page.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = tempfile::tempdir().unwrap();
        for folder in ["sheets", "examples"] {
            let copy = desk.path().join(folder);
            fs::create_dir(&copy).unwrap();
            for file in files_in(folder) {
                fs::copy(&file, copy.join(file.file_name().unwrap())).unwrap();
            }
        }
        Self(desk)
    }

    fn save(&self, name: &str, fence: &Fence<'_>) {
        fs::write(self.0.path().join(name), fence.body).unwrap();
    }

    /// A console block as it should be. Other programs' commands are left as they are.
    fn replay(&self, block: &str) -> String {
        let lines: Vec<_> = block.lines().collect();
        let step = |step: &[&str]| match step[0].strip_prefix("$ ").filter(|command| command.starts_with("vfsheet ")) {
            Some(command) => {
                let output = shown(&vfsheet(self.0.path(), &arguments(command)));
                let real: Vec<_> = output.trim_end().lines().map(str::trim_end).collect();
                let quoted = if fits(&step[1..], &real) { step[1..].to_vec() } else { requoted(&step[1..], &real) };
                [&step[..1], &quoted].concat().join("\n") + "\n"
            }
            None => step.join("\n") + "\n",
        };
        lines.chunk_by(|_, next| !next.starts_with("$ ")).map(step).collect()
    }
}

fn fits(quoted: &[&str], real: &[&str]) -> bool {
    match quoted {
        [] => real.is_empty(),
        [GAP, rest @ ..] => (0..=real.len()).any(|skipped| fits(rest, &real[skipped..])),
        [""] if real.is_empty() => true,
        [line, rest @ ..] => real.first() == Some(line) && fits(rest, &real[1..]),
    }
}

/// The real output with the same gaps. Each passage runs between the lines most like its old first and last.
fn requoted<'a>(quoted: &[&str], mut real: &[&'a str]) -> Vec<&'a str> {
    let likest = |old: &str, lines: &[&str]| (0..lines.len()).min_by_key(|&at| strsim::levenshtein(old, lines[at]));
    if !quoted.contains(&GAP) {
        return real.to_vec();
    }
    let passages: Vec<_> = quoted.split(|line| *line == GAP).collect();
    let mut requoted = Vec::new();
    for (index, passage) in passages.iter().enumerate() {
        let (is_first, is_last) = (index == 0, index + 1 == passages.len());
        if let (Some(first), Some(last)) = (passage.first(), passage.last()) {
            real = &real[likest(first, real).filter(|_| !is_first).unwrap_or(0)..];
            let (kept, rest) = real.split_at(likest(last, real).filter(|_| !is_last).map_or(real.len(), |at| at + 1));
            requoted.extend(kept);
            real = rest;
        }
        requoted.extend((!is_last).then_some(GAP));
    }
    requoted
}

#[test]
fn console_blocks_show_real_output() {
    let (mut stale, mut blocks) = (String::new(), 0);
    for (path, page) in pages() {
        let (desk, mut updated) = (Desk::new(), page.clone());
        for fence in fences(&page) {
            if let Some(name) = fence.file_name() {
                desk.save(name, &fence);
            } else if fence.language() == "console" {
                blocks += 1;
                let real = desk.replay(fence.body);
                if real != fence.body {
                    stale += &format!("{} says:\n{}\nbut should say:\n{real}\n", path.display(), fence.body);
                    updated = updated.replacen(&format!("\n{}```", fence.body), &format!("\n{real}```"), 1);
                }
            }
        }
        if updated != page && env::var_os("UPDATE_DOCS").is_some() {
            fs::write(path, updated).unwrap();
            stale.clear();
        }
    }
    assert!(blocks > 0);
    assert!(stale.is_empty(), "{stale}To write that in, run: UPDATE_DOCS=1 cargo test docs::");
}

#[test]
fn sheets_in_the_docs_have_no_error_and_no_unread_sentence() {
    let is_fault = |found: &&Value| found["severity"] == "error" || found["code"] == "unread-sentence";
    for (path, page) in pages().filter(|(path, _)| !path.ends_with("diagnostics.md")) {
        let desk = Desk::new();
        for fence in fences(&page).filter(|fence| fence.language() == "vfs") {
            let name = fence.file_name().unwrap_or("sheet.vfs");
            desk.save(name, &fence);
            let output = vfsheet(desk.0.path(), &["check", name, "--format", "json"]);
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            let fault = report["diagnostics"].as_array().unwrap().iter().find(is_fault);
            assert_eq!(fault, None, "in {}:\n{}", path.display(), fence.body);
        }
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let slug = |heading: &str| {
        let kept =
            heading.trim_start_matches('#').trim().replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
        kept.to_lowercase().replace(' ', "-")
    };
    fs::read_to_string(page).unwrap().lines().any(|line| line.starts_with('#') && slug(line) == anchor)
}

#[test]
fn links_lead_somewhere() {
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            if !target.exists() || !(anchor.is_empty() || has_heading(&target, anchor)) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_gap_stands_for_any_lines_and_survives_an_update() {
    let real = ["title", "4 dice", "chart", "average 2.0", "notes"];
    assert!(fits(&["title", GAP, "average 2.0", GAP], &real));
    assert!(!fits(&["title", GAP, "average 2.0"], &real));
    assert_eq!(requoted(&[GAP, "3 dice", "average 1.5", GAP], &real), [GAP, "4 dice", "chart", "average 2.0", GAP]);
}
