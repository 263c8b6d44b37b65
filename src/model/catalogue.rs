//! Which kinds of troops a sheet can put in an army at all.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Kind, Restriction, Sheet, Troops, Unit, Units};

/// In a larger sheet, a kind is taken to be there if its words are.
const MOST_UNITS: usize = 500;

pub struct Catalogue<'s> {
    pub sheet: &'s Sheet,
    samples: OnceCell<Vec<Sample>>,
    known: RefCell<BTreeMap<Kind, bool>>,
}

/// A unit with no option, and with every one.
struct Sample {
    plain: Unit,
    laden: Unit,
    ally: Option<Arc<Sheet>>,
}

impl<'s> Catalogue<'s> {
    pub fn new(sheet: &'s Sheet) -> Self {
        Self { sheet, samples: OnceCell::new(), known: RefCell::default() }
    }

    /// The sheet, and then its allies.
    pub fn homes(&self) -> impl Iterator<Item = &'s Sheet> + use<'s> {
        [self.sheet].into_iter().chain(self.sheet.allies.iter().map(|ally| &**ally))
    }

    pub fn has(&self, kind: &Kind) -> bool {
        match kind {
            Kind::Commanders(_) => true,
            Kind::Leader(name) => self.homes().any(|home| home.leaders.get(name.stems()).is_some()),
            // Any list may name allies of its own.
            Kind::Units(units) => {
                let kind = Kind::Units(Units { is_allied: false, ..units.clone() });
                *self.known.borrow_mut().entry(kind).or_insert_with_key(|kind| self.search(kind, units))
            }
        }
    }

    fn search(&self, kind: &Kind, units: &Units) -> bool {
        let is_worded =
            || units.category.as_ref().is_none_or(|name| self.homes().any(|home| home.categories.knows(name.stems())));
        *kind == Kind::Units(Units::default())
            || self.samples().iter().any(|sample| self.fits(kind, &sample.laden, sample))
            || (self.samples().len() == MOST_UNITS && is_worded())
    }

    /// The first kind that a restriction names and the sheet has not.
    pub fn lacking<'r>(&self, restriction: &'r Restriction) -> Option<&'r Kind> {
        restriction.troops().flat_map(Troops::kinds).find(|kind| !self.has(kind))
    }

    /// Whether all of the `few` are among the `many`, whatever options they take.
    pub fn are_among(&self, few: &Troops, many: &Troops) -> bool {
        let is_in = |troops: &Troops, unit, sample| troops.take_in(|kind| self.fits(kind, unit, sample));
        let is_covered = |sample| {
            let both = || [sample as &Sample].into_iter().flat_map(|it| [&it.plain, &it.laden]);
            !both().any(|unit| is_in(few, unit, sample)) || both().all(|unit| is_in(many, unit, sample))
        };
        let is_plain = |kind: &Kind| match kind {
            Kind::Units(units) => !units.is_allied,
            _ => {
                many.except.is_empty() && (many.any_of.contains(kind) || many.any_of.contains(&Kind::Commanders(None)))
            }
        };
        few == many || (few.any_of.iter().all(is_plain) && self.samples().iter().all(is_covered))
    }

    /// Whether one unit or commander could be of both.
    pub fn may_overlap(&self, one: &Troops, other: &Troops) -> bool {
        let is_both = |sample: &Sample| {
            let is_in = |troops: &Troops, unit| troops.take_in(|kind| self.fits(kind, unit, sample));
            [&sample.plain, &sample.laden].into_iter().any(|unit| is_in(one, unit) && is_in(other, unit))
        };
        !(one.are_units() || other.are_units()) || self.samples().iter().any(is_both)
    }

    fn fits(&self, kind: &Kind, unit: &Unit, sample: &Sample) -> bool {
        kind.takes_in_unit(unit, sample.ally.as_deref().unwrap_or(self.sheet), sample.ally.is_some())
    }

    fn samples(&self) -> &[Sample] {
        let of_home = |(at, home): (usize, &'s Sheet)| {
            home.chain().flat_map(|link| &link.units).map(move |plain| {
                let mut laden = Unit { options: home.offers.to_vec(), ..plain.clone() };
                let granted = home.options.iter().flat_map(|option| option.grants());
                laden.profile.rules.extend(granted.map(|(rule, _)| rule.clone()));
                Sample {
                    plain: plain.clone(),
                    laden,
                    ally: at.checked_sub(1).map(|at| Arc::clone(&self.sheet.allies[at])),
                }
            })
        };
        self.samples.get_or_init(|| self.homes().enumerate().flat_map(of_home).take(MOST_UNITS).collect())
    }
}
