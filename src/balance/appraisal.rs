//! Each unit's fair price, its range and its reasons, as an answer.

use std::sync::Arc;

use super::arena::{MEASURES, Measures};
use super::coverage::not_valued;
use super::fit::Fit;
use super::market::{FEWEST_ROWS, Market};
use crate::diagnostic::Code;
use crate::model::{Audit, Sheet};
use crate::output::{Balance, PricePart, Worth};
use crate::play::{Asked, Stance, Work};
use crate::{limits, wording};

/// The range is wide enough for this share of the units that were left out of the fit.
const COVERAGE: f64 = 0.8;
/// Prices are whole points, and no range is narrower than one either way.
const LEAST_MARGIN: f64 = 1.0;
const LEAST_PRICE: f64 = 1.0;
const NEAREST: usize = 3;
/// A sheet with no more units than this gets a table of odds for each.
const FEW_UNITS: usize = 3;
const MOST_MATCHUPS: usize = 40;

const BLIND_TO: &str = "A fair price sees only shooting and melee between two units in the open. It cannot see \
movement, terrain, command or the scenario.";

/// With no unit named, it takes the sheet's own.
pub fn appraise<'s>(sheet: &'s Sheet, named: Vec<Stance<'s>>) -> Asked<Balance> {
    if let Some(extra) = sheet.chain().flat_map(|link| &link.units).nth(limits::PRICED_UNITS) {
        let message = format!("The number of units to price is over the limit of {}", limits::PRICED_UNITS);
        let help = "Split the sheet in two. Those of its base count as well.".to_owned();
        return Err(Stance::of_row(sheet, Arc::new(extra.clone())).refuse(Code::TooLarge, message, help));
    }
    let has_odds = !named.is_empty() || sheet.units.len() <= FEW_UNITS;
    let own = || sheet.units.iter().map(|unit| Stance::of_row(sheet, Arc::new(unit.clone()))).collect();
    let units = if named.is_empty() { own() } else { named };

    let mut work = Work::default();
    let appraiser = Appraiser::new(Market::new(sheet, &mut work)?, sheet);
    let units = units.iter().map(|unit| appraiser.worth(unit, has_odds, &mut work)).collect::<Asked<_>>()?;
    Ok(Balance { title: sheet.title.clone(), units, method: appraiser.method(), blind_to: BLIND_TO.to_owned() })
}

struct Appraiser<'s> {
    market: Market<'s>,
    stands_alone: bool,
    whole: Option<Fit>,
    /// For each family: the fit without it, and how far its row's price is from that fit's, as a share of the latter.
    left_out: Vec<(Fit, f64)>,
}

impl<'s> Appraiser<'s> {
    fn new(market: Market<'s>, sheet: &Sheet) -> Self {
        let leave_out = |at: usize| {
            let (fit, row) = (market.fit(Some(at))?, &market.families[at].samples[0]);
            let fair = fit.price(&row.measures, row.arm).max(LEAST_PRICE);
            Some((fit, (row.points - fair).abs() / fair))
        };
        let left_out = (0..market.families.len()).map(leave_out).collect::<Option<_>>().unwrap_or_default();
        Self { whole: market.fit(None), left_out, stands_alone: sheet.base.is_none(), market }
    }

    /// The family whose price must not be used to judge this unit.
    fn family_of(&self, unit: &Stance<'_>) -> Option<usize> {
        let base = unit.unit.recipe().filter(|_| matches!(unit.unit.audit, Audit::Built(_))).map(|recipe| &recipe.base);
        let rows = || self.market.families.iter().map(|family| family.row);
        let family = rows()
            .position(|row| row.row.span == unit.unit.row.span)
            .or_else(|| rows().position(|row| Some(&row.name) == base));
        family.filter(|_| self.stands_alone && std::ptr::eq(unit.sheet, self.market.seller))
    }

    /// The error that `share` of the other left-out rows stay within, as in conformal prediction.
    fn error(&self, share: f64, but: Option<usize>) -> Option<f64> {
        let others = self.left_out.iter().enumerate().filter(|(at, _)| Some(*at) != but);
        let mut errors: Vec<_> = others.map(|(_, (_, error))| *error).collect();
        errors.sort_by(f64::total_cmp);
        let rank = (share * (errors.len() + 1) as f64).ceil() as usize;
        errors.get(rank - 1).or(errors.last()).copied()
    }

    fn worth(&self, unit: &Stance<'s>, has_odds: bool, work: &mut Work) -> Asked<Worth> {
        let (arena, family) = (&self.market.arena, self.family_of(unit));
        let opponents = self.market.profiles.iter().take(if has_odds { MOST_MATCHUPS } else { 0 });
        let options = unit
            .unit
            .recipe()
            .filter(|recipe| matches!(unit.unit.audit, Audit::Built(_)) && recipe.base == unit.unit.name);
        let mut worth = Worth {
            name: options.map_or_else(|| unit.unit.name.to_string(), ToString::to_string),
            points: unit.unit.profile.points,
            fair: None,
            low: None,
            high: None,
            verdict: None,
            carried_by: Vec::new(),
            nearest: Vec::new(),
            not_valued: not_valued(unit, arena),
            odds: opponents.map(|foe| arena.matchup(unit, foe, work)).collect::<Asked<_>>()?,
        };
        let fit = family.map_or(self.whole.as_ref(), |at| self.left_out.get(at).map(|(fit, _)| fit));
        let Some((fit, error)) = fit.zip(self.error(COVERAGE, family)) else { return Ok(worth) };

        let measures = arena.measure(unit, work)?;
        let fair = fit.price(&measures, unit.unit.arm).max(LEAST_PRICE);
        let margin = (error * fair).max(LEAST_MARGIN);
        let (low, high, points) = ((fair - margin).max(0.0), fair + margin, worth.points as f64);
        let verdict = if points < low {
            "cheap"
        } else if points > high {
            "dear"
        } else {
            "fair"
        };
        (worth.fair, worth.low, worth.high, worth.verdict) = (Some(fair), Some(low), Some(high), Some(verdict));
        worth.carried_by = parts(fit, &measures, fair, unit);
        worth.nearest = self.nearest(fit, &measures, family);
        Ok(worth)
    }

    fn nearest(&self, fit: &Fit, measures: &Measures, but: Option<usize>) -> Vec<PricePart> {
        let others = self.market.families.iter().enumerate().filter(|(at, _)| Some(*at) != but);
        let mut rows: Vec<_> =
            others.map(|(_, it)| (fit.distance(measures, &it.samples[0].measures), it.row)).collect();
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        let priced =
            rows.iter().map(|(_, row)| PricePart { name: row.name.to_string(), points: row.profile.points as f64 });
        priced.take(NEAREST).collect()
    }

    fn method(&self) -> String {
        let Market { seller, families, .. } = &self.market;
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
    parts.sort_by(|a, b| b.points.total_cmp(&a.points));
    parts
}
