//! Lowers the phrases that name units.

use super::lower::Lowering;
use super::matcher::Rule;
use super::node::Node;
use super::predicate::{act, formation, standing};
use crate::logic::Logic;
use crate::syntax::english::ast::{Deed, Head, Predicate, Says, Subject, UnitPhrase};
use crate::syntax::english::lex::Term;
use crate::terms::{Arm, AttackKind, State};

impl Lowering<'_> {
    /// "infantry in square or artillery"
    pub fn unit_phrase(&self, node: Node<'_>) -> Option<UnitPhrase> {
        let span = node.span();
        if let Some(only) = node.only_child() {
            return Some(UnitPhrase { span, ..self.described(only)? });
        }
        let choices = node.children().map(|described| self.described(described)).collect::<Option<Vec<_>>>()?;
        let head =
            choices.iter().map(|choice| choice.head).find(|&head| head != Head::Unsided).unwrap_or(Head::Unsided);
        choices
            .iter()
            .all(|choice| choice.head == head || choice.head == Head::Unsided || head != Head::This)
            .then_some(())?;
        let (count, is_singular) = choices.first().map(|first| (first.count, first.is_singular))?;
        Some(UnitPhrase {
            head,
            count,
            is_singular,
            span,
            facts: Logic::any(choices.into_iter().map(|choice| choice.facts).collect()),
        })
    }

    pub fn described(&self, node: Node<'_>) -> Option<UnitPhrase> {
        if let Some(only) = node.only_child() {
            return self.noun_group(only);
        }
        let mut parts = node.children();
        let mut unit = self.noun_group(parts.next()?)?;
        let mut facts = vec![unit.facts];
        for part in parts {
            match part.rule() {
                Rule::own_rule => unit.head = Head::This,
                // It is a phrase of the clause, and says nothing of the unit.
                Rule::counted_in => {}
                _ => facts.push(self.says(part, false)?),
            }
        }
        Some(UnitPhrase { facts: Logic::all(facts), ..unit })
    }

    /// Whose a quantity or an arc is: "its", "the target's", "enemy".
    pub fn owner(&self, node: Node<'_>) -> Option<UnitPhrase> {
        let span = node.span();
        let plain =
            |head| Some(UnitPhrase { head, count: None, is_singular: head == Head::It, facts: Logic::ALWAYS, span });
        match (node.children().next(), node.first_term()) {
            (Some(group), _) if group.rule() == Rule::noun_group => self.noun_group(group),
            (_, Term::Its) => plain(Head::It),
            (_, Term::Their) => plain(Head::They),
            (allegiance, _) => {
                let head = allegiance.map_or(Head::Unsided, |word| {
                    if word.first_term() == Term::Enemy { Head::Enemy } else { Head::Friend }
                });
                let arm = node.terms().find_map(Term::arm).map(|arm| Predicate::Category {
                    words: arm.name().to_owned(),
                    shared_arm: None,
                    written: self.open_words(node),
                });
                Some(UnitPhrase { facts: arm.map_or(Logic::ALWAYS, Logic::Is), ..plain(head)? })
            }
        }
    }

    pub fn noun_group(&self, node: Node<'_>) -> Option<UnitPhrase> {
        let span = node.span();
        let names_one = matches!(
            node.last_term(),
            Term::Unit | Term::Attacker | Term::Target | Term::Enemy | Term::It | Term::Anyone
        ) || node.first_term() == Term::A;
        let written = self.source.slice(span);
        let is_this = written.words().next().is_some_and(|first| first.text.eq_ignore_ascii_case("this"))
            && !node.has_term(Term::Men);
        let is_singular = is_this || (names_one && !written.text.ends_with(['s', 'S']));
        let (mut head, mut count, mut facts) = (Head::Unsided, None, Vec::new());
        for part in node.children() {
            match (part.rule(), part.first_term()) {
                (Rule::pronoun, Term::It) => head = Head::It,
                (Rule::pronoun, _) => head = Head::They,
                (Rule::this_unit, _) => head = Head::This,
                (Rule::supported_unit, _) => head = Head::Supported,
                (Rule::number, _) => count = Some(part.whole()?),
                (Rule::allegiance, Term::Enemy) => head = Head::Enemy,
                (Rule::allegiance, _) => head = if head == Head::Supporter { head } else { Head::Friend },
                (Rule::head, Term::Attacker) => head = Head::Attacker,
                (Rule::head, Term::Target) => {
                    head = Head::Target;
                    facts.extend(
                        part.terms().find_map(Term::kind_of_attack).map(|kind| Logic::Is(Predicate::Kind(kind))),
                    );
                }
                (Rule::head, Term::Brigade) if head == Head::Enemy => return None,
                (Rule::head, Term::Brigade) => head = Head::Brigade,
                (Rule::head, Term::Weapon) => facts.push(self.category(part)),
                // "The battery" is this one.
                (Rule::head, _) if is_singular && node.first_term() == Term::The => {}
                (Rule::head, _) => {
                    facts.extend(self.implied_arm(part).map(|arm| Logic::Is(Predicate::ImpliedArm(arm))))
                }
                (Rule::traits, Term::Attacking) if part.terms().count() == 1 => {
                    head = if head == Head::Enemy { head } else { Head::Attacker }
                }
                (Rule::traits, Term::Defend) if part.terms().count() == 1 => head = Head::Target,
                (Rule::traits, Term::Supporting) if head != Head::Enemy => head = Head::Supporter,
                (Rule::traits | Rule::kinds, _) => facts.push(self.attributes(part)?),
                _ => return None,
            }
        }
        Some(UnitPhrase { head, count, is_singular, facts: Logic::all(facts), span })
    }

    fn implied_arm(&self, head: Node<'_>) -> Option<Arm> {
        let written = self.source.slice(head.span()).text;
        let is_one_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(written));
        let is_artillery = is_one_of(&["battery", "batteries", "gunners"]).then_some(Arm::Artillery);
        is_artillery.or(is_one_of(&["squadron", "squadrons", "horsemen", "riders", "troopers"]).then_some(Arm::Cavalry))
    }

    pub fn category(&self, node: Node<'_>) -> Says {
        let mut words = String::new();
        for token in node.tokens() {
            let written = || self.source.slice(token.span).tidy().to_lowercase();
            let is_guns = token.term == Term::Weapon && matches!(&*written(), "guns" | "cannon" | "cannons");
            if !words.is_empty() && token.term != Term::ApostropheS {
                words.push(' ');
            }
            match token.term.arm().or(is_guns.then_some(Arm::Artillery)) {
                Some(arm) => words.push_str(arm.name()),
                None => words.push_str(&written()),
            }
        }
        // "Unlimbered" is "not limbered".
        let written = self.open_words(node);
        let opposite = words.strip_prefix("un").filter(|_| written.subject == Subject::TableTop).map(str::to_owned);
        let is_negated = opposite.is_some();
        Logic::Is(Predicate::Category { words: opposite.unwrap_or(words), shared_arm: None, written })
            .negated_if(is_negated)
    }

    /// "shaken or flanked", "light and heavy cavalry"
    fn attributes(&self, list: Node<'_>) -> Option<Says> {
        let last_arm =
            list.children().last().filter(|last| last.tokens().len() > 1).and_then(|last| last.last_term().arm());
        let mut attributes = list.children().map(|kind| self.attribute(kind)).collect::<Option<Vec<_>>>()?;
        for attribute in &mut attributes {
            if let Logic::Is(Predicate::Category { shared_arm, .. }) = attribute {
                *shared_arm = last_arm;
            }
        }
        Some(Logic::any(attributes))
    }

    /// "shaken", "charging", "non-militia", "light cavalry"
    fn attribute(&self, node: Node<'_>) -> Option<Says> {
        let (is_negated, word) = (node.first_term() == Term::Non, node.last_term());
        let says = match node.children().find(|part| part.rule() != Rule::non) {
            Some(part) => match part.rule() {
                Rule::category => self.category(part),
                Rule::standing => standing(part)?,
                Rule::garrison => Logic::Is(Predicate::State(State::Garrison)),
                Rule::formation_name => formation(part)?,
                _ => return None,
            },
            None if word == Term::Formed => Logic::Is(Predicate::State(State::OpenOrder)).negated_if(true),
            None => act(match word {
                Term::Charging => Deed::Charge,
                Term::Flanking => Deed::Outflank,
                Term::Attacking => Deed::Attack(None),
                Term::Firing => Deed::Attack(Some(AttackKind::Fire)),
                _ => return None,
            }),
        };
        Some(says.negated_if(is_negated))
    }
}
