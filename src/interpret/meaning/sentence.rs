//! Reads the sentences of one item in turn, keeping what each leaves for the next: a lead-in, a die, a timing.

use super::clause::{self, Clause};
use super::draft::Draft;
use super::effect::ClauseReader;
use super::lead_in::{self, ConditionList};
use super::scope::Scope;
use super::sharing::{self, Completed, Context, Origin};
use super::timing::{self, Timing};
use super::{Meant, Stop, UNKNOWN, choice, nickname, offer, preface, prose, qualifier};
use crate::diagnostic::Problem;
use crate::limits;
use crate::logic::Logic;
use crate::model::{Condition, Effect, Modifier, Party, Test};
use crate::source::Span;
use crate::syntax::ast::Sentence;
use crate::syntax::english::{self, Joiner, Phrase, Term, Token};
use crate::wording;

const TOO_MANY: &str = "its conditions are too many";
const UNPARSED: &str = "it is too long or too tangled, or its brackets do not pair up";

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

/// One sentence, as its clauses are read.
struct Wording<'w> {
    preface: &'w [Token],
    tokens: &'w [Token],
    span: Span,
    is_under_lead_in: bool,
    /// It has the words of a limit on the sentence before.
    narrows: bool,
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
    pub fn read(&mut self, sentence: &Sentence<'_>, is_lead_in: bool, is_replaced: bool, scope: &Scope<'_>) {
        let span = sentence.text.span();
        let all = english::tokens(&sentence.text.pieces, &|span| scope.is_name(span));
        let tokens = if scope.is_card() { self.after_timing(&all, span, scope) } else { &all };
        let drafts = if is_replaced || (!is_lead_in && prose::is_example(scope.source.slice(span).text)) {
            Ok(Vec::new())
        } else if span.len() > limits::LINE_CHARS && sentence.text.tidy().chars().count() > limits::LINE_CHARS {
            Err(Problem::too_large(
                span,
                "This sentence",
                wording::counted(wording::thousands(limits::LINE_CHARS), "character"),
                "Break it up with full stops.",
            )
            .into())
        } else if is_lead_in {
            self.read_lead_in(tokens, sentence, scope)
        } else {
            self.read_sentence(tokens, sentence, scope)
        };
        self.question = lead_in::question(tokens, span, scope).filter(|_| !is_replaced);
        if drafts.as_ref().is_ok_and(Vec::is_empty) && scope.is_card() {
            self.antecedent = timing::picked(tokens).or(self.antecedent);
        }
        let is_lasting = tokens.iter().any(|token| token.term == Term::Lasting);
        self.readings.push(Reading { span, drafts, notes: scope.notes.take(), is_lasting });
    }

    /// Notes a card's "Play this card when …", and returns the words that are left.
    fn after_timing<'t>(&mut self, tokens: &'t [Token], span: Span, scope: &Scope<'_>) -> &'t [Token] {
        let Some((timing, rest)) = timing::split(tokens) else { return tokens };
        (self.timing, self.antecedent) = (Timing::of(timing), timing::picked(timing));
        let Some(proviso) = timing::proviso(rest, span, scope) else { return rest };
        self.proviso = proviso;
        &[]
    }

    fn read_lead_in(&mut self, tokens: &[Token], sentence: &Sentence<'_>, scope: &Scope<'_>) -> Meant<Vec<Draft>> {
        (self.lead_in, self.list) = (None, ConditionList::open(tokens, self.readings.len(), scope));
        if self.list.is_some() {
            return Ok(Vec::new());
        }
        if preface::only_announces(tokens, scope) {
            self.lead_in = Some(Context::default());
            return Ok(Vec::new());
        }
        let words = nickname::resolved(preface::split(tokens, scope).1, scope);
        let segments = english::parse(&words, scope.source).ok_or(Stop::at(sentence.text.span(), UNPARSED))?;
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
    fn extend_list(&mut self, mut list: ConditionList, tokens: &[Token], span: Span, scope: &Scope<'_>) {
        let (at, previous) = (list.reading, self.previous.take());
        let drafts = list.add(tokens, span, scope).and_then(|clauses| {
            let wording = Wording { preface: &[], tokens: &list.tokens, span, is_under_lead_in: false, narrows: false };
            self.read_clauses(&clauses, &wording, scope)
        });
        self.previous = self.previous.take().map(|(_, phrases)| (at, phrases)).or(previous);
        let reading = &mut self.readings[at];
        let is_empty = drafts.as_ref().is_ok_and(Vec::is_empty);
        reading.drafts = if is_empty { Err(Stop::at(reading.span, UNKNOWN)) } else { drafts };
        self.list = Some(list);
    }

    fn read_sentence(&mut self, tokens: &[Token], sentence: &Sentence<'_>, scope: &Scope<'_>) -> Meant<Vec<Draft>> {
        let (span, is_under_lead_in) = (sentence.text.span(), sentence.lead_in.is_some());
        if let Some(list) = self.list.take_if(|_| sentence.bullet && is_under_lead_in) {
            self.extend_list(list, tokens, span, scope);
            return Ok(Vec::new());
        }
        let tokens = if sentence.bullet { lead_in::split_list_marks(tokens).0 } else { tokens };
        let (preface, tokens) = preface::split(tokens, scope);
        let tokens = &*nickname::resolved(tokens, scope);
        let narrows = self.previous.is_some() && qualifier::narrows(tokens);
        if !narrows && !prose::could_act(tokens) {
            return Ok(Vec::new());
        }
        let read = match english::parse(tokens, scope.source) {
            Some(segments) => {
                let mut clauses = clause::clauses(segments, self.die.as_ref().map(|die| die.0), scope.source);
                choice::take_up(&mut self.choice, &mut clauses, tokens);
                self.read_clauses(&clauses, &Wording { preface, tokens, span, is_under_lead_in, narrows }, scope)
            }
            None if narrows || prose::changes_number(tokens) => Err(Stop::at(span, UNPARSED)),
            None => Ok(Vec::new()),
        };
        match read {
            Err(Stop::Unread { .. }) if !narrows && prose::is_colour(tokens, &sentence.text.tidy()) => Ok(Vec::new()),
            Err(stop) if narrows => {
                if let Some(limited) = self.previous.take().and_then(|(at, _)| self.readings.get_mut(at)) {
                    let why = "the next sentence limits this one, and was not understood";
                    limited.drafts = Err(Stop::at(limited.span, why));
                }
                Err(stop)
            }
            Err(stop) => {
                self.previous = None;
                Err(stop)
            }
            read => read,
        }
    }

    fn read_clauses(&mut self, clauses: &[Clause], wording: &Wording<'_>, scope: &Scope<'_>) -> Meant<Vec<Draft>> {
        // The drafts of the sentence before stand first, so that a clause can refer back without minding full stops.
        let earlier = self.previous.as_ref().map(|(at, _)| *at);
        let earlier_drafts = earlier.and_then(|at| self.readings.get(at)?.drafts.as_ref().ok());
        let mut drafts = earlier_drafts.cloned().unwrap_or_default();
        let reader = ClauseReader {
            scope,
            tokens: wording.tokens,
            scene: prose::kind_of_attack(wording.preface),
            rolls: &self.timing.rolls,
            antecedent: self.antecedent.unwrap_or(Party::This),
            has_die: self.die.is_some(),
            has_offer: self.has_offer,
            has_price: clauses.iter().any(|clause| clause.joiner == Joiner::Price),
            first_own: drafts.len(),
        };
        let (mut is_modifier, mut last_clause) = (Vec::new(), None);
        for clause in sharing::complete(clauses, &self.context(wording)) {
            let count = drafts.len();
            let is_prose = |count| {
                let must_narrow = wording.narrows && count == reader.first_own;
                let words = prose::within(wording.tokens, clause.span);
                let is_term_of_option = scope.is_option() && offer::could_be_term(words, scope);
                !(must_narrow || is_term_of_option || prose::changes_number(words))
            };
            is_modifier.push(match reader.read(&clause, &mut drafts) {
                Err(Stop::Unread { .. }) if is_prose(count) => false,
                read => read.map(|()| true)?,
            });
            // A clause may copy the condition before it twice over, so this cannot wait for the full stop.
            if count > reader.first_own && drafts.last().is_some_and(|draft| is_too_long(&draft.parts.all())) {
                return Err(Stop::at(wording.span, TOO_MANY));
            }
            last_clause = drafts.get(count).map(|draft| handed_on(clause, draft)).or(last_clause);
        }

        let own = drafts.split_off(reader.first_own);
        let is_unclear =
            |&at: &usize| !is_modifier[at] && !qualifier::stands_clear(clauses, at, &is_modifier, wording.tokens);
        if !own.is_empty()
            && let Some(at) = (0..clauses.len()).find(is_unclear)
        {
            return Err(Stop::at(clauses[at].span(), "these words may limit the rest, and were not understood"));
        }
        if !own.is_empty() && wording.is_under_lead_in && self.lead_in.is_none() {
            return Err(Stop::at(wording.span, "the line that leads in to this one was not understood"));
        }
        let narrowed = drafts.iter().filter(|draft| earlier_drafts.is_none_or(|before| !before.contains(draft)));
        narrowed.chain(&own).try_for_each(|draft| check(draft, wording.span))?;
        if let Some(Reading { drafts: Ok(earlier), .. }) = earlier.and_then(|at| self.readings.get_mut(at)) {
            *earlier = drafts;
        }
        self.remember(&own, scope);
        self.previous = last_clause.map(|phrases| (self.readings.len(), phrases)).or(self.previous.take());
        Ok(own)
    }

    fn context(&self, wording: &Wording<'_>) -> Context {
        let mut context = self.lead_in.as_ref().filter(|_| wording.is_under_lead_in).cloned().unwrap_or_default();
        context.lead_in.extend(self.proviso.iter().chain(&self.question).cloned());
        if let Some((_, phrases)) = self.previous.as_ref().filter(|(at, _)| at + 1 == self.readings.len()) {
            context.previous.clone_from(phrases);
        }
        context
    }

    fn remember(&mut self, drafts: &[Draft], scope: &Scope<'_>) {
        let changes_no_quantity = |draft: &&Draft| draft.effects.iter().any(|effect| effect.quantity().is_none());
        for modifier in drafts.iter().filter(changes_no_quantity).flat_map(|draft| draft.modifiers(draft.parts.all())) {
            match modifier.effect {
                Effect::Roll { sides } => self.die = Some((sides.into(), modifier.when)),
                Effect::FireMode(mode) => scope.names.define_mode(mode, modifier.when),
                Effect::Offer => self.has_offer = true,
                _ => {}
            }
        }
    }

    pub fn finish(self) -> impl Iterator<Item = Outcome> {
        let Self { readings, die, timing, .. } = self;
        readings.into_iter().map(move |reading| {
            let mut modifiers = Vec::new();
            for draft in &reading.drafts? {
                let mut when = draft.parts.all();
                if let Some((_, roll)) =
                    die.as_ref().filter(|_| when.mentions(|test| matches!(test, Test::Rolled { .. })))
                {
                    when.add(roll.clone());
                }
                if let Some(phase) = timing.phase.filter(|_| !reading.is_lasting && draft.setting.role.is_some()) {
                    when.add(Logic::Is(Test::Attack(phase)));
                }
                modifiers.extend(draft.modifiers(when));
            }
            if modifiers.iter().any(|modifier| modifier.when.is_impossible()) {
                return Err(Stop::at(reading.span, "this cannot happen at the time that the card or the roll names"));
            }
            Ok((modifiers, reading.notes))
        })
    }
}

/// The phrases that the next sentence may draw on. Who may take an option is no topic for it.
fn handed_on(clause: Completed, draft: &Draft) -> Vec<Phrase> {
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
