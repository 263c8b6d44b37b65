//! The comments in a document's margin, and what each says to vfsheet.

use rustc_hash::FxHashMap;

use crate::small_sort::SmallSort;
use crate::source::{Span, text};
use crate::syntax::is_allowance;
use crate::wording;

pub const OWN_AUTHOR: &str = "vfsheet";
const QUOTE: (&str, &str) = ("About “", "”");
const HEADING_END: &str = r#"): "...""#;
const LONGEST_QUOTE: usize = 60;
/// How far a reply is looked for beside its comment, where the file does not tie them.
const MOST_NEIGHBOURS: usize = 8;

pub struct Comment {
    pub id: String,
    pub author: String,
    /// In an order that sorts, or empty.
    pub date: String,
    pub lines: Vec<String>,
    /// The comment that it replies to, by its place among them.
    pub parent: Option<usize>,
    pub anchor: Option<Anchor>,
}

pub struct Anchor {
    /// The bytes of those that it is on, in the XML.
    pub paragraphs: Span,
    /// Where it ends.
    pub position: usize,
    pub words: String,
}

pub enum Answer {
    /// Lines of sheet text, the first of which starts with `Means:`.
    Means(Vec<String>),
    /// From `allow:` or `allow-all:` on.
    Allow(String),
    /// It accepts a reading that was not offered.
    NoSuchReading,
}

/// Ties each reply to its comment, given the id of each one's parent. LibreOffice 7 gives none, and puts a reply at the same place.
pub fn threaded(mut comments: Vec<Comment>, parents: impl IntoIterator<Item = Option<String>>) -> Vec<Comment> {
    let places: FxHashMap<_, _> = comments.iter().zip(0..).map(|(comment, at)| (comment.id.clone(), at)).collect();
    for (comment, parent) in comments.iter_mut().zip(parents) {
        comment.parent = parent.and_then(|id| places.get(&id).copied());
        // It may also run a reply on from its heading.
        let end = comment.lines.first().and_then(|first| first.find(HEADING_END)).map(|at| at + HEADING_END.len());
        if let Some(reply) = end.map(|end| comment.lines[0].split_off(end)) {
            comment.lines.insert(1, reply);
        }
    }
    let anchor = |at: usize| comments[at].anchor.as_ref();
    let mut ours: Vec<_> =
        (0..comments.len()).filter(|&at| comments[at].is_ours()).filter_map(|at| Some((anchor(at)?, at))).collect();
    ours.sort_small_by_key(|(anchor, _)| anchor.position);
    let implied = |reply: &Comment| {
        let is_reply = reply
            .heading()
            .map_or(reply.needs_parent() || reply.is_objection(), |heading| heading.contains(OWN_AUTHOR));
        let own = reply.anchor.as_ref().filter(|_| is_reply && !reply.is_ours())?;
        let (before, after) = ours.split_at(ours.partition_point(|(anchor, _)| anchor.position <= own.position));
        let near = before.iter().rev().take(MOST_NEIGHBOURS).chain(after.iter().take(MOST_NEIGHBOURS));
        let overlaps = |other: Span| other.start < own.paragraphs.end && own.paragraphs.start < other.end;
        let mut near = near.filter(|(anchor, _)| overlaps(anchor.paragraphs)).map(|&(_, at)| at);
        let nearest = near.clone().next();
        near.find(|&at| reply.choice().is_some() && comments[at].reading(1).is_some()).or(nearest)
    };
    let parents: Vec<_> = comments.iter().map(|comment| comment.parent.or_else(|| implied(comment))).collect();
    comments.into_iter().zip(parents).map(|(comment, parent)| Comment { parent, ..comment }).collect()
}

/// The line that says which words a comment is about, where its range must take in others too.
pub fn quote(words: &str) -> Option<String> {
    let words = wording::clip(&text::tidy(words), LONGEST_QUOTE);
    (!words.is_empty()).then(|| format!("{}{words}{}", QUOTE.0, QUOTE.1))
}

/// The whole line that a fix writes. The fix leaves out the keyword where the words already have such a line.
pub fn means_line(fix: &str) -> String {
    format!("Means: {}", text::tidy(fix.trim_start().trim_start_matches("Means:")))
}

/// How one of vfsheet's comments offers a reading. `means` is the whole line, from `Means:` on.
pub fn offer(number: usize, means: &str) -> String {
    format!("{number}. {means}")
}

/// How one of vfsheet's comments says that it may be allowed.
pub fn allowance(code: &str) -> String {
    format!("If it is right as it is, reply: allow: {code}")
}

impl Comment {
    pub fn is_ours(&self) -> bool {
        self.author == OWN_AUTHOR
    }

