//! Gives every line its place: title, setting, heading, row, item, entry or prose.
//!
//! Tables are found first, since a heading is known partly by what follows it, and a rule's name by the rows that use it.

use rustc_hash::FxHashSet;

use super::ast::{Group, Item, Outline, Passage, RecipeRow, Section, SectionKind};
use super::grammar::{self, Rule};
use super::item::{self, Above};
use super::reference::Order;
use super::setting::{self, Key};
use super::table::{self, Mark, Schema};
use super::{Line, brigade, card, heading, lines, paragraph};
use crate::diagnostic::{Code, Problem};
use crate::source::{Slice, SourceFile, Span, text};

/// `foreign` describes the other game's tables, which get an error of their own.
pub fn outline<'a>(
    source: &'a SourceFile,
    schema: &Schema,
    foreign: &Schema,
    problems: &mut Vec<Problem>,
) -> Outline<'a> {
    let (lines, comments) = lines::split(source);
    if lines.is_empty() {
        let help = "Type or paste a sheet into it. `vfsheet new my-army.vfs` writes one to start from.";
        problems.push(Problem::new(
            Code::EmptySheet,
            Span::default(),
            format!("{} has nothing in it", source.name),
            help,
        ));
    }
    let found = table::find(source, &lines, schema, foreign, problems);
    let rules = found.tables.iter().flat_map(table::Table::listed_rules);
    let mut reader = Reader {
        used: rules.map(|rule| text::key(rule.text)).collect(),
        outline: Outline {
            comments,
            tables: found.tables,
            broken_rows: found.broken,
            groups: vec![Group::default()],
            ..Outline::default()
        },
        marks: found.marks,
        lines: &lines,
        place: Place::UnderTitle,
        above: Above::Finished,
        after_heading: true,
        body: Vec::new(),
        item_ahead: 0,
        problems,
    };
    let mut at = reader.title();
    while at < lines.len() {
        at += reader.line(at);
    }
    reader.close_item();
    reader.outline
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    UnderTitle,
    Group,
    Section(SectionKind),
    Brigade,
}

struct Reader<'a, 'r> {
    lines: &'r [Line<'a>],
    marks: Vec<Mark>,
    used: FxHashSet<String>,
    outline: Outline<'a>,
    place: Place,
    above: Above,
    after_heading: bool,
    /// The lines of the item being read.
    body: Vec<Line<'a>>,
    /// No line before this one can open a group: remembered, so that looking ahead stays linear.
    item_ahead: usize,
    problems: &'r mut Vec<Problem>,
}

