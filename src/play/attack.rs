//! The odds of one attack, over every outcome of the rules that roll before it.

use super::dice::Pool;
use super::scene::{Held, MAIN, Rolled, Scene, Setup, TARGET};
use super::volley::Volley;
use super::{Asked, Stance, legality};
use crate::diagnostic::Code;
use crate::limits;
use crate::model::{Effect, Test, Truth};
use crate::output::{Odds, Step};
use crate::source::text::{self, counted};
use crate::terms::{Amount, AttackKind, Faces, Quantity, State};

/// The work of all of an attack's pools together, in the units of `Pool::work`.
const MOST_WORK: usize = 400_000_000;

/// `stances` are the attacker, the target, then any supports.
pub fn odds(stances: &[Stance<'_>], kind: AttackKind, distance: Option<Amount>) -> Asked<Odds> {
    let (attacker, most_supports) = (&stances[MAIN], stances[MAIN].sheet.core.most_supports as usize);
    if let Some(extra) = stances.get(TARGET + 1 + most_supports) {
        let help =
            format!("Leave this one out, or end the sheet with:\nCORE RULES\nMost supports: {}", stances.len() - 2);
        return Err(extra.refuse(
            Code::IllegalState,
            format!("An attack can have {} at most", counted(most_supports, "support")),
            help,
        ));
    }
    let mut setup = Setup {
        kind: Some(kind),
        distance: if kind == AttackKind::Melee { Some(Amount(0)) } else { distance },
        range: attacker.unit.profile.range,
    };
    legality::check(&Scene::new(stances, setup, &[]))?;
    if kind == AttackKind::Fire {
        setup = in_range(stances, setup)?;
    }
    let before = Scene::new(stances, setup, &[]);
    let rolls = rolls(&before);
    let too_large = |what: &str, most: String| {
        attacker.refuse(
            Code::TooLarge,
            format!("{what} is over the limit of {most}"),
            "Give the unit lower values, or fewer rules.".to_owned(),
        )
    };
    let outcomes = outcomes(&rolls)
        .ok_or_else(|| too_large("The number of ways that these rules can roll", "4,096".to_owned()))?;

    let (mut mix, mut work) = (Vec::<Share>::new(), 0);
    for (rolled, chance) in &outcomes {
        let volley = Volley::new(&Scene::new(stances, setup, rolled), kind);
        if volley.dice > limits::DICE {
            return Err(too_large(&format!("This attack, of {} dice,", volley.dice), limits::DICE.to_string()));
        }
        match mix.iter_mut().find(|share| {
            share.volley.pool == volley.pool
                && (share.volley.tenacity, share.volley.hit_on) == (volley.tenacity, volley.hit_on)
        }) {
            Some(share) => share.chance += chance,
            None => {
                work += volley.pool.work().min(MOST_WORK);
                if volley.pool.is_too_large() || work > MOST_WORK {
                    return Err(too_large(
                        "The number of ways that this attack can fall",
                        "what is worked out at once".to_owned(),
                    ));
                }
                mix.push(Share { volley, chance: *chance });
            }
        }
    }
    mix.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    Ok(answer(&before, &mix, &rolls, kind == AttackKind::Fire && distance.is_none()))
}

struct Share<'a> {
    volley: Volley<'a>,
    chance: f64,
}

