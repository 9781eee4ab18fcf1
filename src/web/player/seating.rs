//! Which side a phone plays. Where orders are secret that is the one which it holds, whatever it asks for.

use serde::Serialize;

use crate::engine::{GameIntent, Holder, Request, Snapshot};
use crate::rules::MoveOrder;

/// What a page has said of itself.
#[derive(Clone, PartialEq)]
pub(super) struct SeatWanted {
    /// `None` only watches.
    pub side: Option<String>,
    pub phone: Holder,
}

/// Why a phone does not play the side that it has asked for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SeatRefusal {
    why: String,
    /// Whether the player must choose again. If not, the phone keeps the side that it holds.
    must_choose: bool,
}

impl SeatWanted {
    pub fn side_in(&self, game: &Snapshot) -> Option<String> {
        if is_secret(game) { self.held_in(game).map(str::to_owned) } else { self.side.clone() }
    }

    /// What the engine is to be asked, if the side is there for this phone to take.
    pub fn claim(&self, game: &Snapshot) -> Option<Request> {
        let side = self.side.as_deref()?;
        let is_free = game.sides.holder_of(side).is_none() && !game.sides.was_released(self.phone);
        (is_secret(game) && is_free && self.held_in(game).is_none()).then(|| Request {
            revision: game.revision,
            intent: GameIntent::Hold(self.phone),
            by: self.side.clone(),
        })
    }

    pub fn refusal(&self, game: &Snapshot) -> Option<SeatRefusal> {
        let why = match (self.side_in(game), &self.side) {
            (side, wanted) if side == *wanted || self.claim(game).is_some() => return None,
            (Some(held), _) => {
                let why = format!("Orders are secret, so this phone keeps {held} until the computer releases it.");
                return Some(SeatRefusal { why, must_choose: false });
            }
            _ if game.sides.was_released(self.phone) => "The computer has released this phone’s side.".to_owned(),
            (None, wanted) => {
                format!("Another screen holds {}. The computer can release it.", wanted.as_deref().unwrap_or_default())
            }
        };
        Some(SeatRefusal { why, must_choose: true })
    }

    fn held_in<'a>(&self, game: &'a Snapshot) -> Option<&'a str> {
        game.sides.side_held_by(self.phone).filter(|side| game.history.game().now().sides().contains(side))
    }
}

fn is_secret(game: &Snapshot) -> bool {
    game.history.game().now().rules().order == MoveOrder::Secret
}
