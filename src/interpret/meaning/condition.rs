//! Claims to conditions: settles which unit each is about.

use super::owner::{intrinsic, opposite};
use super::scope::Scope;
use super::{Meant, Stop, UNCLEAR_SIDE, dice, permission};
use crate::diagnostic::{Code, Problem};
use crate::model::{Category, Condition, Fact, Party, Test};
use crate::source::{Name, Span, text};
use crate::syntax::english::{Act, Claim, Claims, Deed, Head, Predicate, Says, UnitPhrase, meant_word};
use crate::terms::{AttackKind, Length, Logic, Quantity, Role, State};

const MIXED: &str = "\"and\" and \"or\" together need brackets";
const MISSPELT: &str = "this looks like a slip of the keys";

/// What a clause has settled by the time that its conditions are read.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub owner: Party,
    /// This unit's side of the attack.
    pub role: Option<Role>,
    pub quantity: Option<Quantity>,
    /// The clause's own subject, and whether that is singular.
    pub subject: Option<(Party, bool)>,
    /// Whom "it" means.
    pub it: Party,
    /// This unit was called "these men", so "they" may mean it.
    pub is_plural: bool,
    /// This unit was called "them".
    pub is_them: bool,
    /// The last unit named, whom "when in square" is about.
    pub last: Party,
    pub names_opponent: bool,
}

impl Setting {
    /// A shared condition passes over a clause that it could not be about: "+1 Fire and reroll 1s in melee".
    pub fn cannot_depend_on(&self, test: &Test) -> bool {
        match test {
            Test::Attack(kind) => self.role.is_none() || self.quantity.and_then(Quantity::kind) == Some(kind.other()),
            Test::Within { .. } | Test::Is(Party::Opponent, _) => self.quantity.is_some_and(Quantity::is_distance),
            _ => false,
        }
    }
}

/// The unit that something is said of.
#[derive(Clone, Copy)]
struct Topic {
    party: Party,
    /// No noun names it, so the words round it may overrule.
    is_loose: bool,
    is_unsaid: bool,
    is_passive: bool,
    /// Inside "attacks X": the unit attacked.
    struck: Option<Party>,
}

impl Topic {
    fn named(party: Party) -> Self {
        Self { party, is_loose: false, is_unsaid: false, is_passive: false, struck: None }
    }
}

pub struct Resolver<'s> {
    pub setting: Setting,
    pub scope: &'s Scope<'s>,
}

fn is(party: Party, fact: Fact) -> Condition {
    Logic::Is(Test::Is(party, fact))
}

fn plays(party: Party, role: Role) -> Condition {
    Logic::Is(Test::Role(if party == Party::Opponent { role.other() } else { role }))
}

