//! Lowers what is said of a unit: its formation, its distance, what it does.

use super::lower::Lowering;
use super::matcher::Rule;
use super::node::Node;
use super::number::noun;
use crate::logic::Logic;
use crate::syntax::english::ast::{Act, Deed, Head, Noun, OpenWords, Predicate, Says, UnitPhrase};
use crate::syntax::english::lex::Term;
use crate::terms::{Amount, AttackKind, Length, State};

fn state(state: State) -> Says {
    Logic::Is(Predicate::State(state))
}

pub(super) fn act(deed: Deed) -> Says {
    Logic::Is(Predicate::Acts(Box::new(Act { deed, passive: false, other: None, manner: Vec::new() })))
}

pub(super) fn formation(node: Node<'_>) -> Option<Says> {
    Some(match node.last_term() {
        _ if node.has_term(Term::Or) => either_column(),
        Term::Line => state(State::Line),
        Term::Square => state(State::Square),
        Term::OpenOrder => state(State::OpenOrder),
        Term::AttackColumn => state(State::AttackColumn),
        Term::MarchColumn => state(State::MarchColumn),
        _ => either_column(),
    })
}

fn either_column() -> Says {
    Logic::Any(vec![state(State::AttackColumn), state(State::MarchColumn)])
}

pub(super) fn standing(node: Node<'_>) -> Option<Says> {
    Some(match node.first_term() {
        Term::Shaken => state(State::Shaken),
        Term::Unshaken => state(State::Shaken).negated_if(true),
        Term::Flanked => state(State::Flanked),
        Term::Garrison => state(State::Garrison),
        Term::Supported => Logic::Is(Predicate::Supported),
        Term::Unsupported => Logic::Is(Predicate::Supported).negated_if(true),
        _ => return None,
    })
}

