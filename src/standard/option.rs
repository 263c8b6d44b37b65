//! Who may buy an option, and for how much.

use super::fault::{Fault, Lowered, Needed, require};
use super::scope::{Claim, Claims, Genre, Part, Price, Scope, Who, both, claim};
use super::tree::{Node, Rule};
use crate::logic::Logic;
use crate::model::{Change, Effect, Fact, ListEffect, Party, Test, without_unit};
use crate::source::{Name, text};
use crate::terms::{Amount, Quantity};

/// Whether the subject of this effect is the one who buys the option.
pub fn names_buyer(rule: Rule) -> bool {
    matches!(rule, Rule::offer | Rule::withholds)
}

impl Scope<'_> {
    /// `None` for an effect of another sort.
    pub fn purchase(&mut self, node: &Node<'_>) -> Lowered<Option<Vec<Part>>> {
        let for_all = |effect| Who::THIS.does(effect);
        let options =
            |scope: &Self| node.get(Rule::option_names).map_or(Ok(Vec::new()), |it| scope.names.options(it.written));
        let parts = match node.rule {
            // "It can be prone" has the shape of "It may be elite".
            Rule::offer if self.genre != Genre::Option => {
                let name = node.get(Rule::be_named).and_then(|named| named.get(Rule::name)).needed()?;
                let state = self.names.sheet.vocabulary.adjective(name.written).needed()?;
                return Ok(Some(vec![self.doer()?.does(Effect::Allow(state))]));
            }
            Rule::offer => {
                let buyer = self.doer()?;
                self.offer(node, &buyer)?
            }
            Rule::rationed => self.rationed(node)?,
            Rule::only => {
                let when = self.troops(node.get(Rule::troops).needed()?, Party::This, false)?;
                let others = Who { party: Party::This, when: when.clone().negated_if(true) }
                    .does(Effect::List(ListEffect::Withhold));
                let offered = self.offer(node.get(Rule::offer).needed()?, &Who { party: Party::This, when })?;
                // It narrows any offer before it, and must not widen one.
                offered
                    .into_iter()
                    .filter(|part| part.effect != Effect::List(ListEffect::Offer))
                    .chain([others])
                    .collect()
            }
            Rule::withholds => {
                vec![node.get(Rule::this_option).needed().and(self.doer())?.does(Effect::List(ListEffect::Withhold))]
            }
            Rule::option_costs => self.prices(node, &Who::THIS)?,
            Rule::name_price => vec![Part { price: Some(Price::WithName), ..for_all(points(node)?) }],
            Rule::costs => {
                let (payer, said) = (self.doer()?, node.get(Rule::points).needed()?);
                // "It costs 2 points" may be said of the option, or of the unit that has it.
                self.doubt_if(said.each().all(|part| part.rule == Rule::number));
                let price = if payer.when.is_always() { Price::Stated } else { Price::Further };
                return Ok(Some(vec![Part { price: Some(price), ..payer.does(points(node)?) }]));
            }
            Rule::size => {
                let fewest = node.count()?;
                let most = node.get(Rule::through).map_or(Ok(fewest), Node::count)?;
                require(0 < fewest && fewest <= most)?;
                vec![self.doer()?.does(Effect::List(ListEffect::Size(fewest, most)))]
            }
            Rule::exchanges => vec![self.doer()?.does(exchange(node)?)],
            Rule::excludes => {
                options(self)?.into_iter().map(ListEffect::Exclude).map(Effect::List).map(for_all).collect()
            }
            Rule::requires => {
                let options = options(self)?;
                require(options.len() == 1 || !node.normal.contains(" or "))?;
                options.into_iter().map(ListEffect::Require).map(Effect::List).map(for_all).collect()
            }
            Rule::one_step => vec![self.doer()?.does(Effect::List(ListEffect::OneStep))],
            Rule::one_of => {
                require(self.genre == Genre::Preface && self.doer()? == Who::THIS)?;
                vec![for_all(Effect::List(ListEffect::OneOf(options(self)?)))]
            }
            _ => return Ok(None),
        };
        require(matches!(self.genre, Genre::Option | Genre::Preface))?;
        require(parts.iter().all(|part| part.subject == Party::This))?;
        Ok(Some(parts))
    }

    /// "Up to 2 infantry units may take this option", or "At most 1 unit per brigade"
    fn rationed(&mut self, node: &Node<'_>) -> Lowered<Vec<Part>> {
        let (most, is_per_brigade) = (node.count()?, node.has(Rule::per_brigade));
        // These two say what is taken for granted without them.
        let _ = (node.has(Rule::at_most), node.has(Rule::per_army));
        let mut parts = vec![Who::THIS.does(if is_per_brigade {
            Effect::List(ListEffect::BrigadeLimit(most))
        } else {
            Effect::List(ListEffect::Limit(most))
        })];
        if let Some(troops) = node.get(Rule::troops) {
            let buyer = Who { party: Party::This, when: self.troops(troops, Party::This, false)? };
            self.has_counted_offer |= !buyer.when.is_always();
            let offered = self.offer(node.get(Rule::offer).needed()?, &buyer)?;
            // With no troops named, it leaves an earlier offer as narrow as it was.
            parts.extend(
                offered
                    .into_iter()
                    .filter(|part| part.effect != Effect::List(ListEffect::Offer) || !part.when.is_always()),
            );
        }
        Ok(parts)
    }

    fn offer(&mut self, node: &Node<'_>, buyer: &Who) -> Lowered<Vec<Part>> {
        self.offers += usize::from(!buyer.when.is_always() && buyer.when != self.buyer);
        // An option has one limit for all its buyers, and the author may mean one for each.
        self.doubt_if(self.has_counted_offer && self.offers > 1);
        self.buyer = buyer.when.clone();
        let (mut effects, mut step) = (vec![Effect::List(ListEffect::Offer)], None);
        for gain in node.those(|rule| !matches!(rule, Rule::price | Rule::other_rules)) {
            match gain.rule {
                Rule::takes_rules => {
                    let rules = self.rules(gain)?;
                    require(rules.len() == 1 || !gain.normal.contains(" or "))?;
                    step = rules.first().cloned().filter(|_| node.has(Rule::other_rules));
                    effects.extend(rules.into_iter().map(Effect::Grant));
                }
                Rule::be_named => {
                    let stems = text::stems(gain.get(Rule::name).needed()?.written);
                    let is_noun = |last: &&String| matches!(&***last, "man" | "troop");
                    let bare = stems.split_last().filter(|(last, _)| is_noun(last)).map_or(&*stems, |(_, bare)| bare);
                    if ![&*stems, bare].contains(&without_unit(self.name.stems())) {
                        self.only_proposed(Fault::NotStandard)?;
                    }
                }
                Rule::exchanges => effects.push(exchange(gain)?),
                Rule::step => {
                    let [quantity] = self.quantities(gain)?[..] else { return Err(Fault::NotStandard) };
                    let words = text::words(quantity.name()).next().unwrap_or_default();
                    step = Some(Name::new(&crate::wording::capitalised(words)));
                    effects.push(Effect::Change(quantity, Change::Add(gain.amount_of(quantity)?)));
                }
                _ => {}
            }
        }
        let mut parts = self.sale(node, buyer, step, effects)?;
        for choice in node.all(Rule::other_rules) {
            let [rule] = &self.rules(choice)?[..] else { return Err(Fault::NotStandard) };
            parts.extend(self.sale(
                choice,
                buyer,
                Some(rule.clone()),
                vec![Effect::List(ListEffect::Offer), Effect::Grant(rule.clone())],
            )?);
        }
        parts.extend(node.has(Rule::other_rules).then(|| Who::THIS.does(Effect::List(ListEffect::OneStep))));
        Ok(parts)
    }

    /// What is bought together, with the node's price.
    fn sale(&mut self, node: &Node<'_>, buyer: &Who, step: Option<Name>, effects: Vec<Effect>) -> Lowered<Vec<Part>> {
        let step: Claims = step.map_or(Claims::ALWAYS, |step| claim(Test::Step(step)));
        let buyer = Who { party: buyer.party, when: both(buyer.when.clone(), step) };
        let mut parts: Vec<_> = effects.into_iter().map(|effect| buyer.does(effect)).collect();
        if let Some(price) = node.get(Rule::price) {
            parts.extend(self.prices(price, &buyer)?);
        }
        Ok(parts)
    }

    /// "3 points, or 9 points if it is artillery"
    fn prices(&mut self, node: &Node<'_>, buyer: &Who) -> Lowered<Vec<Part>> {
        let usual =
            if node.has(Rule::free) { Effect::Change(Quantity::Points, Change::Add(Amount(0))) } else { points(node)? };
        let mut parts = vec![buyer.does(usual)];
        let mut cases = Vec::<Claims>::new();
        for case in node.all(Rule::other_price) {
            let said = self.conditions(case)?;
            // A later case wins, unless an earlier one is a narrower kind of it.
            let narrower = cases.iter().filter(|earlier| is_kind_of(earlier, &said));
            let when = narrower.fold(said.clone(), |when, earlier| both(when, earlier.clone().negated_if(true)));
            for (part, earlier) in parts.iter_mut().zip([&Claims::ALWAYS].into_iter().chain(&cases)) {
                if !is_kind_of(earlier, &said) {
                    part.when = both(part.when.clone(), said.clone().negated_if(true));
                }
            }
            cases.push(said);
            parts.push(Who { party: buyer.party, when: both(buyer.when.clone(), when) }.does(points(case)?));
        }
        Ok(parts.into_iter().map(|part| Part { price: Some(Price::Stated), ..part }).collect())
    }
}

