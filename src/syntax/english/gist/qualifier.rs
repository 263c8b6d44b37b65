//! Words that did not compile: could they limit the modifiers beside them?

use super::words::Words;
use crate::syntax::english::lex::{Class, Term};

impl Words<'_> {
    pub fn qualifies(&self) -> bool {
        self.tokens.iter().any(|token| {
            token.class == Class::Qualifier && !matches!(token.term, Term::Can | Term::Benefit | Term::Instead)
        })
    }

    pub fn is_conditional(&self) -> bool {
        self.has(&[Term::If, Term::Against])
    }

    /// "Against cavalry.", "Condition: in square." These say when, and leave it to another sentence to say what.
    pub fn is_only_condition(&self) -> bool {
        use Term::{Against, At, Charging, Firing, If, In, InFire, Melee, On, Over, Shaken, UpTo, Within};
        let words =
            self.part(if self.term(1) == Term::Colon && self.term(0) == Term::Open { 2 } else { 0 }..).telling();
        let opens_condition = matches!(words.term(0), If | Against | In | InFire | At | On | Within | Over | UpTo)
            || matches!(words.term(0), Firing | Melee | Charging | Shaken)
            || matches!([words.term(0), words.term(1)], [Term::This | Term::That, Term::Be]);
        opens_condition
            && (words.has_class(&[Class::State, Class::Scene])
                || words.has(&[Term::Cover, Term::Inch, Term::Vague, Melee, Firing, InFire]))
            && !words.has(&[Term::Open, Term::Comma, Term::Colon, Term::Can, Term::Must])
            && self.question().is_none()
    }

    /// Whether they have no word that could say when.
    pub fn is_remark(&self) -> bool {
        !self.has_class(&[Class::Qualifier, Class::State, Class::Scene])
    }

    /// Whether they have a word that limits something: perhaps their own clause, and perhaps its neighbour.
    pub fn has_limiter(&self) -> bool {
        use Term::{Benefit, Choose, Except, Once, Only, Otherwise, Per, Unless};
        self.has(&[Only, Unless, Except, Per, Once, Otherwise, Benefit, Choose])
            || (self.narrows() && !self.has(&[Term::Not]))
    }

    /// "This" or "them", standing for an effect and not for a unit.
    pub fn has_anaphor(&self) -> bool {
        use Term::{Army, Brigade, Card, Formation, Men, Open, Terrain, Unit, Weapon};
        let is_anaphor = |at: usize| match (self.term(at), self.term(at + 1)) {
            (Term::This, Term::Rule) if self.term(at.wrapping_sub(1)) == Term::With => false,
            (Term::This, Unit | Men | Weapon | Formation | Card | Open | Brigade | Army | Terrain) => false,
            (Term::This, next) => next.arm().is_none(),
            (Term::The | Term::That, Term::Benefit | Term::Modifier | Term::Rule | Term::Reroll) => true,
            (Term::The | Term::That, Term::More | Term::Less) => {
                use Term::{Apply, Be, End, If, Lost, Not, Only};
                matches!(self.term(at + 2), End | Be | Not | Only | Apply | Lost | If)
            }
            (Term::Subtract | Term::Ignore, Term::It | Term::Them | Term::That) => true,
            _ => false,
        };
        (0..self.tokens.len()).any(is_anaphor) || self.has(&[Term::Apply, Term::Lost])
    }

    /// "These bonuses", "Neither modifier"
    pub fn points_to_several(&self) -> bool {
        let first = self.tokens.first().map_or("", |first| self.text(first));
        ["these", "neither", "none", "both"].iter().any(|word| word.eq_ignore_ascii_case(first))
    }

    /// Whether a sentence narrows the one before it.
    pub fn narrows(&self) -> bool {
        use Term::{Against, Apply, Except, If, Lost, Must, Need, Not, Once, Only, Subtract, Unless};
        if !self.has(&[Not, Only, Unless, Except, Lost, Once, Subtract, Need, Apply, Must, Term::Ignore, Term::Exempt])
        {
            return false;
        }
        let words = self.telling();
        if words.is_history() && words.has_own_words() {
            return false;
        }
        let first = words.term(usize::from(words.term(0) == Term::But));
        let limits = words.has(&[Not, Only, Unless, Except, Lost, Once, Subtract, Need, Term::Ignore])
            || (words.has(&[If]) && words.has(&[Apply]));
        let is_required = words.has_pair(&[Must], &[Term::Be, Term::Have])
            && !words.has(&[Term::Formed])
            && matches!(first, Term::It | Term::They | Term::This | Term::The | Term::Its);
        let is_explanation = words.has(&[Term::Because]) && !words.has(&[Apply, Only, Unless, Except]);
        let says_when = || words.has_class(&[Class::State, Class::Scene, Class::Quantity]) || words.is_conditional();
        let is_fragment = matches!(first, Only | Except | Once)
            || (first == Unless && !words.has(&[Term::Comma]))
            || (first == Not && !words.has(&[Term::Comma]) && says_when())
            || (first == Not && words.tokens.iter().take(4).any(|word| matches!(word.term, If | Unless | Against)))
            || words.term(words.tokens.len().wrapping_sub(1)) == Only;
        is_fragment
            || is_required
            || (words.has(&[Term::Exempt]) && says_when())
            || (words.has_anaphor() && limits && !is_explanation)
            || (words.has(&[Only, Once]) && words.has(&[Term::Use]) && !words.has_pair(&[Term::Use], &[Term::Open]))
    }
}
