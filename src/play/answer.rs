//! An attack's volleys as one answer: its chances, its working, and the rules that applied or did not.

use super::dice::Pool;
use super::explanation::distinct;
use super::rolls::Roll;
use super::scene::{Held, MAIN, Scene, TARGET};
use super::volley::Volley;
use crate::model::{Effect, Truth};
use crate::output::{Odds, Step};
use crate::terms::{AttackKind, Quantity, State};
use crate::wording::{self, counted};

/// One volley that the attack may come to, once its rules have rolled.
pub struct Share<'a> {
    pub volley: Volley<'a>,
    pub chance: f64,
}

/// `mix` has the likeliest share first.
pub fn odds(scene: &Scene<'_>, mix: &[Share<'_>], rolls: &[Roll<'_>], is_full_range: bool) -> Odds {
    let ((losses, shaken), likeliest) = (chances(scene, mix), likeliest(mix));
    let distance = scene.setup.distance.unwrap_or_default();
    let full_range =
        is_full_range.then(|| format!("The shot is at full range, {distance}\" (give --distance for another)"));
    let core = mix.iter().flat_map(|share| share.volley.assumed.iter().cloned());
    let assumed = distinct(scene.assumed_readings().chain(full_range).chain(core));
    let passed_over = passed_over(scene);
    let (attacker, target) = (scene.stances[MAIN].describe(), scene.stances[TARGET].describe());
    Odds {
        attack: match scene.setup.kind {
            Some(AttackKind::Fire) => format!(
                "{attacker} fires at {target}, {distance}\" away{}",
                if is_full_range { ": full range" } else { "" }
            ),
            _ => format!("{attacker} fights {target}"),
        },
        distance: Some(distance.as_f64()),
        dice: likeliest.dice,
        hit_on: likeliest.hit_on,
        mean_losses: losses.iter().enumerate().map(|(count, chance)| count as f64 * chance).sum(),
        losses,
        tenacity: likeliest.tenacity,
        shaken: f64::min(shaken, 1.0),
        caveats: caveats(scene, likeliest, &passed_over),
        working: likeliest.working.iter().cloned().chain((mix.len() > 1).then(|| mixture(mix, rolls))).collect(),
        steps: applied(scene, likeliest, mix, rolls),
        not_applied: passed_over
            .iter()
            .map(|(held, _, why)| scene.step(held, Some(why.clone())))
            .chain(scene.unread())
            .collect(),
        assumed,
    }
}

/// Of each number of losses, and that the target ends up shaken.
fn chances(scene: &Scene<'_>, mix: &[Share<'_>]) -> (Vec<f64>, f64) {
    let (mut losses, mut shaken) = (Vec::<f64>::new(), 0.0);
    for Share { volley, chance: share } in mix {
        for (count, chance) in Pool::chances(&volley.pool).into_iter().enumerate() {
            losses.resize(losses.len().max(count + 1), 0.0);
            losses[count] += share * chance;
            shaken +=
                if count as i64 >= volley.tenacity || scene.is(TARGET, State::Shaken) { share * chance } else { 0.0 };
        }
    }
    (losses, shaken)
}

/// By its dice and its roll to hit, which are what the answer shows.
fn likeliest<'m, 'a>(mix: &'m [Share<'a>]) -> &'m Volley<'a> {
    let weight = |volley: &Volley| {
        mix.iter()
            .filter(|share| (share.volley.dice, share.volley.hit_on) == (volley.dice, volley.hit_on))
            .map(|share| share.chance)
            .sum::<f64>()
    };
    mix.iter()
        .take(64)
        .map(|share| &share.volley)
        .rev()
        .max_by(|a, b| weight(a).total_cmp(&weight(b)))
        .unwrap_or(&mix[0].volley)
}

fn mixture(mix: &[Share<'_>], rolls: &[Roll<'_>]) -> String {
    const MOST_SHOWN: usize = 6;
    let names = wording::listed(rolls.iter().map(|roll| &roll.rows[0].item.name), "and");
    let shares = mix.iter().take(MOST_SHOWN).map(|share| {
        format!("{} at {}+ ({:.1}%)", counted(share.volley.dice, "die"), share.volley.hit_on, 100.0 * share.chance)
    });
    let others = if mix.len() > MOST_SHOWN { " and others" } else { "" };
    format!("Rolled first: {names}, so the chart mixes {}{others}", wording::joined(shares, ", "))
}

