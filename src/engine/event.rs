//! Everything that can happen to an engine. Recordings keep these, so their names in JSON are a released format.

use serde::{Deserialize, Serialize};

use super::sides::Holder;
use crate::follow::DeploymentEdit;
use crate::geometry::{Grid, HexVector, TableSize};
use crate::rules::{Command, ShipId};
use crate::sighting::Sighting;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Sighting {
        sighting: Box<Sighting>,
        kind: SightingKind,
    },
    /// A live source has nothing new to tell, at this many seconds on its own clock.
    Tick(f64),
    /// The source has no more pictures of this turn. Every ship gets its best reading, and the turn ends.
    TurnOver,
    Camera(CameraState),
    /// While the game is put aside the players may be clearing the table, so nothing is read.
    PutAside(bool),
    /// The game goes on over another calibration.
    Mat {
        size: TableSize,
        grid: Grid,
    },
    Request(Request),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SightingKind {
    /// A frame of a webcam, a stream or a video.
    Live,
    /// A photograph, which stands for a whole still moment.
    Still,
    /// A photograph from a source that says when each turn is over.
    StillOfGivenTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CameraState {
    /// There is no source or no table, so what was seen is forgotten.
    Off,
    Working,
    /// No pictures are coming just now, or the last could not be read. The table may no longer be as it was last seen.
    Faulty,
}

/// An intent, with the revision of the game that its player was looking at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub revision: u64,
    pub intent: GameIntent,
    /// The side whose own screen it comes from, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

impl Request {
    /// From the computer, which all the players share.
    pub fn new(revision: u64, intent: GameIntent) -> Self {
        Self { revision, intent, by: None }
    }
}

/// What a player may ask of the game that all share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameIntent {
    /// One step of the history.
    Commands(Vec<Command>),
    Undo,
    /// Undoes the asking side's latest step, and leaves what other sides have done since.
    UndoOwn,
    Redo,
    /// Shifts the whole battle, and starts the guide to laying it out again.
    Shift(HexVector),
    /// Goes to a stage of that guide, or with `None` ends it.
    Relay(Option<usize>),
    Answer {
        question: QuestionId,
        choice: usize,
    },
    /// Has the follower list the ships that are left, since it knows which have stopped.
    OfferToEndTurn,
    CheckTable,
    /// Makes the game what the table shows, for every side, and leaves the check.
    TableIsRight,
    /// Proposes ships and markers from what lies on the table.
    Deploy,
    EditDeployment(DeploymentEdit),
    /// The asking side has picked this ship to move by hand, or has put it down.
    PickUp(Option<ShipId>),
    /// The message with this serial has been read.
    Seen(u64),
    /// Leaves the check or the deployment, after carrying out these commands.
    PlayOn(Vec<Command>),
    /// Changes the asking side's secret orders.
    Plot(PlotChange),
    /// Takes the asking side, so that no other screen can see its secret orders.
    Hold(Holder),
    /// Frees this side for another screen to take.
    Release(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlotChange {
    Step(Vec<Command>),
    Undo,
    /// Once every side is ready, all the orders are revealed.
    Ready(bool),
}

/// Names one putting of one question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestionId(pub u64);
