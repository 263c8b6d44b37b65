//! The guesses that an answer rests on.

use super::page::Page;
use crate::output::Guess;
use crate::wording;

/// An answer opens with the readings that it rests on, so that a guess is never taken for a fact.
pub fn guesses(page: &mut Page, all: &[Guess]) {
    let (bearing, rest): (Vec<_>, Vec<_>) = all.iter().partition(|guess| guess.applies || !guess.others.is_empty());
    for guess in bearing {
        page.hanging(&format!("If {} means: ", wording::clip(&guess.name, 40)), &guess.means);
        for other in &guess.others {
            page.hanging("  Or: ", &format!("{} Then: {}.", other.means, other.gives));
        }
    }
    if !rest.is_empty() {
        let names = wording::listed(rest.iter().map(|guess| &guess.name), "and");
        page.hanging(
            "",
            &format!("If {names} {} nothing here, as guessed:", if rest.len() == 1 { "changes" } else { "change" }),
        );
    }
    if !all.is_empty() {
        page.gap();
    }
}
