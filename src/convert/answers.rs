//! The answers in a document's comments, put into its sheet text as `Means:` and `# allow:` lines.

use std::collections::BTreeMap;

use super::columns::SCHEMAS;
use super::comment::{Answer, Comment};
use super::left_out::LeftOut;
use crate::diagnostic::Code;
use crate::small_sort::SmallSort;
use crate::source::{Conversion, SourceFile, Span, text};
use crate::syntax;
use crate::syntax::ast::{Passage, SectionKind, Sentence};
use crate::wording;

/// A comment that covers more lines than this is too wide to be an answer about any one of them.
const MOST_LINES: usize = 60;
/// A comment's words are looked for in this much of a line or a subject.
const COMPARED_BYTES: usize = 2_000;

/// A rule, an option, a card, a limit, or the text under a section's heading.
pub struct Subject {
    pub kind: SectionKind,
    /// A limit and a section's text have none.
    pub has_name: bool,
    /// What a comment on it goes round: its name, or else all its words.
    pub name: Span,
    /// The same in every file that has it.
    pub key: String,
    /// What the players read.
    pub words: Span,
    /// From its `Means:` on. If it has none, this is empty, and is where one would go.
    pub means: Span,
}

/// In the order of the text.
pub fn subjects(source: &SourceFile) -> Vec<Subject> {
    let mut subjects = Vec::new();
    for section in syntax::outline(source, SCHEMAS[0], SCHEMAS[1], &mut Vec::new()).sections {
        let subject = |name: Option<Span>, key: String, words: Span, means: Option<Span>| {
            let means = means.map_or(Span::new(words.end, words.end), |means| {
                let keyword = source.text[words.end..means.start].to_ascii_lowercase().find("means:");
                // Its stamp is a comment at the end of its line.
                let rest = source.slice(Span::new(means.end, source.line(source.line_of(means.end)).span().end));
                let end = if rest.trim().text.starts_with('#') { rest.span().end } else { means.end };
                Span::new(keyword.map_or(means.start, |at| words.end + at), end)
            });
            Subject {
                kind: section.kind,
                has_name: name.is_some(),
                name: name.unwrap_or(words),
                key: text::key(&key).replace(|c: char| !c.is_alphanumeric(), ""),
                words,
                means,
            }
        };
        if let Some(words) = spans(&section.preface, false).reduce(Span::to) {
            let key = source.slice(words).text.to_owned();
            subjects.push(subject(None, key, words, spans(&section.preface, true).reduce(Span::to)));
        }
        for item in &section.items {
            let part = |is_means| spans(&item.sentences, is_means);
            let key = format!("{}{}", item.rank.unwrap_or_default().text, item.name.tidy());
            let words = part(false).chain(item.rank.map(|rank| rank.span())).fold(item.name.span(), Span::to);
            subjects.push(subject(Some(item.name.span()), key, words, part(true).reduce(Span::to)));
        }
        for limit in &section.limits {
            let key = limit.lead_in.iter().chain([&limit.text]).map(Passage::tidy).collect();
            let means =
                limit.means.iter().map(Passage::span).reduce(Span::to).filter(|it| it.start >= limit.text.span().end);
            subjects.push(subject(None, key, limit.text.span(), means));
        }
    }
    subjects.sort_small_by_key(|subject| subject.words.start);
    subjects
}

