//! A document as a page to print.

use super::{Content, Document};
use crate::render::print;

impl Document {
    /// One self-contained HTML page, as `vfsheet print` writes it. `None` if the file could not be read at all.
    ///
    /// A document with errors gives a page of what was understood, for a live preview.
    ///
    /// ```
    /// let sheet = vfsheet::Document::load("mine.vfs", b"MY ARMY\nOld Hands = Line Infantry + Elite\n", &vfsheet::NoFiles);
    /// let page = sheet.to_html().unwrap();
    /// assert!(page.contains("Old Hands") && page.contains("Skirmishers"));
    /// ```
    pub fn to_html(&self) -> Option<String> {
        match &self.content {
            Content::Sheet(sheet) => Some(print::sheet(sheet)),
            Content::Roster(roster) => Some(print::roster(roster)),
            Content::Unreadable => None,
        }
    }

    /// A Word document, as `vfsheet print -o FILE.docx` writes it. `None` if the file could not be read at all.
    ///
    /// ```
    /// use vfsheet::{Document, NoFiles};
    ///
    /// let sheet = Document::load("mine.vfs", b"MY ARMY\nOld Hands = Line Infantry + Elite\n", &NoFiles);
    /// let again = Document::load("mine.docx", &sheet.to_docx().unwrap(), &NoFiles);
    /// assert!(again.text().contains("Old Hands\t24-36"));
    /// ```
    #[cfg(feature = "documents")]
    pub fn to_docx(&self) -> Option<Vec<u8>> {
        match &self.content {
            Content::Sheet(sheet) => print::word::sheet(sheet),
            Content::Roster(roster) => print::word::roster(roster),
            Content::Unreadable => None,
        }
    }
}
