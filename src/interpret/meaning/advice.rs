//! `unread-sentence`: marks where reading stopped, and offers the nearest wording that compiles.

use std::cell::RefCell;

use super::rewording::rewordings;
use super::scope::Scope;
use super::sentence::Discourse;
use crate::diagnostic::{Code, Fix, Problem};
use crate::source::{Encoding, SourceFile, Span, text};
use crate::syntax::ast::{Passage, Sentence};
use crate::syntax::english::{self, Term, Token, meant_word};
use crate::wording;

/// Each wording tried is compiled, so a very long sentence gets the general advice.
const LONGEST_REWORDED: usize = 600;
const KEEP: &str = "To keep your own wording, add a last line that starts with \"Means:\" and gives every effect.";

pub fn unread(sentence: &Sentence<'_>, at: Span, why: &'static str, scope: &Scope<'_>) -> Problem {
    let whole = sentence.text.span();
    let at = if at.start >= whole.start && at.end <= whole.end && !at.is_empty() { at } else { whole };
    let tokens = if whole.len() <= LONGEST_REWORDED {
        english::tokens(&sentence.text.pieces, &|span| scope.is_name(span))
    } else {
        Vec::new()
    };
    let problem = |help: String| {
        Problem::new(Code::UnreadSentence, at, "This sentence was not understood, so it changes nothing", help)
            .labelled(why)
    };

    if let Some((span, meant)) = respelling(&tokens, scope) {
        let mended = text::tidy(&format!(
            "{}{meant}{}",
            &scope.source.text[whole.start..span.start],
            &scope.source.text[span.end..whole.end]
        ));
        if compiles(&mended, scope) {
            let fixes = vec![Fix { title: format!("Change to {meant}"), span, text: meant.to_owned(), certain: false }];
            return Problem { fixes, ..problem(format!("Did you mean \"{meant}\"?\n{mended}")) };
        }
    }
    let works = |(wording, _): &(String, _)| compiles(wording, scope);
    problem(match rewordings(&tokens, scope).into_iter().find(works) {
        Some((wording, None)) => format!("If this is what you mean, write:\n{wording}\n{KEEP}"),
        Some((wording, Some(lost))) => format!(
            "The nearest wording that works leaves out \"{}\":\n{wording}\nAdd any condition after an \"if\". {KEEP}",
            wording::clip(&lost, 60)
        ),
        None if scope.is_option() => format!(
            "No unit can take this option until it is reworded. Say who may take it, its price and what it does, for example:\n\
             Infantry other than militia may take this for 2 points. They get +1 Melee.\n{KEEP}"
        ),
        None => format!(
            "Say what changes, by how much, and when, for example:\nAdd 1 to its Melee value if it is in line.\n\
             {KEEP} If it needs no arithmetic, put \"# allow: unread-sentence\" above it."
        ),
    })
}

fn respelling(tokens: &[Token], scope: &Scope<'_>) -> Option<(Span, &'static str)> {
    let open = || tokens.iter().filter(|token| token.term == Term::Open);
    let meant = |in_condition| {
        open().find_map(|token| Some((token.span, meant_word(scope.source.slice(token.span).text, in_condition)?)))
    };
    meant(true).or_else(|| meant(false))
}

fn compiles(wording: &str, scope: &Scope<'_>) -> bool {
    let source = SourceFile::new("", wording.to_owned(), Encoding::PLAIN);
    let sentence =
        Sentence { text: Passage { pieces: vec![source.line(1)] }, bullet: false, lead_in: None, means: false };
    let scope = Scope { source: &source, notes: RefCell::default(), ..*scope };
    let mut discourse = Discourse::default();
    scope.names.on_trial(|| discourse.read(&sentence, false, false, &scope));
    discourse.finish().all(|outcome| outcome.is_ok_and(|(modifiers, _)| !modifiers.is_empty()))
}
