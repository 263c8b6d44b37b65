//! Fair prices for the first edition, which has no price list: a unit's measures are fitted to prices that are known.

use std::sync::Arc;

use super::coverage;
use super::fit::{Fit, Sample};
use super::opponents::{MEASURES, Measures, Opponents};
use super::order::{self, Estimate};
use super::verdict::{LEAST_PRICE, Question, Valued};
use crate::interpret::variants;
use crate::model::{Audit, Sheet, Unit};
use crate::output::{Balance, PricePart, Worth};
use crate::play::{Asked, Stance, Work};
use crate::small_sort::SmallSort;
use crate::wording;

/// The range is wide enough for this share of the units that were left out of the fit.
const COVERAGE: f64 = 0.8;
/// Prices are whole points, and no range is narrower than one either way.
const LEAST_MARGIN: f64 = 1.0;
const NEAREST: usize = 3;

pub fn appraise(question: &Question<'_>) -> Asked<Balance> {
    let mut work = Work::default();
    let appraiser = Appraiser::new(KnownPrices::new(question.sheet, question.against, &mut work)?, question);
    let KnownPrices { opponents, profiles, .. } = &appraiser.known_prices;

    let units = if appraiser.stands_alone { question.with_rivals() } else { question.units.clone() };
    let measures = units.iter().map(|unit| opponents.measure(unit, &mut work)).collect::<Asked<Vec<_>>>()?;
    let estimates: Option<Vec<_>> =
        units.iter().zip(&measures).map(|(unit, it)| appraiser.estimate(unit, it)).collect();
    let is_no_worse = |a: usize, b: usize| {
        units[a].unit.arm == units[b].unit.arm && measures[a].iter().zip(&measures[b]).all(|(a, b)| a + 1e-9 >= *b)
    };
    let fair = order::settled(&estimates.unwrap_or_default(), is_no_worse);

    let mut worths = Vec::new();
    for (at, unit) in question.units.iter().enumerate() {
        let not_valued = coverage::not_valued(unit, opponents, &mut work)?;
        let worth = Worth { not_valued, ..question.unvalued(unit, opponents, profiles, &mut work)? };
        worths.push(match fair.get(at).and_then(|&fair| appraiser.explain(unit, &measures[at], fair)) {
            Some(valued) => valued.added_to(worth),
            None => worth,
        });
    }
    Ok(question.answer(worths, appraiser.method()))
}

struct Appraiser<'s> {
    known_prices: KnownPrices<'s>,
    /// Whether the units being priced are also among those that the fit learns from.
    stands_alone: bool,
    whole: Option<Fit>,
    /// For each family: the fit without it, and how far its row's price is from that fit's, as a share of the latter.
    left_out: Vec<(Fit, f64)>,
}

impl<'s> Appraiser<'s> {
    fn new(known_prices: KnownPrices<'s>, question: &Question<'_>) -> Self {
        let leave_out = |at: usize| {
            let (fit, row) = (known_prices.fit(Some(at))?, &known_prices.families[at].samples[0]);
            let fair = fit.price(&row.measures, row.arm).max(LEAST_PRICE);
            Some((fit, (row.points - fair).abs() / fair))
        };
        let left_out = (0..known_prices.families.len()).map(leave_out).collect::<Option<_>>().unwrap_or_default();
        Self {
            whole: known_prices.fit(None),
            left_out,
            stands_alone: std::ptr::eq(known_prices.seller, question.sheet),
            known_prices,
        }
    }

    /// The family whose price must not be used to judge this unit.
    fn family_of(&self, unit: &Stance<'_>) -> Option<usize> {
        let base = unit.unit.recipe().filter(|_| matches!(unit.unit.audit, Audit::Built(_))).map(|recipe| &recipe.base);
        let rows = || self.known_prices.families.iter().map(|family| family.row);
        let family = rows()
            .position(|row| row.row.span == unit.unit.row.span)
            .or_else(|| rows().position(|row| Some(&row.name) == base));
        family.filter(|_| self.stands_alone && std::ptr::eq(unit.sheet, self.known_prices.seller))
    }

    fn fit_without(&self, family: Option<usize>) -> Option<&Fit> {
        family.map_or(self.whole.as_ref(), |at| self.left_out.get(at).map(|(fit, _)| fit))
    }

    fn estimate(&self, unit: &Stance<'_>, measures: &Measures) -> Option<Estimate> {
        let by = |family| Some(self.fit_without(family)?.price(measures, unit.unit.arm).max(LEAST_PRICE));
        Some(Estimate { left_out: by(self.family_of(unit))?, whole: by(None)? })
    }

    /// The error that `share` of the other left-out rows stay within, as in conformal prediction.
    fn error(&self, share: f64, but: Option<usize>) -> Option<f64> {
        let others = self.left_out.iter().enumerate().filter(|(at, _)| Some(*at) != but);
        let mut errors: Vec<_> = others.map(|(_, (_, error))| *error).collect();
        errors.sort_small_by(f64::total_cmp);
        let rank = (share * (errors.len() + 1) as f64).ceil() as usize;
        errors.get(rank - 1).or(errors.last()).copied()
    }

