//! Makes the [`Scene`] of each picture, and keeps what serves from one picture to the next.

use super::coarse::backdrop::{Light, MatColours};
use super::coarse::change::{self, Change};
use super::coarse::overview::{Cells, Map};
use super::coarse::seeds::Rings;
use super::ground::GroundCells;
use super::scene::Scene;
use super::settings::SEED_ROUNDNESS;
use super::source::PixelSource;
use super::stages::Stopwatch;
use crate::vision::Table;

pub struct SceneMaker {
    pub table: Table,
    pub cells: Cells,
    bare: Option<Bare>,
    maps: Option<(Map, GroundCells)>,
    pub overview: Vec<u32>,
    pub changes: Vec<Change>,
    /// The mat as guessed from the last picture, if the bare one was missing or did not match.
    guessed: Option<MatColours>,
    /// The light in the last picture.
    light: Option<Light>,
}

/// The bare mat, prepared once.
pub struct Bare {
    pub source: PixelSource<'static>,
    backdrop: MatColours,
    /// The cells at and beside the centres of rings in the print.
    pub printed_rings: Vec<bool>,
}

impl Bare {
    fn new(table: &Table, cells: Cells, maps: &mut Option<(Map, GroundCells)>) -> Self {
        let source = PixelSource::of_table(table);
        let (mut overview, mut rings, mut printed_rings) = (Vec::new(), Rings::default(), vec![false; cells.count()]);
        maps_for(maps, cells, &source, table).0.sample(&source, &mut overview);
        rings.find_directions(cells, &overview, 0.0);
        for seed in table.counters_mm.iter().flat_map(|&mm| rings.seeds(cells, mm, 0.8 * SEED_ROUNDNESS)) {
            cells.disc(cells.point(seed.index), 1.5 * cells.cell_mm).for_each(|row| printed_rings[row].fill(true));
        }
        Self { source, backdrop: MatColours::from_bare(cells, &overview), printed_rings }
    }
}

impl SceneMaker {
    pub fn new(table: &Table) -> Self {
        let (cells, mut maps) = (Cells::over(table), None);
        let bare = table.bare.then(|| Bare::new(table, cells, &mut maps));
        let (overview, changes, guessed, light) = Default::default();
        Self { table: table.clone(), cells, bare, maps, overview, changes, guessed, light }
    }

    /// `same_print` says whether the mat is still the one in the bare picture.
    pub fn make<'a>(
        &'a mut self,
        source: &'a PixelSource,
        same_print: bool,
        stopwatch: &mut Stopwatch,
    ) -> (Scene<'a>, &'a GroundCells) {
        let Self { table, cells, bare, maps, overview, changes, guessed, light } = self;
        let cells = *cells;
        let (map, ground_cells) = maps_for(maps, cells, source, table);
        map.sample(source, overview);
        stopwatch.lap("overview");

        *guessed = None;
        let bare = if same_print { bare.as_ref() } else { None };
        let mat = match bare {
            Some(bare) => &bare.backdrop,
            None => &*guessed.insert(MatColours::guessed(cells, overview, &map.on_mat)),
        };
        let light = &*light.insert(Light::measure(cells, overview, mat, &map.on_mat));
        stopwatch.lap("light");
        change::classify(cells, overview, mat, light, changes);
        stopwatch.lap("changes");
        let (cards, on_mat) = (table.card_outlines(), &map.on_mat);
        (Scene { table, source, bare, cards, cells, on_mat, overview, mat, light, changes }, ground_cells)
    }

    /// The last scene again, whose picture is in `source`.
    pub fn last<'a>(&'a self, source: &'a PixelSource) -> Option<Scene<'a>> {
        let Self { table, cells, overview, changes, .. } = self;
        let bare = if self.guessed.is_none() { self.bare.as_ref() } else { None };
        let (mat, light, on_mat) = (self.last_mat()?.0, self.light.as_ref()?, &self.maps.as_ref()?.0.on_mat);
        Some(Scene {
            table,
            source,
            bare,
            cards: table.card_outlines(),
            cells: *cells,
            on_mat,
            overview,
            mat,
            light,
            changes,
        })
    }

    /// What the last picture was compared with, and whether that was a guess.
    pub fn last_mat(&self) -> Option<(&MatColours, bool)> {
        self.light.as_ref()?;
        let guessed = self.guessed.as_ref().map(|mat| (mat, true));
        guessed.or_else(|| Some((&self.bare.as_ref()?.backdrop, false)))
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
        let ground_cells = GroundCells::new(table.size, cells, &map);
        (map, ground_cells)
    })
}
