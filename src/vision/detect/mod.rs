//! Finds the counters, the stands, the terrain and the hidden ground in one aligned picture.
//!
//! The whole table is searched coarsely, and only what looks promising is measured in the picture itself.

mod coarse;
mod colour_fault;
mod disc;
mod ground;
mod judge;
mod lighting;
mod lumps;
mod naming;
mod network;
mod newcomers;
pub(super) mod numbers;
mod reading;
mod scene;
mod scene_maker;
mod settings;
mod source;
mod stages;
mod stands;
mod terrain;

pub use self::judge::Hearing;
pub use self::naming::too_alike;
pub use self::network::NetworkInput;
pub use self::newcomers::add_newcomer;
pub use self::reading::{FoundCounter, Reading};
pub use self::settings::SURE_ENOUGH;
pub use self::stages::{StagePicture, Stopwatch};

use std::collections::HashSet;

use self::coarse::change::Change;
use self::coarse::seeds::{Rings, Seed};
use self::disc::{Disc, DiscSearch, DiscsFound};
use self::lighting::Lighting;
use self::network::{Network, Reuse, Sought, TileSet};
use self::scene::Scene;
use self::scene_maker::{Bare, SceneMaker};
use self::source::PixelSource;
use super::{Alignment, Table};
use crate::picture::Picture;
use crate::sighting::{ColourFault, SeenCounter};

/// Keeps maps and buffers from one picture to the next. Only [`Detector::read_next`] also draws on earlier results.
pub struct Detector {
    scenes: SceneMaker,
    /// The changes that no stage has accounted for yet.
    rest: Vec<Change>,
    rings: Rings,
    network: Network,
    /// For the newcomers and the lumps, so that the first keeps what it has worked out of the whole table.
    second_network: Option<Network>,
    stopwatch: Stopwatch,
}

impl Detector {
    pub fn new(table: &Table) -> Self {
        let scenes = SceneMaker::new(table);
        let (rest, rings, stopwatch) = Default::default();
        Self { network: Network::new(scenes.cells), scenes, rest, rings, second_network: None, stopwatch }
    }

    /// What the network would be given for a picture if no counter were known yet. Training learns from this.
    pub fn network_input(&mut self, picture: &Picture, alignment: &Alignment) -> NetworkInput {
        let source = PixelSource::new(picture, alignment.view, &self.scenes.table);
        NetworkInput::of(&self.scenes.make(&source, alignment.same_print, &mut self.stopwatch).0)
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
        let Self { scenes, rest, rings, network, second_network, stopwatch } = self;
        stopwatch.restart();
        let source = PixelSource::new(picture, alignment.view, &scenes.table);
        let (scene, ground_cells) = scenes.make(&source, alignment.same_print, stopwatch);
        rings.find_directions(scene.cells, scene.overview, scene.light.grain);
        let seeds = worth_tracing(&scene, find_seeds(&scene, rings));
        stopwatch.lap("seeds");

        let (good, faint): (Vec<Seed>, Vec<Seed>) = seeds.into_iter().partition(|seed| is_promising(&scene, seed));
        let search = DiscSearch::begin(&scene, &good);
        stopwatch.lap("rims");
        without_discs(&scene, search.settled(), rest);
        let mut tiles = TileSet::worth_a_look(&scene, rest);
        for disc in search.unsettled() {
            tiles.insert_round(scene.cells, disc.at);
        }
        let outputs = network.look(&scene, tiles, reuse);
        stopwatch.lap("network");
        let ships = outputs.finds_on_the_mat(&scene, Sought::Ship);
        let DiscsFound { discs, candidates, mut hearings } = search.finish(&scene, &outputs, &ships, &faint);
        let (counters, colour_fault) = named(&scene, &discs);
        stopwatch.lap("counters");
        let mut terrain = terrain::find(&scene, &outputs);
        let mut stands = stands::find(&scene, &outputs, &ships, &discs, &mut hearings);
        lumps::doubt(&scene, &outputs, second_network, &mut stands);
        terrain::tell_from_ships(&mut terrain, &mut stands);
        without_discs(&scene, discs.iter().filter(|disc| disc.confidence >= SURE_ENOUGH), rest);
        let ground = ground_cells.ground(&scene, &outputs, rest);
        stopwatch.lap("models and ground");
        let Alignment { view, spare_card, .. } = *alignment;
        Reading { view, spare_card, counters, stands, terrain, ground, colour_fault, candidates, hearings }
    }

    /// How long each stage of the last reading took.
    pub fn stopwatch(&self) -> &Stopwatch {
        &self.stopwatch
    }
}

/// With no bare mat there is no other sign of a counter, so the search is wider: fainter rings, and sizes either side.
fn find_seeds(scene: &Scene, rings: &mut Rings) -> Vec<Seed> {
    let least = settings::SEED_ROUNDNESS;
    let searches: &[(f64, f32)] = if scene.bare.is_some() {
        &[(1.0, least)]
    } else {
        &[(0.87, least), (1.13, least), (1.0, settings::UNAIDED_SEED_ROUNDNESS)]
    };
    let sizes =
        scene.table.counters_mm.iter().flat_map(|mm| searches.iter().map(move |(scale, least)| (mm * scale, *least)));
    sizes.flat_map(|(mm, least)| rings.seeds(scene.cells, mm, least)).collect()
}

fn worth_tracing(scene: &Scene, mut seeds: Vec<Seed>) -> Vec<Seed> {
    let is_new = |seed: &Seed, bare: &Bare| {
        (seed.roundness >= settings::FAINT_SEED_ROUNDNESS && !bare.printed_rings[seed.index])
            || scene.shares(scene.cells.point(seed.index), 0.0, 0.4 * seed.diameter_mm).unchanged < 0.85
    };
    seeds.retain(|seed| scene.on_mat[seed.index] && scene.bare.is_none_or(|bare| is_new(seed, bare)));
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

fn named(scene: &Scene, discs: &[Disc]) -> (Vec<FoundCounter>, Option<ColourFault>) {
    let sure: Vec<numbers::Rgb> =
        discs.iter().filter(|disc| disc.confidence >= SURE_ENOUGH).map(|disc| disc.rgb).collect();
    let (lighting, fault) = (Lighting::measure(scene, &sure), colour_fault::find(scene, &sure));
    let corrected: Vec<(numbers::Rgb, f32)> =
        discs.iter().map(|disc| (lighting.corrected(disc.rgb, disc.at, disc.diameter_mm), disc.confidence)).collect();
    let colours = naming::name_together(&corrected, &scene.table.taught, fault);
    let found = |((disc, (rgb, _)), colour): ((&Disc, (numbers::Rgb, f32)), _)| {
        let rgb = rgb.map(|level| level as u8);
        let seen = SeenCounter { at: disc.at, sigma_mm: disc.sigma_mm, colour, rgb, confidence: disc.confidence };
        FoundCounter { seen, diameter_mm: disc.diameter_mm, rgb }
    };
    (discs.iter().zip(corrected).zip(colours).map(found).collect(), fault)
}
