//! The words of a condition that the grammar does not know: a category, a fact of the table top, or a guess.

use super::resolver::{Resolver, Topic, is};
use crate::diagnostic::{Code, Problem};
use crate::logic::Logic;
use crate::model::{Category, Condition, Fact, Party, Test};
use crate::reader::scope::{COLOUR, JUDGED};
use crate::reader::stop::{Meant, Stop, UNKNOWN};
use crate::source::{Name, Span};
use crate::syntax::english::{OpenWords, Subject, meant_word};
use crate::terms::{Arm, Role};
use crate::wording;

const DESCRIBES: &str = "only describes the unit";

impl Resolver<'_> {
    pub fn category(&self, words: &str, written: OpenWords, topic: Topic) -> Meant<Condition> {
        let party = topic.party;
        let mut name = Name::new(words);
        // In its own text an option's name adds nothing: "an elite cavalry unit" is cavalry that takes it.
        let own = self.scope.own_words();
        if party == Party::This && !self.scope.is_card() && !own.is_empty() && name.stems().starts_with(own) {
            name = Name::new(&wording::joined(words.split([' ', '-']).skip(own.len()), " "));
            if name.stems().is_empty() {
                return Ok(Logic::ALWAYS);
            }
        }
        let known = self.names.categories.knows(name.stems());
        let test = |name, known| Ok(is(party, Fact::Category(Category { name, known })));
        if known {
            // In "Militia get +1 Melee" the word may only be what the author calls any unit with the rule.
            let may_describe = party == Party::This
                && self.scope.is_rule()
                && !self.scope.is_army_wide
                && !topic.is_asked
                && Arm::named(name.key()).is_none();
            let is_condition =
                !may_describe || self.scope.pick(written.span, ["means only units of that kind", DESCRIBES]);
            return if is_condition { test(name, true) } else { Ok(Logic::ALWAYS) };
        }
        let slip = |stem: &String| self.names.categories.meant_word(stem).or(meant_word(stem));
        if self.scope.is_option() && party == Party::This {
            let help = name.stems().iter().find_map(slip).map_or(
                "Use infantry, cavalry or artillery, or a word from the name of a unit, rule or option.".to_owned(),
                |meant| format!("Did you mean {meant}?"),
            );
            let message = format!("No unit of this army is \"{name}\"");
            self.scope.warn(Problem::new(Code::UnknownCategory, written.span, message, help));
            return test(name, false);
        }
        self.check_spelling(written)?;
        let arm = name.stems().last().and_then(|last| Arm::named(last));
        let is_short = name.stems().len() <= 2;
        if written.subject == Subject::TableTop && name.stems().len() == 1 && topic.is_asked {
            return test(name, false);
        }
        // The enemy's sheet may have such troops.
        let are_troops =
            party == Party::Opponent && is_short && (arm.is_some() || words.ends_with('s') || words.ends_with("men"));
        let is_condition = are_troops || topic.is_asked;
        let readings = if is_condition { [JUDGED, DESCRIBES] } else { [DESCRIBES, JUDGED] };
        if self.scope.guess(written.span, readings) == is_condition {
            return if is_short { test(name, false) } else { Ok(self.judged_of(party, name.as_str())) };
        }
        arm.map_or(Ok(Logic::ALWAYS), |arm| test(Name::new(arm.name()), true))
    }

    /// A slip in a word of the game is for the author to confirm, not for the players to judge.
    fn check_spelling(&self, written: OpenWords) -> Meant<()> {
        written.slip.map_or(Ok(()), |slip| Err(Stop::at(slip, "this looks like a slip of the keys")))
    }

    /// `judged` is sure only if the words speak of the table top.
    pub fn open(&self, written: OpenWords, judged: Condition) -> Meant<Condition> {
        self.check_spelling(written)?;
        match written.subject {
            Subject::TableTop => Ok(judged),
            Subject::Unknown if written.must_stay => {
                self.scope.assume(written.span, JUDGED);
                Ok(judged)
            }
            Subject::Unknown => {
                Ok(if self.scope.guess(written.span, [JUDGED, COLOUR]) { judged } else { Logic::ALWAYS })
            }
            Subject::Game => Err(Stop::at(written.span, UNKNOWN)),
        }
    }

    pub fn judged(&self, span: Span) -> Condition {
        Logic::Is(Test::Judged(self.scope.text(span)))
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

    pub fn description(&self, written: OpenWords) -> Meant<Condition> {
        match written.subject {
            _ if written.must_stay => self.place(Party::This, written),
            Subject::Unknown if self.scope.guess(written.span, [DESCRIBES, JUDGED]) => Ok(Logic::ALWAYS),
            Subject::Unknown => Ok(self.judged_of(Party::This, &self.scope.text(written.span))),
            _ => self.place(Party::This, written),
        }
    }

    pub fn place(&self, party: Party, written: OpenWords) -> Meant<Condition> {
        self.open(written, self.judged_of(party, &self.scope.text(written.span)))
    }
}
