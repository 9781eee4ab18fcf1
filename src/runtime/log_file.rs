//! The log: two files of bounded size in the data folder, which a problem report takes along.

use std::path::{Path, PathBuf};

use flexi_logger::{Cleanup, Criterion, ErrorChannel, FileSpec, Logger, LoggerHandle, Naming};

use crate::files;

const MOST_BYTES: u64 = 1 << 20;

/// Logs until the handle is dropped, panics included. A log that cannot be written must not stop a game.
pub fn start_log(folder: &Path) -> Option<LoggerHandle> {
    let logger = Logger::try_with_env_or_str("warn, driftwink=info")
        .ok()?
        .log_to_file(FileSpec::default().directory(folder).basename("driftwink"))
        .format(flexi_logger::opt_format)
        .rotate(Criterion::Size(MOST_BYTES), Naming::Numbers, Cleanup::KeepLogFiles(1))
        .append()
        .error_channel(ErrorChannel::DevNull)
        .start()
        .ok()?;
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        log::error!("thread {:?} {panic}", std::thread::current().name().unwrap_or_default());
        print_panic(panic);
    }));
    log::info!("Driftwink {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    Some(logger)
}

/// All that is kept of the log, oldest first.
pub fn read_log(folder: &Path) -> Vec<u8> {
    let mut paths: Vec<PathBuf> = files::entries_of(folder).unwrap_or_default();
    paths.sort();
    paths.iter().flat_map(|path| files::read(path, 2 * MOST_BYTES).unwrap_or_default()).collect()
}
