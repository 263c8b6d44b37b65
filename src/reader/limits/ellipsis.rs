//! Parts a sentence that sets several limits, and lends each clause what it leaves unsaid.

use super::frame::{self, BOUNDS, MODALS, VERBS, is_subject};
use crate::reader::scope::Scope;
use crate::syntax::english::limit::{Amount, Body, Determiner, Holder, Mention, Part, Phrase, Signal};

type Clause = Vec<Phrase>;

const JOINERS: [Signal; 5] = [Signal::And, Signal::But, Signal::Stop, Signal::Comma, Signal::Break];

pub fn complete(phrases: &[Phrase], scope: &Scope<'_>) -> Vec<Clause> {
    let mut clauses = split(phrases);
    // "At least 2 and at most 6 units in each brigade"
    if let [first, next, ..] = &mut clauses[..]
        && !(0..first.len()).any(|at| is_counted(first, at))
        && let Some((at, _)) = frame::amount(next)
    {
        first.extend(next[at + 1..].iter().filter(|phrase| !phrase.is(&BOUNDS)).cloned());
    }
    for at in 1..clauses.len() {
        let (before, after) = clauses.split_at_mut(at);
        borrow(&before[at - 1], &mut after[0]);
    }
    share_endings(&mut clauses, scope);
    clauses
}

/// "Of them" stands for the troops named before it, if there is only one lot.
pub fn name_them(phrases: &[Phrase]) -> Vec<Phrase> {
    let named = |(at, phrase): (usize, &Phrase)| {
        let mut earlier = phrases[..at].iter().filter_map(|it| match &it.part {
            Part::Troops(mention) => Some(mention),
            _ => None,
        });
        match (earlier.next(), earlier.next()) {
            (Some(them), None) if phrase.is(&[Signal::OfThem]) => {
                Phrase { part: Part::Troops(Mention { determiner: None, ..them.clone() }), span: phrase.span }
            }
            _ => phrase.clone(),
        }
    };
    phrases.iter().enumerate().map(named).collect()
}

fn has(phrases: &[Phrase], signals: &[Signal]) -> bool {
    phrases.iter().any(|phrase| phrase.is(signals))
}

fn split(phrases: &[Phrase]) -> Vec<Clause> {
    let (mut clauses, mut open) = (Vec::new(), Clause::new());
    for (at, phrase) in phrases.iter().enumerate() {
        let rest = &phrases[at + 1..];
        let next = &rest[..rest.iter().position(|it| it.is(&JOINERS)).unwrap_or(rest.len())];
        // "min 2 max 6"
        let opens_bound =
            phrase.is(&BOUNDS) && frame::amount(&open).is_some() && frame::amount(next).is_some_and(|it| it.0 == 0);
        if phrase.is(&JOINERS) && starts_anew(&open, phrase, next) {
            clauses.push(std::mem::take(&mut open));
        } else if opens_bound && has(&open, &BOUNDS) {
            clauses.push(std::mem::replace(&mut open, vec![phrase.clone()]));
        } else {
            open.push(phrase.clone());
        }
    }
    clauses.extend([open]);
    clauses
}

fn starts_anew(open: &[Phrase], joiner: &Phrase, next: &[Phrase]) -> bool {
    let is_firm = !joiner.is(&[Signal::Comma, Signal::Break]);
    let has_article = |phrases: &[Phrase]| {
        let is_one = |it: &Phrase| matches!(&it.part, Part::Troops(it) if it.determiner == Some(Determiner::A));
        phrases.iter().any(is_one)
    };
    let has_troops = (0..open.len()).any(|at| is_counted(open, at));
    let says_something = has_troops && (has(open, &MODALS) || has(open, &[Signal::Not, Signal::Unique]));
    let opens_with_not = next.first().is_some_and(|first| first.is(&[Signal::Not]));
    if has(next, &[Signal::Both]) {
        false
    } else if frame::amount(open).is_some() || (says_something && has_article(open)) {
        frame::amount(next).is_some() || opens_with_not || (is_firm && (has(next, &MODALS) || has_article(next)))
    } else {
        let says_more = frame::amount(next).is_some() || has(next, &MODALS) || has_article(next) || opens_with_not;
        says_something && (is_firm || opens_with_not) && says_more
    }
}

/// Whether the phrase at `at` is troops, or the "brigades" of "2 brigades".
fn is_counted(clause: &[Phrase], at: usize) -> bool {
    match &clause[at].part {
        Part::Troops(_) | Part::Except(_) => true,
        Part::Holder(Holder { body: Body::Brigade(_), link: None, .. }) => !is_subject(clause, at),
        _ => false,
    }
}

