//! Seeded games at the level of sightings: simulated players move pieces, and the engine watches as it does live.

mod moves;
mod referee;
pub mod table;

use driftwink::unstable::colour::Colour;
use driftwink::unstable::engine::{Engine, Event, Following, GameIntent, Request, SightingKind};
use driftwink::unstable::geometry::{Grid, MM_PER_INCH, Mat, Position, TablePoint, TableVector};
use driftwink::unstable::rules::{Command, Game, History, HouseRules, Markers, NewShip, Profile, Scenario, State};
use driftwink::unstable::sighting::{Changes, Footing, Ground, Sighting};
use fastrand::Rng;
use table::{Pieces, SIZE, Table, Thing, anywhere_within, scatter};

pub const SHIPS: usize = 24;
/// The standard deviation, along each axis, of a piece laid at a target.
const PLACING_MM: f64 = 3.0;
/// A pause of the players' lasts this many frames of the camera's.
const FRAMES_A_PAUSE: usize = 6;
const FRAME_SECS: f64 = 0.1;
/// A still table is read again this often.
const REREAD_SECS: f64 = 10.0;
const DROPOUTS: f64 = 0.02;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Whether the app leads, on hexes. Otherwise the tape does.
    pub grid: bool,
    pub markers: Markers,
    /// 1 for the stated noise, and 2 for double.
    pub noise: f64,
    /// Whether a third of the counters behind hulls are missed for as long as they lie there.
    pub blind_spots: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub moves: usize,
    /// Moves that were wrong when their turn ended, with nothing asked about them.
    pub silent_errors: usize,
    /// Questions, warnings, and moves that had to be entered by hand.
    pub interruptions: usize,
    /// Moves that were announced wrongly, and that the follower then put right by itself.
    pub self_corrected: usize,
    /// How far each piece lay from where the game had it when a turn ended.
    pub gaps_mm: Vec<f64>,
    /// What went wrong, for whoever has to find out why.
    pub notes: Vec<String>,
}

impl Tally {
    pub fn add(mut self, other: Self) -> Self {
        self.moves += other.moves;
        self.silent_errors += other.silent_errors;
        self.interruptions += other.interruptions;
        self.self_corrected += other.self_corrected;
        self.gaps_mm.extend(other.gaps_mm);
        self.notes.extend(other.notes);
        self
    }

    /// The mean distance between table and game.
    pub fn apart_mm(&self) -> f64 {
        self.gaps_mm.iter().sum::<f64>() / self.gaps_mm.len() as f64
    }
}

/// What the players hold to be true of one ship.
#[derive(Clone, Debug, Default)]
struct Truth {
    start: State,
    /// Where its move ended, once made. A ship put down between hexes may fairly be given any of several.
    fair: Vec<Position>,
    asked_about: bool,
    misread: bool,
    heeds_the_ring: bool,
}

struct Evening {
    seed: u64,
    style: Style,
    random: Rng,
    grid: Grid,
    table: Table,
    truths: Vec<Truth>,
    /// The turn that the players are in.
    turn: u32,
    engine: Engine,
    /// The last sighting that was given to it.
    told: Option<Sighting>,
    tally: Tally,
}

/// Plays one game.
pub fn play(style: Style, seed: u64, turns: u32) -> Tally {
    let mut evening = Evening::deploy(style, seed);
    evening.watch(3);
    for _ in 0..turns {
        let mut order: Vec<usize> = (0..SHIPS).collect();
        evening.random.shuffle(&mut order);
        for ship in order {
            evening.disturb();
            evening.play_move(ship);
        }
        evening.watch(5);
        evening.follow_the_rings();
        evening.finish_turn();
    }
    evening.tally
}

fn engine_for(scenario: Scenario, grid: Grid) -> Engine {
    Engine::new(History::new(scenario).expect("a legal scenario"), Mat { size: SIZE, grid }, 0)
}

