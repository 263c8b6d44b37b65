//! A hover as Markdown, in which the author's words stay words.

use lsp_types::{MarkupContent, MarkupKind};

use crate::ide::Hover;
use crate::wording;

pub fn hover(hover: &Hover, kind: MarkupKind) -> MarkupContent {
    let is_markdown = kind == MarkupKind::Markdown;
    let text = |words: &str| if is_markdown { escaped(words) } else { words.to_owned() };
    let title = if is_markdown { format!("**{}**", text(&hover.title)) } else { hover.title.clone() };
    let paragraphs = hover.paragraphs.iter().map(|paragraph| {
        let notes = paragraph.notes.iter().map(|note| format!("- {}", text(note)));
        wording::joined([text(&paragraph.text)].into_iter().chain(notes), "\n")
    });
    MarkupContent { kind, value: wording::joined([title].into_iter().chain(paragraphs), "\n\n") }
}

/// Some editors show the backslashes, so marks that are harmless inside a line get none.
fn escaped(words: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in words.char_indices() {
        let opens_list = at == 0 && matches!(c, '+' | '-') && words[1..].starts_with(' ');
        escaped.extend((opens_list || "\\`*_[]<>#~&|".contains(c)).then_some('\\'));
        escaped.push(c);
    }
    escaped
}
