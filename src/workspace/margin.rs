//! Comments in the margin of a Word file: a document's problems, and what a printed sheet needs to be read back.

use rustc_hash::FxHashMap;

use super::document::{Content, Document};
use super::loader;
use crate::bounds;
use crate::convert::Refusal;
use crate::convert::margin::{self, NewComment, Purpose};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::model::Sheet;
use crate::small_sort::SmallSort;
use crate::source::{NoFiles, SourceFile, Span, text};
use crate::syntax::is_allowance;
use crate::wording::{capitalised, counted};

/// The most problems that get a comment. Nobody would read more, and Word is slow to show them.
const MOST_COMMENTS: usize = 500;

pub fn with_problems(document: &Document, docx: &[u8]) -> Result<Vec<u8>, String> {
    let mut problems: Vec<_> = document.diagnostics.iter().collect();
    problems.sort_small_by_key(|problem| !problem.is_error());
    let mut comments: Vec<_> =
        problems.iter().take(MOST_COMMENTS).map(|problem| problem_comment(document, problem)).collect();
    if problems.len() > MOST_COMMENTS {
        let line = format!(
            "The document has {} without a comment. Mend these, and check it again.",
            counted(problems.len() - MOST_COMMENTS, "more problem")
        );
        comments.push(NewComment { span: Span::default(), lines: vec![line] });
    }
    comments.sort_small_by_key(|comment| comment.span.start);
    commented(document, docx, &comments, Purpose::Questions)
}

/// A copy of the Word file that `document` was loaded from, with these comments. The error is in words for the user.
pub fn commented(
    document: &Document,
    docx: &[u8],
    comments: &[NewComment],
    purpose: Purpose,
) -> Result<Vec<u8>, String> {
    let name = &document.source.name;
    let not_word = || format!("{name} is not a Word document");
    if !docx.starts_with(b"PK") {
        return Err(not_word());
    }
    match margin::with_comments(docx, &document.source, comments, purpose) {
        Err(Refusal::OtherArchive) => Err(not_word()),
        Err(Refusal::Damaged) if !document.source.text.is_empty() => Err(format!("The comments of {name} are damaged")),
        Err(refusal) => Err(refusal.problem(name).message),
        Ok(_) if document.source.text.is_empty() => Err(format!("{name} has no text to comment on")),
        Ok(bytes) => Ok(bytes),
    }
}

fn problem_comment(document: &Document, problem: &Diagnostic) -> NewComment {
    let stop = if problem.message.ends_with(['.', '?', '!']) { "" } else { "." };
    let mut lines = vec![format!("{}{stop}", problem.message)];
    lines.extend(problem.origin.label.iter().map(|label| format!("{}.", capitalised(label))));
    if !document.owns(problem) {
        let place = problem.place_or_line();
        lines.insert(0, format!("In {}, {place}:", problem.file));
        lines.extend(problem.help.lines().map(text::tidy));
        return NewComment { span: Span::default(), lines };
    }
    let readings = readings(problem);
    if !readings.is_empty() {
        // The message may end with the first reading, which is about to be offered.
        let first = &problem.origin.fixes[0].title;
        lines = vec![problem.message.strip_suffix(first).map_or(lines.swap_remove(0), |it| it.trim_end().to_owned())];
    }
    // Help about typing `# allow` is left out: in Word, a warning is allowed by replying to its comment.
    let help = problem.help.lines().filter(|line| readings.is_empty() && !line.contains("# allow"));
    lines.extend(help.map(text::tidy).filter(|line| !line.is_empty()));
    lines.extend(readings.iter().zip(1..).map(|(means, number)| margin::offer(number, means)));
    lines.extend(match readings.len() {
        0 if problem.severity == Severity::Error => None,
        0 => Some(margin::allowance(problem.code)),
        1 => Some("Reply yes if that is right, or reply with a Means: line of your own.".to_owned()),
        _ => Some("Reply yes for the first, or another's number, or with a Means: line of your own.".to_owned()),
    });
    NewComment { span: problem.origin.span, lines }
}

/// The `Means:` lines that a problem offers, if it is about what some words mean.
fn readings(problem: &Diagnostic) -> Vec<String> {
    let code = Code::named(problem.code);
    let is_about_meaning = matches!(code, Some(Code::AssumedReading | Code::UnreadSentence | Code::StaleMeaning));
    problem.origin.fixes.iter().filter(|_| is_about_meaning).map(|fix| margin::means_line(&fix.text)).collect()
}

