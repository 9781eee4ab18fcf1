//! `driftwink resolve`: prints the report of a scenario or a saved game.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::output;
use crate::files;
use crate::formats::Report;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario, or a saved game
    #[arg(value_name = "SCENARIO|GAME")]
    scenario: PathBuf,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let played = files::read_game(&args.scenario)?;
    let report = Report::of(played.history.game(), &played.mat).with_edges(played.mat_stated);
    print_report(&report, args.json)
}

pub(super) fn print_report(report: &Report, json: bool) -> Result<()> {
    // The rules allow no control or direction-changing characters in names, so the report is safe for a terminal as it is.
    output::print_unchecked(|out| if json { Ok(serde_json::to_writer(out, report)?) } else { write!(out, "{report}") })
}
