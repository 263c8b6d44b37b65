//! Reads one rule, option, card or preface, and says what its author should be told.

use super::guesser::Guesser;
use super::means::{Slot, canonical, left_to_players};
use super::rule_names::RuleNames;
use super::search::{Line, Path, Search, Step};
use crate::diagnostic::{Code, Problem, did_you_mean};
use crate::model::{Certainty, Effect, Guess, Modifier, Party, Sentence};
use crate::source::{Name, Slice, SourceFile, Span, text};
use crate::standard::{Fault, Genre, Names, Reading, Sure};
use crate::syntax::ast::{self, Comment, Passage};
use crate::terms::Quantity;
use crate::{bounds, wording};

pub const MOST_OFFERED: usize = 4;

pub struct ItemReader<'a> {
    pub names: Names<'a>,
    pub rules: &'a RuleNames,
    pub comments: &'a [Comment<'a>],
    pub guesser: &'a Guesser,
}

#[derive(Clone, Copy)]
pub struct Written<'w> {
    pub genre: Genre,
    pub name: &'w Name,
    pub name_span: Span,
    pub sentences: &'w [ast::Sentence<'w>],
}

pub struct Read {
    pub sentences: Vec<Sentence>,
    pub timing: Option<String>,
    pub is_for_one_test: bool,
    pub certainty: Certainty,
}

impl From<Sure> for Certainty {
    fn from(_: Sure) -> Self {
        Self::Sure
    }
}

