//! Gives a rule or a unit a new name, in every file that uses it.

mod file;
mod proof;

pub use file::renaming_file;

use std::ops::Range;

use super::edit::{Edit, FileEdits};
use super::mentions::{self, Mention};
use super::subject::Subject;
use super::target::{Target, drawn_on, is_built_in, named_by};
use super::view::View;
use crate::model::Sheet;
use crate::small_sort::SmallSort;
use crate::source::{Encoding, Finder, Name, SourceFile, Span, text};
use crate::syntax::ast::SectionKind;
use crate::workspace::{self, Document};

/// The name at `offset`, if [`rename`] can change it.
///
/// # Errors
///
/// Why it cannot, in words for the user.
pub fn renamable(document: &Document, offset: usize) -> Result<Range<usize>, String> {
    subject(document, offset).map(|(mention, _)| mention.span.range())
}

/// The edits that rename the rule or unit at `offset`: in this file, in `others`, and in the files that they name.
/// `finder` is the one that they were loaded with. It is used to read each again, and see that it means the same.
///
/// ```
/// use vfsheet::{Document, NoFiles, ide};
///
/// let text = "MINE\nFoot = Line Infantry\nBRIGADE: First\n2 x Foot\n";
/// let list = Document::load("mine.vfs", text.as_bytes(), &NoFiles);
/// let files = ide::rename(&list, 5, "Fusiliers", &[], &NoFiles).unwrap();
/// assert_eq!(files[0].applied(), text.replace("Foot", "Fusiliers"));
/// ```
///
/// # Errors
///
/// Why not, in words for the user: the name is taken, say, or a sentence would change its meaning.
pub fn rename(
    document: &Document,
    offset: usize,
    name: &str,
    others: &[&Document],
    finder: &dyn Finder,
) -> Result<Vec<FileEdits>, String> {
    let (Mention { target, .. }, home) = subject(document, offset)?;
    let name = Name::new(name.trim());
    if name.key().is_empty() {
        return Err("Type the new name.".to_owned());
    }
    let uses_home = |sheet: &Sheet| drawn_on(sheet).iter().any(|drawn| is_same_file(drawn, home));
    let documents = [document].into_iter().chain(others.iter().copied());
    let documents: Vec<_> = documents.filter(|document| document.sheet().is_some_and(uses_home)).collect();

    let mut sheets = Vec::<&Sheet>::new();
    for sheet in documents.iter().filter_map(|document| document.sheet()).flat_map(drawn_on) {
        if uses_home(sheet) && !sheets.iter().any(|known| is_same_file(known, sheet)) {
            refuse_clash(sheet, target, &name)?;
            sheets.push(sheet);
        }
    }
    let files = sheets.iter().filter_map(|sheet| edits(sheet, target, home, &name).transpose());
    let files = files.collect::<Result<Vec<_>, _>>()?;
    documents.iter().try_for_each(|document| proof::check(document, &files, [target.name(), &name], finder))?;
    Ok(files)
}

/// The name at `offset`, and the sheet that defines it.
fn subject(document: &Document, offset: usize) -> Result<(Mention<'_>, &Sheet), String> {
    let mention = mentions::at(&View::new(document), document.source.cursor(offset))
        .filter(|mention| matches!(mention.target, Target::Item(SectionKind::SpecialRules, _) | Target::Unit(_)));
    let (mention, sheet) =
        mention.zip(document.sheet()).ok_or("Put the cursor on the name of a rule or a unit, to rename it.")?;
    let home = mention.target.home(sheet);
    if is_built_in(home) {
        let name = mention.target.name();
        return Err(format!("{name} belongs to the built-in sheet {}, which cannot be changed.", home.name));
    }
    Ok((mention, home))
}

/// Each document loads its bases for itself.
fn is_same_file(one: &Sheet, other: &Sheet) -> bool {
    one.source.name == other.source.name
}

/// A name that is also another's hides it, and no error would say so.
fn refuse_clash(sheet: &Sheet, target: Target<'_>, name: &Name) -> Result<(), String> {
    let (old, file) = (target.name(), &sheet.source.name);
    let (what, is_taken) = match target {
        Target::Unit(_) => ("unit", sheet.chain().any(|link| link.units_named(name).next().is_some())),
        _ => ("rule", sheet.rules.get(name.key()).is_some()),
    };
    let is_own = what == "rule" && sheet.rules.get(old.key()).is_some_and(|rule| sheet.defines(rule));
    let mut lenders = named_by(sheet).take(named_by(sheet).count() - sheet.allies.len());
    match lenders.find(|lender| is_own && lender.rules.get(old.key()).is_some()) {
        _ if name == old => Ok(()),
        _ if is_taken => Err(format!("{file} already has a {what} called {name}. Choose another name.")),
        Some(lender) => Err(format!(
            "{old} in {file} replaces the rule of that name in {}. Under another name, it no longer would.",
            lender.name
        )),
        None => Ok(()),
    }
}

/// `None` if the sheet never names it.
fn edits(sheet: &Sheet, target: Target<'_>, home: &Sheet, name: &Name) -> Result<Option<FileEdits>, String> {
    let source = &sheet.source;
    let is_meant =
        |mention: &Mention| mention.target.span() == target.span() && is_same_file(mention.target.home(sheet), home);
    let view = View::of_sheet(sheet);
    let all = mentions::within(&view, Span::new(0, source.text.len()));
    let written = text::escaped(name.as_str());
    let edits: Vec<_> = all.into_iter().filter(is_meant).map(|mention| Edit::new(mention.span, &written)).collect();
    match edits[..] {
        [] => Ok(None),
        _ if source.conversion.is_some() => {
            Err(format!("{} names it, and is a document, which is never rewritten. Rename it there.", source.name))
        }
        _ => Ok(Some(restamped(&view, FileEdits { file: source.name.clone(), text: source.text.clone(), edits }))),
    }
}

/// A new name changes the words above a `Means:` line, but not what they mean, so its stamp changes with them.
fn restamped(view: &View<'_>, mut file: FileEdits) -> FileEdits {
    let edited = SourceFile::new(&file.file, file.applied(), Encoding::PLAIN);
    let after = Subject::all(&edited, &workspace::outline(&edited, &mut Vec::new()).0);
    for (before, after) in view.subjects().iter().zip(&after) {
        let stamp = before.slot.restamped(&view.outline.comments, &after.slot);
        file.edits.extend(stamp.map(|(span, stamp)| Edit::new(span, stamp)));
    }
    file.edits.sort_small_by_key(|edit| edit.range.start);
    file
}
