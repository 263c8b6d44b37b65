//! The commands that read one sheet and answer a question about it.

use std::path::{Path, PathBuf};

use super::args;
use super::console::Console;
use super::input::Input;
use super::outcome::{Outcome, Refusal, Status};
use crate::{Attack, Document, Report};

fn load(console: &Console, file: &Path) -> Result<Document, Refusal> {
    let input = Input::read(file, true)?;
    console.note(&input.built_in_notice().unwrap_or_default());
    Ok(input.load())
}

pub fn ask(console: &Console, file: &Path, question: impl FnOnce(&Document) -> Report) -> Outcome {
    Ok(console.report(&question(&load(console, file)?)))
}

pub fn compile(console: &Console, file: &Path) -> Outcome {
    let report = load(console, file)?.compile();
    console.json(&report);
    Ok(if report.has_errors() { Status::Faulty } else { Status::Success })
}

pub fn show(console: &Console, file: &Path) -> Outcome {
    if console.is_json {
        return compile(console, file);
    }
    let document = load(console, file)?;
    console.print(&document.show(console.style.width));
    Ok(console.report(&Report::new(None, document.into_diagnostics(), None)))
}

pub fn balance(console: &Console, file: &Path, units: &[String]) -> Outcome {
    ask(console, file, |document| document.balance(&units.iter().map(String::as_str).collect::<Vec<_>>()))
}

pub fn diff(console: &Console, old: &Path, new: &Path, lists: &[PathBuf]) -> Outcome {
    let (old, new) = (load(console, old)?, load(console, new)?);
    let lists = lists.iter().map(|list| load(console, list)).collect::<Result<Vec<_>, _>>()?;
    Ok(console.report(&old.diff(&new, &lists.iter().collect::<Vec<_>>())))
}

pub fn fire(console: &Console, args: &args::Attack, distance: Option<f64>, times: Option<u32>) -> Outcome {
    let shot = distance.into_iter().fold(Attack::fire(&args.attacker, &args.target), Attack::distance);
    attack(console, args, times.into_iter().fold(shot, Attack::times), Document::attack)
}

pub fn melee(console: &Console, args: &args::Attack) -> Outcome {
    attack(console, args, Attack::melee(&args.attacker, &args.target), Document::attack)
}

pub fn fight(console: &Console, args: &args::Attack, target_supports: &[String]) -> Outcome {
    let supports = target_supports.iter().map(String::as_str);
    attack(
        console,
        args,
        supports.fold(Attack::melee(&args.attacker, &args.target), Attack::target_support),
        Document::fight,
    )
}

fn attack(
    console: &Console,
    args: &args::Attack,
    attack: Attack<'_>,
    question: fn(&Document, &Attack<'_>) -> Report,
) -> Outcome {
    let document = load(console, &args.file)?;
    let enemy =
        args.enemy.as_deref().filter(|enemy| *enemy != args.file).map(|enemy| load(console, enemy)).transpose()?;
    let attack = args.support.iter().fold(attack, |attack, unit| attack.support(unit));
    Ok(console.report(&question(&document, &enemy.iter().fold(attack, Attack::enemy))))
}
