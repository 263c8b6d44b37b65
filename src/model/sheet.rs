//! A whole sheet, with all that it inherits.

use std::sync::{Arc, OnceLock};

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::FxHashMap;

use super::{
    Army, Categories, Commander, CoreRules, Distances, EditionSign, Entry, Item, Items, Leader, Leaders, Limit, Unit,
    Vocabulary,
};
use crate::keywords::{Key, SectionKind};
use crate::source::{Edition, Name, SourceFile, Span, text};

/// A built-in sheet is stored with borsh. `precompiled` fills in the skipped fields.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Sheet {
    pub source: Arc<SourceFile>,
    /// What other sheets call it: a built-in sheet's name, or its file's stem.
    pub name: Name,
    pub title: String,
    pub version: Option<String>,
    /// The sheet that it builds on, and how it names it.
    #[borsh(skip)]
    pub base: Option<(String, Arc<Sheet>)>,
    /// `Rules from:`
    #[borsh(skip)]
    pub lender: Option<Arc<Sheet>>,
    #[borsh(skip)]
    pub allies: Vec<Arc<Sheet>>,
    /// Every sheet that it loaded, by the words that name it, so that its text can be read again without them.
    #[borsh(skip)]
    pub named: FxHashMap<String, Arc<Sheet>>,
    pub groups: Vec<Group>,
    pub prefaces: Vec<Preface>,
    /// Its own, in order.
    pub units: Vec<Unit>,
    pub units_by_name: FxHashMap<Name, Vec<usize>>,
    /// Filled when a name is first not found as it is written.
    #[borsh(skip)]
    pub names_by_stems: OnceLock<FxHashMap<Vec<String>, Vec<Name>>>,
    /// All that are in force, inherited ones included.
    #[borsh(skip)]
    pub options: Items,
    #[borsh(skip)]
    pub rules: Items,
    #[borsh(skip)]
    pub cards: Items,
    /// What can be bought: each option, or each of its steps.
    #[borsh(skip)]
    pub offers: Items,
    pub vocabulary: Vocabulary,
    #[borsh(skip)]
    pub leaders: Leaders,
    #[borsh(skip)]
    pub limits: Vec<Arc<Limit>>,
    /// Sentences that sound like limits, but stand where none is read.
    pub stray_limits: Vec<String>,
    pub edition: &'static Edition,
    pub edition_sign: EditionSign,
    /// The army rules of its edition. They are the rulebook's, and no part of what the sheet prints.
    #[borsh(skip)]
    pub prelude_rules: Vec<Arc<Item>>,
    pub core: CoreRules,
    pub distances: Distances,
    pub categories: Categories,
    #[borsh(skip)]
    pub army: Army,
    /// A sheet that it names could not be read, so a name that is not found may be no mistake.
    pub is_partial: bool,
    /// In its own text.
    pub has_error: bool,
    /// The keys of rows that have an error. What names one gets no second error.
    pub broken_rows: Vec<String>,
}

/// A heading, and what is said under it. The first group is the title's own.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Group {
    pub heading: Option<String>,
    pub by: Vec<String>,
    pub prose: Vec<String>,
    /// The header and the rows of each table that is of no kind that the game has.
    pub unknown_tables: Vec<Vec<Vec<String>>>,
    /// By the line of their row: the title and the cell of each column that is the author's own.
    pub remarks: FxHashMap<usize, Vec<(String, String)>>,
}

impl Group {
    /// The titles of the author's own columns, over the row on this line.
    pub fn own_columns(&self, line: usize) -> impl Iterator<Item = &String> {
        self.remarks.get(&line).into_iter().flatten().map(|(title, _)| title)
    }
}

/// A section's heading, and its text before the first item.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Preface {
    pub kind: SectionKind,
    pub heading: Span,
    pub is_army_wide: bool,
    pub prose: Vec<String>,
}

impl Sheet {
    /// This sheet, then its base, and so on to the root.
    pub fn chain(&self) -> impl Iterator<Item = &Sheet> {
        std::iter::successors(Some(self), |sheet| sheet.base.as_ref().map(|(_, base)| &**base))
    }

