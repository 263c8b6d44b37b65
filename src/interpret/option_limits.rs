//! Options that only so many units of an army, or of a brigade, may take.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Problem};
use crate::model::{Army, Effect, Entry};
use crate::wording;

pub fn check(army: &Army) -> Vec<Problem> {
    let in_army = |effect: &Effect| if let Effect::Limit(most) = *effect { Some(most) } else { None };
    let in_brigade = |effect: &Effect| if let Effect::BrigadeLimit(most) = *effect { Some(most) } else { None };
    let brigades = army.brigades.iter().flat_map(|brigade| overruns(brigade.entries.iter(), "A brigade", in_brigade));
    overruns(army.entries(), "An army", in_army).into_iter().chain(brigades).collect()
}

fn overruns<'a>(
    entries: impl Iterator<Item = &'a Entry>,
    holder: &str,
    most: fn(&Effect) -> Option<u32>,
) -> Vec<Problem> {
    let (mut used, mut problems) = (FxHashMap::default(), Vec::new());
    for (entry, option) in entries.flat_map(|entry| entry.unit.options.iter().map(move |option| (entry, option))) {
        let Some(most) = option.modifiers().filter_map(|modifier| most(&modifier.effect)).min().map(i64::from) else {
            continue;
        };
        let (count, name) = (used.entry(Arc::as_ptr(option)).or_insert(0), option.short_name());
        if *count <= most && *count + entry.count > most {
            let units = wording::counted(most, "unit");
            let message = format!("{holder} may have {units} with {name}, and this makes {}", *count + entry.count);
            let help = format!("Take {name} off this entry, or off an earlier one.");
            problems.push(Problem::new(Code::OptionLimit, entry.span, message, help));
        }
        *count += entry.count;
    }
    problems
}
