//! Words that did not compile: are they prose, or a rule that was not understood? In doubt, the second.

use super::clause::Clause;
use crate::source::Span;
use crate::syntax::english::{Class, Joiner, Part, Particle, Term, Token, Verb};
use crate::terms::AttackKind;

pub fn within(tokens: &[Token], span: Span) -> &[Token] {
    let from = tokens.partition_point(|token| token.span.start < span.start);
    &tokens[from..tokens.partition_point(|token| token.span.start < span.end).max(from)]
}

#[inline]
pub fn has(tokens: &[Token], terms: &[Term]) -> bool {
    tokens.iter().any(|token| terms.contains(&token.term))
}

fn term(tokens: &[Token], at: Option<usize>) -> Term {
    at.and_then(|at| tokens.get(at)).map_or(Term::End, |token| token.term)
}

/// Whether any word could have an effect at all. A sentence with none is not even parsed.
pub fn could_act(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| {
        !matches!(token.class, Class::Open | Class::Empty | Class::Plain)
            || matches!(
                token.term,
                Term::Can
                    | Term::Must
                    | Term::Choose
                    | Term::Have
                    | Term::Get
                    | Term::Become
                    | Term::CountAs
                    | Term::Suffer
            )
            || matches!(token.term, Term::Rule | Term::Exchange | Term::HowTo | Term::Available | Term::Following)
    })
}

/// The kind of attack that the words speak of, if they speak of only one.
pub fn kind_of_attack(tokens: &[Token]) -> Option<AttackKind> {
    let is_fire = has(tokens, &[Term::Fire, Term::Fires, Term::Firing, Term::FiredOn, Term::InFire, Term::Shot]);
    match (is_fire, has(tokens, &[Term::Melee, Term::Fight, Term::FightBack])) {
        (true, false) => Some(AttackKind::Fire),
        (false, true) => Some(AttackKind::Melee),
        _ => None,
    }
}

/// Whether the words may change a number: they state an effect, or name a value that only a rule would.
pub fn changes_number(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.class == Class::Value) || states_effect(tokens)
}

/// Whether the words have a signed number, an operation or a number that changes a quantity, or a grant or a ban.
pub fn states_effect(tokens: &[Token]) -> bool {
    let has_amount = (0..tokens.len()).any(|at| is_amount(tokens, at));
    // "Against cavalry it is only 3."
    let ends_in_amount = tokens.len().checked_sub(1).is_some_and(|last| is_amount(tokens, last));
    let is_quantity = |token: &Token| {
        matches!(token.class, Class::Quantity | Class::Value)
            && (has_amount || !matches!(token.term, Term::Free | Term::Point))
    };
    let is_comparative = |token: &Token| matches!(token.term, Term::More | Term::Less);
    let has_operation = tokens.iter().any(|token| token.class == Class::Operation && !is_comparative(token))
        || tokens.windows(2).any(|pair| pair.iter().any(is_comparative) && pair.iter().any(is_quantity));

    has(tokens, &[Term::Plus, Term::Minus, Term::Reroll])
        || (tokens.iter().any(is_quantity) && (has_amount || has_operation))
        || (has_amount
            && (has_operation
                || has(tokens, &[Term::Need, Term::Roll, Term::Get, Term::BeHit, Term::More, Term::Less])))
        || (ends_in_amount && has(tokens, &[Term::Be]) && has(tokens, &[Term::Against, Term::Only, Term::Otherwise]))
        || (has(tokens, &[Term::Fight, Term::FightBack])
            && has(tokens, &[Term::Double, Term::Fraction, Term::Halve, Term::Triple]))
        || (0..tokens.len()).any(|at| is_face_of_die(tokens, at))
        || speaks_of_protection(tokens)
        || lifts_penalty(tokens)
        || grants_or_limits(tokens)
}

/// A number that is no year, counts no things and measures no distance.
fn is_amount(tokens: &[Token], at: usize) -> bool {
    let counts_things = |next| {
        matches!(
            next,
            Term::Open | Term::Unit | Term::Men | Term::Turn | Term::Brigade | Term::Terrain | Term::Move | Term::Of
        ) || matches!(next, Term::Enemy | Term::Friendly | Term::Infantry | Term::Cavalry | Term::Artillery)
    };
    let Token { class, number, .. } = tokens[at];
    class == Class::Number && number.over < 100 * number.under && {
        let (before, next) = (term(tokens, at.checked_sub(1)), term(tokens, Some(at + 1)));
        !(counts_things(next)
            || (matches!(before, Term::Within | Term::Over | Term::Under)
                && next == Term::Inch
                && !has(tokens, &[Term::Range])))
    }
}

