//! What a page says of itself when its file has errors, so that it cannot pass for a finished one.

use crate::diagnostic::{Code, Diagnostic};
use crate::source::text;
use crate::wording::{self, counted};

const MOST_QUOTED: usize = 8;

pub struct Omissions {
    pub notice: String,
    pub errors: Vec<Omission>,
}

pub struct Omission {
    /// "Line 14"
    pub place: String,
    /// The line, if it is missing from the page.
    pub left_out: Option<String>,
    pub why: String,
}

impl Omissions {
    /// `file` is the one that is printed. An error may be in another that it names.
    pub fn new(errors: &[Diagnostic], file: &str) -> Option<Self> {
        let lost = if errors.iter().any(loses_its_line) {
            " What was not understood is left out, and counts in no total."
        } else {
            ""
        };
        let more =
            if errors.len() > MOST_QUOTED { format!(" These are the first {MOST_QUOTED}.") } else { String::new() };
        let omission = |error: &Diagnostic| Omission {
            place: if error.file == file {
                format!("Line {}", error.line)
            } else {
                format!("{}, line {}", error.file, error.line)
            },
            left_out: loses_its_line(error)
                .then(|| wording::clip(&text::tidy(error.origin.source.line(error.line).text), 100)),
            why: error.message.clone(),
        };
        (!errors.is_empty()).then(|| Self {
            notice: format!(
                "Not ready to print: there {} {}.{lost}{more}",
                if errors.len() == 1 { "is" } else { "are" },
                counted(errors.len(), "error")
            ),
            errors: errors.iter().take(MOST_QUOTED).map(omission).collect(),
        })
    }
}

/// An army that breaks a limit is still printed whole.
fn loses_its_line(error: &Diagnostic) -> bool {
    !matches!(Code::named(error.code), Some(Code::OverPoints | Code::OptionLimit | Code::ArmyLimit))
}