    fn explain(&self, unit: &Stance<'_>, measures: &Measures, fair: f64) -> Option<Valued> {
        let family = self.family_of(unit);
        let fit = self.fit_without(family)?;
        Some(Valued {
            fair,
            margin: (self.error(COVERAGE, family)? * fair).max(LEAST_MARGIN),
            parts: parts(fit, measures, fair, unit),
            nearest: self.nearest(fit, measures, family),
        })
    }

    fn nearest(&self, fit: &Fit, measures: &Measures, but: Option<usize>) -> Vec<PricePart> {
        let others = self.known_prices.families.iter().enumerate().filter(|(at, _)| Some(*at) != but);
        let mut rows: Vec<_> =
            others.map(|(_, it)| (fit.distance(measures, &it.samples[0].measures), it.row)).collect();
        rows.sort_small_by(|a, b| a.0.total_cmp(&b.0));
        let priced =
            rows.iter().map(|(_, row)| PricePart { name: row.name.to_string(), points: row.profile.points as f64 });
        priced.take(NEAREST).collect()
    }

    fn method(&self) -> String {
        let KnownPrices { seller, families, .. } = &self.known_prices;
        let rows = wording::counted(families.len(), "priced unit");
        let Some(typical) = self.error(0.5, None) else {
            return format!(
                "There are too few prices to learn from, so no fair price is given: {} has {rows}, and it takes \
                 {FEWEST_ROWS}. To use the published prices, put \"Based on: allies\" under the title.",
                seller.title
            );
        };
        let source = if self.stands_alone {
            "Each unit is priced from the others of this sheet".to_owned()
        } else {
            format!("Prices are learnt from {}", seller.title)
        };
        let prices = families.iter().map(|family| family.samples.len()).sum::<usize>();
        let options =
            if prices > families.len() { format!(", and {prices} prices with their options") } else { String::new() };
        format!(
            "{source} ({rows}{options}). A unit left out of the fit is typically missed by {:.0}%.",
            100.0 * typical
        )
    }
}

fn parts(fit: &Fit, measures: &Measures, fair: f64, unit: &Stance<'_>) -> Vec<PricePart> {
    let measured = MEASURES.into_iter().zip(fit.parts(measures)).filter(|(_, points)| points.abs() >= 0.05);
    let mut parts: Vec<_> = measured.map(|(name, points)| PricePart { name: name.to_owned(), points }).collect();
    let rest = fair - parts.iter().map(|part| part.points).sum::<f64>();
    parts.push(PricePart { name: format!("being {}", unit.unit.arm.name()), points: rest });
    parts
}

/// With fewer priced rows, a fit would only be a guess.
pub const FEWEST_ROWS: usize = 6;

pub struct KnownPrices<'s> {
    /// The sheet that sets the prices: the one asked for, or the base, or else the sheet itself.
    pub seller: &'s Sheet,
    pub profiles: Vec<Stance<'s>>,
    pub opponents: Opponents<'s>,
    pub families: Vec<Family<'s>>,
}

/// A row, and then that row with each option. All rest on the row's price, so they are left out of a fit together.
pub struct Family<'s> {
    pub row: &'s Unit,
    pub samples: Vec<Sample>,
}

impl<'s> KnownPrices<'s> {
    pub fn new(sheet: &'s Sheet, against: Option<&'s Sheet>, work: &mut Work) -> Asked<Self> {
        let seller = against.or(sheet.base.as_ref().map(|(_, base)| &**base)).unwrap_or(sheet);
        // Both sides of any fight go by the same core rules.
        let stance = |home, unit: &Unit| Stance { core: sheet.core, ..Stance::new(home, Arc::new(unit.clone())) };
        let rows = || seller.chain().flat_map(|home| home.units.iter().map(move |unit| (home, unit)));
        let profiles: Vec<_> =
            rows().filter(|(_, unit)| unit.is_reference()).map(|(home, unit)| stance(home, unit)).collect();
        let opponents = Opponents::new(&profiles, work)?;

        // A recipe row has no price of its own.
        let is_whole = against.is_some() || sheet.base.is_none();
        let teaches = |unit: &Unit| unit.is_reference() || (is_whole && !matches!(unit.audit, Audit::Built(_)));
        let mut families = Vec::new();
        for (home, row) in rows().filter(|(_, unit)| unit.profile.points > 0 && teaches(unit)) {
            let options = if row.is_reference() { variants(home, row) } else { Vec::new() };
            let members = [row].into_iter().chain(&options).filter(|unit| unit.profile.points > 0);
            let sample = |unit: &Unit| {
                let measures = opponents.measure(&stance(home, unit), work)?;
                Ok(Sample { measures, arm: unit.arm, points: unit.profile.points as f64 })
            };
            families.push(Family { row, samples: members.map(sample).collect::<Asked<_>>()? });
        }
        Ok(Self { seller, profiles, opponents, families })
    }

    /// Fits the measures to the known prices, with any one family left out. `None` if there are too few.
    pub fn fit(&self, left_out: Option<usize>) -> Option<Fit> {
        let families = self.families.iter().enumerate().filter(|(at, _)| Some(*at) != left_out);
        let samples: Vec<_> = families.flat_map(|(_, family)| &family.samples).collect();
        Fit::new(&samples).filter(|_| self.families.len() >= FEWEST_ROWS)
    }
}
