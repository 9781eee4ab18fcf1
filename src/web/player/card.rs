//! All about one ship: its fights, its shots, its figures, and what its player can do with it.

use serde::Serialize;

use super::offers::{Button, Offers};
use super::screen::{Gesture, Piece, Screen, ScreenIntent};
use crate::formats::TableNotation;
use crate::overlay::{Ink, Liveries, Palette, Rgba, shot_ink, shot_verdict};
use crate::rules::{Command, Length, Markers, Notation, Ship, Shot, SightStatus, Turn};
use crate::view::{Wording, tape_instruction};
use crate::web::message::{Remark, Tone};

#[derive(Serialize)]
pub(super) struct Card {
    name: String,
    colour: Rgba,
    speed: String,
    warnings: Vec<Remark>,
    shots: Vec<ShotRow>,
    facts: Vec<(&'static str, String)>,
    /// In rows.
    buttons: Vec<Vec<Button>>,
}

#[derive(Serialize)]
struct ShotRow {
    target: String,
    figures: String,
    verdict: &'static str,
    tone: Tone,
    /// What is in the way, if anything.
    why: Option<String>,
}

pub(super) fn card(screen: &Screen, ship: &Ship, wording: Wording, palette: Palette, offers: &mut Offers) -> Card {
    let (turn, notation) = (screen.session.now(), wording.notation(&screen.session));
    let assaults = turn.engagements().into_iter().filter(|engagement| engagement.ships.contains(&ship.id));
    let assaults =
        assaults.map(|met| Remark::new(Ink::Warning, format!("Assault: {}", turn.tell_of_engagement(&met, &notation))));
    let strikes = turn.strikes().into_iter().filter(|strike| [strike.missile, strike.target].contains(&ship.id));
    let strikes = strikes.map(|strike| Remark::new(Ink::Danger, turn.tell_of_strike(&strike, &notation)));
    // The rules leave out the shots that a house rule hides.
    let mut shots = turn.shots_from(ship);
    shots.sort_by_key(|shot| shot.distance);
    let takes_orders = screen.owns(ship) && screen.gesture == Gesture::None;
    Card {
        name: ship.name().to_owned(),
        colour: colour_of(turn, ship, palette),
        speed: speed_of(screen, ship, wording),
        warnings: assaults.chain(strikes).collect(),
        shots: shots.iter().map(|shot| shot_row(turn, shot, &notation)).collect(),
        facts: facts(screen, ship, wording),
        buttons: if takes_orders { orders(turn, ship, offers) } else { Vec::new() },
    }
}

pub(super) fn colour_of(turn: &Turn, ship: &Ship, palette: Palette) -> Rgba {
    palette.rgba(Liveries::new(turn).of(ship).ink, 1.0)
}

pub(super) fn speed_of(screen: &Screen, ship: &Ship, wording: Wording) -> String {
    let turn = screen.session.now();
    let taped = wording.units.show(screen.session.mat.grid.vector_of(ship.state().velocity).length());
    if turn.rules().grid { format!("speed {} ({taped})", turn.speed(ship)) } else { format!("speed {taped}") }
}

fn shot_row(turn: &Turn, shot: &Shot, notation: &TableNotation) -> ShotRow {
    let is_plain = shot.sight.status == SightStatus::Clear && shot.sight.cover.is_empty();
    ShotRow {
        target: turn.name_of(shot.to).to_owned(),
        figures: format!(
            "range {}, rel. speed {}",
            notation.length(shot.distance),
            notation.length(shot.relative_speed)
        ),
        verdict: shot_verdict(shot),
        tone: shot_ink(shot).into(),
        why: (!is_plain).then(|| turn.tell_of_sight(&shot.sight, shot.distance, notation)),
    }
}

fn facts(screen: &Screen, ship: &Ship, wording: Wording) -> Vec<(&'static str, String)> {
    let (notation, record) = (wording.notation(&screen.session), &ship.record);
    let needs_tape = ship.has_moved() && notation.rules.markers_of(ship.profile.kind) == Markers::Physical;
    let of_boxes = ship.profile.hit_boxes.map(|boxes| format!(" of {boxes}"));
    let facts = [
        (record.damage > 0 || of_boxes.is_some())
            .then(|| ("Damage", format!("{}{}", record.damage, of_boxes.unwrap_or_default()))),
        (record.has_fired && !screen.owns(ship)).then(|| ("Fired", "this turn".to_owned())),
        (!record.note.is_empty()).then(|| ("Note", record.note.to_string())),
        Some(("At", notation.place(ship.at()))),
        Some(("Marker", notation.place(ship.marker()))),
        needs_tape.then(|| ("Tape", tape_instruction(ship, &notation))),
        Some(("Thrust", format!("up to {}", notation.length(Length::of_hexes(ship.profile.max_thrust))))),
        ship.state().fuel.map(|fuel| ("Fuel", fuel.to_string())),
    ];
    facts.into_iter().flatten().collect()
}

fn orders(turn: &Turn, own: &Ship, offers: &mut Offers) -> Vec<Vec<Button>> {
    let (ship, record) = (own.id, &own.record);
    let hidden = turn.targets(own).filter(|target| turn.rules().hidden_shots && !turn.is_declared(ship, target.id));
    let declare = |target: &Ship| {
        offers.button(format!("Declare a shot at {}", target.name()), Command::Declare { from: ship, to: target.id })
    };
    let declarations = hidden.map(declare).collect();
    let corrections = [
        own.has_moved().then(|| offers.button("Take back", Command::TakeBack { ship })),
        Some(offers.button("Correct ship", ScreenIntent::Correct(ship, Piece::Ship))),
        Some(offers.button("Correct marker", ScreenIntent::Correct(ship, Piece::Marker))),
    ];
    let fighting = [
        Some(offers.tick_box("Has fired", record.has_fired, Command::SetFired { ship, fired: !record.has_fired })),
        record.damage.checked_sub(1).map(|damage| offers.button("Damage −1", Command::SetDamage { ship, damage })),
        record.damage.checked_add(1).map(|damage| offers.button("Damage +1", Command::SetDamage { ship, damage })),
    ];
    vec![declarations, corrections.into_iter().flatten().collect(), fighting.into_iter().flatten().collect()]
}
