//! The columns of both games' tables. A file is converted before it is known which game it is for.

use crate::syntax::table::{Schema, Shape, leaders};
use crate::{fate_of_battle, interpret};

pub const SCHEMAS: [&Schema; 2] = [&interpret::SCHEMA, &fate_of_battle::SCHEMA];

/// The shape under each title, if these titles head a table of units or of leaders.
pub fn shapes(titles: &[String]) -> Option<Vec<Option<Shape>>> {
    let shapes = SCHEMAS.map(|schema| titles.iter().map(|title| Some(schema.column(title)?.shape)).collect::<Vec<_>>());
    let known = |shapes: &Vec<Option<Shape>>| shapes.iter().flatten().count();
    let words: Vec<_> = titles.iter().map(String::as_str).filter(|title| !title.is_empty()).collect();
    let is_enough =
        |(shapes, schema): &(_, &Schema)| known(shapes) >= schema.fewest_columns || leaders::are_titles(&words, schema);
    let enough = shapes.into_iter().zip(SCHEMAS).filter(is_enough);
    enough.map(|(shapes, _)| shapes).rev().max_by_key(known)
}

pub fn is_title(words: &str) -> bool {
    SCHEMAS.iter().any(|schema| schema.column(words).is_some())
}

/// "Cavalry", with nothing else.
pub fn is_kind(words: &str) -> bool {
    SCHEMAS.iter().any(|schema| schema.bare_kind(words).is_some())
}

/// "Saxon cavalry".
pub fn names_kind(words: &str) -> bool {
    SCHEMAS.iter().any(|schema| schema.kind_in(words).is_some())
}
