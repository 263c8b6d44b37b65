//! Options, special rules and fate cards, in their author's words.

use std::sync::Arc;

use crate::model::{Item, Rank, Sentence, Sheet};
use crate::small_sort::SmallSort;
use crate::source::SourceFile;

pub struct Section<'a> {
    pub heading: &'static str,
    pub prose: &'a [String],
    pub articles: Vec<Article<'a>>,
    /// In Word, each name has a line to itself.
    #[cfg_attr(not(feature = "documents"), expect(dead_code))]
    pub has_headings: bool,
}

pub struct Article<'a> {
    pub name: &'a str,
    /// Whose it is, where two sheets have one of that name.
    pub source: Option<&'a str>,
    pub blocks: Vec<Block>,
    /// Its name is to be marked as a change.
    pub is_changed: bool,
}

/// A paragraph, or one bullet.
#[derive(PartialEq, Eq, Hash)]
pub struct Block {
    pub is_bullet: bool,
    /// How many lists its own list is in.
    pub depth: usize,
    pub text: String,
}

pub struct Deck<'a> {
    pub prose: &'a [String],
    pub cards: Vec<Card<'a>>,
}

pub struct Card<'a> {
    pub rank: &'static str,
    /// Its name was written with an exclamation mark. The `!` is no part of the name that a query gives.
    pub is_cry: bool,
    pub article: Article<'a>,
}

impl Section<'_> {
    pub fn of_settings(settings: impl IntoIterator<Item = (&'static str, String)>) -> Option<Self> {
        let article = |(name, text)| Article::of_blocks(name, vec![Block { is_bullet: false, depth: 0, text }]);
        let articles: Vec<_> = settings.into_iter().map(article).collect();
        (!articles.is_empty()).then_some(Self { heading: "Core Rules", prose: &[], articles, has_headings: false })
    }
}

impl<'a> Article<'a> {
    pub fn new(item: &'a Item) -> Self {
        Self::of(item, None)
    }

    pub fn of_blocks(name: &'a str, blocks: Vec<Block>) -> Self {
        Self { name, source: None, blocks, is_changed: false }
    }

    /// With its lists nested as they were written.
    #[cfg(feature = "documents")]
    pub fn whole(sheet: &Sheet, item: &'a Arc<Item>) -> Self {
        Self::of(item, home(sheet, item))
    }

    fn of(item: &'a Item, written: Option<&SourceFile>) -> Self {
        let (mut blocks, mut lists, mut previous) = (Vec::<Block>::new(), Vec::new(), None::<&Sentence>);
        // What follows "Means:" is for vfsheet, unless the players are told nothing else.
        let has_prose = item.sentences.iter().any(|sentence| !sentence.means);
        for sentence in item.sentences.iter().filter(|sentence| !(sentence.means && has_prose)) {
            match blocks.last_mut().zip(previous).filter(|(block, previous)| continues(block, previous, sentence)) {
                Some((block, _)) => block.text.extend([" ", &sentence.text]),
                _ if sentence.bullet => {
                    let look = written.map(|source| bullet_look(source, sentence));
                    let is_nested = previous.is_some_and(|previous| previous.text.ends_with(':'));
                    let depth = lists.iter().position(|open| *open == look);
                    lists.truncate(depth.unwrap_or(lists.len().saturating_sub(usize::from(!is_nested))));
                    blocks.push(Block { is_bullet: true, depth: lists.len(), text: sentence.text.clone() });
                    lists.push(look);
                }
                _ => {
                    lists.clear();
                    blocks.push(Block { is_bullet: false, depth: 0, text: sentence.text.clone() });
                }
            }
            previous = Some(sentence);
        }
        Self::of_blocks(item.name.as_str(), blocks)
    }

    fn length(&self) -> usize {
        const BREAK: usize = 20;
        self.blocks.iter().map(|block| block.text.chars().count() + BREAK).sum()
    }
}

/// The file that one of a sheet's items is written in.
fn home<'s>(sheet: &'s Sheet, item: &Arc<Item>) -> Option<&'s SourceFile> {
    sheet.chain().find(|link| link.defines(item)).map(|link| &*link.source)
}

/// Its indent and its mark, which the bullets of one list share.
fn bullet_look(source: &SourceFile, bullet: &Sentence) -> (usize, Option<char>) {
    let line = source.line(bullet.line.clamp(1, source.line_count()));
    (line.trim().start - line.start, line.trim().text.chars().next().filter(|mark| !mark.is_alphanumeric()))
}

fn continues(block: &Block, previous: &Sentence, sentence: &Sentence) -> bool {
    !sentence.bullet && (!block.is_bullet || sentence.under_lead_in || sentence.line == previous.line)
}

impl<'a> Card<'a> {
    pub fn new(sheet: &Sheet, item: &Arc<Item>, article: Article<'a>) -> Self {
        let after_name = home(sheet, item).and_then(|source| source.text.get(item.name_span.end..));
        let is_cry = after_name.is_some_and(|rest| rest.trim_start_matches([' ', '\u{a0}']).starts_with('!'));
        Self { rank: item.rank.map_or("", Rank::name), is_cry, article }
    }
}

impl<'a> Deck<'a> {
    pub fn new(sheet: &'a Sheet, prose: &'a [String]) -> Option<Self> {
        let mut cards: Vec<_> = sheet.cards.iter().collect();
        cards.sort_small_by_key(|card| card.rank);
        let cards: Vec<_> = cards.into_iter().map(|card| Card::new(sheet, card, Article::new(card))).collect();
        (!cards.is_empty()).then_some(Self { prose, cards })
    }

    /// Cards are shuffled, so all are the size that the wordiest needs.
    pub fn across(&self) -> usize {
        const FITS_SMALL: usize = 300;
        if self.cards.iter().all(|card| card.article.length() <= FITS_SMALL) { 4 } else { 3 }
    }
}
