//! `driftwink self-play`: the window's saving with no window, so that it can be killed at any moment and checked.
//!
//! Hidden, and free to change or go in any release.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Result, bail};

use super::output;
use crate::app::{App, Intent};
use crate::files::DataFolder;
use crate::rules::Command;
use crate::runtime::SaveState;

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
    let (sender, wakes) = channel();
    let mut app = App::new(DataFolder::at(args.data), Arc::new(move || sender.send(()).unwrap_or_default()));
    let game = app.saver.recent().first().map_or(args.scenario, |recent| recent.path.clone());
    app.apply(Intent::Open(vec![game]));
    output::print(saved_steps(&mut app, &wakes)?)?;
    for _ in 0..args.turns {
        app.apply(Command::EndTurn.into());
        app.settle();
        output::print(saved_steps(&mut app, &wakes)?)?;
    }
    Ok(())
}

/// Waits until there is a game and all of it is on the disk.
fn saved_steps(app: &mut App, wakes: &Receiver<()>) -> Result<usize> {
    loop {
        app.poll();
        match (app.saver.state(), &app.session, app.notices.shown().next(), &app.offer) {
            (SaveState::Saved, Some(session), ..) => return Ok(session.history.cursor()),
            (SaveState::Failed(reason), ..) => bail!(reason),
            (_, None, Some(notice), _) => bail!("{}", notice.text),
            (_, None, _, Some(offer)) => bail!("{}", offer.text),
            _ => wakes.recv()?,
        }
    }
}
