//! Built-in sheets that were compiled ahead of time. To read a base takes longer than all the rest of a check.
//!
//! `interpret/precompile.rs` makes the files, and a test holds them to their texts.

use std::sync::{Arc, OnceLock};

use crate::model::{Item, Items, Sheet, offers};
use crate::source::{EDITIONS, Edition};

/// Each comes after its base. A sheet whose rows have recipes is not here, as they would lose track of their options.
pub const SHEETS: [(&str, &[u8]); 5] = [
    ("allies", include_bytes!("../sheets/precompiled/allies.bin")),
    ("common", include_bytes!("../sheets/precompiled/common.bin")),
    ("french", include_bytes!("../sheets/precompiled/french.bin")),
    ("british", include_bytes!("../sheets/precompiled/british.bin")),
    ("spanish", include_bytes!("../sheets/precompiled/spanish.bin")),
];

/// In the order of [`EDITIONS`].
const PRELUDES: [&[u8]; EDITIONS.len()] =
    [include_bytes!("../sheets/precompiled/first.bin"), include_bytes!("../sheets/precompiled/third.bin")];

/// A sheet's own options, rules and cards, with their keys. Items are told apart by address, so an inherited one is
/// not stored again.
type OwnItems = [Vec<(String, Arc<Item>)>; 3];

pub fn prelude(edition: &Edition) -> &'static Sheet {
    static LOADED: [OnceLock<Sheet>; EDITIONS.len()] = [const { OnceLock::new() }; EDITIONS.len()];
    LOADED[edition.index()].get_or_init(|| decode(PRELUDES[edition.index()]))
}

pub fn sheet(name: &str) -> Option<&'static Arc<Sheet>> {
    static LOADED: [OnceLock<Arc<Sheet>>; SHEETS.len()] = [const { OnceLock::new() }; SHEETS.len()];
    let (cell, (_, bytes)) = LOADED.iter().zip(SHEETS).find(|(_, (known, _))| *known == name)?;
    Some(cell.get_or_init(|| {
        let sheet = decode(bytes);
        Arc::new(Sheet { prelude_rules: prelude(sheet.edition).rules.to_vec(), ..sheet })
    }))
}

pub fn encode(sheet: &Sheet) -> Vec<u8> {
    let has_list_parts = !(sheet.leaders.is_empty() && sheet.limits.is_empty() && sheet.army.brigades.is_empty());
    let borrows =
        sheet.lender.is_some() || !sheet.allies.is_empty() || sheet.units.iter().any(|it| !it.options.is_empty());
    assert!(!has_list_parts && !borrows, "{} has parts that would not be stored", sheet.name);
    let own = |items: &Items| items.with_keys().filter(|(_, item)| sheet.defines(item)).collect();
    let own: OwnItems = [&sheet.options, &sheet.rules, &sheet.cards].map(own);
    borsh::to_vec(&(sheet, sheet.base.as_ref().map(|(name, _)| name), own)).expect("memory takes any bytes")
}

fn decode(bytes: &[u8]) -> Sheet {
    let (mut own, base, items): (Sheet, Option<String>, OwnItems) =
        borsh::from_slice(bytes).expect("the model has changed, so run: UPDATE_PRECOMPILED=1 cargo test precompiled");
    if let Some(name) = base
        && let Some(base) = sheet(&name)
    {
        (own.options, own.rules, own.cards) = (base.options.clone(), base.rules.clone(), base.cards.clone());
        own.named.insert(name.clone(), Arc::clone(base));
        own.base = Some((name, Arc::clone(base)));
    }
    for (all, items) in [&mut own.options, &mut own.rules, &mut own.cards].into_iter().zip(items) {
        items.into_iter().for_each(|(key, item)| all.insert(&key, item));
    }
    offers(&own.options).for_each(|offer| own.offers.insert(&Sheet::option_key(offer.name.as_str()), offer));
    own
}
