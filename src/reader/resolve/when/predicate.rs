//! What is said of a unit, as a test of a situation.

use super::resolver::{MIXED, Resolver, Setting, Topic, is, plays};
use crate::logic::Logic;
use crate::model::{Category, Condition, Fact, Party, Test};
use crate::reader::resolve::who::opposite;
use crate::reader::stop::{Meant, Stop};
use crate::source::Name;
use crate::syntax::english::{Head, Predicate, Says, UnitPhrase};
use crate::terms::{Length, Quantity, Role, State};

impl Resolver<'_> {
    pub fn says(&mut self, says: &Says, topic: Topic) -> Meant<Condition> {
        says.try_expand(&mut |said| self.predicate(said, topic))
    }

    fn predicate(&mut self, said: &Predicate, topic: Topic) -> Meant<Condition> {
        let Setting { subject, quantity, .. } = self.setting;
        // "+1 against cavalry when in square" is about the clause's subject, not the cavalry.
        let stative = match subject {
            _ if !topic.is_unsaid => topic.party,
            Some((party, _)) if party != Party::Opponent || topic.party == Party::Opponent => party,
            _ => Party::This,
        };
        Ok(match said {
            Predicate::Kind(kind) => Logic::Is(Test::Attack(*kind)),
            Predicate::State(state) => is(stative, Fact::State(*state)),
            Predicate::Supported => is(stative, Fact::Supported),
            Predicate::MainAttacker => plays(stative, Role::Attacker).and(is(stative, Fact::Supporting).not()),
            Predicate::Within { length, inclusive, of } => self.within(*length, *inclusive, of.as_deref(), stative),
            Predicate::InFlank { of, says_front } => self.in_flank(of.as_deref(), *says_front, topic)?,
            Predicate::Testing(test) => is(stative, Fact::Testing(*test)),
            // Losses change only where there are some.
            Predicate::AnyHit(_) if quantity == Some(Quantity::Losses) => Logic::ALWAYS,
            Predicate::AnyHit(span) => return Err(Stop::at(*span, "only losses can depend on the hits")),
            Predicate::Acts(act) => self.act(act, topic)?,
            Predicate::IsA(unit) => self.is_a(unit, topic, stative)?,
            Predicate::Against(unit) => self.against(unit)?,
            Predicate::Category { words, shared_arm, written } => {
                let longer = shared_arm
                    .map(|arm| format!("{words} {}", arm.name()))
                    .filter(|longer| self.names.categories.is_phrase(longer));
                self.category(longer.as_ref().unwrap_or(words), *written, Topic { party: stative, ..topic })?
            }
            Predicate::HasRules(span) => {
                let rules = self.names.rules(*span, self.scope)?;
                let is_given = |rule: &Name| stative == Party::This && self.scope.is_rule() && rule == self.scope.item;
                let has = |rule| if is_given(&rule) { Logic::ALWAYS } else { is(stative, Fact::HasRule(rule)) };
                let rules = rules.into_iter().map(has).collect();
                if self.scope.source.slice(*span).words().any(|word| word.text == "or") {
                    Logic::Any(rules)
                } else {
                    Logic::all(rules)
                }
            }
            Predicate::HasOwnRule => is(stative, Fact::HasOwnRule),
            Predicate::Beaten(is_loser) => is(if *is_loser { stative } else { opposite(stative) }, Fact::Beaten),
            Predicate::HasLosses => is(stative, Fact::HasLosses),
            Predicate::InBrigadeOf(units) => self.brigade_wide(true, &units.facts, units.span)?,
            Predicate::ImpliedArm(arm) if stative == Party::Opponent => {
                is(stative, Fact::Category(Category { name: Name::new(arm.name()), known: true }))
            }
            Predicate::ImpliedArm(_) => Logic::ALWAYS,
            Predicate::Place(words) if topic.is_description => self.description(*words)?,
            Predicate::Place(words) => self.place(stative, *words)?,
            Predicate::Mixed(span) => return Err(Stop::at(*span, MIXED)),
        })
    }

    /// Settles whose flank it is. `says_front` is for "in its front arc", which the caller denies.
    fn in_flank(&mut self, of: Option<&UnitPhrase>, says_front: bool, topic: Topic) -> Meant<Condition> {
        // "The attacker is in the front arc" is about this unit's.
        let is_seen_ahead = says_front && !topic.is_unsaid && topic.party == Party::Opponent;
        let party = match (of, topic.struck) {
            (Some(unit), _) if unit.head.is_pronoun() && is_seen_ahead && !topic.is_passive => Party::This,
            (Some(unit), Some(struck)) if unit.head.is_pronoun() || unit.head == Head::Unsided => struck,
            (Some(unit), None) if unit.head.is_pronoun() && topic.is_unsaid => Party::This,
            (Some(unit), None) if unit.head.is_pronoun() => opposite(topic.party),
            (Some(unit), _) => self.party(unit).unwrap_or(Party::Opponent),
            (None, Some(struck)) => struck,
            (None, None) if self.setting.role == Some(Role::Attacker) && !is_seen_ahead => Party::Opponent,
            (None, None) => Party::This,
        };
        let facts = of.map_or(Ok(Logic::ALWAYS), |unit| self.says(&unit.facts, Topic::named(party)))?;
        Ok(Logic::all(vec![is(party, Fact::State(State::Flanked)), facts]))
    }

    /// "is cavalry", "is the attacker". It is said of `party`, unless the words round it point to the enemy.
    fn is_a(&mut self, unit: &UnitPhrase, topic: Topic, party: Party) -> Meant<Condition> {
        if unit.says_nothing() {
            return Err(Stop::at(unit.span, "this says nothing of the unit"));
        }
        let is_category = unit.facts.mentions(|said| matches!(said, Predicate::Category { .. }));
        let follows_enemy = topic.is_unsaid && self.setting.names_opponent;
        let repeats_enemy = topic.is_loose && is_category && self.setting.subject == Some((Party::Opponent, true));
        let party = if follows_enemy || repeats_enemy { Party::Opponent } else { party };
        let role = match unit.head {
            Head::Supporter => is(party, Fact::Supporting),
            Head::Attacker => plays(party, Role::Attacker),
            Head::Target => plays(party, Role::Target),
            _ => Logic::ALWAYS,
        };
        Ok(Logic::all(vec![role, self.says(&unit.facts, Topic { is_asked: true, ..Topic::named(party) })?]))
    }

    fn against(&mut self, unit: &UnitPhrase) -> Meant<Condition> {
        let Setting { owner, role, subject, quantity, .. } = self.setting;
        let is_enemys_attack = role == Some(Role::Target) && subject.is_some_and(|(party, _)| party == Party::Opponent);
        let is_this =
            matches!(unit.head, Head::This | Head::It) || (unit.head == Head::They && owner == Party::Opponent);
        let party = if is_this || is_enemys_attack { Party::This } else { Party::Opponent };
        // A rout belongs to neither side's attack, so only these words say who began the melee.
        let began = if quantity.is_none() && unit.head == Head::Attacker {
            plays(party, Role::Attacker)
        } else {
            Logic::ALWAYS
        };
        Ok(began.and(self.facts(unit, party)?))
    }

    /// A query gives the distance between two units. Any other is for the players to measure.
    fn within(&self, length: Length, inclusive: bool, of: Option<&UnitPhrase>, party: Party) -> Condition {
        let is_in_query = |unit: &UnitPhrase| {
            !unit.facts.has_tests()
                && !matches!(unit.head, Head::Friend | Head::Brigade | Head::Supporter | Head::Supported)
        };
        if matches!(party, Party::This | Party::Opponent | Party::Supported) && of.is_none_or(is_in_query) {
            return Logic::Is(Test::Within { length, inclusive });
        }
        let length = match length {
            Length::Inches(inches) => format!("{inches}\""),
            Length::OfRange(over, under) => format!("{over}/{under} range"),
        };
        let of = of.map_or("this unit".to_owned(), |unit| self.scope.text(unit.span));
        self.judged_of(party, &format!("{} {length} of {of}", if inclusive { "within" } else { "closer than" }))
    }
}
