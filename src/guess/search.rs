//! A beam search for the likeliest texts. A text is pieces of standard words, and words copied from the author's.

use super::maths;
use super::network::{Encoded, NETWORK, State};
use super::tables::TABLES;
use super::words::{self, Word};
use crate::small_sort::SmallSort;

/// The most texts that are followed at once, and that are returned.
const BEAM: usize = 5;
const MOST_STEPS: usize = 60;
/// A text is dropped when it is this much less likely than the best.
const LEAST_SHARE: f32 = 1.0 / 100.0;

/// These three come first in training/pieces.txt. The last two copy from one of the author's words to another.
const END: usize = 0;
const FROM: usize = 1;
const TO: usize = 2;

/// A text so far, and its next step.
#[derive(Default)]
struct Step {
    /// Which of the beam's states it follows.
    state: usize,
    piece: usize,
    /// The words that the piece points at: one, or all that have the same number.
    places: Vec<usize>,
    /// Those that the whole text points at.
    pointed_at: Vec<usize>,
    text: String,
    probability: f32,
}

pub struct Text {
    pub words: String,
    /// The logarithm of its probability.
    pub score: f32,
    /// How many of the sentence's numbers and names it leaves out.
    pub omissions: usize,
}

impl Step {
    fn finished(self, words: &[Word<'_>]) -> Text {
        let text = self.text.to_lowercase();
        let is_copied =
            |word: &Word| word.value.is_none() && text.contains(&word.source[word.place.clone()].to_lowercase());
        let is_omitted =
            |&(at, word): &(usize, &Word)| word.matters && !self.pointed_at.contains(&at) && !is_copied(word);
        let omissions = words.iter().enumerate().filter(is_omitted).count();
        Text { words: self.text, score: maths::ln(self.probability), omissions }
    }
}

/// The best is first.
pub fn likeliest(words: &[Word<'_>]) -> Vec<Text> {
    let encoded = NETWORK.encode(words.iter().map(|word| &word.features[..]));
    let mut states = vec![NETWORK.start()];
    let mut beam = vec![Step { piece: END, probability: 1.0, ..Step::default() }];
    let mut ended: Vec<Step> = Vec::new();
    for _ in 0..MOST_STEPS {
        let Some(best) = beam.iter().chain(&ended).map(|step| step.probability).reduce(f32::max) else { break };
        states =
            beam.iter().map(|step| NETWORK.step(&states[step.state], step.piece, &step.places, &encoded)).collect();
        let mut next = Vec::new();
        for (index, (last, state)) in beam.iter().zip(&states).enumerate() {
            next.extend(Choices { last, index, state, words, encoded: &encoded }.above(best * LEAST_SHARE));
        }
        next.sort_small_by(|a, b| b.probability.total_cmp(&a.probability));
        next.truncate(BEAM);
        ended.extend(next.extract_if(.., |step| step.piece == END));
        beam = next;
    }
    ended.sort_small_by(|a, b| b.probability.total_cmp(&a.probability));
    ended.into_iter().take(BEAM).map(|step| step.finished(words)).collect()
}

/// What may follow one text of the beam.
struct Choices<'a> {
    last: &'a Step,
    index: usize,
    state: &'a State,
    words: &'a [Word<'a>],
    encoded: &'a [Encoded],
}

impl Choices<'_> {
    fn above(&self, least: f32) -> Vec<Step> {
        let mut steps = Vec::new();
        for (piece, share) in NETWORK.pieces(self.state).into_iter().enumerate() {
            let probability = self.last.probability * share;
            if probability <= least || (piece == TO) != (self.last.piece == FROM) {
                continue;
            }
            for (places, share) in self.targets(piece) {
                let probability = probability * share;
                if probability > least
                    && let Some(words) = self.written(piece, &places)
                {
                    let text = joined(&self.last.text, &words);
                    let pointed_at = [&self.last.pointed_at[..], &places].concat();
                    steps.push(Step { state: self.index, piece, places, pointed_at, text, probability });
                }
            }
        }
        steps
    }

    /// What a piece may point at, with the probability of each.
    fn targets(&self, piece: usize) -> Vec<(Vec<usize>, f32)> {
        let is_copy = matches!(piece, FROM | TO);
        let allowed: Vec<usize> = match piece {
            FROM => (1..self.words.len()).collect(),
            TO => (self.last.places[0]..self.words.len()).collect(),
            _ if slot(piece).is_some() => (0..self.words.len()).filter(|&at| self.words[at].value.is_some()).collect(),
            _ => return vec![(Vec::new(), 1.0)],
        };
        let mut targets: Vec<(Vec<usize>, f32)> = Vec::new();
        for (&at, share) in allowed.iter().zip(NETWORK.aims(self.state, piece, &allowed, self.encoded)) {
            let is_same_number = |places: &[usize]| !is_copy && self.words[places[0]].value == self.words[at].value;
            match targets.iter_mut().find(|(places, _)| is_same_number(places)) {
                Some((places, total)) => {
                    places.push(at);
                    *total += share;
                }
                None => targets.push((vec![at], share)),
            }
        }
        targets
    }

    fn written(&self, piece: usize, places: &[usize]) -> Option<String> {
        match (piece, slot(piece)) {
            (END | FROM, _) => Some(String::new()),
            (TO, _) => words::copy(&self.words[self.last.places[0]], &self.words[places[0]]).map(str::to_owned),
            (_, None) => Some(TABLES.pieces[piece].to_owned()),
            (_, Some((before, sum, after))) => {
                let value: f64 = self.words[places[0]].value.as_ref()?.parse().ok()?;
                let number = match sum {
                    "n+1" => value + 1.0,
                    "n-1" => value - 1.0,
                    "12n" => value * 12.0,
                    _ => value,
                };
                Some(format!("{before}{number}{}", if number == 1.0 { singular(after) } else { after.to_owned() }))
            }
        }
    }
}

/// A piece's slot for a number, between the rest of its words.
fn slot(piece: usize) -> Option<(&'static str, &'static str, &'static str)> {
    let (before, rest) = TABLES.pieces[piece].split_once('<').filter(|_| piece > TO)?;
    let (sum, after) = rest.split_once('>')?;
    Some((before, sum, after))
}

/// The words after a number, as they follow 1.
fn singular(words: &str) -> String {
    let nouns = [(" units", " unit"), (" points", " point"), (" losses", " loss"), (" dice", " die")];
    let singular = |(plural, singular): (&str, &str)| Some([singular, words.strip_prefix(plural)?].concat());
    nouns.into_iter().find_map(singular).unwrap_or_else(|| words.to_owned())
}

fn joined(text: &str, words: &str) -> String {
    let is_tight = text.is_empty()
        || words.is_empty()
        || text.ends_with(['(', '-', '/'])
        || words.starts_with(['.', ',', ':', ')']);
    [text, if is_tight { "" } else { " " }, words].concat()
}
