//! What `serve` prints while the game goes on.

use std::path::{Path, PathBuf};

use crate::cli::output;
use crate::overlay::Ink;
use crate::runtime::{Feed, FeedState, SaveState, Saver};
use crate::view::Notices;

/// What has been said already, of things that last.
#[derive(Default)]
pub(super) struct Terminal {
    camera_trouble: Option<String>,
    save_trouble: Option<String>,
    saved_as: Option<PathBuf>,
}

impl Terminal {
    pub fn tell_news(&mut self, notices: &mut Notices, feed: &Feed, saver: &Saver) {
        for notice in notices.take() {
            match notice.ink {
                Ink::Warning | Ink::Danger => output::warn(notice.text),
                _ => output::note(notice.text),
            }
        }
        let camera_trouble = if let FeedState::Trouble(why) = feed.state() { Some(why.clone()) } else { None };
        let save_trouble = if let SaveState::Failed(why) = saver.state() { Some(why) } else { None };
        for (told, now) in [(&mut self.camera_trouble, camera_trouble), (&mut self.save_trouble, save_trouble)] {
            if let Some(why) = changed(told, now) {
                output::warn(why);
            }
        }
        if let Some(path) = changed(&mut self.saved_as, saver.path().map(Path::to_owned)) {
            output::note(format_args!("The game is saved as it is played, in {}", path.display()));
        }
    }
}

fn changed<T: PartialEq>(told: &mut Option<T>, now: Option<T>) -> Option<&T> {
    let before = std::mem::replace(told, now);
    told.as_ref().filter(|now| before.as_ref() != Some(now))
}
