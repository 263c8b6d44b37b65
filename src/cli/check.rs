//! `vfsheet check`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::console::Console;
use super::input::{Input, InputKind};
use super::outcome::{Outcome, Refusal, Status};
use super::{comments, files};
use crate::diagnostic::{Code, Style};
use crate::output::Summary;
use crate::source::text;
use crate::wording::{self, counted};
use crate::{Answer, Diagnostic, Document, Report, Severity};

/// Files are checked and reported this many at a time, so that only a summary of each is kept for long.
const BATCH: usize = 64;
/// How long a run takes before its progress is shown.
const LONG_RUN: Duration = Duration::from_millis(400);

struct Checked {
    game: Option<&'static str>,
    diagnostics: Vec<Diagnostic>,
    /// Each diagnostic's report, drawn in parallel. Empty for JSON, or if there are very many.
    reports: Vec<String>,
    summary: Option<Summary>,
    notice: Option<String>,
    /// The message that says a copy with comments was written.
    written: Option<String>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    errors: usize,
    warnings: usize,
    /// Not counting guesses.
    advice: usize,
    guesses: usize,
}

#[derive(Default)]
struct Tally {
    counts: Counts,
    /// The errors already reported, by real path. Each sheet that builds on a base finds that base's errors again.
    seen_errors: FxHashSet<(PathBuf, usize, usize, &'static str)>,
    /// Kept only for JSON, which is printed at the end.
    kept: Vec<Diagnostic>,
    summaries: Vec<Summary>,
    written: Option<String>,
}

pub fn run(console: &Console, paths: &[PathBuf], strict: bool, fix: bool, copy: Option<&Path>) -> Outcome {
    let files = files::expand(paths)?;
    if let Some(copy) = copy {
        comments::check_output(&files, copy)?;
    }
    let style = (!console.is_json).then_some(console.style);
    let (mut tally, mut status, mut game) = (Tally::default(), Status::Success, None);
    let progress = (files.len() > BATCH).then(|| Progress::new(files.len()));
    for batch in files.chunks(BATCH) {
        let check = |path: &PathBuf| check(path, fix, copy, style);
        // One file is not worth starting threads for. Fixes are made in turn, as one file may be another's base.
        let results: Vec<_> = if files.len() == 1 || fix {
            batch.iter().map(check).collect()
        } else {
            batch.par_iter().map(check).collect()
        };
        let show = || {
            for result in results {
                match result {
                    Ok(checked) => game = tally.add(checked, console).filter(|_| files.len() == 1),
                    Err(refusal) => status = console.refuse(&refusal),
                }
            }
        };
        match &progress {
            Some(progress) => progress.advance(batch.len(), show),
            None => show(),
        }
    }
    drop(progress);

    let Counts { errors, warnings, .. } = tally.counts;
    if status == Status::Success || files.len() > 1 {
        tally.finish(console, game, files.len());
    }
    Ok(status.max(if errors > 0 || (strict && warnings > 0) { Status::Faulty } else { Status::Success }))
}

fn check(path: &Path, fix: bool, copy: Option<&Path>, style: Option<Style>) -> Result<Checked, Refusal> {
    let mut input = Input::read(path, !fix)?;
    if fix {
        input.refuse_document("--fix")?;
    }
    let (mut document, mut notice) = (input.load(), input.built_in_notice());
    if fix && let Some(fixed) = document.fixed() {
        let InputKind::File(path) = &input.kind else {
            return Err(Refusal::new(
                "--fix cannot write to standard input",
                "Save the sheet as a file, and name that.",
            ));
        };
        files::replace(path, &fixed)?;
        let before = certain_fixes(&document);
        input.bytes = fixed;
        document = input.load();
        let mended = counted(before.saturating_sub(certain_fixes(&document)), "misspelt rule");
        notice = Some(format!("Mended {mended} in {}.\n", text::printable(&input.name)));
    }
    let written = copy.map(|copy| comments::write(&input, &document, copy)).transpose()?;
    let (game, summary, diagnostics) = (document.game(), document.summary(), document.into_diagnostics());
    let style = style.filter(|_| diagnostics.len() <= BATCH);
    let reports = style.iter().flat_map(|&style| diagnostics.iter().map(move |found| found.drawn(style))).collect();
    Ok(Checked { game, diagnostics, reports, summary, notice, written })
}

fn certain_fixes(document: &Document) -> usize {
    document.diagnostics().iter().flat_map(|found| &found.origin.fixes).filter(|fix| fix.certain).count()
}

impl Tally {
    fn add(&mut self, checked: Checked, console: &Console) -> Option<&'static str> {
        let (mut text, mut reports) =
            (checked.notice.map(|notice| notice + "\n").unwrap_or_default(), checked.reports.into_iter());
        for diagnostic in checked.diagnostics {
            let report = reports.next();
            let real = || std::fs::canonicalize(&diagnostic.file).unwrap_or_else(|_| diagnostic.file.as_str().into());
            if diagnostic.is_error()
                && !self.seen_errors.insert((real(), diagnostic.line, diagnostic.column, diagnostic.code))
            {
                continue;
            }
            match diagnostic.severity {
                Severity::Error => self.counts.errors += 1,
                Severity::Warning => self.counts.warnings += 1,
                Severity::Advice if diagnostic.code == Code::AssumedReading.name() => self.counts.guesses += 1,
                Severity::Advice => self.counts.advice += 1,
            }
            if console.is_json {
                self.kept.push(diagnostic);
                continue;
            }
            text.extend([report.unwrap_or_else(|| diagnostic.drawn(console.style)), "\n".to_owned()]);
            if text.len() > 1 << 16 {
                console.note(&std::mem::take(&mut text));
            }
        }
        console.note(&text);
        self.summaries.extend(checked.summary);
        self.written = checked.written;
        checked.game
    }

    fn finish(self, console: &Console, game: Option<&'static str>, files: usize) {
        let answer = Answer::Checked { sheets: self.summaries };
        if console.is_json {
            return console.json(&Report::new(game, self.kept, Some(answer)));
        }
        let Counts { errors, warnings, advice, guesses } = self.counts;
        let counts = [
            (errors, counted(errors, "error")),
            (warnings, counted(warnings, "warning")),
            (advice, format!("{} of advice", counted(advice, "piece"))),
            (guesses, counted(guesses, "guess")),
        ];
        let found = wording::listed(counts.into_iter().filter(|(count, _)| *count > 0).map(|(_, words)| words), "and");
        let place = if files == 1 { String::new() } else { format!(" in {files} files") };
        let verdict =
            if found.is_empty() { format!("No problems found{place}.") } else { format!("Found {found}{place}.") };
        let review = if guesses > 0 { " To confirm or correct a guess, use `vfsheet review`." } else { "" };
        console.print(&format!(
            "{}{verdict}{review}\n{}",
            answer.to_text(console.style.width),
            self.written.unwrap_or_default()
        ));
    }
}

/// A progress bar that shows only at a terminal, and only once a run has proved long.
struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    fn new(total: usize) -> Self {
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
        Self { bar, started: Instant::now() }
    }

    /// Counts some work as done, and takes the bar down while `report` prints its results.
    fn advance(&self, done: usize, report: impl FnOnce()) {
        self.bar.suspend(report);
        self.bar.inc(done as u64);
        let has_more = self.bar.length() > Some(self.bar.position());
        if has_more && self.bar.is_hidden() && self.started.elapsed() > LONG_RUN && io::stderr().is_terminal() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.tick();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
