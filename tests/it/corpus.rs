//! Rules that the grammar's author had not seen. tests/corpus/README.md says how they were written.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;
use vfsheet::{Answer, Attack, Document, Reading};

use crate::support::{json, load, project, says, sentences, with_rule};

#[derive(Deserialize)]
pub struct Case {
    pub rule: String,
    applies: Vec<Check>,
    does_not_apply: Vec<Check>,
    /// Why it is not expected to give the right odds: `unread` or `judged` for one that is reported, and any other
    /// words for one that the language reads otherwise than its writer meant.
    pub known: Option<String>,
}

#[derive(Debug, Deserialize)]
struct Check {
    fire: Option<[String; 2]>,
    melee: Option<[String; 2]>,
    unit: Option<String>,
    distance: Option<f64>,
    #[serde(default)]
    support: Vec<String>,
    dice: Option<usize>,
    hit: Option<String>,
    #[serde(default)]
    negated: usize,
    losses: Option<Vec<String>>,
    #[serde(flatten)]
    values: BTreeMap<String, i64>,
}

pub fn cases() -> Vec<Case> {
    let mut files: Vec<_> = fs::read_dir(project("tests/corpus")).unwrap().map(|file| file.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "toml"));
    files.sort();
    let batch = |file| toml::from_str::<BTreeMap<String, Vec<Case>>>(&fs::read_to_string(file).unwrap()).unwrap();
    files.iter().flat_map(|file| batch(file).into_values().flatten()).collect()
}

fn fraction(written: &str) -> f64 {
    let (over, under) = written.split_once('/').unwrap_or((written, "1"));
    over.parse::<f64>().unwrap() / under.parse::<f64>().unwrap()
}

impl Check {
    fn expected_losses(&self) -> Vec<f64> {
        if let Some(losses) = &self.losses {
            return losses.iter().map(|chance| fraction(chance)).collect();
        }
        let hit = fraction(self.hit.as_ref().unwrap());
        let one_more_die = |hits: Vec<f64>, _| {
            let chance = |count: Option<usize>| count.and_then(|count| hits.get(count)).unwrap_or(&0.0);
            (0..=hits.len())
                .map(|count| chance(Some(count)) * (1.0 - hit) + chance(count.checked_sub(1)) * hit)
                .collect()
        };
        let hits = (0..self.dice.unwrap()).fold(vec![1.0], one_more_die);
        let (none, some) = hits.split_at(hits.len().min(self.negated + 1));
        [none.iter().sum()].into_iter().chain(some.iter().copied()).collect()
    }

    fn holds(&self, sheet: &Document) -> bool {
        let attack = match (&self.fire, &self.melee) {
            (Some([attacker, target]), _) => {
                self.distance.into_iter().fold(Attack::fire(attacker, target), Attack::distance)
            }
            (_, Some([attacker, target])) => Attack::melee(attacker, target),
            _ => {
                let view = json(&sheet.unit(self.unit.as_ref().unwrap()));
                let has = |name: &str, value: i64| {
                    [&view, &view["tests"], &view["unit"]].iter().any(|part| part[name] == value)
                };
                return self.values.iter().all(|(name, &value)| has(name, value));
            }
        };
        let attack = self.support.iter().fold(attack, |attack, unit| attack.support(unit));
        let (Some(Answer::Odds(odds)), expected) = (sheet.attack(&attack).answer, self.expected_losses()) else {
            return false;
        };
        let chance = |losses: &[f64], count: usize| losses.get(count).copied().unwrap_or(0.0);
        (0..odds.losses.len().max(expected.len()))
            .all(|count| (chance(&odds.losses, count) - chance(&expected, count)).abs() < 1e-9)
    }
}

#[test]
fn every_rule_gives_the_right_odds_or_is_reported() {
    let (cases, mut wrong) = (cases(), Vec::new());
    for case in &cases {
        let readings: Vec<_> = sentences(&case.rule).iter().map(|sentence| sentence.reading).collect();
        let sheet = load(&with_rule(&case.rule));
        let outcome = match () {
            () if readings.contains(&Reading::Unread) => Some("unread"),
            () if readings.contains(&Reading::Judged) => Some("judged"),
            () if case.applies.iter().chain(&case.does_not_apply).all(|check| check.holds(&sheet)) => None,
            () => Some(case.known.as_deref().filter(|known| known.contains(' ')).unwrap_or("wrong")),
        };
        if outcome != case.known.as_deref() {
            wrong.push(format!("{outcome:?}, not {:?}: {}\n    {:?}", case.known, case.rule, says(&case.rule)));
        }
    }
    assert!(cases.len() >= 200);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_canonical_sentence_compiles_to_itself() {
    let mut canonical: Vec<_> = cases().iter().flat_map(|case| says(&case.rule)).collect();
    canonical.sort();
    canonical.dedup();
    let changed: Vec<_> = canonical
        .iter()
        .filter(|&said| says(said) != [said.as_str()])
        .map(|said| format!("{said} => {:?}", says(said)))
        .collect();
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}
