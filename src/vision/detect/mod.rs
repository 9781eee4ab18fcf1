//! Finds the counters, the stands and the hidden ground in one aligned picture.
//!
//! The whole table is searched coarsely, and only what looks promising is measured in the picture itself.

mod coarse;
mod disc;
mod ground;
mod judge;
mod naming;
mod numbers;
mod reading;
mod scene;
mod settings;
mod source;
mod stages;
mod stand;

pub use self::judge::Measure;
pub use self::naming::too_alike;
pub use self::reading::{Candidate, Clue, FoundCounter, Reading};
pub use self::settings::SURE_ENOUGH;
pub use self::stages::{StagePicture, Stopwatch};

use self::coarse::backdrop::{Backdrop, Light};
use self::coarse::blobs::take_blobs;
use self::coarse::change::{self, Change};
use self::coarse::overview::{Cells, Map};
use self::coarse::seeds::{Rings, Seed};
use self::disc::Disc;
use self::ground::Survey;
use self::naming::Balance;
use self::scene::Scene;
use self::source::Source;
use super::{Alignment, Table};
use crate::picture::Picture;
use crate::sighting::{Ground, GroundMap, SeenCounter};

/// Keeps maps and buffers from one picture to the next, but never a result.
pub struct Detector {
    table: Table,
    cells: Cells,
    bare: Option<(Source<'static>, Backdrop)>,
    /// The mat as guessed from the last picture, if the bare one was missing or did not match.
    guessed: Option<Backdrop>,
    maps: Option<(Map, Survey)>,
    overview: Vec<u32>,
    changes: Vec<Change>,
    /// The changes that no stage has accounted for yet.
    rest: Vec<Change>,
    rings: Rings,
    stopwatch: Stopwatch,
}

impl Detector {
    pub fn new(table: &Table) -> Self {
        let cells = Cells::over(table);
        let (mut overview, mut maps) = (Vec::new(), None);
        let bare = table.bare.then(|| {
            let source = Source::new(&table.picture, table.view, table).into_owned();
            maps_for(&mut maps, cells, &source, table).0.sample(&source, &mut overview);
            (source, Backdrop::from_bare(cells, &overview))
        });
        let (changes, rest, rings, stopwatch) = Default::default();
        Self { table: table.clone(), cells, bare, guessed: None, maps, overview, changes, rest, rings, stopwatch }
    }

    pub fn read(&mut self, picture: &Picture, alignment: &Alignment) -> Reading {
        let Self { table, cells, bare, guessed, maps, overview, changes, rest, rings, stopwatch } = self;
        let cells = *cells;
        stopwatch.restart();
        let source = Source::new(picture, alignment.view, table);
        let (map, survey) = maps_for(maps, cells, &source, table);
        map.sample(&source, overview);
        stopwatch.lap("overview");

        *guessed = None;
        let (bare, mat) = match bare.as_ref().filter(|_| alignment.same_print) {
            Some((source, mat)) => (Some(source), mat),
            None => (None, &*guessed.insert(Backdrop::guessed(cells, overview))),
        };
        let light = Light::measure(cells, overview, mat, &map.on_mat);
        stopwatch.lap("light");
        change::classify(cells, overview, mat, &light, changes);
        stopwatch.lap("changes");
        let scene = Scene {
            table,
            source: &source,
            bare,
            cards: table.card_outlines(),
            cells,
            overview,
            mat,
            light: &light,
            changes,
        };
        let seeds = find_seeds(&scene, rings, map);
        stopwatch.lap("seeds");

        let mut candidates: Vec<Candidate> = Vec::new();
        let mut discs = disc::by_rim(&scene, &seeds, &mut candidates);
        stopwatch.lap("rims");
        rest.clone_from(changes);
        discs.iter().for_each(|disc| account_for(&scene, disc, rest));
        let ground = survey.ground(overview, &mat.0, rest);
        let [bodies, blacks] = [Change::Body, Change::Black].map(|kind| small_blobs(cells, rest, kind, &ground));
        stopwatch.lap("ground");
        discs.extend(disc::by_code(&scene, &bodies, &mut candidates));
        let discs = disc::best_apart(discs);
        let counters = named(&scene, &discs);
        stopwatch.lap("codes and colours");
        let stands = stand::find(&scene, &bodies, &blacks, &discs, &mut candidates);
        stopwatch.lap("stands");
        Reading { view: alignment.view, counters, stands, ground, candidates }
    }

    /// How long each stage of the last reading took.
    pub fn stopwatch(&self) -> &Stopwatch {
        &self.stopwatch
    }
}

fn maps_for<'a>(
    maps: &'a mut Option<(Map, Survey)>,
    cells: Cells,
    source: &Source,
    table: &Table,
) -> &'a (Map, Survey) {
    maps.take_if(|(map, _)| !map.fits(source));
    maps.get_or_insert_with(|| {
        let map = Map::new(cells, source, table);
        let survey = Survey::new(table.size, cells, &map);
        (map, survey)
    })
}

fn find_seeds(scene: &Scene, rings: &mut Rings, map: &Map) -> Vec<Seed> {
    rings.find_directions(scene.cells, scene.overview, scene.light.noise);
    let changes = scene.bare.map(|_| scene.changes);
    let mut seeds: Vec<Seed> =
        scene.table.counters_mm.iter().flat_map(|&mm| rings.seeds(scene.cells, mm, changes)).collect();
    seeds.retain(|seed| map.on_mat[seed.index]);
    seeds.sort_by(|a, b| b.roundness.total_cmp(&a.roundness));
    seeds.truncate(settings::MOST_SEEDS);
    seeds
}

/// Takes a counter's cells out of `rest`, leaving whatever lies over it.
fn account_for(scene: &Scene, disc: &Disc, rest: &mut [Change]) {
    if disc.confidence < SURE_ENOUGH {
        return;
    }
    scene.cells.visit_disc(disc.at, disc.diameter_mm / 2.0 + 1.2 * scene.cells.cell_mm, |index, _| {
        if disc.whole || numbers::distance(scene.colour(index), disc.rgb) < 70.0 {
            rest[index] = Change::None;
        }
    });
}

/// The blobs of one kind, less their parts that belong to something large.
fn small_blobs(cells: Cells, rest: &mut [Change], kind: Change, ground: &GroundMap) -> Vec<Vec<usize>> {
    let mut blobs = take_blobs(cells, rest, kind);
    for blob in &mut blobs {
        blob.retain(|&index| ground.at(cells.point(index)) != Ground::Hidden);
    }
    blobs
}

fn named(scene: &Scene, discs: &[Disc]) -> Vec<FoundCounter> {
    let balance = Balance::measure(scene);
    let name = |disc: &Disc| {
        let rgb = balance.corrected(disc.rgb);
        let colour = naming::odds(rgb, &scene.table.taught);
        let seen = SeenCounter { at: disc.at, sigma_mm: disc.sigma_mm, colour, confidence: disc.confidence };
        FoundCounter { seen, diameter_mm: disc.diameter_mm, rgb: rgb.map(|level| level as u8) }
    };
    discs.iter().map(name).collect()
}
