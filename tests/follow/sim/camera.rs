//! An imperfect camera over the table. Its errors are those that the detector makes on rendered club tables.

use driftwink::unstable::colour::{Colour, ColourOdds};
use driftwink::unstable::geometry::{TablePoint, TableVector};
use driftwink::unstable::sighting::{Footing, Ground, GroundMap, SeenCounter, SeenHull, SeenStand, Sighting};
use fastrand::Rng;

use super::table::{ARM_RADIUS_MM, Class, HULL_RADIUS_MM, Pieces, SIZE, Table, Thing, anywhere_within, scatter};
use crate::pieces::memory::Memory;
use crate::pieces::plastic;

/// This share of the pieces is placed this many times worse than the detector says.
const MISJUDGED: (f64, f64) = (0.02, 1.8);
/// This share of the stands is missed for as long as they stand where they do.
const STANDS_MISSED: f64 = 0.015;
/// Of the stands that are nearer than so many millimetres, this share is taken for one between them.
const MERGED: (f64, f64) = (30.0, 0.5);
/// This share of the dice passes for a ship for as long as it lies there.
const DICE_AS_SHIPS: f64 = 0.2;
/// So many spots of the mat's print pass for a doubtful piece in half of the pictures.
const FALSE_COUNTERS: usize = 5;
const FALSE_STANDS: usize = 2;

pub struct Camera {
    /// 1 for the stated noise, and 2 for double.
    noise: f64,
    print: Vec<Thing>,
    memory: Memory,
}

impl Camera {
    pub fn new(random: &mut Rng, noise: f64) -> Self {
        // False pieces do most harm in the middle of the table.
        let spot = |_| {
            let at = SIZE.centre() + anywhere_within(random, 550.0);
            Thing::new(random, at)
        };
        Self { noise, print: (0..FALSE_COUNTERS + FALSE_STANDS).map(spot).collect(), memory: Memory::default() }
    }

    /// The next picture cannot be compared with the last, as after a change of lamps.
    pub fn forget(&mut self) {
        self.memory = Memory::default();
    }

    /// One look. `dropouts` is the share of pieces in plain view that are missed.
    pub fn look(&mut self, table: &Table, random: &mut Rng, dropouts: f64, footing: Footing, secs: f64) -> Sighting {
        let mut sighting = Sighting { footing, ground: ground(table), ..Sighting::empty(SIZE, secs) };
        let counters = table.counters();
        for (index, &(colour, counter)) in counters.iter().enumerate() {
            let on_top = |(other, (_, thing)): (usize, &(Colour, Thing))| {
                thing.at.distance(counter.at) < 9.0 && (thing.quirk, other) > (counter.quirk, index)
            };
            if table.shows(counter) && !counters.iter().enumerate().any(on_top) {
                let (at, confidence) = (measured(random, counter, self.noise), 1.0 - 0.25 * random.f32().powi(8));
                sighting.counters.push(seen_counter(at, self.noise, colour, confidence));
            }
        }
        sighting.stands = self.stands(table, random);
        self.add_false_pieces(table, random, &mut sighting);
        let mut shows = |at: TablePoint| random.f64() > dropouts && SIZE.contains(at) && !table.under_arm(at);
        sighting.counters.retain(|counter| shows(counter.at));
        sighting.stands.retain(|stand| shows(stand.at));
        let models = table
            .stands()
            .flat_map(|(ship, stand)| [(stand.at, ship.class.base_mm() / 2.0), (stand.hull(), HULL_RADIUS_MM)]);
        let shown = counters.iter().filter(|(_, counter)| table.shows(*counter)).map(|(_, counter)| (counter.at, 11.0));
        if footing != Footing::Lost {
            let things = models.chain(shown).chain(table.dice.iter().map(|die| (die.at, 8.0)));
            sighting.changes = self.memory.compare(things, &sighting.ground);
        }
        sighting
    }

    fn stands(&self, table: &Table, random: &mut Rng) -> Vec<SeenStand> {
        let mut found: Vec<(Thing, SeenStand)> = Vec::new();
        for (ship, stand) in table.stands().filter(|(_, stand)| stand.luck() >= STANDS_MISSED) {
            let seen = self.stand(ship, stand, random);
            let merges = |other: &Thing| {
                other.at.distance(stand.at) < MERGED.0 && Rng::with_seed(other.quirk ^ stand.quirk).f64() < MERGED.1
            };
            match found.iter_mut().find(|(other, _)| merges(other)) {
                Some((other, both)) => {
                    let share = Rng::with_seed(other.quirk.wrapping_add(stand.quirk)).f64();
                    both.at = both.at.towards(seen.at, 0.15 + 0.7 * share);
                    (both.sigma_mm, both.base_mm) = (5.5 * self.noise, 31.0);
                    both.hull = both.hull.map(|hull| SeenHull { area_mm2: 2.0 * hull.area_mm2, ..hull });
                }
                None => found.push((stand, seen)),
            }
        }
        found.into_iter().map(|(_, seen)| seen).collect()
    }

