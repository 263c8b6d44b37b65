//! The items that a run has compiled. The sheets of one club copy the same rules, and may share a base.
//!
//! An item is compiled again unless its lines are the same, and its sheet gives the same answer to each lookup that was
//! made the first time. So no result depends on which files came before.

use std::sync::{Arc, RwLock};

use rustc_hash::FxHashMap;

use super::names::Lookup;
use super::{Compiled, Scope};
use crate::source::Span;
use crate::syntax::ast::{Item, SectionKind};

/// Once it holds this much text it takes no more, which bounds its size.
const MOST_BYTES: usize = 1 << 19;

#[derive(Default)]
pub struct Memory(RwLock<Store>);

#[derive(Default)]
struct Store {
    items: FxHashMap<Wording, Arc<Remembered>>,
    bytes: usize,
}

/// All of an item that bears on its meaning, wherever it stands.
#[derive(PartialEq, Eq, Hash)]
struct Wording {
    section: SectionKind,
    name: String,
    /// Whole, since help quotes them.
    lines: String,
    pieces: Vec<Piece>,
}

/// A piece's place in the lines, which sentence it is of, and that sentence's `bullet`, `lead_in` and `means`.
type Piece = (Span, usize, bool, Option<usize>, bool);

struct Remembered {
    compiled: Compiled,
    lookups: Vec<Lookup>,
    place: Place,
}

/// Where an item's first line is.
#[derive(Clone, Copy)]
struct Place {
    line: usize,
    offset: usize,
}

impl Memory {
    pub fn compile(&self, item: &Item<'_>, scope: &Scope<'_>) -> Compiled {
        let compile = || super::compile(item, scope);
        let Some((wording, place)) = wording(item, scope) else { return compile() };
        let Ok((known, room)) =
            self.0.read().map(|store| (store.items.get(&wording).cloned(), MOST_BYTES - store.bytes))
        else {
            return compile();
        };
        match known {
            Some(known) if known.lookups.iter().all(|lookup| scope.names.agrees(lookup)) => known.moved_to(place),
            None if wording.size() <= room => {
                let (compiled, lookups) = scope.names.noting(compile);
                if let Some(lookups) = lookups {
                    self.keep(wording, Remembered { compiled: compiled.clone(), lookups, place });
                }
                compiled
            }
            _ => compile(),
        }
    }

    fn keep(&self, wording: Wording, item: Remembered) {
        if let Ok(mut store) = self.0.write() {
            store.bytes = MOST_BYTES.min(store.bytes + wording.size());
            store.items.insert(wording, Arc::new(item));
        }
    }
}

/// `None` for an item with no text.
fn wording(item: &Item<'_>, scope: &Scope<'_>) -> Option<(Wording, Place)> {
    let source = scope.source;
    let first = source.line_of(item.sentences.first()?.text.span().start);
    let last = source.line_of(item.sentences.last()?.text.span().end);
    let lines = source.slice(source.line(first).span().to(source.line(last).span()));
    let pieces = item.sentences.iter().enumerate().flat_map(|(index, sentence)| {
        let places = sentence.text.pieces.iter().map(move |piece| piece.span().moved(lines.start, 0));
        places.map(move |place| (place, index, sentence.bullet, sentence.lead_in, sentence.means))
    });
    let (section, name) = (scope.section, scope.item.as_str().to_owned());
    let wording = Wording { section, name, lines: lines.text.to_owned(), pieces: pieces.collect() };
    Some((wording, Place { line: first, offset: lines.start }))
}

impl Wording {
    /// With an allowance for each piece, since a short sentence takes far more room than its text.
    fn size(&self) -> usize {
        self.name.len() + self.lines.len() + size_of_val(&*self.pieces)
    }
}

impl Remembered {
    fn moved_to(&self, place: Place) -> Compiled {
        let mut compiled = self.compiled.clone();
        for sentence in &mut compiled.sentences {
            sentence.line = sentence.line - self.place.line + place.line;
        }
        for problem in &mut compiled.problems {
            let others = problem.sentence.iter_mut().chain(problem.fix.iter_mut().map(|fix| &mut fix.span));
            others.chain([&mut problem.span]).for_each(|span| *span = span.moved(self.place.offset, place.offset));
        }
        compiled
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Document, NoFiles};

    const RULES: &str = "
SPECIAL RULES
Wary
It has the Old Hands rule. It gets +1 Melee against uhlans. It gets +1 Fire when it fires grape.
Vague
Add 1 to its Fire value, give or take.

UNIT OPTIONS
Mounted: Any light or heavy cavalry may be mounted for 2 points. This cannot be combined with Riders.
";

    fn compiled(text: &str, memory: Option<&Memory>) -> String {
        serde_json::to_string(&Document::load_among("x.vfs", text.as_bytes(), &NoFiles, memory).compile()).unwrap()
    }

    #[test]
    fn no_result_depends_on_the_sheets_before() {
        let openings = [
            "A",
            "B\nSPECIAL RULES\nOld Hands\nAdd 1 to its Melee value.",
            "C\n\n\nSPECIAL RULES\nOLD HANDS\nAdd 1 to its Melee value.",
            "D\nSPECIAL RULES\nOld Hand\nAdd 1 to its Melee value.",
            "E\nUhlans = Light Cavalry + Lancers",
            "F\nUhlanes = Light Cavalry + Lancers",
            "G\nSPECIAL RULES\nGrape\nThis unit can fire grape if the target is within 6\".",
            "H\nSPECIAL RULES\nGrape\nThis unit can fire grape if the target is within 9\".",
            "I\nUNIT OPTIONS\nRiders: Cavalry may be riders for 1 point.",
            "J\nUNIT OPTIONS\nRaiders: Cavalry may be raiders for 1 point.",
        ];
        let sheets = openings.map(|opening| format!("{opening}\n{RULES}"));
        let alone = sheets.each_ref().map(|sheet| compiled(sheet, None));
        for first in &sheets {
            let memory = Memory::default();
            compiled(first, Some(&memory));
            assert_eq!(sheets.each_ref().map(|sheet| compiled(sheet, Some(&memory))), alone, "after {first}");
        }
    }

    #[test]
    fn an_item_is_compiled_once_wherever_it_stands() {
        let memory = Memory::default();
        compiled(&format!("A\n{RULES}"), Some(&memory));
        for item in memory.0.write().unwrap().items.values_mut() {
            Arc::get_mut(item).unwrap().compiled.sentences[0].text = "Remembered".to_owned();
        }
        assert!(compiled(&format!("ANOTHER\n\n\n{RULES}"), Some(&memory)).contains("Remembered"));
    }
}
