//! One attack's pool of dice.

use super::dice::Pool;
use crate::bounds;
use crate::model::{Change, Effect, Rerolled, changed};
use crate::play::scene::{Held, MAIN, Scene, TARGET};
use crate::small_sort::SmallSort;
use crate::terms::{Amount, AttackKind, Faces, Quantity, Rounding, State};

#[derive(PartialEq)]
pub struct Volley {
    pub pool: Pool,
    /// Neither held to the limit, nor raised to the one die that `pool` always has.
    pub dice: i64,
    /// The roll needed, before it is held between 2 and 6.
    pub needed: i64,
}

impl Volley {
    pub fn new(scene: &Scene<'_>, kind: AttackKind) -> Self {
        let (dice, hit_rolls) = (dice(scene, kind), scene.applied(MAIN, Quantity::HitRolls));
        let core = scene.stances[MAIN].core;
        let needed = needed(core.hit_on, &scene.changes(MAIN, &hit_rolls));
        let mut pool = Pool::of_rolls(dice.max(1) as usize, needed, &hit_rolls);
        pool.rounding = core.halves_round;
        for face in needed.clamp(2, 6) as u32..=6 {
            let changes = hit_rolls.iter().filter_map(|held| match held.modifier.effect {
                Effect::PerHit { faces, losses } => Some(losses).filter(|_| faces.contains(face)),
                _ => None,
            });
            pool.losses[face as usize - 1] =
                changed(Some(Amount::of(1)), changes, Some(Rounding::Up)).unwrap_or_default().whole().max(0) as usize;
        }
        let on_losses = scene.applied(TARGET, Quantity::Losses);
        for (_, change) in scene.changes(TARGET, &on_losses) {
            match change {
                Change::Add(losses) if losses.0 < 0 => pool.negated += losses.abs().whole() as usize,
                _ => pool.changes.push(change),
            }
        }
        pool.after_hits = after_hits(scene, pool.dice.min(bounds::DICE as usize));
        let save = |held: &Held| if let Effect::Save(faces) = held.modifier.effect { Some(faces) } else { None };
        pool.saves.extend(on_losses.iter().filter_map(save));
        pool.negated += Self::cover(scene).unwrap_or(0) as usize;
        Self { pool, dice, needed }
    }

    pub fn hit_on(&self) -> i64 {
        self.needed.clamp(2, 6)
    }

    /// The losses that the target's cover negates, if it is in any.
    pub fn cover(scene: &Scene<'_>) -> Option<i64> {
        let core = scene.stances[TARGET].core.cover_negates;
        scene.is(TARGET, State::Cover).then(|| scene.count(TARGET, Quantity::Cover, core.into()).max(0))
    }

    /// The dice that one support adds.
    pub fn support(scene: &Scene<'_>, who: usize) -> i64 {
        scene.count(who, Quantity::Support, scene.stances[MAIN].core.support(scene.setup.kind).1.into()).max(0)
    }
}

/// The losses that rules add whatever is rolled, or for scoring so many hits.
fn after_hits(scene: &Scene<'_>, dice: usize) -> Vec<i64> {
    let added = |scene: &Scene<'_>| {
        let each = scene.applied(TARGET, Quantity::Losses).into_iter().map(|held| match held.modifier.effect {
            Effect::Automatic(losses) => losses.into(),
            Effect::Change(_, Change::Add(losses)) if held.follows_hits() => losses.whole(),
            _ => 0,
        });
        each.sum::<i64>()
    };
    if !scene.all().any(|held| held.follows_hits()) {
        let is_automatic = scene.all().any(|held| matches!(held.modifier.effect, Effect::Automatic(_)));
        return Vec::from_iter(is_automatic.then(|| added(scene)));
    }
    let mut rolled = scene.clone();
    let after = |hits| {
        rolled.setup.hits = Some(hits);
        added(&rolled)
    };
    (0..=dice as u32).map(after).collect()
}

fn dice(scene: &Scene<'_>, kind: AttackKind) -> i64 {
    let profile = &scene.stances[MAIN].unit.profile;
    let base = if kind == AttackKind::Fire { profile.fire } else { Some(profile.melee) };
    let own = scene.value(MAIN, kind.dice(), base.map(Amount::of)).unwrap_or_default().whole();
    let supports = TARGET + 1..scene.stances.len();
    if supports.is_empty() {
        return own;
    }
    // A cap on a unit's dice holds with its supports too.
    let capped = |dice: i64, (_, change): (_, Change)| {
        if let Change::Cap(most) = change { dice.min(most.whole()) } else { dice }
    };
    let all = own + supports.map(|who| Volley::support(scene, who)).sum::<i64>();
    scene.changes(MAIN, &scene.applied(MAIN, kind.dice())).into_iter().fold(all, capped)
}

/// The natural roll that a die needs, where with no modifier it would need `usual`.
pub fn needed(usual: u32, changes: &[(Held<'_>, Change)]) -> i64 {
    changes.iter().fold(usual.into(), |needed, (_, change)| match change {
        Change::Set(roll) => roll.whole(),
        Change::Add(bonus) => needed - bonus.whole(),
        _ => needed,
    })
}

impl Pool {
    /// Dice that each count 1 if they roll what is needed, with the rerolls among these modifiers.
    pub fn of_rolls(dice: usize, needed: i64, modifiers: &[Held<'_>]) -> Self {
        let needed = needed.clamp(2, 6) as u32;
        let mut pool =
            Self { dice, losses: std::array::from_fn(|at| usize::from(at as u32 + 1 >= needed)), ..Self::default() };
        for held in modifiers {
            let Effect::Reroll { which, most, .. } = held.modifier.effect else { continue };
            let faces: Faces = match which {
                Rerolled::Faces(faces) => faces,
                Rerolled::Failures => (1..needed).collect(),
                Rerolled::Successes => (needed..=6).collect(),
            };
            let limited = most.map(|most| most as usize).filter(|&most| most < dice);
            match (limited, pool.few_rerolls.iter_mut().find(|(known, _)| *known == faces)) {
                (None, _) => pool.rerolled = pool.rerolled.iter().chain(faces.iter()).collect(),
                (Some(most), Some((_, known))) => *known = (*known + most).min(dice),
                (Some(most), None) => pool.few_rerolls.push((faces, most)),
            }
        }
        pool.few_rerolls.sort_small_by_key(|(faces, _)| faces.iter().count());
        pool
    }
}
