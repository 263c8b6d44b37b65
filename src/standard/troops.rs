//! Whom an army limit counts.

use std::cell::{Cell, OnceCell};

use super::fault::{Lowered, Needed, require};
use super::tree::{Node, Rule};
use crate::model::{Catalogue, Kind, Post, Sense, Troops, Units, without_unit};
use crate::small_sort::SmallSort;
use crate::source::{Name, text};
use crate::terms::Arm;

pub struct TroopNames<'s> {
    pub catalogue: Catalogue<'s>,
    /// Each leader, option, unit and rule.
    pub all: Vec<Name>,
    /// The limit before was about each brigade, so an "it" may be too.
    pub follows_brigades: Cell<bool>,
}

impl<'s> TroopNames<'s> {
    pub fn new(catalogue: Catalogue<'s>) -> Self {
        let all = catalogue.homes().flat_map(|home| {
            let units = home.chain().flat_map(|link| &link.units).map(|unit| unit.name.clone());
            let leaders = home.leaders.iter().map(|leader| leader.name.clone());
            let options = home.options.iter().map(|option| Name::new(option.short_name()));
            leaders
                .chain(options)
                .chain(units.take(crate::bounds::PRICED_UNITS))
                .chain(home.rules.iter().map(|rule| rule.name.clone()))
        });
        Self { all: all.collect(), catalogue, follows_brigades: Cell::new(false) }
    }

    pub fn get(&self, stems: &[String]) -> Option<&Name> {
        self.all.iter().find(|name| name.stems() == stems)
    }

    /// In the sheet's own spelling, if they are a name of its, or one without its last bracket.
    fn spelt(&self, stems: &[String]) -> Name {
        let short = || {
            let name = self.catalogue.sheet.chain().find_map(|link| link.names_like(stems).first())?;
            Some(Name::new(name.as_str().rsplit_once('(')?.0))
        };
        self.get(stems).cloned().or_else(short).unwrap_or_else(|| Name::new(&stems.join(" ")))
    }

    /// The leader of this name, or else all that have these words in theirs.
    fn leaders(&self, stems: &[String]) -> Vec<Kind> {
        let all = || self.catalogue.homes().flat_map(|home| home.leaders.iter()).map(|leader| &leader.name);
        let has_words = |name: &&Name| name.stems().windows(stems.len().max(1)).any(|run| run == stems);
        match all().find(|name| name.stems() == stems) {
            Some(name) => vec![Kind::Leader(name.clone())],
            None => all().filter(has_words).cloned().map(Kind::Leader).collect(),
        }
    }

    /// Whether it is a unit's name, and rows of other names derive from that unit.
    fn has_offshoots(&self, name: &Name) -> bool {
        let has_words = |unit: &Name| unit.stems().windows(name.stems().len()).any(|run| run == name.stems());
        let mut units = self.catalogue.sheet.chain().flat_map(|link| &link.units);
        units.any(|unit| unit.lineage.iter().any(|base| base.stems() == name.stems()) && !has_words(&unit.name))
    }
}

/// Turns the `sorts` of one limit into troops.
pub struct Sorter<'n> {
    pub names: &'n TroopNames<'n>,
    /// Where a name could mean one unit or all that derive from it, take the less likely.
    pub is_flipped: bool,
    pub met_such_name: Cell<bool>,
    pub is_doubtful: Cell<bool>,
    /// The first words for troops that the sheet lacks. A list's allies may yet have them.
    pub unknown: OnceCell<String>,
}

