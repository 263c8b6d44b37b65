//! What clauses leave unsaid and take from each other: leading and trailing conditions, a subject, a verb, a quantity.

use super::clause::{Clause, is_core};
use crate::source::Span;
use crate::syntax::english::{
    Claim, Head, Joiner, Link, Measure, Measured, Noun, Part, Particle, Phrase, UnitPhrase, Verb,
};
use crate::terms::Logic;

/// Where a phrase of a completed clause was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// In the lead-in above its bullet.
    LeadIn,
    /// At the head of an earlier clause.
    EarlierLead,
    Lead,
    /// In an earlier clause, as its subject, verb or quantity.
    Carried,
    Own,
    /// At the end of a later clause.
    Shared,
}

/// A clause with all that it takes from its neighbours.
#[derive(Clone, Debug)]
pub struct Completed {
    pub joiner: Joiner,
    pub phrases: Vec<(Origin, Phrase)>,
    /// It names no quantity of its own.
    pub is_gapped: bool,
    pub span: Span,
}

/// What stands before a sentence's first clause.
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub lead_in: Vec<Phrase>,
    /// The rest of the lead-in: "this unit may reroll".
    pub opening: Vec<Phrase>,
    /// The last clause of the sentence before, for "they" and "otherwise" to draw on.
    pub previous: Vec<Phrase>,
}

pub fn is_weak(measure: &Measure) -> bool {
    measure.nouns.iter().all(|noun| matches!(noun, Noun::Kind(_) | Noun::Attacks(_) | Noun::Shots))
}

fn says_when(phrase: &Phrase) -> bool {
    match &phrase.part {
        Part::Condition(_) | Part::Before(_) | Part::Circumstance(_) | Part::Mention(Link::Against | Link::At, _) => {
            true
        }
        Part::Particle(particle) => matches!(particle, Particle::Once | Particle::ThatPhase),
        Part::Measure(measure) => measure.link == Link::Against,
        _ => false,
    }
}

/// How many phrases at the head of a clause cover the whole sentence.
pub fn lead_length(phrases: &[Phrase]) -> usize {
    let leads = |at: usize| {
        let pauses = phrases.get(at + 1).is_none_or(|next| matches!(next.part, Part::Pause));
        match &phrases[at].part {
            // "Fires with an extra die" opens with a verb.
            Part::Circumstance(says) => {
                pauses || !says.mentions(|said| matches!(said, crate::syntax::english::Predicate::Acts(_)))
            }
            Part::Measure(measure) if is_weak(measure) && measure.link != Link::Against => {
                pauses
                    && measure.owner.is_none()
                    && !phrases.get(at + 2).is_some_and(|next| {
                        matches!(&next.part, Part::Amount(_))
                            && !phrases[at + 2..].iter().any(|later| matches!(later.part, Part::Measure(_)))
                    })
            }
            Part::Pause | Part::Particle(Particle::Choose) => true,
            Part::Particle(Particle::Only) => phrases.get(at + 1).is_some_and(says_when),
            _ => says_when(&phrases[at]),
        }
    };
    (0..phrases.len()).take_while(|&at| leads(at)).count()
}

/// The index of the bare unit that a clause is about.
pub fn subject_at<'p>(phrases: impl IntoIterator<Item = &'p Phrase>) -> Option<usize> {
    let is_count = |phrase: &Phrase| matches!(&phrase.part, Part::Amount(figure) if figure.sign.is_none() && figure.link == Link::None);
    let mut before_verb = phrases.into_iter().take_while(|phrase| {
        (!is_core(phrase) || is_count(phrase))
            && !matches!(&phrase.part, Part::Measure(measure) if measure.link != Link::Against)
    });
    before_verb.position(|phrase| matches!(phrase.part, Part::Mention(Link::None, _)))
}

fn pronoun_in(phrases: &[Phrase]) -> Option<Head> {
    let owners = phrases
        .iter()
        .filter_map(|phrase| if let Part::Measure(measure) = &phrase.part { measure.owner.as_ref() } else { None });
    owners.map(|owner| owner.head).find(|head| matches!(head, Head::It | Head::They))
}

