//! Words that did not compile: are they prose, or a rule that was not understood? In doubt, the second.

use crate::source::Span;
use crate::syntax::english::{Class, Term, Token};
use crate::terms::AttackKind;

pub fn within(tokens: &[Token], span: Span) -> &[Token] {
    let from = tokens.partition_point(|token| token.span.start < span.start);
    &tokens[from..tokens.partition_point(|token| token.span.start < span.end).max(from)]
}

#[inline]
pub fn has(tokens: &[Token], terms: &[Term]) -> bool {
    tokens.iter().any(|token| terms.contains(&token.term))
}

pub fn term(tokens: &[Token], at: Option<usize>) -> Term {
    at.and_then(|at| tokens.get(at)).map_or(Term::End, |token| token.term)
}

/// Whether any word could have an effect at all. A sentence with none is not even parsed.
pub fn could_act(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| {
        !matches!(token.class, Class::Open | Class::Empty | Class::Plain)
            || matches!(
                token.term,
                Term::Can
                    | Term::Must
                    | Term::Choose
                    | Term::Have
                    | Term::Get
                    | Term::Become
                    | Term::CountAs
                    | Term::Suffer
            )
            || matches!(token.term, Term::Rule | Term::Exchange | Term::HowTo | Term::Available | Term::Following)
    })
}

/// The kind of attack that the words speak of, if they speak of only one.
pub fn kind_of_attack(tokens: &[Token]) -> Option<AttackKind> {
    let is_fire = has(tokens, &[Term::Fire, Term::Fires, Term::Firing, Term::FiredOn, Term::InFire, Term::Shot]);
    match (is_fire, has(tokens, &[Term::Melee, Term::Fight, Term::FightBack])) {
        (true, false) => Some(AttackKind::Fire),
        (false, true) => Some(AttackKind::Melee),
        _ => None,
    }
}

/// Whether the words may change a number: they state an effect, or name a value that only a rule would.
pub fn changes_number(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.class == Class::Value) || states_effect(tokens)
}

/// Whether the words have a signed number, an operation or a number that changes a quantity, or a grant or a ban.
pub fn states_effect(tokens: &[Token]) -> bool {
    let has_amount = (0..tokens.len()).any(|at| is_amount(tokens, at));
    // "Against cavalry it is only 3."
    let ends_in_amount = tokens.len().checked_sub(1).is_some_and(|last| is_amount(tokens, last));
    let is_quantity = |token: &Token| {
        matches!(token.class, Class::Quantity | Class::Value)
            && (has_amount || !matches!(token.term, Term::Free | Term::Point))
    };
    let is_comparative = |token: &Token| matches!(token.term, Term::More | Term::Less);
    let has_operation = tokens.iter().any(|token| token.class == Class::Operation && !is_comparative(token))
        || tokens.windows(2).any(|pair| pair.iter().any(is_comparative) && pair.iter().any(is_quantity));

    has(tokens, &[Term::Plus, Term::Minus, Term::Reroll])
        || (tokens.iter().any(is_quantity) && (has_amount || has_operation))
        || (has_amount
            && (has_operation
                || has(tokens, &[Term::Need, Term::Roll, Term::Get, Term::BeHit, Term::More, Term::Less])))
        || (ends_in_amount && has(tokens, &[Term::Be]) && has(tokens, &[Term::Against, Term::Only, Term::Otherwise]))
        || (has(tokens, &[Term::Fight, Term::FightBack])
            && has(tokens, &[Term::Double, Term::Fraction, Term::Halve, Term::Triple]))
        || (0..tokens.len()).any(|at| is_face_of_die(tokens, at))
        || speaks_of_protection(tokens)
        || lifts_penalty(tokens)
        || grants_or_limits(tokens)
}

