//! What is done with a file that the player has chosen, which is mostly to write something there.

use std::path::PathBuf;

use super::App;
use crate::app::activity::Activity;
use crate::app::documents::Purpose;
use crate::app::intent::Intent;
use crate::app::setup::Wizard;
use crate::picture::encode_png;
use crate::runtime::Source;
use crate::view::Battle;
use crate::{export, files, formats};

impl App {
    pub(super) fn use_chosen(&mut self, purpose: Purpose, path: PathBuf) {
        let saver = &mut self.host.saver;
        match (purpose, self.activity.session()) {
            (Purpose::Open | Purpose::OpenTable | Purpose::Picture | Purpose::Folder, _) => {
                self.apply(Intent::Open(vec![path]))
            }
            (Purpose::WatchedFolder, _) => self.use_source(Source::Watched(path)),
            (Purpose::Video, _) => self.use_source(Source::Video(path, 0)),
            (Purpose::OpenFleet, _) => self.fleets.open(path, self.camera.mat().grid.hex_mm, &mut self.host),
            (Purpose::ShareFleet, _) => self.fleets.share(path, &mut self.host),
            (Purpose::SaveTable, _) => self.save_table_as(path),
            (Purpose::SaveCards(paper), _) => saver.export(path, move || Ok(export::corner_cards(paper))),
            (Purpose::ExportView, _) => self.wants.screenshot = Some(path),
            (Purpose::SaveGame, _) => self.save_as(path),
            (Purpose::ExportReport, Some(session)) => {
                self.host.export_report(path, session, self.preferences.wording())
            }
            (Purpose::ExportScenario, Some(session)) => {
                let (history, mat) = (session.history.clone(), session.mat);
                saver.export(path, move || Ok(formats::write_scenario(history.game(), &mat)));
            }
            (Purpose::ExportBattlePicture, Some(session)) => {
                let (history, mat, title) = (session.history.clone(), session.mat, session.title.clone());
                saver.export(path, move || {
                    Ok(encode_png(&export::battle_picture(&Battle::of(history.game(), &mat, Some(&title))))?)
                });
            }
            (Purpose::ExportReport | Purpose::ExportScenario | Purpose::ExportBattlePicture, None) => {}
        }
    }

    fn save_as(&mut self, path: PathBuf) {
        // A demo or a lesson that is saved becomes the player's own game.
        self.activity = match std::mem::take(&mut self.activity) {
            Activity::Demo(game, _) | Activity::Lesson(game) => {
                self.host.keep_in_new_file(&game.session.title, self.camera.table());
                Activity::Playing(game)
            }
            other => other,
        };
        if let Some(game) = self.activity.game_mut() {
            game.save_as(path, &mut self.host);
        }
    }

    fn save_table_as(&mut self, path: PathBuf) {
        if let Some(table) = self.activity.wizard().map_or_else(|| self.camera.table().cloned(), Wizard::table) {
            self.host.saver.export(path.clone(), move || {
                files::check_replaceable_by_table(&path)?;
                Ok(formats::write_table(&table)?)
            });
        }
    }
}
