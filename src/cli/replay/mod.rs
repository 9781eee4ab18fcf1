//! `driftwink replay`: follows a game through pictures, a video or a recording, and prints the report.

mod stills;
mod video;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::error::ErrorKind;

use super::output;
use super::resolve::print_report;
use crate::engine::{Effect, Engine, Event, Rejection};
use crate::formats::Report;
use crate::geometry::Mat;
use crate::rules::History;
use crate::runtime::{ReplayFrom, replay_journal};
use crate::vision::Table;
use crate::{files, formats};

#[derive(clap::Args)]
pub struct Args {
    /// The starting position, a JSON file. Or alone, the folder of a recording
    scenario: PathBuf,
    /// For each turn in order, a folder of pictures or a single picture
    #[arg(value_name = "TURN", requires = "table", group = "pictures")]
    turns: Vec<PathBuf>,
    /// A video of the game, followed as a live camera would be. Needs ffmpeg
    #[arg(long, value_name = "FILE", requires = "table", group = "pictures")]
    video: Option<PathBuf>,
    /// The table file that `calibrate` wrote
    #[arg(long, requires = "pictures")]
    table: Option<PathBuf>,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
    /// Read a recording's moves again from what the camera saw, instead of giving the game as it was played
    #[arg(long, conflicts_with = "table")]
    follow_again: bool,
    /// Save each picture here with the game drawn on it
    #[arg(long, value_name = "DIR", requires = "turns")]
    overlay: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let Some(table) = &args.table else {
        if args.scenario.is_file() {
            let wanted = "a scenario needs --table, and either a folder of pictures for each turn or --video\n";
            clap::Error::raw(ErrorKind::MissingRequiredArgument, wanted).exit();
        }
        let from = if args.follow_again { ReplayFrom::Events } else { ReplayFrom::History };
        return replay_recording(&args.scenario, from, args.json);
    };
    let table = files::read_table(table)?;
    let engine = engine_at_start(&args.scenario, &table)?;
    match &args.video {
        Some(video) => video::replay(engine, table, video, args.json),
        None => stills::replay(engine, table, &args.turns, args.overlay.as_deref(), args.json),
    }
}

/// The journal holds the players' corrections and answers as well as what the camera saw.
fn replay_recording(folder: &Path, from: ReplayFrom, json: bool) -> Result<()> {
    let replayed = replay_journal(folder, from)?;
    if replayed.cut_off {
        output::warn("The journal ends in mid-line, so its last event is lost");
    }
    print_report(&Report::of(replayed.history.game(), &replayed.mat), json)
}

/// Any turns that the scenario holds are left out, since the pictures tell them.
fn engine_at_start(scenario: &Path, table: &Table) -> Result<Engine> {
    let mat = Mat { size: table.size, grid: table.grid };
    let bytes = files::read(scenario, formats::MAX_SCENARIO_BYTES)?;
    let read = formats::read_scenario(&bytes, Some(mat)).with_context(|| scenario.display().to_string())?;
    Ok(Engine::new(History::new(read.history.scenario().clone())?, mat, 0))
}

/// # Errors
/// If the game has outgrown the limits of the rules.
fn step(engine: &mut Engine, event: Event) -> Result<Vec<Effect>> {
    let effects = engine.step(event);
    for effect in &effects {
        if let Effect::Warned(text) = effect {
            output::warn(text);
        }
    }
    let refusal = effects.iter().find_map(|effect| match effect {
        Effect::Rejected(Rejection::Rules(refusal)) => Some(refusal.clone()),
        _ => None,
    });
    refusal.map_or(Ok(effects), |refusal| Err(refusal.into()))
}