/// Those of the sentences that follow `Means:`, or of those that do not.
fn spans(sentences: &[Sentence<'_>], is_means: bool) -> impl Iterator<Item = Span> {
    sentences.iter().filter(move |it| it.means == is_means).map(|it| it.text.span())
}

/// Text to put in place of a span, and the line whose place it takes.
struct Edit {
    span: Span,
    text: String,
    line: usize,
}

pub fn apply(source: SourceFile, comments: &[Comment]) -> SourceFile {
    let parent = |comment: &Comment| comment.parent.map(|at| &comments[at]);
    let mut in_order: Vec<_> = comments.iter().collect();
    // Of two `Means:` for one subject, the later holds.
    in_order.sort_small_by_key(|comment| &comment.date);
    // A later objection in a thread takes back a "yes", a number or an "allow" there.
    let objections = in_order.iter().enumerate().filter(|(_, it)| it.parent.is_some() && it.is_objection());
    let last_objection: BTreeMap<_, _> = objections.map(|(at, it)| (it.parent, at)).collect();
    let stands = |(at, it): &(usize, &Comment)| !it.needs_parent() || last_objection.get(&it.parent) < Some(at);
    let standing = in_order.into_iter().enumerate().filter(stands).map(|(_, comment)| comment);
    let mut answered: Vec<_> = standing.map(|comment| (comment, comment.answers(parent(comment)))).collect();
    answered.retain(|(_, answers)| !answers.is_empty());
    if answered.is_empty() {
        return source;
    }
    let finder = Finder::new(&source);
    let (mut edits, mut meanings) = (Vec::new(), BTreeMap::new());
    for (comment, answers) in answered {
        let (lines, subjects) = finder.find(parent(comment).filter(|it| it.anchor.is_some()).unwrap_or(comment));
        let unused = |why: &str| {
            let words = wording::clip(&text::tidy(comment.said().next().unwrap_or_default()), 60);
            let (end, line) = (source.text.len(), lines.first().copied().unwrap_or(1));
            Edit { span: Span::new(end, end), text: format!("{}\"{words}\" {why}\n", LeftOut::Answer.label()), line }
        };
        for answer in answers {
            match (answer, &subjects[..]) {
                (Answer::NoSuchReading, _) => edits.push(unused("accepts nothing that was offered")),
                (Answer::Allow(words), _) if !text::key(&words).starts_with("allow:") => {
                    edits.push(finder.above(lines.first().copied().unwrap_or(1), &words));
                }
                _ if lines.is_empty() => edits.push(unused("is anchored on nothing that is read")),
                (Answer::Allow(words), _) => edits.extend(finder.allowances(&words, &lines, &subjects)),
                (Answer::Means(words), _) if words == ["Means:"] => edits.push(unused("has nothing after its colon")),
                (Answer::Means(words), &[subject]) => drop(meanings.insert(subject, words)),
                (Answer::Means(_), []) => edits.push(unused("is on no rule, option, card or limit")),
                (Answer::Means(_), _) => edits.push(unused("is on more than one rule, option, card or limit")),
            }
        }
    }
    edits.extend(meanings.into_iter().map(|(subject, lines)| finder.meaning(subject, &lines)));
    edited(&source, edits)
}

struct Finder<'s> {
    source: &'s SourceFile,
    subjects: Vec<Subject>,
    /// The lines that say something, each with its origin, in the order of those.
    lines: Vec<(Span, usize)>,
    /// The words of each line and of each subject, to compare with those of a comment.
    line_keys: Vec<String>,
    subject_keys: Vec<String>,
}

impl<'s> Finder<'s> {
    fn new(source: &'s SourceFile) -> Self {
        let lines = (1..=source.line_count()).map(|number| (source.origin_of_line(number), number));
        let says = |number| source.line(number).text.contains(char::is_alphanumeric);
        let mut lines: Vec<_> = lines.filter(|&(origin, number)| !origin.is_empty() && says(number)).collect();
        lines.sort_small_by_key(|&(origin, number)| (origin.start, number));
        let (subjects, key) =
            (subjects(source), |text: &str| text::key(&text[..text.floor_char_boundary(COMPARED_BYTES)]));
        let line_keys = source.lines().map(|line| key(line.text)).collect();
        let subject_keys = subjects.iter().map(|it| key(source.slice(it.words.to(it.means)).text)).collect();
        Self { source, subjects, lines, line_keys, subject_keys }
    }

    /// The lines and the subjects that a comment is on. One paragraph may hold several, and then its words decide.
    fn find(&self, comment: &Comment) -> (Vec<usize>, Vec<usize>) {
        let Some(anchor) = &comment.anchor else { return Default::default() };
        let within = anchor.paragraphs;
        let before_end = &self.lines[..self.lines.partition_point(|(origin, _)| origin.start < within.end)];
        let near = before_end.iter().rev().take(MOST_LINES);
        let mut lines: Vec<_> = near.filter(|(origin, _)| origin.end > within.start).map(|&(_, line)| line).collect();
        lines.sort_small();

        let is_remark = |line: usize| self.source.line(line).text.starts_with('#');
        let on_line = |&line: &usize| {
            let span = self.source.line(line).span();
            let first = self.subjects.partition_point(|subject| subject.means.end <= span.start);
            let count = self.subjects[first..].iter().take_while(|subject| subject.words.start < span.end).count();
            first..first + if is_remark(line) { 0 } else { count.min(MOST_LINES) }
        };
        let mut subjects: Vec<_> = lines.iter().flat_map(on_line).collect();
        subjects.dedup();
        subjects.truncate(MOST_LINES);

        let wanted = text::key(comment.quoted().unwrap_or(&anchor.words).trim_end_matches('…'));
        let has_words = |own: &String| own.contains(&wanted) || wanted.contains(own);
        narrow(&mut lines, |line| has_words(&self.line_keys[line - 1]));
        narrow(&mut subjects, |at| has_words(&self.subject_keys[at]));
        (lines, subjects)
    }