/// "6s", "5+"
fn is_face_of_die(tokens: &[Token], at: usize) -> bool {
    match tokens[at].term {
        Term::Numbers => tokens[at].number.over <= 20,
        Term::OrMore => term(tokens, at.checked_sub(1)) == Term::Number && tokens[at].span.len() == 1,
        _ => false,
    }
}

/// "gets no cover", "the benefit of cover"
fn speaks_of_protection(tokens: &[Token]) -> bool {
    (has(tokens, &[Term::Cover, Term::Loss])
        && has(tokens, &[Term::Not, Term::Without, Term::Lost, Term::Nothing, Term::Against, Term::Get]))
        || tokens.iter().any(|token| token.term == Term::Cover && token.span.len() > "cover".len())
}

/// "never suffers the penalty"
fn lifts_penalty(tokens: &[Token]) -> bool {
    tokens.windows(3).any(|words| {
        matches!(words[0].term, Term::Suffer | Term::Ignore)
            && matches!(words[1].term, Term::The | Term::Any | Term::Not)
            && matches!(words[2].term, Term::Less | Term::Modifier)
    })
}

/// "For example, a line battalion rolls 5 dice" shows a rule at work, and adds none.
pub fn is_example(text: &str) -> bool {
    let opens_with = |start: &&str| text.get(..start.len()).is_some_and(|written| written.eq_ignore_ascii_case(start));
    ["for example", "for instance", "example:", "e.g."].iter().any(opens_with)
}

/// "has the steady rule", "can form square", "only 1 per army"
fn grants_or_limits(tokens: &[Token]) -> bool {
    let has_pair = |is_wanted: fn(&Token, &Token) -> bool| tokens.windows(2).any(|pair| is_wanted(&pair[0], &pair[1]));
    let names_rule = has_pair(|name, rule| name.term == Term::Open && rule.term == Term::Rule);
    (names_rule && has(tokens, &[Term::Have, Term::Get, Term::Gain, Term::Ignore, Term::Subtract, Term::CountAs]))
        || (has(tokens, &[Term::Can]) && has_pair(|form, state| form.term == Term::Form && state.class == Class::State))
        || (has(tokens, &[Term::Army])
            && has(tokens, &[Term::Number])
            && has(tokens, &[Term::Per, Term::Maximum, Term::Only, Term::Over, Term::UpTo]))
}

/// A battle cry ("Die hard!") or a piece of history, though it has a word of the game.
pub fn is_colour(tokens: &[Token], text: &str) -> bool {
    (text.ends_with('!') && !states_effect(tokens)) || is_history(tokens, text)
}

/// History is told in the past tense, and has no small numbers.
fn is_history(tokens: &[Token], text: &str) -> bool {
    let is_past = crate::source::text::words(text)
        .any(|word| matches!(word, "was" | "were" | "had" | "fought" | "served" | "lacked"));
    let is_rule_like = |token: &Token| {
        token.class == Class::Value
            || matches!(
                token.term,
                Term::Plus
                    | Term::Minus
                    | Term::Reroll
                    | Term::Halve
                    | Term::Double
                    | Term::Numbers
                    | Term::Rule
                    | Term::If
                    | Term::This
            )
            || (token.class == Class::Number && token.number.over < 20)
    };
    is_past && !tokens.iter().any(is_rule_like)
}

pub fn qualifies(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| {
        token.class == Class::Qualifier && !matches!(token.term, Term::Can | Term::Benefit | Term::Instead | Term::Open)
    })
}

/// "This", standing for an effect and not for a unit.
fn has_anaphor(tokens: &[Token]) -> bool {
    let is_anaphor = |at: usize| match (tokens[at].term, term(tokens, Some(at + 1))) {
        (Term::This, Term::Rule) if term(tokens, at.checked_sub(1)) == Term::With => false,
        (
            Term::This,
            Term::Unit
            | Term::Men
            | Term::Weapon
            | Term::Formation
            | Term::Card
            | Term::Open
            | Term::Brigade
            | Term::Army
            | Term::Terrain,
        ) => false,
        (Term::This, next) => !matches!(next, Term::Infantry | Term::Cavalry | Term::Artillery),
        (Term::The | Term::That, next) => {
            matches!(next, Term::Benefit | Term::Modifier | Term::Rule | Term::Reroll)
                || matches!(next, Term::More | Term::Less)
                    && matches!(
                        term(tokens, Some(at + 2)),
                        Term::End | Term::Be | Term::Not | Term::Only | Term::Apply | Term::Lost | Term::If
                    )
        }
        _ => false,
    };
    (0..tokens.len()).any(is_anaphor) || has(tokens, &[Term::Apply, Term::Lost])
}

