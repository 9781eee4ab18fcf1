//! Keeping the camera's picture of each turn, for the battle report.

use std::sync::Arc;

use crate::engine::Snapshot;
use crate::picture::Picture;
use crate::runtime::saver::Saver;
use crate::runtime::table_camera::TableCamera;

#[derive(Default)]
pub(super) struct TurnPictureKeeper {
    /// The revision that was looked at last.
    revision: u64,
    latest: Option<TurnPicture>,
}

/// The table as it was after the latest move. A turn ends only once the next has begun, too late for its picture.
struct TurnPicture {
    game: u64,
    turn: u32,
    moves: usize,
    /// `None` once it is saved.
    unsaved: Option<Arc<Picture>>,
}

impl TurnPictureKeeper {
    pub fn note(&mut self, snapshot: &Snapshot, camera: &TableCamera, saver: &mut Saver) {
        // The engine hears of a picture first, so the feed may still be showing the one before.
        if camera.feed.latest().zip(snapshot.read_secs).is_some_and(|(look, read_secs)| look.time_secs < read_secs) {
            return;
        }
        let is_as_opened = snapshot.revision.is_multiple_of(Snapshot::REVISIONS_A_GAME);
        if std::mem::replace(&mut self.revision, snapshot.revision) == snapshot.revision || is_as_opened {
            return;
        }
        let (game, now) = (snapshot.game_number(), snapshot.history.game().now());
        let under_way = now.movers().next().map(|_| now);
        let Some(played) = under_way.or(snapshot.history.game().finished().next_back()) else { return };
        let (turn, moves) = (played.number(), played.movers().count());
        let latest = self.latest.as_ref().map(|latest| (latest.game, latest.turn, latest.moves));
        // A game that is opened between two turns has the earlier one's picture already.
        let was_played_here = under_way.is_some() || turn == 1 || latest.is_some_and(|(same, ..)| same == game);
        if was_played_here && latest != Some((game, turn, moves)) {
            if latest.is_some_and(|(_, earlier, _)| earlier != turn) {
                self.save(game, saver);
            }
            let unsaved = camera.view().and(camera.feed.picture()).cloned();
            self.latest = Some(TurnPicture { game, turn, moves, unsaved });
        }
        if played.unmoved().next().is_none() {
            self.save(game, saver);
        }
    }

    /// Saves the latest picture, if it is of this game.
    pub fn save(&mut self, game: u64, saver: &mut Saver) {
        if let Some(latest) = self.latest.as_mut().filter(|latest| latest.game == game)
            && let Some(picture) = latest.unsaved.take()
        {
            saver.save_turn_picture(latest.turn, picture);
        }
    }
}
