//! A parse tree to phrases. A node that has no lowering makes its whole phrase a stray: none is ever skipped.

use super::matcher::{self, Rule};
use super::node::Node;
use crate::limits;
use crate::logic::Logic;
use crate::source::{SourceFile, Span};
use crate::syntax::english::ast::{
    Claim, Joiner, Limit, Link, OpenWords, Part, Particle, Phrase, Segment, Subject, Verb,
};
use crate::syntax::english::lex::{Class, Term, Token, is_slip_for_state};
use crate::terms::Rounding;

/// `None` if the sentence is too long or too tangled, or its brackets do not pair up.
pub fn parse(tokens: &[Token], source: &SourceFile) -> Option<Vec<Segment>> {
    let mut tokens = tokens.to_vec();
    keep_complements(&mut tokens);
    tokens.retain(|token| token.class != Class::Empty);
    close_up(&mut tokens);
    let depth = tokens.iter().try_fold(0_usize, |depth, token| match token.term {
        Term::LeftBracket => Some(depth + 1).filter(|&deeper| deeper <= limits::BRACKET_DEPTH),
        Term::RightBracket => depth.checked_sub(1),
        _ => Some(depth),
    });
    if depth != Some(0) || tokens.len() > limits::SENTENCE_TERMS {
        return None;
    }
    let matches = matcher::sentence(tokens.iter().map(|token| token.term))?;
    Some(Lowering { source }.segments(Node::root(&matches, &tokens)))
}

/// A word that is empty elsewhere is all that is said in "if the moon is full".
fn keep_complements(tokens: &mut [Token]) {
    for at in 2..tokens.len() {
        let is_last = tokens.get(at + 1).is_none_or(|next| matches!(next.term, Term::Comma | Term::And | Term::Or));
        if is_last
            && tokens[at].class == Class::Empty
            && [tokens[at - 2].term, tokens[at - 1].term] == [Term::Open, Term::Be]
        {
            tokens[at] = Token::open(tokens[at].span);
        }
    }
}

/// Where an aside had only empty words, its commas or brackets go too: "1s, before modifiers are applied, in melee".
fn close_up(tokens: &mut Vec<Token>) {
    let is_hollow = |pair: &[Token]| {
        matches!((pair[0].term, pair[1].term), (Term::Comma, Term::Comma) | (Term::LeftBracket, Term::RightBracket))
    };
    while let Some(at) = tokens.windows(2).position(is_hollow) {
        let ends_opening = tokens[at].term == Term::Comma && matches!(tokens[0].term, Term::If | Term::Unless);
        tokens.drain(at..at + if ends_opening { 1 } else { 2 });
    }
}

pub(super) struct Lowering<'s> {
    pub source: &'s SourceFile,
}

