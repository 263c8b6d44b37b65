//! Lines that were read as prose, a heading, a comment or a rule, but name something that belongs in the army's total.

use super::mentions::{self, Mention, Thing};
use super::offer_names::offer_named;
use super::{leaders, typed};
use crate::diagnostic::{Code, Fix, Problem};
use crate::model::Sheet;
use crate::source::{Slice, text};
use crate::syntax::ast::{Comment, Entry, Group, Outline, Passage, Section};
use crate::syntax::table::cell;
use crate::syntax::{brigade, heading, marker};
use crate::wording;

/// A longer line is a sentence.
const MOST_WORDS: usize = 16;
const MOST_REPORTED: usize = 200;
const MOST_COMPARED: usize = 200;
/// A smaller number after a colon, as in "Week: 3", is not taken for a price.
const LEAST_BARE_PRICE: u64 = 5;
/// As stems. Nor is any number after one of these.
const NUMBERED: [&str; 12] =
    ["base", "day", "figure", "game", "list", "model", "round", "scale", "table", "turn", "unit", "week"];
const OR_A_NOTE: &str = "If it is only a note, put it under a heading NOTES, or start it with \"# \".";

pub fn check(sheet: &Sheet, outline: &Outline<'_>) -> Vec<Problem> {
    if outline.brigades.is_empty() {
        return without_brigades(sheet, outline);
    }
    let of_groups = outline.groups.iter().flat_map(|group| in_group(sheet, outline, group));
    let of_sections = outline.sections.iter().flat_map(|section| in_section(sheet, section));
    let others = outline.title.iter().chain(&outline.furniture);
    let others = others.filter(|&&line| is_counted_entry(sheet, line)).map(|&line| unit(line));
    let comments = outline.comments.iter().filter_map(|comment| in_comment(sheet, comment));
    let sizes =
        outline.title.iter().copied().chain(outline.groups.iter().take(1).flat_map(|group| lines(&group.prose)));
    let size =
        sizes.filter(|_| sheet.army.limit.is_none() && sheet.units.is_empty()).find_map(|it| exceeded_size(sheet, it));
    of_groups.chain(of_sections).chain(others).chain(comments).chain(size).take(MOST_REPORTED).collect()
}

/// There is no total to be wrong, so these are warnings. A unit's name alone is only a caption.
fn without_brigades(sheet: &Sheet, outline: &Outline<'_>) -> Vec<Problem> {
    let is_list = sheet.army.limit.is_some();
    let is_entry = |line: &Slice| {
        let is_counted = line.text.starts_with(|c: char| c.is_ascii_digit());
        (is_list || is_counted) && entry(sheet, *line).is_some_and(|entry| is_list || entry.count.is_some())
    };
    let lines = outline.groups.iter().flat_map(|group| lines(&group.prose));
    lines.filter(is_entry).map(|line| Problem { code: Code::StrayLine, ..unit(line) }).collect()
}

fn lines<'a>(passages: impl IntoIterator<Item = &'a Passage<'a>>) -> impl Iterator<Item = Slice<'a>> {
    let pieces = passages.into_iter().flat_map(|passage| &passage.pieces);
    pieces.flat_map(|piece| piece.text.split(text::is_line_break).map(|line| piece.part(line).trim()))
}

/// The line as an entry, if that is all that it is.
fn entry<'a>(sheet: &Sheet, line: Slice<'a>) -> Option<Box<Entry<'a>>> {
    let is_short = heading::has_at_most(MOST_WORDS, line.text);
    let entry = typed::unit_entry(sheet, &brigade::entry(Some(line).filter(|_| is_short)?).ok()?).ok()?;
    entry.order.options.iter().all(|option| offer_named(sheet, *option).is_some()).then_some(entry)
}

fn is_counted_entry(sheet: &Sheet, line: Slice<'_>) -> bool {
    text::has_digit(line.text) && entry(sheet, line).is_some_and(|it| it.count.is_some() || it.price.is_some())
}

