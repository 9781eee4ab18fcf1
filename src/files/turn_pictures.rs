//! The camera's picture of each turn, kept in a folder beside its game for the battle report.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::FileError;
use crate::picture::{self, Picture};

/// A picture is shrunk by a whole factor to fit this, so one of 1080p is kept 960 pixels wide.
const LONGEST_SIDE_PX: u32 = 1400;
const JPEG_QUALITY: u8 = 80;

/// JPEG files by the number of their turn.
pub type TurnPictures = BTreeMap<u32, Vec<u8>>;

/// A picture as small as a report needs it.
pub fn turn_jpeg(picture: &Picture) -> Option<Vec<u8>> {
    picture::encode_jpeg(&picture::no_longer_than(picture, LONGEST_SIDE_PX), JPEG_QUALITY).ok()
}

/// Those that were kept beside a saved game.
pub fn kept_turn_pictures(game: &Path) -> TurnPictures {
    let jpeg = |path: &Path| super::read_picture_bytes(path).ok().filter(|bytes| bytes.starts_with(b"\xff\xd8"));
    numbered_in(&folder_beside(game)).filter_map(|(turn, path)| Some((turn, jpeg(&path)?))).collect()
}

/// The last picture in each `turn-N` folder beside a scenario, which is how a recording is laid out.
pub fn recorded_turn_pictures(scenario: &Path) -> TurnPictures {
    let last = |folder: &Path| turn_jpeg(&super::read_picture(super::pictures_in(folder).ok()?.last()?).ok()?);
    let scenario = std::path::absolute(scenario).unwrap_or_default();
    let folders = numbered_in(scenario.parent().unwrap_or(&scenario)).filter(|(_, path)| path.is_dir());
    folders.filter_map(|(turn, folder)| Some((turn, last(&folder)?))).collect()
}

/// Makes the folder beside `game` hold these turns' pictures and no others.
pub fn keep_turn_pictures(game: &Path, pictures: &TurnPictures) -> Result<(), FileError> {
    let folder = folder_beside(game);
    let path_of = |turn: u32| folder.join(format!("turn-{turn:03}.jpg"));
    for (_, stale) in
        numbered_in(&folder).filter(|(turn, path)| !pictures.contains_key(turn) && *path == path_of(*turn))
    {
        super::remove(&stale)?;
    }
    for (turn, jpeg) in
        pictures.iter().filter(|(turn, jpeg)| super::read_picture_bytes(&path_of(**turn)).ok().as_ref() != Some(jpeg))
    {
        super::create_folder(&folder)?;
        super::write(&path_of(*turn), jpeg)?;
    }
    Ok(())
}

fn folder_beside(game: &Path) -> PathBuf {
    game.with_added_extension("pictures")
}

fn numbered_in(folder: &Path) -> impl Iterator<Item = (u32, PathBuf)> + use<> {
    let number = |path: &Path| path.file_stem()?.to_str()?.strip_prefix("turn-")?.parse().ok();
    super::entries_of(folder).unwrap_or_default().into_iter().filter_map(move |path| Some((number(&path)?, path)))
}
