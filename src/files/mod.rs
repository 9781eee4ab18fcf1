//! The disk: atomic writes, locks, folders and recordings.

mod error;
mod folder;
mod read;
mod write;

pub use error::*;
pub use folder::*;
pub use read::*;
pub use write::*;
