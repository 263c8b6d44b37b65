//! Reads a sheet's army limits, and says what their author should be told.

use super::guesser::Guesser;
use super::item::{MOST_OFFERED, find};
use super::means::Slot;
use super::search::GIVING_UP;
use crate::diagnostic::{Code, Problem, nearest};
use crate::guess::{Context, Genre, Meaning, Named};
use crate::model::{Allowance, Bound, Catalogue, Limit, Restriction, Sheet, Within};
use crate::source::{Name, text};
use crate::standard::{Fault, LimitReading, TroopNames, read_limit};
use crate::syntax::ast::{self, Comment, Passage};
use crate::terms::Arm;
use crate::{bounds, wording};

const MOST_TERSE_WORDS: usize = 6;

pub struct LimitReader<'s> {
    sheet: &'s Sheet,
    names: TroopNames<'s>,
    comments: &'s [Comment<'s>],
    guesser: &'s Guesser,
    before: String,
}

#[derive(Default)]
struct Guesses {
    /// The likeliest first.
    all: Vec<Vec<Restriction>>,
    /// The first is likely enough to apply.
    is_understood: bool,
    /// A likely reading that names troops which the sheet lacks.
    lacking: Option<LimitReading>,
}

impl Guesses {
    fn add(&mut self, reading: LimitReading, is_likely: bool) {
        self.is_understood |= is_likely;
        for restrictions in [reading.restrictions].into_iter().chain(reading.other) {
            if self.all.len() < MOST_OFFERED && !self.all.contains(&restrictions) {
                self.all.push(restrictions);
            }
        }
    }
}

