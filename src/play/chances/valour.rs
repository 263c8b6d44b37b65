//! The valour tests that a unit takes for its losses past its Tenacity.

use super::dice::Pool;
use super::volley::needed;
use crate::model::{Effect, Rerolled, Uses};
use crate::play::scene::{Held, Scene, Setup, TARGET};
use crate::terms::Quantity;

/// A rule may make each further test harder. After so many, they are all taken as alike.
const TOLD_APART: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub struct Valour {
    /// The losses that shake it.
    pub tenacity: i64,
    /// The natural roll needed, for the first test.
    pub needed: i64,
    /// The roll needed once a modifier for one test is spent, if that differs. With the chance of passing that one test.
    pub spent: Option<(i64, f64)>,
    /// The chance that the first test is passed, the second, and so on.
    passes: [f64; TOLD_APART],
    /// How many failures it may reroll, and how many it may turn into a pass.
    spare: [usize; 2],
    /// If those must last through every attack, its losses before the first.
    spare_since: Option<i64>,
}

impl Valour {
    /// The attack's scene when the target, by now shaken, takes its first test.
    pub fn scene<'a>(attack: &Scene<'a>) -> Scene<'a> {
        Self::scene_after(attack, attack.tenacity(TARGET).max(attack.counted_losses(TARGET)) + 1)
    }

    fn scene_after<'a>(attack: &Scene<'a>, losses: i64) -> Scene<'a> {
        let losses = [attack.setup.losses[0], Some(losses)];
        Scene::new(attack.stances, Setup { losses, is_testing: true, ..attack.setup }, &attack.rolled)
    }

    pub fn new(attack: &Scene<'_>) -> Self {
        let (scene, tenacity) = (Self::scene(attack), attack.tenacity(TARGET));
        let modifiers = scene.applied(TARGET, Quantity::Valour);
        let (usual, first) = one_test(&scene, false);
        let (needed, helped) = if modifiers.iter().any(adds_once) { one_test(&scene, true) } else { (usual, first) };
        let spent = (usual != needed).then_some((usual, helped));
        let counts_losses = scene.most_losses_counted() > tenacity + 1;
        let later = |test: usize| one_test(&Self::scene_after(attack, tenacity + 1 + test as i64), false).1;
        let passes = std::array::from_fn(|test| if counts_losses { later(test) } else { first });

        let rerolls_all =
            modifiers.iter().any(|it| matches!(it.modifier.effect, Effect::Reroll { .. }) && spare(it).is_none());
        let mut spares = [0; 2];
        for (kind, count) in modifiers.iter().filter_map(spare).filter(|(kind, _)| *kind == 1 || !rerolls_all) {
            spares[kind] = (spares[kind] + count).min(TOLD_APART);
        }
        let must_last =
            modifiers.iter().any(|held| (spare(held).is_some() || adds_once(held)) && held.has_single_use());
        let spare_since = must_last.then(|| attack.stances[TARGET].losses.unwrap_or(0));
        Self { tenacity, needed, spent, passes, spare: spares, spare_since }
    }

    /// The chance that the first test is passed, with no second chance.
    pub fn passes(&self) -> f64 {
        self.spent.map_or(self.passes[0], |(_, helped)| helped)
    }

    /// The chance of a rout, when a unit's losses rise so.
    pub fn routs(&self, before: i64, after: i64) -> f64 {
        let since = self.spare_since.unwrap_or(before).min(before);
        let stood = self.stands(since, before);
        if stood > 0.0 { 1.0 - self.stands(since, after) / stood } else { 1.0 }
    }

    /// The chance that it passes every test while its losses rise so.
    fn stands(&self, before: i64, after: i64) -> f64 {
        let tests = (before - self.tenacity).max(0) as usize..(after - self.tenacity).max(0) as usize;
        let helped = |place: usize| self.spent.filter(|_| place == 0).map(|(_, helped)| helped);
        let chances = tests.enumerate().map(|(at, test)| helped(at).unwrap_or(self.passes[test.min(TOLD_APART - 1)]));
        let [rerolls, passes] = self.spare;
        if rerolls + passes == 0 {
            return chances.product();
        }
        // The chance that it stands, with so many rerolls and passes left.
        let mut left = vec![vec![0.0; passes + 1]; rerolls + 1];
        left[rerolls][passes] = 1.0;
        for chance in chances {
            for (reroll, pass) in (0..=rerolls).flat_map(|reroll| (0..=passes).map(move |pass| (reroll, pass))) {
                let mut fails = left[reroll][pass] * (1.0 - chance);
                left[reroll][pass] *= chance;
                if let Some(fewer) = reroll.checked_sub(1) {
                    left[fewer][pass] += fails * chance;
                    fails *= 1.0 - chance;
                }
                if let Some(fewer) = pass.checked_sub(1) {
                    left[reroll.saturating_sub(1)][fewer] += fails;
                }
            }
        }
        left.iter().flatten().sum()
    }
}

/// How many failed tests a modifier is good for, if not all: as rerolls (0) or as passes (1).
pub(super) fn spare(held: &Held<'_>) -> Option<(usize, usize)> {
    let is_limited = matches!(held.modifier.uses, Uses::OncePerTurn | Uses::OncePerBattle);
    match held.modifier.effect {
        Effect::Reroll { rolls: Quantity::Valour, which: Rerolled::Failures, most } => {
            most.or(is_limited.then_some(1)).map(|most| (0, most as usize))
        }
        Effect::Pass(Quantity::Valour) if is_limited || held.has_single_use() => Some((1, 1)),
        _ => None,
    }
}

/// Whether it adds to one test only. That is taken to be the first.
fn adds_once(held: &Held<'_>) -> bool {
    let is_once = match held.modifier.uses {
        Uses::Usual => held.item.is_for_one_test,
        uses => uses != Uses::AllBattle,
    };
    is_once && matches!(held.modifier.effect, Effect::Change(..))
}

/// The natural roll needed, and the chance of a pass.
fn one_test(scene: &Scene<'_>, is_first: bool) -> (i64, f64) {
    let mut modifiers = scene.applied(TARGET, Quantity::Valour);
    modifiers.retain(|held| spare(held).is_none() && (is_first || !adds_once(held)));
    let needed = needed(scene.stances[TARGET].core.valour_test, &scene.changes(TARGET, &modifiers)).clamp(2, 6);
    let is_sure = modifiers.iter().any(|held| matches!(held.modifier.effect, Effect::Pass(_)));
    (needed, if is_sure { 1.0 } else { Pool::of_rolls(1, needed, &modifiers).chances()[1] })
}
