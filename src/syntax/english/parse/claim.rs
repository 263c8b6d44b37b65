//! Lowers a condition to its claims: whom each is about, and how they are joined.

use super::lower::Lowering;
use super::matcher::Rule;
use super::node::Node;
use super::predicate::act;
use crate::logic::Logic;
use crate::source::Span;
use crate::syntax::english::ast::{Act, Claim, Claims, Deed, Head, OpenWords, Predicate, Subject, UnitPhrase};
use crate::syntax::english::lex::Term;

impl Lowering<'_> {
    /// A list joined all by "and" or all by "or". One that mixes them is `mixed`.
    pub fn list<T>(
        &self,
        node: Node<'_>,
        mixed: fn(Span) -> T,
        mut item: impl FnMut(Node<'_>) -> Option<Logic<T>>,
    ) -> Option<Logic<T>> {
        if let Some(only) = node.only_child() {
            return item(only);
        }
        let (is_all, is_any) = (node.has(Rule::and) || node.has(Rule::but), node.has(Rule::or));
        if is_all && is_any {
            return Some(Logic::Is(mixed(node.span())));
        }
        let items = node.children().filter(|part| !matches!(part.rule(), Rule::and | Rule::or | Rule::but));
        let mut items = items.map(&mut item).collect::<Option<Vec<_>>>()?;
        if items.len() == 1 { items.pop() } else { Some(if is_any { Logic::Any(items) } else { Logic::All(items) }) }
    }

    pub fn condition(&self, node: Node<'_>) -> Option<Claims> {
        let (is_negated, span) = (node.first_term() != Term::If, node.span());
        let body = node.children().last()?;
        let claims = match body.rule() {
            Rule::claims => self.claims(body)?,
            _ => Logic::Is(Claim::About { subjects: None, says: self.says(body, false)?, span }),
        };
        Some(claims.negated_if(is_negated))
    }

    pub fn claims(&self, node: Node<'_>) -> Option<Claims> {
        let (rule, span) = (node.rule(), node.span());
        if rule == Rule::claims {
            return self.list(node, Claim::Mixed, |claim| self.claims(claim));
        }
        let (is_negated, mut parts) = (node.has(Rule::negation), node.children());
        Some(Logic::Is(match rule {
            Rule::judged => Claim::Judged(self.open_words(node)),
            Rule::test_went => Claim::Judged(OpenWords::table_top(span)),
            Rule::confirmed => Claim::Judged(OpenWords::table_top(node.inside_brackets()?)),
            Rule::attack_is => return Some(self.attack_is(node)?.negated_if(is_negated)),
            Rule::chooses => return Some(Logic::Is(Claim::Chosen).negated_if(is_negated)),
            Rule::denial | Rule::neither => return Some(self.claims(parts.next()?)?.negated_if(true)),
            Rule::about => {
                let subjects =
                    node.child(Rule::subjects).map_or(Some(None), |subjects| self.subjects(subjects).map(Some))?;
                let said = parts
                    .filter(|part| part.rule() == Rule::verb_phrases)
                    .map(|part| self.says(part, subjects.is_some()));
                let says = Logic::all(said.collect::<Option<_>>()?);
                if says.mentions(acts_on_terrain) {
                    Claim::Judged(self.open_words(node))
                } else {
                    Claim::About { says, subjects, span }
                }
            }
            Rule::brigade_wide => {
                Claim::Brigade { every: node.first_term() != Term::Any, says: self.says(parts.last()?, true)?, span }
            }
            Rule::die_shows => Claim::DieShows { sides: parts.next()?.whole()?, faces: self.figure(node)? },
            Rule::distance_is => {
                Claim::About { subjects: None, says: self.distance(parts.last()?)?.negated_if(is_negated), span }
            }
            _ => return None,
        }))
    }

    /// Said of the attacker if it is named, or else of the target.
    fn attack_is(&self, node: Node<'_>) -> Option<Claims> {
        let span = node.span();
        let is_support = node.children().next().is_some_and(|noun| noun.first_term() == Term::Support);
        let (mut kind, mut is_charge, mut agent, mut target, mut manner) = (None, false, None, None, Vec::new());
        for part in node.children() {
            match part.rule() {
                Rule::attack_noun | Rule::by_fire => {
                    is_charge |= part.first_term() == Term::Charge;
                    kind = kind.or(part.terms().find_map(Term::kind_of_attack));
                }
                Rule::agent => agent = Some(self.unit_phrase(part.children().next()?)?),
                Rule::owner => agent = Some(self.owner(part)?),
                Rule::against | Rule::recipient | Rule::victim => {
                    target = Some(self.unit_phrase(part.children().next()?)?)
                }
                Rule::negation => {}
                _ => manner.push(self.says(part, true)?),
            }
        }
        // "made by a unit that has this rule"
        if let Some(unit) = agent.as_mut().filter(|unit| {
            unit.head == Head::Unsided
                && unit.facts.tests().iter().any(|test| matches!(test, (Predicate::HasOwnRule, false)))
        }) {
            unit.head = Head::This;
        }
        manner.extend(kind.filter(|_| is_support).map(|kind| Logic::Is(Predicate::Kind(kind))));
        let deed = if is_support {
            Deed::Support
        } else if is_charge {
            Deed::Charge
        } else {
            Deed::Attack(kind)
        };
        let (subject, says) = match (agent, target) {
            // "support is lent to this unit by any other"
            (agent, Some(target))
                if is_support
                    && target.head == Head::This
                    && agent.as_ref().is_none_or(|any| !any.facts.has_tests()) =>
            {
                (Some(target), Logic::All([Logic::Is(Predicate::Supported)].into_iter().chain(manner).collect()))
            }
            (Some(agent), other) => {
                (Some(agent), Logic::Is(Predicate::Acts(Box::new(Act { deed, passive: false, other, manner }))))
            }
            (None, Some(target)) => {
                (Some(target), Logic::Is(Predicate::Acts(Box::new(Act { deed, passive: true, other: None, manner }))))
            }
            (None, None) if is_charge && node.has(Rule::in_formation) => {
                (None, Logic::All([act(deed)].into_iter().chain(manner).collect()))
            }
            (None, None) if is_charge || is_support => return Some(Logic::Is(Claim::Judged(self.open_words(node)))),
            (None, None) => (
                None,
                Logic::All(manner.into_iter().chain(kind.map(|kind| Logic::Is(Predicate::Kind(kind)))).collect()),
            ),
        };
        Some(Logic::Is(Claim::About { subjects: subject.map(Logic::Is), says, span }))
    }

    fn subjects(&self, node: Node<'_>) -> Option<Logic<UnitPhrase>> {
        let (is_any, mut units) = (node.has(Rule::or), Vec::new());
        for part in node.children() {
            match part.rule() {
                Rule::noun_group => units.push(self.noun_group(part)?),

                Rule::in_formation | Rule::in_cover => {
                    let unit: &mut UnitPhrase = units.last_mut()?;
                    unit.facts = Logic::all(vec![unit.facts.clone(), self.says(part, false)?]);
                }
                Rule::own_rule => units.last_mut()?.head = Head::This,
                Rule::and | Rule::or => {}
                _ => return None,
            }
        }
        let units = units.into_iter().map(Logic::Is).collect();
        Some(if is_any { Logic::Any(units) } else { Logic::All(units) })
    }
}

/// "defends a village"
fn acts_on_terrain(said: &Predicate) -> bool {
    let is_terrain =
        |fact: &Predicate| matches!(fact, Predicate::Category { written, .. } if written.subject == Subject::TableTop);
    let is_place = |unit: &UnitPhrase| {
        unit.head == Head::Unsided && unit.facts.has_tests() && unit.facts.mentions_only(is_terrain)
    };
    matches!(said, Predicate::Acts(act) if act.other.as_ref().is_some_and(is_place))
}
