//! Claims to conditions: settles which unit each is about.

use super::resolver::{MIXED, Resolver, Setting, Topic, is};
use crate::logic::Logic;
use crate::model::{Category, Condition, Fact, Party, Test};
use crate::reader::effects;
use crate::reader::resolve::who::intrinsic;
use crate::reader::stop::{Meant, Stop};
use crate::source::{Span, text};
use crate::syntax::english::{Act, Claim, Claims, Deed, Head, Predicate, Says, UnitPhrase};
use crate::terms::{Role, State};

/// "at least one friendly unit is supporting it"
fn is_support_from_any_friend(subjects: &Logic<UnitPhrase>, says: &Says) -> bool {
    let is_any_friend = |unit: &UnitPhrase| {
        matches!(unit.head, Head::Friend | Head::Unsided)
            && !unit.facts.has_tests()
            && unit.count.is_none_or(|count| count == 1)
    };
    let supports_this = |act: &Act| {
        act.deed == Deed::Support
            && act.manner.iter().all(|manner| manner.mentions_only(|said| matches!(said, Predicate::Kind(_))))
            && act.other.as_ref().is_some_and(|unit| unit.head.is_this_or_pronoun())
    };
    subjects.mentions_only(is_any_friend)
        && matches!(says.tests()[..], [(Predicate::Acts(act), false)] if supports_this(act))
}

