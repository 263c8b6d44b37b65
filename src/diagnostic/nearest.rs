//! "Did you mean …?"

use crate::small_sort::SmallSort;
use crate::source::text;
use crate::wording;

/// The most names compared. Comparing each unknown name with each of 50,000 units would be quadratic.
const MOST_COMPARED: usize = 300;
const LONGEST_COMPARED: usize = 60;

/// Up to three names that resemble `wanted`, the likeliest first.
pub fn nearest<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let key = |name: &str| text::key(&wording::clip(name, LONGEST_COMPARED));
    let wanted = key(wanted);
    let likeness = |name: &str| {
        let name = key(name);
        let contains = name.len().min(wanted.len()) > 3 && (name.contains(&wanted) || wanted.contains(&name));
        strsim::sorensen_dice(&wanted, &name).max(strsim::jaro_winkler(&wanted, &name) - 0.35)
            + if contains { 0.3 } else { 0.0 }
    };
    let mut scored: Vec<_> = names.into_iter().take(MOST_COMPARED).map(|name| (likeness(name), name)).collect();
    scored.retain(|&(score, _)| score >= 0.5);
    scored.sort_small_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup_by_key(|&mut (_, name)| name);
    scored.into_iter().take(3).map(|(_, name)| name).collect()
}

/// The nearest names as a question, or else the first few of all the `things` that there are.
pub fn did_you_mean<'a>(wanted: &str, things: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 14;
    let names: Vec<_> = names.into_iter().take(MOST_COMPARED).collect();
    let near = nearest(wanted, names.iter().copied());
    match names.len() {
        0 => format!("There are no {things} here."),
        _ if !near.is_empty() => format!("Did you mean {}?", wording::listed(near, "or")),
        1..=SHOWN => format!("The {things} here are: {}.", names.join(", ")),
        _ => format!("The {things} here include: {}.", names[..SHOWN].join(", ")),
    }
}

/// Whether the suggestion `meant` drops a whole word of what was written, as "Militia" does of "Two Militia".
pub fn drops_words(written: &str, meant: &str) -> bool {
    text::stems(written).len() > text::stems(meant).len() && text::key(written).len() > text::key(meant).len() + 2
}
