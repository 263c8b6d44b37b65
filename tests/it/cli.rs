//! The command, as a user or a script meets it.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::saved_forms::{utf16, windows_1252};
use crate::support::{INFANTRY, project, shown, vfsheet};

const GOOD: &str = "Légion 24-36 Musket (12\") 3 4 3 Skirmishers, Square 10\n";
const MISSPELT: &str = "Légion 24-36 Musket (12\") 3 4 3 Skirmishers, Sqaure 11\n";
const BROKEN: &str = "Légion 24-36 Musket (12\") 3 4 Square 10\n";

fn sheet(row: &str) -> String {
    format!("{INFANTRY}{row}")
}

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text.as_bytes()));
        folder
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    fn run(&self, args: &[&str], status: i32) -> Output {
        let output = vfsheet(self.0.path(), args);
        assert_eq!(output.status.code(), Some(status), "{args:?}\n{}", shown(&output));
        output
    }

    #[track_caller]
    fn says(&self, args: &[&str], status: i32) -> String {
        shown(&self.run(args, status))
    }

    #[track_caller]
    fn json(&self, args: &[&str], status: i32) -> Value {
        serde_json::from_slice(&self.run(&[args, &["--format", "json"]].concat(), status).stdout).unwrap()
    }
}

fn spawn(args: &[&str]) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vfsheet"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn piped(args: &[&str], input: &str) -> Output {
    let mut child = spawn(args);
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn commands() -> Vec<String> {
    let help = Folder::with(&[]).says(&["--help"], 0);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").map(str::to_owned).collect()
}

#[test]
fn exit_status_tells_a_faulty_sheet_from_a_wrong_call() {
    let folder =
        Folder::with(&[("good.vfs", &sheet(GOOD)), ("warned.vfs", &sheet(MISSPELT)), ("broken.vfs", &sheet(BROKEN))]);
    for (args, status) in [
        ("check --strict good.vfs", 0),
        ("check warned.vfs", 0),
        ("check --strict warned.vfs", 1),
        ("check good.vfs broken.vfs", 1),
        ("unit good.vfs Nobody", 1),
        ("check broken.vfs missing.vfs", 2),
        ("compile .", 2),
        ("explain no-such-code", 2),
        ("frobnicate", 2),
    ] {
        folder.run(&args.split(' ').collect::<Vec<_>>(), status);
    }
    assert!(folder.says(&["check", "god.vfs"], 2).contains("Did you mean good.vfs?"));
}

#[test]
fn results_and_reports_go_to_their_own_streams() {
    let output = Folder::with(&[("a.vfs", &sheet(MISSPELT))]).run(&["check", "a.vfs"], 0);
    let [results, reports] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(results.contains("Found 2 warnings") && !results.contains("misspelt-rule"), "{results}");
    assert!(reports.contains("a.vfs:2:46") && !reports.contains('\u{1b}'), "{reports}");
}

#[test]
fn a_file_comes_before_the_built_in_sheet_and_writers_never_use_that() {
    let folder = Folder::with(&[("allies.vfs", &sheet(GOOD))]);
    assert!(!folder.says(&["show", "allies.vfs"], 0).contains("built-in"));
    assert!(folder.says(&["check", "brunswick.vfs"], 0).contains("built-in"));
    assert!(folder.says(&["fmt", "brunswick.vfs"], 2).contains("--from brunswick"));
    folder.run(&["check", "--fix", "brunswick"], 2);
}

#[test]
fn a_dash_is_standard_input() {
    let compiled: Value = serde_json::from_slice(&piped(&["compile", "-"], &sheet(GOOD)).stdout).unwrap();
    assert_eq!(compiled["units"][0]["name"], "Légion");
    assert!(shown(&piped(&["fmt", "-"], &sheet(GOOD))).starts_with("INFANTRY UNITS  Figures"));
    assert_eq!(piped(&["check", "--fix", "-"], &sheet(MISSPELT)).status.code(), Some(2));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut child = spawn(&["compile", "-"]);
    // It cannot write until it has read, so the pipe is sure to be closed by then.
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(sheet(GOOD).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), shown(&output).as_str()), (Some(0), ""));
}

#[test]
fn folders_are_checked_in_order_and_each_sheet_once() {
    let folder = Folder::with(&[("club/notes.txt", "Not a sheet."), ("club/.backup/a.vfs", &sheet(BROKEN))]);
    let names: Vec<_> = (0..70).map(|number| format!("{number:02}.vfs")).collect();
    for (number, name) in names.iter().enumerate().rev() {
        folder.write(&format!("club/{}/{name}", number / 40), sheet(BROKEN).as_bytes());
    }
    let report = folder.json(&["check", "club", "club"], 1);
    let files = report["diagnostics"].as_array().unwrap().iter().map(|error| error["file"].as_str().unwrap());
    assert_eq!(files.map(|file| &file[file.len() - 6..]).collect::<Vec<_>>(), names);
}

