//! The sentences of one rule, option or card, in order. A later one may narrow or replace an earlier one.

use super::draft::{Draft, reprice, tie_to_buyers};
use super::fault::{Lowered, Needed, require};
use super::names::Names;
use super::scope::{Claim, Claims, Genre, Part, Scope, both, claim};
use super::statement::Statement;
use super::tree::{Node, Rule};
use super::words::Words;
use crate::bounds;
use crate::logic::Logic;
use crate::model::{Condition, Effect, Modifier, Party, Test, Uses};
use crate::source::Name;
use crate::terms::{AttackKind, Quantity, Role};

/// An item, read as far as some sentence.
#[derive(Clone)]
pub struct Reading<'a> {
    scope: Scope<'a>,
    drafts: Vec<Draft>,
    /// For each of the author's sentences, the condition that it gives to its bullets, if it is a lead-in.
    lead_ins: Vec<Option<Claims>>,
    /// For each, the place of the one that it stands under.
    parents: Vec<Option<usize>>,
    last: Option<Last>,
    /// The last lead-in has had no bullet yet, or had its text on its own line.
    is_open: bool,
    has_inline_lead_in: bool,
    /// A sentence before the last left a doubt.
    had_doubt: bool,
}

/// Proof that the grammar read every word of an item, and that none could be taken another way.
pub struct Sure(pub(super) ());

/// The last sentence that had an effect.
#[derive(Clone)]
struct Last {
    first_draft: usize,
    lead_in: Option<usize>,
    /// When an "otherwise" after it would hold. `None` if it has no condition to deny.
    otherwise: Option<Claims>,
    kind: Option<AttackKind>,
    has_one_effect: bool,
    /// It is one result of a roll: "On a 5+, …".
    is_result: bool,
    /// The sentence before it changes the same number on a condition of its own, so "otherwise" may deny both.
    is_second_case: bool,
    is_instead: bool,
}

impl<'a> Reading<'a> {
    pub fn new(names: Names<'a>, genre: Genre, name: &'a Name) -> Self {
        let scope = Scope::new(names, genre, name);
        Self {
            scope,
            drafts: Vec::new(),
            lead_ins: Vec::new(),
            parents: Vec::new(),
            last: None,
            is_open: false,
            has_inline_lead_in: false,
            had_doubt: false,
        }
    }

    /// With one more of the author's sentences. `lead_in` is the place of the earlier one that it stands under.
    pub fn then(self, sentence: &str, lead_in: Option<usize>) -> Lowered<Self> {
        self.with(sentence, lead_in, false)
    }

    /// Like `then`, with the guesser's text in place of the sentence. It may be several sentences, or none.
    pub fn supposing(self, text: &str, lead_in: Option<usize>) -> Lowered<Self> {
        self.with(text, lead_in, true)
    }

    pub fn sure(&self) -> Option<Sure> {
        (self.is_last_plain() && !self.had_doubt && !self.is_open).then_some(Sure(()))
    }

    /// Whether the last sentence, at least, can be taken only one way.
    pub fn is_last_plain(&self) -> bool {
        !self.scope.is_doubtful
    }

    /// Each with the place of its sentence.
    pub fn modifiers(&self) -> impl Iterator<Item = (usize, Modifier)> {
        self.drafts.iter().map(|draft| (draft.sentence, draft.modifier()))
    }

    /// The sentence that says when a card is played, less its full stop.
    pub fn timing(&self) -> Option<&str> {
        self.scope.timing.as_ref().map(|timing| &*timing.words)
    }

    /// Whether it is a card that is played on one test.
    pub fn is_for_one_test(&self) -> bool {
        self.scope.timing.as_ref().is_some_and(|timing| !timing.tests.is_empty())
    }

    pub fn misspelt_rules(&self) -> &[String] {
        &self.scope.misspelt
    }

