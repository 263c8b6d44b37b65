//! What is copied from another program, as sheet text.

use std::sync::Arc;

use crate::convert::{self, Refusal};
use crate::diagnostic::Diagnostic;
use crate::source::{Encoding, SourceFile};

/// The text to insert for HTML that was copied from a word processor, a spreadsheet or a browser, between the text that
/// is `before` the cursor and that `after` it.
///
/// `None` if it has no table and no list. The plain text that was copied with it is then as good.
///
/// ```
/// let copied = "<p>While it is in square:<ul><li>It gets +<del>1</del><ins>2</ins> Fire.</ul>";
/// let text = vfsheet::paste_html(copied, "SPECIAL RULES\nSteady", "").unwrap();
/// assert_eq!(text.unwrap(), "\nWhile it is in square:\n• It gets +2 Fire.\n");
/// ```
///
/// # Errors
///
/// It is past one of the limits on size.
pub fn paste_html(html: &str, before: &str, after: &str) -> Result<Option<String>, Box<Diagnostic>> {
    convert::paste(html, before, after).map_err(|limit| {
        let clipboard = Arc::new(SourceFile::new("the clipboard", String::new(), Encoding::PLAIN));
        let mut problem = Refusal::from(limit).problem(&clipboard.name);
        problem.help = "Copy less at a time.".to_owned();
        Box::new(problem.in_file(&clipboard))
    })
}
