//! The disk: atomic writes, locks, folders and recordings.

mod claim;
mod data;
mod error;
mod fleets;
mod folder;
mod names;
mod read;
mod recording;
mod table_target;
mod turn_pictures;
mod write;

pub use claim::Claim;
pub use data::*;
pub use error::{FileError, FileProblem};
pub use fleets::{fleets_in, keep_fleet, read_fleet};
pub use folder::*;
pub use names::{create_new_folder, free_names, safe_stem, set_aside};
pub use read::*;
pub use recording::*;
pub use table_target::check_replaceable_by_table;
pub use turn_pictures::{TurnPictures, keep_turn_pictures, kept_turn_pictures, recorded_turn_pictures, turn_jpeg};
pub use write::{Draft, create_folder, remove, retried, sweep_drafts, write, write_picture, write_private};
