//! The start of a fate card: its rank and its name.

use super::ast::Passage;
use super::grammar::{self, Rule};
use super::{Line, heading};
use crate::source::Slice;

const MOST_NAME_WORDS: usize = 10;

pub struct CardStart<'a> {
    pub rank: Slice<'a>,
    pub name: Passage<'a>,
    /// A "Play …" sentence follows, so this is surely no wrapped text.
    pub has_timing: bool,
    /// How many lines the name reaches into, and what is left of the last.
    pub lines: usize,
    pub rest: Slice<'a>,
}

pub fn start<'a>(lines: &[Line<'a>]) -> Option<CardStart<'a>> {
    let first = lines.first()?.content;
    let matched = grammar::parse(Rule::card_start, first)?;
    let rank = matched.first(Rule::rank).filter(|rank| heading::starts_in_capital(rank.text))?;

    let contents =
        std::iter::once(first.after(matched.whole.text.len())).chain(lines[1..].iter().map(|line| line.content));
    let words = contents.enumerate().flat_map(|(line, content)| content.words().map(move |word| (line, word)));
    let words: Vec<_> = words.filter(|(_, word)| word.text != "|").take(MOST_NAME_WORDS + 1).collect();
    words.first().filter(|(_, word)| heading::starts_in_capital(word.text))?;

    let ends_name = |word: &str| word.ends_with(':') || heading::ends_sentence(word);
    let first_mark = words.iter().position(|(_, word)| ends_name(word.text)).map(|last| last + 1);
    // "Vive l'Empereur! En avant! Play …" is one name, but a second card's timing is not this card's.
    let timing = (1..words.len()).find(|&at| {
        matches!(words[at].1.text, "Play" | "PLAY")
            && words.get(at + 1).is_none_or(|(_, next)| !heading::starts_in_capital(next.text) || next.text == "THIS")
            && first_mark.is_none_or(|mark| {
                at <= mark
                    || words[mark..at].iter().all(|(line, word)| *line == words[0].0 && !word.text.ends_with('.'))
            })
    });
    let own_line =
        words.iter().position(|(line, word)| *line > words[0].0 && !heading::starts_in_lower_case(word.text));
    let own_line =
        own_line.filter(|&at| at <= 4 && words[at - 1].0 == words[0].0 && !heading::dangles(words[at - 1].1.text));
    let length =
        timing.or([first_mark, own_line].into_iter().flatten().min()).or((words.len() <= 4).then_some(words.len()))?;

    let (last_line, last_word) = words[length - 1];
    let mut name = Passage { pieces: words[..length].iter().map(|&(_, word)| word).collect() };
    let unmarked = last_word.part(
        last_word.text.trim_end_matches(|c| matches!(c, '.' | '!' | ':' | '*') || crate::source::text::is_dash(c)),
    );
    name.pieces.splice(length - 1.., Some(unmarked).filter(|word| !word.is_empty()));

    let is_set_off = timing.is_some() || matched.first(Rule::card_mark).is_some();
    let reads_as_name =
        heading::small_words(&name.tidy()) < 2 || (length <= 4 && rank.text.len() > 2 && rank.text != "Any");
    let content = lines[last_line].content;
    let rest = content.after(last_word.span().end - content.start);
    let rest = rest.part(rest.text.trim_start_matches([' ', '|'])).trim();
    (!name.pieces.is_empty() && (is_set_off || reads_as_name)).then_some(CardStart {
        rank,
        name,
        has_timing: timing.is_some(),
        lines: last_line + 1,
        rest,
    })
}
