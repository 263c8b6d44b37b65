//! One attack's pool of dice, with the working that leads to it.

use super::dice::Pool;
use super::scene::{Held, MAIN, Scene, TARGET};
use super::unit::rounding_assumed;
use crate::model::{Change, Effect, Rerolled, changed};
use crate::terms::{Amount, AttackKind, Faces, Quantity, Rounding, State};
use crate::wording::{self, counted};

pub struct Volley<'a> {
    pub pool: Pool,
    /// Not yet held to the limit, so it may be more than `pool` can roll.
    pub dice: i64,
    pub hit_on: i64,
    pub tenacity: i64,
    pub applied: Vec<Held<'a>>,
    pub working: Vec<String>,
    pub assumed: Vec<String>,
}

/// One term of a worked sum: "+ 1 (Lances)".
fn term(change: Change, source: &Held<'_>) -> String {
    let source = &source.item.name;
    match change {
        Change::Set(value) => format!(", set to {value} ({source})"),
        Change::Scale { over, under: 1, .. } => format!(" × {over} ({source})"),
        Change::Scale { over, under, .. } => format!(" × {over}/{under} ({source})"),
        Change::Add(amount) => format!(" {} {} ({source})", if amount.0 < 0 { '-' } else { '+' }, amount.abs()),
        Change::Floor(value) => format!(", at least {value} ({source})"),
        Change::Cap(value) => format!(", at most {value} ({source})"),
    }
}

impl<'a> Volley<'a> {
    pub fn new(scene: &Scene<'a>, kind: AttackKind) -> Self {
        let rounding = scene.stances[MAIN].sheet.core.halves_round;
        let mut volley = Self {
            pool: Pool { rounding, ..Pool::default() },
            dice: 0,
            hit_on: 0,
            tenacity: 0,
            applied: Vec::new(),
            working: Vec::new(),
            assumed: Vec::new(),
        };
        if kind == AttackKind::Fire {
            volley.apply(scene, MAIN, Quantity::Range);
        }
        volley.count_dice(scene, kind);
        let hit_rolls = volley.apply(scene, MAIN, Quantity::HitRolls);
        volley.aim(scene, &hit_rolls);
        volley.reroll(&hit_rolls);
        volley.count_losses(scene, &hit_rolls);
        volley.apply(scene, TARGET, Quantity::Tenacity);
        volley.tenacity = scene.count(TARGET, Quantity::Tenacity, scene.stances[TARGET].unit.profile.tenacity).max(1);
        volley.assume("Losses equal to Tenacity make a unit shaken");
        for (state, assumption) in [
            (State::Garrison, "A garrison is not in cover unless the query says so"),
            (State::OpenOrder, "Open order is a formation of its own, not line"),
        ] {
            if scene.stances.iter().any(|stance| stance.is(state)) {
                volley.assume(assumption);
            }
        }
        volley
    }

    fn apply(&mut self, scene: &Scene<'a>, who: usize, quantity: Quantity) -> Vec<Held<'a>> {
        let applied = scene.applied(who, quantity);
        self.applied.extend(&applied);
        applied
    }

    fn assume(&mut self, assumption: impl Into<String>) {
        let assumption = assumption.into();
        if !self.assumed.contains(&assumption) {
            self.assumed.push(assumption);
        }
    }

    fn note_rounding(&mut self, change: Change) {
        if matches!(change, Change::Scale { rounding: None, under: 2.., .. }) {
            self.assume(rounding_assumed(self.pool.rounding));
        }
    }

    fn count_dice(&mut self, scene: &Scene<'a>, kind: AttackKind) {
        let (profile, core) = (&scene.stances[MAIN].unit.profile, scene.stances[MAIN].sheet.core);
        let (name, base) =
            if kind == AttackKind::Fire { ("Fire", profile.fire) } else { ("Melee", Some(profile.melee)) };
        let own = scene.changes(MAIN, &self.apply(scene, MAIN, kind.dice()));
        let mut sum = format!("{name} {}", base.map_or("-".to_owned(), |base| base.to_string()));
        for (held, change) in &own {
            sum.push_str(&term(*change, held));
            self.note_rounding(*change);
        }
        if own.first().zip(own.last()).is_some_and(|(first, last)| first.1.order() != last.1.order()) {
            self.assume("A value is set, then multiplied and rounded once, then added to");
        }
        let mut dice = scene.value(MAIN, kind.dice(), base.map(Amount::of)).unwrap_or_default().whole();
        for support in TARGET + 1..scene.stances.len() {
            let rules = self.apply(scene, support, Quantity::Support);
            let added = scene.count(support, Quantity::Support, core.support_adds.into()).max(0);
            let by: String = rules.iter().map(|held| format!(", {}", held.item.name)).collect();
            sum.push_str(&format!(" + {added} ({} in support{by})", scene.stances[support].unit.name));
            self.assume(format!("Support adds: {}", core.support_adds));
            dice += added;
        }
        // A cap on a unit's dice holds with its supports too.
        dice = own
            .iter()
            .fold(dice, |dice, (_, change)| if let Change::Cap(most) = change { dice.min(most.whole()) } else { dice });
        if dice < 1 {
            self.assume("An attack rolls at least one die");
        }
        (self.dice, self.pool.dice) = (dice.max(1), dice.max(1) as usize);
        let exact = changed(
            base.map(Amount::of),
            own.iter().map(|&(_, change)| {
                if let Change::Scale { over, under, .. } = change {
                    Change::Scale { over, under, rounding: None }
                } else {
                    change
                }
            }),
            None,
        );
        let rounded = if exact.is_some_and(|exact| !exact.is_whole()) { ", rounded" } else { "" };
        self.working.push(format!("Dice: {sum} = {}{rounded}", counted(self.dice, "die")));
    }

    fn aim(&mut self, scene: &Scene<'a>, hit_rolls: &[Held<'a>]) {
        let core = i64::from(scene.stances[MAIN].sheet.core.hit_on);
        let (mut needed, mut bonus, mut sum) = (core, 0, String::new());
        let changes = scene.changes(MAIN, hit_rolls);
        for (held, change) in &changes {
            match change {
                Change::Set(roll) => (needed, sum) = (roll.whole(), format!(" ({})", held.item.name)),
                Change::Add(amount) => {
                    bonus += amount.whole();
                    sum.push_str(&format!(", {:+} to the roll ({})", amount.whole(), held.item.name));
                }
                _ => {}
            }
        }
        match changes.iter().filter(|(_, change)| matches!(change, Change::Set(_))).count() {
            0 => self.assume(format!("Hit on: {core}+")),
            1 => {}
            _ => self.assume("Where two rules set the roll needed, the later one stands, and a target's is later than its attacker's"),
        }
        self.hit_on = (needed - bonus).clamp(2, 6);
        if self.hit_on != needed - bonus {
            self.assume("A natural 1 misses and a natural 6 hits");
        }
        let result = if self.hit_on == needed { String::new() } else { format!(" = {}+", self.hit_on) };
        self.working.push(format!("To hit: {needed}+{sum}{result}"));
    }

