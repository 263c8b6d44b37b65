//! The chances of one attack, over every outcome of the rules that roll before it.

use super::driven_off::{self, Retreat};
use super::valour::Valour;
use super::volley::Volley;
use crate::diagnostic::Code;
use crate::play::refusal::{Asked, Refusal};
use crate::play::rolls::{self, Roll};
use crate::play::scene::{MAIN, Rolled, Scene, Setup, TARGET};
use crate::play::stance::Stance;
use crate::play::{legality, range};
use crate::small_sort::SmallSort;
use crate::terms::{Amount, AttackKind, State};
use crate::{bounds, wording};

/// What is left of the work that one question may take, in the units of `Pool::work`.
pub struct Work(usize);

impl Default for Work {
    fn default() -> Self {
        Self(400_000_000)
    }
}

impl Work {
    /// The rough work of settling one modifier in one scene.
    const MODIFIER: usize = 100;

    pub(super) fn spend(&mut self, amount: usize, by: &Stance<'_>) -> Asked<()> {
        let left = self.0.checked_sub(amount);
        self.0 = left.ok_or_else(|| {
            too_large(by, "The number of ways that this attack can fall", "what is worked out at once")
        })?;
        Ok(())
    }
}

fn too_large(attacker: &Stance<'_>, what: &str, most: impl std::fmt::Display) -> Vec<Refusal> {
    let help = "Give the unit lower values, or fewer rules.".to_owned();
    attacker.refuse(Code::TooLarge, format!("{what} is over the limit of {most}"), help)
}

#[derive(Clone, Copy)]
pub struct Attack<'a> {
    /// The attacker, the target, then any supports.
    pub stances: &'a [Stance<'a>],
    pub kind: AttackKind,
    pub setup: Setup,
}

/// Every way that an attack may turn out.
pub struct Strike<'a> {
    /// The likeliest first.
    pub shares: Vec<Share<'a>>,
    /// The ways in which it may not take place. They have the chance that the shares leave.
    pub retreats: Vec<Retreat>,
    pub rolls: Vec<Roll<'a>>,
    /// The target's losses before it, and whether it was shaken.
    pub before: i64,
    pub was_shaken: bool,
    /// The most losses that any rule looks at. Higher counts play the same.
    pub most_counted: i64,
}

/// One of the volleys that an attack may turn out to be, once its rules have rolled.
pub struct Share<'a> {
    pub chance: f64,
    /// One of the rolls that give it.
    pub rolled: Vec<Rolled<'a>>,
    pub volley: Volley,
    pub valour: Valour,
    /// A rule's roll has stopped the shot.
    pub holds_fire: bool,
    /// The chances of 0, 1, 2 … losses.
    pub losses: Vec<f64>,
}

/// One number of losses that an attack may inflict, with its chance.
pub struct LossChance {
    pub chance: f64,
    pub losses: i64,
    pub is_shaken: bool,
    /// It causes a valour test.
    pub is_tested: bool,
    /// The chance that the target routs, given these losses.
    pub routs: f64,
    /// The attacker's losses, if a unit is driven off and there is no fight.
    pub retreat: Option<i64>,
}

impl LossChance {
    /// On a unit that had so many losses before it.
    pub(super) fn new(chance: f64, losses: i64, before: i64, was_shaken: bool, valour: &Valour) -> Self {
        Self {
            chance,
            losses,
            is_shaken: was_shaken || before + losses >= valour.tenacity,
            is_tested: losses > 0 && before + losses > valour.tenacity,
            routs: valour.routs(before, before + losses),
            retreat: None,
        }
    }
}

impl Strike<'_> {
    /// On a target that has so many losses, which may differ from the strike's own if no rule could tell.
    pub fn loss_chances(&self, before: i64) -> impl Iterator<Item = LossChance> {
        let struck = self.shares.iter().flat_map(move |share| {
            let inflicted = move |(losses, chance): (i64, &f64)| {
                LossChance::new(share.chance * chance, losses, before, self.was_shaken, &share.valour)
            };
            (0..).zip(&share.losses).filter(|(_, chance)| **chance > 0.0).map(inflicted)
        });
        struck.chain(self.retreats.iter().map(move |&Retreat { chance, losses }| LossChance {
            retreat: Some(losses[MAIN]),
            ..LossChance::new(chance, losses[TARGET], before, self.was_shaken, &self.shares[0].valour)
        }))
    }

    pub fn driven_off(&self) -> f64 {
        self.retreats.iter().fold(0.0, |sum, retreat| sum + retreat.chance)
    }

    /// The average of something over every number of losses that it may inflict.
    pub fn mean(&self, of: impl Fn(&LossChance) -> f64) -> f64 {
        self.loss_chances(self.before).map(|inflicted| inflicted.chance * of(&inflicted)).sum()
    }

    /// What a rule can tell of the target's losses: how many it has, and whether they shake it.
    pub fn seen_by_rules(&self, losses: i64) -> (i64, usize) {
        (losses.min(self.most_counted), self.shares.iter().filter(|share| share.valour.tenacity <= losses).count())
    }
}

