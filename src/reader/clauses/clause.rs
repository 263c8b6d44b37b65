//! Segments to clauses. A comma or an "and" starts a new clause only if something is done on both sides of it.

use super::phrases::is_core;
use super::segment;
use crate::logic::Logic;
use crate::source::{SourceFile, Span};
use crate::syntax::english::{
    Claim, Claims, Head, Joiner, Link, Measured, Part, Particle, Phrase, Predicate, Segment, Verb,
};

#[derive(Clone, Debug)]
pub struct Clause {
    pub joiner: Joiner,
    /// There is a comma before its conjunction.
    pub is_set_off: bool,
    pub phrases: Vec<Phrase>,
}

impl Clause {
    pub fn span(&self) -> Span {
        self.phrases.iter().map(|phrase| phrase.span).reduce(Span::to).unwrap_or_default()
    }

    pub fn has(&self, particle: Particle) -> bool {
        self.phrases.iter().any(|phrase| phrase.part.is(particle))
    }

    /// "+2 points", "free"
    fn is_price(&self) -> bool {
        let is_points = |part: &Part| part.figure().is_some_and(|figure| figure.unit == Some(Measured::Points));
        self.phrases.len() <= 3
            && self.phrases.iter().any(|phrase| is_points(&phrase.part) || phrase.part.is(Particle::Free))
    }

    fn append(&mut self, phrases: Vec<Phrase>) {
        if self.phrases.is_empty() {
            self.phrases = phrases;
        } else if let Some(first) = phrases.first() {
            self.phrases.push(Phrase::new(Part::Pause, Span::new(first.span.start, first.span.start)));
            self.phrases.extend(phrases);
        }
    }
}

fn does_something(segment: &Segment, next: Option<&Segment>) -> bool {
    let pauses = next.is_some_and(|next| matches!(next.joiner, Joiner::Comma | Joiner::Colon));
    let last = segment
        .phrases
        .iter()
        .rev()
        .find(|phrase| !matches!(*phrase.part, Part::Particle(Particle::Following) | Part::Filler | Part::Colour));
    let is_plain_verb = |phrase: &Phrase| {
        matches!(
            *phrase.part,
            Part::Particle(Particle::Can | Particle::Must)
                | Part::Verb(Verb::Be | Verb::Have | Verb::Get | Verb::Apply)
        )
    };
    // "This unit may, when in line, …"
    let is_interrupted = pauses
        && last.is_some_and(is_plain_verb)
        && segment.phrases.iter().filter(|phrase| is_core(phrase)).all(is_plain_verb);
    // "… and its Melee value"
    let has = |is_wanted: fn(&Part) -> bool| segment.phrases.iter().any(|phrase| is_wanted(&phrase.part));
    let is_quantity =
        |part: &Part| part.measure().is_some_and(|it| matches!(it.link, Link::None | Link::To | Link::On));
    let narrows =
        has(|part| part.is(Particle::Only)) || (has(|part| part.is(Particle::Not)) && segment.joiner != Joiner::Price);
    let names_another_quantity =
        matches!(segment.joiner, Joiner::And | Joiner::But | Joiner::Price) && has(is_quantity) && !narrows;
    // "extra die"
    let adds_one =
        matches!(&segment.phrases[..], [more, dice] if more.part.is(Particle::More) && dice.part.measure().is_some());
    // "The gunners stick to their pieces": an open word after the subject is a verb.
    let has_open_verb = segment.phrases.windows(2).any(|pair| pair.iter().all(|phrase| phrase.part.is_bare_unit()));
    (segment.phrases.iter().any(is_core) && !is_interrupted) || names_another_quantity || has_open_verb || adds_one
}

/// Whether the first segment is a subject, parted from its verb by commas: "2 losses, instead of 1, are negated".
fn awaits_verb(segments: &[Segment]) -> bool {
    let is_verb = |phrase: &Phrase| matches!(*phrase.part, Part::Verb(_));
    let is_finite = |part: &Part| part.is_verb(&[Verb::Be]) || part.is_one_of(&[Particle::Can, Particle::Must]);
    let mut after_commas = segments[1..].iter().take(2).take_while(|next| next.joiner == Joiner::Comma);
    let verb = after_commas.find(|next| next.phrases.iter().any(is_core));
    let is_signed = |phrase: &Phrase| phrase.part.figure().is_some_and(|figure| figure.sign.is_some());
    verb.is_some_and(|verb| is_finite(&verb.phrases[0].part))
        && segments[0].phrases.first().is_some_and(|first| first.part.figure().is_some() && !is_signed(first))
        && !segments[0].phrases.iter().any(is_verb)
}