impl<'s> LimitReader<'s> {
    pub fn new(sheet: &'s Sheet, comments: &'s [Comment<'s>], guesser: &'s Guesser) -> Self {
        Self { sheet, names: TroopNames::new(Catalogue::new(sheet)), comments, guesser, before: String::new() }
    }

    /// `None` for a sentence that only introduces the limits.
    pub fn read(&mut self, written: &ast::Limit<'_>, problems: &mut Vec<Problem>) -> Option<Limit> {
        let (slot, own) = (Slot::of_limit(&self.sheet.source, written), written.text.tidy());
        let lead_in = written.lead_in.as_ref().map(Passage::tidy).unwrap_or_default();
        let means = (!written.means.is_empty()).then(|| wording::joined(written.means.iter().map(Passage::tidy), " "));
        let is_introduced = self.standard(&lead_in, "").is_ok_and(|it| it.restrictions.is_empty());
        let (text, span) = (if is_introduced { own.clone() } else { slot.words.clone() }, written.text.span());
        let mut limit = Limit { text, span, restrictions: Vec::new(), is_sure: false };
        let name = format!("\"{}\"", wording::clip(&limit.text, 80));
        let (sentence, over) = means.as_ref().map_or((&own, &*lead_in), |means| (means, ""));

        let problem = match self.standard(sentence, over) {
            Ok(LimitReading { restrictions, sure: Some(_), unknown: None, .. }) => {
                limit.restrictions = restrictions;
                let is_stale = |means: &&String| {
                    slot.is_stamped(self.comments).map_or_else(|| slot.gives_another_number(means), |is_same| !is_same)
                };
                let stale = means.as_ref().filter(is_stale).map(|means| {
                    let readings: Vec<_> = self.guesses(&own, &lead_in).all.iter().map(|it| says(it)).collect();
                    slot.stale(&name, means, slot.is_stamped(self.comments).is_some(), &readings)
                });
                limit.is_sure = stale.is_none();
                stale
            }
            Err(Fault::TooLarge(_)) => {
                let most = wording::thousands(bounds::NUMBER);
                Some(Problem::too_large(span, "A number in this limit", most, "Give a smaller one."))
            }
            _ => {
                let Guesses { all, is_understood, lacking } = self.guesses(sentence, over);
                let readings: Vec<_> = all.iter().map(|it| says(it)).collect();
                match lacking.filter(|_| !is_understood) {
                    Some(LimitReading { restrictions, unknown, .. }) => {
                        limit.restrictions = restrictions;
                        unknown.filter(|_| !self.sheet.is_partial).map(|words| self.names_nothing(&words, written))
                    }
                    None if is_understood => {
                        limit.restrictions = all.into_iter().next().unwrap_or_default();
                        Some(slot.guess(&name, span, &readings))
                    }
                    None => Some(unread(written, &slot, &readings)),
                }
            }
        };
        problems.extend(problem.map(|problem| Problem { sentence: Some(span), ..problem }));
        self.names.follows_brigades.set(limit.restrictions.iter().any(|it| it.quota.within != Within::Army));
        self.before = own;
        Some(limit).filter(|limit| !(limit.is_sure && limit.restrictions.is_empty()))
    }

    /// Whether a sentence that stands among other prose is likely meant to limit an army.
    pub fn sounds_like_one(&self, sentence: &Passage<'_>) -> bool {
        let binds = |it: &Restriction| (it.quota.bound, &it.quota.allowance) != (Bound::Least, &Allowance::Fixed(0));
        let words = sentence.tidy();
        let is_standard = self.standard(&words, "").is_ok_and(|it| it.sure.is_some() || it.unknown.is_some());
        // A footnote, as in "*0-1 per army", leaves its troops to the row that it is on.
        if ["per army", "per brigade"].iter().any(|it| words.trim_end_matches('.').ends_with(it)) {
            return true;
        }
        // The guesser takes whatever it is given for a limit, so it is given only what forbids or demands.
        if !is_standard && !is_terse_limit(&words, self.sheet) && (!has_modal(&words) || words.contains(':')) {
            return false;
        }
        let guesses = self.guesses(&words, "");
        (guesses.is_understood && guesses.all[0].iter().any(binds))
            || guesses.lacking.is_some_and(|_| names_army(sentence))
    }

    /// A lead-in may be a sentence of its own, or the start of each that stands under it.
    fn standard(&self, sentence: &str, lead_in: &str) -> Result<LimitReading, Fault> {
        let joined = |lead_in: &str| read_limit(&format!("{lead_in} {sentence}"), &self.names);
        joined(lead_in).or_else(|fault| lead_in.strip_suffix(':').map_or(Err(fault), joined))
    }

    fn guesses(&self, sentence: &str, lead_in: &str) -> Guesses {
        let (mut guesses, own) = (Guesses::default(), self.standard(sentence, lead_in).ok());
        let is_plain =
            own.as_ref().is_some_and(|own| own.unknown.is_none() && (own.sure.is_some() || own.other.is_some()));
        let (own, own_lacking): (Vec<_>, Vec<_>) = own.into_iter().partition(|own| own.unknown.is_none());
        own.into_iter().for_each(|own| guesses.add(own, true));
        let named = |words: &str| {
            let stems = text::stems(words);
            (self.names.get(&stems).is_some() || self.sheet.categories.names_units(&stems)).then_some(Named::Troops)
        };
        let context = Context {
            genre: Genre::Limit,
            name: "",
            before: &self.before,
            lead_in,
            is_army_wide: false,
            named: &named,
        };
        let mut has_abstained = false;
        for proposal in if is_plain { Vec::new() } else { self.guesser.propose(sentence, &context) } {
            let Meaning::Words(text) = &proposal.meaning else {
                has_abstained = true;
                continue;
            };
            match read_limit(if text.is_empty() { "No effect." } else { text }, &self.names) {
                // If its best reading names troops that the sheet lacks, its second best is a limit on the wrong ones.
                Ok(reading) if reading.unknown.is_some() => {
                    let is_first = !std::mem::replace(&mut has_abstained, true);
                    guesses.lacking = guesses.lacking.or(is_first.then_some(reading));
                }
                Ok(reading) => guesses.add(reading, !has_abstained && proposal.score > GIVING_UP),
                Err(_) => {}
            }
        }
        Guesses { lacking: own_lacking.into_iter().next().or(guesses.lacking), ..guesses }
    }

    fn names_nothing(&self, words: &str, written: &ast::Limit<'_>) -> Problem {
        let at = find(written.means.iter().chain([&written.text]), words).map_or(written.text.span(), |it| it.span());
        let message =
            format!("Nothing on this sheet is \"{}\", so this limit is not checked", wording::clip(words, 60));
        let advice = "Name a unit, a leader, an option, a rule or an arm. For an ally's troops, name its sheet under the title, \
                      after \"Allies:\".";
        let is_slip =
            |meant: &&str| text::stems(meant).len() == text::stems(words).len() && text::key(meant) != text::key(words);
        match nearest(words, self.names.all.iter().map(Name::as_str)).into_iter().find(is_slip) {
            Some(meant) => {
                let help = format!("Did you mean {meant}?\n{}\n{advice}", self.sheet.source.line_with(at, meant));
                Problem::new(Code::UnknownCategory, at, message, help).suggesting(meant)
            }
            None => Problem::new(Code::UnknownCategory, at, message, advice),
        }
    }
}

fn has_modal(words: &str) -> bool {
    let modals = ["may", "must", "can", "cannot", "can't", "should", "allowed", "limited", "permitted", "per"];
    words.split([' ', ',', '.']).any(|word| modals.iter().any(|modal| modal.eq_ignore_ascii_case(word)))
}

/// "Max 1 Heavy Cavalry", "No Militia" or "Hussars 0-1"
fn is_terse_limit(words: &str, sheet: &Sheet) -> bool {
    let stems = text::stems(words);
    let names_troops =
        || stems.chunks(1).any(|word| sheet.categories.names_units(word) || Arm::named(&word[0]).is_some());
    let opens = stems.first().is_some_and(|first| matches!(&**first, "no" | "max" | "maximum" | "min" | "minimum"));
    let has_range =
        words.split([' ', '(']).any(|word| word.strip_prefix('0').is_some_and(|rest| rest.starts_with(text::is_dash)));
    stems.len() <= MOST_TERSE_WORDS
        && ((opens && !words.contains(':')) || has_range)
        && !words.ends_with('.')
        && names_troops()
}

fn names_army(sentence: &Passage<'_>) -> bool {
    text::stems(&sentence.tidy()).iter().any(|word| matches!(&**word, "army" | "brigade"))
}

fn says(restrictions: &[Restriction]) -> String {
    if restrictions.is_empty() { "No effect.".to_owned() } else { wording::joined(restrictions, " ") }
}

fn unread(written: &ast::Limit<'_>, slot: &Slot<'_>, readings: &[String]) -> Problem {
    let help = "Say how many of which troops an army or a brigade may have, for example:\nAn army may have at most 2 Guard \
                units.\nTo keep your own wording, put that on the next line, after \"Means:\". If it is for the players to \
                check, put \"# allow: unread-sentence\" above it.";
    let message = "This limit was not understood, so no list is checked against it";
    let problem = Problem::new(Code::UnreadSentence, written.text.span(), message, help);
    Problem { fixes: readings.iter().map(|reading| slot.fix(reading)).collect(), ..problem }
}
