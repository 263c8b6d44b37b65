//! An army list read again, with an edition in place of a sheet that it draws on.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{allow, loader};
use crate::diagnostic::{Code, Diagnostic, Problem, Severity};
use crate::interpret::{self, Wanted};
use crate::lint;
use crate::model::{Sheet, without_unit};
use crate::output::{Change, FieldValue};
use crate::small_sort::SmallSort;
use crate::source::{Conversion, Name, Slice, SourceFile, text};
use crate::syntax::setting::Key;

/// The list under `edition`, its errors, and a note for each name that was changed. If nothing is `replaced`, the
/// edition stands for a base that was not found.
pub fn rebased(
    list: &Sheet,
    replaced: Option<&Sheet>,
    edition: &Sheet,
    names: &Renames,
) -> (Sheet, Vec<Diagnostic>, Vec<String>) {
    // The list may pick units by the name of the sheet that is replaced.
    let mut stand_in = reread(&edition.source, &mut |wanted, _| edition.named.get(wanted).cloned(), &mut Vec::new());
    stand_in.name = replaced.unwrap_or(edition).name.clone();
    let (done, errors, renamed) = Default::default();
    let mut swap = Swap { replaced, stand_in: Arc::new(stand_in), names, done, errors, renamed };
    (swap.rebase(list), swap.errors, swap.renamed)
}

struct Swap<'s> {
    replaced: Option<&'s Sheet>,
    stand_in: Arc<Sheet>,
    names: &'s Renames,
    /// The sheets between the list and the edition that are already rebased. Each may be named many times.
    done: FxHashMap<*const Sheet, Arc<Sheet>>,
    errors: Vec<Diagnostic>,
    renamed: Vec<String>,
}

impl Swap<'_> {
    /// Reads a sheet again, with the stand-in in place of the replaced sheet.
    fn rebase(&mut self, sheet: &Sheet) -> Sheet {
        let (source, mut problems) = (self.names.applied_to(sheet, self.replaced, &mut self.renamed), Vec::new());
        let mut load = |wanted: &str, is_base| match sheet.named.get(wanted) {
            Some(named) => Some(self.replacement_for(named)),
            None => (is_base && self.replaced.is_none()).then(|| Arc::clone(&self.stand_in)),
        };
        let again = reread(&source, &mut load, &mut problems);
        problems.retain(|problem| problem.code.severity() == Severity::Error || problem.code == Code::BrigadeSize);
        problems.sort_small_by_key(|problem| problem.span.start);
        self.errors.extend(problems.into_iter().map(|problem| problem.in_file(&source)));
        again
    }

    /// What to use for a sheet that another names.
    fn replacement_for(&mut self, sheet: &Arc<Sheet>) -> Arc<Sheet> {
        if self.replaced.is_some_and(|replaced| std::ptr::eq(replaced, &**sheet)) {
            return Arc::clone(&self.stand_in);
        } else if sheet.named.is_empty() {
            return Arc::clone(sheet);
        } else if let Some(done) = self.done.get(&Arc::as_ptr(sheet)) {
            return Arc::clone(done);
        }
        let again = Arc::new(self.rebase(sheet));
        self.done.insert(Arc::as_ptr(sheet), Arc::clone(&again));
        again
    }
}

/// Interprets and lints a source again. `load` is given a sheet's name, and whether that is the name of the base.
fn reread(
    source: &Arc<SourceFile>,
    load: &mut dyn FnMut(&str, bool) -> Option<Arc<Sheet>>,
    problems: &mut Vec<Problem>,
) -> Sheet {
    let (outline, _) = loader::outline(source, problems);
    let base = outline.settings.iter().find(|setting| setting.key == Key::BasedOn);
    let is_base = |name: &str| base.is_some_and(|base| base.value.text.contains(name));
    let mut load = |wanted: Wanted<'_>| load(wanted.name(), is_base(wanted.name())).ok_or(None);
    let again = interpret::sheet(source, &outline, &mut load, problems);
    problems.extend(lint::run(&again));
    allow::apply(&outline, source, problems);
    again
}

