//! A Word document, with its tracked changes accepted. Comments, headers and footers are parts that are never opened.

use rustc_hash::FxHashMap;

use super::archive::Archive;
use super::word_styles::{Look, Styles};
use super::xml::{self, Element};
use crate::convert::block::{Block, Cell, Paragraph, Role, Row};
use crate::convert::budget::Budget;
use crate::convert::refusal::Refusal;

/// Deleted text, a second copy of each drawing for older programs, and the earlier state of tracked formatting.
const UNWANTED: [&str; 6] = ["del", "moveFrom", "Fallback", "pPrChange", "rPrChange", "sectPr"];

pub fn read(archive: &mut Archive<'_>, main_part: &str) -> Result<Vec<Block>, Refusal> {
    let styles = Styles::parse(&archive.text("word/styles.xml")?)?;
    let (footnotes, endnotes) = (archive.text("word/footnotes.xml")?, archive.text("word/endnotes.xml")?);
    let parts = [xml::parse(&footnotes, &UNWANTED)?, xml::parse(&endnotes, &UNWANTED)?];
    let notes =
        parts.iter().flat_map(Element::elements).filter_map(|note| Some(((note.name(), note.number("id")?), note)));
    let text = archive.text(main_part)?;
    let document = xml::parse(&text, &UNWANTED)?;
    let mut reader = Reader { styles, notes: notes.collect(), cited: Vec::new(), budget: Budget::default() };
    let mut blocks = Vec::new();
    let mut open = Paragraph::default();
    for element in document.at(&["body"]).ok_or(Refusal::Damaged)?.elements() {
        reader.block(element, &mut open, &mut blocks)?;
        reader.add_notes(&mut blocks)?;
    }
    blocks.push(open.into());
    Ok(blocks)
}

struct Reader<'x> {
    styles: Styles,
    /// Footnotes and endnotes that have not been cited yet.
    notes: FxHashMap<(&'x str, usize), &'x Element<'x>>,
    cited: Vec<&'x Element<'x>>,
    budget: Budget,
}

impl Reader<'_> {
    fn blocks(&mut self, parent: &Element<'_>) -> Result<Vec<Block>, Refusal> {
        let (mut blocks, mut open) = (Vec::new(), Paragraph::default());
        parent.elements().try_for_each(|element| self.block(element, &mut open, &mut blocks))?;
        blocks.extend((!open.is_blank()).then(|| open.into()));
        Ok(blocks)
    }

    /// `open` is a paragraph whose end was deleted, so that it runs into the next.
    fn block(&mut self, element: &Element<'_>, open: &mut Paragraph, blocks: &mut Vec<Block>) -> Result<(), Refusal> {
        match element.name() {
            "p" => {
                let (look, mut boxes) = (self.styles.look(element), Vec::new());
                self.inline(element, look, open, &mut boxes)?;
                if ["del", "moveFrom"].iter().all(|change| element.at(&["pPr", "rPr", change]).is_none()) {
                    let paragraph = Paragraph { role: look.role(), ..std::mem::take(open) };
                    blocks.extend((!paragraph.is_blank()).then(|| paragraph.into()));
                }
                blocks.append(&mut boxes);
            }
            "tbl" => {
                let rows = within(element, "tr").into_iter().filter(|row| row.at(&["trPr", "del"]).is_none());
                blocks.push(Block::Table(rows.map(|row| self.row(row)).collect::<Result<_, _>>()?));
            }
            _ => element.elements().try_for_each(|child| self.block(child, open, blocks))?,
        }
        Ok(())
    }

    fn row(&mut self, row: &Element<'_>) -> Result<Row, Refusal> {
        let mut cells = Vec::new();
        self.pad(&mut cells, row.at(&["trPr", "gridBefore"]).and_then(|before| before.number("val")).unwrap_or(0))?;
        for cell in within(row, "tc").into_iter().filter(|cell| cell.at(&["tcPr", "cellDel"]).is_none()) {
            let merge = cell.at(&["tcPr", "vMerge"]);
            let is_continued = merge.is_some_and(|merge| merge.attribute("val").as_deref() != Some("restart"));
            let span = cell.at(&["tcPr", "gridSpan"]).and_then(|span| span.number("val")).unwrap_or(1);
            cells.push(Cell { blocks: self.blocks(cell)?, is_continued });
            self.budget.spend(&Cell::default(), 1)?;
            self.pad(&mut cells, span.saturating_sub(1))?;
        }
        Ok(Row { cells, place: None })
    }

    fn pad(&mut self, cells: &mut Vec<Cell>, count: usize) -> Result<(), Refusal> {
        self.budget.spend(&Cell::default(), count)?;
        cells.resize_with(cells.len() + count, Cell::default);
        Ok(())
    }

    /// `boxes` are the text boxes that are anchored in the paragraph.
    fn inline(
        &mut self,
        parent: &Element<'_>,
        look: Look,
        paragraph: &mut Paragraph,
        boxes: &mut Vec<Block>,
    ) -> Result<(), Refusal> {
        for element in parent.elements() {
            let mut push = |words: &str| paragraph.push(words, look.is_bold());
            match element.name() {
                "pPr" | "rPr" => {}
                "r" => match self.styles.look(element).over(look) {
                    hidden if hidden.is_hidden() => {}
                    look => self.inline(element, look, paragraph, boxes)?,
                },
                "t" => element.texts().for_each(push),
                "tab" | "ptab" => push("\t"),
                "br" | "cr" => push("\n"),
                "noBreakHyphen" => push("-"),
                "sym" => push(&symbol(element).to_string()),
                "txbxContent" => boxes.extend(self.blocks(element)?),
                reference @ ("footnoteReference" | "endnoteReference") => {
                    let kind = if reference.starts_with("foot") { "footnote" } else { "endnote" };
                    self.cited.extend(element.number("id").and_then(|id| self.notes.remove(&(kind, id))));
                }
                _ => self.inline(element, look, paragraph, boxes)?,
            }
        }
        Ok(())
    }

    /// A note goes under the paragraph or table that cites it, starred as a sheet's footnotes are.
    fn add_notes(&mut self, blocks: &mut Vec<Block>) -> Result<(), Refusal> {
        for note in std::mem::take(&mut self.cited) {
            blocks.push(Paragraph::new(format!("*{}", Cell::from(self.blocks(note)?).text()), Role::Text).into());
        }
        Ok(())
    }
}

/// The children of this name, seen through the content controls that may wrap them.
fn within<'x>(parent: &'x Element<'x>, name: &str) -> Vec<&'x Element<'x>> {
    parent.elements().flat_map(|child| if child.name() == name { vec![child] } else { within(child, name) }).collect()
}

/// A character from Insert Symbol. The Symbol font has its own codes for the signs that rules use.
fn symbol(element: &Element<'_>) -> char {
    let code = element.attribute("char").and_then(|code| u32::from_str_radix(&code, 16).ok()).unwrap_or(0xfffd);
    match (element.attribute("font").as_deref(), code & 0xff) {
        (Some("Symbol"), 0x2b) => '+',
        (Some("Symbol"), 0x2d) => '−',
        (Some("Symbol"), 0xb2) => '″',
        (Some("Symbol"), 0xb4) => '×',
        _ => char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER),
    }
}
