//! The reason or motto that an author puts before a rule: "Poor powder, so …", "Crack shots: …".
//!
//! It is prose only if it adds no condition. "Rough ground: -1 Melee" keeps its first words, and is reported.

use super::words::Words;
use crate::syntax::english::lex::{Class, Term, Token};

const MOST_WORDS: usize = 32;

impl Words<'_> {
    /// The preface, which may be empty, and the rule after it.
    pub fn split_preface(&self) -> (Words<'_>, Words<'_>) {
        let mut start = 0;
        for end in 1..self.position(&[Term::ByHand]).unwrap_or(self.tokens.len()).min(MOST_WORDS) {
            let (words, rule) = (self.part(start..end), self.part(end + 1..));
            let Some(mark) = Mark::of(&self.tokens[end], &words.tokens) else { continue };
            let is_title =
                matches!(mark, Mark::Colon) && words.is_title() && words.has(&[Term::Open, Term::LeftBracket]);
            let is_prose = is_title || Preface::new(&words, &rule).is_some_and(|preface| preface.is_prose_before(mark));
            if is_prose && (rule.changes_number() || rule.has(&[Term::Following])) {
                start = end + 1;
            }
        }
        (self.part(..start), self.part(start..))
    }

    /// A lead-in that sets no condition: "Strengths:", "This battery is governed by the following rules:".
    pub fn only_announces(&self) -> bool {
        use Term::{Against, Apply, Benefit, Can, Choose, Enemy, Following, Less, More, Must, Not, This, With};
        let is_announcing = |token: &Token| matches!(token.term, Following | Benefit | Apply | More | Less);
        let words = self.with(self.tokens.iter().copied().filter(|token| !is_announcing(token)).collect());
        let is_heading = !words.could_act() || !words.has_class(&[Class::Quantity, Class::Value, Class::Number]);
        let names_others =
            self.has(&[Enemy, Term::Attacker, Term::Target, Term::Friendly, Term::Anyone, Term::Brigade])
                || self.tokens.iter().any(|token| self.is_category(token));
        let is_about_this = self.has(&[Following])
            && self.has(&[This])
            && !self.has(&[With])
            && self.has(&[Term::Open, Term::Weapon, Term::Men]);
        let nothing = self.part(..0);
        let lead_in = Preface { words: words.telling(), rule: &nothing };
        (is_about_this || (is_heading && !names_others && !self.has(&[Can, Must])))
            && !self.has(&[Against, Not, Choose])
            && !words.tokens.iter().any(|word| word.class == Class::Operation || lead_in.adds_condition(word))
    }
}

/// What ends a preface.
#[derive(Clone, Copy)]
enum Mark {
    So,
    Colon,
    Comma,
}

impl Mark {
    fn of(token: &Token, before: &[Token]) -> Option<Self> {
        match token.term {
            Term::So => Some(Self::So),
            Term::That if before.first()?.term == Term::SuchIs => Some(Self::So),
            Term::Colon | Term::Stop => Some(Self::Colon),
            // "Damp powder = half Fire", but not "Fire = 2".
            Term::Become
                if token.span.len() == "=".len() && before.iter().all(|word| word.class != Class::Quantity) =>
            {
                Some(Self::Colon)
            }
            Term::Comma => Some(Self::Comma),
            _ => None,
        }
    }
}

struct Preface<'p> {
    words: Words<'p>,
    rule: &'p Words<'p>,
}

impl<'p> Preface<'p> {
    /// `None` for words that have an effect or an exception, or nothing of the author's own.
    fn new(words: &Words<'p>, rule: &'p Words<'p>) -> Option<Self> {
        let is_colour = words.has(&[Term::Open, Term::Weapon, Term::Men, Term::Although])
            && !words.has(&[Term::Choose, Term::Die, Term::Following, Term::Unless, Term::Except])
            && !words.has_pair(&[Term::Comma, Term::But], &[Term::If])
            && !words.states_effect();
        let kept = words.tokens.iter().filter(|token| token.class != Class::Empty && token.term != Term::Comma);
        // Colour is unlikely to have one of these by chance.
        let is_telling = |word: &&Token| {
            matches!(word.term, Term::Shaken | Term::OpenOrder | Term::AttackColumn | Term::MarchColumn | Term::Inch)
        };
        let is_colour = is_colour && words.tokens.iter().filter(is_telling).all(|word| rule.has(&[word.term]));
        is_colour.then(|| Self { words: words.with(kept.copied().collect()), rule })
    }

