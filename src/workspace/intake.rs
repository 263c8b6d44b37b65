//! Bytes to a file's text, or the reason why there is none to read.

use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::source::{self, Encoding, SourceFile, Span, Unreadable};
use crate::wording;

/// A refused file still has a source, for its report to point into.
pub fn read(name: &str, bytes: &[u8]) -> (SourceFile, Option<Problem>) {
    match source::decode(bytes) {
        Ok((text, encoding)) => {
            let source = SourceFile::new(name, text, encoding);
            let refusal = overlong_line(&source);
            (source, refusal)
        }
        Err(reason) => {
            let source = SourceFile::new(name, String::new(), Encoding::PLAIN);
            let refusal = unreadable(&source.name, reason);
            (source, Some(refusal))
        }
    }
}

fn overlong_line(source: &SourceFile) -> Option<Problem> {
    let line = source
        .lines()
        .find(|line| line.text.len() > limits::LINE_CHARS && line.text.chars().count() > limits::LINE_CHARS)?;
    Some(Problem::too_large(
        line.span(),
        "This line",
        wording::counted(wording::thousands(limits::LINE_CHARS), "character"),
        "Break it into shorter lines. If it is no sheet, check that you named the right file.",
    ))
}

fn unreadable(name: &str, reason: Unreadable) -> Problem {
    let (what, help) = match reason {
        Unreadable::TooLarge => {
            return Problem::too_large(
                Span::default(),
                name,
                format!("{} MiB", limits::FILE_BYTES >> 20),
                "Split the sheet, or check that you named the right file.",
            );
        }
        Unreadable::Pdf => (
            "is a PDF, not text",
            "Open it in a PDF reader, select all, copy, and paste into a text editor such as Notepad. Save that as a .vfs file.",
        ),
        Unreadable::Office => (
            "is a word processor's or spreadsheet's own file, not text",
            "In Word, use Save As and choose Plain Text. In a spreadsheet, choose CSV. Or select all, copy, and paste into a text editor.",
        ),
        Unreadable::Binary => {
            ("is not text", "Copy the sheet's text into a text editor such as Notepad, and save that as a .vfs file.")
        }
        Unreadable::Damaged => (
            "is damaged: part of it is not in the encoding that it starts in",
            "Open it in a text editor, look for garbled letters, and save it as UTF-8.",
        ),
    };
    Problem::new(Code::NotText, Span::default(), format!("{name} {what}"), help)
}
