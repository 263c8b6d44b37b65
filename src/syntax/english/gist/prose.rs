//! Words that did not compile: are they prose, or a rule that was not understood? In doubt, the second.

use super::words::{Named, Words};
use crate::source::{Span, text};
use crate::syntax::english::lex::{Class, Term, Token};

/// How words bear on the numbers of the game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearing {
    None,
    /// They have a word of the game, among words that tell a story.
    Faint,
    /// They speak of dice, values, losses or tests.
    Plain,
}

impl Words<'_> {
    /// Whether any word could have an effect at all. A sentence with none is not even parsed.
    pub fn could_act(&self) -> bool {
        use Term::{
            Available, Become, Can, Choose, CountAs, Exchange, Following, Get, Have, HowTo, Must, Rule, Suffer,
        };
        self.tokens.iter().any(|token| {
            !matches!(token.class, Class::Open | Class::Scene | Class::Fact | Class::Empty | Class::Plain)
                || matches!(token.term, Can | Must | Choose | Have | Get | Become | CountAs | Suffer)
                || matches!(token.term, Rule | Exchange | HowTo | Available | Following | Term::Passed | Term::Rout)
                || matches!(token.term, Term::Need | Term::Combine)
        })
    }

    /// Whether they may change a number: they state an effect, or name a value that only a rule would.
    pub fn changes_number(&self) -> bool {
        self.has_class(&[Class::Value]) || self.states_effect()
    }

    /// Of a whole sentence in which nothing compiled. `changes_number` is whether any one of its clauses may.
    pub fn bearing(&self, changes_number: bool) -> Bearing {
        let names_outcome = self.has(&[Term::Hit, Term::BeHit, Term::Loss, Term::Die])
            || (self.has(&[Term::Passed]) && self.has(&[Term::Test]))
            || (self.has(&[Term::Test, Term::Valour, Term::Morale, Term::Support, Term::Supporting, Term::Supported])
                && self.has(&[Term::Not, Term::Without, Term::Ignore, Term::Failed, Term::Successful]))
            || (self.has_pair(&[Term::Only], &[Term::Support]) && self.has(&[Term::Can]))
            || self.alters_standing()
            || (self.has(&[Term::Benefit, Term::Ignore]) && self.has_class(&[Class::Quantity, Class::State]));
        match () {
            () if self.places_figures() || self.picks_something() => Bearing::None,
            () if !changes_number && !names_outcome => Bearing::None,
            () if self.is_history() => Bearing::None,
            () if self.is_story() => Bearing::Faint,
            () => Bearing::Plain,
        }
    }

    /// Whether they take away or change what the odds count on: a rule, a bonus, an arm, a formation or a rout.
    fn alters_standing(&self) -> bool {
        use Term::{
            Any, AttackColumn, Be, Become, Fire, Get, Its, Less, Melee, More, Not, OpenOrder, Rout, Shaken, Square,
        };
        let names_rule = self.has(&[Term::Rule]) || (self.has_pair(&[Its], &[Term::Open]) && !self.has_own_words());
        let is_denied = self.has(&[Not]);
        (self.has(&[Term::Subtract]) && names_rule)
            || (self.has(&[Become]) && self.has_class(&[Class::State]) && !self.has_own_words())
            || (is_denied && self.has(&[Get]) && self.has_pair(&[Any, Not], &[More, Less]))
            || (is_denied && self.has_pair(&[Term::Being], &[Shaken]))
            || (self.has(&[Rout]) && (self.has_pair(&[Not], &[Rout]) || self.has(&[Shaken])))
            || (is_denied && self.has(&[Term::Form, Term::HowTo]) && self.has(&[AttackColumn, OpenOrder, Square]))
            || (self.has_pair(&[Its], &[Fire, Melee]) && self.has_pair(&[Fire, Melee], &[Be]))
    }

    /// "Set it up in 2 ranks, 1" apart"
    fn places_figures(&self) -> bool {
        self.has_pair(&[Term::Formed, Term::HowTo], &[Term::In, Term::With])
            && self.has(&[Term::Must])
            && !self.has_class(&[Class::Value, Class::Quantity])
    }

    /// "Pick 1 unit that has suffered losses" only says whom the next sentence is about.
    fn picks_something(&self) -> bool {
        self.term(0) == Term::Pick && !self.has_class(&[Class::Operation, Class::Value])
    }

    /// Whether they have a signed number, an operation or a number that changes a quantity, or a grant or a ban.
    pub(super) fn states_effect(&self) -> bool {
        let tokens = &*self.tokens;
        let has_amount = (0..tokens.len()).any(|at| self.is_amount(at));
        // "Against cavalry it is only 3."
        let ends_in_amount = tokens.len().checked_sub(1).is_some_and(|last| self.is_amount(last));
        let is_quantity = |token: &Token| {
            matches!(token.class, Class::Quantity | Class::Value)
                && (has_amount || !matches!(token.term, Term::Free | Term::Point))
        };
        let is_comparative = |token: &Token| matches!(token.term, Term::More | Term::Less);
        let has_operation = tokens.iter().any(|token| token.class == Class::Operation && !is_comparative(token))
            || tokens.windows(2).any(|pair| pair.iter().any(is_comparative) && pair.iter().any(is_quantity));
        let takes_amount = || self.has(&[Term::Need, Term::Roll, Term::Get, Term::BeHit, Term::More, Term::Less]);

        self.has(&[Term::Plus, Term::Minus, Term::MinusOrDash, Term::Reroll])
            || (tokens.iter().any(is_quantity) && (has_amount || has_operation))
            || (has_amount && (has_operation || takes_amount()))
            || (ends_in_amount && self.has(&[Term::Against, Term::Only, Term::Otherwise, Term::Colon]))
            || (self.has(&[Term::Fight, Term::FightBack])
                && self.has(&[Term::Double, Term::Fraction, Term::Halve, Term::Triple]))
            || (0..tokens.len()).any(|at| self.is_face_of_die(at))
            || (self.has(&[Term::Rout]) && self.has(&[Term::Beaten, Term::Victorious]))
            || self.speaks_of_protection()
            || self.has_pair(&[Term::The, Term::Any, Term::Not], &[Term::Modifier])
            || (self.has(&[Term::Suffer, Term::Ignore])
                && self.has_pair(&[Term::The, Term::Any, Term::Not], &[Term::Less]))
            || self.grants_or_limits()
    }

    /// A number that is no year, counts no things and measures no distance.
    pub(super) fn is_amount(&self, at: usize) -> bool {
        use Term::{Brigade, Enemy, Friendly, Men, Move, Of, Open, Terrain, Turn, Unit};
        let Token { class, number, .. } = self.tokens[at];
        class == Class::Number && number.over < 100 * number.under && {
            let (before, next) = (self.term(at.wrapping_sub(1)), self.term(at + 1));
            let counts_things = next.arm().is_some()
                || matches!(next, Open | Unit | Men | Turn | Brigade | Terrain | Move | Of | Enemy | Friendly);
            let says_where = matches!(before, Term::Within | Term::Over | Term::Under) && next == Term::Inch;
            !(counts_things || (says_where && !self.has(&[Term::Range])))
        }
    }

    /// "6s", "5+"
    fn is_face_of_die(&self, at: usize) -> bool {
        match self.term(at) {
            Term::Numbers => self.tokens[at].number.over <= 20,
            Term::OrMore => self.term(at.wrapping_sub(1)) == Term::Number && self.tokens[at].span.len() == 1,
            _ => false,
        }
    }

    /// "gets no cover", "the benefit of cover"
    fn speaks_of_protection(&self) -> bool {
        (self.has(&[Term::Cover, Term::Loss])
            && self.has(&[Term::Not, Term::Without, Term::Lost, Term::Nothing, Term::Against, Term::Get]))
            || self.tokens.iter().any(|token| token.term == Term::Cover && token.span.len() > "cover".len())
    }

    /// "has the steady rule", "can form square", "5 units can lend support", "only 1 per army"
    fn grants_or_limits(&self) -> bool {
        use Term::{Army, Can, CountAs, Gain, Get, Have, Ignore, Maximum, Number, Only, Over, Per, Subtract, UpTo};
        let forms = || {
            let after = self.position(&[Term::Form]).map(|at| at + 1 + usize::from(self.term(at + 1) == Term::A));
            after.and_then(|at| self.tokens.get(at)).is_some_and(|state| state.class == Class::State)
        };
        (self.has_pair(&[Term::Open], &[Term::Rule]) && self.has(&[Have, Get, Gain, Ignore, Subtract, CountAs]))
            || (self.has(&[Can]) && forms())
            || (self.has_pair(&[Number], &[Term::Unit])
                && self.has(&[Term::Support, Term::Supporting, Term::Supported]))
            || (self.has(&[Army]) && self.has(&[Number]) && self.has(&[Per, Maximum, Only, Over, UpTo]))
    }

    /// Whether they have what only a rule has: a sign, a small figure in digits, the name of a value, or "an extra die".
    pub(super) fn has_figures(&self) -> bool {
        let counts = [Term::More, Term::Less, Term::Number, Term::A, Term::Double, Term::Fraction];
        self.has_pair(&counts, &[Term::Dice, Term::Loss])
            || self.tokens.iter().any(|token| match token.class {
                Class::Number => token.number.over <= 60 && text::has_digit(self.text(token)),
                _ => {
                    matches!(token.term, Term::Plus | Term::Minus | Term::MinusOrDash | Term::Reroll | Term::Die)
                        || matches!(token.term, Term::Tenacity | Term::ToHit | Term::ToBeHit | Term::Rule)
                }
            })
    }

    /// History is told in the past tense.
    pub(super) fn is_history(&self) -> bool {
        let is_past = |token: &Token| {
            let word = self.text(token);
            matches!(word, "was" | "were" | "had" | "fought" | "took" | "lost" | "stood" | "made" | "could" | "gave")
                || (token.term == Term::Open && word.len() > 4 && word.ends_with("ed"))
        };
        let is_present = |token: &Token| matches!(self.text(token), "is" | "are" | "has" | "may" | "must" | "can");
        self.tokens.iter().any(is_past)
            && !self.tokens.iter().any(is_present)
            && !self.has_figures()
            && !self.has(&[Term::This, Term::If, Term::Unless, Term::Halve, Term::Double, Term::Numbers])
    }

    /// A motto, a battle cry, or a remark that is mostly in the author's own words.
    fn is_story(&self) -> bool {
        let own = self.tokens.iter().filter(|token| token.term == Term::Open).count();
        let is_cry = self.source.text[self.span().end..].starts_with('!');
        let is_chatty = own >= 3 && 4 * own >= self.tokens.len() && !self.has_pair(&[Term::This], &[Term::Unit]);
        let is_motto = own > 0 && self.tokens.len() <= 3;
        !self.has_figures() && (is_cry || is_chatty || is_motto)
    }

    /// What follows "For example".
    pub fn example(&self) -> Option<Words<'_>> {
        let start = 1 + usize::from(matches!(self.term(1), Term::Comma | Term::Colon));
        (self.term(0) == Term::ForExample).then(|| self.part(start..))
    }

    /// Whether they add or take away, where an example only shows a result.
    pub fn has_operation(&self) -> bool {
        self.has_class(&[Class::Operation])
    }

    pub fn has_own_words(&self) -> bool {
        self.tokens.iter().any(|token| token.term == Term::Open && !self.name(Named::RuleOrOption, token.span))
    }

    /// In an option: whether they may say who can take it, or what it gives or bars.
    pub fn could_be_term(&self, is_own_name: impl Fn(&str) -> bool) -> bool {
        use Term::{Add, Artillery, Can, Cavalry, Exchange, Gain, Infantry, Must, Not, Remove, Subtract, Unit};
        let is_other_name = |word: &Token| {
            word.term == Term::Open && self.name(Named::RuleOrOption, word.span) && !is_own_name(self.text(word))
        };
        (self.has(&[Can]) && self.has(&[Unit, Infantry, Cavalry, Artillery]))
            || (self.tokens.iter().any(is_other_name)
                && self.has(&[
                    Can,
                    Must,
                    Not,
                    Add,
                    Remove,
                    Subtract,
                    Gain,
                    Exchange,
                    Term::Need,
                    Term::Combine,
                    Term::Only,
                ]))
            || (self.has(&[Term::Number]) && self.has_pair(&[Term::Per, Term::Each], &[Term::Brigade]))
    }

    /// Whether they only name something to be chosen: "form a wedge", "load double shot".
    pub fn only_name_a_deed(&self) -> bool {
        let is_effect_word = |at: usize| match (self.term(at), self.term(at + 1)) {
            (Term::Double | Term::Triple, Term::Open | Term::Shot | Term::Charge | Term::Of) => false,
            (Term::Flank, Term::Men | Term::Unit) | (Term::More | Term::Less | Term::Charge, _) => false,
            (Term::Reduce, Term::Charge) => false,
            (term, _) => {
                use Class::{Number, Operation, Qualifier, State, Value};
                term == Term::Rule || matches!(self.tokens[at].class, Number | Value | Operation | State | Qualifier)
            }
        };
        let compares = self.has(&[Term::More, Term::Less]) && self.has_class(&[Class::Quantity]);
        !compares && !(0..self.tokens.len()).any(is_effect_word)
    }

    /// The places of the options that they list. `None` if they say anything more.
    pub fn listed_options(&self) -> Option<Vec<Span>> {
        use Term::{
            A, And, Be, Become, Benefit, Comma, Get, Granted, Have, It, Or, Suffer, Suffered, The, This, Unit, Use,
            With,
        };
        const MOST_NAME_WORDS: usize = 6;
        let (mut options, mut words) = (Vec::new(), &*self.tokens);
        while let Some(first) = words.first() {
            let run = |count: usize| first.span.to(words[count - 1].span);
            let named =
                (1..=words.len().min(MOST_NAME_WORDS)).rev().find(|&count| self.name(Named::Option, run(count)));
            let is_glue = first.class == Class::Empty
                || matches!(first.term, Be | Have | Get | Suffer | Suffered | Granted | Become | Use)
                || matches!(first.term, A | The | This | It | Unit | Benefit | And | Or | Comma | With);
            options.extend(named.map(run));
            words = &words[named.or(is_glue.then_some(1))?..];
        }
        Some(options)
    }
}
