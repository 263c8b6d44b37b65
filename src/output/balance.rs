//! What units are worth, and whether two armies are a fair match.

use super::macros::data;
use super::odds::Guess;

data! {
    /// Fair prices for a sheet's units.
    pub struct Balance {
        /// The sheet's title.
        pub title: String,
        /// Each unit asked about.
        pub units: Vec<Worth>,
        /// What the sheet charges for a plain unit of each arm, for each step of a value, and for each rule. Empty in the
        /// first edition, which has no such list.
        pub price_list: Vec<PricePart>,
        /// Where the prices were learnt, and how well; or why none could be. The wording may improve.
        pub method: String,
        /// What a fair price cannot see. The wording may improve.
        pub blind_to: String,
        /// The options and rules in play that are not in standard words.
        pub rests_on: Vec<Guess>,
    }

    /// What one unit is worth, and why. With too few prices to learn from, it has no figures and no verdict.
    pub struct Worth {
        /// With its options.
        pub name: String,
        /// Tells its row from the others of its sheet.
        pub id: String,
        /// The heading over its row, where another unit here has its name.
        pub heading: Option<String>,
        /// What it costs.
        pub points: i64,
        /// What the other prices suggest.
        pub fair: Option<f64>,
        /// The least that is likely to be fair.
        pub low: Option<f64>,
        /// The most that is likely to be fair.
        pub high: Option<f64>,
        /// `cheap` below `low`, `dear` above `high`, and otherwise `fair`.
        pub verdict: Option<&'static str>,
        /// Its price by the list, as a sum from the nearest row. The wording may improve.
        pub list_price: Option<String>,
        /// What its price is made of, the largest part first. The parts add up to `fair`.
        pub carried_by: Vec<PricePart>,
        /// The priced units that play most like it.
        pub nearest: Vec<PricePart>,
        /// Its rules, and any long range, that the price leaves out, wholly or in part.
        pub not_valued: Vec<String>,
        /// Its odds against each reference profile, where it was named or the sheet has only a few units.
        pub odds: Vec<Matchup>,
    }

    /// Something with a price.
    pub struct PricePart {
        /// A measure, an entry of the price list, or a unit. The wording may improve.
        pub name: String,
        /// In points.
        pub points: f64,
    }

    /// A unit against one reference profile, each in its best formation.
    pub struct Matchup {
        /// The profile.
        pub against: String,
        /// The average losses that the unit's fire inflicts at close range.
        pub inflicts: f64,
        /// The average losses that the profile's fire inflicts on it.
        pub suffers: f64,
        /// The chance that it wins when it charges.
        pub wins_charging: f64,
        /// The chance that it wins, or drives the enemy off, when it is charged.
        pub wins_charged: f64,
    }

    /// Whether two army lists are a fair match.
    pub struct Match {
        /// The list, and then its opponent.
        pub armies: Vec<ArmyWorth>,
        /// Whether the weaker is worth at least nine tenths of the stronger.
        pub is_fair: bool,
        /// A row for each of the first 24 kinds of unit in the list.
        pub grid: Vec<GridRow>,
        /// Where the prices of both come from. The wording may improve.
        pub method: String,
        /// What a fair price cannot see.
        pub blind_to: String,
        /// The options and rules in play that are not in standard words.
        pub rests_on: Vec<Guess>,
    }

    /// One side of a match.
    pub struct ArmyWorth {
        /// The list's title.
        pub title: String,
        /// What it costs.
        pub points: i64,
        /// The sum of its units' fair prices, with its commanders at their cost.
        pub worth: f64,
        /// Each kind of unit in it.
        pub units: Vec<UnitWorth>,
    }

    /// One kind of unit in an army.
    pub struct UnitWorth {
        /// With the options that the list adds.
        pub name: String,
        /// How many there are.
        pub count: i64,
        /// The price of one.
        pub points: i64,
        /// The fair price of one.
        pub worth: f64,
        /// Its rules that the fair price leaves out, wholly or in part.
        pub not_valued: Vec<String>,
    }

    /// A unit of the list against each of its opponent's.
    pub struct GridRow {
        /// With the options that the list adds.
        pub unit: String,
        /// One for each of the first 24 kinds of unit in the opponent's list.
        pub against: Vec<Matchup>,
    }
}
