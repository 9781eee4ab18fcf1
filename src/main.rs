//! The `driftwink` program.

fn main() -> std::process::ExitCode {
    driftwink::run()
}
