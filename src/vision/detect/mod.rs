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

use std::collections::HashSet;

use self::coarse::backdrop::{Backdrop, Light};
use self::coarse::blobs::{take_blobs, without_lines};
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
    bare: Option<Bare>,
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

/// The bare mat, prepared once.
struct Bare {
    source: Source<'static>,
    backdrop: Backdrop,
    /// The cells at and beside the centres of rings in the print.
    printed_rings: Vec<bool>,
}

impl Bare {
    fn new(table: &Table, cells: Cells, maps: &mut Option<(Map, Survey)>) -> Self {
        let source = Source::new(&table.picture, table.view, table).into_owned();
        let (mut overview, mut rings, mut printed_rings) = (Vec::new(), Rings::default(), vec![false; cells.count()]);
        maps_for(maps, cells, &source, table).0.sample(&source, &mut overview);
        rings.find_directions(cells, &overview, 0.0);
        for seed in table.counters_mm.iter().flat_map(|&mm| rings.seeds(cells, mm, 0.8 * settings::SEED_ROUNDNESS)) {
            cells.disc(cells.point(seed.index), 1.5 * cells.cell_mm).for_each(|row| printed_rings[row].fill(true));
        }
        Self { source, backdrop: Backdrop::from_bare(cells, &overview), printed_rings }
    }
}

impl Detector {
    pub fn new(table: &Table) -> Self {
        let cells = Cells::over(table);
        let mut maps = None;
        let bare = table.bare.then(|| Bare::new(table, cells, &mut maps));
        let (overview, changes, rest, rings, stopwatch) = Default::default();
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
        let bare = bare.as_ref().filter(|_| alignment.same_print);
        let mat = match bare {
            Some(bare) => &bare.backdrop,
            None => &*guessed.insert(Backdrop::guessed(cells, overview, &map.on_mat)),
        };
        let light = Light::measure(cells, overview, mat, &map.on_mat);
        stopwatch.lap("light");
        change::classify(cells, overview, mat, &light, changes);
        stopwatch.lap("changes");
        rings.find_directions(cells, overview, light.grain);
        let seeds = find_seeds(table, cells, rings, bare.is_some());
        let (cards, bare_source) = (table.card_outlines(), bare.map(|bare| &bare.source));
        let scene = Scene {
            table,
            source: &source,
            bare: bare_source,
            cards,
            cells,
            overview,
            mat,
            light: &light,
            changes,
            rings,
        };
        let seeds = worth_tracing(&scene, seeds, map, bare);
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
        let bodies = if bare.is_some() { bodies } else { without_lines(cells, &bodies, rest) };
        let stands = stand::find(&scene, &bodies, &blacks, &discs, &mut candidates);
        stopwatch.lap("stands");
        Reading { view: alignment.view, counters, stands, terrain: Vec::new(), ground, candidates }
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

/// Takes a counter's cells out of `rest`, leaving whatever lies over it.
fn account_for(scene: &Scene, disc: &Disc, rest: &mut [Change]) {
    if disc.confidence < SURE_ENOUGH {
        return;
    }
    let blur_mm = 1.5 / f64::from(scene.source.patch(disc.at).px_per_mm()[0]).max(0.3);
    for index in scene.cells.disc(disc.at, disc.diameter_mm / 2.0 + scene.cells.cell_mm + blur_mm).flatten() {
        if disc.whole || numbers::distance(scene.colour(index), disc.rgb) < 70.0 {
            rest[index] = Change::None;
        }
    }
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
    let sure = discs.iter().filter(|disc| disc.confidence >= SURE_ENOUGH);
    let balance = Balance::measure(scene, &sure.map(|disc| disc.rgb).collect::<Vec<numbers::Rgb>>());
    let name = |disc: &Disc| {
        let rgb = balance.corrected(disc.rgb);
        let colour = naming::odds(rgb, &scene.table.taught);
        let rgb = rgb.map(|level| level as u8);
        let seen = SeenCounter { at: disc.at, sigma_mm: disc.sigma_mm, colour, rgb, confidence: disc.confidence };
        FoundCounter { seen, diameter_mm: disc.diameter_mm, rgb }
    };
    discs.iter().map(name).collect()
}
