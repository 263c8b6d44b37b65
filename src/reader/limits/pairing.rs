//! Troops that shut others out, that need them, or that must be among them.

use super::clause::{Clause, quota};
use super::troops::all_but;
use crate::model::{Allowance, Bound, Quota, Restriction, Tally, Troops, Within};
use crate::reader::stop::Meant;
use crate::syntax::english::limit::{Determiner, Holder, Part, Signal, Sort};
use crate::terms::Rounding;

/// `None` if the clause pairs no troops.
pub fn read(clause: &mut Clause<'_, '_>) -> Option<Meant<Vec<Restriction>>> {
    let frame = &clause.frame;
    let is_taken_with = matches!(clause.mentions[..], [(first, _), (at, other)] if at > first + 2 && frame.follows(at, &[Signal::With]) && !other.sorts.listed.iter().all(Sort::is_held));
    let is_parted = frame.has(&[Signal::Together, Signal::Mix, Signal::Separate])
        || (frame.has(&[Signal::Not]) && (is_taken_with || frame.has(&[Signal::Both])));
    match (clause.mentions.first(), frame.position(&[Signal::Needs])) {
        _ if is_of_one_unit(clause) => Some(not_both(clause)),
        _ if is_parted && frame.amount().is_none() => Some(apart(clause)),
        (Some(&(at, _)), Some(needs)) if at < needs && clause.mentions.len() > 1 => Some(needed(clause)),
        _ => placed(clause).map(Ok),
    }
}

fn is_of_one_unit(Clause { frame, mentions, resolver, .. }: &Clause<'_, '_>) -> bool {
    let [(first, unit), (at, _)] = mentions[..] else { return false };
    let is_any_unit = frame.is_subject(first) && resolver.troops(&unit.sorts).is_every_unit();
    is_any_unit && frame.has(&[Signal::Not]) && frame.follows(at, &[Signal::Both]) && frame.amount().is_none()
}

/// "No unit may be both Elite and Guard."
fn not_both(clause: &mut Clause<'_, '_>) -> Meant<Vec<Restriction>> {
    clause.frame.take_one(Signal::Not);
    clause.frame.take_all(&[Signal::Both, Signal::Same]);
    let both = match &clause.resolver.each(&clause.mentions[1].1.sorts)[..] {
        [one, other] => clause.resolver.both(one, other),
        _ => None,
    };
    let ban = |troops| vec![Restriction { quota: quota(&clause.within, troops, Bound::Most, 0), when: None }];
    both.map(ban).map_or_else(|| clause.frame.stop("say which two things one unit may not be"), Ok)
}

/// "Horse Artillery may only join cavalry brigades": a brigade that has any must be one of those.
fn placed(Clause { frame, mentions, holders, resolver, .. }: &mut Clause<'_, '_>) -> Option<Vec<Restriction>> {
    let ([(at, guests)], Some(Within::Brigade(hosts))) = (&mentions[..], &holders.within) else { return None };
    let brigade_at = holders.brigade_at.filter(|brigade| brigade > at && frame.is_subject(*at))?;
    let is_every =
        matches!(frame.phrases[brigade_at].part, Part::Holder(Holder { determiner: Some(Determiner::Each), .. }));
    // "A gun must join an infantry brigade" may as well ask for a gun.
    let words =
        if guests.determiner == Some(Determiner::A) { &[Signal::Only][..] } else { &[Signal::Only, Signal::Must] };
    let is_sole = frame.position(words) > Some(*at) && !frame.has(&[Signal::Not]);
    (is_sole && !is_every && !hosts.is_every_unit() && frame.amount().is_none()).then_some(())?;
    frame.take_all(&[Signal::Only, Signal::Must]);
    let within = Within::Brigade(Troops::every_unit());
    let half = Allowance::Share { over: 1, under: 2, of: Tally::Number(Troops::every_unit()), rounding: None };
    Some(vec![Restriction {
        quota: Quota { allowance: half, ..quota(&within, hosts.clone(), Bound::Least, 0) },
        when: Some(quota(&within, resolver.troops(&guests.sorts), Bound::Least, 1)),
    }])
}

