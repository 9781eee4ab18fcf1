//! Many pictures on all cores, printed in order as they are done.

use std::path::{Path, PathBuf};
use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::{Context, Result, bail};

use super::output;
use crate::files::{self, PictureReader};
use crate::picture::Picture;

/// How many finished results a thread may hold while an earlier picture is still being read.
const RESULTS_AHEAD: usize = 4;

/// The picture files in work at one time come to about this much. A photograph decodes to ten times its file.
const FILE_BYTES_AT_ONCE: u64 = 48 << 20;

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
    let threads = thread_count(paths);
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

fn thread_count(paths: &[PathBuf]) -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let largest_bytes = paths.iter().filter_map(|path| path.metadata().ok()).map(|file| file.len()).max();
    let room = FILE_BYTES_AT_ONCE / largest_bytes.unwrap_or(0).max(1);
    cores.min(paths.len()).min(room as usize).max(1)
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
