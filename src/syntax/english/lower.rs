//! pest's pairs to phrases. A pair that has no lowering makes its whole phrase a stray: none is ever skipped.

use pest::Parser;

use super::vocabulary::Class;
use super::{
    Figure, Form, Joiner, Limit, Link, Measure, Measured, Noun, Part, Particle, Phrase, Ratio, Segment, Token, Verb,
};
use crate::limits;
use crate::source::{SourceFile, Span};
use crate::terms::{AttackKind, Quantity, Rounding};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/sentence.pest"]
struct English;

pub(super) type Pair<'t> = pest::iterators::Pair<'t, Rule>;

/// `None` if the sentence is too long, or its brackets do not pair up.
pub fn parse(tokens: &[Token], source: &SourceFile) -> Option<Vec<Segment>> {
    let tokens: Vec<_> = tokens.iter().filter(|token| token.class != Class::Empty).collect();
    let depth = tokens.iter().try_fold(0_usize, |depth, token| match token.term {
        "(" => Some(depth + 1).filter(|&deeper| deeper <= limits::BRACKET_DEPTH),
        ")" => depth.checked_sub(1),
        _ => Some(depth),
    });
    if depth != Some(0) || tokens.len() > limits::SENTENCE_TERMS {
        return None;
    }
    let (mut terms, mut starts) = (String::new(), Vec::with_capacity(tokens.len()));
    for token in &tokens {
        starts.push(terms.len());
        terms.push_str(token.term);
        terms.push(' ');
    }
    let sentence = English::parse(Rule::sentence, &terms).ok()?.next()?;
    Some(Lowering { tokens, starts, source }.segments(sentence))
}

pub(super) struct Lowering<'t> {
    tokens: Vec<&'t Token>,
    /// Where each token starts in pest's input.
    starts: Vec<usize>,
    pub source: &'t SourceFile,
}

/// The terms that a pair matched.
pub(super) fn terms<'t>(pair: &Pair<'t>) -> impl DoubleEndedIterator<Item = &'t str> + use<'t> {
    pair.as_str().split_terminator(' ')
}

pub(super) fn first_term<'t>(pair: &Pair<'t>) -> &'t str {
    terms(pair).next().unwrap_or_default()
}

pub(super) fn kind_named(term: &str) -> Option<AttackKind> {
    match term {
        "fire" | "fires" | "firing" | "in-fire" | "fired-on" | "shot" => Some(AttackKind::Fire),
        "melee" => Some(AttackKind::Melee),
        _ => None,
    }
}

impl<'t> Lowering<'t> {
    pub fn tokens_of(&self, pair: &Pair<'_>) -> &[&'t Token] {
        let index = |offset| self.starts.partition_point(|&start| start < offset);
        &self.tokens[index(pair.as_span().start())..index(pair.as_span().end())]
    }

    pub fn span(&self, pair: &Pair<'_>) -> Span {
        let tokens = self.tokens_of(pair);
        tokens.first().zip(tokens.last()).map(|(first, last)| first.span.to(last.span)).unwrap_or_default()
    }

    pub fn number(&self, pair: &Pair<'_>) -> Option<Ratio> {
        self.tokens_of(pair).last().map(|token| token.number)
    }

    pub fn whole(&self, pair: &Pair<'_>) -> Option<i64> {
        self.number(pair).filter(|number| number.under == 1).map(|number| number.over)
    }

    fn segments(&self, parent: Pair<'_>) -> Vec<Segment> {
        let (mut segments, mut joiner) = (Vec::new(), Joiner::None);
        for pair in parent.into_inner().filter(|pair| pair.as_rule() != Rule::EOI) {
            if pair.as_rule() == Rule::joiner {
                joiner = terms(&pair).map(joiner_named).max().unwrap_or(Joiner::None);
                continue;
            }
            let lower =
                |phrase: Pair| Phrase { span: self.span(&phrase), part: self.part(phrase).unwrap_or(Part::Stray) };
            segments.push(Segment { joiner, phrases: pair.into_inner().map(lower).collect() });
        }
        segments
    }

