//! A list's lines, each beside its meaning.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::action::Done;
use crate::diagnostic::Problem;
use crate::model::{self, Sheet};
use crate::small_sort::SmallSort;
use crate::source::{Slice, SourceFile, Span, text};
use crate::syntax::ast::{self, Outline};
use crate::syntax::setting::{Key, Setting};
use crate::{fate_of_battle, interpret, syntax};

pub struct List<'a> {
    pub sheet: &'a Sheet,
    pub source: &'a SourceFile,
    /// With its brigades as the sheet's names settle them.
    pub outline: Outline<'a>,
    /// The headings that have only brigades under them.
    divisions: Vec<Slice<'a>>,
    /// Each heading that holds a leader, as "1st Brigade (Marshal Ney)" does. The outline's commanders leave these out.
    led: Vec<(ast::Brigade<'a>, ast::Commander<'a>)>,
}

/// What stands on a line.
#[derive(Clone, Copy)]
pub enum Part<'l, 'a> {
    Brigade(&'l ast::Brigade<'a>),
    Commander(&'l ast::Commander<'a>),
    Entry(&'l ast::Entry<'a>),
}

impl<'a> List<'a> {
    pub fn new(sheet: &'a Sheet) -> Self {
        let outline = outline(&sheet.source, &mut Vec::new());
        let mut settled = interpret::settle(sheet, &outline);
        let mut led = Vec::new();
        for heading in settled.brigades.iter_mut().chain(settled.divisions.iter_mut().map(|(division, _)| division)) {
            let line = heading.line.span();
            let leader = heading.commanders.extract_if(.., |it| line.touches(it.name.span())).next();
            led.extend(leader.map(|leader| (heading.clone(), leader)));
        }
        led.sort_small_by_key(|(heading, _)| heading.line.start);
        let in_headings: FxHashSet<_> = led.iter().map(|(_, leader)| leader.name.start).collect();
        settled.commanders.retain(|commander| !in_headings.contains(&commander.name.start));
        let outline = Outline { commanders: settled.commanders, brigades: settled.brigades, ..outline };
        let divisions = settled.divisions.iter().map(|(division, _)| division.line).collect();
        Self { sheet, source: &sheet.source, outline, divisions, led }
    }

    /// A list that is just begun has a base and no more.
    pub fn is_army(&self) -> bool {
        let is_begun = self.outline.is_all_prose() && self.setting(Key::BasedOn).is_some();
        is_begun || !self.outline.brigades.is_empty() || self.setting(Key::PointsLimit).is_some()
    }

    /// Its text after an edit, read on the sheets that this list has already loaded.
    pub fn revised(&self, text: String) -> Sheet {
        let source = Arc::new(SourceFile::new(&self.source.name, text, self.source.encoding));
        let mut problems = Vec::new();
        let outline = outline(&source, &mut problems);
        let mut load = |wanted: interpret::Wanted<'_>| self.sheet.named.get(wanted.name()).cloned().ok_or(None);
        interpret::sheet(&source, &outline, &mut load, &mut problems)
    }

