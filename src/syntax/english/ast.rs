//! The phrases of a rule sentence. Nothing here knows yet which unit a phrase is about.

use std::rc::Rc;

use super::lex::Ratio;
use crate::logic::Logic;
use crate::source::Span;
use crate::terms::{Arm, AttackKind, Length, Quantity, Rounding, State};

/// The phrases between two commas or conjunctions.
#[derive(Clone, Debug)]
pub struct Segment {
    /// What joins it to the segment before.
    pub joiner: Joiner,
    /// There is a comma before its conjunction.
    pub is_set_off: bool,
    pub phrases: Vec<Phrase>,
}

/// In rising order of how firmly it parts two clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Joiner {
    None,
    Comma,
    Colon,
    And,
    Or,
    Bracket,
    But,
    Stop,
    Price,
}

#[derive(Clone, Debug)]
pub struct Phrase {
    /// Shared, since one phrase may belong to several clauses.
    pub part: Rc<Part>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Part {
    Verb(Verb),
    Particle(Particle),
    Amount(Figure),
    Bound(Limit, Figure),
    /// "instead of 1"
    Replaced,
    Rounding(Rounding),
    Measure(Measure),
    Mention(Link, UnitPhrase),
    /// The names in "the open order and skirmishers rules".
    Rules(Span),
    Exchange {
        old: Span,
        new: Span,
    },
    Die {
        count: i64,
        sides: i64,
    },
    /// "before it fights"
    Before(Claims),
    /// "if …", "unless …", "except …"
    Condition(Claims),
    /// "in line", "within 6""
    Circumstance(Says),
    Aside(Vec<Segment>),
    /// "this bonus"
    Anaphor,
    /// The words in "the players apply (…)".
    ByHand(Span),
    /// "counts as 2 units"
    AsUnits(Figure),
    /// "up to 5 units can lend support to it"
    MostSupports(Figure),
    /// An article.
    Filler,
    /// A remark, a reason or an example.
    Colour,
    /// A comma inside a clause.
    Pause,
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Be,
    Have,
    Get,
    Give,
    Become,
    Use,
    Make,
    Roll,
    Apply,
    Lost,
    Add,
    Subtract,
    Increase,
    Reduce,
    Gain,
    Remove,
    Halve,
    Double,
    Triple,
    Multiply,
    Divide,
    Reroll,
    Ignore,
    Save,
    Need,
    Suffer,
    Suffered,
    Inflict,
    Inflicted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Particle {
    Can,
    Must,
    Choose,
    Not,
    Only,
    More,
    Less,
    Harder,
    Easier,
    Instead,
    Otherwise,
    IfSo,
    Nothing,
    Free,
    InTotal,
    HowTo,
    ThatPhase,
    FirstTime,
    Once,
    Following,
    Combine,
    Available,
    Player,
    PerSupport,
    PerArmy,
    PerBrigade,
    /// The "for each" of "for each hit".
    PerLoss,
    /// "per battalion", which only a price can be.
    PerUnit,
    UntilRallied,
    Passed,
    Rout,
}

/// The preposition before a phrase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Link {
    #[default]
    None,
    To,
    Of,
    For,
    From,
    By,
    At,
    On,
    With,
    As,
    Against,
    In,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Most,
    Least,
    Over,
    Under,
}

/// A number with the words round it: "by 2"", "+1", "each 6", "5 or more", "half".
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub link: Link,
    /// +1 or -1.
    pub sign: Option<i64>,
    pub number: Ratio,
    pub form: Form,
    pub unit: Option<Measured>,
    /// The numbers after the first in "1, 2 or 3" and "1-3".
    pub others: Vec<i64>,
    pub or_more: bool,
    /// "for each 6"
    pub is_counted: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Plain,
    Fraction,
    /// Written as the faces of a die: "6s", "each 6", "5+", "1 or 2".
    Faces,
    /// "the first", "the first two"
    First,
    /// The "an" of "an extra die".
    Article,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measured {
    Inches,
    Points,
}

/// "its Fire and Melee values", "failed hit rolls", "against enemy fire".
#[derive(Clone, Debug, Default)]
pub struct Measure {
    pub link: Link,
    pub owner: Option<UnitPhrase>,
    pub every: bool,
    /// "failed" is `false`.
    pub succeeded: Option<bool>,
    /// "flank attacks" is `true`, "frontal attacks" `false`.
    pub in_flank: Option<bool>,
    pub nouns: Vec<Noun>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noun {
    Quantity(Quantity),
    /// "Fire", "Melee": the value if the clause has no other quantity, or else the kind of attack.
    Kind(AttackKind),
    /// "melee attacks": the kind of attack, and seldom its dice.
    Attacks(Option<AttackKind>),
    /// "melee rolls"
    Rolls(AttackKind),
    Shots,
    Hits,
    Misses,
    /// "is hit", "to be hit": the hit rolls of the other unit.
    BeHit,
    Morale,
    /// "the roll", "that test": a card's timing says which.
    ThatRoll,
    /// "a point of Melee"
    Point,
}

#[derive(Clone, Debug)]
pub struct UnitPhrase {
    pub head: Head,
    /// "up to two units"
    pub count: Option<i64>,
    pub is_singular: bool,
    pub facts: Says,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    This,
    It,
    They,
    Enemy,
    Attacker,
    Target,
    Friend,
    Supported,
    Supporter,
    Brigade,
    /// "a unit", "cavalry": its place in the clause tells whose it is.
    Unsided,
}

/// Words that the grammar does not know.
#[derive(Clone, Copy, Debug)]
pub struct OpenWords {
    pub span: Span,
    pub subject: Subject,
    /// One of them that is a slip for a word of conditions.
    pub slip: Option<Span>,
    /// They hold a number, a state or a negation, so no reading may leave them out.
    pub must_stay: bool,
}

impl OpenWords {
    pub fn table_top(span: Span) -> Self {
        Self { span, subject: Subject::TableTop, slip: None, must_stay: true }
    }
}

/// What open words speak of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Terrain, weather, time, nearby friends or the unit's past; or whatever the author leaves to the players.
    TableTop,
    /// Something that a query could answer, so they are more likely a condition that was not understood.
    Game,
    Unknown,
}

pub type Claims = Logic<Claim>;
pub type Says = Logic<Predicate>;

#[derive(Clone, Debug)]
pub enum Claim {
    /// Without a subject in "when charging".
    About {
        subjects: Option<Logic<UnitPhrase>>,
        says: Says,
        span: Span,
    },
    Brigade {
        every: bool,
        says: Says,
        span: Span,
    },
    DieShows {
        sides: i64,
        faces: Figure,
    },
    Chosen,
    Judged(OpenWords),
    /// What a die is rolled for: "for each unit that arrives".
    ForEach(OpenWords),
    /// "A and B or C"
    Mixed(Span),
}

#[derive(Clone, Debug)]
pub enum Predicate {
    Kind(AttackKind),
    State(State),
    Supported,
    MainAttacker,
    /// No further than, or with `inclusive` false, closer than.
    Within {
        length: Length,
        inclusive: bool,
        of: Option<Box<UnitPhrase>>,
    },
    /// Outside the front arc of `of`, or of whoever is attacked.
    InFlank {
        of: Option<Box<UnitPhrase>>,
        says_front: bool,
    },
    Testing(Quantity),
    AnyHit(Span),
    Acts(Box<Act>),
    IsA(Box<UnitPhrase>),
    Against(Box<UnitPhrase>),
    Category {
        words: String,
        /// The arm that it may share with a later one: "light" in "light or heavy cavalry".
        shared_arm: Option<Arm>,
        written: OpenWords,
    },
    HasRules(Span),
    HasOwnRule,
    Place(OpenWords),
    HasLosses,
    /// It loses the melee, or with `false`, its opponent does.
    Beaten(bool),
    /// "is part of a brigade that has only these"
    InBrigadeOf(Box<UnitPhrase>),
    /// The arm that "gunners" or "a squadron" is of. It tells one enemy from another, and says nothing of this unit.
    ImpliedArm(Arm),
    /// "A and B or C"
    Mixed(Span),
}

/// "charges infantry in the flank", "is shot at by artillery"
#[derive(Clone, Debug)]
pub struct Act {
    pub deed: Deed,
    pub passive: bool,
    pub other: Option<UnitPhrase>,
    pub manner: Vec<Says>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Charge,
    Attack(Option<AttackKind>),
    /// Either side of a melee.
    Fight,
    FightBack,
    Outflank,
    Defend,
    Support,
}
