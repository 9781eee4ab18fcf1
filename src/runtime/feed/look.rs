//! One picture, and what was seen in it.

use std::sync::Arc;

use crate::geometry::View;
use crate::picture::{Frame, Picture};
use crate::sighting::Sighting;
use crate::vision::{Reading, StagePicture};

#[derive(Clone)]
pub struct Look {
    pub picture: Arc<Picture>,
    /// The picture as it arrived, which is what a recording keeps.
    pub frame: Arc<Frame>,
    /// It comes from the frame, and never runs backwards, even when the source changes.
    pub time_secs: f64,
    pub timing: Timing,
    /// A photograph's place in its source.
    pub index: Option<usize>,
    /// The turn that a photograph's folder is named for.
    pub turn: Option<u32>,
    /// `None` while there is no table, and for the moving pictures between two readings.
    pub sighting: Option<Sighting>,
    /// How this picture sees the table, after any realignment. `None` while there is no table, or it is lost.
    pub view: Option<View>,
    /// What lay behind the last sighting, or why the table could not be found. `None` while there is no table.
    pub reading: Option<Result<Arc<Reading>, String>>,
    /// The stages of the last reading. Empty unless they have been asked for.
    pub stages: Arc<[StagePicture]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// One of a run of moving pictures, from a camera or a video.
    Live,
    /// A photograph, which stands for a whole moment when the view was still.
    Still,
}
