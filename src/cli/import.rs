//! `vfsheet import`

use std::path::Path;

use super::console::Console;
use super::files;
use super::input::{Input, Origin};
use super::outcome::{Outcome, Refusal, Status};
use crate::wording::counted;
use crate::{Report, Severity};

pub fn run(console: &Console, file: &Path, output: Option<&Path>) -> Outcome {
    let input = Input::read(file, true)?;
    let output = match (output, &input.origin) {
        (Some(named), _) if named == Path::new("-") => None,
        (Some(named), _) if named.extension().is_none() => Some(files::appended(named, ".vfs")),
        (Some(named), _) => Some(named.to_owned()),
        (None, Origin::StandardInput) => None,
        (None, _) => Some(Path::new(&input.name).with_extension("vfs")),
    };
    match &output {
        None if console.is_json => {
            return Err(Refusal::new("the sheet and JSON cannot share standard output", "Name a file: -o my-army.vfs"));
        }
        Some(path) if !files::is_sheet(path) && !files::ends_in(path, "txt") => {
            let help = format!("Write: -o \"{}\"", path.with_extension("vfs").display());
            return Err(Refusal::new("import writes plain text, under a name that ends in .vfs", help));
        }
        _ => {}
    }
    let document = input.load();
    let Some(text) = document.imported() else {
        return Ok(console.report(&Report::new(None, document.into_diagnostics(), None)));
    };
    let Some(output) = output else {
        console.print(&text);
        return Ok(Status::Success);
    };
    files::create(&output, text.as_bytes())?;
    let problems = document.diagnostics().iter().filter(|found| found.severity != Severity::Advice).count();
    let name = output.display();
    let next = match problems {
        0 => "Open it in any text editor, then run".to_owned(),
        _ => format!("It has {}. To see what, run", counted(problems, "problem")),
    };
    console.done(document.game(), &format!("Wrote {name}. {next}: vfsheet check \"{name}\""));
    Ok(Status::Success)
}
