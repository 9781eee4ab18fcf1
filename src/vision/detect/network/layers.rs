//! The network's layers, in the order of `scripts/train/network/model.py`.

use std::sync::LazyLock;

use super::features::{Features, Place};
use super::kernel::{Layer, MOST_OUTPUTS, NO_SUMS, PLACES, floats};
use super::tiles::{Lean, SPOT_CELLS, Tile};
use crate::vision::detect::numbers::larger;

/// The heights, in cells, at which a base looks for its hull and a hull for its base.
pub const SWEEP_HEIGHTS: [f32; 4] = [7.0, 11.0, 16.0, 22.0];
pub const ANSWERS: usize = 32;

static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| Weights::read(include_bytes!("../../../../assets/fits/network.bin")));

struct Weights {
    stem: Layer<{ 16 * 6 }>,
    fine: Layer<{ 9 * 16 }>,
    to_spots: Layer<{ 9 * 16 + 4 }>,
    local: Layer<{ 9 * 32 }>,
    to_tiles: Layer<{ 9 * 32 }>,
    wide: Layer<{ 9 * 48 }>,
    wider: Layer<{ 9 * 48 }>,
    from_tiles: Layer<48>,
    as_base: Layer<32>,
    below: Layer<{ 4 * 8 }>,
    as_hull: Layer<32>,
    above: Layer<{ 4 * 16 }>,
    merge: Layer<{ 9 * 32 }>,
    hidden: Layer<32>,
    answer: Layer<64>,
}

impl Weights {
    fn read(bytes: &[u8]) -> Self {
        let numbers = floats(bytes);
        let rest = &mut numbers.as_slice();
        let weights = Self {
            stem: Layer::take(rest, 16),
            fine: Layer::take(rest, 16),
            to_spots: Layer::take(rest, 32),
            local: Layer::take(rest, 32),
            to_tiles: Layer::take(rest, 48),
            wide: Layer::take(rest, 48),
            wider: Layer::take(rest, 48),
            from_tiles: Layer::take(rest, 32),
            as_base: Layer::take(rest, 8),
            below: Layer::take(rest, 32),
            as_hull: Layer::take(rest, 16),
            above: Layer::take(rest, 32),
            merge: Layer::take(rest, 32),
            hidden: Layer::take(rest, 64),
            answer: Layer::take(rest, ANSWERS),
        };
        assert!(rest.is_empty(), "the embedded weights are read by every detection test");
        weights
    }
}

/// What the camera's place and the set-up add to the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    pub lean: Lean,
    pub has_bare: bool,
}

/// The input, and what each layer made of it. All are zero on tiles that are left out.
pub struct Activations {
    pub cells: Features<8, 6>,
    stem: Features<4, 16>,
    fine: Features<4, 16>,
    spots: Features<2, 32>,
    local: Features<2, 32>,
    tiles: Features<1, 48>,
    wide: Features<1, 48>,
    wider: Features<1, 48>,
    in_context: Features<2, 32>,
    as_base: Features<2, 8>,
    with_below: Features<2, 32>,
    as_hull: Features<2, 16>,
    with_above: Features<2, 32>,
    pub answers: Features<2, ANSWERS>,
}

impl Activations {
    pub fn new(counts: Tile) -> Self {
        Self {
            cells: Features::new(counts),
            stem: Features::new(counts),
            fine: Features::new(counts),
            spots: Features::new(counts),
            local: Features::new(counts),
            tiles: Features::new(counts),
            wide: Features::new(counts),
            wider: Features::new(counts),
            in_context: Features::new(counts),
            as_base: Features::new(counts),
            with_below: Features::new(counts),
            as_hull: Features::new(counts),
            with_above: Features::new(counts),
            answers: Features::new(counts),
        }
    }

    /// Zeroes whatever a neighbouring tile might read.
    pub fn clear(&mut self, tiles: &[Tile]) {
        self.cells.clear(tiles);
        self.stem.clear(tiles);
        self.fine.clear(tiles);
        self.spots.clear(tiles);
        self.local.clear(tiles);
        self.tiles.clear(tiles);
        self.wide.clear(tiles);
        self.as_base.clear(tiles);
        self.as_hull.clear(tiles);
        self.with_above.clear(tiles);
    }

    /// The first layers, which see about a counter's width to each side.
    pub fn find_details(&mut self, tiles: &[Tile], setting: Setting) {
        let Self { cells, stem, fine, spots, local, .. } = self;
        let (weights, doubled) = (&*WEIGHTS, |[x, y]: Place| [2 * x, 2 * y]);
        run(&weights.stem, tiles, |at, into| cells.window::<4>(doubled(at), into), None, stem);
        run(&weights.fine, tiles, |at, into| stem.window::<3>(at, into), None, fine);
        let with_setting = |at: Place, into: &mut [f32; 148]| {
            fine.window::<3>(doubled(at), into);
            let [x, y] = setting.lean.at(at, SPOT_CELLS);
            into[144..].copy_from_slice(&[x, y, (x * x + y * y).sqrt(), f32::from(setting.has_bare)]);
        };
        run(&weights.to_spots, tiles, with_setting, None, spots);
        run(&weights.local, tiles, |at, into| spots.window::<3>(at, into), Some(spots), local);
    }

