//! A line to the cells of a row.

use super::{Header, Separator, Shape, cell, spaced};
use crate::diagnostic::{Code, Problem};
use crate::source::{Slice, text};
use crate::syntax::grammar::{self, Rule};
use crate::syntax::{Line, heading, lines, paragraph};

/// The line's cells, if it has this separator.
pub fn split(line: Slice<'_>, separator: Separator) -> Option<Vec<Slice<'_>>> {
    let (mark, rule, line) = match separator {
        Separator::Tabs => ('\t', Rule::tab_cells, line),
        Separator::Pipes => ('|', Rule::pipe_cells, line.trim()),
        Separator::Commas => (',', Rule::comma_cells, line),
        Separator::Semicolons => (';', Rule::semicolon_cells, line),
        Separator::Spaces | Separator::Lines => return None,
    };
    let matched = grammar::parse(rule, Some(line).filter(|line| line.trim().text.contains(mark))?)?;
    Some(matched.parts.into_iter().map(|(_, cell)| lines::without_emphasis(cell.trim())).collect())
}

/// Cells set off by two or more spaces.
fn aligned(line: Slice<'_>) -> Vec<Slice<'_>> {
    line.text.split("  ").map(|cell| line.part(cell).trim()).filter(|cell| !cell.is_empty()).collect()
}

/// The cells of a row, or the fault in what is meant for one. `None` for a line that is no row at all.
pub fn read<'a>(line: &Line<'a>, header: &Header<'_>) -> Option<Result<Vec<Slice<'a>>, Problem>> {
    let by_spaces = || {
        let cells = aligned(line.content);
        let fits = cells.len() == header.columns.len()
            && cells.iter().zip(&header.columns).all(|(cell, column)| cell::fits(*cell, column.shape));
        if fits { Ok(cells) } else { spaced::cells(line.content, &header.columns) }
    };
    let delimited = [header.separator, Separator::Tabs, Separator::Pipes].into_iter().find_map(|separator| {
        let cells = split(line.padded, separator)?;
        let is_csv = matches!(separator, Separator::Commas | Separator::Semicolons);
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        let numbers = cells.iter().filter(|cell| cell::is_numeric(cell.text)).count();
        let is_text = paragraph::without_bullet(line.content).is_some() || heading::is_finished(line.content.text);
        (numbers >= 2 || (filled > 2 && numbers > 0 && !is_text) || (!is_csv && !is_text && filled > 2))
            .then_some(cells)
    });
    match delimited {
        Some(cells) => Some(placed(&cells, line.content, header).or_else(|problem| {
            // Word lines cells up with as many tabs as it takes, and sometimes with spaces.
            let is_tabbed = line.content.text.contains('\t') && cells.len() < header.columns.len();
            if is_tabbed { by_spaces().map_err(|_| problem) } else { Err(problem) }
        })),
        None if !line.content.text.contains(|c: char| c.is_ascii_digit()) => None,
        None => Some(by_spaces().map_err(|fault| fault.explain(line.content, &header.columns)))
            .filter(|read| read.is_ok() || resembles_row(line.content)),
    }
}

fn placed<'a>(cells: &[Slice<'a>], line: Slice<'a>, header: &Header<'_>) -> Result<Vec<Slice<'a>>, Problem> {
    let filled: Vec<_> = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
    let in_place: Vec<_> = header.positions.iter().filter_map(|&position| cells.get(position).copied()).collect();
    if filled.len() == header.columns.len() {
        return Ok(filled);
    }
    if in_place.len() == header.columns.len() && in_place.iter().filter(|cell| !cell.is_empty()).count() == filled.len()
    {
        return Ok(in_place);
    }
    if filled.len() > header.columns.len() {
        let advice = match header.separator {
            Separator::Commas => "Put quotes round a cell that holds a comma, or take out the extra cell.",
            _ => "Take out the extra cell, or move its words to a line of their own.",
        };
        let message = format!("This row has {} cells, and its header has {}", filled.len(), header.columns.len());
        let at = filled
            .iter()
            .zip(&header.columns)
            .position(|(cell, column)| !cell::fits(*cell, column.shape))
            .unwrap_or(header.columns.len());
        let label = header
            .columns
            .get(at)
            .map_or("no column for this".to_owned(), |column| format!("this is under {}", column.title));
        let help = format!(
            "{advice} The columns are:\n{}",
            text::joined(header.titles.iter().map(|title| title.tidy()), " | ")
        );
        return Err(Problem::new(Code::BadRow, filled[at].span(), message, help).labelled(label));
    }
    let at = filled
        .iter()
        .zip(&header.columns)
        .position(|(cell, column)| !cell::fits(*cell, column.shape))
        .unwrap_or(filled.len())
        .min(header.columns.len() - 1);
    let column = header.columns[at];
    let mut corrected: Vec<_> = filled.iter().map(|cell| cell::text(*cell)).collect();
    corrected
        .insert(at.min(corrected.len()), if column.shape == Shape::List { "-" } else { column.example }.to_owned());
    let message = format!(
        "This row has {} cells of {}: {} seems to be missing",
        filled.len(),
        header.columns.len(),
        column.title
    );
    let help = format!("Give every column a cell, with your own value for {}:\n{}", column.title, corrected.join("  "));
    Err(Problem::new(Code::BadRow, filled.get(at).unwrap_or(&line).span(), message, help))
}

fn is_year(word: &str) -> bool {
    word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Numbers side by side, or figures and a weapon, as prose does not have them.
pub fn resembles_row(line: Slice<'_>) -> bool {
    let words: Vec<_> = line.words().map(|word| word.text).take(60).collect();
    let is_value = |word: &str| cell::is_numeric(word) && !word.ends_with([',', '.']) && !is_year(word);
    let side_by_side = words.windows(2).any(|pair| {
        is_value(pair[0])
            && is_value(pair[1])
            && pair.iter().all(|word| word.len() < 3 && !cell::is_dash(word) || word.contains('/'))
    });
    let armed = words.windows(2).any(|pair| {
        let has_range = pair[1].starts_with('(')
            && cell::range(line.part(pair[1])).is_ok_and(|range| range.is_none() || pair[1].contains(text::is_quote));
        let has_figures = is_value(pair[0])
            && pair[0].len() <= 5
            && pair[0].trim_start_matches(text::is_dash).contains(text::is_dash)
            && heading::starts_in_capital(pair[1]);
        has_range || has_figures
    });
    let is_sentence =
        heading::small_words(line.text) > 3 || (heading::is_finished(line.text) && heading::small_words(line.text) > 0);
    let numbers = words.iter().filter(|word| is_value(word)).count();
    (side_by_side && (!is_sentence || numbers > 3)) || (!is_sentence && (armed || numbers > 3))
}
