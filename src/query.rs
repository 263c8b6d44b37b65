//! Reads and writes the words for a unit in a question: "Uhlans + Elite, assaulting".
//!
//! `play` sees only the stance that they give, so its refusals are tied back to the words here.

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Problem, did_you_mean};
use crate::model::{Entry, Item, Rank, Sheet, Unit};
use crate::play::{Part, Refusal, Stance};
use crate::small_sort::SmallSort;
use crate::source::{Encoding, Name, Slice, SourceFile, Span, text};
use crate::syntax::reference::{Order, Query};
use crate::terms::State;
use crate::{bounds, interpret, wording};

/// Wraps a query as a file of one line, so that its errors are shown like any others.
pub fn file(text: &str) -> Arc<SourceFile> {
    Arc::new(SourceFile::new("query", text.replace(['\r', '\n'], " "), Encoding::PLAIN))
}

/// The stance that these words describe, or `None` if they have an error.
pub fn stance<'s>(sheet: &'s Sheet, words: &str) -> Option<Stance<'s>> {
    read(sheet, words).ok().map(|(stance, _)| stance)
}

/// The stances of the units of one question, or the problems of them all.
pub fn stances<'s, 'w>(
    units: impl IntoIterator<Item = (&'s Sheet, &'w str)>,
) -> Result<(Vec<Stance<'s>>, Places), Vec<Diagnostic>> {
    let (mut stances, mut places, mut problems) = (Vec::new(), Places::default(), None::<Vec<_>>);
    for (position, (sheet, words)) in units.into_iter().enumerate() {
        match read(sheet, words) {
            Ok((stance, written)) => {
                stances.push(Stance { position: Some(position), ..stance });
                places.0.push(written);
            }
            Err(found) => problems.get_or_insert_default().extend(found),
        }
    }
    problems.map_or(Ok((stances, places)), Err)
}

/// Where each unit of a question is written, by its position.
#[derive(Default)]
pub struct Places(Vec<Written>);

struct Written {
    file: Arc<SourceFile>,
    parts: Vec<(Part, Span)>,
}

impl Places {
    /// Points each refusal at the words at fault. For a unit that the question did not name, it shows the unit's name.
    pub fn diagnostics(mut self, refusals: Vec<Refusal>) -> Vec<Diagnostic> {
        let place = |Refusal { code, message, help, unit, position, part }| {
            let mut unnamed = Written { file: file(unit.as_str()), parts: Vec::new() };
            let written = position.and_then(|at| self.0.get_mut(at)).unwrap_or(&mut unnamed);
            Problem::new(code, written.take_span(part), message, help).in_file(&written.file)
        };
        refusals.into_iter().map(place).collect()
    }
}

impl Written {
    /// The span of a refused part. Each is given only once, since a state that is written twice is refused twice.
    fn take_span(&mut self, part: Part) -> Span {
        let is_it = |(written, _): &(Part, Span)| *written == part;
        let at = match part {
            Part::Unit => return self.file.line(1).trim().span(),
            Part::State(_) => self.parts.iter().position(is_it),
            // The last number given is the one in force.
            Part::Losses => self.parts.iter().rposition(is_it),
        };
        at.map_or(self.file.line(1).span(), |at| self.parts.remove(at).1)
    }
}

fn read<'s>(sheet: &'s Sheet, words: &str) -> Result<(Stance<'s>, Written), Vec<Diagnostic>> {
    let file = file(words);
    let in_query =
        |problems: Vec<Problem>| problems.into_iter().map(|problem| problem.in_file(&file)).collect::<Vec<_>>();
    let whole = file.line(1).trim();
    let mut query = Query::parse(whole).map_err(|problem| in_query(vec![problem]))?;
    // A name may hold a comma or a plus sign.
    if sheet.chain().any(|link| link.units_by_name.contains_key(&Name::new(whole.text))) {
        query = Query { order: Order { prefix: None, unit: whole, options: Vec::new() }, states: Vec::new() };
    }
    let (unit, ally) = interpret::order(sheet, &query.order, &file).map_err(in_query)?;
    let mut stance = Stance::new(ally.map_or(sheet, |ally| ally), Arc::new(unit));
    let default = std::mem::take(&mut stance.states);

    // Cards come first, since "using" and "assuming" may name one.
    query.states.sort_small_by_key(|state| !state.text.to_ascii_lowercase().starts_with("play"));
    let (mut parts, mut problems) = (Vec::new(), Vec::new());
    for &phrase in &query.states {
        match add_phrase(&mut stance, phrase, sheet) {
            Ok(part) => parts.extend(part.map(|part| (part, phrase.span()))),
            Err(problem) => problems.push(problem),
        }
    }
    if !stance.states.iter().any(|state| state.is_formation()) {
        stance.states.splice(..0, default);
    }
    if problems.is_empty() { Ok((stance, Written { file: Arc::clone(&file), parts })) } else { Err(in_query(problems)) }
}

