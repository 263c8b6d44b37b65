//! What a clause leaves unsaid and takes from the one before: its subject, its verb, its amount, its quantity.

use super::phrases::{is_core, says_when, subject_at};
use crate::logic::Logic;
use crate::syntax::english::{
    Claim, Form, Head, Joiner, Link, Measure, Measured, Noun, Part, Particle, Phrase, UnitPhrase, Verb,
};
use crate::terms::Quantity;

fn has(phrases: &[Phrase], is_wanted: impl Fn(&Part) -> bool) -> bool {
    phrases.iter().any(|phrase| is_wanted(&phrase.part))
}

/// A lead-in's subject gives way to a bullet's own, unless that is a pronoun for it. What it says of its unit stands.
pub fn opening(opening: &[Phrase], subject: Option<&UnitPhrase>) -> Vec<Phrase> {
    let mut opening = opening.to_vec();
    let Some(phrase) = subject_at(&opening).map(|at| &mut opening[at]) else { return opening };
    if let (Some(first), Some(own)) = (phrase.part.unit(), subject)
        && !(own.head == Head::They || (own.head == Head::It && first.is_singular))
    {
        let claim = Claim::About { subjects: Some(Logic::Is(first.clone())), says: Logic::ALWAYS, span: phrase.span };
        *phrase = Phrase::new(Part::Condition(Logic::Is(claim)), phrase.span);
    }
    opening
}

/// The phrases that say whom a clause is about, for the `next` to take.
pub fn topic(phrases: &[Phrase], next: &[Phrase]) -> Vec<Phrase> {
    let mut owners = next.iter().filter_map(|phrase| phrase.part.measure()?.owner.as_ref());
    let says_its = owners.find(|owner| owner.head.is_pronoun()).is_some_and(|owner| owner.head == Head::It);
    let agrees = |unit: &UnitPhrase| !says_its || unit.is_singular || unit.head == Head::This;
    let is_topic = |phrase: &Phrase| match &*phrase.part {
        Part::Mention(_, unit) => agrees(unit),
        Part::Measure(measure) => measure.is_weak() && measure.has_owner(|head| !head.is_this_or_pronoun()),
        _ => says_when(phrase),
    };
    let head = before_verb(phrases);
    let denies_topic = |at: usize| head[at].part.is(Particle::Not) && head.get(at + 1).is_some_and(says_when);
    let mut topic: Vec<_> =
        (0..head.len()).filter(|&at| is_topic(&head[at]) || denies_topic(at)).map(|at| head[at].clone()).collect();

    let names_owner = |part: &Part| {
        part.is_unit_after(&[Link::Of, Link::For])
            || part.measure().is_some_and(|measure| measure.has_owner(|head| !head.is_pronoun()))
    };
    if topic.is_empty() && !has(next, names_owner) {
        let owner = phrases.iter().find_map(|phrase| owner(&phrase.part)).filter(|owner| agrees(owner));
        topic.extend(owner.map(|owner| Phrase::new(Part::Mention(Link::None, owner.clone()), owner.span)));
    }
    if !has(next, |part| part.is_one_of(&[Particle::Can, Particle::Must, Particle::Not])) {
        topic.extend(phrases.iter().filter(|phrase| phrase.part.is(Particle::Choose)).cloned());
    }
    topic
}

/// From the subject on. A second bare name is an open verb: "The gunners stick to their pieces and …"
fn before_verb(phrases: &[Phrase]) -> &[Phrase] {
    let rest = &phrases[subject_at(phrases).unwrap_or(0)..];
    let is_verb = |&at: &usize| is_core(&rest[at]) || (at > 0 && rest[at].part.is_bare_unit());
    &rest[..(0..rest.len()).find(is_verb).unwrap_or(rest.len())]
}

fn owner(part: &Part) -> Option<&UnitPhrase> {
    match part {
        Part::Mention(Link::Of | Link::For | Link::In, unit) => Some(unit),
        Part::Measure(measure) if measure.link != Link::Against => {
            measure.owner.as_ref().filter(|owner| !owner.head.is_pronoun())
        }
        _ => None,
    }
}

/// Adds to `carried` the verb, amount and quantity that `own` leaves out. Says whether the quantity is one of them.
pub fn fill_gaps(previous: &[Phrase], own: &[Phrase], joiner: Joiner, carried: &mut Vec<Phrase>) -> bool {
    use Particle::{Can, Easier, Harder, Less, More, Must, Not, Nothing};
    let figure = own.iter().find_map(|phrase| phrase.part.figure());
    let was_price = has(previous, |part| part.figure().is_some_and(|figure| figure.unit == Some(Measured::Points)));
    let is_price = joiner == Joiner::Price
        || figure.is_some_and(|figure| figure.unit == Some(Measured::Points) && figure.link != Link::By && !was_price);
    let has_verb = has(own, |part| matches!(part, Part::Verb(_)) || part.is_one_of(&[Can, Must, Nothing]));
    let has_scale = has(own, |part| part.is_verb(&[Verb::Halve, Verb::Double, Verb::Triple]));
    let has_direction = figure.is_some_and(|it| it.sign.is_some()) || has(own, |part| part.is_one_of(&[More, Less]));
    let has_measure = has(own, |part| matches!(part, Part::Measure(_) | Part::Rules(_)));
    let is_limit = has(own, |part| part.is_one_of(&[Particle::PerArmy, Particle::PerBrigade]));
    if is_price
        || is_limit
        || has(own, |part| matches!(part, Part::Stray))
        || !(figure.is_some() || has_measure || has_scale)
    {
        return false;
    }

    let implies_measure = |part: &Part| part.is_verb(&[Verb::Reroll, Verb::Save]) || matches!(part, Part::Die { .. });
    let needs_measure = !has_measure && !has(own, implies_measure);
    let needs_amount = !has_verb && figure.is_none();
    let needs_operation = !has_verb && !has_direction;
    let picks_dice = has(own, |part| part.measure().is_some_and(|measure| measure.succeeded.is_some()));
    let is_needed = |phrase: &&Phrase| match &*phrase.part {
        Part::Verb(Verb::Inflict | Verb::Suffer) if needs_measure => {
            !has(own, |part| part.is_verb(&[Verb::Inflict, Verb::Suffer]))
        }
        Part::Verb(Verb::Halve | Verb::Double | Verb::Triple) => needs_amount && needs_operation,
        Part::Verb(_) => needs_operation,
        Part::Particle(More | Less | Harder | Easier) => {
            needs_operation && (needs_measure || figure.is_none_or(|figure| figure.link == Link::By))
        }
        Part::Amount(before) => needs_amount && !(before.form == Form::Faces && picks_dice),
        Part::Particle(Not) => needs_amount,
        Part::Measure(measure) => needs_measure && measure.link != Link::Against,
        _ => false,
    };
    let topic = carried.len();
    for phrase in previous.iter().filter(is_needed) {
        if phrase.part.measure().is_some() || carried[..topic].iter().all(|known| known.span != phrase.span) {
            carried.push(phrase.clone());
        }
    }
    if needs_measure && was_price && !has(previous, |part| part.measure().is_some()) {
        let points = Measure { nouns: vec![Noun::Quantity(Quantity::Points)], ..Measure::default() };
        carried.push(Phrase::new(Part::Measure(points), own[0].span));
    }
    needs_measure
}
