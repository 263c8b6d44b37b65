//! An army list's prices, and each brigade's fortitude modifier.

use crate::play::scene::{MAIN, Scene, Setup};
use crate::play::stance::Stance;
use std::slice;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::guesses::of_army;
use crate::logic::Logic;
use crate::model::{Brigade, Change, Commander, Condition, Effect, Entry, Party, Post, Sheet, Test, Truth, Unit};
use crate::output::{ArmyPrice, BrigadePrice, CommanderPrice, EntryPrice, Guess, Verdict};
use crate::terms::Quantity;

pub fn army(sheet: &Sheet) -> ArmyPrice {
    let (army, (fewest, most)) = (&sheet.army, sheet.core.brigade_size);
    let (verdict, rests_on) = verdict(sheet);
    ArmyPrice {
        title: sheet.title.clone(),
        points: army.points(),
        limit: army.limit.map(|limit| limit.value),
        commanders: commanders(&army.commanders),
        brigades: army.brigades.iter().map(|brigade| priced(sheet, brigade)).collect(),
        checked: army.checked.iter().map(|limit| limit.text.clone()).collect(),
        not_checked: army.not_checked.clone(),
        assumed: vec![format!("Brigade size: {fewest}-{most}")],
        rests_on,
        verdict,
    }
}

/// Whether a list may be played, and the guesses that this rests on.
pub fn verdict(sheet: &Sheet) -> (Verdict, Vec<Guess>) {
    let rests_on = of_army(&sheet.army);
    let verdict = match () {
        () if sheet.chain().chain(sheet.allies.iter().map(|ally| &**ally)).any(|it| it.has_error) => Verdict::Illegal,
        () if rests_on.is_empty() && sheet.army.not_checked.is_empty() => Verdict::Legal,
        () => Verdict::Unsettled,
    };
    (verdict, rests_on)
}

fn commanders(commanders: &[Commander]) -> Vec<CommanderPrice> {
    let price = |commander: &Commander| CommanderPrice {
        name: commander.name.clone(),
        options: commander.offers().map(|option| option.short_name().to_owned()).collect(),
        points: commander.points,
    };
    commanders.iter().map(price).collect()
}

fn priced(sheet: &Sheet, brigade: &Brigade) -> BrigadePrice {
    let entry = |entry: &Entry| EntryPrice {
        name: entry.unit.name.to_string(),
        options: entry
            .unit
            .recipe()
            .iter()
            .flat_map(|recipe| &recipe.options)
            .map(|(option, _)| option.short_name().to_owned())
            .collect(),
        nickname: entry.nickname.clone(),
        count: entry.count,
        points: entry.unit.profile.points,
    };
    let (name, units) = (brigade.name.clone(), brigade.entries.iter().map(entry).collect());
    let mut priced = BrigadePrice {
        name,
        player: brigade.player.clone(),
        arrives: brigade.arrives,
        points: brigade.points(),
        fortitude: 0,
        steps: Vec::new(),
        not_applied: Vec::new(),
        commanders: commanders(&brigade.commanders),
        units,
    };
    add_fortitude(&mut priced, sheet, brigade);
    priced
}

fn add_fortitude(priced: &mut BrigadePrice, sheet: &Sheet, brigade: &Brigade) {
    let mut seen = FxHashSet::default();
    let distinct = brigade.entries.iter().filter(|entry| entry.count > 0 && seen.insert(Arc::as_ptr(&entry.unit)));
    let stances: Vec<_> = distinct.map(|entry| Stance::new(sheet.sheet_of(entry), Arc::clone(&entry.unit))).collect();
    // A leader has no profile, so its rules are tried on one of its units.
    let lead = |commander: &Commander| {
        let options = commander.offers().cloned().collect();
        let mut unit = Unit { options, ..Unit::clone(&brigade.entries.first()?.unit) };
        unit.profile.rules = commander.rules().cloned().collect();
        Some(Stance::new(sheet.home_of_commander(commander), Arc::new(unit)))
    };
    let has_rules = |leader: &&Commander| leader.rules().next().is_some() || !leader.options.is_empty();
    let mut led: Vec<_> = brigade.commanders.iter().filter(has_rules).filter_map(lead).collect();
    // Of the army commander's rules, only those for "friendly units" reach each brigade.
    let first_general = stances.len() + led.len();
    led.extend(sheet.army.commanders.iter().filter(|it| it.post == Post::Army).filter(has_rules).filter_map(lead));
    let all: Vec<_> =
        stances.iter().chain(&led).map(|stance| Scene::new(slice::from_ref(stance), Setup::default(), &[])).collect();
    let scenes = &all[..stances.len()];

    let (mut settled, mut counted, mut doubted) =
        (rustc_hash::FxHashMap::default(), FxHashSet::default(), FxHashSet::default());
    for (at, scene) in all.iter().enumerate() {
        let reaches = |party| if at < first_general { party != Party::Opponent } else { party == Party::Friend };
        for held in scene.all().filter(|held| {
            held.modifier.effect.quantity() == Some(Quantity::Fortitude) && reaches(held.modifier.subject)
        }) {
            let when: &Condition = settled.entry(std::ptr::from_ref(held.modifier)).or_insert_with(|| {
                held.modifier.when.expand(|test| match test {
                    Test::Brigade { every, fact } => {
                        let mut holds = scenes.iter().map(|other| other.fact(MAIN, fact, &held) == Truth::Yes);
                        if *every { holds.all(|holds| holds) } else { holds.any(|holds| holds) }.into()
                    }
                    other => Logic::Is(other.clone()),
                })
            });
            let key = (&held.item.name, held.modifier.to_string());
            match scene.truth_of(when, &held, MAIN) {
                Truth::Yes if !scene.is_ignored(&held) && counted.insert(key.clone()) => {
                    priced.fortitude += if let Effect::Change(_, Change::Add(amount)) = held.modifier.effect {
                        amount.whole()
                    } else {
                        0
                    };
                    priced.steps.push(scene.step(&held, None));
                }
                Truth::Judged | Truth::Unknown if doubted.insert(key.clone()) => {
                    priced.not_applied.push(scene.step(&held, Some("it depends on the situation".to_owned())))
                }
                _ => {}
            }
        }
        let unread = scene.unread().filter(|step| step.says.to_lowercase().contains("fortitude"));
        priced.not_applied.extend(
            unread.filter(|step| priced.not_applied.iter().all(|known| known.says != step.says)).collect::<Vec<_>>(),
        );
    }
}
