//! A price list, and what it charges for a profile.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::model::{Figures, Profile};
use crate::small_sort::SmallSort;
use crate::source::{EDITIONS, Edition, Name};
use crate::terms::{Amount, Arm};

/// A step of range, in hundredths of an inch.
const RANGE_STEP: i64 = 600;

/// Something that a list charges for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    /// A plain unit of this arm.
    Arm(Arm),
    Fire,
    Melee,
    Tenacity,
    Range,
    ArtilleryFire,
    ArtilleryRange,
    Rule(Name),
}

/// How many of each term a profile has more than a plain unit of its arm, in order and with no zeros.
pub type Counts = Vec<(Term, i64)>;

#[derive(Clone, Copy, Debug)]
pub struct Price {
    pub points: i64,
    pub is_drawback: bool,
}

#[derive(Clone, Debug)]
pub struct PriceList {
    /// By arm.
    plain: Arc<[Profile]>,
    pub(super) prices: BTreeMap<Term, Price>,
}

impl Term {
    const STEPS: [Self; 6] =
        [Self::Fire, Self::Melee, Self::Tenacity, Self::Range, Self::ArtilleryFire, Self::ArtilleryRange];

    pub fn is_step(&self) -> bool {
        Self::STEPS.contains(self)
    }

    /// So many of it, whatever the sign: "2 Melee", or a rule's name.
    pub fn times(&self, count: i64) -> String {
        match self {
            Self::Fire | Self::ArtilleryFire => format!("{} Fire", count.abs()),
            Self::Melee | Self::Tenacity => format!("{} {self}", count.abs()),
            Self::Range | Self::ArtilleryRange => format!("{}\" of range", Amount(count.abs() * RANGE_STEP)),
            Self::Arm(_) | Self::Rule(_) => self.to_string(),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arm(arm) => write!(f, "plain {}", arm.name()),
            Self::Fire => f.write_str("Fire"),
            Self::Melee => f.write_str("Melee"),
            Self::Tenacity => f.write_str("Tenacity"),
            Self::Range => write!(f, "{}\" of range", Amount(RANGE_STEP)),
            Self::ArtilleryFire => f.write_str("artillery Fire"),
            Self::ArtilleryRange => write!(f, "{}\" of artillery range", Amount(RANGE_STEP)),
            Self::Rule(rule) => rule.fmt(f),
        }
    }
}

impl PriceList {
    /// The list of an edition's official sheets.
    pub fn of(edition: &Edition) -> &'static Self {
        static LISTS: [OnceLock<PriceList>; EDITIONS.len()] = [const { OnceLock::new() }; EDITIONS.len()];
        LISTS[edition.index()].get_or_init(|| Self::parse(edition.prices))
    }

    /// The text is one of sheets/editions/, where its form is described.
    pub(super) fn parse(text: &str) -> Self {
        let (mut plain, mut prices) = (Vec::new(), BTreeMap::new());
        for (name, value) in text.lines().filter(|line| !line.starts_with('#')).filter_map(|it| it.split_once(": ")) {
            let (points, profile) = value.split_once(" for ").unwrap_or((value, ""));
            let step = || Term::STEPS.into_iter().find(|step| step.to_string() == name);
            let term = Arm::named(name).map(Term::Arm).or_else(step).unwrap_or_else(|| Term::Rule(Name::new(name)));
            plain.extend(plain_profile(profile));
            prices.insert(term, Price { points: points.parse().unwrap_or(0), is_drawback: points.starts_with('-') });
        }
        Self { plain: plain.into(), prices }
    }

    pub fn plain(&self, arm: Arm) -> &Profile {
        &self.plain[arm as usize]
    }

    pub fn points(&self, term: &Term) -> Option<i64> {
        self.prices.get(term).map(|price| price.points)
    }

    /// Arms, then steps, then rules.
    pub fn entries(&self) -> impl Iterator<Item = (&Term, i64)> {
        self.prices.iter().map(|(term, price)| (term, price.points))
    }

    pub fn rules(&self) -> impl Iterator<Item = &Name> {
        self.prices.keys().filter_map(|term| if let Term::Rule(rule) = term { Some(rule) } else { None })
    }

    pub fn counts(&self, arm: Arm, profile: &Profile) -> Counts {
        let plain = self.plain(arm);
        let range_over = |arm| {
            let extra = profile.range.unwrap_or_default().0 - self.plain(arm).range.unwrap_or_default().0;
            extra.div_euclid(RANGE_STEP)
        };
        let (fire, range) = match arm {
            Arm::Artillery => (Term::ArtilleryFire, (Term::ArtilleryRange, range_over(arm))),
            // The price of Fire includes a musket's range, on foot or mounted.
            _ => (Term::Fire, (Term::Range, range_over(Arm::Infantry).max(0))),
        };
        let mut counts = vec![
            (Term::Arm(arm), 1),
            (fire, profile.fire.unwrap_or(0) - plain.fire.unwrap_or(0)),
            (Term::Melee, profile.melee - plain.melee),
            (Term::Tenacity, profile.tenacity - plain.tenacity),
            range,
        ];
        for (rules, others, count) in [(&profile.rules, &plain.rules, 1), (&plain.rules, &profile.rules, -1)] {
            counts.extend(rules.iter().filter(|it| !others.contains(it)).map(|it| (Term::Rule(it.clone()), count)));
        }
        counts.retain(|(_, count)| *count != 0);
        counts.sort_small();
        counts
    }

    /// A term that it has no price for adds nothing.
    pub fn total(&self, counts: &[(Term, i64)]) -> i64 {
        counts.iter().map(|(term, count)| count * self.points(term).unwrap_or(0)).sum()
    }
}

/// From "3 4 4 12, Skirmishers, Square".
fn plain_profile(text: &str) -> Option<Profile> {
    let mut parts = text.split(", ");
    let values: Vec<i64> = parts.next()?.split(' ').filter_map(|value| value.parse().ok()).collect();
    let [fire, melee, tenacity, range] = values[..] else { return None };
    Some(Profile {
        figures: Figures { min: 1, max: None, noun: None },
        weapon: String::new(),
        range: (range > 0).then(|| Amount::of(range)),
        fire: (fire > 0).then_some(fire),
        melee,
        tenacity,
        rules: parts.map(Name::new).collect(),
        points: 0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_edition_prices_every_arm_and_step() {
        for list in EDITIONS.iter().map(PriceList::of) {
            assert!(Term::STEPS.iter().all(|step| list.points(step).is_some()));
            for arm in Arm::ALL {
                assert_eq!(list.counts(arm, list.plain(arm)), [(Term::Arm(arm), 1)]);
                assert!(list.points(&Term::Arm(arm)) > Some(0));
            }
        }
    }
}
