//! What to tell an author whose unit cannot have an option.

use super::options::Refusal;
use crate::diagnostic::{Code, Problem, did_you_mean, nearest};
use crate::model::{Item, Sheet, Unit};
use crate::source::{Slice, SourceFile, Span, text};
use crate::wording;

pub fn unknown(sheet: &Sheet, written: Slice<'_>, source: &SourceFile) -> Problem {
    let names = || sheet.options.iter().map(|option| option.short_name());
    let shown = wording::clip(&written.tidy(), 60);
    let problem = |help: String| {
        Problem::new(Code::UnknownOption, written.span(), format!("There is no option called \"{shown}\""), help)
    };
    match nearest(&shown, names()).first() {
        Some(&meant) => {
            problem(format!("Did you mean {meant}?\n{}", source.line_with(written.span(), meant))).suggesting(meant)
        }
        None => problem(did_you_mean(&shown, "options", names())),
    }
}

pub fn refused(refusal: &Refusal<'_>, unit: &Unit, option: &Item, written: Slice<'_>, source: &SourceFile) -> Problem {
    let before = source.text[..written.start].trim_end_matches(|c| text::is_space(c) || text::is_quote(c));
    let with_plus = Span::new(before.strip_suffix('+').unwrap_or(before).trim_end().len(), written.span().end);
    let (name, without) = (option.short_name(), source.line_with(with_plus, ""));
    let (code, message, reason) = match refusal {
        Refusal::Unread => {
            let line = option.unread().next().map_or(0, |sentence| sentence.line);
            (
                Code::UnreadOption,
                format!("{name} has a sentence that was not understood, so its price is not sure"),
                format!("Reword the sentence on line {line} of {}, or leave the option out:", option.source),
            )
        }
        Refusal::Ineligible(sentence) => {
            let quoted = sentence
                .map(|sentence| format!("The sheet says: \"{}\"\n", wording::clip(sentence, 200)))
                .unwrap_or_default();
            (Code::IneligibleOption, format!("{} cannot take {name}", unit.name), format!("{quoted}Leave it out:"))
        }
        Refusal::Repeated(None) => (
            Code::RepeatedOption,
            format!("{} already has {name}", unit.name),
            "An option counts once. Leave it out:".to_owned(),
        ),
        Refusal::Repeated(Some(rule)) => (
            Code::RepeatedOption,
            format!("{} already has the {rule} rule", unit.name),
            "Leave the option out:".to_owned(),
        ),
    };
    Problem::new(code, written.span(), message, format!("{reason}\n{without}"))
}
