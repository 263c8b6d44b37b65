//! The files that the editor has open. Their text counts in place of what is saved, for the files that name them too.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::Path;

use lsp_types::{TextDocumentContentChangeEvent, Url};
use tempfile::TempDir;

use super::positions;
use crate::cli::disk::{Disk, beside, without_detours};
use crate::cli::files::{is_sheet, read_file};
use crate::{Document, Finder, Found};

/// Of a folder that has more, the rest are left out of a rename.
const MOST_NEIGHBOURS: usize = 1_000;

#[derive(Default)]
pub struct Desk {
    files: BTreeMap<Url, OpenFile>,
    /// Holds a copy of each built-in sheet that the editor has been sent to.
    copies: OnceCell<TempDir>,
}

struct OpenFile {
    /// Its path, if it has one.
    name: String,
    text: String,
    version: i32,
    /// Loaded when it is first needed, and dropped when it is out of date.
    document: OnceCell<Document>,
    names_files: Cell<bool>,
    is_published: bool,
}

impl OpenFile {
    /// With a byte order mark, so that the text is decoded to just what the editor has.
    fn bytes(&self) -> Vec<u8> {
        format!("\u{feff}{}", self.text).into_bytes()
    }
}

impl Desk {
    pub fn open(&mut self, uri: Url, text: String, version: i32) {
        let name = uri.to_file_path().map_or_else(|()| uri.to_string(), |path| path.display().to_string());
        let (document, names_files) = Default::default();
        self.files.insert(uri, OpenFile { name, text, version, document, names_files, is_published: false });
        self.files_changed();
    }

    pub fn change(&mut self, uri: Url, changes: Vec<TextDocumentContentChangeEvent>, version: i32) {
        let Some(file) = self.files.remove(&uri) else { return };
        let changed = changes.into_iter().fold(file.text, |text, change| {
            let Some(range) = change.range else { return change.text };
            let mut source = positions::lines_of(text);
            source.text.replace_range(positions::offsets(&source, range), &change.text);
            source.text
        });
        self.open(uri, changed, version);
    }

    pub fn close(&mut self, uri: &Url) {
        self.files.remove(uri);
        self.files_changed();
    }

    /// Each file that names others is to be read again.
    pub fn files_changed(&mut self) {
        for file in self.files.values_mut().filter(|file| file.names_files.get()) {
            (file.document, file.is_published) = (OnceCell::new(), false);
        }
    }

    /// The files whose problems the editor has yet to hear of. They are taken to be told now.
    pub fn take_unpublished(&mut self) -> Vec<(Url, i32)> {
        let files = self.files.iter_mut();
        files
            .filter_map(|(uri, it)| (!std::mem::replace(&mut it.is_published, true)).then(|| (uri.clone(), it.version)))
            .collect()
    }

    pub fn document(&self, uri: &Url) -> Option<&Document> {
        let file = self.files.get(uri)?;
        let finder = Noting { desk: self, was_asked: &file.names_files };
        Some(file.document.get_or_init(|| Document::load(&file.name, &file.bytes(), &finder)))
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.files.keys().filter_map(|uri| self.document(uri))
    }

    /// The sheets in a file's folder that are not open.
    pub fn closed_neighbours(&self, name: &str) -> Vec<Document> {
        let entries = Path::new(name).parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
        let paths = entries.flatten().map(|entry| entry.path()).filter(|path| is_sheet(path) && path.is_file());
        let closed = paths.take(MOST_NEIGHBOURS).filter(|path| self.saved_at(path).is_none());
        closed.filter_map(|path| Some(Document::load(path.to_str()?, &read_file(&path).ok()?, self))).collect()
    }

    /// Of a file that the library has named.
    pub fn uri(&self, name: &str) -> Option<Url> {
        let open = self.files.iter().find(|(_, file)| file.name == name);
        open.map(|(uri, _)| uri.clone()).or_else(|| Url::from_file_path(std::path::absolute(name).ok()?).ok())
    }

    /// An editor can only be sent to a file. The copy goes when the server stops.
    pub fn copy_of_built_in(&self, name: &str, text: &str) -> io::Result<Option<Url>> {
        let folder = match self.copies.get() {
            Some(folder) => folder,
            None => TempDir::with_prefix("vfsheet-").map(|folder| self.copies.get_or_init(|| folder))?,
        };
        let path = folder.path().join(format!("{name}.vfs"));
        if !path.exists() {
            fs::write(&path, text)?;
            let mut permissions = fs::metadata(&path)?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions)?;
        }
        Ok(Url::from_file_path(path).ok())
    }

    fn saved_at(&self, path: &Path) -> Option<&OpenFile> {
        self.files.values().find(|file| same_file::is_same_file(&file.name, path).unwrap_or(false))
    }
}

impl Finder for Desk {
    fn find(&self, from: &str, path: &str) -> Result<Found, String> {
        let saved = Disk::new(None).find(from, path);
        let open = match &saved {
            Ok(found) => self.saved_at(Path::new(&found.name)),
            // It may never have been saved.
            Err(_) => self.files.values().find(|file| Path::new(&file.name) == without_detours(&beside(from, path))),
        };
        open.map_or(saved, |file| Ok(Found::new(&file.name, file.bytes())))
    }
}

struct Noting<'d> {
    desk: &'d Desk,
    was_asked: &'d Cell<bool>,
}

impl Finder for Noting<'_> {
    fn find(&self, from: &str, path: &str) -> Result<Found, String> {
        self.was_asked.set(true);
        self.desk.find(from, path)
    }
}