/// The phrases that say whom a clause is about, for the next to take.
fn topic(phrases: &[Phrase], next: &[Phrase]) -> Vec<Phrase> {
    let is_modal = |phrase: &&Phrase| matches!(phrase.part, Part::Particle(Particle::Can | Particle::Choose));
    let takes_modal = !next
        .iter()
        .any(|phrase| matches!(phrase.part, Part::Particle(Particle::Can | Particle::Must | Particle::Not)));
    let choice = phrases
        .iter()
        .filter(is_modal)
        .filter(|phrase| takes_modal && matches!(phrase.part, Part::Particle(Particle::Choose)));
    let agrees = |unit: &UnitPhrase| match pronoun_in(next) {
        Some(Head::It) => unit.is_singular || unit.head == Head::This,
        _ => true,
    };
    let before_verb = phrases.iter().skip(subject_at(phrases).unwrap_or(0)).take_while(|phrase| !is_core(phrase));
    let is_topic = |phrase: &&Phrase| match &phrase.part {
        Part::Mention(_, unit) => agrees(unit),
        Part::Measure(measure) => {
            is_weak(measure)
                && measure.owner.as_ref().is_some_and(|owner| !matches!(owner.head, Head::It | Head::They | Head::This))
        }
        _ => says_when(phrase),
    };
    // A second bare name is an open verb: "The gunners stick to their pieces and …"
    let before_verb = before_verb
        .enumerate()
        .take_while(|(at, phrase)| *at == 0 || !matches!(phrase.part, Part::Mention(Link::None, _)))
        .map(|(_, phrase)| phrase);
    let mut topic: Vec<_> = before_verb.filter(is_topic).cloned().collect();
    let names_unit = |phrase: &Phrase| match &phrase.part {
        Part::Mention(Link::Of | Link::For, _) => true,
        Part::Measure(measure) => {
            measure.owner.as_ref().is_some_and(|owner| !matches!(owner.head, Head::It | Head::They))
        }
        _ => false,
    };
    if topic.is_empty() && !next.iter().any(names_unit) {
        let owner = phrases.iter().find_map(|phrase| match &phrase.part {
            Part::Mention(Link::Of | Link::For | Link::In, unit) => Some(unit),
            Part::Measure(measure) if measure.link != Link::Against => {
                measure.owner.as_ref().filter(|owner| !matches!(owner.head, Head::It | Head::They))
            }
            _ => None,
        });
        topic.extend(
            owner
                .filter(|owner| agrees(owner))
                .map(|owner| Phrase { part: Part::Mention(Link::None, owner.clone()), span: owner.span }),
        );
    }
    topic.extend(choice.cloned());
    topic
}

