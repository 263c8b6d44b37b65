//! Words that did not compile: are they prose, or a rule that was not understood? In doubt, the second.

use super::clause::Clause;
use crate::source::Span;
use crate::syntax::english::{Class, Joiner, Part, Particle, Token, Verb};
use crate::terms::AttackKind;

pub fn within(tokens: &[Token], span: Span) -> &[Token] {
    let from = tokens.partition_point(|token| token.span.start < span.start);
    &tokens[from..tokens.partition_point(|token| token.span.start < span.end).max(from)]
}

#[inline]
pub fn has(tokens: &[Token], terms: &[&str]) -> bool {
    tokens.iter().any(|token| terms.contains(&token.term))
}

fn term(tokens: &[Token], at: Option<usize>) -> &'static str {
    at.and_then(|at| tokens.get(at)).map_or("", |token| token.term)
}

/// Whether any word could have an effect at all. A sentence with none is not even parsed.
pub fn could_act(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| {
        !matches!(token.class, Class::Open | Class::Empty | Class::Plain)
            || matches!(token.term, "can" | "must" | "choose" | "have" | "get" | "become" | "count-as" | "suffer")
            || matches!(token.term, "rule" | "exchange" | "how-to" | "available" | "following")
    })
}

/// The kind of attack that the words speak of, if they speak of only one.
pub fn kind_of_attack(tokens: &[Token]) -> Option<AttackKind> {
    let is_fire = has(tokens, &["fire", "fires", "firing", "fired-on", "in-fire", "shot"]);
    match (is_fire, has(tokens, &["melee", "fight", "fight-back"])) {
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
        matches!(token.class, Class::Quantity | Class::Value) && (has_amount || !matches!(token.term, "free" | "point"))
    };
    let is_comparative = |token: &Token| matches!(token.term, "more" | "less");
    let has_operation = tokens.iter().any(|token| token.class == Class::Operation && !is_comparative(token))
        || tokens.windows(2).any(|pair| pair.iter().any(is_comparative) && pair.iter().any(is_quantity));

    has(tokens, &["+", "-", "reroll"])
        || (tokens.iter().any(is_quantity) && (has_amount || has_operation))
        || (has_amount && (has_operation || has(tokens, &["need", "roll", "get", "be-hit", "more", "less"])))
        || (ends_in_amount && has(tokens, &["be"]) && has(tokens, &["against", "only", "otherwise"]))
        || (has(tokens, &["fight", "fight-back"]) && has(tokens, &["double", "%", "halve", "triple"]))
        || (0..tokens.len()).any(|at| is_face_of_die(tokens, at))
        || speaks_of_protection(tokens)
        || grants_or_limits(tokens)
}

/// A number that is no year, counts no things and measures no distance.
fn is_amount(tokens: &[Token], at: usize) -> bool {
    let counts_things = |next| {
        matches!(next, "?" | "unit" | "men" | "turn" | "brigade" | "terrain" | "move" | "of")
            || matches!(next, "enemy" | "friendly" | "infantry" | "cavalry" | "artillery")
    };
    let Token { class, number, .. } = tokens[at];
    class == Class::Number && number.over < 100 * number.under && {
        let (before, next) = (term(tokens, at.checked_sub(1)), term(tokens, Some(at + 1)));
        !(counts_things(next)
            || (matches!(before, "within" | "over" | "under") && next == "inch" && !has(tokens, &["range"])))
    }
}

/// "6s", "5+"
fn is_face_of_die(tokens: &[Token], at: usize) -> bool {
    match tokens[at].term {
        "#s" => tokens[at].number.over <= 20,
        "or-more" => term(tokens, at.checked_sub(1)) == "#" && tokens[at].span.len() == 1,
        _ => false,
    }
}

/// "gets no cover", "the benefit of cover"
fn speaks_of_protection(tokens: &[Token]) -> bool {
    (has(tokens, &["cover", "loss"]) && has(tokens, &["not", "without", "lost", "nothing", "against", "get"]))
        || tokens.iter().any(|token| token.term == "cover" && token.span.len() > "cover".len())
}

