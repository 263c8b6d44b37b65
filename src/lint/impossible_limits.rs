//! Two limits that plainly no army can both keep.

use crate::diagnostic::{Code, Problem};
use crate::model::{Allowance, Bound, Catalogue, Limit, Quota, Sheet, Tally, Within};
use crate::wording;

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    let (catalogue, first_own) = (Catalogue::new(sheet), sheet.limits.len() - sheet.own_limits().len());
    let clash = |a: &Limit, b: &Limit| {
        let clashes = |a, b| is_ruled_out(a, b, &catalogue) || is_ruled_out(b, a, &catalogue);
        quotas(a, &catalogue).any(|a| quotas(b, &catalogue).any(|b| clashes(a, b)))
    };
    let warn = |at: usize| {
        let limit = &sheet.limits[at];
        let other = sheet.limits[..=at].iter().position(|other| clash(limit, other))?;
        let quoted = wording::clip(&sheet.limits[other].text, 200);
        let (message, help) = match other {
            _ if other == at => {
                ("No army can keep this limit".to_owned(), "Its least is more than its most. Change one.")
            }
            _ if other < first_own => (
                format!("No army can keep both this limit and the inherited \"{quoted}\""),
                "A sheet's limits are added to those of its base, and replace none. Change one of the two.",
            ),
            _ => {
                (format!("No army can keep both this limit and \"{quoted}\""), "Change one of the two, or take it out.")
            }
        };
        Some(Problem::new(Code::ImpossibleLimits, limit.span, message, help))
    };
    (first_own..sheet.limits.len()).filter_map(warn).collect()
}

/// Those that bind every army.
fn quotas<'l>(limit: &'l Limit, catalogue: &Catalogue<'_>) -> impl Iterator<Item = &'l Quota> {
    limit.restrictions.iter().filter(|it| it.when.is_none() && catalogue.lacking(it).is_none()).map(|it| &it.quota)
}

/// Whether what `least` asks for is more than `most` allows.
fn is_ruled_out(least: &Quota, most: &Quota, catalogue: &Catalogue<'_>) -> bool {
    let is_same_body = least.within == most.within;
    let in_every_brigade = |quota: &Quota| matches!(&quota.within, Within::Brigade(troops) if troops.is_every_unit());
    let is_more = match (&least.allowance, &most.allowance) {
        (Allowance::Fixed(asked), Allowance::Fixed(allowed)) => {
            let is_inside = in_every_brigade(least) && most.within == Within::Army;
            asked > allowed
                && (is_same_body || is_inside || (*allowed == 0 && in_every_brigade(most) && are_units(least)))
        }
        (Allowance::Share { over, under, of, .. }, Allowance::Share { over: top, under: bottom, of: whole, .. }) => {
            let is_strict = least.bound == Bound::Over || most.bound == Bound::Under;
            is_same_body && of == whole && over * bottom + i64::from(is_strict) > top * under
        }
        (Allowance::Share { over, .. }, Allowance::Fixed(0)) => *over > 0 && is_same_body,
        _ => false,
    };
    let is_part = || match (&least.tally, &most.tally) {
        (Tally::Number(few), Tally::Number(many)) | (Tally::Points(few), Tally::Points(many)) => {
            catalogue.are_among(few, many)
        }
        (few, many) => few == many,
    };
    matches!((least.bound, most.bound), (Bound::Least | Bound::Over, Bound::Most | Bound::Under))
        && is_more
        && is_part()
}

fn are_units(quota: &Quota) -> bool {
    quota.tally.troops().is_some_and(|troops| troops.are_units())
}