    fn above(&self, line: usize, allowance: &str) -> Edit {
        let start = self.source.line(line).start;
        Edit { span: Span::new(start, start), text: format!("# {allowance}\n"), line }
    }

    /// One for each line of a subject, since a warning may be on any of them.
    fn allowances(&self, words: &str, lines: &[usize], subjects: &[usize]) -> Vec<Edit> {
        let (_, codes) = words.split_once(':').unwrap_or_default();
        let code = text::words(codes).next().and_then(|code| Code::named(code.trim_end_matches([',', '.', ';'])));
        // What was left out is told of on a line that is itself a comment, and takes no allowance.
        if matches!(code, Some(Code::StruckOut | Code::UnreadPart)) {
            return vec![self.above(lines[0], &format!("allow-all:{codes}"))];
        }
        let of_subject = |&at: &usize| {
            let Subject { words, means, .. } = self.subjects[at];
            self.source.line_of(words.start)..=self.source.line_of(means.end)
        };
        let mut lines: Vec<_> =
            lines.iter().copied().chain(subjects.iter().flat_map(of_subject).take(MOST_LINES)).collect();
        lines.retain(|&line| self.source.line(line).text.contains(char::is_alphanumeric));
        lines.sort_small();
        lines.dedup();
        // A code that is not known is warned of once.
        lines.truncate(if code.is_some() { MOST_LINES } else { 1 });
        lines.into_iter().map(|line| self.above(line, &wording::clip(words, 200))).collect()
    }

    /// It takes the place of any `Means:` in the document's own text.
    fn meaning(&self, subject: usize, lines: &[String]) -> Edit {
        let Subject { words, means, .. } = self.subjects[subject];
        let last = self.source.line(self.source.line_of(means.end));
        let rest = last.after(means.end - last.start).trim();
        // Another limit may follow on the same line.
        let (end, gap) = if rest.is_empty() { (last.span().end, "") } else { (rest.start, "\n") };
        let text = format!("\n{}{gap}", lines.join("\n"));
        Edit { span: Span::new(words.end, end), text, line: self.source.line_of(words.end) }
    }
}

/// Filters the candidates, but keeps them all if none passes.
fn narrow(all: &mut Vec<usize>, is_wanted: impl Fn(usize) -> bool) {
    if all.len() > 1 && all.iter().any(|&at| is_wanted(at)) {
        all.retain(|&at| is_wanted(at));
    }
}

fn edited(source: &SourceFile, mut edits: Vec<Edit>) -> SourceFile {
    edits.sort_small_by_key(|edit| edit.span);
    edits.dedup_by(|next, edit| (next.span, &next.text) == (edit.span, &edit.text));
    // For each new line, the old one that it is or belongs to.
    let (mut text, mut lines, mut done) = (String::new(), Vec::new(), 0);
    let end = source.text.len();
    for edit in edits.into_iter().chain([Edit { span: Span::new(end, end), text: String::new(), line: 1 }]) {
        let kept = source.text[done..edit.span.start.max(done)].split_inclusive('\n').zip(source.line_of(done)..);
        let added = edit.text.split_inclusive('\n').map(|piece| (piece, edit.line));
        // An allowance above a line that is replaced has nothing to allow.
        for (piece, line) in kept.chain(added.filter(|_| edit.span.start >= done)) {
            lines.extend((text.is_empty() || text.ends_with('\n')).then_some(line));
            text.push_str(piece);
        }
        done = done.max(edit.span.end);
    }
    let places = lines.iter().map_while(|&line| source.place_of(source.line(line).start)).collect();
    let origins = lines.iter().map(|&line| source.origin_of_line(line)).collect();
    SourceFile::converted(&source.name, text, Conversion { places, origins, saved: None })
}