impl ItemReader<'_> {
    pub fn read(&self, item: Written<'_>, problems: &mut Vec<Problem>) -> Read {
        // The sentences that count are those after `Means:`, if there are any.
        let first = item.sentences.iter().position(|sentence| sentence.means).unwrap_or(0);
        let (written, lines) = (&item.sentences[first..], lines(item.sentences, first..item.sentences.len()));
        let mut sentences: Vec<_> = item.sentences.iter().map(|it| unread_yet(it, self.source())).collect();
        let (reading, mut certainty) = match self.surely(item, &lines) {
            Some((reading, sure)) => (reading, sure.into()),
            None => {
                let paths = self.search(item, &lines);
                let guesses = self.guesses(item, &lines, &paths);
                self.advise(item, written, &paths[0], &guesses, problems);
                for (sentence, step) in sentences[first..].iter_mut().zip(&paths[0].steps) {
                    sentence.is_unread = matches!(step, Step::Unread(_));
                    sentence.is_guess = !sentence.is_unread;
                    sentence.has_prose = *step != Step::Standard;
                }
                sentences[first..].iter_mut().skip(paths[0].steps.len()).for_each(|it| it.is_unread = true);
                (paths[0].reading.clone(), Certainty::Guessed(guesses))
            }
        };
        for (at, modifier) in reading.modifiers() {
            sentences[first + at].has_prose |= matches!(modifier.effect, Effect::ByHand(_));
            sentences[first + at].modifiers.push(modifier);
        }
        let misspelt =
            reading.misspelt_rules().iter().filter_map(|words| find(written.iter().map(|it| &it.text), words));
        problems.extend(misspelt.filter_map(|words| self.rules.resolve(words, self.source()).1));
        if first > 0 {
            sentences[..first].iter_mut().for_each(|sentence| sentence.has_prose = true);
            self.keep_price(item, &mut sentences);
            if let Some(problem) = self.staleness(item, first, &reading).filter(|_| certainty == Certainty::Sure) {
                let means = wording::joined(lines.iter().map(|line| &line.text), " ");
                certainty = Certainty::Guessed(vec![Guess { means, modifiers: modifiers(&reading) }]);
                problems.push(problem);
            }
        }
        let (timing, is_for_one_test) = (reading.timing().map(str::to_owned), reading.is_for_one_test());
        Read { sentences, timing, is_for_one_test, certainty }
    }

    fn source(&self) -> &SourceFile {
        &self.names.sheet.source
    }

    fn surely<'r>(&'r self, item: Written<'r>, lines: &[Line]) -> Option<(Reading<'r>, Sure)> {
        let start =
            Some(Reading::new(self.names, item.genre, item.name)).filter(|_| lines.len() <= bounds::SENTENCES)?;
        let reading = lines.iter().try_fold(start, |reading, line| reading.then(&line.text, line.lead_in)).ok()?;
        reading.sure().map(|sure| (reading, sure))
    }

    fn search<'r>(&'r self, item: Written<'r>, lines: &[Line]) -> Vec<Path<'r>> {
        let lines = if lines.len() <= bounds::SENTENCES { lines } else { &[] };
        let search =
            Search { names: self.names, genre: item.genre, name: item.name.as_str(), lines, guesser: self.guesser };
        search.paths(Reading::new(self.names, item.genre, item.name))
    }

    /// The different readings among the paths, each in words that the grammar is sure of. The first is the best path's.
    fn guesses(&self, item: Written<'_>, lines: &[Line], paths: &[Path<'_>]) -> Vec<Guess> {
        let mut guesses = Vec::<Guess>::new();
        let is_whole = |path: &&Path| !path.steps.iter().any(|step| matches!(step, Step::Unread(_)));
        for path in paths.iter().take(1).chain(paths.iter().skip(1).filter(is_whole)) {
            let mut all = modifiers(&path.reading);
            let unread = path.steps.iter().zip(lines).filter(|(step, _)| matches!(step, Step::Unread(_)));
            let by_hand =
                |line: &Line| Modifier::new(Party::This, Effect::ByHand(left_to_players(&line.text)), &true.into());
            all.extend(unread.map(|(_, line)| by_hand(line)));
            let is_same = |other: &[Modifier]| other.len() == all.len() && all.iter().all(|it| other.contains(it));
            if guesses.len() == MOST_OFFERED || guesses.iter().any(|guess| is_same(&guess.modifiers)) {
                continue;
            }
            // An option is far shorter in the guesser's own words.
            let proposed = || {
                let texts = path
                    .steps
                    .iter()
                    .zip(lines)
                    .map(|(step, line)| if let Step::Guessed(text) = step { text } else { &line.text });
                let text = wording::joined(texts.filter(|text| !text.is_empty()), " ");
                let (reading, _) = self.surely(item, &[Line { text: text.clone(), lead_in: None }])?;
                (is_same(&modifiers(&reading)) && text.ends_with('.') && !text.contains(':')).then_some(text)
            };
            let means = (item.genre == Genre::Option && !all.is_empty()).then(proposed).flatten();
            guesses
                .push(Guess { means: means.unwrap_or_else(|| canonical(path.reading.timing(), &all)), modifiers: all });
        }
        guesses
    }

    /// One piece of advice on a guess, or else one report on each sentence that could not be read.
    fn advise(
        &self,
        item: Written<'_>,
        written: &[ast::Sentence<'_>],
        best: &Path<'_>,
        guesses: &[Guess],
        problems: &mut Vec<Problem>,
    ) {
        let slot = Slot::of_item(self.source(), item.sentences);
        if written.len() > bounds::SENTENCES {
            let what = format!("The number of sentences in {}", item.name);
            return problems.push(Problem::too_large(item.name_span, &what, bounds::SENTENCES, "Split it in two."));
        }
        if let Some(long) = written.iter().find(|it| it.text.tidy().chars().count() > bounds::LINE_CHARS) {
            let most = wording::counted(wording::thousands(bounds::LINE_CHARS), "character");
            return problems.push(Problem::too_large(long.text.span(), "This sentence", most, "Split it in two."));
        }
        let readings: Vec<_> = guesses.iter().map(|guess| guess.means.clone()).collect();
        let before = problems.len();
        for (sentence, step) in written.iter().zip(&best.steps) {
            let Step::Unread(fault) = step else { continue };
            let is_told = sentence.lead_in.is_some() && problems.len() > before && !fault.is_error();
            let problem = if fault.is_error() {
                self.error(fault, &sentence.text)
            } else {
                Some(self.unread(item, sentence, &slot, &readings))
            };
            problems
                .extend(problem.filter(|_| !is_told).map(|it| Problem { sentence: Some(sentence.text.span()), ..it }));
        }
        if !best.steps.iter().any(|step| matches!(step, Step::Unread(_))) {
            let free = best.steps.iter().position(|step| *step != Step::Standard).unwrap_or(written.len() - 1);
            let problem = slot.guess(item.name.as_str(), written[free].text.span(), &readings);
            problems.push(Problem { sentence: Some(item.name_span), ..problem });
        }
    }

    fn unread(&self, item: Written<'_>, sentence: &ast::Sentence<'_>, slot: &Slot<'_>, readings: &[String]) -> Problem {
        let what = match item.genre {
            Genre::Option => {
                "No unit can take this option until it is understood. Say who may take it, its price and what it does."
            }
            Genre::Preface => "A rule, an option or a card needs a name in front of it.",
            _ => "Say who is affected, what changes, by how much, and when.",
        };
        let spent = match self.guesser.is_spent() {
            true => format!("Only {} sentences of a sheet are guessed at. ", wording::thousands(bounds::GUESSES)),
            false => String::new(),
        };
        let help = format!(
            "{spent}{what} To keep your own wording, add a last line that starts with \"Means:\" and gives every effect in \
             standard words."
        );
        let message = "This sentence was not understood, so it changes nothing";
        // To leave it to the players is the last resort, and none at all for what may be a price.
        let offered = readings.iter().skip(1).chain(readings.first().filter(|_| item.genre != Genre::Option));
        Problem {
            fixes: offered.map(|it| slot.fix(it)).collect(),
            ..Problem::new(Code::UnreadSentence, sentence.text.span(), message, help)
        }
    }

    /// What is wrong with a standard sentence. `None` if the fault may lie in a base that could not be read.
    fn error(&self, fault: &Fault, sentence: &Passage<'_>) -> Option<Problem> {
        let at = |words: &str| find([sentence], words).map_or(sentence.span(), Slice::span);
        Some(match fault {
            Fault::NotStandard => return None,
            Fault::Impossible { words, message, help } => Problem::new(Code::BadModifier, at(words), message, help),
            Fault::TooLarge(number) => {
                Problem::too_large(at(number), "This number", wording::thousands(bounds::NUMBER), "Give a smaller one.")
            }
            Fault::UnknownRule(words) => return self.rules.resolve(self.source().slice(at(words)), self.source()).1,
            Fault::UnknownOption(words) => {
                let help = did_you_mean(words, "options", self.names.options.iter().map(Name::as_str));
                Problem::new(Code::UnknownOption, at(words), format!("There is no option called \"{words}\""), help)
            }
            Fault::UnknownTroops(words) => {
                let help = "Name an arm, or a word of a unit's name, or a rule or an option that the troops have.";
                Problem::new(Code::UnknownCategory, at(words), format!("No unit of this sheet is \"{words}\""), help)
            }
        })
    }

    /// A price that stands with an option's name holds, unless its `Means:` line gives one.
    fn keep_price(&self, item: Written<'_>, sentences: &mut [Sentence]) {
        let mut all = sentences.iter().flat_map(|sentence| &sentence.modifiers);
        let has_price = all.any(|modifier| modifier.effect.quantity() == Some(Quantity::Points));
        if item.genre == Genre::Option && !has_price && sentences[0].text.starts_with('(') {
            let price = self.surely(item, &lines(item.sentences, 0..1));
            sentences[0].modifiers = price.map(|(reading, _)| modifiers(&reading)).unwrap_or_default();
        }
    }

    /// The warning on a `Means:` line, which starts at sentence `first`, if the words above it say something else.
    fn staleness(&self, item: Written<'_>, first: usize, meant: &Reading<'_>) -> Option<Problem> {
        let slot = Slot::of_item(self.source(), item.sentences);
        let stamped = slot.is_stamped(self.comments);
        if stamped == Some(true) {
            return None;
        }
        let own = lines(item.sentences, 0..first);
        let means = wording::joined(item.sentences[first..].iter().map(|sentence| sentence.text.tidy()), " ");
        let differs = || {
            let (meant, (said, _)) = (modifiers(meant), self.surely(item, &own)?);
            Some(modifiers(&said).iter().any(|modifier| !meant.contains(modifier)))
        };
        (stamped.is_some() || differs().unwrap_or_else(|| slot.gives_another_number(&means))).then(|| {
            let guesses = self.guesses(item, &own, &self.search(item, &own));
            let readings: Vec<_> = guesses.into_iter().map(|guess| guess.means).collect();
            slot.stale(item.name.as_str(), &means, stamped.is_some(), &readings)
        })
    }
}

