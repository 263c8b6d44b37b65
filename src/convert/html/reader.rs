//! A tree of HTML to blocks: what is shown, with tracked changes accepted.

use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::{Grid, Spanning};
use super::look::{Look, Styles};
use super::notes;
use super::tree::{self, Element, Node};
use crate::convert::block::{Block, Cell, Paragraph, Role};
use crate::convert::budget::Budget;
use crate::convert::refusal::Limit;

/// As in a browser.
const WIDEST_SPAN: usize = 1_000;

pub fn read(html: &str) -> Result<Vec<Block>, Limit> {
    let root = tree::parse(html)?;
    let (styles, mut notes) = (Styles::new(&root), FxHashMap::default());
    notes::all(&root, &styles, &mut notes);
    let (cited, asides, budget) = Default::default();
    Reader { styles, notes, cited, asides, budget }.blocks(&root, Context::default())
}

struct Reader<'h> {
    styles: Styles,
    /// Those that have not been cited yet.
    notes: FxHashMap<String, &'h Element>,
    /// Those that have, which are not read again where they stand.
    cited: FxHashSet<*const Element>,
    /// Notes and struck words, to go under the paragraph or the table that they are in.
    asides: Vec<Paragraph>,
    budget: Budget,
}

/// What an element takes from those around it.
#[derive(Clone, Copy, Default)]
struct Context {
    look: Look,
    role: Role,
    /// How many are open.
    lists: u8,
    is_in_cell: bool,
    /// A note that could cite another could make a chain of any length.
    is_in_note: bool,
}

/// The blocks of a page or of a cell.
#[derive(Default)]
struct Flow {
    blocks: Vec<Block>,
    open: Paragraph,
}

impl Flow {
    fn push(&mut self, words: &str, Context { look, role, .. }: Context) {
        if look.is_blank == Some(true) {
            return;
        }
        let is_bold = look.is_bold == Some(true);
        self.open.role = role;
        if look.keeps_spaces == Some(true) {
            return self.open.push(words, is_bold);
        }
        for (at, word) in words.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            let wants_space = at > 0 && self.open.text.ends_with(|last: char| !last.is_ascii_whitespace());
            self.open.push(if wants_space { " " } else { "" }, is_bold);
            self.open.push(word, is_bold);
        }
    }

    fn close(&mut self) {
        let paragraph = std::mem::take(&mut self.open);
        self.blocks.extend((!paragraph.is_blank()).then(|| paragraph.into()));
    }
}

impl<'h> Reader<'h> {
    fn blocks(&mut self, parent: &'h Element, context: Context) -> Result<Vec<Block>, Limit> {
        let mut flow = Flow::default();
        self.children(parent, context, &mut flow)?;
        self.close(context, &mut flow);
        Ok(flow.blocks)
    }

    fn close(&mut self, context: Context, flow: &mut Flow) {
        flow.close();
        // A note would part a bullet from the next.
        if !context.is_in_cell && context.lists == 0 {
            flow.blocks.extend(self.asides.drain(..).map(Block::from));
        }
    }

    fn children(&mut self, parent: &'h Element, context: Context, flow: &mut Flow) -> Result<(), Limit> {
        for (at, node) in parent.children.iter().enumerate() {
            match (node, parent.children.get(at + 1)) {
                (Node::Text(words), _) => flow.push(words, context),
                // The raised half of a fraction.
                (Node::Element(over), Some(Node::Text(under)))
                    if over.name == "sup" && under.starts_with(['/', '⁄']) =>
                {
                    self.children(over, context, flow)?;
                }
                (Node::Element(element), _) => self.element(element, context, flow)?,
            }
        }
        Ok(())
    }