    /// The later layers, which look round about, and up and down the line of a stalk.
    pub fn find_answers(&mut self, tiles: &[Tile], lean: Lean) {
        let Self { local, tiles: coarse, wide, wider, in_context, as_base, with_below, as_hull, with_above, .. } = self;
        let weights = &*WEIGHTS;
        run(&weights.to_tiles, tiles, |[x, y], into| local.window::<3>([2 * x, 2 * y], into), None, coarse);
        run(&weights.wide, tiles, |at, into| coarse.window::<3>(at, into), Some(coarse), wide);
        run(&weights.wider, tiles, |at, into| wide.window::<3>(at, into), Some(wide), wider);
        run(&weights.from_tiles, tiles, |[x, y], into| *into = *wider.at([x / 2, y / 2]), Some(local), in_context);
        run(&weights.as_base, tiles, |at, into| *into = *in_context.at(at), None, as_base);
        run(&weights.below, tiles, |at, into| sweep(as_base, at, lean, -1.0, into), Some(in_context), with_below);
        run(&weights.as_hull, tiles, |at, into| *into = *with_below.at(at), None, as_hull);
        run(&weights.above, tiles, |at, into| sweep(as_hull, at, lean, 1.0, into), Some(with_below), with_above);

        // No later layer reads a neighbour, so the last three need no maps between them.
        let places: Vec<Place> = Features::<2, ANSWERS>::places(tiles).collect();
        let (mut windows, mut merged, mut sums) = ([[0.0; 288]; PLACES], [[0.0; 32]; PLACES], NO_SUMS);
        for group in places.chunks(PLACES) {
            for (&at, window) in group.iter().zip(&mut windows) {
                with_above.window::<3>(at, window);
            }
            weights.merge.apply(&windows, &mut sums);
            for (place, &at) in group.iter().enumerate() {
                rectify(&sums[place], with_above.at(at), &mut merged[place]);
            }
            weights.hidden.apply(&merged, &mut sums);
            weights.answer.apply(&sums.map(|place| place.map(|sum| larger(sum, 0.0))), &mut sums);
            for (&at, answer) in group.iter().zip(&sums) {
                self.answers.at_mut(at).copy_from_slice(&answer[..ANSWERS]);
            }
        }
    }
}

/// One rectified layer over `tiles`. `gather` fetches a place's inputs, and `shortcut` is added to its sums.
fn run<const INPUTS: usize, const SIDE: usize, const CHANNELS: usize>(
    layer: &Layer<INPUTS>,
    tiles: &[Tile],
    gather: impl Fn(Place, &mut [f32; INPUTS]),
    shortcut: Option<&Features<SIDE, CHANNELS>>,
    output: &mut Features<SIDE, CHANNELS>,
) {
    let places: Vec<Place> = Features::<SIDE, CHANNELS>::places(tiles).collect();
    let (mut inputs, mut sums) = ([[0.0; INPUTS]; PLACES], NO_SUMS);
    for group in places.chunks(PLACES) {
        for (&at, into) in group.iter().zip(&mut inputs) {
            gather(at, into);
        }
        layer.apply(&inputs, &mut sums);
        for (&at, sums) in group.iter().zip(&sums) {
            rectify(sums, shortcut.map_or(&[0.0; CHANNELS], |earlier| earlier.at(at)), output.at_mut(at));
        }
    }
}

#[inline(always)]
fn rectify<const CHANNELS: usize>(sums: &[f32; MOST_OUTPUTS], shortcut: &[f32; CHANNELS], into: &mut [f32; CHANNELS]) {
    for i in 0..CHANNELS {
        into[i] = larger(sums[i] + shortcut[i], 0.0);
    }
}

/// Fetches the features of the places where something straight above a spot would appear, or straight below it.
#[inline(always)]
fn sweep<const CHANNELS: usize>(features: &Features<2, CHANNELS>, at: Place, lean: Lean, sign: f32, into: &mut [f32]) {
    let step = lean.at(at, SPOT_CELLS).map(|along| sign * along / SPOT_CELLS as f32);
    for (height, part) in SWEEP_HEIGHTS.into_iter().zip(into.as_chunks_mut::<CHANNELS>().0) {
        *part = features.between([0, 1].map(|axis| at[axis] as i32 as f32 + step[axis] * height));
    }
}
