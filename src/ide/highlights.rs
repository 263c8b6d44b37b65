//! What an editor should colour in a file.

use serde::Serialize;

use crate::small_sort::SmallSort;
use crate::source::Span;
use crate::syntax::table::NAME;
use crate::workspace::{self, Content, Document};

/// A stretch of text to colour. Its positions are counted as a [`Diagnostic`](crate::Diagnostic)'s are.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Highlight {
    /// `heading`, `setting`, `header`, `name` or `comment`.
    pub role: &'static str,
    /// The line where it starts.
    pub line: usize,
    /// The column where it starts.
    pub column: usize,
    /// The line where it ends.
    pub end_line: usize,
    /// The column just past it.
    pub end_column: usize,
    #[cfg(feature = "cli")]
    #[serde(skip)]
    pub(crate) span: Span,
}

/// The file's headings, settings, table headers, names and comments, in order, as the layout was read.
pub fn highlights(document: &Document) -> Vec<Highlight> {
    if matches!(document.content, Content::Unreadable) {
        return Vec::new();
    }
    let (source, mut spans) = (&document.source, Vec::new());
    let (outline, _) = workspace::outline(source, &mut Vec::new());
    let mut mark = |role: &'static str, span: Span| spans.push((span, role));

    let headings = outline.groups.iter().filter_map(|group| group.heading).chain(outline.title);
    let headings = headings.chain(outline.sections.iter().map(|section| section.heading));
    headings.chain(outline.brigades.iter().map(|brigade| brigade.line)).for_each(|line| mark("heading", line.span()));
    let settings = outline.settings.iter().chain(outline.sections.iter().flat_map(|section| &section.settings));
    settings.for_each(|setting| mark("setting", setting.line.span()));
    for table in outline.tables.iter().chain(&outline.leaders) {
        mark("header", table.header.span);
        table.rows.iter().filter_map(|row| table.cell(row, &NAME)).for_each(|name| mark("name", name.span()));
    }
    outline.recipes.iter().for_each(|recipe| mark("name", recipe.name.span()));
    outline.sections.iter().flat_map(|section| &section.items).for_each(|item| mark("name", item.name.span()));
    outline.comments.iter().for_each(|comment| mark("comment", comment.text.span()));
    outline.furniture.iter().for_each(|line| mark("comment", line.span()));

    spans.retain(|(span, _)| !span.is_empty());
    spans.sort_small();
    let highlight = |(span, role): (Span, _)| Highlight {
        role,
        line: source.line_of(span.start),
        column: source.column_of(span.start),
        end_line: source.line_of(span.end),
        end_column: source.column_of(span.end),
        #[cfg(feature = "cli")]
        span,
    };
    spans.into_iter().map(highlight).collect()
}
