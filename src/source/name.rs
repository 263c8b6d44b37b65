//! A name that keeps its author's spelling and compares by its folded key.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use borsh::{BorshDeserialize, BorshSerialize};

use super::text;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Name(Arc<Spellings>);

#[derive(Clone, BorshSerialize, BorshDeserialize)]
struct Spellings {
    text: String,
    key: String,
    #[borsh(skip)]
    stems: OnceLock<Vec<String>>,
}

impl Name {
    pub fn new(written: &str) -> Self {
        Self(Arc::new(Spellings { text: text::tidy(written), key: text::key(written), stems: OnceLock::new() }))
    }

    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// Its words, folded and in the singular.
    pub fn stems(&self) -> &[String] {
        self.0.stems.get_or_init(|| text::stems(&self.0.text))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Name {}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(other.key())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl serde::Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
