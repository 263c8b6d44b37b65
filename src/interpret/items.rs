//! A sheet's own options, cards and rules, put in place over those that it inherits.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::model::{Item, Rank, Sheet};
use crate::reader::{Names, Place, Reader, RuleNames};
use crate::source::{Name, Span};
use crate::syntax::ast::{self, Outline, SectionKind};
use crate::syntax::heading::heads_army_rules;

pub fn compile(sheet: &mut Sheet, outline: &Outline<'_>, rules: &RuleNames, problems: &mut Vec<Problem>) {
    let kinds = [SectionKind::SpecialRules, SectionKind::Options, SectionKind::FateCards];
    let own = kinds.map(|kind| distinct(kind, sheet, outline, problems));
    let inherited = sheet.options.iter().map(|option| &option.name);
    let options: FxHashMap<_, _> = inherited
        .chain(own[1].iter().map(|written| &written.name))
        .map(|name| (Sheet::option_key(name.as_str()), name.clone()))
        .collect();
    rules.all().iter().chain(options.values()).for_each(|name| sheet.categories.add_item(name));

    let names = Names::new(rules, options, &sheet.categories);
    sheet.rules.iter().flat_map(|rule| rule.modifiers()).for_each(|modifier| names.learn(modifier));
    let reader = Reader::new(names);
    // A name that was not found may be in the base that could not be read.
    let is_sure = |problem: &Problem| {
        !sheet.is_partial
            || !matches!(
                problem.code,
                Code::UnknownCategory | Code::UnknownOption | Code::UnreadSentence | Code::AssumedReading
            )
    };
    for (section, items) in kinds.into_iter().zip(own) {
        for Written { item, name, rank, key, is_army_wide } in items {
            let (mut found, name_span) = (Vec::new(), item.name.span());
            let sentences =
                reader.read(item, Place { source: &sheet.source, section, item: &name, is_army_wide }, &mut found);
            problems.extend(found.into_iter().filter(is_sure));
            problems.extend(sentences.is_empty().then(|| no_text(&name, name_span, section)));
            let list = match section {
                SectionKind::Options => &mut sheet.options,
                SectionKind::FateCards => &mut sheet.cards,
                _ => &mut sheet.rules,
            };
            list.insert(
                &key,
                Arc::new(Item { name, rank, source: sheet.name.clone(), name_span, sentences, is_army_wide }),
            );
        }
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
    is_army_wide: bool,
}

/// The items of one kind, less any that repeat a name or pass the limit.
fn distinct<'o>(
    kind: SectionKind,
    sheet: &Sheet,
    outline: &'o Outline<'_>,
    problems: &mut Vec<Problem>,
) -> Vec<Written<'o>> {
    let (what, inherited, most) = match kind {
        SectionKind::Options => ("options", &sheet.options, limits::OPTIONS),
        SectionKind::FateCards => ("fate cards", &sheet.cards, limits::RULES),
        _ => ("rules", &sheet.rules, limits::RULES),
    };
    let (mut items, mut seen, mut count) = (Vec::new(), FxHashMap::<String, Span>::default(), inherited.len());
    let sections = outline.sections.iter().filter(|section| section.kind == kind);
    for (item, is_army_wide) in
        sections.flat_map(|it| it.items.iter().map(|item| (item, heads_army_rules(it.heading.text))))
    {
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
        items.push(Written { item, name, rank, key, is_army_wide });
    }
    items
}
