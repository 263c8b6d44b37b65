//! Whom a sentence speaks of.

use super::fault::{Fault, Lowered, Needed, require};
use super::scope::{Antecedent, Claim, Claims, Genre, Scope, Who, both, claim, fact};
use super::terms::attack_kind;
use super::tree::{Node, Rule};
use crate::logic::Logic;
use crate::model::{Category, Fact, Party, Test, without_unit};
use crate::source::{Name, text};
use crate::terms::{Arm, Role, State};

fn is_one_unit(rule: Rule) -> bool {
    use Rule::{attacker, brigade, it, opponent, supported, target, the_attacker, the_unit, they, this_unit};
    matches!(rule, it | they | this_unit | the_unit | target | attacker | the_attacker | opponent | supported | brigade)
}

fn ends_in_arm(stems: &[String]) -> Option<Arm> {
    Arm::named(stems.last()?)
}

impl Scope<'_> {
    /// Of a `who`. In the words for a buyer, the option's own name is a kind of troops like any other.
    pub fn who(&mut self, node: &Node<'_>, is_buyer: bool) -> Lowered<Who> {
        let first = node.each().next().needed()?;
        let is_card = self.genre == Genre::Card;
        let (party, when) = match first.rule {
            Rule::it | Rule::they if is_buyer => (Party::This, self.buyer.clone()),
            rule if is_one_unit(rule) => return self.one_unit(rule),
            Rule::player => (Party::This, Logic::ALWAYS),
            Rule::supporters => (Party::Supporter, Logic::ALWAYS),
            Rule::that_unit => return self.timing.as_ref().map(|timing| timing.unit.clone()).needed(),
            Rule::leader | Rule::army_leader => {
                require(self.genre == Genre::Option)?;
                (
                    Party::This,
                    fact(Party::This, if first.rule == Rule::leader { Fact::Leader } else { Fact::ArmyLeader }),
                )
            }
            Rule::friends => {
                let party = if is_card { Party::This } else { Party::Friend };
                (party, self.troops(first.get(Rule::troops).needed()?, party, false)?)
            }
            _ => {
                let troops = first.get(Rule::troops).unwrap_or(first);
                if let Some(attacking) = node.get(Rule::attacking) {
                    return self.attackers(troops, attacking);
                }
                let party = if first.rule == Rule::enemies { Party::Opponent } else { Party::This };
                // In a rule, "cavalry" may be this unit's own or its enemy's.
                match (self.genre, party) {
                    (Genre::Card, Party::Opponent)
                    | (Genre::ArmyRule | Genre::Option | Genre::Preface, Party::This) => {}
                    (Genre::Card, _) | (_, Party::Opponent) => self.doubt_if(true),
                    _ => self.only_proposed(Fault::NotStandard)?,
                }
                (party, self.troops(troops, party, party == Party::This && !is_buyer)?)
            }
        };
        let who = Who { party, when };
        let is_one = first.normal.split(' ').any(|word| word == "unit");
        let is_noted = !is_buyer && who != Who::THIS;
        self.antecedent = is_noted.then(|| Antecedent { who: who.clone(), is_one, is_unclear: false });
        self.last_named = party;
        Ok(who)
    }

    /// "Cavalry that attack this unit"
    fn attackers(&mut self, troops: &Node<'_>, attacking: &Node<'_>) -> Lowered<Who> {
        let mut when = vec![Logic::Is(Claim::Implies(Role::Target)), self.troops(troops, Party::Opponent, false)?];
        when.extend(attacking.pick(attack_kind).map(|kind| claim(Test::Attack(kind))));
        self.one_unit(attacking.those(is_one_unit).next().needed()?.rule)?;
        let who = Who { party: Party::Opponent, when: Logic::all(when) };
        self.antecedent = Some(Antecedent { who: who.clone(), is_one: false, is_unclear: true });
        Ok(who)
    }

    /// Whom "it" or "they" stands for, if that is the subject named last. The guesser's "it" is always this unit.
    fn referred_to(&mut self, written: Rule) -> Option<Who> {
        let Antecedent { who, is_one, is_unclear } = self.antecedent.clone()?;
        let fits = match written {
            Rule::they => true,
            Rule::it => is_one && !self.is_proposal && (is_unclear || who.party == Party::This),
            _ => false,
        };
        let is_overtaken = ![Party::This, who.party].contains(&self.last_named);
        if !fits || is_overtaken || self.subject.as_ref().is_some_and(|subject| *subject != who) {
            return None;
        }
        self.doubt_if(is_unclear);
        self.last_named = who.party;
        Some(who)
    }

    fn one_unit(&mut self, rule: Rule) -> Lowered<Who> {
        if let Some(who) = self.referred_to(rule) {
            return Ok(who);
        }
        let implying = |role| (Party::Opponent, Logic::Is(Claim::Implies(role)));
        let (party, when) = match rule {
            Rule::they if matches!(self.last_named, Party::Friend | Party::Supporter) => {
                (self.last_named, Logic::ALWAYS)
            }
            Rule::they => {
                self.doubt_if(self.has_named_others && !self.is_called_they);
                self.is_called_they = true;
                return self.pronoun();
            }
            Rule::it => return self.pronoun(),
            // After "an enemy unit", it is likely that one.
            Rule::the_unit if self.follows_enemy() => {
                self.doubt_if(true);
                return self.timing.as_ref().map(|timing| timing.unit.clone()).needed();
            }
            // After "when an enemy unit fires", it can only be the enemy's target.
            Rule::target if self.follows_enemy_attack() => {
                self.doubt_if(true);
                (Party::This, Logic::ALWAYS)
            }
            Rule::target => implying(Role::Attacker),
            Rule::attacker => implying(Role::Target),
            // As the subject of an effect, it may be this unit when it attacks.
            Rule::the_attacker if self.subject.is_none() => return Err(Fault::NotStandard),
            Rule::the_attacker => implying(Role::Target),
            Rule::opponent => (Party::Opponent, Logic::ALWAYS),
            Rule::supported => (Party::Supported, Logic::ALWAYS),
            Rule::brigade => (Party::Brigade, Logic::ALWAYS),
            _ => (Party::This, Logic::ALWAYS),
        };
        self.last_named = party;
        Ok(Who { party, when })
    }

    fn follows_enemy(&self) -> bool {
        self.timing.as_ref().is_some_and(|timing| timing.unit.party == Party::Opponent)
    }

    fn follows_enemy_attack(&self) -> bool {
        let is_target = |claim: &Claim| *claim == Claim::Test(Test::Role(Role::Target));
        self.follows_enemy() && self.timing.as_ref().is_some_and(|timing| timing.attack.mentions(is_target))
    }

    /// "It" is this unit, unless another has been named since.
    pub fn pronoun(&mut self) -> Lowered<Who> {
        if self.last_named != Party::This || (self.follows_enemy() && self.subject.is_none()) {
            self.only_proposed(Fault::NotStandard)?;
        }
        Ok(Who::THIS)
    }

    /// The subject of a verb, which an earlier clause may have given.
    pub fn doer(&mut self) -> Lowered<Who> {
        self.doubt_if(!self.subject_acts);
        self.subject.clone().map_or_else(|| self.pronoun(), Ok)
    }

    /// Whose are the values, rolls or losses in a node: those of the unit that it names, or else the subject's.
    pub fn owner(&mut self, node: &Node<'_>, needs_no_owner: bool) -> Lowered<Who> {
        let named = match node.those(|rule| rule == Rule::who || is_one_unit(rule)).next() {
            Some(named) if named.rule == Rule::who => self.who(named, false)?,
            Some(named) => self.one_unit(named.rule)?,
            None => {
                let is_plain = node.has(Rule::its)
                    || node.normal.contains("it suffers")
                    || needs_no_owner
                    || self.genre == Genre::Card;
                // A value needs its "its", though a roll or a loss may go without.
                self.doubt_if(!is_plain && (node.rule == Rule::values || !self.subject_acts));
                return match self.subject.clone() {
                    Some(subject) if self.subject_acts || subject.party == Party::This => Ok(subject),
                    _ => {
                        let written = if node.normal.starts_with("their ") { Rule::they } else { Rule::it };
                        self.referred_to(written).map_or_else(|| self.pronoun(), Ok)
                    }
                };
            }
        };
        // In "it halves the Fire value of its attacker", the "it" would have no job.
        self.doubt_if(self.subject_acts && self.subject.as_ref().is_some_and(|it| it.party != named.party));
        (self.subject, self.subject_acts) = (Some(named.clone()), false);
        Ok(named)
    }

    /// What `troops` say of a party. Where they `hold_item`, its name among their words says nothing more.
    pub fn troops(&mut self, node: &Node<'_>, party: Party, hold_item: bool) -> Lowered<Claims> {
        let wanted = self.kinds(node, party, hold_item)?;
        // In "infantry other than militia in line", it may be either that is in line.
        if node.get(Rule::except).is_some_and(|except| except.normal.contains(" in ")) {
            self.only_proposed(Fault::NotStandard)?;
        }
        let barred = node.get(Rule::except).map(|except| self.kinds(except, party, false)).transpose()?;
        Ok(both(wanted, barred.map_or(Logic::ALWAYS, |barred| barred.negated_if(true))))
    }

    fn kinds(&mut self, list: &Node<'_>, party: Party, hold_item: bool) -> Lowered<Claims> {
        let kinds: Vec<_> = list.all(Rule::kind).collect();
        let names: Vec<_> = kinds.iter().filter_map(|kind| kind.get(Rule::name)).map(|name| name.written).collect();
        require(!shares_words(&names, self))?;
        let each = kinds.into_iter().map(|kind| self.kind(kind, party, hold_item));
        Ok(Logic::any(each.collect::<Lowered<_>>()?))
    }

    pub fn kind(&mut self, node: &Node<'_>, party: Party, hold_item: bool) -> Lowered<Claims> {
        let mut facts = Vec::new();
        if let Some(name) = node.get(Rule::name) {
            let words: Vec<_> = text::words(name.written).collect();
            let own = without_unit(self.name.stems());
            let has_own = hold_item
                && ends_in_arm(own).is_none_or(|_| own.len() > 1)
                && text::stems(name.written).starts_with(own);
            let rest = words.get(if has_own { own.len() } else { 0 }..).unwrap_or_default().join(" ");
            if !rest.is_empty() {
                facts.push(self.category(&rest, node.normal.contains(" unit"))?);
            }
        }
        if let Some(with) = node.get(Rule::with_rule) {
            facts.extend(self.rules(with)?.into_iter().map(Fact::HasRule));
        }
        if let Some(with) = node.get(Rule::with_option) {
            let option = self.names.options(with.get(Rule::name).needed()?.written)?.pop().needed()?;
            facts.push(Fact::Category(Category {
                name: Name::new(&without_unit(option.stems()).join(" ")),
                known: true,
            }));
        }
        facts.extend(self.state_in(node)?.map(Fact::State));
        Ok(Logic::all(facts.into_iter().map(|said| fact(party, said)).collect()))
    }

    /// `is_surely_troops` says that the words can be nothing else, even if the sheet has no such troops.
    pub fn category(&mut self, written: &str, is_surely_troops: bool) -> Lowered<Fact> {
        let name = Name::new(&written.to_lowercase());
        // "It is square" is far more likely a slip for "in square" than a test of the Square rule.
        if self.names.sheet.vocabulary.state(written).is_some_and(State::takes_in) {
            require(is_surely_troops)?;
            self.only_proposed(Fault::NotStandard)?;
        }
        if self.may_be_an_arm(&name) {
            self.only_proposed(Fault::NotStandard)?;
        }
        let known = self.names.sheet.categories.knows(name.stems());
        if !known {
            let is_reported = self.genre == Genre::Option && is_surely_troops && name.stems().len() == 1;
            self.only_proposed(if is_reported {
                Fault::UnknownTroops(written.to_owned())
            } else {
                Fault::NotStandard
            })?;
        }
        Ok(Fact::Category(Category { name, known }))
    }

    /// "Foot" and "horse" are old words for two arms, and also words of names such as "Horse Artillery".
    fn may_be_an_arm(&self, name: &Name) -> bool {
        let is_unit = || self.names.sheet.chain().any(|link| !link.names_like(name.stems()).is_empty());
        matches!(name.key(), "foot" | "horse" | "guns" | "gun") && !is_unit()
    }
}

/// Whether one of a list may lend a word to another, as in "light and heavy cavalry" or "elite cavalry and infantry".
fn shares_words(names: &[&str], scope: &Scope<'_>) -> bool {
    let [first, .., last] = names else { return false };
    let (first_stems, last_stems) = (text::stems(first), text::stems(last));
    let Some(arm) = ends_in_arm(&last_stems) else { return false };
    let categories = &scope.names.sheet.categories;
    match ends_in_arm(&first_stems) {
        None => last_stems.len() > 1 && categories.is_phrase(&format!("{first} {}", arm.name())),
        Some(_) => first_stems.len() > 1 && last_stems.len() == 1 && !categories.is_phrase(first),
    }
}
