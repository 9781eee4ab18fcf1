//! The thread that writes a recording, so that the engine never waits for the disk.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Context, Result};

use crate::files::Recording;
use crate::formats::write_table;
use crate::runtime::Wake;
use crate::text::counted;
use crate::threads::Worker;
use crate::vision::Table;

type Write = Box<dyn FnOnce(&mut Recording) -> Result<()> + Send>;

/// A sentence for the player. The channel closes when the recording ends, for whatever reason.
pub type RecordingNews = Receiver<Result<String>>;

/// Dropping it waits until all is written.
pub struct RecordingWriter(Worker<Write>);

impl RecordingWriter {
    /// Makes a new folder under `parent`. The first failure ends the recording, so a full disk is reported once.
    pub fn start(parent: PathBuf, title: String, table: Table, wake: Wake) -> (Self, RecordingNews) {
        let (news, listener) = channel();
        let worker = Worker::start("recording", move |queue: &Receiver<Write>| {
            let create = || anyhow::Ok(Recording::create(&parent, &title, &write_table(&table)?)?);
            let outcome = create().context("The game cannot be recorded").and_then(|mut recording| {
                news.send(Ok(format!("Recording to {}", recording.folder().display()))).ok();
                wake();
                queue.iter().try_for_each(|job| job(&mut recording)).context("The recording has stopped")?;
                let (turns, folder) = (recording.finished_turns(), recording.folder().display());
                Ok(format!("Recorded {} in {folder}", counted(turns, "whole turn", "whole turns")))
            });
            news.send(outcome).ok();
            drop(news);
            wake();
        });
        (Self(worker), listener)
    }

    pub(super) fn write(&self, job: impl FnOnce(&mut Recording) -> Result<()> + Send + 'static) {
        self.0.send(Box::new(job));
    }
}