    /// LibreOffice starts a reply with a line such as `Reply to Ann (1 May): "..."`, in the user's language.
    fn heading(&self) -> Option<&str> {
        let first = self.lines.first()?.trim();
        let (_, quoted) = first.split_once(')')?;
        let is_quote = |c| text::is_quote(c) || matches!(c, '«' | '»');
        let quoted = quoted.trim_start_matches(text::is_space).strip_prefix(':')?.trim_start_matches(text::is_space);
        (quoted.starts_with(is_quote) && quoted.ends_with(is_quote) && means(first).is_none()).then_some(first)
    }

    /// Its writer's own lines, less the one that quotes what it is about.
    pub fn said(&self) -> impl Iterator<Item = &str> {
        let lines = self.lines.iter().skip(self.heading().map_or(0, |_| 1)).map(|line| line.trim_end());
        lines.filter(|line| !line.chars().all(text::is_space) && quoted(line).is_none())
    }

    pub fn quoted(&self) -> Option<&str> {
        self.lines.iter().find_map(|line| quoted(line))
    }

    fn only_word(&self) -> Option<String> {
        let mut lines = self.said();
        let only = lines.next().filter(|line| line.len() < 16 && lines.next().is_none())?;
        Some(only.trim_matches(|c| text::is_space(c) || matches!(c, '.' | '!' | ':' | '#' | '(' | ')')).to_lowercase())
    }

    /// The number of the reading that it accepts.
    fn choice(&self) -> Option<usize> {
        self.only_word().and_then(|word| if word == "yes" { Some(1) } else { word.parse().ok() })
    }

    /// It means nothing without the comment that it replies to.
    pub fn needs_parent(&self) -> bool {
        self.choice().is_some() || self.only_word().is_some_and(|word| word == "allow")
    }

    /// Whether it takes back what was accepted earlier in its thread: "No", or "Sorry, that is wrong".
    pub fn is_objection(&self) -> bool {
        let opening = text::fold(self.said().next().unwrap_or_default()).replace("n't", " not");
        let objects = |clause: &str| {
            let is_filler = |word: &&str| matches!(*word, "actually" | "sorry" | "that" | "this" | "it" | "is" | "s");
            let words = clause.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty() && !is_filler(word));
            matches!(&*wording::joined(words, " "), "no" | "nope" | "wrong" | "not right")
        };
        opening.split([',', '.', '!', ';']).take(2).any(objects) && self.answers(None).is_empty() && !self.is_ours()
    }

    pub fn has_meaning(&self) -> bool {
        self.said().next().and_then(means).is_some()
    }

    fn reading(&self, number: usize) -> Option<String> {
        let opening = offer(number, "");
        self.lines.iter().find_map(|line| means(line.strip_prefix(&opening)?))
    }

    /// A comment that does not start with an answer has none.
    pub fn answers(&self, parent: Option<&Self>) -> Vec<Answer> {
        if self.is_ours() {
            return Vec::new();
        } else if let Some(question) = parent.filter(|parent| parent.is_ours() && self.needs_parent()) {
            let code = question.lines.iter().find_map(|line| line.strip_prefix(&allowance("")));
            let answer = match self.choice() {
                Some(number) => question.reading(number).map(|line| Answer::Means(vec![line])),
                None => code.map(|code| Answer::Allow(format!("allow: {}", text::tidy(code)))),
            };
            return vec![answer.unwrap_or(Answer::NoSuchReading)];
        }
        let mut answers = Vec::new();
        for line in self.said() {
            let bare = line.trim_start_matches(|c| c == '#' || text::is_space(c));
            match (means(line), answers.last_mut()) {
                _ if is_allowance(bare) => answers.push(Answer::Allow(text::tidy(bare))),
                (Some(line), Some(Answer::Means(lines))) => lines.push(line),
                (Some(line), _) => answers.push(Answer::Means(vec![line])),
                (None, Some(Answer::Means(lines))) => go_on(lines, line),
                (None, Some(_)) => {}
                (None, None) => break,
            }
        }
        answers
    }
}

fn quoted(line: &str) -> Option<&str> {
    line.strip_prefix(QUOTE.0)?.strip_suffix(QUOTE.1)
}

/// The line as a sheet has it, if it starts with `Means:` in any case.
fn means(line: &str) -> Option<String> {
    let (keyword, words) = line.split_once(':')?;
    (keyword.len() < 16 && text::key(keyword) == "means")
        .then(|| format!("Means: {}", text::tidy(words)).trim_end().to_owned())
}

/// Every line starts with `Means:` or a bullet, so that a comment cannot open a rule or a section.
fn go_on(lines: &mut Vec<String>, line: &str) {
    let (words, indent) = (text::tidy(line), line.bytes().take(8).take_while(|&byte| byte == b' ').count());
    match (words.strip_prefix(['•', '-', '*']).filter(|rest| rest.starts_with(' ')), lines.last_mut()) {
        (Some(rest), _) => lines.push(format!("{}•{rest}", " ".repeat(indent))),
        (None, Some(last)) if last.starts_with("Means:") && !last.contains(" # ") => last.extend([" ", &words]),
        _ => lines.push(format!("Means: {words}")),
    }
}
