//! A table with pieces on it, and an imperfect camera over it. It shares no code with the follower.

use driftwink::unstable::colour::{Colour, ColourOdds};
use driftwink::unstable::geometry::{TablePoint, TableSize, TableVector};
use driftwink::unstable::sighting::{Footing, Ground, GroundMap, SeenCounter, SeenStand, Sighting};
use fastrand::Rng;

use crate::pieces::plastic;

use crate::pieces::memory::Memory;

pub const SIZE: TableSize = TableSize::new(1830.0, 1220.0);
pub const STAND_MM: f64 = 30.0;
const CAMERA_HEIGHT_MM: f64 = 1500.0;
const STALK_MM: f64 = 40.0;
const HULL_RADIUS_MM: f64 = 15.0;
const ARM_RADIUS_MM: f64 = 45.0;

// The detector's errors, as measured on rendered club games.

/// The standard deviation that it gives for a stand, and for one under a large hull.
const STAND_SIGMA_MM: [f64; 2] = [2.0, 4.0];
/// This share of the pieces is placed this many times worse than it says.
const MISJUDGED: (f64, f64) = (0.03, 2.0);
/// This share of the stands is missed for as long as they stand where they do.
const STANDS_MISSED: f64 = 0.025;

/// Two independent errors with a standard deviation of `sigma_mm` each.
pub fn scatter(random: &mut Rng, sigma_mm: f64) -> TableVector {
    let length = (-2.0 * (1.0 - random.f64()).ln()).sqrt() * sigma_mm;
    TableVector::new(length, 0.0).turned(random.f64() * std::f64::consts::TAU)
}

pub fn anywhere_within(random: &mut Rng, radius_mm: f64) -> TableVector {
    TableVector::new(radius_mm * random.f64().sqrt(), 0.0).turned(random.f64() * std::f64::consts::TAU)
}

/// A counter or a stand. Part of the camera's error stays the same for as long as the piece lies still.
#[derive(Clone, Copy, Debug)]
pub struct Thing {
    pub at: TablePoint,
    bias: TableVector,
    /// From 0 to 1. A piece that is hard to see is missed at every look if this is low.
    luck: f64,
}

impl Thing {
    pub fn new(random: &mut Rng, at: TablePoint) -> Self {
        let sigmas = if random.f64() < MISJUDGED.0 { MISJUDGED.1 } else { 1.0 };
        Self { at, bias: scatter(random, sigmas), luck: random.f64() }
    }
}

#[derive(Clone, Debug)]
pub struct Pieces {
    pub colour: Colour,
    pub clear_stand: bool,
    pub large_hull: bool,
    pub stand: Option<Thing>,
    /// The counter under the ship.
    pub foot: Option<Thing>,
    pub marker: Option<Thing>,
    /// Counters that are out only while the ship is moving.
    pub spare: Vec<Thing>,
}

pub struct Table {
    /// 1 for the stated noise, and 2 for double.
    pub noise: f64,
    /// Whether some pieces are missed for as long as they lie where they do.
    pub blind_spots: bool,
    pub ships: Vec<Pieces>,
    pub litter: Vec<(Colour, Thing)>,
    pub dice: Vec<TablePoint>,
    /// Where a hand is. Its arm reaches from the nearer long edge.
    pub hand: Option<TablePoint>,
    pub time_secs: f64,
    memory: Memory,
}

impl Table {
    pub fn new(noise: f64, blind_spots: bool) -> Self {
        Self {
            noise,
            blind_spots,
            ships: Vec::new(),
            litter: Vec::new(),
            dice: Vec::new(),
            hand: None,
            time_secs: 0.0,
            memory: Memory::default(),
        }
    }

    fn stands(&self) -> impl Iterator<Item = (&Pieces, Thing)> {
        self.ships.iter().filter_map(|ship| Some((ship, ship.stand?)))
    }

    pub fn has_room(&self, at: TablePoint, except: usize) -> bool {
        let others = self.ships.iter().enumerate().filter(|(index, _)| *index != except);
        others.filter_map(|(_, ship)| ship.stand).all(|stand| stand.at.distance(at) >= STAND_MM)
    }

    fn hull(stand: Thing) -> TablePoint {
        SIZE.centre().towards(stand.at, CAMERA_HEIGHT_MM / (CAMERA_HEIGHT_MM - STALK_MM))
    }

    fn under_arm(&self, at: TablePoint) -> bool {
        self.hand.is_some_and(|hand| {
            let along = if hand.y < SIZE.height_mm / 2.0 { at.y.min(hand.y) } else { at.y.max(hand.y) };
            TablePoint::new(hand.x, along).distance(at) < ARM_RADIUS_MM
        })
    }

    /// Whether a counter shows at all, dropouts apart.
    pub fn shows(&self, counter: Thing) -> bool {
        let hides = |(ship, stand): (&Pieces, Thing)| {
            let (to_stand, to_hull) = (stand.at.distance(counter.at), Self::hull(stand).distance(counter.at));
            let under_black = !ship.clear_stand && (to_stand < 18.0 || to_stand < 25.0 && counter.luck < 0.5);
            under_black || self.blind_spots && to_hull < HULL_RADIUS_MM && counter.luck < 0.35
        };
        !self.stands().any(hides) && self.dice.iter().all(|die| die.distance(counter.at) > 12.0)
    }