/// Puts the sheet's `Means:` lines in the margin of its printed form, and then an `allow:` for each warning that only
/// the printed form has. Those are the ones that the author allowed, and those of the bases that are written out in it.
pub fn for_reading_back(document: &Document, docx: &[u8]) -> Option<Vec<u8>> {
    let mut docx = docx.to_vec();
    let load = |docx: &[u8]| loader::load(&document.source.name, docx, &NoFiles);
    let mut printed = load(&docx);
    let mut comments = allowances_for_all(document);
    if let Content::Sheet(sheet) = &document.content {
        comments.extend(meanings(sheet, &printed.source));
    }
    if !comments.is_empty() {
        docx = commented(&printed, &docx, &comments, Purpose::Printing).ok()?;
        printed = load(&docx);
    }
    let comments = allowances(document, &printed);
    if comments.is_empty() { Some(docx) } else { commented(&printed, &docx, &comments, Purpose::Printing).ok() }
}

/// The author's `allow` comments without their `#`, each with the line that it is about.
fn written_allowances(document: &Document) -> Vec<(String, usize)> {
    let (outline, _) = loader::outline(&document.source, &mut Vec::new());
    let comments = outline.comments.iter().map(|comment| (comment.text.text.trim_start_matches('#'), comment.subject));
    comments.filter(|(words, _)| is_allowance(words)).map(|(words, line)| (text::tidy(words), line)).collect()
}

fn allowances_for_all(document: &Document) -> Vec<NewComment> {
    let written = written_allowances(document).into_iter().map(|(words, _)| words);
    let for_all = written.filter(|words| text::key(words).starts_with("allowall"));
    for_all.map(|words| NewComment { span: Span::default(), lines: vec![words] }).collect()
}

/// An `allow:` comment for each warning that the printed form has and the original does not.
fn allowances(document: &Document, printed: &Document) -> Vec<NewComment> {
    let mut own: Vec<_> = document.diagnostics.iter().filter(|problem| document.owns(problem)).collect();
    let mut more: Vec<_> = printed.diagnostics.iter().filter(|problem| !problem.is_error()).collect();
    // Pair each warning with one that the original has. Printing changes lines and rows, so three keys are tried.
    let by_message = |problem: &Diagnostic| problem.message.replace(char::is_numeric, "");
    let by_words = |problem: &Diagnostic| text::key(problem.origin.source.slice(problem.origin.span).text);
    let by_both = |problem: &Diagnostic| problem.message.clone() + &opening(&problem.origin.source, problem.line);
    for key in [&by_both as &dyn Fn(&Diagnostic) -> String, &by_message, &by_words] {
        let mut unmatched = FxHashMap::<_, Vec<_>>::default();
        own.drain(..).for_each(|problem| unmatched.entry((problem.code, key(problem))).or_default().push(problem));
        more.retain(|problem| unmatched.get_mut(&(problem.code, key(problem))).and_then(Vec::pop).is_none());
        own.extend(unmatched.into_values().flatten());
    }
    // Reuse the author's own comment where there is one, since it may give a reason.
    let written: FxHashMap<_, _> = written_allowances(document)
        .into_iter()
        .map(|(words, line)| (opening(&document.source, line), words))
        .collect();
    let comment = |problem: &Diagnostic| {
        let own = written.get(&opening(&printed.source, problem.line)).filter(|words| words.contains(problem.code));
        NewComment {
            span: problem.origin.span,
            lines: vec![own.cloned().unwrap_or(format!("allow: {}", problem.code))],
        }
    };
    more.into_iter().take(bounds::COMMENTS / 2).map(comment).collect()
}

/// The first letters and digits of a line, by which it is matched to its printed form.
fn opening(source: &SourceFile, line: usize) -> String {
    text::key(source.line(line).text).chars().filter(|c| c.is_alphanumeric()).take(24).collect()
}

/// A comment on each printed subject that has a `Means:` where it was written.
fn meanings(sheet: &Sheet, printed: &SourceFile) -> Vec<NewComment> {
    let lenders = sheet.chain().filter_map(|link| link.lender.as_deref()).flat_map(Sheet::chain);
    let mut written = FxHashMap::default();
    for Sheet { source, .. } in sheet.chain().chain(lenders) {
        for subject in margin::subjects(source) {
            // An item with only a `Means:` line is printed in those words, and needs no comment.
            let has_words = subject.words != subject.name || !subject.has_name;
            let lines = source
                .slice(subject.means)
                .text
                .lines()
                .filter(|line| has_words && !line.trim_start().starts_with('#'));
            written.entry((subject.kind, subject.key)).or_insert_with(|| lines.map(String::from).collect::<Vec<_>>());
        }
    }
    let comment = |subject: margin::Subject| {
        let lines = written.get(&(subject.kind, subject.key)).filter(|lines| !lines.is_empty())?;
        Some(NewComment { span: subject.name, lines: lines.clone() })
    };
    margin::subjects(printed).into_iter().filter_map(comment).collect()
}
