//! A sentence's characters to words, numbers and marks.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;

use super::term::Term;
use super::token::{Class, Ratio, Token};
use super::vocabulary::{VOCABULARY, WordId};
use crate::source::{Slice, text};

/// Numbers stop growing here, far above any that is accepted.
const HUGE: i64 = 1_000_000_000;

/// A word, or a token that needs no looking up.
#[derive(Clone, Copy)]
pub struct Atom {
    pub word: Option<WordId>,
    pub token: Token,
    pub is_capital: bool,
}

pub fn atoms(pieces: &[Slice<'_>]) -> Vec<Atom> {
    let length: usize = pieces.iter().map(|piece| piece.text.len()).sum();
    let mut scanner = Scanner { atoms: Vec::with_capacity(length / 3), in_quotes: false };
    pieces.iter().for_each(|piece| scanner.scan(*piece));
    scanner.atoms
}

fn value(digits: &str) -> i64 {
    digits.bytes().filter(u8::is_ascii_digit).fold(0, |sum, digit| (sum * 10 + i64::from(digit - b'0')).min(HUGE))
}

fn digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

/// The word that `rest` starts with, as it is written and folded.
fn first_word(rest: Slice<'_>) -> (Slice<'_>, Cow<'_, str>) {
    let small = text::run_end(rest.text, 0, b'a'..=b'z');
    let is_in_word = |at: usize, c: char| {
        let is_inner_apostrophe =
            || text::is_apostrophe(c) && rest.text[at + c.len_utf8()..].starts_with(char::is_alphabetic);
        c != ' ' && (c.is_alphanumeric() || is_inner_apostrophe() || text::is_invisible(c) || is_combining_mark(c))
    };
    let mut others = rest.text[small..].char_indices().map(|(at, c)| (small + at, c));
    let word = rest.before(others.find(|&(at, c)| !is_in_word(at, c)).map_or(rest.text.len(), |(end, _)| end));
    (word, if word.text.len() == small { word.text.into() } else { text::fold(word.text).into() })
}

/// The bytes of the "-pdr" that follows a number, or 0.
fn calibre_length(after_number: &str) -> usize {
    let word = after_number.trim_start_matches(['-', ' ']);
    let letters = word.bytes().take_while(u8::is_ascii_alphabetic).count();
    let is_calibre = matches!(&word[..letters], "pdr" | "pdrs" | "pounder" | "pounders");
    if is_calibre { after_number.len() - word.len() + letters } else { 0 }
}

struct Scanner {
    atoms: Vec<Atom>,
    in_quotes: bool,
}

impl Scanner {
    fn scan(&mut self, piece: Slice<'_>) {
        let mut rest = piece;
        while let Some(first) = rest.text.chars().next() {
            let taken = match first {
                ' ' => 1,
                'a'..='z' | 'A'..='Z' => self.word(rest),
                _ if text::is_space(first) || text::is_invisible(first) => first.len_utf8(),
                '0'..='9' => self.number(rest),
                _ if first.is_alphabetic() => self.word(rest),
                _ => self.mark(rest, first),
            };
            rest = rest.after(taken);
        }
    }

    fn push(&mut self, term: Term, class: Class, number: Ratio, at: Slice<'_>) -> usize {
        let word = match term {
            Term::Comma | Term::Stop | Term::Colon | Term::RightBracket => VOCABULARY.clause_end,
            Term::ApostropheS => VOCABULARY.id("'s"),
            Term::With => VOCABULARY.id("with"),
            _ => None,
        };
        self.atoms.push(Atom { word, token: Token { term, class, number, span: at.span() }, is_capital: false });
        at.text.len()
    }

    fn plain(&mut self, term: Term, at: Slice<'_>) -> usize {
        self.push(term, Class::Plain, Ratio::default(), at)
    }

    /// The token that ends exactly where `at` starts.
    fn touching(&self, at: Slice<'_>) -> Option<Term> {
        self.atoms.last().filter(|last| last.token.span.end == at.start).map(|last| last.token.term)
    }

    fn last_term(&self) -> Term {
        self.atoms.last().map_or(Term::End, |last| last.token.term)
    }

    fn number(&mut self, rest: Slice<'_>) -> usize {
        let whole = digits(rest.text);
        let after = &rest.text[whole.len()..];
        let second = after.get(1..).map(digits).unwrap_or_default();
        let letters = after.trim_start_matches(text::is_apostrophe);
        let suffix = &letters[..letters.find(|c: char| !c.is_alphanumeric()).unwrap_or(letters.len())];
        let (both, over) = (whole.len() + 1 + second.len(), value(whole));
        let calibre = calibre_length(after);
        match after.chars().next() {
            Some('.') if (1..=2).contains(&second.len()) => {
                let under = 10_i64.pow(second.len() as u32);
                self.push(
                    Term::Number,
                    Class::Number,
                    Ratio { over: over * under + value(second), under },
                    rest.before(both),
                )
            }
            Some('/') if value(second) > over => {
                self.push(Term::Fraction, Class::Operation, Ratio { over, under: value(second) }, rest.before(both))
            }
            Some('%') => {
                self.push(Term::Fraction, Class::Operation, Ratio { over, under: 100 }, rest.before(whole.len() + 1))
            }
            _ if suffix.eq_ignore_ascii_case("s") => {
                let plural = rest.before(rest.text.len() - letters.len() + 1);
                self.push(Term::Numbers, Class::Number, Ratio { over, under: 1 }, plural)
            }
            // "12-pdrs" are no amount.
            _ if calibre > 0 => self.plain(Term::Weapon, rest.before(whole.len() + calibre)),
            _ if matches!(suffix, "st" | "nd" | "rd" | "th" | "e" | "er") && letters.len() == after.len() => {
                self.push(Term::Open, Class::Open, Ratio::default(), rest.before(whole.len() + suffix.len()))
            }
            _ => self.push(Term::Number, Class::Number, Ratio { over, under: 1 }, rest.before(whole.len())),
        }
    }

    fn word(&mut self, rest: Slice<'_>) -> usize {
        let (word, folded) = first_word(rest);
        let is_folded = matches!(folded, Cow::Borrowed(_));
        let id = VOCABULARY.id_at_start(if is_folded { rest.text } else { &folded }, folded.len());
        if (id.is_none() || folded.len() <= 2)
            && let Some(taken) = self.shorthand(rest, word, &folded, id)
        {
            return taken;
        }
        let is_capital = !is_folded && word.text.starts_with(char::is_uppercase);
        self.atoms.push(Atom { word: id, token: Token::open(word.span()), is_capital });
        // The full stop of "vs." and "max." ends nothing.
        let has_stop = rest.text.as_bytes().get(word.text.len()) == Some(&b'.');
        word.text.len()
            + usize::from(has_stop && matches!(&*folded, "vs" | "v" | "max" | "min" | "cav" | "inf" | "mel"))
    }

    /// What only looks like a word: "D6", "x2", "12in", "w/", "i.e.", "unit's".
    fn shorthand(&mut self, rest: Slice<'_>, word: Slice<'_>, folded: &str, id: Option<WordId>) -> Option<usize> {
        let after = &rest.text[word.text.len()..];
        let ends_length = || {
            let next = after.trim_start_matches(text::is_space);
            next.is_empty() || [".", ",", ";", ")", "or ", "of "].iter().any(|end| next.starts_with(end))
        };
        let is_number = |tail: &[u8]| !tail.is_empty() && tail.iter().all(u8::is_ascii_digit) && word.text.is_ascii();
        Some(match folded.as_bytes() {
            b"i" if rest.text.starts_with("i.e.") => self.plain(Term::ThatIs, rest.before("i.e.".len())),
            b"in" if self.last_term() == Term::Number && (self.touching(word).is_some() || ends_length()) => {
                self.plain(Term::Inch, word)
            }
            b"w" if after.starts_with('/') => self.plain(Term::With, rest.before(word.text.len() + 1)),
            [b'd', sides @ ..] if is_number(sides) => {
                self.push(Term::Die, Class::Quantity, Ratio { over: value(folded), under: 1 }, word)
            }
            [b'x', times @ ..] if is_number(times) => {
                self.push(Term::Multiply, Class::Operation, Ratio::default(), word.before(1))
            }
            [stem @ .., b'\'', b's'] if id.is_none() && !stem.ends_with(b"'s") => {
                let at = word.text.rfind(text::is_apostrophe)?;
                self.word(word.before(at));
                at + self.plain(Term::ApostropheS, word.after(at))
            }
            _ => return None,
        })
    }

    fn mark(&mut self, rest: Slice<'_>, mark: char) -> usize {
        let (at, after) = (rest.before(mark.len_utf8()), &rest.text[mark.len_utf8()..]);
        let touching = self.touching(at);
        let after_number = matches!(touching, Some(Term::Number | Term::Numbers));
        let fraction =
            |scanner: &mut Self, over, under| scanner.push(Term::Fraction, Class::Operation, Ratio { over, under }, at);
        match mark {
            '+' if after_number => self.plain(Term::OrMore, at),
            '+' if after.trim_start().starts_with(|c: char| c.is_ascii_digit()) => self.sign(Term::Plus, at),
            '+' if touching == Some(Term::Inch) => self.plain(Term::OrMore, at),
            '+' | '&' => self.plain(Term::And, at),
            _ if text::is_dash(mark) => self.dash(at, after),
            _ if text::is_quote(mark) && self.last_term() == Term::Number && !self.in_quotes => {
                self.plain(Term::Inch, at)
            }
            _ if text::is_quote(mark) => {
                self.in_quotes = !self.in_quotes && touching != Some(Term::Inch);
                at.text.len()
            }
            _ if text::is_apostrophe(mark) => self.apostrophe(at, rest),
            '*' | '_' => at.text.len(),
            ',' => self.plain(Term::Comma, at),
            ';' | '.' | '!' => self.plain(Term::Stop, at),
            ':' => self.plain(Term::Colon, at),
            '(' | '[' => self.plain(Term::LeftBracket, at),
            ')' | ']' => self.plain(Term::RightBracket, at),
            '/' => self.plain(Term::Or, at),
            '=' => self.plain(Term::Become, at),
            '@' => self.plain(Term::At, at),
            '<' => self.plain(Term::Under, at),
            '>' => self.plain(Term::Over, at),
            '≤' => self.plain(Term::UpTo, at),
            '≥' => self.plain(Term::AtLeast, at),
            '×' => self.sign(Term::Multiply, at),
            '½' => fraction(self, 1, 2),
            '¼' => fraction(self, 1, 4),
            '¾' => fraction(self, 3, 4),
            _ => self.plain(Term::Symbol, at),
        }
    }

    fn sign(&mut self, term: Term, at: Slice<'_>) -> usize {
        self.push(term, Class::Operation, Ratio::default(), at)
    }

    /// A minus, the middle of "2-5", a hyphen, or a pause.
    fn dash(&mut self, at: Slice<'_>, after: &str) -> usize {
        let is_short = at.text != "—";
        let [before_digit, before_number] = [after, after.trim_start()].map(|next| !digits(next).is_empty());
        match self.touching(at) {
            Some(Term::Number) if before_digit => self.plain(Term::Through, at),
            _ if before_digit && is_short => self.sign(Term::Minus, at),
            Some(_) if is_short && !after.starts_with(text::is_space) => at.text.len(),
            None if before_number && self.last_term() == Term::Number => self.plain(Term::Through, at),
            // "- 1 to hit" could be a dash or a minus, and the sign matters too much to guess.
            _ if before_number && self.last_term() != Term::OrMore => self.sign(Term::MinusOrDash, at),
            _ => self.plain(Term::Colon, at),
        }
    }

    /// Half of an inch mark, the end of "lancers'", or a quote. `rest` starts with it.
    fn apostrophe(&mut self, at: Slice<'_>, rest: Slice<'_>) -> usize {
        let touching = self.touching(at);
        match rest.text[at.text.len()..].chars().next().filter(|&next| text::is_apostrophe(next)) {
            Some(second) if matches!(touching, Some(Term::Number | Term::Numbers)) => {
                self.plain(Term::Inch, rest.before(at.text.len() + second.len_utf8()))
            }
            _ if touching == Some(Term::Open) && !self.in_quotes => self.plain(Term::ApostropheS, at),
            _ => {
                self.in_quotes = touching.is_none();
                at.text.len()
            }
        }
    }
}
