//! What the lowering knows of an item so far, and the types that its parts hand to one another.

use super::fault::{Fault, Lowered, Needed};
use super::names::{Names, listed, unknown};
use super::tree::{Node, Rule};
use crate::logic::Logic;
use crate::model::{Condition, Effect, Fact, Party, Test};
use crate::source::Name;
use crate::terms::{Quantity, Role};

/// What a text belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    Rule,
    /// A rule that every unit has, so "infantry" in it are the sheet's own.
    ArmyRule,
    Option,
    Card,
    /// The text under a heading of options, cards or rules, above the first of them.
    Preface,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    Test(Test),
    /// The other unit was called "its target" or "its attacker", which gives this unit a role.
    Implies(Role),
}

pub type Claims = Logic<Claim>;

pub fn claim(test: Test) -> Claims {
    Logic::Is(Claim::Test(test))
}

pub fn fact(party: Party, fact: Fact) -> Claims {
    claim(Test::Is(party, fact))
}

pub fn both(one: Claims, other: Claims) -> Claims {
    Logic::all(vec![one, other])
}

/// A unit, and what the words for it say about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Who {
    pub party: Party,
    pub when: Claims,
}

impl Who {
    pub const THIS: Self = Self { party: Party::This, when: Logic::ALWAYS };

    pub fn does(&self, effect: Effect) -> Part {
        Part { subject: self.party, effect, when: self.when.clone(), price: None }
    }
}

/// A subject that a later pronoun may stand for, such as "friendly cavalry".
#[derive(Clone)]
pub struct Antecedent {
    pub who: Who,
    /// It would be called "it", and not "they".
    pub is_one: bool,
    /// The pronoun could also be the unit that has the item.
    pub is_unclear: bool,
}

/// One effect of a clause, with the conditions of that clause alone.
#[derive(Clone, Debug)]
pub struct Part {
    pub subject: Party,
    pub effect: Effect,
    pub when: Claims,
    pub price: Option<Price>,
}

impl Part {
    /// Whether its effect could be for shooting or for melee, as a bonus to hit can.
    pub fn suits_either_attack(&self) -> bool {
        self.effect.quantity().is_some_and(|it| it.role().is_some() && it.kind().is_none())
    }
}

/// How an option's price was given. Two that hold for one unit do not simply add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Price {
    WithName,
    Stated,
    /// "Cavalry cost 2 points more."
    Further,
}

/// When a card is played.
#[derive(Clone)]
pub struct Timing {
    pub words: String,
    /// The attack that it is played in.
    pub attack: Claims,
    /// The unit that the timing speaks of.
    pub unit: Who,
    pub tests: Vec<Quantity>,
}

#[derive(Clone)]
pub struct Scope<'a> {
    pub names: Names<'a>,
    pub genre: Genre,
    pub name: &'a Name,
    /// The text is the guesser's, and not the author's.
    pub is_proposal: bool,
    /// Some words could be taken another way, so what was made of them is only a guess.
    pub is_doubtful: bool,
    /// The author's words for each rule that was one slip away.
    pub misspelt: Vec<String>,
    pub timing: Option<Timing>,
    /// The sides of the die that the item rolls, and when it is rolled.
    pub roll: Option<(u32, Condition)>,
    pub rolls_once: bool,
    /// Each way of firing that the item has defined.
    pub fire_modes: Vec<(Effect, Condition)>,
    /// Who was last offered the option, for an "It may" that follows.
    pub buyer: Claims,
    /// How many sorts of troops have been offered it, and whether one offer has a number of its own: "One infantry unit may …".
    pub offers: usize,
    pub has_counted_offer: bool,
    /// In this sentence: the unit last named, and the one that its effects fall on.
    pub last_named: Party,
    pub subject: Option<Who>,
    /// That one was the subject of a verb, and not the owner of a value.
    pub subject_acts: bool,
    pub antecedent: Option<Antecedent>,
    /// In the sentences before: whether other troops were named, and whether "they" was this unit.
    pub has_named_others: bool,
    pub is_called_they: bool,
}

impl<'a> Scope<'a> {
    pub fn new(names: Names<'a>, genre: Genre, name: &'a Name) -> Self {
        Self {
            names,
            genre,
            name,
            is_proposal: false,
            is_doubtful: false,
            misspelt: Vec::new(),
            timing: None,
            roll: None,
            rolls_once: false,
            fire_modes: Vec::new(),
            buyer: Logic::ALWAYS,
            offers: 0,
            has_counted_offer: false,
            last_named: Party::This,
            subject: None,
            subject_acts: false,
            antecedent: None,
            has_named_others: false,
            is_called_they: false,
        }
    }

    /// A sentence that `amends` the one before, as with "instead", may go on about that one's subject.
    pub fn start_sentence(&mut self, amends: bool) {
        let (troops, before) = (self.antecedent.take(), self.subject.take());
        let is_other = before.as_ref().is_some_and(|who| who.party != Party::This);
        self.has_named_others |= is_other || troops.is_some() || self.last_named != Party::This;
        self.antecedent = match (troops, before) {
            // In an option, "they" may be all who take it.
            (Some(troops), Some(who)) if troops.who == who => Some(Antecedent {
                is_unclear: troops.is_unclear || troops.is_one || self.genre == Genre::Option,
                ..troops
            }),
            (Some(troops), None) if !troops.is_one => Some(Antecedent { is_unclear: true, ..troops }),
            (_, Some(who)) if amends && is_other => Some(Antecedent { who, is_one: true, is_unclear: true }),
            _ => None,
        };
        (self.last_named, self.subject_acts) = (Party::This, false);
    }

    pub fn doubt_if(&mut self, is_unclear: bool) {
        self.is_doubtful |= is_unclear;
    }

    /// For words that are too unclear to take from an author, though the guesser means one thing by them.
    pub fn only_proposed(&mut self, fault: Fault) -> Lowered<()> {
        self.is_doubtful = true;
        if self.is_proposal { Ok(()) } else { Err(fault) }
    }

    /// The rules in a node's "the A and B rules".
    pub fn rules(&mut self, node: &Node<'_>) -> Lowered<Vec<Name>> {
        let names = self.names;
        let find = |written: &str| match names.rule(written) {
            Some(rule) => Ok(rule.clone()),
            None => {
                let rule = names.misspelt_rule(written).ok_or_else(|| unknown(written, Fault::UnknownRule))?;
                self.misspelt.push(written.to_owned());
                Ok(rule.clone())
            }
        };
        let written = node.get(Rule::rule_names).needed()?.written;
        listed(written, |name| names.rule(name).is_some()).into_iter().map(find).collect()
    }
}
