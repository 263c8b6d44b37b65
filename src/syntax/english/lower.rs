//! A parse tree to phrases. A node that has no lowering makes its whole phrase a stray: none is ever skipped.

use super::matcher::{self, Rule};
use super::node::Node;
use super::vocabulary::Class;
use super::{Joiner, Limit, Link, Part, Particle, Phrase, Segment, Term, Token, Verb};
use crate::limits;
use crate::source::{SourceFile, Span};
use crate::terms::Rounding;

/// `None` if the sentence is too long or too tangled, or its brackets do not pair up.
pub fn parse(tokens: &[Token], source: &SourceFile) -> Option<Vec<Segment>> {
    let mut tokens = tokens.to_vec();
    tokens.retain(|token| token.class != Class::Empty);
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
            phrases.extend(node.children().map(lower));
            segments.push(Segment { joiner, is_set_off, phrases });
        }
        segments
    }

    fn part(&self, node: Node<'_>) -> Option<Part> {
        Some(match node.rule() {
            Rule::verb => Part::Verb(node.terms().find_map(verb)?),
            Rule::particle => Part::Particle(particle(node)?),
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
            Rule::before => Part::Before(self.claims(node.children().next()?)?),
            Rule::condition => Part::Condition(self.condition(node)?),
            Rule::circumstance | Rule::circumstance_of_attack => Part::Circumstance(self.says(node, false)?),
            Rule::aside if node.has(Rule::remark) => Part::Filler,
            Rule::aside => Part::Aside(self.segments(node)),
            Rule::anaphor => Part::Anaphor,
            Rule::article | Rule::reason | Rule::example | Rule::concession | Rule::byword | Rule::on_top => {
                Part::Filler
            }
            _ => return None,
        })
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
        Term::Lost => Verb::Lost,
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
