//! A table's header: what it lists, and the order of its columns.

use super::{Column, Header, NAME, Schema, Separator, row};
use crate::diagnostic::{Code, Problem, nearest};
use crate::source::{Slice, Span, text};
use crate::syntax::{Line, heading};

const NAME_HEADINGS: [&str; 5] = ["unit", "units", "name", "type", "troops"];
const MOST_TITLE_WORDS: usize = 9;

/// A line, or a run of lines, that is meant for a header.
pub struct Attempt<'a> {
    pub lines: usize,
    pub kind: Option<usize>,
    pub header: Header<'a>,
    unknown: Vec<Slice<'a>>,
}

impl Schema {
    fn column(&self, title: &str) -> Option<&'static Column> {
        let key = text::key(title);
        self.columns.iter().find(|column| column.aliases.contains(&key.as_str()))
    }

    fn kind_of_word(&self, word: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| {
            kind.eq_ignore_ascii_case(word) || kind.strip_suffix('s').is_some_and(|one| one.eq_ignore_ascii_case(word))
        })
    }

    fn kind_in(&self, title: &str) -> Option<usize> {
        letter_runs(title).filter_map(|word| self.kind_of_word(word)).last()
    }

    /// "CAVALRY" or "Cavalry units", with nothing else on the line.
    pub(super) fn bare_kind(&self, line: &str) -> Option<usize> {
        let mut words = text::words(line.strip_suffix(':').unwrap_or(line));
        let kind = self.kind_of_word(words.next()?).filter(|_| heading::starts_in_capital(line))?;
        words.all(|word| word.eq_ignore_ascii_case("units")).then_some(kind)
    }

    fn heads_names(&self, title: &str) -> bool {
        letter_runs(title).take(5).any(|word| {
            self.kind_of_word(word).is_some() || NAME_HEADINGS.iter().any(|known| known.eq_ignore_ascii_case(word))
        })
    }
}

fn letter_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty())
}

pub fn attempt<'a>(lines: &[Line<'a>], schema: &Schema) -> Option<Attempt<'a>> {
    let line = lines.first()?;
    let content = line.content;
    // Most lines are prose, and are turned away here.
    let could_be_delimited = || content.text.contains(['\t', '|']) || content.text.matches([',', ';']).count() > 4;
    if content.text.len() > 400
        || content.text.ends_with(',')
        || !(schema.heads_names(content.text) || could_be_delimited())
    {
        return None;
    }
    if heading::is_finished(content.text) && heading::small_words(content.text) > 0 {
        return None;
    }
    let delimited = [Separator::Tabs, Separator::Pipes, Separator::Semicolons, Separator::Commas].into_iter().find_map(
        |separator| {
            let cells = row::split(line.padded, separator)?;
            classify(&cells, separator, content.span(), 1, schema)
                .filter(|found| found.unknown.iter().all(|title| titles(*title, schema).len() < 2))
        },
    );
    delimited
        .or_else(|| {
            let found = classify(&titles(content, schema), Separator::Spaces, content.span(), 1, schema)?;
            found.unknown.iter().all(|title| heading::small_words(title.text) == 0).then_some(found)
        })
        .or_else(|| one_cell_a_line(lines, schema))
}

/// Splits a header that has only spaces: each column's heading, and each run of other words.
fn titles<'a>(line: Slice<'a>, schema: &Schema) -> Vec<Slice<'a>> {
    let words: Vec<_> = line.words().collect();
    let keys: Vec<_> = words.iter().map(|word| text::key(word.text)).collect();
    let run = |from: Slice, to: Slice| line.part(&line.text[from.start - line.start..to.span().end - line.start]);
    let (mut titles, mut at, mut in_unknown_run) = (Vec::<Slice>::new(), 0, false);
    while at < words.len() {
        let (mut key, mut longest) = (String::new(), None);
        for (end, next) in keys.iter().enumerate().skip(at).take(MOST_TITLE_WORDS) {
            key.push_str(next);
            let mut aliases = schema
                .columns
                .iter()
                .flat_map(|column| column.aliases)
                .filter(|alias| alias.starts_with(&key))
                .peekable();
            if aliases.peek().is_none() {
                break;
            }
            longest = if aliases.any(|alias| *alias == key) { Some(end) } else { longest };
        }
        let end = longest.unwrap_or(at);
        match titles.last_mut().filter(|_| longest.is_none() && in_unknown_run) {
            Some(last) => *last = run(*last, words[at]),
            None => titles.push(run(words[at], words[end])),
        }
        (at, in_unknown_run) = (end + 1, longest.is_none());
    }
    titles
}

