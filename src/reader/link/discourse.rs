//! Reads the sentences of one item in turn, keeping what each leaves for the next: a lead-in, a die, a timing.

use super::clause::ClauseReader;
use super::outcome::{Outcome, count_price_once};
use super::sentence;
use crate::diagnostic::{Code, Problem};
use crate::logic::Logic;
use crate::model::{Condition, Effect, Fact, Modifier, Party, Test};
use crate::reader::clauses::lead_in::{self, ConditionList};
use crate::reader::clauses::{Clause, Context, choice, clauses, rolled_die};
use crate::reader::effects::Background;
use crate::reader::resolve::{Draft, Names};
use crate::reader::scope::{Doubt, Scope};
use crate::reader::stop::{Meant, Stop, UNKNOWN};
use crate::source::Span;
use crate::syntax::ast::Sentence;
use crate::syntax::english::{Bearing, Head, Joiner, Part, Phrase, Timing, Words};
use crate::terms::{AttackKind, Quantity};
use crate::{limits, wording};

const UNPARSED: &str = "it is too long or too tangled, or its brackets do not pair up";

/// A sentence, and its place in its item.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub written: &'a Sentence<'a>,
    pub is_lead_in: bool,
    /// It is the first of several.
    pub opens_rule: bool,
    /// A `Means:` line follows, and stands in for it.
    pub is_replaced: bool,
}

/// A sentence so far: a later one may still narrow it.
#[derive(Clone)]
struct Reading {
    outcome: Outcome<Draft>,
    /// It lasts beyond the phase in which its card is played.
    is_lasting: bool,
    /// It is unread only if nothing else in the item has an effect.
    may_be_colour: bool,
}

/// All that the sentences of one item have said so far.
#[derive(Clone)]
pub struct Discourse<'a> {
    scope: &'a Scope<'a>,
    names: &'a Names<'a>,
    /// The last is of the sentence being read.
    readings: Vec<Reading>,
    /// What bullets now stand under, or why it was not understood.
    lead_in: Meant<Context>,
    /// With the place of its lead-in.
    list: Option<(usize, ConditionList<'a>)>,
    /// "Shaken?", as a condition of the sentence after it.
    question: Option<Phrase>,
    /// "It can choose to form a wedge", with its conditions, for "if it does so" to pick up.
    choice: Option<Vec<Phrase>>,
    /// The last clause that had an effect, and the sentence that it is in.
    previous: Option<(usize, Vec<Phrase>)>,
    /// The die that the item rolls, and when.
    die: Option<(i64, Condition)>,
    timing: Timing,
    /// The "unless" of a card's timing.
    proviso: Vec<Phrase>,
    antecedent: Party,
    has_offer: bool,
}

impl<'a> Discourse<'a> {
    pub fn new(scope: &'a Scope<'a>, names: &'a Names<'a>) -> Self {
        let (readings, proviso, lead_in, timing) = (Vec::new(), Vec::new(), Ok(Context::default()), Timing::default());
        let (list, question, choice, previous, die) = (None, None, None, None, None);
        let (antecedent, has_offer) = (Party::This, false);
        Self {
            scope,
            names,
            readings,
            lead_in,
            list,
            question,
            choice,
            previous,
            die,
            timing,
            proviso,
            antecedent,
            has_offer,
        }
    }

    /// Gives what is known of the sentence so far.
    pub fn read(&mut self, line: Line<'_>, all: &Words<'a>) -> &Outcome<Draft> {
        let (span, at) = (line.written.text.span(), self.readings.len());
        let (has_prose, doubts, warnings, cues) = Default::default();
        let outcome =
            Outcome { span, meaning: Ok(Vec::new()), is_understood: false, has_prose, doubts, warnings, cues };
        self.readings.push(Reading { outcome, is_lasting: all.is_lasting(), may_be_colour: false });

        let timed = all.split_timing().filter(|_| self.scope.is_card());
        let words = timed.as_ref().map_or(Some(all), |(timing, rest)| self.note_timing(timing, rest).then_some(rest));
        let meaning = match words.filter(|_| !line.is_replaced) {
            None => Ok(Vec::new()),
            Some(_)
                if span.len() > limits::LINE_CHARS && line.written.text.tidy().chars().count() > limits::LINE_CHARS =>
            {
                let most = wording::counted(wording::thousands(limits::LINE_CHARS), "character");
                Err(Problem::too_large(span, "This sentence", most, "Break it up with full stops.").into())
            }
            Some(words)
                if line.opens_rule
                    && !line.is_lead_in
                    && words.is_title()
                    && words.has_own_words()
                    && self.scope.pick(span, ["is only a title", "is part of the rule"]) =>
            {
                Ok(Vec::new())
            }
            Some(words) if line.is_lead_in => self.read_lead_in(all, words, line),
            Some(words) => words
                .example()
                .map_or_else(|| Some(words.clone()), |example| self.as_rule(example))
                .map_or(Ok(Vec::new()), |words| self.read_sentence(&words, line)),
        };
        self.question = lead_in::question(all).filter(|_| !line.is_replaced);
        let only_picks =
            |drafts: &Vec<Draft>| drafts.iter().all(|draft| matches!(draft.effects[0], Effect::Roll { .. }));
        if let Some(words) = words.filter(|_| self.scope.is_card() && meaning.as_ref().is_ok_and(only_picks)) {
            self.antecedent = words.picked().map_or(self.antecedent, side);
        }
        let outcome = &mut self.readings[at].outcome;
        (outcome.meaning, (outcome.doubts, outcome.warnings)) = (meaning, self.scope.take_notes());
        outcome
    }