/// The units, options and leaders that have another name in the other edition.
#[derive(Default)]
pub struct Renames(Vec<Rename>);

struct Rename {
    kind: &'static str,
    from: Vec<String>,
    to: String,
}

impl Renames {
    /// The renames from new names to old, and those from old to new.
    pub fn both_ways(changes: &[Change]) -> [Self; 2] {
        const MOST: usize = 1_000;
        let mut ways = [Self::default(), Self::default()];
        for change in changes.iter().filter(|change| change.change == "renamed").take(MOST) {
            let Some(FieldValue::Text(old)) = change.fields.first().map(|name| &name.old) else { continue };
            for (way, (from, to)) in ways.iter_mut().zip([(&change.name, old), (old, &change.name)]) {
                way.0.push(Rename { kind: change.kind, from: stems(from), to: to.clone() });
            }
        }
        ways
    }

    /// The list's text with the names that it takes from `edition` renamed. Each change is added to `notes`.
    fn applied_to(&self, list: &Sheet, edition: Option<&Sheet>, notes: &mut Vec<String>) -> Arc<SourceFile> {
        let source = &list.source;
        if self.0.is_empty() {
            return Arc::clone(source);
        }
        let (outline, _) = loader::outline(source, &mut Vec::new());
        let is_edition = |sheet: &Sheet| edition.is_some_and(|edition| std::ptr::eq(edition, sheet));
        let has_edition = |sheet: &Sheet| sheet.chain().any(is_edition);
        let is_theirs = |prefix: Option<Slice>, name: Slice| {
            let ally = prefix.and_then(|prefix| list.allies.iter().find(|ally| ally.name == Name::new(prefix.text)));
            let (home, name) = (ally.map_or(list, |ally| ally), Name::new(name.text));
            let is_hidden = || {
                home.chain().take_while(|link| !is_edition(link)).any(|link| link.units_named(&name).next().is_some())
            };
            if edition.is_none() { ally.is_none() } else { has_edition(home) && !is_hidden() }
        };
        let entries = outline.brigades.iter().flat_map(|brigade| &brigade.entries).map(|entry| &entry.order);
        let orders = entries.chain(outline.recipes.iter().map(|recipe| &recipe.order));
        let mut names = Vec::new();
        for order in orders {
            if is_theirs(order.prefix, order.unit) {
                names.push(("unit", order.unit));
            }
            if is_theirs(order.prefix, Slice::default()) {
                names.extend(order.options.iter().map(|&option| ("option", option)));
            }
        }
        let commanders =
            outline.commanders.iter().chain(outline.brigades.iter().flat_map(|brigade| &brigade.commanders));
        names.extend(commanders.map(|commander| ("leader", commander.name)));
        names.sort_small_by_key(|(_, name)| name.start);

        let (mut text, mut done) = (String::new(), 0);
        for (kind, name) in names {
            let written = stems(name.text);
            let rename = self.0.iter().find(|rename| rename.kind == kind && rename.from == written);
            if let Some(rename) = rename.filter(|_| name.start >= done) {
                text.extend([&source.text[done..name.start], &text::escaped(&rename.to)]);
                done = name.span().end;
                notes.push(format!("{} is now called {}", name.tidy(), rename.to));
            }
        }
        text.push_str(&source.text[done..]);
        Arc::new(match &source.conversion {
            Some(Conversion { places, .. }) => SourceFile::converted(
                &source.name,
                text,
                Conversion { places: places.clone(), origins: Vec::new(), saved: None },
            ),
            None => SourceFile::new(&source.name, text, source.encoding),
        })
    }
}

fn stems(name: &str) -> Vec<String> {
    without_unit(&text::stems(name)).to_vec()
}
