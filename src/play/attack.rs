//! The odds of one attack, over every outcome of the rules that roll before it.

use super::answer::{self, Share};
use super::scene::{MAIN, Scene, Setup};
use super::volley::Volley;
use super::{Asked, Stance, legality, range, rolls};
use crate::diagnostic::Code;
use crate::limits;
use crate::output::Odds;
use crate::terms::{Amount, AttackKind};
use crate::wording;

/// The work of all of an attack's pools together, in the units of `Pool::work`.
const MOST_WORK: usize = 400_000_000;

/// `stances` are the attacker, the target, then any supports.
pub fn odds(stances: &[Stance<'_>], kind: AttackKind, distance: Option<Amount>) -> Asked<Odds> {
    let attacker = &stances[MAIN];
    let mut setup = Setup {
        kind: Some(kind),
        distance: if kind == AttackKind::Melee { Some(Amount(0)) } else { distance },
        range: attacker.unit.profile.range,
    };
    legality::check(&Scene::new(stances, setup, &[]))?;
    if kind == AttackKind::Fire {
        setup = range::check(stances, setup)?;
    }
    let before = Scene::new(stances, setup, &[]);
    let rolls = rolls::before(&before);
    let too_large = |what: &str, most: String| {
        attacker.refuse(
            Code::TooLarge,
            format!("{what} is over the limit of {most}"),
            "Give the unit lower values, or fewer rules.".to_owned(),
        )
    };
    let outcomes = rolls::outcomes(&rolls).ok_or_else(|| {
        too_large("The number of ways that these rules can roll", wording::thousands(limits::OUTCOMES))
    })?;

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
    Ok(answer::odds(&before, &mix, &rolls, kind == AttackKind::Fire && distance.is_none()))
}