    /// One look. `dropouts` is the share of pieces in plain view that are missed.
    pub fn look(&mut self, random: &mut Rng, dropouts: f64, footing: Footing) -> Sighting {
        let mut sighting = Sighting { footing, ground: self.ground(), ..Sighting::empty(SIZE, self.time_secs) };
        let mut seen = |thing: Thing, sigma_mm: f64| {
            let at = thing.at + (thing.bias * 0.85 + scatter(random, 0.5)) * sigma_mm;
            let shows = random.f64() > dropouts && SIZE.contains(thing.at) && !self.under_arm(thing.at);
            shows.then(|| (at, 1.0 - 0.25 * random.f32().powi(4)))
        };
        let own = self.ships.iter().flat_map(|ship| {
            ship.marker.iter().chain(&ship.foot).chain(&ship.spare).map(|counter| (ship.colour, *counter))
        });
        let counters: Vec<(Colour, Thing)> = own.chain(self.litter.iter().copied()).collect();
        for (index, &(colour, counter)) in counters.iter().enumerate() {
            let on_top = |(other, (_, thing)): (usize, &(Colour, Thing))| {
                thing.at.distance(counter.at) < 9.0 && (thing.luck, other) > (counter.luck, index)
            };
            let sigma_mm = self.noise;
            if self.shows(counter)
                && !counters.iter().enumerate().any(on_top)
                && let Some((at, confidence)) = seen(counter, sigma_mm)
            {
                sighting.counters.push(SeenCounter {
                    at,
                    sigma_mm,
                    colour: mostly(colour),
                    rgb: plastic(colour),
                    confidence,
                });
            }
        }
        for (ship, stand) in self.stands() {
            let sigma_mm = STAND_SIGMA_MM[usize::from(ship.large_hull)] * self.noise;
            if stand.luck >= STANDS_MISSED
                && let Some((at, confidence)) = seen(stand, sigma_mm)
            {
                sighting.stands.push(SeenStand { at, sigma_mm, base_mm: 30.0, hull: None, confidence });
            }
        }
        self.add_phantoms(random, &mut sighting);
        let models =
            self.stands().flat_map(|(_, stand)| [(stand.at, STAND_MM / 2.0), (Self::hull(stand), HULL_RADIUS_MM)]);
        let shown = counters.iter().filter(|(_, counter)| self.shows(*counter)).map(|(_, counter)| (counter.at, 11.0));
        let things: Vec<_> = models.chain(shown).chain(self.dice.iter().map(|die| (*die, 8.0))).collect();
        if footing != Footing::Lost {
            sighting.changes = self.memory.compare(things.into_iter(), &sighting.ground);
        }
        sighting
    }

    /// False counters and stands, in the middle of the table where they do most harm.
    fn add_phantoms(&self, random: &mut Rng, sighting: &mut Sighting) {
        for _ in 0..10 {
            let at = SIZE.centre() + anywhere_within(random, 550.0);
            if random.f64() < 0.05 * self.noise {
                let colour = [Colour::Red, Colour::Blue, Colour::White][random.usize(..3)];
                let (colour, rgb) = (mostly(colour), plastic(colour));
                sighting.counters.push(SeenCounter {
                    at,
                    sigma_mm: 1.5,
                    colour,
                    rgb,
                    confidence: 0.3 + 0.7 * random.f32(),
                });
            } else if random.f64() < 0.01 * self.noise {
                sighting.stands.push(SeenStand {
                    at,
                    sigma_mm: 5.0,
                    base_mm: 30.0,
                    hull: None,
                    confidence: 0.2 + 0.4 * random.f32(),
                });
            }
        }
    }

    fn ground(&self) -> GroundMap {
        let mut ground = GroundMap::filled(SIZE, Ground::Clear);
        let mut clutter: Vec<TablePoint> =
            self.stands().map(|(_, stand)| Self::hull(stand)).chain(self.dice.clone()).collect();
        clutter.sort_by(|a, b| a.y.total_cmp(&b.y));
        let mut row = (f64::NAN, &clutter[..]);
        for (at, cell) in ground.cells_mut() {
            if at.y != row.0 {
                let edge = |y: f64| clutter.partition_point(|thing| thing.y < y);
                row = (at.y, &clutter[edge(at.y - HULL_RADIUS_MM)..edge(at.y + HULL_RADIUS_MM)]);
            }
            if self.hand.is_some_and(|hand| (hand.x - at.x).abs() < ARM_RADIUS_MM) && self.under_arm(at) {
                *cell = Ground::Hidden;
            } else if row
                .1
                .iter()
                .any(|thing| (thing.x - at.x).abs() < HULL_RADIUS_MM && thing.distance(at) < HULL_RADIUS_MM)
            {
                *cell = Ground::Cluttered;
            }
        }
        ground
    }
}

fn mostly(colour: Colour) -> ColourOdds {
    ColourOdds::from_weights(|each| if each == colour { 0.96 } else { 0.005 })
}