impl Evening {
    fn deploy(style: Style, seed: u64) -> Self {
        let (mut random, grid) = (Rng::with_seed(seed), Grid::centred(SIZE, MM_PER_INCH, false));
        let rules = HouseRules { grid: style.grid, markers: style.markers, ..HouseRules::default() };
        let (mut scenario, mut table) =
            (Scenario { rules, ..Scenario::default() }, Table::new(style.noise, style.blind_spots));
        while scenario.ships.len() < SHIPS {
            let index = scenario.ships.len();
            let (side, colour, way) = [("red", Colour::Red, 1.0), ("blue", Colour::Blue, -1.0)][index % 2];
            let at = SIZE.centre() + TableVector::new(-330.0 * way, 0.0) + anywhere_within(&mut random, 300.0);
            let marker = at + TableVector::new(90.0 * way, 0.0) + anywhere_within(&mut random, 50.0);
            if !table.has_room(at, SHIPS) {
                continue;
            }
            let [start, drift] = [at, marker].map(|point| rules.settle(grid.position_at(point)));
            let profile = Profile { colour: Some(colour), ..Profile::new(format!("{side}{index}"), side) };
            scenario.ships.push(NewShip { profile, state: State::new(start, drift - start) });
            let (counters, clear_stand) = (style.markers == Markers::Physical, random.bool());
            let [stand, foot, marker] = [at, at, marker].map(|at| Some(Thing::new(&mut random, at)));
            let (foot, marker) = (foot.filter(|_| counters || clear_stand), marker.filter(|_| counters));
            table.ships.push(Pieces {
                colour,
                clear_stand,
                large_hull: index % 12 < 2,
                stand,
                foot,
                marker,
                spare: Vec::new(),
            });
        }
        let rocks = (0..8).map(|_| grid.hex_at(SIZE.centre() + anywhere_within(&mut random, 500.0)));
        rocks.for_each(|hex| scenario.terrain.paint(hex, Some(driftwink::unstable::rules::Feature::Rock)));
        let truth = |ship: &NewShip| Truth { start: ship.state, ..Truth::default() };
        let truths = scenario.ships.iter().map(truth).collect();
        let engine = engine_for(scenario, grid);
        Self { seed, style, random, grid, table, truths, turn: 1, engine, told: None, tally: Tally::default() }
    }

    fn game(&self) -> &Game {
        self.engine.game()
    }

    /// What the players see on screen.
    fn screen(&self) -> &Following {
        self.engine.snapshot().following.as_ref().expect("a table in view")
    }

    fn ask(&mut self, intent: GameIntent) {
        self.step(Event::Request(Request { revision: self.engine.snapshot().revision, intent }));
    }

    fn by_hand(&mut self, command: Command) {
        self.ask(GameIntent::Commands(vec![command]));
    }

    fn chance(&mut self, share: f64) -> bool {
        self.random.f64() < share
    }

    /// A piece put down with an error of `share` of the placing error.
    fn put(&mut self, at: TablePoint, share: f64) -> Thing {
        let at = at + scatter(&mut self.random, PLACING_MM * self.style.noise * share);
        Thing::new(&mut self.random, at)
    }

    /// The players leave the table alone for so many pauses.
    fn watch(&mut self, pauses: usize) {
        for _ in 0..pauses {
            self.look(DROPOUTS * self.style.noise, Footing::Steady);
        }
    }

    fn look(&mut self, dropouts: f64, footing: Footing) {
        self.glance(dropouts, footing);
        self.answer_questions();
    }

    /// One pause, with no question answered. As with a live camera, the table is read only once it has changed, and
    /// otherwise time just passes.
    fn glance(&mut self, dropouts: f64, footing: Footing) {
        let sighting = self.table.look(&mut self.random, dropouts, footing);
        let is_old = |told: &Sighting| {
            sighting.time_secs - told.time_secs >= REREAD_SECS
                || told.ground.share(Ground::Hidden) != sighting.ground.share(Ground::Hidden)
        };
        let is_same = footing == Footing::Steady && sighting.changes == Changes::Cells(Vec::new());
        if !is_same || self.told.as_ref().is_none_or(is_old) {
            self.told = Some(sighting.clone());
            self.step(Event::Sighting { sighting: Box::new(sighting), kind: SightingKind::Live });
        }
        for _ in 0..FRAMES_A_PAUSE {
            self.table.time_secs += FRAME_SECS;
            self.step(Event::Tick(self.table.time_secs));
        }
        if !self.screen().is_playing() {
            self.tally.interruptions += 1;
            self.ask(GameIntent::PlayOn(Vec::new()));
        }
    }

    /// What happens at a table besides moves.
    fn disturb(&mut self) {
        let ship = self.random.usize(..SHIPS);
        let Some(stand) = self.table.ships[ship].stand else { return };
        match self.random.u32(..100) {
            0..3 => {
                let by = TableVector::new(3.0 + 5.0 * self.random.f64(), 0.0).turned(7.0 * self.random.f64());
                self.table.ships[ship].stand = Some(Thing::new(&mut self.random, stand.at + by));
            }
            3..8 => self.table.dice = (0..3).map(|_| stand.at + anywhere_within(&mut self.random, 150.0)).collect(),
            8..16 => self.table.dice.clear(),
            16..30 => {
                self.table.hand = Some(stand.at + anywhere_within(&mut self.random, 100.0));
                self.watch(2);
                self.table.hand = None;
            }
            30 => [Footing::Lost, Footing::Realigned].into_iter().for_each(|footing| self.look(DROPOUTS, footing)),
            // The light changes, and the camera takes a moment to follow.
            31 => self.look(0.3, Footing::Steady),
            32..34 => drop(self.table.litter.pop()),
            _ => {}
        }
    }
}
