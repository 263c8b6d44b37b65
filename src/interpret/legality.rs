//! An army against the limits of its sheets. Each limit takes one pass over the list.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Code, Problem};
use crate::model::{
    Allowance, Army, Bound, Brigade, Catalogue, Commander, Entry, Kind, Limit, Quota, Restriction, Sheet, Tally,
    Troops, Unit, Units, Within,
};
use crate::small_sort::SmallSort;
use crate::source::{Name, Span, text};
use crate::terms::Rounding;
use crate::wording;

/// The most brigades for which one broken limit is reported.
const MOST_REPORTED: usize = 50;

/// Notes in `army` which limits were checked, and which were not. What the whole army lacks is reported at `title`.
pub fn check(sheet: &Sheet, army: &mut Army, title: Span, problems: &mut Vec<Problem>) {
    let catalogue = Catalogue::new(sheet);
    let is_checked = |limit: &&Arc<Limit>| {
        !limit.restrictions.is_empty() && limit.restrictions.iter().all(|it| catalogue.lacking(it).is_none())
    };
    let (checked, unchecked): (Vec<_>, Vec<_>) = sheet.limits.iter().partition(is_checked);
    // An ally's limits are for armies of its own.
    let mut seen: FxHashSet<_> = sheet.limits.iter().map(Arc::as_ptr).collect();
    let of_allies = sheet.allies.iter().flat_map(|ally| &ally.limits).filter(|limit| seen.insert(Arc::as_ptr(limit)));
    let unchecked = unchecked.into_iter().chain(of_allies).map(|limit| limit.text.clone());
    army.not_checked = unchecked.chain(sheet.stray_limits.iter().cloned()).collect();
    army.checked = checked.into_iter().cloned().collect();

    let total = army.points();
    for limit in &army.checked {
        for restriction in &limit.restrictions {
            let (known, overlaps) = Default::default();
            let mut army_count = ArmyCount { sheet, catalogue: &catalogue, army, title, total, known, overlaps };
            problems.extend(
                army_count.breaches(restriction).iter().map(|breach| breach.problem(limit, &restriction.quota)),
            );
        }
    }
}

/// The whole army, or one brigade.
type Body<'a> = Option<&'a Brigade>;

/// What an entry or a commander adds to a tally.
struct Share<'a> {
    amount: i64,
    span: Span,
    /// What it is a copy of.
    name: Option<&'a Name>,
}

struct Breach {
    at: Span,
    is_of_brigade: bool,
    count: i64,
    /// The unit that there are too many copies of.
    copied: Option<Name>,
    allowed: i64,
    /// The count of whatever the allowance is in proportion to.
    basis: i64,
}

struct ArmyCount<'a> {
    sheet: &'a Sheet,
    catalogue: &'a Catalogue<'a>,
    army: &'a Army,
    title: Span,
    total: i64,
    /// A list names the same unit over and over.
    known: FxHashMap<(*const Troops, *const Unit), bool>,
    overlaps: FxHashMap<*const Quota, bool>,
}

impl<'a> ArmyCount<'a> {
    fn breaches(&mut self, Restriction { quota, when }: &'a Restriction) -> Vec<Breach> {
        let (of_army, of_brigade) = match when {
            Some(when) if when.within == Within::Army => (Some(when), None),
            when => (None, when.as_ref()),
        };
        if of_army.is_some_and(|when| !self.is_met(when, None)) {
            return Vec::new();
        }
        let bodies: Vec<Body> = match &quota.within {
            Within::Army => vec![None],
            Within::Brigade(troops) => {
                self.army.brigades.iter().filter(|it| self.is_of(it, troops)).map(Some).collect()
            }
        };
        let mut breaches = Vec::new();
        for body in bodies {
            // Nothing is reported as missing while an entry is unread, since that may be the missing one.
            let is_sure = self.is_whole(body) || (quota.bound == Bound::Most && quota.allowance.basis().is_none());
            if is_sure && breaches.len() < MOST_REPORTED && of_brigade.is_none_or(|when| self.is_met(when, body)) {
                breaches.extend(self.breaches_in(quota, body).into_iter().take(MOST_REPORTED));
            }
        }
        breaches
    }

