//! Rules that grant rules must not go round in a circle, or on too far.

use crate::bounds;
use crate::diagnostic::{Code, Problem};
use crate::model::Sheet;
use crate::small_sort::SmallSort;
use crate::wording;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    New,
    Open,
    /// With the length of the longest chain below it.
    Done(usize),
}

pub fn check(sheet: &Sheet, problems: &mut Vec<Problem>) {
    let mut search =
        Search { sheet, visits: vec![Visit::New; sheet.rules.len()], path: Vec::new(), too_deep: None, problems };
    for rule in (0..sheet.rules.len()).filter(|&rule| sheet.defines(&sheet.rules[rule])) {
        if search.depth(rule) > bounds::GRANT_DEPTH {
            search.too_deep.get_or_insert(rule);
        }
    }
    if let Some(rule) = search.too_deep.map(|rule| &sheet.rules[rule]) {
        problems.push(Problem::too_large(
            rule.name_span,
            "This chain of rules that grant rules",
            bounds::GRANT_DEPTH,
            "Have the first rule grant the later ones itself.",
        ));
    }
}

struct Search<'s> {
    sheet: &'s Sheet,
    visits: Vec<Visit>,
    path: Vec<usize>,
    too_deep: Option<usize>,
    problems: &'s mut Vec<Problem>,
}

impl Search<'_> {
    fn depth(&mut self, rule: usize) -> usize {
        match self.visits[rule] {
            Visit::Done(depth) => return depth,
            Visit::Open => self.report_cycle(rule),
            // Recurses only until the chain is too long to accept, since the stack is small on wasm.
            Visit::New if self.path.len() > 2 * bounds::GRANT_DEPTH => {}
            Visit::New => {
                self.visits[rule] = Visit::Open;
                self.path.push(rule);
                let rules = &self.sheet.rules;
                let mut granted: Vec<_> =
                    rules[rule].grants().filter_map(|(name, _)| rules.position(name.key())).collect();
                granted.sort_small();
                granted.dedup();
                let depth = granted.into_iter().map(|next| 1 + self.depth(next)).max().unwrap_or(0);
                self.path.pop();
                self.visits[rule] = Visit::Done(depth);
                return depth;
            }
        }
        0
    }

    fn report_cycle(&mut self, start: usize) {
        let circle: Vec<_> =
            self.path.iter().skip_while(|&&rule| rule != start).map(|&rule| &self.sheet.rules[rule]).collect();
        // A circle among inherited rules is its base's error.
        let Some(own) = circle.iter().rfind(|rule| self.sheet.defines(rule)) else { return };
        let names = wording::joined(circle.iter().chain(circle.first()).map(|rule| &rule.name), " grants ");
        let help = format!("Take one link out of the circle, such as the rule that {} grants.", own.name);
        self.problems.push(Problem::new(
            Code::RuleCycle,
            own.name_span,
            format!("These rules go round in a circle: {names}"),
            help,
        ));
    }
}