    fn is_prose_before(&self, mark: Mark) -> bool {
        let first = &self.words.tokens[0];
        match mark {
            _ if matches!(first.term, Term::Because | Term::SuchIs | Term::Although) => true,
            _ if self.words.has(&[Term::If]) => false,
            _ if self.has_condition_phrase() || self.names_antecedent() => false,
            Mark::So => {
                !((self.opens_as_condition() || first.class == Class::State)
                    && self.words.tokens.iter().any(|word| self.adds_condition(word)))
            }
            _ if self.opens_as_condition() => false,
            Mark::Colon if self.is_statement() => true,
            Mark::Comma if first.term == Term::Being => {
                !self.words.tokens.iter().any(|word| self.is_state(word) && !self.recurs(word))
            }
            _ if self.words.tokens.iter().any(|word| self.adds_condition(word)) => false,
            Mark::Colon => !self.is_only_categories() && (self.words.tokens.len() > 1 || !self.is_participle(first)),
            Mark::Comma => {
                self.opens_as_reason()
                    || (self.is_noun_phrase() && self.rule.tokens.first().is_none_or(|next| next.term != Term::That))
            }
        }
    }

    fn text(&self, word: &Token) -> &str {
        self.words.text(word)
    }

    fn opens_as_condition(&self) -> bool {
        use Term::{After, Against, At, Before, Behind, But, Fight, Firing, For, From, In, On, Under, With, Within};
        let first = self.words.term(0);
        matches!(first, In | On | At | From | Behind | After | Before | With | For | Against)
            || matches!(first, Firing | Fight | But | Within | Under)
            || (first == Term::Charging
                && self.words.tokens.len() == 2
                && self.text(&self.words.tokens[1]).ends_with('s'))
    }

    /// "in square" or "against cavalry", which the rule does not say again.
    fn has_condition_phrase(&self) -> bool {
        self.words.tokens.windows(2).any(|pair| match (pair[0].term, &pair[1]) {
            (Term::In, place) => {
                (self.is_state(place) || place.term == Term::Cover) && place.term != Term::Charge && !self.recurs(place)
            }
            (Term::Against, enemy) => !self.recurs(enemy),
            _ => false,
        })
    }

    /// "Guards despise militia: +1 against them" needs its first words.
    fn names_antecedent(&self) -> bool {
        let is_unit = |word: &Token| word.class == Class::State || self.words.is_category(word);
        self.rule.tokens.windows(2).any(|pair| pair[0].term == Term::Against && pair[1].term == Term::Them)
            && self.words.tokens[1..].last().is_some_and(|last| is_unit(last) && !self.recurs(last))
    }

    /// A word that the rule says again is not lost with the preface: "Thin red line: +2 Melee in line".
    fn recurs(&self, word: &Token) -> bool {
        self.rule.tokens.iter().any(|other| {
            other.term == word.term
                && (word.term != Term::Open || self.text(other).eq_ignore_ascii_case(self.text(word)))
        })
    }

    /// In a title such as "The Old Square" it is part of a name.
    fn is_state(&self, word: &Token) -> bool {
        let is_capital = |word: &Token| self.text(word).starts_with(char::is_uppercase);
        word.class == Class::State
            && !(is_capital(word) && self.words.tokens.iter().filter(|word| is_capital(word)).count() > 1)
    }

    fn adds_condition(&self, word: &Token) -> bool {
        use Term::{
            Attacked, Attacking, Cover, Defend, Enemy, FiredOn, First, Melee, Near, Range, Roll, Support, Turn, Vague,
        };
        let could_say_when = self.is_state(word)
            || (word.class == Class::Scene && self.says_where(word))
            || (word.class == Class::Qualifier && !matches!(word.term, Term::Not | Term::Can | Term::Against))
            || matches!(word.term, Melee | Support | Cover | Range | Vague | First | Turn | Near)
            || matches!(word.term, Enemy | Attacking | Attacked | FiredOn | Defend | Roll);
        let is_scenery = matches!(word.term, Term::Open | Term::Vague | Term::First | Term::Turn | Term::Front)
            && self.is_anecdote();
        could_say_when && !is_scenery && (word.term == Term::Only || !self.recurs(word))
    }

