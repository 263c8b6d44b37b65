//! A limit on an army.

use std::cell::{Cell, OnceCell};

use super::fault::{Fault, Lowered, Needed, require};
use super::item::Sure;
use super::terms::lowest_terms;
use super::tree::{Node, Rule};
use super::troops::{Sorter, TroopNames};
use super::words::Words;
use crate::model::{Allowance, Bound, Kind, Post, Quota, Restriction, Tally, Troops, Units, Within};
use crate::source::Name;
use crate::terms::Rounding;

pub struct LimitReading {
    /// There are none for a sentence that only introduces the limits.
    pub restrictions: Vec<Restriction>,
    /// What it would mean if a unit's name were taken the other way.
    pub other: Option<Vec<Restriction>>,
    pub sure: Option<Sure>,
    /// The author's words for troops that the sheet lacks.
    pub unknown: Option<String>,
}

pub fn read_limit(text: &str, names: &TroopNames<'_>) -> Lowered<LimitReading> {
    let mut words = Words::new(text).needed()?;
    let has_keyword = |name: &&Name| name.stems().iter().any(|word| matches!(&**word, "of" | "and" | "brigade" | "in"));
    names.all.iter().filter(has_keyword).for_each(|name| words.join(name.as_str()));
    let tree = Node::parse(Rule::limits, &words).needed()?;
    let read = |is_flipped| {
        let sorter = Sorter {
            names,
            is_flipped,
            met_such_name: Cell::new(false),
            is_doubtful: Cell::new(false),
            unknown: OnceCell::new(),
        };
        let each = tree.each().map(|node| sorter.limit(node)).collect::<Lowered<Vec<_>>>()?;
        require(tree.is_spent())?;
        Ok((each.concat(), sorter))
    };
    let (restrictions, sorter) = read(false)?;
    let (has_other, is_doubtful, unknown) =
        (sorter.met_such_name.get(), sorter.is_doubtful.get(), sorter.unknown.into_inner());
    let other = has_other.then(|| read(true).map(|(other, _)| other)).transpose()?;
    Ok(LimitReading { restrictions, other, unknown, sure: (!has_other && !is_doubtful).then_some(Sure(())) })
}

fn fixed(within: &Within, tally: Tally, bound: Bound, count: i64) -> Quota {
    Quota { within: within.clone(), tally, bound, allowance: Allowance::Fixed(count) }
}

fn none(within: &Within, troops: Troops) -> Quota {
    fixed(within, Tally::Number(troops), Bound::Most, 0)
}

fn some(within: &Within, troops: Troops) -> Quota {
    fixed(within, Tally::Number(troops), Bound::Least, 1)
}

fn bound(rule: Rule) -> Option<Bound> {
    match rule {
        Rule::at_most | Rule::only_so_many => Some(Bound::Most),
        Rule::at_least => Some(Bound::Least),
        Rule::under => Some(Bound::Under),
        Rule::over => Some(Bound::Over),
        _ => None,
    }
}

