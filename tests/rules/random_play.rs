//! Seeded games in which anything may happen.

use driftwink::unstable::colour::Colour;
use driftwink::unstable::geometry::{Grid, Hex, HexNumbering, HexVector, Mat, Offset, Position, TablePoint, TableSize};
use driftwink::unstable::rules::{
    Command, Feature, FireArc, Game, History, HouseRules, Kind, Markers, MoveOrder, NewShip, Order, Path, Planet,
    Profile, Scenario, Ship, ShipId, State, Terrain, Weapon,
};
use fastrand::Rng;

/// Odd seeds play by tape, on a printed mat that lies askew.
pub fn random_game(seed: u64, gestures: usize) -> (History, Mat) {
    let mut dice = Dice(Rng::with_seed(seed));
    let grid = seed.is_multiple_of(2);
    let askew = Grid { origin: TablePoint::new(611.3, 449.9), hex_mm: 38.1, flat_top: true, turn_radians: 0.013 };
    let mat = if grid { Mat::default() } else { Mat { size: TableSize::new(1220.0, 915.0), grid: askew } };
    let ships = ["A", "B", "C", "D"].map(|name| dice.new_ship(name.into())).into();
    let mut history = History::new(Scenario { rules: dice.rules(grid), ships, terrain: Terrain::default() }).unwrap();
    for _ in 0..gestures {
        let command = dice.command(history.game());
        if dice.0.u8(..20) == 0 {
            history.undo();
        } else {
            // Refusals are part of the game.
            history.apply(&command).ok();
        }
    }
    (history, mat)
}

struct Dice(Rng);

impl Dice {
    fn vector(&mut self, most: i32) -> HexVector {
        HexVector::new(self.0.i32(-most..=most), self.0.i32(-most..=most))
    }

    fn hex(&mut self) -> Hex {
        Hex::default() + self.vector(7)
    }

