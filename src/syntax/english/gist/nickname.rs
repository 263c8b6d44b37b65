//! A subject that is no category: "Grognards get +1 Melee", "A battery of howitzers has …".

use std::ops::Range;

use super::words::Words;
use crate::source::Span;
use crate::syntax::english::lex::{Class, Term, Token};

impl<'w> Words<'w> {
    /// The words with a plain name for each unit. `is_own` is asked whether a nickname that could be the enemy's is this unit's.
    pub fn with_units_named(self, is_own: impl FnOnce(Span) -> bool) -> Words<'w> {
        use Term::{Artillery, Be, Enemy, Men, That, This};
        let mut words = self;
        if let Some(name) = words.nickname() {
            let nickname = words.part(name.clone());
            let span = nickname.span();
            // "Guns get Fire 4" leaves out any other unit that has the rule.
            let is_guns = words.source.slice(span).text.eq_ignore_ascii_case("guns");
            let terms: &[_] = match (nickname.is_plainly_own(&words.part(name.end..)) || is_own(span), is_guns) {
                (true, true) => &[This, Men, That, Be, Artillery],
                (true, false) => &[This, Men],
                (false, true) => &[Enemy, Artillery],
                (false, false) => &[Enemy, Men],
            };
            words.tokens.to_mut().splice(name, terms.iter().map(|&term| Token::plain(term, span)));
        }
        // "… as long as they are not in line themselves"
        let reflexive =
            words.tokens.iter().position(|word| word.class == Class::Empty && words.text(word) == "themselves");
        let they = reflexive.and_then(|at| words.tokens[..at].iter().rposition(|word| word.term == Term::They));
        if let Some(they) = they.filter(|&at| words.part(..at).has(&[Term::Against])) {
            let unit = [This, Men].map(|term| Token::plain(term, words.tokens[they].span));
            words.tokens.to_mut().splice(they..=they, unit);
        }
        let is_that_unit = |pair: &[Token]| {
            pair[0].term == That && pair[1].term == Term::Unit && words.text(&pair[0]).eq_ignore_ascii_case("that")
        };
        if let Some(that) = words.tokens.windows(2).position(is_that_unit)
            && words.part(..that).names_this_and_another()
        {
            words.tokens.to_mut()[that].term = Enemy;
        }
        words
    }

    /// Troops that are given a bonus are the author's own. "The French" may be anyone's, and so may troops that are hampered.
    fn is_plainly_own(&self, rest: &Words<'_>) -> bool {
        use Term::{Fraction, Halve, Less, Minus, MinusOrDash, Must, Need, Not, Only, Reduce, Subtract};
        let effect = rest.part(..rest.position(&[Term::If, Term::Unless]).unwrap_or(rest.tokens.len()));
        let is_hampered =
            effect.has(&[Minus, MinusOrDash, Subtract, Reduce, Halve, Fraction, Less, Only, Not, Need, Must]);
        let is_nation = matches!(&*self.tokens, [the, name] if the.term == Term::The && self.is_capital(name));
        let is_of_attack =
            effect.has_class(&[Class::Value]) || effect.has(&[Term::Fire, Term::Melee, Term::Hit, Term::Reroll]);
        !self.has(&[Term::Any]) && (self.has(&[Term::Weapon]) || !is_of_attack || !(is_hampered || is_nation))
    }

    /// "When this unit fires at a unit in square", but not "If a unit has this rule".
    fn names_this_and_another(&self) -> bool {
        use Term::{Artillery, Cavalry, Friendly, Infantry, Other, Support, Supported, Supporting, Unit};
        self.has_pair(&[Term::This], &[Unit, Term::Men, Term::Weapon, Term::Open])
            && (self.has_pair(&[Term::A, Term::Any], &[Unit, Infantry, Cavalry, Artillery])
                || self.has(&[Term::Enemy, Term::Attacker, Term::Target]))
            && !self.has(&[Friendly, Support, Supporting, Supported, Other])
    }

    fn nickname(&self) -> Option<Range<usize>> {
        use Term::{A, Any, ApostropheS, Brigade, Each, Free, From, Men, Of, Open, The, Unit, Weapon, With};
        let applies_to =
            self.tokens.windows(2).position(|pair| pair[0].term == Term::Apply && pair[1].term == Term::To);
        let start = match applies_to {
            Some(apply) => apply + 2,
            None if matches!(self.term(0), Term::If | Term::Unless | Term::Against | Term::In) => {
                self.position(&[Term::Comma])? + 1
            }
            None => 0,
        };
        let is_name_word = |token: &&Token| {
            token.term.arm().is_some()
                || matches!(token.term, The | A | Any | Each | Open | Weapon | Men | Unit | Brigade)
                || matches!(token.term, ApostropheS | Of | With | Free | From)
        };
        let mut end = start + self.tokens[start..].iter().take_while(is_name_word).count();
        let name = self.part(start..end);
        if [self.term(end.wrapping_sub(1)), self.term(end), self.term(end + 1)] == [With, Term::This, Term::Rule] {
            end += 2;
        }
        let rest = self.part(end..);
        let verb = rest.tokens.iter().find(|token| token.class != Class::Empty)?;
        let is_subject = self.is_verb(verb) || (applies_to.is_some() && matches!(verb.term, Term::If | Term::Colon));
        (is_subject && name.is_no_category() && !name.is_set_against(verb, &rest)).then_some(start..end)
    }

    /// Whether the words name no category, known or unknown. "Camel units" is an unknown one.
    fn is_no_category(&self) -> bool {
        let Some(last) = self.tokens.iter().rfind(|word| word.term != Term::With) else { return false };
        let is_adverb = last.class == Class::Scene || ["ly", "ed"].iter().any(|end| self.text(last).ends_with(end));
        let ends_in_noun = last.term.arm().is_some()
            || matches!(last.term, Term::Open | Term::Weapon | Term::Men | Term::Unit | Term::Brigade);
        // "Picton's lads", "the Irish Brigade". The first word of a sentence has a capital anyway.
        let is_proper = self.has(&[Term::ApostropheS])
            || self.tokens.iter().skip(1).any(|word| self.text(word).starts_with(char::is_uppercase));
        let is_kind_of_unit = self.has(&[Term::From, Term::Infantry, Term::Cavalry, Term::Artillery])
            || self.has_pair(&[Term::Open], &[Term::Unit]);
        let is_new = |word: &Token| word.term == Term::Weapon || (word.term == Term::Open && !self.is_category(word));
        ends_in_noun && !is_adverb && (is_proper || !is_kind_of_unit) && self.tokens.iter().any(is_new)
    }

    /// Whether a subject could stand before this word.
    fn is_verb(&self, next: &Token) -> bool {
        use Term::*;
        let is_operation = next.class == Class::Operation
            && !matches!(next.term, Plus | Minus | More | Less | Fraction | Maximum | Minimum)
            && !self.text(next).ends_with("ed");
        is_operation
            || matches!(next.term, Get | Have | Be | BeHit | Can | Must | Only | Not | Become | Benefit)
            || matches!(next.term, Hit | Need | Roll | Suffer | Inflict | Give | Use | Move | Rally | Test)
            || matches!(next.term, Fire | Fires | Firing | Fight | FightBack | Charge | Charging | Attack)
            || matches!(next.term, Garrison | That | In | Rout)
    }

    /// "Cossacks are at -1 to hit it" names two units.
    fn is_set_against(&self, verb: &Token, rest: &Words<'_>) -> bool {
        let is_one = matches!(self.term(0), Term::A | Term::Any | Term::Each)
            || self.text(verb).split(' ').next().is_some_and(|word| word.ends_with('s'));
        let is_aimed_at_them = matches!(
            *rest.tokens,
            [.., Token { term: Term::Against | Term::ToHit, .. }, Token { term: Term::Them, .. }]
        ) || rest.has_pair(&[Term::At], &[Term::Them]);
        is_aimed_at_them
            || (verb.term != Term::Give && (rest.has(&[Term::This]) || (!is_one && rest.has(&[Term::It, Term::Its]))))
    }
}
