//! Lines of prose that look meant for the army list, and so are missing from its total.

use super::leaders;
use crate::diagnostic::{Code, Problem};
use crate::model::Sheet;
use crate::source::{Name, Slice};
use crate::syntax::ast::Outline;
use crate::syntax::brigade::{self, Priced};
use crate::syntax::{heading, marker};
use crate::wording;

/// A longer line is a sentence.
const MOST_WORDS: usize = 16;

pub fn check(sheet: &Sheet, outline: &Outline<'_>) -> Vec<Problem> {
    let is_list = !outline.brigades.is_empty() || sheet.army.limit.is_some();
    let lines = outline.groups.iter().flat_map(|group| &group.prose).flat_map(|paragraph| &paragraph.pieces);
    let lines = lines.filter(|line| is_list || line.text.starts_with(|c: char| c.is_ascii_digit()));
    let priced = |line| setting(sheet, line).or_else(|| leader(sheet, line));
    lines.filter_map(|&line| unit(sheet, line, is_list).or_else(|| is_list.then(|| priced(line)).flatten())).collect()
}

/// In a sheet that is no list, a unit's name alone is only a caption.
fn unit(sheet: &Sheet, line: Slice<'_>, is_list: bool) -> Option<Problem> {
    let short = Some(line).filter(|line| line.words().nth(MOST_WORDS).is_none())?;
    let entry = brigade::entry(short).ok().filter(|entry| is_list || entry.count.is_some())?;
    let name = Name::new(entry.order.unit.text);
    let mut homes = sheet.chain().chain(sheet.allies.iter().flat_map(|ally| ally.chain()));
    homes.find(|home| home.units_by_name.contains_key(&name))?;
    let help = "Put it under a line that opens a brigade, such as:\nBRIGADE: First";
    Some(Problem::new(Code::StrayLine, line.span(), "This unit is in no brigade, so it is not counted", help))
}

/// "Marshal Ney", above the first brigade.
fn leader(sheet: &Sheet, line: Slice<'_>) -> Option<Problem> {
    let name = marker::bullet(line).unwrap_or(line);
    (heading::small_words(name.text) < 2 && leaders::opens(sheet, name.text)).then(|| {
        let mended = format!("Commander: {}", name.tidy());
        let message = "This is read as plain text, so the leader is not counted";
        Problem::new(Code::StrayLine, name.span(), message, format!("Write:\n{mended}")).suggesting(mended)
    })
}

fn setting(sheet: &Sheet, line: Slice<'_>) -> Option<Problem> {
    let (what, place, key, value) = match brigade::priced(line)? {
        Priced::Commander(value) => ("price is not counted", "on a line of its own", "Commander", value),
        Priced::Limit(value) => ("limit is not checked", "under the title", "Points limit", value),
    };
    // The "Marshal" of "Marshal: Ney" is what sets the price.
    let value = if leaders::opens(sheet, line.text) { line } else { value };
    let mended = format!("{key}: {}", wording::clip(&value.tidy(), 120));
    let message = format!("This is read as plain text, so its {what}");
    Some(
        Problem::new(Code::StrayLine, line.span(), message, format!("Write this {place}:\n{mended}"))
            .suggesting(mended),
    )
}
