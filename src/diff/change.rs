//! How a record differs from its earlier self.

use super::headline::headline;
use super::record::{self, Field, Kind, Record, Weight};
use crate::output::{Change, FieldChange, FieldValue};
use crate::source::text;

/// `None` if they are the same.
pub fn between(old: Option<&Record>, new: Option<&Record>) -> Option<Change> {
    let record = new.or(old)?;
    let only_old = old.into_iter().flat_map(|old| &old.fields).filter(|field| record.field(&field.name).is_none());
    let differences = record.fields.iter().chain(only_old).filter_map(|field| {
        let [old, new] = [old, new].map(|record| record?.field(&field.name));
        difference(&field.name, old, new)
    });
    let (mut fields, weights): (Vec<_>, Vec<_>) = differences.unzip();
    let weight = weights.into_iter().max();
    let change = match (old, new) {
        (None, _) => "added",
        (_, None) => "removed",
        // A limit has no name but its words.
        (Some(old), Some(new)) if record.kind != Kind::Limit && text::key(&old.name) != text::key(&new.name) => {
            let [old, new] = [old, new].map(|record| FieldValue::Text(record.name.clone()));
            fields.insert(0, FieldChange { field: "name".to_owned(), old, new, lost: Vec::new(), gained: Vec::new() });
            "renamed"
        }
        _ if weight? == Weight::Wording => "reworded",
        _ => "changed",
    };
    let assumed = old.and(new).is_some() && weight == Some(Weight::Prose);
    let says = headline(change, &fields, weight);
    Some(Change { kind: record.kind.name(), name: record.name.clone(), group: None, change, fields, assumed, says })
}

/// With the weight of the weightiest part that differs.
fn difference(name: &str, old: Option<&Field>, new: Option<&Field>) -> Option<(FieldChange, Weight)> {
    let keys =
        [old, new].map(|field| field.iter().flat_map(|field| &field.parts).map(|part| &part.key).collect::<Vec<_>>());
    let (lost, gained) = (record::unmatched(&keys[0], &keys[1]), record::unmatched(&keys[1], &keys[0]));
    let sides = [(old, &lost), (new, &gained)];
    let weights =
        sides.iter().flat_map(|&(field, places)| places.iter().filter_map(move |&at| Some(field?.parts[at].weight)));
    let weight = weights.max()?;
    let [lost, gained] = sides.map(|(field, places)| match field.map(|field| &field.value) {
        Some(FieldValue::List(parts)) => places.iter().map(|&at| parts[at].clone()).collect(),
        _ => Vec::new(),
    });
    let [old, new] = [old, new].map(|field| field.map_or(FieldValue::Missing, |field| field.value.clone()));
    Some((FieldChange { field: name.to_owned(), old, new, lost, gained }, weight))
}
