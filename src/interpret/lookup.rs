//! From "Waterloo: Hussars + Elite" to a unit.

use std::sync::Arc;

use super::taking;
use super::unknown_unit::{ambiguous, unknown};
use crate::diagnostic::Problem;
use crate::model::{Sheet, Unit};
use crate::source::{Name, Slice, SourceFile};
use crate::syntax::reference::Order;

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
    let explain = |miss| match miss {
        Miss::Ambiguous(units) => Some(ambiguous(order, &units, source)),
        Miss::Unknown(home, name) => unknown(sheet, home, order, &name, source),
    };
    let (unit, ally) = find(sheet, order, prefer, source).map_err(|miss| Vec::from_iter(explain(miss)))?;
    Ok((taking::take(ally.map_or(sheet, |ally| ally), unit, order, source)?, ally))
}

/// The sheet whose options an entry of a list goes by, if it names any unit. `written` is its name with any prefix.
pub fn home<'s>(sheet: &'s Sheet, order: &Order<'_>, written: Slice<'_>) -> Option<&'s Sheet> {
    match find_written(sheet, order, Prefer::Own, written) {
        Ok((_, ally)) => Some(ally.map_or(sheet, |ally| ally)),
        Err(Miss::Ambiguous(_)) => Some(sheet),
        Err(Miss::Unknown(..)) => None,
    }
}

pub enum Miss<'s> {
    Ambiguous(Vec<&'s Unit>),
    /// With the sheet where the name was looked for.
    Unknown(&'s Sheet, Name),
}

/// The unit that an order names, before its options.
pub fn find<'s>(
    sheet: &'s Sheet,
    order: &Order<'_>,
    prefer: Prefer,
    source: &SourceFile,
) -> Result<Found<'s, &'s Unit>, Miss<'s>> {
    find_written(sheet, order, prefer, source.slice(order.name_span()))
}

fn find_written<'s>(
    sheet: &'s Sheet,
    order: &Order<'_>,
    prefer: Prefer,
    written: Slice<'_>,
) -> Result<Found<'s, &'s Unit>, Miss<'s>> {
    // A name may itself hold a colon.
    let whole = Name::new(written.text);
    let prefix = order
        .prefix
        .filter(|_| sheet.chain().all(|link| link.units_named(&whole).next().is_none()))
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

    let reference = links().find_map(|link| link.units_named(&name).filter(is_wanted).find(|unit| unit.is_reference()));
    let first = links()
        .map(|link| link.units_named(&name).filter(is_wanted).take(8).collect::<Vec<_>>())
        .find(|units| !units.is_empty());
    // "Krakus" for "Krakus (1813)". A recipe is read while the units are still being listed.
    let like = |link: &'s Sheet| {
        let units = link.names_like(name.stems()).iter().take(8).flat_map(|name| link.units_named(name));
        Some(units.filter(is_wanted).take(8).collect::<Vec<_>>()).filter(|units| !units.is_empty())
    };
    let first = first.or_else(|| links().filter(|_| prefer == Prefer::Own).find_map(like));
    let unit = match (reference, first.as_deref()) {
        (Some(reference), _) if prefer == Prefer::Reference => reference,
        (_, Some([only])) => only,
        (_, Some(several)) => {
            let is_one_name = several.iter().all(|unit| unit.name == several[0].name);
            // One heading may have all the words of another.
            let by_heading = several.iter().find(|unit| prefix.as_ref() == Some(&unit.group) && by_sheet.is_none());
            let chosen = by_heading.or_else(|| several.iter().find(|unit| unit.is_reference())).filter(|_| is_one_name);
            chosen.ok_or_else(|| Miss::Ambiguous(several.to_vec()))?
        }
        (_, None) => {
            // An ally's unit can be picked by its group too.
            let allied = sheet.allies.iter().filter(|_| prefix.is_some() && ally.is_none()).find_map(|ally| {
                Some((ally.chain().find_map(|link| link.units_named(&name).find(is_wanted))?, Some(ally)))
            });
            return allied.ok_or(Miss::Unknown(home, name));
        }
    };
    Ok((unit, ally))
}
