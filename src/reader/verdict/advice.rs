//! A verdict as advice: what was assumed or not understood, and a line to add for each reading.

use super::judge::{Offer, Verdict};
use super::means;
use super::trial::Trials;
use crate::diagnostic::{Code, Fix, Problem};
use crate::source::Span;
use crate::syntax::ast::SectionKind;
use crate::wording;

pub fn on(verdict: Verdict, sentence: Span, trials: &Trials<'_>) -> Option<Problem> {
    let within = |at| within(at, sentence);
    let (problem, offers) = match verdict {
        Verdict::Sure => return None,
        Verdict::Wrong(problem) => return Some(problem),
        Verdict::Assumed { at, chosen, others } => {
            (assumed(within(at), &chosen.premise), [chosen].into_iter().chain(others).collect())
        }
        Verdict::Unread { at, why, near } => {
            let message = "This sentence was not understood, so it changes nothing";
            let help = unread_help(within(at), !near.is_empty(), trials);
            (Problem::new(Code::UnreadSentence, within(at), message, help).labelled(why), near)
        }
    };
    Some(
        offers
            .iter()
            .fold(Problem { sentence: Some(sentence), ..problem }, |problem, offer| offering(problem, offer, trials)),
    )
}

/// The words at `at`, if they are some of the sentence's own, or else the whole of it.
pub fn within(at: Span, sentence: Span) -> Span {
    if sentence.start <= at.start && at.end <= sentence.end && !at.is_empty() { at } else { sentence }
}

pub fn assumed(at: Span, premise: &str) -> Problem {
    let help = "To settle it, reword the sentence, or add a line to the end of this text.";
    Problem::new(Code::AssumedReading, at, format!("Assumed that {premise}"), help).labelled("this is a guess")
}

fn offering(problem: Problem, Offer { premise, reading }: &Offer, trials: &Trials<'_>) -> Problem {
    let sentences = means::sentences(reading, trials);
    offer(problem, premise, &sentences, means::fix(premise, &sentences, trials))
}

/// With one more reading, and the fix that settles on it.
pub fn offer(mut problem: Problem, premise: &str, sentences: &str, fix: Fix) -> Problem {
    problem.help.push_str(&format!("\nIf {premise}:\n  Means: {sentences}"));
    problem.fixes.push(fix);
    problem
}

fn unread_help(at: Span, is_near: bool, trials: &Trials<'_>) -> String {
    let is_option = trials.place.section == SectionKind::Options;
    let stake = if is_option { "No unit can take this option until it is understood. " } else { "" };
    let stopped =
        format!("{stake}Reading stopped at \"{}\".", wording::clip(&trials.place.source.slice(at).tidy(), 60));
    match (is_near, is_option) {
        (true, _) => format!("{stopped} Reword the sentence, or add a line to the end of this text."),
        (false, true) => format!("{stopped} Say who may take it, its price and what it does. {KEEP}"),
        (false, false) => format!(
            "{stopped} Say who is affected, what changes, by how much, and when. {KEEP} If it needs no arithmetic, put \
             \"# allow: unread-sentence\" above it."
        ),
    }
}

const KEEP: &str = "To keep your own wording, add a last line that starts with \"Means:\" and gives every effect.";
