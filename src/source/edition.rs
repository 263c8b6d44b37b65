//! The editions of the game. What each one says is in sheets/editions/.

use std::io;

use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Debug)]
pub struct Edition {
    /// The values of `Edition:` that are played as this one. The last is its own number.
    pub numbers: &'static [u32],
    /// Its number in words, such as "first".
    pub ordinal: &'static str,
    /// The core rules and army rules that all of its sheets play by.
    pub prelude: &'static str,
    pub prices: &'static str,
    /// Whether its sheets are audited by a price list, and not by recipes.
    pub has_price_list: bool,
    /// The built-in sheet that a sheet builds on if it names none.
    pub default_base: &'static str,
    /// A built-in sheet with ordinary units of each arm.
    pub example: &'static str,
}

/// Every edition. The first is the default, for a sheet that gives no sign of its edition.
pub static EDITIONS: [Edition; 2] = [
    Edition {
        numbers: &[1],
        ordinal: "first",
        prelude: include_str!("../../sheets/editions/first.vfs"),
        prices: include_str!("../../sheets/editions/first.prices"),
        has_price_list: false,
        default_base: "allies",
        example: "allies",
    },
    Edition {
        numbers: &[2, 3],
        ordinal: "third",
        prelude: include_str!("../../sheets/editions/third.vfs"),
        prices: include_str!("../../sheets/editions/third.prices"),
        has_price_list: true,
        default_base: "common",
        example: "french",
    },
];

impl Edition {
    pub fn number(&self) -> u32 {
        self.numbers[self.numbers.len() - 1]
    }

    /// Its index in [`EDITIONS`].
    pub fn index(&self) -> usize {
        EDITIONS.iter().position(|edition| edition == self).unwrap_or(0)
    }
}

impl PartialEq for Edition {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers
    }
}

impl BorshSerialize for Edition {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        self.index().serialize(writer)
    }
}

impl BorshDeserialize for &'static Edition {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        EDITIONS.get(usize::deserialize_reader(reader)?).ok_or_else(|| io::ErrorKind::InvalidData.into())
    }
}
