//! What loading gives.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::fate_of_battle::Roster;
use crate::model::Sheet;
use crate::source::SourceFile;

/// A file that has been read and checked: a sheet, an army list or a roster.
///
/// Loading never fails. What is wrong is in [`Document::diagnostics`], and the rest can still be asked about.
///
/// ```
/// use vfsheet::{Answer, Document, NoFiles};
///
/// let sheet = Document::load("mine.vfs", b"MY ARMY\nGrenadiers = Line Infantry + Elite\n", &NoFiles);
/// let Some(Answer::Sheet(compiled)) = sheet.compile().answer else { panic!("not a sheet") };
/// assert_eq!((compiled.units[0].tenacity, compiled.units[0].points), (4, 13));
/// ```
#[derive(Debug)]
pub struct Document {
    pub(crate) source: Arc<SourceFile>,
    pub(crate) content: Content,
    pub(super) diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub(crate) enum Content {
    Sheet(Arc<Sheet>),
    Roster(Roster),
    Unreadable,
}