/// The verb, amount and quantity that `own` leaves out, and whether the quantity is one of them.
fn gaps(previous: &[Phrase], own: &[Phrase], joiner: Joiner) -> (Vec<Phrase>, bool) {
    let has = |wanted: fn(&Part) -> bool| own.iter().any(|phrase| wanted(&phrase.part));
    let figure =
        own.iter().find_map(|phrase| if let Part::Amount(figure) = &phrase.part { Some(figure) } else { None });
    let was_price = previous
        .iter()
        .any(|phrase| matches!(&phrase.part, Part::Amount(figure) if figure.unit == Some(Measured::Points)));
    let is_price = joiner == Joiner::Price
        || figure.is_some_and(|figure| figure.unit == Some(Measured::Points) && figure.link != Link::By && !was_price);
    let has_verb =
        has(|part| matches!(part, Part::Verb(_) | Part::Particle(Particle::Can | Particle::Must | Particle::Nothing)));
    let has_operation = has(|part| matches!(part, Part::Verb(Verb::Halve | Verb::Double | Verb::Triple)));
    let has_direction = figure.is_some_and(|figure| figure.sign.is_some())
        || has(|part| matches!(part, Part::Particle(Particle::More | Particle::Less)));
    let has_measure = has(|part| matches!(part, Part::Measure(_) | Part::Rules(_)));
    if is_price || has(|part| matches!(part, Part::Stray)) || !(figure.is_some() || has_measure || has_operation) {
        return (Vec::new(), false);
    }
    let needs_measure =
        !has_measure && !has(|part| matches!(part, Part::Verb(Verb::Reroll | Verb::Save) | Part::Die { .. }));
    let is_needed = |phrase: &&Phrase| match &phrase.part {
        Part::Verb(Verb::Inflict | Verb::Suffer) if needs_measure => {
            !has(|part| matches!(part, Part::Verb(Verb::Inflict | Verb::Suffer)))
        }
        Part::Verb(_) => !has_verb && !has_direction,
        Part::Particle(Particle::More | Particle::Less | Particle::Harder | Particle::Easier) => {
            !has_verb && !has_direction && (needs_measure || figure.is_none())
        }
        Part::Amount(before) => {
            !has_verb && figure.is_none() && before.form != crate::syntax::english::Form::Faces
                || (figure.is_none()
                    && !has_verb
                    && !has(|part| matches!(part, Part::Measure(Measure { succeeded: Some(_), .. }))))
        }
        Part::Particle(Particle::Not) => !has_verb && figure.is_none(),
        Part::Measure(measure) => needs_measure && measure.link != Link::Against,
        _ => false,
    };
    let mut taken: Vec<_> = previous.iter().filter(is_needed).cloned().collect();
    let was_bare_price = was_price && !previous.iter().any(|phrase| matches!(phrase.part, Part::Measure(_)));
    if needs_measure && was_bare_price {
        let points = Measure { nouns: vec![Noun::Quantity(crate::terms::Quantity::Points)], ..Measure::default() };
        taken.push(Phrase { part: Part::Measure(points), span: own[0].span });
    }
    (taken, needs_measure)
}

/// The conditions at the end of a clause.
fn trailing(phrases: &[Phrase]) -> &[Phrase] {
    let trails = |phrase: &&Phrase| {
        says_when(phrase)
            || matches!(
                phrase.part,
                Part::Pause
                    | Part::Rounding(_)
                    | Part::Particle(Particle::Only | Particle::Not)
                    | Part::Mention(Link::For | Link::Of, _)
            )
    };
    let (head, tail) = phrases.split_at(phrases.len() - phrases.iter().rev().take_while(trails).count());
    // In "cannot form square" the first of them is what is done, not when.
    let is_object = head.last().is_some_and(|last| {
        matches!(last.part, Part::Particle(Particle::Can) | Part::Verb(Verb::Become) | Part::Verb(Verb::Be))
    });
    &tail[if is_object { tail.iter().position(says_when).map_or(tail.len(), |object| object + 1) } else { 0 }..]
}

