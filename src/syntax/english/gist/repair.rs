//! Small changes that might let a sentence be read. None touches an amount or a sign.

use std::ops::Range;

use super::words::Words;
use crate::source::{Span, text};
use crate::syntax::english::lex::{Class, Term, Token, meant_word, senses_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edit {
    Respell(Span, &'static str),
    SetAside(Span),
    /// Put a comma before this word.
    Pause(Span),
    /// Take the words for a name of this unit.
    OwnName(Span),
    /// Take the words for a condition on the one state that they name: of the enemy if `true`, or else of this unit.
    Distil(Span, bool),
    /// Take the words for a condition that the players judge.
    LeaveToPlayers(Span),
}

impl Edit {
    pub fn span(self) -> Span {
        let (Self::Respell(span, _)
        | Self::SetAside(span)
        | Self::Pause(span)
        | Self::OwnName(span)
        | Self::Distil(span, _)
        | Self::LeaveToPlayers(span)) = self;
        span
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Repair {
    /// How much of the sentence's meaning the edits put at risk.
    pub cost: u32,
    /// In the order of their places, which do not overlap.
    pub edits: Vec<Edit>,
}

impl Repair {
    /// The most that a repair may cost and still be applied without waiting for the author.
    pub const SLIGHT: u32 = 6;

    /// On the corpus, a reading that needs two edits, or guesses at a condition, is more often wrong than right.
    pub fn is_slight(&self) -> bool {
        let mut edits = self.edits.iter().filter(|edit| !matches!(edit, Edit::Respell(..)));
        self.cost <= Self::SLIGHT && !matches!((edits.next(), edits.next()), (Some(Edit::Distil(..)), _) | (_, Some(_)))
    }

    pub fn drops_words(&self) -> bool {
        self.edits.iter().any(|edit| matches!(edit, Edit::SetAside(_) | Edit::Distil(..)))
    }

    /// `None` if the two overlap.
    pub fn and(&self, more: &Self) -> Option<Self> {
        let mut edits = [&self.edits[..], &more.edits].concat();
        edits.sort_by_key(|edit| edit.span());
        let is_apart = edits.windows(2).all(|pair| pair[0].span().end <= pair[1].span().start);
        is_apart.then_some(Self { cost: self.cost + more.cost, edits })
    }
}

impl<'w> Words<'w> {
    pub fn repaired(&self, repair: &Repair) -> Words<'w> {
        let mut tokens = Vec::with_capacity(self.tokens.len());
        for token in self.tokens.iter() {
            let span = token.span;
            match repair.edits.iter().find(|edit| edit.span().range().contains(&span.start)) {
                None => tokens.push(*token),
                Some(&Edit::Respell(_, word)) => tokens.extend(senses_of(word, span)),
                Some(Edit::Pause(_)) => {
                    tokens.extend([Token::plain(Term::Comma, Span::new(span.start, span.start)), *token])
                }
                Some(&Edit::OwnName(whole)) if span.start == whole.start => {
                    tokens.extend([Term::This, Term::Men].map(|term| Token::plain(term, whole)));
                }
                Some(&Edit::Distil(whole, is_of_enemy)) if span.start == whole.start => {
                    let has_marker = tokens.last().is_some_and(|it: &Token| matches!(it.term, Term::If | Term::Unless));
                    let subject = [Term::If, if is_of_enemy { Term::Enemy } else { Term::This }, Term::Unit, Term::Be];
                    let terms = subject
                        .into_iter()
                        .skip(has_marker.into())
                        .chain(self.within(whole).only_state().unwrap_or_default());
                    tokens.extend(terms.map(|term| Token::plain(term, whole)));
                }
                Some(&Edit::LeaveToPlayers(whole)) if span.start == whole.start => {
                    let (before, after) = (Span::new(whole.start, whole.start), Span::new(whole.end, whole.end));
                    let has_marker = tokens.last().is_some_and(|it: &Token| matches!(it.term, Term::If | Term::Unless));
                    let opening = [Term::If, Term::Confirmed, Term::LeftBracket].map(|term| Token::plain(term, before));
                    tokens.extend(
                        opening
                            .into_iter()
                            .skip(has_marker.into())
                            .chain([Token::open(whole), Token::plain(Term::RightBracket, after)]),
                    );
                }
                Some(_) => {}
            }
        }
        self.with(tokens)
    }

    /// The repairs worth trying on words that could not be read past `stuck`.
    pub fn repairs(&self, stuck: Span) -> Vec<Repair> {
        let mut repairs = Vec::from_iter(self.respelling());
        let mut offer = |cost: Option<u32>, edit| repairs.extend(cost.map(|cost| Repair { cost, edits: vec![edit] }));
        for piece in self.pieces(stuck) {
            let words = self.part(piece);
            offer(words.cost_as_colour(), Edit::SetAside(words.span()));
            let inner = words.without_marks();
            if let Some(state) = inner.only_state() {
                let is_of_enemy = inner.has(&[Term::Enemy, Term::Target, Term::Attacker, Term::Against, Term::Anyone])
                    || state.last().is_some_and(|last| last.arm().is_some());
                let cost =
                    if matches!(words.term(0), Term::If | Term::Unless) || inner.has(&[Term::If]) { 4 } else { 5 };
                offer(Some(cost), Edit::Distil(inner.span(), is_of_enemy));
                offer(Some(cost + 1), Edit::Distil(inner.span(), !is_of_enemy));
            }
            offer(
                inner.cost_as_condition(matches!(words.term(0), Term::If | Term::Unless)),
                Edit::LeaveToPlayers(inner.span()),
            );
        }
        let is_near = |at: usize| {
            let around = self.part(at.saturating_sub(1)..(at + 2).min(self.tokens.len())).span();
            around.start < stuck.end && stuck.start < around.end
        };
        let mut at = 0;
        for run in self.tokens.chunk_by(|a, b| a.term == Term::Open && b.term == Term::Open) {
            let is_blamed = run[0].span.start == stuck.start;
            let cost = match run[0].class {
                _ if run.iter().any(|token| token.class == Class::Scene) => Some(5),
                Class::Open if run.iter().any(|token| self.meant(token).is_some()) => Some(Repair::SLIGHT + 2),
                Class::Open | Class::Fact => Some(2),
                // "by 2" is a change, where "2" alone may be a value.
                Class::Plain if run[0].term == Term::By && self.term(at + 1) == Term::Number => None,
                Class::Plain if is_near(at) => cost_of_small_word(run[0].term).map(|cost| cost + u32::from(!is_blamed)),
                _ => None,
            };
            offer(cost, Edit::SetAside(self.part(at..at + run.len()).span()));
            let name = self.part(
                at - usize::from(matches!(self.term(at.wrapping_sub(1)), Term::The | Term::This | Term::Its))
                    ..at + run.len(),
            );
            offer((at > 1 && name.is_name_of_troops()).then_some(2), Edit::OwnName(name.span()));
            offer(self.could_open_clause(at).then_some(2), Edit::Pause(run[0].span));
            at += run.len();
        }
        repairs
    }

    /// Every slip of the keys at once. An exception is never guessed at, so a slip in one costs more.
    fn respelling(&self) -> Option<Repair> {
        let edits: Vec<_> = self.tokens.iter().filter_map(|it| Some(Edit::Respell(it.span, self.meant(it)?))).collect();
        let exception = self.position(&[Term::Unless, Term::Except]).map(|at| self.tokens[at].span);
        let is_in_exception = exception.is_some_and(|marker| edits.iter().any(|edit| edit.span() > marker));
        (!edits.is_empty()).then_some(Repair { cost: if is_in_exception { Repair::SLIGHT + 1 } else { 1 }, edits })
    }

    /// The one state or arm that they name, as it would follow "is". `None` if they say more that must be kept.
    fn only_state(&self) -> Option<Vec<Term>> {
        let mut states = self
            .tokens
            .iter()
            .filter(|token| token.class == Class::State && token.term != Term::In || token.term == Term::Cover);
        let (state, None) = (states.next()?.term, states.next()) else { return None };
        let has_more = self.has_class(&[Class::Operation, Class::Value, Class::Number, Class::Scene])
            || self.has(&[
                Term::Hit,
                Term::Loss,
                Term::Unless,
                Term::Except,
                Term::Without,
                Term::OutOf,
                Term::Or,
                Term::Comma,
                Term::Colon,
            ]);
        let negations = self.tokens.iter().filter(|token| token.term == Term::Not).map(|not| not.term);
        let said: &[Term] = match state {
            _ if has_more => return None,
            Term::Charge | Term::Charging => &[Term::Charging],
            Term::Flank | Term::Flanked => &[Term::Flanked],
            Term::Shaken | Term::Unshaken | Term::Garrison | Term::FightBack | Term::Charged | Term::Supported => {
                &[state]
            }
            _ if state.arm().is_some() => &[state],
            _ => &[Term::In, state],
        };
        Some(negations.chain(said.iter().copied()).collect())
    }

    /// "the sipahis", "Landwehr", "these"
    fn is_name_of_troops(&self) -> bool {
        let Some(last) = self.tokens.last() else { return false };
        let is_plural_or_proper =
            self.text(last).ends_with('s') || self.text(last).ends_with("men") || self.is_capital(last);
        (last.class == Class::Open && is_plural_or_proper) || self.text(last).eq_ignore_ascii_case("these")
    }

    /// Whether a condition with no comma after it could end here: "While it is a garrison | the unit's Fire drops".
    fn could_open_clause(&self, at: usize) -> bool {
        use Term::{Enemy, It, Its, Player, The, They, This};
        let before = self.part(..at);
        matches!(self.term(at), The | This | It | Its | They | Player | Enemy)
            && before
                .position(&[Term::If, Term::Unless])
                .is_some_and(|marker| marker + 2 < at && !self.part(marker..at).has(&[Term::Comma]))
            && !before.has_class(&[Class::Operation])
            && self.tokens[at - 1].class != Class::Plain
    }

    /// The word that this one is a slip for, unless it is a name.
    fn meant(&self, token: &Token) -> Option<&'static str> {
        let is_name = || (self.is_capital(token) && token.span != self.tokens[0].span) || self.is_category(token);
        (token.class == Class::Open && !is_name()).then(|| meant_word(self.text(token))).flatten()
    }

    /// The stretches that could be colour: each opening, each ending, each bracket, and the one where reading stopped.
    fn pieces(&self, stuck: Span) -> Vec<Range<usize>> {
        use Term::{Because, If, LeftBracket, RightBracket, That, This};
        let (count, mut depth, mut pieces, mut joints) = (self.tokens.len(), Vec::new(), Vec::new(), vec![0]);
        for at in 0..count {
            match self.term(at) {
                LeftBracket => depth.push(at),
                RightBracket => pieces.extend(depth.pop().map(|open| open..at + 1)),
                term if depth.is_empty() && at > 0 && at + 1 < count && is_mark(term) => {
                    pieces.extend([0..at + 1, at..count]);
                    joints.push(at);
                }
                If | Term::Unless if depth.is_empty() && at > 1 => pieces.extend([0..at, at..count]),
                This | Term::They | Term::It | Term::Plus | Term::Minus if depth.is_empty() && at > 1 => {
                    pieces.push(0..at)
                }
                That if depth.is_empty() && at > 1 => pieces.push(0..at + 1),
                Because | Term::As | Term::To if depth.is_empty() && at > 1 => pieces.push(at..count),
                _ => {}
            }
        }
        let stuck = self.tokens.partition_point(|token| token.span.end <= stuck.start);
        let inner = joints.windows(2).skip(1).find(|pair| (pair[0]..pair[1]).contains(&stuck));
        pieces.extend(inner.map(|pair| pair[0]..pair[1]));
        let marker = self.tokens[..stuck.min(count)].iter().rposition(|token| matches!(token.term, If | Term::Unless));
        pieces.extend(marker.and_then(|marker| Some(marker..*joints.iter().find(|&&joint| joint > marker)?)));
        pieces
    }

    fn without_marks(&self) -> Words<'_> {
        let is_outer = |token: &&Token| {
            is_mark(token.term) || matches!(token.term, Term::If | Term::Unless) || token.class == Class::Empty
        };
        let start = self.tokens.iter().take_while(is_outer).count();
        self.part(start..self.tokens.len() - self.tokens[start..].iter().rev().take_while(is_outer).count())
    }

    /// `None` for words that must be kept.
    fn cost_as_colour(&self) -> Option<u32> {
        let own = self.tokens.iter().filter(|token| token.term == Term::Open).count();
        let is_story = own >= 2 && 5 * own >= self.tokens.len();
        let risk = |(at, token): (usize, &Token)| match (token.class, token.term) {
            (Class::Number, _) if text::has_digit(self.text(token)) && token.number.over < 100 => None,
            (Class::Number, _) if self.is_amount(at) => None,
            (_, Term::Plus | Term::Minus | Term::MinusOrDash | Term::Reroll | Term::Die | Term::Choose) => None,
            (_, Term::Unless | Term::Except | Term::Once | Term::Per | Term::Tenacity | Term::ToHit) => None,
            (_, Term::Double | Term::Halve | Term::Triple | Term::Firing | Term::Melee) => is_story.then_some(3),
            (Class::Value | Class::Operation | Class::Quantity, _) | (_, Term::Not) => is_story.then_some(1),
            (_, Term::If | Term::Against | Term::Only) => (own > 0).then_some(4),
            (_, Term::Shaken | Term::OpenOrder | Term::AttackColumn | Term::MarchColumn) => (own > 0).then_some(5),
            (Class::State, _) => (own > 0).then_some(3),
            (Class::Number, _) | (_, Term::Can | Term::Must) if !is_story || at == 0 => Some(Repair::SLIGHT),
            (Class::Scene, _) => Some(if self.tokens.len() > 4 { 0 } else { 2 }),
            _ => Some(0),
        };
        Some(self.tokens.iter().enumerate().map(risk).sum::<Option<u32>>()? + if own > 0 { 1 } else { 3 })
    }

    /// `is_marked` says that they follow an "if".
    fn cost_as_condition(&self, is_marked: bool) -> Option<u32> {
        let is_scene = self.has_class(&[Class::Scene, Class::Fact])
            || self.has(&[Term::Turn, Term::Near, Term::FirstTime, Term::Vague, Term::Brigade]);
        let is_one_piece = !self.tokens.iter().any(|token| is_mark(token.term) && token.term != Term::And);
        let has_effect = self.has_class(&[Class::Operation, Class::Value]);
        let has_slip = !is_scene && self.tokens.iter().any(|token| self.meant(token).is_some());
        let cost = match (is_scene, self.has_class(&[Class::State])) {
            (true, false) if self.tokens.len() <= 5 => 2,
            (true, _) => 5 - u32::from(is_marked),
            (false, _) => Repair::SLIGHT,
        };
        ((is_scene || is_marked) && is_one_piece && !has_effect && !has_slip && !self.tokens.is_empty()).then_some(cost)
    }
}

/// `None` for a word that joins, compares or measures.
fn cost_of_small_word(term: Term) -> Option<u32> {
    use Term::*;
    match term {
        Or | Over | Under | UpTo | AtLeast | Within | OrMore | OrLess | Between | Inch | OutOf | Through => None,
        Failed | Successful | First | Choose | Enemy | Friendly => None,
        _ if is_mark(term) => None,
        To | The | A | In | At | As | Be | Being | Unit | Make | Its | Their | Have | Get | Use | Formed => Some(4),
        _ => Some(Repair::SLIGHT + 1),
    }
}

fn is_mark(term: Term) -> bool {
    use Term::{And, But, Colon, Comma, LeftBracket, RightBracket, So, Stop};
    matches!(term, Comma | Colon | Stop | So | But | And | LeftBracket | RightBracket)
}
