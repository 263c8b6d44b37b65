//! Lowers the phrases that say how much, and of what.

use super::lower::{Lowering, link};
use super::matcher::Rule;
use super::node::Node;
use crate::syntax::english::ast::{Figure, Form, Measure, Measured, Noun};
use crate::syntax::english::lex::{Ratio, Term};
use crate::terms::Quantity;

impl Lowering<'_> {
    pub fn figure(&self, node: Node<'_>) -> Option<Figure> {
        let mut figure = Figure { number: Ratio::ONE, span: node.span(), ..Figure::default() };
        let (mut has_number, mut is_run) = (false, false);
        for part in node.children() {
            match part.rule() {
                Rule::link => figure.link = link(part)?,
                Rule::sign => figure.sign = Some(if part.first_term() == Term::Plus { 1 } else { -1 }),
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
                    figure.form = if part.first_term() == Term::Numbers { Form::Faces } else { figure.form };
                }
                Rule::fraction => (figure.number, figure.form) = (part.number()?, Form::Fraction),
                Rule::or_more => (figure.or_more, figure.form) = (true, Form::Faces),
                Rule::or_less => {
                    figure.others.extend(1..figure.number.over.min(21));
                    figure.form = Form::Faces;
                }
                Rule::through | Rule::up_to_and => is_run = true,
                Rule::each => (figure.form, figure.is_counted) = (Form::Faces, part.first_term() == Term::Per),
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

    pub fn measure(&self, node: Node<'_>) -> Option<Measure> {
        let mut measure = Measure::default();
        for part in node.children() {
            match part.rule() {
                Rule::link => measure.link = link(part)?,
                Rule::every => measure.every = true,
                Rule::owner => measure.owner = Some(self.owner(part)?),
                Rule::outcome => measure.succeeded = Some(part.first_term() == Term::Successful),
                Rule::side => measure.in_flank = Some(part.first_term() == Term::Flank),
                Rule::noun if part.terms().eq([Term::Miss, Term::Shot]) => {
                    measure.nouns.extend([Noun::Misses, Noun::Shots])
                }
                Rule::noun => measure.nouns.push(noun(part)?),
                _ => return None,
            }
        }
        // "every hit, shooting or melee"
        if let [Noun::Hits | Noun::Misses | Noun::Quantity(Quantity::Losses), Noun::Kind(_), Noun::Kind(_)] =
            measure.nouns[..]
        {
            measure.nouns.truncate(1);
        }
        // In "its fire or melee attack value" the last word is said of both.
        if let [Noun::Kind(first), Noun::Quantity(second)] = measure.nouns[..]
            && second == first.other().dice()
        {
            measure.nouns[0] = Noun::Quantity(first.dice());
        }
        Some(measure)
    }
}

pub(super) fn noun(node: Node<'_>) -> Option<Noun> {
    let (first, last) = (node.first_term(), node.last_term());
    if let Some(kind) = first.kind_of_attack().filter(|_| first != Term::Shot) {
        return Some(match last {
            Term::Value | Term::Dice | Term::Strength => Noun::Quantity(kind.dice()),
            Term::Roll => Noun::Rolls(kind),
            Term::Attack => Noun::Attacks(Some(kind)),
            _ => Noun::Kind(kind),
        });
    }
    Some(match first {
        Term::Attack => Noun::Attacks(None),
        Term::ToBeHit | Term::BeHit => Noun::BeHit,
        Term::Hit => Noun::Hits,
        Term::Miss => Noun::Misses,
        Term::Shot => Noun::Shots,
        Term::Morale => Noun::Morale,
        Term::ThatRoll | Term::Test => Noun::ThatRoll,
        Term::Point => Noun::Point,
        _ => Noun::Quantity(match first {
            Term::Dice | Term::Strength => Quantity::Attack,
            Term::ToHit => Quantity::HitRolls,
            Term::Loss => Quantity::Losses,
            Term::Cover => Quantity::Cover,
            Term::Support => Quantity::Support,
            Term::Tenacity => Quantity::Tenacity,
            Term::Range => Quantity::Range,
            Term::Move => Quantity::Move,
            Term::Figure => Quantity::Figures,
            Term::Cost => Quantity::Points,
            Term::Valour => Quantity::Valour,
            Term::Rally => Quantity::Rally,
            Term::Fortitude => Quantity::Fortitude,
            Term::Messenger => Quantity::Messenger,
            _ => return None,
        }),
    })
}
