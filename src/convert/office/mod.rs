//! Word, Excel and OpenDocument files, each of which is XML in a zip archive.

mod archive;
mod excel;
mod open_document;
mod word;
mod word_styles;
mod worksheet;
mod xml;

use self::archive::Archive;
use super::block::{Block, Cell};
use super::refusal::Refusal;

pub fn read(bytes: &[u8]) -> Result<Vec<Block>, Refusal> {
    let mut archive = Archive::open(bytes)?;
    let whole = Cell::from(blocks(&mut archive, bytes)?);
    if whole.is_empty() && archive.has_pictures() { Err(Refusal::Scanned) } else { Ok(whole.blocks) }
}

fn blocks(archive: &mut Archive<'_>, bytes: &[u8]) -> Result<Vec<Block>, Refusal> {
    if archive.has("content.xml") {
        return open_document::read(archive);
    }
    match archive.main_part()? {
        Some(part) if part.starts_with("word/") => word::read(archive, &part),
        Some(part) if part.starts_with("xl/") && part.ends_with(".xml") => {
            archive.measure()?;
            excel::read(bytes)
        }
        _ => Err(Refusal::OtherArchive),
    }
}

pub fn refuse_compound(bytes: &[u8]) -> Refusal {
    let stream: Vec<_> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    if memchr::memmem::find(bytes, &stream).is_some() { Refusal::Encrypted } else { Refusal::OldOffice }
}
