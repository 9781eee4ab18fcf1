//! Everything that a player can ask of the app.

use std::path::PathBuf;

use super::demo::DemoIntent;
use super::documents::Purpose;
use super::fleets::FleetIntent;
use super::preferences::Preferences;
use super::second_screen::SecondScreenIntent;
use super::setup::SetupIntent;
use crate::camera::CameraChoice;
use crate::engine::PlayIntent;
use crate::files;
use crate::formats::Match;
use crate::geometry::Mat;
use crate::rules::Command;
use crate::sources::{CameraUrl, Control, Source};
use crate::vision::Table;
use crate::web::PhonesIntent;

/// Panels only read the [`App`](super::App). What they want done is applied after drawing.
#[derive(Clone, Debug)]
pub enum Intent {
    StartScreen,
    /// Shows the form for a new game.
    NewGame,
    /// Starts a game with whatever the camera finds on the table, after setting up if need be.
    NewGameByCamera,
    Lesson,
    /// Goes back to the game that was put aside.
    Continue,
    /// Starts a game and saves it under this title.
    Begin(Box<Match>, String),
    /// The same, with its ships to be placed as they lie on the table.
    BeginOnTable(Box<Match>, String),
    /// The same, for a game that brings its own table or has none.
    Adopt(Box<Match>, Option<Box<Table>>, String),
    /// Starts the game in hand again.
    Rematch,
    /// A saved game, a scenario, a table, a video, or pictures and folders of them.
    Open(Vec<PathBuf>),
    /// Shows the ruler on an empty mat.
    Measure(Mat),
    Quit,
    /// Saves the battle report in the data folder, and opens it in the browser.
    OpenReport,
    /// Keeps each side's surviving ships as a fleet.
    KeepSurvivors,
    /// Asks the player for a file, which comes back as [`Self::Chosen`].
    Choose(Purpose),
    Chosen(Purpose, PathBuf),
    AcceptOffer,
    DeclineOffer,
    Prefer(Preferences),

    Play(PlayIntent),
    Setup(SetupIntent),
    Demo(DemoIntent),
    SecondScreen(SecondScreenIntent),
    Fleet(FleetIntent),
    Phones(PhonesIntent),
    ListCameras,
    UseCamera(CameraChoice),
    UseNetworkCamera(CameraUrl),
    UseSource(Source),
    ControlSource(Control),
    /// Shows another picture of the folder.
    ShowPicture(usize),
    CloseSource,
    /// Starts or stops recording the game, for `replay`.
    Record(bool),
    ReportProblem,
    UseTable(Box<Table>),
    /// Plays on the table that was set up last.
    UseLastTable,
    /// Plays without a camera, on a drawn map.
    DropTable,
}

impl Intent {
    /// Whether it would put another game, or none, in the place of the one in hand.
    pub(super) fn closes_game(&self) -> bool {
        match self {
            Self::Begin(..) | Self::BeginOnTable(..) | Self::Adopt(..) | Self::Rematch => true,
            Self::NewGameByCamera | Self::Setup(SetupIntent::Play) | Self::Lesson => true,
            Self::Measure(_) | Self::Demo(DemoIntent::Start) | Self::Quit => true,
            Self::Open(paths) => paths.iter().any(|path| files::has_extension(path, &[files::GAME_EXTENSION])),
            _ => false,
        }
    }
}

macro_rules! from_parts {
    ($($variant:ident($part:ty)),*) => {
        $(impl From<$part> for Intent {
            fn from(intent: $part) -> Self {
                Self::$variant(intent)
            }
        })*
    };
}

from_parts!(
    Play(PlayIntent),
    Setup(SetupIntent),
    Demo(DemoIntent),
    SecondScreen(SecondScreenIntent),
    Fleet(FleetIntent),
    Phones(PhonesIntent)
);

impl From<Command> for Intent {
    fn from(command: Command) -> Self {
        Self::Play(command.into())
    }
}
