//! The battle report, and keeping the camera's picture of each turn for it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::App;
use crate::export;
use crate::files::TurnPictures;
use crate::picture::{Picture, encode_png};
use crate::view::Battle;

/// The table as it was after the latest move. A turn ends only once the next has begun, too late for its picture.
pub(in crate::app) struct TurnPicture {
    game: u64,
    turn: u32,
    moves: usize,
    /// `None` once it is saved.
    unsaved: Option<Arc<Picture>>,
}

impl App {
    /// Called after each change to the game.
    pub(in crate::app) fn note_turn_picture(&mut self) {
        let Some(session) = self.kept_session() else { return };
        let (game, now) = (session.game_number(), session.now());
        let under_way = now.movers().next().map(|_| now);
        let Some(latest) = under_way.or(session.history.game().finished().next_back()) else { return };
        let (turn, moves, is_over) = (latest.number(), latest.movers().count(), latest.unmoved().next().is_none());
        let held = self.turn_picture.as_ref().map(|held| (held.game, held.turn, held.moves));
        // A game that is opened between two turns has the earlier one's picture already.
        let was_played_here = under_way.is_some() || turn == 1 || held.is_some_and(|(same, ..)| same == game);
        if was_played_here && held != Some((game, turn, moves)) {
            if held.is_some_and(|(_, earlier, _)| earlier != turn) {
                self.save_turn_picture();
            }
            let unsaved = self.feed.picture().filter(|_| self.view().is_some()).cloned();
            self.turn_picture = Some(TurnPicture { game, turn, moves, unsaved });
        }
        if is_over {
            self.save_turn_picture();
        }
    }

    fn save_turn_picture(&mut self) {
        let game = self.kept_session().map(|session| session.game_number());
        if let Some(held) = self.turn_picture.as_mut().filter(|held| Some(held.game) == game)
            && let Some(picture) = held.unsaved.take()
        {
            self.saver.save_turn_picture(held.turn, picture);
        }
    }

    pub(super) fn export_report(&mut self, path: PathBuf) {
        self.save_turn_picture();
        let Some(session) = &self.session else { return };
        let (history, notation, kept) =
            (session.history.clone(), self.preferences.wording().notation(session), self.kept);
        let title = session.title.clone();
        self.saver.export_with_pictures(path, move |pictures| {
            // The saver's pictures are those of the last game that was kept.
            let pictures = if kept { pictures } else { &TurnPictures::new() };
            export::battle_page(&Battle::of(history.game(), &notation.mat, Some(&title)), &notation, pictures)
                .into_bytes()
        });
    }

    pub(super) fn export_battle_picture(&mut self, path: PathBuf) {
        let Some(session) = &self.session else { return };
        let (history, mat, title) = (session.history.clone(), session.mat, session.title.clone());
        self.saver.export(path, move || {
            Ok(encode_png(&export::battle_picture(&Battle::of(history.game(), &mat, Some(&title))))?)
        });
    }
}
