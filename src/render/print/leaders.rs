//! Leaders on paper, with every column that their author gave them.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::booklet::Chapter;
use super::table::Table;
use crate::model::{Leader, Sheet};

/// A sheet offers every leader. An army needs only those that it took, and only if they have more than a price.
pub fn printed(sheet: &Sheet) -> impl Iterator<Item = &Arc<Leader>> {
    let offered = sheet.leaders.iter().filter(|_| sheet.army.brigades.is_empty());
    let taken = sheet.army.all_commanders().filter_map(|commander| commander.leader.as_ref());
    let says_more = |leader: &&Arc<Leader>| leader.cells.iter().filter(|(_, cell)| cell != "-").nth(1).is_some();
    let mut seen = FxHashSet::default();
    offered.chain(taken.filter(says_more)).filter(move |leader| seen.insert(Arc::as_ptr(leader)))
}

/// Its own go under their groups' headings, and those that it inherits under its title.
pub fn add_to(chapters: &mut [Chapter<'_>], sheet: &Sheet) {
    let own: FxHashSet<_> = sheet.own_leaders().map(Arc::as_ptr).collect();
    let chapter = |leader: &Arc<Leader>| if own.contains(&Arc::as_ptr(leader)) { leader.group } else { 0 };
    let titles = |leader: &Leader| leader.cells.iter().map(|(title, _)| title.clone()).collect::<Vec<_>>();
    let leaders: Vec<_> = printed(sheet).collect();
    for run in leaders.chunk_by(|a, b| chapter(a) == chapter(b) && titles(a) == titles(b)) {
        let header = ["Leaders".to_owned()].into_iter().chain(titles(run[0])).collect();
        let row = |leader: &&Arc<Leader>| {
            [leader.name.to_string()].into_iter().chain(leader.cells.iter().map(|(_, cell)| cell.clone())).collect()
        };
        let lines: Vec<_> = [header].into_iter().chain(run.iter().map(row)).collect();
        chapters[chapter(run[0])].tables.extend(Table::plain(&lines));
    }
}
