//! The units of one query, and which of their modifiers hold.

use std::sync::Arc;

use super::stance::Stance;
use crate::bounds;
use crate::model::{Change, Condition, Effect, Extent, Fact, Item, Modifier, Party, Test, Truth, Uses};
use crate::source::Name;
use crate::terms::{Amount, AttackKind, Length, Quantity, Role, State};

/// The units' places in a scene. Any after these are supports.
pub const MAIN: usize = 0;
pub const TARGET: usize = 1;

const USUAL_MODIFIERS: usize = 40;

/// The face that one unit's rule rolled.
pub type Rolled<'a> = (usize, &'a Name, u32);

#[derive(Clone, Copy, Default)]
pub struct Setup {
    pub kind: Option<AttackKind>,
    pub distance: Option<Amount>,
    /// The attacker's range, for "half range".
    pub range: Option<Amount>,
    /// Those of the attacker and the target by now, where earlier attacks have changed what the query gave.
    pub losses: [Option<i64>; 2],
    /// In a fight, the target has supports too, though they take no part in this attack.
    pub target_supports: usize,
    /// The target is taking its valour tests.
    pub is_testing: bool,
    /// The unit that has lost the melee.
    pub beaten: Option<usize>,
    /// The hits that the attack has scored, once its dice are rolled.
    pub hits: Option<u32>,
    /// A bit for each of `single_uses` that an earlier volley has used up.
    pub spent: u64,
}

#[derive(Clone)]
pub struct Scene<'a> {
    pub stances: &'a [Stance<'a>],
    pub setup: Setup,
    pub rolled: Vec<Rolled<'a>>,
    /// Each unit's rules, options and cards, with the rules that these grant here.
    pub items: Vec<Vec<&'a Arc<Item>>>,
    /// The modifiers of those items, which every question goes through.
    held: Vec<Held<'a>>,
    counts_as: Vec<(usize, State)>,
    ignores: Vec<(usize, &'a Name, Option<Quantity>, Extent)>,
}

/// A modifier, and the unit and item that it comes from.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    pub holder: usize,
    pub item: &'a Arc<Item>,
    pub modifier: &'a Modifier,
}

impl Held<'_> {
    /// A card is played once, unless its effect lasts.
    pub fn has_single_use(&self) -> bool {
        self.modifier.uses == Uses::OncePerBattle || (self.modifier.uses == Uses::Usual && self.item.rank.is_some())
    }

    /// Whether it turns on how many hits the attack scores, and changes the losses by so many.
    pub fn follows_hits(&self) -> bool {
        matches!(self.modifier.effect, Effect::Change(Quantity::Losses, Change::Add(_)) | Effect::Automatic(_))
            && self.modifier.when.mentions(|test| matches!(test, Test::Is(_, Fact::Hits(_))))
    }
}