fn in_group(sheet: &Sheet, outline: &Outline<'_>, group: &Group<'_>) -> Vec<Problem> {
    // The sentences of a file that defines units are about those units.
    let are_notes =
        group.heading.is_some_and(|heading| text::key(heading.text.trim_end_matches(':')).ends_with("notes"));
    let has_sentences = are_notes || !sheet.units.is_empty();
    let is_total = |line: &Slice| outline.total.is_some_and(|total| total.points.span.touches(line.span()));
    let prose = lines(&group.prose).filter(|line| !is_total(line));
    let mut found: Vec<_> = prose.filter_map(|line| in_prose(sheet, line, has_sentences)).collect();

    let is_lost = |mention: &Mention| match mention.thing {
        Thing::Times => sheet.units.is_empty(),
        _ if has_sentences => false,
        Thing::Unit(_, is_counted) => is_counted || mention.stands_alone(),
        Thing::Leader(_) => !mention.after.text.contains(text::is_apostrophe),
        Thing::Price(points) => points > 0 && !is_size_of_army(sheet, mention, points),
        Thing::Option => false,
    };
    let in_heading =
        |line| mentions::find(sheet, line).into_iter().find(is_lost).map(|lost| refusal(sheet, line, &lost));
    found.extend(group.heading.and_then(in_heading));
    // "By Marshal Ney" has the shape of an author's credit.
    let leader = |&name: &Slice| {
        let line = sheet.source.line(sheet.source.line_of(name.start)).trim();
        leaders::opens(sheet, name.text).then(|| commander(line, name))
    };
    found.extend(group.by.iter().filter(|_| !has_sentences).filter_map(leader));

    let rows = group.unknown_tables.iter().filter(|_| !has_sentences).flat_map(|table| &table.lines);
    let is_taken = |cell: &&Slice| entry(sheet, **cell).is_some() || leaders::opens(sheet, cell.text);
    found.extend(rows.filter_map(|row| row.iter().find(is_taken)).map(|cell| {
        let help = "Write each row as a line of its brigade:\n2 x Line Infantry";
        Problem::new(Code::NotCounted, cell.span(), "This stands in a table, so it is not counted", help)
    }));
    found
}

fn in_prose(sheet: &Sheet, line: Slice<'_>, has_sentences: bool) -> Option<Problem> {
    let is_sentence =
        heading::small_words(line.text) > 3 || (heading::is_finished(line.text) && heading::small_words(line.text) > 0);
    let is_history = || {
        line.words().any(|word| {
            matches!(word.text, "was" | "were" | "had") || cell::is_year(word.text.trim_end_matches([',', '.']))
        })
    };
    let is_lost = |mention: &Mention| match mention.thing {
        Thing::Unit(..) if has_sentences && is_sentence => mention.follows(&["x", "×"]),
        _ if has_sentences && is_sentence => false,
        // "6 x 4" is a table's size.
        Thing::Times => {
            !mention.after.trim().text.starts_with(|c: char| c.is_ascii_digit())
                && !mention
                    .before
                    .trim()
                    .text
                    .ends_with(|c: char| c.is_ascii_digit() || text::is_quote(c) || text::is_apostrophe(c))
        }
        Thing::Unit(_, is_counted) if has_sentences => {
            is_counted || (mention.stands_alone() && !mention.before.is_empty())
        }
        Thing::Unit(_, is_counted) => is_counted || mention.stands_alone() || !is_history(),
        Thing::Leader(_) => true,
        Thing::Option => {
            let is_given = mention.follows(&["+", "all", "are", "is", "be", "with", "as", "to"]);
            heading::starts_in_capital(mention.words.text)
                && (is_given || (mention.stands_alone() && !mention.before.is_empty()))
        }
        Thing::Price(points) => points > 0 && !is_size_of_army(sheet, mention, points),
    };
    let mentions = mentions::find(sheet, line);
    // A unit or a leader says more than the count or the price beside it.
    let lost = mentions
        .iter()
        .filter(|it| is_lost(it))
        .min_by_key(|it| !matches!(it.thing, Thing::Unit(..) | Thing::Leader(_)));
    match (lost, brigade::stray_limit(line)) {
        (_, Some(value)) => Some(limit(line, value)),
        (Some(lost), _) => Some(refusal(sheet, line, lost)),
        (None, _) if !has_sentences && is_misspelt_unit(sheet, line) => Some(unit(line)),
        (None, _) if !has_sentences && !is_sentence && !is_history() && ends_in_counted_troops(sheet, line) => {
            Some(unit(line))
        }
        (None, _) if mentions.is_empty() && !has_sentences && !is_sentence => priced_name(line),
        _ => (has_sentences && entry(sheet, line).is_some()).then(|| unit(line)),
    }
}

/// "Reserve: 2 batteries", but not "Scale: 1 base = 1 battalion" or "Strength: 4,000 men, 12 guns"
fn ends_in_counted_troops(sheet: &Sheet, line: Slice<'_>) -> bool {
    let is_measure = |stem: &String| NUMBERED.contains(&&**stem) || matches!(&**stem, "strength" | "man");
    let is_note = || line.text.contains('=') || text::stems(line.text).iter().any(is_measure);
    mentions::loose_troops(sheet, line).is_some_and(|it| it.is_last && mentions::is_count(&it.before)) && !is_note()
}

