//! A table with pieces on it. It shares no code with the follower.

use driftwink::unstable::colour::Colour;
use driftwink::unstable::geometry::{TablePoint, TableSize, TableVector};
use fastrand::Rng;

pub const SIZE: TableSize = TableSize::new(1830.0, 1220.0);
const CAMERA_HEIGHT_MM: f64 = 1500.0;
const STALK_MM: f64 = 40.0;
pub const HULL_RADIUS_MM: f64 = 15.0;
pub const ARM_RADIUS_MM: f64 = 45.0;

/// Two independent errors with a standard deviation of `sigma_mm` each.
pub fn scatter(random: &mut Rng, sigma_mm: f64) -> TableVector {
    let length = (-2.0 * (1.0 - random.f64()).ln()).sqrt() * sigma_mm;
    TableVector::new(length, 0.0).turned(random.f64() * std::f64::consts::TAU)
}

pub fn anywhere_within(random: &mut Rng, radius_mm: f64) -> TableVector {
    TableVector::new(radius_mm * random.f64().sqrt(), 0.0).turned(random.f64() * std::f64::consts::TAU)
}

/// A counter, a stand or a die. Part of the camera's error stays the same for as long as the piece lies still.
#[derive(Clone, Copy, Debug)]
pub struct Thing {
    pub at: TablePoint,
    /// Seeds whatever the camera keeps getting wrong about it.
    pub quirk: u64,
}

impl Thing {
    pub fn new(random: &mut Rng, at: TablePoint) -> Self {
        Self { at, quirk: random.u64(..) }
    }

    /// From 0 to 1. A piece that is hard to see is missed at every look if this is low.
    pub fn luck(self) -> f64 {
        (self.quirk % 1000) as f64 / 1000.0
    }

    /// The point of the mat in front of which the hull of this stand appears.
    pub fn hull(self) -> TablePoint {
        SIZE.centre().towards(self.at, CAMERA_HEIGHT_MM / (CAMERA_HEIGHT_MM - STALK_MM))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Escort,
    Cruiser,
    Capital,
}

impl Class {
    pub fn base_mm(self) -> f64 {
        if self == Self::Escort { 25.0 } else { 30.0 }
    }
}

/// One ship's pieces. A casualty has none left on the table.
#[derive(Clone, Debug)]
pub struct Pieces {
    pub colour: Colour,
    pub class: Class,
    pub clear_stand: bool,
    pub stand: Option<Thing>,
    /// The counter under the ship.
    pub foot: Option<Thing>,
    pub marker: Option<Thing>,
    /// Counters that are out only while the ship is moving.
    pub spare: Vec<Thing>,
}

#[derive(Default)]
pub struct Table {
    /// Whether some pieces are missed for as long as they lie where they do.
    pub blind_spots: bool,
    pub ships: Vec<Pieces>,
    pub litter: Vec<(Colour, Thing)>,
    pub dice: Vec<Thing>,
    /// Where a hand is. Its arm reaches from the nearer long edge.
    pub hand: Option<TablePoint>,
}

impl Table {
    pub fn stands(&self) -> impl Iterator<Item = (&Pieces, Thing)> {
        self.ships.iter().filter_map(|ship| Some((ship, ship.stand?)))
    }

    /// Whether a base of this class fits at `at`, once the ship `except` has been lifted.
    pub fn has_room(&self, at: TablePoint, class: Class, except: usize) -> bool {
        // Escorts that fly base to base push each other a little.
        let least_mm = |other: Class| match (class, other) {
            (Class::Escort, Class::Escort) => 21.0,
            _ => (class.base_mm() + other.base_mm()) / 2.0,
        };
        let mut others = self.ships.iter().enumerate().filter(|(index, _)| *index != except);
        others.all(|(_, ship)| ship.stand.is_none_or(|stand| stand.at.distance(at) >= least_mm(ship.class)))
    }

    pub fn under_arm(&self, at: TablePoint) -> bool {
        self.hand.is_some_and(|hand| {
            let along = if hand.y < SIZE.height_mm / 2.0 { at.y.min(hand.y) } else { at.y.max(hand.y) };
            TablePoint::new(hand.x, along).distance(at) < ARM_RADIUS_MM
        })
    }

    /// Whether a counter shows at all, dropouts apart.
    pub fn shows(&self, counter: Thing) -> bool {
        let hides = |(ship, stand): (&Pieces, Thing)| {
            let (to_stand, to_hull) = (stand.at.distance(counter.at), stand.hull().distance(counter.at));
            let rim_mm = ship.class.base_mm() / 2.0;
            let under = to_stand < rim_mm + 3.0 || to_stand < rim_mm + 10.0 && counter.luck() < 0.5;
            !ship.clear_stand && under || self.blind_spots && to_hull < HULL_RADIUS_MM && counter.luck() < 0.35
        };
        !self.stands().any(hides) && self.dice.iter().all(|die| die.at.distance(counter.at) > 12.0)
    }

    pub fn counters(&self) -> Vec<(Colour, Thing)> {
        let own = self.ships.iter().flat_map(|ship| {
            ship.marker.iter().chain(&ship.foot).chain(&ship.spare).map(|counter| (ship.colour, *counter))
        });
        own.chain(self.litter.iter().copied()).collect()
    }
}
