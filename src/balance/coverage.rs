//! Which of a unit's rules the measures cannot see.

use super::opponents::Opponents;
use crate::logic::Logic;
use crate::model::{Effect, Fact, Item, Modifier, Party, Reading, Test};
use crate::play::{Asked, Stance, Work};
use crate::small_sort::SmallSort;
use crate::source::Name;
use crate::terms::{Amount, Quantity, Sort, State};

/// Its rules that the measures miss, wholly or in part, and its range if that is long to no effect.
pub fn not_valued<'s>(unit: &Stance<'s>, opponents: &Opponents<'s>, work: &mut Work) -> Asked<Vec<String>> {
    let mut names = unseen_rules(unit, opponents);
    let is_unlisted = |rule: &&Name| !names.iter().any(|name| name == rule.as_str());
    let others: Vec<_> = unit.unit.profile.rules.iter().filter(is_unlisted).cloned().collect();
    names.extend(idle_rules(unit, &others, opponents, work)?);
    let usual = opponents.foes().find(|foe| foe.unit.arm == unit.unit.arm).and_then(|foe| foe.unit.profile.range);
    if let Some(range) = unit.unit.profile.range.filter(|range| usual.is_some_and(|usual| *range > usual))
        && opponents.measure(&unit.altered(|unit| unit.profile.range = usual), work)?
            == opponents.measure(unit, work)?
    {
        names.push(range_name(range));
    }
    Ok(names)
}

pub fn range_name(range: Amount) -> String {
    format!("its range of {range}\"")
}

pub fn distinct(mut names: Vec<String>) -> Vec<String> {
    names.sort_small();
    names.dedup();
    names
}

/// The rules that make no difference to the unit's measures.
pub fn idle_rules<'s>(
    unit: &Stance<'s>,
    rules: &[Name],
    opponents: &Opponents<'s>,
    work: &mut Work,
) -> Asked<Vec<String>> {
    /// Each takes a measure of its own.
    const MOST_TRIED: usize = 8;
    let mut idle = Vec::new();
    for rule in rules.iter().take(MOST_TRIED) {
        let without = unit.altered(|unit| unit.profile.rules.retain(|other| other != rule));
        if opponents.measure(&without, work)? == opponents.measure(unit, work)? {
            idle.push(rule.to_string());
        }
    }
    Ok(idle)
}

/// Those with no modifier at all, an unread sentence, or a modifier that no measure brings into play.
pub fn unseen_rules(unit: &Stance<'_>, opponents: &Opponents<'_>) -> Vec<String> {
    let is_missed = |item: &Item| {
        let is_option = unit.unit.options.iter().any(|option| std::ptr::eq(&**option, item));
        item.sentences.iter().all(|sentence| sentence.reading() == Reading::Text)
            || item.unread().next().is_some()
            || item.modifiers().any(|it| !((is_option && it.shapes_profile()) || is_measured(it, opponents)))
    };
    let own = unit.possible_items().into_iter().filter(|item| !unit.sheet.is_edition_rule(item));
    own.filter(|item| is_missed(item)).map(|item| item.name.to_string()).collect()
}

fn is_measured(modifier: &Modifier, opponents: &Opponents<'_>) -> bool {
    use Quantity::{Cover, Fortitude, Move, Support};
    let is_felt = !matches!(modifier.effect.quantity(), Some(Cover | Fortitude | Move | Support | Quantity::Test(_)))
        && !matches!(modifier.effect, Effect::Markers(_) | Effect::MostSupports(_) | Effect::ByHand(_))
        && !matches!(modifier.subject, Party::Supported | Party::Supporter);
    let as_tried =
        modifier.when.expand(|test| if arises(test, opponents) { Logic::Is(test.clone()) } else { false.into() });
    is_felt && !modifier.when.is_judged() && !as_tried.normal().is_never()
}

/// Whether the modifier holds in any situation that is measured.
fn arises(test: &Test, opponents: &Opponents<'_>) -> bool {
    match test {
        Test::Brigade { .. } | Test::Is(_, Fact::Supporting | Fact::Supports(_)) => false,
        Test::Is(_, Fact::State(State::Declared(state))) => state.sort() != Sort::RoadFormation,
        Test::Is(_, Fact::State(state)) => matches!(state, State::Assaulting | State::FightingBack | State::Shaken),
        Test::Is(Party::Opponent, Fact::Category(category)) => {
            opponents.foes().any(|foe| foe.sheet.is_in_category(&foe.unit, &category.name))
        }
        Test::Is(Party::Opponent, Fact::HasRule(rule)) => {
            opponents.foes().any(|foe| foe.held.iter().any(|held| held.name == *rule))
        }
        _ => true,
    }
}
