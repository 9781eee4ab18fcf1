//! `driftwink fleet`: checks a fleet file and prints it as it was understood.

use std::path::PathBuf;

use anyhow::Result;

use super::output;
use crate::geometry::MM_PER_INCH;
use crate::{files, formats};

#[derive(clap::Args)]
pub struct Args {
    /// A table of ships, as a spreadsheet saves it in CSV
    fleet: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let read = files::read_fleet(&args.fleet, MM_PER_INCH)?;
    if let Some(passed_over) = read.passed_over {
        output::warn(passed_over);
    }
    let csv = String::from_utf8(formats::write_fleet(&read.fleet))?;
    output::print(csv.trim_start_matches('\u{feff}').replace('\r', "").trim_end())
}
