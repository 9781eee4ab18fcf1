//! Finds the counters, the stands, the terrain and the hidden ground in one aligned picture.
//!
//! The whole table is searched coarsely, and only what looks promising is measured in the picture itself.

mod coarse;
mod disc;
mod ground;
mod judge;
mod lighting;
mod models;
mod naming;
mod network;
mod newcomers;
mod numbers;
mod reading;
mod scene;
mod settings;
mod source;
mod stages;

pub use self::naming::too_alike;
pub use self::newcomers::add_newcomer;
pub use self::reading::{Candidate, FoundCounter, Reading};
pub use self::settings::SURE_ENOUGH;
pub use self::stages::{StagePicture, Stopwatch};

use std::collections::HashSet;

use self::coarse::backdrop::{Light, MatColours};
use self::coarse::change::{self, Change};
use self::coarse::overview::{Cells, Map};
use self::coarse::seeds::{Rings, Seed};
use self::disc::{Disc, DiscSearch};
use self::ground::GroundCells;
use self::lighting::Lighting;
use self::network::{Network, Reuse, TileSet};
use self::scene::Scene;
use self::source::PixelSource;
use super::{Alignment, Table};
use crate::picture::Picture;
use crate::sighting::SeenCounter;

/// Keeps maps and buffers from one picture to the next. Only [`Detector::read_next`] also draws on earlier results.
pub struct Detector {
    table: Table,
    cells: Cells,
    bare: Option<Bare>,
    /// The mat as guessed from the last picture, if the bare one was missing or did not match.
    guessed: Option<MatColours>,
    maps: Option<(Map, GroundCells)>,
    overview: Vec<u32>,
    changes: Vec<Change>,
    /// The changes that no stage has accounted for yet.
    rest: Vec<Change>,
    rings: Rings,
    network: Network,
    /// The light in the last picture.
    light: Option<Light>,
    /// For the newcomers, so that the first keeps what it has worked out of the whole table.
    second_network: Option<Network>,
    stopwatch: Stopwatch,
}

/// The bare mat, prepared once.
struct Bare {
    source: PixelSource<'static>,
    backdrop: MatColours,
    /// The cells at and beside the centres of rings in the print.
    printed_rings: Vec<bool>,
}

impl Bare {
    fn new(table: &Table, cells: Cells, maps: &mut Option<(Map, GroundCells)>) -> Self {
        let source = PixelSource::new(&table.picture, table.view, table).into_owned();
        let (mut overview, mut rings, mut printed_rings) = (Vec::new(), Rings::default(), vec![false; cells.count()]);
        maps_for(maps, cells, &source, table).0.sample(&source, &mut overview);
        rings.find_directions(cells, &overview, 0.0);
        for seed in table.counters_mm.iter().flat_map(|&mm| rings.seeds(cells, mm, 0.8 * settings::SEED_ROUNDNESS)) {
            cells.disc(cells.point(seed.index), 1.5 * cells.cell_mm).for_each(|row| printed_rings[row].fill(true));
        }
        Self { source, backdrop: MatColours::from_bare(cells, &overview), printed_rings }
    }
}

impl Detector {
    pub fn new(table: &Table) -> Self {
        let cells = Cells::over(table);
        let mut maps = None;
        let bare = table.bare.then(|| Bare::new(table, cells, &mut maps));
        let (overview, changes, rest, rings, stopwatch) = Default::default();
        let network = Network::new(cells);
        Self {
            table: table.clone(),
            cells,
            bare,
            guessed: None,
            maps,
            overview,
            changes,
            rest,
            rings,
            network,
            light: None,
            second_network: None,
            stopwatch,
        }
    }

    /// Reads a picture on its own.
    pub fn read(&mut self, picture: &Picture, alignment: &Alignment) -> Reading {
        self.read_reusing(picture, alignment, Reuse::Nothing)
    }

    /// Reads the next frame of a series. Ships, terrain and arms are sought again only where the table has changed.
    pub fn read_next(&mut self, picture: &Picture, alignment: &Alignment) -> Reading {
        self.read_reusing(picture, alignment, Reuse::UnchangedGround)
    }

    /// The share of the overview that the network worked out for the last picture.
    pub fn share_searched(&self) -> f64 {
        self.network.share_worked_out
    }

    fn read_reusing(&mut self, picture: &Picture, alignment: &Alignment, reuse: Reuse) -> Reading {
        let Self { table, cells, bare, guessed, maps, overview, changes, rest, rings, network, stopwatch, .. } = self;
        let cells = *cells;
        stopwatch.restart();
        let source = PixelSource::new(picture, alignment.view, table);
        let (map, survey) = maps_for(maps, cells, &source, table);
        map.sample(&source, overview);
        stopwatch.lap("overview");

        *guessed = None;
        let bare = if alignment.same_print { bare.as_ref() } else { None };
        let mat = match bare {
            Some(bare) => &bare.backdrop,
            None => &*guessed.insert(MatColours::guessed(cells, overview, &map.on_mat)),
        };
        let light = Light::measure(cells, overview, mat, &map.on_mat);
        stopwatch.lap("light");
        change::classify(cells, overview, mat, &light, changes);
        stopwatch.lap("changes");
        rings.find_directions(cells, overview, light.grain);
        let seeds = find_seeds(table, cells, rings, bare.is_some());
        let (cards, bare_source) = (table.card_outlines(), bare.map(|bare| &bare.source));
        let scene =
            Scene { table, source: &source, bare: bare_source, cards, cells, overview, mat, light: &light, changes };
        let seeds = worth_tracing(&scene, seeds, map, bare);
        stopwatch.lap("seeds");

        let (good, faint): (Vec<Seed>, Vec<Seed>) = seeds.into_iter().partition(|seed| is_promising(&scene, seed));
        let search = DiscSearch::begin(&scene, &good);
        stopwatch.lap("rims");
        without_discs(&scene, search.settled(), rest);
        let mut tiles = TileSet::worth_a_look(&scene, rest);
        for disc in search.unsettled() {
            tiles.insert_round(cells, disc.at);
        }
        let outputs = network.look(&scene, tiles, reuse);
        stopwatch.lap("network");
        let (discs, candidates) = search.finish(&scene, &outputs, &faint);
        let counters = named(&scene, &discs);
        stopwatch.lap("counters");
        let terrain = models::terrain(&scene, &outputs);
        let stands = models::stands(&scene, &outputs, &discs);
        without_discs(&scene, discs.iter().filter(|disc| disc.confidence >= SURE_ENOUGH), rest);
        let ground = survey.ground(&scene, &outputs, rest);
        stopwatch.lap("models and ground");
        self.light = Some(light);
        Reading { view: alignment.view, counters, stands, terrain, ground, candidates }
    }

