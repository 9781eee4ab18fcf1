//! All the words and buttons of a screen at once, for one that is drawn far from the game.

use serde::Serialize;

use super::button::{Button, ScreenIntent};
use super::card::Card;
use super::fights::FightRow;
use super::notices::{Notice, Notices};
use super::record::RecordControls;
use super::roster::RosterRow;
use super::viewer::Viewer;
use super::wording::Remark;
use crate::engine::PlayIntent;
use crate::overlay::{Liveries, Livery};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Panel {
    turn: u32,
    /// Each side's name and livery.
    sides: Vec<(String, Livery)>,
    camera: Option<Remark>,
    line: Remark,
    detail: String,
    answers: Vec<Button>,
    undo: Button,
    redo: Button,
    end_turn: Button,
    /// Each notice, with the button that dismisses it.
    notices: Vec<(Notice, Button)>,
    fights: Vec<FightRow>,
    ships: Vec<RosterRow>,
    card: Option<Card>,
}

impl Viewer<'_> {
    pub fn panel(self, notices: &Notices) -> Panel {
        let (session, turn, prompt) = (self.session, self.session.shown(), self.prompt());
        let (history, liveries) = (&session.history, Liveries::new(turn));
        let side = |name: &str| {
            let ship = turn.participants().iter().find(|ship| ship.profile.side == name)?;
            Some((name.to_owned(), liveries.of(ship)))
        };
        let for_players = |label, intent: PlayIntent, is_possible: bool| {
            self.button(label, intent).enabled(is_possible && self.plays())
        };
        let dismissible =
            |notice: &Notice| (notice.clone(), self.button("Dismiss", ScreenIntent::Dismiss(notice.serial)));
        Panel {
            turn: turn.number(),
            sides: turn.sides().into_iter().filter_map(side).collect(),
            camera: self.camera(),
            line: Remark::new(prompt.ink, prompt.line),
            detail: prompt.detail,
            answers: prompt.answers.into_iter().map(|answer| self.button(answer.label, answer.intent)).collect(),
            undo: for_players("Undo", PlayIntent::Undo, history.cursor() > 0),
            redo: for_players("Redo", PlayIntent::Redo, history.cursor() < history.steps().len()),
            // While the session asks whether to end the turn, a second press would count as a yes.
            end_turn: for_players("End turn", PlayIntent::EndTurn, !session.is_asking()),
            notices: notices.shown().map(dismissible).collect(),
            fights: self.fights(),
            ships: self.roster(),
            // The prompt gives the shots of a move that is being tried, which the ship's present ones would contradict.
            card: if self.aim().is_some() { None } else { self.card() },
        }
    }
}

impl Panel {
    /// What the button with this key does, if it is on offer. Nothing else that a page sends can reach the game.
    pub fn intent_of(&self, key: &str) -> Option<&ScreenIntent> {
        // Every field is named, so that a new one cannot be added without a thought for its buttons.
        let Self {
            turn: _,
            sides: _,
            camera: _,
            line: _,
            detail: _,
            answers,
            undo,
            redo,
            end_turn,
            notices,
            fights,
            ships,
            card,
        } = self;
        let mut buttons: Vec<&Button> = answers.iter().chain([undo, redo, end_turn]).collect();
        buttons.extend(notices.iter().map(|(_, dismiss)| dismiss));
        buttons.extend(ships.iter().map(|row| &row.choose));
        for fight in fights {
            buttons.push(&fight.tick);
            buttons.extend(fight.ships.iter().flat_map(|ship| [&ship.damage.less, &ship.damage.more, &ship.destroy]));
        }
        if let Some(card) = card {
            buttons.extend(card.actions.iter().chain(&card.rare_actions).chain(&card.declarations));
            if let Some(RecordControls { damage, fired, note: _ }) = &card.record {
                buttons.extend([&damage.less, &damage.more, fired]);
            }
        }
        buttons.into_iter().find(|button| button.has_key(key))?.intent()
    }
}