impl<'a> Reader<'a, '_> {
    fn title(&mut self) -> usize {
        let Some(first) = self.lines.first().map(|line| line.content) else { return 0 };
        let is_setting = |line: Slice| setting::parse(line, &Key::UNDER_TITLE).is_some();
        let opens_section = heading::section_kind(first.text).is_some()
            && !self.lines.get(1).is_some_and(|next| is_setting(next.content));
        if self.marks[0] != Mark::Free
            || opens_section
            || is_setting(first)
            || brigade::open(first).is_some()
            || self.recipe(first).is_some()
        {
            return 0;
        }
        let mut tails = first.words().rev().take(2).map(|word| first.after(word.start - first.start));
        let version =
            tails.find_map(|tail| Some((tail, grammar::parse(Rule::version, tail)?.first(Rule::version_number)?)));
        self.outline.title = Some(version.map_or(first, |(tail, _)| first.before(tail.start - first.start).trim()))
            .filter(|title| !title.is_empty());
        self.outline.version = version.map(|(_, number)| number);
        1
    }

    /// Reads the line at `at`, and returns how many lines that took.
    fn line(&mut self, at: usize) -> usize {
        let line = self.lines[at];
        let after_heading = std::mem::take(&mut self.after_heading);
        if self.marks[at] != Mark::Free {
            self.table_line(self.marks[at]);
        } else if let Some(kind) = self.section_heading(at, self.above) {
            self.enter(Place::Section(kind));
            self.outline.sections.push(Section {
                kind,
                heading: line.content,
                prose: Vec::new(),
                items: Vec::new(),
                settings: Vec::new(),
            });
        } else if let Some(brigade) = brigade::open(line.content).filter(|_| self.above != Above::Dangling) {
            self.enter(Place::Brigade);
            self.outline.brigades.push(brigade);
        } else if self.place != Place::Brigade && (self.setting(line.content) || self.credit(at, after_heading)) {
            (self.above, self.after_heading) = (Above::Finished, after_heading);
        } else if self.opens_group(at) {
            self.enter(if self.place == Place::UnderTitle { Place::UnderTitle } else { Place::Group });
            self.outline.groups.push(Group { heading: Some(line.content), ..Group::default() });
        } else {
            return self.content(at);
        }
        1
    }

    fn content(&mut self, at: usize) -> usize {
        let line = self.lines[at];
        if let (Place::Brigade, Some(brigade)) = (self.place, self.outline.brigades.last_mut()) {
            let problem = brigade.read(line.content).err();
            brigade.broken |= problem.is_some();
            self.problems.extend(problem);
        } else if let Some(recipe) = self.recipe(line.content).filter(|_| self.above != Above::Dangling) {
            self.enter(Place::Group);
            self.after_heading = false;
            match recipe {
                Ok(recipe) => self.outline.recipes.push(recipe),
                Err(problem) => self.problems.push(problem),
            }
        } else if let Place::Section(kind) = self.place {
            return self.section_line(kind, at);
        } else if let Some(commander) = brigade::commander(line.content) {
            match commander {
                Ok(commander) => self.outline.commanders.push(commander),
                Err(problem) => self.problems.push(problem),
            }
        } else {
            self.place = Place::Group;
            self.prose(&line);
        }
        1
    }

    fn enter(&mut self, place: Place) {
        self.close_item();
        (self.place, self.above, self.after_heading) = (place, Above::Finished, true);
    }

    fn table_line(&mut self, mark: Mark) {
        if let Mark::Row { table, row } = mark {
            self.outline.tables[table].rows[row].group = self.outline.groups.len() - 1;
        }
        // A stray row does not close the section or brigade that it strayed into.
        if mark != Mark::Stray || self.place == Place::UnderTitle {
            self.enter(Place::Group);
        }
        (self.above, self.after_heading) = (Above::Finished, false);
    }

    fn next_goes_on(&self, at: usize) -> bool {
        self.lines.get(at + 1).is_some_and(|next| heading::starts_in_lower_case(next.content.text))
    }

    fn section_heading(&self, at: usize, above: Above) -> Option<SectionKind> {
        let line = &self.lines[at];
        let kind = heading::section_kind(line.content.text)?;
        let is_lead_in = line.content.text.ends_with(':') && !heading::has_at_most(3, line.content.text);
        let stands_apart =
            (above.is_boundary(line) || self.place == Place::Brigade) && !self.next_goes_on(at) && !is_lead_in;
        (heading::is_in_capitals(line.content.text) || stands_apart).then_some(kind)
    }

    fn setting(&mut self, line: Slice<'a>) -> bool {
        if self.place != Place::UnderTitle {
            let is_clear = |found: &setting::Setting| {
                !matches!(found.key, Key::Allies | Key::Game)
                    || (self.place == Place::Group && heading::has_at_most(3, found.value.text))
            };
            let found = setting::parse(line, &Key::UNDER_TITLE).filter(is_clear);
            self.problems.extend(found.map(|found| setting::misplaced(found, "up, directly under the title")));
            return found.is_some();
        }
        let problem = if let Some(found) = setting::parse(line, &Key::UNDER_TITLE) {
            if found.key == Key::Allies || self.outline.settings.iter().all(|earlier| earlier.key != found.key) {
                self.outline.settings.push(found);
                return true;
            }
            Some(Problem::new(
                Code::BadSetting,
                line.span(),
                format!("\"{}\" is set twice", found.key.name()),
                "Delete one of the two lines.",
            ))
        } else if let Some(found) = setting::parse(line, &Key::CORE) {
            Some(setting::misplaced(found, "under a CORE RULES heading"))
        } else {
            setting::near_miss(line, &Key::UNDER_TITLE)
        };
        problem.map(|problem| self.problems.push(problem)).is_some()
    }

    fn credit(&mut self, at: usize, after_heading: bool) -> bool {
        let line = &self.lines[at];
        let stands_apart = || {
            self.above.is_boundary(line)
                && line.content.text.starts_with('B')
                && heading::is_unpunctuated(line.content.text)
        };
        let name = heading::credit(line.content).filter(|_| !matches!(self.place, Place::Section(_)));
        match (name, self.outline.groups.last_mut()) {
            (Some(name), Some(group))
                if (after_heading || stands_apart())
                    && !self.lines.get(at + 1).is_some_and(|next| heading::starts_in_lower_case(next.content.text)) =>
            {
                group.by.push(name);
                true
            }
            _ => false,
        }
    }

    /// A table, a recipe row or a `By` line: what a group's heading stands above.
    fn starts_group_content(&self, at: usize) -> bool {
        self.lines.get(at).is_some_and(|line| {
            matches!(self.marks[at], Mark::Header | Mark::Kind)
                || self.recipe(line.content).is_some()
                || (heading::credit(line.content).is_some()
                    && heading::is_name(line.content.text)
                    && !self.next_goes_on(at))
        })
    }

    fn opens_group(&mut self, at: usize) -> bool {
        let line = &self.lines[at];
        let words = line.content.text;
        if self.above == Above::Dangling
            || !heading::is_unpunctuated(words)
            || !heading::starts_in_capital(words)
            || words.contains('=')
        {
            return false;
        }
        if !heading::is_in_capitals(words) {
            let is_plain =
                !words.ends_with([':', '!', '?']) && heading::has_at_most(12, words) && !heading::dangles(words);
            let is_entry = self.place == Place::Brigade && !line.after_blank;
            let is_item = matches!(self.place, Place::Section(_)) && words.contains(':');
            return is_plain
                && !is_entry
                && !is_item
                && self.above.is_boundary(line)
                && heading::credit(line.content).is_none()
                && self.starts_group_content(at + 1);
        }
        match self.place {
            Place::UnderTitle | Place::Group => brigade::commander(line.content).is_none(),
            _ if self.used.contains(&text::key(words)) => false,
            _ if words.ends_with("NOTES") => true,
            Place::Brigade => self.starts_group_content(at + 1),
            Place::Section(kind) => {
                self.above != Above::Name && !words.contains(':') && self.group_comes_before_item(kind, at)
            }
        }
    }

    fn group_comes_before_item(&mut self, kind: SectionKind, heading_at: usize) -> bool {
        if heading_at < self.item_ahead
            || (kind == SectionKind::FateCards
                && card::start(&self.lines[heading_at..]).is_some_and(|card| card.has_timing))
        {
            return false;
        }
        // Where rules are named in capitals, more capitals are the next rule.
        let last_item = self.outline.sections.last().and_then(|section| section.items.last());
        let names_are_capitals = last_item.is_none_or(|item| heading::is_in_capitals(&item.name.tidy()))
            && kind == SectionKind::SpecialRules;
        let mut above = Above::Name;
        for at in heading_at + 1..self.lines.len() {
            let (line, is_next) = (&self.lines[at], at == heading_at + 1);
            if self.starts_group_content(at) {
                return true;
            }
            if self.section_heading(at, above).is_some() || brigade::open(line.content).is_some() {
                return is_next || !names_are_capitals;
            }
            let is_capitals = heading::is_in_capitals(line.content.text) && heading::is_unpunctuated(line.content.text);
            let is_heading =
                is_capitals && (is_next || !names_are_capitals) && !self.used.contains(&text::key(line.content.text));
            let starts_item = match kind {
                SectionKind::FateCards => card::start(&self.lines[at..]).is_some(),
                SectionKind::CoreRules => setting::parse(line.content, &Key::CORE).is_some(),
                _ => item::start(line, above, self.lines.get(at + 1), &self.used).is_some(),
            };
            if !is_heading && (starts_item || is_capitals) {
                self.item_ahead = at;
                return false;
            }
            above = Above::text(line.content.text);
        }
        self.item_ahead = self.lines.len();
        kind != SectionKind::SpecialRules && kind != SectionKind::Options
    }

    fn recipe(&self, line: Slice<'a>) -> Option<Result<RecipeRow<'a>, Problem>> {
        let (name, order) = line.split_once('=')?;
        let is_measure =
            |side: Slice| side.words().next().is_some_and(|first| !first.text.contains(char::is_alphabetic));
        let in_section = matches!(self.place, Place::Section(_));
        let is_sentence = heading::small_words(name.text) > 3
            || (heading::is_finished(order.text) && heading::small_words(order.text) > 0);
        if is_measure(order)
            || is_sentence
            || name.is_empty()
            || (in_section && (is_measure(name) || !order.text.contains(" + ") || heading::small_words(order.text) > 0))
        {
            return None;
        }
        let order = order.part(order.text.trim_end_matches('.'));
        let group = self.outline.groups.len() - 1;
        Some(Order::parse(order).map(|order| RecipeRow { name, order, group }).ok_or_else(|| {
            let help = format!(
                "Put a profile after the =, and an option after each +, for example:\n{} = Line Infantry + Elite",
                name.tidy()
            );
            Problem::new(Code::BadRow, line.span(), "A name is missing from this recipe", help)
        }))
    }

    fn section_line(&mut self, kind: SectionKind, at: usize) -> usize {
        let line = self.lines[at];
        match kind {
            SectionKind::CoreRules => self.core_rule(&line),
            SectionKind::FateCards => {
                let free = self.marks[at..].iter().take(12).take_while(|&&mark| mark == Mark::Free).count();
                let may_start = |card: &card::CardStart| {
                    self.above != Above::Dangling && (card.has_timing || self.above.is_boundary(&line))
                };
                if let Some(card) = card::start(&self.lines[at..at + free]).filter(may_start) {
                    self.open_item(Some(card.rank), card.name, Line { content: card.rest, ..line });
                    return card.lines;
                }
                self.item_text(line);
            }
            SectionKind::Options | SectionKind::SpecialRules => {
                match item::start(&line, self.above, self.lines.get(at + 1), &self.used) {
                    Some(start) => {
                        self.open_item(None, Passage { pieces: vec![start.name] }, Line { content: start.rest, ..line })
                    }
                    None => self.item_text(line),
                }
            }
        }
        1
    }

    fn core_rule(&mut self, line: &Line<'a>) {
        let content = paragraph::without_bullet(line.content).unwrap_or(line.content);
        let unknown = || {
            let (name, _) = content.split_once(':').filter(|(name, value)| {
                heading::has_at_most(4, name.text) && !value.is_empty() && !heading::is_label(name.text)
            })?;
            let help = format!("The core rules are: {}.", text::listed(Key::CORE.map(Key::name), "and"));
            Some(Problem::new(
                Code::BadSetting,
                name.span(),
                format!("There is no core rule called \"{}\"", name.tidy()),
                help,
            ))
        };
        if let (Some(found), Some(section)) = (setting::parse(content, &Key::CORE), self.outline.sections.last_mut()) {
            section.settings.push(found);
        } else if let Some(problem) = setting::near_miss(content, &Key::CORE).or_else(unknown) {
            self.problems.push(problem);
        } else {
            return self.prose(line);
        }
        self.above = Above::Finished;
    }

    fn open_item(&mut self, rank: Option<Slice<'a>>, name: Passage<'a>, rest: Line<'a>) {
        self.close_item();
        if let Some(section) = self.outline.sections.last_mut() {
            section.items.push(Item { rank, name, sentences: Vec::new() });
        }
        self.above = if rank.is_some() { Above::Finished } else { Above::Name };
        if !rest.content.is_empty() {
            self.item_text(rest);
        }
    }

    fn item_text(&mut self, line: Line<'a>) {
        if self.outline.sections.last().is_none_or(|section| section.items.is_empty()) {
            return self.prose(&line);
        }
        self.above = Above::text(line.content.text);
        self.body.push(line);
    }

    fn close_item(&mut self) {
        let item = self.outline.sections.last_mut().and_then(|section| section.items.last_mut());
        if let Some(item) = item.filter(|_| !self.body.is_empty()) {
            item.sentences = paragraph::sentences(&std::mem::take(&mut self.body));
        }
    }

    fn prose(&mut self, line: &Line<'a>) {
        let paragraphs = match self.place {
            Place::Section(_) => self.outline.sections.last_mut().map(|section| &mut section.prose),
            _ => self.outline.groups.last_mut().map(|group| &mut group.prose),
        };
        let is_new = line.content.text.starts_with(['*', '•']) || (line.after_blank && self.above == Above::Finished);
        match paragraphs {
            Some(paragraphs) if is_new || paragraphs.is_empty() => {
                paragraphs.push(Passage { pieces: vec![line.content] })
            }
            Some(paragraphs) => paragraphs.last_mut().into_iter().for_each(|last| last.pieces.push(line.content)),
            None => {}
        }
        self.above = Above::text(line.content.text);
    }
}
