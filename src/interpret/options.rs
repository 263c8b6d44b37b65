//! An option on one unit: whether it may take it, and what that does to its row.

use std::sync::Arc;

use super::option_errors::Refusal;
use crate::bounds;
use crate::model::{
    Change, Effect, Figures, Item, ListEffect, Modifier, Profile, Recipe, Sheet, Truth, Unit, changed, without_unit,
};
use crate::source::{Name, text};
use crate::terms::{Amount, Arm, Quantity, Rounding};
use crate::wording;

/// What one option does to one unit's row.
pub struct Terms {
    pub option: Arc<Item>,
    /// Its place among the sheet's offers.
    pub index: usize,
    pub changes: Vec<(Quantity, Change)>,
    pub grants: Vec<Name>,
    pub drops: Vec<Name>,
    /// The fewest and the most figures.
    pub size: Option<(i64, i64)>,
    weapon: Option<String>,
}

fn holds(sheet: &Sheet, unit: &Unit, modifier: &Modifier) -> bool {
    modifier.when.truth(&|test| sheet.fixed_truth(unit, test)) != Truth::No
}

fn is_price(modifier: &Modifier) -> bool {
    modifier.effect.quantity() == Some(Quantity::Points)
}

fn gives_something(modifier: &Modifier) -> bool {
    !is_price(modifier) && !modifier.effect.is_restriction()
}

pub fn sentence_with(option: &Item, wanted: impl Fn(&Modifier) -> bool) -> Option<&str> {
    option
        .sentences
        .iter()
        .chain(&option.preface)
        .find(|sentence| sentence.modifiers.iter().any(&wanted))
        .map(|sentence| sentence.text.as_str())
}

pub fn withheld<'s>(sheet: &Sheet, unit: &Unit, option: &'s Item) -> Option<&'s str> {
    sentence_with(option, |modifier| match &modifier.effect {
        Effect::List(ListEffect::Withhold) => modifier.when.truth(&|test| sheet.fixed_truth(unit, test)) == Truth::Yes,
        // A unit that is Guard by its row needs no Guard option.
        Effect::List(ListEffect::Require(other)) => {
            let kind = Name::new(&without_unit(other.stems()).join(" "));
            unit.options.iter().all(|held| held.whole().name != *other) && !sheet.is_in_category(unit, &kind)
        }
        _ => false,
    })
}

pub fn terms<'s>(sheet: &'s Sheet, unit: &Unit, index: usize) -> Result<Terms, Refusal<'s>> {
    terms_after(sheet, unit, index, &[])
}

/// `taken` are those that are bought with it.
pub fn terms_after<'s>(sheet: &'s Sheet, unit: &Unit, index: usize, taken: &[&Terms]) -> Result<Terms, Refusal<'s>> {
    let option = &sheet.offers[index];
    if option.unread().next().is_some() {
        return Err(Refusal::Unread);
    }
    // With no word on who may take it, it is for those on whom it has an effect.
    let has_offer = option.modifiers().any(|modifier| modifier.effect == Effect::List(ListEffect::Offer));
    let only_has_price = !option.modifiers().any(gives_something);
    let opens = |modifier: &Modifier| {
        if has_offer {
            modifier.effect == Effect::List(ListEffect::Offer)
        } else {
            gives_something(modifier) || (only_has_price && is_price(modifier))
        }
    };
    let is_open = !option.modifiers().any(opens)
        || option.modifiers().any(|modifier| opens(modifier) && holds(sheet, unit, modifier));
    if let Some(sentence) = withheld(sheet, unit, option).map(Some).or((!is_open).then(|| sentence_with(option, opens)))
    {
        return Err(Refusal::Ineligible(sentence));
    }
    let mut earlier = unit.options.iter().chain(taken.iter().map(|terms| &terms.option));
    let is_further = option.step_of.is_some() && earlier.any(|it| it.whole().name == option.whole().name);
    let option = if is_further { Arc::new(option.as_further_step()) } else { Arc::clone(option) };
    let is_for_others = |modifier: &Modifier| needs_other_weapon(sheet, unit, modifier) && holds(sheet, unit, modifier);
    if let Some(sentence) = sentence_with(&sheet.offers[index], is_for_others) {
        return Err(Refusal::Ineligible(Some(sentence)));
    }
    let terms = effects_on(sheet, unit, &option, index);
    let is_lacking = |(quantity, change): &&(Quantity, Change)| {
        let has_none = match quantity {
            Quantity::Fire => unit.profile.fire.is_none(),
            Quantity::Range => unit.profile.range.is_none(),
            _ => false,
        };
        has_none && matches!(change, Change::Add(_))
    };
    if let Some(&(quantity, _)) = terms.changes.iter().find(is_lacking).filter(|_| option.step_of.is_some()) {
        return Err(Refusal::Lacks(quantity));
    } else if unit.options.iter().any(|taken| taken.name == option.name) {
        return Err(Refusal::Repeated(None));
    } else if !terms.grants.is_empty() && terms.drops.is_empty() {
        let held = sheet.all_rules(&unit.profile.rules);
        if terms.grants.iter().all(|rule| held.iter().any(|held| held.name == *rule)) {
            return Err(Refusal::Repeated(terms.grants.first().cloned()));
        }
    }
    Ok(terms)
}

