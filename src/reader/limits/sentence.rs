//! A whole limit: its clauses, and the condition that they stand under.

use super::clause::{Clause, Mood};
use super::frame::{self, Frame, MODALS, is_subject};
use super::troops::Resolver;
use super::{ellipsis, pairing};
use crate::model::{Allowance, Bound, Quota, Restriction, Tally, Within};
use crate::reader::stop::{MISFIT, Meant, Stop};
use crate::source::Span;
use crate::syntax::english::limit::{Body, Holder, Part, Phrase, Signal};

/// The brigades that a sentence opens by speaking of. The next may call one "it".
pub fn subject(phrases: &[Phrase], resolver: &Resolver<'_>) -> Option<Within> {
    phrases.iter().enumerate().find_map(|(at, phrase)| match &phrase.part {
        Part::Holder(Holder { body: Body::Brigade(sorts), .. }) if is_subject(phrases, at) => {
            Some(Within::Brigade(resolver.troops(sorts)))
        }
        _ => None,
    })
}

/// `earlier` is the subject of the sentence before.
pub fn read(phrases: &[Phrase], earlier: Option<&Within>, resolver: &Resolver<'_>) -> Meant<Vec<Restriction>> {
    let it = phrases.first().filter(|first| first.is(&[Signal::It]));
    let is_brigade = |it: &Phrase| resolver.scope.pick(it.span, ["means each brigade", "means the army"]);
    let usual = earlier.filter(|_| it.is_some_and(is_brigade)).unwrap_or(&Within::Army);
    let (main, condition) = part(&ellipsis::name_them(phrases));
    let Some(condition) = condition else { return rules(&main, usual, Mood::Rule, resolver) };

    let when = condition.quota(&subject(&main, resolver).unwrap_or(usual.clone()), resolver)?;
    let mood = if only_is_of_troops(&main, &condition) { Mood::Rule } else { Mood::Conditional };
    let mut rules = rules(&main, &when.within, mood, resolver)?;
    let is_unclear =
        |rule: &Restriction| rule.when.is_some() || (when.within != Within::Army && when.within != rule.quota.within);
    if rules.iter().any(is_unclear) || (!condition.leads && ellipsis::complete(&main, resolver.scope).len() > 1) {
        return Err(Stop::at(condition.span, "it is not clear what this is a condition on"));
    }
    let is_leave = main.iter().any(|it| it.is(&[Signal::Can])) && !main.iter().any(|it| it.is(&[Signal::Not]));
    let is_sole = condition.is_sole || main.iter().any(|it| it.is(&[Signal::Only]));
    let mut bans = Vec::new();
    for rule in &mut rules {
        let ban = Quota { bound: Bound::Most, allowance: Allowance::Fixed(0), ..rule.quota.clone() };
        let ban = Restriction { quota: ban, when: Some(opposite(when.clone())) };
        if is_permission(&rule.quota) {
            if !is_sole && !condition.is_denied {
                resolver.scope.assume(condition.span, "is the only case in which they may");
            }
            *rule = ban;
        } else if condition.is_sole && is_leave && rule.quota.bound == Bound::Most {
            bans.push(ban);
        } else if condition.is_sole {
            return Err(Stop::at(condition.span, MISFIT));
        } else {
            let is_open = is_leave && when.tally != Tally::PointsLimit;
            if is_open {
                resolver.scope.assume(condition.span, "leaves every other army free of this limit");
            }
            rule.when = Some(when.clone());
        }
    }
    Ok([rules, bans].concat())
}

/// So it is in "only infantry may be taken in small games", but not in "Guard may only be taken in large ones".
fn only_is_of_troops(main: &[Phrase], condition: &Condition) -> bool {
    let only = main.iter().position(|it| it.is(&[Signal::Only])).filter(|_| frame::amount(main).is_none());
    let troops = main.iter().position(|it| matches!(it.part, Part::Troops(_)));
    only.zip(troops).is_some_and(|(only, troops)| only + 1 == troops || (only < troops && condition.leads))
}

fn rules(phrases: &[Phrase], usual: &Within, mood: Mood, resolver: &Resolver<'_>) -> Meant<Vec<Restriction>> {
    let mut all = Vec::new();
    for phrases in ellipsis::complete(phrases, resolver.scope) {
        let mut clause = Clause::new(Frame::new(&phrases)?, usual, mood, resolver)?;
        let plain = |quotas: Vec<Quota>| quotas.into_iter().map(|quota| Restriction { quota, when: None }).collect();
        let own = pairing::read(&mut clause).unwrap_or_else(|| clause.quotas().map(plain))?;
        if mood == Mood::Conditional && own.iter().all(|it| is_permission(&it.quota)) {
            clause.frame.take_one(Signal::Only);
        }
        clause.frame.finish()?;
        all.extend(own);
    }
    // "Militia may be taken, but no more than 2."
    if mood == Mood::Rule && !all.iter().all(|rule| is_permission(&rule.quota)) {
        all.retain(|rule| !is_permission(&rule.quota));
    }
    // "Two (2) units"
    all.dedup();
    Ok(all)
}

fn is_permission(quota: &Quota) -> bool {
    quota.bound == Bound::Least && quota.allowance == Allowance::Fixed(0)
}

