//! A sheet's own options, cards and rules, put in place over those that it inherits.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::bounds;
use crate::diagnostic::{Code, Problem};
use crate::model::{Certainty, Effect, Guess, Item, ListEffect, Modifier, Party, Rank, Sentence, Sheet, offers};
use crate::reader::{self, Guesser, ItemReader, Read, RuleNames, canonical};
use crate::source::{Name, Span};
use crate::standard::{Genre, Names};
use crate::syntax::ast::{self, Outline, Section, SectionKind};
use crate::syntax::heading::heads_army_rules;

pub fn compile(
    sheet: &mut Sheet,
    outline: &Outline<'_>,
    rules: &RuleNames,
    guesser: &Guesser,
    problems: &mut Vec<Problem>,
) {
    let kinds = [SectionKind::SpecialRules, SectionKind::Options, SectionKind::FateCards];
    let own = kinds.map(|kind| distinct(kind, sheet, outline, problems));
    let inherited = sheet.options.iter().map(|option| option.name.clone());
    let options: Vec<_> = own[1].iter().map(|written| written.name.clone()).chain(inherited).collect();
    rules.all().iter().chain(&options).for_each(|name| sheet.categories.add_item(name));

    let mut found = Vec::new();
    let read = |sheet: &Sheet, written: reader::Written<'_>, found: &mut Vec<Problem>| {
        let names = Names { sheet, rules: rules.all(), options: &options };
        ItemReader { names, rules, comments: &outline.comments, guesser }.read(written, found)
    };
    for (kind, own) in kinds.into_iter().zip(own) {
        for (place, section) in outline.sections.iter().enumerate().filter(|(_, section)| section.kind == kind) {
            let items =
                &own[own.partition_point(|it| it.section < place)..own.partition_point(|it| it.section <= place)];
            let (name, name_span) =
                (Name::new(&format!("the text under {}", section.heading.tidy())), section.heading.span());
            let written =
                reader::Written { genre: Genre::Preface, name: &name, name_span, sentences: &section.preface };
            let preface = read(sheet, written, &mut found);
            for Written { item, name, rank, key, .. } in items {
                let (genre, name_span) = (genre(section), item.name.span());
                let written = reader::Written { genre, name, name_span, sentences: &item.sentences };
                let Read { sentences, timing, is_for_one_test, certainty } = read(sheet, written, &mut found);
                problems.extend(sentences.is_empty().then(|| no_text(name, name_span, kind)));
                let mut item = Item {
                    name: name.clone(),
                    rank: *rank,
                    source: sheet.name.clone(),
                    name_span,
                    sentences,
                    is_army_wide: genre == Genre::ArmyRule,
                    timing,
                    is_for_one_test,
                    preface: Vec::new(),
                    certainty,
                    step_of: None,
                };
                let list = match kind {
                    SectionKind::Options => {
                        add_preface(&mut item, &preface, items);
                        &mut sheet.options
                    }
                    SectionKind::FateCards => &mut sheet.cards,
                    _ => &mut sheet.rules,
                };
                list.insert(key, Arc::new(item));
            }
        }
    }
    for offer in offers(&sheet.options) {
        if sheet.offers.len() == bounds::OPTIONS {
            let (at, help) =
                (if offer.source == sheet.name { offer.name_span } else { Span::default() }, "Split the sheet in two.");
            problems.push(Problem::too_large(at, "The number of options and their steps", bounds::OPTIONS, help));
            break;
        }
        sheet.offers.insert(&Sheet::option_key(offer.name.as_str()), offer);
    }
    // A name that was not found may be in the base that could not be read.
    let may_be_false = |code| {
        matches!(code, Code::UnknownCategory | Code::UnknownOption | Code::UnreadSentence | Code::AssumedReading)
    };
    problems.extend(found.into_iter().filter(|problem| !(sheet.is_partial && may_be_false(problem.code))));
}

pub fn genre(section: &Section<'_>) -> Genre {
    match section.kind {
        SectionKind::Options => Genre::Option,
        SectionKind::FateCards => Genre::Card,
        _ if heads_army_rules(section.heading.text) => Genre::ArmyRule,
        _ => Genre::Rule,
    }
}