pub fn effects_on(sheet: &Sheet, unit: &Unit, option: &Arc<Item>, index: usize) -> Terms {
    let mut terms = Terms {
        option: Arc::clone(option),
        index,
        changes: Vec::new(),
        grants: Vec::new(),
        drops: Vec::new(),
        size: None,
        weapon: None,
    };
    for modifier in option.modifiers().filter(|modifier| {
        modifier.shapes_profile() && modifier.effect != Effect::List(ListEffect::Offer) && holds(sheet, unit, modifier)
    }) {
        match &modifier.effect {
            Effect::Change(Quantity::Attack, change) => terms.changes.extend(
                [Quantity::Fire, Quantity::Melee]
                    .into_iter()
                    .filter(|&quantity| quantity != Quantity::Fire || unit.profile.fire.is_some())
                    .map(|quantity| (quantity, *change)),
            ),
            Effect::Change(quantity, change) => terms.changes.push((*quantity, *change)),
            &Effect::List(ListEffect::PerCannon(price)) => {
                terms.changes.push((Quantity::Points, Change::Add(Amount(price.0 * unit.profile.figures.min))))
            }
            Effect::Grant(rule) => terms.grants.push(rule.clone()),
            Effect::Ignore { rule, .. } => terms.drops.push(rule.clone()),
            &Effect::List(ListEffect::Size(fewest, most)) => terms.size = Some((fewest.into(), most.into())),
            Effect::List(ListEffect::Exchange { new, .. }) => terms.weapon = Some(wording::capitalised(new)),
            _ => {}
        }
    }
    terms
}

/// Whether it counts or gives up a weapon that only other arms carry: cannons, say, or sabres that are swapped for lances.
fn needs_other_weapon(sheet: &Sheet, unit: &Unit, modifier: &Modifier) -> bool {
    let old = match &modifier.effect {
        Effect::List(ListEffect::Exchange { old, .. }) => old,
        Effect::List(ListEffect::PerCannon(_)) => return unit.arm != Arm::Artillery,
        _ => return false,
    };
    let (old, units) = (text::stems(old), sheet.chain().flat_map(|link| &link.units).take(bounds::PRICED_UNITS));
    let carries = |unit: &&Unit| old.iter().all(|word| text::stems(&unit.profile.weapon).contains(word));
    let mut carriers = [unit].into_iter().chain(units).filter(carries).peekable();
    carriers.peek().is_some() && carriers.all(|carrier| carrier.arm != unit.arm)
}

