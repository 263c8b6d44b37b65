//! One clause's meaning, with its conditions kept apart by where they were written, for later clauses to refer to.

use super::condition::{Resolver, Setting};
use super::frame::Frame;
use super::number::Doing;
use super::owner::{self, Seating, opposite};
use super::scope::Scope;
use super::sharing::{Origin, is_weak};
use super::{Meant, Stop};
use crate::model::{Change, Condition, Effect, Fact, Modifier, Party, Test};
use crate::syntax::english::{Claim, Head, Link, Noun, Part, Particle, Predicate, Verb};
use crate::terms::{AttackKind, Logic, Quantity, Role, State};

#[derive(Clone, Debug)]
pub struct Draft {
    pub effects: Vec<Effect>,
    pub setting: Setting,
    pub parts: Conditions,
}

#[derive(Clone, Debug)]
pub struct Conditions {
    /// From a lead-in, and from the clause's subject: nothing later undoes these.
    pub fixed: Condition,
    pub earlier_lead: Condition,
    pub lead: Condition,
    pub own: Condition,
}

impl Conditions {
    pub fn all(&self) -> Condition {
        if self.lead.is_always() && self.earlier_lead.is_always() {
            return self.fixed.clone().and(self.own.clone());
        }
        let stated = self.lead.clone().and(self.own.clone());
        let lead = overridden(&self.lead, &self.own);
        Logic::All(vec![self.fixed.clone(), overridden(&self.earlier_lead, &stated), lead, self.own.clone()]).normal()
    }
}

/// The parts of `earlier` that `later` does not speak to: "In line +1, but -1 in column".
pub fn overridden(earlier: &Condition, later: &Condition) -> Condition {
    let is_kept = |part: &&Condition| {
        let is_same_die = |condition: &Condition| condition.mentions(|test| matches!(test, Test::Rolled { .. }));
        !((*part).clone().and(later.clone()).is_impossible() || (is_same_die(part) && is_same_die(later)))
    };
    Logic::All(earlier.conjuncts().iter().filter(is_kept).cloned().collect()).normal()
}

/// Reads the conditions of a clause, in the order that they are written, since "it" looks back.
pub fn conditions(frame: &Frame<'_>, seating: &Seating<'_>, resolver: &mut Resolver<'_>) -> Meant<Conditions> {
    let mut found: [Vec<Condition>; 4] = Default::default();
    let first_core = frame
        .slots
        .iter()
        .position(|slot| slot.origin == Origin::Own && matches!(slot.part, Part::Verb(_) | Part::Amount(_)))
        .unwrap_or(0);
    for (at, slot) in frame.slots.iter().enumerate() {
        if at > 0
            && slot.origin != frame.slots[at - 1].origin
            && matches!(slot.origin, Origin::Carried | Origin::Own)
            && frame.slots[at - 1].origin != Origin::Carried
        {
            (resolver.setting.it, resolver.setting.last) = (Party::This, Party::This);
        }
        let Some(condition) = phrase_condition(frame, at, seating, resolver)? else { continue };
        let is_denied = at > 0 && frame.denies_next(at - 1) && !frame.slots[at - 1].used.replace(true);
        let condition = condition.negated_if(is_denied).normal();
        let is_owner = seating.seats.iter().any(|seat| seat.slot == at && (seat.owns || seat.is_subject)) && !is_denied;
        let is_foreign = |(test, _): &(&Test, bool)| matches!(test, Test::Attack(kind) if resolver.setting.role.is_none() || resolver.setting.quantity.and_then(Quantity::kind) == Some(kind.other()));
        let is_circular = |(test, _): &(&Test, bool)| {
            matches!(test, Test::Within { .. }) && resolver.setting.quantity == Some(Quantity::Range)
        };
        let list = match slot.origin {
            // "+1 Fire and reroll 1s in melee"
            Origin::Shared if condition.tests().iter().any(|test| is_foreign(test) || is_circular(test)) => continue,
            Origin::LeadIn | Origin::Carried => 0,
            Origin::Own if is_owner && at < first_core && !matches!(slot.part, Part::Measure(_)) => 0,
            Origin::EarlierLead => 1,
            Origin::Lead => 2,
            Origin::Own | Origin::Shared => 3,
        };
        found[list].push(condition);
    }
    let [fixed, earlier_lead, lead, own] = found.map(|parts| Logic::All(parts).normal());
    Ok(Conditions { fixed, earlier_lead, lead, own })
}