/// Gives an option what is said above all those of its `section`. If that is a guess, so is the option.
fn add_preface(option: &mut Item, preface: &Read, section: &[Written<'_>]) {
    let own = |modifier: &Modifier| match &modifier.effect {
        Effect::List(ListEffect::OneOf(named)) => {
            let group: Vec<_> =
                if named.is_empty() { section.iter().map(|it| &it.name).collect() } else { named.iter().collect() };
            let others = group.iter().filter(|name| group.contains(&&option.name) && ***name != option.name);
            others
                .map(|&name| Modifier::new(Party::This, Effect::List(ListEffect::Exclude(name.clone())), &true.into()))
                .collect()
        }
        _ => vec![modifier.clone()],
    };
    let sentences = preface
        .sentences
        .iter()
        .map(|it| Sentence { modifiers: it.modifiers.iter().flat_map(own).collect(), ..it.clone() });
    option.preface = sentences.filter(|sentence| !sentence.modifiers.is_empty()).collect();
    if preface.certainty != Certainty::Sure && option.is_sure() {
        let modifiers: Vec<_> = option.modifiers().cloned().collect();
        option.certainty = Certainty::Guessed(vec![Guess { means: canonical(None, &modifiers), modifiers }]);
    }
}

fn no_text(name: &Name, at: Span, section: SectionKind) -> Problem {
    let gap = if section == SectionKind::SpecialRules { "\n" } else { ": " };
    let help = format!("Write what it does after its name, for example:\n{name}{gap}Add 1 to its Melee value.");
    Problem::new(Code::EmptyRule, at, format!("{name} has a name and no text"), help)
}

struct Written<'o> {
    item: &'o ast::Item<'o>,
    name: Name,
    rank: Option<Rank>,
    key: String,
    /// The place of its section in the outline.
    section: usize,
}

/// The items of one kind, less any that repeat a name or pass the limit.
fn distinct<'o>(
    kind: SectionKind,
    sheet: &Sheet,
    outline: &'o Outline<'_>,
    problems: &mut Vec<Problem>,
) -> Vec<Written<'o>> {
    let (what, inherited, most) = match kind {
        SectionKind::Options => ("options", &sheet.options, bounds::OPTIONS),
        SectionKind::FateCards => ("fate cards", &sheet.cards, bounds::RULES),
        _ => ("rules", &sheet.rules, bounds::RULES),
    };
    let (mut items, mut seen, mut count) = (Vec::new(), FxHashMap::<String, Span>::default(), inherited.len());
    let sections = outline.sections.iter().enumerate().filter(|(_, section)| section.kind == kind);
    for (item, section) in sections.flat_map(|(place, it)| it.items.iter().map(move |item| (item, place))) {
        let (name, rank) = (Name::new(&item.name.tidy()), item.rank.and_then(|rank| Rank::named(rank.text)));
        let ranked = item.rank.zip(rank).filter(|(_, rank)| *rank != Rank::ANY);
        let key = match (ranked, kind) {
            (Some((_, rank)), _) => rank.name().to_owned(),
            (None, SectionKind::Options) => Sheet::option_key(name.as_str()),
            (None, _) => name.key().to_owned(),
        };
        if let Some(first) = seen.get(&key) {
            let line = sheet.source.line_of(first.start);
            problems.push(match ranked {
                Some((written, rank)) => Problem::new(
                    Code::DuplicateCard,
                    written.span(),
                    format!("The {} is already taken, on line {line}", rank.name()),
                    format!("Give this card a free rank, or the rank Any:\nAny {name}."),
                ),
                None => Problem::new(
                    Code::DuplicateName,
                    item.name.span(),
                    format!("{name} is already defined, on line {line}"),
                    format!("Delete one of them, or give this one a name of its own, such as \"{name} 2\"."),
                ),
            });
            continue;
        }
        count += usize::from(inherited.get(&key).is_none());
        if count > most {
            problems.push(Problem::too_large(
                item.name.span(),
                &format!("The number of {what}"),
                most,
                "Split the sheet in two. Inherited ones count as well.",
            ));
            break;
        }
        seen.insert(key.clone(), item.name.span());
        items.push(Written { item, name, rank, key, section });
    }
    items
}
