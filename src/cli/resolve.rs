//! `driftwink resolve`: plays a scenario's turns and prints the report.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::output;
use crate::files;
use crate::formats::{self, Report};

#[derive(clap::Args)]
pub struct Args {
    /// The scenario, a JSON file
    scenario: PathBuf,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let bytes = files::read(&args.scenario, formats::MAX_SCENARIO_BYTES)?;
    let played = formats::read_scenario(&bytes, None).with_context(|| args.scenario.display().to_string())?;
    let report = Report::of(played.history.game(), &played.mat).with_edges(played.mat_stated);
    print_report(&report, args.json)
}

pub(super) fn print_report(report: &Report, json: bool) -> Result<()> {
    // The rules allow no control characters in names, so the report is safe for a terminal as it is.
    output::print_unchecked(|out| if json { Ok(serde_json::to_writer(out, report)?) } else { write!(out, "{report}") })
}