    /// How long each stage of the last reading took.
    pub fn stopwatch(&self) -> &Stopwatch {
        &self.stopwatch
    }
}

fn maps_for<'a>(
    maps: &'a mut Option<(Map, GroundCells)>,
    cells: Cells,
    source: &PixelSource,
    table: &Table,
) -> &'a (Map, GroundCells) {
    maps.take_if(|(map, _)| !map.fits(source));
    maps.get_or_insert_with(|| {
        let map = Map::new(cells, source, table);
        let survey = GroundCells::new(table.size, cells, &map);
        (map, survey)
    })
}

/// With no bare mat there is no other sign of a counter, so the search is wider: fainter rings, and sizes either side.
fn find_seeds(table: &Table, cells: Cells, rings: &mut Rings, has_bare: bool) -> Vec<Seed> {
    let least = settings::SEED_ROUNDNESS;
    let searches: &[(f64, f32)] = if has_bare {
        &[(1.0, least)]
    } else {
        &[(0.87, least), (1.13, least), (1.0, settings::UNAIDED_SEED_ROUNDNESS)]
    };
    let sizes = table.counters_mm.iter().flat_map(|mm| searches.iter().map(move |(scale, least)| (mm * scale, *least)));
    sizes.flat_map(|(mm, least)| rings.seeds(cells, mm, least)).collect()
}

fn worth_tracing(scene: &Scene, mut seeds: Vec<Seed>, map: &Map, bare: Option<&Bare>) -> Vec<Seed> {
    let is_new = |seed: &Seed, bare: &Bare| {
        (seed.roundness >= settings::FAINT_SEED_ROUNDNESS && !bare.printed_rings[seed.index])
            || scene.shares(scene.cells.point(seed.index), 0.0, 0.4 * seed.diameter_mm).unchanged < 0.85
    };
    seeds.retain(|seed| map.on_mat[seed.index] && bare.is_none_or(|bare| is_new(seed, bare)));
    seeds.sort_by(|a, b| b.roundness.total_cmp(&a.roundness));
    let mut taken: HashSet<usize> = HashSet::new();
    seeds.retain(|seed| {
        let beside =
            [seed.index - scene.cells.columns, seed.index - 1, seed.index + 1, seed.index + scene.cells.columns];
        !beside.iter().any(|index| taken.contains(index)) && taken.insert(seed.index)
    });
    seeds.truncate(settings::MOST_SEEDS);
    seeds
}

/// Hulls, rocks and hands are full of poor rings. Those wait for the network, which looks at such things anyway.
fn is_promising(scene: &Scene, seed: &Seed) -> bool {
    let is_part_of_a_thing = || {
        let around = scene.shares(scene.cells.point(seed.index), 0.65 * seed.diameter_mm, seed.diameter_mm);
        around.body + around.black > settings::PART_OF_A_THING_SHARE
    };
    seed.roundness >= settings::PLAIN_SEED_ROUNDNESS
        || seed.roundness >= settings::SEED_ROUNDNESS && (scene.bare.is_none() || !is_part_of_a_thing())
}

/// Fills `rest` with the changes less the discs' cells, leaving whatever lies over a disc.
fn without_discs<'a>(scene: &Scene, discs: impl Iterator<Item = &'a Disc>, rest: &mut Vec<Change>) {
    scene.changes.clone_into(rest);
    for disc in discs {
        let blur_mm = 1.5 / f64::from(scene.source.patch(disc.at).px_per_mm()[0]).max(0.3);
        for index in scene.cells.disc(disc.at, disc.diameter_mm / 2.0 + scene.cells.cell_mm + blur_mm).flatten() {
            if disc.whole || numbers::distance(scene.colour(index), disc.rgb) < 70.0 {
                rest[index] = Change::None;
            }
        }
    }
}

fn named(scene: &Scene, discs: &[Disc]) -> Vec<FoundCounter> {
    let sure = discs.iter().filter(|disc| disc.confidence >= SURE_ENOUGH);
    let lighting = Lighting::measure(scene, &sure.map(|disc| disc.rgb).collect::<Vec<numbers::Rgb>>());
    let name = |disc: &Disc| {
        let rgb = lighting.corrected(disc.rgb, disc.at, disc.diameter_mm);
        let colour = naming::odds(rgb, &scene.table.taught);
        let rgb = rgb.map(|level| level as u8);
        let seen = SeenCounter { at: disc.at, sigma_mm: disc.sigma_mm, colour, rgb, confidence: disc.confidence };
        FoundCounter { seen, diameter_mm: disc.diameter_mm, rgb }
    };
    discs.iter().map(name).collect()
}