/// `die` is the number of sides of the die that the rule has rolled, if it has.
pub fn clauses(written: Vec<Segment>, mut die: Option<i64>, source: &SourceFile) -> Vec<Clause> {
    let segments = segment::mended(written, &mut die);
    let acts: Vec<_> = (0..segments.len())
        .map(|at| does_something(&segments[at], segments.get(at + 1)) && !awaits_verb(&segments[at..]))
        .collect();
    let joiners: Vec<_> = segments.iter().map(|segment| segment.joiner).collect();

    let (mut done, mut asides) = (Vec::<Clause>::new(), Vec::new());
    let mut has_acted = false;
    for (at, segment) in segments.into_iter().enumerate() {
        let leads_on = || {
            let mut following =
                (at + 1..acts.len()).take_while(|&next| matches!(joiners[next], Joiner::Comma | Joiner::Colon));
            let opens = segment.joiner > Joiner::Colon || segment.phrases[0].part.is(Particle::Otherwise);
            let is_row = matches!(&*segment.phrases[0].part, Part::Condition(Logic::Is(Claim::DieShows { .. })));
            (opens || is_row || segment.joiner == Joiner::Colon) && following.any(|next| acts[next])
        };
        if done.is_empty() || (has_acted && (acts[at] || leads_on())) {
            done.append(&mut asides);
            done.push(Clause { joiner: segment.joiner, is_set_off: segment.is_set_off, phrases: Vec::new() });
            has_acted = false;
        }
        has_acted |= acts[at];
        if let Some(clause) = done.last_mut() {
            let joiner = segment.joiner;
            let phrases = open_asides(segment.phrases, &mut asides, die, source);
            join(clause, joiner, phrases, source);
        }
    }
    // A sentence may be all in brackets.
    if matches!(&done[..], [only] if only.phrases.is_empty()) && !asides.is_empty() {
        done.clear();
    }
    done.append(&mut asides);
    done
}

/// Brackets that only qualify join their clause. Those that do something become clauses after it.
fn open_asides(phrases: Vec<Phrase>, asides: &mut Vec<Clause>, die: Option<i64>, source: &SourceFile) -> Vec<Phrase> {
    if !phrases.iter().any(|phrase| matches!(*phrase.part, Part::Aside(_))) {
        return phrases;
    }
    let mut open = Clause { joiner: Joiner::None, is_set_off: false, phrases: Vec::new() };
    for phrase in phrases {
        let Part::Aside(segments) = &*phrase.part else {
            open.phrases.push(phrase);
            continue;
        };
        for (index, mut inner) in clauses(segments.clone(), die, source).into_iter().enumerate() {
            if inner.phrases.iter().any(is_core) {
                if index == 0 {
                    let follows_price = asides.last().is_some_and(|last| last.joiner == Joiner::Price);
                    inner.joiner = if inner.is_price() && !follows_price { Joiner::Price } else { Joiner::Bracket };
                }
                asides.push(inner);
            } else {
                open.append(inner.phrases);
            }
        }
    }
    open.phrases
}

/// A phrase that says when, as a claim.
fn as_claims(phrase: &Phrase) -> Option<Claims> {
    let about = |says| Logic::Is(Claim::About { subjects: None, says, span: phrase.span });
    match &*phrase.part {
        Part::Condition(claims) => Some(claims.clone()),
        Part::Circumstance(says) => Some(about(says.clone())),
        Part::Mention(Link::Against | Link::At, unit) => {
            Some(about(Logic::Is(Predicate::Against(Box::new(unit.clone())))))
        }
        _ => None,
    }
}

/// Adds a segment to its clause. "When charging or against cavalry" becomes one condition.
fn join(clause: &mut Clause, joiner: Joiner, mut phrases: Vec<Phrase>, source: &SourceFile) {
    let has_acted = clause.phrases.iter().any(is_core);
    let (Some(last), Some(next)) = (clause.phrases.last_mut(), phrases.first()) else {
        return clause.append(phrases);
    };
    // "Catch this unit in the flank and you hit on 3s", "score a hit and it takes 2 losses": conditions with no subject.
    let says_them_again =
        phrases[1..].iter().any(|phrase| phrase.part.unit().is_some_and(|unit| unit.head == Head::They));
    let is_hit = |said: &Predicate| matches!(said, Predicate::AnyHit(_));
    let is_deed = |said: &Predicate| match said {
        Predicate::Acts(act) => {
            act.other
                .as_ref()
                .is_some_and(|unit| unit.head == Head::This || (unit.head == Head::They && says_them_again))
                || act.manner.iter().any(|manner| manner.mentions(is_hit))
        }
        said => is_hit(said),
    };
    if joiner == Joiner::And
        && (next.part.is_bare_unit() || next.part.is(Particle::Player))
        && matches!(&*last.part, Part::Circumstance(says) if says.mentions(is_deed))
        && !has_acted
    {
        last.part = Part::Stray.into();
    }
    let opener = |phrase: &Phrase| source.slice(phrase.span).words().next().map(|word| word.text.to_lowercase());
    // "Against infantry and against cavalry" lists the cases, as "or" would.
    let lists_cases = joiner == Joiner::And
        && opener(last) == opener(next)
        && opener(next).is_some_and(|word| matches!(&*word, "when" | "against" | "vs" | "vs."));
    if joiner != Joiner::Or && !lists_cases {
        return clause.append(phrases);
    }
    let rest: Option<Vec<_>> = phrases.iter().map_while(|phrase| as_claims(phrase).map(Some)).collect();
    let count = rest.as_ref().map_or(0, Vec::len);
    let span = phrases[..count].iter().fold(last.span, |span, phrase| span.to(phrase.span));
    match (as_claims(last), rest.filter(|rest| !rest.is_empty()).map(Logic::All)) {
        (Some(Logic::Not(barred)), Some(other)) if !matches!(*next.part, Part::Condition(_)) => {
            *last = Phrase::new(Part::Condition(Logic::Any(vec![*barred, other]).negated_if(true)), span)
        }
        (Some(first), Some(other)) if !matches!(first, Logic::Not(_)) => {
            *last = Phrase::new(Part::Condition(Logic::Any(vec![first, other])), span)
        }
        _ => phrases.insert(0, Phrase::new(Part::Stray, next.span)),
    }
    let joined = if matches!(*phrases[0].part, Part::Stray) { 0 } else { count };
    clause.phrases.extend(phrases.into_iter().skip(joined));
}
