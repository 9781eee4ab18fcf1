//! A table laid out by hand, seen by a perfect camera.

use driftwink::unstable::colour::{Colour, ColourOdds};
use driftwink::unstable::geometry::{Grid, Hex, MM_PER_INCH, TablePoint, TableSize};
use driftwink::unstable::sighting::{Ground, GroundMap, SeenCounter, SeenStand, Sighting};

use self::memory::Memory;

#[path = "memory.rs"]
pub mod memory;

pub const SIZE: TableSize = TableSize::new(1220.0, 915.0);

pub fn grid() -> Grid {
    Grid::centred(SIZE, MM_PER_INCH, false)
}

/// The middle of a hex.
pub fn at(q: i32, r: i32) -> TablePoint {
    grid().centre_of(Hex::new(q, r))
}

/// What shows: a counter under a black stand is simply left out.
#[derive(Clone)]
pub struct Pieces {
    pub stands: Vec<TablePoint>,
    pub counters: Vec<(Colour, TablePoint)>,
    /// Patches of ground that are not clear, each with its middle and radius.
    pub patches: Vec<(Ground, TablePoint, f64)>,
    pub secs_apart: f64,
    time_secs: f64,
    memory: Memory,
}

impl Default for Pieces {
    fn default() -> Self {
        let (stands, counters, patches, memory) = Default::default();
        Self { stands, counters, patches, secs_apart: 1.0, time_secs: 0.0, memory }
    }
}

impl Pieces {
    /// Takes up whatever lies at these places.
    pub fn take(&mut self, places: &[TablePoint]) -> &mut Self {
        let stays = |piece: &TablePoint| places.iter().all(|place| place.distance(*piece) > 1.0);
        self.stands.retain(stays);
        self.counters.retain(|(_, piece)| stays(piece));
        self
    }

    pub fn stand(&mut self, place: TablePoint) -> &mut Self {
        self.stands.push(place);
        self
    }

    pub fn counter(&mut self, colour: Colour, place: TablePoint) -> &mut Self {
        self.counters.push((colour, place));
        self
    }

    pub fn sighting(&mut self) -> Sighting {
        self.time_secs += self.secs_apart;
        let mut ground = GroundMap::filled(SIZE, Ground::Clear);
        for (kind, middle, radius_mm) in &self.patches {
            ground
                .cells_mut()
                .filter(|(cell, _)| cell.distance(*middle) < *radius_mm)
                .for_each(|(_, cell)| *cell = *kind);
        }
        let shows = |at: &TablePoint| ground.at(*at) == Ground::Clear;
        let counter = |&(colour, at)| SeenCounter {
            at,
            sigma_mm: 1.0,
            colour: ColourOdds::certain(colour),
            rgb: plastic(colour),
            confidence: 0.98,
        };
        let counters = self.counters.iter().filter(|(_, at)| shows(at)).map(counter).collect();
        let stands = self
            .stands
            .iter()
            .copied()
            .filter(shows)
            .map(|at| SeenStand { at, sigma_mm: 1.5, base_mm: 30.0, confidence: 0.98, hull: None })
            .collect();
        let things = self.stands.iter().map(|at| (*at, 15.0)).chain(self.counters.iter().map(|(_, at)| (*at, 11.0)));
        let changes = self.memory.compare(things, &ground);
        Sighting { counters, stands, ground, changes, ..Sighting::empty(SIZE, self.time_secs) }
    }
}

/// What a counter of this colour measures.
pub fn plastic(colour: Colour) -> [u8; 3] {
    match colour {
        Colour::Red => [200, 40, 40],
        Colour::Blue => [40, 80, 200],
        Colour::White => [230, 230, 230],
        _ => [110, 80, 50],
    }
}
