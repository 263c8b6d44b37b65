//! `vfsheet print`

use std::fs;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::console::Console;
use super::files;
use super::input::{Input, Origin};
use super::{Outcome, Refusal, Status};
use crate::Report;
use crate::source::text::printable;

pub fn run(console: &Console, file: &Path, output: &Path) -> Outcome {
    let to_standard_output = output == Path::new("-");
    if to_standard_output && console.is_json {
        return Err(Refusal::new("the page and JSON cannot share standard output", "Name a file: -o page.html"));
    }
    let input = Input::read(file, true)?;
    console.note(&input.built_in_notice().unwrap_or_default());
    let (document, mut read) = input.load_noting_files();
    if let Origin::File(path) = &input.origin {
        read.extend(fs::canonicalize(path));
    }
    if !to_standard_output {
        spare_sheets(output, &read, &input.origin)?;
        spare_other_work(output)?;
    }

    let report = Report::new(document.game(), document.diagnostics().to_vec(), None);
    let page = if report.has_errors() { None } else { document.to_html() };
    let Some(page) = page else {
        console.report(&report);
        if !console.is_json {
            console.note(&format!("{} has errors, so nothing was written.\n", printable(&input.name)));
        }
        return Ok(Status::Faulty);
    };
    if to_standard_output {
        console.print(&page);
        return Ok(console.report(&report));
    }
    files::replace(output, page.as_bytes())?;
    let status = console.report(&report);
    if !console.is_json {
        console.done(None, &format!("Wrote {}. Open it in a browser, and print from there.", output.display()));
    }
    Ok(status)
}

/// Refuses an output that is a sheet, by its name, by where its links lead, or because it was read as one.
fn spare_sheets(output: &Path, read: &[PathBuf], origin: &Origin) -> Result<(), Refusal> {
    let real = fs::canonicalize(output).ok();
    // A link to nothing has no real path, but writing to it would make the file that it names.
    let links =
        std::iter::successors(Some(output.to_owned()), |link| Some(link.parent()?.join(link.read_link().ok()?)));
    const MOST_LINKS: usize = 40;
    let is_redirected = matches!(origin, Origin::StandardInput) && is_standard_input(output);
    if is_redirected || links.take(MOST_LINKS).chain(real).any(|path| files::is_sheet(&path) || read.contains(&path)) {
        return Err(Refusal::new(
            format!("{} is a sheet, and print never writes over one", output.display()),
            "Give the page a name of its own: -o page.html",
        ));
    }
    Ok(())
}

fn is_standard_input(path: &Path) -> bool {
    path.is_file() && matches!((Handle::from_path(path), Handle::stdin()), (Ok(file), Ok(input)) if file == input)
}

/// A page is HTML, and takes the place of nothing but a page.
fn spare_other_work(output: &Path) -> Result<(), Refusal> {
    let ends_in = |wanted: &str| output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    let is_other_work = || {
        let old = output.is_file().then(|| files::read_file(output).ok()).flatten().unwrap_or_default();
        old.trim_ascii_start().first().is_some_and(|&first| first != b'<')
    };
    let message = if ends_in("pdf") {
        "print writes a web page, which a browser can then save as a PDF".to_owned()
    } else if !ends_in("html") && !ends_in("htm") && is_other_work() {
        format!("{} is not a page, so it was left as it is", output.display())
    } else {
        return Ok(());
    };
    Err(Refusal::new(message, format!("Write: -o \"{}\"", output.with_extension("html").display())))
}