/// "Cavalry and infantry cannot be in the same brigade", "cavalry must be in brigades of their own".
fn apart(clause: &mut Clause<'_, '_>) -> Meant<Vec<Restriction>> {
    let (frame, resolver) = (&mut clause.frame, clause.resolver);
    let (is_denied, is_only) = (frame.take_one(Signal::Not), frame.take_one(Signal::Only));
    let is_needed = frame.take_one(Signal::Must) || is_only || !frame.has(&[Signal::Can]);
    let is_separate = frame.take_all(&[Signal::Separate]);
    let is_mixed = frame.take_all(&[Signal::Mix]);
    let is_plain = frame.has(&[Signal::Both]) && !frame.has(&[Signal::Be]);
    frame.take_all(&[Signal::Together, Signal::Both, Signal::With, Signal::But, Signal::As]);
    let is_exclusive = !is_denied && is_needed && (is_separate || is_only);
    let parties: Vec<_> = match clause.mentions[..] {
        [(_, list)] => resolver.each(&list.sorts),
        [(_, first), (_, second)] => vec![resolver.troops(&first.sorts), resolver.troops(&second.sorts)],
        _ => Vec::new(),
    };
    let pairs = match &parties[..] {
        [own, ..] if is_exclusive && (parties.len() == 1 || (!is_separate && clause.mentions.len() == 2)) => {
            all_but(parties.clone()).map(|rest| (own.clone(), rest)).into_iter().collect()
        }
        _ if (is_denied && !is_separate && !is_only) || (is_exclusive && is_separate) => every_pair(parties),
        _ => Vec::new(),
    };
    if pairs.is_empty() || pairs.iter().any(|(a, b)| a.is_every_unit() || b.is_every_unit()) {
        return frame.stop("say which troops may not go together");
    }
    const READINGS: [&str; 2] = ["is about each brigade", "is about the whole army"];
    let within = match &clause.holders.within {
        Some(Within::Army) if is_exclusive => return frame.stop("say what they are kept apart from"),
        Some(within) => within.clone(),
        None if is_plain => clause.within.clone(),
        None => {
            let is_by_brigade = match is_mixed || is_exclusive {
                true => resolver.scope.pick(frame.span(), READINGS),
                false => !resolver.scope.pick(frame.span(), [READINGS[1], READINGS[0]]),
            };
            if is_by_brigade { Within::Brigade(Troops::every_unit()) } else { Within::Army }
        }
    };
    let shut_out = |(one, other)| Restriction {
        quota: quota(&within, other, Bound::Most, 0),
        when: Some(quota(&within, one, Bound::Least, 1)),
    };
    Ok(pairs.into_iter().map(shut_out).collect())
}

fn every_pair(mut parties: Vec<Troops>) -> Vec<(Troops, Troops)> {
    parties.sort();
    let with_later = |at: usize| parties[at + 1..].iter().map(move |later| (at, later));
    (0..parties.len()).flat_map(with_later).map(|(at, later)| (parties[at].clone(), later.clone())).collect()
}

/// "Guard units require a Marshal", "each Guard unit needs 2 Line Infantry".
fn needed(clause: &mut Clause<'_, '_>) -> Meant<Vec<Restriction>> {
    let (_, subject) = clause.mentions.remove(0);
    let needy = clause.resolver.troops(&subject.sorts);
    let is_each = match subject.determiner {
        Some(Determiner::Each | Determiner::A) => clause.frame.amount().is_some(),
        _ => false,
    };
    let restrict = |asked: Quota| match asked.allowance {
        _ if asked.bound != Bound::Least => None,
        Allowance::Fixed(count) if is_each => {
            let allowance =
                Allowance::Per { count, every: 1, of: Tally::Number(needy.clone()), rounding: Rounding::Down };
            Some(Restriction { quota: Quota { allowance, ..asked }, when: None })
        }
        _ => Some(Restriction { when: Some(quota(&asked.within, needy.clone(), Bound::Least, 1)), quota: asked }),
    };
    let restrictions: Option<Vec<_>> = clause.quotas()?.into_iter().map(restrict).collect();
    restrictions.map_or_else(|| clause.frame.stop("say at least how many are needed"), Ok)
}
