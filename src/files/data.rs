//! The data folder: where games, tables, recordings and preferences are kept.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Claim, FileError, FileProblem};
use crate::formats;

pub const GAME_EXTENSION: &str = "driftwink";

const MOST_RECENT_GAMES: usize = 12;
const MAX_SETTINGS_BYTES: u64 = 1 << 20;

/// Nothing is created in it until there is something to keep.
#[derive(Clone, Debug)]
pub struct DataFolder(PathBuf);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecentGame {
    pub path: PathBuf,
    pub name: String,
    pub saved: SystemTime,
}

impl DataFolder {
    /// The folder that `DRIFTWINK_DATA` names, or else the platform's own.
    pub fn locate() -> Self {
        let named = std::env::var_os("DRIFTWINK_DATA").filter(|path| !path.is_empty()).map(PathBuf::from);
        let usual = || Some(directories::ProjectDirs::from("", "", "Driftwink")?.data_dir().to_owned());
        Self(named.or_else(usual).unwrap_or_else(|| "driftwink-data".into()))
    }

    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    pub fn create(&self) -> Result<(), FileError> {
        super::create_folder(&self.0)
    }

    pub fn games(&self) -> PathBuf {
        self.0.join("games")
    }

    pub fn fleets(&self) -> PathBuf {
        self.0.join("fleets")
    }

    pub fn recordings(&self) -> PathBuf {
        self.0.join("recordings")
    }

    pub fn battle_reports(&self) -> PathBuf {
        self.0.join("reports")
    }

    pub fn problem_reports(&self) -> PathBuf {
        self.0.join("problems")
    }

    pub fn logs(&self) -> PathBuf {
        self.0.join("logs")
    }

    pub fn phone_certificate(&self) -> PathBuf {
        self.0.join("phone-certificate.json")
    }

    pub fn phone_codes(&self) -> PathBuf {
        self.0.join("phone-codes.json")
    }

    /// The table that was set up or played on last.
    pub fn last_table(&self) -> PathBuf {
        self.0.join("last.table")
    }

    /// A file for a new game, named after `title`, that neither exists nor is about to.
    pub fn claim_new_game(&self, title: &str) -> Result<Claim, FileError> {
        super::create_folder(&self.games())?;
        let claim = |path: PathBuf| {
            let claim = Claim::take(&path).ok()?;
            (!path.exists()).then_some(claim)
        };
        let found = super::free_names(&self.games(), title, GAME_EXTENSION).find_map(claim);
        found.ok_or_else(|| FileProblem::InUse.at(&self.games()))
    }

    /// The last saved first. Games in this folder are found by looking, so no list has to survive a crash.
    pub fn recent_games(&self) -> Vec<RecentGame> {
        let mut paths = super::entries_of(&self.games()).unwrap_or_default();
        paths.retain(|path| super::has_extension(path, &[GAME_EXTENSION]));
        paths.extend(self.remembered_games());
        let describe = |path: PathBuf| {
            let (name, saved) = (path.file_stem()?.to_string_lossy().into(), path.metadata().ok()?.modified().ok()?);
            Some(RecentGame { path: dunce::canonicalize(path).ok()?, name, saved })
        };
        let mut games: Vec<_> = paths.into_iter().filter_map(describe).collect();
        games.sort_by_key(|game| (Reverse(game.saved), game.path.clone()));
        games.dedup();
        games.truncate(MOST_RECENT_GAMES);
        games
    }

    /// Adds a game to the recent ones, wherever it is kept.
    pub fn remember_game(&self, path: &Path) -> Result<(), FileError> {
        let mut paths = self.remembered_games();
        // JSON cannot hold a name that is not Unicode.
        if paths.first().is_some_and(|first| first == path) || path.to_str().is_none() {
            return Ok(());
        }
        paths.retain(|other| other != path);
        paths.insert(0, path.to_owned());
        paths.truncate(MOST_RECENT_GAMES);
        self.save_settings("recent", &paths)
    }

    fn remembered_games(&self) -> Vec<PathBuf> {
        let bytes = super::read(&self.settings_path("recent"), MAX_SETTINGS_BYTES).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// What `NAME.json` holds, or the default if there is none. Where any of it had to be reset, the file is set aside
    /// and a sentence for the player says so.
    pub fn settings<T: Serialize + DeserializeOwned + Default>(&self, name: &str) -> (T, Option<String>) {
        let path = self.settings_path(name);
        let parse = |bytes: Vec<u8>| formats::read_preferences(&bytes).map_err(FileProblem::Format);
        let (settings, reset) = match super::read(&path, MAX_SETTINGS_BYTES).map_err(|it| it.problem).and_then(parse) {
            Err(_) if !path.exists() => return (T::default(), None),
            Ok((settings, refused)) if refused.is_empty() => return (settings, None),
            Ok((settings, refused)) => {
                (settings, format!("These {name} made no sense, and were reset: {}.", refused.join(", ")))
            }
            Err(problem) => {
                (T::default(), format!("Your {name} were reset ({}).", problem.to_string().trim_end_matches('.')))
            }
        };
        let Ok(aside) = super::set_aside(&path) else { return (settings, Some(reset)) };
        self.save_settings(name, &settings).ok();
        (settings, Some(format!("{reset} The old file is kept as {}", aside.display())))
    }

    pub fn save_settings(&self, name: &str, settings: &impl Serialize) -> Result<(), FileError> {
        let path = self.settings_path(name);
        let bytes = serde_json::to_vec_pretty(settings).map_err(|error| FileProblem::Write(error.into()).at(&path))?;
        // The preferences may hold a camera's password.
        super::write_private(&path, &bytes)
    }

    fn settings_path(&self, name: &str) -> PathBuf {
        self.0.join(name).with_extension("json")
    }
}

/// Where a game's table is kept. It holds a picture, so it is not rewritten with every move.
pub fn table_beside(game: &Path) -> PathBuf {
    game.with_added_extension("table")
}
