//! Plain sentences made of an author's own words, to offer in place of one that was not understood.

use super::prose;
use super::scope::Scope;
use crate::source::Span;
use crate::syntax::english::{Class, Term, Token};
use crate::wording;

/// Plain sentences made of the author's own operation, amount, quantity and condition, the fullest first. Each comes
/// with the words that it leaves out, if they might matter.
pub fn rewordings(tokens: &[Token], scope: &Scope<'_>) -> Vec<(String, Option<String>)> {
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
    let Some(plain) = plain_effect(effect, scope).filter(|_| !is_doubtful(effect)) else { return Vec::new() };
    let mut condition = written(condition);
    if let Some(first) = condition.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    // What follows the last word that the plain sentence used may be a condition in other words.
    let is_used = |token: &Token| {
        matches!(token.class, Class::Operation | Class::Value | Class::Quantity | Class::Number)
            || matches!(token.term, Term::Inch | Term::Unit)
    };
    let last_used = effect.iter().rposition(is_used).map_or(0, |last| last + 1);
    // So may "in the first volley", though it has a word of the game.
    let first = effect.iter().position(|token| matches!(token.term, Term::First | Term::FirstTime));
    let tail = written(&effect[first.map_or(last_used, |first| first.min(last_used))..]);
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

/// Whether a plain sentence might take the wrong amount, or the wrong unit: "Shooting at this unit is at -1".
fn is_doubtful(effect: &[Token]) -> bool {
    let is_aimed_at_this = effect.windows(2).any(|pair| {
        matches!(pair[0].term, Term::At | Term::Fight | Term::Attack | Term::Attacking | Term::Charging | Term::ToHit)
            && prose::has(&pair[1..], &[Term::This, Term::It, Term::Them])
    });
    let is_amount = |at: &usize| {
        effect[*at].term == Term::Number
            && effect.get(at + 1).is_none_or(|next| !matches!(next.term, Term::Inch | Term::OrMore))
    };
    let replaced = effect.iter().position(|token| token.term == Term::InsteadOf).unwrap_or(effect.len());
    is_aimed_at_this || prose::has(effect, &[Term::Brigade]) || (0..replaced).filter(is_amount).count() > 1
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