/// Applies one of the phrases that follow the unit. Returns the part that it set, if `play` could refuse that.
fn add_phrase<'s>(stance: &mut Stance<'s>, written: Slice<'_>, deck: &'s Sheet) -> Result<Option<Part>, Problem> {
    let first = written.words().next().unwrap_or(written);
    let name = written.after(first.text.len()).trim();
    match &*text::key(first.text) {
        "using" => stance.using.push(item_named(stance, name, true)?),
        "assuming" => stance.assuming.push(item_named(stance, name, false)?),
        "with" => {
            stance.losses = Some(losses(written, name)?);
            return Ok(Some(Part::Losses));
        }
        _ if written.text.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            stance.losses = Some(losses(written, written)?);
            return Ok(Some(Part::Losses));
        }
        "playing" => {
            let card = card(deck, name)?;
            if !stance.cards.iter().any(|played| Arc::ptr_eq(played, card)) {
                stance.cards.push(card);
            }
        }
        // A negated state, such as "unlimbered", is the default and changes nothing.
        word if name.is_empty()
            && word.strip_prefix("un").and_then(|it| stance.sheet.vocabulary.adjective(it)).is_some() => {}
        _ => {
            let state = state_named(stance.sheet, written.text).ok_or_else(|| {
                let names = stance.sheet.vocabulary.states().map(State::name).chain([
                    "with N losses",
                    "using RULE",
                    "assuming RULE",
                    "playing CARD",
                ]);
                Problem::new(
                    Code::IllegalState,
                    written.span(),
                    format!("\"{}\" is not a state of Valour & Fortitude", wording::clip(&written.tidy(), 60)),
                    did_you_mean(written.text, "states", names),
                )
            })?;
            if let Some(other) =
                stance.states.iter().find(|other| other.is_formation() && state.is_formation() && **other != state)
            {
                let message = format!("A unit cannot be {} and {} at once", other.name(), state.name());
                return Err(Problem::new(
                    Code::IllegalState,
                    written.span(),
                    message,
                    format!("Keep one formation:\n{}, {}", stance.unit.name, state.name()),
                ));
            }
            stance.states.push(state);
            return Ok(Some(Part::State(state)));
        }
    }
    Ok(None)
}

const OTHER_NAMES: [(&str, State); 7] = [
    ("garrisoned", State::Garrison),
    ("agarrison", State::Garrison),
    ("charging", State::Assaulting),
    ("assault", State::Assaulting),
    ("fightsback", State::FightingBack),
    ("outflanked", State::Flanked),
    ("flank", State::Flanked),
];

fn state_named(sheet: &Sheet, written: &str) -> Option<State> {
    let key = text::key(written);
    let other = || OTHER_NAMES.iter().find(|(name, _)| *name == key.trim_start_matches("in")).map(|&(_, state)| state);
    sheet.vocabulary.state(written).or_else(|| sheet.vocabulary.state(key.strip_prefix("in")?)).or_else(other)
}

