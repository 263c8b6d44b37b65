//! A unit: its profile, and what it is made from.

use std::fmt;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::Item;
use crate::source::{Name, Span};
use crate::terms::{Amount, Arm};
use crate::wording;

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Unit {
    pub name: Name,
    /// Its group's heading, or the sheet's title.
    pub group: Name,
    pub arm: Arm,
    pub profile: Profile,
    pub row: Row,
    pub audit: Audit,
    /// The names of the profiles that it comes from, which lend it their categories.
    pub lineage: Vec<Name>,
    /// Every option that it has, its profile's included.
    #[borsh(skip)]
    pub options: Vec<Arc<Item>>,
}

/// The cells of a row.
#[derive(Clone, Debug, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct Profile {
    pub figures: Figures,
    pub weapon: String,
    pub range: Option<Amount>,
    pub fire: Option<i64>,
    pub melee: i64,
    pub tenacity: i64,
    pub rules: Vec<Name>,
    pub points: i64,
}

#[derive(Clone, Debug, Eq, BorshSerialize, BorshDeserialize)]
pub struct Figures {
    pub min: i64,
    /// `None` for "30+".
    pub max: Option<i64>,
    /// The "camels" of "3 camels". It is printed, and never compared.
    pub noun: Option<String>,
}

/// Where a unit is written.
#[derive(Clone, Copy, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Row {
    pub line: usize,
    /// An index into its sheet's groups.
    pub group: usize,
    pub has_footnote: bool,
    pub span: Span,
    pub name: Span,
    pub figures: Span,
    pub weapon: Span,
    pub points: Span,
}

/// How a unit stands to the reference profiles.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Audit {
    Reference,
    /// A row of an edition that has a price list, and so no recipes to find.
    Listed,
    /// A recipe row, or a unit in a query or an army list.
    Built(Arc<Recipe>),
    /// A row that a recipe explains, though perhaps not its points or figures.
    Derived(Arc<Recipe>),
    Unexplained {
        nearest: Option<Arc<Recipe>>,
    },
    /// The search was cut short.
    Incomplete,
    /// An error elsewhere leaves nothing sure to compare.
    Skipped,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Recipe {
    pub base: Name,
    pub base_points: i64,
    /// Each with what it adds to the price.
    pub options: Vec<(Arc<Item>, i64)>,
    /// The unit's rules that no reference profile has and no option gives.
    pub extra_rules: Vec<Name>,
    /// What the base and the options come to.
    pub gives: Profile,
}

impl Unit {
    pub fn recipe(&self) -> Option<&Recipe> {
        match &self.audit {
            Audit::Built(recipe) | Audit::Derived(recipe) => Some(recipe),
            _ => None,
        }
    }

    pub fn is_reference(&self) -> bool {
        matches!(self.audit, Audit::Reference)
    }

    /// Whether a recipe gives the whole row, or all but rules of its own and their price.
    pub fn derives(&self) -> bool {
        self.recipe().is_some_and(|recipe| {
            recipe.gives.figures == self.profile.figures
                && (recipe.gives.points == self.profile.points || !recipe.extra_rules.is_empty())
        })
    }
}

impl Profile {
    pub fn has_no_lower_value(&self, other: &Self) -> bool {
        self.range >= other.range
            && self.fire >= other.fire
            && self.melee >= other.melee
            && self.tenacity >= other.tenacity
    }

    /// `Musket (12")`
    fn armament(&self) -> String {
        self.range.map_or_else(|| self.weapon.clone(), |range| format!("{} ({range}\")", self.weapon))
    }

    fn fire_cell(&self) -> String {
        self.fire.map_or("-".to_owned(), |fire| fire.to_string())
    }

    fn rules_cell(&self) -> String {
        if self.rules.is_empty() { "-".to_owned() } else { wording::joined(&self.rules, ", ") }
    }

    /// From Figures to Points.
    pub fn cells(&self) -> [String; 7] {
        let [melee, tenacity, points] = [self.melee, self.tenacity, self.points].map(|value| value.to_string());
        [self.figures.to_string(), self.armament(), self.fire_cell(), melee, tenacity, self.rules_cell(), points]
    }
}

impl PartialEq for Figures {
    fn eq(&self, other: &Self) -> bool {
        (self.min, self.max) == (other.min, other.max)
    }
}

impl std::hash::Hash for Figures {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.min, self.max).hash(state);
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.max {
            None => write!(f, "{}+", self.min)?,
            Some(max) if max == self.min => write!(f, "{max}")?,
            Some(max) => write!(f, "{}-{max}", self.min)?,
        }
        self.noun.iter().try_for_each(|noun| write!(f, " {noun}"))
    }
}

impl Recipe {
    /// "Light Infantry 12 + Elite 3 = 15"
    pub fn sum(&self) -> String {
        let options: String =
            self.options.iter().map(|(option, price)| format!(" + {} {price}", option.short_name())).collect();
        if options.is_empty() {
            format!("{} = {}", self.base, self.gives.points)
        } else {
            format!("{} {}{options} = {}", self.base, self.base_points, self.gives.points)
        }
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.base)?;
        self.options.iter().try_for_each(|(option, _)| write!(f, " + {}", option.short_name()))
    }
}
