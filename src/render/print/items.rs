//! Options, special rules and fate cards, in their author's words.

use crate::model::{Item, Rank, Sentence};

pub struct Section<'a> {
    pub heading: &'static str,
    pub prose: &'a [String],
    pub articles: Vec<Article<'a>>,
}

pub struct Article<'a> {
    pub name: &'a str,
    /// Whose it is, where two sheets have one of that name.
    pub source: Option<&'a str>,
    pub blocks: Vec<Block>,
}

/// A paragraph, or one bullet.
#[derive(PartialEq, Eq, Hash)]
pub struct Block {
    pub is_bullet: bool,
    pub text: String,
}

pub struct Deck<'a> {
    pub prose: &'a [String],
    pub cards: Vec<Card<'a>>,
}

pub struct Card<'a> {
    pub rank: &'static str,

    pub article: Article<'a>,
}

impl Section<'_> {
    pub fn of_settings(settings: impl IntoIterator<Item = (&'static str, String)>) -> Option<Self> {
        let article = |(name, text)| Article { name, source: None, blocks: vec![Block { is_bullet: false, text }] };
        let articles: Vec<_> = settings.into_iter().map(article).collect();
        (!articles.is_empty()).then_some(Self { heading: "Core Rules", prose: &[], articles })
    }
}

impl<'a> Article<'a> {
    pub fn new(item: &'a Item) -> Self {
        // What follows "Means:" is for vfsheet, unless the players are told nothing else.
        let has_prose = item.sentences.iter().any(|sentence| !sentence.means);
        let sentences: Vec<_> = item.sentences.iter().filter(|sentence| !(sentence.means && has_prose)).collect();
        let mut blocks = Vec::<Block>::new();
        for (at, sentence) in sentences.iter().enumerate() {
            match blocks.last_mut().filter(|block| continues(block, sentences[at - 1], sentence)) {
                Some(block) => block.text.extend([" ", &sentence.text]),
                None => blocks.push(Block { is_bullet: sentence.bullet, text: sentence.text.clone() }),
            }
        }
        Self { name: item.name.as_str(), source: None, blocks }
    }

    fn length(&self) -> usize {
        const BREAK: usize = 20;
        self.blocks.iter().map(|block| block.text.chars().count() + BREAK).sum()
    }
}

fn continues(block: &Block, previous: &Sentence, sentence: &Sentence) -> bool {
    !sentence.bullet && (!block.is_bullet || sentence.under_lead_in || sentence.line == previous.line)
}

impl<'a> Deck<'a> {
    pub fn new(prose: &'a [String], cards: impl IntoIterator<Item = &'a Item>) -> Option<Self> {
        let mut cards: Vec<_> = cards.into_iter().collect();
        cards.sort_by_key(|card| card.rank);
        let card = |item: &'a Item| Card { rank: item.rank.map_or("", Rank::name), article: Article::new(item) };
        let cards: Vec<_> = cards.into_iter().map(card).collect();
        (!cards.is_empty()).then_some(Self { prose, cards })
    }

    /// Cards are shuffled, so all are the size that the wordiest needs.
    pub fn across(&self) -> usize {
        const FITS_SMALL: usize = 300;
        if self.cards.iter().all(|card| card.article.length() <= FITS_SMALL) { 4 } else { 3 }
    }
}
