//! A whole melee: the attacker strikes, the target fights back, and one of them wins.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::attack::{Attack, LossChance, Strike, Work};
use super::valour::Valour;
use crate::model::{Effect, Tie};
use crate::play::legality;
use crate::play::refusal::Asked;
use crate::play::rolls;
use crate::play::scene::{Held, MAIN, Rolled, Scene, Setup, TARGET};
use crate::play::stance::Stance;
use crate::terms::{AttackKind, State};

/// The rough work of settling one pair of loss counts.
const PAIR: usize = 20;

pub struct Fight<'s> {
    /// The attacker, the target and the attacker's supports.
    first: Vec<Stance<'s>>,
    /// The target fighting back, the attacker, and the target's supports.
    second: Vec<Stance<'s>>,
}

/// The chances of what becomes of one side.
#[derive(Clone, Copy, Default)]
pub struct SideChances {
    pub wins: f64,
    /// No fight takes place. It is the same for both sides.
    pub driven_off: f64,
    /// Or worse.
    pub shaken: f64,
    pub routs: f64,
    pub mean_losses: f64,
}

impl SideChances {
    fn suffer(&mut self, inflicted: &LossChance, chance: f64) {
        self.shaken += chance * f64::from(inflicted.is_shaken);
        self.routs += chance * inflicted.routs;
        self.mean_losses += chance * inflicted.losses as f64;
    }
}

impl<'s> Fight<'s> {
    /// `supports` are the attacker's, and then the target's.
    pub fn new(attacker: &Stance<'s>, target: &Stance<'s>, supports: [&[Stance<'s>]; 2]) -> Self {
        Self {
            first: [attacker.clone(), target.clone()].into_iter().chain(supports[0].iter().cloned()).collect(),
            second: [target.in_state(State::FightingBack), attacker.clone()]
                .into_iter()
                .chain(supports[1].iter().cloned())
                .collect(),
        }
    }

    /// The same fight with each unit changed.
    pub(in crate::play) fn with<'t>(&self, change: impl Fn(&Stance<'s>) -> Stance<'t>) -> Fight<'t> {
        Fight { first: self.first.iter().map(&change).collect(), second: self.second.iter().map(&change).collect() }
    }

    pub(in crate::play) fn strike(&self) -> Attack<'_> {
        melee(&self.first, &self.second)
    }

    /// The target's answer, once it has so many losses. `None` if a rule forbids it to fight back.
    pub(in crate::play) fn answer(&self, losses: i64) -> Option<Attack<'_>> {
        let answer = melee(&self.second, &self.first).with_losses([Some(losses), None]);
        self.ban(losses).is_none().then_some(answer)
    }

    /// The rule of either side that forbids the target to fight back once it has so many losses, and where that holds.
    pub(in crate::play) fn ban(&self, losses: i64) -> Option<(Scene<'_>, Held<'_>)> {
        let is_ban = |effect: &Effect| *effect == Effect::Forbid(State::FightingBack);
        let answer = melee(&self.second, &self.first).with_losses([Some(losses), None]);
        // Each side's rule is looked at in its own attack.
        [(answer, MAIN), (self.strike().with_losses([None, Some(losses)]), TARGET)].into_iter().find_map(
            |(attack, on)| {
                let items = attack.stances[MAIN].possible_items();
                if !items.iter().any(|item| item.modifiers().any(|it| is_ban(&it.effect))) {
                    return None;
                }
                let scene = attack.scene(&[]);
                let is_in_force =
                    |(who, held): &(usize, Held)| (*who, held.holder) == (on, MAIN) && !scene.is_ignored(held);
                let (_, held) = scene.holding(is_ban).into_iter().find(is_in_force)?;
                Some((scene, held))
            },
        )
    }

    /// Refuses a state that the rules do not allow.
    pub fn check(&self) -> Asked<()> {
        let scene = self.strike().scene(&[]);
        legality::check(&scene)?;
        self.answer(scene.losses(TARGET)).map_or(Ok(()), |answer| legality::check(&answer.scene(&[])))
    }

    /// The attacker's, and then the target's. What is left of their `wins` and `driven_off` is a draw.
    pub fn side_chances(&self, work: &mut Work) -> Asked<[SideChances; 2]> {
        let (attack, mut side_chances) = (self.strike(), [SideChances::default(); 2]);
        let scene = attack.scene(&[]);
        for (made, share) in attack.outcomes(&rolls::lasting(&scene))? {
            let first = attack.strike(&made, work)?;
            let turned =
                made.iter().filter(|(who, ..)| *who <= TARGET).map(|&(who, rule, face)| (TARGET - who, rule, face));
            let turned: Vec<_> = turned.collect();
            let mut round = Round {
                attack,
                made: &made,
                before: [scene.losses(MAIN), first.before],
                most_counted: first.most_counted,
                routs: BTreeMap::new(),
            };
            let mut answers = BTreeMap::<_, Option<Strike>>::new();
            for inflicted in first.loss_chances(first.before) {
                let (chance, losses) = (share * inflicted.chance, first.before + inflicted.losses);
                if let Some(cost) = inflicted.retreat {
                    let valour = Valour::new(&melee(&self.second, &self.first).scene(&turned));
                    let own = LossChance::new(1.0, cost, round.before[MAIN], scene.is(MAIN, State::Shaken), &valour);
                    for (fate, inflicted) in side_chances.iter_mut().zip([&own, &inflicted]) {
                        fate.suffer(inflicted, chance);
                        fate.driven_off += chance;
                    }
                    continue;
                }
                let answer = match answers.entry(first.seen_by_rules(losses)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        new.insert(self.answer(losses).map(|it| it.strike(&turned, work)).transpose()?)
                    }
                };
                let unharmed = || LossChance {
                    chance: 1.0,
                    losses: 0,
                    is_shaken: scene.is(MAIN, State::Shaken),
                    is_tested: false,
                    routs: 0.0,
                    retreat: None,
                };
                side_chances[TARGET].suffer(&inflicted, chance);
                side_chances[MAIN].wins += chance * inflicted.routs;
                side_chances[MAIN].suffer(&unharmed(), chance * inflicted.routs);
                let replies = answer.iter().flat_map(|answer| answer.loss_chances(answer.before));
                for reply in replies.chain(answer.is_none().then(unharmed)) {
                    work.spend(PAIR, &self.first[MAIN])?;
                    round.settle(
                        [&reply, &inflicted],
                        chance * (1.0 - inflicted.routs) * reply.chance,
                        &mut side_chances,
                    );
                }
            }
        }
        Ok(side_chances)
    }
}

