//! Answers about Fate of Battle.

use std::collections::BTreeMap;

use super::macros::data;

data! {
    /// A roster of leaders and units.
    // A sheet has every one of these fields too.
    #[cfg_attr(feature = "cli", schemars(extend("not" = { "required": ["fate_cards"] })))]
    pub struct Roster {
        /// Its first line, or its file's name.
        pub title: String,
        /// `0.2` for `v0.2`.
        pub version: Option<String>,
        /// In order.
        pub leaders: Vec<RosterRow>,
        /// In order.
        pub units: Vec<RosterRow>,
    }

    /// A leader or a unit.
    pub struct RosterRow {
        /// As its row gives it.
        pub name: String,
        /// The heading that it stands under, or the roster's title.
        pub group: String,
        /// The line of its row.
        pub line: usize,
        /// `leader`, `infantry`, `cavalry` or `artillery`.
        pub arm: &'static str,
        /// By column. A cell of several parts is an object, and a `-` is null.
        #[serde(flatten)]
        pub(crate) cells: BTreeMap<&'static str, serde_json::Value>,
    }

    /// Who strikes first in a melee, and each side's chance.
    pub struct RosterMelee {
        /// Who attacks whom.
        pub attack: String,
        /// `attacker`, `defender` or `simultaneous`.
        pub first: &'static str,
        /// The attacker's chance of a hit, if it rolls.
        pub attacker_hit: f64,
        /// The defender's chance of a hit, if it rolls.
        pub defender_hit: f64,
        /// The worked sum. The wording may improve.
        pub working: Vec<String>,
        /// What the rules at hand do not say.
        pub assumed: Vec<String>,
    }

    /// The chance that a shot hits.
    pub struct RosterFire {
        /// Who fires at whom.
        pub attack: String,
        /// The chance of a hit.
        pub hit: f64,
        /// The worked sum. The wording may improve.
        pub working: Vec<String>,
        /// What the rules at hand do not say.
        pub assumed: Vec<String>,
    }

    /// How a roll to close can end.
    pub struct Charge {
        /// Who charges.
        pub attack: String,
        /// Equal outcomes are merged.
        pub outcomes: Vec<ChargeOutcome>,
        /// The worked sum. The wording may improve.
        pub working: Vec<String>,
        /// What the rules at hand do not say.
        pub assumed: Vec<String>,
    }

    /// One way for a charge to end.
    pub struct ChargeOutcome {
        /// `close` or `halt`.
        pub result: &'static str,
        /// How many inches short it halts. Missing if it closes.
        #[serde(serialize_with = "super::sheet::distance")]
        pub distance: Option<f64>,
        /// Whether it fires where it halts.
        pub fires: bool,
        /// The chance of this.
        pub chance: f64,
    }
}
