//! The words of a condition that the grammar does not know: a category, something for the players to judge, or a slip.

use super::condition::Resolver;
use super::names::Sought;
use super::predicate::is;
use super::{Meant, Stop};
use crate::diagnostic::{Code, Problem};
use crate::logic::Logic;
use crate::model::{Category, Condition, Fact, Party, Test};
use crate::source::{Name, Span};
use crate::syntax::english::{self, Term, meant_word};
use crate::terms::Role;
use crate::wording;

const MISSPELT: &str = "this looks like a slip of the keys";

impl Resolver<'_> {
    pub fn category(&self, words: &str, span: Span, party: Party) -> Meant<Condition> {
        let mut name = Name::new(words);
        // In its own text an option's name adds nothing: "an elite cavalry unit" is cavalry that takes it.
        let own = self.scope.own_words();
        if party == Party::This && !self.scope.is_card() && !own.is_empty() && name.stems().starts_with(own) {
            name = Name::new(&wording::joined(words.split([' ', '-']).skip(own.len()), " "));
            if name.stems().is_empty() {
                return Ok(Logic::ALWAYS);
            }
        }
        let names = self.scope.names;
        let known = names.has(Sought::Category, name.as_str());
        if !known && self.scope.is_option() && party == Party::This {
            let meant = name
                .stems()
                .iter()
                .find_map(|stem| names.find(Sought::Slip, stem).or(meant_word(stem, true).map(Name::new)));
            let help = meant.map_or(
                "Use infantry, cavalry or artillery, or a word from the name of a unit, rule or option.".to_owned(),
                |meant| format!("Did you mean {meant}?"),
            );
            let message = format!("No unit of this army is \"{name}\"");
            self.scope.notes.borrow_mut().push(Problem::new(Code::UnknownCategory, span, message, help));
        } else if !known {
            self.check_spelling(span)?;
            if name.stems().iter().any(|stem| names.has(Sought::Slip, stem)) {
                return Err(Stop::at(span, MISSPELT));
            }
        }
        Ok(is(party, Fact::Category(Category { name, known })))
    }

    fn check_spelling(&self, span: Span) -> Meant<()> {
        let words = self
            .scope
            .source
            .slice(span)
            .words()
            .map(|word| word.part(word.text.trim_matches(|c: char| !c.is_alphabetic())));
        let tokens = english::tokens(&words.collect::<Vec<_>>(), &|_| false);
        let open =
            tokens.iter().filter(|token| token.term == Term::Open).map(|token| self.scope.source.slice(token.span));
        open.into_iter()
            .find(|word| meant_word(word.text, true).is_some())
            .map_or(Ok(()), |word| Err(Stop::at(word.span(), MISSPELT)))
    }

    pub fn judged(&self, span: Span) -> Meant<Condition> {
        self.check_spelling(span)?;
        Ok(Logic::Is(Test::Judged(self.scope.text(span))))
    }

    /// "on a hill", said of a unit.
    pub fn judged_of(&self, party: Party, words: &str) -> Condition {
        let who = match (party, self.setting.role) {
            (Party::Opponent, Some(Role::Attacker)) => "its target is",
            (Party::Opponent, Some(Role::Target)) => "its attacker is",
            (Party::Opponent, None) => "its opponent is",
            (Party::Friend | Party::Supporter, _) => "they are",
            _ => "this unit is",
        };
        let mut letters = words.chars();
        Logic::Is(Test::Judged(format!("{who} {}{}", letters.next().unwrap_or(' ').to_lowercase(), letters.as_str())))
    }

    pub fn place(&self, party: Party, span: Span) -> Meant<Condition> {
        self.check_spelling(span)?;
        Ok(self.judged_of(party, &self.scope.text(span)))
    }
}
