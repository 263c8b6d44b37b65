//! A list as it was typed, with the doubts settled that only its sheet's names can settle.
//!
//! "Light Cavalry: Elite" has the shape of "Waterloo: Hussars", and "Brigade Artillery" that of a brigade's name.

use super::mentions::COUNTERS;
use super::offer_names::offer_named;
use super::{headings, leaders, lookup};
use crate::model::Sheet;
use crate::small_sort::SmallSort;
use crate::source::{Name, Slice, text};
use crate::syntax::ast::{Brigade, Commander, Entry, Opening, Outline, Post};
use crate::syntax::brigade;
use crate::syntax::reference::Order;

/// No name is looked for among more pieces of a line.
const MOST_PIECES: usize = 12;

pub struct Settled<'a> {
    /// Those that are in no brigade.
    pub commanders: Vec<Commander<'a>>,
    pub brigades: Vec<Brigade<'a>>,
    /// Each that has brigades and no entries, with the place of its first brigade.
    pub divisions: Vec<(Brigade<'a>, usize)>,
}

pub fn settle<'a>(sheet: &Sheet, outline: &Outline<'a>) -> Settled<'a> {
    let mut all = Vec::<Brigade>::new();
    for written in &outline.brigades {
        let as_entry = (written.opening != Opening::Keyword).then(|| brigade::entry(written.line).ok()).flatten();
        // "Brigade General Ney" is a commander, and not a brigade, if the sheet has such a leader.
        let is_rank = |it: Commander| {
            leaders::named_in(sheet, it.name.text)
                .is_some_and(|leader| text::words(leader.name.as_str()).any(brigade::is_formation))
        };
        let as_entry = as_entry.filter(|entry| {
            !all.is_empty() && (unit_entry(sheet, entry).is_ok() || leader(sheet, entry).is_some_and(is_rank))
        });
        match all.last_mut().zip(as_entry) {
            Some((open, entry)) => {
                add(sheet, open, &entry);
                open.totals.extend(&written.totals);
                open.broken |= written.broken;
                (open.player, open.arrives) = (open.player.or(written.player), open.arrives.or(written.arrives));
            }
            None => all.push(Brigade {
                commanders: Vec::new(),
                entries: Vec::new(),
                totals: written.totals.clone(),
                ..*written
            }),
        }
        if let Some(open) = all.last_mut() {
            open.commanders.extend(&written.commanders);
            written.entries.iter().for_each(|entry| add(sheet, open, entry));
        }
    }

    let mut settled = Settled { commanders: outline.commanders.clone(), brigades: Vec::new(), divisions: Vec::new() };
    let last = all.len().saturating_sub(1);
    for (at, mut own) in all.into_iter().enumerate() {
        own.commanders.sort_small_by_key(|commander| commander.name.start);
        headings::take_leader(sheet, &mut own);
        if own.opening == Opening::Division && own.entries.is_empty() && !own.broken && at < last {
            let of_division = |it: &Commander<'a>| Commander { post: it.post.or(Some(Post::Division)), ..*it };
            settled.commanders.extend(own.commanders.iter().map(of_division));
            settled.divisions.push((own, settled.brigades.len()));
        } else {
            if let Some((division, _)) = settled.divisions.last() {
                (own.player, own.arrives) = (own.player.or(division.player), own.arrives.or(division.arrives));
            }
            settled.brigades.push(own);
        }
    }
    settled
}

fn add<'a>(sheet: &Sheet, brigade: &mut Brigade<'a>, written: &Entry<'a>) {
    match unit_entry(sheet, written).map_err(|entry| (leader(sheet, written), entry)) {
        Err((Some(commander), _)) => brigade.commanders.push(commander),
        Ok(entry) | Err((None, entry)) => brigade.entries.push(*entry),
    }
}

/// A line that opens with a leader's name, and has no "Commander:".
fn leader<'a>(sheet: &Sheet, written: &Entry<'a>) -> Option<Commander<'a>> {
    let is_single = written.count.is_none_or(|count| count.value == 1 && count.span.start == written.line.start);
    let words = written.line.after(written.order.name_span().start - written.line.start);
    brigade::commander_named(words, written.line).ok().filter(|it| is_single && leaders::opens(sheet, it.name.text))
}

