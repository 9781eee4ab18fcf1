//! Folders of pictures, in the order that a person would put them.

use std::cmp::Ordering;
use std::fs;
use std::path::{Path, PathBuf};

use super::{FileError, FileProblem};

/// HEIC cannot be read, but is listed so that it is refused by name instead of being passed over in silence.
const PICTURE_EXTENSIONS: [&str; 9] = ["jpg", "jpeg", "jpe", "jfif", "png", "webp", "bmp", "heic", "heif"];

/// The pictures in a folder in natural order (2 before 10), without stray or hidden files. Given a file, just that.
///
/// # Errors
/// If the folder cannot be read or holds no pictures.
pub fn pictures_in(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !path.metadata().map_err(|error| FileProblem::Read(error).at(path))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut pictures = entries_of(path)?;
    pictures.retain(|entry| is_picture(entry));
    if pictures.is_empty() { Err(FileProblem::NoPictures.at(path)) } else { Ok(pictures) }
}

/// The pictures in the `turn-N` subfolders of a game's folder, in order, each with its turn. Empty if it has none.
///
/// The `unfinished` folder of a recording is the turn after the last.
pub fn pictures_by_turn(folder: &Path) -> Result<Vec<(PathBuf, u32)>, FileError> {
    let subfolders = entries_of(folder)?.into_iter().filter(|entry| entry.is_dir());
    let mut turns: Vec<_> = subfolders.filter_map(|entry| Some((turn_named(&entry)?, entry))).collect();
    turns.sort();
    let unfinished = folder.join("unfinished");
    if unfinished.is_dir() {
        turns.push((turns.last().map_or(1, |(last, _)| last.saturating_add(1)), unfinished));
    }
    let mut pictures = Vec::new();
    for (turn, subfolder) in turns {
        pictures.extend(entries_of(&subfolder)?.into_iter().filter(|it| is_picture(it)).map(|path| (path, turn)));
    }
    Ok(pictures)
}

/// The number in a name such as `turn-3`, `Turn 03` or `turn_3`.
pub fn turn_named(path: &Path) -> Option<u32> {
    let name = path.file_name()?.to_str()?.to_lowercase();
    name.strip_prefix("turn")?.trim_start_matches(['-', '_', ' ']).parse().ok()
}

/// Whether this is a picture file, by its extension or else by its first bytes.
pub fn is_picture(path: &Path) -> bool {
    // Two letters are all that marks a BMP, so stray text could pass for one.
    let by_content = || super::format_of(path).is_some_and(|format| format != image::ImageFormat::Bmp);
    path.is_file() && (has_extension(path, &PICTURE_EXTENSIONS) || by_content())
}

/// Everything in a folder that is not hidden, in natural order.
pub fn entries_of(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>();
    let mut entries = list().map_err(|error| FileProblem::Read(error).at(folder))?;
    entries.retain(|entry| !entry.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")));
    entries.sort_by(|a, b| natural_order(a, b));
    Ok(entries)
}

/// Whether the name ends in one of `extensions`, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|each| found.eq_ignore_ascii_case(each)))
}

fn natural_order(a: &Path, b: &Path) -> Ordering {
    natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then_with(|| a.cmp(b))
}
