//! What a unit can do, measured against others. Every measure is the higher the better.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::odds_key::OddsKey;
use super::stances::{Stances, formations, turns_on};
use crate::model::Party;
use crate::output::Matchup;
use crate::play::{Asked, Attack, Fight, Share, SideChances, Stance, Work};
use crate::small_sort::SmallSort;
use crate::terms::{Amount, Arm, State};

pub const MEASURES: [&str; 7] =
    ["close fire", "long fire", "charging", "being charged", "winning melees", "being shot at", "staying power"];
pub type Measures = [f64; MEASURES.len()];

const NEAR: i64 = 6;
const FAR: [i64; 4] = [12, 18, 30, 42];
/// A unit that would pass every valour test is taken to fail the sixth, so that its measure is finite.
const MOST_TESTS: f64 = 6.0;
const LEAST_UNSAVED: f64 = 1.0 / 36.0;

pub struct Opponents<'s> {
    /// A typical unit of each arm.
    foes: Vec<Stances<'s>>,
    /// By the arm that they face, and then by foe.
    replies: Vec<(Arm, Vec<BestStances<'s>>)>,
    noticed: Vec<State>,
    measured: RefCell<FxHashMap<OddsKey, Measures>>,
}

/// The stances in which one foe does best against an arm, for each part of a battle.
struct BestStances<'s> {
    shooting: Stance<'s>,
    shot_at: Stance<'s>,
    charging: Option<Stance<'s>>,
    charged: Stance<'s>,
}

/// One unit against one foe.
struct OneOnOne {
    near: f64,
    far: f64,
    suffers: f64,
    /// The unit's chances and then its foe's, for each of the unit's stances.
    charging: Vec<[SideChances; 2]>,
    charged: Vec<[SideChances; 2]>,
    staying_power: f64,
}

fn most(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().reduce(f64::max).unwrap_or(0.0)
}

fn best<'a, 's>(
    stances: &'a [Stance<'s>],
    mut score: impl FnMut(&Stance<'s>) -> Asked<f64>,
) -> Asked<Option<&'a Stance<'s>>> {
    let scored = stances.iter().rev().map(|stance| Ok((score(stance)?, stance))).collect::<Asked<Vec<_>>>()?;
    Ok(scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, stance)| stance))
}

/// The average losses of a volley, or `None` if it cannot be fired.
fn volley(pair: &[Stance<'_>; 2], inches: i64, work: &mut Work) -> Asked<Option<f64>> {
    let strike = Attack::shot(pair, Amount::of(inches)).map(|shot| shot.strike(&[], work)).transpose()?;
    Ok(strike.map(|strike| strike.mean(|inflicted| inflicted.losses as f64)))
}

fn close_volley<'s>(shooter: &Stance<'s>, target: &Stance<'s>, work: &mut Work) -> Asked<f64> {
    Ok(volley(&[shooter.clone(), target.clone()], NEAR, work)?.unwrap_or(0.0))
}

/// The hits that a unit can take before it routs. A save lets it take more, but fire is only half of what harms it.
fn endures(share: &Share<'_>) -> f64 {
    let losses = share.valour.tenacity as f64 + (1.0 / (1.0 - share.valour.passes())).min(MOST_TESTS);
    losses / share.volley.pool.unsaved().max(LEAST_UNSAVED).sqrt()
}

/// The chance that a unit that is charged wins, or drives the enemy off.
fn holds(fate: &SideChances) -> f64 {
    fate.wins + fate.driven_off
}

fn fight<'s>(attacker: &Stance<'s>, target: &Stance<'s>, work: &mut Work) -> Asked<[SideChances; 2]> {
    Fight::new(attacker, target, [&[], &[]]).side_chances(work)
}

impl<'s> BestStances<'s> {
    fn new(foe: &Stances<'s>, to: &Stance<'s>, work: &mut Work) -> Asked<Self> {
        let or_first = |stance: Option<&Stance<'s>>| stance.unwrap_or(&foe.standing[0]).clone();
        let charger = to.in_state(State::Assaulting);
        Ok(Self {
            shooting: or_first(best(&foe.standing, |it| close_volley(it, to, work))?),
            shot_at: or_first(best(&foe.standing, |it| Ok(-close_volley(to, it, work)?))?),
            charging: best(&foe.charging, |it| Ok(fight(it, to, work)?[0].wins))?.cloned(),
            charged: or_first(best(&foe.standing, |it| Ok(holds(&fight(&charger, it, work)?[1])))?),
        })
    }

