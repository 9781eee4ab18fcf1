//! Opening whatever the player brings, and writing what they take away.

use std::path::{Path, PathBuf};

use crate::app::{App, Intent, Offer, Purpose, Screen};
use crate::formats::{self, FormatError, Match};
use crate::overlay::Ink;
use crate::picture::{Picture, encode_png};
use crate::runtime::{OpenedFile, Source, Task};
use crate::{files, sources};

/// What some paths turned out to be.
pub(in crate::app) enum Opening {
    Pictures {
        paths: Vec<PathBuf>,
        remarks: Vec<String>,
    },
    Video(PathBuf),
    File(PathBuf),
    /// There was to be a table from an earlier evening, and there is none.
    NoTable,
}

impl App {
    pub(in crate::app) fn open(&mut self, paths: Vec<PathBuf>) {
        self.opening = Some(Task::spawn(&self.wake, move || {
            match paths
                .iter()
                .find(|path| !path.is_dir() && !files::is_picture(path) && !files::is_unreadable_picture(path))
            {
                Some(file) if sources::is_video(file) => Opening::Video(file.clone()),
                Some(file) => Opening::File(file.clone()),
                None => Opening::Pictures { remarks: files::remarks_on(&paths), paths },
            }
        }));
    }

    pub(in crate::app) fn open_last_table(&mut self) {
        let path = self.saver.data().last_table();
        let look = move || if path.exists() { Opening::File(path) } else { Opening::NoTable };
        self.opening = Some(Task::spawn(&self.wake, look));
    }

    pub(in crate::app) fn carry_on_opening(&mut self, opening: Opening) {
        match opening {
            Opening::Pictures { paths, remarks } => {
                self.use_source(Source::Files(paths));
                if !remarks.is_empty() {
                    self.notify(Ink::Warning, remarks.join(". ") + ".");
                }
            }
            Opening::Video(path) => self.use_source(Source::Video(path)),
            Opening::File(path) => self.saver.open(path),
            Opening::NoTable => self.ask_for_table(),
        }
    }

    pub(in crate::app) fn take_file(&mut self, file: OpenedFile) {
        let path = file.path.clone();
        let taken = if formats::is_table(&file.bytes) {
            formats::read_table(&file.bytes).map(|table| self.use_table(table))
        } else if formats::is_save(&file.bytes) || files::has_extension(&path, &[files::GAME_EXTENSION]) {
            self.take_save(file)
        } else {
            let mat = self.table.as_ref().map(|_| self.mat_in_use());
            let game = formats::read_scenario(&file.bytes, mat);
            game.map(|game| {
                let title = game.title.clone().unwrap_or_else(|| title_of(&path));
                self.apply(Intent::Begin(Box::new(game), title));
            })
        };
        if let Err(error) = taken {
            self.notify(Ink::Danger, format!("{}: {error}", path.display()));
        }
    }

    fn take_save(&mut self, file: OpenedFile) -> Result<(), FormatError> {
        if self.kept_session().is_some() && self.saver.path() == Some(&file.path) {
            self.screen = Screen::Play;
            return Ok(());
        }
        let saved = formats::read_save(&file.bytes)?;
        let (title, turn, steps) = (title_of(&file.path), saved.history.game().now().number(), saved.history.cursor());
        let game = Box::new(Match::new(saved.history, saved.mat));
        let copy = |game, kind| Intent::Adopt(game, file.table.clone().map(Box::new), format!("{title} ({kind})"));
        match (saved.damage, file.claim) {
            (Some(damage), _) => {
                let text = format!(
                    "{}: {damage}\n\nThe game can be recovered as far as turn {turn}, step {steps}. It will be saved \
                     under a new name, and the damaged file left as it is.",
                    file.path.display()
                );
                self.offer = Some(Offer::new("This game is damaged", text, "Recover it", copy(game, "recovered")));
            }
            (None, Err(error)) => {
                let text = format!("{error}\n\nYou can play on in a copy, which leaves that game untouched.");
                self.offer = Some(Offer::new("This game is in use", text, "Play a copy", copy(game, "copy")));
            }
            (None, Ok(claim)) => {
                self.saver.resume(claim);
                self.return_to(file.table);
                self.play(*game, title, true);
            }
        }
        Ok(())
    }

    pub(in crate::app) fn use_chosen(&mut self, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::Open | Purpose::OpenTable | Purpose::Picture | Purpose::Folder => {
                self.apply(Intent::Open(vec![path]))
            }
            Purpose::WatchedFolder => self.apply(Intent::UseSource(Source::Watched(path))),
            Purpose::Video => self.apply(Intent::UseSource(Source::Video(path))),
            Purpose::SaveTable => self.save_table_as(path),
            Purpose::SaveCards(paper) => self.save_cards(paper, path),
            Purpose::SaveGame => self.save_as(path),
            Purpose::ExportScenario => {
                if let Some((game, mat)) = self.session.as_ref().map(|now| (now.history.game().clone(), now.mat)) {
                    self.saver.export(path, move || Ok(formats::write_scenario(&game, &mat)));
                }
            }
            Purpose::ExportView => (self.view_wanted, self.notice) = (Some(path), None),
        }
    }

    fn save_as(&mut self, path: PathBuf) {
        let Some(session) = &mut self.session else { return };
        session.title = title_of(&path);
        if !std::mem::replace(&mut self.kept, true) {
            self.saver.begin(&session.title);
            self.save();
            self.saver.save_table(self.table.clone());
        }
        self.saver.save_as(path);
    }

    /// Answers [`Self::view_wanted`].
    pub fn export_view(&mut self, path: PathBuf, picture: Picture) {
        self.saver.export(path, move || Ok(encode_png(&picture)?));
    }
}

fn title_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
