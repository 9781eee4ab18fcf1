//! The disk: atomic writes, locks, folders and recordings.

mod claim;
mod data;
mod error;
mod folder;
mod names;
mod read;
mod recording;
mod write;

pub use claim::Claim;
pub use data::*;
pub use error::{FileError, FileProblem};
pub use folder::*;
pub use names::{create_new_folder, free_names, safe_stem, set_aside};
pub use read::*;
pub use recording::*;
pub use write::{Draft, create_folder, remove, retried, sweep_drafts, write, write_picture};