    fn element(&mut self, element: &'h Element, outer: Context, flow: &mut Flow) -> Result<(), Limit> {
        let look = self.styles.look(element);
        let mut context = Context { look: look.over(outer.look), ..outer };
        if look.is_hidden == Some(true) || self.cited.contains(&std::ptr::from_ref(element)) {
            return Ok(());
        } else if let Some(mark) = notes::mark(element, look) {
            return self.cite(&mark, context, flow);
        } else if look.is_struck == Some(true) {
            return self.leave_out(element, "Struck out", context);
        } else if look.is_tab == Some(true) {
            flow.open.push("\t", false);
            return Ok(());
        }
        match (element.name.as_bytes(), look.list_depth) {
            (b"br", _) => flow.open.push("\n", false),
            (&[b'h', level @ b'1'..=b'6'], _) => context.role = Role::Heading(level - b'0'),
            (b"ul" | b"ol", _) => context.lists += 1,
            (b"li", depth) => context.role = Role::Bullet(depth.unwrap_or(0).max(context.lists.clamp(1, 9) - 1)),
            (b"p", Some(depth)) => context.role = Role::Bullet(depth),
            (b"pre", _) => context.role = Role::Verbatim,
            _ => {}
        }
        if !element.is_block() {
            return self.children(element, context, flow);
        }
        self.budget.spend(&Cell::default(), 1)?;
        self.close(outer, flow);
        match &*element.name {
            "table" => self.table(element, context, flow)?,
            _ => self.children(element, context, flow)?,
        }
        self.close(outer, flow);
        Ok(())
    }

    /// A note is starred, as a sheet's footnotes are.
    fn cite(&mut self, mark: &str, context: Context, flow: &mut Flow) -> Result<(), Limit> {
        if flow.open.text.is_empty() {
            self.notes.remove(mark);
            flow.push("*", context);
        } else if let Some(note) = (!context.is_in_note).then(|| self.notes.remove(mark)).flatten() {
            self.cited.insert(note);
            let words = self.words(note, Context { is_in_note: true, ..Context::default() })?;
            self.asides.push(Paragraph::new(words, Role::Text));
        }
        Ok(())
    }

    fn leave_out(&mut self, element: &'h Element, why: &str, context: Context) -> Result<(), Limit> {
        let words = self.words(element, context)?;
        self.asides.extend((!words.is_empty()).then(|| Paragraph::new(format!("{why}: {words}"), Role::Aside)));
        Ok(())
    }

    fn words(&mut self, element: &'h Element, context: Context) -> Result<String, Limit> {
        Ok(Cell::from(self.blocks(element, Context { is_in_cell: true, ..context })?).text())
    }

    fn table(&mut self, table: &'h Element, context: Context, flow: &mut Flow) -> Result<(), Limit> {
        let (mut grid, earlier) = (Grid::default(), std::mem::take(&mut self.asides));
        let span = |element: &Element, name, most| {
            element.attribute(name).and_then(|span| span.parse().ok()).unwrap_or(1).clamp(1, most)
        };
        for node in &table.children {
            match node {
                Node::Element(row) if row.name == "tr" => {
                    let look = self.styles.look(row).over(context.look);
                    let mut cells = Vec::new();
                    for cell in row.elements().filter(|cell| !self.styles.hides(cell)).collect::<Vec<_>>() {
                        let context = Context {
                            look: self.styles.look(cell).over(look),
                            is_in_cell: true,
                            role: Role::Text,
                            lists: 0,
                            ..context
                        };
                        let (columns, rows) = (span(cell, "colspan", WIDEST_SPAN), span(cell, "rowspan", usize::MAX));
                        cells.push(Spanning { cell: self.blocks(cell, context)?.into(), columns, rows });
                    }
                    grid.add(cells, look.is_hidden != Some(true), &mut self.budget)?;
                }
                Node::Element(group) if matches!(&*group.name, "col" | "colgroup") => {
                    let within = group.find("col");
                    for column in if within.is_empty() { vec![group] } else { within } {
                        let (is_hidden, count) =
                            (self.styles.hides(group) || self.styles.hides(column), span(column, "span", WIDEST_SPAN));
                        self.budget.spend(&Cell::default(), count)?;
                        grid.is_hidden.extend(std::iter::repeat_n(is_hidden, count));
                    }
                }
                // A caption, or what has strayed out of the cells, goes above the table.
                Node::Element(other) => self.element(other, context, flow)?,
                Node::Text(words) => flow.push(words, context),
            }
        }
        flow.close();
        flow.blocks.push(Block::Table(grid.rows));
        flow.blocks.extend(std::mem::replace(&mut self.asides, earlier).into_iter().map(Block::from));
        Ok(())
    }
}