    fn with(mut self, text: &str, lead_in: Option<usize>, is_proposal: bool) -> Lowered<Self> {
        self.scope.is_proposal = is_proposal;
        self.had_doubt |= self.scope.is_doubtful || self.has_inline_lead_in || (self.is_open && lead_in.is_none());
        self.scope.is_doubtful = is_proposal;
        self.is_open = false;
        let mut under = lead_in.and_then(|at| self.lead_ins.get(at)?.clone()).unwrap_or(Logic::ALWAYS);
        self.lead_ins.push(Some(under.clone()));
        self.parents.push(lead_in);
        if text.is_empty() {
            return Ok(self);
        }
        let mut words = Words::new(text).needed()?;
        // A formation's name may hold a keyword, as "column of divisions" does.
        let formations = self.scope.names.sheet.vocabulary.formations().map(|it| it.name().trim_start_matches("in "));
        formations.filter(|name| name.matches(' ').count() > 1).for_each(|name| words.join(name));
        let tree = Node::parse(Rule::sentences, &words).needed()?;
        let (mut follows_semicolon, mut is_after_colon) = (false, false);
        for node in tree.each() {
            // A condition before a semicolon may hold after it too.
            self.scope.doubt_if(follows_semicolon);
            let narrows = matches!(node.rule, Rule::exception | Rule::proviso | Rule::extension);
            let replaces = node.rule == Rule::statement && (node.has(Rule::instead) || node.has(Rule::otherwise));
            self.scope.start_sentence(narrows || replaces);
            (self.has_inline_lead_in, self.is_open) = (is_after_colon, false);
            match node.rule {
                Rule::statement => self.statement(node, &under, lead_in)?,
                Rule::exception | Rule::proviso | Rule::extension => self.narrow(node, lead_in)?,
                Rule::lead_in => {
                    under = both(under, self.lead_in(node, lead_in)?);
                    self.lead_ins.pop();
                    self.lead_ins.push(Some(under.clone()));
                    (is_after_colon, self.is_open) = (true, true);
                }
                Rule::colon => require(matches!(self.drafts.last().map(|it| &it.effect), Some(Effect::Roll { .. })))?,
                Rule::semicolon => follows_semicolon = true,
                Rule::timing => {
                    self.scope.doubt_if(!self.drafts.is_empty());
                    self.scope.time(node)?;
                }
                Rule::picks => self.scope.pick(node)?,
                Rule::no_effect if node.has(Rule::result) => drop(self.scope.result(node)?),
                Rule::name_price => {
                    for part in self.scope.purchase(node)?.needed()? {
                        self.add(part, Uses::Usual, lead_in)?;
                    }
                }
                // Beside an effect, "No effect" must be meant as an exception to it.
                _ => self.scope.doubt_if(!self.drafts.is_empty() || !under.is_always()),
            }
        }
        require(tree.is_spent() && self.drafts.len() <= bounds::EFFECTS)?;
        require(self.drafts.iter().all(|draft| draft.when.tests().len() <= bounds::CONDITION_TESTS))?;
        require(self.drafts.iter().all(|draft| draft.is_sound(self.scope.genre)))?;
        Ok(self)
    }

    fn lead_in(&mut self, node: &Node<'_>, lead_in: Option<usize>) -> Lowered<Claims> {
        let mut all = vec![self.scope.result(node)?, self.otherwise(node, lead_in)?];
        if let Some(who) = node.get(Rule::who) {
            all.push(match who.get(Rule::troops) {
                Some(troops) => self.scope.troops(troops, Party::This, true)?,
                None => Some(self.scope.who(who, false)?).filter(|who| who.party == Party::This).needed()?.when,
            });
        }
        all.extend(node.get(Rule::firing).map(|mode| self.scope.attribute(mode, Party::This)).transpose()?);
        all.push(self.scope.circumstances(node)?);
        Ok(Logic::all(all))
    }

    /// When a node's "otherwise" holds.
    fn otherwise(&mut self, node: &Node<'_>, lead_in: Option<usize>) -> Lowered<Claims> {
        if !node.has(Rule::otherwise) {
            return Ok(Logic::ALWAYS);
        }
        let last = self.last.as_ref().needed()?;
        match last.lead_in.filter(|&at| Some(at) != lead_in) {
            // After a list, it may deny the lead-in or the last bullet.
            Some(at) => {
                // After several lists, or one inside another, it likely denies every lead-in of its own level.
                let is_beside = |&other: &usize| self.parents[other] == lead_in && self.parents.contains(&Some(other));
                let beside: Vec<_> = (0..=at).filter(is_beside).collect();
                self.scope.is_doubtful |= last.otherwise.is_some() || !(beside.is_empty() || beside == [at]);
                let denied = |at: usize| {
                    Ok(self.lead_ins[at].clone().filter(|when| !when.is_always()).needed()?.negated_if(true))
                };
                if beside.is_empty() {
                    denied(at)
                } else {
                    beside.into_iter().map(denied).collect::<Lowered<_>>().map(Logic::all)
                }
            }
            None => {
                self.scope.is_doubtful |= last.is_second_case;
                last.otherwise.clone().needed()
            }
        }
    }

