//! The conditions that clauses share: a leading one covers those after it, and a trailing one those before.

use super::clause::Clause;
use super::ellipsis;
use super::phrases::{is_core, lead_length, says_when, subject_at};
use crate::limits;
use crate::reader::scope::Scope;
use crate::source::Span;
use crate::syntax::english::{Head, Joiner, Link, Part, Particle, Phrase, Verb};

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

impl Completed {
    /// Whether it is one more verb for the subject before, with no condition of its own: "… but needs 6s to hit".
    pub fn is_continuation(&self) -> bool {
        let own = || {
            self.phrases
                .iter()
                .filter(|(origin, _)| matches!(origin, Origin::Own | Origin::Lead))
                .map(|(_, phrase)| phrase)
        };
        self.joiner != Joiner::Stop && subject_at(own()).is_none() && !own().any(says_when)
    }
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

const BACK_LINKS: [Particle; 3] = [Particle::Otherwise, Particle::IfSo, Particle::Instead];

pub fn complete(clauses: &[Clause], context: &Context, scope: &Scope<'_>) -> Vec<Completed> {
    let mut completed = Vec::with_capacity(clauses.len());
    let (mut earlier_leads, mut previous) = (Vec::<Phrase>::new(), Vec::<Phrase>::new());
    for (at, clause) in clauses.iter().enumerate() {
        let is_link = |phrase: &&Phrase| phrase.part.is_one_of(&BACK_LINKS) || matches!(*phrase.part, Part::Pause);
        let links = clause.phrases.iter().take_while(is_link).count();
        let (lead, own) = clause.phrases.split_at(links + lead_length(&clause.phrases[links..]));
        if clause.joiner == Joiner::Stop && !lead.is_empty() {
            earlier_leads.clear();
        }

        let refers_back = |phrase: &Phrase| phrase.part.is_one_of(&BACK_LINKS) || matches!(*phrase.part, Part::Anaphor);
        let follows_on = at > 0 || clause.phrases.iter().any(refers_back);
        let before = if at > 0 { &previous } else { &context.previous };
        let subject = subject_at(own).and_then(|at| own[at].part.unit());
        let opens_with_owner = own
            .first()
            .and_then(|first| first.part.measure())
            .is_some_and(|it| it.has_owner(|head| !head.is_pronoun()));
        let mut carried = match subject.map(|unit| unit.head) {
            _ if at == 0 && !context.opening.is_empty() => ellipsis::opening(&context.opening, subject),
            None if follows_on && !opens_with_owner => ellipsis::topic(before, own),
            Some(Head::They) if subject_at(before).is_some() => ellipsis::topic(before, own),
            _ => Vec::new(),
        };
        let is_gapped = follows_on && ellipsis::fill_gaps(before, own, clause.joiner, &mut carried);
        // A phrase can be carried both as a topic and as a quantity, and so double from each clause to the next.
        if carried.len() > limits::CARRIED_PHRASES {
            carried = vec![Phrase::new(Part::Stray, clause.span())];
        }

        let parts = [
            (Origin::LeadIn, &context.lead_in[..]),
            (Origin::EarlierLead, &earlier_leads),
            (Origin::Lead, lead),
            (Origin::Carried, &carried),
            (Origin::Own, own),
            (Origin::Shared, shared(clauses, at, own, scope)),
        ];
        let mut phrases = Vec::with_capacity(parts.iter().map(|(_, part)| part.len()).sum());
        parts.iter().for_each(|&(origin, part)| phrases.extend(part.iter().map(|phrase| (origin, phrase.clone()))));
        completed.push(Completed { joiner: clause.joiner, phrases, is_gapped, span: clause.span() });

        if clause.has(Particle::Otherwise) && !previous.iter().any(says_when) {
            earlier_leads.clear();
        }
        earlier_leads.extend_from_slice(&lead[links..]);
        previous = carried;
        previous.extend_from_slice(own);
    }
    completed
}

/// A trailing condition covers the clauses joined to it by "and" that have none of their own.
fn shared<'c>(clauses: &'c [Clause], at: usize, own: &[Phrase], scope: &Scope<'_>) -> &'c [Phrase] {
    let after_verb = || own.iter().skip_while(|phrase| !is_core(phrase));
    if after_verb().any(says_when) {
        return &[];
    }
    let names_unit =
        |phrase: &Phrase| phrase.part.unit().is_some() || phrase.part.measure().is_some_and(|it| it.owner.is_some());
    let has_owner = after_verb().any(names_unit) || subject_at(own).is_some();
    for next in at + 1..clauses.len() {
        let phrases = &clauses[next].phrases;
        let has_stray = phrases.iter().any(|phrase| matches!(*phrase.part, Part::Stray));
        if !is_joined_by_and(&clauses[next..])
            || lead_length(phrases) > 0
            || has_stray
            || (!after_verb().any(|phrase| phrase.part.unit().is_some()) && goes_further(own, phrases))
        {
            break;
        }
        let trailing = trailing(phrases);
        // "-2 to rally, and -1 Melee if shaken": the comma closes the first, unless it is one in a list.
        let is_listed = at > 0 && clauses[at].joiner == Joiner::Comma && subject_at(phrases).is_none();
        let is_parted = trailing.first().is_some_and(|first| matches!(*first.part, Part::Pause));
        if next == at + 1 && clauses[next].is_set_off && !is_parted && !is_listed {
            break;
        }
        let is_second_owner = |phrase: &&Phrase| has_owner && phrase.part.is_unit_after(&[Link::For, Link::Of]);
        let owners = trailing.iter().take_while(is_second_owner).count();
        if trailing.len() > owners {
            // A sentence that opens with a condition has said when already, so a second may be its own clause's alone.
            let is_second = lead_length(&clauses[0].phrases) > 0
                && trailing.iter().any(|it| matches!(*it.part, Part::Condition(_)));
            let place = trailing[owners].span.to(trailing[trailing.len() - 1].span);
            let reaches =
                !is_second || scope.pick(place, ["covers all that is joined by \"and\"", "covers only its own clause"]);
            return if reaches { &trailing[owners..] } else { &[] };
        }
    }
    &[]
}

/// "… and a further die within 6"": a second amount of the same quantity has its condition to itself.
fn goes_further(first: &[Phrase], second: &[Phrase]) -> bool {
    let [before, now] =
        [first, second].map(|phrases| phrases.iter().rev().find_map(|phrase| Some(&phrase.part.measure()?.nouns)));
    let has = |is_wanted: fn(&Part) -> bool| second.iter().any(|phrase| is_wanted(&phrase.part));
    let is_amount = has(|part| part.figure().is_some()) && !has(|part| part.is_verb(&[Verb::Reroll, Verb::Save]));
    let is_more = has(|part| matches!(part, Part::Anaphor) || part.is(Particle::More));
    is_amount && is_more && (now.is_none() || now == before)
}

/// Whether the first of these follows an "and", or a comma in a list that ends in one.
fn is_joined_by_and(clauses: &[Clause]) -> bool {
    let mut joiners = clauses.iter().map(|clause| clause.joiner);
    clauses[0].joiner == Joiner::Price || joiners.find(|&joiner| joiner != Joiner::Comma) == Some(Joiner::And)
}

/// The conditions at the end of a clause.
fn trailing(phrases: &[Phrase]) -> &[Phrase] {
    let trails = |phrase: &&Phrase| {
        says_when(phrase)
            || matches!(*phrase.part, Part::Pause | Part::Rounding(_))
            || phrase.part.is_one_of(&[Particle::Only, Particle::Not])
            || phrase.part.is_unit_after(&[Link::For, Link::Of])
    };
    // Whatever follows a condition is part of it, up to the next verb or amount: "when fighting cavalry hand to hand".
    let after_verb = phrases.iter().rposition(is_core).map_or(0, |verb| verb + 1);
    let follows_quantity =
        |at: usize| phrases[..at].iter().any(|phrase| phrase.part.measure().is_some_and(|it| !it.is_weak()));
    let condition = (after_verb..phrases.len()).find(|&at| match &*phrases[at].part {
        Part::Condition(_) | Part::Circumstance(_) => true,
        // "+1 to hit shooting at artillery"
        Part::Measure(kind) => {
            kind.is_weak() && kind.link == Link::None && follows_quantity(at) && at + 1 < phrases.len()
        }
        _ => false,
    });
    let before = &phrases[..condition.unwrap_or(phrases.len())];
    let (head, tail) = phrases.split_at(before.len() - before.iter().rev().take_while(trails).count());
    // In "cannot form square" the first of them is what is done, not when.
    let has_object =
        head.last().is_some_and(|last| last.part.is(Particle::Can) || last.part.is_verb(&[Verb::Become, Verb::Be]));
    if has_object { &tail[tail.iter().position(says_when).map_or(tail.len(), |object| object + 1)..] } else { tail }
}
