//! An OpenDocument text or spreadsheet. The two share their paragraphs and their tables.

use rustc_hash::FxHashMap;

use super::archive::Archive;
use super::worksheet::{self, Cells};
use super::xml::{self, Element, Node};
use crate::convert::block::{Block, Cell, Paragraph, Role, Row};
use crate::convert::budget::Budget;
use crate::convert::refusal::Refusal;

/// Deleted text, comments, the marks of footnotes, what describes a picture, and the page's headers and footers.
const UNWANTED: [&str; 8] =
    ["tracked-changes", "annotation", "note-citation", "title", "desc", "master-styles", "forms", "number"];

pub fn read(archive: &mut Archive<'_>) -> Result<Vec<Block>, Refusal> {
    if archive.text("META-INF/manifest.xml")?.contains("encryption-data") {
        return Err(Refusal::Encrypted);
    }
    let (content, styles) = (archive.text("content.xml")?, archive.text("styles.xml")?);
    let (content, styles) = (xml::parse(&content, &UNWANTED)?, xml::parse(&styles, &UNWANTED)?);
    let lists = [styles.at(&["styles"]), content.at(&["automatic-styles"])];
    let styles = lists.into_iter().flatten().flat_map(Element::elements);
    let mut reader = Reader {
        styles: styles.filter_map(|style| Some((style.attribute("name")?.into_owned(), Style::of(style)))).collect(),
        notes: Vec::new(),
        budget: Budget::default(),
    };
    let mut blocks = Vec::new();
    if let Some(text) = content.at(&["body", "text"]) {
        for element in text.elements() {
            reader.block(element, Role::Text, &mut blocks)?;
            blocks.append(&mut reader.notes);
        }
        return Ok(blocks);
    }
    for table in content.at(&["body", "spreadsheet"]).ok_or(Refusal::OtherArchive)?.elements() {
        if table.name() == "table" && !reader.is_hidden(table) {
            let (name, cells) = (table.attribute("name").unwrap_or_default(), reader.cells(table)?);
            blocks.extend(worksheet::blocks(&name, cells, &mut reader.budget)?);
        }
    }
    Ok(blocks)
}

struct Reader {
    styles: FxHashMap<String, Style>,
    /// Footnotes, waiting for the end of the paragraph or table that cites them.
    notes: Vec<Block>,
    budget: Budget,
}

/// Each is `None` where its parent decides.
struct Style {
    parent: Option<String>,
    heading: Option<usize>,
    is_bold: Option<bool>,
    is_hidden: Option<bool>,
}

impl Style {
    fn of(style: &Element<'_>) -> Self {
        let property = |group, name| style.at(&[group])?.attribute(name);
        let display = property("text-properties", "display").or_else(|| property("table-properties", "display"));
        let weight = property("text-properties", "font-weight");
        let is_title = style.attribute("name").as_deref() == Some("Title");
        Self {
            parent: style.attribute("parent-style-name").map(String::from),
            heading: if is_title { Some(0) } else { style.number("default-outline-level") },
            is_bold: weight.map(|weight| weight == "bold" || weight.parse().is_ok_and(|it: u32| it >= 600)),
            is_hidden: display.map(|display| display == "none" || display == "false"),
        }
    }
}

impl Reader {
    /// Styles may be based on one another in a circle.
    const LONGEST_CHAIN: usize = 16;

    fn styled<T>(&self, element: &Element<'_>, property: fn(&Style) -> Option<T>) -> Option<T> {
        let own = self.styles.get(&*element.attribute("style-name")?);
        let chain = std::iter::successors(own, |style| self.styles.get(style.parent.as_ref()?));
        chain.take(Self::LONGEST_CHAIN).find_map(property)
    }

    fn is_hidden(&self, element: &Element<'_>) -> bool {
        self.styled(element, |style| style.is_hidden) == Some(true)
    }

    fn heading_level(&self, element: &Element<'_>) -> Option<u8> {
        let own = (element.name() == "h").then(|| element.number("outline-level").unwrap_or(1));
        own.or_else(|| self.styled(element, |style| style.heading)).map(|level| level.min(9) as u8)
    }

    fn blocks(&mut self, parent: &Element<'_>) -> Result<Vec<Block>, Refusal> {
        let mut blocks = Vec::new();
        parent.elements().try_for_each(|element| self.block(element, Role::Text, &mut blocks))?;
        Ok(blocks)
    }

