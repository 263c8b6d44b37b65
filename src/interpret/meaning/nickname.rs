//! The colour that authors put round a rule: a reason before it, and a name of their own for the unit.

use super::prose;
use super::scope::Scope;
use crate::source::Name;
use crate::syntax::english::{Class, Token};

const MOST_WORDS: usize = 14;

/// The sentence without the words that only give its reason: "Poor powder, so …", "Crack shots: …", "Being well
/// drilled, …". Words that could be a condition stay.
pub fn without_preface<'t>(tokens: &'t [Token], scope: &Scope<'_>) -> &'t [Token] {
    let ends_preface = |&end: &usize| {
        if !matches!(tokens[end].term, "so" | ":" | ",") {
            return false;
        }
        let (preface, rest) = (&tokens[..end], &tokens[end + 1..]);
        let words = || preface.iter().filter(|token| token.class != Class::Empty && token.term != ",");
        let is_capital = |token: &Token| scope.source.slice(token.span).text.starts_with(char::is_uppercase);
        let is_category = |token: &Token| token.term == "?" && is_category(token, scope);
        let says_when = |token: &Token| match token.class {
            Class::Qualifier => token.term != "not",
            Class::State => !(is_capital(token) && preface.iter().filter(|word| is_capital(word)).count() > 1),
            Class::Quantity => matches!(token.term, "melee" | "support" | "cover" | "range"),
            _ => matches!(
                token.term,
                "vague" | "first" | "turn" | "enemy" | "attacking" | "attacked" | "fired-on" | "defend" | "near"
            ),
        };
        let opens_condition = words().next().is_some_and(|first| {
            matches!(
                first.term,
                "in" | "on" | "at" | "from" | "behind" | "after" | "before" | "with" | "for" | "fire" | "firing"
            )
        });
        let last = words().next_back().map(|last| (last.term, scope.text(last.span)));
        let is_plural =
            last.is_some_and(|(term, word)| matches!(term, "?" | "men" | "weapon" | "shot") && word.ends_with('s'));
        let is_participle = ["ed", "ing", "ly"].iter().any(|ending| scope.text(preface[0].span).ends_with(ending));
        let opens_reason = matches!(preface[0].term, "being" | "have" | "as")
            || (preface[0].term == "?"
                && preface.get(1).is_some_and(|next| {
                    matches!(next.term, "from" | "with" | "by" | "to" | "as" | "for" | "in")
                        && (is_participle || next.term == "from")
                }));
        let could_limit = opens_condition || words().any(says_when);
        let is_reason = match tokens[end].term {
            "so" => {
                !words().any(|token| matches!(token.term, "if" | "unless" | "except" | "against" | "choose"))
                    && !words().any(|token| token.class == Class::State && says_when(token))
            }
            ":" => !could_limit && !words().all(is_category) && (words().count() > 1 || !is_participle),
            "," => {
                !could_limit
                    && (opens_reason
                        || (is_plural
                            && words().count() > 1
                            && words().all(|token| matches!(token.term, "?" | "men" | "weapon" | "shot"))
                            && !words().any(is_category)))
            }
            _ => false,
        };
        let is_other = |token: &Token| matches!(token.term, "choose" | "d#" | "roll" | "following");
        is_reason
            && words().any(|token| matches!(token.term, "?" | "weapon"))
            && !words().any(is_other)
            && !prose::changes_number(preface)
            && (prose::changes_number(rest) || rest.iter().any(|token| token.term == "following"))
    };
    (1..tokens.len().min(MOST_WORDS)).find(ends_preface).map_or(tokens, |end| &tokens[end + 1..])
}

fn is_category(token: &Token, scope: &Scope<'_>) -> bool {
    let name = Name::new(scope.source.slice(token.span).text);
    name != *scope.item && scope.names.categories.knows(&name)
}

/// "Grognards get +1 Melee", "A battery of howitzers has …": a subject that is no category is this unit, unless the
/// sentence sets "this unit" or "it" against it.
pub fn adopted(tokens: &[Token], scope: &Scope<'_>) -> Vec<Token> {
    let has_lead = tokens.first().is_some_and(|first| matches!(first.term, "if" | "unless" | "against" | "in"));
    let start = if has_lead {
        tokens.iter().position(|token| token.term == ",").map_or(tokens.len(), |comma| comma + 1)
    } else {
        0
    };
    let start = tokens
        .windows(2)
        .position(|pair| pair[0].term == "apply" && pair[1].term == "to")
        .map_or(start, |apply| apply + 2);
    let is_name_word = |token: &&Token| {
        matches!(
            token.term,
            "the" | "a" | "any" | "each" | "?" | "weapon" | "men" | "unit" | "brigade" | "'s" | "of" | "with" | "free"
        )
    };
    let name = &tokens[start..start + tokens[start..].iter().take_while(is_name_word).count()];
    let rest = &tokens[start + name.len()..];
    let (name, rest) = match (name, rest) {
        ([name @ .., with], [this, rule, rest @ ..])
            if [with.term, this.term, rule.term] == ["with", "this", "rule"] =>
        {
            (name, rest)
        }
        plain => plain,
    };
    let Some(verb) =
        rest.iter().find(|token| token.class != Class::Empty).filter(|_| !scope.is_option() && !scope.is_card())
    else {
        return tokens.to_vec();
    };

    let open: Vec<_> = name.iter().filter(|token| token.term == "?").collect();
    let text = |token: &Token| scope.source.slice(token.span).text;
    let is_finite = (verb.class == Class::Operation
        && !matches!(verb.term, "+" | "-" | "more" | "less" | "%" | "maximum" | "minimum")
        && !text(verb).ends_with("ed"))
        || matches!(
            verb.term,
            "get"
                | "have"
                | "be"
                | "be-hit"
                | "can"
                | "must"
                | "hit"
                | "need"
                | "roll"
                | "fire"
                | "fires"
                | "fight"
                | "fight-back"
                | "only"
                | "not"
                | "charge"
                | "suffer"
                | "inflict"
                | "give"
                | "use"
                | "become"
                | "move"
                | "rally"
                | "garrison"
                | "charging"
                | "firing"
                | "test"
                | "attack"
                | "that"
                | "in"
        );
    let is_adverb = name
        .last()
        .is_some_and(|last| last.class == Class::Qualifier || text(last).ends_with("ly") || text(last).ends_with("ed"));
    // "Camel units" are a category, if an unknown one. "Big Hungarian battalions" are not.
    let is_kind_of_unit = name.windows(2).any(|pair| pair[0].term == "?" && pair[1].term == "unit")
        && !name[1..].iter().any(|token| text(token).starts_with(char::is_uppercase));
    let is_one = name.first().is_some_and(|first| matches!(first.term, "a" | "any" | "each"));
    let is_set_against = verb.term != "give"
        && rest.iter().any(|token| {
            token.term == "this" || (matches!(token.term, "it" | "its") && !is_one && !text(verb).ends_with('s'))
        });
    let ends_well = name.last().is_some_and(|last| matches!(last.term, "?" | "weapon" | "men" | "unit" | "brigade"));
    let names_weapon = name.iter().any(|token| token.term == "weapon");
    let is_unknown = names_weapon || open.iter().any(|token| !is_category(token, scope));
    if !(is_finite && ends_well && is_unknown) || is_adverb || is_kind_of_unit || is_set_against {
        return tokens.to_vec();
    }
    let unit = ["this", "men"].map(|term| Token {
        term,
        class: Class::Plain,
        span: name[0].span.to(name[name.len() - 1].span),
        ..name[0]
    });
    tokens[..start].iter().chain(&unit).chain(rest).copied().collect()
}