impl Lowering<'_> {
    /// `is_active` tells "it charged" from "is charged" and "when charged".
    pub fn says(&self, node: Node<'_>, is_active: bool) -> Option<Says> {
        let (rule, span, is_negated) = (node.rule(), node.span(), node.has(Rule::negation));
        let each = |node: Node<'_>| {
            let parts = node.children().filter(|part| part.rule() != Rule::negation);
            parts.map(|part| self.says(part, is_active)).collect::<Option<Vec<_>>>()
        };
        let unit = |node: Node<'_>| self.unit_phrase(node.children().last()?).map(Box::new);
        Some(match rule {
            Rule::circumstance | Rule::circumstance_of_attack => Logic::Any(each(node)?),
            Rule::alternatives => distributed(Logic::Any(each(node)?)),
            Rule::negated | Rule::complement => Logic::All(each(node)?).negated_if(is_negated),
            Rule::relative => self.says(node.children().next()?, true)?,
            Rule::verb_phrases | Rule::clause_of_that => {
                self.list(node, Predicate::Mixed, |part| self.says(part, is_active))?
            }
            Rule::complements => {
                distributed(with_shared_scene(self.list(node, Predicate::Mixed, |part| self.says(part, is_active))?))
            }
            Rule::verb_phrase => self.verb_phrase(node, is_active)?,
            Rule::is_a => Logic::Is(Predicate::IsA(unit(node)?)).negated_if(is_negated),
            Rule::exception => Logic::Is(Predicate::IsA(unit(node)?)).negated_if(true),
            Rule::against => Logic::Is(Predicate::Against(unit(node)?)),
            Rule::took_option => self.category(node.child(Rule::category)?).negated_if(is_negated),
            Rule::own_rule => Logic::Is(Predicate::HasOwnRule),
            Rule::rule_names => Logic::Is(Predicate::HasRules(self.names(node)?)),
            Rule::rule_held => self.says(node.children().last()?, true)?.negated_if(node.has(Rule::without)),
            Rule::in_kind | Rule::by_fire => Logic::Any(
                node.terms().filter_map(Term::kind_of_attack).map(|kind| Logic::Is(Predicate::Kind(kind))).collect(),
            ),
            Rule::in_formation | Rule::bare_formation => {
                let names = node.children().filter(|part| part.rule() == Rule::formation_name);
                let cover = node.has(Rule::cover).then(|| Some(state(State::Cover)));
                Logic::Any(names.map(|name| formation(name)).chain(cover).collect::<Option<_>>()?)
                    .negated_if([Rule::out_of, Rule::except, Rule::but].iter().any(|&rule| node.has(rule)))
            }
            Rule::in_cover => {
                let formations = node.children().filter(|part| part.rule() == Rule::formation_name).map(formation);
                let cover = state(State::Cover).negated_if(node.has(Rule::out_of) || node.has(Rule::in_the_open));
                Logic::any([Some(cover)].into_iter().chain(formations).collect::<Option<_>>()?)
            }
            Rule::firing_position => state(State::Cover),
            Rule::state => self.state(node)?,
            Rule::distance => self.distance(node)?,
            Rule::arc => self.arc(node)?,
            Rule::testing => match noun(node.children().next()?)? {
                Noun::Quantity(test) => Logic::Is(Predicate::Testing(test)),
                _ => return None,
            },
            Rule::some_hits => Logic::Is(Predicate::AnyHit(span)),
            Rule::any_hit if node.has(Rule::victim) => self.hits_on(node)?,
            Rule::any_hit => Logic::all([Logic::Is(Predicate::AnyHit(span))].into_iter().chain(each(node)?).collect()),
            Rule::action | Rule::undergone => self.act(node, is_active)?,
            Rule::place => Logic::Is(Predicate::Place(self.open_words(node))),
            Rule::losses_held => Logic::Is(Predicate::HasLosses).negated_if(is_negated),
            Rule::result => {
                let against = node.has(Rule::unit_phrase).then(|| unit(node).map(Predicate::Against));
                let said = [Some(Predicate::Beaten(node.first_term() == Term::Beaten))].into_iter().chain(against);
                Logic::all(said.map(|said| said.map(Logic::Is)).collect::<Option<_>>()?)
            }
            Rule::in_brigade => Logic::Is(Predicate::InBrigadeOf(unit(node)?)),
            _ => return None,
        })
    }

    fn verb_phrase(&self, node: Node<'_>, is_active: bool) -> Option<Says> {
        let is_active = (is_active || node.has(Rule::have)) && !node.has(Rule::be);
        let negations = node.children().filter(|part| part.rule() == Rule::negation).count();
        let says = self.says(node.children().last()?, is_active)?;
        let says = if node.has(Rule::have) && !node.has(Rule::be) { says.expand(having) } else { says };
        Some(match (says, negations) {
            // "not shaken and in line" denies the first alone.
            (Logic::All(mut parts), 1)
                if parts.len() > 1
                    && self.source.slice(node.span()).words().any(|word| matches!(word.text, "and" | "but")) =>
            {
                let first = parts.remove(0).negated_if(true);
                Logic::All(std::iter::once(first).chain(parts).collect())
            }
            (says, _) => says.negated_if(negations % 2 == 1),
        })
    }

    /// "inflicts any hits on a garrison"
    fn hits_on(&self, node: Node<'_>) -> Option<Says> {
        let other = Some(self.unit_phrase(node.child(Rule::victim)?.children().next()?)?);
        let manner = node.children().filter(|part| part.rule() != Rule::victim).map(|part| self.says(part, true));
        let act = Act { deed: Deed::Attack(None), passive: false, other, manner: manner.collect::<Option<_>>()? };
        Some(Logic::Is(Predicate::Acts(Box::new(act))))
    }

    fn state(&self, node: Node<'_>) -> Option<Says> {
        let word = node.children().next()?;
        let says = if word.rule() == Rule::main { Logic::Is(Predicate::MainAttacker) } else { standing(word)? };
        let Some(by) = node.child(Rule::unit_phrase) else { return Some(says) };
        let is_any_number = node.child(Rule::number).is_none_or(|count| count.whole() == Some(1));
        let by = self.unit_phrase(by)?;
        Some(match word.first_term() {
            Term::Flanked => Logic::All(vec![says, Logic::Is(Predicate::Against(Box::new(by)))]),
            // A query says whether a unit is supported, but the players must judge by whom.
            _ if !by.facts.has_tests() && is_any_number => says,
            _ => Logic::Is(Predicate::Place(self.open_words(node))),
        })
    }

    pub fn distance(&self, node: Node<'_>) -> Option<Says> {
        let is_negated = node.has(Rule::negation);
        let (mut lengths, mut comparison, mut of) = (Vec::new(), Term::Between, None);
        for part in node.children() {
            match part.rule() {
                Rule::comparison => comparison = part.first_term(),
                Rule::beyond => comparison = Term::Over,
                Rule::or_more => comparison = Term::AtLeast,
                Rule::or_less => comparison = Term::Within,
                Rule::landmark => of = Some(Box::new(UnitPhrase { span: part.span(), ..self.described(part)? })),
                Rule::length => {
                    let number = part.children().next()?;
                    let ratio = number.number().filter(|ratio| ratio.over <= 9_999 * ratio.under)?;
                    let is_fraction = number.rule() == Rule::fraction;
                    lengths.push(if is_fraction {
                        Length::OfRange(ratio.over, ratio.under)
                    } else {
                        Length::Inches(Amount(ratio.over * 100 / ratio.under))
                    });
                }
                Rule::negation => {}
                _ => return None,
            }
        }
        let within = |length, inclusive| Logic::Is(Predicate::Within { length, inclusive, of: of.clone() });
        let says = match (comparison, &lengths[..]) {
            (Term::Between, &[near, far]) => Logic::All(vec![within(near, false).negated_if(true), within(far, true)]),
            (Term::Over, &[near, far]) => Logic::All(vec![within(near, true).negated_if(true), within(far, true)]),
            (Term::Within | Term::UpTo, &[length]) => within(length, true),
            (Term::Under, &[length]) => within(length, false),
            (Term::Over | Term::OutOf, &[length]) => within(length, true).negated_if(true),
            (Term::AtLeast, &[length]) => within(length, false).negated_if(true),
            _ => return None,
        };
        Some(says.negated_if(is_negated))
    }

    fn arc(&self, node: Node<'_>) -> Option<Says> {
        let (mut of, mut is_front, says_front) = (None, false, node.has_term(Term::Front));
        for part in node.children() {
            match part.rule() {
                Rule::out_of => is_front = !is_front,
                Rule::side => is_front ^= part.first_term() == Term::Front,
                Rule::owner => of = Some(Box::new(self.owner(part)?)),
                Rule::noun_group => of = Some(Box::new(self.noun_group(part)?)),
                _ => return None,
            }
        }
        Some(Logic::Is(Predicate::InFlank { of, says_front }).negated_if(is_front))
    }

    fn act(&self, node: Node<'_>, is_active: bool) -> Option<Says> {
        let (is_ordeal, names_agent) = (node.rule() == Rule::undergone, node.has_term(Term::By));
        let mut parts = node.children();
        let verb = parts.next()?;
        let deed = match verb.last_term() {
            Term::Charge | Term::Charging | Term::Charged => Deed::Charge,
            Term::Fight => Deed::Fight,
            Term::FightBack => Deed::FightBack,
            Term::Flanking => Deed::Outflank,
            Term::Defend => Deed::Defend,
            Term::Support | Term::Supporting => Deed::Support,
            _ => Deed::Attack(verb.terms().find_map(Term::kind_of_attack)),
        };
        let passive = is_ordeal
            && (names_agent
                || !is_active
                || !matches!(verb.first_term(), Term::Charged | Term::Attacked | Term::Hit | Term::FiredOn));
        let mut act = Act { deed, passive, other: None, manner: Vec::new() };
        for part in parts {
            match part.rule() {
                // It supports a friend, against an enemy.
                Rule::unit_phrase
                    if deed == Deed::Support
                        && node
                            .terms()
                            .take(node.tokens().len() - part.tokens().len())
                            .any(|term| term == Term::Against) =>
                {
                    act.manner.push(Logic::Is(Predicate::Against(Box::new(self.unit_phrase(part)?))));
                }
                Rule::unit_phrase => act.other = Some(self.unit_phrase(part)?),
                Rule::supported_attack => {
                    act.other = Some(self.noun_group(part.child(Rule::noun_group)?)?);
                    act.manner.extend(
                        part.terms().find_map(Term::kind_of_attack).map(|kind| Logic::Is(Predicate::Kind(kind))),
                    );
                }
                Rule::by_fire => act.manner.push(Logic::Is(Predicate::Kind(
                    part.terms().find_map(Term::kind_of_attack).unwrap_or(AttackKind::Fire),
                ))),
                _ => act.manner.push(self.says(part, is_active)?),
            }
        }
        Some(Logic::Is(Predicate::Acts(Box::new(act))))
    }
}

