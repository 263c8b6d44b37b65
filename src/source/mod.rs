//! Files as text: decoding, positions, names, and how one sheet finds another.

mod edition;
mod encoding;
mod finder;
mod name;
mod place;
pub mod text;

use std::io;
use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};

pub use edition::{EDITIONS, Edition};
pub use encoding::Encoding;
pub use finder::{BUILT_IN, Finder, Found, NoFiles, built_in};
pub use name::Name;
pub use place::Place;
#[cfg(feature = "documents")]
pub use place::Worksheet;

use crate::wording;

/// A number, and where it is written.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub value: u64,
    pub span: Span,
}

/// A run of bytes in a file's decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The smallest span that holds both.
    pub fn to(self, other: Span) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// Whether they overlap, or meet end to end.
    pub fn touches(self, other: Span) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    #[cfg(feature = "documents")]
    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// A piece of a file's text, with its offset in the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slice<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Slice<'a> {
    pub fn span(self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    /// The slice for `part`, which must be a substring borrowed from `self.text`.
    pub fn part(self, part: &'a str) -> Self {
        Self { text: part, start: self.start + (part.as_ptr() as usize - self.text.as_ptr() as usize) }
    }

    pub fn before(self, offset: usize) -> Self {
        self.part(&self.text[..offset])
    }

    pub fn after(self, offset: usize) -> Self {
        self.part(&self.text[offset..])
    }

    /// From the start of one of its parts to the end of another.
    pub fn between(self, first: Slice<'_>, last: Slice<'_>) -> Self {
        self.part(&self.text[first.start - self.start..last.span().end - self.start])
    }

    pub fn trim(self) -> Self {
        let is_bare = |end: Option<&u8>| end.is_some_and(u8::is_ascii_graphic);
        let (first, last) = (self.text.as_bytes().first(), self.text.as_bytes().last());
        if is_bare(first) & is_bare(last) { self } else { self.part(self.text.trim_matches(text::is_space)) }
    }

    /// The trimmed text on each side of the first `mark`, which must be ASCII.
    pub fn split_once(self, mark: u8) -> Option<(Self, Self)> {
        memchr::memchr(mark, self.text.as_bytes()).map(|at| (self.before(at).trim(), self.after(at + 1).trim()))
    }

    pub fn words(self) -> impl DoubleEndedIterator<Item = Slice<'a>> {
        text::words(self.text).map(move |word| self.part(word))
    }

    pub fn tidy(self) -> String {
        text::tidy(self.text)
    }
}

/// A file's text exactly as saved, line ends included, so that every position is true in the user's editor. Or else a
/// document's text as converted.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
    pub encoding: Encoding,
    pub conversion: Option<Conversion>,
    line_starts: Vec<usize>,
}

/// How a converted text maps back to the file that it was made from.
#[derive(Clone, Debug)]
pub struct Conversion {
    /// Where each line came from.
    pub places: Vec<Place>,
    /// The bytes of each line in the XML of a document that can have comments. Later lines may have none.
    pub origins: Vec<Span>,
    /// The file itself, if it is text too, as CSV and Markdown are.
    pub saved: Option<Box<SourceFile>>,
}

impl SourceFile {
    pub fn new(name: &str, text: String, encoding: Encoding) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| !bytes[at..].starts_with(b"\r\n");
        let line_starts = std::iter::once(0)
            .chain(memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line).map(|at| at + 1))
            .collect();
        Self { name: text::printable(name), text, encoding, conversion: None, line_starts }
    }

    /// An empty span at an offset. One that is past the end, or inside a character, is moved back.
    pub fn cursor(&self, offset: usize) -> Span {
        let offset = self.text.floor_char_boundary(offset);
        Span::new(offset, offset)
    }

    pub fn converted(name: &str, text: String, conversion: Conversion) -> Self {
        Self { conversion: Some(conversion), ..Self::new(name, text, Encoding::PLAIN) }
    }

    /// The text that is in the file itself. A Word file or a PDF has none.
    pub fn as_saved(&self) -> Option<&Self> {
        self.conversion.as_ref().map_or(Some(self), |conversion| conversion.saved.as_deref())
    }

    /// Where in the file a converted text's offset came from. Tabs separate the cells of a row.
    pub fn place_of(&self, offset: usize) -> Option<Place> {
        let line = self.line_of(offset);
        let place = self.conversion.as_ref()?.places.get(line - 1)?;
        Some(place.cell(self.text[self.line_starts[line - 1]..offset].matches('\t').count()))
    }

    /// The bytes of the document's XML that a line came from. Empty if they are not known.
    pub fn origin_of_line(&self, number: usize) -> Span {
        self.conversion.as_ref().and_then(|conversion| conversion.origins.get(number - 1)).copied().unwrap_or_default()
    }

    pub fn slice(&self, span: Span) -> Slice<'_> {
        Slice { text: &self.text[span.range()], start: span.start }
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// A line without its line end. Lines count from 1.
    pub fn line(&self, number: usize) -> Slice<'_> {
        let end = self.line_starts.get(number).copied().unwrap_or(self.text.len());
        let line = self.slice(Span::new(self.line_starts[number - 1], end));
        line.part(line.text.trim_end_matches(['\r', '\n']))
    }

    pub fn lines(&self) -> impl Iterator<Item = Slice<'_>> {
        (1..=self.line_count()).map(|number| self.line(number))
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// Columns count characters, from 1.
    pub fn column_of(&self, offset: usize) -> usize {
        self.text[self.line_starts[self.line_of(offset) - 1]..offset].chars().count() + 1
    }

    /// The file's first line end, for text that is written back.
    pub fn line_end(&self) -> &str {
        self.line_starts.get(1).map_or("\n", |&second| &self.text[self.line(1).span().end..second])
    }

    /// The file's name without its folders or extension.
    pub fn stem(&self) -> &str {
        let file = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }

    /// The line that holds `span`, with `replacement` in its place. Help uses it to show the user's own line corrected.
    pub fn line_with(&self, span: Span, replacement: &str) -> String {
        let (first, last) = (self.line(self.line_of(span.start)).span(), self.line(self.line_of(span.end)).span());
        let (before, after) = (&self.text[first.start..span.start], &self.text[span.end.min(last.end)..last.end]);
        wording::clip(&text::tidy(&format!("{before}{replacement}{after}")), 240)
    }
}

/// Only built-in sheets are stored, and they are plain text.
impl BorshSerialize for SourceFile {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        (&self.name, &self.text).serialize(writer)
    }
}

impl BorshDeserialize for SourceFile {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        <(String, String)>::deserialize_reader(reader).map(|(name, text)| Self::new(&name, text, Encoding::PLAIN))
    }
}
