//! Lowers the phrases of a limit on an army.

use super::lower::Lowering;
use super::matcher::{self, Rule};
use super::node::Node;
use crate::limits;
use crate::source::{Slice, SourceFile, Span};
use crate::syntax::english::lex::{Ratio, Term, Token, limit_tokens, senses_of};
use crate::syntax::english::limit::{
    Amount, Basis, Body, Determiner, Holder, Link, Mention, Noun, Part, Phrase, Says, Signal, Sort, Sorts, Trait,
};
use crate::terms::{Arm, Rounding};

/// `None` if the sentence is too long or too tangled. `is_name` knows the sheet's names.
pub fn parse_limit(pieces: &[Slice<'_>], source: &SourceFile, is_name: &dyn Fn(&str) -> bool) -> Option<Vec<Phrase>> {
    pieces.iter().flat_map(|piece| piece.words()).nth(limits::SENTENCE_TERMS).is_none().then_some(())?;
    let tokens = limit_tokens(pieces, &|span| span.len() < 200 && is_name(source.slice(span).text));
    let is_short = tokens.len() <= limits::SENTENCE_TERMS;
    let matches = is_short.then(|| matcher::limit_sentence(tokens.iter().map(|token| token.term)))??;
    let (lowering, mut phrases) = (Lowering { source }, Vec::new());
    for node in Node::root(&matches, &tokens).children() {
        let parts = [lowering.limit_part(node).unwrap_or(Part::Stray)].into_iter();
        phrases.extend(parts.chain(implied(node).map(Part::Signal)).map(|part| Phrase { part, span: node.span() }));
    }
    Some(phrases)
}

/// What a phrase says besides: the "+" of "2+", the "same" of "in the same brigade".
fn implied(node: Node<'_>) -> Option<Signal> {
    node.children().find_map(|part| match (node.rule(), part.rule()) {
        (Rule::how_many_of, Rule::or_more) => Some(Signal::Least),
        (Rule::holder, Rule::same) => Some(Signal::Together),
        (Rule::holder, Rule::separate) => Some(Signal::Separate),
        _ => None,
    })
}

/// "Any one", but not "any 2".
fn counts_one(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| token.term != Term::Number || token.number == Ratio::ONE)
}

fn numbers(node: Node<'_>) -> Option<Vec<i64>> {
    node.children().filter(|part| part.rule() == Rule::number).map(Node::whole).collect()
}