    fn one_on_one(&self, unit: &Stances<'s>, work: &mut Work) -> Asked<OneOnOne> {
        let (mut losses, mut suffers, mut staying_power) = ([0.0; 1 + FAR.len()], f64::INFINITY, 0.0);
        for stance in &unit.standing {
            let pair = [stance.clone(), self.shot_at.clone()];
            for (inches, best) in [NEAR].into_iter().chain(FAR).zip(&mut losses) {
                *best = volley(&pair, inches, work)?.map_or(*best, |losses| losses.max(*best));
            }
            let pair = [self.shooting.clone(), stance.clone()];
            if let Some(shot) = Attack::shot(&pair, Amount::of(NEAR)) {
                let strike = shot.strike(&[], work)?;
                suffers = suffers.min(strike.mean(|inflicted| inflicted.losses as f64));
                let endured = strike.shares.iter().map(|share| share.chance * endures(share));
                staying_power = endured.sum::<f64>().max(staying_power);
            }
        }
        let charging = unit.charging.iter().map(|stance| fight(stance, &self.charged, work)).collect::<Asked<_>>()?;
        let charged = self.charging.iter().flat_map(|foe| unit.standing.iter().map(move |stance| (foe, stance)));
        let charged =
            charged.map(|(foe, stance)| fight(foe, stance, work).map(|[foe, own]| [own, foe])).collect::<Asked<_>>()?;
        let far = losses[1..].iter().sum::<f64>() / FAR.len() as f64;
        Ok(OneOnOne {
            near: losses[0],
            far,
            suffers: if suffers.is_finite() { suffers } else { 0.0 },
            charging,
            charged,
            staying_power,
        })
    }
}

impl OneOnOne {
    fn measures(&self) -> Measures {
        [
            self.near,
            self.far,
            most(self.charging.iter().map(|[_, foe]| foe.mean_losses)),
            most(self.charged.iter().map(|[own, foe]| foe.mean_losses - own.mean_losses)),
            most(self.charging.iter().map(|[own, _]| own.wins - own.routs))
                + most(self.charged.iter().map(|[own, _]| holds(own) - own.routs)),
            -self.suffers,
            self.staying_power,
        ]
    }
}

impl<'s> Opponents<'s> {
    /// The foes are the profiles of middling values, whatever they cost.
    pub fn new(profiles: &[Stance<'s>], work: &mut Work) -> Asked<Self> {
        let typical = |arm: Arm| {
            let mut of_arm: Vec<_> = profiles.iter().filter(|it| it.unit.arm == arm).collect();
            of_arm.sort_small_by_key(|it| {
                it.unit.profile.fire.unwrap_or(0) + it.unit.profile.melee + it.unit.profile.tenacity
            });
            of_arm.get((2 * of_arm.len()) / 3).copied()
        };
        let typical: Vec<_> = Arm::ALL.into_iter().filter_map(typical).collect();
        let items: Vec<_> = typical.iter().flat_map(|foe| foe.possible_items()).collect();
        let is_noticed = |&formation: &State| {
            items.iter().flat_map(|it| it.modifiers()).any(|it| turns_on(it, Party::Opponent, formation))
        };
        let noticed: Vec<_> = typical.iter().take(1).flat_map(|foe| formations(foe)).filter(is_noticed).collect();
        let foes: Vec<_> = typical.iter().map(|foe| Stances::new(foe, &noticed)).collect();
        let mut replies_to = |to: &Stance<'s>| {
            Ok((to.unit.arm, foes.iter().map(|foe| BestStances::new(foe, to, work)).collect::<Asked<_>>()?))
        };
        let replies = typical.iter().map(|to| replies_to(to)).collect::<Asked<_>>()?;
        Ok(Self { foes, replies, noticed, measured: RefCell::default() })
    }

    pub fn foes(&self) -> impl Iterator<Item = &Stance<'s>> {
        self.foes.iter().flat_map(|foe| &foe.standing)
    }

    /// The average over its foes.
    pub fn measure(&self, unit: &Stance<'s>, work: &mut Work) -> Asked<Measures> {
        let faced: Vec<_> =
            self.foes.iter().flat_map(|foe| foe.standing[0].possible_items()).map(|item| &**item).collect();
        let odds_key = OddsKey::new(unit, &faced);
        if let Some(&known) = self.measured.borrow().get(&odds_key) {
            return Ok(known);
        }
        let own_stances = Stances::new(unit, &self.noticed);
        let replies = self.replies.iter().find(|(arm, _)| *arm == unit.unit.arm).or(self.replies.first());
        let mut sum = Measures::default();
        for reply in replies.iter().flat_map(|(_, replies)| replies) {
            sum.iter_mut()
                .zip(reply.one_on_one(&own_stances, work)?.measures())
                .for_each(|(sum, measure)| *sum += measure);
        }
        let measures = sum.map(|sum| sum / self.foes.len().max(1) as f64);
        self.measured.borrow_mut().insert(odds_key, measures);
        Ok(measures)
    }

    pub fn matchup(&self, unit: &Stance<'s>, foe: &Stance<'s>, work: &mut Work) -> Asked<Matchup> {
        let reply = BestStances::new(&Stances::new(foe, &formations(foe)), unit, work)?;
        let one_on_one = reply.one_on_one(&Stances::new(unit, &formations(unit)), work)?;
        let wins_charging = most(one_on_one.charging.iter().map(|[own, _]| own.wins));
        let wins_charged = most(one_on_one.charged.iter().map(|[own, _]| holds(own)));
        Ok(Matchup {
            against: foe.unit.name.to_string(),
            inflicts: one_on_one.near,
            suffers: one_on_one.suffers,
            wins_charging,
            wins_charged,
        })
    }
}
