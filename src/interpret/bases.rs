//! The sheets that a sheet builds on or borrows from.

use std::sync::Arc;

use crate::diagnostic::{Code, Problem, did_you_mean};
use crate::model::Sheet;
use crate::source::{BUILT_IN, Slice, text};
use crate::syntax::ast::{Outline, SectionKind};
use crate::syntax::setting::{Key, Setting};
use crate::wording;

/// A sheet with special rules and this many fate cards stands alone.
const CARDS_OF_A_WHOLE_SHEET: usize = 7;
const DEFAULT_BASE: &str = "allies";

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
    pub base: Option<(String, Arc<Sheet>)>,
    /// `Rules from:`
    pub lender: Option<Arc<Sheet>>,
    pub allies: Vec<Arc<Sheet>>,
    pub is_partial: bool,
    /// The name and text of the built-in sheet whose rules this one lacks, for `unknown-rule` to point to.
    pub built_in_rules: Option<(&'static str, &'static str)>,
}

pub fn find(outline: &Outline<'_>, load: &mut Load<'_>, problems: &mut Vec<Problem>) -> Bases {
    let mut bases = Bases { base: None, lender: None, allies: Vec::new(), is_partial: false, built_in_rules: None };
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
            match (wanted(setting, name).map_err(Some).and_then(&mut *load), setting.key) {
                (Ok(sheet), Key::BasedOn) => {
                    bases.base = Some((if is_path(name.text) { name.tidy() } else { sheet.name.to_string() }, sheet))
                }
                (Ok(sheet), Key::RulesFrom) => bases.lender = Some(sheet),
                (Ok(sheet), _) => bases.allies.push(sheet),
                (Err(problem), _) => {
                    problems.extend(problem);
                    bases.is_partial = true;
                }
            }
        }
    }
    if !stands_alone {
        bases.base = load(Wanted::BuiltIn(DEFAULT_BASE)).ok().map(|base| (DEFAULT_BASE.to_owned(), base));
    }
    bases.built_in_rules = BUILT_IN.into_iter().find(|(name, _)| *name == DEFAULT_BASE);
    bases
}

fn named_by<'a>(setting: &Setting<'a>) -> Vec<Slice<'a>> {
    let mut names = match setting.key {
        Key::BasedOn | Key::RulesFrom => vec![setting.value],
        Key::Allies => setting.names().collect(),
        _ => Vec::new(),
    };
    names.retain(|name| !matches!(&*text::key(name.text), "nothing" | "none"));
    names.into_iter().map(|name| name.part(name.text.trim_matches(text::is_quote))).collect()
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

fn is_path(name: &str) -> bool {
    const ENDINGS: [&str; 10] = ["vfs", "docx", "odt", "xlsx", "ods", "pdf", "csv", "tsv", "md", "txt"];
    let ending = name.rsplit_once('.').unwrap_or_default().1;
    name.contains(['/', '\\']) || ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending))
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
