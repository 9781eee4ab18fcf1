//! What a file is being chosen for.

use crate::files::GAME_EXTENSION;

const PICTURES: &[&str] = &["jpg", "jpeg", "png", "webp", "bmp"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Picture,
    Folder,
    SaveGame,
    ExportScenario,
    ExportView,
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
            Self::Open => ("Open a game, a scenario or a table", Wanted::File, &[GAME_EXTENSION, "json", "table"]),
            Self::Picture => ("Open a picture", Wanted::File, PICTURES),
            Self::Folder => ("Open a folder of pictures", Wanted::Folder, &[]),
            Self::SaveGame => ("Save the game as", Wanted::NewFile(None), &[GAME_EXTENSION]),
            Self::ExportScenario => ("Export the game as a scenario", Wanted::NewFile(None), &["json"]),
            Self::ExportView => ("Export the view as a picture", Wanted::NewFile(None), &["png"]),
        };
        FileRequest { title, wanted, extensions }
    }
}
