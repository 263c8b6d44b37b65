//! What a clause counts, and whether in the army or in each brigade.

use super::frame::{Frame, MODALS};
use super::troops::{Resolver, union};
use crate::model::{Kind, Troops, Within};
use crate::reader::scope::COLOUR;
use crate::reader::stop::Meant;
use crate::syntax::english::limit::{Amount, Body, Determiner, Holder, Link, Mention, Part, Signal, Sorts};

/// The armies and brigades that a clause names.
#[derive(Default)]
pub struct Holders {
    pub within: Option<Within>,
    /// Where the brigade of `within` is named.
    pub brigade_at: Option<usize>,
    /// The brigades of "at least 2 brigades".
    pub counted: Option<Troops>,
}

pub fn holders(frame: &mut Frame<'_>, resolver: &Resolver<'_>) -> Meant<Holders> {
    let amount = frame.amount();
    let has_troops = frame.phrases.iter().any(|phrase| matches!(phrase.part, Part::Troops(_)));
    let mut bodies = Vec::new();
    for (at, phrase) in frame.phrases.iter().enumerate() {
        bodies.extend(match &phrase.part {
            Part::Holder(holder) => Some((at, &holder.body, Some(holder))),
            Part::Troops(Mention { owner, .. }) | Part::Purse { owner, .. } => owner.as_ref().map(|it| (at, it, None)),
            _ => None,
        });
    }
    frame.take_each(|part| matches!(part, Part::Holder(_)).then_some(()));
    let (mut found, mut army_at) = (Holders::default(), None);
    for (at, body, holder) in bodies {
        let Body::Brigade(sorts) = body else {
            found.within = found.within.or(Some(Within::Army));
            army_at = army_at.or(holder.filter(|it| it.link.is_some()).map(|_| at));
            continue;
        };
        let troops = resolver.troops(sorts);
        let follows_count = matches!(amount, Some((before, Amount::Count(_) | Amount::Range(..))) if before + 1 == at);
        let is_counted = holder.is_some_and(|Holder { link, determiner, .. }| {
            let is_label = determiner.is_none() && !frame.has(&MODALS) && !frame.follows(at, &[Signal::Not]);
            let is_priced = matches!(amount, Some((_, Amount::Points(_) | Amount::Share(_))));
            link.is_none() && (follows_count || (!has_troops && !is_priced && (amount.is_none() || is_label)))
        });
        // "2 of the brigades", "half the brigades"
        let is_some_of_them = amount.is_some_and(|(before, _)| before + 1 == at)
            && holder
                .is_some_and(|it| matches!(it.link, None | Some(Link::Of)) && it.determiner == Some(Determiner::The))
            && resolver.scope.text(frame.phrases[at].span).ends_with(['s', 'S']);
        match (&found.within, is_counted) {
            _ if !troops.are_units() || is_some_of_them => return frame.misfit(at),
            (_, true) if !has_troops && found.counted.is_none() => found.counted = Some(troops),
            (Some(Within::Brigade(named)), false) if *named == troops || troops.is_every_unit() => {}
            (Some(Within::Brigade(_)), _) | (_, true) => return frame.misfit(at),
            (_, false) => (found.within, found.brigade_at) = (Some(Within::Brigade(troops)), Some(at)),
        }
    }
    // A brigade's allowance cannot grow with what the rest of the army has.
    let is_rate = frame.phrases.iter().any(|phrase| matches!(phrase.part, Part::Per { .. }));
    match found.brigade_at.and_then(|at| found.counted.as_ref().map(|_| at).or(army_at.filter(|_| is_rate))) {
        Some(at) => frame.misfit(at),
        None => Ok(found),
    }
}

/// Whether a mention speaks of its units one at a time: "each unit", "no cavalry unit".
pub fn is_distributive(frame: &Frame<'_>, (at, mention): (usize, &Mention)) -> bool {
    frame.is_subject(at)
        && (matches!(mention.determiner, Some(Determiner::Each | Determiner::A)) || frame.follows(at, &[Signal::Not]))
}