pub fn complete(clauses: &[Clause], context: &Context) -> Vec<Completed> {
    let mut completed = Vec::new();
    let (mut earlier_leads, mut previous) = (Vec::<Phrase>::new(), Vec::<Phrase>::new());
    for (at, clause) in clauses.iter().enumerate() {
        let refers_back = |phrase: &Phrase| {
            matches!(
                phrase.part,
                Part::Particle(Particle::Otherwise | Particle::IfSo | Particle::Instead) | Part::Anaphor
            )
        };
        let back = clause
            .phrases
            .iter()
            .take_while(|phrase| {
                matches!(
                    phrase.part,
                    Part::Particle(Particle::Otherwise | Particle::IfSo | Particle::Instead) | Part::Pause
                )
            })
            .count();
        let (lead, own) = clause.phrases.split_at(back + lead_length(&clause.phrases[back..]));
        if clause.joiner == Joiner::Stop && !lead.is_empty() {
            earlier_leads.clear();
        }
        let subject =
            subject_at(own).and_then(|at| if let Part::Mention(_, unit) = &own[at].part { Some(unit) } else { None });
        let follows_on = at > 0 || clause.phrases.iter().any(refers_back);
        let before = if at > 0 { &previous } else { &context.previous };
        let starts_with_quantity = own.first().is_some_and(|first| matches!(&first.part, Part::Measure(measure) if measure.owner.as_ref().is_some_and(|owner| !matches!(owner.head, Head::It | Head::They))));

        let mut carried = match subject.map(|unit| unit.head) {
            _ if at == 0 && !context.opening.is_empty() => opening(&context.opening, subject),
            None if follows_on && !starts_with_quantity => topic(before, own),
            Some(Head::They) if subject_at(before).is_some() => topic(before, own),
            _ => Vec::new(),
        };
        let (gapped, is_gapped) = if follows_on { gaps(before, own, clause.joiner) } else { Default::default() };
        let is_new = |phrase: &Phrase| {
            !carried.iter().any(|known| known.span == phrase.span && !matches!(phrase.part, Part::Measure(_)))
        };
        let gapped: Vec<_> = gapped.into_iter().filter(is_new).collect();
        carried.extend(gapped);

        let tagged =
            |origin, phrases: &[Phrase]| phrases.iter().map(move |phrase| (origin, phrase.clone())).collect::<Vec<_>>();
        let parts = [
            (Origin::LeadIn, &context.lead_in[..]),
            (Origin::EarlierLead, &earlier_leads),
            (Origin::Lead, lead),
            (Origin::Carried, &carried),
            (Origin::Own, own),
            (Origin::Shared, shared(clauses, at, own)),
        ];
        completed.push(Completed {
            joiner: clause.joiner,
            phrases: parts.iter().flat_map(|(origin, phrases)| tagged(*origin, phrases)).collect(),
            is_gapped,
            span: clause.span(),
        });

        if clause.has(Particle::Otherwise) && !previous.iter().any(says_when) {
            earlier_leads.clear();
        }
        earlier_leads.extend_from_slice(&lead[back..]);
        previous = carried.into_iter().chain(own.iter().cloned()).collect();
    }
    completed
}

/// A lead-in's subject gives way to a bullet's own, unless that is a pronoun for it. What it says of its unit stands.
fn opening(opening: &[Phrase], subject: Option<&UnitPhrase>) -> Vec<Phrase> {
    let mut opening = opening.to_vec();
    let Some(phrase) = subject_at(&opening).map(|at| &mut opening[at]) else { return opening };
    if let (Part::Mention(_, first), Some(own)) = (&phrase.part, subject)
        && !(own.head == Head::They || (own.head == Head::It && first.is_singular))
    {
        let subjects = Some(Logic::Is(first.clone()));
        phrase.part = Part::Condition(Logic::Is(Claim::About { subjects, says: Logic::ALWAYS, span: phrase.span }));
    }
    opening
}

/// A trailing condition covers the clauses joined to it by "and" that have none of their own.
fn shared<'c>(clauses: &'c [Clause], at: usize, own: &[Phrase]) -> &'c [Phrase] {
    let after_verb = || own.iter().skip_while(|phrase| !is_core(phrase));
    if after_verb().any(says_when) {
        return &[];
    }
    let names_owner = after_verb().any(|phrase| {
        matches!(phrase.part, Part::Mention(..))
            || matches!(&phrase.part, Part::Measure(Measure { owner: Some(_), .. }))
    });
    for next in at + 1..clauses.len() {
        let ends_in_and = || {
            clauses[next..]
                .iter()
                .find(|clause| clause.joiner != Joiner::Comma)
                .is_some_and(|clause| clause.joiner == Joiner::And)
        };
        let is_joined = matches!(clauses[next].joiner, Joiner::And | Joiner::Price)
            || (clauses[next].joiner == Joiner::Comma && ends_in_and());
        let phrases = &clauses[next].phrases;
        if !is_joined || lead_length(phrases) > 0 || phrases.iter().any(|phrase| matches!(phrase.part, Part::Stray)) {
            break;
        }
        let trailing = trailing(phrases);
        let owners = trailing
            .iter()
            .take_while(|phrase| {
                (names_owner || subject_at(own).is_some())
                    && matches!(phrase.part, Part::Mention(Link::For | Link::Of, _))
            })
            .count();
        if trailing.len() > owners {
            return &trailing[owners..];
        }
    }
    &[]
}
