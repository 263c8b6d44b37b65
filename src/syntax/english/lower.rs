//! A parse tree to phrases. A node that has no lowering makes its whole phrase a stray: none is ever skipped.

use super::matcher::{self, Rule};
use super::node::Node;
use super::vocabulary::Class;
use super::{
    Figure, Form, Joiner, Limit, Link, Measure, Measured, Noun, Part, Particle, Phrase, Ratio, Segment, Token, Verb,
};
use crate::limits;
use crate::source::{SourceFile, Span};
use crate::terms::{AttackKind, Quantity, Rounding};

/// `None` if the sentence is too long, or its brackets do not pair up.
pub fn parse(tokens: &[Token], source: &SourceFile) -> Option<Vec<Segment>> {
    let tokens: Vec<_> = tokens.iter().filter(|token| token.class != Class::Empty).copied().collect();
    let depth = tokens.iter().try_fold(0_usize, |depth, token| match token.term {
        "(" => Some(depth + 1).filter(|&deeper| deeper <= limits::BRACKET_DEPTH),
        ")" => depth.checked_sub(1),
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

pub(super) fn kind_named(term: &str) -> Option<AttackKind> {
    match term {
        "fire" | "fires" | "firing" | "in-fire" | "fired-on" | "shot" => Some(AttackKind::Fire),
        "melee" => Some(AttackKind::Melee),
        _ => None,
    }
}

impl Lowering<'_> {
    fn segments(&self, parent: Node<'_>) -> Vec<Segment> {
        let (mut segments, mut joiner, mut is_set_off) = (Vec::new(), Joiner::None, false);
        for node in parent.children() {
            if node.rule() == Rule::joiner {
                joiner = node.terms().map(joiner_named).max().unwrap_or(Joiner::None);
                is_set_off = node.first_term() == "," && joiner != Joiner::Comma;
                continue;
            }
            let lower = |phrase: Node| Phrase::new(self.part(phrase).unwrap_or(Part::Stray), phrase.span());
            segments.push(Segment { joiner, is_set_off, phrases: node.children().map(lower).collect() });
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
                    "maximum" | "up-to" => Limit::Most,
                    "minimum" | "at-least" => Limit::Least,
                    "over" => Limit::Over,
                    _ => Limit::Under,
                };
                Part::Bound(limit, self.figure(node)?)
            }
            Rule::replaced => Part::Replaced,
            Rule::rounding => Part::Rounding(if node.last_term() == "more" { Rounding::Up } else { Rounding::Down }),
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
                let count =
                    node.tokens().first().filter(|first| first.term == "#").map_or(1, |first| first.number.over);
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

    pub fn figure(&self, node: Node<'_>) -> Option<Figure> {
        let mut figure = Figure { number: Ratio::ONE, span: node.span(), ..Figure::default() };
        let (mut has_number, mut is_run) = (false, false);
        for part in node.children() {
            match part.rule() {
                Rule::link => figure.link = link(part)?,
                Rule::sign => figure.sign = Some(if part.first_term() == "+" { 1 } else { -1 }),
                Rule::number if has_number => {
                    let (last, next) = (figure.others.last().copied().unwrap_or(figure.number.over), part.whole()?);
                    figure.others.extend(
                        if std::mem::take(&mut is_run) && last < next && next - last < 20 { last + 1 } else { next }
                            ..=next,
                    );
                    figure.form = Form::Faces;
                }
                Rule::number => {
                    (figure.number, has_number) = (part.number()?, true);
                    figure.form = if part.first_term() == "#s" { Form::Faces } else { figure.form };
                }
                Rule::fraction => (figure.number, figure.form) = (part.number()?, Form::Fraction),
                Rule::or_more => (figure.or_more, figure.form) = (true, Form::Faces),
                Rule::or_less => {
                    figure.others.extend(1..figure.number.over.min(21));
                    figure.form = Form::Faces;
                }
                Rule::through => is_run = true,
                Rule::each => (figure.form, figure.is_counted) = (Form::Faces, part.first_term() == "per"),
                Rule::first => figure.form = Form::First,
                Rule::one => figure.form = Form::Article,
                Rule::inch => figure.unit = Some(Measured::Inches),
                Rule::point => figure.unit = Some(Measured::Points),
                // These belong to the phrase round the figure, which has read them.
                Rule::limit | Rule::die => {}
                _ => return None,
            }
        }
        // "a 1 point bonus" is no face of a die.
        if figure.unit.is_some() && figure.form == Form::Faces && figure.others.is_empty() && !figure.or_more {
            figure.form = Form::Plain;
        }
        Some(figure)
    }

    fn measure(&self, node: Node<'_>) -> Option<Measure> {
        let mut measure = Measure::default();
        for part in node.children() {
            match part.rule() {
                Rule::link => measure.link = link(part)?,
                Rule::every => measure.every = true,
                Rule::owner => measure.owner = Some(self.owner(part)?),
                Rule::outcome => measure.succeeded = Some(part.first_term() == "successful"),
                Rule::side => measure.in_flank = Some(part.first_term() == "flank"),
                Rule::noun if part.terms().eq(["miss", "shot"]) => measure.nouns.extend([Noun::Misses, Noun::Shots]),
                Rule::noun => measure.nouns.push(noun(part)?),
                _ => return None,
            }
        }
        Some(measure)
    }
}

pub(super) fn noun(node: Node<'_>) -> Option<Noun> {
    let (first, last) = (node.first_term(), node.last_term());
    if let Some(kind) = kind_named(first).filter(|_| first != "shot") {
        return Some(match last {
            "value" | "dice" | "strength" => Noun::Quantity(kind.dice()),
            "roll" => Noun::Rolls(kind),
            "attack" => Noun::Attacks(Some(kind)),
            _ => Noun::Kind(kind),
        });
    }
    Some(match first {
        "attack" => Noun::Attacks(None),
        "to-be-hit" | "be-hit" => Noun::BeHit,
        "hit" => Noun::Hits,
        "miss" => Noun::Misses,
        "shot" => Noun::Shots,
        "morale" => Noun::Morale,
        "that-roll" | "test" => Noun::ThatRoll,
        "point" => Noun::Point,
        _ => Noun::Quantity(match first {
            "dice" | "strength" => Quantity::Attack,
            "to-hit" => Quantity::HitRolls,
            "loss" => Quantity::Losses,
            "cover" => Quantity::Cover,
            "support" => Quantity::Support,
            "tenacity" => Quantity::Tenacity,
            "range" => Quantity::Range,
            "move" => Quantity::Move,
            "figure" => Quantity::Figures,
            "cost" => Quantity::Points,
            "valour" => Quantity::Valour,
            "rally" => Quantity::Rally,
            "fortitude" => Quantity::Fortitude,
            "messenger" => Quantity::Messenger,
            _ => return None,
        }),
    })
}

fn joiner_named(term: &str) -> Joiner {
    match term {
        "," => Joiner::Comma,
        ":" => Joiner::Colon,
        "and" | "so" => Joiner::And,
        "or" => Joiner::Or,
        "but" => Joiner::But,
        "for" | "at" => Joiner::Price,
        _ => Joiner::Stop,
    }
}

fn link(node: Node<'_>) -> Option<Link> {
    Some(match node.first_term() {
        "to" => Link::To,
        "of" => Link::Of,
        "for" => Link::For,
        "from" => Link::From,
        "by" => Link::By,
        "at" => Link::At,
        "on" => Link::On,
        "with" => Link::With,
        "as" => Link::As,
        "against" => Link::Against,
        "in" => Link::In,
        _ => return None,
    })
}

fn verb(term: &str) -> Option<Verb> {
    Some(match term {
        "be" | "being" => Verb::Be,
        "have" => Verb::Have,
        "get" | "count-as" => Verb::Get,
        "give" => Verb::Give,
        "become" => Verb::Become,
        "use" => Verb::Use,
        "make" => Verb::Make,
        "roll" => Verb::Roll,
        "apply" | "granted" => Verb::Apply,
        "lost" => Verb::Lost,
        "add" => Verb::Add,
        "subtract" => Verb::Subtract,
        "increase" => Verb::Increase,
        "reduce" => Verb::Reduce,
        "gain" => Verb::Gain,
        "remove" => Verb::Remove,
        "halve" => Verb::Halve,
        "double" => Verb::Double,
        "triple" => Verb::Triple,
        "multiply" => Verb::Multiply,
        "divide" => Verb::Divide,
        "reroll" => Verb::Reroll,
        "ignore" => Verb::Ignore,
        "save" => Verb::Save,
        "need" => Verb::Need,
        "suffer" => Verb::Suffer,
        "suffered" => Verb::Suffered,
        "inflict" => Verb::Inflict,
        "inflicted" => Verb::Inflicted,
        _ => return None,
    })
}

fn particle(node: Node<'_>) -> Option<Particle> {
    Some(match node.last_term() {
        _ if node.first_term() == "over" => Particle::More,
        _ if node.first_term() == "under" => Particle::Less,
        _ if node.has_term("following") => Particle::Following,
        "army" => Particle::PerArmy,
        _ if node.first_term() == "per" => Particle::PerSupport,
        "can" => Particle::Can,
        "must" => Particle::Must,
        "choose" => Particle::Choose,
        "not" => Particle::Not,
        "only" => Particle::Only,
        "more" => Particle::More,
        "less" => Particle::Less,
        "harder" => Particle::Harder,
        "easier" => Particle::Easier,
        "instead" => Particle::Instead,
        "otherwise" => Particle::Otherwise,
        "if-so" => Particle::IfSo,
        "nothing" => Particle::Nothing,
        "free" => Particle::Free,
        "in-total" => Particle::InTotal,
        "how-to" => Particle::HowTo,
        "that-phase" => Particle::ThatPhase,
        "first-time" => Particle::FirstTime,
        "once" => Particle::Once,
        "combine" => Particle::Combine,
        "available" => Particle::Available,
        "player" => Particle::Player,
        _ => return None,
    })
}
