//! An action, as an edit of the text. Each edit is read again, and refused unless it says what was meant.

use super::action::{Action, Done, Edited};
use super::draft::{Draft, Row};
use super::entry::{Rewording, Written, after};
use super::list::{List, Part, Revision, rank_and_name};
use super::prices;
use crate::model::Sheet;
use crate::source::{Slice, Span, text};
use crate::syntax::setting::Key;
use crate::syntax::{ast, is_allowance, marker};
use crate::{limits, wording};

const MISREAD: &str =
    "That would not be read back as it was meant, so the list is as it was. Make this change in the text.";
const BAD_NAME: &str = "That name would be read as something else. Try it without quotes, brackets, a price or a #.";

/// The text of a list on the sheet that `base` names, with one brigade.
pub fn new_list(base: &str, limit: Option<u32>) -> String {
    let limit = limit.map(|points| format!("{}: {points}\n", Key::PointsLimit.name())).unwrap_or_default();
    format!("MY ARMY\n{}: {}\n{limit}\nBRIGADE: {}\n", Key::BasedOn.name(), text::printable(base), brigade_name(1))
}

pub fn edited(list: &List<'_>, action: &Action) -> Done<Edited> {
    let Outcome { revision, line } = tried(list, action)?;
    let changed = match *action {
        Action::Split { line } => vec![line, line + 1],
        Action::AddUnit { .. } | Action::Count { .. } | Action::Tick { .. } => Vec::from_iter(line),
        _ => Vec::new(),
    };
    Ok(Edited { text: prices::restated(list, &List::new(&revision.sheet), &changed), line })
}

/// What comes of an action, before the prices that are written in are put right.
pub struct Outcome {
    pub revision: Revision,
    pub line: Option<usize>,
}

pub fn tried(list: &List<'_>, action: &Action) -> Done<Outcome> {
    let edit = Edit { list, draft: Draft::new(list.source) };
    match *action {
        Action::Title { ref name } => edit.title(&plain(name)),
        Action::Limit { points } => edit.limit(points),
        Action::Ally { ref sheet, taken } => edit.ally(&plain(sheet), taken),
        Action::AddBrigade => edit.add_brigade(),
        Action::AddUnit { brigade, ref unit } => edit.add_unit(list.brigade(brigade)?, &plain(unit)),
        Action::AddCommander { brigade, ref name, points } => edit.add_commander(brigade, &plain(name), points),
        Action::Rename { line, ref name } => edit.rename(list.part(line)?, &plain(name)),
        Action::Remove { line } => edit.remove(line),
        Action::Shift { line, up } => edit.shift(list.part(line)?, up),
        Action::Move { line, brigade } => edit.transfer(list.part(line)?, brigade),
        Action::Count { line, count: 0 } => edit.remove(list.entry(line).map(|_| line)?),
        Action::Count { line, count } => {
            let count = within_limit(count)?.into();
            reword(list, line, |entry| entry.with_count(count))
        }
        Action::Split { line } => edit.split(line),
        Action::Tick { line, ref option, taken } => {
            reword(list, line, |entry| match (taken, entry.meaning().has(option)) {
                (true, false) => entry.with_option(&plain(option)),
                (false, true) => entry.without_option(option),
                _ => entry.with_count(entry.meaning().count),
            })
        }
    }
}

/// Takes the first line that is read as it is meant.
fn reword(list: &List<'_>, line: usize, change: impl Fn(&Written<'_, '_>) -> Rewording) -> Done<Outcome> {
    let Rewording { meaning, lines } = change(&Written::new(list, list.entry(line)?));
    let mut outcomes = lines.into_iter().map(|words| {
        let mut edit = Edit { list, draft: Draft::new(list.source) };
        edit.draft.set(line, Row::marked(words));
        edit.finish(0, |new, _| new.entry(line).is_ok_and(|entry| Written::new(new, entry).meaning() == meaning))
    });
    outcomes.find_map(Result::ok).ok_or_else(|| MISREAD.to_owned())
}

struct Edit<'l, 'a> {
    list: &'l List<'a>,
    draft: Draft<'a>,
}

