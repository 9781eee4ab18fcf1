//! Opening whatever the player brings.

use std::path::PathBuf;

use super::App;
use crate::app::activity::Activity;
use crate::app::demo;
use crate::app::intent::Intent;
use crate::app::offer::Offer;
use crate::app::setup::SetupIntent;
use crate::files;
use crate::formats::Match;
use crate::overlay::Ink;
use crate::runtime::{Brought, Document, Keeping, OnlyACopy, OpenedFile, SavedGame, Source, Task, mismatch};
use crate::vision::Table;

pub(super) enum Opening {
    Brought(Brought),
    /// There was to be a table from an earlier evening, and there is none.
    NoTable,
    /// The table from an earlier evening, if there is one, for a game that is to start at once.
    TableToPlayOn(Option<Box<Table>>),
    Demo(Box<anyhow::Result<(Table, Match)>>),
}

impl App {
    pub(super) fn open(&mut self, paths: Vec<PathBuf>) {
        self.leave_demo_or_lesson();
        self.start_opening(move || Opening::Brought(Brought::of(paths)));
    }

    pub(super) fn open_last_table(&mut self) {
        let path = self.host.saver.data().last_table();
        self.start_opening(
            move || if path.exists() { Opening::Brought(Brought::Document(path)) } else { Opening::NoTable },
        );
    }

    pub(super) fn open_table_to_play_on(&mut self) {
        self.leave_demo_or_lesson();
        let (in_use, path) = (self.camera.table().cloned(), self.host.saver.data().last_table());
        self.start_opening(move || {
            Opening::TableToPlayOn(in_use.or_else(|| files::read_table(&path).ok()).map(Box::new))
        });
    }

    pub(super) fn open_demo(&mut self) {
        self.start_opening(|| Opening::Demo(Box::new(demo::load())));
    }

    fn start_opening(&mut self, work: impl FnOnce() -> Opening + Send + 'static) {
        self.opening = Some(Task::spawn("opening", &self.host.wake, work));
    }

    /// `files` are those that the saver has read.
    pub(super) fn finish_opening(&mut self, files: Vec<OpenedFile>) {
        match Task::finish(&mut self.opening) {
            Some(Ok(Opening::Brought(brought))) => self.take_brought(brought),
            Some(Ok(Opening::NoTable)) => self.set_up(SetupIntent::Start),
            Some(Ok(Opening::TableToPlayOn(table))) => self.play_by_camera(table.map(|table| *table)),
            Some(Ok(Opening::Demo(loaded))) => match *loaded {
                Ok((table, game)) => self.begin_demo(table, game),
                Err(error) => self.notices.push(Ink::Danger, format!("The demo cannot start: {error:#}")),
            },
            Some(Err(crashed)) => self.notices.push(Ink::Danger, crashed.to_string()),
            None => {}
        }
        files.into_iter().for_each(|file| self.take_file(file));
    }

    fn take_brought(&mut self, brought: Brought) {
        match brought {
            Brought::Pictures { paths, remarks } => {
                self.use_source(Source::Files(paths));
                if !remarks.is_empty() {
                    self.notices.push(Ink::Warning, remarks.join(". ") + ".");
                }
            }
            Brought::Video(path) => self.use_source(Source::Video(path, 0)),
            Brought::Fleet(path) if matches!(self.activity, Activity::Start(_) | Activity::NewGame(_)) => {
                self.activity = Activity::NewGame(self.leave());
                self.fleets.open(path, self.camera.mat().grid.hex_mm, &mut self.host);
            }
            Brought::Fleet(_) => {
                self.notices.push(Ink::Plain, "That is a fleet file. Open it from Game › Fleets…, or in a new game.");
            }
            Brought::Document(path) => self.host.saver.open(path),
        }
    }

    fn take_file(&mut self, file: OpenedFile) {
        if self.activity.kept().is_some() && self.host.saver.path() == Some(&file.path) {
            return self.apply(Intent::Continue);
        }
        match Document::read(file, self.camera.table().map(Table::mat), self.preferences.units, &mut self.notices) {
            Ok(Document::Table(table)) => self.offer_table(table),
            Ok(Document::Scenario(game, title)) => self.apply(Intent::Begin(game, title)),
            Ok(Document::Save(saved)) => self.resume(*saved),
            Err(complaint) => self.notices.push(Ink::Danger, complaint),
        }
    }

    /// A table of another size would move every ship of the game in play to another place on the mat.
    fn offer_table(&mut self, table: Box<Table>) {
        if let Activity::Playing(game) = &self.activity
            && let Some(mismatch) = mismatch(&game.session.mat, &table, self.preferences.units)
        {
            let text = format!("{mismatch}\n\nShips would keep their hexes, and so stand elsewhere on the mat.");
            self.wants.offer =
                Some(Offer::new("This table is another size", text, "Use it anyway", Intent::UseTable(table)));
        } else {
            self.use_table(*table);
        }
    }

    fn resume(&mut self, SavedGame { game, title, table, claim }: SavedGame) {
        let (heading, text, accept, suffix) = match claim {
            Ok(claim) => {
                self.leave();
                self.return_to(table);
                self.activity = Activity::Playing(self.take_in_hand(game, title, Keeping::SameFile(claim)));
                return;
            }
            Err(OnlyACopy::Damaged(text)) => ("This game is damaged", text, "Recover it", "recovered"),
            Err(OnlyACopy::InUse(text)) => ("This game is in use", text, "Play a copy", "copy"),
        };
        let adopt = Intent::Adopt(Box::new(game), table.map(Box::new), format!("{title} ({suffix})"));
        self.wants.offer = Some(Offer::new(heading, text, accept, adopt));
    }
}
