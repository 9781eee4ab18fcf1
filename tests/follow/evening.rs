//! One short evening under a live camera, with a formation, a casualty and a turn that the camera misses.

use std::fmt::Write;

use driftwink::unstable::colour::Colour;
use driftwink::unstable::engine::{CameraState, Effect, Engine, Event, SightingKind};
use driftwink::unstable::formats::read_scenario;
use driftwink::unstable::geometry::{Hex, HexVector, Mat};
use driftwink::unstable::rules::{Command, Game, Order, Ship, ShipId, Turn};
use driftwink::unstable::sighting::SeenHull;

use crate::pieces::{Pieces, SIZE, grid};

/// R1 and R2 fly base to base.
const SHIPS: &str = r#"{"ships": [
    {"name": "R1", "side": "red", "colour": "red", "at": [-16, -4], "velocity": [4, 0]},
    {"name": "R2", "side": "red", "colour": "red", "at": [-17, -2], "velocity": [4, 0]},
    {"name": "R3", "side": "red", "colour": "red", "at": [-22, 10], "velocity": [4, 0]},
    {"name": "B1", "side": "blue", "colour": "blue", "at": [20, -10], "velocity": [-4, 0]},
    {"name": "B2", "side": "blue", "colour": "blue", "at": [14, 3], "velocity": [-4, 0]},
    {"name": "B3", "side": "blue", "colour": "blue", "at": [10, 13], "velocity": [-4, 0]}]}"#;

/// The area and the paint of each side's three hulls.
const MODELS: [(f32, [u8; 3]); 3] = [(700.0, [90, 110, 190]), (3000.0, [200, 50, 40]), (1500.0, [170, 170, 170])];

/// The players keep the true game in their heads, and never touch the screen.
struct Evening {
    truth: Game,
    engine: Engine,
    pieces: Pieces,
    is_watched: bool,
    /// Every question and announcement, one to a line.
    heard: String,
}

impl Evening {
    fn begin() -> Self {
        let read = read_scenario(SHIPS.as_bytes(), Some(Mat { size: SIZE, grid: grid() })).unwrap();
        let (truth, engine) = (read.history.game().clone(), Engine::new(read.history, read.mat, 0));
        let mut evening = Self { truth, engine, pieces: Pieces::default(), is_watched: true, heard: String::new() };
        evening.wait(2);
        evening
    }

    fn wait(&mut self, secs: usize) {
        let ships = || self.truth.now().ships();
        self.pieces.stands = ships().map(|ship| grid().point_of(ship.at())).collect();
        let marker = |ship: &Ship| (ship.profile.colour.unwrap_or(Colour::Red), grid().point_of(ship.marker()));
        self.pieces.counters = ships().map(marker).collect();
        for _ in 0..secs * usize::from(self.is_watched) {
            let mut sighting = Box::new(self.pieces.sighting());
            for (stand, ship) in sighting.stands.iter_mut().zip(ships()) {
                let (area_mm2, rgb) = MODELS[ship.id.0 as usize % MODELS.len()];
                stand.hull = Some(SeenHull { over: stand.at, area_mm2, rgb });
            }
            for effect in self.engine.step(Event::Sighting { sighting, kind: SightingKind::Live }) {
                if let Effect::Asked(text) | Effect::Warned(text) = effect {
                    writeln!(self.heard, "Asked: {text}").unwrap();
                }
            }
            if let Some(announcement) = &self.engine.snapshot().announcement {
                writeln!(self.heard, "{}", announcement.text).unwrap();
            }
        }
    }

    fn id_of(&self, name: &str) -> ShipId {
        self.truth.now().ship_named(name).unwrap().id
    }

    fn fly(&mut self, thrusts: &[(&str, [i32; 2])]) {
        for &(name, [q, r]) in thrusts {
            let to = self.truth.now().ship_named(name).unwrap().marker().hex() + HexVector::new(q, r);
            self.truth.apply(&Command::Move { ship: self.id_of(name), order: Order::to(to) }).unwrap();
            self.wait(3);
        }
    }

    fn end_turn(&mut self) {
        self.truth.apply(&Command::EndTurn).unwrap();
    }
}

fn moves_in(turn: &Turn) -> Vec<(&str, Hex, Hex)> {
    let ships = turn.participants().iter().filter(|ship| ship.has_moved());
    ships.map(|ship| (ship.name(), ship.hex(), ship.marker().hex())).collect()
}

#[test]
fn an_evening_with_a_casualty_and_a_missed_turn_ends_as_it_was_played_with_no_question() {
    let mut evening = Evening::begin();
    evening.fly(&[("R1", [1, 0]), ("R2", [1, 0]), ("B1", [0, 1]), ("R3", [0, 0]), ("B2", [0, 0]), ("B3", [1, -1])]);
    evening.end_turn();
    evening.fly(&[("B2", [-1, 0]), ("R3", [2, -1]), ("B1", [0, 0]), ("R1", [0, 0]), ("R2", [0, 0]), ("B3", [0, 0])]);
    evening.truth.apply(&Command::Remove { ship: evening.id_of("B3") }).unwrap();
    evening.wait(12);
    assert!(evening.heard.contains("B3 was taken off the table"), "{}", evening.heard);
    evening.end_turn();

    evening.engine.step(Event::Camera(CameraState::Faulty));
    evening.is_watched = false;
    evening.fly(&[("R1", [0, 1]), ("R2", [0, 1]), ("B1", [-1, 2]), ("R3", [-1, 0]), ("B2", [0, -1])]);
    evening.end_turn();
    evening.fly(&[("B1", [0, 0]), ("B2", [1, 0]), ("R3", [0, 0]), ("R1", [-1, 0]), ("R2", [-1, 0])]);
    evening.end_turn();
    evening.is_watched = true;
    evening.wait(4);
    evening.fly(&[("R3", [0, -1]), ("R1", [0, 0]), ("R2", [0, 0]), ("B2", [0, 0]), ("B1", [1, 0])]);

    let (played, read) = (&evening.truth, evening.engine.game());
    assert_eq!(read.now().number(), 5, "{}", evening.heard);
    for number in 1..=5 {
        let [played, read] = [played, read].map(|game| game.turn(number).unwrap());
        assert_eq!(moves_in(read), moves_in(played), "turn {number}\n{}", evening.heard);
        // A formation that flew unseen may have changed places within itself.
        let unsure: Vec<&str> = read.ships().filter(|ship| ship.is_unsure()).map(Ship::name).collect();
        assert_eq!(unsure, if number < 3 { vec![] } else { vec!["R1", "R2"] }, "turn {number}");
        assert_eq!(read.assaults().len(), played.assaults().len());
    }
    assert!(!evening.heard.contains("Asked"), "{}", evening.heard);
}