fn phrase_condition(
    frame: &Frame<'_>,
    at: usize,
    seating: &Seating<'_>,
    resolver: &mut Resolver<'_>,
) -> Meant<Option<Condition>> {
    let (slot, scope) = (&frame.slots[at], resolver.scope);
    let mut parts = Vec::new();
    let seat = seating.seats.iter().find(|seat| seat.slot == at);
    if let Some(seat) = seat {
        let party = seating.party(seat, scope);
        let party = if party == Party::Brigade && !seat.owns {
            return Err(Stop::at(slot.span, "these words do not fit with the rest"));
        } else {
            party
        };
        let mode = super::permission::mode_named(&seat.unit.facts).filter(|_| {
            matches!(slot.part, Part::Mention(Link::None, _))
                && !seat.is_subject
                && frame.has_noun(&[Noun::Kind(AttackKind::Fire)])
        });
        let facts = match mode {
            Some(_) => resolver.circumstance(&seat.unit.facts.expand(|said| {
                if matches!(said, Predicate::Category { .. }) { Logic::ALWAYS } else { Logic::Is(said.clone()) }
            }))?,
            None => resolver.facts(seat.unit, party)?,
        };
        // A test belongs to no attack, so "its target" must say which side of one this unit is on.
        if party == Party::Opponent
            && resolver.setting.role.is_none()
            && resolver.setting.quantity.is_some()
            && seat.owns
        {
            parts.extend(
                [(Head::Target, Role::Attacker), (Head::Attacker, Role::Target)]
                    .into_iter()
                    .filter(|(head, _)| *head == seat.unit.head)
                    .map(|(_, role)| Logic::Is(Test::Role(role))),
            );
        }
        // "At night" and "from ambush" name no unit.
        let is_place = matches!(slot.part, Part::Mention(Link::At | Link::From, unit) if unit.head == Head::Unsided)
            && matches!(facts.tests()[..], [(test, _)] if test.is_judged());
        parts.push(if is_place { resolver.place(Party::This, slot.span)? } else { facts });
    }
    match slot.part {
        Part::Measure(measure) => {
            if is_weak(measure) && !slot.used.replace(true) {
                let kind = |noun: &Noun| match *noun {
                    Noun::Kind(kind) | Noun::Attacks(Some(kind)) => Logic::Is(Test::Attack(kind)),
                    Noun::Shots => Logic::Is(Test::Attack(AttackKind::Fire)),
                    _ => Logic::ALWAYS,
                };
                parts.push(Logic::Any(measure.nouns.iter().map(kind).collect()));
            }
            if measure.link == Link::From
                && measure.nouns == [Noun::Quantity(Quantity::Cover)]
                && resolver.setting.role == Some(Role::Attacker)
                && !slot.used.replace(true)
            {
                parts.push(Logic::Is(Test::Is(Party::This, Fact::State(State::Cover))));
            }
            if let Some(in_flank) = measure.in_flank {
                let is_faced = measure.link == Link::Against || resolver.setting.role != Some(Role::Attacker);
                parts.push(
                    Logic::Is(Test::Is(
                        if is_faced { Party::This } else { Party::Opponent },
                        Fact::State(State::Flanked),
                    ))
                    .negated_if(!in_flank),
                );
            }
        }
        _ if slot.used.get() => {}
        Part::Condition(claims) | Part::Before(claims)
            if matches!(slot.part, Part::Condition(_))
                || resolver.setting.role.is_some()
                || frame.has_verb(&[Verb::Roll]) =>
        {
            slot.used.set(true);
            parts.push(resolver.claims(&without_swallowed_subject(frame, at, claims))?);
        }
        Part::Circumstance(says) => {
            slot.used.set(true);
            parts.push(resolver.circumstance(says)?);
        }
        Part::Particle(particle @ (Particle::Choose | Particle::Once | Particle::ThatPhase)) => {
            slot.used.set(*particle != Particle::ThatPhase || scope.is_card() || resolver.setting.role.is_some());
            parts.extend(match particle {
                Particle::Choose => Some(Logic::Is(Test::Chosen)),
                Particle::Once => {
                    Some(Logic::Is(Test::Judged(format!("it is used {}", scope.text(slot.span).to_lowercase()))))
                }
                _ => None,
            });
        }
        _ => {}
    }
    Ok((!parts.is_empty()).then_some(Logic::All(parts)))
}