fn lines(sentences: &[ast::Sentence<'_>], part: std::ops::Range<usize>) -> Vec<Line> {
    let line = |it: &ast::Sentence| Line {
        text: it.text.tidy(),
        lead_in: it.lead_in.and_then(|at| at.checked_sub(part.start)),
    };
    sentences[part.clone()].iter().map(line).collect()
}

fn modifiers(reading: &Reading<'_>) -> Vec<Modifier> {
    reading.modifiers().map(|(_, modifier)| modifier).collect()
}

/// The sentence with nothing yet made of it.
fn unread_yet(written: &ast::Sentence<'_>, source: &SourceFile) -> Sentence {
    Sentence {
        text: written.text.tidy(),
        line: source.line_of(written.text.span().start),
        bullet: written.bullet,
        under_lead_in: written.lead_in.is_some(),
        means: written.means,
        ..Sentence::default()
    }
}

/// Where some tidied words are written.
pub(super) fn find<'p, 'a: 'p>(passages: impl IntoIterator<Item = &'p Passage<'a>>, words: &str) -> Option<Slice<'a>> {
    let (count, key) = (text::words(words).count().max(1), text::key(words));
    passages.into_iter().flat_map(|passage| &passage.pieces).find_map(|piece| {
        let all: Vec<_> =
            piece.words().map(|word| word.part(word.text.trim_matches([',', '.', ';', ':', '(', ')']))).collect();
        all.windows(count).map(|run| piece.between(run[0], run[count - 1])).find(|run| text::key(run.text) == key)
    })
}