/// One side's attack. `other` are the units of the other side's.
fn melee<'a>(stances: &'a [Stance<'a>], other: &[Stance<'_>]) -> Attack<'a> {
    let mut attack = Attack::unchecked(stances, AttackKind::Melee, None);
    attack.setup.target_supports = other[TARGET + 1..].len();
    attack
}

/// A fight with its lasting rolls made.
struct Round<'r> {
    attack: Attack<'r>,
    made: &'r [Rolled<'r>],
    /// The losses of each side before it.
    before: [i64; 2],
    most_counted: i64,
    /// Whether a rule routs the loser, by all that a rule can ask: who lost, and each side's losses, and who is shaken.
    routs: BTreeMap<(usize, [(i64, bool); 2]), bool>,
}

impl Round<'_> {
    /// `suffered` has the losses that each side took. The target has not routed from its own.
    fn settle(&mut self, suffered: [&LossChance; 2], chance: f64, side_chances: &mut [SideChances; 2]) {
        side_chances[MAIN].suffer(suffered[MAIN], chance);
        side_chances[TARGET].wins += chance * suffered[MAIN].routs;
        let chance = chance * (1.0 - suffered[MAIN].routs);
        let loser =
            match (suffered[MAIN].losses.cmp(&suffered[TARGET].losses), self.attack.stances[MAIN].core.melee_ties) {
                (Ordering::Greater, _) | (Ordering::Equal, Tie::Defender) => MAIN,
                (Ordering::Less, _) | (Ordering::Equal, Tie::Attacker) => TARGET,
                (Ordering::Equal, Tie::Draw) => return,
            };
        side_chances[TARGET - loser].wins += chance;
        let losses = [MAIN, TARGET].map(|who| self.before[who] + suffered[who].losses);
        let seen = [MAIN, TARGET].map(|who| (losses[who].min(self.most_counted), suffered[who].is_shaken));
        let is_routed = || !routing(&self.attack.aftermath(loser, losses, self.made), loser).is_empty();
        if *self.routs.entry((loser, seen)).or_insert_with(is_routed) {
            side_chances[loser].routs += chance;
            side_chances[loser].shaken += chance * f64::from(!suffered[loser].is_shaken);
        }
    }
}

impl<'a> Attack<'a> {
    /// The scene once one side has lost the melee.
    pub(in crate::play) fn aftermath(&self, loser: usize, losses: [i64; 2], made: &[Rolled<'a>]) -> Scene<'a> {
        Scene::new(self.stances, Setup { losses: losses.map(Some), beaten: Some(loser), ..self.setup }, made)
    }
}

/// The rules that rout a unit in this scene.
pub fn routing<'a>(scene: &Scene<'a>, who: usize) -> Vec<Held<'a>> {
    let holding = scene.holding(|effect| *effect == Effect::Rout).into_iter();
    holding.filter(|(on, held)| *on == who && !scene.is_ignored(held)).map(|(_, held)| held).collect()
}