#[test]
fn a_base_is_found_beside_its_sheet_and_its_error_is_reported_once() {
    let (own, other) = ("MINE\nBased on: ../base.vfs\nA = Militia\n", "YOURS\nBased on: ..\\base.vfs\nA = Militia\n");
    let folder = Folder::with(&[("base.vfs", &sheet(BROKEN)), ("club/a.vfs", own), ("club/b.vfs", other)]);
    assert_eq!(folder.json(&["check", "club"], 1)["diagnostics"].as_array().unwrap().len(), 1);
    for spelling in [".", "club/..", ".//"] {
        assert_eq!(folder.json(&["check", spelling], 1)["diagnostics"].as_array().unwrap().len(), 1, "{spelling}");
    }
}

#[cfg(windows)]
#[test]
fn a_sheet_cannot_name_a_device() {
    let folder = Folder::with(&[("a.vfs", "X\nBased on: \\\\.\\NUL\\base.vfs\n")]);
    assert!(folder.says(&["check", "a.vfs"], 1).contains("may not name another computer or a device"));
}

#[test]
fn a_base_must_be_a_regular_file() {
    let folder = Folder::with(&[("a.vfs", "X\nBased on: old.vfs\n"), ("old.vfs/b.txt", "")]);
    assert_eq!(folder.json(&["check", "a.vfs"], 1)["diagnostics"][0]["code"], "unknown-base");
}

#[test]
fn writers_keep_the_encoding_and_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
        |text| windows_1252(&text.replace('\n', "\r")),
    ];
    // The price is wrong too, and stays so.
    let mended = sheet(&MISSPELT.replace("Sqaure", "Square"));
    let tidy = String::from_utf8(piped(&["fmt", "-"], &mended).stdout).unwrap();
    for encode in encodings {
        let folder = Folder::with(&[]);
        folder.write("a.vfs", &encode(&sheet(MISSPELT)));
        assert!(folder.says(&["check", "--fix", "a.vfs"], 0).contains("Mended 1 misspelt rule"));
        assert_eq!(folder.read("a.vfs"), encode(&mended));
        folder.run(&["fmt", "a.vfs"], 0);
        assert_eq!(folder.read("a.vfs"), encode(&tidy));
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[test]
fn fmt_writes_nothing_when_checking_or_refused() {
    let folder = Folder::with(&[("good.vfs", &sheet(GOOD)), ("broken.vfs", &sheet(BROKEN))]);
    folder.run(&["fmt", "--check", "good.vfs"], 1);
    assert_eq!(folder.read("good.vfs"), sheet(GOOD).as_bytes());
    folder.run(&["fmt", "."], 1);
    assert_eq!(folder.read("broken.vfs"), sheet(BROKEN).as_bytes());
    folder.run(&["fmt", "--check", "good.vfs"], 0);
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_whole_with_its_permissions_and_through_its_link() {
    use std::io::Read;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("real/a.vfs", &sheet(GOOD))]);
    let set_mode = |mode| fs::set_permissions(folder.path("real/a.vfs"), fs::Permissions::from_mode(mode)).unwrap();
    symlink("real/a.vfs", folder.path("link.vfs")).unwrap();
    set_mode(0o444);
    assert!(folder.says(&["fmt", "link.vfs"], 2).contains("read-only"));

    set_mode(0o640);
    let (mut opened_before, mut old) = (fs::File::open(folder.path("real/a.vfs")).unwrap(), String::new());
    folder.run(&["fmt", "link.vfs"], 0);
    folder.run(&["fmt", "--check", "real/a.vfs"], 0);
    assert!(folder.path("link.vfs").is_symlink());
    assert_eq!(fs::metadata(folder.path("real/a.vfs")).unwrap().permissions().mode() & 0o777, 0o640);
    // Had it been written in place, a reader could have seen half of it.
    opened_before.read_to_string(&mut old).unwrap();
    assert_eq!(old, sheet(GOOD));
}

#[test]
fn new_writes_a_clean_sheet_and_never_overwrites() {
    let folder = Folder::with(&[("mine.vfs", "Precious.")]);
    folder.run(&["new", "army.vfs"], 0);
    folder.run(&["new", "roster.vfs", "--game", "fate-of-battle"], 0);
    assert!(folder.says(&["check", "--strict", "army.vfs", "roster.vfs"], 0).contains("No problems"));
    folder.run(&["new", "copy.vfs", "--from", "brunswick"], 0);
    assert_eq!(folder.read("copy.vfs"), vfsheet::built_in("brunswick").unwrap().as_bytes());
    assert!(folder.says(&["new", "other.vfs", "--from", "brunswik"], 2).contains("Did you mean brunswick?"));
    folder.run(&["new", "mine.vfs"], 2);
    assert_eq!(folder.read("mine.vfs"), b"Precious.");
}

