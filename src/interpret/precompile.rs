//! Makes the files of `sheets/precompiled/` from the built-in texts.

use std::sync::Arc;

use super::assemble::assemble;
use super::bases::{self, Bases, Wanted};
use super::rows::SCHEMA;
use crate::model::Sheet;
use crate::source::{EDITIONS, Encoding, SourceFile, built_in};
use crate::syntax::ast::Outline;
use crate::{precompiled, syntax};

/// Each file's stem and bytes. It uses none of the old files, since they may be out of date.
pub fn precompile() -> Vec<(&'static str, Vec<u8>)> {
    let preludes = EDITIONS.each_ref().map(|edition| {
        read(&format!("the {} edition", edition.ordinal), edition.prelude, |_| (Bases::none(edition), None))
    });
    let mut files: Vec<_> = preludes.iter().map(|it| (it.edition.ordinal, precompiled::encode(it))).collect();
    let mut earlier = Vec::<Arc<Sheet>>::new();
    for (name, _) in precompiled::SHEETS {
        let sheet = read(name, built_in(name).unwrap_or_default(), |outline| {
            let mut load = |wanted: Wanted<'_>| {
                Ok(Arc::clone(earlier.iter().find(|it| it.name.as_str() == wanted.name()).expect("a base comes first")))
            };
            let bases = bases::find(outline, &mut load, &mut Vec::new());
            let prelude = &preludes[bases.edition.index()];
            (bases, Some(prelude))
        });
        files.push((name, precompiled::encode(&sheet)));
        earlier.push(Arc::new(sheet));
    }
    files
}

fn read<'p>(name: &str, text: &str, find_bases: impl FnOnce(&Outline<'_>) -> (Bases, Option<&'p Sheet>)) -> Sheet {
    let (source, mut problems) = (Arc::new(SourceFile::new(name, text.to_owned(), Encoding::PLAIN)), Vec::new());
    let outline = syntax::outline(&source, &SCHEMA, &SCHEMA, &mut problems);
    let (bases, prelude) = find_bases(&outline);
    let sheet = assemble(&source, &outline, bases, prelude, &mut problems);
    assert!(problems.is_empty(), "{name}: {}", problems[0].message);
    sheet
}
