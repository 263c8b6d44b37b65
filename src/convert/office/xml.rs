//! XML as a tree of bounded depth, so that it can be walked by recursion. Names go without their prefixes.

use std::borrow::Cow;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::bounds;
use crate::convert::refusal::{Limit, Refusal};
use crate::small_sort::SmallSort;
use crate::source::Span;

pub struct Element<'a> {
    tag: BytesStart<'a>,
    /// From its start tag to the end of its end tag. No part is as long as 4 GiB.
    bytes: (u32, u32),
    pub children: Vec<Node<'a>>,
}

pub enum Node<'a> {
    Element(Element<'a>),
    Text(Cow<'a, str>),
}

/// The root, less the elements named in `unwanted`. No text at all gives a root with nothing in it.
pub fn parse<'a>(text: &'a str, unwanted: &[&str]) -> Result<Element<'a>, Refusal> {
    let unmarked = text.trim_start_matches('\u{feff}');
    let (mut reader, mut open) = (Reader::from_str(unmarked), Vec::<Element>::new());
    let position = |reader: &Reader<_>| (text.len() - unmarked.len()) as u32 + reader.buffer_position() as u32;
    if text.is_empty() {
        return Ok(Element::new(BytesStart::new(""), 0));
    }
    for _ in 0..bounds::XML_TOKENS {
        let start = position(&reader);
        let node = match reader.read_event().map_err(|_| Refusal::Damaged)? {
            Event::Start(tag) if unwanted.contains(&tag.local_name().into_inner()) => {
                reader.read_to_end(tag.name()).map_err(|_| Refusal::Damaged)?;
                continue;
            }
            Event::Start(_) if open.len() == bounds::XML_DEPTH => return Err(Limit::Nesting.into()),
            Event::Start(tag) => {
                open.push(Element::new(tag, start));
                continue;
            }
            Event::End(_) => Node::Element(open.pop().ok_or(Refusal::Damaged)?.ended(position(&reader))),
            Event::Empty(tag) => Node::Element(Element::new(tag, start).ended(position(&reader))),
            Event::Text(words) => Node::Text(words.into_inner()),
            Event::CData(words) => Node::Text(words.into_inner()),
            Event::GeneralRef(name) => {
                Node::Text(unescape(&format!("&{};", &*name)).map_err(|_| Refusal::Damaged)?.into_owned().into())
            }
            Event::Eof => return Err(Refusal::Damaged),
            _ => continue,
        };
        match (open.last_mut(), node) {
            (Some(parent), node) => parent.children.push(node),
            (None, Node::Element(root)) => return Ok(root),
            (None, Node::Text(_)) => {}
        }
    }
    Err(Limit::Elements.into())
}

impl<'a> Element<'a> {
    fn new(tag: BytesStart<'a>, start: u32) -> Self {
        Self { tag, bytes: (start, start), children: Vec::new() }
    }

    fn ended(mut self, end: u32) -> Self {
        self.bytes.1 = end;
        self.children.shrink_to_fit();
        self
    }

    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub fn prefix(&self) -> &str {
        self.tag.name().into_inner().split_once(':').unwrap_or_default().0
    }

    /// Of a root, which declares its own.
    pub fn namespace(&self) -> Option<Cow<'_, str>> {
        self.attribute(if self.prefix().is_empty() { "xmlns" } else { self.prefix() })
    }

    pub fn bytes(&self) -> Span {
        Span::new(self.bytes.0 as usize, self.bytes.1 as usize)
    }

    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        let mut attributes = self.tag.attributes();
        let found = attributes.with_checks(false).flatten().find(|it| it.key.local_name().into_inner() == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub fn number(&self, attribute: &str) -> Option<usize> {
        self.attribute(attribute)?.parse().ok()
    }

    pub fn is_set(&self, attribute: &str) -> bool {
        matches!(self.attribute(attribute).as_deref(), Some("1" | "true"))
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element<'a>> {
        self.children.iter().filter_map(|node| if let Node::Element(element) = node { Some(element) } else { None })
    }

    /// The element that these names lead down to.
    pub fn at(&self, path: &[&str]) -> Option<&Element<'a>> {
        path.iter().try_fold(self, |parent, name| parent.elements().find(|child| child.name() == *name))
    }

    /// Office gives a property as an element, with its value in the attribute `val`.
    pub fn value_at(&self, path: &[&str]) -> Option<Cow<'_, str>> {
        self.at(path)?.attribute("val")
    }

    pub fn number_at(&self, path: &[&str]) -> Option<usize> {
        self.at(path)?.number("val")
    }

    /// A property that is on unless its value says otherwise.
    pub fn switch_at(&self, path: &[&str]) -> Option<bool> {
        self.at(path).map(|switch| !matches!(switch.attribute("val").as_deref(), Some("0" | "false" | "off")))
    }

    /// Whether it holds such an element, at any depth.
    pub fn has(&self, is_wanted: &dyn Fn(&Self) -> bool) -> bool {
        self.elements().any(|child| is_wanted(child) || child.has(is_wanted))
    }

    /// What stands directly in it.
    pub fn text(&self) -> String {
        self.children.iter().filter_map(Node::text).collect()
    }
}

impl Node<'_> {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// Changes to the text of a part, which leave the rest of it as it was written.
#[derive(Default)]
pub struct Edits(Vec<(Span, String)>);

impl Edits {
    pub fn insert(&mut self, at: usize, xml: String) {
        self.0.push((Span::new(at, at), xml));
    }

    pub fn remove(&mut self, bytes: Span) {
        self.0.push((bytes, String::new()));
    }

    /// Puts `xml` last in an element.
    pub fn append(&mut self, text: &str, parent: &Element<'_>, xml: &str) {
        let whole = &text[..parent.bytes().end];
        match whole.strip_suffix("/>") {
            Some(tag) => {
                let closed = format!(">{xml}</{}>", parent.tag.name().into_inner());
                self.0.push((Span::new(tag.len(), whole.len()), closed));
            }
            None => self.insert(whole.rfind("</").unwrap_or(whole.len()), xml.to_owned()),
        }
    }

    pub fn remove_attribute(&mut self, text: &str, element: &Element<'_>, name: &str) {
        let tag = &text[element.bytes().range()];
        let Some((before, after)) = tag.split_once(name) else { return };
        let start = before.rfind(char::is_whitespace).unwrap_or(before.len());
        let end = after.match_indices(['"', '\'']).nth(1).map(|(quote, _)| tag.len() - after.len() + quote + 1);
        self.remove(Span::new(element.bytes().start + start, element.bytes().start + end.unwrap_or(start)));
    }

    /// Those at one place stay in the order that they were made.
    pub fn applied(mut self, text: &str) -> String {
        self.0.sort_small_by_key(|(bytes, _)| *bytes);
        let (mut edited, mut done) = (String::with_capacity(text.len()), 0);
        for (bytes, xml) in &self.0 {
            edited.extend([&text[done..bytes.start.max(done)], xml]);
            done = done.max(bytes.end);
        }
        edited + &text[done..]
    }
}
