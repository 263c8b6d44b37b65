//! The values of a profile that the audit compares.

use crate::model::Profile;
use crate::terms::{Amount, Quantity};

/// Range, Fire, Melee and Tenacity, in hundredths.
pub type Values = [Option<Amount>; 4];
pub const COMPARED: [Quantity; 4] = [Quantity::Range, Quantity::Fire, Quantity::Melee, Quantity::Tenacity];

pub fn values(profile: &Profile) -> Values {
    [profile.range, profile.fire.map(Amount::of), Some(Amount::of(profile.melee)), Some(Amount::of(profile.tenacity))]
}
