//! The archive round a document's body.

use std::io::{Cursor, Write};

use askama::Template;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::body::Body;

/// The archive's comment. Any program that saves the document drops it, so an edited one is no longer ours.
const MARK: &str = "Printed by vfsheet";

const FIXED_PARTS: [(&str, &str); 6] = [
    ("[Content_Types].xml", include_str!("../../../../templates/word/content-types.xml")),
    ("_rels/.rels", include_str!("../../../../templates/word/package.rels")),
    ("word/_rels/document.xml.rels", include_str!("../../../../templates/word/document.rels")),
    ("word/styles.xml", include_str!("../../../../templates/word/styles.xml")),
    ("word/numbering.xml", include_str!("../../../../templates/word/numbering.xml")),
    ("word/settings.xml", include_str!("../../../../templates/word/settings.xml")),
];

#[derive(Template)]
#[template(path = "word/footer.xml")]
struct Footer<'a> {
    sources: &'a [String],
}

/// `None` is never expected: the archive is made in memory.
pub fn pack(body: &Body, sources: &[String]) -> Option<Vec<u8>> {
    // XML may not hold these two, even escaped. Control characters went when the text was tidied.
    let allowed = |xml: String| xml.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let (document, footer) = (allowed(body.to_string()), allowed(Footer { sources }.to_string()));
    zipped(FIXED_PARTS.into_iter().chain([("word/document.xml", &*document), ("word/footer.xml", &*footer)])).ok()
}

fn zipped<'a>(parts: impl Iterator<Item = (&'a str, &'a str)>) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.set_comment(MARK)?;
    for (name, xml) in parts {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(xml.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

#[cfg(feature = "cli")]
pub fn is_ours(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK") && bytes.ends_with(MARK.as_bytes())
}
