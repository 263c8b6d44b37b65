//! XML as a tree of bounded depth, so that it can be walked by recursion. Names go without their prefixes.

use std::borrow::Cow;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::convert::refusal::{Limit, Refusal};
use crate::limits;

pub struct Element<'a> {
    tag: BytesStart<'a>,
    pub children: Vec<Node<'a>>,
}

pub enum Node<'a> {
    Element(Element<'a>),
    Text(Cow<'a, str>),
}

/// The root, less the elements named in `unwanted`. No text at all gives a root with nothing in it.
pub fn parse<'a>(text: &'a str, unwanted: &[&str]) -> Result<Element<'a>, Refusal> {
    let (mut reader, mut open) = (Reader::from_str(text), Vec::<Element>::new());
    if text.is_empty() {
        return Ok(Element::new(BytesStart::new("")));
    }
    for _ in 0..limits::XML_TOKENS {
        let node = match reader.read_event().map_err(|_| Refusal::Damaged)? {
            Event::Start(tag) if unwanted.contains(&tag.local_name().into_inner()) => {
                reader.read_to_end(tag.name()).map_err(|_| Refusal::Damaged)?;
                continue;
            }
            Event::Start(_) if open.len() == limits::XML_DEPTH => return Err(Limit::Nesting.into()),
            Event::Start(tag) => {
                open.push(Element::new(tag));
                continue;
            }
            Event::End(_) => Node::Element(open.pop().ok_or(Refusal::Damaged)?.trimmed()),
            Event::Empty(tag) => Node::Element(Element::new(tag)),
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
    fn new(tag: BytesStart<'a>) -> Self {
        Self { tag, children: Vec::new() }
    }

    fn trimmed(mut self) -> Self {
        self.children.shrink_to_fit();
        self
    }

    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        let mut attributes = self.tag.attributes();
        let found = attributes.with_checks(false).flatten().find(|it| it.key.local_name().into_inner() == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub fn number(&self, attribute: &str) -> Option<usize> {
        self.attribute(attribute)?.parse().ok()
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element<'a>> {
        self.children.iter().filter_map(|node| if let Node::Element(element) = node { Some(element) } else { None })
    }

    /// The element that these names lead down to.
    pub fn at(&self, path: &[&str]) -> Option<&Element<'a>> {
        path.iter().try_fold(self, |parent, name| parent.elements().find(|child| child.name() == *name))
    }

    /// What stands directly in it.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.children.iter().filter_map(|node| if let Node::Text(text) = node { Some(&**text) } else { None })
    }
}