/// Whether one category is a wider one with more words before it, as "heavy cavalry" is "cavalry".
fn is_kind_of(narrow: &Claims, wide: &Claims) -> bool {
    fn words(claim: &Claim) -> &[String] {
        if let Claim::Test(Test::Is(_, Fact::Category(category))) = claim { category.name.stems() } else { &[] }
    }
    let Logic::Is(narrow) = narrow.expand(|claim| Logic::Is(claim.clone())) else { return false };
    let narrow = words(&narrow);
    wide.mentions(|claim| (1..narrow.len()).contains(&words(claim).len()) && narrow.ends_with(words(claim)))
}

fn points(parent: &Node<'_>) -> Lowered<Effect> {
    let node = parent.get(Rule::points).needed()?;
    let is_mark = |rule| matches!(rule, Rule::plus | Rule::minus | Rule::more | Rule::less | Rule::in_total);
    let (price, marks): (_, Vec<_>) = (i64::from(node.count()?), node.those(is_mark).map(|it| it.rule).collect());
    let price = match marks[..] {
        [Rule::in_total] => return Ok(Effect::Change(Quantity::Points, Change::Set(Amount::of(price)))),
        [] | [Rule::plus | Rule::more] => Amount::of(price),
        [Rule::minus | Rule::less] => Amount::of(-price),
        _ => return Err(Fault::NotStandard),
    };
    Ok(if node.has(Rule::per_cannon) {
        Effect::List(ListEffect::PerCannon(price))
    } else {
        Effect::Change(Quantity::Points, Change::Add(price))
    })
}

fn exchange(node: &Node<'_>) -> Lowered<Effect> {
    let mut weapons = node.all(Rule::name).map(|name| name.written.to_owned());
    Ok(Effect::List(ListEffect::Exchange { old: weapons.next().needed()?, new: weapons.next().needed()? }))
}