/// A number that is no year, counts no things and measures no distance.
fn is_amount(tokens: &[Token], at: usize) -> bool {
    let counts_things = |next| {
        matches!(
            next,
            Term::Open | Term::Unit | Term::Men | Term::Turn | Term::Brigade | Term::Terrain | Term::Move | Term::Of
        ) || matches!(next, Term::Enemy | Term::Friendly | Term::Infantry | Term::Cavalry | Term::Artillery)
    };
    let Token { class, number, .. } = tokens[at];
    class == Class::Number && number.over < 100 * number.under && {
        let (before, next) = (term(tokens, at.checked_sub(1)), term(tokens, Some(at + 1)));
        !(counts_things(next)
            || (matches!(before, Term::Within | Term::Over | Term::Under)
                && next == Term::Inch
                && !has(tokens, &[Term::Range])))
    }
}

/// "6s", "5+"
fn is_face_of_die(tokens: &[Token], at: usize) -> bool {
    match tokens[at].term {
        Term::Numbers => tokens[at].number.over <= 20,
        Term::OrMore => term(tokens, at.checked_sub(1)) == Term::Number && tokens[at].span.len() == 1,
        _ => false,
    }
}

/// "gets no cover", "the benefit of cover"
fn speaks_of_protection(tokens: &[Token]) -> bool {
    (has(tokens, &[Term::Cover, Term::Loss])
        && has(tokens, &[Term::Not, Term::Without, Term::Lost, Term::Nothing, Term::Against, Term::Get]))
        || tokens.iter().any(|token| token.term == Term::Cover && token.span.len() > "cover".len())
}

/// "never suffers the penalty"
fn lifts_penalty(tokens: &[Token]) -> bool {
    tokens.windows(3).any(|words| {
        matches!(words[0].term, Term::Suffer | Term::Ignore)
            && matches!(words[1].term, Term::The | Term::Any | Term::Not)
            && matches!(words[2].term, Term::Less | Term::Modifier)
    })
}

/// "For example, a line battalion rolls 5 dice" shows a rule at work, and adds none.
pub fn is_example(text: &str) -> bool {
    let opens_with = |start: &&str| text.get(..start.len()).is_some_and(|written| written.eq_ignore_ascii_case(start));
    ["for example", "for instance", "example:", "e.g."].iter().any(opens_with)
}

/// "has the steady rule", "can form square", "only 1 per army"
fn grants_or_limits(tokens: &[Token]) -> bool {
    let has_pair = |is_wanted: fn(&Token, &Token) -> bool| tokens.windows(2).any(|pair| is_wanted(&pair[0], &pair[1]));
    let names_rule = has_pair(|name, rule| name.term == Term::Open && rule.term == Term::Rule);
    (names_rule && has(tokens, &[Term::Have, Term::Get, Term::Gain, Term::Ignore, Term::Subtract, Term::CountAs]))
        || (has(tokens, &[Term::Can]) && has_pair(|form, state| form.term == Term::Form && state.class == Class::State))
        || (has(tokens, &[Term::Army])
            && has(tokens, &[Term::Number])
            && has(tokens, &[Term::Per, Term::Maximum, Term::Only, Term::Over, Term::UpTo]))
}

/// A battle cry ("Die hard!") or a piece of history, though it has a word of the game.
pub fn is_colour(tokens: &[Token], text: &str) -> bool {
    (text.ends_with('!') && !states_effect(tokens)) || is_history(tokens, text)
}

/// History is told in the past tense, and has no small numbers.
fn is_history(tokens: &[Token], text: &str) -> bool {
    let is_past = crate::source::text::words(text)
        .any(|word| matches!(word, "was" | "were" | "had" | "fought" | "served" | "lacked"));
    let is_rule_like = |token: &Token| {
        token.class == Class::Value
            || matches!(
                token.term,
                Term::Plus
                    | Term::Minus
                    | Term::Reroll
                    | Term::Halve
                    | Term::Double
                    | Term::Numbers
                    | Term::Rule
                    | Term::If
                    | Term::This
            )
            || (token.class == Class::Number && token.number.over < 20)
    };
    is_past && !tokens.iter().any(is_rule_like)
}
