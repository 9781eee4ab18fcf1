//! File names made from players' words, and names that are not yet taken.

use std::fs;
use std::path::{Path, PathBuf};

use super::{FileError, FileProblem};
use crate::rules::is_invisible;

/// Four bytes a character, and room for a number and two extensions, stay under the usual 255 bytes.
const LONGEST_STEM: usize = 50;

/// `NAME.EXT`, then `NAME 2.EXT` and so on in `folder`, leaving out those that exist. `extension` may be empty.
pub fn free_names(folder: &Path, title: &str, extension: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let (folder, stem, extension) = (folder.to_owned(), safe_stem(title), extension.to_owned());
    let numbered = move |number: u64| {
        let stem = if number == 1 { stem.clone() } else { format!("{stem} {number}") };
        folder.join(stem).with_added_extension(&extension)
    };
    (1..).map(numbered).filter(|path| path.symlink_metadata().is_err())
}

/// Makes a folder under `parent` that did not exist before.
pub fn create_new_folder(parent: &Path, title: &str) -> Result<PathBuf, FileError> {
    super::create_folder(parent)?;
    let path = free_names(parent, title, "").next().unwrap_or_default();
    fs::create_dir(&path).map_err(|error| FileProblem::Write(error).at(&path))?;
    Ok(path)
}

/// Renames a damaged file, so that saving in its place destroys nothing. Returns the new name.
pub fn set_aside(path: &Path) -> Result<PathBuf, FileError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let aside = free_names(path.parent().unwrap_or(path), &name, "damaged").next().unwrap_or_default();
    super::retried(|| fs::rename(path, &aside)).map_err(|error| FileProblem::Write(error).at(path))?;
    Ok(aside)
}

/// The title as a name that every system accepts, and that cannot lead out of its folder.
pub fn safe_stem(title: &str) -> String {
    let allowed = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { ' ' } else { c };
    let stem: String = title.chars().filter(|c| !is_invisible(*c)).map(allowed).take(LONGEST_STEM).collect();
    let stem = stem.trim_matches(|c: char| c == '.' || c.is_whitespace());
    let before_dot = stem.split('.').next().unwrap_or(stem).trim().to_uppercase();
    let windows_device =
        ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&before_dot.trim_end_matches(char::is_numeric));
    if stem.is_empty() || windows_device { format!("Game {stem}").trim().to_owned() } else { stem.to_owned() }
}
