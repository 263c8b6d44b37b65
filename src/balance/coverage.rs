//! Which of a unit's rules the measures cannot see.

use super::arena::Arena;
use super::postures::FORMATIONS;
use crate::logic::Logic;
use crate::model::{Effect, Fact, Item, Modifier, Party, Reading, Test};
use crate::play::Stance;
use crate::terms::{Quantity, State};

/// Those with no modifier at all, an unread sentence, or a modifier that no measure brings into play.
pub fn not_valued(unit: &Stance<'_>, arena: &Arena<'_>) -> Vec<String> {
    let is_missed = |item: &Item| {
        let is_option = unit.unit.options.iter().any(|option| std::ptr::eq(&**option, item));
        item.sentences.iter().all(|sentence| sentence.reading() == Reading::Text)
            || item.unread().next().is_some()
            || item.modifiers().any(|it| !((is_option && it.shapes_profile()) || is_measured(it, arena)))
    };
    unit.possible_items().into_iter().filter(|item| is_missed(item)).map(|item| item.name.to_string()).collect()
}

fn is_measured(modifier: &Modifier, arena: &Arena<'_>) -> bool {
    use Quantity::{Cover, Fortitude, Messenger, Move, Rally, Support};
    let is_felt = !matches!(modifier.effect.quantity(), Some(Cover | Fortitude | Messenger | Move | Rally | Support))
        && !matches!(modifier.effect, Effect::Markers(_) | Effect::MostSupports(_) | Effect::ByHand(_))
        && !matches!(modifier.subject, Party::Supported | Party::Supporter);
    let as_tried =
        modifier.when.expand(|test| if arises(test, arena) { Logic::Is(test.clone()) } else { false.into() });
    is_felt && !modifier.when.is_judged() && !as_tried.normal().is_never()
}

/// Whether it holds in any situation that is measured.
fn arises(test: &Test, arena: &Arena<'_>) -> bool {
    match test {
        Test::Brigade { .. } | Test::Is(_, Fact::Supporting | Fact::Supported) => false,
        Test::Is(_, Fact::State(state)) => {
            FORMATIONS.contains(state) || matches!(state, State::Assaulting | State::FightingBack | State::Shaken)
        }
        Test::Is(Party::Opponent, Fact::Category(category)) => {
            arena.foes().any(|foe| foe.sheet.is_in_category(&foe.unit, &category.name))
        }
        Test::Is(Party::Opponent, Fact::HasRule(rule)) => {
            arena.foes().any(|foe| foe.held.iter().any(|held| held.name == *rule))
        }
        _ => true,
    }
}