fn one_cell_a_line<'a>(lines: &[Line<'a>], schema: &Schema) -> Option<Attempt<'a>> {
    if !heading::has_at_most(4, lines[0].content.text) {
        return None;
    }
    let titles =
        lines[1..].iter().take(schema.columns.len()).take_while(|line| schema.column(line.content.text).is_some());
    let cells: Vec<_> = lines[..1].iter().chain(titles).map(|line| line.content).collect();
    classify(&cells, Separator::Lines, cells[0].span().to(cells[cells.len() - 1].span()), cells.len(), schema)
}

fn classify<'a>(
    cells: &[Slice<'a>],
    separator: Separator,
    span: Span,
    lines: usize,
    schema: &Schema,
) -> Option<Attempt<'a>> {
    let header = Header { span, separator, columns: Vec::new(), titles: Vec::new(), positions: Vec::new() };
    let mut found = Attempt { lines, kind: None, header, unknown: Vec::new() };
    for (position, &title) in cells.iter().enumerate().filter(|(_, title)| !title.is_empty()) {
        let may_head_names = !found.header.columns.contains(&&NAME)
            && (schema.heads_names(title.text) || found.header.columns.is_empty());
        match schema.column(title.text).or(may_head_names.then_some(&NAME)) {
            Some(column) if !found.header.columns.contains(&column) => {
                found.kind = if column == &NAME { schema.kind_in(title.text) } else { found.kind };
                found.header.columns.push(column);
                found.header.titles.push(title);
                found.header.positions.push(position);
            }
            _ => found.unknown.push(title),
        }
    }
    let known = found.header.columns.iter().filter(|&&column| column != &NAME).count();
    let unknown_words: usize = found.unknown.iter().map(|title| title.words().count()).sum();
    let is_sure = known > schema.fewest_columns + 1
        || (found.kind.is_some() && !heading::starts_in_lower_case(found.header.titles[0].text));
    (known >= schema.fewest_columns && unknown_words * 2 <= known.max(2) + 1 && is_sure).then_some(found)
}

impl Attempt<'_> {
    /// What keeps it from being a header. `kind` may have come from a bare "CAVALRY" above.
    pub fn fault(&self, kind: Option<usize>, schema: &Schema) -> Option<Problem> {
        let missing: Vec<_> =
            schema.columns.iter().filter(|column| column.required && !self.header.columns.contains(column)).collect();
        let lead = self.header.columns.iter().position(|&column| column == &NAME).map(|at| self.header.titles[at]);
        let lead = lead.filter(|_| kind.is_some()).map(Slice::tidy);
        let (span, message) = match (self.unknown.first(), missing.first()) {
            (Some(title), _) if schema.column(title.text).is_some() => {
                (title.span(), format!("This table has two {} columns", title.tidy()))
            }
            (Some(title), _) => {
                let meant = nearest(title.text, missing.iter().map(|column| column.title));
                let hint = meant.first().map(|meant| format!(": did you mean {meant}?")).unwrap_or_default();
                (title.span(), format!("A table has no column called \"{}\"{hint}", title.tidy()))
            }
            (None, Some(_)) => (
                self.header.span,
                format!("This table has no {} column", text::listed(missing.iter().map(|column| column.title), "or")),
            ),
            (None, None) if lead.is_none() => (
                self.header.span,
                format!("This header does not say whether it lists {}", text::listed(schema.kinds, "or")),
            ),
            (None, None) => return None,
        };
        let wanted = schema.columns.iter().filter(|column| column.required || self.header.columns.contains(column));
        let lead = lead.unwrap_or_else(|| format!("{} UNITS", schema.kinds[0].to_uppercase()));
        let help = format!(
            "Give the table these columns, in any order:\n{lead}  {}",
            text::joined(wanted.map(|column| column.title), "  ")
        );
        Some(Problem::new(Code::BadHeader, span, message, help))
    }
}