/// "Heavy Cavalary" or "2 Milita"
fn is_misspelt_unit(sheet: &Sheet, line: Slice<'_>) -> bool {
    let words = marker::bullet(line).unwrap_or(line).text.trim_start_matches(|c: char| c.is_ascii_digit());
    let homes = [sheet].into_iter().chain(sheet.allies.iter().map(|ally| &**ally));
    let (key, units) = (text::key(words), homes.flat_map(Sheet::chain).flat_map(|link| &link.units));
    units.take(MOST_COMPARED).any(|unit| text::is_slip(unit.name.key(), &key))
}

/// "Wellington (10)", "Wellington: 10" or "Staff: Bob, 10"
fn priced_name(line: Slice<'_>) -> Option<Problem> {
    let words = marker::bullet(line).unwrap_or(line);
    let value = match words.split_once(b':') {
        Some((_, value)) if value.text.contains(char::is_alphabetic) => value,
        Some((_, value)) if value.trim().text.parse().is_ok_and(|it: u64| it < LEAST_BARE_PRICE) => return None,
        Some((label, _)) if text::stems(label.text).iter().any(|stem| NUMBERED.contains(&&**stem)) => return None,
        _ => words,
    };
    let named = brigade::commander_named(value, line).ok()?;
    let is_name = heading::starts_in_capital(named.name.text) && !text::has_digit(named.name.text);
    (is_name && named.price.is_some_and(|price| price.value > 0)).then(|| commander(words, value))
}

/// "My 150 point list", or the total or the limit said again.
fn is_size_of_army(sheet: &Sheet, price: &Mention<'_, '_>, points: u64) -> bool {
    const WHOLES: [&str; 9] = ["list", "army", "game", "force", "battle", "tournament", "campaign", "league", "total"];
    let is_whole = |stem: &String| WHOLES.contains(&&**stem);
    let (before, after) = (text::stems(price.before.text), text::stems(price.after.text));
    let is_alone = before.is_empty() && after.is_empty();
    after.first().is_some_and(is_whole)
        || sheet.army.limit.is_some_and(|limit| limit.value == points)
        || (points == sheet.army.points().unsigned_abs() && (is_alone || before.iter().chain(&after).any(is_whole)))
}

/// "Prussians (100 pts)" as a title, or "A 100 point list", over an army that costs more and has no points limit.
fn exceeded_size(sheet: &Sheet, line: Slice<'_>) -> Option<Problem> {
    let is_title = text::tidy(line.text).contains(&sheet.title);
    mentions::find(sheet, line).into_iter().find_map(|mention| {
        let Thing::Price(points @ 1..) = mention.thing else { return None };
        let is_exceeded = points < sheet.army.points().unsigned_abs();
        (is_exceeded
            && (is_title || (heading::has_at_most(1, mention.before.text) && is_size_of_army(sheet, &mention, points))))
        .then(|| {
            let message =
                format!("The army costs {}, and this is read as plain text, not as its limit", sheet.army.points());
            let help =
                format!("Put the figure right, or write the army's limit under the title:\nPoints limit: {points}");
            Problem::new(Code::NotCounted, mention.words.span(), message, help)
        })
    })
}

fn refusal(sheet: &Sheet, line: Slice<'_>, lost: &Mention<'_, '_>) -> Problem {
    let words = marker::bullet(line).unwrap_or(line);
    let value = words.split_once(b':').map_or(words, |(_, value)| value);
    match lost.thing {
        Thing::Unit(..) | Thing::Times => unit(line),
        // The "Marshal" of "Marshal: Ney" is what sets the price.
        Thing::Leader(_) if leaders::opens(sheet, words.text) => commander(words, words),
        Thing::Leader(_) => commander(words, line.after(lost.words.start - line.start)),
        Thing::Option => {
            let message = format!("This is read as plain text, so no unit is given {}", lost.words.tidy());
            let help = format!("Add the option to each unit that has it. {OR_A_NOTE}");
            Problem::new(Code::NotCounted, line.span(), message, help)
        }
        Thing::Price(_) if brigade::sum(value).is_some() && value.start == words.start => limit(words, value),
        Thing::Price(_) => commander(words, if brigade::sum(value).is_some() { words } else { value }),
    }
}