fn borrow(before: &[Phrase], clause: &mut Clause) {
    let is_bare = |phrase: &Phrase| matches!(&phrase.part, Part::Troops(it) if it.sorts.listed.iter().all(|sort| sort.traits.is_empty()));
    let own_troops: Vec<_> = (0..clause.len()).filter(|&at| is_counted(clause, at)).collect();
    let has_subject = own_troops.iter().any(|&at| is_subject(clause, at));
    let has_verb = has(clause, &MODALS) || has(clause, &VERBS);
    let amount = frame::amount(clause).map(|(_, amount)| amount);
    let is_whole_amount =
        has(clause, &BOUNDS) || has(clause, &[Signal::Not, Signal::Only]) || matches!(amount, Some(Amount::Range(..)));
    let needs_subject = !has_subject && (has_verb || own_troops.iter().all(|&at| is_bare(&clause[at])));
    let has_part = |is_wanted: fn(&Part) -> bool| clause.iter().any(|phrase| is_wanted(&phrase.part));
    let has_holder = has_part(|part| matches!(part, Part::Holder(Holder { link: Some(_), .. })))
        || (0..clause.len()).any(|at| matches!(clause[at].part, Part::Holder(_)) && !is_counted(clause, at));

    let is_lent = |&at: &usize| match &before[at].part {
        _ if is_counted(before, at) => {
            (own_troops.is_empty() && !matches!(amount, Some(Amount::Points(_)) if !is_subject(before, at)))
                || (needs_subject && is_subject(before, at))
        }
        Part::Holder(_) => is_subject(before, at) && !has_holder,
        Part::Per { .. } => is_subject(before, at) && !has_part(|part| matches!(part, Part::Per { .. })),
        Part::Purse { .. } => {
            matches!(amount, Some(Amount::Share(_)))
                && own_troops.len() < 2
                && !has_part(|part| matches!(part, Part::Purse { .. }))
        }
        Part::Signal(Signal::Can | Signal::Must) => !has(clause, &MODALS) && !has(clause, &[Signal::Not]),
        Part::Signal(signal) if BOUNDS.contains(signal) || matches!(signal, Signal::Not | Signal::Only) => {
            !is_whole_amount && !has(clause, &MODALS)
        }
        _ => false,
    };
    let lent: Vec<_> = (0..before.len()).filter(is_lent).collect();
    // What stood after the number there does so here.
    let follows_amount = |&at: &usize| is_counted(before, at) && !is_subject(before, at);
    let (trailing, leading): (Vec<_>, Vec<_>) = lent.into_iter().partition(follows_amount);
    let after_amount = frame::amount(clause).map_or(clause.len(), |(at, _)| at + 1);
    clause.splice(after_amount..after_amount, trailing.into_iter().map(|at| before[at].clone()));
    clause.splice(..0, leading.into_iter().map(|at| before[at].clone()));
}

/// "1 gun and 2 cavalry units per brigade" may mean a gun for each brigade, or for the army.
fn share_endings(clauses: &mut [Clause], scope: &Scope<'_>) {
    let is_ending =
        |phrase: &Phrase| matches!(phrase.part, Part::Holder(Holder { link: Some(_), .. }) | Part::Per { .. });
    let is_placed = |clause: &Clause| {
        clause.iter().any(|it| is_ending(it) || matches!(it.part, Part::Holder(Holder { body: Body::Brigade(_), .. })))
    };
    let ending = clauses.iter().enumerate().find_map(|(index, clause)| {
        let is_of_army = |it: &Phrase| matches!(it.part, Part::Holder(Holder { body: Body::Army, .. }));
        let at = (0..clause.len()).find(|&at| is_ending(&clause[at]) && !is_of_army(&clause[at]))?;
        (!is_subject(clause, at)).then(|| (index, clause[at].clone()))
    });
    let Some((owner, ending)) = ending else { return };
    const READINGS: [&str; 2] = ["holds for the whole sentence", "holds only for the words beside it"];
    // "One for every 50 points, up to a maximum of 3" caps the whole.
    let is_cap = |clause: &Clause| matches!(ending.part, Part::Per { .. }) && has(clause, &[Signal::Most]);
    for (index, clause) in clauses.iter_mut().enumerate().filter(|(_, clause)| !is_placed(clause)) {
        let is_shared = match index < owner {
            true => scope.pick(ending.span, READINGS),
            false => !is_cap(clause) && !scope.pick(ending.span, [READINGS[1], READINGS[0]]),
        };
        clause.extend(is_shared.then(|| ending.clone()));
    }
}
