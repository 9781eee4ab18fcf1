//! The floating map: choosing how far to shift the whole battle.

use crate::app::Prompt;
use crate::engine::{PlayIntent, centring_shift};
use crate::geometry::HexVector;
use crate::overlay::{self, Overlay};
use crate::rules::State;
use crate::ui::Requests;
use crate::ui::requests::{Mouse, Play, Tool};
use crate::view::shift_in_words;

#[derive(Default)]
pub struct Shifter {
    dragged: Option<HexVector>,
}

impl Tool for Shifter {
    fn prompt(&self, play: Play) -> Prompt {
        let (session, words) = (play.session, |by| shift_in_words(by, &play.notation()));
        let prompt = Prompt::new("Drag the battle to where it should be");
        match (self.dragged, centring_shift(session.now(), &session.mat)) {
            (Some(by), _) => prompt.detail(words(by)),
            (None, Some(by)) => {
                prompt.detail(format!("Or centre it: {}.", words(by))).answer("Centre it", PlayIntent::Shift(by))
            }
            (None, None) => prompt.detail("It is in the middle of the mat now."),
        }
    }

    fn point(&mut self, Play { session, .. }: Play, mouse: &Mouse, overlay: &mut Overlay, out: &mut Requests) {
        let (turn, mat) = (session.now(), &session.mat);
        if session.relaying().is_some() {
            return out.put_tool_down();
        }
        let dragged = mouse.drag.map(|drag| mat.grid.offset_of(drag.to - drag.from).hexes());
        self.dragged = dragged.filter(|by| *by != HexVector::ZERO);
        let Some(by) = self.dragged.or_else(|| centring_shift(turn, mat)) else { return };
        let mut ghosts = Overlay::default();
        for ship in turn.ships() {
            overlay::ghost(&mut ghosts, turn, mat, ship, &State { at: ship.at() + by.into(), ..*ship.state() });
        }
        // At full strength they would pass for another fleet.
        ghosts.fade(0.4);
        overlay.append(ghosts);
        if self.dragged.is_some() && mouse.drag.is_some_and(|drag| drag.ended) {
            out.intent(PlayIntent::Shift(by));
        }
    }

    fn holds_drag(&self) -> bool {
        true
    }

    fn shows_shots(&self) -> bool {
        false
    }
}
