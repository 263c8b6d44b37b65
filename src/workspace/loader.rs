//! Bytes to a checked document, with each sheet that it names loaded once.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::allow;
use super::document::{Content, Document};
use crate::diagnostic::{Code, Diagnostic, Problem, Severity};
use crate::fate_of_battle::{self, Roster};
use crate::interpret::{self, Wanted};
use crate::model::Sheet;
use crate::small_sort::SmallSort;
use crate::source::{self, BUILT_IN, Encoding, Finder, NoFiles, Slice, SourceFile, Span, text};
use crate::syntax;
use crate::syntax::ast::Outline;
use crate::syntax::setting::{self, sheet_name};
use crate::{bounds, convert, lint, precompiled, wording};

struct Loader<'f> {
    finder: &'f dyn Finder,
    /// The files being read now, the first outermost.
    open: Vec<String>,
    /// `None` for a file that had nothing to read.
    loaded: FxHashMap<String, Option<Arc<Sheet>>>,
    /// The errors of the sheets that the main file names. Their warnings are not reported.
    base_errors: Vec<Diagnostic>,
}

/// Reads and checks a file. The errors of the sheets that it names come before its own problems.
pub fn load(name: &str, bytes: &[u8], finder: &dyn Finder) -> Document {
    let mut loader = Loader::new(finder);
    let mut document = loader.read(name, bytes, true);
    document.diagnostics.splice(..0, loader.base_errors);
    document
}

/// A file's outline, and whether it is a roster.
pub fn outline<'a>(source: &'a SourceFile, problems: &mut Vec<Problem>) -> (Outline<'a>, bool) {
    let is_roster = setting::game(source).is_some_and(|game| match &*text::key(game.value.text).replace('&', "and") {
        name if name.starts_with("fateofbattle") || name == "fob" => true,
        "valourandfortitude" | "valorandfortitude" | "vandf" | "vf" => false,
        name => {
            problems.push(game.bad_value("\"Valour & Fortitude\" or \"Fate of Battle\""));
            name.starts_with('f')
        }
    });
    let (own, other) = if is_roster {
        (&fate_of_battle::SCHEMA, &interpret::SCHEMA)
    } else {
        (&interpret::SCHEMA, &fate_of_battle::SCHEMA)
    };
    (syntax::outline(source, own, other, problems), is_roster)
}

/// By place, with each said once.
pub fn put_in_order(problems: &mut Vec<Problem>) {
    problems.sort_small_by_key(|problem| (problem.span.start, problem.code));
    // One line may break several limits.
    let is_limit = |problem: &Problem| matches!(problem.code, Code::ArmyLimit | Code::OptionLimit);
    problems.dedup_by(|a, b| (a.code, a.span) == (b.code, b.span) && (!is_limit(a) || a.message == b.message));
}

impl<'f> Loader<'f> {
    fn new(finder: &'f dyn Finder) -> Self {
        Self { finder, open: Vec::new(), loaded: FxHashMap::default(), base_errors: Vec::new() }
    }

    fn read(&mut self, name: &str, bytes: &[u8], is_main: bool) -> Document {
        let (source, refusal) = decode(name, bytes);
        let source = Arc::new(source);
        if let Some(problem) = refusal {
            return Document { diagnostics: vec![problem.in_file(&source)], source, content: Content::Unreadable };
        }
        let mut problems = convert::problems(&source);
        let (outline, is_roster) = outline(&source, &mut problems);
        let content = if problems.iter().any(|problem| problem.code == Code::EmptySheet) {
            Content::Unreadable
        } else if is_roster {
            Content::Roster(Roster::read(&source, &outline, &mut problems))
        } else {
            self.open.push(name.to_owned());
            let sheet =
                interpret::sheet(&source, &outline, &mut |wanted| self.named_sheet(name, wanted), &mut problems);
            self.open.pop();
            if is_main {
                problems.extend(lint::run(&sheet));
                check_ignored_files(&source, &outline, self.finder, &mut problems);
            }
            Content::Sheet(Arc::new(sheet))
        };
        let explains_it =
            |problem: &Problem| problem.code.severity() == Severity::Error || problem.code == Code::StrayLine;
        if outline.is_all_prose() && self.base_errors.is_empty() && !problems.iter().any(explains_it) {
            problems.push(nothing_read(&source));
        }
        allow::apply(&outline, &source, &mut problems);
        put_in_order(&mut problems);
        let diagnostics = problems.into_iter().map(|problem| problem.in_file(&source)).collect();
        drop(outline);
        Document { source, content, diagnostics }
    }

    /// A sheet that the file called `from` names. The error is `None` if that sheet's own errors explain the failure.
    fn named_sheet(&mut self, from: &str, wanted: Wanted<'_>) -> Result<Arc<Sheet>, Option<Problem>> {
        let path = match wanted {
            Wanted::BuiltIn(name) => return built_in(name).ok_or(None),
            Wanted::File(path) => path,
        };
        let found =
            self.finder.find(from, &sheet_name::read(path.text)).map_err(|reason| Some(not_found(path, &reason)))?;
        if self.open.contains(&found.name) {
            let circle = self
                .open
                .iter()
                .skip_while(|name| **name != found.name)
                .chain([&found.name])
                .map(|name| text::printable(name));
            let help = "One of them must stand on something else, for example:\nBased on: allies";
            return Err(Some(Problem::new(
                Code::BaseCycle,
                path.span(),
                format!("These sheets go round in a circle: {}", wording::joined(circle, " names ")),
                help,
            )));
        } else if let Some(loaded) = self.loaded.get(&found.name) {
            return loaded.clone().ok_or(None);
        } else if self.loaded.len() >= bounds::OTHER_FILES {
            return Err(Some(Problem::too_large(
                path.span(),
                "The number of files that this sheet draws on",
                bounds::OTHER_FILES,
                "Join some of them into one.",
            )));
        }
        self.loaded.insert(found.name.clone(), None);
        let document = self.read(&found.name, &found.bytes, false);
        self.base_errors.extend(document.errors());
        match document.content {
            Content::Sheet(sheet) => {
                self.loaded.insert(found.name, Some(Arc::clone(&sheet)));
                Ok(sheet)
            }
            Content::Roster(_) => Err(Some(Problem::new(
                Code::WrongGame,
                path.span(),
                "That file is a Fate of Battle roster",
                "Name a Valour & Fortitude sheet, such as allies.",
            ))),
            Content::Unreadable => Err(None),
        }
    }
}

