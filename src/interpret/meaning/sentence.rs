//! Binds clauses and sentences together: "otherwise", "instead", "this does not apply", lead-ins and card timings.

use super::clause::{self, Clause};
use super::condition::Resolver;
use super::draft::{self, Draft, overridden};
use super::frame::Frame;
use super::lead_in::{self, ConditionList};
use super::number::Doing;
use super::owner::{Seat, Seating};
use super::scope::Scope;
use super::sharing::{self, Completed, Context, Origin};
use super::timing::{self, Timing};
use super::{Meant, Stop, nickname, number, offer, permission, prose};
use crate::diagnostic::Problem;
use crate::limits;
use crate::model::{Change, Condition, Effect, Modifier, Party, Test};
use crate::source::Span;
use crate::syntax::ast;
use crate::syntax::english::{self, Claim, Class, Head, Joiner, Link, Part, Particle, Phrase, Predicate, Token, Verb};
use crate::terms::{Amount, Logic, Quantity};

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
        let segments = english::parse(&nickname::adopted(tokens, scope), scope.source)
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
                self.take_up_choice(&mut clauses, tokens);
                self.read_clauses(&clauses, tokens, sentence, narrows, scope)
            }
            None if narrows || prose::changes_number(tokens) => Err(Stop::at(span, UNPARSED)),
            None => Ok(Vec::new()),
        };
        match read {
            Err(Stop::Unread { .. }) if !narrows && prose::is_history(tokens, &sentence.text.tidy()) => Ok(Vec::new()),
            Err(stop) => {
                if let Some((earlier, _)) = self.previous.take().filter(|_| narrows) {
                    if let Some(reading) = self.readings.get_mut(earlier) {
                        reading.drafts =
                            Err(Stop::at(reading.span, "the next sentence limits this one, and was not understood"));
                    }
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
        context.lead_in.extend_from_slice(&self.proviso);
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
                    if !prose::changes_number(words) && !(narrows && drafts.len() == first_own) =>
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

    /// "It can choose to form a wedge. If it does so, …": a choice in prose is the condition of what follows from it.
    fn take_up_choice(&mut self, clauses: &mut Vec<Clause>, tokens: &[Token]) {
        let is_prose_choice = |clause: &Clause| {
            let own = &clause.phrases[sharing::lead_length(&clause.phrases)..];
            let after =
                own.iter().skip_while(|phrase| !matches!(phrase.part, Part::Particle(Particle::Choose))).skip(1);
            let words = prose::within(
                tokens,
                after
                    .filter(|phrase| !matches!(phrase.part, Part::Condition(_)))
                    .map(|phrase| phrase.span)
                    .reduce(Span::to)
                    .unwrap_or_default(),
            );
            let is_effect = |at: usize| match (words[at].term, words.get(at + 1).map(|next| next.term)) {
                ("double" | "triple", next) => !matches!(next, Some("?" | "shot")),
                (term, _) => {
                    matches!(
                        words[at].class,
                        Class::Number | Class::Value | Class::Operation | Class::State | Class::Qualifier
                    ) && term != "?"
                        || term == "rule"
                }
            };
            !words.is_empty() && !(0..words.len()).any(is_effect)
        };
        let mut choice = self.choice.take();
        if let Some(first) = clauses.first().filter(|first| is_prose_choice(first)) {
            let lead = sharing::lead_length(&first.phrases);
            let is_kept = |(at, phrase): &(usize, &Phrase)| {
                *at < lead || matches!(phrase.part, Part::Condition(_) | Part::Particle(Particle::Choose))
            };
            choice = Some(first.phrases.iter().enumerate().filter(is_kept).map(|(_, phrase)| phrase.clone()).collect());
            // A choice of how to fire is no choice in melee.
            let words = prose::within(tokens, first.span());
            let kind = Timing::of(words).phase.map(|kind| {
                Part::Condition(Logic::Is(Claim::About {
                    subjects: None,
                    says: Logic::Is(Predicate::Kind(kind)),
                    span: first.span(),
                }))
            });
            choice.get_or_insert_default().extend(kind.map(|part| Phrase { part, span: first.span() }));
            clauses.remove(0);
        } else if !clauses.first().is_some_and(|first| first.has(Particle::IfSo)) {
            return;
        }
        match (clauses.first_mut(), choice) {
            (Some(first), Some(mut choice)) => {
                first.phrases.retain(|phrase| !matches!(phrase.part, Part::Particle(Particle::IfSo)));
                choice.iter_mut().for_each(|phrase| phrase.span = Span::new(first.span().start, first.span().start));
                first.phrases.splice(..0, choice);
            }
            (_, choice) => self.choice = choice,
        }
    }

    fn remember(&mut self, drafts: &[Draft], scope: &Scope<'_>) {
        for modifier in drafts.iter().flat_map(|draft| draft.modifiers(&Logic::ALWAYS)) {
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

        let adds_more = frame.has(Particle::More)
            && scope.source.slice(clause.span).words().any(|word| matches!(word.text, "further" | "another"));
        let is_same_sentence = drafts.len() > first_own;
        let is_gapped = clause.is_gapped && draft.effects[0].quantity().is_some();
        // "This bonus rises to 2" gives the size of the bonus, not of the value.
        if let (Some(Effect::Change(_, Change::Add(before))), true) =
            (drafts.last().map(|before| &before.effects[0]), is_gapped)
        {
            for effect in &mut draft.effects {
                match effect {
                    Effect::Change(Quantity::HitRolls, _) if frame.has_verb(&[Verb::Need]) => {}
                    Effect::Change(_, change @ Change::Set(_)) if is_anaphoric || says_instead => {
                        if let Change::Set(size) = *change {
                            *change = Change::Add(Amount(size.0 * before.0.signum()));
                        }
                    }
                    Effect::Change(_, Change::Set(_)) => {
                        return Err(frame.stop("say whether this is the new value or the new bonus"));
                    }
                    _ => {}
                }
            }
        }
        let refers_back = is_otherwise || is_if_so || says_instead || (is_anaphoric && is_gapped);
        match drafts.last_mut() {
            Some(before) if is_otherwise => otherwise(before, &mut draft, is_gapped, is_same_sentence)
                .ok_or_else(|| frame.stop("the words before have no condition to be the opposite of"))?,
            Some(before) if is_if_so || (adds_more && is_gapped) => {
                draft.parts.fixed = draft.parts.fixed.and(before.parts.all())
            }
            Some(before)
                if refers_back || (is_same_sentence && is_alternative(clause.joiner, before, &draft, is_gapped)) =>
            {
                replace(before, &mut draft).ok_or_else(|| frame.stop("it does not say when this applies instead"))?
            }
            Some(before) if is_gapped => {
                draft.parts.own = draft.parts.own.clone().and(overridden(&kinds(&before.parts.own), &draft.parts.own))
            }
            None if refers_back => return Err(frame.stop("it refers back to a rule that was not understood")),
            _ if clause.joiner == Joiner::Or => {
                return Err(frame.stop("a rule cannot leave a choice between two effects"));
            }
            _ => {}
        }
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
                let is_rolled = draft.parts.all().tests().iter().any(|(test, _)| matches!(test, Test::Rolled { .. }));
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

fn kinds(condition: &Condition) -> Condition {
    Logic::All(
        condition.conjuncts().iter().filter(|part| matches!(part, Logic::Is(Test::Attack(_)))).cloned().collect(),
    )
    .normal()
}

fn distances(condition: &Condition) -> Condition {
    let is_distance = |part: &&Condition| matches!(part.tests()[..], [(Test::Within { .. }, _)]);
    Logic::All(condition.conjuncts().iter().filter(is_distance).cloned().collect()).normal()
}

/// "…, or +2 against cavalry", "(+2 against cavalry)": the second takes the place of the first.
fn is_alternative(joiner: Joiner, before: &Draft, draft: &Draft, is_gapped: bool) -> bool {
    let sign = |draft: &Draft| {
        if let Effect::Change(_, Change::Add(amount)) = draft.effects[0] { amount.0.signum() } else { 0 }
    };
    let is_same =
        before.effects[0].quantity() == draft.effects[0].quantity() && before.setting.owner == draft.setting.owner;
    is_same
        && draft.effects[0].quantity().is_some()
        && (matches!(joiner, Joiner::Or | Joiner::Bracket)
            || (is_gapped && sign(before) == sign(draft) && (joiner != Joiner::And || sign(draft) == 0)))
}

fn replace(before: &mut Draft, draft: &mut Draft) -> Option<()> {
    let when = Some(draft.parts.lead.clone().and(draft.parts.own.clone())).filter(|when| !when.is_always())?;
    // "+2 within 12", +1 out to 24"": the narrower band keeps its own.
    let (earlier, later) = (distances(&before.parts.all()), distances(&when));
    if !earlier.is_always() && !later.is_always() && earlier.clone().and(later.clone().not()).is_impossible() {
        let others =
            before.parts.all().conjuncts().iter().filter(|part| distances(part).is_always()).cloned().collect();
        draft.parts.fixed =
            Logic::All(vec![draft.parts.fixed.clone(), overridden(&Logic::All(others), &when), earlier.not()]).normal();
        return Some(());
    }
    let inherited = overridden(&before.parts.all(), &when);
    if !before.parts.all().and(when.clone()).is_impossible() && inherited == before.parts.all() {
        before.parts.own = before.parts.own.clone().and(when.not());
    }
    draft.parts.fixed = draft.parts.fixed.clone().and(inherited);
    Some(())
}

fn otherwise(before: &Draft, draft: &mut Draft, is_gapped: bool, is_same_sentence: bool) -> Option<()> {
    let parts = &before.parts;
    // What sets the scene ("in melee") holds for both; what is left is the condition that "otherwise" denies.
    let scene = |condition: &Condition| {
        Logic::All(
            condition
                .conjuncts()
                .iter()
                .filter(|part| matches!(part, Logic::Is(Test::Attack(_) | Test::Role(_))))
                .cloned()
                .collect(),
        )
        .normal()
    };
    let rest = |condition: &Condition| {
        Logic::All(
            condition
                .conjuncts()
                .iter()
                .filter(|part| !matches!(part, Logic::Is(Test::Attack(_) | Test::Role(_))))
                .cloned()
                .collect(),
        )
        .normal()
    };
    let lead = parts.earlier_lead.clone().and(parts.lead.clone());
    let stated =
        if rest(&parts.own).is_always() || !is_same_sentence { lead.and(parts.own.clone()) } else { parts.own.clone() };
    if rest(&parts.own).is_always() {
        draft.parts.earlier_lead = Logic::ALWAYS;
    }
    let is_same_quantity = is_gapped || before.effects[0].quantity() == draft.effects[0].quantity();
    let denied = match rest(&stated) {
        rest if rest.is_always() => Some(stated).filter(|stated| !stated.is_always())?.not(),
        rest if is_same_quantity => overridden(&scene(&stated), &draft.parts.own).and(rest.not()),
        rest => rest.not(),
    };
    draft.parts.own = draft.parts.own.clone().and(denied);
    Some(())
}

/// "This does not apply in square", "Only against cavalry", "It must be in line".
fn is_narrowing(frame: &Frame<'_>) -> bool {
    let is_allowed = |slot: &super::frame::Slot| match slot.part {
        _ if slot.origin == Origin::Carried => true,
        Part::Verb(verb) => matches!(
            verb,
            Verb::Apply | Verb::Lost | Verb::Be | Verb::Get | Verb::Use | Verb::Subtract | Verb::Gain | Verb::Have
        ),
        Part::Measure(measure) => sharing::is_weak(measure),
        Part::Amount(_) | Part::Bound(..) | Part::Stray | Part::Rules(_) => false,
        _ => true,
    };
    let own =
        |wanted: fn(&Part) -> bool| frame.slots.iter().any(|slot| slot.origin != Origin::Carried && wanted(slot.part));
    let refers_back = own(|part| {
        matches!(
            part,
            Part::Anaphor | Part::Verb(Verb::Apply | Verb::Lost | Verb::Use) | Part::Particle(Particle::Must)
        )
    });
    frame.slots.iter().all(is_allowed)
        && (refers_back || !own(|part| matches!(part, Part::Verb(_) | Part::Particle(Particle::Can))))
}

fn narrow(clause: &Completed, draft: &mut Draft, scope: &Scope<'_>) -> Meant<()> {
    let mut clause = clause.clone();
    clause.phrases.retain(|(origin, _)| matches!(origin, Origin::Lead | Origin::Own));
    let frame = Frame::new(&clause);
    let has_verb = frame.slots.iter().any(|slot| matches!(slot.part, Part::Verb(_) | Part::Anaphor));
    let is_denied = if has_verb { frame.take_particle(Particle::Not) } else { frame.take_negation() };
    let is_lost = frame.take_verb(&[Verb::Lost, Verb::Subtract]);
    frame.take_verb(&[Verb::Gain]);
    while frame.take_anaphor() {}

    let owner = draft.setting.owner;
    let mut seats = Vec::new();
    for (slot, found) in frame.slots.iter().enumerate() {
        let (link, unit) = match found.part {
            Part::Mention(link, unit) => (*link, unit),
            Part::Measure(english::Measure { owner: Some(unit), .. }) => (Link::Against, unit),
            _ => continue,
        };
        let is_pronoun =
            matches!(unit.head, Head::It | Head::They) || (unit.head == Head::Unsided && unit.facts.tests().is_empty());
        let party = match (super::owner::intrinsic(unit, scope), link) {
            (Some(party), _) => party,
            _ if is_pronoun => Party::This,
            (None, Link::Against | Link::At | Link::From | Link::By) => Party::Opponent,
            (None, _) if owner == Party::Opponent || scope.is_option() || (link == Link::None && has_verb) => owner,
            (None, _) => return Err(Stop::at(unit.span, "say \"against\" these, or \"if this unit is\" one of them")),
        };
        found.used.set(matches!(found.part, Part::Mention(..)));
        seats.push(Seat { unit, slot, owns: party == owner, is_subject: false });
    }
    let mut resolver =
        Resolver { setting: super::condition::Setting { it: Party::This, last: Party::This, ..draft.setting }, scope };
    let when = draft::conditions(&frame, &Seating { owner, is_assumed: false, seats }, &mut resolver)?.all();
    frame.finish()?;
    let is_limit = frame.has(Particle::Only)
        || frame.has(Particle::Must)
        || frame.has(Particle::Once)
        || when.tests().iter().all(|(_, negated)| *negated);
    let when = match (is_denied, is_lost) {
        _ if when.is_always() => None,
        (false, false) => is_limit.then_some(when),
        (true, true) => None,
        _ => (!frame.has(Particle::Only) && !frame.has(Particle::Once)).then(|| when.not()),
    };
    draft.parts.fixed = draft
        .parts
        .fixed
        .clone()
        .and(when.ok_or_else(|| frame.stop("it is not clear how this limits the rule before"))?);
    draft.settle_defence(&frame)
}
