//! Seeded evenings at the level of sightings: simulated players move pieces, and the engine watches as it does live.
//!
//! The manual's table of results belongs to this simulation as it is, so a change here means measuring both the last
//! release and the present follower again.

mod camera;
mod mishaps;
mod moves;
mod referee;
mod table;

use camera::Camera;
use driftwink::unstable::colour::Colour;
use driftwink::unstable::engine::{Engine, Event, Following, GameIntent, Request, SightingKind};
use driftwink::unstable::geometry::{Grid, HexVector, MM_PER_INCH, Mat, Position, TablePoint, TableVector};
use driftwink::unstable::rules::{
    Command, Feature, Game, History, HouseRules, Markers, NewShip, Profile, Scenario, State,
};
use driftwink::unstable::sighting::{Changes, Footing, Ground, Sighting};
use fastrand::Rng;
use table::{Class, Pieces, SIZE, Table, Thing, anywhere_within, scatter};

pub const SHIPS: usize = 24;
/// Each side's first ships fly base to base, in two formations of this many.
const FORMATION: usize = 3;
const IN_FORMATIONS: usize = 4 * FORMATION;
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
    /// Moves that were wrong when their turn ended, and neither marked unsure nor asked about.
    pub silent_errors: usize,
    /// Questions, warnings, and moves that had to be entered by hand.
    pub interruptions: usize,
    /// Moves that were still marked unsure when their turn ended.
    pub unsure: usize,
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
        self.unsure += other.unsure;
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

/// What the players hold to be true of one ship in one turn.
#[derive(Clone, Debug, Default)]
struct Truth {
    start: State,
    /// Where its move ended, once made. A ship put down between hexes may fairly be given any of several.
    fair: Vec<Position>,
    /// Whether it was destroyed before this turn.
    lost: bool,
    asked_about: bool,
    misread: bool,
    heeds_the_ring: bool,
}

/// Makes the engine that is to follow a game.
pub type NewEngine<'a> = &'a dyn Fn(History, Mat) -> Engine;

struct Evening<'a> {
    seed: u64,
    style: Style,
    random: Rng,
    grid: Grid,
    table: Table,
    camera: Camera,
    time_secs: f64,
    /// How many more moves will be made before the camera comes back. It is 0 while the camera works.
    outage_moves: usize,
    /// Of the turn that the players are in.
    truths: Vec<Truth>,
    /// Of each turn before that.
    past: Vec<Vec<Truth>>,
    /// How many of those the referee has been through. It waits for the camera.
    judged: usize,
    engine: Engine,
    new_engine: NewEngine<'a>,
    /// The last sighting that was given to it.
    told: Option<Sighting>,
    tally: Tally,
}

/// Plays one game.
pub fn play(style: Style, seed: u64, turns: u32, new_engine: NewEngine) -> Tally {
    let mut evening = Evening::deploy(style, seed, new_engine);
    evening.watch(3);
    for turn in 1..=turns {
        let formations = (0..IN_FORMATIONS).step_by(FORMATION).map(|first| first..first + FORMATION);
        let mut groups: Vec<_> = formations.chain((IN_FORMATIONS..SHIPS).map(|ship| ship..ship + 1)).collect();
        evening.random.shuffle(&mut groups);
        for group in groups {
            evening.play_group(group.filter(|ship| !evening.truths[*ship].lost).collect());
        }
        if turn == turns || !evening.has_counters() {
            evening.end_the_outage();
        }
        evening.watch(5);
        evening.follow_the_rings();
        evening.finish_turn();
    }
    evening.tally
}

/// Formations come first, and the sides take turns.
fn deploy_ship(
    random: &mut Rng,
    table: &Table,
    grid: Grid,
    leader: Option<&NewShip>,
) -> (Class, Colour, [TablePoint; 2]) {
    let index = table.ships.len();
    let group = if index < IN_FORMATIONS { index / FORMATION } else { index };
    let (colour, way) = [(Colour::Red, 1.0), (Colour::Blue, -1.0)][group % 2];
    let class = match index {
        ..IN_FORMATIONS => Class::Escort,
        _ if index < IN_FORMATIONS + 4 => Class::Capital,
        _ => Class::Cruiser,
    };
    if let Some(leader) = leader {
        let by = [HexVector::new(-1, 1), HexVector::new(0, 1)][index % FORMATION - 1].into();
        return (class, colour, [leader.state.at, leader.state.marker()].map(|place| grid.point_of(place + by)));
    }
    loop {
        let at = SIZE.centre() + TableVector::new(-330.0 * way, 0.0) + anywhere_within(random, 300.0);
        let marker = at + TableVector::new(90.0 * way, 0.0) + anywhere_within(random, 50.0);
        let leads = index < IN_FORMATIONS;
        if table.stands().all(|(_, stand)| stand.at.distance(at) > if leads { 90.0 } else { 32.0 }) {
            return (class, colour, [at, marker].map(|at| if leads { grid.centre_of(grid.hex_at(at)) } else { at }));
        }
    }
}

