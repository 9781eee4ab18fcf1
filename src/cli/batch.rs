//! Many pictures on all cores, printed in order as they are done.

use std::path::{Path, PathBuf};
use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::{Context, Result, bail};
use image::ImageReader;

use super::output;
use crate::files::{self, PictureReader};
use crate::picture::Picture;

/// How many finished results a thread may hold while an earlier picture is still being read.
const RESULTS_AHEAD: usize = 4;

/// The pictures in work at one time come to no more than this, which is some 400 MB, unless one alone is larger.
const PIXELS_AT_ONCE: u64 = 100_000_000;

/// Prints what `work` makes of each picture. A folder among `paths` stands for the pictures in it.
///
/// Each thread has its own state from `new_state`. A picture that fails is named on standard error, the rest go on,
/// and the whole then counts as failed.
pub fn each_picture<State>(
    paths: &[PathBuf],
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, &Path, &Picture) -> Result<String> + Sync,
) -> Result<()> {
    let paths = &with_folders_opened(paths);
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = thread_count(paths, cores);
    let share = |first: usize| {
        let (mut state, mut reader, work) = (new_state(), PictureReader::default(), &work);
        paths.iter().skip(first).step_by(threads).map(move |path| {
            if path.is_dir() {
                // Only a folder that could not be opened is still here, and trying again tells why.
                files::pictures_in(path)?;
            }
            work(&mut state, path, reader.read(path)?).with_context(|| path.display().to_string())
        })
    };
    if threads == 1 {
        return print_all(paths.len(), share(0));
    }
    thread::scope(|scope| {
        let start = |first| {
            let (sender, receiver) = sync_channel(RESULTS_AHEAD);
            let share = &share;
            scope.spawn(move || share(first).try_for_each(|result| sender.send(result)));
            receiver
        };
        let receivers: Vec<_> = (0..threads).map(start).collect();
        print_all(paths.len(), receivers.iter().cycle().map_while(|receiver| receiver.recv().ok()))
    })
}

fn with_folders_opened(paths: &[PathBuf]) -> Vec<PathBuf> {
    files::skipped_among(paths).into_iter().for_each(output::warn);
    let paths = files::without_overlays(paths);
    paths.iter().flat_map(|path| files::pictures_in(path).unwrap_or_else(|_| vec![path.clone()])).collect()
}

fn thread_count(paths: &[PathBuf], cores: usize) -> usize {
    let wanted = cores.min(paths.len());
    if wanted <= 1 {
        return 1;
    }
    let most_pixels = paths.iter().filter(|path| path.is_file()).map(|path| pixels_of(path)).max().unwrap_or(0);
    wanted.min((PIXELS_AT_ONCE / most_pixels.max(1)) as usize).max(1)
}

/// From the file's header. A small file may hold a huge picture, so one whose size cannot be read counts as huge.
fn pixels_of(path: &Path) -> u64 {
    let size = || ImageReader::open(path).ok()?.with_guessed_format().ok()?.into_dimensions().ok();
    size().map_or(PIXELS_AT_ONCE, |(width, height)| u64::from(width) * u64::from(height))
}

fn print_all(count: usize, results: impl Iterator<Item = Result<String>>) -> Result<()> {
    let progress = output::progress(count);
    let mut failed = 0;
    for result in results {
        match result {
            Ok(text) => progress.suspend(|| output::print(text))?,
            Err(error) if count == 1 => return Err(error),
            Err(error) => {
                progress.suspend(|| output::complain(&error));
                failed += 1;
            }
        }
        progress.inc(1);
    }
    if failed > 0 {
        bail!("{failed} of {count} pictures could not be used");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_are_rationed_by_pixels_however_small_the_files() {
        let folder = tempfile::tempdir().unwrap();
        let threads_for = |side: u32| {
            // A bitmap's header states its size, so the pixels need not be there.
            let path = folder.path().join(format!("{side}.bmp"));
            Picture::new(1, 1).save(&path).unwrap();
            let mut bytes = std::fs::read(&path).unwrap();
            bytes[18..26].copy_from_slice(&[side.to_le_bytes(), side.to_le_bytes()].concat());
            std::fs::write(&path, bytes).unwrap();
            thread_count(&vec![path; 20], 8)
        };
        assert_eq!([1500, 5000, 10_900].map(threads_for), [8, 4, 1]);
    }
}
