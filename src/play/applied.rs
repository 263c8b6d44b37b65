//! Which of the modifiers that hold count, where one overrules another.

use std::sync::Arc;

use super::scene::{Held, Scene};
use crate::model::{Change, Effect, Fact, Party, Rerolled, Test, Truth};
use crate::source::Name;
use crate::terms::{Amount, Quantity};

impl<'a> Scene<'a> {
    /// The modifiers to one unit's quantity that count.
    pub fn applied(&self, who: usize, quantity: Quantity) -> Vec<Held<'a>> {
        let holding = self.holding_on(who, quantity);
        if holding.len() < 2 {
            return holding;
        }
        (0..holding.len()).filter(|&at| overruler(&holding, at).is_none()).map(|at| holding[at]).collect()
    }

    /// Those that hold and do not count, each with the one that overrules it.
    pub fn overruled(&self, who: usize, quantity: Quantity) -> Vec<[Held<'a>; 2]> {
        let holding = self.holding_on(who, quantity);
        (0..holding.len()).filter_map(|at| Some([holding[at], *overruler(&holding, at)?])).collect()
    }

    fn holding_on(&self, who: usize, quantity: Quantity) -> Vec<Held<'a>> {
        let is_wanted = |found: Quantity| found == quantity || (found == Quantity::Attack && quantity.is_dice());
        let is_for = |held: &Held| {
            held.modifier.effect.quantity().is_some_and(is_wanted)
                || (quantity == Quantity::Support && self.adds_to_support(held))
        };
        let mut applied = Vec::<Held>::new();
        let falls = |held: &Held| is_for(held) && self.falls_on(held, who);
        for held in
            self.all().filter(|held| falls(held) && self.truth(held, who) == Truth::Yes && !self.is_ignored(held))
        {
            // A rule that covers every friend counts once, however many of them have it.
            if held.modifier.subject != Party::Friend
                || !applied.iter().any(|other| other.item.name == held.item.name && other.holder != held.holder)
            {
                applied.push(held);
            }
        }
        applied
    }

    /// A support rolls no dice of its own, so "+1 Fire when it supports" is one more among those that it lends.
    fn adds_to_support(&self, held: &Held<'_>) -> bool {
        let Effect::Change(quantity, Change::Add(_)) = held.modifier.effect else { return false };
        (quantity == Quantity::Attack || self.setup.kind.is_some_and(|kind| kind.dice() == quantity))
            && held.modifier.subject == Party::This
            && held.modifier.when.requires(&Test::Is(Party::This, Fact::Supporting))
    }
}

/// A value can be set only once, and the later rule wins. The exception is a rule that removes cover, which always wins.
fn overruler<'h, 'a>(holding: &'h [Held<'a>], at: usize) -> Option<&'h Held<'a>> {
    const NO_COVER: Effect = Effect::Change(Quantity::Cover, Change::Set(Amount(0)));
    let effect = &holding[at].modifier.effect;
    let overrules = |&(place, other): &(usize, &Held)| match (effect, &other.modifier.effect) {
        (own, _) if *own == NO_COVER => false,
        (_, other) if *other == NO_COVER => true,
        (Effect::Change(_, Change::Set(own)), Effect::Change(_, Change::Set(later))) => place > at && own != later,
        (Effect::AddValue { from, .. }, Effect::AddNoValue { from: barred, .. }) => from == barred,
        _ => is_not_cumulative(&holding[at], other) && rank(holding, other) > rank(holding, &holding[at]),
    };
    holding.iter().enumerate().find(overrules).map(|(_, other)| other)
}

fn is_not_cumulative(a: &Held<'_>, b: &Held<'_>) -> bool {
    let names = |one: &Held, other: &Held| {
        one.item.modifiers().any(|it| matches!(&it.effect, Effect::NotCumulative(rule) if *rule == other.item.name))
    };
    a.holder == b.holder
        && a.item.name != b.item.name
        && a.modifier.effect.is_penalty() == b.modifier.effect.is_penalty()
        && (names(a, b) || names(b, a))
}

/// How much a rule does to a quantity, where +1 is 100. Of two that are not cumulative, the higher stands.
fn rank<'a>(holding: &[Held<'a>], rule: &Held<'a>) -> (i64, &'a Name) {
    let size = |held: &Held| match held.modifier.effect {
        Effect::Change(_, Change::Add(amount)) => amount.abs().0,
        Effect::Reroll { which: Rerolled::Faces(faces), .. } => 50 * faces.iter().count() as i64,
        Effect::Reroll { most: None, .. } | Effect::Change(_, Change::Scale { .. }) => 150,
        _ => 100,
    };
    (holding.iter().filter(|held| Arc::ptr_eq(held.item, rule.item)).map(size).sum(), &rule.item.name)
}
