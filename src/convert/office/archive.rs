//! The parts of a zip archive, unpacked only as far as the limit. The sizes that an archive states may be lies.

use std::io::{self, Cursor, Read, Write};

use zip::ZipArchive;

use super::xml;
use crate::convert::refusal::{Limit, Refusal};
use crate::limits;
use crate::source::Encoding;

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    bytes_left: u64,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Refusal> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Refusal::Damaged)?;
        Ok(Self { zip, bytes_left: limits::UNPACKED_BYTES as u64 })
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    pub fn has_pictures(&self) -> bool {
        self.zip.file_names().flatten().any(|name| name.contains("media/") || name.starts_with("Pictures/"))
    }

    /// Empty if there is no such part.
    pub fn text(&mut self, name: &str) -> Result<String, Refusal> {
        let mut bytes = Vec::new();
        if let Some(index) = self.zip.index_for_name(name) {
            self.unpack(index, &mut bytes)?;
        }
        String::from_utf8(bytes)
            .or_else(|other| Encoding::detect(other.as_bytes()).decode(other.as_bytes()).ok_or(Refusal::Damaged))
    }

    /// The part that an Office file starts from.
    pub fn main_part(&mut self) -> Result<Option<String>, Refusal> {
        let text = self.text("_rels/.rels")?;
        let links = xml::parse(&text, &[])?;
        let main =
            links.elements().find(|link| link.attribute("Type").is_some_and(|it| it.ends_with("/officeDocument")));
        Ok(main.and_then(|main| main.attribute("Target")).map(|target| target.trim_start_matches('/').to_owned()))
    }

    /// Holds its XML to the limit, for a reader that has none.
    pub fn measure(&mut self) -> Result<(), Refusal> {
        for index in 0..self.zip.len() {
            let name = self.zip.by_index_raw(index).map_err(|_| Refusal::Damaged)?.name_raw().to_ascii_lowercase();
            if !name.starts_with(b"xl/media/") || name.ends_with(b".xml") {
                self.unpack(index, &mut io::sink())?;
            }
        }
        Ok(())
    }

    fn unpack(&mut self, index: usize, into: &mut impl Write) -> Result<(), Refusal> {
        if self.zip.by_index_raw(index).is_ok_and(|part| part.encrypted()) {
            return Err(Refusal::Encrypted);
        }
        let part = self.zip.by_index(index).map_err(|_| Refusal::Damaged)?;
        if part.size() > self.bytes_left {
            return Err(Limit::Unpacked.into());
        }
        let size = io::copy(&mut part.take(self.bytes_left + 1), into).map_err(|_| Refusal::Damaged)?;
        self.bytes_left = self.bytes_left.checked_sub(size).ok_or(Limit::Unpacked)?;
        Ok(())
    }
}
