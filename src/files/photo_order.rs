//! The order in which photographs were taken, which their names do not always give.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use exif::{In, Tag, Value};

/// What phones and file managers put after the name of a picture that has been edited or copied.
const COPY_ENDINGS: [&str; 8] = ["-edited", "_edited", " edited", "-edit", "_edit", " - copy", " copy", "-copy"];

/// `photographs` must be in the order of their names. Copies of others among them are left out.
pub fn in_order_taken(photographs: Vec<PathBuf>) -> Vec<PathBuf> {
    let stems: Vec<String> = photographs.iter().map(|path| stem_of(path)).collect();
    let times: Vec<Option<String>> = photographs.iter().map(|path| time_taken(path)).collect();
    // A name such as "IMG_0001 (1)" is also given to another picture, so only the same moment makes it a copy.
    let extends = |index: usize, other: usize| {
        let rest = stems[index].strip_prefix(&stems[other]).and_then(|rest| rest.chars().next());
        times[index].is_some() && times[index] == times[other] && rest.is_some_and(|next| !next.is_alphanumeric())
    };
    let is_copy = |index: usize| {
        original_of(&stems[index]).is_some_and(|original| stems.contains(&original))
            || (0..stems.len()).any(|other| extends(index, other))
    };
    let mut order: Vec<usize> = (0..photographs.len()).filter(|index| !is_copy(*index)).collect();
    let numbers = || stems.iter().filter_map(|stem| camera_number(stem));
    if numbers().any(|number| number >= 9000) && numbers().all(|number| !(1000..9000).contains(&number)) {
        order.sort_by_key(|index| camera_number(&stems[*index]).is_some_and(|number| number < 1000));
    }
    // A picture that has lost its time stays behind the one that its name puts it after.
    let mut last = None;
    let mut timed: Vec<_> =
        order.into_iter().map(|index| (*last.insert(times[index].as_ref().or(last.flatten())), index)).collect();
    timed.sort_by_key(|(time, _)| *time);
    timed.into_iter().map(|(_, index)| photographs[index].clone()).collect()
}

/// Whether its name says that `path` is an edited copy of one of the `others`.
pub fn is_copy_among<'a>(path: &Path, mut others: impl Iterator<Item = &'a PathBuf>) -> bool {
    original_of(&stem_of(path)).is_some_and(|original| others.any(|other| stem_of(other) == original))
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn original_of(stem: &str) -> Option<String> {
    let from_an_iphone = stem.strip_prefix("img_e").map(|number| format!("img_{number}"));
    let unnumbered = stem.trim_end_matches(|c: char| c.is_ascii_digit() || " ()".contains(c));
    let by_ending = || COPY_ENDINGS.iter().find_map(|ending| unnumbered.strip_suffix(ending));
    from_an_iphone.or_else(|| Some(stem.strip_prefix("copy of ").or_else(by_ending)?.to_owned()))
}

/// The number in a name such as IMG_9999 or DSC00012, which goes from 9999 back to 1.
fn camera_number(stem: &str) -> Option<u32> {
    let (prefix, digits) = stem.split_at_checked(4)?;
    if digits.len() == 4 && prefix.contains(char::is_alphabetic) { digits.parse().ok() } else { None }
}

/// As text that sorts by time.
fn time_taken(path: &Path) -> Option<String> {
    let exif = exif::Reader::new().read_from_container(&mut BufReader::new(File::open(path).ok()?)).ok()?;
    let text = |tag| match &exif.get_field(tag, In::PRIMARY)?.value {
        Value::Ascii(lines) => String::from_utf8(lines.first()?.clone()).ok(),
        _ => None,
    };
    let time =
        text(Tag::DateTimeOriginal).or_else(|| text(Tag::DateTime)).filter(|time| time.starts_with(['1', '2']))?;
    Some(format!("{time}.{}", text(Tag::SubSecTimeOriginal).unwrap_or_default()))
}
