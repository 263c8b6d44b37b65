//! An option, a card or a rule whose name is set off from its text by a cell's edge or by bold type.

use crate::convert::block::Paragraph;
use crate::source::text;
use crate::syntax::ast::SectionKind;
use crate::syntax::table::cell;
use crate::syntax::{card, heading};

const PRICE_TITLES: [&str; 5] = ["cost", "points", "pts", "price", "pointscost"];
#[rustfmt::skip]
const OTHER_TITLES: [&str; 27] = [
    "name", "title", "rule", "rules", "specialrule", "rulename", "option", "unitoption", "card", "fatecard", "cardname",
    "rank", "value", "text", "ruletext", "effect", "effects", "description", "details", "when", "timing", "notes",
    "d6", "die", "roll", "score", "result",
];

pub fn is_price_title(title: &str) -> bool {
    PRICE_TITLES.contains(&&*text::key(title))
}

/// "Rule | Effect", which is no rule.
pub fn are_titles(cells: &[&str]) -> bool {
    cells.iter().all(|cell| is_price_title(cell) || OTHER_TITLES.contains(&&*text::key(cell)))
}

pub fn is_sentence(words: &str) -> bool {
    !heading::has_at_most(7, words) || (words.ends_with('.') && heading::small_words(words) > 0)
}

/// "(+2 pts)", for a cell that is a price. A bare number is one only under a title that says so.
pub fn price(words: &str, is_under_price_title: bool) -> Option<String> {
    let number = words.trim_end_matches(|c: char| c.is_alphabetic() || c == ' ' || c == '.');
    let has_unit = is_price_title(&words[number.len()..]);
    let is_number = cell::is_numeric(number.trim_start_matches('+')) && text::has_digit(number);
    match number {
        _ if words.eq_ignore_ascii_case("free") => Some("(free)".to_owned()),
        _ if !is_number || !(has_unit || is_under_price_title) => None,
        _ if number.starts_with(|c: char| c.is_ascii_digit()) => Some(format!("(+{number} pts)")),
        _ => Some(format!("({number} pts)")),
    }
}

/// The cells before an item's text, as they open its line.
pub fn opening(kind: SectionKind, heads: &[String]) -> String {
    match heads {
        [] => String::new(),
        [rank] if kind == SectionKind::FateCards && card::is_rank(rank) => format!("{rank} - "),
        _ if kind == SectionKind::FateCards => {
            let name = heads.join(" - ");
            format!("{name}{} ", if name.ends_with(['.', '!', '?', ':']) { "" } else { "." })
        }
        _ => format!("{}: ", heads.join(" ").trim_end_matches([':', '.'])),
    }
}

/// Its text, with a mark after a name that had only its type to set it off.
pub fn with_name_marked(kind: SectionKind, paragraph: &Paragraph) -> Option<String> {
    let (lead, rest) = paragraph.text.split_at(paragraph.lead);
    let name = lead.trim().trim_end_matches('.');
    let is_name = match kind {
        SectionKind::FateCards => name.split_once(' ').is_some_and(|(rank, _)| card::is_rank(rank)),
        _ => heading::is_item_name(name) && heading::small_words(name) < 2,
    };
    if !is_name || name.contains([':', '\n', '\t']) || name.ends_with(text::is_dash) {
        return None;
    }
    let words = rest.trim_start_matches(['.', ' ']);
    if words.is_empty() || words.starts_with('\n') {
        return (kind != SectionKind::FateCards).then(|| format!("{name}{words}"));
    }
    let is_apart = lead.ends_with([' ', '.']) || words.len() < rest.len();
    (is_apart && words.starts_with(char::is_uppercase)).then(|| opening(kind, &[name.to_owned()]) + words)
}
