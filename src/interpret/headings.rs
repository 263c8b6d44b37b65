//! What a brigade's heading holds besides its name. A leader is counted, and anything else with a price is refused.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::leaders;
use super::mentions::{self, LooseTroops, Mention, Thing};
use crate::diagnostic::{Code, Fix, Problem};
use crate::model::{self, Sheet, Unit};
use crate::source::{Name, Slice, Span, text};
use crate::syntax::ast::{Brigade, Commander, Opening, Post};
use crate::syntax::{brigade, heading};
use crate::terms::Arm;
use crate::wording;

/// Adds the leader of "1st Brigade (Marshal Ney)" or "1st Brigade, led by Ney" to its commanders.
pub fn take_leader(sheet: &Sheet, written: &mut Brigade<'_>) {
    let Some(mut found) = leader(sheet, brigade::details(written)) else { return };
    let is_same_man = |other: &Commander| {
        let (these, those) = (text::stems(found.name.text), text::stems(other.name.text));
        let holds = |all: &[String], some: &[String]| some.iter().all(|stem| all.contains(stem));
        let rank = |name: Slice| leaders::named_in(sheet, name.text).map(|leader| &leader.name);
        let is_same_rank = rank(found.name).is_none() || rank(found.name) == rank(other.name);
        is_same_rank && (holds(&these, &those) || holds(&those, &these))
    };
    if written.commanders.iter().any(|other| other.post != Some(Post::Army) && is_same_man(other)) {
        return;
    }
    // The heading's last price is the brigade's, unless it is just what the leader costs.
    if let Some(price) = written.price.filter(|price| written.line.span().touches(price.span)) {
        let cost = leaders::named_in(sheet, found.name.text).map(|leader| leader.points.unsigned_abs());
        if cost == Some(price.value) && !written.entries.is_empty() {
            written.price = None;
        } else {
            found.price = found.price.filter(|own| own.span != price.span);
        }
    }
    written.commanders.insert(0, found);
}

fn leader<'a>(sheet: &Sheet, details: Slice<'a>) -> Option<Commander<'a>> {
    let is_leader = |words: Slice| leaders::named_in(sheet, words.text).is_some();
    parts(details).into_iter().find_map(|part| {
        let name = match brigade::after_lead_in(part) {
            Some(name) if is_leader(name) => name,
            _ if is_leader(part)
                && mentions::find(sheet, part).iter().any(|it| matches!(it.thing, Thing::Leader(_))) =>
            {
                part
            }
            // "under strength" names nobody.
            Some(name) if heading::starts_in_capital(name.text) && !text::key(part.text).starts_with("under") => name,
            _ => return None,
        };
        brigade::commander_named(name, part).ok()
    })
}