    fn stand(&self, ship: &Pieces, stand: Thing, random: &mut Rng) -> SeenStand {
        let mut quirks = Rng::with_seed(!stand.quirk);
        let mut varied = |usual: f64, spread: f64| usual * scatter(&mut quirks, spread).x.exp();
        let (sigma_mm, area_mm2) = match ship.class {
            Class::Escort => (1.8, 600.0),
            Class::Cruiser => (2.2, 1700.0),
            Class::Capital => (3.2, 4000.0),
        };
        let sigma_mm = varied(sigma_mm * self.noise, 0.22);
        let (paint, light) =
            (if ship.colour == Colour::Red { [150, 175, 150] } else { [180, 178, 172] }, varied(1.0, 0.15));
        let rgb = paint.map(|level: u8| varied(f64::from(level) * light, 0.03) as u8);
        let hull = SeenHull { over: stand.hull(), area_mm2: varied(area_mm2, 0.25) as f32, rgb };
        let (base_mm, confidence) = (varied(ship.class.base_mm(), 0.06), 1.0 - 0.6 * quirks.f32().powi(12));
        SeenStand { at: measured(random, stand, sigma_mm), sigma_mm, base_mm, hull: Some(hull), confidence }
    }

    fn add_false_pieces(&self, table: &Table, random: &mut Rng, sighting: &mut Sighting) {
        let doubtful = |thing: Thing| 0.1 + 0.8 * Rng::with_seed(thing.quirk).f32().powi(3);
        let false_stand = |random: &mut Rng, thing: Thing| SeenStand {
            at: measured(random, thing, 3.5),
            sigma_mm: 3.5,
            base_mm: 26.0,
            hull: None,
            confidence: doubtful(thing),
        };
        let at = SIZE.centre() + anywhere_within(random, 550.0);
        let fleeting = Thing::new(random, at);
        for (index, &thing) in std::iter::once(&fleeting).chain(&self.print).enumerate() {
            if random.f64() < 0.5 && table.shows(thing) {
                let colour = [Colour::Red, Colour::Blue, Colour::White, Colour::Other][thing.quirk as usize % 4];
                match index {
                    ..=FALSE_COUNTERS => {
                        sighting.counters.push(seen_counter(
                            measured(random, thing, 1.5),
                            1.5,
                            colour,
                            doubtful(thing),
                        ));
                    }
                    _ => sighting.stands.push(false_stand(random, thing)),
                }
            }
        }
        for die in table.dice.iter().filter(|die| die.luck() < DICE_AS_SHIPS) {
            sighting.stands.push(false_stand(random, *die));
        }
    }
}

fn measured(random: &mut Rng, thing: Thing, sigma_mm: f64) -> TablePoint {
    let mut quirks = Rng::with_seed(thing.quirk);
    let sigmas = if quirks.f64() < MISJUDGED.0 { MISJUDGED.1 } else { 1.0 };
    let bias: TableVector = scatter(&mut quirks, 0.85 * sigmas);
    thing.at + (bias + scatter(random, 0.5)) * sigma_mm
}

fn seen_counter(at: TablePoint, sigma_mm: f64, colour: Colour, confidence: f32) -> SeenCounter {
    let odds = ColourOdds::from_weights(|each| if each == colour { 0.96 } else { 0.005 });
    SeenCounter { at, sigma_mm, colour: odds, rgb: plastic(colour), confidence }
}

fn ground(table: &Table) -> GroundMap {
    let mut ground = GroundMap::filled(SIZE, Ground::Clear);
    let mut mark = |first: TablePoint, last: TablePoint, kind: Ground, covers: &dyn Fn(TablePoint) -> bool| {
        let [first, last] = [first, last].map(GroundMap::cell_at);
        for cell in (first[0]..=last[0]).flat_map(|column| (first[1]..=last[1]).map(move |row| [column, row])) {
            if let Some(index) = ground.index(cell).filter(|_| covers(GroundMap::centre_of(cell))) {
                ground.as_mut_slice()[index] = kind;
            }
        }
    };
    let reach = TableVector::new(HULL_RADIUS_MM, HULL_RADIUS_MM);
    for thing in table.stands().map(|(_, stand)| stand.hull()).chain(table.dice.iter().map(|die| die.at)) {
        mark(thing - reach, thing + reach, Ground::Cluttered, &|at| thing.distance(at) < HULL_RADIUS_MM);
    }
    if let Some(hand) = table.hand {
        let [first, last] = [(-ARM_RADIUS_MM, 0.0), (ARM_RADIUS_MM, SIZE.height_mm)];
        let corner = |(aside, y): (f64, f64)| TablePoint::new(hand.x + aside, y);
        mark(corner(first), corner(last), Ground::Hidden, &|at| table.under_arm(at));
    }
    ground
}
