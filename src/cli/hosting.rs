//! Opening a game to be played with no window.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

use crate::engine::Session;
use crate::files::{self, RecentGame};
use crate::geometry::Units;
use crate::overlay::Ink;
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
        Document::Scenario(game, title) => {
            if let Some(advice) = host.saver.recent().iter().find_map(|recent| how_to_go_on(recent, &title)) {
                notices.push(Ink::Warning, advice);
            }
            Ok(host.play(*game, title, Keeping::NewFile, camera.table()))
        }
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

/// Running the same command again is how people expect to go on, so they are told if `recent` is a game of this title.
fn how_to_go_on(recent: &RecentGame, title: &str) -> Option<String> {
    let number = recent.name.strip_prefix(title)?;
    if !number.is_empty() && number.strip_prefix(' ')?.parse::<u32>().is_err() {
        return None;
    }
    let history = files::read_game(&recent.path).ok()?.history;
    (history.cursor() > 0).then(|| {
        format!(
            "This is a new game, though one of this name is in turn {}. To go on with that, stop this and serve {}",
            history.game().now().number(),
            recent.path.display()
        )
    })
}
