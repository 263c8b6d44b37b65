//! A sentence's text to its terms. Each keeps the span of the words that it stands for.

use super::scanner::{self, Atom};
use super::term::Term;
use super::token::{Class, Token};
use super::vocabulary::{Sense, VOCABULARY};
use crate::source::{Slice, Span};

const MOST_NAME_WORDS: usize = 6;

/// `is_name` knows the sheet's rules and options, so that "First Fire" can be one open word.
pub fn tokens(pieces: &[Slice<'_>], is_name: &dyn Fn(Span) -> bool) -> Vec<Token> {
    let (atoms, vocabulary) = (atoms(pieces), &*VOCABULARY);
    let is_rule_word = |atom: &Atom| atom.word.is_some() && vocabulary.rule_words.contains(&atom.word);
    let last_rule_word = atoms.iter().rposition(is_rule_word);
    let (mut tokens, mut at) = (Vec::with_capacity(atoms.len() + 2), 0);
    while at < atoms.len() {
        let span = |count: usize| Span::new(atoms[at].token.span.start, atoms[at + count - 1].token.span.end);
        let known = vocabulary.longest(atoms[at..].iter().map(|atom| atom.word));
        let known_words = known.map_or(1, |(_, count)| count);
        let is_rule = |count: usize| atoms.get(at + count).is_some_and(is_rule_word);
        let could_be_name = |&count: &usize| {
            let is_title = count > known_words && atoms[at].is_capital && atoms[at + count - 1].is_capital;
            (is_title || is_rule(count)) && is_name(span(count))
        };
        let longest = MOST_NAME_WORDS.min(atoms.len() - at);
        let may_start_name = at > 0 && (atoms[at].is_capital || last_rule_word.is_some_and(|last| at < last));
        let name = may_start_name.then(|| (1..=longest).rev().find(could_be_name)).flatten();
        at += push(&atoms[at..], name, known, &mut tokens);
    }
    settle_by_context(&mut tokens);
    tokens
}

/// The terms of an army's limit. `is_name` knows the sheet's units and leaders too, so that "General of Brigade" is one word.
pub fn limit_tokens(pieces: &[Slice<'_>], is_name: &dyn Fn(Span) -> bool) -> Vec<Token> {
    let (atoms, mut tokens, mut at) = (atoms(pieces), Vec::new(), 0);
    let is_word = |atom: &Atom| matches!(atom.token.term, Term::Open | Term::Number | Term::Weapon);
    while at < atoms.len() {
        let rest = &atoms[at..];
        let words = || rest.iter().map(|atom| atom.word);
        let known = VOCABULARY.longest_in_limit(words()).or_else(|| VOCABULARY.longest(words()));
        let is_named = |&count: &usize| {
            is_word(&rest[0]) && is_word(&rest[count - 1]) && is_name(rest[0].token.span.to(rest[count - 1].token.span))
        };
        let shortest = known.map_or(2, |(_, count)| count.max(2));
        let name = (shortest..=rest.len().min(2 * MOST_NAME_WORDS)).rev().find(is_named);
        at += push(rest, name, known, &mut tokens);
    }
    tokens.retain(|token| !matches!(token.term, Term::Filler | Term::Do));
    join_thousands(&mut tokens);
    tokens
}

/// Less the full stop.
fn atoms(pieces: &[Slice<'_>]) -> Vec<Atom> {
    let mut atoms = scanner::atoms(pieces);
    while atoms.last().is_some_and(|last| last.token.term == Term::Stop) {
        atoms.pop();
    }
    atoms
}

/// Adds the tokens of the name, the known form or the lone atom that `atoms` start with. Returns how many that took.
#[inline]
fn push(atoms: &[Atom], name: Option<usize>, known: Option<(&[Sense], usize)>, tokens: &mut Vec<Token>) -> usize {
    let count = name.or(known.map(|(_, count)| count)).unwrap_or(1);
    let span = Span::new(atoms[0].token.span.start, atoms[count - 1].token.span.end);
    match (name, known) {
        (Some(_), _) => tokens.push(Token::open(span)),
        (None, Some((senses, _))) => {
            tokens.extend(senses.iter().map(|&Sense { term, class, number }| Token { term, class, number, span }));
        }
        (None, None) => tokens.push(atoms[0].token),
    }
    count
}

/// "1,000" is one number.
fn join_thousands(tokens: &mut Vec<Token>) {
    let is_cut = |run: &[Token]| {
        run.iter().map(|token| token.term).eq([Term::Number, Term::Comma, Term::Number])
            && run[2].span == Span::new(run[0].span.end + 1, run[0].span.end + 4)
    };
    if let Some(at) = tokens.windows(3).position(is_cut) {
        tokens[at].number.over = tokens[at].number.over * 1000 + tokens[at + 2].number.over;
        tokens[at].span = tokens[at].span.to(tokens[at + 2].span);
        tokens.drain(at + 1..at + 3);
    }
}

/// The tokens that one known word would give in this place.
pub fn senses_of(word: &str, span: Span) -> impl Iterator<Item = Token> {
    let senses = VOCABULARY.longest([VOCABULARY.id(word), None].into_iter()).map_or(&[][..], |(senses, _)| senses);
    senses.iter().map(move |&Sense { term, class, number }| Token { term, class, number, span })
}

/// The terms that only the words after them can settle.
fn settle_by_context(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        let next = |ahead: usize| tokens.get(at + ahead).map_or(Term::End, |token| token.term);
        let term = match tokens[at].term {
            // "Tomahawks - 2 extra dice", "Case - 3 dice instead of 1": a minus would make no sense there.
            Term::MinusOrDash
                if matches!(next(2), Term::More | Term::Less) || (2..5).any(|ahead| next(ahead) == Term::InsteadOf) =>
            {
                Term::Colon
            }
            // "Although it has no Fire value, …", but not "But in square, …"
            Term::But if at == 0 && tokens[at].span.len() > "yet".len() => Term::Although,
            // "does 1 extra loss", where "does not" adds nothing.
            Term::Do
                if matches!(next(1), Term::Number | Term::Plus | Term::A | Term::Double)
                    && (2..5).any(|ahead| next(ahead) == Term::Loss) =>
            {
                Term::Inflict
            }
            // "Both" and "either" only announce an "and" or an "or". Before a noun, they count it.
            Term::Both
                if matches!(next(1), Term::Open | Term::Unit | Term::Men | Term::Flank | Term::Army)
                    && !tokens[at..].iter().any(|later| matches!(later.term, Term::And | Term::Or)) =>
            {
                tokens[at] = Token::open(tokens[at].span);
                continue;
            }
            // "must to reroll", "is to be ignored"
            Term::To
                if at > 0
                    && matches!((tokens[at - 1].term, next(1)), (Term::Can | Term::Must, _) | (Term::Be, Term::Be)) =>
            {
                tokens[at].class = Class::Empty;
                continue;
            }
            // "Ten +1", "-1 Ten"
            Term::Number
                if tokens[at].number.over == 10
                    && tokens[at].span.len() == "ten".len()
                    && (matches!(next(1), Term::Plus | Term::Minus | Term::Number)
                        || (at > 0 && tokens[at - 1].term == Term::Number)) =>
            {
                tokens[at] = Token { class: Class::Value, ..Token::plain(Term::Tenacity, tokens[at].span) };
                continue;
            }
            _ => continue,
        };
        tokens[at] = Token::plain(term, tokens[at].span);
    }
}
