//! Starting and stopping a recording, and telling the player how it goes.

use std::sync::mpsc::TryRecvError;

use crate::app::state::App;
use crate::overlay::Ink;
use crate::runtime::RecordingWriter;

impl App {
    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Records until the game or the table is changed for another.
    pub(in crate::app) fn start_recording(&mut self) {
        let (Some(session), Some(table)) = (&self.session, self.table.clone()) else { return };
        let parent = self.saver.data().recordings();
        let (writer, news) = RecordingWriter::start(parent, session.title.clone(), table, self.wake.clone());
        self.engine.record(Some(writer));
        self.recording = Some(news);
    }

    pub(in crate::app) fn stop_recording(&self) {
        self.engine.record(None);
    }

    pub(in crate::app) fn poll_recording(&mut self) {
        while let Some(news) = &self.recording {
            match news.try_recv() {
                Ok(Ok(sentence)) => self.notify(Ink::Good, sentence),
                Ok(Err(error)) => self.notify(Ink::Danger, format!("{error:#}")),
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => {
                    self.recording = None;
                    self.stop_recording();
                }
            }
        }
    }
}
