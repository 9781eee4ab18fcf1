//! All the words and buttons of a player's screen.

use serde::Serialize;

use super::card::{Card, card, colour_of, speed_of};
use super::offers::{Button, Offers};
use super::prompt::prompt;
use super::screen::{Screen, ScreenIntent};
use crate::engine::PlayIntent;
use crate::overlay::{Ink, Palette, Rgba};
use crate::rules::{Command, Fight, Ship};
use crate::view::Wording;
use crate::web::message::Remark;

#[derive(Serialize)]
pub(super) struct Panel {
    turn: u32,
    sides: Vec<Side>,
    /// What the camera is doing.
    camera: Option<Remark>,
    line: Remark,
    detail: String,
    answers: Vec<Button>,
    undo: Option<Button>,
    redo: Option<Button>,
    end_turn: Option<Button>,
    /// This turn's assaults and strikes, to tick off.
    fights: Vec<Button>,
    /// The player's own first.
    ships: Vec<ShipRow>,
    card: Option<Card>,
}

#[derive(Serialize)]
struct Side {
    name: String,
    colour: Rgba,
}

#[derive(Serialize)]
struct ShipRow {
    /// Its label is the ship's name.
    choose: Button,
    colour: Rgba,
    speed: String,
    state: Remark,
}

pub(super) fn panel(screen: &Screen, wording: Wording, palette: Palette) -> (Panel, Offers) {
    let (session, turn, mut offers) = (&screen.session, screen.session.now(), Offers::new(screen));
    let (prompt, fights) = (prompt(screen, wording), turn.fights());
    let side = |name: &str| {
        let ship = turn.participants().iter().find(|ship| ship.profile.side == name)?;
        Some(Side { name: name.to_owned(), colour: colour_of(turn, ship, palette) })
    };
    let mut ships: Vec<&Ship> = turn.ships().collect();
    ships.sort_by_key(|ship| (!screen.owns(ship), ship.profile.side.clone()));
    let row = |ship: &Ship| ShipRow {
        choose: offers.button(ship.name(), ScreenIntent::Choose(Some(ship.id))),
        colour: colour_of(turn, ship, palette),
        speed: speed_of(screen, ship, wording),
        state: state_of(ship, &fights),
    };
    let ships = ships.into_iter().map(row).collect();
    let tick_box = |fight: &Fight| {
        let intent = if screen.plays() {
            Command::TickOff { fight: fight.key, done: !fight.done }.into()
        } else {
            ScreenIntent::Choose(Some(fight.key.ships[0]))
        };
        offers.tick_box(turn.name_of_fight(fight), fight.done, intent)
    };
    let fights = fights.iter().map(tick_box).collect();
    let mut offer = |is_possible: bool, label, intent: PlayIntent| {
        (is_possible && screen.plays()).then(|| offers.button(label, intent))
    };
    // The prompt gives the shots of a move that is being tried, which the ship's present ones would contradict.
    let in_focus = screen.focus().filter(|_| screen.aim().is_none());
    let panel = Panel {
        undo: offer(session.history.cursor() > 0, "Undo", PlayIntent::Undo),
        redo: offer(session.history.cursor() < session.history.steps().len(), "Redo", PlayIntent::Redo),
        // While the session asks whether to end the turn, a second press would count as a yes.
        end_turn: offer(!session.is_asking(), "End turn", PlayIntent::EndTurn),
        turn: turn.number(),
        sides: turn.sides().into_iter().filter_map(side).collect(),
        camera: session.following().map(|following| Remark::new(following.state().0, following.state().1)),
        line: Remark::new(prompt.ink, prompt.line),
        detail: prompt.detail,
        answers: prompt.answers.into_iter().map(|answer| offers.button(answer.label, answer.intent)).collect(),
        fights,
        ships,
        card: in_focus.map(|ship| card(screen, ship, wording, palette, &mut offers)),
    };
    (panel, offers)
}

fn state_of(ship: &Ship, fights: &[Fight]) -> Remark {
    match ship.has_moved() {
        _ if fights.iter().any(|fight| !fight.done && fight.key.ships.contains(&ship.id)) => {
            Remark::new(Ink::Warning, "to fight")
        }
        true if ship.is_unsure() => Remark::new(Ink::Warning, "unsure"),
        true if ship.record.has_fired => Remark::new(Ink::Good, "fired"),
        true => Remark::new(Ink::Good, "moved"),
        false => Remark::new(Ink::Quiet, "to move"),
    }
}
