//! `vfsheet review`

mod dialogue;
mod file;
mod word;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use self::dialogue::{Choice, ask, say};
use self::file::{FileUnderReview, key};
use super::console::Console;
use super::input::{Input, InputKind};
use super::outcome::{Outcome, Refusal, Status};
use crate::model::Sheet;
use crate::small_sort::SmallSort;
use crate::wording::{self, counted};
use crate::workspace::Content;
use crate::{Document, Report, ide};

pub fn run(console: &Console, file: &Path, output: Option<&Path>) -> Outcome {
    if file == Path::new("-") {
        let message = "review reads your answers from standard input, so the sheet cannot come from there too";
        return Err(Refusal::new(message, "Save the sheet as a file, and name that."));
    }
    let input = Input::read_with_notice(console, file)?;
    let document = input.load();
    if document.game().is_none() {
        return Ok(console.report(&Report::new(None, document.into_diagnostics(), None)));
    }
    if let Some(output) = output {
        let (name, copy) = word::review(console, input, &document, output)?;
        return Ok(finish(console, &name, &copy, " -o NEXT.docx"));
    }
    let count = ide::doubts(&document).len();
    if count == 0 {
        console
            .done(document.game(), &format!("{} has no guess to review.{}", input.name, remaining_problems(&document)));
        return Ok(Status::Success);
    }
    let path = writable(&input, &document, count)?;
    say(console, &format!("{} has {} to review. Each answer is saved at once.", input.name, counted(count, "guess")));
    let mut file = FileUnderReview::new(path, input, document);
    ask_each(console, &mut file)?;

    let (name, document) = file.finish()?;
    Ok(finish(console, &name, &document, ""))
}

/// Says how many guesses are left. `flags` are those that another review would need.
fn finish(console: &Console, name: &str, document: &Document, flags: &str) -> Status {
    let message = match ide::doubts(document).len() {
        0 => format!("{name} has no guess left.{}", remaining_problems(document)),
        left => format!("{name} has {} left. To go on, run: vfsheet review \"{name}\"{flags}", counted(left, "guess")),
    };
    say(console, "");
    console.done(document.game(), &message);
    Status::Success
}

fn ask_each(console: &Console, file: &mut FileUnderReview) -> Result<(), Refusal> {
    let mut asked = FxHashSet::default();
    loop {
        let mut open = file.doubts().iter().filter(|(key, _)| !asked.contains(key));
        let Some((_, doubt)) = open.next().cloned() else { return Ok(()) };
        let number = asked.len() + 1;
        match ask(console, file.document(), &doubt, (number, number + open.count())) {
            Choice::Quit => return Ok(()),
            Choice::Skip => say(console, "Skipped."),
            Choice::Means(means) if file.answer(&doubt, &means)? => say(console, "Saved."),
            Choice::Means(means) => {
                let why = format!("{} has changed in the file since it was shown", doubt.name);
                say(console, &format!("{why}, so this was not saved. Means: {means}"));
                continue;
            }
        }
        asked.insert(key(&doubt));
    }
}

/// The path to write answers to. Only a file in plain text can take a `Means:` line.
fn writable(input: &Input, document: &Document, count: usize) -> Result<PathBuf, Refusal> {
    let (name, guesses) = (&input.name, counted(count, "guess"));
    match &input.kind {
        InputKind::File(path) if super::files::ends_in(path, "docx") => Err(Refusal::new(
            format!("{name} has {guesses}, but a document is never written to"),
            format!("Name a copy, to hold your answers as comments: vfsheet review \"{name}\" -o reviewed.docx"),
        )),
        InputKind::File(_) if document.source.conversion.is_some() => Err(Refusal::new(
            format!("{name} has {guesses}, but review writes only to a sheet in plain text, so it was left as it is"),
            format!("Make a text copy, and review that: vfsheet import \"{name}\""),
        )),
        InputKind::File(path) => Ok(path.clone()),
        _ => Err(Refusal::new(
            format!("{name} has {guesses}, but a built-in sheet cannot be changed"),
            format!("Make a copy first: vfsheet new my-army.vfs --from {}", name.trim_end_matches(".vfs")),
        )),
    }
}

/// Notes on a sheet's errors and on the guesses in the sheets that it names, so that "no guess" does not mislead.
fn remaining_problems(document: &Document) -> String {
    let mut notes = String::new();
    let errors = document.diagnostics().iter().filter(|problem| problem.is_error()).count();
    if errors > 0 {
        notes += &format!(" It has {}, which `vfsheet check` shows.", counted(errors, "error"));
    }
    let Content::Sheet(sheet) = &document.content else { return notes };
    let others = sheet.chain().flat_map(|link| link.named.values()).filter(|other| has_guess(other));
    let mut files: Vec<_> = others.map(|other| &other.source.name).collect();
    files.sort_small();
    files.dedup();
    if !files.is_empty() {
        notes += &format!(" It draws on guesses in {}: review those there.", wording::listed(files, "and"));
    }
    notes
}

fn has_guess(sheet: &Sheet) -> bool {
    let mut items = [&sheet.rules, &sheet.options, &sheet.cards].into_iter().flat_map(|items| items.iter());
    items.any(|item| !item.is_sure() && sheet.defines(item)) || sheet.own_limits().iter().any(|limit| !limit.is_sure)
}
