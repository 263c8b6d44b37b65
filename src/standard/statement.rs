//! One sentence of effects: its clauses, and the conditions that hold for them.

use super::fault::{Fault, Lowered, Needed, require};
use super::option::names_buyer;
use super::scope::{Claim, Claims, Genre, Part, Scope, Who, both, claim};
use super::terms::attack_kind;
use super::tree::{Node, Rule};
use super::values::{bound, may_be_per_loss};
use crate::logic::Logic;
use crate::model::{Change, Effect, Party, Test, Uses};
use crate::terms::{AttackKind, Role};

pub struct Statement {
    pub parts: Vec<Part>,
    /// What holds for all of them, and what an "otherwise" would deny.
    pub when: Claims,
    /// The kind of attack that its last effect is narrowed to.
    pub kind: Option<AttackKind>,
    pub uses: Uses,
    pub has_one_effect: bool,
}

/// The words that may follow an effect.
fn is_narrowing(rule: Rule) -> bool {
    use Rule::{against, all_battle, attacks, bound, in_fire, in_melee, this_phase};
    matches!(rule, in_melee | in_fire | against | attacks | bound | all_battle | this_phase)
}

impl Scope<'_> {
    pub fn statement(&mut self, node: &Node<'_>) -> Lowered<Statement> {
        let uses = node.pick(|rule| match rule {
            Rule::once_per_battle => Some(Uses::OncePerBattle),
            Rule::once_per_turn => Some(Uses::OncePerTurn),
            _ => None,
        });
        let opening = node.get(Rule::opening).map_or(Ok(Logic::ALWAYS), |opening| self.circumstances(opening))?;
        let when = both(self.result(node)?, opening);
        let mut statement =
            Statement { parts: Vec::new(), when, kind: None, uses: uses.unwrap_or_default(), has_one_effect: true };
        let clauses: Vec<_> = node.all(Rule::clause).collect();
        for clause in &clauses {
            self.clause(clause, &mut statement, clauses.len() == 1)?;
        }
        statement.has_one_effect &= clauses.len() == 1;
        let trailing = self.conditions(node)?;
        // A condition at the end may be of the last clause alone. After "but", it nearly always is.
        if node.all(Rule::but).count() > 0 && !trailing.is_always() {
            return Err(Fault::NotStandard);
        }
        self.doubt_if(clauses.len() > 1 && !trailing.is_always());
        statement.when = both(statement.when, trailing);
        Ok(statement)
    }

    /// A node's "on a 5+".
    pub fn result(&mut self, parent: &Node<'_>) -> Lowered<Claims> {
        let Some(node) = parent.get(Rule::result) else { return Ok(Logic::ALWAYS) };
        self.doubt_if(self.roll.is_none());
        let sides = self.roll.as_ref().map_or(6, |(sides, _)| *sides);
        Ok(claim(Test::Rolled { sides, faces: node.faces(sides)? }))
    }

    /// A node's kind of attack, its "against" and its conditions.
    pub fn circumstances(&mut self, node: &Node<'_>) -> Lowered<Claims> {
        let kind = node.pick(attack_kind).map_or(Logic::ALWAYS, |kind| claim(Test::Attack(kind)));
        Ok(Logic::all(vec![kind, self.against(node)?, self.conditions(node)?]))
    }

    fn against(&mut self, parent: &Node<'_>) -> Lowered<Claims> {
        let Some(node) = parent.get(Rule::against) else { return Ok(Logic::ALWAYS) };
        self.last_named = Party::Opponent;
        let enemy = self.troops(node.get(Rule::troops).needed()?, Party::Opponent, false)?;
        require(!enemy.is_always()).map(|()| enemy)
    }

    fn clause(&mut self, node: &Node<'_>, statement: &mut Statement, is_alone: bool) -> Lowered<()> {
        let deed =
            node.those(|rule| !is_narrowing(rule) && !matches!(rule, Rule::who | Rule::choice)).next().needed()?;
        let attacks = node.get(Rule::attacks);
        self.name_subject(node, deed, attacks)?;
        let mut parts = match self.changes(deed)? {
            Some(parts) => parts,
            None => self.purchase(deed)?.map_or_else(|| self.effect(deed), Ok)?,
        };
        let is_compound =
            deed.those(|rule| matches!(rule, Rule::bonus | Rule::fixed | Rule::addition | Rule::by_amount)).count() > 1;
        statement.has_one_effect &= !is_compound;
        if parts.last().is_some_and(|last| matches!(last.effect, Effect::PerLoss(..))) {
            let earlier = statement.parts.iter_mut().filter(|_| node.get(Rule::who).is_none());
            earlier.chain(&mut parts).for_each(|part| self.share_per_loss(part));
        }
        if let Some(limit) = node.get(Rule::bound) {
            let last = parts.last().needed()?.clone();
            // After "for each", the most may be that of the bonus.
            self.doubt_if(parts.len() > 1 || matches!(last.effect, Effect::PerLoss(..)));
            parts.push(Part { effect: bound(limit, last.effect.quantity().needed()?)?, ..last });
        }
        if attacks.is_some_and(|it| it.has(Rule::made_by) || it.has(Rule::aimed_at)) {
            require(parts.iter().all(|part| part.effect.quantity().and_then(|it| it.role()) == Some(Role::Attacker)))?;
        }

        statement.kind = node.pick(attack_kind).or_else(|| attacks?.pick(attack_kind));
        if let Some(kind) = statement.kind {
            self.doubt_if(is_compound);
            for part in &mut parts {
                part.when = both(part.when.clone(), claim(Test::Attack(kind)));
            }
            // In "it gets +1 to hit and rerolls misses in melee", the first effect is likely for melee too.
            let is_wide = |part: &&mut Part| {
                part.suits_either_attack() && !part.when.mentions(|it| matches!(it, Claim::Test(Test::Attack(_))))
            };
            for part in statement.parts.iter_mut().filter(is_wide).filter(|_| node.get(Rule::who).is_none()) {
                self.is_doubtful = true;
                part.when = both(part.when.clone(), claim(Test::Attack(kind)));
            }
        }
        let enemy = self.against(node)?;
        if !enemy.is_always() {
            require(parts.iter().all(|part| {
                part.subject == Party::This || part.effect.role_of_holder(part.subject) == Some(Role::Attacker)
            }))?;
            let is_own_attack =
                parts.iter().all(|part| part.effect.role_of_holder(part.subject) == Some(Role::Attacker));
            self.doubt_if(!is_own_attack);
            require(is_alone)?;
        }
        let choice = if node.has(Rule::choice) { claim(Test::Chosen) } else { Logic::ALWAYS };
        require(choice.is_always() || statement.parts.is_empty())?;
        statement.when = Logic::all(vec![statement.when.clone(), enemy, choice]);
        self.duration(node, statement, is_alone)?;
        statement.parts.extend(parts);
        Ok(())
    }

    /// In "it gets -1 Fire and -1 Melee for each loss it has", the first is likely for each loss too.
    fn share_per_loss(&mut self, part: &mut Part) {
        if let Effect::Change(quantity, Change::Add(amount)) = part.effect {
            self.doubt_if(true);
            if may_be_per_loss(quantity) {
                part.effect = Effect::PerLoss(quantity, amount);
            }
        }
    }

    /// Notes whom a clause is about, if it says.
    fn name_subject(&mut self, clause: &Node<'_>, deed: &Node<'_>, attacks: Option<&Node<'_>>) -> Lowered<()> {
        let named = clause.get(Rule::who).map(|who| self.who(who, names_buyer(deed.rule))).transpose()?;
        let mut attacker = None;
        for said in attacks.into_iter().flat_map(|it| it.those(|rule| matches!(rule, Rule::made_by | Rule::aimed_at))) {
            let who = self.who(said.get(Rule::who).needed()?, false)?;
            require(said.rule == Rule::made_by || who == Who::THIS)?;
            let enemy = Who { party: Party::Opponent, when: Logic::Is(Claim::Implies(Role::Target)) };
            attacker = Some(if said.rule == Rule::made_by { who } else { enemy });
        }
        require(named.is_none() || attacker.is_none() || named == attacker)?;
        match named.or(attacker) {
            Some(subject) => (self.subject, self.subject_acts) = (Some(subject), true),
            // "Its attacker gets -1 to hit, and add 1 to its Melee value" has turned to the reader.
            None if self.subject.as_ref().is_some_and(|subject| subject.party != Party::This) => {
                let verb = deed.normal.split(' ').next().unwrap_or_default();
                self.doubt_if(!verb.ends_with('s') && !verb.starts_with("can"));
            }
            // "Halves its Fire value" has lost its subject.
            None if self.subject.is_none() => {
                let verb = deed.normal.split(' ').next().unwrap_or_default();
                self.doubt_if(verb.ends_with('s') && !matches!(verb, "its" | "this" | "players" | "losses"));
            }
            None => {}
        }
        Ok(())
    }

    /// Only a card has an effect that starts and ends.
    fn duration(&mut self, clause: &Node<'_>, statement: &mut Statement, is_alone: bool) -> Lowered<()> {
        let (lasts, is_brief) = (clause.has(Rule::all_battle), clause.has(Rule::this_phase));
        let is_card = self.genre == Genre::Card;
        require(!(lasts && is_brief) && (!is_card || matches!(statement.uses, Uses::Usual | Uses::AllBattle)))?;
        // What is rolled for once lasts anyway.
        if lasts && !is_card && self.rolls_once {
            return Ok(());
        } else if (lasts || is_brief) && !is_card {
            return self.only_proposed(Fault::NotStandard);
        }
        self.doubt_if(lasts && !is_alone);
        statement.uses = if lasts { Uses::AllBattle } else { statement.uses };
        Ok(())
    }
}
