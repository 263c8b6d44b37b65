//! Sentences to modifiers.
//!
//! | Step | Files |
//! | --- | --- |
//! | Set the author's colour aside | `preface`, `nickname` |
//! | Group phrases into clauses | `segment`, `clause` |
//! | Give each clause what it shares with the others | `sharing`, `ellipsis`, `lead_in`, `choice`, `timing` |
//! | Use up its phrases (`frame`) for an `effect` | `number`, `quantity`, `amount`, `dice`, `permission`, `offer` |
//! | Find the unit that the effect falls on | `seat`, `owner`, `pronoun`, `support` |
//! | Find when it applies | `gather`, `condition`, `predicate`, `deed`, `open_words` |
//! | Bind the clause's `draft` to the one before | `relation`, `narrowing` |
//! | Tell prose from what was not understood, and suggest a wording | `prose`, `qualifier`, `advice`, `rewording` |
//!
//! `sentence` takes an item through these steps, a sentence at a time. They learn of the sheet through `scope` and
//! `names` alone.

mod advice;
mod amount;
mod choice;
mod clause;
mod condition;
mod deed;
mod dice;
mod draft;
mod effect;
mod ellipsis;
mod frame;
mod gather;
mod lead_in;
mod names;
mod narrowing;
mod nickname;
mod number;
mod offer;
mod open_words;
mod owner;
mod permission;
mod predicate;
mod preface;
mod pronoun;
mod prose;
mod qualifier;
mod quantity;
mod relation;
mod rewording;
mod scope;
mod seat;
mod segment;
mod sentence;
mod sharing;
mod support;
mod timing;

pub use names::Names;
pub use scope::Scope;

use self::sentence::{Discourse, Outcome};
use crate::diagnostic::Problem;
use crate::model::{Modifier, Sentence};
use crate::source::Span;
use crate::syntax::ast;
use crate::terms::Quantity;

const UNKNOWN: &str = "reading stopped here";
const MISFIT: &str = "these words do not fit with the rest";
const UNCLEAR_SIDE: &str = "it is not clear which side this unit is on";

/// Why a clause has no meaning.
#[derive(Debug)]
enum Stop {
    /// It was not understood from here on.
    Unread { at: Span, why: &'static str },
    /// It was understood, and is wrong.
    Wrong(Box<Problem>),
}

impl Stop {
    fn at(at: Span, why: &'static str) -> Self {
        Self::Unread { at, why }
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Wrong(Box::new(problem))
    }
}

type Meant<T> = Result<T, Stop>;

#[derive(Clone)]
pub struct Compiled {
    pub sentences: Vec<Sentence>,
    pub problems: Vec<Problem>,
}

pub fn compile(item: &ast::Item<'_>, scope: &Scope<'_>) -> Compiled {
    let first_means = item.sentences.iter().position(|sentence| sentence.means).unwrap_or(0);
    let mut discourse = Discourse::default();
    for (index, sentence) in item.sentences.iter().enumerate() {
        let is_lead_in = item.sentences.get(index + 1).is_some_and(|next| next.lead_in == Some(index));
        discourse.read(sentence, is_lead_in, index < first_means, scope);
    }

    let mut problems = Vec::new();
    let finish = |(written, outcome): (&ast::Sentence<'_>, Outcome)| {
        let (span, is_unread) = (written.text.span(), outcome.is_err());
        let in_sentence = |problem| Problem { sentence: Some(span), ..problem };
        let modifiers = match outcome {
            Ok((modifiers, notes)) => {
                problems.extend(notes.into_iter().map(in_sentence));
                modifiers
            }
            Err(stop) => {
                problems.push(match stop {
                    Stop::Unread { at, why } => in_sentence(advice::unread(written, at, why, scope)),
                    Stop::Wrong(problem) => *problem,
                });
                Vec::new()
            }
        };
        let line = scope.source.line_of(span.start);
        let (bullet, under_lead_in, means) = (written.bullet, written.lead_in.is_some(), written.means);
        Sentence {
            text: written.text.tidy(),
            line,
            bullet,
            under_lead_in,
            means,
            modifiers,
            is_unread,
            assumption: None,
        }
    };
    let mut sentences: Vec<_> = item.sentences.iter().zip(discourse.finish()).map(finish).collect();
    count_price_once(&mut sentences);
    Compiled { sentences, problems }
}

/// The "(+2 pts)" beside an option's name only repeats a price that its text gives.
fn count_price_once(sentences: &mut [Sentence]) {
    let is_price = |modifier: &Modifier| modifier.effect.quantity() == Some(Quantity::Points);
    if let [first, rest @ ..] = sentences
        && first.text.starts_with('(')
        && first.modifiers.iter().all(is_price)
        && rest.iter().flat_map(|sentence| &sentence.modifiers).any(is_price)
    {
        first.modifiers.clear();
    }
}
