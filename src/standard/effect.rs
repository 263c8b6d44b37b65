//! Effects on rolls, harm, supports, rules and states.

use super::condition::{other, own_words};
use super::fault::{Fault, Lowered, Needed, impossible, require};
use super::names::is_spelling_of;
use super::scope::{Part, Scope, Who, both, claim};
use super::terms::attack_kind;
use super::tree::{Node, Rule};
use crate::logic::Logic;
use crate::model::{Change, Effect, Extent, Party, Rerolled, Test};
use crate::source::{Name, text};
use crate::terms::{Amount, Faces, Quantity};

impl Scope<'_> {
    pub fn effect(&mut self, node: &Node<'_>) -> Lowered<Vec<Part>> {
        let change = |quantity, change| vec![Effect::Change(quantity, change)];
        let names_owner = matches!(node.rule, Rule::each_hit | Rule::negates | Rule::cover_negates | Rule::rerolls)
            || (matches!(node.rule, Rule::removes | Rule::most_supports) && node.has(Rule::who));
        let mut who = match node.rule {
            _ if names_owner => self.owner(node, false)?,
            Rule::by_hand | Rule::not_cumulative => Who::THIS,
            Rule::counts_for => self.pronoun()?,
            Rule::rolls => return self.roll(node),
            _ => self.doer()?,
        };
        // "It rerolls a failed test" may be one test, or any.
        self.doubt_if(matches!(node.rule, Rule::rerolls | Rule::passes) && takes_one(node) && !node.has(Rule::faces));
        let effects = match node.rule {
            Rule::hits_on => {
                let needed = node.count()?;
                if !(1..=6).contains(&needed) {
                    return impossible(node.written, format!("A D6 cannot roll {needed}"), "Name a face from 2 to 6.");
                }
                require(needed > 1)?;
                change(Quantity::HitRolls, Change::Set(Amount::of(needed)))
            }
            Rule::rerolls => rerolls(node, self.quantities(node)?)?,
            Rule::passes => self.quantities(node)?.into_iter().map(Effect::Pass).collect(),
            Rule::inflicts | Rule::suffers => {
                let part = harm(node, who)?;
                // The rolls that a unit suffers for may be its own, as in a misfire.
                self.doubt_if(node.rule == Rule::suffers && node.normal.contains("hit roll"));
                return Ok(vec![part]);
            }
            Rule::each_hit => vec![Effect::PerHit { faces: hitting_faces(node)?, losses: so_many(node)? }],
            Rule::ignores if node.has(Rule::for_cover) => change(Quantity::Cover, so_many(node)?),
            Rule::ignores | Rule::negates => {
                change(Quantity::Losses, Change::Add(Amount::of(-i64::from(node.count()?))))
            }
            Rule::saves => vec![Effect::Save(node.faces(6)?)],
            Rule::removes => vec![Effect::Markers(-i64::from(node.count()?))],
            Rule::no_cover => change(Quantity::Cover, Change::Set(Amount(0))),
            Rule::cover_negates => change(Quantity::Cover, so_many(node)?),
            Rule::gets_support | Rule::lends_support => {
                if node.rule == Rule::gets_support && who.party != Party::Opponent {
                    require(who.party == Party::This)?;
                    who.party = Party::Supporter;
                }
                change(Quantity::Support, so_many(node)?)
            }
            Rule::lends_value => change(Quantity::Support, so_many(node)?),
            Rule::counts_for => {
                change(Quantity::Support, Change::Scale { over: node.count()?.into(), under: 1, rounding: None })
            }
            Rule::most_supports => vec![Effect::MostSupports(node.count()?)],
            Rule::grants => {
                let rules = self.rules(node)?;
                require(rules.len() == 1 || !node.normal.contains(" or "))?;
                rules.into_iter().map(Effect::Grant).collect()
            }
            Rule::sets_aside => self.sets_aside(node)?,
            Rule::not_cumulative => self.rules(node)?.into_iter().map(Effect::NotCumulative).collect(),
            Rule::allows => self.states_in(node)?.into_iter().map(Effect::Allow).collect(),
            Rule::forbids => self.states_in(node)?.into_iter().map(Effect::Forbid).collect(),
            Rule::counts_as => self.states_in(node)?.into_iter().map(Effect::CountAs).collect(),
            Rule::holds_fire => vec![Effect::HoldFire],
            Rule::fire_mode => {
                // "It can fire twice" is no kind of shot, so a bare word must be the rule's own name.
                let called = node.get(Rule::called);
                let mode = called.unwrap_or(node).get(Rule::name).needed()?.written;
                if called.is_none() && !is_spelling_of(self.name, mode) {
                    self.only_proposed(Fault::NotStandard)?;
                }
                vec![Effect::FireMode(Name::new(&mode.to_lowercase()))]
            }
            Rule::routs => vec![Effect::Rout],
            Rule::driven_off => vec![Effect::DrivenOff],
            Rule::by_hand => vec![Effect::ByHand(own_words(node)?)],
            _ => return Err(Fault::NotStandard),
        };
        // "Lends fire support"
        for kind in node.those(|rule| matches!(rule, Rule::fire | Rule::melee)).filter_map(|it| attack_kind(it.rule)) {
            who.when = both(who.when, claim(Test::Attack(kind)));
        }
        Ok(effects.into_iter().map(|effect| who.does(effect)).collect())
    }

    fn sets_aside(&mut self, node: &Node<'_>) -> Lowered<Vec<Effect>> {
        let extent = node.pick(|rule| match rule {
            Rule::penalties => Some(Extent::Penalties),
            Rule::bonuses => Some(Extent::Bonuses),
            Rule::modifiers => Some(Extent::Whole),
            _ => None,
        });
        let mut parts: Vec<_> = self.quantities(node)?.into_iter().map(Some).collect();
        parts.extend(parts.is_empty().then_some(None));
        let ignoring = |rule: Name| {
            parts.iter().map(move |&only| Effect::Ignore {
                rule: rule.clone(),
                only,
                extent: extent.unwrap_or(Extent::Whole),
            })
        };
        Ok(self.rules(node)?.into_iter().flat_map(ignoring).collect())
    }

    /// An item has one die, which all its results look at.
    fn roll(&mut self, node: &Node<'_>) -> Lowered<Vec<Part>> {
        let sides = node.count_if_any()?.unwrap_or(6);
        require((2..=Faces::MOST_SIDES).contains(&sides) && self.roll.is_none())?;
        let who = self.owner(node, true)?;
        let before = node.get(Rule::before).map(|before| self.claims(before)).transpose()?;
        let when = Logic::all([who.when].into_iter().chain(before).collect());
        let is_once = node.all(Rule::first_time).count() > 0;
        Ok(vec![Who { party: who.party, when }.does(Effect::Roll { sides, is_once })])
    }
}