/// To have "a unit supporting" is to be supported, and not to be that unit.
fn having(said: &Predicate) -> Says {
    let supports = |said: &Predicate| matches!(said, Predicate::Acts(act) if act.deed == Deed::Support);
    let is_supporter = |unit: &UnitPhrase| {
        unit.facts.mentions_only(supports) && (unit.head == Head::Supporter || unit.facts.has_tests())
    };
    Logic::Is(match said {
        Predicate::IsA(unit) if is_supporter(unit) && unit.count.is_none_or(|count| count == 1) => Predicate::Supported,
        Predicate::IsA(unit) if unit.head == Head::Supporter || unit.facts.mentions(supports) => {
            Predicate::Place(OpenWords::table_top(unit.span))
        }
        other => other.clone(),
    })
}

/// "not shaken or in cover" denies both.
fn distributed(says: Says) -> Says {
    match says {
        Logic::Any(mut parts)
            if parts.len() > 1
                && matches!(parts[0], Logic::Not(_))
                && !parts[1..].iter().any(|part| matches!(part, Logic::Not(_))) =>
        {
            if let Logic::Not(first) = parts.remove(0) {
                parts.insert(0, *first);
            }
            Logic::Any(parts).negated_if(true)
        }
        other => other,
    }
}

/// What sets the scene at either end of "A or B" holds for both: "in column or in square within 6"", "firing from cover
/// or in open order".
fn with_shared_scene(says: Says) -> Says {
    let Logic::Any(mut choices) = says else { return says };
    let is_only = |says: &Says, wanted: fn(&Predicate) -> bool| says.mentions_only(wanted);
    let is_state = |says: &Says| is_only(says, |said| matches!(said, Predicate::State(_)));
    let mut shared = Vec::new();
    if let [earlier @ .., Logic::All(last)] = &mut choices[..]
        && earlier.iter().all(is_state)
        && last.first().is_some_and(is_state)
    {
        shared.extend(last.extract_if(1.., |says| {
            is_only(says, |said| matches!(said, Predicate::Within { .. } | Predicate::Kind(_)))
        }));
    }
    if let [Logic::All(first), later @ ..] = &mut choices[..]
        && let [Logic::Is(Predicate::Acts(act))] = &mut first[..]
        && later.iter().all(is_state)
        && let Some(state) = act.manner.pop_if(|manner| is_state(manner))
    {
        shared.extend(first.splice(.., [state]));
    }
    if shared.is_empty() {
        Logic::Any(choices)
    } else {
        Logic::All(shared.into_iter().chain([Logic::Any(choices)]).collect())
    }
}
