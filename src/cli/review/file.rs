//! The file under review. Each answer is written at once, to the file as it then is.

use std::path::PathBuf;

use crate::Document;
use crate::cli::files;
use crate::cli::input::Input;
use crate::cli::outcome::Refusal;
use crate::ide::{self, Doubt, Edit, FileEdits};
use crate::small_sort::SmallSort;

/// Identifies a doubt even after it has moved: its name, its words and its `Means:` line.
pub type DoubtKey = (String, String, Option<String>);

pub fn key(doubt: &Doubt) -> DoubtKey {
    (doubt.name.clone(), doubt.words.clone(), doubt.means.clone())
}

pub struct FileUnderReview {
    path: PathBuf,
    /// The file, with the bytes that were last read or written.
    input: Input,
    /// The document as it was last loaded.
    document: Document,
    doubts: Vec<(DoubtKey, Doubt)>,
    /// The answers so far, as edits to that document's text.
    edits: Vec<Edit>,
    answers: Vec<(DoubtKey, String)>,
}

impl FileUnderReview {
    pub fn new(path: PathBuf, input: Input, document: Document) -> Self {
        Self { path, input, doubts: keyed(&document), document, edits: Vec::new(), answers: Vec::new() }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn doubts(&self) -> &[(DoubtKey, Doubt)] {
        &self.doubts
    }

    /// Saves an answer. Returns false, and does not save it, if the words that it answers have since changed.
    pub fn answer(&mut self, doubt: &Doubt, means: &str) -> Result<bool, Refusal> {
        let keep = |it: Refusal| Refusal::new(it.message, format!("{} Your answer was: Means: {means}", it.help));
        self.reload_if_changed().map_err(keep)?;
        let edits = self.edits_for(&key(doubt), means);
        let is_written = !edits.is_empty();
        self.edits.extend(edits);
        if is_written {
            self.answers.push((key(doubt), means.to_owned()));
        }
        self.save().map(|()| is_written).map_err(keep)
    }

    /// Its name, and the file as it now is.
    pub fn finish(mut self) -> Result<(String, Document), Refusal> {
        if !self.answers.is_empty() {
            self.reload_if_changed()?;
            self.save()?;
        }
        let document = if self.edits.is_empty() { self.document } else { self.input.load() };
        Ok((self.input.name, document))
    }

    /// Reads the file again if another program has saved it, and applies the answers again in case that save lost them.
    fn reload_if_changed(&mut self) -> Result<(), Refusal> {
        let bytes = files::read_file(&self.path).map_err(|error| {
            let message = format!("cannot open {} again: {}", self.input.name, files::reason(&error));
            Refusal::new(message, "If it was moved, review it under its new name.")
        })?;
        if bytes != self.input.bytes {
            self.input.bytes = bytes;
            self.document = self.input.load();
            self.doubts = if self.document.source.conversion.is_none() { keyed(&self.document) } else { Vec::new() };
            self.edits = self.answers.iter().flat_map(|(key, means)| self.edits_for(key, means)).collect();
        }
        Ok(())
    }

    fn edits_for(&self, key: &DoubtKey, means: &str) -> Vec<Edit> {
        let alike = self.doubts.iter().filter(|(known, _)| known == key);
        alike
            .filter_map(|(_, doubt)| ide::meaning(&self.document, doubt.range.start, means).ok())
            .map(|it| it.edit)
            .collect()
    }

    fn save(&mut self) -> Result<(), Refusal> {
        if self.edits.is_empty() {
            return Ok(());
        }
        self.edits.sort_small_by_key(|edit| edit.range.start);
        let source = &self.document.source;
        let edited = FileEdits { file: source.name.clone(), text: source.text.clone(), edits: self.edits.clone() };
        let bytes = source.encoding.encode(&edited.applied()).ok_or_else(|| {
            let message = format!("the encoding of {} lacks a character of this answer", source.name);
            Refusal::new(message, "Save the file as UTF-8, and review it again.")
        })?;
        if bytes != self.input.bytes {
            files::replace(&self.path, &bytes)?;
            self.input.bytes = bytes;
        }
        Ok(())
    }
}

fn keyed(document: &Document) -> Vec<(DoubtKey, Doubt)> {
    ide::doubts(document).into_iter().map(|doubt| (key(&doubt), doubt)).collect()
}
