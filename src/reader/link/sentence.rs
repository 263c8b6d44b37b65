//! Reads the clauses of one sentence, and tells its modifiers from its prose.

use super::clause::ClauseReader;
use super::prose;
use crate::limits;
use crate::logic::Logic;
use crate::model::{Change, Condition, Effect, Party, Test};
use crate::reader::clauses::{self, Clause, Completed, Context, Origin};
use crate::reader::resolve::Draft;
use crate::reader::stop::{Meant, Stop, TOO_MANY};
use crate::source::Span;
use crate::syntax::english::{Cue, Part, Particle, Phrase};

pub struct Read {
    /// Those of the sentence before, as this one leaves them.
    pub earlier: Vec<Draft>,
    pub own: Vec<Draft>,
    /// The last clause that had an effect, for the next sentence to draw on.
    pub handed_on: Option<Vec<Phrase>>,
    /// Some clause of it was more than prose.
    pub has_effect: bool,
    pub has_prose: bool,
    pub cues: Vec<(Cue, Span)>,
}

/// `earlier` are the drafts of the sentence before, so that a clause can refer back without minding full stops.
/// `narrows` says that this one has the words of a limit on them.
pub fn read(
    reader: &ClauseReader<'_>,
    clauses: &[Clause],
    context: &Context,
    earlier: &[Draft],
    narrows: bool,
) -> Meant<Read> {
    let (words, scope) = (reader.background.words, reader.scope);
    let (mut drafts, mut is_modifier, mut handed_on) = (earlier.to_vec(), Vec::new(), None);
    for clause in clauses::complete(clauses, context, scope) {
        let count = drafts.len();
        let is_prose = || {
            let words = words.within(clause.span);
            let is_term_of_option = scope.is_option() && words.could_be_term(|name| scope.has_own_name(name));
            !((narrows && count == earlier.len()) || is_term_of_option || words.changes_number())
        };
        is_modifier.push(match reader.read(&clause, &mut drafts) {
            Err(Stop::Unread { .. }) if is_prose() => false,
            read => read.map(|()| true)?,
        });
        // A clause may copy the condition before it twice over, so this cannot wait for the full stop.
        if count > earlier.len() && drafts.last().is_some_and(|draft| is_too_long(&draft.parts.all())) {
            return Err(Stop::at(words.span(), TOO_MANY));
        }
        handed_on = drafts.get(count).map(|draft| topic(clause, draft)).or(handed_on);
    }

    let mut own = drafts.split_off(earlier.len());
    let is_unclear = |&at: &usize| !is_modifier[at] && !prose::stands_clear(clauses, at, &is_modifier, words);
    if let Some(at) = (0..clauses.len()).filter(|_| !own.is_empty()).find(is_unclear) {
        return Err(Stop::at(clauses[at].span(), "these words may limit the rest, and were not understood"));
    }
    if let Some(may) = may_of_a_penalty(clauses, &own).filter(|_| scope.is_rule())
        && scope.pick(may, ["gives the player a choice", "means that it always does"])
    {
        own.iter_mut().for_each(|draft| draft.parts.fixed.add(Logic::Is(Test::Chosen)));
    }
    drafts
        .iter()
        .filter(|draft| !earlier.contains(draft))
        .chain(&own)
        .try_for_each(|draft| check(draft, words.span()))?;

    let (has_effect, has_prose) = (is_modifier.contains(&true), is_modifier.contains(&false));
    let phrases =
        clauses.iter().zip(is_modifier).filter(|(_, is_read)| *is_read).flat_map(|(clause, _)| &clause.phrases);
    let is_read = |&(_, at): &(Cue, Span)| {
        phrases.clone().any(|phrase| phrase.span.range().contains(&at.start) && !matches!(*phrase.part, Part::Colour))
    };
    Ok(Read { cues: words.cues().filter(is_read).collect(), earlier: drafts, own, handed_on, has_effect, has_prose })
}

/// Nobody turns a bonus down, so its "may" is no choice. With a penalty it is likely to be one.
fn may_of_a_penalty(clauses: &[Clause], drafts: &[Draft]) -> Option<Span> {
    let is_penalty = |draft: &Draft| {
        matches!(draft.effects[0], Effect::Change(_, Change::Add(_) | Change::Scale { .. }))
            && draft.setting.owner == Party::This
            && draft.effects[0].is_penalty()
            && !draft.requires(&Test::Chosen)
    };
    let first = clauses.first().filter(|first| !first.has(Particle::Only) && !first.has(Particle::Not))?;
    let may = first.phrases.iter().find(|phrase| phrase.part.is(Particle::Can))?;
    drafts.first().is_some_and(is_penalty).then_some(may.span)
}

/// The phrases that the next sentence may draw on. Who may take an option is no topic for it.
fn topic(clause: Completed, draft: &Draft) -> Vec<Phrase> {
    let is_offer = draft.effects.iter().any(|effect| matches!(effect, Effect::Offer | Effect::Withhold));
    let is_kept = |origin| !is_offer && matches!(origin, Origin::Own | Origin::Carried);
    clause.phrases.into_iter().filter_map(|(origin, phrase)| is_kept(origin).then_some(phrase)).collect()
}

fn is_too_long(when: &Condition) -> bool {
    when.tests().len() > limits::CONDITION_TESTS
}

fn check(draft: &Draft, sentence: Span) -> Meant<()> {
    let when = draft.parts.all();
    if when.is_always() {
        Ok(())
    } else if is_too_long(&when) {
        Err(Stop::at(sentence, TOO_MANY))
    } else if draft.modifiers(when).any(|modifier| modifier.when.is_impossible()) {
        Err(Stop::at(sentence, "as it was read, its conditions could never all hold"))
    } else {
        Ok(())
    }
}
