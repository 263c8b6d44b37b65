//! From "Waterloo: Hussars + Elite" to a unit.

use std::sync::Arc;

use super::options;
use crate::diagnostic::{Code, Problem, did_you_mean, nearest};
use crate::model::{Sheet, Unit};
use crate::source::{Name, SourceFile, text};
use crate::syntax::reference::Order;
use crate::terms::State;
use crate::wording;

/// What a bare name means first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prefer {
    Own,
    Reference,
}

/// A unit, and the allied sheet that it belongs to if it is not this sheet's or a base's.
type Found<'s, U> = (U, Option<&'s Arc<Sheet>>);

/// The unit of an army list or a query. An empty list of problems means that another error already covers it.
pub fn order<'s>(sheet: &'s Sheet, order: &Order<'_>, source: &SourceFile) -> Result<Found<'s, Unit>, Vec<Problem>> {
    build(sheet, order, Prefer::Own, source)
}

pub fn build<'s>(
    sheet: &'s Sheet,
    order: &Order<'_>,
    prefer: Prefer,
    source: &SourceFile,
) -> Result<Found<'s, Unit>, Vec<Problem>> {
    let (unit, ally) = find(sheet, order, prefer, source).map_err(Vec::from_iter)?;
    Ok((options::take(ally.map_or(sheet, |ally| ally), unit, order, source)?, ally))
}

fn named<'s>(sheet: &'s Sheet, name: &Name) -> impl Iterator<Item = &'s Unit> + use<'s> {
    sheet.units_by_name.get(name).into_iter().flatten().map(|&at| &sheet.units[at])
}

fn find<'s>(
    sheet: &'s Sheet,
    order: &Order<'_>,
    prefer: Prefer,
    source: &SourceFile,
) -> Result<Found<'s, &'s Unit>, Option<Problem>> {
    // A name may itself hold a colon.
    let whole = Name::new(source.slice(order.name_span()).text);
    let prefix = order
        .prefix
        .filter(|_| sheet.chain().all(|link| named(link, &whole).next().is_none()))
        .map(|prefix| Name::new(prefix.text));
    let name = if prefix.is_some() || order.prefix.is_none() { Name::new(order.unit.text) } else { whole };

    let ally = prefix.as_ref().and_then(|prefix| sheet.allies.iter().find(|ally| ally.name == *prefix));
    let home = ally.map_or(sheet, |ally| ally);
    let by_sheet = prefix.as_ref().and_then(|prefix| home.chain().position(|link| link.name == *prefix));
    let is_wanted = |unit: &&Unit| {
        by_sheet.is_some()
            || prefix.as_ref().is_none_or(|prefix| prefix.stems().iter().all(|word| unit.group.stems().contains(word)))
    };
    let links = || home.chain().skip(by_sheet.unwrap_or(0));

    let reference = links().find_map(|link| named(link, &name).filter(is_wanted).find(|unit| unit.is_reference()));
    let first = links()
        .map(|link| named(link, &name).filter(is_wanted).take(8).collect::<Vec<_>>())
        .find(|units| !units.is_empty());
    let unit = match (reference, first.as_deref()) {
        (Some(reference), _) if prefer == Prefer::Reference => reference,
        (_, Some([only])) => only,
        (_, Some(several)) => {
            several.iter().find(|unit| unit.is_reference()).ok_or_else(|| Some(ambiguous(order, several, source)))?
        }
        (_, None) => {
            // An ally's unit can be picked by its group too.
            let allied =
                sheet.allies.iter().filter(|_| prefix.is_some() && ally.is_none()).find_map(|ally| {
                    Some((ally.chain().find_map(|link| named(link, &name).find(is_wanted))?, Some(ally)))
                });
            return allied.ok_or_else(|| unknown(sheet, home, order, &name, source));
        }
    };
    Ok((unit, ally))
}

/// The fewest words of its group's heading that tell `unit` from the others.
pub fn prefix_for(unit: &Unit, rivals: &[&Unit]) -> String {
    let is_its_own = |word: &&str| {
        let stems = text::stems(word);
        !stems.is_empty()
            && rivals.iter().filter(|rival| stems.iter().all(|stem| rival.group.stems().contains(stem))).count() == 1
    };
    let word =
        text::words(unit.group.as_str()).map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())).find(is_its_own);
    wording::capitalised(&word.unwrap_or(unit.group.as_str()).to_lowercase())
}

fn ambiguous(order: &Order<'_>, units: &[&Unit], source: &SourceFile) -> Problem {
    let choice =
        |unit: &&Unit| source.line_with(order.name_span(), &format!("{}: {}", prefix_for(unit, units), unit.name));
    let help = format!("Say which, with a word from its heading:\n{}", wording::joined(units.iter().map(choice), "\n"));
    Problem::new(
        Code::AmbiguousName,
        order.name_span(),
        format!("More than one unit is called {}", units[0].name),
        help,
    )
}

fn unknown(sheet: &Sheet, home: &Sheet, order: &Order<'_>, name: &Name, source: &SourceFile) -> Option<Problem> {
    let is_broken = |link: &Sheet| link.broken_rows.iter().take(1_000).any(|row| row.starts_with(name.key()));
    if sheet.is_partial || home.chain().any(is_broken) {
        return None;
    }
    let shown = wording::clip(name.as_str(), 60);
    let elsewhere: Vec<_> = home.chain().flat_map(|link| named(link, name)).take(8).collect();
    let allied = sheet.allies.iter().find(|ally| ally.chain().any(|link| named(link, name).next().is_some()));
    let names = || home.chain().flat_map(|link| &link.units).map(|unit| unit.name.as_str());
    let problem = |message: String, help: String| Problem::new(Code::UnknownUnit, order.name_span(), message, help);
    Some(match (order.prefix, allied) {
        (Some(prefix), _) if !elsewhere.is_empty() => {
            let message = format!("There is no {shown} under \"{}\"", wording::clip(&prefix.tidy(), 60));
            problem(message, ambiguous(order, &elsewhere, source).help)
        }
        (_, Some(ally)) => {
            let prefixed = format!("{}: {shown}", ally.name);
            problem(
                format!("{shown} belongs to an allied sheet"),
                format!("Name the sheet first:\n{}", source.line_with(order.name_span(), &prefixed)),
            )
            .suggesting(prefixed)
        }
        _ => {
            let message = format!("There is no unit called \"{shown}\"");
            if let Some(mended) = with_comma(home, name) {
                return Some(problem(
                    message,
                    format!("Put a comma before a state:\n{}", source.line_with(order.name_span(), &mended)),
                ));
            }
            let choices = did_you_mean(&shown, "units", names());
            match nearest(&shown, names()).first() {
                Some(&meant) => problem(message, format!("{choices}\n{}", source.line_with(order.name_span(), meant)))
                    .suggesting(meant),
                None => problem(message, choices),
            }
        }
    })
}

/// "Fusiliers in square" as "Fusiliers, in square".
fn with_comma(sheet: &Sheet, written: &Name) -> Option<String> {
    State::ALL.iter().find_map(|state| {
        let unit = Name::new(written.as_str().strip_suffix(state.name())?);
        sheet.chain().any(|link| named(link, &unit).next().is_some()).then(|| format!("{unit}, {}", state.name()))
    })
}
