//! The sections and settings that a sheet can have.

use borsh::{BorshDeserialize, BorshSerialize};

/// What a section of a sheet holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub enum SectionKind {
    Options,
    FateCards,
    SpecialRules,
    CoreRules,
    Limits,
}

/// The name of a setting, under the title or in the core rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    BasedOn,
    RulesFrom,
    Game,
    Edition,
    Allies,
    PointsLimit,
    Distances,
    RollToClose,
    HitOn,
    HalvesRound,
    SupportAdds,
    MeleeSupportAdds,
    MostSupports,
    CoverNegates,
    BrigadeSize,
    ValourTest,
    MeleeTies,
    Setbacks,
    Formations,
    Tests,
}

impl Key {
    pub const UNDER_TITLE: [Key; 8] = [
        Key::BasedOn,
        Key::RulesFrom,
        Key::Game,
        Key::Edition,
        Key::Allies,
        Key::PointsLimit,
        Key::Distances,
        Key::RollToClose,
    ];
    /// The core rules that have a value, which takes the place of the edition's.
    pub const CORE: [Key; 10] = [
        Key::HitOn,
        Key::HalvesRound,
        Key::SupportAdds,
        Key::MeleeSupportAdds,
        Key::MostSupports,
        Key::CoverNegates,
        Key::BrigadeSize,
        Key::ValourTest,
        Key::MeleeTies,
        Key::Setbacks,
    ];
    /// The core rules that list words, which are added to the edition's.
    pub const DECLARING: [Key; 2] = [Key::Formations, Key::Tests];

    /// All that may stand under `CORE RULES`.
    pub fn in_core_rules() -> Vec<Key> {
        [&Key::CORE[..], &Key::DECLARING].concat()
    }

    /// How it is written, and a value that it could have.
    pub fn example(self) -> (&'static str, &'static str) {
        match self {
            Key::BasedOn => ("Based on", "allies"),
            Key::RulesFrom => ("Rules from", "allies"),
            Key::Game => ("Game", "Fate of Battle"),
            Key::Edition => ("Edition", "3"),
            Key::Allies => ("Allies", "allies"),
            Key::PointsLimit => ("Points limit", "100"),
            Key::Distances => ("Distances", "half"),
            Key::Setbacks => ("Setbacks", "shaken 1, routed 1, wavering 3"),
            Key::RollToClose => ("Roll to close", "d6"),
            Key::HitOn => ("Hit on", "4+"),
            Key::HalvesRound => ("Halves round", "up"),
            Key::SupportAdds => ("Support adds", "1"),
            Key::MeleeSupportAdds => ("Melee support adds", "2"),
            Key::MostSupports => ("Most supports", "3"),
            Key::CoverNegates => ("Cover negates", "1"),
            Key::BrigadeSize => ("Brigade size", "2-8"),
            Key::ValourTest => ("Valour test", "4+"),
            Key::MeleeTies => ("Melee ties", "draw"),
            Key::Formations => ("Formations", "prone, in wedge (by rule)"),
            Key::Tests => ("Tests", "discipline"),
        }
    }

    pub fn name(self) -> &'static str {
        self.example().0
    }
}
