//! A formation, state or test that is data: an edition's prelude or a sheet declares it.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Mutex, PoisonError};

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub enum Sort {
    /// Any unit can take it.
    Formation,
    /// Any unit can take it, but none would choose to fight in it.
    RoadFormation,
    /// A unit can take it only if a rule says so.
    SpecialFormation,
    /// This needs a rule too, and goes with any formation.
    State,
    Test,
}

/// Each is stored once for the whole process, so that it is as cheap to copy and compare as a built-in term.
#[derive(Clone, Copy, Debug, Eq, PartialOrd, Ord)]
pub struct Declared(&'static (Sort, String));

impl Declared {
    pub fn new(name: &str, sort: Sort) -> Self {
        static STORED: Mutex<BTreeSet<&(Sort, String)>> = Mutex::new(BTreeSet::new());
        let (wanted, mut stored) = ((sort, name.to_lowercase()), STORED.lock().unwrap_or_else(PoisonError::into_inner));
        let found = stored.get(&wanted).copied().unwrap_or_else(|| Box::leak(Box::new(wanted)));
        stored.insert(found);
        Self(found)
    }

    pub fn sort(self) -> Sort {
        self.0.0
    }

    /// In lower case: "in square", "prone" or "rally tests".
    pub fn name(self) -> &'static str {
        &self.0.1
    }

    /// Its name without "in" or "tests".
    pub fn word(self) -> &'static str {
        let name = self.name();
        name.strip_prefix("in ").or(name.strip_suffix(" tests")).unwrap_or(name)
    }
}

impl PartialEq for Declared {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Serialize for Declared {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl BorshSerialize for Declared {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        borsh::to_writer(writer, self.0)
    }
}

impl BorshDeserialize for Declared {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        <(Sort, String)>::deserialize_reader(reader).map(|(sort, name)| Self::new(&name, sort))
    }
}