/// The unit's rule, option or card of this name. For "using", it must offer a choice.
fn item_named(stance: &Stance<'_>, written: Slice<'_>, needs_choice: bool) -> Result<Name, Problem> {
    let (items, key) = (stance.possible_items(), Sheet::option_key(written.text));
    let shown = wording::clip(&written.tidy(), 60);
    let named: Vec<_> = items
        .iter()
        .filter(|item| {
            Sheet::option_key(item.name.as_str()) == key || item.rank.is_some_and(|rank| text::key(rank.name()) == key)
        })
        .collect();
    let (code, message, help) = match named.iter().find(|item| !needs_choice || item.offers_choice()) {
        Some(item) => return Ok(item.name.clone()),
        None if !named.is_empty() => (
            Code::IllegalState,
            format!("{shown} offers no choice"),
            format!("It applies by itself. Leave out \"using {shown}\"."),
        ),
        None => {
            let help = did_you_mean(&shown, "unit's rules", items.iter().map(|item| item.name.as_str()));
            match stance.sheet.rules.get(&text::key(written.text)) {
                Some(rule) => (
                    Code::IllegalState,
                    format!("{} does not have the {} rule", stance.unit.name, rule.name),
                    format!("Say this of the unit that has it. {help}"),
                ),
                None => (Code::UnknownRule, format!("There is no rule called \"{shown}\""), help),
            }
        }
    };
    Err(Problem::new(code, written.span(), message, help))
}

/// The number in `words`, such as "2 losses". An error points at the whole `state`.
fn losses(state: Slice<'_>, words: Slice<'_>) -> Result<i64, Problem> {
    let words: Vec<_> = words.words().map(|word| word.text.to_lowercase()).collect();
    let count = match &words[..] {
        [count, noun, rest @ ..] if noun.starts_with("loss") && rest.iter().all(|word| word.starts_with("marker")) => {
            if count == "no" {
                Some(0)
            } else {
                count.parse().ok()
            }
        }
        _ => None,
    };
    count.filter(|count| (0..=bounds::LOSSES).contains(count)).ok_or_else(|| {
        let message = format!("A unit's losses are a whole number from 0 to {}", bounds::LOSSES);
        Problem::new(Code::IllegalState, state.span(), message, "For example: with 2 losses")
    })
}

fn card<'s>(deck: &'s Sheet, written: Slice<'_>) -> Result<&'s Arc<Item>, Problem> {
    let bare = written.text.strip_prefix("the ").unwrap_or(written.text);
    let rank = Rank::named(bare).filter(|&rank| rank != Rank::ANY);
    let is_named = |card: &&Arc<Item>| {
        [written.text, bare].iter().any(|name| card.name.key() == text::key(name))
            || (rank.is_some() && card.rank == rank)
    };
    deck.cards.iter().find(is_named).ok_or_else(|| {
        let message = format!("There is no fate card called \"{}\"", wording::clip(&written.tidy(), 60));
        Problem::new(
            Code::UnknownRule,
            written.span(),
            message,
            did_you_mean(written.text, "cards", deck.cards.names()),
        )
    })
}

/// A name as a query must write it. Its own quotation marks are dropped, since matching ignores them.
pub fn quoted(name: &str) -> String {
    let bare = name.replace(['"', '“', '”'], "");
    if name.contains([',', '+', ':']) { format!("\"{bare}\"") } else { bare }
}

/// A name with a prefix, as in "Waterloo: Uhlans".
pub fn prefixed(prefix: &str, name: &str) -> String {
    format!("{}: {}", prefix.replace([',', '+', ':', '"', '“', '”'], " ").trim(), quoted(name))
}

/// The fewest words that pick this row of `sheet`, or of its ally.
pub fn unit_words(sheet: &Sheet, ally: Option<&Sheet>, unit: &Unit) -> Option<String> {
    let (name, home) = (unit.name.as_str(), ally.unwrap_or(sheet));
    let picks_it = |words: &String| {
        stance(sheet, words).is_some_and(|found| {
            std::ptr::eq(found.sheet, home) && (&found.unit.group, found.unit.row.span) == (&unit.group, unit.row.span)
        })
    };
    let prefixes = [&unit.group].into_iter().chain(home.chain().map(|link| &link.name));
    [quoted(name)].into_iter().chain(prefixes.map(|prefix| prefixed(prefix.as_str(), name))).find(picks_it)
}

/// The words that name an entry's unit in a query, with its options.
pub fn entry_words(sheet: &Sheet, entry: &Entry) -> Option<String> {
    let mut words = unit_words(sheet, sheet.ally_of(entry), &entry.unit)?;
    let options = entry.unit.recipe().into_iter().flat_map(|recipe| &recipe.options);
    words.extend(options.map(|(option, _)| format!(" + {}", quoted(option.short_name()))));
    Some(words)
}
