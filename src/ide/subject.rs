//! Whatever can have a `Means:` line: a rule, an option, a card, the text above those, or an army limit.

use super::view::View;
use crate::interpret;
use crate::reader::Slot;
use crate::small_sort::SmallSort;
use crate::source::{SourceFile, Span};
use crate::standard::Genre;
use crate::syntax::ast::{self, Outline, Passage};
use crate::wording;

pub struct Subject<'v> {
    pub name: String,
    /// A limit has none.
    pub genre: Option<Genre>,
    pub span: Span,
    pub lines: Vec<Line>,
    pub slot: Slot<'v>,
}

/// One of its sentences.
pub struct Line {
    pub text: String,
    pub span: Span,
    pub is_bullet: bool,
    /// The place of the line that it stands under.
    pub lead_in: Option<usize>,
    /// It follows `Means:`.
    pub means: bool,
}

impl Line {
    fn of(text: &Passage<'_>, means: bool) -> Self {
        Self { text: text.tidy(), span: text.span(), is_bullet: false, lead_in: None, means }
    }
}

impl<'v> Subject<'v> {
    /// In order.
    pub fn all(source: &'v SourceFile, outline: &Outline<'_>) -> Vec<Self> {
        let mut all = Vec::new();
        for section in &outline.sections {
            if let Some(span) = section.preface.iter().map(|it| it.text.span()).reduce(Span::to) {
                let name = format!("The text under {}", section.heading.tidy());
                all.push(Self::of_item(source, name, Genre::Preface, span, &section.preface));
            }
            let genre = interpret::genre(section);
            let items = section.items.iter();
            all.extend(items.map(|item| Self::of_item(source, item.name.tidy(), genre, item.span(), &item.sentences)));
            all.extend(section.limits.iter().map(|limit| Self::of_limit(source, limit)));
        }
        all.sort_small_by_key(|subject| subject.span);
        all
    }

    fn of_item(source: &'v SourceFile, name: String, genre: Genre, span: Span, written: &[ast::Sentence<'_>]) -> Self {
        let line =
            |it: &ast::Sentence| Line { is_bullet: it.bullet, lead_in: it.lead_in, ..Line::of(&it.text, it.means) };
        let lines = written.iter().map(line).collect();
        Self { name, genre: Some(genre), span, lines, slot: Slot::of_item(source, written) }
    }

    fn of_limit(source: &'v SourceFile, limit: &ast::Limit<'_>) -> Self {
        let own = limit.lead_in.iter().chain([&limit.text]).map(|text| Line::of(text, false));
        Self {
            name: "An army limit".to_owned(),
            genre: None,
            span: limit.means.iter().map(Passage::span).fold(limit.text.span(), Span::to),
            lines: own.chain(limit.means.iter().map(|text| Line::of(text, true))).collect(),
            slot: Slot::of_limit(source, limit),
        }
    }

    /// The author's own, with each bullet on a new line.
    pub fn words(&self) -> String {
        let mut words = String::new();
        for line in self.lines.iter().filter(|line| !line.means) {
            words.extend([if line.is_bullet { "\n• " } else { " " }, &line.text]);
        }
        words.trim_start().to_owned()
    }

    /// What follows its `Means:`.
    pub fn means(&self) -> Option<String> {
        let sentences = self.lines.iter().filter(|line| line.means).map(|line| &line.text);
        Some(wording::joined(sentences, " ")).filter(|means| !means.is_empty())
    }

    /// The sentences that vfsheet goes by, each with the place among them of its lead-in.
    pub fn counted(&self) -> impl Iterator<Item = (&str, Option<usize>)> {
        let first = self.lines.iter().position(|line| line.means).unwrap_or(0);
        self.lines[first..].iter().map(move |line| (&*line.text, line.lead_in.and_then(|at| at.checked_sub(first))))
    }

    /// The "(2 points)" that stands with an option's name. It holds unless a `Means:` line gives a price.
    pub fn price_with_name(&self) -> Option<&str> {
        let first = self.lines.first().filter(|line| self.genre == Some(Genre::Option) && line.text.starts_with('('));
        first.map(|line| &*line.text)
    }
}

impl<'d> View<'d> {
    pub fn subjects(&self) -> Vec<Subject<'d>> {
        Subject::all(self.source, &self.outline)
    }

    /// The place among `subjects` of the one at the cursor, or else of one on its line.
    pub fn subject_at(&self, subjects: &[Subject<'_>], cursor: Span) -> Option<usize> {
        let touching = |span: Span| subjects.iter().position(|subject| subject.span.touches(span));
        touching(cursor).or_else(|| touching(self.source.line(self.source.line_of(cursor.start)).span()))
    }
}
