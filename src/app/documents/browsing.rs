//! Looking about the disk on behalf of the window's own file chooser.

use std::path::{Path, PathBuf};

use crate::files;

pub enum Finding {
    /// With its folders and then its files, each with whether it is a folder.
    Folder(PathBuf, Vec<(PathBuf, bool)>),
    File(PathBuf),
    Nothing(PathBuf),
    Unreadable(String),
}

/// Lists `folder` if it is one, and otherwise looks for `file`. Waits for the disk, so it belongs in a task.
pub fn browse(folder: &Path, file: PathBuf, extensions: &[&str]) -> Finding {
    if !folder.is_dir() {
        return if file.exists() { Finding::File(file) } else { Finding::Nothing(file) };
    }
    match files::entries_of(folder) {
        Ok(paths) => {
            let mut entries: Vec<_> = paths.into_iter().map(|path| (path.clone(), path.is_dir())).collect();
            entries.retain(|(path, is_folder)| *is_folder || files::has_extension(path, extensions));
            entries.sort_by_key(|(_, is_folder)| !is_folder);
            Finding::Folder(folder.to_owned(), entries)
        }
        Err(error) => Finding::Unreadable(error.to_string()),
    }
}
