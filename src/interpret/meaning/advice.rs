//! `unread-sentence`: marks where reading stopped, and offers the nearest wording that compiles.

use std::cell::RefCell;

use super::scope::Scope;
use super::sentence::Discourse;
use crate::diagnostic::{Code, Fix, Problem};
use crate::source::{Encoding, SourceFile, Span, text};
use crate::syntax::ast::{Passage, Sentence};
use crate::syntax::english::{self, Class, Term, Token, meant_word};
use crate::wording;

/// Each wording tried is compiled, so a very long sentence gets the general advice.
const LONGEST_REWORDED: usize = 600;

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
            let fix = Some(Fix { span, text: meant.to_owned(), certain: false });
            return Problem { fix, ..problem(format!("Did you mean \"{meant}\"?\n{mended}")) };
        }
    }
    const KEEP: &str = "To keep your own wording, put that on a line below it that starts with \"Means:\".";
    problem(match rewordings(&tokens, scope).into_iter().find(|(wording, _)| compiles(wording, scope)) {
        Some((wording, None)) => format!("If this is what you mean, write:\n{wording}\n{KEEP}"),
        Some((wording, Some(lost))) => format!(
            "The nearest wording that works leaves out \"{}\":\n{wording}\nAdd any condition after an \"if\". {KEEP}",
            wording::clip(&lost, 60)
        ),
        None => format!(
            "Say what changes, by how much, and when, for example:\nAdd 1 to its Melee value if it is in line.\n{KEEP} If it needs no arithmetic, put \"# allow: unread-sentence\" above it."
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

/// Plain sentences made of the author's own operation, amount, quantity and condition, the fullest first. Each comes
/// with the words that it leaves out, if they might matter.
fn rewordings(tokens: &[Token], scope: &Scope<'_>) -> Vec<(String, Option<String>)> {
    let written = |run: &[Token]| {
        run.iter().map(|token| token.span).reduce(Span::to).map(|span| scope.text(span)).unwrap_or_default()
    };
    let is_marker =
        |token: &Token| matches!(token.term, Term::If | Term::Unless | Term::Against | Term::Except | Term::Per);
    let (effect, condition) = match tokens.iter().position(is_marker) {
        Some(0) => tokens
            .iter()
            .position(|token| token.term == Term::Comma)
            .map_or((tokens, &tokens[..0]), |comma| (&tokens[comma + 1..], &tokens[..comma])),
        Some(at) => tokens.split_at(at),
        None => (tokens, &tokens[..0]),
    };
    let Some(plain) = plain_effect(effect, scope) else { return Vec::new() };
    let mut condition = written(condition);
    if let Some(first) = condition.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    // What follows the last word that the plain sentence used may be a condition in other words.
    let is_used = |token: &Token| {
        matches!(token.class, Class::Operation | Class::Value | Class::Quantity | Class::Number)
            || matches!(token.term, Term::Inch | Term::Unit)
    };
    let tail = written(&effect[effect.iter().rposition(is_used).map_or(0, |last| last + 1)..]);
    let narrowing = effect
        .iter()
        .find(|token| token.class == Class::Qualifier && token.term != Term::Can)
        .map(|token| scope.text(token.span));
    let with = |parts: &[&str]| format!("{}.", wording::joined(parts.iter().filter(|part| !part.is_empty()), " "));
    let lost = |parts: &[&str]| {
        Some(wording::joined(parts.iter().filter(|part| !part.is_empty()), " "))
            .filter(|lost| !lost.is_empty())
            .or(narrowing.clone())
    };
    vec![
        (with(&[&plain, &tail, &condition]), lost(&[])),
        (with(&[&plain, &condition]), lost(&[&tail])),
        (with(&[&plain]), lost(&[&tail, &condition])),
    ]
}

fn quantity_named(token: &Token) -> Option<&'static str> {
    Some(match token.term {
        Term::ToHit | Term::ToBeHit | Term::BeHit | Term::Miss => "hit rolls",
        Term::Valour => "valour tests",
        Term::Rally => "rally tests",
        Term::Morale => "morale tests",
        Term::Fortitude => "fortitude tests",
        Term::Messenger => "messenger tests",
        Term::Tenacity => "Tenacity",
        Term::Cost => "points cost",
        Term::Figure => "number of figures",
        Term::Range => "range",
        Term::Move => "move",
        _ => return None,
    })
}

/// `None` unless the words hold a quantity, and an operation or an amount for it.
fn plain_effect(tokens: &[Token], scope: &Scope<'_>) -> Option<String> {
    let has = |terms: &[Term]| tokens.iter().any(|token| terms.contains(&token.term));
    let dice = tokens.iter().find_map(|token| match token.term {
        Term::Fire | Term::Fires | Term::Firing | Term::Shot => Some("Fire value"),
        Term::Melee | Term::Fight => Some("Melee value"),
        _ => None,
    });
    let quantity = tokens
        .iter()
        .find_map(quantity_named)
        .filter(|name| has(&[Term::Inch]) || dice.is_none() || !matches!(*name, "range" | "move"));
    let quantity = quantity.or(dice).or(has(&[Term::Dice]).then_some("attack value"))?;
    let whose = if has(&[Term::Enemy, Term::Attacker, Term::ToBeHit, Term::BeHit]) { "enemy" } else { "its" };
    let is_distance = matches!(quantity, "range" | "move");
    let is_amount = |at: &usize| {
        tokens[*at].term == Term::Number
            && (is_distance || tokens.get(at + 1).is_none_or(|next| !matches!(next.term, Term::Inch | Term::OrMore)))
    };
    let number = (0..tokens.len()).find(is_amount).map(|at| scope.text(tokens[at].span));
    let size = format!("{}{}", number.as_deref().unwrap_or("1"), if is_distance { "\"" } else { "" });
    Some(match () {
        () if has(&[Term::Reroll]) => {
            format!("Reroll {whose} failed {}", if quantity.ends_with("tests") { quantity } else { "hit rolls" })
        }
        () if has(&[Term::Halve, Term::Fraction]) => format!("Halve {whose} {quantity}"),
        () if has(&[Term::Double]) => format!("Double {whose} {quantity}"),
        () if has(&[
            Term::Minus,
            Term::MinusOrDash,
            Term::Subtract,
            Term::Reduce,
            Term::Less,
            Term::Remove,
            Term::Harder,
        ]) =>
        {
            format!("Subtract {size} from {whose} {quantity}")
        }
        () if number.is_some() || has(&[Term::Add, Term::Increase, Term::Gain, Term::More, Term::Easier]) => {
            format!("Add {size} to {whose} {quantity}")
        }
        () => return None,
    })
}
