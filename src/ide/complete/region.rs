//! The part of a file that a line is in.

use crate::ide::view::View;
use crate::syntax::ast::Section;
use crate::syntax::table::Table;

#[derive(Clone, Copy)]
pub enum Region<'v> {
    UnderTitle,
    Group,
    Table(&'v Table<'v>),
    Section(&'v Section<'v>),
    Brigade,
}

impl<'v> Region<'v> {
    /// Whichever was opened last above the line that starts at `start`.
    pub fn of(view: &'v View<'v>, start: usize) -> Self {
        let outline = &view.outline;
        let headings = outline.groups.iter().filter_map(|group| group.heading).map(|heading| heading.start);
        let first_prose = outline.groups.first().and_then(|group| group.prose.first()).map(|prose| prose.span().start);
        let is_first = |&prose: &usize| outline.tables.first().is_none_or(|table| prose < table.header.span.start);
        let groups = headings.chain(first_prose.filter(is_first)).map(|at| (at, Self::Group));
        let tables =
            outline.tables.iter().chain(&outline.leaders).map(|table| (table.header.span.start, Self::Table(table)));
        let sections = outline.sections.iter().map(|section| (section.heading.start, Self::Section(section)));
        let brigades = outline.brigades.iter().map(|brigade| (brigade.line.start, Self::Brigade));
        let opened = groups.chain(tables).chain(sections).chain(brigades).filter(|(at, _)| *at < start);
        let last = opened.max_by_key(|(at, _)| *at);
        let is_after_recipe = |at| outline.recipes.iter().any(|recipe| (at..start).contains(&recipe.name.start));
        match last.unwrap_or((0, Self::UnderTitle)) {
            (at, Self::UnderTitle | Self::Section(_)) if is_after_recipe(at) => Self::Group,
            (_, region) => region,
        }
    }
}
