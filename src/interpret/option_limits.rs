//! Options that only so many units or leaders of an army, or of a brigade, may take.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Problem};
use crate::model::{Army, Commander, Effect, Entry, Item, ListEffect};
use crate::small_sort::SmallSort;
use crate::source::Span;
use crate::wording;

/// An entry or a commander.
struct Buyer<'a> {
    /// Each once, however many of its steps are bought.
    options: Vec<&'a Item>,
    count: i64,
    noun: &'static str,
    span: Span,
}

fn buyers<'a>(
    commanders: impl Iterator<Item = &'a Commander>,
    entries: impl Iterator<Item = &'a Entry>,
) -> impl Iterator<Item = Buyer<'a>> {
    fn wholes<'a>(offers: impl Iterator<Item = &'a Arc<Item>>) -> Vec<&'a Item> {
        let mut options: Vec<_> = offers.map(|offer| offer.whole()).collect();
        options.sort_small_by_key(|option| &option.name);
        options.dedup_by_key(|option| &option.name);
        options
    }
    let leaders = commanders.map(|it| Buyer { options: wholes(it.offers()), count: 1, noun: "leader", span: it.span });
    let unit =
        |it: &'a Entry| Buyer { options: wholes(it.unit.options.iter()), count: it.count, noun: "unit", span: it.span };
    leaders.chain(entries.map(unit))
}

pub fn check(army: &Army) -> Vec<Problem> {
    let in_army = |effect: &Effect| if let Effect::List(ListEffect::Limit(most)) = *effect { Some(most) } else { None };
    let in_brigade =
        |effect: &Effect| if let Effect::List(ListEffect::BrigadeLimit(most)) = *effect { Some(most) } else { None };
    let brigades = army.brigades.iter().flat_map(|brigade| {
        overruns(buyers(brigade.commanders.iter(), brigade.entries.iter()), "A brigade", in_brigade)
    });
    overruns(buyers(army.all_commanders(), army.entries()), "An army", in_army).into_iter().chain(brigades).collect()
}

fn overruns<'a>(
    buyers: impl Iterator<Item = Buyer<'a>>,
    holder: &str,
    most: fn(&Effect) -> Option<u32>,
) -> Vec<Problem> {
    let (mut used, mut problems) = (FxHashMap::default(), Vec::new());
    for buyer in buyers {
        for option in buyer.options {
            let Some(most) = option.modifiers().filter_map(|modifier| most(&modifier.effect)).min().map(i64::from)
            else {
                continue;
            };
            let (count, name) = (used.entry(std::ptr::from_ref(option)).or_insert(0), option.short_name());
            if *count <= most && *count + buyer.count > most {
                let allowed = wording::counted(most, buyer.noun);
                let message =
                    format!("{holder} may have {allowed} with {name}, and this makes {}", *count + buyer.count);
                let help = format!("Take {name} off this entry, or off an earlier one.");
                problems.push(Problem::new(Code::OptionLimit, buyer.span, message, help));
            }
            *count += buyer.count;
        }
    }
    problems
}
