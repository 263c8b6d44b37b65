//! A unit with the options that are bought for it. Each is judged on the unit with all the rest, so order does not matter.

use std::sync::Arc;

use super::offer_names::offers_named;
use super::option_errors::{Refusal, refused, unknown};
use super::options::{Terms, clash, effects_on, exclusion, recipe, terms, terms_after, withheld};
use crate::diagnostic::{Code, Problem};
use crate::model::{Audit, Item, Profile, Sheet, Unit};
use crate::small_sort::SmallSort;
use crate::source::{Slice, SourceFile, Span};
use crate::syntax::reference::Order;
use crate::{bounds, wording};

fn with_terms(sheet: &Sheet, unit: &Unit, taken: &[&Terms]) -> Unit {
    let recipe = recipe(unit, taken, Vec::new(), sheet.core.halves_round);
    let options = unit.options.iter().chain(taken.iter().map(|terms| &terms.option)).cloned().collect();
    Unit { profile: recipe.gives.clone(), options, audit: Audit::Built(Arc::new(recipe)), ..unit.clone() }
}

/// The unit with each one option that it may take.
pub fn variants(sheet: &Sheet, unit: &Unit) -> Vec<Unit> {
    let open = (0..sheet.offers.len()).filter_map(|index| terms(sheet, unit, index).ok());
    let built = open.map(|terms| with_terms(sheet, unit, &[&terms]));
    built.filter(|built| impossible(&unit.profile, &built.profile, Span::default()).is_none()).collect()
}

/// The unit with the order's options. An empty list of problems means that another error already covers it.
pub fn take(sheet: &Sheet, unit: &Unit, order: &Order<'_>, source: &SourceFile) -> Result<Unit, Vec<Problem>> {
    let (mut waiting, mut problems, mut is_sure) = (Vec::new(), Vec::new(), true);
    for (written, offer) in offers_named(sheet, &order.options[..order.options.len().min(2 * bounds::OPTIONS)]) {
        match offer {
            Some(index) => waiting.push((index, written)),
            None => {
                problems.extend((!sheet.is_partial).then(|| unknown(sheet, written, source, Item::is_for_units)));
                is_sure = false;
            }
        }
    }
    let (mut taken, mut built) = (Vec::<(Terms, Slice)>::new(), None);
    let built = loop {
        let (count, mut ineligible) = (taken.len(), Vec::new());
        for (index, written) in std::mem::take(&mut waiting) {
            let refuse =
                |refusal: Refusal| refused(&refusal, unit.name.as_str(), &sheet.offers[index], written, source);
            let earlier: Vec<_> = taken.iter().map(|(terms, _)| terms).collect();
            match terms_after(sheet, built.as_ref().unwrap_or(unit), index, &earlier) {
                Ok(_) if taken.iter().any(|(earlier, _)| earlier.index == index) => {
                    problems.push(refuse(Refusal::Repeated(None)))
                }
                Ok(terms) => {
                    let held = unit.options.iter().find_map(|held| exclusion(held, &terms.option));
                    let refusal = held.map(|sentence| Refusal::Ineligible(Some(sentence)));
                    problems.extend(
                        refusal.or_else(|| taken.iter().find_map(|(earlier, _)| clash(earlier, &terms))).map(refuse),
                    );
                    taken.push((terms, written));
                }
                Err(refusal @ Refusal::Ineligible(_)) => {
                    waiting.push((index, written));
                    ineligible.push(refuse(refusal));
                }
                Err(refusal) => problems.push(refuse(refusal)),
            }
        }
        taken.sort_small_by_key(|(terms, _)| terms.index);
        if taken.len() > 1 {
            taken =
                taken.iter().map(|(terms, written)| (beside_the_rest(sheet, unit, terms, &taken), *written)).collect();
        }
        let so_far = with_terms(sheet, unit, &taken.iter().map(|(terms, _)| terms).collect::<Vec<_>>());
        if waiting.is_empty() || taken.len() == count {
            problems.extend(ineligible);
            break so_far;
        }
        built = Some(so_far);
    };

    // "Reserve units cannot take this" bars the pair, whichever is taken first.
    let barred = |(terms, written): &(Terms, Slice)| {
        Some(refused(
            &Refusal::Ineligible(Some(withheld(sheet, &built, &terms.option)?)),
            unit.name.as_str(),
            &terms.option,
            *written,
            source,
        ))
    };
    problems.extend(taken.iter().filter_map(barred));
    if problems.is_empty() && is_sure {
        return impossible(&unit.profile, &built.profile, order.span()).map_or(Ok(built), |problem| Err(vec![problem]));
    }
    Err(problems)
}

/// The terms of one of `taken`, on a unit that has the rest: "1 point if it is elite" holds if Elite is bought with it.
fn beside_the_rest(sheet: &Sheet, unit: &Unit, terms: &Terms, taken: &[(Terms, Slice<'_>)]) -> Terms {
    let mut unit = unit.clone();
    for (other, _) in taken.iter().filter(|(other, _)| other.option.whole().name != terms.option.whole().name) {
        unit.options.push(Arc::clone(&other.option));
        unit.profile.rules.extend(other.grants.iter().cloned());
    }
    effects_on(sheet, &unit, &terms.option, terms.index)
}

pub fn impossible(before: &Profile, after: &Profile, at: Span) -> Option<Problem> {
    let values = |profile: &Profile| {
        [
            ("number of figures", 1, Some(profile.figures.min)),
            ("range", 1, profile.range.map(|range| (range.0 + 99).div_euclid(100))),
            ("Fire value", 1, profile.fire),
            ("Melee value", 1, Some(profile.melee)),
            ("Tenacity", 1, Some(profile.tenacity)),
            ("points cost", 0, Some(profile.points)),
        ]
    };
    let mut changed = values(after).into_iter().zip(values(before)).filter(|(after, before)| after != before);
    changed.find_map(|((name, least, value), _)| out_of_bounds(name, least, value?, at))
}

fn out_of_bounds(name: &str, least: i64, value: i64, at: Span) -> Option<Problem> {
    if value < least {
        let help = format!(
            "Leave out an option that lowers it, or end that option's sentence with \"to a minimum of {least}\"."
        );
        return Some(Problem::new(
            Code::ImpossibleValue,
            at,
            format!("These options take its {name} to {value}"),
            help,
        ));
    }
    let too_large = || {
        Problem::too_large(
            at,
            &format!("Its {name}, at {value},"),
            wording::thousands(bounds::NUMBER),
            "Leave out an option that raises it.",
        )
    };
    (value > bounds::NUMBER.into()).then(too_large)
}
