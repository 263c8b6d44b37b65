//! What a rule or a card does to one attack between plain troops.

use std::sync::Arc;

use super::trial::Read;
use crate::logic::Logic;
use crate::model::{Condition, Effect, Fact, Items, Modifier, Party, Sheet, Test};
use crate::output::Odds;
use crate::play::{self, Stance};
use crate::small_sort::SmallSort;
use crate::source::{Encoding, SourceFile, text};
use crate::terms::{Amount, Arm, AttackKind, Length, Quantity, Role, State};
use crate::{interpret, query, wording, workspace};

/// It has a unit of each arm with its last rule, and then an enemy of each arm.
const PLAIN_TROOPS: &str = include_str!("../../sheets/plain-troops.vfs");
/// The situations of so many effects are tried.
const MOST_TRIED: usize = 8;

/// One attack in which a rule counts.
pub struct Sample {
    /// Without the rule.
    pub before: Odds,
    /// With it.
    pub after: Odds,
}

/// The first attack, by the unit or on it, whose odds are changed. What has a timing is played as a card.
///
/// The effects that are not `in_force` already are tried first, since they tell one reading from another.
pub fn of(author: &Arc<Sheet>, read: &Read, in_force: &[&Modifier]) -> Option<Sample> {
    let says = text::escaped(&read.canonical());
    let ending =
        if read.timing.is_some() { format!("\nFATE CARDS\nAny On Test. {says}") } else { format!("Means: {says}") };
    let sheets = [on_sheet(author, PLAIN_TROOPS), on_sheet(author, &format!("{PLAIN_TROOPS}{ending}"))];
    let counts = |modifier: &&Modifier| !matches!(modifier.effect, Effect::ByHand(_) | Effect::Roll { .. });
    let mut modifiers: Vec<_> = read.modifiers.iter().filter(counts).collect();
    modifiers.sort_small_by_key(|modifier| in_force.contains(modifier));
    modifiers.into_iter().take(MOST_TRIED).find_map(|modifier| {
        let scene = Scene::for_modifier(modifier, author);
        let calls = scene.calls(read.timing.is_some());
        let (melee, fire) = (AttackKind::Melee, AttackKind::Fire);
        let is_melee =
            modifier.effect.quantity() == Some(Quantity::Melee) || modifier.when.requires(&Test::Attack(melee));
        let attacks_first = modifier.role().map_or(modifier.subject == Party::Opponent, |role| role == Role::Attacker);
        let kinds = if is_melee || scene.is_at_hand() { [melee, fire] } else { [fire, melee] };
        let mut attacks =
            [attacks_first, !attacks_first].into_iter().flat_map(|attacks| kinds.map(|kind| (attacks, kind)));
        attacks.find_map(|(attacks, kind)| {
            let before = scene.odds(&sheets[0], attacks, kind, &[])?;
            let after = scene.odds(&sheets[1], attacks, kind, &calls)?;
            let figures = |odds: &Odds| [odds.mean_losses, odds.shaken, odds.routs].map(|it| (it * 1e9).round());
            (figures(&before) != figures(&after)).then_some(Sample { before, after })
        })
    })
}

/// A sheet that is based on the author's, whatever base it names. It has no army rule, since one would confuse an example.
pub fn on_sheet(author: &Arc<Sheet>, text: &str) -> Sheet {
    let source = Arc::new(SourceFile::new("plain troops", text.to_owned(), Encoding::PLAIN));
    let (outline, _) = workspace::outline(&source, &mut Vec::new());
    let sheet = interpret::sheet(&source, &outline, &mut |_| Ok(Arc::clone(author)), &mut Vec::new());
    let mut rules = Items::default();
    for rule in sheet.rules.iter().filter(|rule| !rule.is_army_wide) {
        rules.insert(rule.name.key(), Arc::clone(rule));
    }
    Sheet { rules, ..sheet }
}

/// A situation in which a modifier's condition holds.
#[derive(Default)]
struct Scene {
    /// The unit with the rule, and then its enemy.
    sides: [Side; 2],
    distance: Option<Amount>,
    is_chosen: bool,
    is_assumed: bool,
    /// How many units like the attacker support it.
    supports: u32,
}

#[derive(Default)]
struct Side {
    arm: Option<Arm>,
    states: Vec<State>,
    losses: u32,
}

