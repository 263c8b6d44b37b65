//! A rule, or a sentence of one, that can never change anything.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::evidence::{Holder, fieldable, in_doubt};
use crate::diagnostic::{Code, Problem};
use crate::model::{Change, Effect, Extent, Item, Modifier, Party, Sentence, Sheet, Test};
use crate::small_sort::SmallSort;
use crate::source::{Name, text};
use crate::terms::Quantity;
use crate::wording;

/// The sentences that may be read in search of units that meet conditions. After that, none is called idle.
const BUDGET: usize = 2_000_000;
/// Each report takes a search of all the sheet's prose.
const MOST_UNMET: usize = 50;

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    let own = sheet.rules.iter().chain(sheet.options.iter()).filter(|item| sheet.defines(item));
    own.filter_map(|item| cancelled(item)).chain(unmet(sheet).unwrap_or_default()).collect()
}

fn cancelled(item: &Item) -> Option<Problem> {
    let mut alike = BTreeMap::<_, Vec<&Modifier>>::new();
    for modifier in item.sentences.iter().filter(|it| it.is_settled()).flat_map(|sentence| &sentence.modifiers) {
        let quantity = modifier.effect.quantity();
        if quantity != Some(Quantity::Points) {
            alike.entry((modifier.subject, quantity, &modifier.when)).or_default().push(modifier);
        }
    }
    let idle = alike.values().find(|group| come_to_nothing(group))?;
    let (message, advice) = match idle.len() {
        1 => (format!("{} makes a change of nothing", item.name), "Write the amount that you meant."),
        _ => (
            format!("The changes that {} makes cancel out", item.name),
            "Mend a sign, take one out, or say when each applies, with words such as \"if it charged\" and \"Otherwise\".",
        ),
    };
    let help = format!("{advice} It now reads as:\n{}", wording::joined(idle.iter().take(4), "\n"));
    Some(Problem::new(Code::IdleRule, item.name_span, message, help))
}

/// Of modifiers with one subject, one quantity and one condition.
fn come_to_nothing(group: &[&Modifier]) -> bool {
    if let [a, b] = group
        && (undoes(&a.effect, &b.effect) || undoes(&b.effect, &a.effect))
    {
        return true;
    }
    let net = group.iter().try_fold((0, 1_i64, 1_i64), |(added, times, by), modifier| match modifier.effect {
        Effect::Change(_, Change::Add(amount)) => Some((added + amount.0, times, by)),
        Effect::Change(_, Change::Scale { over, under, .. }) => {
            Some((added, times.checked_mul(over)?, by.checked_mul(under)?))
        }
        _ => None,
    });
    net.is_some_and(|(added, times, by)| added == 0 && times == by)
}

fn undoes(one: &Effect, other: &Effect) -> bool {
    match (one, other) {
        (Effect::Forbid(forbidden), Effect::Allow(allowed)) => forbidden == allowed,
        (Effect::Ignore { rule, only: None, extent: Extent::Whole }, Effect::Grant(granted)) => rule == granted,
        _ => false,
    }
}

/// A rule, and its sentences that no unit has yet been found to use.
struct Search<'s> {
    rule: &'s Arc<Item>,
    unused: Vec<&'s Sentence>,
    is_held: bool,
}

fn unmet(sheet: &Sheet) -> Option<Vec<Problem>> {
    let lent = lent_rules(sheet);
    let own = sheet.rules.iter().filter(|rule| sheet.defines(rule));
    let mut open: FxHashMap<_, _> = own.map(|rule| (&rule.name, Search::new(rule))).collect();
    open.retain(|_, search| !search.unused.is_empty());
    let (mut units, mut budget) = (fieldable(sheet)?, BUDGET);
    while !open.is_empty()
        && let Some(unit) = units.next()
    {
        let holder = Holder::new(sheet, &unit, &lent);
        let size = holder.size();
        budget = budget.checked_sub(size)?;
        for rule in &holder.rules {
            let Some(search) = open.get_mut(&rule.name) else { continue };
            budget = budget.checked_sub(size.saturating_mul(search.unused.len()))?;
            search.is_held = true;
            search.unused.retain(|sentence| !sentence.modifiers.iter().any(|modifier| holder.could_use(modifier)));
            if search.unused.is_empty() {
                open.remove(&rule.name);
            }
        }
    }
    let searches = sheet.rules.iter().filter_map(|rule| open.get(&rule.name)).filter(|search| search.is_held);
    let idle = searches.filter_map(|search| Some((search.rule, search.slip()?))).take(MOST_UNMET);
    Some(
        idle.filter(|(rule, _)| !may_be_given_in_prose(sheet, rule))
            .map(|(rule, it)| never_applies(sheet, rule, it))
            .collect(),
    )
}

impl<'s> Search<'s> {
    fn new(rule: &'s Arc<Item>) -> Self {
        let unused = rule.sentences.iter().filter(|it| it.is_settled() && !it.modifiers.is_empty()).collect();
        Self { rule, unused, is_held: false }
    }

    /// A rule that is written for every army lists cases, and this army need not have them all.
    fn slip(&self) -> Option<&'s Sentence> {
        let picks_units =
            |it: &Sentence| it.modifiers.iter().any(|modifier| modifier.when.mentions(Test::is_of_profile));
        let compiled = || self.rule.sentences.iter().filter(|sentence| !sentence.modifiers.is_empty());
        let is_all_idle = compiled().count() == self.unused.len();
        let has_cases =
            compiled().filter(|it| picks_units(it)).count() > self.unused.iter().filter(|it| picks_units(it)).count();
        self.unused.iter().copied().find(|it| is_all_idle || !(it.bullet || (has_cases && picks_units(it))))
    }
}

/// The rules that a card gives, or that one unit gives to another.
fn lent_rules(sheet: &Sheet) -> Vec<&Name> {
    let to_others = sheet.rules.iter().chain(sheet.options.iter()).flat_map(|item| item.modifiers());
    let to_others = to_others.filter(|modifier| modifier.subject != Party::This);
    let lending = sheet.cards.iter().flat_map(|card| card.modifiers()).chain(to_others);
    let mut lent: Vec<_> =
        lending.filter_map(|it| if let Effect::Grant(rule) = &it.effect { Some(rule) } else { None }).collect();
    lent.sort_small();
    lent.dedup();
    lent
}

fn may_be_given_in_prose(sheet: &Sheet, rule: &Arc<Item>) -> bool {
    let others = [&sheet.rules, &sheet.options, &sheet.cards].into_iter().flat_map(|items| items.iter());
    let mut doubted = others.filter(|item| !Arc::ptr_eq(item, rule)).flat_map(|item| in_doubt(item));
    let in_small_letters = ["rule", "specialrule"].map(|kind| format!("{}{kind}", rule.name.key()));
    doubted.any(|sentence| {
        let key = text::key(&sentence.text);
        sentence.text.contains(rule.name.as_str()) || in_small_letters.iter().any(|words| key.contains(words))
    })
}

fn never_applies(sheet: &Sheet, rule: &Item, sentence: &Sentence) -> Problem {
    let help = format!(
        "Change its condition, or add {} to the Special Rules of a unit that can meet it. It now reads as:\n{}",
        rule.name,
        wording::joined(sentence.modifiers.iter().take(4), "\n")
    );
    let message = format!("No unit with the {} rule can ever use \"{}\"", rule.name, wording::clip(&sentence.text, 80));
    Problem {
        sentence: Some(sheet.source.line(sentence.line).span()),
        ..Problem::new(Code::IdleRule, rule.name_span, message, help)
    }
}
