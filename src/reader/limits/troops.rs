//! From "Guard cavalry other than lancers" to the troops that a limit counts.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use crate::model::{Catalogue, Kind, Post, Sheet, Troops, Units, without_unit};
use crate::reader::scope::Scope;
use crate::source::{Name, Span, text};
use crate::syntax::english::limit::{Noun, Says, Sort, Sorts, Trait};
use crate::terms::Arm;

/// All that a limit can learn of its sheet.
pub struct TroopNames<'s> {
    pub catalogue: Catalogue<'s>,
    /// Each unit, leader, option and rule.
    by_stems: OnceCell<FxHashMap<Vec<String>, Name>>,
}

impl<'s> TroopNames<'s> {
    pub fn new(sheet: &'s Sheet) -> Self {
        Self { catalogue: Catalogue::new(sheet), by_stems: OnceCell::new() }
    }

    pub fn all(&self) -> impl Iterator<Item = Name> {
        self.catalogue.homes().flat_map(|home| {
            let units = home.chain().flat_map(|link| &link.units).map(|unit| unit.name.clone());
            let leaders = home.leaders.iter().map(|leader| leader.name.clone());
            let options = home.options.iter().map(|option| Name::new(option.short_name()));
            leaders.chain(options).chain(units).chain(home.rules.iter().map(|rule| rule.name.clone()))
        })
    }

    pub fn get(&self, stems: &[String]) -> Option<&Name> {
        self.by_stems.get_or_init(|| self.all().map(|name| (name.stems().to_vec(), name)).collect()).get(stems)
    }

    /// In the sheet's own spelling, if they are a name of its.
    fn spelt(&self, words: &[String]) -> Name {
        let mut distinct = Vec::new();
        words.iter().for_each(|word| distinct.extend(Some(word.clone()).filter(|word| !distinct.contains(word))));
        self.get(words).or_else(|| self.get(&distinct)).cloned().unwrap_or_else(|| Name::new(&distinct.join(" ")))
    }

    pub fn is_option_or_rule(&self, name: &Name) -> bool {
        let mut items = self.catalogue.homes().flat_map(|home| home.options.iter().chain(home.rules.iter()));
        items.any(|item| without_unit(item.name.stems()) == name.stems())
    }

    /// The leader of this name, or else all that have these words in theirs.
    fn leaders(&self, words: &[String]) -> Vec<Kind> {
        let all = || self.catalogue.homes().flat_map(|home| home.leaders.iter()).map(|leader| &leader.name);
        let has_words = |name: &&Name| name.stems().windows(words.len().max(1)).any(|run| run == words);
        match all().find(|name| name.stems() == words) {
            Some(name) => vec![Kind::Leader(name.clone())],
            None => all().filter(has_words).cloned().map(Kind::Leader).collect(),
        }
    }
}

pub struct Resolver<'r> {
    pub scope: &'r Scope<'r>,
    pub names: &'r TroopNames<'r>,
    written: RefCell<Vec<(Kind, Span)>>,
}

impl<'r> Resolver<'r> {
    pub fn new(scope: &'r Scope<'r>, names: &'r TroopNames<'r>) -> Self {
        Self { scope, names, written: RefCell::default() }
    }

    /// The first words that were taken for troops which the sheet has not.
    pub fn first_unknown(&self) -> Option<Span> {
        self.written.borrow().iter().find(|(kind, _)| !self.names.catalogue.has(kind)).map(|&(_, span)| span)
    }

    /// With no sorts, every unit.
    pub fn troops(&self, sorts: &Sorts) -> Troops {
        union(self.each(sorts)).unwrap_or_else(Troops::every_unit)
    }

    /// One for each sort in the list.
    pub fn each(&self, sorts: &Sorts) -> Vec<Troops> {
        let except: Vec<_> = sorts.except.iter().flat_map(|sort| self.sort(sort, None, true).any_of).collect();
        let last_arm = sorts.listed.last().and_then(words).filter(|words| words.len() > 1);
        let last_arm = last_arm.and_then(|words| Arm::named(words.last()?));
        let resolve = |sort: &Sort| {
            let traits = self.shared_trait(&sorts.listed[0], sort).into_iter().chain(sort.traits.clone()).collect();
            let mut troops = self.sort(&Sort { traits, ..*sort }, last_arm, sorts.listed.len() == 1);
            troops.except.extend(except.clone());
            troops
        };
        sorts.listed.iter().map(resolve).collect()
    }