    fn current(&mut self) -> &mut Reading {
        let last = self.readings.len() - 1;
        &mut self.readings[last]
    }

    /// Notes a card's "Play this card when …". Says whether the rest is still to be read.
    fn note_timing(&mut self, timing: &Words<'_>, rest: &Words<'_>) -> bool {
        (self.timing, self.antecedent) = (timing.timing(), timing.picked().map_or(Party::This, side));
        if rest.is_proviso() {
            self.proviso = rest.parse().map_or_else(
                || vec![Phrase::new(Part::Stray, rest.span())],
                |segments| clauses(segments, None, self.scope.source).into_iter().flat_map(|it| it.phrases).collect(),
            );
        }
        !rest.is_proviso()
    }

    /// An example shows a rule at work, and adds none, unless nothing before it has said what the rule is.
    fn as_rule<'w>(&self, example: Words<'w>) -> Option<Words<'w>> {
        const READINGS: [&str; 2] = ["is the rule", "is only an example"];
        let is_rule = match self.previous {
            None => example.changes_number() && self.scope.guess(example.span(), READINGS),
            Some(_) => example.has_operation() && !self.scope.pick(example.span(), [READINGS[1], READINGS[0]]),
        };
        is_rule.then_some(example)
    }

    /// Without their preface, and with their units named plainly. The preface may say which kind of attack is meant.
    fn with_rule_proper<T>(
        &mut self,
        words: &Words<'_>,
        read: impl FnOnce(&mut Self, &Words<'_>, Option<AttackKind>) -> T,
    ) -> T {
        let ((preface, rule), scope) = (words.split_preface(), self.scope);
        let is_own = |at| scope.names_item(at) || !scope.pick_enemy(at, false);
        read(self, &if scope.is_rule() { rule.with_units_named(is_own) } else { rule }, preface.kind_of_attack())
    }

    fn read_lead_in(&mut self, all: &Words<'a>, words: &Words<'_>, line: Line<'_>) -> Meant<Vec<Draft>> {
        let at = self.readings.len() - 1;
        (self.lead_in, self.list) =
            (Ok(Context::default()), all.list_head().map(|head| (at, ConditionList::new(head))));
        self.current().outcome.is_understood = true;
        if self.list.is_some() || words.only_announces() {
            return Ok(Vec::new());
        }
        let source = self.scope.source;
        let found =
            self.with_rule_proper(words, |_, words, _| words.parse().map(|segments| clauses(segments, None, source)));
        let found = found.ok_or(Stop::at(words.span(), UNPARSED));
        if found.iter().flatten().any(|clause| rolled_die(&clause.phrases).is_some()) {
            let drafts = self.read_sentence(words, line);
            self.lead_in = drafts.clone().map(|_| Context::default());
            return drafts;
        }
        self.lead_in = found.and_then(lead_in::context);
        self.current().outcome.is_understood = self.lead_in.is_ok();
        // Unless it has an effect of its own, it is reported only if a bullet under it has one.
        self.lead_in
            .clone()
            .map(|_| Vec::new())
            .or_else(|stop| if words.changes_number() { Err(stop) } else { Ok(Vec::new()) })
    }

    /// A bullet under "Add 1 to its Melee value if any of the following is true:" is a condition of that sentence.
    fn extend_list(&mut self, at: usize, mut list: ConditionList<'a>, bullet: &Words<'_>) {
        let previous = self.previous.take();
        let clauses = list.add(bullet, self.scope);
        let drafts =
            clauses.and_then(|clauses| self.read_clauses(&clauses, &list.head.effect, None, Context::default(), false));
        self.previous = self.previous.take().map(|(_, phrases)| (at, phrases)).or(previous);
        let outcome = &mut self.readings[at].outcome;
        outcome.meaning =
            drafts.and_then(|it| if it.is_empty() { Err(Stop::at(outcome.span, UNKNOWN)) } else { Ok(it) });
        self.list = Some((at, list));
    }

    fn read_sentence(&mut self, words: &Words<'_>, line: Line<'_>) -> Meant<Vec<Draft>> {
        let Sentence { bullet, lead_in, .. } = *line.written;
        if let Some((at, list)) = self.list.take_if(|_| bullet && lead_in.is_some()) {
            self.extend_list(at, list, words);
            return Ok(Vec::new());
        }
        let context = lead_in.and_then(|_| self.lead_in.as_ref().ok()).cloned().unwrap_or_default();
        let words = if bullet { words.split_list_marks().0 } else { words.clone() };
        let drafts = self.with_rule_proper(&words, |this, words, scene| this.read_rule(words, scene, context))?;
        match (lead_in, &self.lead_in) {
            (Some(at), Err(stop)) if !drafts.is_empty() => {
                self.readings[at].outcome.meaning = Err(stop.clone());
                Err(Stop::at(words.span(), "the line that leads in to this one was not understood"))
            }
            _ => Ok(drafts),
        }
    }

    fn read_rule(&mut self, words: &Words<'_>, scene: Option<AttackKind>, context: Context) -> Meant<Vec<Draft>> {
        let narrows = self.previous.is_some() && words.narrows();
        if self.scope.is_rule() && !narrows && words.is_only_condition() && !words.changes_number() {
            return Err(Stop::at(words.span(), "put this in one sentence with the change that it is for"));
        } else if !narrows && !words.could_act() {
            return Ok(Vec::new());
        }
        let read = words.parse().ok_or(Stop::at(words.span(), UNPARSED)).and_then(|segments| {
            let mut clauses = clauses(segments, self.die.as_ref().map(|die| die.0), self.scope.source);
            choice::take_up(&mut self.choice, &mut clauses, words, self.scope);
            self.current().outcome.is_understood |= clauses.is_empty();
            self.read_clauses(&clauses, words, scene, context, narrows)
        });
        let changes_number = read.is_err() && words.changes_number();
        let stop = match read {
            Ok(drafts) if self.current().outcome.is_understood => return Ok(drafts),
            Ok(_) => Stop::at(words.span(), "it is not clear what this changes"),
            // Colour can look like a mistake: "the Seven Years War" is no roll of 7.
            Err(Stop::Wrong(problem)) if words.has_own_words() && problem.code == Code::BadModifier => {
                Stop::at(problem.span, UNKNOWN)
            }
            Err(wrong @ Stop::Wrong(_)) => return Err(wrong),
            Err(stop) => stop,
        };
        let is_term_of_option = || self.scope.is_option() && words.could_be_term(|name| self.scope.has_own_name(name));
        match if narrows || is_term_of_option() { Bearing::Plain } else { words.bearing(changes_number) } {
            Bearing::None => return Ok(Vec::new()),
            Bearing::Faint => self.current().may_be_colour = true,
            Bearing::Plain => {
                if let Some((limited, _)) = self.previous.take().filter(|_| narrows) {
                    let outcome = &mut self.readings[limited].outcome;
                    outcome.doubts.push(Doubt::alone(outcome.span, "is not limited by the sentence after it"));
                }
            }
        }
        Err(stop)
    }

    fn read_clauses(
        &mut self,
        clauses: &[Clause],
        words: &Words<'_>,
        scene: Option<AttackKind>,
        mut context: Context,
        narrows: bool,
    ) -> Meant<Vec<Draft>> {
        let at = self.readings.len() - 1;
        context.lead_in.extend(self.proviso.iter().chain(&self.question).cloned());
        if let Some((_, phrases)) = self.previous.as_ref().filter(|(before, _)| before + 1 == at) {
            context.previous.clone_from(phrases);
        }
        let before = self.previous.as_ref().map(|(before, _)| *before);
        let earlier =
            before.and_then(|before| self.readings[before].outcome.meaning.as_deref().ok()).unwrap_or_default();
        let rolls = if self.die.is_some() { &[Quantity::OwnRoll] } else { &self.timing.rolls[..] };
        let has_price = clauses.iter().any(|clause| clause.joiner == Joiner::Price);
        let reader = ClauseReader {
            scope: self.scope,
            names: self.names,
            background: Background { words, rolls, has_offer: self.has_offer, has_price },
            scene,
            antecedent: self.antecedent,
            has_die: self.die.is_some(),
            first_own: earlier.len(),
        };
        let read = sentence::read(&reader, clauses, &context, earlier, narrows)?;

        if let Some(Ok(earlier)) = before.map(|before| &mut self.readings[before].outcome.meaning) {
            *earlier = read.earlier;
        }
        let has_effects = |reading: &&Reading| reading.outcome.meaning.as_ref().is_ok_and(|drafts| !drafts.is_empty());
        if narrows
            && read.own.is_empty()
            && words.points_to_several()
            && self.readings.iter().filter(has_effects).count() > 1
        {
            self.scope.assume(words.span(), "limits only the sentence just before it");
        }
        self.remember(&read.own);
        self.previous = read.handed_on.map(|phrases| (at, phrases)).or(self.previous.take());
        let outcome = &mut self.current().outcome;
        (outcome.cues, outcome.is_understood) = (read.cues, outcome.is_understood || read.has_effect);
        outcome.has_prose |= read.has_prose;
        Ok(read.own)
    }

    fn remember(&mut self, drafts: &[Draft]) {
        let changes_no_quantity = |draft: &&Draft| draft.effects.iter().any(|effect| effect.quantity().is_none());
        for modifier in drafts.iter().filter(changes_no_quantity).flat_map(|draft| draft.modifiers(draft.parts.all())) {
            self.names.learn(&modifier);
            match modifier.effect {
                Effect::Roll { sides, .. } => self.die = Some((sides.into(), modifier.when)),
                Effect::Offer => self.has_offer = true,
                _ => {}
            }
        }
    }

    pub fn finish(mut self) -> Vec<Outcome> {
        let readings = std::mem::take(&mut self.readings);
        let has_rule =
            readings.iter().any(|it| !it.may_be_colour && !it.outcome.meaning.as_ref().is_ok_and(Vec::is_empty));
        let has_lasting = readings.iter().any(|reading| reading.is_lasting);
        let finish = |Reading { outcome, is_lasting, may_be_colour }| {
            let Outcome { span, meaning, is_understood, has_prose, doubts, warnings, cues } = outcome;
            let drafts = if may_be_colour && has_rule { Ok(Vec::new()) } else { meaning };
            let meaning = drafts.and_then(|drafts| self.modifiers(&drafts, is_lasting, span));
            Outcome { span, meaning, is_understood, has_prose, doubts, warnings, cues }
        };
        let mut outcomes: Vec<_> = readings.into_iter().map(finish).collect();
        // A result that lasts for the battle is rolled for once.
        for modifier in outcomes.iter_mut().flat_map(|outcome| &mut outcome.meaning).flatten() {
            if let Effect::Roll { is_once, .. } = &mut modifier.effect {
                *is_once |= has_lasting;
            }
        }
        count_price_once(&mut outcomes, self.scope);
        outcomes
    }

    /// With the times that the item's roll and timing give them.
    fn modifiers(&self, drafts: &[Draft], is_lasting: bool, sentence: Span) -> Meant<Vec<Modifier>> {
        let (mut modifiers, is_rolled) = (Vec::new(), |test: &Test| matches!(test, Test::Rolled { .. }));
        for draft in drafts {
            let mut when = draft.parts.all();
            if let Some((_, roll)) = self.die.as_ref().filter(|_| when.mentions(is_rolled)) {
                when.add(roll.clone());
            }
            if let Some(phase) = self.timing.phase.filter(|_| !is_lasting && draft.setting.role.is_some()) {
                when.add(Logic::Is(Test::Attack(phase)));
            }
            modifiers.extend(draft.modifiers(when));
        }
        if drafts.iter().any(Draft::awaits_faces) {
            Err(Stop::at(sentence, "say next which faces negate the loss"))
        } else if modifiers
            .iter()
            .any(|it| it.effect.quantity() == Some(Quantity::OwnRoll) && it.when.mentions(is_rolled))
        {
            Err(Stop::at(sentence, "a roll cannot change by its own result"))
        } else if modifiers
            .iter()
            .any(|it| it.effect != Effect::Rout && it.when.mentions(|test| matches!(test, Test::Is(_, Fact::Beaten))))
        {
            Err(Stop::at(sentence, "only a rout can follow from the result of a melee"))
        } else if modifiers.iter().any(|modifier| modifier.when.is_impossible()) {
            Err(Stop::at(sentence, "this cannot happen at the time that the card or the roll names"))
        } else {
            Ok(modifiers)
        }
    }
}

fn side(picked: Head) -> Party {
    if picked == Head::Enemy { Party::Opponent } else { Party::This }
}
