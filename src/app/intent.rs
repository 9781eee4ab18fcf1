//! Everything that a player can ask of the app.

use std::path::PathBuf;

use super::{DemoIntent, FollowIntent, Preferences, Purpose, Screen, SetupIntent};
use crate::camera::CameraChoice;
use crate::formats::Match;
use crate::geometry::{HexVector, Mat};
use crate::rules::{Command, Order, ShipId};
use crate::vision::Table;

/// Panels only read the [`App`](super::App). What they want done is applied after drawing.
#[derive(Clone, Debug)]
pub enum Intent {
    Show(Screen),
    /// Starts a game and saves it under this title.
    Begin(Box<Match>, String),
    /// The same, for a game that brings its own table or has none.
    Adopt(Box<Match>, Option<Box<Table>>, String),
    /// A saved game, a scenario, a table, or pictures and folders of them.
    Open(Vec<PathBuf>),
    /// Shows the ruler on an empty mat.
    Measure(Mat),
    Quit,
    /// Asks the player for a file, which comes back as [`Self::Chosen`].
    Choose(Purpose),
    Chosen(Purpose, PathBuf),
    AcceptOffer,
    DeclineOffer,
    Prefer(Preferences),
    DismissNotice,

    Command(Command),
    /// Several commands that one undo reverses.
    Commands(Vec<Command>),
    /// A move by hand. If it is out of reach, the players are asked whether to overrule.
    Move(ShipId, Order),
    /// Ends the turn, after asking about any ships that have not moved.
    EndTurn,
    Select(Option<ShipId>),
    /// Drops the question, the look back or the selection, whichever is foremost.
    Cancel,
    Undo,
    Redo,
    /// Shows the game as it was after so many steps, or with `None` as it is now.
    LookBack(Option<usize>),
    /// Shifts the whole battle, and starts the guide to laying it out again.
    Shift(HexVector),
    /// Goes to a stage of that guide, or with `None` ends it.
    Relay(Option<usize>),

    Setup(SetupIntent),
    Follow(FollowIntent),
    Demo(DemoIntent),
    ListCameras,
    UseCamera(CameraChoice),
    /// Shows another picture of the folder.
    ShowPicture(usize),
    CloseSource,
    /// Starts or stops recording the still moments, for `replay`.
    Record(bool),
    ReportProblem,
    /// Plays on the table that was set up last.
    UseLastTable,
    /// Plays without a camera, on a drawn map.
    DropTable,
}

impl From<Command> for Intent {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}
