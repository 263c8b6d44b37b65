//! A check on the passes: a formation, a state or an arm that was read must show in some modifier.

use crate::model::{Effect, Fact, Modifier, Test};
use crate::reader::link::Outcome;
use crate::reader::scope::{COLOUR, Doubt};
use crate::syntax::english::Cue;

pub fn doubt_unused_words(outcomes: &mut [Outcome]) {
    for at in 0..outcomes.len() {
        // A sentence may narrow the one before it, or a bullet give a condition to its lead-in.
        let nearby = || outcomes[..=at].iter().rev().flat_map(Outcome::modifiers).take(MOST_COMPARED);
        let unused = outcomes[at].cues.iter().find(|(cue, _)| !nearby().any(|modifier| shows(modifier, *cue)));
        if let Some(&(_, span)) = unused {
            outcomes[at].doubts.push(Doubt::alone(span, COLOUR));
        }
    }
}

const MOST_COMPARED: usize = 64;

fn shows(modifier: &Modifier, cue: Cue) -> bool {
    let is_effect = matches!(
        modifier.effect,
        Effect::Allow(state) | Effect::Forbid(state) | Effect::CountAs(state) if cue == Cue::State(state)
    );
    let is_name =
        matches!(modifier.effect, Effect::Grant(_) | Effect::Ignore { .. } | Effect::Exclude(_) | Effect::ByHand(_));
    let is_test = |test: &Test| match (test, cue) {
        (Test::Is(_, Fact::State(state)), _) => cue == Cue::State(*state),
        (Test::Is(_, Fact::Category(it)) | Test::Brigade { fact: Fact::Category(it), .. }, Cue::Arm(arm)) => {
            it.name.stems().iter().any(|stem| stem == arm.name())
        }
        (Test::Is(_, Fact::Category(_)), Cue::Scene) => true,
        (test, _) => matches!(test, Test::Judged(_) | Test::Is(_, Fact::HasRule(_))),
    };
    is_effect || is_name || modifier.when.mentions(is_test)
}
