//! An author's own name for the unit that has the rule: "Grognards get +1 Melee", "A battery of howitzers has …".

use std::borrow::Cow;
use std::ops::Range;

use super::names::Sought;
use super::prose;
use super::scope::Scope;
use crate::syntax::english::{Class, Term, Token};

pub fn is_category(token: &Token, scope: &Scope<'_>) -> bool {
    let category = || scope.names.find(Sought::Category, scope.source.slice(token.span).text);
    token.term == Term::Open && category().is_some_and(|name| name != *scope.item)
}

/// The sentence with "these men" for a subject that is no category, and "the enemy" for a "that unit" set against this one.
pub fn resolved<'t>(tokens: &'t [Token], scope: &Scope<'_>) -> Cow<'t, [Token]> {
    let mut tokens = Cow::from(tokens);
    if scope.is_option() || scope.is_card() {
        return tokens;
    }
    if let Some(name) = subject(&tokens, scope) {
        let span = tokens[name.start].span.to(tokens[name.end - 1].span);
        // "Guns get Fire 4" leaves out any other unit that has the rule.
        let is_guns = name.len() == 1 && scope.source.slice(span).text.eq_ignore_ascii_case("guns");
        let terms: &[_] = if is_guns {
            &[Term::This, Term::Men, Term::That, Term::Be, Term::Artillery]
        } else {
            &[Term::This, Term::Men]
        };
        tokens.to_mut().splice(name, terms.iter().map(|&term| Token::plain(term, span)));
    }
    // "… as long as they are not in line themselves"
    let is_reflexive = |word: &Token| word.class == Class::Empty && scope.source.slice(word.span).text == "themselves";
    let they = tokens
        .iter()
        .position(is_reflexive)
        .and_then(|at| tokens[..at].iter().rposition(|word| word.term == Term::They));
    if let Some(they) = they.filter(|&at| prose::has(&tokens[..at], &[Term::Against])) {
        let unit = [Term::This, Term::Men].map(|term| Token::plain(term, tokens[they].span));
        tokens.to_mut().splice(they..=they, unit);
    }
    let is_that =
        |word: &Token| word.term == Term::That && scope.source.slice(word.span).text.eq_ignore_ascii_case("that");
    if let Some(that) = tokens.windows(2).position(|pair| pair[1].term == Term::Unit && is_that(&pair[0]))
        && names_this_and_another(&tokens[..that])
    {
        tokens.to_mut()[that].term = Term::Enemy;
    }
    tokens
}

/// "When this unit fires at a unit in square", but not "If a unit has this rule".
fn names_this_and_another(words: &[Token]) -> bool {
    let has_pair = |first: &[Term], second: &[Term]| {
        words.windows(2).any(|pair| first.contains(&pair[0].term) && second.contains(&pair[1].term))
    };
    let names_this = has_pair(&[Term::This], &[Term::Unit, Term::Men, Term::Weapon, Term::Open]);
    let names_another = has_pair(&[Term::A, Term::Any], &[Term::Unit, Term::Infantry, Term::Cavalry, Term::Artillery])
        || prose::has(words, &[Term::Enemy, Term::Attacker, Term::Target]);
    names_this
        && names_another
        && !prose::has(words, &[Term::Friendly, Term::Support, Term::Supporting, Term::Supported, Term::Other])
}

fn subject(tokens: &[Token], scope: &Scope<'_>) -> Option<Range<usize>> {
    let applies_to = tokens.windows(2).position(|pair| pair[0].term == Term::Apply && pair[1].term == Term::To);
    let start = match applies_to {
        Some(apply) => apply + 2,
        None if matches!(tokens.first()?.term, Term::If | Term::Unless | Term::Against | Term::In) => {
            tokens.iter().position(|token| token.term == Term::Comma)? + 1
        }
        None => 0,
    };
    let is_name_word = |token: &&Token| {
        matches!(
            token.term,
            Term::The
                | Term::A
                | Term::Any
                | Term::Each
                | Term::Open
                | Term::Weapon
                | Term::Men
                | Term::Unit
                | Term::Brigade
                | Term::ApostropheS
                | Term::Of
                | Term::With
                | Term::Free
        ) || token.term == Term::From
            || is_arm(token)
    };
    let mut end = start + tokens[start..].iter().take_while(is_name_word).count();
    let name = Nickname { words: &tokens[start..end], scope };
    if tokens[end.max(1) - 1..].iter().take(3).map(|token| token.term).eq([Term::With, Term::This, Term::Rule]) {
        end += 2;
    }
    let rest = &tokens[end..];
    let verb = rest.iter().find(|token| token.class != Class::Empty)?;
    let is_subject = name.is_verb(verb) || (applies_to.is_some() && matches!(verb.term, Term::If | Term::Colon));
    (is_subject && name.is_own() && !name.is_set_against(verb, rest)).then_some(start..end)
}