    pub fn setting(&self, key: Key) -> Option<&Setting<'a>> {
        self.outline.settings.iter().find(|setting| setting.key == key)
    }

    pub fn allies(&self) -> impl Iterator<Item = Slice<'a>> {
        self.outline.settings.iter().filter(|setting| setting.key == Key::Allies).flat_map(Setting::sheets)
    }

    pub fn line_of(&self, words: Slice<'_>) -> usize {
        self.source.line_of(words.start)
    }

    /// The leader who stands in the heading on this line, with that heading.
    pub fn led_on(&self, line: usize) -> Option<&(ast::Brigade<'a>, ast::Commander<'a>)> {
        self.led.binary_search_by_key(&line, |(heading, _)| self.line_of(heading.line)).ok().map(|at| &self.led[at])
    }

    /// Those in the headings of divisions.
    pub fn division_leaders(&self) -> impl Iterator<Item = &ast::Commander<'a>> {
        self.divisions.iter().filter_map(|&division| self.led_on(self.line_of(division))).map(|(_, leader)| leader)
    }

    /// A leader in a heading has no line of his own, so he goes by the heading's, counted on from the end of the text.
    pub fn number_of(&self, commander: &ast::Commander<'_>) -> usize {
        let line = self.line_of(commander.name);
        if self.led_on(line).is_some() { self.source.line_count() + line } else { line }
    }

    pub fn line(&self, part: Part<'_, '_>) -> usize {
        self.line_of(match part {
            Part::Brigade(brigade) => brigade.line,
            Part::Commander(commander) => commander.name,
            Part::Entry(entry) => entry.line,
        })
    }

    pub fn parts(&self) -> impl Iterator<Item = Part<'_, 'a>> {
        let brigades = self.outline.brigades.iter().flat_map(|brigade| {
            let (commanders, entries) = (brigade.commanders.iter(), brigade.entries.iter());
            [Part::Brigade(brigade)].into_iter().chain(commanders.map(Part::Commander)).chain(entries.map(Part::Entry))
        });
        self.outline.commanders.iter().map(Part::Commander).chain(brigades)
    }

    pub fn part(&self, line: usize) -> Done<Part<'_, 'a>> {
        self.parts().find(|&part| self.line(part) == line).ok_or_else(|| lacks("brigade, commander or unit"))
    }

    pub fn brigade(&self, line: usize) -> Done<&ast::Brigade<'a>> {
        if let Ok(Part::Brigade(brigade)) = self.part(line) { Ok(brigade) } else { Err(lacks("brigade")) }
    }

    pub fn entry(&self, line: usize) -> Done<&ast::Entry<'a>> {
        if let Ok(Part::Entry(entry)) = self.part(line) { Ok(entry) } else { Err(lacks("unit")) }
    }

    /// `None` if the entry has an error.
    pub fn priced(&self, entry: &ast::Entry<'_>) -> Option<&'a model::Entry> {
        let start = entry.line.start;
        let entries = &self.priced_brigade(start)?.entries;
        entries.binary_search_by_key(&start, |entry| entry.span.start).ok().map(|at| &entries[at])
    }

    /// An army's commander may be written in a brigade.
    pub fn hired(&self, commander: &ast::Commander<'_>) -> Option<&'a model::Commander> {
        let (army, name) = (&self.sheet.army, commander.name.span());
        let of_brigade = self.priced_brigade(name.start).into_iter().flat_map(|brigade| &brigade.commanders);
        of_brigade.chain(&army.commanders).find(|hired| hired.span == name)
    }

    pub fn leader(&self, commander: &ast::Commander<'_>) -> Option<&'a model::Leader> {
        self.hired(commander)?.leader.as_deref()
    }

    /// The sheet whose options a commander takes.
    pub fn home_of(&self, commander: &ast::Commander<'_>) -> &'a Sheet {
        self.hired(commander).map_or(self.sheet, |hired| self.sheet.home_of_commander(hired))
    }

    fn priced_brigade(&self, offset: usize) -> Option<&'a model::Brigade> {
        let brigades = &self.sheet.army.brigades;
        brigades.get(brigades.partition_point(|brigade| brigade.span.start <= offset).checked_sub(1)?)
    }

    /// Those that it may change places with, itself among them.
    pub fn fellows(&self, part: Part<'_, 'a>) -> Vec<Part<'_, 'a>> {
        let home = self.outline.brigades.iter().rfind(|brigade| self.line_of(brigade.line) <= self.line(part));
        match part {
            Part::Brigade(_) => self.outline.brigades.iter().map(Part::Brigade).collect(),
            Part::Entry(_) => home.into_iter().flat_map(|brigade| &brigade.entries).map(Part::Entry).collect(),
            Part::Commander(_) => self.commanders(home).iter().map(Part::Commander).collect(),
        }
    }

    /// With no brigade, those above every heading.
    pub fn commanders<'l>(&'l self, brigade: Option<&'l ast::Brigade<'a>>) -> &'l [ast::Commander<'a>] {
        let first = self.divisions.first().map_or(usize::MAX, |division| division.start);
        let all = &self.outline.commanders;
        brigade.map_or(&all[..all.partition_point(|it| it.name.start < first)], |brigade| &brigade.commanders)
    }

    /// The lines that go with it when it moves: its own, and the comments directly above them.
    pub fn block(&self, part: Part<'_, '_>) -> Range<usize> {
        let line = self.line(part);
        let end = if let Part::Brigade(brigade) = part { self.end_of(brigade) } else { line + 1 };
        self.with_comments(line)..end
    }

    fn with_comments(&self, line: usize) -> usize {
        let is_comment = |&line: &usize| self.comment(line).is_some_and(|comment| self.stands_alone(comment));
        (1..line).rev().take_while(is_comment).last().unwrap_or(line)
    }

    pub fn comment(&self, line: usize) -> Option<&ast::Comment<'a>> {
        let comments = &self.outline.comments;
        comments.binary_search_by_key(&line, |comment| comment.line).ok().map(|at| &comments[at])
    }

    pub fn stands_alone(&self, comment: &ast::Comment<'_>) -> bool {
        self.source.line(comment.line).trim().start == comment.text.start
    }

    /// Just past its last line, which may be one that could not be read.
    fn end_of(&self, brigade: &ast::Brigade<'_>) -> usize {
        let outline = &self.outline;
        let army_total = self.sheet.army.stated_total.map(|total| total.span);
        let own = (brigade.entries.iter().map(|entry| entry.line.span()))
            .chain(brigade.commanders.iter().map(|commander| commander.name.span()))
            .chain(brigade.totals.iter().map(|total| total.points.span).filter(|&total| Some(total) != army_total));
        let last = self.source.line_of(own.fold(brigade.line.span(), Span::to).end);
        let next = (outline.brigades.iter().map(|brigade| brigade.line))
            .chain(self.divisions.iter().copied())
            .chain(outline.sections.iter().map(|section| section.heading))
            .chain(outline.groups.iter().filter_map(|group| group.heading))
            .map(Slice::span)
            .chain(outline.tables.iter().map(|table| table.header.span))
            .chain(army_total)
            .map(|span| self.source.line_of(span.start))
            .filter(|&line| line > last)
            .min();
        let next = next.map_or(self.source.line_count() + 1, |line| self.with_comments(line));
        (last + 1..next).take_while(|&line| !self.source.line(line).trim().is_empty()).last().unwrap_or(last) + 1
    }
}

/// A heading's name without the leader that it holds.
pub fn without_leader(heading: &ast::Brigade<'_>, leader: &ast::Commander<'_>) -> String {
    let (name, cut) = (heading.name, interpret::leader_span(heading, leader));
    [name.before(cut.start - name.start).text, name.after(cut.end - name.start).text].concat()
}

/// The two parts of `Marshal "Poniatowski"`.
pub fn rank_and_name(commander: Slice<'_>) -> (Slice<'_>, Option<Slice<'_>>) {
    let parts = commander.text.strip_suffix(text::is_quote).and_then(|open| open.split_once(text::is_quote));
    let parts = parts.filter(|(rank, _)| !rank.is_empty());
    parts.map_or((commander, None), |(rank, name)| (commander.part(rank).trim(), Some(commander.part(name))))
}

fn outline<'a>(source: &'a SourceFile, problems: &mut Vec<Problem>) -> Outline<'a> {
    syntax::outline(source, &interpret::SCHEMA, &fate_of_battle::SCHEMA, problems)
}

fn lacks(what: &str) -> String {
    format!("The list has no such {what}.")
}
