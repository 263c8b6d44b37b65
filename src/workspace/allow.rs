//! `# allow: code` and `# allow-all: code`.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Code, Problem, Severity, nearest};
use crate::source::{Slice, SourceFile, text};
use crate::syntax::ast::Comment;
use crate::wording;

/// Drops the warnings and advice that comments silence, and warns of the codes in them that silence nothing.
pub fn apply(comments: &[Comment<'_>], source: &SourceFile, problems: &mut Vec<Problem>) {
    // A line of `None` is the whole file.
    let mut allowed = FxHashSet::default();
    for comment in comments {
        let Some((keyword, list)) = comment.text.split_once(b':') else { continue };
        let line = match &*text::key(keyword.text) {
            "#allow" => Some(comment.subject),
            "#allowall" => None,
            _ => continue,
        };
        // A reason may follow a code, after a space.
        let codes = list
            .text
            .split(',')
            .filter_map(|code| list.part(code).words().next())
            .map(|code| code.part(code.text.trim_end_matches(['.', ';', '"'])));
        for written in codes.filter(|code| !code.is_empty()) {
            match Code::named(&written.text.replace(text::is_dash, "-"))
                .filter(|code| code.severity() != Severity::Error)
            {
                Some(code) => drop(allowed.insert((code, line))),
                None => problems.push(unknown(written, source)),
            }
        }
    }
    problems.retain(|problem| {
        let lines =
            [Some(problem.span), problem.sentence].into_iter().flatten().map(|span| Some(source.line_of(span.start)));
        allowed.is_empty() || !lines.chain([None]).any(|line| allowed.contains(&(problem.code, line)))
    });
}

fn unknown(written: Slice<'_>, source: &SourceFile) -> Problem {
    let shown = wording::clip(&written.tidy(), 60);
    let problem = |message: String, help: String| Problem::new(Code::UnknownLint, written.span(), message, help);
    let lints = Code::ALL.iter().filter(|code| code.severity() != Severity::Error).map(|code| code.name());
    match (Code::named(&shown), nearest(&shown, lints).first()) {
        (Some(_), _) => problem(
            format!("{shown} is an error, and errors cannot be allowed"),
            format!("Take out this comment. `vfsheet explain {shown}` shows how to mend the error."),
        ),
        (None, Some(&meant)) => problem(
            format!("There is no warning called \"{shown}\""),
            format!("Did you mean {meant}?\n{}", source.line_with(written.span(), meant)),
        )
        .suggesting(meant),
        (None, None) => {
            problem(format!("There is no warning called \"{shown}\""), "`vfsheet explain` lists them all.".to_owned())
        }
    }
}