/// A built-in sheet. It is loaded once for the whole process, however many sheets build on it.
pub fn built_in(name: &str) -> Option<Arc<Sheet>> {
    static SHEETS: [OnceLock<Option<Arc<Sheet>>>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
    let (cell, (_, text)) = SHEETS.iter().zip(BUILT_IN).find(|(_, (known, _))| *known == name)?;
    let read = || Loader::new(&NoFiles).read(name, text.as_bytes(), false).shared_sheet().cloned();
    precompiled::sheet(name).or_else(|| cell.get_or_init(read).as_ref()).cloned()
}

fn nothing_read(source: &SourceFile) -> Problem {
    let help = "Check that you named the right file. Units go under a header such as INFANTRY UNITS, and rules under SPECIAL RULES.";
    let message = format!("No unit, option, card, rule or brigade was found in {}", source.name);
    Problem::new(Code::NothingRead, Span::default(), message, help)
        .in_terminal("`vfsheet new my-army.vfs` writes a sheet to start from.")
}

fn not_found(path: Slice<'_>, reason: &str) -> Problem {
    let written = wording::clip(&path.tidy(), 120);
    let help = match written.strip_suffix(".vfs").filter(|stem| source::built_in(stem).is_some()) {
        Some(stem) => format!("For the built-in sheet, leave off \".vfs\" and write just: {stem}"),
        None => "Put that file in the same folder as this one, or give the path from here to it.".to_owned(),
    };
    Problem::new(Code::UnknownBase, path.span(), format!("Cannot read {written}: {}", text::printable(reason)), help)
}

/// A file's text, and the error if it cannot be read. A refused file still has a source, for its report to point into.
pub fn decode(name: &str, bytes: &[u8]) -> (SourceFile, Option<Problem>) {
    match convert::read(name, bytes) {
        Ok(source) => {
            let refusal = overlong_line(&source);
            (source, refusal)
        }
        Err(reason) => {
            let source = SourceFile::new(name, String::new(), Encoding::PLAIN);
            let refusal = reason.problem(&source.name);
            (source, Some(refusal))
        }
    }
}

fn overlong_line(source: &SourceFile) -> Option<Problem> {
    let line = source
        .lines()
        .find(|line| line.text.len() > bounds::LINE_CHARS && line.text.chars().count() > bounds::LINE_CHARS)?;
    Some(Problem::too_large(
        line.span(),
        "This line",
        wording::counted(wording::thousands(bounds::LINE_CHARS), "character"),
        "Break it into shorter lines. If it is no sheet, check that you named the right file.",
    ))
}

/// A bare name after `Based on:` means a built-in sheet, even if a file of that name lies beside the list. This warns
/// if that file differs, and suggests the file if there is no such built-in sheet.
fn check_ignored_files(source: &SourceFile, outline: &Outline<'_>, finder: &dyn Finder, problems: &mut Vec<Problem>) {
    for name in interpret::bare_names(outline) {
        let (written, key) = (name.tidy(), text::key(name.text));
        let mut paths = vec![format!("{written}.vfs"), format!("{}.vfs", written.to_lowercase())];
        paths.dedup();
        let beside = paths.into_iter().find_map(|path| Some((finder.find(&source.name, &path).ok()?, path)));
        let Some((found, path)) = beside.filter(|(found, _)| found.name != source.name) else { continue };
        let is_unknown = |problem: &Problem| (problem.code, problem.span) == (Code::UnknownBase, name.span());
        if let Some(at) = problems.iter().position(is_unknown) {
            problems[at] = problems[at].clone().suggesting(path);
        } else if source::built_in(&key).is_some_and(|built_in| differs(&found.bytes, built_in)) {
            problems.push(ignored_file(source, name, path));
        }
    }
}

/// Whether a file differs from a built-in sheet in more than comments, spacing and encoding.
fn differs(bytes: &[u8], built_in: &str) -> bool {
    fn words(sheet: &str) -> impl Iterator<Item = &str> {
        sheet.split(['\r', '\n']).flat_map(|line| text::words(line.split('#').next().unwrap_or_default()))
    }
    bytes != built_in.as_bytes() && !words(&decode("", bytes).0.text).eq(words(built_in))
}

fn ignored_file(source: &SourceFile, name: Slice<'_>, path: String) -> Problem {
    let message = format!("{} means the built-in sheet, and the file {path} differs from it", name.tidy());
    let help = format!("To use that file, give its whole name:\n{}", source.line_with(name.span(), &path));
    Problem::new(Code::IgnoredFile, name.span(), message, help).suggesting(path)
}