/// The troops that these mentions name together: one lot, or one for each sort of a list that is meant of each.
pub fn troops(frame: &mut Frame<'_>, mentions: &[(usize, &Mention)], resolver: &Resolver<'_>) -> Meant<Vec<Troops>> {
    let Some((&(first_at, first), rest)) = mentions.split_first() else {
        return frame.stop("say which troops it limits");
    };
    let mut lots = resolver.each(&first.sorts);
    for &(at, mention) in rest {
        let troops = resolver.troops(&mention.sorts);
        let spans_amount = frame.amount().is_some_and(|(amount, _)| first_at < amount && amount < at);
        let is_label = frame.is_subject(first_at) && frame.phrases[first_at + 1].is(&[Signal::Break]);
        let both = || lots.iter().map(|lot| resolver.both(lot, &troops)).collect::<Option<Vec<_>>>();
        lots = match both() {
            _ if spans_amount && troops.is_every_unit() && !is_distributive(frame, (first_at, first)) => continue,
            both if is_label => {
                let is_real =
                    |both: &Vec<Troops>| both.iter().flat_map(Troops::kinds).all(|it| resolver.names.catalogue.has(it));
                let label = first.sorts.span;
                match both.filter(is_real) {
                    Some(both) if resolver.scope.pick(label, ["narrows what is counted", COLOUR]) => both,
                    Some(_) => vec![troops],
                    None => return frame.misfit(first_at),
                }
            }
            Some(both) if !spans_amount && describes(frame, at, &troops, resolver) => both,
            _ => return frame.misfit(at),
        };
    }
    if let Some((_, sorts)) = frame.take(|part| if let Part::Except(sorts) = part { Some(sorts) } else { None }) {
        let except = resolver.troops(sorts).any_of;
        lots.iter_mut().for_each(|lot| lot.except.extend(except.clone()));
    }
    let listed = mentions.iter().map(|(_, mention)| &mention.sorts).rfind(|sorts| sorts.listed.len() > 1);
    Ok(match listed {
        Some(_) if lots.len() > 1 && rest.iter().all(|(_, it)| it.sorts.listed.len() == 1) => {
            lots.into_iter().filter_map(|lot| union([lot])).collect()
        }
        _ => union(lots).into_iter().collect(),
    })
}

/// Whether the troops at `at` only say more of those before: "may be Elite", "may take the Guard rule".
pub fn describes(frame: &mut Frame<'_>, at: usize, troops: &Troops, resolver: &Resolver<'_>) -> bool {
    let is_held = |kind: &Kind| matches!(kind, Kind::Units(units) if units.category.as_ref().is_none_or(|it| resolver.names.is_option_or_rule(it)));
    let is_held = !troops.is_every_unit() && troops.any_of.iter().all(is_held);
    frame.follows(at, &[Signal::Be])
        || (frame.follows(at, &[Signal::As]) && frame.take_one(Signal::As))
        || (is_held && frame.follows(at, &[Signal::Field]))
        || (is_held && frame.follows(at, &[Signal::With]) && frame.take_one(Signal::With))
}

/// The lots to be counted apart. "At least 1 infantry and cavalry unit" is one of each, and "at most 2" is two in all.
pub fn lots(
    frame: &mut Frame<'_>,
    each: Vec<Troops>,
    list: &Sorts,
    is_least: bool,
    resolver: &Resolver<'_>,
) -> Vec<Troops> {
    const READINGS: [&str; 2] = ["are counted together", "are counted one by one"];
    let is_apart = match () {
        () if frame.take_all(&[Signal::InTotal, Signal::Together]) => false,
        () if frame.take_all(&[Signal::Apiece]) => true,
        () if each.len() < 2 || !list.has_and => false,
        () if is_least => resolver.scope.pick(list.span, [READINGS[1], READINGS[0]]),
        () => !resolver.scope.pick(list.span, READINGS),
    };
    if is_apart { each } else { union(each).into_iter().collect() }
}
