//! Rules that the grammar's author had not seen. tests/corpus/README.md says how they were written.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;
use serde_json::Value;
use vfsheet::{Answer, Attack, Document};

use crate::support::{fixed, json, load, project, says, with_rule};

#[derive(Deserialize)]
pub struct Case {
    pub rule: String,
    applies: Vec<Check>,
    does_not_apply: Vec<Check>,
    /// Its outcome, unless that is `right`.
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

impl Case {
    /// Whether every check gives the exact odds, and what the author is told about the rule.
    fn read(&self, text: &str) -> (bool, Vec<Value>) {
        let (sheet, first_line) = (load(text), with_rule("").lines().count());
        let told = sheet.diagnostics().iter().filter(|found| found.line >= first_line);
        let is_right = self.applies.iter().chain(&self.does_not_apply).all(|check| check.holds(&sheet));
        (is_right, told.map(|found| serde_json::to_value(found).unwrap()).collect())
    }

    /// tests/corpus/README.md defines these.
    fn outcome(&self) -> &'static str {
        let text = with_rule(&self.rule);
        let (is_right, told) = self.read(&text);
        let mut fixes = told.iter().flat_map(|found| found["fixes"].as_array().unwrap()).take(4);
        match (is_right, told.is_empty()) {
            (true, true) => "right",
            (true, false) => "queried",
            (false, true) => "untold",
            (false, false) if fixes.any(|fix| self.read(&fixed(&text, fix)).0) => "mended",
            (false, false) => "reported",
        }
    }
}

#[test]
fn every_rule_has_the_outcome_that_it_is_known_to_have() {
    let cases = cases();
    let changed = |case: &Case| {
        let (outcome, known) = (case.outcome(), case.known.as_deref().unwrap_or("right"));
        (outcome != known).then(|| format!("{outcome}, not {known}: {}\n    {:?}", case.rule, says(&case.rule)))
    };
    let changed: Vec<_> = cases.iter().filter_map(changed).collect();
    assert!(cases.len() >= 200);
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}

#[test]
fn every_fix_settles_its_rule_and_keeps_the_authors_words() {
    let mut count = 0;
    for case in cases().iter().filter(|case| case.known.is_some()) {
        let text = with_rule(&case.rule);
        for advice in case.read(&text).1.iter().filter(|found| found["severity"] == "advice") {
            let fixes = advice["fixes"].as_array().unwrap();
            assert!(advice["code"] == "unread-sentence" || !fixes.is_empty(), "{}", case.rule);
            for fix in fixes {
                let answered = fixed(&text, fix);
                assert!(answered.contains(case.rule.trim()) && fix["certain"] == false, "{answered}");
                assert!(case.read(&answered).1.iter().all(|found| found["severity"] != "advice"), "{answered}");
                count += 1;
            }
        }
    }
    assert!(count > 200);
}

#[test]
fn every_canonical_sentence_compiles_to_itself() {
    let mut canonical: Vec<_> =
        cases().iter().filter(|case| case.known.is_none()).flat_map(|case| says(&case.rule)).collect();
    canonical.sort();
    canonical.dedup();
    let changed: Vec<_> = canonical
        .iter()
        .filter(|&said| says(said) != [said.as_str()])
        .map(|said| format!("{said} => {:?}", says(said)))
        .collect();
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}
