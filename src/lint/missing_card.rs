//! A sheet that stands alone has only part of a deck.

use crate::diagnostic::{Code, Problem};
use crate::model::{Rank, Sheet};
use crate::syntax::ast::SectionKind;
use crate::wording;

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    let missing: Vec<_> =
        Rank::deck().filter(|&rank| sheet.cards.iter().all(|card| card.rank != Some(rank))).map(Rank::name).collect();
    let is_partial_deck = !sheet.cards.is_empty() && sheet.cards.len() < Rank::deck().count();
    let heading = sheet.prefaces.iter().find(|preface| preface.kind == SectionKind::FateCards);
    let warn = |heading: &crate::model::Preface| {
        let help = format!(
            "Add a line for each, or build on a sheet that has them with \"Based on: allies\".\n{} - Its Name. Play this card in your fate phase.",
            missing[0]
        );
        Problem::new(
            Code::MissingCard,
            heading.heading,
            format!("This deck has no {}", wording::listed(&missing, "or")),
            help,
        )
    };
    heading.filter(|_| is_partial_deck && sheet.base.is_none() && !sheet.is_partial).map(warn).into_iter().collect()
}
