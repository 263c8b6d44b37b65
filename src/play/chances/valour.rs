//! The valour tests that a unit takes for its losses past its Tenacity.

use super::dice::Pool;
use super::volley::needed;
use crate::model::Effect;
use crate::play::scene::{Scene, Setup, TARGET};
use crate::terms::Quantity;

#[derive(Clone, Copy, PartialEq)]
pub struct Valour {
    /// The losses that shake it.
    pub tenacity: i64,
    /// The natural roll needed.
    pub needed: i64,
    /// The chance that one test is passed.
    pub passes: f64,
}

impl Valour {
    /// The target is shaken by the time that it tests, so this is the attack's scene with it shaken.
    pub fn scene<'a>(attack: &Scene<'a>) -> Scene<'a> {
        let losses = [attack.setup.losses[0], Some(i64::MAX)];
        Scene::new(attack.stances, Setup { losses, is_testing: true, ..attack.setup }, &attack.rolled)
    }

    pub fn new(attack: &Scene<'_>) -> Self {
        let scene = Self::scene(attack);
        let modifiers = scene.applied(TARGET, Quantity::Valour);
        let needed = needed(scene.stances[TARGET].core.valour_test, &scene.changes(TARGET, &modifiers)).clamp(2, 6);
        let is_sure = modifiers.iter().any(|held| matches!(held.modifier.effect, Effect::Pass(_)));
        let passes = if is_sure { 1.0 } else { Pool::of_rolls(1, needed, &modifiers).chances()[1] };
        Self { tenacity: attack.tenacity(TARGET), needed, passes }
    }

    /// The chance of a rout, when a unit's losses rise so.
    pub fn routs(self, before: i64, after: i64) -> f64 {
        1.0 - self.passes.powi((after - before.max(self.tenacity)).max(0) as i32)
    }
}