    fn statement(&mut self, node: &Node<'_>, under: &Claims, lead_in: Option<usize>) -> Lowered<()> {
        let mut base = self.otherwise(node, lead_in)?;
        let Statement { parts, when, kind, uses, has_one_effect } = self.scope.statement(node)?;
        // "+1 to hit in melee if it charged. Otherwise it gets -1 to hit" may or may not be about shooting too.
        if let Some(last_kind) = self.last.as_ref().and_then(|last| last.kind)
            && !base.is_always()
            && kind.is_none()
            && parts.iter().any(Part::suits_either_attack)
            && !base.mentions(|it| matches!(it, Claim::Test(Test::Attack(_))))
        {
            self.scope.doubt_if(true);
            base = both(base, claim(Test::Attack(last_kind)));
        }
        let (first_draft, is_instead) = (self.drafts.len(), node.has(Rule::instead));
        for part in parts {
            let when = Logic::all(vec![part.when, when.clone(), base.clone(), under.clone()]);
            self.add(Part { when, ..part }, uses, lead_in)?;
        }
        // A price may have taken the place of an earlier draft.
        let first_draft = first_draft.min(self.drafts.len());
        let is_second_save = !is_instead && self.saves_again(first_draft);
        if is_instead || is_second_save {
            self.replace(first_draft)?;
        }
        // "Once per battle" before an "otherwise" may be for both cases.
        let follows_single_use = self.drafts[..first_draft].last().is_some_and(|old| old.uses != Uses::Usual);
        self.scope.doubt_if(is_second_save || (follows_single_use && node.has(Rule::otherwise)));
        let own = if when.is_always() { kind.map(|kind| claim(Test::Attack(kind))) } else { Some(when) };
        let is_result = node.get(Rule::result).is_some();
        let before = self.last.take().filter(|last| last.lead_in == lead_in && base.is_always() && !is_instead);
        let is_second_case = before.as_ref().is_some_and(|last| {
            let (old, new) = self.drafts.split_at(first_draft);
            let is_alike = |draft: &Draft| new.iter().any(|it| it.effect.quantity() == draft.effect.quantity());
            last.otherwise.is_some()
                && !(is_result && last.is_result)
                && old.iter().skip(last.first_draft).any(is_alike)
        });
        // After several results of one roll, "otherwise" is for the faces that none of them has.
        let other_faces = before.filter(|last| is_result && last.is_result).and_then(|last| last.otherwise);
        let otherwise = own.map(|own| both(other_faces.unwrap_or(base), own.negated_if(true)));
        self.last =
            Some(Last { first_draft, lead_in, otherwise, kind, has_one_effect, is_result, is_second_case, is_instead });
        Ok(())
    }

    fn add(
        &mut self,
        Part { subject, mut effect, when, price }: Part,
        mut uses: Uses,
        lead_in: Option<usize>,
    ) -> Lowered<()> {
        // An author is told of a rule that grants itself. A guess at one is just a bad guess.
        let grants_itself =
            self.scope.genre != Genre::Option && matches!(&effect, Effect::Grant(rule) if rule == self.scope.name);
        require(!(grants_itself && self.scope.is_proposal))?;
        let is_of_brigade = subject == Party::This && effect.quantity() == Some(Quantity::Fortitude);
        let subject = if is_of_brigade { Party::Brigade } else { subject };
        let timing = self.scope.timing.as_ref().map_or(Logic::ALWAYS, |timing| {
            let is_in_attack = effect.quantity().is_some_and(|it| it.role().is_some() || it.is_test())
                || matches!(effect, Effect::CountAs(_) | Effect::Grant(_) | Effect::Ignore { .. });
            let attack = if is_in_attack && uses != Uses::AllBattle { timing.attack.clone() } else { Logic::ALWAYS };
            both(attack, timing.unit.when.clone())
        });
        let mut when = self.settle(&both(when, timing), subject, &effect);
        let waits_for_roll =
            effect.quantity() == Some(Quantity::OwnRoll) || when.mentions(|it| matches!(it, Test::Rolled { .. }));
        match (&mut effect, &self.scope.roll) {
            (Effect::Roll { sides, is_once }, _) => {
                require(uses != Uses::OncePerTurn)?;
                *is_once |= std::mem::take(&mut uses) == Uses::OncePerBattle;
                self.scope.rolls_once = *is_once;
                self.scope.roll = Some((*sides, when.clone()));
            }
            (Effect::FireMode(_), _) => self.scope.fire_modes.push((effect.clone(), when.clone())),
            (_, Some((_, rolled))) if waits_for_roll => when.add(rolled.clone()),
            _ => {}
        }
        let draft =
            Draft { subject, effect, when, uses, price, widest: None, sentence: self.lead_ins.len() - 1, lead_in };
        reprice(&mut self.drafts, &draft, &mut self.scope);
        self.drafts.push(draft);
        if self.scope.offers > 1 {
            tie_to_buyers(&mut self.drafts, &mut self.scope);
        }
        Ok(())
    }

