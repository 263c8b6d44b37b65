//! The modifiers of an item while it is being read, and how an option's offers and prices bear on one another.

use super::names::Names;
use super::scope::{Genre, Price, Scope};
use crate::bounds;
use crate::logic::Logic;
use crate::model::{Condition, Effect, Fact, ListEffect, Modifier, Party, Test, Truth, Uses};
use crate::terms::Quantity;

/// A modifier that a later sentence may yet narrow.
#[derive(Clone)]
pub struct Draft {
    pub subject: Party,
    pub effect: Effect,
    pub when: Condition,
    pub uses: Uses,
    pub price: Option<Price>,
    /// Its condition before any "This applies only if".
    pub widest: Option<Condition>,
    /// The author's sentence that it comes from, and that one's lead-in.
    pub sentence: usize,
    pub lead_in: Option<usize>,
}

impl Draft {
    pub fn modifier(&self) -> Modifier {
        Modifier { uses: self.uses, ..Modifier::new(self.subject, self.effect.clone(), &self.when) }
    }

    pub fn is_of_sale(&self) -> bool {
        self.price.is_some() || self.effect == Effect::List(ListEffect::Offer)
    }

    /// Whether it could ever hold, and has a condition that is looked at where it is used.
    pub fn is_sound(&self, genre: Genre) -> bool {
        let is_fixed = |judged: bool| self.when.mentions_only(|it| it.is_of_profile() || (judged && it.is_judged()));
        let suits_effect = match self.effect {
            Effect::List(ListEffect::Offer | ListEffect::Withhold) => is_fixed(true),
            Effect::List(ListEffect::Size(..) | ListEffect::Exchange { .. } | ListEffect::PerCannon(_)) => {
                is_fixed(false)
            }
            Effect::Change(Quantity::Points | Quantity::PointsLimit, _) if genre == Genre::Option => is_fixed(false),
            Effect::Change(Quantity::PointsLimit, _) => true,
            _ if self.effect.is_restriction() => self.when.is_always(),
            _ => true,
        };
        let suits_genre = match genre {
            Genre::Preface => {
                matches!(self.effect, Effect::List(ListEffect::Withhold | ListEffect::OneOf(_)) | Effect::ByHand(_))
            }
            Genre::Option => true,
            _ => !self.when.mentions(|it| matches!(it, Test::Step(_))),
        };
        // "Infantry may take it for 2 points, or 4 if it is cavalry"
        let is_for_nobody = self.price.is_some() && self.when.is_impossible();
        suits_effect && suits_genre && !is_for_nobody && (self.when.is_always() || !self.modifier().when.is_never())
    }
}

/// Where two prices hold for one unit, the later is likely meant in place of the earlier.
pub fn reprice(drafts: &mut Vec<Draft>, new: &Draft, scope: &mut Scope<'_>) {
    let Some(price) = new.price else { return };
    let names = scope.names;
    for old in drafts.iter_mut() {
        let is_added_to = old.price.is_none() || (price == Price::Further && old.price != Some(Price::WithName));
        if !is_added_to && could_both_hold(names, &old.when, &new.when) {
            scope.is_doubtful |= old.effect != new.effect;
            let is_repeated = old.price == Some(Price::WithName) && old.effect == new.effect;
            old.when.add(if is_repeated { false.into() } else { new.when.clone().not() });
        }
    }
    drafts.retain(|old| old.price.is_none() || !old.when.is_never());
}

/// Where offers to different troops are each followed by effects, those are likely for their own troops only.
pub fn tie_to_buyers(drafts: &mut [Draft], scope: &mut Scope<'_>) {
    // Each run of offers, with its buyers and the effects that follow it.
    let mut runs = Vec::<(Vec<Condition>, Vec<usize>)>::new();
    for (at, draft) in drafts.iter().enumerate().filter(|(_, draft)| !draft.effect.is_restriction()) {
        match (draft.effect == Effect::List(ListEffect::Offer), runs.last_mut()) {
            (true, _) if draft.when.mentions(|it| matches!(it, Test::Step(_))) => return,
            (true, Some((buyers, effects))) if effects.is_empty() => buyers.push(draft.when.clone()),
            (true, _) => runs.push((vec![draft.when.clone()], Vec::new())),
            (false, Some((_, effects))) if !draft.is_of_sale() => effects.push(at),
            _ => {}
        }
    }
    let names_troops = |draft: &Draft| draft.when.mentions(|it| matches!(it, Test::Is(Party::This, Fact::Category(_))));
    let [.., (one, _), (other, last)] = &runs[..] else { return };
    if one == other || last.iter().all(|&at| names_troops(&drafts[at])) {
        return;
    }
    scope.doubt_if(true);
    for (buyers, effects) in runs {
        for at in effects.into_iter().filter(|&at| !names_troops(&drafts[at])).collect::<Vec<_>>() {
            drafts[at].when.add(Logic::Any(buyers.clone()).normal());
        }
    }
}

/// Whether some unit of the sheet, with whatever options, could meet both conditions.
fn could_both_hold(names: Names<'_>, one: &Condition, other: &Condition) -> bool {
    let when = one.clone().and(other.clone());
    let may_be_bought = |test: &Test| match test {
        Test::Is(_, Fact::Category(category)) => {
            let words = category.name.stems();
            words.iter().any(|word| names.option(word).is_some() || names.rule(word).is_some())
                || names.option(category.name.as_str()).is_some()
        }
        _ => true,
    };
    let mut units = names.sheet.chain().flat_map(|sheet| &sheet.units).take(bounds::PRICED_UNITS).peekable();
    let truth =
        |unit, test: &Test| if may_be_bought(test) { Truth::Unknown } else { names.sheet.fixed_truth(unit, test) };
    !when.is_impossible()
        && (units.peek().is_none() || units.any(|unit| when.truth(&|test| truth(unit, test)) != Truth::No))
}