    fn sort(&self, sort: &Sort, last_arm: Option<Arm>, is_alone: bool) -> Troops {
        let troops = match self.commanders(sort) {
            Some(any_of) => Troops { any_of, except: Vec::new() },
            None => {
                let (denied, said): (Vec<_>, Vec<_>) = sort.traits.iter().partition(|it| it.is_negated);
                let arm = last_arm
                    .filter(|&arm| self.shares(sort, arm))
                    .map(|arm| Trait { says: Says::Words(arm.name().to_owned()), is_negated: false });
                let units = self.units(said.iter().copied().chain(&arm));
                // What is denied of one sort in a list is not denied of the rest.
                let except =
                    |denied| self.units([denied].into_iter().chain(said.iter().copied().filter(|_| !is_alone)));
                Troops { any_of: vec![units], except: denied.into_iter().map(except).collect() }
            }
        };
        self.written.borrow_mut().extend(troops.kinds().map(|kind| (kind.clone(), sort.span)));
        troops
    }

    /// The "elite" of "elite cavalry or infantry", if it is said of the later sort too.
    fn shared_trait(&self, first: &Sort, later: &Sort) -> Option<Trait> {
        let is_arm = |word: &String| Arm::named(word).is_some();
        words(later).filter(|words| words.iter().all(is_arm) && later.span != first.span && first.noun.is_none())?;
        let first_words = words(first).filter(|words| self.names.get(words).is_none());
        let says = match (first.traits.first()?, first_words.as_deref().and_then(<[_]>::split_last)) {
            (_, Some((arm, before @ [_, ..]))) if is_arm(arm) => Says::Words(before.join(" ")),
            (Trait { says: Says::Allied, is_negated: false }, _) if first.traits.len() > 1 => Says::Allied,
            _ => return None,
        };
        let is_shared = self.scope.pick(later.span, ["is narrowed as the first of the list is", "is not narrowed"]);
        is_shared.then_some(Trait { says, is_negated: false })
    }

    /// Whether it is the "light" of "light or heavy cavalry".
    fn shares(&self, sort: &Sort, arm: Arm) -> bool {
        let is_bare = |words: &Vec<String>| words.iter().all(|word| Arm::named(word).is_none());
        let Some(words) = words(sort).filter(|words| sort.noun.is_none() && is_bare(words)) else { return false };
        let (sheet, phrase) = (self.names.catalogue.sheet, format!("{} {}", words.join(" "), arm.name()));
        let is_option = || sheet.options.iter().any(|option| without_unit(option.name.stems()) == words);
        let is_unit = || sheet.chain().flat_map(|link| &link.units).any(|unit| unit.name.stems() == words);
        sheet.categories.is_phrase(&phrase)
            || (is_option()
                && !is_unit()
                && self.scope.pick(sort.span, ["is of the arm named after it", "is of any arm"]))
    }

