//! Folders of pictures, in the order that a person would put them.

use std::cmp::Ordering;
use std::fs;
use std::path::{Path, PathBuf};

use super::{FileError, FileProblem, in_order_taken};

/// HEIC cannot be read, but is listed so that it is refused by name instead of being passed over in silence.
const PICTURE_EXTENSIONS: [&str; 9] = ["jpg", "jpeg", "jpe", "jfif", "png", "webp", "bmp", "heic", "heif"];

/// Pictures of these kinds are passed over, with a remark.
const UNREADABLE_EXTENSIONS: [&str; 13] =
    ["tif", "tiff", "avif", "gif", "jxl", "dng", "cr2", "cr3", "nef", "arw", "raf", "orf", "rw2"];

/// How the name of a picture that Driftwink has drawn on ends.
pub const OVERLAY_SUFFIX: &str = ".overlay.jpg";

/// The pictures in a folder in the order in which they were taken, without stray or hidden files, copies, or those that
/// Driftwink has drawn on. Given a file, just that.
///
/// # Errors
/// If the folder cannot be read or holds no pictures.
pub fn pictures_in(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !path.metadata().map_err(|error| FileProblem::Read(error).at(path))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let pictures = in_order_taken(photographs_in(path)?);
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
        pictures.extend(in_order_taken(photographs_in(&subfolder)?).into_iter().map(|path| (path, turn)));
    }
    Ok(pictures)
}

fn photographs_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    Ok(entries_of(folder)?.into_iter().filter(|entry| is_photograph(entry)).collect())
}

/// `paths` as a game is to be read from them. Pictures that a pattern such as `*.jpg` has listed by name are put in
/// the order in which they were taken, and any other order is the player's own.
pub fn as_played(paths: &[PathBuf]) -> Vec<PathBuf> {
    let paths = without_overlays(paths);
    let is_by_name = paths.is_sorted() || paths.is_sorted_by(|a, b| natural_order(a, b).is_le());
    let is_one_folder = paths.windows(2).all(|pair| pair[0].parent() == pair[1].parent());
    if is_by_name && is_one_folder && paths.iter().all(|path| is_picture(path)) { in_order_taken(paths) } else { paths }
}

/// The number in a name such as `turn-3`, `Turn 03` or `turn_3`.
pub fn turn_named(path: &Path) -> Option<u32> {
    let name = path.file_name()?.to_str()?.to_lowercase();
    name.strip_prefix("turn")?.trim_start_matches(['-', '_', ' ']).parse().ok()
}

/// `paths` without Driftwink's own overlays, which a pattern such as `*.jpg` brings in, unless they are all there is.
pub fn without_overlays(paths: &[PathBuf]) -> Vec<PathBuf> {
    let has_others = paths.iter().any(|path| !is_overlay(path));
    paths.iter().filter(|path| !(has_others && is_overlay(path))).cloned().collect()
}

/// What the player should be told of the pictures and folders that they have given, each as a whole sentence.
pub fn remarks_on(paths: &[PathBuf]) -> Vec<String> {
    let played = as_played(paths);
    let rearranged = (played != without_overlays(paths))
        .then(|| "The pictures are read in the order in which they were taken, and without edited copies".to_owned());
    let in_shell_order = played.windows(2).find(|pair| is_shell_order(&pair[0], &pair[1])).map(|pair| {
        let [first, second] = [&pair[0], &pair[1]].map(|path| path.display());
        format!("{first} is read before {second}, as it was given. If that order is a shell's and not the game's, list them by hand, or number them 01, 02 and so on")
    });
    rearranged.into_iter().chain(in_shell_order).chain(skipped_among(paths)).collect()
}

/// The part of [`remarks_on`] that holds when the order does not matter.
pub fn skipped_among(paths: &[PathBuf]) -> Vec<String> {
    let listed = |folder: &PathBuf| entries_of(folder).unwrap_or_default();
    let with_turns = |entry: PathBuf| if turn_named(&entry).is_some() { listed(&entry) } else { vec![entry] };
    let entries: Vec<_> = paths.iter().flat_map(listed).flat_map(with_turns).collect();
    let unreadable: Vec<_> = entries.iter().filter(|entry| is_unreadable_picture(entry)).collect();
    let passed_over = unreadable.first().map(|first| {
        let others = match unreadable.len() - 1 {
            0 => "was".to_owned(),
            count => format!("and {count} more were"),
        };
        format!("{} {others} skipped, since Driftwink reads only JPEG, PNG, WebP and BMP. Export as JPEG to use such a picture", first.display())
    });
    let overlays = (without_overlays(paths).len() < paths.len())
        .then(|| format!("Pictures named *{OVERLAY_SUFFIX} were skipped, since Driftwink has drawn on them"));
    let is_copy = |entry: &&PathBuf| {
        is_photograph(entry)
            && super::is_copy_among(entry, entries.iter().filter(|other| other.parent() == entry.parent()))
    };
    let copies =
        entries.iter().find(is_copy).map(|copy| format!("Edited copies, such as {}, were skipped", copy.display()));
    passed_over.into_iter().chain(copies).chain(overlays).collect()
}

/// Whether these differ only in a number, and are in order as text but not as numbers, like `turn-10` and `turn-8`.
fn is_shell_order(first: &Path, second: &Path) -> bool {
    let letters = |path: &Path| path.with_extension("").to_string_lossy().replace(|c: char| c.is_ascii_digit(), "");
    letters(first) == letters(second) && first < second && natural_order(first, second) == Ordering::Greater
}

/// Whether this is a picture of a kind that Driftwink cannot read, by its extension.
pub fn is_unreadable_picture(path: &Path) -> bool {
    has_extension(path, &UNREADABLE_EXTENSIONS) && path.is_file() && !is_picture(path)
}

/// Whether Driftwink has drawn on this picture, by its name.
pub fn is_overlay(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(OVERLAY_SUFFIX.as_bytes())
}

/// Whether this is a picture file that Driftwink has not drawn on.
pub fn is_photograph(path: &Path) -> bool {
    is_picture(path) && !is_overlay(path)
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