/// "at least one friendly unit is supporting it"
fn is_support_from_any_friend(subjects: &Logic<UnitPhrase>, says: &Says) -> bool {
    let is_any_friend = |unit: &UnitPhrase| {
        unit.head == Head::Friend && !unit.facts.has_tests() && unit.count.is_none_or(|count| count == 1)
    };
    let supports_this = |act: &Act| {
        act.deed == Deed::Support
            && act.manner.is_empty()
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
        self.says(&unit.facts, Topic::named(party))
    }

    fn note(&mut self, unit: &UnitPhrase, party: Party) {
        self.setting.last = party;
        self.setting.is_them |= unit.head == Head::They && party == Party::This;
        self.setting.is_plural |= unit.head == Head::This
            && ["these", "this lot"].iter().any(|plural| self.scope.text(unit.span).to_lowercase().starts_with(plural));
        self.setting.names_opponent |= party == Party::Opponent;
        if unit.head == Head::This || (unit.is_singular && matches!(unit.head, Head::Target | Head::Attacker)) {
            self.setting.it = party;
        }
    }

    /// Something said with no subject: "in line", "when charging".
    pub fn circumstance(&mut self, says: &Says) -> Meant<Condition> {
        self.says(
            says,
            Topic { party: self.setting.last, is_loose: true, is_unsaid: true, is_passive: false, struck: None },
        )
    }

    pub fn claims(&mut self, claims: &Claims) -> Meant<Condition> {
        claims.try_expand(&mut |claim| match claim {
            Claim::About { subjects: None, says, .. } => self.circumstance(says),
            Claim::About { subjects: Some(subjects), says, span } => {
if is_support_from_any_friend(subjects, says) {
return Ok(is(Party::This, Fact::Supported));
} else if subjects.mentions(|unit| self.party(unit).is_none()) {
                    return self.judged(*span);
                }
                // In "they catch them", "them" is the nearer plural, so "they" is the other.
let has_them = |said: &Predicate| matches!(said, Predicate::Acts(act) if act.other.as_ref().is_some_and(|other| other.head == Head::They));
self.setting.is_plural &= !says.mentions(has_them);
subjects.try_expand(&mut |unit| {
                    // "Enemies are at +1 to hit them if they are in column"
                    let is_state = says
                        .mentions_only(|said| matches!(said, Predicate::State(state) if *state <= State::Garrison));
                    let party = self
                        .party(unit)
                        .filter(|_| !(unit.head == Head::They && self.setting.is_them && is_state))
                        .unwrap_or(Party::This);
                    let is_loose = unit.head.is_pronoun();
                    Ok(Logic::all(vec![
                        self.facts(unit, party)?,
                        self.says(says, Topic { is_loose, ..Topic::named(party) })?,
                    ]))
                })
            }
            Claim::Brigade { every, says, span } => match self.says(says, Topic::named(Party::This))?.normal() {
                Logic::Is(Test::Is(
                    _,
                    fact @ (Fact::HasOwnRule | Fact::HasRule(_) | Fact::Category(Category { known: true, .. })),
                )) => Ok(Logic::Is(Test::Brigade { every: *every, fact })),
                _ => self.judged(*span),
            },
            Claim::DieShows { sides, faces } => Ok(Logic::Is(Test::Rolled {
                sides: (*sides).clamp(2, 20) as u32,
                faces: dice::faces(faces, (*sides).clamp(2, 20), self.scope)?,
            })),
            Claim::Chosen => Ok(Logic::Is(Test::Chosen)),
            Claim::Judged(span) => self.judged(*span),
            Claim::Mixed(span) => Err(Stop::at(*span, MIXED)),
        })
    }

    /// The subject of a claim. `None` for a unit that no query has, such as "a friendly battery".
    fn party(&self, unit: &UnitPhrase) -> Option<Party> {
        let Setting { owner, role, subject, it, names_opponent, .. } = self.setting;
        match unit.head {
            Head::It => Some(it),
            Head::They if self.setting.is_plural => Some(Party::This),
            Head::They => Some(match subject {
                Some((party, is_singular)) if !(is_singular && names_opponent) => party,
                None if owner != Party::This
                    && owner != Party::Brigade
                    && names_opponent == (owner == Party::Opponent) =>
                {
                    owner
                }
                _ if names_opponent => Party::Opponent,
                _ => Party::This,
            }),
            Head::Target if role == Some(Role::Target) => Some(Party::This),
            Head::Attacker if owner == Party::Supported => Some(owner),
            Head::Unsided => Some(if !unit.facts.has_tests() || self.scope.is_option() && role.is_none() {
                Party::This
            } else {
                Party::Opponent
            }),
            _ => intrinsic(unit, self.scope)
                .filter(|&party| matches!(party, Party::This | Party::Opponent | Party::Supported) || party == owner),
        }
    }

    fn check_spelling(&self, span: Span) -> Meant<()> {
        let words = self
            .scope
            .source
            .slice(span)
            .words()
            .map(|word| word.part(word.text.trim_matches(|c: char| !c.is_alphabetic())));
        let tokens = crate::syntax::english::tokens(&words.collect::<Vec<_>>(), &|_| false);
        let open = tokens.iter().filter(|token| token.term == "?").map(|token| self.scope.source.slice(token.span));
        open.into_iter()
            .find(|word| meant_word(word.text, true).is_some())
            .map_or(Ok(()), |word| Err(Stop::at(word.span(), MISSPELT)))
    }

    pub fn judged(&self, span: Span) -> Meant<Condition> {
        self.check_spelling(span)?;
        Ok(Logic::Is(Test::Judged(self.scope.text(span))))
    }

    /// "on a hill", said of a unit.
    fn judged_of(&self, party: Party, words: &str) -> Condition {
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

    fn says(&mut self, says: &Says, topic: Topic) -> Meant<Condition> {
        says.try_expand(&mut |said| self.predicate(said, topic))
    }

    fn predicate(&mut self, said: &Predicate, topic: Topic) -> Meant<Condition> {
        let Setting { subject, role, quantity, names_opponent, .. } = self.setting;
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
            Predicate::InFlank { of, says_front } => {
                let named = of.as_deref().map(|unit| match (unit.head, topic.struck) {
                    (Head::It | Head::They, _)
                        if *says_front && topic.party == Party::Opponent && !topic.is_unsaid && !topic.is_passive =>
                    {
                        Party::This
                    }
                    (Head::It | Head::They, Some(struck)) => struck,
                    (Head::It | Head::They, None) if topic.is_unsaid => Party::This,
                    (Head::It | Head::They, None) => opposite(topic.party),
                    (Head::Unsided, Some(struck)) => struck,
                    _ => self.party(unit).unwrap_or(Party::Opponent),
                });
                let target = if role == Some(Role::Attacker) { Party::Opponent } else { Party::This };
                let is_seen_ahead = *says_front && !topic.is_unsaid && topic.party == Party::Opponent;
                let party = named.or(topic.struck).unwrap_or(if is_seen_ahead { Party::This } else { target });
                let facts =
                    of.as_deref().map_or(Ok(Logic::ALWAYS), |unit| self.says(&unit.facts, Topic::named(party)))?;
                Logic::all(vec![is(party, Fact::State(State::Flanked)), facts])
            }
            Predicate::Testing(test) => is(stative, Fact::Testing(*test)),
            // Losses change only where there are some.
            Predicate::AnyHit(_) if quantity == Some(Quantity::Losses) => Logic::ALWAYS,
            Predicate::AnyHit(span) => return Err(Stop::at(*span, "only losses can depend on the hits")),
            Predicate::Acts(act) => self.act(act, topic)?,
            Predicate::IsA(unit) if unit.says_nothing() => {
                return Err(Stop::at(unit.span, "this says nothing of the unit"));
            }
            Predicate::IsA(unit) => {
                let is_about_enemy = (topic.is_unsaid && names_opponent)
                    || (topic.is_loose
                        && subject == Some((Party::Opponent, true))
                        && unit.facts.mentions(|said| matches!(said, Predicate::Category { .. })));
                let party = if is_about_enemy { Party::Opponent } else { stative };
                let role = match unit.head {
                    Head::Supporter => is(party, Fact::Supporting),
                    Head::Attacker => plays(party, Role::Attacker),
                    Head::Target => plays(party, Role::Target),
                    _ => Logic::ALWAYS,
                };
                Logic::all(vec![role, self.says(&unit.facts, Topic::named(party))?])
            }
            Predicate::Against(unit) => {
                let party = if matches!(unit.head, Head::This | Head::It)
                    || (unit.head == Head::They && self.setting.owner == Party::Opponent)
                    || (role == Some(Role::Target) && subject.is_some_and(|(party, _)| party == Party::Opponent))
                {
                    Party::This
                } else {
                    Party::Opponent
                };
                self.facts(unit, party)?
            }
            Predicate::Category { words, shared_arm, span } => {
                let longer = shared_arm
                    .map(|arm| format!("{words} {}", arm.name()))
                    .filter(|longer| self.scope.names.categories.is_phrase(longer));
                self.category(longer.as_ref().unwrap_or(words), *span, stative)?
            }
            Predicate::HasRules(span) => {
                let rules = self.scope.rules(*span)?.into_iter().map(|rule| is(stative, Fact::HasRule(rule))).collect();
                if self.scope.source.slice(*span).words().any(|word| word.text == "or") {
                    Logic::Any(rules)
                } else {
                    Logic::all(rules)
                }
            }
            Predicate::HasOwnRule => is(stative, Fact::HasOwnRule),
            Predicate::Place(span) => self.place(stative, *span)?,
            Predicate::Mixed(span) => return Err(Stop::at(*span, MIXED)),
        })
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

    fn category(&self, words: &str, span: Span, party: Party) -> Meant<Condition> {
        let mut name = Name::new(words);
        // In its own text an option's name adds nothing: "an elite cavalry unit" is cavalry that takes it.
        let own = self.scope.own_words();
        if party == Party::This && !self.scope.is_card() && !own.is_empty() && name.stems().starts_with(own) {
            name = Name::new(&text::joined(words.split([' ', '-']).skip(own.len()), " "));
            if name.stems().is_empty() {
                return Ok(Logic::ALWAYS);
            }
        }
        let categories = self.scope.names.categories;
        let known = categories.knows(&name);
        if !known && self.scope.is_option() && party == Party::This {
            let meant = name.stems().iter().find_map(|stem| categories.meant_word(stem).or(meant_word(stem, true)));
            let help = meant.map_or(
                "Use infantry, cavalry or artillery, or a word from the name of a unit, rule or option.".to_owned(),
                |meant| format!("Did you mean {meant}?"),
            );
            let message = format!("No unit of this army is \"{name}\"");
            self.scope.notes.borrow_mut().push(Problem::new(Code::UnknownCategory, span, message, help));
        } else if !known {
            self.check_spelling(span)?;
            if name.stems().iter().any(|stem| categories.meant_word(stem).is_some()) {
                return Err(Stop::at(span, MISSPELT));
            }
        }
        Ok(is(party, Fact::Category(Category { name, known })))
    }

    fn act(&mut self, act: &Act, topic: Topic) -> Meant<Condition> {
        let other = act.other.as_ref();
        if let Some((unit, mode)) =
            other.and_then(|unit| Some((unit, self.scope.mode(permission::mode_named(&unit.facts)?)?)))
        {
            let rest = permission::without_mode(&unit.facts);
            return Ok(Logic::all(vec![mode, self.says(&rest, topic)?]));
        }
        let unsaid =
            if act.passive { Party::This } else { self.setting.subject.map_or(Party::This, |(party, _)| party) };
        let mut party = if topic.is_unsaid { unsaid } else { topic.party };
        if act.deed == Deed::Support
            && topic.is_loose
            && party == Party::Opponent
            && self.setting.subject.is_none_or(|(subject, _)| subject == Party::This)
        {
            party = Party::This;
        }
        let named = other.and_then(|unit| {
            intrinsic(unit, self.scope).filter(|_| !(unit.head == Head::Target && party == Party::Opponent))
        });
        let is_pronoun = other.is_some_and(|unit| unit.head == Head::It);
        if act.deed != Deed::Support
            && topic.is_loose
            && (named == Some(party) || (is_pronoun && party == Party::This && self.setting.owner == Party::Opponent))
        {
            party = opposite(party);
        }
        let other_party = if act.deed == Deed::Support {
            if party == Party::This { Party::Supported } else { Party::This }
        } else {
            opposite(party)
        };
        let (actor, struck) = if act.passive { (other_party, party) } else { (party, other_party) };

        let inside =
            |party| Topic { struck: Some(struck), is_passive: act.passive && party == struck, ..Topic::named(party) };
        let mut parts = act.manner.iter().map(|manner| self.says(manner, inside(party))).collect::<Meant<Vec<_>>>()?;
        if let Some(unit) = other {
            let is_stranger =
                matches!(unit.head, Head::Friend | Head::Brigade) && act.deed != Deed::Support && !self.scope.is_card();
            if is_stranger || (named == Some(party) && act.deed != Deed::Support) {
                return Err(Stop::at(unit.span, UNCLEAR_SIDE));
            }
            self.note(unit, other_party);
            parts.push(self.says(&unit.facts, inside(other_party))?);
        }
        // "Hit in the flank" says where the enemy is, whoever is rolling.
        let names_arc =
            parts.iter().any(|part| part.mentions(|test| matches!(test, Test::Is(_, Fact::State(State::Flanked)))));
        let kind = |kind: Option<AttackKind>| kind.map_or(Logic::ALWAYS, |kind| Logic::Is(Test::Attack(kind)));
        parts.push(match act.deed {
            Deed::Charge => is(actor, Fact::State(State::Assaulting)),
            Deed::Attack(of) if names_arc && of != Some(AttackKind::Fire) => kind(of),
            Deed::Attack(of) => Logic::all(vec![plays(actor, Role::Attacker), kind(of)]),
            Deed::Fight => kind(Some(AttackKind::Melee)),
            Deed::FightBack => is(actor, Fact::State(State::FightingBack)),
            Deed::Outflank => is(struck, Fact::State(State::Flanked)),
            Deed::Defend => plays(actor, Role::Target),
            Deed::Support if actor == Party::Supporter => Logic::ALWAYS,
            Deed::Support => is(actor, Fact::Supporting),
        });
        Ok(Logic::all(parts))
    }
}