/// The entry with its unit's name parted from its options. If it names no unit, the likeliest parting is the error.
pub fn unit_entry<'a>(sheet: &Sheet, written: &Entry<'a>) -> Result<Box<Entry<'a>>, Box<Entry<'a>>> {
    let (line, mut entry) = (written.line, Box::new(written.clone()));
    let slice = |from: usize, to: usize| line.before(to - line.start).after(from - line.start);
    // The "2" of "2 Hussars" is part of the name if a unit is called that.
    if let Some(count) =
        written.count.filter(|it| it.span.start < written.order.unit.start && written.order.prefix.is_none())
    {
        let numbered = slice(count.span.start, written.order.unit.span().end);
        if sheet.chain().any(|link| link.units_by_name.contains_key(&Name::new(numbered.text))) {
            (entry.count, entry.order.unit) = (None, numbered);
        }
    }
    let name = |order: &Order| slice(order.name_span().start, order.name_span().end);
    let mut home = lookup::home(sheet, &entry.order, name(&entry.order));
    if home.is_none() {
        entry.order.unit = without_lead(entry.order.unit);
        let whole = name(&entry.order);
        let cut = |end: usize| {
            let Order { prefix, unit, options } = entry.order.clone();
            let prefix = prefix.filter(|_| end > unit.start);
            let rest = Some(slice(end, whole.span().end)).filter(|rest| !rest.is_empty());
            let unit = slice(if prefix.is_some() { unit.start } else { whole.start }, end);
            Order { prefix, unit, options: rest.into_iter().chain(options).collect() }
        };
        // A name may end in a bracket of its own.
        let closed = |piece: &Slice| {
            piece.span().end + usize::from(whole.text[piece.span().end - whole.start..].starts_with(')'))
        };
        let ends: Vec<_> = pieces(whole).iter().take(MOST_PIECES).map(closed).chain([whole.span().end]).collect();
        let found = ends
            .iter()
            .rev()
            .map(|&end| cut(end))
            .find_map(|order| Some((lookup::home(sheet, &order, name(&order))?, order)));
        let has_options =
            |order: &Order| options(sheet, &order.options).iter().all(|it| offer_named(sheet, *it).is_some());
        let (found, order) = found.unzip();
        (home, entry.order) = (
            found,
            order.or_else(|| ends.iter().map(|&end| cut(end)).find(has_options)).unwrap_or(entry.order.clone()),
        );
    }
    entry.order.options = options(home.unwrap_or(sheet), &entry.order.options);
    // "Militia - 4"
    let is_price = |last: &mut Slice| {
        let is_bracketed = slice(line.start, last.start).text.trim_end().ends_with(['(', '+']);
        written.price.is_none()
            && !is_bracketed
            && brigade::stated(*last).is_some()
            && offer_named(sheet, *last).is_none()
    };
    entry.price = entry.order.options.pop_if(is_price).and_then(brigade::stated).or(written.price);
    if home.is_some() { Ok(entry) } else { Err(entry) }
}

/// Without the "3." of a numbered line, or the "units of" after a count.
fn without_lead(name: Slice<'_>) -> Slice<'_> {
    let words: Vec<_> = name.words().take(3).collect();
    let is_counter = |word: Slice| matches!(&text::stems(word.text)[..], [stem] if COUNTERS.contains(&&**stem));
    match words[..] {
        [counter, of, first] if is_counter(counter) && of.text.eq_ignore_ascii_case("of") => {
            name.after(first.start - name.start)
        }
        _ => brigade::after_number(name).unwrap_or(name),
    }
}

/// The options in "with Elite and Guard" or "(Elite, Guard)". A name of the sheet's may itself hold such a mark.
fn options<'a>(home: &Sheet, written: &[Slice<'a>]) -> Vec<Slice<'a>> {
    let mut names = Vec::new();
    for &whole in written {
        if offer_named(home, whole).is_some() && whole.text.starts_with(char::is_alphanumeric) {
            names.push(whole);
            continue;
        }
        let pieces = pieces(whole);
        let mut rest = &pieces[..];
        while let Some(&first) = rest.first() {
            let run = |count: usize| {
                let run = whole.between(first, rest[count - 1]);
                let is_open = run.text.contains('(') && whole.text[run.span().end - whole.start..].starts_with(')');
                whole.before(run.span().end - whole.start + usize::from(is_open)).after(run.start - whole.start)
            };
            let count = (1..=rest.len().min(MOST_PIECES / 3)).rfind(|&count| offer_named(home, run(count)).is_some());
            names.push(count.map_or(first, run));
            rest = &rest[count.unwrap_or(1)..];
        }
    }
    names
}

/// The runs of words between brackets, commas, colons, spaced dashes, and words such as "with".
fn pieces(whole: Slice<'_>) -> Vec<Slice<'_>> {
    let is_joiner = |word: &Slice| {
        ["with", "w/", "and", "&", "plus", "as"].iter().any(|joiner| joiner.eq_ignore_ascii_case(word.text))
            || word.text.chars().all(|c| text::is_dash(c) || matches!(c, '.' | '/' | '|'))
    };
    let mut pieces = Vec::new();
    for part in whole.text.split([',', ';', ':', '(', ')', '[', ']']) {
        let words: Vec<_> = whole.part(part).words().collect();
        let runs = words.split(is_joiner).filter_map(|run| Some(whole.between(*run.first()?, *run.last()?)));
        pieces.extend(runs);
    }
    pieces
}
