//! Keeps the precompiled sheets true to their texts, and reads sheets for other modules' tests.

use std::sync::Arc;
use std::{env, fs};

use super::bases::{self, Bases};
use super::{SCHEMA, assemble};
use crate::model::{EditionSign, Sheet};
use crate::source::{EDITIONS, Edition, Encoding, SourceFile, built_in};
use crate::{precompiled, syntax};

const SHEETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/sheets");

fn source(name: &str, text: &str) -> Arc<SourceFile> {
    Arc::new(SourceFile::new(name, text.to_owned(), Encoding::PLAIN))
}

/// A sheet on a precompiled base. Unlike `Document`, this does not bring the converters and lints into the unit tests' build.
pub fn read(name: &str, text: &str) -> Sheet {
    let source = source(name, text);
    let outline = syntax::outline(&source, &SCHEMA, &SCHEMA, &mut Vec::new());
    super::sheet(
        &source,
        &outline,
        &mut |wanted| precompiled::base(wanted.name()).map(Arc::new).ok_or(None),
        &mut Vec::new(),
    )
}

/// A base, or with no `prelude`, a prelude. It uses nothing that is precompiled, since that may be out of date.
fn read_alone(name: &str, text: &str, edition: &'static Edition, prelude: Option<&Sheet>) -> Sheet {
    let (source, mut problems) = (source(name, text), Vec::new());
    let outline = syntax::outline(&source, &SCHEMA, &SCHEMA, &mut problems);
    let bases = match prelude {
        Some(_) => bases::find(&outline, &mut |_| panic!("{name} names another sheet"), &mut problems),
        None => {
            let (base, lender, allies, is_partial, built_in_rules) = Default::default();
            Bases { edition, edition_sign: EditionSign::None, base, lender, allies, is_partial, built_in_rules }
        }
    };
    let sheet = assemble(&source, &outline, bases, prelude, &mut problems);
    assert!(problems.is_empty() && sheet.edition == edition, "{name}: {problems:?}");
    sheet
}

/// Every field, stored or not. The lines are sorted, as a hash table has no order.
fn fields(sheet: &Sheet) -> Vec<String> {
    let mut lines: Vec<_> = format!("{sheet:#?}").lines().map(str::to_owned).collect();
    lines.sort_unstable();
    lines
}

#[test]
fn a_precompiled_sheet_is_what_its_text_gives() {
    for edition in &EDITIONS {
        let name = edition.default_base;
        let text = fs::read_to_string(format!("{SHEETS}/editions/{}.vfs", edition.ordinal)).unwrap();
        let prelude = read_alone(&format!("the {} edition", edition.ordinal), &text, edition, None);
        let base = read_alone(name, built_in(name).unwrap(), edition, Some(&prelude));
        let files = [(edition.ordinal, &prelude), (name, &base)]
            .map(|(stem, sheet)| (format!("{SHEETS}/precompiled/{stem}.bin"), borsh::to_vec(sheet).unwrap()));
        if env::var_os("UPDATE_PRECOMPILED").is_some() {
            files.iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
            continue;
        }
        for (path, bytes) in files {
            let advice = "UPDATE_PRECOMPILED=1 cargo test --lib precompiled";
            assert!(fs::read(&path).unwrap() == bytes, "{path} is out of date. Run: {advice}");
        }
        assert_eq!(fields(precompiled::prelude(edition)), fields(&prelude));
        assert_eq!(fields(&precompiled::base(name).unwrap()), fields(&base));
    }
}
