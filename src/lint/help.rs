//! Words that several lints share.

use crate::diagnostic::Code;

/// How to keep a row that is meant as it is.
pub fn if_meant(code: Code) -> String {
    format!("If the row is right, end it with: # allow: {}", code.name())
}