    /// Its own. Each group may have one.
    pub fn units_named<'s>(&'s self, name: &Name) -> impl Iterator<Item = &'s Unit> + use<'s> {
        self.units_by_name.get(name).into_iter().flatten().map(|&at| &self.units[at])
    }

    /// The names of its own units that have these stems, but for a bracket at the end.
    pub fn names_like(&self, stems: &[String]) -> &[Name] {
        let index = || {
            let mut index = FxHashMap::<_, Vec<_>>::default();
            let is_first =
                |(at, unit): &(usize, &Unit)| self.units_by_name.get(&unit.name).is_some_and(|it| it[0] == *at);
            for (_, Unit { name, .. }) in self.units.iter().enumerate().filter(is_first) {
                let short =
                    name.as_str().strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).map(|it| text::stems(it.0));
                for stems in short.into_iter().chain([name.stems().to_vec()]).filter(|stems| !stems.is_empty()) {
                    index.entry(stems).or_default().push(name.clone());
                }
            }
            index
        };
        self.names_by_stems.get_or_init(index).get(stems).map_or(&[], Vec::as_slice)
    }

    /// All its core rules, as a sheet would write them.
    pub fn core_settings(&self) -> impl Iterator<Item = (Key, String)> {
        self.core.settings().chain(self.vocabulary.settings())
    }

    pub fn option_key(name: &str) -> String {
        Self::without_units(&text::key(name)).to_owned()
    }

    /// A name's key as an option's.
    pub fn without_units(key: &str) -> &str {
        key.strip_suffix("units").or(key.strip_suffix("unit")).filter(|short| !short.is_empty()).unwrap_or(key)
    }

    /// Whether it defines the item itself. Two files may share a stem, so this asks the base.
    pub fn defines(&self, item: &Arc<Item>) -> bool {
        item.source == self.name
            && self.chain().skip(1).all(|base| {
                base.name != self.name
                    || [&base.options, &base.rules, &base.cards]
                        .iter()
                        .all(|items| items.iter().all(|other| !Arc::ptr_eq(other, item)))
            })
    }

    /// The leaders that it does not inherit.
    pub fn own_leaders(&self) -> impl Iterator<Item = &Arc<Leader>> {
        let inherited = |leader: &Leader| self.base.as_ref()?.1.leaders.get(leader.name.stems());
        self.leaders.iter().filter(move |leader| inherited(leader).is_none_or(|theirs| !Arc::ptr_eq(theirs, leader)))
    }

    /// The sheet whose rules a leader goes by: an ally's, or else this one.
    pub fn home_of(&self, leader: &Arc<Leader>) -> &Sheet {
        let has = |sheet: &Sheet| sheet.leaders.get(leader.name.stems()).is_some_and(|it| Arc::ptr_eq(it, leader));
        self.allies.iter().find(|ally| !has(self) && has(ally)).map_or(self, |ally| ally)
    }

    pub fn home_of_commander(&self, commander: &Commander) -> &Sheet {
        commander.leader.as_ref().map_or(self, |leader| self.home_of(leader))
    }

    /// The limits that it does not inherit.
    pub fn own_limits(&self) -> &[Arc<Limit>] {
        &self.limits[self.base.as_ref().map_or(0, |(_, base)| base.limits.len())..]
    }

    /// The rules that each of its units has without listing them.
    pub fn army_rules(&self) -> impl Iterator<Item = &Name> {
        self.rules.iter().filter(|rule| rule.is_army_wide).map(|rule| &rule.name)
    }

    /// These rules and all that they always grant, each once.
    pub fn all_rules<'a>(&self, listed: impl IntoIterator<Item = &'a Name>) -> Vec<&Arc<Item>> {
        self.reachable_rules(listed, false)
    }

    /// With `on_condition`, also the rules that are granted only sometimes.
    pub fn reachable_rules<'a>(
        &self,
        listed: impl IntoIterator<Item = &'a Name>,
        on_condition: bool,
    ) -> Vec<&Arc<Item>> {
        let mut seen = vec![false; self.rules.len()];
        let mut unseen = |name: &Name| {
            self.rules
                .position(name.key())
                .filter(|&at| !std::mem::replace(&mut seen[at], true))
                .map(|at| &self.rules[at])
        };
        let mut rules: Vec<_> = listed.into_iter().filter_map(&mut unseen).collect();
        let mut next = 0;
        while let Some(rule) = rules.get(next).copied() {
            rules.extend(
                rule.grants().filter(|&(_, always)| always || on_condition).filter_map(|(name, _)| unseen(name)),
            );
            next += 1;
        }
        rules
    }

    pub fn ally_of(&self, entry: &Entry) -> Option<&Self> {
        entry.ally.as_ref().map(|ally| &*self.allies[ally.place])
    }

    /// The sheet whose rules one of its entries keeps.
    pub fn sheet_of(&self, entry: &Entry) -> &Self {
        self.ally_of(entry).unwrap_or(self)
    }
}
