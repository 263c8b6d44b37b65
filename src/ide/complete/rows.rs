//! The rules in a row of a table.

use super::offer::{Completion, Completions, fitting, since};
use crate::ide::kind::Kind;
use crate::model::Sheet;
use crate::source::{Slice, text};
use crate::syntax::table::{Shape, Table, cell};
use crate::wording;

const CELL_ENDS: [char; 4] = ['\t', '|', ',', ';'];

/// `None` unless the cursor is in the row's list of rules.
pub fn rules(sheet: &Sheet, table: &Table<'_>, typed: Slice<'_>) -> Option<Completions> {
    let list = listed_so_far(table, typed)?;
    let begun = since(list, &CELL_ENDS);
    let begun = begun.part(begun.text.trim_start_matches(text::is_quote));
    let earlier: Vec<_> = cell::list(list.before(begun.start - list.start)).map(|name| text::key(name.text)).collect();
    let open =
        sheet.rules.iter().filter(|rule| !rule.is_army_wide && !earlier.iter().any(|key| key == rule.name.key()));
    let offers = fitting(begun, open, |rule| rule.name.as_str()).into_iter().map(|rule| {
        let gist = rule.sentences.first().map(|first| wording::clip(&first.text, 80));
        Completion::new(Kind::Rule, rule.name.as_str(), gist.unwrap_or_default())
    });
    Some(Completions::new(begun, offers))
}

/// From the start of the list to the cursor.
fn listed_so_far<'a>(table: &Table<'_>, typed: Slice<'a>) -> Option<Slice<'a>> {
    let columns = &table.header.columns;
    let column = columns.iter().position(|column| column.shape == Shape::List)?;
    let cursor = typed.after(typed.text.len()).span();
    let row = table.rows.iter().find(|row| row.span.touches(cursor));
    if let Some(cell) = row.map(|row| row.cells[column]).filter(|cell| cell.span().touches(cursor)) {
        return Some(typed.after(cell.start.saturating_sub(typed.start)));
    }
    // An unfinished row is not in the table. Its list starts after the numbers that the header puts first.
    let is_number = |shape| matches!(shape, Shape::Figures | Shape::Range | Shape::Count | Shape::Value);
    let wanted = columns[..column].iter().filter(|column| is_number(column.shape)).count();
    let words = typed.text.split(|c| text::is_space(c) || CELL_ENDS.contains(&c)).map(|word| typed.part(word));
    let numbers: Vec<_> = words.filter(|word| cell::is_numeric(word.text)).collect();
    let rest = typed.after(numbers.last()?.span().end - typed.start);
    // A name may have a number in it too.
    let is_there = numbers.len() == wanted || (numbers.len() > wanted && row.is_none() && !rest.trim().is_empty());
    Some(rest).filter(|rest| is_there && !rest.is_empty())
}
