//! The sheets that a sheet builds on or borrows from.

use std::sync::Arc;

use super::edition;
use crate::diagnostic::{Code, Problem, did_you_mean};
use crate::model::{EditionSign, Sheet};
use crate::source::{BUILT_IN, Edition, Slice, text};
use crate::syntax::ast::{Outline, SectionKind};
use crate::syntax::setting::sheet_name::{is_path, unquoted};
use crate::syntax::setting::{Key, Setting};
use crate::wording;

/// A sheet with special rules and this many fate cards stands alone.
const CARDS_OF_A_WHOLE_SHEET: usize = 7;

pub enum Wanted<'a> {
    BuiltIn(&'static str),
    File(Slice<'a>),
}

impl Wanted<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(name) => name,
            Self::File(path) => path.text,
        }
    }
}

/// Loads a sheet. It fails with `None` where the fault is reported in the other file.
pub type Load<'l> = dyn FnMut(Wanted<'_>) -> Result<Arc<Sheet>, Option<Problem>> + 'l;

pub struct Bases {
    pub edition: &'static Edition,
    pub edition_sign: EditionSign,
    pub base: Option<(String, Arc<Sheet>)>,
    /// `Rules from:`
    pub lender: Option<Arc<Sheet>>,
    pub allies: Vec<Arc<Sheet>>,
    pub is_partial: bool,
    /// The name and text of the built-in sheet whose rules this one lacks, for `unknown-rule` to point to.
    pub built_in_rules: Option<(&'static str, &'static str)>,
}

impl Bases {
    /// Those of an edition's prelude.
    pub fn none(edition: &'static Edition) -> Self {
        let (base, lender, allies, built_in_rules) = Default::default();
        Self { edition, edition_sign: EditionSign::None, base, lender, allies, is_partial: false, built_in_rules }
    }
}

pub fn find(outline: &Outline<'_>, load: &mut Load<'_>, problems: &mut Vec<Problem>) -> Bases {
    let (mut base, mut lender, mut allies, mut is_partial) = (None, None, Vec::new(), false);
    let mut loaded = Vec::new();
    let mut stands_alone = is_whole(outline);
    for setting in &outline.settings {
        let names: Vec<_> = match setting.key {
            Key::BasedOn | Key::RulesFrom | Key::Allies => named_by(setting),
            Key::RollToClose => {
                let help = "Delete this line, or for a Fate of Battle roster add:\nGame: Fate of Battle";
                problems.push(Problem::new(
                    Code::WrongGame,
                    setting.line.span(),
                    "\"Roll to close\" is a setting of Fate of Battle",
                    help,
                ));
                continue;
            }
            _ => continue,
        };
        stands_alone |= setting.key != Key::Allies;
        for name in names {
            let sheet = wanted(setting, name).map_err(Some).and_then(&mut *load);
            loaded.extend(sheet.iter().map(|sheet| (Arc::clone(sheet), name.span())));
            match (sheet, setting.key) {
                (Ok(sheet), Key::BasedOn) => {
                    base = Some((if is_path(name.text) { name.tidy() } else { sheet.name.to_string() }, sheet))
                }
                (Ok(sheet), Key::RulesFrom) => lender = Some(sheet),
                (Ok(sheet), _) => allies.push(sheet),
                (Err(problem), _) => {
                    problems.extend(problem);
                    is_partial = true;
                }
            }
        }
    }
    let inherited = base.as_ref().map(|(_, base)| base).or(lender.as_ref()).map(|sheet| sheet.edition);
    let (edition, edition_sign) = edition::decide(outline, inherited, problems);
    problems.extend(loaded.iter().filter_map(|(other, at)| edition::mixed_editions(edition, "This sheet", other, *at)));
    let default = edition.default_base;
    if !stands_alone {
        base = load(Wanted::BuiltIn(default)).ok().map(|base| (default.to_owned(), base));
    }
    let built_in_rules = BUILT_IN.into_iter().find(|(name, _)| *name == default);
    Bases { edition, edition_sign, base, lender, allies, is_partial, built_in_rules }
}

fn named_by<'a>(setting: &Setting<'a>) -> Vec<Slice<'a>> {
    let mut names = setting.sheets();
    names.retain(|name| !matches!(&*text::key(name.text), "nothing" | "none"));
    names.into_iter().map(unquoted).collect()
}

/// The sheets that it names, but not as files.
pub fn bare_names<'a>(outline: &Outline<'a>) -> impl Iterator<Item = Slice<'a>> {
    outline.settings.iter().flat_map(named_by).filter(|name| !name.is_empty() && !is_path(name.text))
}

fn is_whole(outline: &Outline<'_>) -> bool {
    let count = |kind| {
        outline.sections.iter().filter(|section| section.kind == kind).map(|section| section.items.len()).sum::<usize>()
    };
    count(SectionKind::SpecialRules) > 0 && count(SectionKind::FateCards) >= CARDS_OF_A_WHOLE_SHEET
}

fn wanted<'a>(setting: &Setting<'_>, name: Slice<'a>) -> Result<Wanted<'a>, Problem> {
    let built_in = BUILT_IN.map(|(name, _)| name);
    if name.is_empty() {
        return Err(setting.bad_value("the name of a sheet"));
    } else if is_path(name.text) {
        return Ok(Wanted::File(name));
    }
    built_in.into_iter().find(|known| *known == text::key(name.text)).map(Wanted::BuiltIn).ok_or_else(|| {
        let written = wording::clip(&name.tidy(), 60);
        let help = format!(
            "{}\nFor a file of your own, give its whole name:\n{}: {written}.vfs",
            did_you_mean(name.text, "built-in sheets", built_in),
            setting.key.name()
        );
        Problem::new(Code::UnknownBase, name.span(), format!("There is no built-in sheet called \"{written}\""), help)
    })
}
