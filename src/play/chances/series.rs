//! The same attack, again and again on one target.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::attack::{Attack, Work};
use crate::play::rolls;
use crate::play::scene::MAIN;
use crate::play::stance::Asked;

/// Adding one blow to a total costs about so much.
const BLOW: usize = 20;

/// After each volley, the chances that the target is shaken or worse, and that it has routed.
pub fn series(attack: Attack<'_>, volleys: u32, work: &mut Work) -> Asked<Vec<[f64; 2]>> {
    let mut after = vec![[0.0; 2]; volleys as usize];
    for (made, share) in attack.outcomes(&rolls::lasting(&attack.scene(&[])))? {
        let first = attack.strike(&made, work)?;
        // The chance of each total of losses, for a target that still stands.
        let (mut standing, mut routed, mut strikes) = (BTreeMap::from([(first.before, 1.0)]), 0.0, BTreeMap::new());
        for [is_shaken, has_routed] in &mut after {
            let mut shaken = 0.0;
            for (before, reached) in std::mem::take(&mut standing) {
                let strike = match strikes.entry(first.plight(before)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(attack.with_losses([None, Some(before)]).strike(&made, work)?),
                };
                for blow in strike.blows(before) {
                    work.spend(BLOW, &attack.stances[MAIN])?;
                    let stands = reached * blow.chance * (1.0 - blow.routs);
                    *standing.entry(before + blow.losses).or_default() += stands;
                    routed += reached * blow.chance * blow.routs;
                    shaken += if blow.is_shaken { stands } else { 0.0 };
                }
            }
            *is_shaken += share * (shaken + routed);
            *has_routed += share * routed;
        }
    }
    Ok(after)
}
