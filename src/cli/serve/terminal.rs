//! What `serve` prints while the game goes on.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use crate::cli::output;
use crate::overlay::Ink;
use crate::runtime::{Feed, FeedState, SaveState, Saver};
use crate::threads::Worker;
use crate::view::Notices;

pub(super) struct Terminal {
    /// A terminal that is paused holds up whoever prints to it, which must not be the game.
    printer: Worker<(Ink, String)>,
    /// What has been said already, of things that last.
    camera_trouble: Option<String>,
    save_trouble: Option<String>,
    saved_as: Option<PathBuf>,
}

impl Terminal {
    pub fn start() -> Self {
        let printer = Worker::start("terminal", |lines: &Receiver<(Ink, String)>| {
            for (ink, text) in lines {
                match ink {
                    Ink::Warning | Ink::Danger => output::warn(text),
                    _ => output::note(text),
                }
            }
        });
        Self { printer, camera_trouble: None, save_trouble: None, saved_as: None }
    }

    pub fn tell_news(&mut self, notices: &mut Notices, feed: &Feed, saver: &Saver) {
        for notice in notices.take() {
            self.printer.send((notice.ink, notice.text));
        }
        let camera_trouble = if let FeedState::Trouble(why) = feed.state() { Some(why.clone()) } else { None };
        let save_trouble = if let SaveState::Failed(why) = saver.state() { Some(why) } else { None };
        for (told, now) in [(&mut self.camera_trouble, camera_trouble), (&mut self.save_trouble, save_trouble)] {
            if let Some(why) = changed(told, now) {
                self.printer.send((Ink::Warning, why.clone()));
            }
        }
        if let Some(path) = changed(&mut self.saved_as, saver.path().map(Path::to_owned)) {
            self.printer.send((Ink::Plain, format!("The game is saved as it is played, in {}", path.display())));
        }
    }
}

fn changed<T: PartialEq>(told: &mut Option<T>, now: Option<T>) -> Option<&T> {
    let before = std::mem::replace(told, now);
    told.as_ref().filter(|now| before.as_ref() != Some(now))
}
