//! What a Word paragraph or run is, by its own properties and the styles behind them.

use rustc_hash::FxHashMap;

use super::xml::{self, Element};
use crate::convert::block::Role;
use crate::convert::refusal::Refusal;

/// Each is `None` where the style that it is based on decides.
#[derive(Clone, Copy, Default)]
pub struct Look {
    heading: Option<Option<u8>>,
    is_listed: Option<bool>,
    depth: Option<u8>,
    is_bold: Option<bool>,
    is_hidden: Option<bool>,
    is_contents: bool,
}

impl Look {
    /// Of a paragraph, a run or a style.
    fn of(element: &Element<'_>) -> Self {
        let number = |path: &[&str]| element.at(path)?.number("val");
        let switch = |name| {
            let value = element.at(&["rPr", name])?.attribute("val");
            Some(!matches!(value.as_deref(), Some("0" | "false" | "off")))
        };
        const BODY_TEXT: usize = 9;
        Self {
            heading: number(&["pPr", "outlineLvl"]).map(|level| (level < BODY_TEXT).then(|| level as u8 + 1)),
            is_listed: number(&["pPr", "numPr", "numId"]).map(|list| list != 0),
            depth: number(&["pPr", "numPr", "ilvl"]).map(|depth| depth.min(8) as u8),
            is_bold: switch("b"),
            is_hidden: switch("vanish"),
            is_contents: false,
        }
    }

    /// Built-in styles have English names in every language.
    fn of_style_named(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let level = |stem: &str| Some(name.strip_prefix(stem)?.trim().parse::<u8>().unwrap_or(1).clamp(1, 9));
        let list = level("list bullet").or(level("list number"));
        Self {
            heading: if name == "title" { Some(0) } else { level("heading ") }.map(Some),
            is_listed: list.map(|_| true),
            depth: list.map(|level| level - 1),
            is_contents: name.starts_with("toc "),
            ..Self::default()
        }
    }

    pub fn over(self, base: Self) -> Self {
        Self {
            heading: self.heading.or(base.heading),
            is_listed: self.is_listed.or(base.is_listed),
            depth: self.depth.or(base.depth),
            is_bold: self.is_bold.or(base.is_bold),
            is_hidden: self.is_hidden.or(base.is_hidden),
            is_contents: self.is_contents || base.is_contents,
        }
    }

    pub fn role(self) -> Role {
        match self.heading.flatten() {
            _ if self.is_contents => Role::Aside,
            Some(level) => Role::Heading(level),
            None if self.is_listed == Some(true) => Role::Bullet(self.depth.unwrap_or(0)),
            None => Role::Text,
        }
    }

    pub fn is_bold(self) -> bool {
        self.is_bold == Some(true)
    }

    pub fn is_hidden(self) -> bool {
        self.is_hidden == Some(true)
    }
}

/// Each style's own look, and the style that it is based on.
pub struct Styles(FxHashMap<String, (Look, Option<String>)>);

impl Styles {
    /// Styles may be based on one another in a circle.
    const LONGEST_CHAIN: usize = 16;

    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let root = xml::parse(text, &["latentStyles", "tblStylePr", "tblPr"])?;
        let style = |style: &Element| {
            let value = |name| style.at(&[name])?.attribute("val");
            let look = Look::of(style).over(Look::of_style_named(&value("name").unwrap_or_default()));
            Some((style.attribute("styleId")?.into_owned(), (look, value("basedOn").map(String::from))))
        };
        Ok(Self(root.elements().filter_map(style).collect()))
    }

    /// Of a paragraph or a run.
    pub fn look(&self, element: &Element<'_>) -> Look {
        let style = element.at(&["pPr", "pStyle"]).or_else(|| element.at(&["rPr", "rStyle"]));
        let first = style.and_then(|style| self.0.get(&*style.attribute("val")?));
        let chain = std::iter::successors(first, |(_, base)| self.0.get(base.as_ref()?));
        chain.take(Self::LONGEST_CHAIN).fold(Look::of(element), |look, &(base, _)| look.over(base))
    }
}
