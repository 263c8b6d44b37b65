//! The check that tidying has changed no meaning.

use crate::syntax::ast::{Outline, Sentence};
use crate::syntax::table::cell;

/// Everything in an outline that has a meaning, without its positions.
pub fn fingerprint(outline: &Outline<'_>) -> Vec<String> {
    let headings = outline.groups.iter().filter_map(|group| group.heading);
    let settings = outline.settings.iter().chain(outline.sections.iter().flat_map(|section| &section.settings));
    let entries = outline.brigades.iter().flat_map(|brigade| &brigade.entries);
    let lines = (outline.title.into_iter().chain(headings))
        .chain(settings.map(|setting| setting.value))
        .chain(outline.recipes.iter().map(|recipe| recipe.name))
        .chain(entries.map(|entry| entry.line));

    let mut parts: Vec<_> = lines.map(cell::text).collect();
    for row in outline.tables.iter().chain(&outline.leaders).flat_map(|table| &table.rows) {
        parts.extend(row.cells.iter().copied().map(cell::text).chain([format!("{} {}", row.kind, row.group)]));
    }
    let meaning =
        |sentence: &Sentence| format!("{} {:?}", sentence.text.tidy().replace("\"\"", "\""), sentence.lead_in);
    for item in outline.sections.iter().flat_map(|section| &section.items) {
        parts.push(item.name.tidy());
        parts.extend(item.sentences.iter().map(meaning));
    }
    for limit in outline.sections.iter().flat_map(|section| &section.limits) {
        let passages = limit.lead_in.iter().chain([&limit.text]).chain(&limit.means);
        parts.extend(passages.map(|passage| passage.tidy().replace("\"\"", "\"")));
    }
    parts
}
