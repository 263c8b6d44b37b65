//! Changes to a text.

use std::ops::Range;

use crate::output::data;
use crate::source::Span;

data! {
    /// Text to put in place of a range.
    pub struct Edit {
        /// Empty for an insertion.
        pub range: Range<usize>,
        /// It has the file's own line ends.
        pub text: String,
    }

    /// The changes to one file.
    pub struct FileEdits {
        /// The name that it was loaded or found under.
        pub file: String,
        /// The text that the ranges count in.
        #[serde(skip)]
        pub text: String,
        /// In order. None overlaps another.
        pub edits: Vec<Edit>,
    }
}

impl Edit {
    pub(super) fn new(span: Span, text: impl Into<String>) -> Self {
        Self { range: span.range(), text: text.into() }
    }
}

impl FileEdits {
    /// The file's text, with the changes made.
    pub fn applied(&self) -> String {
        let (mut applied, mut done) = (String::new(), 0);
        for edit in &self.edits {
            applied.extend([&self.text[done..edit.range.start], &edit.text]);
            done = edit.range.end;
        }
        applied + &self.text[done..]
    }
}