/// In "When charging this unit gets +1", "this unit" is the subject of "gets".
fn without_swallowed_subject(frame: &Frame<'_>, at: usize, claims: &Logic<Claim>) -> Logic<Claim> {
    let is_before_verb = frame.slots[at].origin == Origin::Lead
        && frame
            .slots
            .get(at + 1)
            .is_some_and(|next| matches!(next.part, Part::Verb(_) | Part::Particle(Particle::Can | Particle::Must)));
    let mut claims = claims.clone();
    if let (true, Logic::Is(Claim::About { subjects: None, says, .. })) = (is_before_verb, &mut claims) {
        *says = says.expand(|said| {
            let mut said = said.clone();
            if let Predicate::Acts(act) = &mut said {
                act.other
                    .take_if(|unit| matches!(unit.head, Head::This | Head::It | Head::They) && !unit.facts.has_tests());
            }
            Logic::Is(said)
        });
    }
    claims
}

/// Settles whom `doing` falls on and when, and uses up the rest of the clause.
pub fn draft(frame: &Frame<'_>, doing: Doing, antecedent: Party, scope: &Scope<'_>) -> Meant<Draft> {
    let per_support = frame.take_particle(Particle::PerSupport);
    let mut seating = owner::seating(frame, &doing, antecedent, scope)?;
    let used: Vec<_> = frame.slots.iter().map(|slot| slot.used.get()).collect();
    let attempt = |seating: &Seating| {
        frame.slots.iter().zip(&used).for_each(|(slot, &used)| slot.used.set(used));
        seated(frame, &doing, seating, scope)
    };
    let mut draft = attempt(&seating)?;

    // "It is at -1 to hit when shot at", "double the losses when it fires": the condition says whose they are.
    let when = draft.parts.all();
    let is_shot_at = when.requires(&Test::Role(Role::Target))
        && when.requires(&Test::Attack(AttackKind::Fire))
        && draft.setting.role == Some(Role::Attacker);
    let is_backwards = draft.setting.role.is_some_and(|role| when.requires(&Test::Role(role.other())))
        && seating.is_assumed
        && draft.setting.role == Some(Role::Target);
    if is_shot_at || is_backwards {
        seating.owner = opposite(seating.owner);
        seating
            .seats
            .iter_mut()
            .filter(|seat| matches!(seat.unit.head, Head::This | Head::It | Head::They | Head::Unsided))
            .for_each(|seat| seat.owns = !seat.owns);
        draft = attempt(&seating)?;
    }
    frame.finish()?;
    draft.settle_support(frame, &doing, per_support)?;
    draft.settle_defence(frame)?;
    Ok(draft)
}

fn seated(frame: &Frame<'_>, doing: &Doing, seating: &Seating<'_>, scope: &Scope<'_>) -> Meant<Draft> {
    let quantity = doing.effects[0].quantity();
    let subject = seating
        .seats
        .iter()
        .find(|seat| seat.is_subject)
        .map(|seat| (seating.party(seat, scope), seat.unit.is_singular));
    let role = doing.effects[0].role_of_holder(seating.owner);
    let setting = Setting {
        owner: seating.owner,
        role,
        quantity,
        subject,
        it: Party::This,
        is_plural: seating.seats.iter().any(|seat| {
            seat.unit.head == Head::They
                && !seat.is_subject
                && !seat.owns
                && seating.owner == Party::Opponent
                && frame.slots[..seat.slot].iter().any(|slot| slot.origin == Origin::Lead)
        }),
        is_them: false,
        last: Party::This,
        names_opponent: false,
    };
    let mut resolver = Resolver { setting, scope };
    let mut parts = conditions(frame, seating, &mut resolver)?;
    parts.own = parts.own.and(doing.kind.map_or(Logic::ALWAYS, |kind| Logic::Is(Test::Attack(kind))));
    Ok(Draft { effects: doing.effects.clone(), setting: resolver.setting, parts })
}

