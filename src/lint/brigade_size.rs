//! A brigade has too few units, or too many.

use crate::diagnostic::{Code, Problem};
use crate::model::{Brigade, Sheet};
use crate::wording::counted;

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    let (fewest, most) = (i64::from(sheet.core.brigade_size.0), i64::from(sheet.core.brigade_size.1));
    let warn = |brigade: &Brigade| {
        let size = brigade.size();
        let change = if size < fewest {
            format!("Add {}", counted(fewest - size, "unit"))
        } else {
            format!("Move {} out", counted(size - most, "unit"))
        };
        let help = format!(
            "{change}. If your club plays other sizes, end the list with:\nCORE RULES\nBrigade size: {}-{}",
            fewest.min(size),
            most.max(size)
        );
        Problem::new(
            Code::BrigadeSize,
            brigade.span,
            format!("This brigade has {}, and should have {fewest} to {most}", counted(size, "unit")),
            help,
        )
    };
    sheet
        .army
        .brigades
        .iter()
        .filter(|brigade| brigade.is_whole && !(fewest..=most).contains(&brigade.size()))
        .map(warn)
        .collect()
}
