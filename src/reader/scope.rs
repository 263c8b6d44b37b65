//! What every pass may know of the item being read, and the one place where a guess is made.

use std::cell::RefCell;

use crate::diagnostic::Problem;
use crate::source::{Name, SourceFile, Span, text};
use crate::syntax::ast::SectionKind;

/// Where an item stands.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub source: &'a SourceFile,
    pub section: SectionKind,
    pub item: &'a Name,
    /// It is a rule that every unit has, so "infantry" in it are the sheet's own.
    pub is_army_wide: bool,
}

/// Some words, and how they may be taken. Each reading ends a sentence that starts with the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub at: Span,
    pub likely: &'static str,
    pub other: Option<&'static str>,
    /// The author is told even if no other reading works.
    pub stands_alone: bool,
}

impl Doubt {
    /// One with no other reading to offer.
    pub fn alone(at: Span, likely: &'static str) -> Self {
        Self { at, likely, other: None, stands_alone: true }
    }
}

pub const THIS_UNIT: &str = "means this unit";
const THE_ENEMY: &str = "means the enemy";
pub const COLOUR: &str = "changes nothing";
pub const JUDGED: &str = "is a condition for the players to judge";

pub struct Scope<'a> {
    pub source: &'a SourceFile,
    pub item: &'a Name,
    pub is_army_wide: bool,
    section: SectionKind,
    /// The doubt that this reading settles the other way.
    flipped: Option<Doubt>,
    doubts: RefCell<Vec<Doubt>>,
    sides: RefCell<Vec<(Span, bool)>>,
    warnings: RefCell<Vec<Problem>>,
}

impl<'a> Scope<'a> {
    pub fn new(Place { source, section, item, is_army_wide }: Place<'a>, flipped: Option<Doubt>) -> Self {
        Self {
            source,
            section,
            item,
            is_army_wide,
            flipped,
            doubts: RefCell::default(),
            sides: RefCell::default(),
            warnings: RefCell::default(),
        }
    }

    /// Whether the likely reading holds. It is no doubt if the other comes to the same, or to nothing.
    pub fn pick(&self, at: Span, [likely, other]: [&'static str; 2]) -> bool {
        self.note(Doubt { at, likely, other: Some(other), stands_alone: false })
    }

    /// Like `pick`, for a guess that is worth telling even if it is the only one that works.
    pub fn guess(&self, at: Span, [likely, other]: [&'static str; 2]) -> bool {
        self.note(Doubt { at, likely, other: Some(other), stands_alone: true })
    }

    /// A guess with no other reading to offer.
    pub fn assume(&self, at: Span, likely: &'static str) {
        self.note(Doubt::alone(at, likely));
    }

    /// Whether a name with no side is the enemy's. A later clause that shares the name keeps to the first pick.
    pub fn pick_enemy(&self, at: Span, is_likely: bool) -> bool {
        let earlier = self.sides.borrow().iter().find(|(name, _)| *name == at).map(|&(_, is_likely)| is_likely);
        self.sides.borrow_mut().extend(earlier.is_none().then_some((at, is_likely)));
        let is_likely = earlier.unwrap_or(is_likely);
        is_likely == self.pick(at, if is_likely { [THE_ENEMY, THIS_UNIT] } else { [THIS_UNIT, THE_ENEMY] })
    }

    fn note(&self, doubt: Doubt) -> bool {
        let mut doubts = self.doubts.borrow_mut();
        if !doubts.contains(&doubt) {
            doubts.push(doubt);
        }
        // A repair may have taken some of the words away.
        let is_flipped =
            |it: Doubt| it.other == doubt.other && it.at.start < doubt.at.end && doubt.at.start < it.at.end;
        !self.flipped.is_some_and(is_flipped)
    }

    /// It counts only if the sentence is understood.
    pub fn warn(&self, warning: Problem) {
        self.warnings.borrow_mut().push(warning);
    }

    /// Those since it was last asked.
    pub fn take_notes(&self) -> (Vec<Doubt>, Vec<Problem>) {
        (self.doubts.take(), self.warnings.take())
    }

    pub fn is_option(&self) -> bool {
        self.section == SectionKind::Options
    }

    pub fn is_card(&self) -> bool {
        self.section == SectionKind::FateCards
    }

    pub fn is_rule(&self) -> bool {
        !self.is_option() && !self.is_card()
    }

    pub fn text(&self, span: Span) -> String {
        self.source.slice(span).tidy()
    }

    /// The item's name, in the singular, less a final word that only means "unit".
    pub fn own_words(&self) -> &[String] {
        match self.item.stems() {
            [name @ .., last]
                if !name.is_empty()
                    && matches!(&**last, "unit" | "battalion" | "regiment" | "squadron" | "battery") =>
            {
                name
            }
            whole => whole,
        }
    }

    pub fn has_own_name(&self, words: &str) -> bool {
        let (words, name) = (text::stems(words), self.own_words());
        !name.is_empty() && words.windows(name.len()).any(|run| run == name)
    }

    pub fn names_item(&self, span: Span) -> bool {
        self.has_own_name(self.source.slice(span).text)
    }
}