impl Draft {
    /// A support rolls no dice of its own, so what is said of its dice is said of the dice that it adds.
    fn settle_support(&mut self, frame: &Frame<'_>, doing: &Doing, per_support: bool) -> Meant<()> {
        let when = self.parts.all();
        let is_supporting = when.requires(&Test::Is(Party::This, Fact::Supporting));
        let owner = &mut self.setting.owner;
        let names_this_too = frame.slots.iter().any(
            |slot| matches!(slot.part, Part::Mention(link, unit) if *link != Link::None && unit.head == Head::This),
        );
        if is_supporting && names_this_too && frame.subject().is_some_and(|(_, unit)| unit.head == Head::Unsided) {
            return Err(frame.stop("say \"each supporting unit\", or \"when this unit lends support\""));
        }
        // "Each friendly unit that supports it"
        if *owner == Party::Friend && when.requires(&Test::Is(Party::Friend, Fact::Supporting)) {
            *owner = Party::Supporter;
            let is_known = |test: &Test| *test == Test::Is(Party::Friend, Fact::Supporting);
            let as_supporter = |test: &Test| match test {
                _ if is_known(test) => Logic::ALWAYS,
                Test::Is(Party::Friend, fact) => Logic::Is(Test::Is(Party::Supporter, fact.clone())),
                other => Logic::Is(other.clone()),
            };
            self.parts.fixed = self.parts.fixed.expand(as_supporter).normal();
        }
        if is_supporting && *owner == Party::Opponent && self.setting.role == Some(Role::Target) {
            (*owner, self.setting.role) = (Party::Supported, Some(Role::Attacker));
        }
        let contributes = frame.has_verb(&[Verb::Add])
            && frame.subject().is_some()
            && !frame.has(Particle::More)
            && frame.slots.iter().all(|slot| !matches!(slot.part, Part::Amount(figure) if figure.sign.is_some()));
        let is_share = |quantity: Quantity| {
            quantity.is_dice()
                && (per_support
                    || *owner == Party::Supporter
                    || (is_supporting && *owner == Party::This)
                    || (*owner == Party::Supported && (contributes || doing.replaces)))
        };
        match &mut self.effects[..] {
            [Effect::Change(quantity, change)] if is_share(*quantity) || *quantity == Quantity::Support => {
                self.parts.own = self
                    .parts
                    .own
                    .clone()
                    .and(quantity.kind().map_or(Logic::ALWAYS, |kind| Logic::Is(Test::Attack(kind))));
                *quantity = Quantity::Support;
                if let (Change::Add(dice), true) = (*change, doing.replaces || (contributes && !per_support)) {
                    *change = Change::Set(dice);
                }
                let is_received = per_support || frame.has_verb(&[Verb::Be]) && frame.has(Particle::Can);
                *owner = if is_received && *owner == Party::This {
                    Party::Supporter
                } else if *owner == Party::Supported {
                    Party::This
                } else {
                    *owner
                };
            }
            _ if per_support => return Err(frame.stop("only dice can be added for each support")),
            // "Negates 2 losses in cover instead of 1" is about the cover.
            [Effect::Change(quantity @ Quantity::Losses, change @ Change::Add(_))]
                if doing.replaces && when.requires(&Test::Is(*owner, Fact::State(State::Cover))) =>
            {
                (*quantity, *change) = (
                    Quantity::Cover,
                    if let Change::Add(losses) = *change { Change::Set(losses.abs()) } else { *change },
                );
            }
            [Effect::Change(_, Change::Add(_))] if doing.replaces => {
                return Err(frame.stop("it is not clear what this replaces"));
            }
            [first, ..] if is_supporting && *owner == Party::This && first.quantity() == Some(Quantity::HitRolls) => {
                *owner = Party::Supported
            }
            _ => {}
        }
        Ok(())
    }

    /// A unit uses its Melee value "when attacked" by fighting back.
    pub fn settle_defence(&mut self, frame: &Frame<'_>) -> Meant<()> {
        let is_attacked = |part: &Condition| part.mentions(|test| *test == Test::Role(Role::Target));
        let Conditions { fixed, earlier_lead, lead, own } = &mut self.parts;
        for part in [fixed, earlier_lead, lead, own]
            .into_iter()
            .filter(|part| self.setting.role == Some(Role::Attacker) && is_attacked(part))
        {
            if self.setting.quantity == Some(Quantity::HitRolls)
                && matches!(self.effects[0], Effect::Change(..))
                && frame.subject().is_none_or(|_| frame.has_verb(&[Verb::Be]))
            {
                return Err(frame.stop("say whose hit rolls these are: this unit's, or its attacker's"));
            }
            let fights_back = Test::Is(Party::This, Fact::State(State::FightingBack));
            *part = part
                .expand(|test| {
                    Logic::Is(if *test == Test::Role(Role::Target) { fights_back.clone() } else { test.clone() })
                })
                .normal();
        }
        Ok(())
    }

    pub fn modifiers(&self, extra: &Condition) -> impl Iterator<Item = Modifier> + use<'_> {
        let when = self.parts.all().and(extra.clone());
        self.effects.iter().map(move |effect| {
            let subject = match (self.setting.owner, effect.quantity()) {
                (Party::This, Some(Quantity::Fortitude)) => Party::Brigade,
                (Party::Brigade, Some(quantity)) if quantity != Quantity::Fortitude => Party::Friend,
                (owner, _) => owner,
            };
            let when = if matches!(effect, Effect::Limit(_) | Effect::Exclude(_)) { &Logic::ALWAYS } else { &when };
            Modifier::new(subject, effect.clone(), when)
        })
    }
}
