//! An army's limits on paper, in their author's words.

use std::sync::Arc;

use super::items::{Article, Block, Section};
use crate::model::{Limit, Sheet};

/// `with_means` is for a document that will be read back.
pub fn section<'a>(sheet: &'a Sheet, prose: &'a [String], with_means: bool) -> Option<Section<'a>> {
    let article = |limit: &Arc<Limit>| {
        let block = |is_bullet, text| Block { is_bullet, depth: 0, text };
        let means = limit.means.iter().filter(|_| with_means).map(|means| block(false, format!("Means: {means}")));
        Article { name: "", source: None, blocks: [block(true, limit.text.clone())].into_iter().chain(means).collect() }
    };
    let articles: Vec<_> = sheet.limits.iter().map(article).collect();
    (!articles.is_empty()).then_some(Section { heading: "Army Limits", prose, articles, has_headings: false })
}