impl Lowering<'_> {
    fn segments(&self, parent: Node<'_>) -> Vec<Segment> {
        let (mut segments, mut joiner, mut is_set_off) = (Vec::new(), Joiner::None, false);
        for node in parent.children() {
            if node.rule() == Rule::joiner {
                joiner = node.terms().map(joiner_named).max().unwrap_or(Joiner::None);
                is_set_off = node.first_term() == Term::Comma && joiner != Joiner::Comma;
                continue;
            }
            let lower = |phrase: Node| Phrase::new(self.part(phrase).unwrap_or(Part::Stray), phrase.span());
            let mut phrases = Vec::with_capacity(node.tokens().len());
            for phrase in node.children() {
                phrases.push(lower(phrase));
                phrases.extend(phrase.inner(Rule::counted_in).map(lower));
            }
            segments.push(Segment { joiner, is_set_off, phrases });
        }
        segments
    }

    fn part(&self, node: Node<'_>) -> Option<Part> {
        Some(match node.rule() {
            Rule::verb => Part::Verb(node.terms().find_map(verb)?),
            Rule::particle | Rule::counted_in => Part::Particle(particle(node)?),
            Rule::amount => Part::Amount(self.figure(node)?),
            Rule::bound => {
                let limit = match node.child(Rule::limit)?.first_term() {
                    Term::Maximum | Term::UpTo => Limit::Most,
                    Term::Minimum | Term::AtLeast => Limit::Least,
                    Term::Over => Limit::Over,
                    _ => Limit::Under,
                };
                Part::Bound(limit, self.figure(node)?)
            }
            Rule::replaced => Part::Replaced,
            Rule::rounding => {
                Part::Rounding(if node.last_term() == Term::More { Rounding::Up } else { Rounding::Down })
            }
            Rule::measure => Part::Measure(self.measure(node)?),
            Rule::mention => {
                let unit = self.unit_phrase(node.child(Rule::unit_phrase)?)?;
                Part::Mention(node.child(Rule::link).map_or(Some(Link::None), link)?, unit)
            }
            Rule::rule_names => Part::Rules(self.names(node)?),
            Rule::exchange => {
                let mut names = node.children().map(|name| name.span());
                Part::Exchange { old: names.next()?, new: names.next()? }
            }
            Rule::die => {
                let count = node
                    .tokens()
                    .first()
                    .filter(|first| first.term == Term::Number)
                    .map_or(1, |first| first.number.over);
                Part::Die { count, sides: node.whole()? }
            }
            Rule::by_hand => Part::ByHand(node.inside_brackets()?),
            Rule::for_each => Part::Condition(Logic::Is(Claim::ForEach(self.open_words(node)))),
            Rule::as_units => Part::AsUnits(self.figure(node)?),
            Rule::most_supports => Part::MostSupports(self.figure(node)?),
            Rule::before => Part::Before(self.claims(node.children().next()?)?),
            Rule::condition => Part::Condition(self.condition(node)?),
            Rule::circumstance | Rule::circumstance_of_attack => Part::Circumstance(self.says(node, false)?),
            Rule::aside if node.has(Rule::remark) => Part::Colour,
            Rule::aside => Part::Aside(self.segments(node)),
            Rule::anaphor => Part::Anaphor,
            Rule::article => Part::Filler,
            Rule::restating
            | Rule::gloss_of_noun
            | Rule::reason
            | Rule::example
            | Rule::concession
            | Rule::byword
            | Rule::on_top => Part::Colour,
            _ => return None,
        })
    }

    /// Words that the grammar does not know, with what can be told of them.
    pub fn open_words(&self, node: Node<'_>) -> OpenWords {
        let is_scene = |token: &Token| {
            use Term::{
                Brigade, First, FirstTime, Friendly, Move, Near, Once, Successful, Supported, Terrain, Turn, Vague,
            };
            matches!(token.class, Class::Scene | Class::Fact)
                || matches!(token.term, Near | Turn | Vague | First | FirstTime | Terrain | Friendly | Brigade | Once)
                || matches!(token.term, Move | Supported | Successful)
                || (token.term == Term::Within && node.has_term(Term::Open))
        };
        let is_in_query = |token: &Token| {
            use Term::{AttackColumn, Column, Dice, Garrison, Hit, MarchColumn, OpenOrder, Shaken, Square, ToHit};
            matches!(token.term, Shaken | Square | Column | AttackColumn | MarchColumn | OpenOrder | Garrison)
                || matches!(token.term, Hit | ToHit | Dice | Term::Plus | Term::Minus)
        };
        let is_of_game = |token: &Token| token.class == Class::State || token.term.kind_of_attack().is_some();
        let has = |is_wanted: &dyn Fn(&Token) -> bool| node.tokens().iter().any(is_wanted);
        let subject = match () {
            // "in closed column" may be a formation of the sheet's own.
            () if node.rule() == Rule::place
                && matches!(node.last_term(), Term::Column | Term::Line | Term::Square) =>
            {
                Subject::Unknown
            }
            () if has(&is_in_query) => Subject::Game,
            () if has(&is_scene) => Subject::TableTop,
            () if has(&is_of_game) => Subject::Game,
            () => Subject::Unknown,
        };
        let is_slip = |token: &&Token| {
            let word = self.source.slice(token.span).text;
            token.class == Class::Open && word.starts_with(char::is_lowercase) && is_slip_for_state(word)
        };
        let must_stay = has(&|token| matches!(token.class, Class::Number | Class::State) || token.term == Term::Not);
        OpenWords {
            span: node.span(),
            subject,
            must_stay,
            slip: node.tokens().iter().find(is_slip).map(|token| token.span),
        }
    }

    /// From the first name to the last: only the sheet knows whether an "and" is inside one.
    pub fn names(&self, node: Node<'_>) -> Option<Span> {
        node.children().filter(|part| part.rule() == Rule::name).map(|name| name.span()).reduce(Span::to)
    }
}