impl<'l, 'a> Edit<'l, 'a> {
    /// `gained` is how many more brigades, commanders and entries there should now be.
    fn finish(self, gained: isize, is_meant: impl Fn(&List<'_>, usize) -> bool) -> Done<Outcome> {
        let Edited { text, line } = self.draft.finish();
        let revision = self.list.revised(text);
        let new = List::new(&revision.sheet);
        let is_sound = self.list.parts().count().checked_add_signed(gained) == Some(new.parts().count())
            && line.is_none_or(|line| is_meant(&new, line));
        if is_sound { Ok(Outcome { revision, line }) } else { Err(MISREAD.to_owned()) }
    }

    fn finish_part(self, gained: isize) -> Done<Outcome> {
        self.finish(gained, |new, line| new.part(line).is_ok())
    }

    /// The last of the title and its settings, or 0.
    fn end_of_head(&self) -> usize {
        let outline = &self.list.outline;
        let head = outline.title.into_iter().chain(outline.settings.iter().map(|setting| setting.line));
        head.map(|words| self.list.line_of(words)).max().unwrap_or(0)
    }

    fn title(mut self, name: &str) -> Done<Outcome> {
        match self.list.outline.title {
            Some(old) => self.draft.replace(old.span(), name),
            None => self.draft.put_after(0, [Row::marked(name)]),
        }
        self.finish(0, |new, _| new.outline.title.is_some_and(|title| title.text == name))
            .map_err(|_| BAD_NAME.to_owned())
    }

    fn limit(mut self, points: Option<u32>) -> Done<Outcome> {
        let points = points.map(within_limit).transpose()?;
        match (self.list.setting(Key::PointsLimit), points) {
            (Some(old), Some(points)) if old.value.is_empty() => {
                self.draft.replace(old.value.span(), &format!(" {points}"))
            }
            (Some(old), Some(points)) => self.draft.replace(old.value.span(), &points.to_string()),
            (Some(old), None) => self.erase(self.list.line_of(old.line)),
            (None, Some(points)) => self.add_setting(Key::PointsLimit, &points.to_string()),
            (None, None) => {}
        }
        self.finish(0, |new, _| new.sheet.army.limit.map(|limit| limit.value) == points.map(u64::from))
    }

    fn add_setting(&mut self, key: Key, value: &str) {
        self.draft.put_after(self.end_of_head(), [Row::marked(format!("{}: {value}", key.name()))]);
    }

    fn ally(mut self, sheet: &str, taken: bool) -> Done<Outcome> {
        let is_it = |name: &Slice| text::key(name.text) == text::key(sheet);
        let mut settings = self.list.outline.settings.iter().filter(|setting| setting.key == Key::Allies);
        match (settings.clone().find(|setting| setting.names().any(|name| is_it(&name))), taken) {
            (Some(old), false) => {
                match wording::joined(old.names().filter(|name| !is_it(name)).map(|name| name.text), ", ") {
                    others if others.is_empty() => self.erase(self.list.line_of(old.line)),
                    others => self.draft.replace(old.value.span(), &others),
                }
            }
            (None, true) => match settings.rfind(|setting| !setting.value.is_empty()) {
                Some(old) => self.draft.replace(after(old.value.span()), &format!(", {sheet}")),
                None => self.add_setting(Key::Allies, sheet),
            },
            _ => {}
        }
        self.finish(0, |new, _| new.allies().any(|name| is_it(&name)) == taken)
    }

    fn add_brigade(mut self) -> Done<Outcome> {
        let (list, brigades) = (self.list, &self.list.outline.brigades);
        let is_free = |name: &String| brigades.iter().all(|brigade| brigade.name.text != name);
        let name = (brigades.len() + 1..).map(brigade_name).find(is_free).unwrap_or_default();
        let end = brigades.last().map_or(list.source.line_count(), |last| list.block(Part::Brigade(last)).end - 1);
        self.draft.put_apart(end, [Row::marked(format!("BRIGADE: {name}"))]);
        self.finish_part(1)
    }

    fn add_unit(mut self, brigade: &'l ast::Brigade<'a>, unit: &str) -> Done<Outcome> {
        let list = self.list;
        let plain_entry = brigade.entries.iter().rev().find_map(|entry| {
            let meaning = Written::new(list, entry).meaning();
            let is_plain =
                meaning.options.is_empty() && meaning.nickname.is_none() && meaning.count < limits::NUMBER.into();
            (is_plain && text::key(&meaning.unit) == text::key(unit))
                .then_some((list.line_of(entry.line), meaning.count))
        });
        if let Some((line, count)) = plain_entry {
            return reword(list, line, |entry| entry.with_count(count + 1));
        }
        self.put_entry(brigade, [Row::marked(format!("{}{unit}", self.margin(brigade)))]);
        self.finish(1, |new, line| new.entry(line).is_ok())
    }

    /// The indent and the bullet that the author gives to entries: in this brigade, or else in any.
    fn margin(&self, brigade: &ast::Brigade<'a>) -> &'a str {
        let anywhere = || self.list.outline.brigades.iter().rev().find_map(|brigade| brigade.entries.last());
        let Some(entry) = brigade.entries.last().or_else(anywhere) else { return "" };
        let line = self.list.source.line(self.list.line_of(entry.line));
        let start = marker::bullet(line.trim()).unwrap_or(line.trim()).start;
        line.before(start - line.start).text
    }

    fn put_entry(&mut self, brigade: &'l ast::Brigade<'a>, rows: impl IntoIterator<Item = Row>) {
        let above = brigade.commanders.iter().map(Part::Commander).chain(brigade.entries.iter().map(Part::Entry));
        let last = above.chain([Part::Brigade(brigade)]).map(|part| self.list.line(part)).max();
        self.draft.put_after(last.unwrap_or(0), rows);
    }

    fn put_commander(&mut self, brigade: Option<usize>, rows: impl IntoIterator<Item = Row>) -> Done<()> {
        let list = self.list;
        let last = list.commanders(brigade.map(|line| list.brigade(line)).transpose()?).last();
        match last.map(|last| list.line(Part::Commander(last))).or(brigade) {
            Some(line) => self.draft.put_after(line, rows),
            None => self.draft.put_apart(self.end_of_head(), rows),
        }
        Ok(())
    }

    fn add_commander(mut self, brigade: Option<usize>, name: &str, points: Option<u32>) -> Done<Outcome> {
        let price =
            points.map(within_limit).transpose()?.map(|points| format!(", {}", wording::counted(points, "point")));
        self.put_commander(brigade, [Row::marked(format!("Commander: {name}{}", price.unwrap_or_default()))])?;
        self.finish_naming(1, name)
    }

    fn rename(mut self, part: Part<'l, 'a>, name: &str) -> Done<Outcome> {
        match part {
            Part::Entry(_) => {
                let nickname = Some(name).filter(|name| !name.is_empty());
                let outcome = reword(self.list, self.list.line(part), |entry| entry.with_nickname(nickname));
                return outcome.map_err(|_| BAD_NAME.to_owned());
            }
            Part::Commander(commander) if self.list.leader(commander).is_some() => {
                let rank = rank_and_name(commander.name).0.text;
                let whole = if name.is_empty() { rank.to_owned() } else { format!("{rank} \"{name}\"") };
                self.draft.replace(commander.name.span(), &whole);
                return self.finish_naming(0, &whole);
            }
            Part::Commander(commander) => self.draft.replace(commander.name.span(), name),
            Part::Brigade(brigade) if brigade.name.start > brigade.line.start && !brigade.name.is_empty() => {
                self.draft.replace(brigade.name.span(), name);
            }
            // The name is the heading's own first words, as in "Brigade 2:".
            Part::Brigade(brigade) => self.draft.replace(brigade.line.span(), &format!("BRIGADE: {name}")),
        }
        self.finish_naming(0, name)
    }

    fn finish_naming(self, gained: isize, name: &str) -> Done<Outcome> {
        let is_named = |new: &List<'_>, line| match new.part(line) {
            Ok(Part::Brigade(brigade)) => brigade.name.text == name,
            Ok(Part::Commander(commander)) => commander.name.text == name,
            _ => false,
        };
        let why = if name.is_empty() { "It needs a name." } else { BAD_NAME };
        self.finish(gained, is_named).ok().filter(|_| !name.is_empty()).ok_or_else(|| why.to_owned())
    }

    /// A line that could not be read may be removed too.
    fn remove(mut self, line: usize) -> Done<Outcome> {
        let list = self.list;
        if !(1..=list.source.line_count()).contains(&line) {
            return Err(format!("There is no line {line}."));
        }
        let block = list.part(line).map_or(line..line + 1, |part| list.block(part));
        block.clone().for_each(|line| self.erase(line));
        self.draft.close_gap(block.clone());
        // With no brigade above it, a total would be prose.
        if let Some(total) =
            list.sheet.army.stated_total.filter(|_| list.brigade(line).is_ok() && list.outline.brigades.len() == 1)
        {
            let line = list.source.line_of(total.span.start);
            self.erase(line);
            self.draft.close_gap(line..line + 1);
        }
        let lost = list.parts().filter(|&part| block.contains(&list.line(part))).count();
        self.finish_part(-lost.cast_signed())
    }

    /// Leaves the line's comment, unless that only silenced a warning about what has gone.
    fn erase(&mut self, line: usize) {
        let is_spent = |words: &str| is_allowance(words) && !text::key(words).starts_with("allowall");
        match self.list.comment(line).filter(|comment| !is_spent(comment.text.text.trim_start_matches('#'))) {
            Some(comment) if self.list.stands_alone(comment) => {}
            Some(comment) => self.draft.set(line, Row::new(comment.text.text)),
            None => drop(self.draft.take(line..line + 1)),
        }
    }

    fn shift(mut self, part: Part<'l, 'a>, up: bool) -> Done<Outcome> {
        let (list, line) = (self.list, self.list.line(part));
        let mut fellows = list.fellows(part).into_iter();
        let other = match up {
            true => fellows.rfind(|&other| list.line(other) < line).ok_or("It is the first already.")?,
            false => fellows.find(|&other| list.line(other) > line).ok_or("It is the last already.")?,
        };
        self.draft.mark(line);
        let (here, there) = (list.block(part), list.block(other));
        let (own, others) = (self.draft.take(here.clone()), self.draft.take(there.clone()));
        self.draft.put_after(there.start, own);
        self.draft.put_after(here.start, others);
        self.finish_part(0)
    }

    fn transfer(mut self, part: Part<'l, 'a>, brigade: Option<usize>) -> Done<Outcome> {
        let block = self.list.block(part);
        self.draft.mark(self.list.line(part));
        let rows = self.draft.take(block.clone());
        match (part, brigade) {
            (Part::Commander(_), _) => self.put_commander(brigade, rows)?,
            (Part::Entry(_), Some(brigade)) => self.put_entry(self.list.brigade(brigade)?, rows),
            (Part::Entry(_), None) => return Err("A unit must be in a brigade.".to_owned()),
            (Part::Brigade(_), _) => return Err("A brigade moves up or down, not into another.".to_owned()),
        }
        self.draft.close_gap(block);
        self.finish_part(0)
    }

    fn split(mut self, line: usize) -> Done<Outcome> {
        let count = Written::new(self.list, self.list.entry(line)?).meaning().count;
        if count < 2 {
            return Err("This entry has only one unit.".to_owned());
        }
        let with_count =
            |count| reword(self.list, line, |entry| entry.with_count(count)).map(|outcome| outcome.revision.sheet);
        let (rest, one) = (with_count(count - 1)?, with_count(1)?);
        self.draft.set(line, Row::new(rest.source.line(line).text));
        self.draft.put_after(line, [Row::marked(without_comment(&one, line))]);
        self.finish_part(1)
    }
}

fn without_comment(sheet: &Sheet, line: usize) -> &str {
    let whole = sheet.source.line(line).span();
    let end = List::new(sheet).comment(line).map_or(whole.end, |comment| comment.text.start);
    sheet.source.slice(Span::new(whole.start, end)).text.trim_end()
}

/// What a player typed, on one line.
fn plain(typed: &str) -> String {
    text::printable(&text::tidy(typed))
}

fn within_limit(number: u32) -> Done<u32> {
    let most = || format!("The most that it can be is {}.", wording::thousands(limits::NUMBER));
    Some(number).filter(|&number| number <= limits::NUMBER).ok_or_else(most)
}

fn brigade_name(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending} Brigade")
}