    fn offset(&mut self, most: i64) -> Offset {
        let units = -most * Position::ONE..=most * Position::ONE;
        Offset { q: self.0.i64(units.clone()), r: self.0.i64(units) }
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.0.u8(..3) == 0).then(|| make(self))
    }

    /// From few enough that names are swapped and used again.
    fn name(&mut self) -> String {
        self.0.char('A'..='G').into()
    }

    fn profile(&mut self, name: String) -> Profile {
        let speed = self.0.u32(1..5);
        Profile {
            colour: self.maybe(|dice| dice.0.choice(Colour::ALL).unwrap()),
            max_thrust: self.0.u32(0..5),
            models: self.0.u32(1..3),
            kind: self.0.choice([Kind::Ship, Kind::Ship, Kind::Fighter { speed }, Kind::Missile { speed }]).unwrap(),
            weapon_range: self.maybe(|dice| dice.0.u32(..12)),
            hit_boxes: self.maybe(|dice| dice.0.u32(1..9)),
            base_mm: self.maybe(|dice| dice.0.u32(20..60)),
            weapons: Vec::from_iter(self.maybe(|dice| Weapon {
                name: "Lance".into(),
                bands: vec![dice.0.u32(..4), 9],
                arc: dice.maybe(|dice| [-22.5, f64::from(dice.0.u8(..))].map(|edge| edge.try_into().unwrap())),
            })),
            ..Profile::new(name, self.0.char('x'..='z'))
        }
    }

    fn new_ship(&mut self, name: String) -> NewShip {
        let state = State::new(Position::default() + self.offset(6), self.offset(2));
        NewShip { profile: self.profile(name), state: State { fuel: self.maybe(|dice| dice.0.u32(..9)), ..state } }
    }

    fn rules(&mut self, grid: bool) -> HouseRules {
        HouseRules {
            grid,
            markers: if self.0.bool() { Markers::Physical } else { Markers::Virtual },
            assault_from_start_hex: self.0.bool(),
            grazed_shots_fire: self.0.bool(),
            ships_block: self.0.bool(),
            weapon_range: self.maybe(|dice| dice.0.u32(..12)),
            hidden_shots: self.0.u8(..4) == 0,
            facing: self.0.bool(),
            fire_arc: self.maybe(|dice| dice.0.choice(FireArc::ALL).unwrap()),
            gravity: self.0.bool(),
            range_by_tape: self.0.bool(),
            assaults: self.0.u8(..4) > 0,
            order: self.0.choice(MoveOrder::ALL).unwrap(),
            numbering: self
                .maybe(|dice| {
                    HexNumbering::through([(Hex::new(0, 0), "1010"), (Hex::new(3, 5), "1316")], dice.0.bool()).ok()
                })
                .flatten(),
        }
    }

    fn order(&mut self, ship: &Ship) -> Order {
        let to = ship.start.marker() + self.offset(2);
        let marker = self.maybe(|dice| to + dice.offset(2));
        Order { marker, overrule: self.0.bool(), doubts: self.0.bool().into(), ..Order::to(to) }
    }

    fn command(&mut self, game: &Game) -> Command {
        let ships: Vec<&Ship> = game.now().ships().collect();
        let name = self.name();
        let Some((one, other)) = self.0.choice(&ships).zip(self.0.choice(&ships)) else {
            return Command::Add(self.new_ship(name));
        };
        let (ship, turn) = (one.id, self.0.u32(1..=game.now().number()));
        match self.0.u8(..38) {
            0..6 => Command::Move { ship, order: self.order(one) },
            6 => Command::Coast { ship },
            7 => Command::CoastTheRest,
            8..10 => Command::EndTurn,
            10 => Command::TakeBack { ship },
            11 => {
                Command::Correct { turn, ship, order: self.order(game.turn(turn).unwrap().ship(ship).unwrap_or(one)) }
            }
            12 => Command::SetUnsure { turn, ship, doubts: self.0.bool().into() },
            13 => {
                let [at, marker] = [(); 2].map(|()| self.maybe(|dice| Position::default() + dice.offset(6)));
                Command::Place { ship, at, marker }
            }
            14 => Command::Restate { ship, state: self.new_ship(name).state },
            15 => self.other_path(game.now().last_moved().unwrap_or(one)),
            16 => Command::Face { ship, direction: self.offset(3) },
            17 => Command::Add(self.new_ship(name)),
            18 => Command::Launch { from: ship, profile: self.profile(name), heading: self.offset(3) },
            19..21 => Command::Edit { ship, profile: self.profile(name) },
            21 => Command::Remove { ship },
            32 => Command::Withdraw { ship },
            33 => Command::Return { ship: ShipId(self.0.u32(..game.next_id().0)) },
            34..36 => Command::Fire { from: ship, to: other.id, damage: self.0.u32(..4) },
            36 => Command::SetInitiative(one.profile.side.clone()),
            37 => Command::Finish(self.maybe(|_| name)),
            22 => Command::Declare { from: ship, to: other.id },
            23..25 => {
                let feature = self.0.choice([Some(Feature::Rock), Some(Feature::Dust), None]).unwrap();
                Command::Paint { hexes: self.hex().within(1).collect(), feature }
            }
            25 => {
                Command::SetPlanets((0..self.0.u32(..4)).map(|radius| Planet { centre: self.hex(), radius }).collect())
            }
            26 => Command::SetRules(self.rules(game.now().rules().grid)),
            27 => Command::SetDamage { ship, damage: self.0.u32(..5) },
            28 => Command::SetNote { ship, note: name },
            29 => Command::SetFired { ship, fired: self.0.bool() },
            30 => match self.0.choice(game.now().fights()) {
                Some(fight) => Command::TickOff { fight: fight.key, done: !fight.done },
                None => Command::Edit {
                    ship,
                    profile: Profile { alliance: self.maybe(|_| "league".into()), ..one.profile.clone() },
                },
            },
            _ => Command::Shift(self.vector(3)),
        }
    }

    fn other_path(&mut self, ship: &Ship) -> Command {
        let mut steps: Vec<HexVector> = ship.moved.iter().flat_map(|made| made.path.steps()).collect();
        self.0.shuffle(&mut steps);
        Command::ChoosePath { ship: ship.id, path: Path::from_steps(steps).unwrap() }
    }
}