impl<'a> Attack<'a> {
    /// Refuses a state or a shot that the rules do not allow. Without a distance, a shot is at full range.
    pub fn checked(stances: &'a [Stance<'a>], kind: AttackKind, distance: Option<Amount>) -> Asked<Self> {
        let mut attack = Self::unchecked(stances, kind, distance);
        legality::check(&attack.scene(&[]))?;
        if kind == AttackKind::Fire {
            attack.setup = range::check(stances, attack.setup)?;
        }
        Ok(attack)
    }

    /// For units that are known to be in legal states. `None` if the attacker cannot shoot so far.
    pub fn shot(stances: &'a [Stance<'a>], distance: Amount) -> Option<Self> {
        let attack = Self::unchecked(stances, AttackKind::Fire, Some(distance));
        let range = range::reach(&attack.scene(&[])).filter(|range| distance <= *range)?;
        Some(Self { setup: Setup { range: Some(range), ..attack.setup }, ..attack })
    }

    pub(super) fn unchecked(stances: &'a [Stance<'a>], kind: AttackKind, distance: Option<Amount>) -> Self {
        let distance = if kind == AttackKind::Melee { Some(Amount(0)) } else { distance };
        Self {
            stances,
            kind,
            setup: Setup { kind: Some(kind), distance, range: stances[MAIN].unit.profile.range, ..Setup::default() },
        }
    }

    pub(in crate::play) fn scene(&self, rolled: &[Rolled<'a>]) -> Scene<'a> {
        Scene::new(self.stances, self.setup, rolled)
    }

    /// Once the attacker and the target have so many losses.
    pub(in crate::play) fn with_losses(self, losses: [Option<i64>; 2]) -> Self {
        Self { setup: Setup { losses, ..self.setup }, ..self }
    }

    /// Every way that the rules can roll, with its chance.
    pub(super) fn outcomes(&self, rolls: &[Roll<'a>]) -> Asked<Vec<(Vec<Rolled<'a>>, f64)>> {
        let what = "The number of ways that these rules can roll";
        rolls::outcomes(rolls).ok_or_else(|| too_large(&self.stances[MAIN], what, wording::thousands(bounds::OUTCOMES)))
    }

    /// `made` are the rolls that were made before it.
    pub fn strike(&self, made: &[Rolled<'a>], work: &mut Work) -> Asked<Strike<'a>> {
        let (attacker, before) = (&self.stances[MAIN], self.scene(made));
        let (rolls, mut shares) = (rolls::before(&before), Vec::<Share>::new());
        let mut retreats = Vec::new();
        for (mut rolled, mut chance) in self.outcomes(&rolls)? {
            rolled.extend_from_slice(made);
            let after_rolls = (!rolls.is_empty()).then(|| self.scene(&rolled));
            let scene = after_rolls.as_ref().unwrap_or(&before);
            work.spend(Work::MODIFIER * scene.items.iter().map(Vec::len).sum::<usize>(), attacker)?;
            if let Some(losses) = driven_off::losses(scene) {
                // Its share is kept with no chance, so that there is always a volley to show.
                retreats.push(Retreat { chance: std::mem::take(&mut chance), losses });
            }
            let (volley, valour) = (Volley::new(scene, self.kind), Valour::new(scene));
            if volley.dice > bounds::DICE {
                return Err(too_large(attacker, &format!("This attack, of {} dice,", volley.dice), bounds::DICE));
            }
            let holds_fire = self.kind == AttackKind::Fire && !rolls.is_empty() && range::holds_fire(scene);
            let is_same = |it: &&mut Share| it.holds_fire == holds_fire && it.volley == volley && it.valour == valour;
            match shares.iter_mut().find(is_same) {
                Some(share) => share.chance += chance,
                None => {
                    work.spend(if volley.pool.is_too_large() { usize::MAX } else { volley.pool.work() }, attacker)?;
                    let losses = if holds_fire { vec![1.0] } else { volley.pool.chances() };
                    shares.push(Share { chance, rolled, losses, volley, valour, holds_fire });
                }
            }
        }
        shares.sort_small_by(|a, b| b.chance.total_cmp(&a.chance));
        let (was_shaken, most_counted) = (before.is(TARGET, State::Shaken), before.most_losses_counted());
        Ok(Strike { shares, retreats, rolls, before: before.losses(TARGET), was_shaken, most_counted })
    }
}