/// The sentence of either that bars the other.
pub fn exclusion<'i>(a: &'i Item, b: &'i Item) -> Option<&'i str> {
    let bars = |one: &'i Item, other: &Item| {
        sentence_with(one, |modifier| match &modifier.effect {
            Effect::List(ListEffect::Exclude(name)) => *name == other.whole().name,
            Effect::List(ListEffect::OneStep) => one.whole().name == other.whole().name && one.name != other.name,
            _ => false,
        })
    };
    bars(a, b).or_else(|| bars(b, a))
}

/// Why two options cannot be taken together, if they cannot.
pub fn clash<'t>(a: &'t Terms, b: &'t Terms) -> Option<Refusal<'t>> {
    let covers = |one: &Terms, other: &Terms| {
        !other.grants.is_empty() && other.grants.iter().all(|rule| one.grants.contains(rule))
    };
    match exclusion(&a.option, &b.option) {
        Some(sentence) => Some(Refusal::Ineligible(Some(sentence))),
        None if covers(a, b) || covers(b, a) => {
            Some(Refusal::Repeated(b.grants.iter().find(|rule| a.grants.contains(rule)).cloned()))
        }
        None => None,
    }
}

pub fn value(base: Option<Amount>, quantity: Quantity, taken: &[&Terms], rounding: Rounding) -> Option<Amount> {
    let changes = taken
        .iter()
        .flat_map(|terms| &terms.changes)
        .filter(|(changed, _)| *changed == quantity)
        .map(|&(_, change)| change);
    changed(base, changes, (!quantity.is_distance()).then_some(rounding))
}

/// The fewest and the most. A size is set before any is halved or added to.
pub fn figures(base: &Figures, taken: &[&Terms], rounding: Rounding) -> (i64, Option<i64>) {
    let size = taken.iter().rev().find_map(|terms| terms.size);
    let (min, max) = size.map_or((base.min, base.max), |(min, max)| (min, Some(max)));
    let changed =
        |count| value(Some(Amount::of(count)), Quantity::Figures, taken, rounding).map_or(count, Amount::whole);
    (changed(min), max.map(changed))
}

/// `taken` must be in the sheet's order.
pub fn apply(base: &Profile, taken: &[&Terms], rounding: Rounding) -> Profile {
    let count = |base: Option<i64>, quantity| value(base.map(Amount::of), quantity, taken, rounding).map(Amount::whole);
    let whole = |base: i64, quantity| count(Some(base), quantity).unwrap_or(base);
    let (min, max) = figures(&base.figures, taken, rounding);
    let mut rules = base.rules.clone();
    for rule in taken.iter().flat_map(|terms| &terms.grants) {
        rules.extend(Some(rule.clone()).filter(|rule| !rules.contains(rule)));
    }
    rules.retain(|rule| !taken.iter().any(|terms| terms.drops.contains(rule)));
    Profile {
        figures: Figures { min, max, noun: base.figures.noun.clone() },
        weapon: taken.iter().rev().find_map(|terms| terms.weapon.clone()).unwrap_or_else(|| base.weapon.clone()),
        range: value(base.range, Quantity::Range, taken, rounding),
        fire: count(base.fire, Quantity::Fire),
        melee: whole(base.melee, Quantity::Melee),
        tenacity: whole(base.tenacity, Quantity::Tenacity),
        points: whole(base.points, Quantity::Points),
        rules,
    }
}

pub fn recipe(base: &Unit, taken: &[&Terms], extra_rules: Vec<Name>, rounding: Rounding) -> Recipe {
    let price = |count: usize| {
        value(Some(Amount::of(base.profile.points)), Quantity::Points, &taken[..count], rounding)
            .unwrap_or_default()
            .whole()
    };
    let options =
        taken.iter().enumerate().map(|(at, terms)| (Arc::clone(&terms.option), price(at + 1) - price(at))).collect();
    Recipe {
        base: base.name.clone(),
        base_points: base.profile.points,
        options,
        extra_rules,
        gives: apply(&base.profile, taken, rounding),
    }
}
