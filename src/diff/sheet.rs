//! A sheet as records: all that is in force, whether it is the sheet's own or inherited.

use super::inventory::Inventory;
use super::record::{self, Field, Kind, Record, Weight};
use crate::interpret::SCHEMA;
use crate::model::{Army, Change, Commander, Effect, Entry, Figures, Item, Leader, Limit, Sentence, Sheet, Unit};
use crate::small_sort::SmallSort;
use crate::source::{Slice, text};
use crate::syntax::setting::Key;
use crate::syntax::table::{Shape, cell};
use crate::terms::Quantity;
use crate::topics::is_colour;
use crate::wording;

pub fn of_sheet(sheet: &Sheet) -> Inventory {
    let mut inventory = Inventory::default();
    inventory.records.extend(sheet.core_settings().map(|(key, value)| Record::setting(key, &value)));
    inventory.records.push(Record::setting(Key::Edition, &sheet.edition.number().to_string()));
    if !sheet.allies.is_empty() {
        let allies = Field::list("value", sheet.allies.iter().map(|ally| &ally.name));
        inventory.records.push(Record::new(Kind::Core, Key::Allies.name(), "", vec![allies]));
    }
    for (depth, link) in sheet.chain().enumerate() {
        let is_hidden =
            |unit: &Unit| sheet.chain().take(depth).any(|nearer| nearer.units_by_name.contains_key(&unit.name));
        inventory.records.extend(
            link.units
                .iter()
                .filter(|own| !is_hidden(own))
                .map(|own| Record { is_inherited: depth > 0, ..unit(link, own) }),
        );
        inventory.broken_rows.extend_from_slice(&link.broken_rows);
        inventory.add_prose(&link.groups);
        inventory
            .prose
            .extend(link.prefaces.iter().flat_map(|preface| &preface.prose).flat_map(|words| record::key(words)));
    }
    for (kind, items) in [(Kind::Option, &sheet.options), (Kind::Rule, &sheet.rules), (Kind::Card, &sheet.cards)] {
        inventory
            .records
            .extend(items.iter().map(|one| Record { is_inherited: !sheet.defines(one), ..item(kind, one) }));
    }
    inventory.records.extend(sheet.leaders.iter().map(|one| leader(one)));
    inventory.records.extend(sheet.limits.iter().map(|one| limit(one)));
    inventory.records.extend(army(&sheet.army));
    inventory
}

fn unit(home: &Sheet, unit: &Unit) -> Record {
    let profile = &unit.profile;
    let count = Figures { noun: None, ..profile.figures };
    let mut fields = vec![
        Field::text("arm", unit.arm.name()),
        Field::text("figures", &profile.figures.to_string()).compared_as(&count.to_string()),
        Field::text("weapon", &profile.weapon),
        Field::inches("range", profile.range),
        Field::number("fire", profile.fire),
        Field::number("melee", profile.melee),
        Field::number("tenacity", profile.tenacity),
        Field::list("rules", &profile.rules),
        Field::number("points", profile.points),
    ];
    fields.extend(Field::remarks(&home.groups[unit.row.group], unit.row.line));
    Record::new(Kind::Unit, unit.name.as_str(), unit.group.as_str(), fields)
}

fn leader(leader: &Leader) -> Record {
    let field = |(title, written): &(String, String)| match SCHEMA.column(title) {
        Some(column) if column.title == "Points" => None,
        // A rule that the sheet does not define is still the leader's.
        Some(column) if column.shape == Shape::List => {
            Some(Field::list("rules", cell::list(Slice { text: written, start: 0 }).map(Slice::tidy)))
        }
        _ => Some(Field::text(&text::fold(title), written)),
    };
    let fields = leader.cells.iter().filter_map(field).chain([Field::number("points", leader.points)]).collect();
    Record::new(Kind::Leader, leader.name.as_str(), "", fields)
}

/// It has no name but its words, so its group is what it limits: its reading, less the numbers.
fn limit(limit: &Limit) -> Record {
    let weight = if limit.restrictions.is_empty() { Weight::Prose } else { Weight::Wording };
    let fields =
        vec![Field::weighed("text", [(limit.text.clone(), weight)]), Field::list("reading", &limit.restrictions)];
    let reading =
        if limit.restrictions.is_empty() { limit.text.clone() } else { wording::joined(&limit.restrictions, " ") };
    let subject = text::stems(&reading).into_iter().filter(|word| !text::has_digit(word));
    Record::new(Kind::Limit, &limit.text, &wording::joined(subject, " "), fields)
}

fn item(kind: Kind, item: &Item) -> Record {
    let rank = item.rank.map_or("", |rank| rank.name());
    let fields = vec![
        Field::text("rank", rank),
        Field::text("held_by", if item.is_army_wide { "the whole army" } else { "" }),
        Field::number("points", price(item)),
        text_of(&item.sentences),
        // "Called" says only that the item's own sheet has no such troops, which differs once a base is written out.
        Field::list("reading", item.modifiers().map(|it| it.to_string().replace(" is called ", " is "))),
    ];
    Record::new(kind, item.name.as_str(), rank, fields)
}

/// Of an option that has only one.
fn price(item: &Item) -> Option<i64> {
    let mut prices = item.modifiers().filter_map(|modifier| match modifier.effect {
        Effect::Change(Quantity::Points, Change::Add(price)) => Some(price.whole()),
        _ => None,
    });
    prices.next().filter(|_| prices.next().is_none())
}

/// What the players read. A `Means:` line is not among it, and shows in the reading.
fn text_of(sentences: &[Sentence]) -> Field {
    let is_all_prose = sentences.iter().all(|sentence| sentence.modifiers.is_empty());
    let weighed = |sentence: &Sentence| {
        let may_act = sentence.is_unread || (sentence.has_prose && (is_all_prose || !is_colour(&sentence.text)));
        (sentence.text.clone(), if may_act { Weight::Prose } else { Weight::Wording })
    };
    Field::weighed("text", sentences.iter().filter(|sentence| !sentence.means).map(weighed))
}

fn army(army: &Army) -> Vec<Record> {
    let commanders = |commanders: &[Commander]| Field::list("commanders", commanders);
    let mut records =
        Vec::from_iter(army.limit.map(|limit| Record::setting(Key::PointsLimit, &limit.value.to_string())));
    for brigade in &army.brigades {
        let fields =
            vec![commanders(&brigade.commanders), entries(&brigade.entries), Field::number("points", brigade.points())];
        records.push(Record::new(Kind::Brigade, &brigade.name, "", fields));
    }
    if !records.is_empty() {
        let fields = vec![commanders(&army.commanders), Field::number("points", army.points())];
        records.push(Record::new(Kind::Brigade, "The whole army", "", fields));
    }
    records
}

/// "3 x Line Infantry + Elite", however many lines they are written on.
fn entries(entries: &[Entry]) -> Field {
    let mut counts = std::collections::BTreeMap::<_, i64>::new();
    for entry in entries {
        let mut options: Vec<_> = entry.unit.options.iter().map(|option| option.short_name()).collect();
        options.sort_small();
        let name = wording::joined([entry.unit.name.as_str()].into_iter().chain(options), " + ");
        *counts.entry(name).or_default() += entry.count;
    }
    Field::list("units", counts.iter().map(|(name, count)| format!("{count} x {name}")))
}