/// Whether a sentence narrows the one before it.
pub fn narrows(tokens: &[Token]) -> bool {
    use Term::{Apply, Except, Lost, Must, Need, Not, Once, Only, Subtract, Unless};
    if !has(tokens, &[Not, Only, Unless, Except, Lost, Once, Subtract, Need, Apply, Must]) {
        return false;
    }
    let words: Vec<_> = tokens.iter().copied().filter(|token| token.class != Class::Empty).collect();
    let first = term(&words, Some(usize::from(term(&words, Some(0)) == Term::But)));
    let limits = has(
        &words,
        &[Term::Not, Term::Only, Term::Unless, Term::Except, Term::Lost, Term::Once, Term::Subtract, Term::Need],
    ) || (has(&words, &[Term::If]) && has(&words, &[Term::Apply]));
    let is_required =
        words.windows(2).any(|pair| pair[0].term == Term::Must && matches!(pair[1].term, Term::Be | Term::Have))
            && matches!(first, Term::It | Term::They | Term::This | Term::The | Term::Its);
    let is_explanation =
        has(&words, &[Term::Because]) && !has(&words, &[Term::Apply, Term::Only, Term::Unless, Term::Except]);
    let is_fragment = matches!(first, Term::Only | Term::Except | Term::Once)
        || (matches!(first, Term::Unless | Term::Not) && !has(&words, &[Term::Comma]))
        || (first == Term::Not
            && words.iter().take(4).any(|word| matches!(word.term, Term::If | Term::Unless | Term::Against)))
        || term(&words, words.len().checked_sub(1)) == Term::Only;
    is_fragment
        || is_required
        || (has_anaphor(&words) && limits && !is_explanation)
        || (has(&words, &[Term::Only, Term::Once]) && has(&words, &[Term::Use]))
}

/// Whether a prose clause stands clear of the modifiers in its sentence. If it could qualify them, it does not.
pub fn stands_clear(clauses: &[Clause], at: usize, is_modifier: &[bool], tokens: &[Token]) -> bool {
    let clause = &clauses[at];
    let own = &clause.phrases[super::sharing::lead_length(&clause.phrases)..];
    let words = within(tokens, own.iter().map(|phrase| phrase.span).reduce(Span::to).unwrap_or_default());
    if has(
        words,
        &[Term::Only, Term::Unless, Term::Except, Term::Per, Term::Once, Term::Otherwise, Term::Benefit, Term::Choose],
    ) || has_anaphor(words)
        || narrows(words) && !has(words, &[Term::Not])
    {
        return false;
    }
    let is_conditional = has(words, &[Term::If, Term::Against]);
    let subject = own.first().filter(|first| first.part.is_bare_unit()).and_then(|first| first.part.unit());
    let is_about_this = subject.is_some_and(|unit| unit.head.is_this_or_pronoun() || unit.says_nothing());
    let Some(before) = (0..at).rev().find(|&earlier| is_modifier[earlier]) else {
        let is_parted = clauses[at + 1..]
            .iter()
            .zip(&is_modifier[at + 1..])
            .find(|(_, is_modifier)| **is_modifier)
            .is_some_and(|(next, _)| matches!(next.joiner, Joiner::But | Joiner::Stop));
        // "A commissar rides with them, and so …" states a fact, unless it has the words of a condition.
        let is_remark = !words.iter().any(|word| matches!(word.class, Class::Qualifier | Class::State))
            && clauses.get(at + 1).is_some_and(|next| next.joiner == Joiner::And);
        return (is_about_this || is_remark || at > 0) && (is_parted || !is_conditional);
    };
    let ends_in_condition = clauses[before].phrases.last().is_some_and(|last| matches!(*last.part, Part::Condition(_)));
    if is_conditional && !ends_in_condition && clause.joiner < Joiner::But {
        return false;
    }
    if before + 1 < at {
        return true;
    }
    // How to set a formation up may follow leave to form it.
    let describes_formation = clauses[before].has(Particle::HowTo)
        || words.iter().all(|word| word.class != Class::Qualifier)
            && clauses[before].has(Particle::Can)
            && matches!(clauses[before].phrases.last().map(|last| &*last.part), Some(Part::Circumstance(_)))
            && !clauses[before].phrases.iter().any(|phrase| matches!(*phrase.part, Part::Measure(_) | Part::Amount(_)));
    match own.get(usize::from(is_about_this)).map(|phrase| &*phrase.part) {
        _ if describes_formation => true,
        _ if clause.joiner < Joiner::And => false,
        Some(Part::Particle(Particle::Can | Particle::Must)) => true,
        Some(Part::Measure(measure)) => measure.owner.as_ref().is_some_and(|owner| owner.head.is_this_or_pronoun()),
        _ if ends_in_condition || clause.joiner == Joiner::Or || clause.joiner == Joiner::Bracket => false,
        Some(Part::Verb(Verb::Be | Verb::Have) | Part::Particle(Particle::Not)) => clause.joiner == Joiner::And,
        Some(Part::Verb(_)) => true,
        _ => is_about_this,
    }
}