    fn part(&self, pair: Pair<'_>) -> Option<Part> {
        Some(match pair.as_rule() {
            Rule::verb => Part::Verb(verb(terms(&pair).next_back()?)?),
            Rule::particle => Part::Particle(particle(&pair)?),
            Rule::amount => Part::Amount(self.figure(pair)?),
            Rule::bound => {
                let limit = match first_term(&pair.clone().into_inner().find(|part| part.as_rule() == Rule::limit)?) {
                    "maximum" | "up-to" => Limit::Most,
                    "minimum" | "at-least" => Limit::Least,
                    "over" => Limit::Over,
                    _ => Limit::Under,
                };
                Part::Bound(limit, self.figure(pair)?)
            }
            Rule::replaced => Part::Replaced,
            Rule::rounding => {
                Part::Rounding(if pair.as_str().ends_with("more ") { Rounding::Up } else { Rounding::Down })
            }
            Rule::measure => Part::Measure(self.measure(pair)?),
            Rule::mention => {
                let mut parts = pair.into_inner();
                let unit = self.unit_phrase(parts.next_back()?)?;
                Part::Mention(parts.next().map_or(Some(Link::None), |pair| link(&pair))?, unit)
            }
            Rule::rule_names => Part::Rules(self.names(pair)?),
            Rule::exchange => {
                let mut names = pair.into_inner().map(|name| self.span(&name));
                Part::Exchange { old: names.next()?, new: names.next()? }
            }
            Rule::die => {
                let count = self
                    .tokens_of(&pair)
                    .first()
                    .filter(|first| first.term == "#")
                    .map_or(1, |first| first.number.over);
                Part::Die { count, sides: self.whole(&pair)? }
            }
            Rule::before => Part::Before(self.claims(pair.into_inner().next()?)?),
            Rule::condition => Part::Condition(self.condition(pair)?),
            Rule::circumstance | Rule::circumstance_of_attack => Part::Circumstance(self.says(pair, false)?),
            Rule::aside if pair.clone().into_inner().any(|inner| inner.as_rule() == Rule::remark) => Part::Filler,
            Rule::aside => Part::Aside(self.segments(pair)),
            Rule::anaphor => Part::Anaphor,
            Rule::article | Rule::reason | Rule::byword | Rule::on_top => Part::Filler,
            _ => return None,
        })
    }

    /// From the first name to the last: only the sheet knows whether an "and" is inside one.
    pub fn names(&self, pair: Pair<'_>) -> Option<Span> {
        pair.into_inner().filter(|part| part.as_rule() == Rule::name).map(|name| self.span(&name)).reduce(Span::to)
    }

    pub fn figure(&self, pair: Pair<'_>) -> Option<Figure> {
        let mut figure = Figure { number: Ratio::ONE, span: self.span(&pair), ..Figure::default() };
        let (mut has_number, mut is_run) = (false, false);
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::link => figure.link = link(&part)?,
                Rule::sign => figure.sign = Some(if first_term(&part) == "+" { 1 } else { -1 }),
                Rule::number if has_number => {
                    let (last, next) =
                        (figure.others.last().copied().unwrap_or(figure.number.over), self.whole(&part)?);
                    figure.others.extend(
                        if std::mem::take(&mut is_run) && last < next && next - last < 20 { last + 1 } else { next }
                            ..=next,
                    );
                    figure.form = Form::Faces;
                }
                Rule::number => {
                    (figure.number, has_number) = (self.number(&part)?, true);
                    figure.form = if first_term(&part) == "#s" { Form::Faces } else { figure.form };
                }
                Rule::fraction => (figure.number, figure.form) = (self.number(&part)?, Form::Fraction),
                Rule::or_more => (figure.or_more, figure.form) = (true, Form::Faces),
                Rule::or_less => {
                    figure.others.extend(1..figure.number.over.min(21));
                    figure.form = Form::Faces;
                }
                Rule::through => is_run = true,
                Rule::each => figure.form = Form::Faces,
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

    fn measure(&self, pair: Pair<'_>) -> Option<Measure> {
        let mut measure = Measure::default();
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::link => measure.link = link(&part)?,
                Rule::every => measure.every = true,
                Rule::owner => measure.owner = Some(self.owner(part)?),
                Rule::outcome => measure.succeeded = Some(first_term(&part) == "successful"),
                Rule::side => measure.in_flank = Some(first_term(&part) == "flank"),
                Rule::noun if part.as_str() == "miss shot " => measure.nouns.extend([Noun::Misses, Noun::Shots]),
                Rule::noun => measure.nouns.push(noun(&part)?),
                _ => return None,
            }
        }
        Some(measure)
    }
}

pub(super) fn noun(pair: &Pair<'_>) -> Option<Noun> {
    let (first, last) = (first_term(pair), terms(pair).next_back()?);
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

fn link(pair: &Pair<'_>) -> Option<Link> {
    Some(match first_term(pair) {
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

fn particle(pair: &Pair<'_>) -> Option<Particle> {
    Some(match terms(pair).next_back()? {
        _ if first_term(pair) == "over" => Particle::More,
        _ if first_term(pair) == "under" => Particle::Less,
        _ if first_term(pair) == "following" => Particle::Following,
        "army" => Particle::PerArmy,
        _ if first_term(pair) == "per" => Particle::PerSupport,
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
