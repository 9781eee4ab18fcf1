//! `driftwink self-play`: the window's saving with no window, so that it can be killed at any moment and checked.
//!
//! Hidden, and free to change or go in any release.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::hosting::open_game;
use super::output;
use crate::engine::{GameIntent, Request};
use crate::files::DataFolder;
use crate::geometry::Units;
use crate::rules::Command;
use crate::runtime::{Feed, GameHost, SaveState, TableCamera, Wake};
use crate::view::Notices;

#[derive(clap::Args)]
pub struct Args {
    /// The data folder. Its last game is continued
    data: PathBuf,
    /// The scenario to begin if there is no game to continue
    scenario: PathBuf,
    /// How many turns to end
    #[arg(long)]
    turns: u32,
}

/// Prints the number of steps in the game as it was found, and again whenever the saver has acknowledged a turn.
pub fn run(args: Args) -> Result<()> {
    let wake: Wake = Arc::new(|| ());
    let mut host = GameHost::start(DataFolder::at(args.data), wake.clone());
    let (mut camera, mut notices) = (TableCamera::new(Feed::new(wake)), Notices::default());
    let game = host.saver.recent().first().map_or(args.scenario, |recent| recent.path.clone());
    open_game(&game, &mut host, &mut camera, Units::default(), &mut notices)?;
    for turn in 0..=args.turns {
        host.engine.settle();
        host.saver.flush();
        host.poll(&camera, &mut notices);
        let now = host.engine.snapshot().context("the game is gone")?;
        match host.saver.state() {
            SaveState::Saved => output::print(now.history.cursor())?,
            state => bail!("the game is not on the disk: {state:?}"),
        }
        if turn < args.turns {
            let intent = GameIntent::Commands(vec![Command::EndTurn]);
            host.engine.request(Request::new(now.revision, intent), drop);
        }
    }
    Ok(())
}
