//! The command line: arguments in, reports out.
//!
//! Each command has a file with its `Args` and a `run`. An error from `run` becomes a message and exit status 1.

mod arguments;
mod batch;
mod calibrate;
mod cameras;
mod detect;
mod fleet;
mod hosting;
mod markers;
mod output;
mod overlays;
mod remarks;
mod replay;
mod report;
mod resolve;
mod self_play;
mod serve;
mod snapshot;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::camera;
use crate::files::FileProblem;

/// A table-side companion for miniatures space wargames. With no command, opens the window.
#[derive(Parser)]
#[command(name = "driftwink", version, args_conflicts_with_subcommands = true)]
struct Invocation {
    /// A saved game, a scenario, a table, a video, a picture or a folder of pictures to open in the window
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Make a table file from a picture of the mat
    Calibrate(calibrate::Args),
    /// List the counters and stands in pictures
    Detect(detect::Args),
    /// List the ArUco markers in pictures, to help with a calibration that fails
    Markers(markers::Args),
    /// Print the report of a scenario's turns, or of a saved game
    Resolve(resolve::Args),
    /// Read a game's moves from pictures and print the report
    Replay(replay::Args),
    /// Write a battle as one web page, or as one picture
    Report(report::Args),
    /// Check a fleet file, and print it as it was understood
    Fleet(fleet::Args),
    /// Run a game for the players' phones, with no window
    Serve(serve::Args),
    /// List the webcams and their modes
    Cameras(cameras::Args),
    /// Save a picture from a webcam
    Snapshot(snapshot::Args),
    /// Unstable: end turn after turn, saving as the window does
    #[command(hide = true)]
    SelfPlay(self_play::Args),
    /// Unstable: run the system's cameras for another Driftwink, which talks to it through pipes
    #[command(hide = true, long_flag = camera::CAPTURE_FLAG)]
    CaptureProcess,
}

impl CliCommand {
    fn run(self) -> Result<()> {
        match self {
            Self::Calibrate(args) => calibrate::run(args),
            Self::Detect(args) => detect::run(args),
            Self::Markers(args) => markers::run(args),
            Self::Resolve(args) => resolve::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Report(args) => report::run(args),
            Self::Fleet(args) => fleet::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Cameras(args) => cameras::run(args),
            Self::Snapshot(args) => snapshot::run(args),
            Self::SelfPlay(args) => self_play::run(args),
            Self::CaptureProcess => Ok(camera::serve(camera::SystemDriver::default())?),
        }
    }
}

/// Does what the process's arguments ask. A wrong call ends the process at once, with status 2.
pub fn run(open_window: impl FnOnce(Option<PathBuf>) -> Result<()>) -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    arguments.get(1).into_iter().for_each(|first| reject_mistyped_command(first));
    let call = Invocation::parse_from(arguments);
    output::exit_status(match (call.command, call.file) {
        (Some(command), _) => command.run(),
        (None, Some(file)) => match file.metadata() {
            Ok(_) => open_window(Some(file)),
            Err(error) => Err(FileProblem::Read(error).at(&file).into()),
        },
        (None, None) => open_window(None),
    })
}

/// The parser would take a mistyped command for the window's file, and complain about whatever follows it.
fn reject_mistyped_command(first: &OsStr) {
    let Some(word) = first.to_str().filter(|word| word.chars().all(char::is_alphabetic)) else { return };
    let mut call = Invocation::command();
    if word == "help" || call.find_subcommand(word).is_some() || Path::new(word).exists() {
        return;
    }
    let distance = |name: &&str| strsim::osa_distance(name, &word.to_lowercase());
    let near =
        call.get_subcommands().map(clap::Command::get_name).min_by_key(distance).filter(|name| distance(name) <= 2);
    let hint = near.map(|name| format!(". Did you mean `{name}`?")).unwrap_or_default();
    call.error(ErrorKind::InvalidSubcommand, format!("`{word}` is neither a command nor a file{hint}")).exit();
}