fn applied(scene: &Scene<'_>, likeliest: &Volley<'_>, mix: &[Share<'_>], rolls: &[Roll<'_>]) -> Vec<Step> {
    let mut steps: Vec<_> = likeliest.applied.iter().map(|held| scene.step(held, None)).collect();
    let enabling =
        scene.holding(|effect| matches!(effect, Effect::Ignore { .. } | Effect::CountAs(_) | Effect::Grant(_)));
    steps.extend(
        enabling
            .iter()
            .filter(|(_, held)| !matches!(held.modifier.effect, Effect::Grant(_)) || !held.modifier.when.is_always())
            .map(|(_, held)| scene.step(held, None)),
    );
    for held in rolls
        .iter()
        .filter(|_| mix.len() > 1)
        .flat_map(|roll| &roll.rows)
        .chain(mix.iter().flat_map(|share| &share.volley.applied))
    {
        let step = scene.step(held, Some("on some rolls only".to_owned()));
        if !steps
            .iter()
            .any(|known| (&known.source, &known.unit, &known.says) == (&step.source, &step.unit, &step.says))
        {
            steps.push(step);
        }
    }
    steps
}

/// A modifier that bears on the attack and does not apply, the unit that it would fall on, and the reason.
type PassedOver<'a> = (Held<'a>, usize, String);

fn passed_over<'a>(scene: &Scene<'a>) -> Vec<PassedOver<'a>> {
    let bears_on = |held: &Held<'_>, who: usize| match (held.modifier.effect.quantity(), scene.setup.kind) {
        (Some(quantity), Some(kind)) if quantity.kind() == Some(kind.other()) => false,
        (Some(Quantity::Support), _) => who > TARGET,
        (Some(Quantity::Cover), _) => who == TARGET && scene.is(TARGET, State::Cover),
        (Some(Quantity::Losses | Quantity::Tenacity), _) => who == TARGET,
        (Some(quantity), _) => quantity.role().is_some() && who == MAIN,
        (None, _) => {
            matches!(
                held.modifier.effect,
                Effect::Grant(_)
                    | Effect::Ignore { .. }
                    | Effect::CountAs(_)
                    | Effect::HoldFire
                    | Effect::Forbid(_)
                    | Effect::ByHand(_)
            ) && who <= TARGET
        }
    };
    let doubted = |held: Held<'a>| {
        let who = (0..scene.stances.len()).find(|&who| scene.falls_on(&held, who) && bears_on(&held, who))?;
        // What waits only for a rule's roll is in the mix.
        let why = scene
            .doubt(&held, who)
            .filter(|_| scene.truth(&held, who) != Truth::Unknown || held.modifier.when.is_judged())?;
        Some((held, who, why))
    };
    scene.all().filter_map(doubted).collect()
}

/// A line for each kind of sentence that the figures are less than sure of.
fn caveats(scene: &Scene<'_>, volley: &Volley<'_>, passed_over: &[PassedOver<'_>]) -> Vec<String> {
    let guessed = scene.guesses().into_iter().map(|(rule, _)| rule);
    let taken = volley.applied.iter().filter(|held| held.modifier.when.is_judged());
    let left = passed_over.iter().filter(|(held, who, _)| {
        matches!(held.modifier.effect, Effect::ByHand(_)) || scene.truth(held, *who) == Truth::Judged
    });
    let unread = scene.items.iter().flatten().filter(|item| item.unread().next().is_some());
    let kinds = [
        ("rest on a guess at the meaning of", distinct(guessed)),
        ("count on the players' judgement of", distinct(taken.map(|held| &held.item.name))),
        ("leave out what the players must judge in", distinct(left.map(|(held, ..)| &held.item.name))),
        ("leave out what was not understood in", distinct(unread.map(|item| &item.name))),
    ];
    let found = kinds.into_iter().filter(|(_, rules)| !rules.is_empty());
    found.map(|(doubt, rules)| format!("These odds {doubt} {}.", wording::listed(rules, "and"))).collect()
}