/// The runs of words between brackets, semicolons and spaced dashes.
fn parts(details: Slice<'_>) -> Vec<Slice<'_>> {
    let mut parts = Vec::new();
    for part in details.text.split(['(', ')', '[', ']', ';', '|']).map(|part| details.part(part)) {
        let words: Vec<_> = part.words().collect();
        let runs = words.split(|word| word.text.chars().all(text::is_dash));
        let runs = runs.filter_map(|run| Some(part.between(*run.first()?, *run.last()?)));
        parts.extend(runs.map(|run| run.part(run.text.trim_matches([',', ':', '='])).trim()));
    }
    parts
}

/// What must go from a heading for it to hold its leader no longer: his name, and the words and marks round it.
pub fn leader_span(written: &Brigade<'_>, leader: &Commander<'_>) -> Span {
    let (name, details) = (written.name, brigade::details(written));
    let part = parts(details).into_iter().find(|part| part.span().touches(leader.name.span())).unwrap_or(leader.name);
    let (before, after) = (name.before(part.start - name.start).text, name.after(part.span().end - name.start).text);
    let is_mark = |c: char| matches!(c, ',' | ':' | '=' | ';' | '|') || text::is_dash(c) || text::is_space(c);
    let bracketed = before.trim_end().strip_suffix(['(', '[']).zip(after.trim_start().strip_prefix([')', ']']));
    let (before, after) = bracketed.unwrap_or((before, after));
    Span::new(name.start + before.trim_end_matches(is_mark).len(), name.span().end - after.len())
}

/// The first thing in a heading that would add to the army's price, and is not counted. `hired` are the army's leaders.
pub fn check(
    sheet: &Sheet,
    hired: &FxHashSet<Name>,
    written: &Brigade<'_>,
    priced: Option<&model::Brigade>,
) -> Option<Problem> {
    let own = written.commanders.first().filter(|first| written.line.span().touches(first.name.span()));
    let taken = own.map(|own| leader_span(written, own));
    let (details, entries) = (brigade::details(written), priced.map_or(&[][..], |priced| &priced.entries));
    let is_lost = |mention: &Mention| match mention.thing {
        _ if taken.is_some_and(|taken| taken.touches(mention.words.span())) => false,
        Thing::Times => true,
        Thing::Price(points) => points > 0 && written.price.is_none_or(|it| !it.span.touches(mention.words.span())),
        Thing::Option => {
            let has_it = |entry: &model::Entry| {
                entry.unit.options.iter().any(|it| text::stems(it.short_name()) == text::stems(mention.words.text))
            };
            let is_such = |entry: &model::Entry| {
                has_it(entry) || sheet.sheet_of(entry).is_in_category(&entry.unit, &Name::new(mention.words.text))
            };
            if mention.follows(&["+", "all", "are", "with"]) {
                return !entries.iter().all(is_such);
            }
            // "(Guard)" may describe some of its units, and "(Reserve)" its place in the battle.
            let is_remark = mention.words.start >= details.start && mention.stands_alone();
            is_remark && !entries.iter().any(is_such) && text::stems(mention.words.text) != ["reserve"]
        }
        Thing::Unit(unit, is_counted) if mention.words.start >= details.start => {
            is_counted || !describes(mention, unit, written, entries)
        }
        // "2 Heavy Cavalry Brigade" is a name, and so is "Heavy Cavalry Brigade" if it has entries.
        Thing::Unit(_, is_counted) => {
            let ends_name = mention.after.words().next().is_some_and(|next| brigade::is_formation(next.text));
            let is_empty = priced.is_some() && written.entries.is_empty() && written.opening != Opening::Keyword;
            is_empty || (is_counted && !ends_name)
        }
        // A brigade may be named after a leader who is counted on another line.
        Thing::Leader(leader) => {
            let (is_in_name, is_hired) = (mention.words.start < details.start, hired.contains(&leader.name));
            if is_in_name { written.commanders.is_empty() && !is_hired } else { own.is_some() || !is_hired }
        }
    };
    let lost = mentions::find(sheet, written.name).into_iter().find(is_lost);
    lost.map(|lost| refusal(sheet, written, &lost))
        .or_else(|| repeated(written))
        .or_else(|| in_player(sheet, written))
        .or_else(|| attached_troops(sheet, written, priced?))
        .or_else(|| allies_by_name(sheet, written, priced?))
        .or_else(|| unclear_price(sheet, written, priced?, own))
}

/// Whether "(Light Cavalry)" only says what the entries below it are.
fn describes(mention: &Mention<'_, '_>, unit: &Unit, written: &Brigade<'_>, entries: &[model::Entry]) -> bool {
    let is_remark = mention.follows(&["(", "[", "of"]);
    let is_such = |entry: &model::Entry| {
        let mut names = [&entry.unit.name].into_iter().chain(&entry.unit.lineage);
        // After a colon, it is the first entry of a list that repeats its units and does not count them.
        let is_named = names.any(|name| *name == unit.name) && (entry.count > 1 || !mention.follows(&[":"]));
        is_named || (is_remark && entry.unit.arm == unit.arm)
    };
    let is_listed =
        mention.follows(&["+", "and", "&", "plus"]) || (mention.follows(&[","]) && mention.before.text.contains(':'));
    !is_listed
        && (entries.iter().any(is_such) || (is_remark && entries.is_empty() && written.opening != Opening::Brigade))
}

/// "1st and 2nd Brigade, each" or "2nd Brigade: as above"
fn repeated(written: &Brigade<'_>) -> Option<Problem> {
    const WORDS: [&str; 7] = ["each", "twice", "these", "ditto", "same", "above", "identical"];
    let is_repeat = |word: &Slice| {
        let word = word.text.trim_matches(|c: char| !c.is_alphabetic());
        WORDS.contains(&word)
            || (matches!(word, "as" | "like") && written.entries.is_empty() && written.opening != Opening::Division)
    };
    let word = written.name.words().find(is_repeat).filter(|_| !written.name.text.contains(text::is_quote))?;
    let help = "Write each brigade out, with its own units. If this is only a name, put it in quotes.";
    Some(Problem::new(Code::NotCounted, word.span(), "A brigade is counted once, with only the lines under it", help))
}

/// "2nd Brigade with a battery" over no artillery, or "Brigade battery", which is more likely an entry than a heading.
fn attached_troops(sheet: &Sheet, written: &Brigade<'_>, priced: &model::Brigade) -> Option<Problem> {
    let details = brigade::details(written);
    let LooseTroops { word, before, .. } = mentions::loose_troops(sheet, details)?;
    let (lead, stem) = (details.before(word.start - details.start).text, text::stems(word.text).concat());
    let arm = Arm::of_noun(&stem);
    let is_such = |entry: &model::Entry| {
        Some(entry.unit.arm) == arm || sheet.sheet_of(entry).is_in_category(&entry.unit, &Name::new(word.text))
    };
    let is_added = lead.contains('+') || matches!(&*before, "with" | "plus") || (arm.is_some() && before == "and");
    let is_entry = arm.is_some() && lead.trim().is_empty() && written.opening != Opening::Keyword;
    let message =
        format!("\"{}\" is part of a brigade's heading, so it is not counted", wording::clip(&word.tidy(), 60));
    let help =
        "Give each kind of unit a line of its own, by its name on the sheet. If this is only a name, put it in quotes.";
    ((is_added || is_entry) && priced.is_whole && !priced.entries.iter().any(is_such))
        .then(|| Problem::new(Code::NotCounted, word.span(), message, help))
}

/// "Spanish Brigade" over none of that ally's units, where the ally has one of the same name.
fn allies_by_name(sheet: &Sheet, written: &Brigade<'_>, priced: &model::Brigade) -> Option<Problem> {
    let first = text::words(written.name.text).find(|word| !text::has_digit(word))?;
    let is_named = |ally: &&Arc<Sheet>| ally.name.key() == text::key(first) && !first.contains(text::is_quote);
    let ally = sheet.allies.iter().find(is_named)?;
    let is_shared = |entry: &&model::Entry| ally.chain().any(|link| link.units_by_name.contains_key(&entry.unit.name));
    let entry = priced.entries.iter().find(is_shared).filter(|_| priced.entries.iter().all(|it| it.ally.is_none()))?;
    let message = format!("The heading names an ally, but this is counted as the army's own {}", entry.unit.name);
    let help = format!(
        "If it is the army's own, put the brigade's name in quotes. For the ally's, write:\n{}: {}",
        ally.name, entry.unit.name
    );
    Some(Problem::new(Code::NotCounted, entry.span, message, help))
}

fn in_player(sheet: &Sheet, written: &Brigade<'_>) -> Option<Problem> {
    let is_lost = |it: &Mention| {
        matches!(it.thing, Thing::Unit(_, true) | Thing::Times)
            || (matches!(it.thing, Thing::Leader(_) | Thing::Unit(..))
                && !it.before.is_empty()
                && it.follows(&[",", "(", "with", "+"]))
    };
    let lost = mentions::find(sheet, written.player?).into_iter().find(is_lost)?;
    let help =
        "Give each commander, and each kind of unit, a line of its own. If this is only a name, put it in quotes.";
    Some(Problem::new(
        Code::NotCounted,
        lost.words.span(),
        "This is part of a player's name, so it is not counted",
        help,
    ))
}

fn refusal(sheet: &Sheet, written: &Brigade<'_>, lost: &Mention<'_, '_>) -> Problem {
    let (details, shown) = (brigade::details(written), wording::clip(&lost.words.tidy(), 60));
    let rest = details.part(details.text.trim_matches(|c: char| !c.is_alphanumeric()));
    let is_unit = |mention: &&Mention| matches!(mention.thing, Thing::Unit(..));
    let is_entry =
        mentions::find(sheet, rest).iter().filter(is_unit).count() == 1 && !rest.text.contains(['(', '[', ':']);
    let (shown, advice) = match lost.thing {
        _ if is_entry => (rest.tidy(), "Give each kind of unit a line of its own, under the heading."),
        Thing::Leader(_) => (shown, "Give him a line of his own under the heading, starting with \"Commander:\"."),
        Thing::Option => (shown, "Add the option to each unit that has it."),
        Thing::Price(_) => (shown, "Put the brigade's price last, and a commander's on a line of his own."),
        Thing::Times | Thing::Unit(..) => (
            written.name.tidy(),
            "Write each brigade out, with each kind of unit on a line of its own under the heading.",
        ),
    };
    let message = format!("\"{shown}\" is part of a brigade's heading, so it is not counted");
    let help = format!("{advice} If it is only a name, put it in quotes.");
    let mut problem = Problem::new(Code::NotCounted, lost.words.span(), message, help);
    if is_entry && !details.is_empty() && written.name.span().end == written.line.span().end {
        let (title, text) =
            ("Give it a line of its own".to_owned(), format!("{}{}", sheet.source.line_end(), rest.text));
        problem.fixes.push(Fix { title, span: details.span(), text, certain: false });
    }
    problem
}

/// "1st Brigade (Bob, 10 pts)", where the units cost more than that.
fn unclear_price(
    sheet: &Sheet,
    written: &Brigade<'_>,
    priced: &model::Brigade,
    own: Option<&Commander<'_>>,
) -> Option<Problem> {
    let price = written.price.filter(|price| written.line.span().touches(price.span))?;
    let details = brigade::details(written);
    let words = sheet.source.slice(Span::new(details.start.min(price.span.start), price.span.start)).text;
    let is_beside_name = words.contains(char::is_alphabetic) && !words.contains([')', ']']);
    let is_priced = own.is_some_and(|own| own.price.is_some() || leaders::named_in(sheet, own.name.text).is_some());
    if !is_beside_name || is_priced || !priced.is_whole || price.value >= priced.points().unsigned_abs() {
        return None;
    }
    let message = format!("The brigade costs {}, so it is not clear what costs {}", priced.points(), price.value);
    let help = format!(
        "If this is the brigade's price, put it right. If it is a commander's, give him a line of his own:\nCommander: Colonel Adler, {}",
        wording::counted(price.value, "point")
    );
    Some(Problem::new(Code::NotCounted, price.span, message, help))
}