impl Lowering<'_> {
    fn limit_part(&self, node: Node<'_>) -> Option<Part> {
        Some(match node.rule() {
            Rule::signal if node.first_term() == Term::Player => {
                Part::Holder(Holder { body: Body::Army, link: None, determiner: None })
            }
            Rule::signal => Part::Signal(signal(node.first_term())?),
            Rule::copies if counts_one(node.tokens()) => Part::Signal(Signal::Same),
            Rule::rounding => {
                Part::Rounding(if node.last_term() == Term::More { Rounding::Up } else { Rounding::Down })
            }
            Rule::how_many_of => Part::Amount(self.how_many(node)?),
            Rule::for_every => self.for_every(node)?,
            Rule::purse => Part::Purse { is_limit: node.has_term(Term::PointsLimit), owner: self.body(node) },
            Rule::army_size => {
                let bound = node.terms().filter_map(signal).filter(|it| *it != Signal::Glue);
                let bound: Vec<_> = bound.filter(|it| *it != Signal::And).collect();
                Part::ArmySize(bound.first().copied().filter(|_| bound.len() == 1), *numbers(node)?.first()?)
            }
            Rule::holder => {
                let before_body = node.terms().position(|term| matches!(term, Term::Army | Term::Brigade))?;
                counts_one(&node.tokens()[..before_body]).then_some(())?;
                let link = match node.child(Rule::holder_link).map(|link| (link.first_term(), self.text(link))) {
                    None => None,
                    Some((Term::Per, _) | (Term::Or, "/")) => Some(Link::Per),
                    Some((Term::Or, _)) => return None,
                    Some((Term::Of, _)) => Some(Link::Of),
                    Some(_) => Some(Link::In),
                };
                Part::Holder(Holder { body: self.body(node)?, link, determiner: determiner(node) })
            }
            Rule::of_them => Part::Signal(Signal::OfThem),
            Rule::compared => Part::Than(self.sorts(node)?),
            Rule::left_out => Part::Except(self.sorts(node)?),
            Rule::troops => {
                Part::Troops(Mention { determiner: determiner(node), owner: self.body(node), sorts: self.sorts(node)? })
            }
            _ => return None,
        })
    }

    fn text(&self, node: Node<'_>) -> &str {
        self.source.slice(node.span()).text
    }

    fn how_many(&self, node: Node<'_>) -> Option<Amount> {
        let first = node.children().next()?;
        Some(match (first.rule(), &numbers(first)?[..]) {
            (Rule::one_in, &[over, under]) if over < under => Amount::Share(Ratio { over, under }),
            (Rule::from_to, &[least, most]) if !first.has_term(Term::Or) || most == least + 1 => {
                Amount::Range(least, most)
            }
            (Rule::fraction, _) => Amount::Share(first.number()?),
            (Rule::number, _) => match node.child(Rule::percent) {
                Some(mark) if mark.first_term() == Term::Symbol && self.text(mark) != "%" => return None,
                Some(_) => Amount::Share(Ratio { over: first.whole()?, under: 100 }),
                None if node.has(Rule::point) => Amount::Points(first.whole()?),
                None => Amount::Count(first.whole()?),
            },
            _ => return None,
        })
    }

    fn for_every(&self, node: Node<'_>) -> Option<Part> {
        let of_brigade = |rule| node.child(rule).is_some_and(|owner| owner.has(Rule::brigades));
        let of = match node.child(Rule::brigades) {
            _ if of_brigade(Rule::purse) || of_brigade(Rule::holder) => return None,
            Some(brigades) => Basis::Brigades(self.brigades(brigades)?),
            None if !node.has(Rule::point) => Basis::Troops(self.sorts(node)?),
            None if node.has(Rule::sorts) => Basis::Spent(self.sorts(node)?),
            None if node.has(Rule::spent) => Basis::Spent(Sorts::default()),
            None if node.has(Rule::purse) || node.has(Rule::holder) => Basis::Limit,
            None => Basis::Points,
        };
        Some(Part::Per { every: Some(numbers(node)?.first().copied().unwrap_or(1)).filter(|&every| every > 0)?, of })
    }

    fn body(&self, parent: Node<'_>) -> Option<Body> {
        match parent.child(Rule::brigades) {
            Some(brigades) => self.brigades(brigades).map(Body::Brigade),
            None => parent.has(Rule::army).then_some(Body::Army),
        }
    }

    fn brigades(&self, node: Node<'_>) -> Option<Sorts> {
        match (node.child(Rule::describing), node.has(Rule::sorts)) {
            (None, false) => Some(Sorts::default()),
            (None, true) => self.sorts(node),
            (Some(words), _) => {
                let own = Sort { noun: None, traits: self.traits(words), span: words.span() };
                let mut sorts = self.sorts(node).unwrap_or(Sorts { listed: vec![Sort::default()], ..Sorts::default() });
                sorts.listed.iter_mut().for_each(|sort| {
                    sort.traits.extend(own.traits.clone());
                    sort.span = own.span;
                });
                Some(Sorts { span: own.span, ..sorts })
            }
        }
    }

    /// Those of a node that has a list of them, and perhaps an exception.
    fn sorts(&self, parent: Node<'_>) -> Option<Sorts> {
        let listed =
            |list: Node| list.children().filter(|it| it.rule() == Rule::sort).map(|it| self.sort(it)).collect();
        let list = parent.child(Rule::sorts)?;
        let except = parent.child(Rule::left_out).and_then(|it| it.child(Rule::sorts)).map(listed).unwrap_or_default();
        Some(Sorts { listed: listed(list), has_and: list.has(Rule::and), except, span: list.span() })
    }

    fn sort(&self, node: Node<'_>) -> Sort {
        let mut sort = Sort { span: node.span(), ..Sort::default() };
        for part in node.children() {
            match part.rule() {
                Rule::troop_noun => {
                    sort.noun = Some(match part.first_term() {
                        Term::Commander => Noun::Commander,
                        Term::ArmyCommander => Noun::ArmyCommander,
                        Term::DivisionCommander => Noun::DivisionCommander,
                        Term::BrigadeCommander => Noun::BrigadeCommander,
                        _ => Noun::Unit,
                    })
                }
                Rule::describing => {
                    sort.traits.extend(self.held(node).map_or_else(|| self.traits(part), |it| vec![it]))
                }
                Rule::held => {
                    let is_negated = part.has(Rule::without) || part.has(Rule::negation);
                    let words = || part.child(Rule::describing).map(|words| self.traits(words)).unwrap_or_default();
                    let traits = self.held(part).map_or_else(words, |it| vec![it]).into_iter();
                    sort.traits.extend(traits.map(|it| Trait { is_negated: it.is_negated != is_negated, ..it }));
                }
                _ => {}
            }
        }
        sort
    }

    /// "the Guard rule", "the Elite option"
    fn held(&self, node: Node<'_>) -> Option<Trait> {
        let (name, kind) = (self.source.slice(node.child(Rule::describing)?.span()).tidy(), node.child(Rule::held_as)?);
        let says = if kind.first_term() == Term::Rule { Says::Rule(name) } else { Says::Option(name) };
        Some(Trait { says, is_negated: false })
    }

    /// A "non" denies only the word after it.
    fn traits(&self, describing: Node<'_>) -> Vec<Trait> {
        let (mut traits, mut is_negated, mut last) = (Vec::<Trait>::new(), false, Span::default());
        for token in describing.tokens() {
            let written = || self.source.slice(token.span).tidy();
            let says = match token.term {
                Term::Non => {
                    is_negated = true;
                    continue;
                }
                // One form may stand for several terms.
                _ if std::mem::replace(&mut last, token.span) == token.span => continue,
                Term::Allied => Says::Allied,
                term => Says::Words(term.arm().map_or_else(written, |arm| arm.name().to_owned())),
            };
            match (traits.last_mut(), says) {
                (Some(Trait { says: Says::Words(words), is_negated: false }), Says::Words(word)) => {
                    words.extend([" ", &word])
                }
                (_, says) => traits.push(Trait { says, is_negated: std::mem::take(&mut is_negated) }),
            }
        }
        for found in &mut traits {
            if let Says::Words(words) = &mut found.says {
                lone_arm(words).into_iter().for_each(|arm| arm.name().clone_into(words));
            }
        }
        traits
    }
}