impl Sorter<'_> {
    fn limit(&self, node: &Node<'_>) -> Lowered<Vec<Restriction>> {
        let (army, brigade) = (Within::Army, Within::Brigade(Troops::every_unit()));
        let pair = || {
            let mut sorts = node.all(Rule::sorts).map(|sorts| self.sorts(sorts));
            Ok((sorts.next().needed()??, sorts.next().needed()??))
        };
        let (quotas, when) = match node.rule {
            Rule::introduction => (Vec::new(), None),
            Rule::quota | Rule::bare_quota | Rule::share_quota => {
                let within = self.holder(node)?;
                let modal = node.pick(|rule| {
                    [(Rule::may, Bound::Most), (Rule::must, Bound::Least)].into_iter().find(|it| it.0 == rule)
                });
                let when =
                    node.get(Rule::so_long_as).map(|condition| self.condition(condition, &within)).transpose()?;
                let quotas = self.quotas(node, &within, modal.map(|(_, bound)| bound))?;
                // "May have 3, if it has a Marshal" does not say how many it may have without one.
                let allows_some = node.has(Rule::may) && quotas.iter().any(|it| it.allowance != Allowance::Fixed(0));
                self.doubt_if(allows_some && when.is_some());
                (quotas, when)
            }
            Rule::allowed => {
                let allowance = self.rate(node.get(Rule::rate).needed()?, node.count()?.into())?;
                (vec![Quota { within: army, tally: self.tally(node)?, bound: Bound::Most, allowance }], None)
            }
            Rule::purse => {
                let most = node.get(Rule::at_most).needed().and(node.count())?;
                (vec![fixed(&army, Tally::Points(self.troops(node)?), Bound::Most, most.into())], None)
            }
            Rule::apart | Rule::not_both => {
                let within = if node.rule == Rule::apart { brigade } else { self.holder(node)? };
                let (one, other) = pair()?;
                let (first, second) = if one <= other { (one, other) } else { (other, one) };
                (vec![none(&within, second)], Some(some(&within, first)))
            }
            Rule::joins => {
                let category = Some(Name::new(&node.get(Rule::name).needed()?.written.to_lowercase()));
                let hosts = Kind::Units(Units { category, ..Units::default() });
                require(self.names.catalogue.has(&hosts))?;
                let allowance =
                    Allowance::Share { over: 1, under: 2, of: Tally::Number(Troops::every_unit()), rounding: None };
                let half = Quota {
                    within: brigade.clone(),
                    tally: Tally::Number(hosts.into()),
                    bound: Bound::Least,
                    allowance,
                };
                (vec![half], Some(some(&brigade, self.troops(node)?)))
            }
            Rule::stays_with | Rule::needs => {
                let within = if node.rule == Rule::needs { army } else { brigade };
                (self.quotas(node, &within, Some(Bound::Least))?, Some(some(&within, self.troops(node)?)))
            }
            Rule::outnumber => {
                let (few, many) = pair()?;
                let allowance =
                    Allowance::Per { count: 1, every: 1, of: Tally::Number(many), rounding: Rounding::Down };
                (vec![Quota { within: army, tally: Tally::Number(few), bound: Bound::Most, allowance }], None)
            }
            Rule::banned => (vec![none(&army, self.troops(node)?)], None),
            Rule::only_these | Rule::must_be => {
                let general = node.has(Rule::army_commanders).then(|| Troops::from(Kind::Commanders(Some(Post::Army))));
                let (allowed, of) = general.clone().map_or_else(pair, |general| Ok((self.troops(node)?, general)))?;
                require(allowed.except.is_empty() && of.except.is_empty())?;
                // "The army commander" takes it that there is one.
                let needed = general.map(|general| some(&army, general));
                ([none(&army, Troops { except: allowed.any_of, ..of })].into_iter().chain(needed).collect(), None)
            }
            Rule::repeats => {
                (vec![fixed(&army, Tally::Copies(self.troops(node)?), Bound::Most, node.count()?.into())], None)
            }
            Rule::large_games => {
                let small = fixed(&army, Tally::PointsLimit, Bound::Most, i64::from(node.count()?) - 1);
                (vec![none(&army, self.troops(node)?)], Some(small))
            }
            _ => return Err(Fault::NotStandard),
        };
        Ok(quotas.into_iter().map(|quota| Restriction { quota, when: when.clone() }).collect())
    }

    /// The army, or each brigade.
    fn holder(&self, node: &Node<'_>) -> Lowered<Within> {
        if let Some(brigade) = node.get(Rule::each_brigade) {
            return Ok(Within::Brigade(self.troops(brigade)?));
        } else if node.has(Rule::it) {
            // It is the army, unless a limit before it spoke of brigades.
            self.doubt_if(self.names.follows_brigades.get());
        }
        let _ = (node.has(Rule::army), node.has(Rule::per_army));
        Ok(if node.has(Rule::per_brigade) { Within::Brigade(Troops::every_unit()) } else { Within::Army })
    }

    /// "If it has at least 1 Marshal"
    fn condition(&self, node: &Node<'_>, within: &Within) -> Lowered<Quota> {
        let within = if node.has(Rule::it) || !node.has(Rule::army) { within } else { &Within::Army };
        let mut quotas = self.quotas(node, within, Some(Bound::Least))?;
        quotas.pop().filter(|_| quotas.is_empty()).needed()
    }

    /// Those of a node's `count` or `share`. `usual` is the bound of a number that states none.
    fn quotas(&self, parent: &Node<'_>, within: &Within, usual: Option<Bound>) -> Lowered<Vec<Quota>> {
        if let Some(share) = parent.get(Rule::share) {
            return Ok(vec![self.share(share, within)?]);
        }
        let node = parent.get(Rule::count).needed()?;
        let (tally, number) = (self.tally(node)?, node.count_if_any()?.map(i64::from));
        // A brigade has no points limit of its own.
        let tally = if tally == Tally::PointsLimit && *within != Within::Army && parent.rule != Rule::so_long_as {
            Tally::Total
        } else {
            tally
        };
        let most = node.get(Rule::through).map(Node::count).transpose()?.map(i64::from);
        let bounds = match (number, most) {
            (None, _) if node.has(Rule::no) => vec![(Bound::Most, 0)],
            (None, _) if node.has(Rule::any_number) => vec![(Bound::Least, 0)],
            // "Must have a commander"
            (None, _) => vec![(usual.filter(|it| *it == Bound::Least).needed()?, 1)],
            (Some(0), Some(most)) => vec![(Bound::Most, most)],
            (Some(least), Some(most)) => {
                // "May have 2-4 Heavy Cavalry" may allow none at all.
                let is_of_some = matches!(&tally, Tally::Number(troops) if !troops.is_every_unit());
                self.doubt_if(is_of_some && usual == Some(Bound::Most));
                vec![(Bound::Least, least), (Bound::Most, most)]
            }
            (Some(count), None) if node.has(Rule::exactly) => vec![(Bound::Least, count), (Bound::Most, count)],
            (Some(count), None) => match (node.pick(bound).or(usual).needed()?, parent.rule, usual) {
                // "May have more than 2" allows, and limits nothing.
                (Bound::Least | Bound::Over, Rule::quota, Some(Bound::Most)) => return Err(Fault::NotStandard),
                (Bound::Under, ..) => vec![(Bound::Most, count - 1)],
                (Bound::Over, ..) => vec![(Bound::Least, count + 1)],
                (bound, ..) => {
                    // "Must have one Marshal" may mean no more than one, too.
                    let is_bare =
                        node.pick(self::bound).is_none() && bound == Bound::Least && parent.rule == Rule::quota;
                    let is_of_leaders = tally.troops().is_some_and(|troops| !troops.are_units());
                    self.doubt_if(is_bare && is_of_leaders);
                    vec![(bound, count)]
                }
            },
        };
        let quota = |(bound, count)| {
            require(count >= 0)?;
            let mut allowance =
                node.get(Rule::rate).map_or(Ok(Allowance::Fixed(count)), |rate| self.rate(rate, count))?;
            // A brigade's "for every 50 points" is likely of its own points.
            if let Allowance::Per { of: of @ Tally::PointsLimit, .. } = &mut allowance
                && *within != Within::Army
                && !node.normal.contains(" limit ")
            {
                self.doubt_if(true);
                *of = Tally::Total;
            }
            let within = if tally == Tally::PointsLimit { Within::Army } else { within.clone() };
            require(within == Within::Army || !matches!(tally, Tally::Brigades(_)))?;
            Ok(Quota { within, tally: tally.clone(), bound, allowance })
        };
        bounds.into_iter().map(quota).collect()
    }

    fn tally(&self, parent: &Node<'_>) -> Lowered<Tally> {
        let node = parent.get(Rule::tally).needed()?.each().next().needed()?;
        Ok(match node.rule {
            Rule::copies => Tally::Copies(self.troops(node)?),
            Rule::spent if node.has(Rule::sorts) => Tally::Points(self.troops(node)?),
            Rule::spent => Tally::Total,
            Rule::points_limit => Tally::PointsLimit,
            Rule::brigades => Tally::Brigades(self.troops(node)?),
            _ => Tally::Number(self.sorts(node)?),
        })
    }

    fn rate(&self, node: &Node<'_>, count: i64) -> Lowered<Allowance> {
        let every = node.count_if_any()?.unwrap_or(1).into();
        let rounding = node.rounding().unwrap_or(if node.has(Rule::or_part) { Rounding::Up } else { Rounding::Down });
        require(every > 0)?;
        Ok(Allowance::Per { count, every, of: self.tally(node)?, rounding })
    }

    fn share(&self, node: &Node<'_>, within: &Within) -> Lowered<Quota> {
        let (over, under) = match node.get(Rule::percent) {
            Some(percent) => lowest_terms(percent.number()?.0, 10_000),
            None => node.fraction()?.needed()?,
        };
        let mut sorts = node.all(Rule::sorts).map(|sorts| self.sorts(sorts));
        let of = match (node.has(Rule::of_limit), node.has(Rule::of_points)) {
            (true, _) => Tally::PointsLimit,
            (_, true) => Tally::Total,
            _ => Tally::Number(sorts.next().needed()??),
        };
        require(over <= under && of.is_of_points() == node.normal.contains(" spent on "))?;
        let troops = sorts.next().needed()??;
        let tally = if of.is_of_points() { Tally::Points(troops) } else { Tally::Number(troops) };
        let allowance = Allowance::Share { over, under, of, rounding: node.rounding() };
        Ok(Quota { within: within.clone(), tally, bound: node.pick(bound).needed()?, allowance })
    }
}