fn joiner_named(term: Term) -> Joiner {
    match term {
        Term::Comma => Joiner::Comma,
        Term::Colon => Joiner::Colon,
        Term::And | Term::So => Joiner::And,
        Term::Or => Joiner::Or,
        Term::But => Joiner::But,
        Term::For | Term::At => Joiner::Price,
        _ => Joiner::Stop,
    }
}

pub(super) fn link(node: Node<'_>) -> Option<Link> {
    Some(match node.first_term() {
        Term::To => Link::To,
        Term::Of => Link::Of,
        Term::For => Link::For,
        Term::From => Link::From,
        Term::By => Link::By,
        Term::At => Link::At,
        Term::On => Link::On,
        Term::With => Link::With,
        Term::As => Link::As,
        Term::Against => Link::Against,
        Term::In => Link::In,
        _ => return None,
    })
}

fn verb(term: Term) -> Option<Verb> {
    Some(match term {
        Term::Be | Term::Being => Verb::Be,
        Term::Have => Verb::Have,
        Term::Get | Term::CountAs => Verb::Get,
        Term::Give => Verb::Give,
        Term::Become => Verb::Become,
        Term::Use => Verb::Use,
        Term::Make => Verb::Make,
        Term::Roll => Verb::Roll,
        Term::Apply | Term::Granted => Verb::Apply,
        Term::Lost | Term::Exempt => Verb::Lost,
        Term::Add => Verb::Add,
        Term::Subtract => Verb::Subtract,
        Term::Increase => Verb::Increase,
        Term::Reduce => Verb::Reduce,
        Term::Gain => Verb::Gain,
        Term::Remove => Verb::Remove,
        Term::Halve => Verb::Halve,
        Term::Double => Verb::Double,
        Term::Triple => Verb::Triple,
        Term::Multiply => Verb::Multiply,
        Term::Divide => Verb::Divide,
        Term::Reroll => Verb::Reroll,
        Term::Ignore => Verb::Ignore,
        Term::Save => Verb::Save,
        Term::Need => Verb::Need,
        Term::Suffer => Verb::Suffer,
        Term::Suffered => Verb::Suffered,
        Term::Inflict => Verb::Inflict,
        Term::Inflicted => Verb::Inflicted,
        _ => return None,
    })
}

fn particle(node: Node<'_>) -> Option<Particle> {
    Some(match node.last_term() {
        _ if node.first_term() == Term::Over => Particle::More,
        _ if node.first_term() == Term::Under => Particle::Less,
        _ if node.has_term(Term::Following) => Particle::Following,
        Term::Army => Particle::PerArmy,
        Term::Brigade => Particle::PerBrigade,
        Term::Per => Particle::PerLoss,
        Term::PerUnit => Particle::PerUnit,
        Term::UntilRallied => Particle::UntilRallied,
        Term::Rout => Particle::Rout,
        Term::Passed => Particle::Passed,
        _ if node.first_term() == Term::Per => Particle::PerSupport,
        Term::Can => Particle::Can,
        Term::Must => Particle::Must,
        Term::Choose => Particle::Choose,
        Term::Not => Particle::Not,
        Term::Only => Particle::Only,
        Term::More => Particle::More,
        Term::Less => Particle::Less,
        Term::Harder => Particle::Harder,
        Term::Easier => Particle::Easier,
        Term::Instead => Particle::Instead,
        Term::Otherwise => Particle::Otherwise,
        Term::IfSo => Particle::IfSo,
        Term::Nothing => Particle::Nothing,
        Term::Free => Particle::Free,
        Term::InTotal => Particle::InTotal,
        Term::HowTo => Particle::HowTo,
        Term::ThatPhase => Particle::ThatPhase,
        Term::FirstTime => Particle::FirstTime,
        Term::Once => Particle::Once,
        Term::Combine => Particle::Combine,
        Term::Available => Particle::Available,
        Term::Player => Particle::Player,
        _ => return None,
    })
}
