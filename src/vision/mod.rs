//! What a picture shows: where the table is, and what lies on it. It sees models and counters, and knows nothing of the game.

mod align;
mod calibrate;
mod changes;
mod detect;
mod fit;
mod focus;
mod hulls;
mod light_gains;
mod markers;
mod motion;
mod overhead;
mod probe;
mod projector;
mod ranking;
mod sampling;
mod table;
#[cfg(test)]
mod tests;
mod watcher;

pub use align::{AlignError, Aligner, Alignment, CameraShift, Tracked, reseated, reseated_by_clicks};
pub use calibrate::{
    Advice, Aim, CARD_SIZES_MM, CORNER_NAMES, COUNTER_SIZES_MM, Calibration, CalibrationError, MAX_KEPT_SIDE_PX,
    MIN_PICTURE_SIDE_PX, Mend, Setup, aim, calibrate, counter_px, inspect, remarks, sizes_by_cards, sketch_view,
};
pub use detect::{Detector, FoundCounter, Hearing, NetworkInput, Reading, SURE_ENOUGH, StagePicture, too_alike};
pub use focus::FocusMeter;
pub use markers::{MARKER_CELLS, Marker, find_markers, marker_cell_is_white, repeated_cards};
pub use projector::{
    LINE_MM, LightMap, Pattern, ProjectorFit, ProjectorNews, ProjectorWatch, ScreenPoint, SurveyError,
};
pub use sampling::for_each_colour;
pub use table::{Area, CARD_MM, COUNTER_HEIGHT_MM, Clicks, Evidence, MAX_TAUGHT, Table, TaughtColour};
pub use watcher::Watcher;
