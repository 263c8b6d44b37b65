//! What vfsheet prints about itself for other programs: completions, the manual page and the JSON Schema.

use clap::CommandFactory;
use serde_json::{Value, json};

use super::args::Args;
use super::console::Console;
use super::outcome::{Outcome, Status};
use crate::Report;

pub fn completions(console: &Console, shell: clap_complete::Shell) -> Outcome {
    // clap_complete panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "vfsheet", &mut script);
    console.write(|out| out.write_all(&script));
    Ok(Status::Success)
}

/// One page, with a section for each command.
pub fn man(console: &Console) -> Outcome {
    let mut command = Args::command().disable_help_subcommand(true);
    command.build();
    console.write(|out| {
        let page = clap_mangen::Man::new(command.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_options_section(out)?;
        page.render_extra_section(out)?;
        command.get_subcommands().try_for_each(|subcommand| {
            let help = subcommand.clone().render_long_help().to_string();
            writeln!(
                out,
                ".SH \"VFSHEET {}\"\n.nf\n{}.fi",
                subcommand.get_name().to_uppercase(),
                help.replace('\\', "\\\\").replace('-', "\\-")
            )
        })
    });
    Ok(Status::Success)
}

pub fn schema(console: &Console) -> Outcome {
    let settings = schemars::generate::SchemaSettings::draft2020_12().for_serialize();
    let mut schema = settings.into_generator().into_root_schema_for::<Report>();
    // schemars allows for no answer with a last choice of `{}`, which any wrong answer would fit too.
    if let Some(no_answer) =
        schema.get_mut("anyOf").and_then(Value::as_array_mut).and_then(|choices| choices.last_mut())
    {
        *no_answer = json!({
            "description": "From `explain`, from a command that writes, or where an error left nothing to answer.",
            "properties": { "codes": { "type": "array", "items": { "required": ["code", "severity", "text"] } } },
            "propertyNames": { "enum": ["schema", "game", "diagnostics", "codes"] },
        });
    }
    console.json(&schema);
    Ok(Status::Success)
}
