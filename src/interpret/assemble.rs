//! The stages that make a sheet of an outline, in their order.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bases::{self, Bases, Load, Wanted};
use super::{army, audit, core_rules, grants, items, leaders, limits, rows, uncounted, vocabulary};
use crate::diagnostic::{Problem, Severity};
use crate::model::{Army, Group, Preface, Sheet};
use crate::precompiled;
use crate::reader::{Guesser, RuleNames};
use crate::source::{Slice, SourceFile, text};
use crate::syntax::ast::{self, Outline, Passage};
use crate::syntax::heading::heads_army_rules;
use crate::syntax::setting::sheet_name;
use crate::syntax::table::cell;

pub fn sheet(
    source: &Arc<SourceFile>,
    outline: &Outline<'_>,
    load: &mut Load<'_>,
    problems: &mut Vec<Problem>,
) -> Sheet {
    let mut named = FxHashMap::default();
    let mut load = |wanted: Wanted<'_>| {
        let name = wanted.name().to_owned();
        load(wanted).inspect(|sheet| drop(named.insert(name, Arc::clone(sheet))))
    };
    let bases = bases::find(outline, &mut load, problems);
    let prelude = precompiled::prelude(bases.edition);
    Sheet { named, ..assemble(source, outline, bases, Some(prelude), problems) }
}

/// The paragraphs above any `Means:` line, or else the words of that line.
fn for_players(prose: &[Passage<'_>]) -> Vec<String> {
    let all = crate::wording::joined(prose.iter().map(Passage::tidy), "\n");
    let own = all.split("Means: ").find(|words| !words.is_empty()).unwrap_or_default();
    own.lines().map(|paragraph| paragraph.trim_end().to_owned()).collect()
}

/// With no `prelude`, the sheet is one.
pub(super) fn assemble(
    source: &Arc<SourceFile>,
    outline: &Outline<'_>,
    bases: Bases,
    prelude: Option<&Sheet>,
    problems: &mut Vec<Problem>,
) -> Sheet {
    let edition_core = prelude.map(|prelude| prelude.core).unwrap_or_default();
    let base = bases.base.as_ref().map(|(_, base)| &**base);
    let mut sheet = Sheet {
        source: Arc::clone(source),
        name: sheet_name::prefix(&source.name),
        title: outline.title_or(source),
        version: outline.version.map(|version| version.tidy()),
        groups: outline.groups.iter().map(group).collect(),
        prefaces: outline
            .sections
            .iter()
            .map(|section| Preface {
                kind: section.kind,
                heading: section.heading.span(),
                is_army_wide: heads_army_rules(section.heading.text),
                prose: for_players(&section.prose),
            })
            .collect(),
        units: Vec::new(),
        units_by_name: Default::default(),
        names_by_stems: Default::default(),
        options: base.map(|base| base.options.clone()).unwrap_or_default(),
        offers: Default::default(),
        vocabulary: Default::default(),
        rules: base.map(|base| base.rules.clone()).unwrap_or_default(),
        cards: base.map(|base| base.cards.clone()).unwrap_or_default(),
        leaders: base.map(|base| base.leaders.clone()).unwrap_or_default(),
        limits: base.map(|base| base.limits.clone()).unwrap_or_default(),
        stray_limits: base.map(|base| base.stray_limits.clone()).unwrap_or_default(),
        edition: bases.edition,
        edition_sign: bases.edition_sign,
        prelude_rules: prelude.map(|prelude| prelude.rules.to_vec()).unwrap_or_default(),
        core: core_rules::read(
            base.map_or(edition_core, |base| edition_core.overridden_by(&base.core)),
            outline,
            prelude.is_some(),
            problems,
        ),
        distances: core_rules::distances(base.map(|base| base.distances), outline, problems),
        categories: base.map(|base| base.categories.clone()).unwrap_or_default(),
        army: Army::default(),
        is_partial: bases.is_partial || base.is_some_and(|base| base.is_partial),
        has_error: false,
        broken_rows: outline.broken_rows.iter().map(|row| text::key(row.text)).collect(),
        lender: bases.lender.clone(),
        allies: bases.allies,
        base: bases.base,
        named: FxHashMap::default(),
    };
    for rule in bases.lender.iter().flat_map(|lender| lender.rules.iter()).filter(|rule| !rule.is_army_wide) {
        sheet.rules.insert(rule.name.key(), Arc::clone(rule));
    }

    let lenders =
        prelude.into_iter().chain(sheet.base.as_ref().map(|(_, base)| &**base)).chain(bases.lender.as_deref());
    lenders.for_each(|lender| sheet.vocabulary.add_all(&lender.vocabulary));
    vocabulary::add(&mut sheet.vocabulary, outline, prelude.is_some(), problems);

    let rule_names = RuleNames::new(&sheet, outline, bases.built_in_rules);
    sheet.units = rows::units(&mut sheet, outline, &rule_names, problems);
    sheet.leaders = leaders::read(&sheet, outline, &rule_names, problems);
    let guesser = Guesser::default();
    items::compile(&mut sheet, outline, &rule_names, &guesser, problems);
    grants::check(&sheet, problems);
    audit::run(&mut sheet);
    rows::add_recipes(&mut sheet, outline, problems);
    limits::compile(&mut sheet, outline, &guesser, problems);
    sheet.army = army::read(&sheet, outline, problems);
    problems.extend(uncounted::check(&sheet, outline));
    sheet.has_error = problems.iter().any(|problem| problem.code.severity() == Severity::Error);
    sheet
}

/// All that stands under a heading, other than its units.
pub fn group(written: &ast::Group<'_>) -> Group {
    let (by, prose) = (written.by.iter().map(|name| name.tidy()), written.prose.iter().map(Passage::tidy));
    let cells = |cells: &Vec<Slice>| cells.iter().copied().map(cell::text).collect();
    let mut remarks = FxHashMap::<_, Vec<_>>::default();
    for remark in &written.remarks {
        remarks.entry(remark.line).or_default().push((cell::text(remark.title), cell::text(remark.cell)));
    }
    Group {
        heading: written.heading.map(|heading| heading.tidy()),
        by: by.collect(),
        prose: prose.collect(),
        unknown_tables: written.unknown_tables.iter().map(|table| table.lines.iter().map(cells).collect()).collect(),
        remarks,
    }
}