    /// "Rough ground", "Hidden in woods", but not "Farm nags" or "Sand in the locks".
    fn says_where(&self, scene: &Token) -> bool {
        let at = self.words.tokens.partition_point(|word| word.span < scene.span);
        self.words.part(..at).has(&[Term::In, Term::On, Term::At, Term::Behind, Term::After])
            || !matches!(self.words.term(at + 1), Term::Open | Term::Men | Term::Weapon | Term::In)
            || self.words.tokens.get(at + 1).is_some_and(|next| self.is_participle(next))
    }

    /// "Fog on the Landgrafenberg", "Never trained for village fighting": no player could say whether that holds now.
    fn is_anecdote(&self) -> bool {
        let is_capital = |word: &Token| self.text(word).starts_with(char::is_uppercase);
        let is_title_case = self.words.tokens.iter().filter(|word| word.class == Class::Scene).any(is_capital)
            && self.words.tokens[0].class != Class::Scene;
        let has_proper_name = self.words.tokens[1..].iter().any(|word| word.class == Class::Open && is_capital(word));
        (has_proper_name && !is_title_case) || self.text(&self.words.tokens[0]) == "Never"
    }

    /// "Cossacks won't face formed foot". Its subject is a name, where that of "Target is shaken" is not.
    fn is_statement(&self) -> bool {
        let is_name = |word: &&Token| {
            word.term == Term::Open
                || matches!(word.term, Term::ApostropheS | Term::Men | Term::Weapon | Term::Unit | Term::Column)
        };
        let name = self.words.tokens.iter().take_while(is_name).count();
        match &self.words.tokens[name..] {
            _ if self.words.term(0) != Term::Open => false,
            // "Colonel is near" could be a condition.
            [be, rest @ ..] if be.term == Term::Be => name > 1 && !rest.iter().any(|word| self.adds_condition(word)),
            [verb, _, ..] => {
                matches!(verb.term, Term::Not | Term::Can | Term::Dice)
                    && self.text(&self.words.tokens[name - 1]).ends_with('s')
            }
            _ => false,
        }
    }

    fn is_only_categories(&self) -> bool {
        self.words.tokens.iter().all(|word| self.words.is_category(word))
    }

    fn is_participle(&self, word: &Token) -> bool {
        ["ed", "ing", "ly"].iter().any(|ending| self.text(word).ends_with(ending))
    }

    /// "As veterans", "Hardened by years of war", "Fresh from the depot"
    fn opens_as_reason(&self) -> bool {
        match (self.words.tokens[0].term, self.words.tokens.get(1).map(|second| second.term)) {
            (Term::Have | Term::As, _) | (Term::Open, Some(Term::From)) => true,
            (Term::Open, Some(Term::With | Term::By | Term::To | Term::As | Term::For | Term::In)) => {
                self.is_participle(&self.words.tokens[0])
            }
            _ => false,
        }
    }

    /// "Raw recruits", "Ox-drawn siege train", but not "Badly led".
    fn is_noun_phrase(&self) -> bool {
        let [first, .., last] = &self.words.tokens[..] else { return false };
        let is_plain = |word: &Token| {
            use Term::{And, ApostropheS, Army, From, Men, Of, Open, Shot, The, Weapon, With};
            matches!(word.term, Open | Men | Weapon | Shot | Army | ApostropheS | With | Of | And | From | The)
        };
        let ends_in_noun = last.term == Term::Men
            || self.text(last).ends_with('s')
            || self.text(last).starts_with(char::is_uppercase)
            || (self.words.tokens.len() > 2 && !self.is_participle(first) && !self.is_participle(last));
        ends_in_noun && self.words.tokens.iter().all(is_plain) && !self.is_only_categories()
    }
}