impl Resolver<'_> {
    /// What a unit phrase says of its unit: "enemy cavalry in line".
    pub fn facts(&mut self, unit: &UnitPhrase, party: Party) -> Meant<Condition> {
        self.note(unit, party);
        if unit.count.is_some_and(|count| count != 1) {
            return Err(Stop::at(unit.span, "a rule cannot count units"));
        }
        self.says(&unit.facts, Topic { is_description: party == Party::This, ..Topic::named(party) })
    }

    pub fn note(&mut self, unit: &UnitPhrase, party: Party) {
        self.setting.last = party;
        self.setting.is_them |= unit.head == Head::They && party == Party::This;
        self.setting.is_plural |= unit.head == Head::This && {
            let mut words = text::words(self.scope.source.slice(unit.span).text);
            let [first, second] = [words.next(), words.next()].map(Option::unwrap_or_default);
            first.eq_ignore_ascii_case("these")
                || (first.eq_ignore_ascii_case("this") && second.eq_ignore_ascii_case("lot"))
        };
        self.setting.names_opponent |= party == Party::Opponent;
        // In "A target hit by this unit suffers 1 loss if it is in square", "it" is still the target.
        let is_about_target =
            self.setting.subject == Some((Party::Opponent, true)) && self.setting.role == Some(Role::Attacker);
        if (unit.head == Head::This && !is_about_target)
            || (unit.is_singular && matches!(unit.head, Head::Target | Head::Attacker))
        {
            self.setting.it = party;
        }
    }

    /// Something said with no subject: "in line", "when charging".
    pub fn circumstance(&mut self, says: &Says) -> Meant<Condition> {
        self.says(says, Topic { is_loose: true, is_unsaid: true, ..Topic::named(self.setting.last) })
    }

    pub fn claims(&mut self, claims: &Claims) -> Meant<Condition> {
        claims.try_expand(&mut |claim| match claim {
            Claim::About { subjects: None, says, .. } => self.circumstance(says),
            Claim::About { subjects: Some(subjects), says, span } => self.about(subjects, says, *span),
            Claim::Brigade { every, says, span } => self.brigade_wide(*every, says, *span),
            Claim::DieShows { sides, faces } => Ok(Logic::Is(Test::Rolled {
                sides: (*sides).clamp(2, 20) as u32,
                faces: effects::faces(faces, (*sides).clamp(2, 20), self.scope)?,
            })),
            Claim::Chosen => Ok(Logic::Is(Test::Chosen)),
            Claim::Judged(words) => self.open(*words, self.judged(words.span)),
            Claim::ForEach(words) => {
                self.open(*words, Logic::Is(Test::Judged(format!("a die is due {}", self.scope.text(words.span)))))
            }
            Claim::Mixed(span) => Err(Stop::at(*span, MIXED)),
        })
    }

    /// "Every unit in its brigade has this rule"
    pub fn brigade_wide(&mut self, every: bool, says: &Says, span: Span) -> Meant<Condition> {
        Ok(match self.says(says, Topic::named(Party::Brigade))?.normal() {
            Logic::Is(Test::Is(
                _,
                fact @ (Fact::HasOwnRule | Fact::HasRule(_) | Fact::Category(Category { known: true, .. })),
            )) => Logic::Is(Test::Brigade { every, fact }),
            _ => self.judged(span),
        })
    }

    fn about(&mut self, subjects: &Logic<UnitPhrase>, says: &Says, span: Span) -> Meant<Condition> {
        // A "he" with a place on the table is not the player.
        let is_leader = |unit: &UnitPhrase| {
            self.scope.text(unit.span).eq_ignore_ascii_case("he")
                && says.mentions(|said| matches!(said, Predicate::Within { .. }))
        };
        if is_support_from_any_friend(subjects, says) {
            return Ok(is(Party::This, Fact::Supported));
        } else if subjects.mentions(|unit| self.party(unit).is_none() || is_leader(unit)) {
            return Ok(self.judged(span));
        }
        // In "they catch them", "them" is the nearer plural, so "they" is the other.
        let is_them = |unit: &UnitPhrase| unit.head == Head::They;
        self.setting.is_plural &=
            !says.mentions(|said| matches!(said, Predicate::Acts(act) if act.other.as_ref().is_some_and(is_them)));
        let has_it = says.mentions(
            |said| matches!(said, Predicate::Acts(act) if act.other.as_ref().is_some_and(|unit| unit.head == Head::It)),
        );
        let Setting { owner, subject, names_opponent, is_plural, .. } = self.setting;
        if has_it
            && subjects.mentions(is_them)
            && owner == Party::This
            && subject.is_none()
            && names_opponent
            && !is_plural
        {
            return Err(Stop::at(span, "say \"this unit\" for one of \"they\" and \"it\": either could be the enemy"));
        }
        // "Enemies are at +1 to hit them if they are in column"
        let is_position =
            says.mentions_only(|said| matches!(said, Predicate::State(state) if *state <= State::Garrison));
        subjects.try_expand(&mut |unit| {
            let is_this = is_them(unit) && self.setting.is_them && is_position;
            let party = self.party(unit).filter(|_| !is_this).unwrap_or(Party::This);
            // "When they are in open order, enemies …": nothing has been named yet for "they" to mean.
            let looks_ahead = is_them(unit) && party == Party::Opponent && !names_opponent;
            let party = if looks_ahead && !self.scope.pick_enemy(unit.span, true) { Party::This } else { party };
            let topic = Topic { is_loose: unit.head.is_pronoun(), ..Topic::named(party) };
            Ok(Logic::all(vec![self.facts(unit, party)?, self.says(says, topic)?]))
        })
    }

    /// The subject of a claim. `None` for a unit that no query has, such as "a friendly battery".
    pub fn party(&self, unit: &UnitPhrase) -> Option<Party> {
        let Setting { owner, role, subject, it, names_opponent, .. } = self.setting;
        let is_other_friend = matches!(owner, Party::Friend | Party::Supported | Party::Supporter);
        match unit.head {
            Head::It => Some(it),
            Head::They if self.setting.is_plural => Some(Party::This),
            Head::They => Some(match subject {
                // "If they charge, the target …"
                Some((Party::Opponent, true)) if !names_opponent => Party::This,
                Some((party, is_singular)) if !(is_singular && names_opponent) => party,
                None if is_other_friend && !names_opponent => owner,
                _ if names_opponent => Party::Opponent,
                _ => Party::This,
            }),
            Head::Target if role == Some(Role::Target) => Some(Party::This),
            Head::Attacker if owner == Party::Supported => Some(owner),
            Head::Unsided if unit.says_nothing() || (self.scope.is_option() && role.is_none()) => Some(Party::This),
            Head::Unsided => Some(Party::Opponent),
            _ => intrinsic(unit, self.scope)
                .filter(|&party| matches!(party, Party::This | Party::Opponent | Party::Supported) || party == owner),
        }
    }
}
