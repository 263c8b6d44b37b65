//! What a modifier does to one attack between plain troops.

use std::sync::Arc;

use crate::model::{Fact, Modifier, Party, Sheet, Test, Unit};
use crate::output::{Odds, data};
use crate::play::{self, Stance};
use crate::source::{Encoding, SourceFile};
use crate::terms::{Amount, Arm, AttackKind, Length, State};
use crate::{interpret, wording, workspace};

/// Its first unit has its last rule. The others are an enemy of each arm.
const PLAIN_TROOPS: &str = include_str!("../../../sheets/plain-troops.vfs");

data! {
    /// One attack in which a rule counts.
    pub struct Sample {
        /// Without the rule.
        pub before: Odds,
        /// With it.
        pub after: Odds,
    }
}

/// The first attack, by the unit or on it, whose odds the modifier changes.
pub fn of(author: &Arc<Sheet>, modifier: &Modifier) -> Option<Sample> {
    let sheets = [plain_troops(author, ""), plain_troops(author, &format!("Means: {modifier}"))];
    let scene = Scene::for_modifier(modifier);
    let kinds =
        if scene.is_at_hand { [AttackKind::Melee, AttackKind::Fire] } else { [AttackKind::Fire, AttackKind::Melee] };
    let mut attacks = [true, false].into_iter().flat_map(|attacks| kinds.map(|kind| (attacks, kind)));
    attacks.find_map(|(attacks, kind)| {
        let [before, after] = sheets.each_ref().map(|sheet| scene.odds(sheet, attacks, kind));
        let (before, after) = (before?, after?);
        let figures = |odds: &Odds| (odds.mean_losses, odds.shaken, odds.routs);
        (figures(&before) != figures(&after)).then_some(Sample { before, after })
    })
}

fn plain_troops(author: &Arc<Sheet>, ending: &str) -> Sheet {
    let source = Arc::new(SourceFile::new("plain troops", format!("{PLAIN_TROOPS}{ending}"), Encoding::PLAIN));
    let (outline, _) = workspace::outline(&source, &mut Vec::new());
    interpret::sheet(&source, &outline, &mut |_| Ok(Arc::clone(author)), &mut Vec::new())
}

/// A situation in which a modifier's condition holds.
struct Scene {
    states: Vec<(Party, State)>,
    enemy: Arm,
    distance: Option<Amount>,
    /// Its states are those of a melee.
    is_at_hand: bool,
}

impl Scene {
    fn for_modifier(modifier: &Modifier) -> Self {
        let mut scene = Self { states: Vec::new(), enemy: Arm::Infantry, distance: None, is_at_hand: false };
        for (test, is_denied) in modifier.when.tests() {
            match (test, is_denied) {
                (&Test::Is(party, Fact::State(state)), false) => scene.states.push((party, state)),
                (&Test::Is(party, Fact::State(State::Line)), true) => scene.states.push((party, State::AttackColumn)),
                (Test::Is(_, Fact::Category(arm)), false) => {
                    scene.enemy = Arm::named(arm.name.key()).unwrap_or(scene.enemy)
                }
                (&Test::Within { length: Length::Inches(inches), .. }, false) => scene.distance = Some(inches),
                _ => {}
            }
        }
        scene.is_at_hand =
            scene.states.iter().any(|(_, state)| matches!(state, State::Assaulting | State::FightingBack));
        scene
    }

    fn odds(&self, sheet: &Sheet, attacks: bool, kind: AttackKind) -> Option<Odds> {
        let (own, enemies) = sheet.units.split_first()?;
        let stance = |party: Party, unit: &Unit| {
            let states = self.states.iter().filter(|(whose, _)| *whose == party).map(|(_, state)| state.name());
            Stance::read(sheet, &wording::joined([unit.name.as_str()].into_iter().chain(states), ", ")).ok()
        };
        let enemy = enemies.iter().find(|unit| unit.arm == self.enemy)?;
        let mut stances = [stance(Party::This, own)?, stance(Party::Opponent, enemy)?];
        stances.rotate_left(usize::from(!attacks));
        play::odds(&stances, kind, self.distance.filter(|_| kind == AttackKind::Fire), None).ok()
    }
}