/// Checks that the attacker and its supports can shoot so far, and fills in the range and the distance.
fn in_range(stances: &[Stance<'_>], mut setup: Setup) -> Asked<Setup> {
    for (who, stance) in stances.iter().enumerate().filter(|&(who, _)| who != TARGET) {
        let (scene, unit) = (Scene::new(stances, setup, &[]), &stance.unit);
        let could = |quantity: Quantity| {
            let helps = scene.all().find(|held| {
                held.holder == who
                    && held.modifier.effect.quantity() == Some(quantity)
                    && scene.truth(held, who) != Truth::Yes
            });
            helps.map(|held| {
                format!(
                    "{} says: {}{}",
                    held.item.name,
                    held.modifier,
                    scene.doubt(&held, who).map(|why| format!("\n{}.", text::capitalised(&why))).unwrap_or_default()
                )
            })
        };
        if let Some((_, held)) = scene
            .holding(|effect| *effect == Effect::HoldFire)
            .into_iter()
            .find(|(on, held)| *on == who && !scene.is_ignored(held))
        {
            return Err(stance.refuse(
                Code::CannotFire,
                format!("{} forbids {} to fire", held.item.name, unit.name),
                format!("{} says: {}", held.item.name, held.modifier),
            ));
        }
        let fire = scene.value(who, Quantity::Fire, unit.profile.fire.map(Amount::of));
        let Some(range) = scene.value(who, Quantity::Range, unit.profile.range).filter(|_| fire.is_some()) else {
            let help = could(Quantity::Fire)
                .filter(|_| fire.is_none())
                .unwrap_or_else(|| "Try `vfsheet melee`, or give its row a Fire value and a range.".to_owned());
            return Err(stance.refuse(
                Code::CannotFire,
                format!("{} has no {}", unit.name, if fire.is_none() { "Fire value" } else { "range" }),
                help,
            ));
        };
        let distance = *setup.distance.get_or_insert(range);
        if distance > range {
            let help = format!(
                "Use --distance {range} or less.{}",
                could(Quantity::Range).map(|hint| format!("\n{hint}")).unwrap_or_default()
            );
            return Err(stance.refuse(
                Code::OutOfRange,
                format!("{} has a range of {range}\", and the target is at {distance}\"", unit.name),
                help,
            ));
        }
        setup.range = if who == MAIN { Some(range) } else { setup.range };
    }
    Ok(setup)
}

/// A rule that rolls before this attack, and its die's faces in classes that it does not tell apart.
struct Roll<'a> {
    rows: Vec<Held<'a>>,
    sides: u32,
    classes: Vec<Faces>,
}

fn rolls<'a>(scene: &Scene<'a>) -> Vec<Roll<'a>> {
    let dice_of =
        |held: &Held<'a>| {
            held.modifier.when.tests().into_iter().filter_map(|(test, _)| {
                if let Test::Rolled { sides, faces } = *test { Some((sides, faces)) } else { None }
            })
        };
    let is_open = |held: &Held<'a>| {
        dice_of(held).next().is_some()
            && (0..scene.stances.len()).any(|who| scene.falls_on(held, who) && scene.truth(held, who) == Truth::Unknown)
    };
    let rows: Vec<_> = scene.all().filter(is_open).collect();
    let roll = |rows: &[Held<'a>]| {
        let tested: Vec<_> = rows.iter().flat_map(dice_of).collect();
        let sides = tested[0].0;
        let alike = |a: u32, b: u32| tested.iter().all(|(_, faces)| faces.contains(a) == faces.contains(b));
        let firsts = (1..=sides).filter(|&face| (1..face).all(|earlier| !alike(earlier, face)));
        Roll {
            rows: rows.to_vec(),
            sides,
            classes: firsts.map(|first| (1..=sides).filter(|&face| alike(first, face)).collect()).collect(),
        }
    };
    rows.chunk_by(|a, b| a.holder == b.holder && a.item.name == b.item.name).map(roll).collect()
}

/// Every way that the rules can roll, with its chance. `None` if there are too many.
fn outcomes<'a>(rolls: &[Roll<'a>]) -> Option<Vec<(Vec<Rolled<'a>>, f64)>> {
    rolls.iter().try_fold(vec![(Vec::new(), 1.0)], |so_far, roll| {
        let Held { holder, item, .. } = roll.rows[0];
        let extended = so_far.iter().flat_map(|(rolled, chance): &(Vec<Rolled>, f64)| {
            roll.classes.iter().map(move |faces| {
                let face = (holder, &item.name, faces.iter().next().unwrap_or(1));
                (
                    rolled.iter().copied().chain([face]).collect(),
                    chance * faces.iter().count() as f64 / f64::from(roll.sides),
                )
            })
        });
        (so_far.len() * roll.classes.len() <= limits::OUTCOMES).then(|| extended.collect())
    })
}