fn unit(line: Slice<'_>) -> Problem {
    let help = format!("Give it a line of its own, under one that opens a brigade. {OR_A_NOTE}\nBRIGADE: Reserve");
    Problem::new(Code::NotCounted, line.span(), "This unit is in no brigade, so it is not counted", help)
}

fn commander(line: Slice<'_>, name: Slice<'_>) -> Problem {
    let mended = format!("Commander: {}", wording::clip(&name.tidy(), 120));
    let help = format!("{OR_A_NOTE} For a commander, write:\n{mended}");
    Problem::new(Code::NotCounted, line.span(), "This is read as plain text, so it is not counted", help)
        .suggesting(mended)
}

fn limit(line: Slice<'_>, points: Slice<'_>) -> Problem {
    let mended = format!("Points limit: {}", wording::clip(&points.tidy(), 120));
    let help = format!("{OR_A_NOTE} For the army's limit, write this under the title:\n{mended}");
    Problem::new(Code::NotCounted, line.span(), "This is read as plain text, so it is not checked", help)
        .suggesting(mended)
}

/// Among options, cards, rules and limits, only "BRIGADE:" starts a brigade.
fn in_section(sheet: &Sheet, section: &Section<'_>) -> Vec<Problem> {
    let items =
        section.items.iter().flat_map(|item| [&item.name].into_iter().chain(item.sentences.iter().map(|it| &it.text)));
    let limits = section.limits.iter().filter(|limit| limit.lead_in.is_none()).map(|limit| &limit.text);
    let all: Vec<_> = lines(section.prose.iter().chain(items).chain(limits)).collect();
    let is_entry = |&(at, &line): &(usize, &Slice)| {
        let is_under_heading = at > 0 && brigade::named(all[at - 1]).is_some();
        let is_whole_line = || {
            sheet.source.line(sheet.source.line_of(line.start)).trim().text.ends_with(line.text)
                && !heading::is_finished(line.text)
        };
        (is_counted_entry(sheet, line) || (is_under_heading && entry(sheet, line).is_some())) && is_whole_line()
    };
    // "Line Infantry: Elite" has the shape of an option's name and its text.
    let first_lines =
        section.items.iter().map(|item| sheet.source.line(sheet.source.line_of(item.name.span().start)).trim());
    let with_options = first_lines.filter(|&line| entry(sheet, line).is_some_and(|it| !it.order.options.is_empty()));
    all.iter().enumerate().filter(is_entry).map(|(_, &line)| line).chain(with_options).map(unit).collect()
}

/// "#1 Heavy Cavalry" is a numbered line as often as a comment, and "## 2nd Brigade" is a forum's heading.
fn in_comment(sheet: &Sheet, comment: &Comment<'_>) -> Option<Problem> {
    let whole = Some(comment.text).filter(|it| sheet.source.line(comment.line).trim().start == it.start)?;
    let words = whole.part(whole.text.trim_start_matches('#'));
    let has = |is_wanted: fn(&Thing) -> bool| mentions::find(sheet, words).iter().any(|it| is_wanted(&it.thing));
    let (what, mended) = if words.text.starts_with(|c: char| c.is_ascii_digit()) {
        let rest = words.part(words.text.trim_start_matches(|c: char| c.is_ascii_digit()));
        let is_count = rest.words().next().is_some_and(|first| matches!(first.text, "x" | "X" | "×"));
        let rest = rest.part(rest.text.trim_start_matches(|c: char| !c.is_alphanumeric()));
        if is_count || !has(|thing| !matches!(thing, Thing::Option)) {
            return None;
        }
        ("it is not counted", rest.tidy())
    } else {
        let is_heading = words.start - whole.start > 1 || has(|thing| matches!(thing, Thing::Leader(_)));
        let heads_lines = comment.subject == comment.line + 1
            && brigade::named(sheet.source.line(comment.subject).trim()).is_none()
            && brigade::open(sheet.source.line(comment.subject).trim()).is_none();
        brigade::named(words.trim()).filter(|_| is_heading && heads_lines)?;
        ("it starts no brigade", format!("BRIGADE: {}", words.tidy().trim_end_matches(['#', ' '])))
    };
    let message = format!("A line that starts with # is a comment, so {what}");
    let silent = format!("# ({})", words.tidy());
    let help = format!("To count it, or else to leave it out, write:\n{mended}\n{silent}");
    let fix = |title: &str, text| Fix { title: title.to_owned(), span: whole.span(), text, certain: false };
    let fixes = vec![fix("Count it", mended), fix("Leave it out", silent)];
    Some(Problem { fixes, ..Problem::new(Code::NotCounted, whole.span(), message, help) })
}
