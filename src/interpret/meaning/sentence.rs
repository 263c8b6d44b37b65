//! Reads the sentences of one item in turn, keeping what each leaves for the next: a lead-in, a die, a timing.

use super::clause::{self, Clause};
use super::draft::{self, Draft};
use super::frame::Frame;
use super::lead_in::{self, ConditionList};
use super::number::Doing;
use super::relation::{self, Links, is_narrowing, narrow};
use super::scope::Scope;
use super::sharing::{self, Completed, Context, Origin};
use super::timing::{self, Timing};
use super::{Meant, Stop, choice, nickname, number, offer, permission, prose};
use crate::diagnostic::Problem;
use crate::limits;
use crate::model::{Condition, Effect, Modifier, Party, Test};
use crate::source::Span;
use crate::syntax::ast;
use crate::syntax::english::{self, Joiner, Part, Particle, Phrase, Token};
use crate::terms::Logic;

/// A sentence's modifiers and warnings, or why it has none.
pub type Outcome = Meant<(Vec<Modifier>, Vec<Problem>)>;

/// A sentence so far: a later one may still narrow it, or leave it unread.
struct Reading {
    span: Span,
    drafts: Meant<Vec<Draft>>,
    notes: Vec<Problem>,
    /// It lasts beyond the phase in which its card is played.
    is_lasting: bool,
}

/// All that the sentences of one item have said so far.
#[derive(Default)]
pub struct Discourse {
    readings: Vec<Reading>,
    /// The lead-in that bullets now stand under, or `None` if it was not understood.
    lead_in: Option<Context>,
    list: Option<ConditionList>,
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
    antecedent: Option<Party>,
    has_offer: bool,
}

impl Discourse {
    /// `is_replaced` says that a `Means:` line follows, and stands in for this sentence.
    pub fn read(&mut self, sentence: &ast::Sentence<'_>, is_lead_in: bool, is_replaced: bool, scope: &Scope<'_>) {
        let span = sentence.text.span();
        let all = english::tokens(&sentence.text.pieces, &|span| scope.is_name(span));
        let mut tokens = &all[..];
        if let Some((timing, rest)) = timing::split(tokens).filter(|_| scope.is_card()) {
            (self.timing, self.antecedent, tokens) = (Timing::of(timing), timing::picked(timing), rest);
            if rest.first().is_some_and(|first| matches!(first.term, "unless" | "except")) {
                let stray = || vec![Phrase { part: Part::Stray, span }];
                self.proviso = english::parse(rest, scope.source).map_or_else(stray, |segments| {
                    clause::clauses(segments, None, scope.source)
                        .into_iter()
                        .flat_map(|clause| clause.phrases)
                        .collect()
                });
                tokens = &[];
            }
        }
        let drafts = match () {
            () if is_replaced => Ok(Vec::new()),
            () if span.len() > limits::LINE_CHARS && sentence.text.tidy().chars().count() > limits::LINE_CHARS => {
                Err(Problem::too_large(span, "This sentence", "20,000 characters", "Break it up with full stops.")
                    .into())
            }
            () if is_lead_in => self.read_lead_in(tokens, sentence, scope),
            () => self.read_sentence(tokens, sentence, scope),
        };
        self.question = lead_in::question(tokens, span, scope).filter(|_| !is_replaced);
        if drafts.as_ref().is_ok_and(Vec::is_empty) && scope.is_card() {
            self.antecedent = timing::picked(tokens).or(self.antecedent);
        }
        let is_lasting = tokens.iter().any(|token| token.term == "lasting");
        self.readings.push(Reading { span, drafts, notes: scope.notes.take(), is_lasting });
    }

    fn read_lead_in(&mut self, tokens: &[Token], sentence: &ast::Sentence<'_>, scope: &Scope<'_>) -> Meant<Vec<Draft>> {
        (self.lead_in, self.list) = (None, ConditionList::open(tokens, self.readings.len(), scope));
        if self.list.is_some() {
            return Ok(Vec::new());
        }
        let segments =
            english::parse(&nickname::adopted(nickname::without_preface(tokens, scope), scope), scope.source)
                .ok_or(Stop::at(sentence.text.span(), UNPARSED))?;
        let clauses = clause::clauses(segments, None, scope.source);
        if clauses.iter().any(|clause| clause::rolled_die(&clause.phrases).is_some()) {
            let drafts = self.read_sentence(tokens, sentence, scope);
            self.lead_in = drafts.is_ok().then(Context::default);
            return drafts;
        }
        self.lead_in = match lead_in::context(clauses) {
            // It is reported with the bullets that it bears on, unless it holds an effect of its own.
            Err(stop) if prose::changes_number(tokens) => return Err(stop),
            context => context.ok(),
        };
        Ok(Vec::new())
    }

