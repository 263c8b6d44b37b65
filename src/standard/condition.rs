//! When an effect holds.

use super::fault::{Fault, Lowered, Needed, require};
use super::names::is_fire_mode;
use super::scope::{Claim, Claims, Scope, Who, both, claim, fact};
use super::terms::attack_kind;
use super::tree::{Node, Rule};
use crate::logic::Logic;
use crate::model::{Category, Fact, Party, Test};
use crate::source::{Name, text};
use crate::terms::{Faces, Length, Role, State};

impl Scope<'_> {
    /// Those of a node's `conditions`, if it has any.
    pub fn conditions(&mut self, node: &Node<'_>) -> Lowered<Claims> {
        let (mut all, mut follows_unless, mut follows_or_if) = (Vec::new(), false, false);
        for group in node.get(Rule::conditions).into_iter().flat_map(Node::each) {
            // In "unless it is shaken if it is in cover", the "if" may belong to the exception.
            // After "or if", a further condition may be for that case alone.
            self.doubt_if(follows_unless || follows_or_if);
            follows_or_if = group.normal.contains(" or if ");
            follows_unless = group.rule == Rule::unless;
            all.push(match self.state_in(group)? {
                Some(state) => fact(self.pronoun()?.party, Fact::State(state)),
                None => self.claims(group)?.negated_if(follows_unless),
            });
            // With no "it", the words may be about whichever unit the effect falls on.
            self.doubt_if(
                group.rule == Rule::while_in && self.subject.as_ref().is_some_and(|it| it.party != Party::This),
            );
        }
        Ok(Logic::all(all))
    }

    /// Those of a node's `claims`.
    pub fn claims(&mut self, node: &Node<'_>) -> Lowered<Claims> {
        self.claim(node.get(Rule::claims).needed()?, &mut None)
    }

    /// `subject` is that of the claim before, which this one may leave out.
    fn claim(&mut self, node: &Node<'_>, subject: &mut Option<Who>) -> Lowered<Claims> {
        Ok(match node.rule {
            Rule::claims => {
                let is_joiner = |rule| matches!(rule, Rule::and | Rule::or);
                let joiners: Vec<_> = node.those(is_joiner).map(|joiner| joiner.rule).collect();
                require(joiners.iter().all(|&joiner| joiner == joiners[0]))?;
                let nodes: Vec<_> = node.those(|rule| !is_joiner(rule)).collect();
                let parts = nodes.iter().map(|part| self.claim(part, subject)).collect::<Lowered<_>>()?;
                self.joined(&nodes, parts, joiners.first() == Some(&Rule::or))?
            }
            Rule::denied => self.claim(node.each().next().needed()?, &mut None)?.negated_if(true),
            Rule::confirmed => claim(Test::Judged(own_words(node)?)),
            Rule::rolled => {
                let sides = node.count()?;
                require((2..=Faces::MOST_SIDES).contains(&sides))?;
                require(self.roll.as_ref().is_none_or(|(rolled, _)| *rolled == sides))?;
                claim(Test::Rolled { sides, faces: node.faces(sides)? })
            }
            Rule::range_to => {
                let target = self.who(node, false)?;
                both(target.when, claim(Test::Within { length: length(node)?, inclusive: true }))
            }
            Rule::in_brigade => self.in_brigade(node)?,
            Rule::either => {
                let units = node.all(Rule::who).map(|who| self.unit(who)).collect::<Lowered<Vec<_>>>()?;
                Logic::any(units.iter().map(|who| self.predicate(node, who)).collect::<Lowered<_>>()?)
            }
            _ => {
                if let Some(who) = node.get(Rule::who) {
                    *subject = Some(self.unit(who)?);
                }
                self.predicate(node, subject.as_ref().needed()?)?
            }
        })
    }

    /// The "not" of "it did not charge or fire" is for both verbs.
    fn joined(&mut self, nodes: &[&Node<'_>], mut parts: Vec<Claims>, is_any: bool) -> Lowered<Claims> {
        let has_words = |node: &Node<'_>, wanted: &[&str]| wanted.iter().any(|words| node.normal.contains(words));
        let is_bare_verb = |node: &&Node<'_>| {
            let first = node.normal.split(' ').next().unwrap_or_default();
            let has_tense = first.ends_with('s') || matches!(first, "are" | "do" | "did" | "charged" | "made");
            node.rule == Rule::said && !node.has(Rule::who) && !has_tense
        };
        for pair in nodes.windows(2) {
            // In "it has no losses or supports", the last word is no verb.
            require(!(has_words(pair[0], &["has ", "have "]) && pair[1].normal == "supports "))?;
        }
        if let [first, rest @ ..] = nodes
            && has_words(first, &["did not ", "does not ", "do not "])
            && rest.iter().any(is_bare_verb)
        {
            require(is_any && rest.iter().all(is_bare_verb))?;
            self.doubt_if(true);
            parts[1..].iter_mut().for_each(|part| *part = part.clone().negated_if(true));
            return Ok(Logic::all(parts));
        }
        Ok(if is_any { Logic::any(parts) } else { Logic::all(parts) })
    }

    /// One that a condition can be about.
    fn unit(&mut self, node: &Node<'_>) -> Lowered<Who> {
        let who = self.who(node, false)?;
        let is_one = !node.those(|rule| matches!(rule, Rule::troops | Rule::friends | Rule::enemies)).any(|_| true);
        // What the subject's own words say of it is no part of a condition on it.
        let is_referred_to = self.antecedent.as_ref().is_some_and(|it| it.who == who);
        let who = if is_referred_to { Who { when: Logic::ALWAYS, ..who } } else { who };
        let is_subject = self.subject.as_ref().is_some_and(|subject| subject.party == who.party);
        require(match who.party {
            Party::This | Party::Opponent | Party::Supported => is_one,
            Party::Friend | Party::Supporter => is_subject,
            Party::Brigade => false,
        })?;
        Ok(who)
    }

    fn in_brigade(&mut self, node: &Node<'_>) -> Lowered<Claims> {
        let every = node.has(Rule::every) || !node.has(Rule::any);
        match self.predicate(node, &Who::THIS)?.expand(|claim| Logic::Is(claim.clone())) {
            Logic::Is(Claim::Test(Test::Is(Party::This, fact))) => Ok(claim(Test::Brigade { every, fact })),
            _ => Err(Fault::NotStandard),
        }
    }

    /// A node's `predicate`, said of someone.
    pub fn predicate(&mut self, parent: &Node<'_>, who: &Who) -> Lowered<Claims> {
        let whole = parent.get(Rule::predicate).needed()?;
        let node = whole.those(|rule| rule != Rule::not).next().needed()?;
        let (party, is_negated) = (who.party, whole.has(Rule::not) || node.has(Rule::not));
        let has = |said: Fact| fact(party, said);
        let said = match node.rule {
            Rule::being => {
                let attributes = node.those(|rule| rule != Rule::not).map(|it| self.attribute(it, party));
                Logic::any(attributes.collect::<Lowered<_>>()?)
            }
            Rule::charged | Rule::fights_back => has(Fact::State(self.state(node)?)),
            Rule::fights | Rule::fires => {
                both(claim(Test::Attack(attack_kind(node.rule).needed()?)), role(party, Role::Attacker)?)
            }
            Rule::lends => both(
                has(Fact::Supporting),
                node.pick(attack_kind).map_or(Logic::ALWAYS, |kind| claim(Test::Attack(kind))),
            ),
            Rule::has_losses if node.has(Rule::any) => has(Fact::Losses(1)),
            Rule::has_losses if node.has(Rule::no) => has(Fact::Losses(1)).negated_if(true),
            Rule::has_losses if node.has(Rule::at_most) => has(Fact::Losses(node.count()? + 1)).negated_if(true),
            Rule::has_losses if node.has(Rule::at_least) || node.has(Rule::or_more) => {
                has(Fact::Losses(positive(node)?))
            }
            Rule::has_supports if node.has(Rule::no) => has(Fact::Supports(1)).negated_if(true),
            Rule::has_supports if node.has(Rule::at_most) => has(Fact::Supports(node.count()? + 1)).negated_if(true),
            Rule::has_supports if node.has(Rule::at_least) => has(Fact::Supports(positive(node)?)),
            Rule::has_this_rule => has(Fact::HasOwnRule),
            Rule::has_rule => {
                let rules: Vec<_> = self.rules(node)?.into_iter().map(|rule| has(Fact::HasRule(rule))).collect();
                let joins_with = |word: &str| rules.len() > 1 && node.normal.contains(word);
                require(!(joins_with(" or ") && joins_with(" and ")))?;
                if joins_with(" or ") { Logic::any(rules) } else { Logic::all(rules) }
            }
            Rule::scores => has(Fact::Hits(positive(node)?)),
            Rule::targeted => self.targeted(node, party)?,
            Rule::loses => {
                let attacker = node.get(Rule::targeted).map(|it| self.targeted(it, party)).transpose()?;
                both(has(Fact::Beaten), attacker.unwrap_or(Logic::ALWAYS))
            }
            Rule::wins => fact(other(party)?, Fact::Beaten),
            Rule::takes_test => {
                Logic::any(self.quantities(node)?.into_iter().map(|it| has(Fact::Testing(it))).collect())
            }
            Rule::chooses if party == Party::This => claim(Test::Chosen),
            Rule::takes_step if party == Party::This => {
                claim(Test::Step(Name::new(node.get(Rule::step_name).needed()?.written)))
            }
            _ => return Err(Fault::NotStandard),
        };
        Ok(both(who.when.clone(), said.negated_if(is_negated)))
    }

    /// "Is the target of a cavalry unit that is not shaken"
    fn targeted(&mut self, node: &Node<'_>, party: Party) -> Lowered<Claims> {
        let attacker = Who { party: other(party)?, when: Logic::ALWAYS };
        let mut all =
            vec![role(party, Role::Target)?, self.kind(node.get(Rule::kind).needed()?, attacker.party, false)?];
        all.extend(node.has(Rule::predicate).then(|| self.predicate(node, &attacker)).transpose()?);
        self.last_named = attacker.party;
        Ok(Logic::all(all))
    }

    /// What follows "is".
    pub fn attribute(&mut self, node: &Node<'_>, party: Party) -> Lowered<Claims> {
        let name = || node.get(Rule::name).map(|name| name.written).needed();
        Ok(match node.rule {
            Rule::in_melee | Rule::in_fire => claim(Test::Attack(attack_kind(node.rule).needed()?)),
            Rule::distance if party == Party::Opponent => {
                let (inclusive, is_further) = node.pick(comparison).needed()?;
                claim(Test::Within { length: length(node)?, inclusive }).negated_if(is_further)
            }
            Rule::front_arc if party == Party::Opponent => {
                fact(Party::This, Fact::State(State::Flanked)).negated_if(true)
            }
            Rule::supporting => fact(party, Fact::Supporting),
            Rule::main_attacker => both(role(party, Role::Attacker)?, fact(party, Fact::Supporting).negated_if(true)),
            Rule::is_supported => fact(party, Fact::Supports(1)),
            Rule::is_attacking => role(party, Role::Attacker)?,
            Rule::is_attacked => role(party, Role::Target)?,
            Rule::leader => fact(party, Fact::Leader),
            Rule::army_leader => fact(party, Fact::ArmyLeader),
            Rule::firing if party == Party::This => {
                let mode = name()?;
                let own = self.fire_modes.iter().find(|(effect, _)| is_fire_mode(effect, mode));
                let when = own.map(|(_, when)| when.clone()).or_else(|| self.names.fire_mode(mode)).needed()?;
                when.expand(|test| claim(test.clone()))
            }
            Rule::called => {
                let name = Name::new(&name()?.to_lowercase());
                let known = self.names.sheet.categories.knows(name.stems());
                fact(party, Fact::Category(Category { name, known }))
            }
            Rule::name => match self.adjective(node.written, party) {
                Some(state) => state,
                None => fact(party, self.category(node.written, false)?),
            },
            _ => fact(party, Fact::State(self.state(node)?)),
        })
    }
}

