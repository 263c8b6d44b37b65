//! A sentence's text to its terms. Each keeps the span of the words that it stands for.

use super::scanner::{self, Atom};
use super::term::Term;
use super::token::{Class, Token};
use super::vocabulary::{Sense, VOCABULARY};
use crate::source::{Slice, Span};

const MOST_NAME_WORDS: usize = 6;

/// `is_name` knows the sheet's rules and options, so that "First Fire" can be one open word.
pub fn tokens(pieces: &[Slice<'_>], is_name: &dyn Fn(Span) -> bool) -> Vec<Token> {
    let mut atoms = scanner::atoms(pieces);
    while atoms.last().is_some_and(|last| last.token.term == Term::Stop) {
        atoms.pop();
    }

    let vocabulary = &*VOCABULARY;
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
        match (name, known) {
            (Some(count), _) => tokens.push(Token::open(span(count))),
            (None, Some((senses, count))) => {
                for &Sense { term, class, number } in senses {
                    tokens.push(Token { term, class, number, span: span(count) });
                }
            }
            (None, None) => tokens.push(atoms[at].token),
        }
        at += name.unwrap_or(known_words);
    }
    settle_by_context(&mut tokens);
    tokens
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
