//! The command line: arguments in, reports out.
//!
//! Each command has a file with its `Args` and a `run`. An error from `run` becomes a message and exit status 1.

mod batch;
mod calibrate;
mod cameras;
mod detect;
mod markers;
mod output;
mod overlays;
mod resolve;
mod snapshot;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::files::FileProblem;

/// A table-side companion for miniatures space wargames. With no command, opens the window.
#[derive(Parser)]
#[command(name = "driftwink", version, args_conflicts_with_subcommands = true)]
struct Call {
    /// A saved game, a scenario, a table, a picture or a folder of pictures to open in the window
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a table file from a picture of the mat
    Calibrate(calibrate::Args),
    /// List the counters and stands in pictures
    Detect(detect::Args),
    /// List the ArUco markers in pictures, to help with a calibration that fails
    Markers(markers::Args),
    /// Play a scenario's turns and print the report
    Resolve(resolve::Args),
    /// List the webcams and their modes
    Cameras(cameras::Args),
    /// Save a picture from a webcam
    Snapshot(snapshot::Args),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::Calibrate(args) => calibrate::run(args),
            Self::Detect(args) => detect::run(args),
            Self::Markers(args) => markers::run(args),
            Self::Resolve(args) => resolve::run(args),
            Self::Cameras(args) => cameras::run(args),
            Self::Snapshot(args) => snapshot::run(args),
        }
    }
}

/// Does what the process's arguments ask. A wrong call ends the process at once, with status 2.
pub fn run(open_window: impl FnOnce(Option<PathBuf>) -> Result<()>) -> ExitCode {
    let call = Call::parse();
    output::exit_status(match call.command {
        Some(command) => command.run(),
        None => call.file.as_deref().map_or(Ok(()), check_exists).and_then(|()| open_window(call.file)),
    })
}

/// A mistyped command arrives as a file, and must not open a window.
fn check_exists(file: &Path) -> Result<()> {
    let Err(error) = file.metadata() else { return Ok(()) };
    let mut call = Call::command();
    let word = file.to_string_lossy();
    if word.chars().all(|c| c.is_ascii_alphabetic() || c == '-') {
        let names = call.get_subcommands().filter(|command| !command.is_hide_set()).map(clap::Command::get_name);
        let near = names
            .min_by_key(|name| strsim::osa_distance(name, &word))
            .filter(|name| strsim::osa_distance(name, &word) <= 2);
        let hint = near.map(|name| format!(". Did you mean `{name}`?")).unwrap_or_default();
        call.error(ErrorKind::InvalidSubcommand, format!("`{word}` is neither a command nor a file{hint}")).exit();
    }
    Err(FileProblem::Read(error).at(file).into())
}
