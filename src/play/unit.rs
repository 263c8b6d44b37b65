//! One unit in a situation, with no enemy in view.

use super::scene::{Held, MAIN, Scene, Setup};
use super::{Asked, Stance, legality};
use crate::model::{Change, Effect, Party, Truth, changed};
use crate::output::{self, Tests, UnitView};
use crate::terms::{Amount, Quantity, Rounding};

impl<'a> Scene<'a> {
    /// What these modifiers to one unit's quantity do to it, in the order of working.
    pub fn changes(&self, who: usize, applied: &[Held<'a>]) -> Vec<(Held<'a>, Change)> {
        let change = |held: &Held<'a>| match held.modifier.effect {
            Effect::Change(_, change) => Some((*held, change)),
            Effect::AddValue { from, to, over, under } => {
                let is_barred = applied.iter().any(|other| other.modifier.effect == Effect::AddNoValue { from, to });
                let Stance { unit, sheet, .. } = &self.stances[who];
                // The value on its row, so that two values can be added to each other.
                let value = match from {
                    Quantity::Fire => unit.profile.fire,
                    Quantity::Melee => Some(unit.profile.melee),
                    _ => Some(unit.profile.tenacity),
                };
                let share = [Change::Scale { over, under, rounding: None }];
                let share = changed(value.map(Amount::of), share, Some(sheet.core.halves_round))?;
                (!is_barred).then_some((*held, Change::Add(share)))
            }
            _ => None,
        };
        let mut changes: Vec<_> = applied.iter().filter_map(change).collect();
        changes.sort_by_key(|(_, change)| change.order());
        changes
    }

    /// A unit's quantity after every modifier that holds.
    pub fn value(&self, who: usize, quantity: Quantity, base: Option<Amount>) -> Option<Amount> {
        let rounding = Some(self.stances[who].sheet.core.halves_round).filter(|_| !quantity.is_distance());
        let mut changes = self.changes(who, &self.applied(who, quantity));
        // "Its attack value is 3" gives no Fire value to a unit that has none.
        changes.retain(|(held, _)| base.is_some() || held.modifier.effect.quantity() != Some(Quantity::Attack));
        changed(base, changes.into_iter().map(|(_, change)| change), rounding)
    }

    pub fn count(&self, who: usize, quantity: Quantity, base: i64) -> i64 {
        self.value(who, quantity, Some(Amount::of(base))).unwrap_or_default().whole()
    }
}

pub fn rounding_assumed(rounding: Rounding) -> String {
    format!("Halves round: {}", if rounding == Rounding::Up { "up" } else { "down" })
}

pub fn view(stance: Stance<'_>) -> Asked<UnitView> {
    let stances = [stance];
    let scene = Scene::new(&stances, Setup::default(), &[]);
    legality::check(&scene)?;

    let [stance] = &stances;
    let profile = &stance.unit.profile;
    let mut unit = output::Unit::new(stance.sheet, &stance.unit);
    unit.range = scene.value(MAIN, Quantity::Range, profile.range).map(|range| range.as_f64().max(0.0));
    unit.fire = scene.value(MAIN, Quantity::Fire, profile.fire.map(Amount::of)).map(|fire| fire.whole().max(0));
    unit.melee = scene.count(MAIN, Quantity::Melee, profile.melee).max(0);
    unit.tenacity = scene.count(MAIN, Quantity::Tenacity, profile.tenacity).max(1);
    unit.figures.min = scene.count(MAIN, Quantity::Figures, profile.figures.min).max(1);
    unit.figures.max = profile.figures.max.map(|max| scene.count(MAIN, Quantity::Figures, max).max(1));
    unit.all_rules = scene
        .items(MAIN)
        .iter()
        .filter(|item| scene.has_rule(MAIN, &item.name))
        .map(|item| item.name.to_string())
        .fold(Vec::new(), |mut names, name| {
            names.extend(Some(name).filter(|name| !names.contains(name)));
            names
        });

    let (mut steps, mut not_applied, mut assumed) = (Vec::new(), Vec::new(), Vec::new());
    for held in scene
        .all()
        .filter(|held| !matches!(held.modifier.effect, Effect::Allow(_) | Effect::FireMode(_) | Effect::Roll { .. }))
    {
        let is_price = held.modifier.effect.quantity() == Some(Quantity::Points);
        let why =
            if is_price { Some("a row's points already count its rules".to_owned()) } else { scene.doubt(&held, MAIN) };
        if why.is_some() {
            not_applied.push(scene.step(&held, why));
        } else if scene.truth(&held, MAIN) == Truth::Yes && held.modifier.subject != Party::Supported {
            steps.push(scene.step(&held, None));
            if matches!(held.modifier.effect, Effect::Change(_, Change::Scale { rounding: None, under: 2.., .. }))
                && assumed.is_empty()
            {
                assumed.push(rounding_assumed(stance.sheet.core.halves_round));
            }
        }
    }
    not_applied.extend(scene.unread());
    assumed.extend(scene.assumed_readings());
    let test = |quantity| scene.count(MAIN, quantity, 0);
    Ok(UnitView {
        unit,
        states: stance.calls(),
        price: stance.unit.recipe().map(|recipe| recipe.sum()).unwrap_or_default(),
        movement: scene.value(MAIN, Quantity::Move, None).map(|inches| inches.as_f64().max(0.0)),
        tests: Tests {
            valour: test(Quantity::Valour),
            rally: test(Quantity::Rally),
            messenger: test(Quantity::Messenger),
        },
        steps,
        not_applied,
        assumed,
    })
}
