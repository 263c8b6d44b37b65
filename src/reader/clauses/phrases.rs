//! The parts that phrases play in a clause.

use crate::syntax::english::{Head, Link, Part, Particle, Phrase, Predicate, Says};

/// Whether the phrase does something, as against saying who or when.
pub fn is_core(phrase: &Phrase) -> bool {
    acts(&phrase.part)
}

fn acts(part: &Part) -> bool {
    use Particle::{Available, Can, Combine, Easier, Free, Harder, HowTo, Must, Nothing, Passed, Rout};
    match *part {
        Part::Verb(_)
        | Part::Amount(_)
        | Part::Rules(_)
        | Part::Exchange { .. }
        | Part::Die { .. }
        | Part::ByHand(_)
        | Part::AsUnits(_)
        | Part::MostSupports(_)
        | Part::Stray => true,
        Part::Particle(particle) => {
            matches!(
                particle,
                Can | Must | Free | HowTo | Nothing | Combine | Available | Harder | Easier | Passed | Rout
            )
        }
        _ => false,
    }
}

pub fn says_when(phrase: &Phrase) -> bool {
    match &*phrase.part {
        Part::Condition(_) | Part::Before(_) | Part::Circumstance(_) => true,
        Part::Mention(link, _) => matches!(link, Link::Against | Link::At),
        Part::Particle(particle) => matches!(particle, Particle::Once | Particle::ThatPhase | Particle::UntilRallied),
        Part::Measure(measure) => measure.link == Link::Against,
        _ => false,
    }
}

/// How many phrases at the head of a clause cover the whole sentence.
pub fn lead_length(phrases: &[Phrase]) -> usize {
    let leads = |at: usize| {
        let pauses = phrases.get(at + 1).is_none_or(|next| matches!(*next.part, Part::Pause));
        match &*phrases[at].part {
            // "Fires with an extra die" opens with a verb.
            Part::Circumstance(says) => pauses || !says.mentions(|said| matches!(said, Predicate::Acts(_))),
            // "Melee: +1 to hit" says when, but "Melee: +1" says what.
            Part::Measure(measure) if measure.is_weak() && measure.link != Link::Against => {
                let rest = phrases.get(at + 2..).unwrap_or_default();
                let is_quantity = rest.first().is_some_and(|next| next.part.figure().is_some())
                    && rest.iter().all(|later| later.part.measure().is_none());
                pauses && measure.owner.is_none() && !is_quantity
            }
            Part::Pause | Part::Particle(Particle::Choose) => true,
            Part::Particle(Particle::Only | Particle::Not) => phrases.get(at + 1).is_some_and(says_when),

            _ => says_when(&phrases[at]),
        }
    };
    (0..phrases.len()).take_while(|&at| leads(at)).count()
}

/// The index of the bare unit that a clause is about.
pub fn subject_at<'p, P: AsRef<Part> + 'p>(phrases: impl IntoIterator<Item = &'p P>) -> Option<usize> {
    let may_precede_subject = |part: &&Part| match part {
        Part::Amount(count) => count.sign.is_none() && count.link == Link::None,
        Part::Measure(measure) => measure.link == Link::Against,
        _ => !acts(part),
    };
    phrases.into_iter().map(P::as_ref).take_while(may_precede_subject).position(Part::is_bare_unit)
}

/// The die that these phrases roll: "a D6", or "1 dice … before it fights".
pub fn rolled_die(phrases: &[Phrase]) -> Option<i64> {
    die_among(phrases.iter().map(|phrase| &*phrase.part))
}

pub fn die_among<'p>(mut parts: impl Iterator<Item = &'p Part> + Clone) -> Option<i64> {
    let is_before = parts.clone().any(|part| matches!(part, Part::Before(_)));
    parts.find_map(|part| match part {
        Part::Die { sides, .. } => Some(*sides),
        Part::Amount(figure) if is_before && figure.number.over == 1 && figure.sign.is_none() => Some(6),
        _ => None,
    })
}

/// Whether "this unit" or "it" is the object of something said.
pub fn mentions_this(says: &Says) -> bool {
    says.mentions(|said| match said {
        Predicate::Acts(act) => {
            act.other.as_ref().is_some_and(|unit| unit.head.is_this_or_pronoun())
                || act.manner.iter().any(mentions_this)
        }
        Predicate::Against(unit) => unit.head.is_this_or_pronoun(),
        Predicate::InFlank { of: Some(unit), .. } | Predicate::Within { of: Some(unit), .. } => unit.head == Head::This,
        _ => false,
    })
}
