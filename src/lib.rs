//! Driftwink is a table-side companion for miniatures space wargames.
//!
//! A module imports only from rows further down:
//!
//! ```text
//! ui, cli          the window and the command line
//! app              one evening at one computer
//! web              the server for phones
//! runtime          the threads: vision, the engine, saving
//! sources, export  timed frames from any camera or file; reports and pictures to take away
//! view             what any screen shows and offers, in words and shapes
//! engine           one game: events in, effects and snapshots out
//! files, camera    the disk and the webcam
//! formats          bytes in, bytes out
//! overlay          shapes and labels in table space
//! follow           from sightings to moves and questions
//! rules, vision    the game, and what a picture shows
//! sighting, picture
//! geometry, colour, text, threads
//! ```

// The terminal is written to only by `cli::output`, which makes players' text harmless. Benchmarks and tests may print,
// so these two are not in Cargo.toml.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod app;
mod camera;
mod cli;
mod colour;
mod engine;
mod export;
mod files;
mod follow;
mod formats;
mod geometry;
mod overlay;
mod picture;
mod rules;
mod runtime;
mod sighting;
mod sources;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;
mod text;
mod threads;
mod ui;
mod view;
mod vision;
mod web;

/// Runs the program with the process's arguments: a command, or else the window.
pub fn run() -> std::process::ExitCode {
    cli::run(ui::run)
}

/// What the tests and benchmarks reach into. Any of it may change in any release.
///
/// Each item is named, so that the dead-code lint still sees the rest.
#[doc(hidden)]
pub mod unstable {
    pub mod app {
        pub use crate::app::{
            Activity, App, Intent, NewGame, Preferences, Projection, Purpose, SecondScreenIntent, ViewMode, Wizard,
        };
    }
    pub mod camera {
        pub use crate::camera::{
            CameraChoice, CameraInfo, Driver, Mode, Patience, ProcessDriver, Setting, Stream, Trouble, rank_modes,
            serve,
        };
    }
    pub mod colour {
        pub use crate::colour::{Colour, ColourOdds};
    }
    pub mod engine {
        pub use crate::engine::{
            CameraState, Effect, Engine, Event, Following, GameIntent, PlayIntent, QuestionId, Rejection, Request,
            Session, SightingKind,
        };
    }
    pub mod export {
        pub use crate::export::{Paper, corner_cards, light_map};
    }
    pub mod files {
        pub use crate::files::{
            DataFolder, entries_of, pictures_in, read_game, read_picture, read_table, safe_stem, table_beside, write,
            write_picture,
        };
    }
    pub mod follow {
        pub use crate::follow::{
            Certainty, Choice, Concern, Deployment, DeploymentEdit, Direction, Follower, Part, Priors, Progress,
            Proposal, Question, Topic, Watch,
        };
    }
    pub mod formats {
        pub use crate::formats::{
            HEX_MM, Match, PlaceStyle, Report, TableNotation, is_save, parse_length, parse_place, parse_size,
            read_points, read_save, read_scenario, read_table, write_save, write_scenario, write_table,
        };
    }
    pub mod geometry {
        pub use crate::geometry::{
            Eye, Grid, Hex, HexNumbering, HexVector, ImagePoint, Lens, MM_PER_INCH, Mat, NumberingError, Offset,
            Position, Sensor, TablePoint, TableSize, TableVector, Units, View,
        };
    }
    pub mod overlay {
        pub use crate::overlay::{
            Canvas, Ink, LABEL_FONT, Layer, Layers, LightScene, Overlay, Paint, Palette, Pen, Presentation, Rank,
            Shape, ShipStyle, Symbol, battle, lay_out, planet, presented_battle, trial_move,
        };
    }
    pub mod picture {
        pub use crate::picture::{Encoding, Frame, Picture, decode, decode_into, encode_jpeg, encode_png};
    }
    pub mod rules {
        pub use crate::rules::{
            Command, Doubt, Doubts, Feature, FightKind, FireArc, Game, History, HouseRules, InHexes, Kind, Markers,
            MoveOrder, NewShip, Notation, Order, Path, PathOption, Planet, Profile, Refusal, Scenario, Ship, ShipId,
            SightStatus, State, Terrain, Turn, Weapon, plain_name,
        };
    }
    pub mod runtime {
        pub use crate::runtime::{
            Control, Feed, FeedState, Look, Pace, Playback, ReplayFrom, SaveState, Source, Timing, VideoLooks, Wake,
            replay_journal,
        };
    }
    pub mod sighting {
        pub use crate::sighting::{
            Changes, ColourFault, Focus, Footing, Ground, GroundMap, SeenCounter, SeenHull, SeenStand, SeenTerrain,
            Sighting, TerrainKind,
        };
    }
    pub mod sources {
        pub use crate::sources::{CameraUrl, FeedState, FrameSender, UrlError, VideoFile, picture_at};
    }
    pub mod ui {
        pub use crate::ui::{Action, Window};
    }
    pub mod view {
        pub use crate::view::{Gesture, Wording, prompt_for};
    }
    pub mod vision {
        pub use crate::vision::{
            Aligner, Alignment, Area, CameraShift, Clicks, Detector, Evidence, Hearing, LightMap, NetworkInput,
            Pattern, ProjectorFit, ProjectorNews, ProjectorWatch, Reading, ScreenPoint, Setup, SurveyError, Table,
            TaughtColour, Watcher, calibrate,
        };
    }
    pub mod web {
        pub use crate::web::{Limits, PhoneServer, PhonesIntent, Role};
    }
}