    fn units<'t>(&self, traits: impl Iterator<Item = &'t Trait>) -> Kind {
        let (mut units, mut words) = (Units::default(), Vec::new());
        let name = |written: &str| self.names.spelt(without_unit(&text::stems(written)));
        for found in traits {
            match &found.says {
                Says::Allied => units.is_allied = true,
                Says::Rule(rule) if units.rule.is_none() => units.rule = Some(name(rule)),
                Says::Option(option) if units.option.is_none() => units.option = Some(name(option)),
                Says::Words(said) | Says::Rule(said) | Says::Option(said) => words.extend(text::stems(said)),
            }
        }
        Kind::Units(Units { category: (!words.is_empty()).then(|| self.names.spelt(&words)), ..units })
    }

    /// `None` if it names units.
    fn commanders(&self, sort: &Sort) -> Option<Vec<Kind>> {
        let written = self.scope.text(sort.span);
        let post = match sort.noun {
            Some(Noun::Unit) => return None,
            None => {
                let words = words(sort)?;
                let is_leader = self.names.catalogue.has(&Kind::Leader(self.names.spelt(&words)));
                let is_unit = !is_leader && self.names.catalogue.has(&self.units(sort.traits.iter()));
                return Some(self.names.leaders(&words)).filter(|leaders| !is_unit && !leaders.is_empty());
            }
            Some(Noun::Commander) => None,
            Some(Noun::ArmyCommander) => Some(Post::Army),
            Some(Noun::DivisionCommander) => Some(Post::Division),
            Some(Noun::BrigadeCommander) => Some(Post::Brigade),
        };
        let named = self.names.leaders(&text::stems(&written));
        if !sort.traits.is_empty() {
            let by_words = || words(sort).map(|words| self.names.leaders(&words)).filter(|it| !it.is_empty());
            let found = Some(named).filter(|named| !named.is_empty()).or_else(by_words);
            return Some(found.unwrap_or_else(|| vec![Kind::Leader(Name::new(&written))]));
        }
        // "General" is a rank, and a word for any commander too.
        const READINGS: [&str; 2] = ["means any commander", "means only the leaders of that name"];
        let is_rank = text::key(&written).starts_with("general") && !named.is_empty();
        let is_named = is_rank
            && match written.starts_with(char::is_uppercase) {
                true => self.scope.pick(sort.span, [READINGS[1], READINGS[0]]),
                false => !self.scope.pick(sort.span, READINGS),
            };
        Some(if is_named { named } else { vec![Kind::Commanders(post)] })
    }

    /// Those that are both. `None` if nothing could be.
    pub fn both(&self, noun: &Troops, adjective: &Troops) -> Option<Troops> {
        let pairs = noun.any_of.iter().flat_map(|noun| adjective.any_of.iter().map(move |adjective| (noun, adjective)));
        let any_of = pairs.take(MOST_KINDS + 1).map(|(noun, adjective)| self.kind_of_both(noun, adjective));
        let any_of = any_of.collect::<Option<Vec<_>>>().filter(|kinds| kinds.len() <= MOST_KINDS)?;
        union([Troops { any_of, except: [&noun.except[..], &adjective.except].concat() }])
    }

    fn kind_of_both(&self, noun: &Kind, adjective: &Kind) -> Option<Kind> {
        let one = |a: &Option<Name>, b: &Option<Name>| match (a, b) {
            (Some(a), Some(b)) if a != b => None,
            _ => Some(a.clone().or(b.clone())),
        };
        Some(match (noun, adjective) {
            (Kind::Units(a), Kind::Units(b)) => {
                let covers = |a: &Name, b: &Name| b.stems().iter().all(|word| a.stems().contains(word));
                let category = match (&a.category, &b.category) {
                    (Some(a), Some(b)) if covers(a, b) => Some(a.clone()),
                    (Some(a), Some(b)) if !covers(b, a) => Some(self.names.spelt(&[b.stems(), a.stems()].concat())),
                    (a, b) => b.clone().or(a.clone()),
                };
                let (rule, option) = (one(&a.rule, &b.rule)?, one(&a.option, &b.option)?);
                Kind::Units(Units { category, rule, option, is_allied: a.is_allied || b.is_allied })
            }
            (Kind::Commanders(None), other @ (Kind::Leader(_) | Kind::Commanders(_))) => other.clone(),
            _ => Some(noun).filter(|&noun| noun == adjective)?.clone(),
        })
    }
}

/// Two lists, each said of the other, multiply.
const MOST_KINDS: usize = 24;

/// In one order, so that two wordings of a limit come to the same.
pub fn union(all: impl IntoIterator<Item = Troops>) -> Option<Troops> {
    let mut whole = all.into_iter().reduce(|mut whole, more| {
        whole.any_of.extend(more.any_of);
        whole.except.extend(more.except);
        whole
    })?;
    for kinds in [&mut whole.any_of, &mut whole.except] {
        kinds.sort();
        kinds.dedup();
    }
    Some(whole)
}

/// Every unit but these. `None` if they are commanders, or have exceptions of their own.
pub fn all_but(troops: impl IntoIterator<Item = Troops>) -> Option<Troops> {
    let left_out = union(troops).filter(|it| it.except.is_empty() && it.are_units() && !it.is_every_unit())?;
    Some(Troops { except: left_out.any_of, ..Troops::every_unit() })
}

/// Its stems, if it is described by nothing but plain words.
fn words(sort: &Sort) -> Option<Vec<String>> {
    match &sort.traits[..] {
        [Trait { says: Says::Words(words), is_negated: false }] => Some(text::stems(words)),
        _ => None,
    }
}