    /// A bullet under "Add 1 to its Melee value if any of the following is true:" is a condition of that sentence.
    fn extend_list(
        &mut self,
        mut list: ConditionList,
        tokens: &[Token],
        sentence: &ast::Sentence<'_>,
        scope: &Scope<'_>,
    ) -> Meant<Vec<Draft>> {
        let (at, previous) = (list.reading, self.previous.take());
        let read = list.add(tokens, sentence, scope).and_then(|clauses| {
            let lead_in = ast::Sentence { text: sentence.text.clone(), bullet: false, lead_in: None, means: false };
            self.read_clauses(&clauses, &list.tokens, &lead_in, false, scope)
        });
        self.previous = self.previous.take().map(|(_, phrases)| (at, phrases)).or(previous);
        self.readings[at].drafts =
            read.and_then(
                |drafts| if drafts.is_empty() { Err(Stop::at(self.readings[at].span, UNKNOWN)) } else { Ok(drafts) },
            );
        self.list = Some(list);
        Ok(Vec::new())
    }

    fn read_sentence(
        &mut self,
        tokens: &[Token],
        sentence: &ast::Sentence<'_>,
        scope: &Scope<'_>,
    ) -> Meant<Vec<Draft>> {
        if let Some(list) = self.list.take_if(|_| sentence.bullet && sentence.lead_in.is_some()) {
            return self.extend_list(list, tokens, sentence, scope);
        }
        let span = sentence.text.span();
        let is_list_item = |token: &Token| sentence.bullet && matches!(token.term, "and" | "or" | "," | ";");
        let tokens = &tokens[..tokens.len() - tokens.iter().rev().take_while(|token| is_list_item(token)).count()];
        let tokens = &nickname::adopted(nickname::without_preface(tokens, scope), scope)[..];
        let narrows = self.previous.is_some() && prose::narrows(tokens);
        if !narrows && !prose::could_act(tokens) {
            return Ok(Vec::new());
        }
        let read = match english::parse(tokens, scope.source) {
            Some(segments) => {
                let mut clauses = clause::clauses(segments, self.die.as_ref().map(|die| die.0), scope.source);
                choice::take_up(&mut self.choice, &mut clauses, tokens);
                self.read_clauses(&clauses, tokens, sentence, narrows, scope)
            }
            None if narrows || prose::changes_number(tokens) => Err(Stop::at(span, UNPARSED)),
            None => Ok(Vec::new()),
        };
        match read {
            Err(Stop::Unread { .. }) if !narrows && prose::is_history(tokens, &sentence.text.tidy()) => Ok(Vec::new()),
            Err(stop) => {
                let limited = self.previous.take().filter(|_| narrows);
                if let Some(reading) = limited.and_then(|(earlier, _)| self.readings.get_mut(earlier)) {
                    reading.drafts =
                        Err(Stop::at(reading.span, "the next sentence limits this one, and was not understood"));
                }
                Err(stop)
            }
            read => read,
        }
    }

