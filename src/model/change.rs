//! The ways in which a number changes, and the order in which they combine.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use crate::terms::{Amount, Rounding};

/// In the order of their application.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Set(Amount),
    Scale { over: i64, under: i64, rounding: Option<Rounding> },
    Add(Amount),
    Floor(Amount),
    Cap(Amount),
}

impl Change {
    pub fn order(self) -> u8 {
        match self {
            Self::Set(_) => 0,
            Self::Scale { .. } => 1,
            Self::Add(_) => 2,
            Self::Floor(_) => 3,
            Self::Cap(_) => 4,
        }
    }
}

/// A value is set, then multiplied and rounded once, then added to, then held within its bounds. One that is missing
/// stays so unless it is set. `rounding` is `None` for distances, which are not rounded.
pub fn changed(
    value: Option<Amount>,
    changes: impl IntoIterator<Item = Change>,
    rounding: Option<Rounding>,
) -> Option<Amount> {
    /// Far above any value that is accepted, and far below any that overflows.
    const VAST: i128 = 1 << 40;
    let (mut value, mut rounding) = (value, rounding);
    let (mut over, mut under, mut added, mut floor, mut cap) = (1_i128, 1_i128, 0, i64::MIN, i64::MAX);
    for change in changes {
        match change {
            Change::Set(amount) => value = Some(amount),
            Change::Scale { over: times, under: by, rounding: stated } => {
                (over, under) = (over * i128::from(times), under * i128::from(by));
                while over.max(under) > VAST {
                    (over, under) = (over / 2, (under / 2).max(1));
                }
                rounding = stated.or(rounding);
            }
            Change::Add(amount) => added += amount.0,
            Change::Floor(amount) => floor = floor.max(amount.0),
            Change::Cap(amount) => cap = cap.min(amount.0),
        }
    }
    let value = i128::from(value?.0);
    let exact = value * over;
    let scaled = match rounding {
        _ if over == under => value,
        Some(Rounding::Up) => -(-exact).div_euclid(under * 100) * 100,
        Some(Rounding::Down) => exact.div_euclid(under * 100) * 100,
        None => exact / under,
    };
    Some(Amount((scaled.clamp(-VAST, VAST) as i64 + added).max(floor).min(cap)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const HALF: Change = Change::Scale { over: 1, under: 2, rounding: None };

    #[test]
    fn rounds_once_between_multiplying_and_adding() {
        let double = Change::Scale { over: 2, under: 1, rounding: None };
        let three = Some(Amount::of(3));
        assert_eq!(changed(three, [HALF, double], Some(Rounding::Up)), three);
        assert_eq!(changed(three, [Change::Add(Amount::of(1)), HALF], Some(Rounding::Up)), three);
        assert_eq!(changed(three, [HALF], None), Some(Amount(150)));
    }

    #[test]
    fn a_missing_value_stays_missing_unless_it_is_set() {
        assert_eq!(changed(None, [Change::Add(Amount::of(1))], None), None);
        assert_eq!(changed(None, [Change::Add(Amount::of(1)), Change::Set(Amount::of(1))], None), Some(Amount::of(2)));
    }
}