    /// `role` is what the lists round it make of a paragraph.
    fn block(&mut self, element: &Element<'_>, role: Role, blocks: &mut Vec<Block>) -> Result<(), Refusal> {
        let role = match (element.name(), role) {
            ("p" | "h", _) => {
                let heading = self.heading_level(element).filter(|_| role != Role::Aside).map(Role::Heading);
                let (mut paragraph, mut boxes) = (Paragraph::new("", heading.unwrap_or(role)), Vec::new());
                self.inline(element, false, &mut paragraph, &mut boxes)?;
                blocks.extend((!paragraph.is_blank()).then(|| paragraph.into()).into_iter().chain(boxes));
                return Ok(());
            }
            ("table", _) => {
                blocks.push(Block::Table(self.rows(element)?));
                return Ok(());
            }
            ("table-of-content", _) => Role::Aside,
            ("list", Role::Bullet(depth)) => Role::Bullet(depth.min(7) + 1),
            ("list", _) => Role::Bullet(0),
            _ => role,
        };
        element.elements().try_for_each(|child| self.block(child, role, blocks))
    }

    /// `boxes` are the text boxes that are anchored in the paragraph.
    fn inline(
        &mut self,
        parent: &Element<'_>,
        is_bold: bool,
        paragraph: &mut Paragraph,
        boxes: &mut Vec<Block>,
    ) -> Result<(), Refusal> {
        if self.is_hidden(parent) {
            return Ok(());
        }
        let is_bold = self.styled(parent, |style| style.is_bold).unwrap_or(is_bold);
        for node in &parent.children {
            let element = match node {
                Node::Element(element) => element,
                Node::Text(words) => {
                    paragraph.push(&words.replace(['\n', '\r', '\t'], " "), is_bold);
                    continue;
                }
            };
            match element.name() {
                "s" => {
                    paragraph.push(if element.number("c").is_some_and(|count| count > 1) { "  " } else { " " }, false)
                }
                "tab" => paragraph.push("\t", false),
                "line-break" => paragraph.push("\n", false),
                "note" => {
                    let words = Cell::from(self.blocks(element)?).text();
                    self.notes.push(Paragraph::new(format!("*{words}"), Role::Text).into());
                }
                _ if element.attribute("anchor-type").is_some() || element.name() == "frame" => {
                    boxes.extend(self.blocks(element)?);
                }
                _ => self.inline(element, is_bold, paragraph, boxes)?,
            }
        }
        Ok(())
    }

    fn rows(&mut self, table: &Element<'_>) -> Result<Vec<Row>, Refusal> {
        let mut rows = Vec::<Row>::new();
        for ((row, column), cell) in self.cells(table)? {
            let (row, column) = (row as usize, column as usize);
            self.budget.spend(&Cell::default(), row.saturating_sub(rows.len()))?;
            rows.resize_with(row + 1, Row::default);
            let cells = &mut rows[row].cells;
            self.budget.spend(&Cell::default(), column - cells.len())?;
            cells.resize_with(column, Cell::default);
            cells.push(cell);
        }
        Ok(rows)
    }

    fn cells(&mut self, table: &Element<'_>) -> Result<Cells, Refusal> {
        let count = |element: &Element, name| u32::try_from(element.number(name).unwrap_or(1)).unwrap_or(u32::MAX);
        let (mut cells, mut top) = (Cells::new(), 0u32);
        for row in rows_of(table) {
            let (rows, mut left) = (top..top.saturating_add(count(row, "number-rows-repeated")), 0u32);
            top = rows.end;
            for element in row.elements().filter(|element| element.name().ends_with("table-cell")) {
                let columns = left..left.saturating_add(count(element, "number-columns-repeated"));
                left = columns.end;
                let cell = self.cell(element)?;
                if cell.is_empty() || columns.is_empty() {
                    continue;
                }
                self.budget.spend(&cell, rows.len().saturating_mul(columns.len()))?;
                for at in rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column))) {
                    cells.insert(at, cell.clone());
                }
                let under = count(element, "number-rows-spanned").saturating_sub(1);
                worksheet::merge_down(&mut cells, (rows.start, columns.start), under, &mut self.budget)?;
            }
        }
        Ok(cells)
    }

    /// A number or a date is given by its value, since how it is shown depends on its format and language.
    fn cell(&mut self, element: &Element<'_>) -> Result<Cell, Refusal> {
        let number = element.attribute("value").and_then(|value| value.parse().ok());
        Ok(match (element.attribute("date-value"), number) {
            _ if element.name() == "covered-table-cell" => Cell::default(),
            (Some(moment), _) => Cell::of_text(moment.split('T').next().unwrap_or_default()),
            (None, Some(number)) if element.attribute("value-type").as_deref() != Some("string") => {
                Cell::of_text(&worksheet::number(number))
            }
            _ => self.blocks(element)?.into(),
        })
    }
}

/// Rows may stand in groups, such as those that are repeated on each page.
fn rows_of<'x>(parent: &'x Element<'x>) -> Vec<&'x Element<'x>> {
    let rows = |child: &'x Element<'x>| match child.name() {
        "table-row" => vec![child],
        "table-rows" | "table-header-rows" | "table-row-group" => rows_of(child),
        _ => Vec::new(),
    };
    parent.elements().flat_map(rows).collect()
}
