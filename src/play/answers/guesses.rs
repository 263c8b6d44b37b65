//! The guesses that an answer rests on, and the cards that it had no use for.

use std::sync::Arc;

use super::explanation::distinct;
use crate::model::{Army, Commander, Effect, Item, Modifier, Sheet, Unit};
use crate::output::{Guess, OtherReading, Step};
use crate::play::scene::Scene;
use crate::wording;

/// The other readings of so many guesses are worked out.
const MOST_TRIED: usize = 12;

/// Every guess of every unit here, since a wrong one may have missed what matters. `answer` gives the main figures in
/// words, with an item read another way.
pub fn rests_on<'a>(
    scene: &Scene<'a>,
    steps: &[Step],
    mut answer: impl FnMut(Option<(&'a Arc<Item>, &'a [Modifier])>) -> Option<String>,
) -> Vec<Guess> {
    let mut items = Vec::<&Arc<Item>>::new();
    for &item in scene.items.iter().flatten().filter(|item| !item.guesses().is_empty()) {
        items.extend(Some(item).filter(|item| !items.iter().any(|known| Arc::ptr_eq(known, item))));
    }
    let mut usual = None;
    let guess = |(at, item): (usize, &'a Arc<Item>)| {
        let is_option = scene.stances.iter().flat_map(|it| &it.unit.options).any(|option| Arc::ptr_eq(option, item));
        // A unit's row and its list of rules are settled before any scene, so they cannot be read again in one.
        let is_settled_early =
            |it: &&Modifier| (is_option && it.shapes_profile()) || matches!(it.effect, Effect::Grant(_));
        let (first, rest) = item.guesses().split_first()?;
        let early = |modifiers: &'a [Modifier]| modifiers.iter().filter(is_settled_early);
        let mut others = Vec::<OtherReading>::new();
        for other in rest.iter().filter(|other| at < MOST_TRIED && early(&other.modifiers).eq(early(&first.modifiers)))
        {
            let usual = usual.get_or_insert_with(|| answer(None)).clone();
            let is_new = |gives: &String| Some(gives) != usual.as_ref() && others.iter().all(|it| it.gives != *gives);
            let gives = answer(Some((item, &other.modifiers))).filter(is_new);
            others.extend(gives.map(|gives| OtherReading { means: other.means.clone(), gives }));
        }
        let applies = is_option || steps.iter().any(|step| step.source == item.name.as_str());
        Some(Guess { name: item.name.to_string(), means: first.means.clone(), applies, others })
    };
    items.into_iter().enumerate().filter_map(guess).collect()
}

/// The guesses that a unit's values and price rest on.
pub fn guessed_options(unit: &Unit) -> Vec<Guess> {
    unit.options.iter().filter_map(guessed_option).collect()
}

/// The guessed options and rules of these sheets. Prices are learnt from a whole sheet, so any of them may count.
pub fn guessed_items<'s>(sheets: impl IntoIterator<Item = &'s Sheet>) -> Vec<Guess> {
    let homes = sheets.into_iter().flat_map(|sheet| [sheet].into_iter().chain(sheet.allies.iter().map(Arc::as_ref)));
    let items = homes.flat_map(|home| home.options.iter().chain(home.rules.iter()));
    without_repeats(items.filter_map(guessed_option).map(|guess| (guess.name, guess.means)))
}

fn without_repeats(readings: impl Iterator<Item = (String, String)>) -> Vec<Guess> {
    distinct(readings)
        .into_iter()
        .map(|(name, means)| Guess { name, means, applies: true, others: Vec::new() })
        .collect()
}

fn guessed_option(option: &Arc<Item>) -> Option<Guess> {
    let means = option.guesses().first()?.means.clone();
    Some(Guess { name: option.whole().name.to_string(), means, applies: true, others: Vec::new() })
}

/// The guessed options that a list pays for, and the guessed limits that it is held to.
pub fn of_army(army: &Army) -> Vec<Guess> {
    let entries = army.brigades.iter().flat_map(|brigade| &brigade.entries);
    let bought = entries.flat_map(|entry| &entry.unit.options).chain(army.all_commanders().flat_map(Commander::offers));
    let options = bought.filter_map(guessed_option).map(|guess| (guess.name, guess.means));
    let limits = army.checked.iter().filter(|limit| limit.is_guess());
    without_repeats(options.chain(limits.map(|limit| (format!("\"{}\"", limit.text), limit.says()))))
}

/// Notes each card that was played and is in none of the `steps`.
pub fn idle_cards(scene: &Scene<'_>, steps: &[Step], not_applied: &mut Vec<Step>, caveats: &mut Vec<String>) {
    for (stance, card) in scene.stances.iter().flat_map(|stance| stance.cards.iter().map(move |card| (stance, card))) {
        let (source, unit) = (card.name.to_string(), stance.unit.name.to_string());
        let is_among = |steps: &[Step]| steps.iter().any(|step| step.source == source && step.unit == unit);
        if !is_among(steps) {
            caveats.push(format!("Playing {source} changes nothing here."));
            let says = wording::joined(card.sentences.iter().map(|sentence| &sentence.text), " ");
            let why = Some("it changes nothing here".to_owned());
            not_applied.extend((!is_among(not_applied)).then_some(Step { source, unit, says, why }));
        }
    }
}