/// Whether its verb has "a" after it. The grammar sees no articles, so this looks at the author's words.
fn takes_one(node: &Node<'_>) -> bool {
    let is_modal = |word: &&str| ["can", "may", "must"].iter().any(|modal| modal.eq_ignore_ascii_case(word));
    text::words(node.written).skip_while(is_modal).nth(1).is_some_and(|word| matches!(word, "a" | "an"))
}

/// A 1 never hits, so what is said of hit rolls of 1 alone is no rule about hits.
fn hitting_faces(node: &Node<'_>) -> Lowered<Faces> {
    Some(node.faces(6)?).filter(|faces| faces.iter().any(|face| face > 1)).needed()
}

/// "2", "no", "1 extra" or "1 fewer"
fn so_many(node: &Node<'_>) -> Lowered<Change> {
    if node.has(Rule::no) {
        return Ok(Change::Set(Amount(0)));
    }
    let count = i64::from(node.count()?);
    Ok(match (node.has(Rule::extra), node.has(Rule::fewer)) {
        (true, _) => Change::Add(Amount::of(count)),
        (_, true) => Change::Add(Amount::of(-count)),
        _ => Change::Set(Amount::of(count)),
    })
}

fn rerolls(node: &Node<'_>, mut all: Vec<Quantity>) -> Lowered<Vec<Effect>> {
    let which = node.pick(|rule| match rule {
        Rule::failed | Rule::misses => Some(Rerolled::Failures),
        Rule::successful | Rule::hits => Some(Rerolled::Successes),
        _ => None,
    });
    let which = which.map_or_else(|| node.faces(6).map(Rerolled::Faces), Ok)?;
    let most = node.count_if_any()?.or((all.is_empty() && takes_one(node)).then_some(1));
    all.extend(all.is_empty().then_some(Quantity::HitRolls));
    require(most != Some(0) && all.iter().all(|&rolls| rolls.is_test() || rolls == Quantity::HitRolls))?;
    Ok(all.into_iter().map(|rolls| Effect::Reroll { rolls, which, most }).collect())
}

/// Losses are the target's, and what a hit inflicts is the attacker's, whichever of them the sentence is about.
fn harm(verb: &Node<'_>, who: Who) -> Lowered<Part> {
    let (node, inflicts) = (verb.get(Rule::harm).needed()?, verb.rule == Rule::inflicts);
    let losses = |change| Effect::Change(Quantity::Losses, change);
    let (effect, is_attackers) = if let Some(per_hit) = node.get(Rule::per_hit) {
        let faces = if per_hit.has(Rule::faces) { hitting_faces(per_hit)? } else { (1..=6).collect() };
        let losses = so_many(node)?;
        require(!matches!(losses, Change::Add(Amount(..0))))?;
        (Effect::PerHit { faces, losses }, true)
    } else if node.has(Rule::automatic) {
        (Effect::Automatic(node.count()?), false)
    } else if node.has(Rule::at_most) {
        (losses(Change::Cap(Amount::of(node.count()?))), false)
    } else if node.has(Rule::at_least) {
        (losses(Change::Floor(Amount::of(node.count()?))), false)
    } else {
        match so_many(node)? {
            Change::Set(Amount(0)) => (losses(Change::Cap(Amount(0))), false),
            // "It inflicts 1 loss" does not say whether that is in an attack, or in place of one.
            Change::Set(_) if inflicts => return Err(Fault::NotStandard),
            Change::Set(count) => (Effect::Markers(count.whole()), false),
            added => (losses(added), false),
        }
    };
    let party = if inflicts == is_attackers { who.party } else { other(who.party)? };
    Ok(Who { party, ..who }.does(effect))
}