/// Of a quota with a fixed number.
fn opposite(quota: Quota) -> Quota {
    match (quota.bound, &quota.allowance) {
        (Bound::Least, Allowance::Fixed(count)) => {
            Quota { bound: Bound::Most, allowance: Allowance::Fixed(count - 1), ..quota }
        }
        (_, Allowance::Fixed(count)) => Quota { bound: Bound::Least, allowance: Allowance::Fixed(count + 1), ..quota },
        _ => quota,
    }
}

struct Condition {
    phrases: Vec<Phrase>,
    span: Span,
    /// It opens its sentence.
    leads: bool,
    /// "unless"
    is_denied: bool,
    /// "only if"
    is_sole: bool,
}

/// A sentence as its rule and its condition.
fn part(phrases: &[Phrase]) -> (Vec<Phrase>, Option<Condition>) {
    let is_holder = |phrase: &Phrase| matches!(phrase.part, Part::Holder(_));
    let opens = |&at: &usize| {
        // "A brigade with cavalry may not…"
        let is_with =
            phrases[at].is(&[Signal::With]) && at > 0 && is_holder(&phrases[at - 1]) && is_subject(phrases, at);
        is_with || phrases[at].is(&[Signal::If, Signal::Unless]) || matches!(phrases[at].part, Part::ArmySize(..))
    };
    let Some(start) = (0..phrases.len()).find(opens) else { return only_in(phrases) };
    let (opener, leads) = (&phrases[start], is_subject(phrases, start));
    let ends = |&at: &usize| {
        let is_new_subject = (phrases[at].is(&[Signal::It]) || is_holder(&phrases[at]))
            && phrases.get(at + 1).is_some_and(|next| next.is(&MODALS));
        leads && (is_new_subject || phrases[at].is(&MODALS) || phrases[at].is(&[Signal::Comma, Signal::Break]))
    };
    let (own, end) = match opener.part {
        Part::ArmySize(..) => (vec![opener.clone()], start + 1),
        _ => {
            let end = (start + 1..phrases.len()).find(ends).unwrap_or(phrases.len());
            (phrases[start + 1..end].to_vec(), end)
        }
    };
    let is_sole = start > 0 && phrases[start - 1].is(&[Signal::Only]);
    let it = opener.is(&[Signal::With]).then_some(Phrase { part: Part::Signal(Signal::It), span: opener.span });
    let condition = Condition {
        span: opener.span.to(phrases[end - 1].span),
        phrases: it.into_iter().chain(own).collect(),
        leads,
        is_denied: opener.is(&[Signal::Unless]),
        is_sole,
    };
    ([&phrases[..start - usize::from(is_sole)], &phrases[end..]].concat(), Some(condition))
}

/// "Guard may only be in a brigade with a Marshal" is "only if the brigade has one".
fn only_in(phrases: &[Phrase]) -> (Vec<Phrase>, Option<Condition>) {
    let start = phrases.windows(2).position(|two| matches!(two[0].part, Part::Holder(_)) && two[1].is(&[Signal::With]));
    let is_of_place =
        |two: &[Phrase]| two[0].is(&[Signal::Only]) && !matches!(two[1].part, Part::Troops(_) | Part::Amount(_));
    let has_only = |&start: &usize| phrases[..=start].windows(2).any(is_of_place);
    let Some(start) = start.filter(has_only) else { return (phrases.to_vec(), None) };
    let condition = Condition {
        phrases: [&phrases[start..=start], &phrases[start + 2..]].concat(),
        span: phrases[start].span.to(phrases[phrases.len() - 1].span),
        leads: false,
        is_denied: false,
        is_sole: true,
    };
    (phrases[..start].iter().filter(|it| !it.is(&[Signal::Only])).cloned().collect(), Some(condition))
}

impl Condition {
    /// `it` is what that word means.
    fn quota(&self, it: &Within, resolver: &Resolver<'_>) -> Meant<Quota> {
        let quotas = match self.phrases[..] {
            [Phrase { part: Part::ArmySize(word, points), .. }] => {
                let (bound, points) = match word {
                    Some(Signal::Most) => (Bound::Most, points),
                    Some(Signal::Under) => (Bound::Most, points - 1),
                    Some(Signal::Least) => (Bound::Least, points),
                    Some(Signal::Over) => (Bound::Least, points + 1),
                    _ => return Err(Stop::at(self.span, "say \"or more\" or \"or less\"")),
                };
                vec![Quota {
                    within: Within::Army,
                    tally: Tally::PointsLimit,
                    bound,
                    allowance: Allowance::Fixed(points),
                }]
            }
            _ => {
                let frame = Frame::new(&self.phrases)?;
                let usual = if frame.has(&[Signal::It]) { it } else { &Within::Army };
                let mut clause = Clause::new(frame, usual, Mood::Condition, resolver)?;
                let quotas = clause.quotas()?;
                clause.frame.take_all(&[Signal::Led]);
                clause.frame.finish().map(|()| quotas)?
            }
        };
        match &quotas[..] {
            [quota @ Quota { allowance: Allowance::Fixed(0..), .. }] if !is_permission(quota) => {
                Ok(if self.is_denied { opposite(quota.clone()) } else { quota.clone() })
            }
            _ => Err(Stop::at(self.span, "a condition can ask for one number of troops")),
        }
    }
}