fn answer(scene: &Scene<'_>, mix: &[Share<'_>], rolls: &[Roll<'_>], is_full_range: bool) -> Odds {
    let (mut losses, mut shaken) = (Vec::<f64>::new(), 0.0);
    for Share { volley, chance: share } in mix {
        for (count, chance) in Pool::chances(&volley.pool).into_iter().enumerate() {
            losses.resize(losses.len().max(count + 1), 0.0);
            losses[count] += share * chance;
            shaken +=
                if count as i64 >= volley.tenacity || scene.is(TARGET, State::Shaken) { share * chance } else { 0.0 };
        }
    }
    let weight = |volley: &Volley| {
        mix.iter()
            .filter(|share| (share.volley.dice, share.volley.hit_on) == (volley.dice, volley.hit_on))
            .map(|share| share.chance)
            .sum::<f64>()
    };
    let likeliest = mix
        .iter()
        .take(64)
        .map(|share| &share.volley)
        .rev()
        .max_by(|a, b| weight(a).total_cmp(&weight(b)))
        .unwrap_or(&mix[0].volley);

    let mut working = likeliest.working.clone();
    if mix.len() > 1 {
        let names = text::listed(rolls.iter().map(|roll| &roll.rows[0].item.name), "and");
        let shares = mix.iter().take(6).map(|share| {
            format!("{} at {}+ ({:.1}%)", counted(share.volley.dice, "die"), share.volley.hit_on, 100.0 * share.chance)
        });
        working.push(format!(
            "Rolled first: {names}, so the chart mixes {}{}",
            text::joined(shares, ", "),
            if mix.len() > 6 { " and others" } else { "" }
        ));
    }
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
    let mut assumed = Vec::new();
    for assumption in mix.iter().flat_map(|share| &share.volley.assumed) {
        assumed.extend(Some(assumption.clone()).filter(|assumption| !assumed.contains(assumption)));
    }
    let distance = scene.setup.distance.unwrap_or_default();
    if is_full_range {
        assumed.insert(0, format!("The shot is at full range, {distance}\" (give --distance for another)"));
    }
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
        working,
        steps,
        not_applied: not_applied(scene),
        assumed,
    }
}

fn not_applied(scene: &Scene<'_>) -> Vec<Step> {
    let bears_on = |held: &Held<'_>, who: usize| match (held.modifier.effect.quantity(), scene.setup.kind) {
        (Some(quantity), Some(kind)) if quantity.kind() == Some(kind.other()) => false,
        (Some(Quantity::Support), _) => who > TARGET,
        (Some(Quantity::Cover), _) => who == TARGET && scene.is(TARGET, State::Cover),
        (Some(Quantity::Losses | Quantity::Tenacity), _) => who == TARGET,
        (Some(quantity), _) => quantity.role().is_some() && who == MAIN,
        (None, _) => {
            matches!(
                held.modifier.effect,
                Effect::Grant(_) | Effect::Ignore { .. } | Effect::CountAs(_) | Effect::HoldFire | Effect::Forbid(_)
            ) && who <= TARGET
        }
    };
    let doubted = |held: Held<'_>| {
        let who = (0..scene.stances.len()).find(|&who| scene.falls_on(&held, who) && bears_on(&held, who))?;
        // What waits only for a rule's roll is in the mix.
        let why = scene
            .doubt(&held, who)
            .filter(|_| scene.truth(&held, who) != Truth::Unknown || held.modifier.when.is_judged())?;
        Some(scene.step(&held, Some(why)))
    };
    scene.all().filter_map(doubted).chain(scene.unread()).collect()
}