impl Sorter<'_> {
    /// A node's first `sorts`, or else every unit.
    pub fn troops(&self, parent: &Node<'_>) -> Lowered<Troops> {
        parent.get(Rule::sorts).map_or_else(|| Ok(Troops::every_unit()), |sorts| self.sorts(sorts))
    }

    pub fn sorts(&self, node: &Node<'_>) -> Lowered<Troops> {
        let except = node.get(Rule::left_out).map_or(Ok(Vec::new()), |left_out| self.kinds(left_out))?;
        Ok(Troops { any_of: self.kinds(node)?, except })
    }

    fn kinds(&self, list: &Node<'_>) -> Lowered<Vec<Kind>> {
        let sorts: Vec<_> = list.all(Rule::sort).collect();
        // In "light or heavy cavalry" and "elite cavalry or infantry", one may lend a word to the other.
        if let [first, .., last] = sorts[..] {
            let has_noun = ["unit", "commander", "leader"].iter().any(|noun| first.normal.contains(noun));
            let is_whole = has_noun || self.names.get(&text::stems(first.written)).is_some();
            require(is_whole || !(first.written.contains(' ') || last.written.contains(' ')))?;
        }
        let mut kinds = sorts.into_iter().map(|sort| self.sort(sort)).collect::<Lowered<Vec<_>>>()?.concat();
        kinds.sort_small();
        kinds.dedup();
        Ok(kinds)
    }

    fn sort(&self, node: &Node<'_>) -> Lowered<Vec<Kind>> {
        let post = node.pick(|rule| match rule {
            Rule::army_commanders => Some(Some(Post::Army)),
            Rule::division_commanders => Some(Some(Post::Division)),
            Rule::brigade_commanders => Some(Some(Post::Brigade)),
            Rule::leader => Some(None),
            _ => None,
        });
        if let Some(post) = post {
            return Ok(vec![Kind::Commanders(post)]);
        }
        let name_in = |parent: &Node<'_>| parent.get(Rule::name).map(|name| name.written.to_owned());
        if let Some(written) = node.get(Rule::named_leaders).and_then(name_in) {
            let leaders = self.names.leaders(&text::stems(&written));
            let category = Some(self.names.spelt(&text::stems(&written)));
            let units = Kind::Units(Units { category, ..Units::default() });
            return match (leaders.is_empty(), self.names.catalogue.has(&units)) {
                (false, _) => Ok(leaders),
                // The guesser cannot tell a leader's name from a unit's, and may put the wrong noun after it.
                (true, true) => self.doubtfully(vec![units]),
                (true, false) => self.lacking(&written, Kind::Leader(Name::new(&written))),
            };
        }
        let written = name_in(node).unwrap_or_default();
        let stems = text::stems(&written);
        // "One battery" is any artillery, though a rule may have that name too.
        if let [word] = &stems[..]
            && let Some(arm) = Arm::of_noun(word)
            && node.written == written
            && self.names.get(&stems).is_some()
            && self.names.catalogue.sheet.chain().all(|link| link.names_like(&stems).is_empty())
        {
            let category = Some(Name::new(arm.name()));
            return self.doubtfully(vec![Kind::Units(Units { category, ..Units::default() })]);
        }
        let is_alone = !written.is_empty() && node.those(|rule| rule != Rule::name).count() == 0;
        let leaders = if is_alone { self.names.leaders(&stems) } else { Vec::new() };
        let units = Kind::Units(self.units(node, &written)?);
        let is_rank = node.written == written && matches!(&leaders[..], [Kind::Leader(name)] if name.stems() == stems);
        match (is_rank, self.names.catalogue.has(&units), leaders.is_empty()) {
            (false, true, _) => Ok(vec![units]),
            (true, ..) => Ok(leaders),
            // "General" may be a word for any commander, and "Marshal units" are no units.
            (.., false) => self.doubtfully(leaders),
            _ => self.lacking(if written.is_empty() { node.written } else { &written }, units),
        }
    }

    pub fn doubt_if(&self, is_unclear: bool) {
        self.is_doubtful.set(self.is_doubtful.get() || is_unclear);
    }

    fn doubtfully(&self, kinds: Vec<Kind>) -> Lowered<Vec<Kind>> {
        self.doubt_if(true);
        Ok(kinds)
    }

    /// More than a few words are more likely English that the grammar does not have than a name.
    fn lacking(&self, written: &str, kind: Kind) -> Lowered<Vec<Kind>> {
        require(text::words(written).count() <= 3)?;
        self.unknown.get_or_init(|| written.to_owned());
        Ok(vec![kind])
    }

    fn units(&self, node: &Node<'_>, written: &str) -> Lowered<Units> {
        let mut stems = text::stems(written);
        let is_allied = stems.first().is_some_and(|first| matches!(&**first, "ally" | "allied"));
        stems.drain(..usize::from(is_allied));
        let mut units = Units { is_allied, ..Units::default() };
        let spelt = |parent: &Node<'_>, rule| {
            Ok(self.names.spelt(without_unit(&text::stems(parent.get(rule).needed()?.written))))
        };
        units.rule = node.get(Rule::with_rule).map(|with| spelt(with, Rule::rule_names)).transpose()?;
        units.option = node.get(Rule::with_option).map(|with| spelt(with, Rule::name)).transpose()?;
        if let Some(named) = node.those(|rule| matches!(rule, Rule::called | Rule::based_on)).next() {
            require(stems.is_empty())?;
            units.sense = if named.rule == Rule::called { Sense::Called } else { Sense::BasedOn };
            units.category = Some(spelt(named, Rule::name)?);
        } else if !stems.is_empty() {
            let name = self.names.spelt(&stems);
            if self.names.has_offshoots(&name) {
                self.met_such_name.set(true);
                let is_as_named =
                    written.ends_with(name.as_str()) || written.trim_end_matches('s').ends_with(name.as_str());
                units.sense = if is_as_named != self.is_flipped { Sense::Called } else { Sense::BasedOn };
            }
            units.category = Some(name);
        }
        Ok(units)
    }
}
