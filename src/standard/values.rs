//! Effects that change a number: add to it, set it, multiply it or bound it.

use super::fault::{Fault, Lowered, Needed, impossible, require};
use super::scope::{Part, Scope, Who, both};
use super::terms::{built_in_quantity, lowest_terms};
use super::tree::{Node, Rule};
use crate::logic::Logic;
use crate::model::{Change, Effect};
use crate::terms::{Amount, Quantity};

/// Makes the change to one quantity.
type Changer<'c> = &'c dyn Fn(Quantity) -> Lowered<Effect>;

impl Scope<'_> {
    /// `None` for an effect of another sort.
    pub fn changes(&mut self, node: &Node<'_>) -> Lowered<Option<Vec<Part>>> {
        let mut parts = Vec::new();
        let sign = if matches!(node.rule, Rule::subtracts | Rule::reduces) { -1 } else { 1 };
        match node.rule {
            Rule::gets => {
                for bonus in node.all(Rule::bonus) {
                    let sign = if bonus.has(Rule::plus) || !bonus.has(Rule::minus) { 1 } else { -1 };
                    let quantities =
                        if bonus.has(Rule::to_hit) { vec![Quantity::HitRolls] } else { self.quantities(bonus)? };
                    // "It gets +1 losses" could be losses suffered or losses inflicted.
                    require(!quantities.contains(&Quantity::Losses) && !quantities.contains(&Quantity::Cover))?;
                    let doer = self.doer()?;
                    parts.extend(self.each(&doer, quantities, &|quantity| addition(bonus, quantity, sign))?);
                }
            }
            Rule::has_value => {
                for fixed in node.all(Rule::fixed) {
                    let how = fixed.pick(bounding).unwrap_or(Change::Set);
                    let doer = self.doer()?;
                    parts.extend(self.each(&doer, self.quantities(fixed)?, &|quantity| fixing(fixed, quantity, how))?);
                }
            }
            Rule::adds | Rule::subtracts | Rule::increases | Rule::reduces => {
                for one in node.each() {
                    let usual = self.values(one, &|quantity| addition(one, quantity, sign))?;
                    parts.extend(self.cases(one, usual, sign)?);
                }
            }
            Rule::sets => parts = self.values(node, &|quantity| fixing(node, quantity, Change::Set))?,
            Rule::scales => parts = self.values(node, &|quantity| scaling(node, quantity))?,
            Rule::passive => parts = self.values(node, &|quantity| passive(node, quantity))?,
            Rule::adds_value => parts = self.values(node, &|quantity| sharing(node, quantity))?,
            _ => return Ok(None),
        }
        Ok(Some(parts))
    }

    /// A change to each of a node's `values`.
    fn values(&mut self, parent: &Node<'_>, change: Changer<'_>) -> Lowered<Vec<Part>> {
        let node = parent.get(Rule::values).needed()?;
        let quantities = self.quantities(node)?;
        let is_of_attack = |quantity: &Quantity| *quantity == Quantity::HitRolls && self.subject_acts;
        let needs_no_owner = matches!(quantities[..], [Quantity::OwnRoll | Quantity::PointsLimit])
            || quantities.iter().all(is_of_attack);
        let owner = self.owner(node, needs_no_owner)?;
        self.each(&owner, quantities, change)
    }

    fn each(&mut self, who: &Who, mut quantities: Vec<Quantity>, change: Changer<'_>) -> Lowered<Vec<Part>> {
        // With no die of its own, "the roll" of a card is the test that it is played on.
        if quantities == [Quantity::OwnRoll] && self.roll.is_none() {
            quantities = self.timing.as_ref().map(|timing| timing.tests.clone()).unwrap_or_default();
            require(!quantities.is_empty())?;
        }
        quantities.into_iter().map(|quantity| Ok(who.does(change(quantity)?))).collect()
    }

    /// "Add 10 to the points limit, or 20 if it is the army leader"
    fn cases(&mut self, node: &Node<'_>, mut parts: Vec<Part>, sign: i64) -> Lowered<Vec<Part>> {
        let usual = parts.clone();
        for case in node.all(Rule::other_case) {
            let (when, sign) = (self.conditions(case)?, if case.has(Rule::minus) { -sign } else { sign });
            for part in &mut parts {
                part.when = both(part.when.clone(), when.clone().negated_if(true));
            }
            for part in &usual {
                require(matches!(part.effect, Effect::Change(..)))?;
                let effect = addition(case, part.effect.quantity().needed()?, sign)?;
                parts.push(Part { effect, when: Logic::all(vec![part.when.clone(), when.clone()]), ..part.clone() });
            }
        }
        Ok(parts)
    }
}