fn is_arm(token: &Token) -> bool {
    matches!(token.term, Term::Infantry | Term::Cavalry | Term::Artillery)
}

struct Nickname<'n> {
    words: &'n [Token],
    scope: &'n Scope<'n>,
}

impl Nickname<'_> {
    fn text(&self, token: &Token) -> &str {
        self.scope.source.slice(token.span).text
    }

    /// "Picton's lads", "the Irish Brigade". The first word of a sentence has a capital anyway.
    fn is_proper(&self) -> bool {
        prose::has(self.words, &[Term::ApostropheS])
            || self.words.iter().skip(1).any(|word| self.text(word).starts_with(char::is_uppercase))
    }

    /// Whether the words name no category, known or unknown. "Camel units" is an unknown one.
    fn is_own(&self) -> bool {
        let Some(last) = self.words.iter().rfind(|word| word.term != Term::With) else { return false };
        let is_adverb =
            last.class == Class::Qualifier || ["ly", "ed"].iter().any(|ending| self.text(last).ends_with(ending));
        let ends_in_noun =
            matches!(last.term, Term::Open | Term::Weapon | Term::Men | Term::Unit | Term::Brigade) || is_arm(last);
        let is_kind_of_unit = prose::has(self.words, &[Term::From])
            || self.words.iter().any(is_arm)
            || self.words.windows(2).any(|pair| pair[0].term == Term::Open && pair[1].term == Term::Unit);
        let is_new =
            |word: &Token| word.term == Term::Weapon || (word.term == Term::Open && !is_category(word, self.scope));
        ends_in_noun && !is_adverb && (self.is_proper() || !is_kind_of_unit) && self.words.iter().any(is_new)
    }

    /// Whether a subject could stand before this word.
    fn is_verb(&self, next: &Token) -> bool {
        let is_operation = next.class == Class::Operation
            && !matches!(
                next.term,
                Term::Plus | Term::Minus | Term::More | Term::Less | Term::Fraction | Term::Maximum | Term::Minimum
            )
            && !self.text(next).ends_with("ed");
        is_operation
            || matches!(
                next.term,
                Term::Get
                    | Term::Have
                    | Term::Be
                    | Term::BeHit
                    | Term::Can
                    | Term::Must
                    | Term::Only
                    | Term::Not
                    | Term::Become
                    | Term::Benefit
            )
            || matches!(
                next.term,
                Term::Hit
                    | Term::Need
                    | Term::Roll
                    | Term::Suffer
                    | Term::Inflict
                    | Term::Give
                    | Term::Use
                    | Term::Move
                    | Term::Rally
                    | Term::Test
            )
            || matches!(
                next.term,
                Term::Fire
                    | Term::Fires
                    | Term::Firing
                    | Term::Fight
                    | Term::FightBack
                    | Term::Charge
                    | Term::Charging
                    | Term::Attack
            )
            || matches!(next.term, Term::Garrison | Term::That | Term::In)
    }

    /// "Cossacks are at -1 to hit it" names two units.
    fn is_set_against(&self, verb: &Token, rest: &[Token]) -> bool {
        let is_one = matches!(self.words[0].term, Term::A | Term::Any | Term::Each)
            || self.text(verb).split(' ').next().is_some_and(|word| word.ends_with('s'));
        let is_aimed_at_them = matches!(rest, [.., aim, last] if matches!(aim.term, Term::Against | Term::ToHit) && last.term == Term::Them);
        verb.term != Term::Give
            && (is_aimed_at_them
                || prose::has(rest, &[Term::This])
                || (!is_one && prose::has(rest, &[Term::It, Term::Its])))
    }
}