    fn read_clauses(
        &mut self,
        clauses: &[Clause],
        tokens: &[Token],
        sentence: &ast::Sentence<'_>,
        narrows: bool,
        scope: &Scope<'_>,
    ) -> Meant<Vec<Draft>> {
        let lead_in = if sentence.lead_in.is_some() { self.lead_in.clone() } else { Some(Context::default()) };
        let mut context = lead_in.clone().unwrap_or_default();
        context.lead_in.extend(self.proviso.iter().chain(&self.question).cloned());
        context.previous = self
            .previous
            .as_ref()
            .filter(|(at, _)| at + 1 == self.readings.len())
            .map(|(_, phrases)| phrases.clone())
            .unwrap_or_default();

        // The drafts of the sentence before stand first, so that a clause can refer back without minding full stops.
        let earlier = self.previous.as_ref().map(|(at, _)| *at).filter(|&at| at < self.readings.len());
        let mut drafts: Vec<_> =
            earlier.and_then(|at| self.readings[at].drafts.as_ref().ok()).cloned().unwrap_or_default();
        let (first_own, mut is_modifier, mut last_clause) = (drafts.len(), Vec::new(), None);
        let has_price = clauses.iter().any(|clause| clause.joiner == Joiner::Price);
        for clause in sharing::complete(clauses, &context) {
            let (words, count) = (prose::within(tokens, clause.span), drafts.len());
            match self.read_clause(&clause, &mut drafts, first_own, has_price, tokens, scope) {
                Err(Stop::Unread { .. })
                    if !(prose::changes_number(words) || (narrows && drafts.len() == first_own)) =>
                {
                    is_modifier.push(false)
                }
                read => is_modifier.push(read.map(|()| true)?),
            }
            if drafts.len() > count {
                let is_offer =
                    drafts[count].effects.iter().any(|effect| matches!(effect, Effect::Offer | Effect::Withhold));
                let phrases = clause
                    .phrases
                    .into_iter()
                    .filter(|(origin, _)| matches!(origin, Origin::Own | Origin::Carried) && !is_offer);
                last_clause = Some(phrases.map(|(_, phrase)| phrase).collect());
            }
        }
        let own = drafts.split_off(first_own);
        if !own.is_empty() {
            if let Some(at) = (0..clauses.len())
                .find(|&at| !is_modifier[at] && !prose::stands_clear(clauses, at, &is_modifier, tokens))
            {
                return Err(Stop::at(clauses[at].span(), "these words may limit the rest, and were not understood"));
            }
            if lead_in.is_none() {
                return Err(Stop::at(sentence.text.span(), "the line that leads in to this one was not understood"));
            }
        }
        for draft in drafts.iter().chain(&own) {
            if draft.parts.all().tests().len() > limits::CONDITION_TESTS {
                return Err(Stop::at(sentence.text.span(), "its conditions are too many"));
            }
            if draft.modifiers(&Logic::ALWAYS).any(|modifier| modifier.when.is_impossible()) {
                return Err(Stop::at(sentence.text.span(), "as it was read, its conditions could never all hold"));
            }
        }
        if let Some(reading) = earlier.and_then(|at| self.readings.get_mut(at)).filter(|reading| reading.drafts.is_ok())
        {
            reading.drafts = Ok(drafts);
        }
        self.remember(&own, scope);
        self.previous = last_clause.map(|phrases| (self.readings.len(), phrases)).or(self.previous.take());
        Ok(own)
    }

    fn remember(&mut self, drafts: &[Draft], scope: &Scope<'_>) {
        let changes_no_quantity = |draft: &&Draft| draft.effects.iter().any(|effect| effect.quantity().is_none());
        for modifier in drafts.iter().filter(changes_no_quantity).flat_map(|draft| draft.modifiers(&Logic::ALWAYS)) {
            match modifier.effect {
                Effect::Roll { sides } => self.die = Some((sides.into(), modifier.when)),
                Effect::FireMode(mode) => scope.modes.borrow_mut().push((mode, modifier.when)),
                Effect::Offer => self.has_offer = true,
                _ => {}
            }
        }
    }