impl Scene {
    fn for_modifier(modifier: &Modifier, sheet: &Sheet) -> Self {
        let mut scene = Self::default();
        scene.satisfy(&modifier.when, sheet);
        let side = &mut scene.sides[usize::from(modifier.subject == Party::Opponent)];
        match (&modifier.effect, modifier.effect.quantity()) {
            (Effect::PerLoss(..), _) => side.losses = side.losses.max(1),
            (_, Some(Quantity::Cover)) => side.states.push(State::Cover),
            (_, Some(Quantity::Support)) => scene.supports = scene.supports.max(1),
            _ => {}
        }
        scene
    }

    fn satisfy(&mut self, when: &Condition, sheet: &Sheet) {
        let side = |party: Party| usize::from(party == Party::Opponent);
        match when {
            Logic::All(parts) => parts.iter().for_each(|part| self.satisfy(part, sheet)),
            Logic::Any(parts) => parts.iter().take(1).for_each(|part| self.satisfy(part, sheet)),
            Logic::Not(denied) => match &**denied {
                &Logic::Is(Test::Is(party, Fact::State(state)))
                    if sheet.vocabulary.formations().next() == Some(state) =>
                {
                    self.sides[side(party)].states.extend(sheet.vocabulary.formations().nth(1))
                }
                Logic::Is(Test::Is(party, Fact::Category(arm)))
                    if Arm::named(arm.name.key()) == Some(Arm::Infantry) =>
                {
                    self.sides[side(*party)].arm.get_or_insert(Arm::Cavalry);
                }
                _ => {}
            },
            Logic::Is(test) if test.is_judged() => self.is_assumed = true,
            Logic::Is(Test::Chosen) => self.is_chosen = true,
            &Logic::Is(Test::Is(party, Fact::State(state))) => self.sides[side(party)].states.push(state),
            &Logic::Is(Test::Is(party, Fact::Losses(least))) => self.sides[side(party)].losses = least,
            Logic::Is(Test::Is(_, Fact::Supporting)) => self.supports = self.supports.max(1),
            &Logic::Is(Test::Is(_, Fact::Supports(least))) => self.supports = least,
            Logic::Is(Test::Is(party, Fact::Category(arm))) => {
                self.sides[side(*party)].arm = Arm::named(arm.name.key())
            }
            &Logic::Is(Test::Within { length: Length::Inches(inches), .. }) => self.distance = Some(inches),
            Logic::Is(Test::Within { .. }) => self.distance = Some(Amount::of(2)),
            Logic::Is(_) => {}
        }
    }

    /// Whether the units' states are those of a melee.
    fn is_at_hand(&self) -> bool {
        let mut states = self.sides.iter().flat_map(|side| &side.states);
        states.any(|state| matches!(state, State::Assaulting | State::FightingBack))
    }

    /// What the player must say for the rule or the card to count.
    fn calls(&self, is_card: bool) -> Vec<String> {
        let name = if is_card { "On Test" } else { "Rule On Test" };
        let calls = [("playing", is_card), ("using", self.is_chosen), ("assuming", self.is_assumed)];
        calls.into_iter().filter(|(_, is_made)| *is_made).map(|(verb, _)| format!("{verb} {name}")).collect()
    }

    fn odds(&self, sheet: &Sheet, attacks: bool, kind: AttackKind, calls: &[String]) -> Option<Odds> {
        let stance = |at: usize, calls: &[String]| {
            let Side { arm, states, losses } = &self.sides[at];
            let arm = wording::capitalised(arm.unwrap_or(Arm::Infantry).name());
            let mut words = vec![format!("{} {arm}", ["Your", "Enemy"][at])];
            words.extend(states.iter().map(|state| state.name().to_owned()));
            words.extend((*losses > 0).then(|| format!("with {losses} losses")));
            query::stance(sheet, &wording::joined(words.iter().chain(calls), ", "))
        };
        let mut stances = vec![stance(0, calls)?, stance(1, &[])?];
        stances.rotate_left(usize::from(!attacks));
        for _ in 0..self.supports.min(sheet.core.most_supports) {
            stances.push(Stance::new(sheet, Arc::clone(&stances[0].unit)));
        }
        play::odds(&stances, kind, self.distance.filter(|_| kind == AttackKind::Fire), None).ok()
    }
}
