//! Opening a game to be played with no window.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

use crate::engine::Session;
use crate::geometry::Units;
use crate::runtime::{Brought, Document, GameHost, Keeping, OnlyACopy, SavedGame, TableCamera};
use crate::view::Notices;

/// Begins a scenario on the camera's table, or continues a saved game on its own.
pub fn open_game(
    path: &Path,
    host: &mut GameHost,
    camera: &mut TableCamera,
    units: Units,
    notices: &mut Notices,
) -> Result<Session> {
    let no_game = || anyhow!("{}: this is neither a scenario nor a saved game", path.display());
    let Brought::Document(path) = Brought::of(vec![path.to_owned()]) else { return Err(no_game()) };
    host.saver.open(path);
    host.saver.flush();
    let Some(file) = host.poll(camera, notices).pop() else {
        return Err(notices.take().pop().map_or_else(no_game, |failure| anyhow!(failure.text)));
    };
    let mat = camera.table().map(|table| table.mat());
    match Document::read(file, mat, units, notices).map_err(anyhow::Error::msg)? {
        Document::Table(_) => Err(no_game()),
        Document::Scenario(game, title) => Ok(host.play(*game, title, Keeping::NewFile, camera.table())),
        Document::Save(saved) => match *saved {
            SavedGame { claim: Err(OnlyACopy::Damaged(why) | OnlyACopy::InUse(why)), .. } => {
                bail!("{why}\nThe window offers that when it opens the game.")
            }
            SavedGame { game, title, table, claim: Ok(claim) } => {
                camera.set_table(table);
                Ok(host.play(game, title, Keeping::SameFile(claim), camera.table()))
            }
        },
    }
}