fn bounding(rule: Rule) -> Option<fn(Amount) -> Change> {
    match rule {
        Rule::at_most | Rule::maximum => Some(Change::Cap),
        Rule::at_least | Rule::minimum => Some(Change::Floor),
        _ => None,
    }
}

fn is_roll(quantity: Quantity) -> bool {
    quantity.is_test() || matches!(quantity, Quantity::HitRolls | Quantity::OwnRoll)
}

pub fn may_be_per_loss(quantity: Quantity) -> bool {
    quantity.is_dice() || is_roll(quantity) || quantity.is_distance()
}

fn addition(node: &Node<'_>, quantity: Quantity, sign: i64) -> Lowered<Effect> {
    let amount = Amount(sign * node.amount_of(quantity)?.0);
    if node.has(Rule::per_loss) {
        require(may_be_per_loss(quantity))?;
        return Ok(Effect::PerLoss(quantity, amount));
    }
    Ok(Effect::Change(quantity, Change::Add(amount)))
}

fn fixing(node: &Node<'_>, quantity: Quantity, how: fn(Amount) -> Change) -> Lowered<Effect> {
    require(!is_roll(quantity))?;
    Ok(Effect::Change(quantity, how(node.amount_of(quantity)?)))
}

/// A node's "maximum of" or "minimum of".
pub fn bound(parent: &Node<'_>, quantity: Quantity) -> Lowered<Effect> {
    let node = parent.those(|rule| bounding(rule).is_some()).next().needed()?;
    fixing(node, quantity, bounding(node.rule).needed()?)
}

fn scaling(node: &Node<'_>, quantity: Quantity) -> Lowered<Effect> {
    let multiple = node.pick(|rule| match rule {
        Rule::halve => Some((1, 2)),
        Rule::double => Some((2, 1)),
        Rule::triple => Some((3, 1)),
        _ => None,
    });
    let (over, under) = match multiple.or(node.fraction()?) {
        Some(ratio) => ratio,
        None => lowest_terms(node.number()?.0, 100),
    };
    if is_roll(quantity) {
        let help =
            format!("Add to a roll, or subtract from it, for example:\nSubtract 1 from its {}.", quantity.name());
        return impossible(node.written, format!("There is no way to multiply {}", quantity.name()), &help);
    } else if over == 0 {
        let help = "To take it all away, write:\nSet its Melee value to 0.";
        return impossible(node.written, "A value cannot be multiplied by nothing".to_owned(), help);
    }
    Ok(Effect::Change(quantity, Change::Scale { over, under, rounding: node.rounding() }))
}

fn passive(node: &Node<'_>, quantity: Quantity) -> Lowered<Effect> {
    match (node.get(Rule::increased), node.get(Rule::reduced)) {
        (Some(increased), _) => addition(increased, quantity, 1),
        (_, Some(reduced)) => addition(reduced, quantity, -1),
        _ if node.pick(bounding).is_some() => bound(node, quantity),
        _ => scaling(node, quantity),
    }
}

/// "Adds half its Fire value to its Melee value"
fn sharing(node: &Node<'_>, to: Quantity) -> Lowered<Effect> {
    let source = node.get(Rule::source).filter(|source| source.has(Rule::its)).needed()?;
    let (from, (over, under)) = (source.pick(built_in_quantity).needed()?, node.fraction()?.unwrap_or((1, 1)));
    match node.has(Rule::not) {
        _ if !to.is_dice() && to != Quantity::Tenacity => Err(Fault::NotStandard),
        true => Ok(Effect::AddNoValue { from, to }),
        false => Ok(Effect::AddValue { from, to, over, under, rounding: node.rounding() }),
    }
}
