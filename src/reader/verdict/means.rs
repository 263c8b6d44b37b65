//! The `Means:` line that makes a whole item read one way.

use super::trial::{Plan, Reading, Trials};
use crate::diagnostic::Fix;
use crate::logic::Logic;
use crate::model::{Fact, Modifier, Party, Test};
use crate::reader::scope::Place;
use crate::source::{Encoding, SourceFile, Span};
use crate::syntax::ast::{Passage, Sentence};
use crate::wording;

/// Its sentences: each modifier in canonical words. What is still unread is left to the players, not lost.
pub fn sentences(reading: &Reading, trials: &Trials<'_>) -> String {
    let mut sentences = Vec::new();
    for (outcome, (line, _)) in reading.outcomes.iter().zip(&trials.lines) {
        match &outcome.meaning {
            Ok(modifiers) => sentences.extend(modifiers.iter().map(|modifier| surely(modifier, trials))),
            Err(_) => sentences.push(left_to_players(&line.written.text.tidy())),
        }
    }
    if sentences.is_empty() { "No effect.".to_owned() } else { sentences.join(" ") }
}

pub fn left_to_players(sentence: &str) -> String {
    format!("The players apply ({}).", plain(sentence))
}

/// The author's own words for a condition may draw a question again. If so, the sentence says that they are meant.
fn surely(modifier: &Modifier, trials: &Trials<'_>) -> String {
    let canonical = modifier.to_string();
    if !modifier.when.is_judged() || reads_back(&canonical, modifier, trials) {
        return canonical;
    }
    let confirming = |words: &str| Logic::Is(Test::Judged(format!("the players confirm ({})", plain(words))));
    let confirmed = modifier.when.expand(|test| match test {
        Test::Judged(words) => confirming(words),
        Test::Is(party, Fact::Category(category)) if !category.known => confirming(&format!(
            "{} is {}",
            if *party == Party::Opponent { "the enemy" } else { "this unit" },
            category.name
        )),
        other => Logic::Is(other.clone()),
    });
    Modifier { when: confirmed, ..modifier.clone() }.to_string()
}

/// Without the marks that would close the brackets round it, or end the sentence.
fn plain(words: &str) -> String {
    words.trim_end_matches(['.', ':', ';']).replace(['(', ')', '[', ']', '!', '?'], "").replace(". ", ", ")
}

fn reads_back(sentence: &str, modifier: &Modifier, trials: &Trials<'_>) -> bool {
    let source = SourceFile::new("", sentence.to_owned(), Encoding::PLAIN);
    let written = [Sentence { text: Passage::from(source.line(1)), bullet: false, lead_in: None, means: true }];
    let again = Trials::new(&written, Place { source: &source, ..trials.place }, trials.names, trials.budget);
    let reading = again.follow(Plan::default());
    reading.outcomes[0].doubts.is_empty() && reading.modifiers().eq([modifier])
}

/// It goes on a line of its own after the item, or in place of the `Means:` text that the item has.
pub fn fix(premise: &str, sentences: &str, trials: &Trials<'_>) -> Fix {
    let (source, written) = (trials.place.source, || trials.lines.iter().map(|(line, _)| line.written));
    let end = written().map(|sentence| sentence.text.span().end).max().unwrap_or_default();
    let line_end = source.line(source.line_of(end)).span().end;
    let (span, text) = match written().find(|sentence| sentence.means) {
        Some(first) => (Span::new(first.text.span().start, end), sentences.to_owned()),
        None => (Span::new(line_end, line_end), format!("{}Means: {sentences}", source.line_end())),
    };
    Fix { title: wording::capitalised(premise), span, text, certain: false }
}
