//! The `vfsheet` command.

fn main() -> std::process::ExitCode {
    vfsheet::run_command_line()
}