    fn brigades(&self, body: Body<'a>) -> &'a [Brigade] {
        body.map_or(&self.army.brigades[..], std::slice::from_ref)
    }

    fn is_whole(&self, body: Body<'a>) -> bool {
        self.brigades(body).iter().all(|brigade| brigade.is_whole)
    }

    fn is_met(&mut self, when: &'a Quota, body: Body<'a>) -> bool {
        (when.bound == Bound::Least || self.is_whole(body)) && self.breaches_in(when, body).is_empty()
    }

    fn breaches_in(&mut self, quota: &'a Quota, body: Body<'a>) -> Vec<Breach> {
        let basis =
            quota.allowance.basis().map_or(0, |of| self.shares(of, None, body).iter().map(|it| it.amount).sum());
        let (allowed, is_most) = (allowed(quota, basis), matches!(quota.bound, Bound::Most | Bound::Under));
        let whole = body.map_or(self.title, |brigade| brigade.span);
        let breach = |copied: Option<&Name>| Breach {
            at: whole,
            is_of_brigade: body.is_some(),
            count: 0,
            copied: copied.cloned(),
            allowed,
            basis,
        };
        let mut tallies = FxHashMap::default();
        tallies.insert(None, breach(None));
        let among = self.among(quota);
        for share in self.shares(&quota.tally, among, body) {
            let copied = share.name.filter(|_| matches!(quota.tally, Tally::Copies(_)));
            if copied.is_some() || !matches!(quota.tally, Tally::Copies(_)) {
                let tally = tallies.entry(copied).or_insert_with(|| breach(copied));
                // The error is placed on the first line that goes over the limit.
                tally.at = if is_most && tally.count <= allowed { share.span } else { tally.at };
                tally.count += share.amount;
            }
        }
        let mut broken: Vec<_> =
            tallies.into_values().filter(|it| if is_most { it.count > allowed } else { it.count < allowed }).collect();
        broken.sort_small_by_key(|breach| breach.at);
        broken
    }

    /// The troops that a share is a part of. "Half of the infantry may be elite" counts no elite cavalry, but guns that
    /// are a quarter of the infantry are only compared with it.
    fn among(&mut self, quota: &'a Quota) -> Option<&'a Troops> {
        let Allowance::Share { of, .. } = &quota.allowance else { return None };
        let (whole, part) = of.troops().zip(quota.tally.troops())?;
        self.overlaps.entry(quota).or_insert_with(|| self.catalogue.may_overlap(whole, part)).then_some(whole)
    }

    /// In the order of the list.
    fn shares(&mut self, tally: &'a Tally, among: Option<&'a Troops>, body: Body<'a>) -> Vec<Share<'a>> {
        let share = |amount, span| Share { amount, span, name: None };
        let is_counted = match (tally, self.army.limit) {
            (Tally::PointsLimit, Some(limit)) => return vec![share(limit.value as i64, limit.span)],
            (Tally::PointsLimit, None) if body.is_some() => return vec![share(self.total, Span::default())],
            (Tally::Brigades(troops), _) => {
                let brigades = self.brigades(body).iter().filter(|brigade| self.is_of(brigade, troops));
                return brigades.map(|brigade| share(1, brigade.span)).collect();
            }
            (tally, _) => matches!(tally, Tally::Number(_) | Tally::Copies(_)),
        };
        let wanted = || tally.troops().into_iter().chain(among);
        let commanders = |commanders: &'a [Commander]| {
            let is_wanted = |it: &&Commander| wanted().all(|troops| troops.take_in(|kind| kind.takes_in_commander(it)));
            commanders.iter().filter(is_wanted).map(move |commander| Share {
                name: commander.leader.as_ref().map(|leader| &leader.name),
                ..share(if is_counted { 1 } else { commander.points }, commander.span)
            })
        };
        let mut shares: Vec<_> = commanders(if body.is_none() { &self.army.commanders } else { &[] }).collect();
        for brigade in self.brigades(body) {
            shares.extend(commanders(&brigade.commanders));
            let entries = brigade.entries.iter().filter(|entry| wanted().all(|it| self.is_among(entry, it)));
            shares.extend(entries.map(|entry| Share {
                name: Some(&entry.unit.name),
                ..share(if is_counted { entry.count } else { entry.points() }, entry.span)
            }));
        }
        shares
    }

    fn is_among(&mut self, entry: &Entry, troops: &Troops) -> bool {
        let home = self.sheet.sheet_of(entry);
        let is_among = || troops.take_in(|kind| kind.takes_in_unit(&entry.unit, home, entry.ally.is_some()));
        *self.known.entry((troops, Arc::as_ptr(&entry.unit))).or_insert_with(is_among)
    }

    /// Whether at least half of its units are such, or some are and its name says so.
    fn is_of(&mut self, brigade: &Brigade, troops: &Troops) -> bool {
        let count: i64 = brigade.entries.iter().filter(|entry| self.is_among(entry, troops)).map(|it| it.count).sum();
        let is_named = |kind: &Kind| {
            let Kind::Units(Units { category: Some(category), .. }) = kind else { return false };
            let words = [category.stems(), &["brigade".to_owned()]].concat();
            text::stems(&brigade.name).windows(words.len()).any(|run| run == words)
        };
        troops.is_every_unit() || (count > 0 && (2 * count >= brigade.size() || troops.any_of.iter().any(is_named)))
    }
}

/// The most or the least that a quota comes to, with its basis at this.
fn allowed(quota: &Quota, basis: i64) -> i64 {
    let divided =
        |over: i64, under: i64, way| over.saturating_add(if way == Rounding::Up { under - 1 } else { 0 }) / under;
    match quota.allowance {
        Allowance::Fixed(count) => count,
        Allowance::Per { count, every, rounding, .. } => count.saturating_mul(divided(basis, every, rounding)),
        Allowance::Share { over, under, rounding, .. } => {
            let share = |usual| divided(basis.saturating_mul(over), under, rounding.unwrap_or(usual));
            match quota.bound {
                Bound::Most => share(Rounding::Down),
                Bound::Least => share(Rounding::Up),
                Bound::Under => (share(Rounding::Up) - 1).max(0),
                Bound::Over => share(Rounding::Down) + 1,
            }
        }
    }
}

impl Breach {
    fn problem(&self, limit: &Limit, quota: &Quota) -> Problem {
        let holder = if self.is_of_brigade { "brigade" } else { "army" };
        let has = self
            .copied
            .as_ref()
            .map_or_else(|| quota.tally.counted(self.count), |name| format!("{} x {name}", self.count));
        let message =
            format!("This {holder} has {has}, which breaks the limit \"{}\"", wording::clip(&limit.text, 240));
        let because =
            quota.allowance.basis().map_or("It".to_owned(), |of| format!("With {}, it", of.counted(self.basis)));
        let gap = self.count.abs_diff(self.allowed);
        let gap = if quota.tally.is_of_points() { wording::counted(gap, "point") } else { gap.to_string() };
        let advice = match self.allowed {
            0 if quota.allowance.basis().is_none() => "Take this out.".to_owned(),
            most if self.count > most => format!("{because} may have {most}. Take out {gap}."),
            least => format!("{because} needs {least}. Add {gap}."),
        };
        let reading = match (limit.is_sure, limit.restrictions.iter().any(|it| it.when.is_some())) {
            (false, _) => format!("\nThe limit is not in standard words, and is guessed to mean: {}", limit.says()),
            (_, true) => format!("\nThe limit is read as: {}", limit.says()),
            _ => String::new(),
        };
        Problem::new(Code::ArmyLimit, self.at, message, advice + &reading)
    }
}
