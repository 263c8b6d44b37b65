//! A cell of rules that has several lines. Each line end either parts two rules or falls inside one name.

use rustc_hash::FxHashSet;

use crate::convert::block::{Block, Cell, Role};
use crate::source::{BUILT_IN, text};

/// Whatever could be a rule's name, as keys: how the lines of this document and of the built-in sheets start.
pub struct Names(FxHashSet<String>);

impl Names {
    const LONGEST: usize = 60;

    pub fn new(blocks: &[Block]) -> Self {
        let mut names = Self(FxHashSet::default());
        BUILT_IN.iter().for_each(|(_, sheet)| names.add_lines(sheet));
        names.add_blocks(blocks);
        names
    }

    fn add_blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Paragraph(paragraph) => {
                    self.add_lines(&paragraph.text);
                    self.add_lines(&paragraph.text[..paragraph.lead]);
                }
                // A row of a few cells is a name and its text.
                Block::Table(rows) => {
                    let filled = rows.iter().map(|row| row.cells.iter().filter(|cell| !cell.is_empty()));
                    for cell in filled.filter(|cells| cells.clone().count() <= 4).flatten() {
                        self.add_lines(&cell.text());
                        self.add_blocks(&cell.blocks);
                    }
                }
                Block::Tab(_) => {}
            }
        }
    }

    fn add_lines(&mut self, lines: &str) {
        let starts = lines.lines().filter_map(|line| line.split([':', '\t', '–', '—']).next());
        self.0.extend(starts.filter(|start| (1..=Self::LONGEST).contains(&start.len())).map(text::key));
    }

    fn has(&self, name: &str) -> bool {
        self.0.contains(&text::key(name))
    }

    /// The cell's rules on one line, with commas between them.
    pub fn list(&self, cell: &Cell) -> String {
        let lines = cell.paragraphs().flat_map(|paragraph| {
            let lines = paragraph.text.split(text::is_line_break).map(|line| line.trim_matches(['•', ' ', '\t']));
            lines.filter(|line| !line.is_empty()).map(|line| (line, paragraph.role == Role::Wrapped))
        });
        let lines: Vec<_> = lines.collect();
        let mut list = String::new();
        for (at, &(line, is_wrapped)) in lines.iter().enumerate() {
            let rest = lines[at..].iter().take(3).map(|&(line, _)| line);
            let end = &list[list.floor_char_boundary(list.len().saturating_sub(2 * Self::LONGEST))..];
            let begun = end.rsplit([',', ';']).next().unwrap_or_default();
            let is_new = !begun.is_empty()
                && begun.len() <= Self::LONGEST
                && !self.goes_on(begun, rest)
                && (self.has(begun) || !(is_wrapped || line.starts_with(char::is_lowercase)));
            list.extend([
                if is_new {
                    ", "
                } else if at > 0 {
                    " "
                } else {
                    ""
                },
                line,
            ]);
        }
        text::words(&list).collect::<Vec<_>>().join(" ")
    }

    /// Whether the next lines finish a name that is begun.
    fn goes_on<'a>(&self, begun: &str, mut rest: impl Iterator<Item = &'a str>) -> bool {
        let mut name = begun.to_owned();
        rest.any(|line| {
            name.extend([" ", line]);
            self.has(name.split([',', ';']).next().unwrap_or_default())
        })
    }
}
