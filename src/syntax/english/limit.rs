//! The phrases of a limit on an army. Nothing here knows yet which troops are counted, or against what.

use super::lex::Ratio;
use crate::source::Span;
use crate::terms::Rounding;

#[derive(Clone, Debug)]
pub struct Phrase {
    pub part: Part,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Part {
    Signal(Signal),
    Amount(Amount),
    Troops(Mention),
    /// "other than militia"
    Except(Sorts),
    /// "than infantry"
    Than(Sorts),
    Holder(Holder),
    /// "of the army's points", or with `is_limit`, "of its points limit".
    Purse {
        is_limit: bool,
        owner: Option<Body>,
    },
    /// "for every 3 Line Infantry"
    Per {
        every: i64,
        of: Basis,
    },
    /// "in armies of 200 points or more"
    ArmySize(Option<Signal>, i64),
    Rounding(Rounding),
    Stray,
}

/// A word that shapes a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Can,
    Must,
    Not,
    Only,
    Most,
    Least,
    Over,
    Under,
    Exactly,
    Unique,
    Unlimited,
    More,
    AsMany,
    Be,
    /// "have", "take", "include"
    Field,
    Spend,
    Cost,
    Led,
    Needs,
    If,
    Unless,
    /// "it"
    It,
    /// "units of them"
    OfThem,
    /// "times", "copies"
    Times,
    /// "of any one", "the same"
    Same,
    InTotal,
    Apiece,
    Together,
    Mix,
    Separate,
    Both,
    With,
    As,
    And,
    But,
    Comma,
    /// A colon, a dash or a bracket.
    Break,
    Stop,
    Because,
    /// "these limits"
    TheseLimits,
    /// It only holds the sentence together.
    Glue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Count(i64),
    Range(i64, i64),
    Points(i64),
    Share(Ratio),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Determiner {
    A,
    /// "each", "any", "all"
    Each,
    /// "the", "its", "the army's"
    The,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub determiner: Option<Determiner>,
    /// "a brigade's units"
    pub owner: Option<Body>,
    pub sorts: Sorts,
}

#[derive(Clone, Debug, Default)]
pub struct Sorts {
    pub listed: Vec<Sort>,
    /// They are joined by "and", which may mean each of them.
    pub has_and: bool,
    pub except: Vec<Sort>,
    pub span: Span,
}

/// "allied cavalry units with the Guard rule"
#[derive(Clone, Debug, Default)]
pub struct Sort {
    pub noun: Option<Noun>,
    pub traits: Vec<Trait>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noun {
    Unit,
    Commander,
    ArmyCommander,
    DivisionCommander,
    BrigadeCommander,
}

#[derive(Clone, Debug)]
pub struct Trait {
    pub says: Says,
    pub is_negated: bool,
}

#[derive(Clone, Debug)]
pub enum Says {
    Allied,
    /// With each arm under its usual name.
    Words(String),
    Rule(String),
    Option(String),
}

/// "each brigade", "per army"
#[derive(Clone, Debug)]
pub struct Holder {
    pub body: Body,
    pub link: Option<Link>,
    pub determiner: Option<Determiner>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Per,
    In,
    Of,
}

#[derive(Clone, Debug)]
pub enum Body {
    Army,
    /// With no sorts, any brigade.
    Brigade(Sorts),
}

#[derive(Clone, Debug)]
pub enum Basis {
    Troops(Sorts),
    Brigades(Sorts),
    /// It does not say whose.
    Points,
    /// The points that the army may cost.
    Limit,
    /// With no sorts, on anything.
    Spent(Sorts),
}

impl Sort {
    /// "the Elite option"
    pub fn is_held(&self) -> bool {
        self.noun.is_none() && self.traits.iter().all(|it| matches!(it.says, Says::Rule(_) | Says::Option(_)))
    }
}

impl Phrase {
    pub fn is(&self, signals: &[Signal]) -> bool {
        matches!(&self.part, Part::Signal(signal) if signals.contains(signal))
    }
}
