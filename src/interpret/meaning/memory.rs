//! The items that a run has compiled. The sheets of one club copy the same rules, and may share a base.
//!
//! An item is compiled again unless its lines are the same, and its sheet gives the same answer to each lookup that was
//! made the first time. So no result depends on which files came before.

use std::sync::{Arc, RwLock};

use rustc_hash::FxHashMap;

use super::names::Lookup;
use super::{Compiled, Scope};
use crate::diagnostic::Problem;
use crate::model::{Condition, Modifier, Sentence};
use crate::source::Span;
use crate::syntax::ast::{Item, SectionKind};

/// Once it holds about this much it takes no more.
const MOST_BYTES: usize = 4 << 20;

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
        let (Some((wording, place)), Ok(store)) = (wording(item, scope), self.0.read()) else { return compile() };
        let (known, has_room) = (store.items.get(&wording).cloned(), store.bytes < MOST_BYTES);
        drop(store);
        match known {
            Some(known) if known.lookups.iter().all(|lookup| scope.names.agrees(lookup)) => known.moved_to(place),
            None if has_room => {
                let (compiled, lookups) = scope.names.noting(compile);
                if let Some(lookups) = lookups {
                    self.keep(wording, Remembered { compiled: compiled.clone(), lookups, place });
                }
                compiled
            }
            _ => compile(),
        }
    }

    fn keep(&self, wording: Wording, mut item: Remembered) {
        let lines = item.place.offset..=item.place.offset + wording.lines.len();
        let is_inside = |span: &mut Span| lines.contains(&span.start) && lines.contains(&span.end);
        let can_move = item.compiled.problems.iter_mut().flat_map(Problem::spans_mut).all(is_inside);
        if can_move && let Ok(mut store) = self.0.write() {
            store.bytes += wording.size() + item.size();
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
    fn size(&self) -> usize {
        self.name.len() + self.lines.len() + size_of_val(&*self.pieces)
    }
}

impl Remembered {
    fn size(&self) -> usize {
        let Compiled { sentences, problems } = &self.compiled;
        let modifier =
            |modifier: &Modifier| size_of::<Modifier>() + modifier.when.tests().len() * size_of::<Condition>();
        let sentence =
            |it: &Sentence| size_of_val(it) + it.text.len() + it.modifiers.iter().map(modifier).sum::<usize>();
        let problem = |it: &Problem| size_of_val(it) + it.message.len() + it.help.len();
        sentences
            .iter()
            .map(sentence)
            .chain(problems.iter().map(problem))
            .chain(self.lookups.iter().map(Lookup::size))
            .sum()
    }

    fn moved_to(&self, place: Place) -> Compiled {
        let mut compiled = self.compiled.clone();
        for sentence in &mut compiled.sentences {
            sentence.line = sentence.line - self.place.line + place.line;
        }
        for span in compiled.problems.iter_mut().flat_map(Problem::spans_mut) {
            *span = span.moved(self.place.offset, place.offset);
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