/// The text in the brackets of "the players confirm" or "the players apply".
pub fn own_words(node: &Node<'_>) -> Lowered<String> {
    node.get(Rule::own_words).needed()?;
    // Taken from the brackets themselves, so that a first article is kept.
    let (_, rest) = node.written.split_once('(').needed()?;
    Ok(text::tidy(rest.strip_suffix(')').needed()?))
}

/// Whether the distance itself is near enough, and whether the test is of being further.
fn comparison(rule: Rule) -> Option<(bool, bool)> {
    match rule {
        Rule::within => Some((true, false)),
        Rule::beyond => Some((true, true)),
        Rule::closer => Some((false, false)),
        Rule::at_least => Some((false, true)),
        _ => None,
    }
}

fn length(parent: &Node<'_>) -> Lowered<Length> {
    let node = parent.get(Rule::length).needed()?;
    match node.fraction()? {
        Some((over, under)) => Ok(Length::OfRange(over, under)),
        None => node.get(Rule::inches).needed().and(node.number()).map(Length::Inches),
    }
}

fn positive(node: &Node<'_>) -> Lowered<u32> {
    Some(node.count()?).filter(|&count| count > 0).needed()
}

pub fn other(party: Party) -> Lowered<Party> {
    match party {
        Party::This => Ok(Party::Opponent),
        Party::Opponent => Ok(Party::This),
        _ => Err(Fault::NotStandard),
    }
}

/// That a party has a role in the attack.
pub fn role(party: Party, role: Role) -> Lowered<Claims> {
    Ok(claim(Test::Role(if other(party)? == Party::Opponent { role } else { role.other() })))
}