/// "has the steady rule", "can form square", "only 1 per army"
fn grants_or_limits(tokens: &[Token]) -> bool {
    let has_pair = |is_wanted: fn(&Token, &Token) -> bool| tokens.windows(2).any(|pair| is_wanted(&pair[0], &pair[1]));
    let names_rule = has_pair(|name, rule| name.term == "?" && rule.term == "rule");
    (names_rule && has(tokens, &["have", "get", "gain", "ignore", "subtract", "count-as"]))
        || (has(tokens, &["can"]) && has_pair(|form, state| form.term == "form" && state.class == Class::State))
        || (has(tokens, &["army"]) && has(tokens, &["#"]) && has(tokens, &["per", "maximum", "only", "over", "up-to"]))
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
            || matches!(token.term, "+" | "-" | "reroll" | "halve" | "double" | "#s" | "rule" | "if" | "this")
            || (token.class == Class::Number && token.number.over < 20)
    };
    is_past && !tokens.iter().any(is_rule_like)
}

pub fn qualifies(tokens: &[Token]) -> bool {
    tokens
        .iter()
        .any(|token| token.class == Class::Qualifier && !matches!(token.term, "can" | "benefit" | "instead" | "?"))
}

/// "This", standing for an effect and not for a unit.
fn has_anaphor(tokens: &[Token]) -> bool {
    let is_anaphor = |at: usize| match (tokens[at].term, term(tokens, Some(at + 1))) {
        ("this", "rule") if term(tokens, at.checked_sub(1)) == "with" => false,
        ("this", "unit" | "men" | "weapon" | "formation" | "card" | "?" | "brigade" | "army" | "terrain") => false,
        ("this", next) => !matches!(next, "infantry" | "cavalry" | "artillery"),
        ("the" | "that", next) => {
            matches!(next, "benefit" | "modifier" | "rule" | "reroll")
                || matches!(next, "more" | "less")
                    && matches!(term(tokens, Some(at + 2)), "" | "be" | "not" | "only" | "apply" | "lost" | "if")
        }
        _ => false,
    };
    (0..tokens.len()).any(is_anaphor) || has(tokens, &["apply", "lost"])
}

/// Whether a sentence narrows the one before it.
pub fn narrows(tokens: &[Token]) -> bool {
    let words: Vec<_> = tokens.iter().copied().filter(|token| token.class != Class::Empty).collect();
    let first = term(&words, Some(usize::from(term(&words, Some(0)) == "but")));
    let limits = has(&words, &["not", "only", "unless", "except", "lost", "once", "subtract", "need"])
        || (has(&words, &["if"]) && has(&words, &["apply"]));
    let is_required = words.windows(2).any(|pair| pair[0].term == "must" && matches!(pair[1].term, "be" | "have"))
        && matches!(first, "it" | "they" | "this" | "the" | "its");
    let is_explanation = has(&words, &["because"]) && !has(&words, &["apply", "only", "unless", "except"]);
    let is_fragment = matches!(first, "only" | "except" | "once")
        || (matches!(first, "unless" | "not") && !has(&words, &[","]))
        || (first == "not" && words.iter().take(4).any(|word| matches!(word.term, "if" | "unless" | "against")))
        || term(&words, words.len().checked_sub(1)) == "only";
    is_fragment
        || is_required
        || (has_anaphor(&words) && limits && !is_explanation)
        || (has(&words, &["only", "once"]) && has(&words, &["use"]))
}

/// Whether a prose clause stands clear of the modifiers in its sentence. If it could qualify them, it does not.
pub fn stands_clear(clauses: &[Clause], at: usize, is_modifier: &[bool], tokens: &[Token]) -> bool {
    let clause = &clauses[at];
    let own = &clause.phrases[super::sharing::lead_length(&clause.phrases)..];
    let words = within(tokens, own.iter().map(|phrase| phrase.span).reduce(Span::to).unwrap_or_default());
    if has(words, &["only", "unless", "except", "per", "once", "otherwise", "benefit", "choose"])
        || has_anaphor(words)
        || narrows(words) && !has(words, &["not"])
    {
        return false;
    }
    let is_conditional = has(words, &["if", "against"]);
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