impl<'a> Evening<'a> {
    fn deploy(style: Style, seed: u64, new_engine: NewEngine<'a>) -> Self {
        let (mut random, grid) = (Rng::with_seed(seed), Grid::centred(SIZE, MM_PER_INCH, false));
        let rules = HouseRules { grid: style.grid, markers: style.markers, ..HouseRules::default() };
        let mut scenario = Scenario { rules, ..Scenario::default() };
        let mut table = Table { blind_spots: style.blind_spots, ..Table::default() };
        for index in 0..SHIPS {
            let follows = index < IN_FORMATIONS && index % FORMATION > 0;
            let leader = follows.then(|| &scenario.ships[index - index % FORMATION]);
            let (class, colour, [at, marker]) = deploy_ship(&mut random, &table, grid, leader);
            let [start, drift] = [at, marker].map(|point| rules.settle(grid.position_at(point)));
            let side = colour.name();
            let profile = Profile { colour: Some(colour), ..Profile::new(format!("{side}{index}"), side) };
            scenario.ships.push(NewShip { profile, state: State::new(start, drift - start) });
            let (counters, clear_stand) = (style.markers == Markers::Physical, random.bool());
            let [stand, foot, marker] = [at, at, marker].map(|at| Some(Thing::new(&mut random, at)));
            let (foot, marker) =
                (if counters || clear_stand { foot } else { None }, if counters { marker } else { None });
            table.ships.push(Pieces { colour, class, clear_stand, stand, foot, marker, spare: Vec::new() });
        }
        for _ in 0..8 {
            scenario
                .terrain
                .paint(grid.hex_at(SIZE.centre() + anywhere_within(&mut random, 500.0)), Some(Feature::Rock));
        }
        let truths = scenario.ships.iter().map(|ship| Truth { start: ship.state, ..Truth::default() }).collect();
        Self {
            seed,
            style,
            camera: Camera::new(&mut random, style.noise),
            random,
            grid,
            table,
            time_secs: 0.0,
            outage_moves: 0,
            truths,
            past: Vec::new(),
            judged: 0,
            engine: new_engine(History::new(scenario).expect("a legal scenario"), Mat { size: SIZE, grid }),
            new_engine,
            told: None,
            tally: Tally::default(),
        }
    }

    fn game(&self) -> &Game {
        self.engine.game()
    }

    /// The turn that the players are in.
    fn turn(&self) -> u32 {
        self.past.len() as u32 + 1
    }

    fn has_counters(&self) -> bool {
        self.style.markers == Markers::Physical
    }

    /// What the players see on screen.
    fn screen(&self) -> &Following {
        self.engine.snapshot().following.as_ref().expect("a table in view")
    }

    fn ask(&mut self, intent: GameIntent) {
        self.step(Event::Request(Request::new(self.engine.snapshot().revision, intent)));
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
        if self.outage_moves > 0 {
            self.time_secs += FRAMES_A_PAUSE as f64 * FRAME_SECS;
            return;
        }
        self.glance(dropouts, footing);
        self.answer_questions();
    }

    /// One pause, with no question answered. As with a live camera, the table is read only once it has changed, and
    /// otherwise time just passes.
    fn glance(&mut self, dropouts: f64, footing: Footing) {
        let sighting = self.camera.look(&self.table, &mut self.random, dropouts, footing, self.time_secs);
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
            self.time_secs += FRAME_SECS;
            self.step(Event::Tick(self.time_secs));
        }
        if !self.screen().is_playing() {
            self.tally.interruptions += 1;
            self.note("the table had to be checked".to_owned());
            self.ask(GameIntent::PlayOn(Vec::new()));
        }
    }
}
