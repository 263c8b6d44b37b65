//! Reads a file again with a rename made, to see that it means what it did.
//!
//! Sentences pick out units by the words of their names, so a new name can change a rule that never spells it out.

use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::ide::edit::FileEdits;
use crate::model::{Fact, Sentence, Sheet, Test, Troops, Unit};
use crate::small_sort::SmallSort;
use crate::source::{Finder, Found, Name, text};
use crate::terms::Arm;
use crate::workspace::Document;

/// `names` are the old and the new.
pub fn check(document: &Document, files: &[FileEdits], names: [&Name; 2], finder: &dyn Finder) -> Result<(), String> {
    let (edited, file) = (Edited { files, finder }, &document.source.name);
    let Some(saved) = document.source.as_saved() else { return Ok(()) };
    let again = Document::load(file, edited.text(file).as_ref().unwrap_or(&saved.text).as_bytes(), &edited);
    let [old, new] = names;
    if let Some(problem) = first_new(document.diagnostics(), again.diagnostics()) {
        let Diagnostic { file, line, message, .. } = problem;
        return Err(format!("With the name {new}, line {line} of {file} would have a problem. {message}."));
    }
    let sheets = document.sheet().zip(again.sheet()).filter(|(before, after)| totals(before) == totals(after));
    let (before, after) = sheets.ok_or_else(|| format!("{new} would not be read as a name. Choose another."))?;
    let senses = |sheet| rule_senses(sheet, names).into_iter().chain(limit_senses(sheet));
    match senses(before).zip(senses(after)).find(|(before, after)| before.2 != after.2) {
        Some(((owner, sentence, _), _)) => Err(format!(
            "If {old} were called {new}, this sentence of {owner} would mean something else. Reword it first: {sentence}"
        )),
        None => Ok(()),
    }
}

struct Edited<'e> {
    files: &'e [FileEdits],
    finder: &'e dyn Finder,
}

impl Edited<'_> {
    fn text(&self, name: &str) -> Option<String> {
        self.files.iter().find(|edits| edits.file == name).map(FileEdits::applied)
    }
}

impl Finder for Edited<'_> {
    fn find(&self, from: &str, path: &str) -> Result<Found, String> {
        let found = self.finder.find(from, path)?;
        let edited = self.text(&text::printable(&found.name));
        Ok(Found { bytes: edited.map_or(found.bytes, String::into_bytes), ..found })
    }
}

fn first_new<'d>(before: &[Diagnostic], after: &'d [Diagnostic]) -> Option<&'d Diagnostic> {
    let mut known = FxHashMap::<_, i64>::default();
    before.iter().for_each(|problem| *known.entry(problem.code).or_default() += 1);
    after.iter().find(|problem| {
        let left = known.entry(problem.code).or_default();
        *left -= 1;
        *left < 0
    })
}

fn totals(sheet: &Sheet) -> (usize, usize, i64) {
    (sheet.chain().map(|link| link.units.len()).sum(), sheet.rules.len(), sheet.army.points())
}

/// How many modifiers a sentence has, and the units in each of its categories that the names could bear on.
type Sense = (usize, Vec<Vec<usize>>);

/// Each after the name of what it is part of, and its text.
fn limit_senses(sheet: &Sheet) -> impl Iterator<Item = (&str, &str, Sense)> {
    sheet.limits.iter().map(|limit| {
        let kinds = limit.restrictions.iter().flat_map(|restriction| restriction.troops()).flat_map(Troops::kinds);
        let mut units: Vec<_> =
            kinds.map(|kind| places(sheet, |unit| kind.takes_in_unit(unit, sheet, false))).collect();
        units.sort_small();
        ("ARMY LIMITS", &*limit.text, (limit.restrictions.len(), units))
    })
}

fn places(sheet: &Sheet, is_wanted: impl Fn(&Unit) -> bool) -> Vec<usize> {
    let units = sheet.chain().flat_map(|link| &link.units).enumerate();
    units.filter(|(_, unit)| is_wanted(unit)).map(|(at, _)| at).collect()
}

fn rule_senses<'s>(sheet: &'s Sheet, names: [&Name; 2]) -> Vec<(&'s str, &'s str, Sense)> {
    let is_touched = |word: &String| Arm::named(word).is_none() && names.iter().any(|name| name.stems().contains(word));
    let mut known = FxHashMap::default();
    let mut members = |category: &'s Name| {
        known.entry(category).or_insert_with(|| places(sheet, |unit| sheet.is_in_category(unit, category))).clone()
    };
    let mut sense = |sentence: &'s Sentence| {
        let tests = sentence.modifiers.iter().flat_map(|modifier| modifier.when.tests());
        let categories = tests.filter_map(|(test, _)| match test {
            Test::Is(_, Fact::Category(category)) | Test::Brigade { fact: Fact::Category(category), .. } => {
                Some(&category.name).filter(|name| name.stems().iter().any(is_touched))
            }
            _ => None,
        });
        let mut units: Vec<_> = categories.map(&mut members).collect();
        units.sort_small();
        (sentence.modifiers.len(), units)
    };
    let items = [&sheet.rules, &sheet.options, &sheet.cards].into_iter().flat_map(|items| items.iter());
    let sentences = items.flat_map(|item| item.sentences.iter().map(move |sentence| (&**item, sentence)));
    sentences.map(|(item, sentence)| (item.name.as_str(), &*sentence.text, sense(sentence))).collect()
}
