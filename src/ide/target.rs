//! What a name stands for, and the sheet that defines it.

use std::ptr;

use super::view::items;
use crate::model::{Item, Leader, Sheet, Unit};
use crate::source::{Name, Span};
use crate::syntax::ast::SectionKind;

#[derive(Clone, Copy)]
pub enum Target<'s> {
    Item(SectionKind, &'s Item),
    Unit(&'s Unit),
    Leader(&'s Leader),
    Sheet(&'s Sheet),
}

impl<'s> Target<'s> {
    pub fn rule(sheet: &'s Sheet, key: &str) -> Option<Self> {
        sheet.rules.get(key).map(|rule| Self::Item(SectionKind::SpecialRules, rule))
    }

    pub fn option(sheet: &'s Sheet, name: &str) -> Option<Self> {
        sheet.options.get(&Sheet::option_key(name)).map(|option| Self::Item(SectionKind::Options, option))
    }

    pub fn name(self) -> &'s Name {
        match self {
            Self::Item(_, item) => &item.name,
            Self::Unit(unit) => &unit.name,
            Self::Leader(leader) => &leader.name,
            Self::Sheet(sheet) => &sheet.name,
        }
    }

    /// Where its name stands in its home.
    pub fn span(self) -> Span {
        match self {
            Self::Item(_, item) => item.name_span,
            Self::Unit(unit) => Span { end: unit.row.name.end - usize::from(unit.row.has_footnote), ..unit.row.name },
            Self::Leader(leader) => leader.name_span,
            Self::Sheet(_) => Span::default(),
        }
    }

    /// Which of the sheets that `user` draws on defines it.
    pub fn home(self, user: &'s Sheet) -> &'s Sheet {
        let holds = |sheet: &&Sheet| match self {
            Self::Item(kind, item) => items(sheet, kind).iter().any(|held| ptr::eq(&**held, item)),
            Self::Unit(unit) => sheet.units.as_ptr_range().contains(&ptr::from_ref(unit)),
            Self::Leader(leader) => sheet.leaders.iter().any(|held| ptr::eq(&**held, leader)),
            Self::Sheet(named) => ptr::eq(*sheet, named),
        };
        drawn_on(user).into_iter().find(holds).unwrap_or(user)
    }
}

/// The sheets that its settings name.
pub fn named_by(sheet: &Sheet) -> impl Iterator<Item = &Sheet> {
    sheet.base.iter().map(|(_, base)| base).chain(&sheet.lender).chain(&sheet.allies).map(|named| &**named)
}

/// A sheet and all that it draws on, each once, and after those that it names.
pub fn drawn_on(sheet: &Sheet) -> Vec<&Sheet> {
    fn visit<'s>(sheet: &'s Sheet, found: &mut Vec<&'s Sheet>) {
        if !found.iter().any(|known| ptr::eq(*known, sheet)) {
            named_by(sheet).for_each(|named| visit(named, found));
            found.push(sheet);
        }
    }
    let mut found = Vec::new();
    visit(sheet, &mut found);
    found
}

pub fn is_built_in(sheet: &Sheet) -> bool {
    crate::source::BUILT_IN.contains(&(&*sheet.source.name, &*sheet.source.text))
}
