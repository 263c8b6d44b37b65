//! One clause of a limit, with its troops and its holders picked out.

use super::counted::{self, Holders};
use super::frame::Frame;
use super::troops::Resolver;
use crate::model::{Allowance, Bound, Quota, Tally, Troops, Within};
use crate::reader::stop::Meant;
use crate::syntax::english::limit::{Mention, Part};
use crate::terms::Rounding;

/// What a clause is to its sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Rule,
    /// The rule of a sentence that has a condition.
    Conditional,
    /// "if it has 2 Guard units"
    Condition,
}

type Mentions<'c> = Vec<(usize, &'c Mention)>;

pub struct Clause<'c, 'r> {
    pub frame: Frame<'c>,
    pub mentions: Mentions<'c>,
    pub holders: Holders,
    pub within: Within,
    pub mood: Mood,
    pub resolver: &'r Resolver<'r>,
}

pub fn quota(within: &Within, troops: Troops, bound: Bound, count: i64) -> Quota {
    Quota { within: within.clone(), tally: Tally::Number(troops), bound, allowance: Allowance::Fixed(count) }
}

impl<'c, 'r> Clause<'c, 'r> {
    /// `usual` is where it counts if it does not say.
    pub fn new(mut frame: Frame<'c>, usual: &Within, mood: Mood, resolver: &'r Resolver<'r>) -> Meant<Self> {
        let holders = counted::holders(&mut frame, resolver)?;
        let within = holders.within.clone().unwrap_or_else(|| usual.clone());
        Ok(Self { mentions: frame.take_mentions(), frame, holders, within, mood, resolver })
    }

    pub fn troops(&mut self) -> Meant<Vec<Troops>> {
        counted::troops(&mut self.frame, &self.mentions, self.resolver)
    }

    pub fn lots(&mut self, is_least: bool) -> Meant<Vec<Troops>> {
        let each = self.troops()?;
        let list = self.mentions.iter().map(|(_, mention)| &mention.sorts).max_by_key(|sorts| sorts.listed.len());
        Ok(list.map(|list| counted::lots(&mut self.frame, each, list, is_least, self.resolver)).unwrap_or_default())
    }

    pub fn rounding(&mut self) -> Option<Rounding> {
        self.frame.take(|part| if let Part::Rounding(way) = part { Some(*way) } else { None }).map(|(_, way)| way)
    }
}