    fn reroll(&mut self, hit_rolls: &[Held<'a>]) {
        let (hit_on, mut lines) = (self.hit_on as u32, Vec::new());
        for held in hit_rolls {
            let Effect::Reroll { which, most, .. } = held.modifier.effect else { continue };
            let (faces, name): (Faces, _) = match which {
                Rerolled::Faces(faces) => (faces, format!("rolls of {faces}")),
                Rerolled::Failures => ((1..hit_on).collect(), "misses".to_owned()),
                Rerolled::Successes => ((hit_on..=6).collect(), "hits".to_owned()),
            };
            lines.push(format!(
                "{}{name} ({})",
                most.map(|most| format!("up to {most} of the ")).unwrap_or_default(),
                held.item.name
            ));
            let pool = &mut self.pool;
            match (
                most.map(|most| most as usize).filter(|&most| most < pool.dice),
                pool.few_rerolls.iter_mut().find(|(known, _)| *known == faces),
            ) {
                (None, _) => pool.rerolled = pool.rerolled.iter().chain(faces.iter()).collect(),
                (Some(most), Some((_, known))) => *known = (*known + most).min(pool.dice),
                (Some(most), None) => pool.few_rerolls.push((faces, most)),
            }
        }
        self.pool.few_rerolls.sort_by_key(|(faces, _)| faces.iter().count());
        if !lines.is_empty() {
            self.working.push(format!("Reroll: {}", lines.join(", ")));
            self.assume("A die is rerolled once at most");
        }
    }

    fn count_losses(&mut self, scene: &Scene<'a>, hit_rolls: &[Held<'a>]) {
        let per_hit: Vec<_> = hit_rolls
            .iter()
            .filter_map(|held| {
                if let Effect::PerHit { faces, losses } = held.modifier.effect {
                    Some((held, faces, losses))
                } else {
                    None
                }
            })
            .collect();
        for face in self.hit_on as u32..=6 {
            let changes = per_hit.iter().filter(|(_, faces, _)| faces.contains(face)).map(|&(.., losses)| losses);
            self.pool.losses[face as usize - 1] =
                changed(Some(Amount::of(1)), changes, Some(Rounding::Up)).unwrap_or_default().whole().max(0) as usize;
        }
        let mut parts = vec!["1 for each hit".to_owned()];
        parts.extend(per_hit.iter().map(|(held, faces, losses)| match losses {
            Change::Add(extra) => format!("{extra} more for each {faces} ({})", held.item.name),
            _ => format!(
                "but {} for each {faces} ({})",
                changed(None, [*losses], None).unwrap_or_default(),
                held.item.name
            ),
        }));
        self.assume("Each hit is one loss unless a rule says otherwise");

        let applied = self.apply(scene, TARGET, Quantity::Losses);
        for (held, change) in scene.changes(TARGET, &applied) {
            self.note_rounding(change);
            match change {
                Change::Add(losses) if losses.0 < 0 => self.pool.negated += losses.abs().whole() as usize,
                _ => self.pool.changes.push(change),
            }
            parts.push(match change {
                Change::Add(losses) if losses.0 < 0 => format!("{} negated ({})", losses.abs(), held.item.name),
                Change::Add(losses) => format!("{losses} more if any hit ({})", held.item.name),
                _ => term(change, &held).trim_start_matches([',', ' ']).to_owned(),
            });
        }
        for held in &applied {
            if let Effect::Save(faces) = held.modifier.effect {
                self.pool.saves.push(faces);
                parts.push(format!("each saved on {faces} ({})", held.item.name));
            }
        }
        if scene.is(TARGET, State::Cover) {
            let (core, rules) =
                (scene.stances[TARGET].sheet.core.cover_negates, self.apply(scene, TARGET, Quantity::Cover));
            let negated = scene.count(TARGET, Quantity::Cover, core.into()).max(0);
            self.pool.negated += negated as usize;
            parts.push(format!(
                "{negated} negated ({})",
                wording::joined(["cover"].into_iter().chain(rules.iter().map(|held| held.item.name.as_str())), ", ")
            ));
            self.assume(format!("Cover negates: {core}"));
        }
        self.working.push(format!("Losses: {}", parts.join(", ")));
    }
}
