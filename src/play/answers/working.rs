//! A volley as a sum that a player can check, with the modifiers and the assumptions that it rests on.

use crate::keywords::Key;
use crate::model::{Change, Effect, Rerolled, Truth, Uses, changed};
use crate::play::chances::{Share, Valour, Volley};
use crate::play::scene::{Held, MAIN, Scene, TARGET};
use crate::terms::{Amount, AttackKind, Quantity, Rounding, State};
use crate::wording::{self, counted};

#[derive(Default)]
pub struct Working<'a> {
    pub lines: Vec<String>,
    pub applied: Vec<Held<'a>>,
    /// Each with the one that overrules it.
    pub overruled: Vec<[Held<'a>; 2]>,
    pub assumed: Vec<String>,
    /// The assumptions that are least sure, to be shown beside the figures.
    pub caveats: Vec<String>,
}

fn is_set((_, change): &(Held<'_>, Change)) -> bool {
    matches!(change, Change::Set(_))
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

pub fn rounding_assumed(rounding: Rounding) -> String {
    format!("Halves round: {}", if rounding == Rounding::Up { "up" } else { "down" })
}

impl<'a> Working<'a> {
    /// `scene` has the share's rolls made. `may_test` says that the target could come to take a valour test.
    pub fn new(scene: &Scene<'a>, kind: AttackKind, share: &Share<'_>, may_test: bool) -> Self {
        let mut working = Self::default();
        if kind == AttackKind::Fire {
            working.apply(scene, MAIN, Quantity::Range);
        }
        working.dice(scene, kind, &share.volley);
        let hit_rolls = working.apply(scene, MAIN, Quantity::HitRolls);
        working.aim(scene, &hit_rolls, &share.volley);
        working.rerolls("Reroll", ["misses", "hits"], &hit_rolls);
        working.losses(scene, &hit_rolls);
        working.apply(scene, TARGET, Quantity::Tenacity);
        working.assume("Losses equal to Tenacity make a unit shaken");
        if may_test {
            working.valour(&Valour::scene(scene), share.valour);
        }
        if scene.stances.iter().any(|stance| stance.is(State::Garrison)) {
            working.assume("A garrison is not in cover unless the query says so");
        }
        working
    }

    fn apply(&mut self, scene: &Scene<'a>, who: usize, quantity: Quantity) -> Vec<Held<'a>> {
        let applied = scene.applied(who, quantity);
        self.applied.extend(&applied);
        for held in applied.iter().filter(|held| scene.stances[held.holder].sheet.is_edition_rule(held.item)) {
            self.assume(format!("{} is implied by the sheets of {}", held.item.name, held.item.source));
        }
        for held in &applied {
            match held.modifier.uses {
                Uses::OncePerTurn => {
                    self.assume(format!("Each attack is in a new turn, so {} can be used", held.item.name))
                }
                Uses::OncePerBattle => {
                    self.assume(format!("{} has not been used yet, and is used once", held.item.name))
                }
                _ => {}
            }
        }
        self.overruled.extend(scene.overruled(who, quantity));
        let is_rounded = |(_, change): &(_, Change)| matches!(change, Change::Scale { rounding: None, under: 2.., .. });
        let adds_share =
            |held: &Held| matches!(held.modifier.effect, Effect::AddValue { under: 2.., rounding: None, .. });
        if !quantity.is_distance()
            && (scene.changes(who, &applied).iter().any(is_rounded) || applied.iter().any(adds_share))
        {
            self.assume(rounding_assumed(scene.stances[MAIN].core.halves_round));
        }
        applied
    }

    fn assume(&mut self, assumption: impl Into<String>) {
        self.assumed.push(assumption.into());
    }

    fn dice(&mut self, scene: &Scene<'a>, kind: AttackKind, volley: &Volley) {
        let (profile, core) = (&scene.stances[MAIN].unit.profile, scene.stances[MAIN].core);
        let (name, base) =
            if kind == AttackKind::Fire { ("Fire", profile.fire) } else { ("Melee", Some(profile.melee)) };
        let own = scene.changes(MAIN, &self.apply(scene, MAIN, kind.dice()));
        let mut sum = format!("{name} {}", base.map_or("-".to_owned(), |base| base.to_string()));
        sum.extend(own.iter().map(|(held, change)| term(*change, held)));
        if own.first().zip(own.last()).is_some_and(|(first, last)| first.1.order() != last.1.order()) {
            self.assume("A value is set, then multiplied and rounded once, then added to");
        }
        for support in TARGET + 1..scene.stances.len() {
            let by: String = self
                .apply(scene, support, Quantity::Support)
                .iter()
                .map(|held| format!(", {}", held.item.name))
                .collect();
            sum.push_str(&format!(
                " + {} ({} in support{by})",
                Volley::support(scene, support),
                scene.stances[support].unit.name
            ));
            let (key, dice) = core.support(Some(kind));
            self.assume(format!("{}: {dice}", key.name()));
            let is_set = scene.changes(support, &scene.applied(support, Quantity::Support)).iter().any(is_set);
            if key == Key::MeleeSupportAdds && core.origin(key).is_guessed && !is_set {
                self.caveats.push(format!(
                    "These odds guess that a melee support adds {}. The sheets imply only that it is more than 1.",
                    counted(dice, "die")
                ));
            }
        }
        if volley.dice < 1 {
            self.assume("An attack rolls at least one die");
        }
        let unrounded = own.iter().map(|&(_, change)| match change {
            Change::Scale { over, under, .. } => Change::Scale { over, under, rounding: None },
            other => other,
        });
        let is_rounded = changed(base.map(Amount::of), unrounded, None).is_some_and(|exact| !exact.is_whole());
        let rounded = if is_rounded { ", rounded" } else { "" };
        self.lines.push(format!("Dice: {sum} = {}{rounded}", counted(volley.pool.dice, "die")));
    }

    /// "4+, +1 to the roll (Guard) = 3+"
    fn roll(usual: u32, changes: &[(Held<'_>, Change)], result: i64) -> String {
        let (mut start, mut sum) = (i64::from(usual), String::new());
        for (held, change) in changes {
            match change {
                Change::Set(roll) => (start, sum) = (roll.whole(), format!(" ({})", held.item.name)),
                Change::Add(amount) => {
                    sum.push_str(&format!(", {:+} to the roll ({})", amount.whole(), held.item.name))
                }
                _ => {}
            }
        }
        format!("{start}+{sum}{}", if result == start { String::new() } else { format!(" = {result}+") })
    }

    fn aim(&mut self, scene: &Scene<'a>, hit_rolls: &[Held<'a>], volley: &Volley) {
        let (usual, changes) = (scene.stances[MAIN].core.hit_on, scene.changes(MAIN, hit_rolls));
        if !changes.iter().any(is_set) {
            self.assume(format!("Hit on: {usual}+"));
        } else if !scene.overruled(MAIN, Quantity::HitRolls).is_empty() {
            self.assume("Where two rules set the roll needed, the later one stands, and a target's is later than its attacker's");
        }
        if volley.hit_on() != volley.needed {
            self.assume("A natural 1 misses and a natural 6 hits");
        }
        self.lines.push(format!("To hit: {}", Self::roll(usual, &changes, volley.hit_on())));
    }

    fn rerolls(&mut self, label: &str, [failures, successes]: [&str; 2], modifiers: &[Held<'a>]) {
        let said = |held: &Held| {
            let Effect::Reroll { which, most, .. } = held.modifier.effect else { return None };
            let which = match which {
                Rerolled::Faces(faces) => format!("rolls of {faces}"),
                Rerolled::Failures => failures.to_owned(),
                Rerolled::Successes => successes.to_owned(),
            };
            Some(format!(
                "{}{which} ({})",
                most.map(|most| format!("up to {most} of the ")).unwrap_or_default(),
                held.item.name
            ))
        };
        let rerolls: Vec<_> = modifiers.iter().filter_map(said).collect();
        if !rerolls.is_empty() {
            self.lines.push(format!("{label}: {}", rerolls.join(", ")));
            self.assume("A die is rerolled once at most");
        }
    }

    fn losses(&mut self, scene: &Scene<'a>, hit_rolls: &[Held<'a>]) {
        let mut parts = vec!["1 for each hit".to_owned()];
        parts.extend(hit_rolls.iter().filter_map(|held| {
            let Effect::PerHit { faces, losses } = held.modifier.effect else { return None };
            Some(match losses {
                Change::Add(extra) => format!("{extra} more for each {faces} ({})", held.item.name),
                _ => format!(
                    "but {} for each {faces} ({})",
                    changed(None, [losses], None).unwrap_or_default(),
                    held.item.name
                ),
            })
        }));
        self.assume("Each hit is one loss unless a rule says otherwise");

        let applied = self.apply(scene, TARGET, Quantity::Losses);
        parts.extend(scene.changes(TARGET, &applied).iter().map(|(held, change)| match change {
            Change::Add(losses) if losses.0 < 0 => format!("{} negated ({})", losses.abs(), held.item.name),
            Change::Add(losses) => format!("{losses} more if any hit ({})", held.item.name),
            _ => term(*change, held).trim_start_matches([',', ' ']).to_owned(),
        }));
        for held in &applied {
            match held.modifier.effect {
                Effect::Save(faces) => parts.push(format!("each saved on {faces} ({})", held.item.name)),
                Effect::Automatic(losses) => {
                    parts.push(format!("{losses} more whatever is rolled ({})", held.item.name))
                }
                _ => {}
            }
        }
        let waits = |held: &Held| {
            held.follows_hits() && scene.falls_on(held, TARGET) && scene.truth(held, TARGET) == Truth::Unknown
        };
        for held in scene.all().filter(waits) {
            parts.push(format!("changed by the number of hits ({})", held.item.name));
            self.applied.push(held);
        }
        if let Some(negated) = Volley::cover(scene) {
            let rules = self.apply(scene, TARGET, Quantity::Cover);
            let sources = ["cover"].into_iter().chain(rules.iter().map(|held| held.item.name.as_str()));
            parts.push(format!("{negated} negated ({})", wording::joined(sources, ", ")));
            self.assume(format!("Cover negates: {}", scene.stances[TARGET].core.cover_negates));
        }
        self.lines.push(format!("Losses: {}", parts.join(", ")));
    }

    fn valour(&mut self, scene: &Scene<'a>, valour: Valour) {
        let (usual, modifiers) = (scene.stances[TARGET].core.valour_test, self.apply(scene, TARGET, Quantity::Valour));
        let rolled = Self::roll(usual, &scene.changes(TARGET, &modifiers), valour.needed);
        let roll = match modifiers.iter().find(|held| matches!(held.modifier.effect, Effect::Pass(_))) {
            Some(held) if valour.passes() < 1.0 => format!("{rolled}, with one failure passed ({})", held.item.name),
            Some(held) => format!("always passed ({})", held.item.name),
            None => rolled,
        };
        let later = valour.spent.map(|(needed, _)| format!(" for one test and then {needed}+")).unwrap_or_default();
        self.lines.push(format!("Valour: {roll}{later}, for each loss past {}", valour.tenacity));
        self.rerolls("Retest", ["failures", "passes"], &modifiers);
        self.assume(format!("Valour test: {usual}+, for each loss past Tenacity, and one failure routs"));
    }
}
