//! What a file is being chosen for.

use crate::export::Paper;
use crate::files::GAME_EXTENSION;
use crate::formats::{FLEET_EXTENSION, TABLE_EXTENSION};
use crate::sources::VIDEO_EXTENSIONS;

const PICTURES: &[&str] = &["jpg", "jpeg", "png", "webp", "bmp"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Picture,
    Folder,
    WatchedFolder,
    Video,
    SaveGame,
    ExportScenario,
    ExportView,
    ExportReport,
    ExportBattlePicture,
    OpenFleet,
    ShareFleet,
    OpenTable,
    SaveTable,
    SaveCards(Paper),
}

/// What a file chooser needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileRequest {
    pub title: &'static str,
    pub wanted: Wanted,
    /// A new file gets the first of these.
    pub extensions: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    File,
    Folder,
    /// With the name to suggest, or `None` to suggest the game's.
    NewFile(Option<&'static str>),
}

impl Purpose {
    pub fn request(self) -> FileRequest {
        let (title, wanted, extensions): (_, _, &[&str]) = match self {
            Self::Open => {
                ("Open a game, a scenario or a table", Wanted::File, &[GAME_EXTENSION, "json", TABLE_EXTENSION])
            }
            Self::Picture => ("Open a picture", Wanted::File, PICTURES),
            Self::Folder => ("Open a folder of pictures", Wanted::Folder, &[]),
            Self::WatchedFolder => ("Watch a folder for new photographs", Wanted::Folder, &[]),
            Self::Video => ("Open a video", Wanted::File, &VIDEO_EXTENSIONS),
            Self::SaveGame => ("Save the game as", Wanted::NewFile(None), &[GAME_EXTENSION]),
            Self::ExportScenario => ("Export the game as a scenario", Wanted::NewFile(None), &["json"]),
            Self::OpenTable => ("Open a table", Wanted::File, &[TABLE_EXTENSION]),
            Self::SaveTable => ("Save the table as", Wanted::NewFile(Some("My table")), &[TABLE_EXTENSION]),
            Self::SaveCards(paper) => ("Save the corner cards", Wanted::NewFile(Some(paper.file_stem())), &["pdf"]),
            Self::ExportReport => ("Save the battle report", Wanted::NewFile(None), &["html"]),
            Self::ExportBattlePicture => ("Save a picture of the whole battle", Wanted::NewFile(None), &["png"]),
            Self::OpenFleet => ("Open a fleet", Wanted::File, &[FLEET_EXTENSION, "tsv", "txt"]),
            Self::ShareFleet => ("Save the fleet as a file", Wanted::NewFile(None), &[FLEET_EXTENSION]),
            Self::ExportView => ("Export the view as a picture", Wanted::NewFile(None), &["png"]),
        };
        FileRequest { title, wanted, extensions }
    }
}
