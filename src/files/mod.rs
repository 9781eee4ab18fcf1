//! The disk: atomic writes, locks, folders and recordings.

mod claim;
mod data;
mod error;
mod fleets;
mod folder;
mod names;
mod photo_order;
mod read;
mod recording;
mod table_target;
#[cfg(test)]
mod tests;
mod turn_pictures;
mod write;

pub use claim::Claim;
pub use data::{DataFolder, GAME_EXTENSION, RecentGame, table_beside};
pub use error::{FileError, FileProblem};
pub use fleets::{fleets_in, keep_fleet, read_fleet};
pub use folder::{
    OVERLAY_SUFFIX, as_played, entries_of, has_extension, is_photograph, is_picture, is_unreadable_picture,
    pictures_by_turn, pictures_in, remarks_on, skipped_among, turn_named, without_overlays,
};
pub use names::{create_new_folder, free_names, safe_stem, set_aside};
pub use photo_order::{in_order_taken, is_copy_among};
use read::format_of;
pub use read::{PictureReader, read, read_ends, read_game, read_picture, read_picture_bytes, read_table};
pub use recording::{Recording, journal_files, lines_of};
pub use table_target::check_replaceable_by_table;
pub use turn_pictures::{TurnPictures, keep_turn_pictures, kept_turn_pictures, recorded_turn_pictures, turn_jpeg};
pub use write::{
    StagedFile, append, create_folder, remove, retried, sweep_drafts, write, write_picture, write_private,
};
