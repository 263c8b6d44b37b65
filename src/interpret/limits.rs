//! A sheet's limits on an army, and the sentences elsewhere that sound like one.

use std::sync::Arc;

use crate::bounds;
use crate::diagnostic::{Code, Problem};
use crate::model::Sheet;
use crate::reader::{Guesser, LimitReader};
use crate::source::{Slice, text};
use crate::syntax::ast::{Outline, Passage, SectionKind};
use crate::syntax::{Line, limit};
use crate::wording;

#[rustfmt::skip]
const CUES: &[&str] = &[
    "cannot", "can't", "must", "max", "maximum", "min", "minimum", "most", "least", "than", "only", "per", "every",
    "limited", "allowed", "permitted", "banned", "forbidden", "0",
];
/// These are cues beside "may", "can" or "should".
const AMOUNTS: &[&str] =
    &["no", "not", "never", "up", "half", "single", "one", "two", "three", "four", "1", "2", "3", "4"];

pub fn compile(sheet: &mut Sheet, outline: &Outline<'_>, guesser: &Guesser, problems: &mut Vec<Problem>) {
    let candidates: Vec<_> = prose(sheet, outline).take(bounds::ARMY_LIMITS).collect();
    if candidates.is_empty() && outline.sections.iter().all(|section| section.limits.is_empty()) {
        return;
    }
    let (mut reader, mut own, mut introduction) =
        (LimitReader::new(sheet, &outline.comments, guesser), Vec::new(), Vec::new());
    let mut count: usize = sheet.limits.iter().map(|limit| limit.restrictions.len().max(1)).sum();
    for written in outline.sections.iter().flat_map(|section| &section.limits) {
        let fits = count + written.means.len() <= bounds::ARMY_LIMITS;
        let limit = fits.then(|| reader.read(written, problems)).flatten();
        count += limit.as_ref().map_or(1, |limit| limit.restrictions.len().max(1));
        if !fits || count > bounds::ARMY_LIMITS {
            let help = "Take some out. Inherited ones count as well.";
            problems.push(Problem::too_large(
                written.text.span(),
                "The number of army limits",
                bounds::ARMY_LIMITS,
                help,
            ));
            break;
        }
        introduction.extend(limit.is_none().then(|| written.text.tidy()));
        own.extend(limit.map(Arc::new));
    }
    let strays: Vec<_> = candidates.into_iter().filter(|sentence| reader.sounds_like_one(sentence)).collect();
    problems.extend(strays.iter().map(stray));
    sheet.stray_limits.extend(strays.iter().map(Passage::tidy));
    sheet.limits.extend(own);
    if let Some(preface) = sheet.prefaces.iter_mut().find(|preface| preface.kind == SectionKind::Limits) {
        preface.prose = introduction;
    }
}

/// Most prose has none, and is not worth reading as a limit.
fn has_cue(passage: &Passage<'_>) -> bool {
    let opens_with_no = |piece: &Slice| text::words(piece.text).take(2).any(|word| matches!(word, "No" | "NO"));
    has_word(passage, CUES)
        || passage.pieces.iter().any(opens_with_no)
        || (has_word(passage, &["may", "can", "should"]) && has_word(passage, AMOUNTS))
}

fn has_word(passage: &Passage<'_>, wanted: &[&str]) -> bool {
    let mut words =
        passage.pieces.iter().flat_map(|piece| piece.text.split(|c: char| !c.is_alphanumeric() && c != '\''));
    words.any(|word| wanted.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// The sentences that nothing else gives a meaning to, that have a word of limits, and that are not history.
fn prose<'a>(sheet: &Sheet, outline: &Outline<'a>) -> impl Iterator<Item = Passage<'a>> {
    let paragraphs = outline.groups.iter().flat_map(|group| &group.prose);
    // What stands above options is read as a restriction on them.
    let sections = outline.sections.iter().filter(|section| section.kind != SectionKind::Options);
    let paragraphs = paragraphs.chain(sections.flat_map(|section| &section.prose));
    let sentences = paragraphs.filter(|paragraph| has_cue(paragraph)).flat_map(|paragraph| {
        let lines: Vec<_> = paragraph.pieces.iter().map(|&piece| Line::of(piece, false)).collect();
        limit::split(&lines).into_iter().map(|written| written.text)
    });

    let rules = outline.sections.iter().filter(|section| section.kind == SectionKind::SpecialRules);
    let in_rules = rules.flat_map(|section| &section.items).flat_map(|item| {
        let read = sheet.rules.get(&text::key(&item.name.tidy())).map_or(&[][..], |rule| &rule.sentences);
        item.sentences.iter().zip(read).filter(|(_, read)| read.modifiers.is_empty()).map(|(written, _)| &written.text)
    });
    let in_rules = in_rules.filter(|sentence| has_word(sentence, &["army", "armies", "brigade"])).cloned();
    sentences.chain(in_rules).filter(|sentence| has_cue(sentence) && !has_word(sentence, &["had", "was", "were"]))
}

fn stray(sentence: &Passage<'_>) -> Problem {
    let message = "This sounds like a limit, but no list is checked against it here";
    let help = format!("Move it under a heading of its own:\nARMY LIMITS\n{}", wording::clip(&sentence.tidy(), 240));
    Problem::new(Code::StrayLimit, sentence.span(), message, help)
}
