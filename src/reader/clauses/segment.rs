//! Mends what the grammar could not know of a segment: that it is two, or a heading, or the result of a die.

use super::phrases::rolled_die;
use crate::logic::Logic;
use crate::syntax::english::{Claim, Deed, Head, Joiner, Link, Part, Particle, Phrase, Predicate, Segment, Verb};

/// `die` is left as the number of sides of the die that the rule has rolled by the end of them.
pub fn mended(written: Vec<Segment>, die: &mut Option<i64>) -> Vec<Segment> {
    let mut segments = Vec::with_capacity(written.len());
    written
        .into_iter()
        .filter(|segment| !segment.phrases.is_empty())
        .for_each(|segment| split_run_on(segment, &mut segments));
    drop_the_usual_course(&mut segments);
    (1..segments.len()).for_each(|at| take_up_exception(&mut segments[at - 1..=at]));
    if segments.get(1).is_some_and(|second| second.joiner == Joiner::Colon) {
        read_as_heading(&mut segments[0]);
    }
    for segment in &mut segments {
        if let Some(sides) = *die {
            read_as_die_result(segment, sides);
        }
        *die = die.or(rolled_die(&segment.phrases));
    }
    segments
}

/// "It can either fire normally or it can use …": the first course changes nothing, and only the second is a rule.
fn drop_the_usual_course(segments: &mut Vec<Segment>) {
    let [first, second, ..] = &mut segments[..] else { return };
    let is_fighting = |said: &Predicate| {
        matches!(said, Predicate::Kind(_)) || matches!(said, Predicate::Acts(act) if act.deed == Deed::Fight)
    };
    let is_usual = |part: &Part| {
        part.says(is_fighting) || part.measure().is_some_and(|attack| attack.is_weak() && attack.link == Link::None)
    };
    let offers_usual =
        matches!(&first.phrases[..], [.., can, usual] if can.part.is(Particle::Can) && is_usual(&usual.part));
    let repeated = second.phrases.iter().take(2).position(|phrase| phrase.part.is(Particle::Can));
    if let Some(can) = repeated.filter(|_| offers_usual && second.joiner == Joiner::Or) {
        first.phrases.pop();
        first.phrases.extend(second.phrases.drain(can + 1..));
        segments.remove(1);
    }
}

/// After "unless it is shaken", "in which case" is the case that was left out.
fn take_up_exception(pair: &mut [Segment]) {
    let [before, next] = pair else { return };
    let is_exception = before.phrases.last().is_some_and(|last| matches!(*last.part, Part::Condition(Logic::Not(_))));
    if is_exception && next.phrases[0].part.is(Particle::IfSo) {
        next.phrases[0].part = Part::Particle(Particle::Otherwise).into();
    }
}

/// "Jäger in open order:" and "Target in cover:" say when, for all that follows.
fn read_as_heading(segment: &mut Segment) {
    if let [phrase] = &mut segment.phrases[..]
        && let Part::Mention(Link::None, unit) = &*phrase.part
        && matches!(unit.head, Head::This | Head::Target)
        && unit.facts.has_tests()
    {
        let claim = Claim::About { subjects: Some(Logic::Is(unit.clone())), says: Logic::ALWAYS, span: phrase.span };
        *phrase = Phrase::new(Part::Condition(Logic::Is(claim)), phrase.span);
    }
}

/// After "Roll a D6", "on a 1" and "1-2:" are conditions.
fn read_as_die_result(segment: &mut Segment, sides: i64) {
    let is_alone = segment.phrases.len() == 1;
    let last = segment.phrases.len() - 1;
    let is_needed_roll =
        |at: usize| at > 0 && matches!(*segment.phrases[at - 1].part, Part::Measure(_) | Part::Verb(_));
    let result = [0, last].into_iter().find_map(|at| match &*segment.phrases[at].part {
        Part::Amount(figure)
            if figure.sign.is_none()
                && figure.unit.is_none()
                && (is_alone || figure.link == Link::On)
                && !is_needed_roll(at) =>
        {
            Some((at, figure.clone()))
        }
        _ => None,
    });
    if let Some((at, faces)) = result {
        segment.phrases[at].part = Part::Condition(Logic::Is(Claim::DieShows { sides, faces })).into();
    }
}

/// "+1 Fire -1 Melee" is two clauses, and so is "… the Lances rule for free".
fn split_run_on(mut segment: Segment, parts: &mut Vec<Segment>) {
    while let Some((at, joiner)) = (1..segment.phrases.len())
        .find_map(|at| Some((at, run_on(segment.joiner, &segment.phrases[..at], &segment.phrases[at].part)?)))
    {
        let rest = Segment { joiner, is_set_off: false, phrases: segment.phrases.split_off(at) };
        parts.push(std::mem::replace(&mut segment, rest));
    }
    parts.push(segment);
}

/// The joiner that was left out before `next`, if one was.
fn run_on(joiner: Joiner, so_far: &[Phrase], next: &Part) -> Option<Joiner> {
    let has = |is_wanted: fn(&Part) -> bool| so_far.iter().any(|phrase| is_wanted(&phrase.part));
    let is_signed = |part: &Part| {
        part.figure()
            .is_some_and(|figure| figure.sign.is_some() && matches!(figure.link, Link::None | Link::At | Link::For))
    };
    let is_cost =
        |part: &Part| matches!(part, Part::Particle(Particle::Choose) | Part::Amount(_) | Part::Verb(Verb::Halve));
    match next {
        Part::Particle(Particle::Free) if !so_far.last()?.part.is_verb(&[Verb::Be]) => Some(Joiner::Price),
        // "For 2 points any regiment may …"
        Part::Mention(Link::None, _) if joiner == Joiner::Price && has(|part| part.figure().is_some()) => {
            Some(Joiner::Comma)
        }
        // "can choose to halve its Fire for +1 to hit"
        Part::Amount(reward)
            if reward.link == Link::For
                && (is_signed(next) || has(|part| part.is(Particle::Choose)))
                && reward.unit.is_none()
                && has(is_cost) =>
        {
            Some(Joiner::And)
        }
        // "2 more dice at -1 to hit"
        Part::Amount(cost)
            if cost.link == Link::At
                && is_signed(next)
                && has(|part| part.figure().is_some())
                && has(|part| part.measure().is_some()) =>
        {
            Some(Joiner::And)
        }
        _ if is_signed(next) && is_signed(&so_far[0].part) && has(|part| part.measure().is_some()) => {
            Some(Joiner::Stop)
        }
        _ => None,
    }
}