/// Every modifier of these units that can be used only once, with the unit that has it.
pub fn single_uses<'a>(stances: &'a [Stance<'a>]) -> impl Iterator<Item = Held<'a>> {
    let items = stances
        .iter()
        .enumerate()
        .flat_map(|(holder, it)| it.possible_items().into_iter().map(move |item| (holder, item)));
    let all = items.flat_map(move |(holder, item)| {
        stances[holder].modifiers(item).map(move |modifier| Held { holder, item, modifier })
    });
    all.filter(Held::has_single_use).take(u64::BITS as usize)
}

impl<'a> Scene<'a> {
    pub fn new(stances: &'a [Stance<'a>], setup: Setup, rolled: &[Rolled<'a>]) -> Self {
        let items = stances.iter().map(|stance| {
            stance.held.iter().copied().chain(&stance.unit.options).chain(stance.cards.iter().copied()).collect()
        });
        let (held, counts_as, ignores) = Default::default();
        let mut scene =
            Self { stances, setup, rolled: rolled.to_vec(), items: items.collect(), held, counts_as, ignores };
        scene.gather();
        scene.settle();
        let is_shaken = |&who: &usize| {
            let is_tested = setup.is_testing && who == TARGET;
            scene.given_losses(who).is_some_and(|losses| losses > 0 && (is_tested || losses >= scene.tenacity(who)))
        };
        let shaken: Vec<_> = (0..stances.len()).filter(is_shaken).map(|who| (who, State::Shaken)).collect();
        if !shaken.is_empty() {
            scene.counts_as.extend(shaken);
            scene.settle();
        }
        scene
    }

    pub fn given_losses(&self, who: usize) -> Option<i64> {
        self.setup.losses.get(who).copied().flatten().or(self.stances[who].losses)
    }

    /// Those that rules count. A unit that is only said to be shaken has its row's Tenacity in losses.
    pub fn counted_losses(&self, who: usize) -> i64 {
        let shaken = || self.is(who, State::Shaken).then_some(self.stances[who].unit.profile.tenacity);
        self.given_losses(who).or_else(shaken).unwrap_or(0).min(bounds::NUMBER.into())
    }

    /// The most losses that any rule here looks at. Higher counts play the same.
    pub fn most_losses_counted(&self) -> i64 {
        let counted = |held: Held<'_>| {
            let tests = held.modifier.when.tests().into_iter();
            let most =
                tests
                    .filter_map(|(test, _)| {
                        if let Test::Is(_, Fact::Losses(least)) = test { Some(i64::from(*least)) } else { None }
                    })
                    .max();
            if matches!(held.modifier.effect, Effect::PerLoss(..)) { Some(i64::MAX) } else { most }
        };
        let counts = |held: &Held<'_>| {
            matches!(held.modifier.effect, Effect::PerLoss(..))
                || held.modifier.when.mentions(|it| matches!(it, Test::Is(_, Fact::Losses(_))))
        };
        self.all().filter(counts).filter_map(counted).max().unwrap_or(1)
    }

    fn settle(&mut self) {
        // What is granted can make more conditions hold. Nothing is taken back, so this ends.
        while self.grow() {}
        let ignoring = self.holding(|effect| matches!(effect, Effect::Ignore { .. }));
        self.ignores = ignoring
            .into_iter()
            .filter_map(|(who, held)| {
                let Effect::Ignore { rule, only, extent } = &held.modifier.effect else { return None };
                Some((who, rule, *only, *extent))
            })
            .collect();
    }

    fn grow(&mut self) -> bool {
        let mut has_grown = false;
        for (who, held) in self.holding(|effect| matches!(effect, Effect::Grant(_) | Effect::CountAs(_))) {
            match &held.modifier.effect {
                Effect::CountAs(state) if !self.is(who, *state) => self.counts_as.push((who, *state)),
                Effect::Grant(rule) if !self.has_rule(who, rule) => {
                    let new: Vec<_> = self.stances[held.holder]
                        .sheet
                        .all_rules([rule])
                        .into_iter()
                        .filter(|rule| !self.has_rule(who, &rule.name))
                        .collect();
                    if new.is_empty() {
                        continue;
                    }
                    self.items[who].extend(new);
                    self.gather();
                }
                _ => continue,
            }
            has_grown = true;
        }
        has_grown
    }

    fn is_option(&self, who: usize, item: &Arc<Item>) -> bool {
        self.stances[who].unit.options.iter().any(|option| Arc::ptr_eq(option, item))
    }

    pub fn has_rule(&self, who: usize, rule: &Name) -> bool {
        self.items[who].iter().any(|item| item.name == *rule && item.rank.is_none() && !self.is_option(who, item))
    }

    pub fn items(&self, who: usize) -> &[&'a Arc<Item>] {
        &self.items[who]
    }

    pub fn is(&self, who: usize, state: State) -> bool {
        self.stances[who].is(state) || self.counts_as.contains(&(who, state))
    }

    /// An option has already worked some of its modifiers into its unit's row, and those are left out.
    fn gather(&mut self) {
        let mut held = Vec::with_capacity(USUAL_MODIFIERS);
        for (holder, items) in self.items.iter().enumerate() {
            for &item in items {
                let is_option = self.is_option(holder, item);
                let is_left = |modifier: &&Modifier| !(is_option && modifier.shapes_profile());
                let modifiers = self.stances[holder].modifiers(item).filter(is_left);
                modifiers.for_each(|modifier| held.push(Held { holder, item, modifier }));
            }
        }
        if self.setup.spent != 0 {
            for (_, used) in single_uses(self.stances).enumerate().filter(|(bit, _)| self.setup.spent >> bit & 1 == 1) {
                held.retain(|it| it.holder != used.holder || !std::ptr::eq(it.modifier, used.modifier));
            }
        }
        self.held = held;
    }

    pub fn all(&self) -> impl Iterator<Item = Held<'a>> {
        self.held.iter().copied()
    }

    /// The modifiers with such an effect that hold, each with the unit that it falls on.
    pub fn holding(&self, wanted: impl Fn(&Effect) -> bool) -> Vec<(usize, Held<'a>)> {
        let mut holding = Vec::new();
        for held in self.held.iter().filter(|held| wanted(&held.modifier.effect)) {
            let holds_on = |&who: &usize| self.falls_on(held, who) && self.truth(held, who) == Truth::Yes;
            holding.extend((0..self.stances.len()).filter(holds_on).map(|who| (who, *held)));
        }
        holding
    }

    fn opponent(&self, of: usize) -> Option<usize> {
        Some(if of == TARGET { MAIN } else { TARGET }).filter(|_| self.stances.len() > TARGET)
    }

    pub fn falls_on(&self, held: &Held<'_>, who: usize) -> bool {
        let (holder, is_support) = (held.holder, |place: usize| place > TARGET);
        match held.modifier.subject {
            Party::This | Party::Brigade => who == holder,
            // A support makes no attack of its own, so its rules reach the target only if they say so.
            Party::Opponent if is_support(holder) => {
                who == TARGET && held.modifier.when.requires(&Test::Is(Party::This, Fact::Supporting))
            }
            Party::Opponent => {
                Some(who) == self.opponent(holder)
                    || (holder == TARGET
                        && is_support(who)
                        && held.modifier.effect.quantity() == Some(Quantity::Support))
            }
            Party::Supported => is_support(holder) && who == MAIN,
            Party::Supporter => holder == MAIN && is_support(who),
            Party::Friend => (holder == TARGET) == (who == TARGET),
        }
    }

    /// A unit ignores its own rule outright, and its opponent's where that would hinder it.
    pub fn is_ignored(&self, held: &Held<'_>) -> bool {
        let quantity = held.modifier.effect.quantity();
        self.ignores.iter().any(|&(who, rule, only, extent)| {
            let hinders = Some(who) == self.opponent(held.holder)
                && (held.modifier.subject == Party::Opponent || held.modifier.role() == Some(Role::Target));
            let is_part = only.is_none_or(|only| {
                quantity.is_some_and(|quantity| {
                    quantity == only
                        || (quantity.is_dice() && only.is_dice() && [quantity, only].contains(&Quantity::Attack))
                })
            });
            // What helps its opponent is a penalty to it.
            let is_penalty = held.modifier.effect.is_penalty() == self.falls_on(held, who);
            let is_within =
                extent == Extent::Whole || (quantity.is_some() && is_penalty == (extent == Extent::Penalties));
            *rule == held.item.name && is_part && is_within && (who == held.holder || hinders)
        })
    }

    pub fn truth(&self, held: &Held<'_>, who: usize) -> Truth {
        self.truth_of(&held.modifier.when, held, who)
    }

    pub fn truth_of(&self, condition: &Condition, held: &Held<'_>, who: usize) -> Truth {
        condition.truth(&|test| match self.test(test, held, who) {
            Truth::Judged if self.stances[held.holder].assuming.contains(&held.item.name) => {
                favouring(held.item, test).into()
            }
            truth => truth,
        })
    }

    fn test(&self, test: &Test, held: &Held<'_>, who: usize) -> Truth {
        let known = |truth: Option<bool>| truth.map_or(Truth::Unknown, Truth::from);
        let Setup { kind, distance, range, .. } = self.setup;
        match test {
            Test::Judged(_) => Truth::Judged,
            Test::Brigade { .. } => {
                if kind.is_some() {
                    Truth::Judged
                } else {
                    Truth::Unknown
                }
            }
            // Only the steps that were bought are in a unit's options.
            Test::Step(_) => Truth::Yes,
            Test::Chosen => self.stances[held.holder].using.contains(&held.item.name).into(),
            Test::Rolled { faces, sides } => known(
                self.rolled
                    .iter()
                    .find(|(holder, rule, _)| *holder == held.holder && **rule == held.item.name)
                    .map(|&(.., face)| faces.contains(self.modified(face, *sides, held))),
            ),
            Test::Attack(wanted) => known(kind.map(|kind| kind == *wanted)),
            Test::Role(wanted) => known(kind.map(|_| (held.holder == TARGET) == (*wanted == Role::Target))),
            Test::Within { length, inclusive } => {
                let (limit, scale) = match *length {
                    Length::Inches(inches) => (Some(inches.0), 1),
                    Length::OfRange(over, under) => (range.map(|range| range.0 * over), under),
                };
                known(distance.zip(limit).map(|(distance, limit)| distance.0 * scale < limit + i64::from(*inclusive)))
            }
            Test::Is(party, fact) => {
                let unit = match party {
                    Party::This | Party::Brigade => Some(held.holder),
                    Party::Opponent => self.opponent(held.holder),
                    Party::Supported => Some(MAIN).filter(|_| held.holder > TARGET),
                    Party::Supporter | Party::Friend => Some(who),
                };
                unit.map_or(if kind.is_some() { Truth::No } else { Truth::Unknown }, |unit| self.fact(unit, fact, held))
            }
        }
    }

    /// The face of a rule's own die, after what that rule adds to it.
    fn modified(&self, face: u32, sides: u32, rule: &Held<'_>) -> u32 {
        let added = rule.item.modifiers().filter_map(|modifier| {
            let added = match modifier.effect {
                Effect::Change(Quantity::OwnRoll, Change::Add(amount)) => amount.whole(),
                Effect::PerLoss(Quantity::OwnRoll, each) => each.whole() * self.counted_losses(rule.holder),
                _ => return None,
            };
            Some(added).filter(|_| self.truth(&Held { modifier, ..*rule }, rule.holder) == Truth::Yes)
        });
        (i64::from(face) + added.sum::<i64>()).clamp(1, sides.into()) as u32
    }

    pub fn fact(&self, who: usize, fact: &Fact, held: &Held<'_>) -> Truth {
        let Stance { sheet, unit, .. } = &self.stances[who];
        match fact {
            Fact::State(state) => self.is(who, *state).into(),
            Fact::Category(category) if sheet.is_in_category(unit, &category.name) => Truth::Yes,
            Fact::Category(category) => {
                if category.known || sheet.categories.knows(category.name.stems()) {
                    Truth::No
                } else {
                    Truth::Judged
                }
            }
            Fact::HasRule(rule) => self.has_rule(who, rule).into(),
            Fact::HasOwnRule => self.items[who].iter().any(|item| item.name == held.item.name).into(),
            Fact::Losses(least) => (self.counted_losses(who) >= i64::from(*least)).into(),
            Fact::Hits(_) if self.setup.kind.is_none() => Truth::Unknown,
            Fact::Hits(_) if who != MAIN => Truth::No,
            Fact::Hits(_) if !held.follows_hits() => Truth::Judged,
            Fact::Hits(least) => self.setup.hits.map_or(Truth::Unknown, |hits| (hits >= *least).into()),
            Fact::Leader | Fact::ArmyLeader => Truth::No,
            Fact::Beaten if self.setup.kind.is_none() => Truth::Unknown,
            Fact::Beaten => (self.setup.beaten == Some(who)).into(),
            Fact::Testing(Quantity::Valour) if self.setup.is_testing => (who == TARGET).into(),
            Fact::Supporting => (who > TARGET).into(),
            Fact::Supports(_) if self.setup.kind.is_none() => Truth::Unknown,
            Fact::Supports(least) if who == TARGET => (self.setup.target_supports >= *least as usize).into(),
            Fact::Supports(least) => (who == MAIN && self.stances.len() > TARGET + *least as usize).into(),
            Fact::Testing(_) => {
                if self.setup.kind.is_some() {
                    Truth::No
                } else {
                    Truth::Unknown
                }
            }
        }
    }
}

/// `assuming` settles a judged test as its rule first asks for it, so that an "otherwise" does not apply as well.
fn favouring(item: &Item, wanted: &Test) -> bool {
    let mut tests = item.modifiers().flat_map(|modifier| modifier.when.tests());
    tests.find(|(test, _)| *test == wanted).is_none_or(|(_, negated)| !negated)
}
