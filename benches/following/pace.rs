//! Times the engine's steps while ever larger fleets play under a live camera, on tables that grow with them.

use std::time::Instant;

use driftwink::unstable::colour::{Colour, ColourOdds};
use driftwink::unstable::engine::{Engine, Event, SightingKind};
use driftwink::unstable::geometry::{Grid, Hex, HexVector, MM_PER_INCH, Mat, TablePoint, TableSize, TableVector};
use driftwink::unstable::rules::{History, NewShip, Profile, Scenario, State};
use driftwink::unstable::sighting::{Ground, SeenCounter, SeenStand, Sighting};

use crate::pieces::memory::Memory;
use crate::pieces::plastic;

/// Ships start this far apart, which is as close as in a club game's melee.
const APART_MM: f64 = 130.0;
const TURNS: usize = 2;

struct Battle {
    mat: Mat,
    /// Each ship's colour, hex and velocity.
    ships: Vec<(Colour, Hex, HexVector)>,
    memory: Memory,
    time_secs: f64,
}

impl Battle {
    fn new(count: usize, max_thrust: u32) -> (Self, Engine) {
        let columns = (count as f64).sqrt().ceil() as usize;
        let size = TableSize::new(columns as f64 * APART_MM + 600.0, columns as f64 * APART_MM + 300.0);
        let mat = Mat { size, grid: Grid::centred(size, MM_PER_INCH, false) };
        let ship = |index: usize| {
            let lattice = TableVector::new((index % columns) as f64, (index / columns) as f64) * APART_MM;
            let hex = mat.grid.hex_at(TablePoint::new(150.0, 150.0) + lattice);
            ([Colour::Red, Colour::Blue][index % 2], hex, HexVector::new(2, 1))
        };
        let ships: Vec<_> = (0..count).map(ship).collect();
        let new_ship = |(index, &(colour, hex, velocity)): (usize, &(Colour, Hex, HexVector))| NewShip {
            profile: Profile { colour: Some(colour), max_thrust, ..Profile::new(format!("S{index}"), colour.name()) },
            state: State::new(hex.into(), velocity.into()),
        };
        let scenario = Scenario { ships: ships.iter().enumerate().map(new_ship).collect(), ..Scenario::default() };
        let engine = Engine::new(History::new(scenario).expect("a legal scenario"), mat, 0);
        (Self { mat, ships, memory: Memory::default(), time_secs: 0.0 }, engine)
    }

    fn sighting(&mut self, hand: Option<TablePoint>) -> Event {
        self.time_secs += 0.25;
        let mut sighting = Sighting::empty(self.mat.size, self.time_secs);
        for &(colour, hex, velocity) in &self.ships {
            let [stand, marker] = [hex, hex + velocity].map(|hex| self.mat.grid.centre_of(hex));
            let (rgb, colour) = (plastic(colour), ColourOdds::certain(colour));
            sighting.stands.push(SeenStand { at: stand, sigma_mm: 2.5, base_mm: 30.0, confidence: 0.95, hull: None });
            sighting.counters.push(SeenCounter { at: marker, sigma_mm: 1.0, colour, rgb, confidence: 0.98 });
        }
        let under_the_arm =
            |at: TablePoint| hand.is_some_and(|hand| (at.x - hand.x).abs() < 80.0 && at.y < hand.y + 80.0);
        for (_, ground) in sighting.ground.cells_mut().filter(|(at, _)| under_the_arm(*at)) {
            *ground = Ground::Moving;
        }
        let stands = sighting.stands.iter().map(|stand| (stand.at, 15.0));
        let things = stands.chain(sighting.counters.iter().map(|counter| (counter.at, 11.0)));
        sighting.changes = self.memory.compare(things, &sighting.ground);
        Event::Sighting { sighting: Box::new(sighting), kind: SightingKind::Live }
    }
}

/// The milliseconds that each sighting's step took, shortest first, and how many moves were read right.
fn time_steps(count: usize, max_thrust: u32) -> (Vec<f64>, usize) {
    let (mut battle, mut engine) = Battle::new(count, max_thrust);
    let (mut times, mut right) = (Vec::new(), 0);
    engine.step(battle.sighting(None));
    for index in (0..TURNS).flat_map(|_| 0..count) {
        let (_, hex, velocity) = &mut battle.ships[index];
        *hex = *hex + *velocity;
        let to = *hex;
        let hand = battle.mat.grid.centre_of(to);
        for hand in [Some(hand), None, None, None] {
            let event = battle.sighting(hand);
            let began = Instant::now();
            engine.step(event);
            times.push(began.elapsed().as_secs_f64() * 1000.0);
        }
        right += usize::from(engine.game().now().ships().nth(index).is_some_and(|ship| ship.hex() == to));
    }
    times.sort_by(f64::total_cmp);
    (times, right)
}

/// `only` is a number of ships and their thrust, or empty for the usual rows.
pub fn print(only: &[u64]) {
    println!("ships thrust  moves  read right  median ms  99th in 100  µs a ship at the median");
    let rows = match *only {
        [count, max_thrust] => vec![(count as usize, max_thrust as u32)],
        _ => vec![(24, 3), (60, 3), (120, 3), (240, 3), (24, 100), (240, 100)],
    };
    for (count, max_thrust) in rows {
        let (times, right) = time_steps(count, max_thrust);
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        let (moves, each) = (TURNS * count, 1000.0 * median / count as f64);
        println!("{count:5} {max_thrust:6} {moves:6} {right:11} {median:10.2} {slow:12.2} {each:24.1}");
    }
}
