//! Driftwink is a table-side companion for miniatures space wargames.
//!
//! A module imports only from rows further down:
//!
//! ```text
//! ui, cli          the window and the command line
//! app              one evening at one computer
//! runtime          the threads: vision, the engine, saving
//! sources          timed frames from a webcam, a video, a stream or photographs
//! engine           one game: events in, effects and snapshots out
//! files, camera    the disk and the webcam
//! formats, export  bytes in, bytes out
//! overlay          shapes and labels in table space
//! follow           from sightings to moves and questions
//! rules, vision    the game, and what a picture shows
//! sighting, picture
//! geometry, colour
//! ```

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
mod ui;
mod vision;
mod web;

/// Runs the program with the process's arguments: a command, or else the window.
pub fn run() -> std::process::ExitCode {
    cli::run(ui::run)
}

/// What the tests and benchmarks reach into. Any of it may change in any release.
#[doc(hidden)]
pub mod unstable {
    pub mod app {
        pub use crate::app::*;
    }
    pub mod camera {
        pub use crate::camera::*;
    }
    pub mod cli {
        pub use crate::cli::*;
    }
    pub mod colour {
        pub use crate::colour::*;
    }
    pub mod engine {
        pub use crate::engine::*;
    }
    pub mod export {
        pub use crate::export::*;
    }
    pub mod files {
        pub use crate::files::*;
    }
    pub mod follow {
        pub use crate::follow::*;
    }
    pub mod formats {
        pub use crate::formats::*;
    }
    pub mod geometry {
        pub use crate::geometry::*;
    }
    pub mod overlay {
        pub use crate::overlay::*;
    }
    pub mod picture {
        pub use crate::picture::*;
    }
    pub mod rules {
        pub use crate::rules::*;
    }
    pub mod runtime {
        pub use crate::runtime::*;
    }
    pub mod sighting {
        pub use crate::sighting::*;
    }
    pub mod sources {
        pub use crate::sources::*;
    }
    pub mod ui {
        pub use crate::ui::*;
    }
    pub mod vision {
        pub use crate::vision::*;
    }
    pub mod web {
        pub use crate::web::*;
    }
}
