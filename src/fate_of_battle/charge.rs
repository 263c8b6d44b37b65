//! The roll to close, and the die for a charge that fails it.

use super::columns::MORALE;
use super::roster::Roster;
use super::stance::{Asked, Stance};
use crate::output::{Charge, ChargeOutcome};

const ASSUMED_DIE: i64 = 10;

/// How many inches short the unit halts, and whether it fires. `None` if it closes.
type Ending = Option<(f64, bool)>;

const CLOSE: Ending = None;
const NEAR_FIRING: Ending = Some((1.5, true));
const NEAR_SILENT: Ending = Some((1.5, false));
const FAR_FIRING: Ending = Some((3.0, true));

/// Each face, out of cover and in it.
const FAILURE_DIE: [[Ending; 2]; 6] =
    [[CLOSE; 2], [NEAR_FIRING; 2], [NEAR_SILENT; 2], [FAR_FIRING; 2], [CLOSE, NEAR_SILENT], [FAR_FIRING, NEAR_SILENT]];

pub fn charge(roster: &Roster, unit: &str) -> Asked<Charge> {
    let unit = Stance::read(roster, unit)?;
    let (morale, sides) = (unit.factor(&MORALE, 0)?, roster.closing_die.unwrap_or(ASSUMED_DIE));
    let (failing, in_cover) = (morale.clamp(0, sides), unit.cover > 0);
    let faces = |ending: Ending| FAILURE_DIE.iter().filter(|face| face[usize::from(in_cover)] == ending).count() as i64;
    let outcome = |ending: Ending| {
        let ways = failing * faces(ending) + if ending == CLOSE { (sides - failing) * 6 } else { 0 };
        let (result, fires) = (if ending == CLOSE { "close" } else { "halt" }, ending.is_some_and(|(_, fires)| fires));
        (ways > 0).then(|| ChargeOutcome {
            result,
            distance: ending.map(|(inches, _)| inches),
            fires,
            chance: ways as f64 / (sides * 6) as f64,
        })
    };
    let endings = [CLOSE, NEAR_FIRING, NEAR_SILENT, FAR_FIRING];
    let [close, near_firing, near_silent, far_firing] = endings.map(faces);
    let needed = if failing == sides { "no roll will do".to_owned() } else { format!("needs {}+", failing + 1) };
    let working = vec![
        format!("Roll to close: d{sides} must beat {morale} (Morale): {needed}"),
        format!(
            "If that fails: the failure die's six faces, for a unit {} cover, are close ({close}), halt at 1.5\" and fire ({near_firing}), halt at 1.5\" with no fire ({near_silent}), halt at 3\" and fire ({far_firing})",
            if in_cover { "in" } else { "out of" }
        ),
    ];
    let die = roster
        .closing_die
        .is_none()
        .then(|| format!("The roll to close is a d{ASSUMED_DIE} (the setting \"Roll to close: d6\" changes it)"));
    let assumed = die.into_iter().chain(["The roll has no modifiers".to_owned()]).chain(unit.idle_states()).collect();
    Ok(Charge {
        attack: format!("{} rolls to close", unit.describe()),
        outcomes: endings.into_iter().filter_map(outcome).collect(),
        working,
        assumed,
    })
}
