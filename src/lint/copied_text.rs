//! Two rules of the sheet's own say the same, word for word.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Problem};
use crate::model::{Effect, Item, Sheet};
use crate::small_sort::SmallSort;
use crate::source::text;

pub fn check(sheet: &Sheet) -> Vec<Problem> {
    let mut own: Vec<_> = sheet.rules.iter().filter(|rule| sheet.defines(rule) && !is_other_name(rule)).collect();
    own.sort_small_by_key(|rule| rule.name_span);
    let (mut first_with, mut problems) = (FxHashMap::default(), Vec::new());
    for rule in own {
        let first = *first_with.entry(bare_text(rule)).or_insert(rule);
        if first.name != rule.name {
            let line = sheet.source.line_of(first.name_span.start);
            let message = format!("{} has the same text as {}, on line {line}", rule.name, first.name);
            let help = format!(
                "Write what {} does. If it is meant as another name for the same rule, make its text:\nThis unit has the {} rule.",
                rule.name, first.name
            );
            problems.push(Problem::new(Code::CopiedText, rule.name_span, message, help));
        }
    }
    problems
}

/// A rule that does no more than grant others is the way to say a thing twice.
fn is_other_name(rule: &Item) -> bool {
    rule.sentences.iter().all(|sentence| !sentence.modifiers.is_empty())
        && rule.modifiers().all(|modifier| matches!(modifier.effect, Effect::Grant(_)) && modifier.when.is_always())
}

/// Without case, spacing or the marks that end a word. Signs and decimal points stay.
fn bare_text(rule: &Item) -> String {
    let plain = |c| {
        if text::is_dash(c) {
            '-'
        } else if text::is_quote(c) {
            '"'
        } else {
            c
        }
    };
    let mut bare = String::new();
    for sentence in &rule.sentences {
        for word in text::words(&text::fold(&sentence.text)) {
            bare.extend(word.trim_end_matches(['.', ',', ';', ':', '!']).chars().map(plain));
            bare.push(' ');
        }
    }
    bare
}
