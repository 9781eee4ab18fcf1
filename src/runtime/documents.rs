//! Telling what a player has brought, and whether it can be used as it is.

use std::path::{Path, PathBuf};

use super::saver::OpenedFile;
use crate::files::{self, Claim};
use crate::formats::{self, FormatError, Match};
use crate::geometry::{Mat, Units};
use crate::overlay::Ink;
use crate::sources;
use crate::view::Notices;
use crate::vision::Table;

/// The key in a save's notes which says that a table file belongs beside it.
pub(super) const HAS_TABLE: &str = "has_table";

/// What some paths are, as far as their names and first bytes show.
pub enum Brought {
    Pictures {
        paths: Vec<PathBuf>,
        remarks: Vec<String>,
    },
    Video(PathBuf),
    Fleet(PathBuf),
    /// It must be read, by [`Saver::open`](super::Saver::open), to tell which [`Document`] it is.
    Document(PathBuf),
}

impl Brought {
    /// Waits for the disk.
    pub fn of(paths: Vec<PathBuf>) -> Self {
        let is_other =
            |path: &&PathBuf| !path.is_dir() && !files::is_picture(path) && !files::is_unreadable_picture(path);
        match paths.iter().find(is_other).cloned() {
            Some(file) if sources::is_video(&file) => Self::Video(file),
            Some(file) if files::has_extension(&file, &[formats::FLEET_EXTENSION, "tsv"]) => Self::Fleet(file),
            Some(file) => Self::Document(file),
            None => Self::Pictures { remarks: files::remarks_on(&paths), paths },
        }
    }
}

pub enum Document {
    Table(Box<Table>),
    /// With its title.
    Scenario(Box<Match>, String),
    Save(Box<SavedGame>),
}

pub struct SavedGame {
    pub game: Match,
    pub title: String,
    /// The table that was saved with it, if that is there and fits it.
    pub table: Option<Table>,
    pub claim: Result<Claim, OnlyACopy>,
}

/// Why a saved game can go on only in another file, in words for the player.
pub enum OnlyACopy {
    Damaged(String),
    InUse(String),
}

impl Document {
    /// A scenario is laid out on `mat`, if one is given. A saved game that has lost its table adds a notice.
    ///
    /// # Errors
    /// The file's name and what is wrong with it.
    pub fn read(file: OpenedFile, mat: Option<Mat>, units: Units, notices: &mut Notices) -> Result<Self, String> {
        let path = file.path.clone();
        let document = if formats::is_table(&file.bytes) {
            formats::read_table(&file.bytes).map(|table| Self::Table(Box::new(table)))
        } else if formats::is_save(&file.bytes) || files::has_extension(&path, &[files::GAME_EXTENSION]) {
            saved_game(file, units, notices).map(|saved| Self::Save(Box::new(saved)))
        } else {
            formats::read_scenario(&file.bytes, mat).map(|game| {
                let title = game.title.clone().unwrap_or_else(|| title_of(&path));
                Self::Scenario(Box::new(game), title)
            })
        };
        document.map_err(|error| format!("{}: {error}", path.display()))
    }
}

fn saved_game(mut file: OpenedFile, units: Units, notices: &mut Notices) -> Result<SavedGame, FormatError> {
    let (saved, beside) = (formats::read_save(&file.bytes)?, files::table_beside(&file.path));
    if let Some(mismatch) = file.table.as_ref().and_then(|table| mismatch(&saved.mat, table, units)) {
        file.table = None;
        let advice = "Set up the camera again, or play by hand.";
        notices.push(Ink::Danger, format!("{} is not used. {mismatch} {advice}", beside.display()));
    } else if file.table_is_missing && saved.notes[HAS_TABLE] == true {
        let advice = "Copy it beside the game and open the game again, or set up the camera.";
        notices.push(Ink::Danger, format!("This game’s table, {}, is missing. {advice}", beside.display()));
    }
    let (turn, steps) = (saved.history.game().now().number(), saved.history.cursor());
    let claim = match saved.damage {
        Some(damage) => Err(OnlyACopy::Damaged(format!(
            "{}: {damage}\n\nThe game can be recovered as far as turn {turn}, step {steps}. It will be saved under a \
             new name, and the damaged file left as it is.",
            file.path.display()
        ))),
        None => file.claim.map_err(|error| {
            OnlyACopy::InUse(format!("{error}\n\nYou can play on in a copy, which leaves that game untouched."))
        }),
    };
    Ok(SavedGame { game: Match::new(saved.history, saved.mat), title: title_of(&file.path), table: file.table, claim })
}

/// How `table` differs from a game's mat, if by more than two calibrations of one mat would.
pub fn mismatch(mat: &Mat, table: &Table, units: Units) -> Option<String> {
    const SAME_WITHIN: f64 = 0.02;
    let lengths = [*mat, table.mat()].map(|Mat { size, grid }| [size.width_mm, size.height_mm, grid.hex_mm]);
    let differs = lengths[0].iter().zip(lengths[1]).any(|(game, table)| (table / game - 1.0).abs() > SAME_WITHIN);
    let [game, table] = lengths.map(|lengths| {
        let [width, height, hex] = lengths.map(|mm| units.show(mm));
        format!("{width} by {height} with hexes of {hex}")
    });
    differs.then(|| format!("The game’s mat is {game}, but the table is {table}."))
}

/// What a game is called that is saved at `path`.
pub fn title_of(path: &Path) -> String {
    crate::rules::visible_text(&path.file_stem().unwrap_or_default().to_string_lossy())
}