    /// A condition for this effect. "Its target" and "its attacker" must suit the attack that the effect belongs to.
    fn settle(&mut self, claims: &Claims, subject: Party, effect: &Effect) -> Condition {
        let own = effect.role_of_holder(subject);
        // Tenacity and tests count for the unit that is attacked.
        let is_tested = effect.quantity().is_some_and(|it| it.is_test() || it == Quantity::Tenacity);
        let expected =
            own.or(is_tested.then_some(if subject == Party::Opponent { Role::Attacker } else { Role::Target }));
        let settled = claims.expand(|claim| match *claim {
            Claim::Test(ref test) => Logic::Is(test.clone()),
            Claim::Implies(role) => {
                let is_at_odds = expected.is_some_and(|expected| expected != role);
                self.scope.doubt_if(is_at_odds);
                if is_at_odds || own.is_some() { Logic::ALWAYS } else { Logic::Is(Test::Role(role)) }
            }
        });
        settled.normal()
    }

    /// Whether the draft at `first` is a save for some case, after one for every case. Both are hardly meant to be rolled.
    fn saves_again(&self, first: usize) -> bool {
        let is_save = |draft: &Draft| matches!(draft.effect, Effect::Save(_)) && draft.uses == Uses::Usual;
        let Some([old, new]) = first.checked_sub(1).map(|last| &self.drafts[last..]) else { return false };
        is_save(old) && is_save(new) && old.subject == new.subject && old.when.is_always() && !new.when.is_always()
    }

    /// The drafts from `first` on hold "instead" of the sentence before.
    fn replace(&mut self, first: usize) -> Lowered<()> {
        let last = self.last.as_ref().needed()?;
        let (old, new) = self.drafts.split_at_mut(first);
        let when = new.first().needed()?.when.clone();
        let is_possible = |&at: &usize| !old[at].when.clone().and(when.clone()).is_impossible();
        let is_alike = |&at: &usize| {
            new.iter().any(|it| (it.subject, it.effect.quantity()) == (old[at].subject, old[at].effect.quantity()))
        };
        let mut replaced: Vec<_> = (last.first_draft..first).filter(is_possible).collect();
        if replaced.is_empty() || !last.has_one_effect || last.is_instead || self.scope.is_proposal {
            self.scope.is_doubtful = true;
            let alike: Vec<_> = (0..first).filter(is_possible).filter(is_alike).collect();
            replaced = if alike.is_empty() { replaced } else { alike };
        }
        require(!replaced.is_empty())?;
        let kept = Logic::Any(replaced.iter().map(|&at| old[at].when.clone()).collect()).normal();
        for &at in &replaced {
            let own = when.keeping(|part| !old[at].when.conjuncts().contains(part));
            old[at].when.add(own.not());
        }
        for draft in new {
            draft.when.add(kept.clone());
            draft.uses = if draft.uses == Uses::Usual { old[replaced[0]].uses } else { draft.uses };
        }
        Ok(())
    }

    /// "This does not apply if …", "This applies only if …" and "This also applies if …"
    fn narrow(&mut self, node: &Node<'_>, lead_in: Option<usize>) -> Lowered<()> {
        let claims = self.scope.circumstances(node)?.negated_if(node.rule == Rule::exception);
        let last = self.drafts.last().needed()?;
        let (sentence, list) = (last.sentence, last.lead_in.filter(|&at| Some(at) != lead_in));
        // With more than one sentence before it, "this" may be any of them, or all.
        self.scope.doubt_if(self.last.as_ref().is_none_or(|last| last.first_draft > 0) || node.rule == Rule::extension);
        let mut drafts = std::mem::take(&mut self.drafts);
        for draft in drafts.iter_mut().filter(|it| it.sentence == sentence || (list.is_some() && it.lead_in == list)) {
            let when = self.settle(&claims, draft.subject, &draft.effect);
            if node.rule == Rule::extension {
                let scene = || draft.when.keeping(|part| matches!(part, Logic::Is(Test::Attack(_) | Test::Role(_))));
                let more = draft.widest.clone().unwrap_or_else(scene).and(when);
                draft.when = Logic::Any(vec![draft.when.clone(), more]).normal();
            } else if draft.is_of_sale() && !when.mentions_only(Test::is_of_profile) {
                // What happens in a battle can narrow what an option does, but not who buys it or its price.
                self.scope.doubt_if(true);
            } else if !draft.effect.is_restriction() {
                draft.widest = Some(draft.when.clone());
                draft.when.add(when);
            }
        }
        self.drafts = drafts;
        self.last.iter_mut().for_each(|last| last.otherwise = None);
        Ok(())
    }
}