#[test]
fn every_command_has_an_example_a_completion_and_a_part_of_the_manual() {
    let (folder, commands) = (Folder::with(&[]), commands());
    assert!(commands.len() >= 15, "{commands:?}");
    let manual = folder.says(&["man"], 0);
    let scripts = ["bash", "zsh", "fish", "powershell"].map(|shell| folder.says(&["completions", shell], 0));
    for command in commands {
        assert!(folder.says(&[&command, "--help"], 0).contains(&format!("Example:\n  vfsheet {command}")), "{command}");
        assert!(manual.contains(&format!(".SH \"VFSHEET {}\"", command.to_uppercase())), "{command}");
        assert!(scripts.iter().all(|script| script.contains(&command)), "{command}");
    }
}

#[test]
fn the_json_of_every_command_fits_the_schema() {
    let roster = fs::read_to_string(project("sheets/starters/roster.vfs")).unwrap();
    let list = "LIST\nPoints limit: 50\nBRIGADE: Levy\nCommander: The Duke, 5 points\n2 x Militia\n";
    let folder = Folder::with(&[("roster.vfs", &roster), ("list.vfs", list), ("slip.vfs", &sheet(MISSPELT))]);
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:vfsheet", folder.json(&["schema"], 0)).unwrap();
    let schema = compiler.compile("urn:vfsheet", &mut schemas).unwrap();
    let validate = |report: &Value| schemas.validate(report, schema).map_err(|error| format!("{error:#}"));
    let calls = [
        ("check .", 0),
        ("compile brunswick", 0),
        ("compile roster.vfs", 0),
        ("show slip.vfs", 0),
        ("review slip.vfs", 0),
        ("fmt --check slip.vfs", 1),
        ("new mine.vfs", 0),
        ("import slip.vfs -o copy.vfs", 0),
        ("explain bad-row", 0),
        ("unit allies Militia", 0),
        ("unit allies Nobody", 1),
        ("fire allies Militia Militia+Unpredictable", 0),
        ("fire roster.vfs Fusiliers Hussars", 0),
        ("melee allies Militia Militia --support Militia", 0),
        ("melee roster.vfs Hussars Fusiliers", 0),
        ("fire allies Militia Militia --times 2", 0),
        ("fight allies Militia Militia --target-support Militia", 0),
        ("balance allies Militia", 0),
        ("charge roster.vfs Hussars", 0),
        ("army list.vfs", 0),
        ("diff allies brunswick --list list.vfs", 0),
        ("print allies -o page.html", 0),
    ];
    for (call, status) in calls {
        let report = folder.json(&call.split(' ').collect::<Vec<_>>(), status);
        assert_eq!(validate(&report), Ok(()), "{call}");
    }
    let is_called = |command: &String| calls.iter().any(|(call, _)| call.starts_with(command));
    let uncalled: Vec<_> = commands().into_iter().filter(|command| !is_called(command)).collect();
    assert_eq!(uncalled, ["lsp", "completions", "man", "schema"]);

    let mut wrong = folder.json(&["compile", "allies"], 0);
    wrong["units"][0]["melee"] = "four".into();
    assert!(validate(&wrong).is_err());
}

#[test]
fn a_hidden_extension_is_supplied_or_pointed_out() {
    let list = "LIST\nBased on: base.vfs\nBRIGADE: First\n2 x Line Infantry\n";
    let folder = Folder::with(&[("brunswick.vfs", "MY OWN\n"), ("base.vfs.txt", "BASE\n"), ("list.vfs", list)]);
    assert!(folder.says(&["check", "brunswick"], 0).contains("MY OWN"));
    assert!(folder.says(&["check", "ALLIES.VFS"], 0).contains("built-in"));

    let army = folder.says(&["army", "list.vfs"], 1);
    assert!(army.contains("saved with .txt") && !army.contains("points"), "{army}");

    folder.run(&["new", "army"], 0);
    assert!(folder.path("army.vfs").is_file());
    assert_eq!(folder.json(&["check", "army.vfs", "./army.vfs"], 0)["sheets"].as_array().unwrap().len(), 1);
}

#[test]
fn a_wrong_call_shows_a_right_one() {
    let folder = Folder::with(&[]);
    assert!(folder.says(&["nassau.vfs"], 2).contains("vfsheet check \"nassau.vfs\""));
    assert!(folder.says(&["melee", "allies", "Line", "Infantry", "Militia"], 2).contains("double quotes"));
    assert!(folder.says(&["fire", "allies", "Militia", "Militia", "--range", "6"], 2).contains("--distance 6"));
    assert!(folder.says(&["unit", "allies", "Militia in square"], 1).contains("Militia, in square"));
}

#[test]
fn print_writes_over_nothing_but_a_page() {
    let folder = Folder::with(&[("notes.txt", "My notes"), ("page.html", "<p>My own page")]);
    folder.run(&["print", "allies", "-o", "notes.txt"], 2);
    assert_eq!(folder.read("notes.txt"), b"My notes");
    assert!(folder.says(&["print", "allies", "-o", "page.pdf"], 2).contains("page.html"));
    folder.run(&["print", "allies", "-o", "page.html"], 2);
    assert_eq!(folder.read("page.html"), b"<p>My own page");
    folder.run(&["print", "allies", "-o", "new.html"], 0);
    folder.run(&["print", "brunswick", "-o", "new.html"], 0);
}
