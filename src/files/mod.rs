//! The disk: atomic writes, locks, folders and recordings.

mod claim;
mod data;
mod error;
mod folder;
mod names;
mod read;
mod recording;
mod write;

pub use claim::*;
pub use data::*;
pub use error::*;
pub use folder::*;
pub use names::*;
pub use read::*;
pub use recording::*;
pub use write::*;
