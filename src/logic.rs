//! Trees of "and", "or" and "not". The grammar builds them over claims, and the model over tests.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Logic<T> {
    Is(T),
    Not(#[borsh(bound(deserialize = "T: BorshDeserialize + Clone"))] Box<Logic<T>>),
    Any(Vec<Logic<T>>),
    All(Vec<Logic<T>>),
}

impl<T> Logic<T> {
    pub const ALWAYS: Self = Self::All(Vec::new());

    /// With no list round a single part, and without parts that always hold.
    pub fn all(mut parts: Vec<Self>) -> Self {
        parts.retain(|part| !part.is_always());
        if parts.len() == 1 { parts.swap_remove(0) } else { Self::All(parts) }
    }

    pub fn any(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.swap_remove(0) } else { Self::Any(parts) }
    }

    pub fn is_always(&self) -> bool {
        matches!(self, Self::All(parts) if parts.is_empty())
    }

    pub fn negated_if(self, negated: bool) -> Self {
        if negated { Self::Not(Box::new(self)) } else { self }
    }

    /// Every test, with whether it stands under a "not".
    pub fn tests(&self) -> Vec<(&T, bool)> {
        let mut tests = Vec::new();
        self.search(false, &mut |test, negated| {
            tests.push((test, negated));
            false
        });
        tests
    }

    /// Whether any test is such, under a "not" or not.
    pub fn mentions(&self, is_wanted: impl Fn(&T) -> bool) -> bool {
        self.search(false, &mut |test, _| is_wanted(test))
    }

    pub fn mentions_only(&self, is_wanted: impl Fn(&T) -> bool) -> bool {
        !self.mentions(|test| !is_wanted(test))
    }

    fn search<'l>(&'l self, negated: bool, is_found: &mut impl FnMut(&'l T, bool) -> bool) -> bool {
        match self {
            Self::Is(test) => is_found(test, negated),
            Self::Not(inner) => inner.search(!negated, is_found),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.search(negated, is_found)),
        }
    }

    /// Replaces each test by a tree of its own, from left to right. A list of one part becomes that part.
    pub fn try_expand<U, E>(&self, expand: &mut impl FnMut(&T) -> Result<Logic<U>, E>) -> Result<Logic<U>, E> {
        let mut each = |parts: &[Self]| {
            let mut expanded = Vec::with_capacity(parts.len());
            for part in parts {
                expanded.push(part.try_expand(expand)?);
            }
            Ok(expanded)
        };
        Ok(match self {
            Self::All(parts) | Self::Any(parts) if parts.len() == 1 => parts[0].try_expand(expand)?,
            Self::All(parts) => Logic::All(each(parts)?),
            Self::Any(parts) => Logic::Any(each(parts)?),
            Self::Not(inner) => inner.try_expand(expand)?.negated_if(true),
            Self::Is(test) => expand(test)?,
        })
    }

    pub fn expand<U>(&self, mut expand: impl FnMut(&T) -> Logic<U>) -> Logic<U> {
        let Ok(expanded) = self.try_expand(&mut |test| Ok::<_, std::convert::Infallible>(expand(test)));
        expanded
    }
}