    /// Adds the clause's draft, or narrows those before it.
    fn read_clause(
        &self,
        clause: &Completed,
        drafts: &mut Vec<Draft>,
        first_own: usize,
        has_price: bool,
        tokens: &[Token],
        scope: &Scope<'_>,
    ) -> Meant<()> {
        let frame = Frame::new(clause);
        if frame.has(Particle::Nothing) {
            return if frame.first_stray().is_none() && frame.figures().next().is_none() {
                Ok(())
            } else {
                Err(frame.stop(UNKNOWN))
            };
        }
        let is_otherwise = frame.take_particle(Particle::Otherwise);
        let is_if_so = frame.take_particle(Particle::IfSo);
        let says_instead = frame.take_particle(Particle::Instead);
        let doing = match self.doing(&frame, has_price, tokens, scope) {
            Ok(doing) => doing,
            Err(Stop::Unread { .. }) if is_narrowing(&frame) && !drafts.is_empty() => {
                let from = if drafts.len() > first_own { first_own } else { 0 };
                return drafts[from..].iter_mut().try_for_each(|draft| narrow(clause, draft, scope));
            }
            Err(stop) => return Err(stop),
        };
        let is_anaphoric = frame.take_anaphor();
        let has_only = frame.has(Particle::Only);
        let mut draft = draft::draft(&frame, doing, self.antecedent.unwrap_or(Party::This), scope)?;
        if self.die.is_some() && matches!(draft.effects[0], Effect::Roll { .. }) {
            return Err(frame.stop("a rule can roll only one die of its own"));
        }
        if draft.effects[0].quantity().is_none()
            && draft.setting.owner != Party::This
            && !matches!(draft.effects[0], Effect::Grant(_) | Effect::Ignore { .. })
        {
            return Err(frame.stop("only this unit can be allowed or forbidden something"));
        }
        // "It can only charge in line" forbids the rest.
        if let (true, [effect @ (Effect::Allow(_) | Effect::HoldFire)]) =
            (has_only && !frame.has(Particle::Not), &mut draft.effects[..])
        {
            match effect {
                Effect::Allow(state) if state.needs_permission() => {}
                _ if draft.parts.own.is_always() => return Err(frame.stop("it does not say when")),
                _ => {
                    *effect = if let Effect::Allow(state) = effect { Effect::Forbid(*state) } else { Effect::HoldFire };
                    draft.parts.own = draft.parts.own.not();
                }
            }
        }

        let links =
            Links { is_otherwise, is_if_so, says_instead, is_anaphoric, is_same_sentence: drafts.len() > first_own };
        relation::relate(clause, &frame, links, drafts, &mut draft, scope)?;
        drafts.push(draft);
        Ok(())
    }

    fn doing(&self, frame: &Frame<'_>, has_price: bool, tokens: &[Token], scope: &Scope<'_>) -> Meant<Doing> {
        let mut terms = Vec::new();
        if scope.is_option() {
            if let Some(effects) = offer::exclusion(frame, scope)? {
                return Ok(Doing::of(effects));
            }
            terms.extend(offer::limit(frame, scope)?);
            terms.extend(offer::kind(frame, !self.has_offer, has_price, scope));
        } else if let Some((at, _)) = frame.subject().filter(|_| scope.is_card()) {
            // A card is played for one unit: "One friendly unit gets …"
            frame.take_figure(|figure| {
                figure.span.end <= frame.slots[at].span.start && figure.sign.is_none() && figure.number.over == 1
            });
        }
        let used: Vec<_> = frame.slots.iter().map(|slot| slot.used.get()).collect();
        let effect = || match permission::doing(frame, scope)? {
            Some(doing) => Ok(doing),
            None => frame
                .first_stray()
                .map_or_else(|| number::doing(frame, &self.timing.rolls, scope), |stray| Err(Stop::at(stray, UNKNOWN))),
        };
        match if terms.contains(&Effect::Withhold) { Err(frame.stop(UNKNOWN)) } else { effect() } {
            Ok(mut doing) if !doing.effects.is_empty() => {
                doing.effects.extend(terms);
                Ok(doing)
            }
            Err(Stop::Unread { .. }) if !terms.is_empty() => {
                frame.slots.iter().zip(used).for_each(|(slot, used)| slot.used.set(used));
                offer::description(frame, tokens).map(|()| Doing::of(terms))
            }
            read => read.and_then(|_| Err(frame.stop(UNKNOWN))),
        }
    }

    pub fn finish(self) -> impl Iterator<Item = Outcome> {
        let Self { readings, die, timing, .. } = self;
        readings.into_iter().map(move |reading| {
            let modifiers = |draft: &Draft| {
                let is_rolled = draft.parts.all().mentions(|test| matches!(test, Test::Rolled { .. }));
                let roll = die.as_ref().filter(|_| is_rolled).map(|(_, when)| when.clone());
                let phase = timing
                    .phase
                    .filter(|_| !reading.is_lasting && draft.setting.role.is_some())
                    .map(|phase| Logic::Is(Test::Attack(phase)));
                draft.modifiers(&Logic::All(roll.into_iter().chain(phase).collect())).collect::<Vec<_>>()
            };
            let modifiers: Vec<_> = reading.drafts?.iter().flat_map(modifiers).collect();
            if modifiers.iter().any(|modifier| modifier.when.is_impossible()) {
                return Err(Stop::at(reading.span, "this cannot happen at the time that the card or the roll names"));
            }
            Ok((modifiers, reading.notes))
        })
    }
}

const UNKNOWN: &str = "reading stopped here";
const UNPARSED: &str = "it is too long, or its brackets do not pair up";
