//! The preludes, and the built-in sheets that have no base, compiled ahead of time. To read one takes longer than all the
//! rest of a check.
//!
//! `interpret/tests.rs` holds each file to what its text gives, and writes it again when asked.

use std::sync::OnceLock;

use crate::model::{Sheet, offers};
use crate::source::{EDITIONS, Edition};

/// Each edition's default base.
const BASES: [(&str, &[u8]); 2] = [
    ("allies", include_bytes!("../sheets/precompiled/allies.bin")),
    ("common", include_bytes!("../sheets/precompiled/common.bin")),
];

pub fn prelude(edition: &Edition) -> &'static Sheet {
    static LOADED: [OnceLock<Sheet>; EDITIONS.len()] = [const { OnceLock::new() }; EDITIONS.len()];
    LOADED[edition.index()].get_or_init(|| decode(edition.prelude))
}

pub fn base(name: &str) -> Option<Sheet> {
    let mut sheet = decode(BASES.iter().find(|(known, _)| *known == name)?.1);
    // Items are told apart by their addresses, so those that are shared are not stored.
    sheet.prelude_rules = prelude(sheet.edition).rules.to_vec();
    offers(&sheet.options).for_each(|offer| sheet.offers.insert(&Sheet::option_key(offer.name.as_str()), offer));
    Some(sheet)
}

fn decode(bytes: &[u8]) -> Sheet {
    borsh::from_slice(bytes).expect("the model has changed, so run: UPDATE_PRECOMPILED=1 cargo test --lib precompiled")
}