/// "Horse" is cavalry, though "horse artillery" is not.
fn lone_arm(words: &str) -> Option<Arm> {
    senses_of(&words.to_lowercase(), Span::default()).find_map(|token| token.term.arm())
}

fn determiner(node: Node<'_>) -> Option<Determiner> {
    node.terms().take(2).find_map(|term| match term {
        Term::A if !node.has_term(Term::ApostropheS) => Some(Determiner::A),
        Term::Each | Term::Any | Term::All => Some(Determiner::Each),
        Term::A | Term::The | Term::Its | Term::Their | Term::This => Some(Determiner::The),
        _ => None,
    })
}

fn signal(term: Term) -> Option<Signal> {
    Some(match term {
        Term::Can => Signal::Can,
        Term::Must => Signal::Must,
        Term::Not => Signal::Not,
        Term::Only => Signal::Only,
        Term::Maximum | Term::UpTo | Term::OrLess => Signal::Most,
        Term::Minimum | Term::AtLeast | Term::OrMore => Signal::Least,
        Term::Over => Signal::Over,
        Term::Under => Signal::Under,
        Term::Exactly => Signal::Exactly,
        Term::Unique => Signal::Unique,
        Term::Unlimited => Signal::Unlimited,
        Term::More => Signal::More,
        Term::AsMany => Signal::AsMany,
        Term::Be | Term::Become => Signal::Be,
        Term::Have | Term::Field => Signal::Field,
        Term::Spend => Signal::Spend,
        Term::Cost => Signal::Cost,
        Term::Led => Signal::Led,
        Term::Needs => Signal::Needs,
        Term::If => Signal::If,
        Term::Unless => Signal::Unless,
        Term::Because => Signal::Because,
        Term::It => Signal::It,
        Term::Copy => Signal::Times,
        Term::InTotal => Signal::InTotal,
        Term::Apiece | Term::Each => Signal::Apiece,
        Term::Together => Signal::Together,
        Term::Mix => Signal::Mix,
        Term::Separate => Signal::Separate,
        Term::Both => Signal::Both,
        Term::With => Signal::With,
        Term::As => Signal::As,
        Term::And => Signal::And,
        Term::But => Signal::But,
        Term::Comma => Signal::Comma,
        Term::Colon | Term::MinusOrDash | Term::LeftBracket | Term::RightBracket => Signal::Break,
        Term::Stop => Signal::Stop,
        Term::TheseLimits => Signal::TheseLimits,
        Term::A
        | Term::The
        | Term::Any
        | Term::To
        | Term::On
        | Term::In
        | Term::Either
        | Term::Multiply
        | Term::Unlocks => Signal::Glue,
        _ => return None,
    })
}
