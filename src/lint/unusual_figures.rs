//! A row has a recipe's values, but not its figures.

use super::help::if_meant;
use crate::diagnostic::{Code, Problem};
use crate::model::{Sheet, Unit};

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    let warn = |unit: &Unit| {
        let recipe = unit.recipe().filter(|recipe| recipe.gives.figures != unit.profile.figures)?;
        let usual = recipe.gives.figures.to_string();
        let message =
            format!("{} has {} figures, but is otherwise {recipe}, which has {usual}", unit.name, unit.profile.figures);
        let help =
            format!("Write:\n{}\n{}", sheet.source.line_with(unit.row.figures, &usual), if_meant(Code::UnusualFigures));
        Some(Problem::new(Code::UnusualFigures, unit.row.figures, message, help).suggesting(usual))
    };
    sheet.units.iter().filter_map(warn).collect()
}
