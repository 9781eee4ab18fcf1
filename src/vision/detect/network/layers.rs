//! The network's layers, in the order of `scripts/train/network/model.py`.

use std::sync::LazyLock;

use multiversion::multiversion;

use super::features::{Block, Features, PLACE_STEPS, places};
use super::input::{CELL_CHANNELS, Viewpoint, with_offset};
use super::kernel::{FEATURE_STEPS, NetworkLayer, rectified, value_of};
use super::multiply::{MOST_PLACES, Sums, Windows};
use super::slots::Slots;
use super::tiles::{Parallax, SPOT_CELLS, Tile};
use crate::vision::detect::numbers::{larger, nearest_whole, signed_whole};

/// The heights, in cells, at which a base looks for its hull and a hull for its base.
pub const SWEEP_HEIGHTS: [f32; 4] = [7.0, 11.0, 17.0, 25.0];
pub const ANSWERS: usize = 32;
/// A lean is multiplied by this to become a feature.
const LEAN_GAIN: f32 = 4.0;

static FOR_AN_UNKNOWN_MAT: LazyLock<Weights> =
    LazyLock::new(|| Weights::read(include_bytes!("../../../../assets/fits/network.bin")));
static FOR_A_KNOWN_MAT: LazyLock<Weights> =
    LazyLock::new(|| Weights::read(include_bytes!("../../../../assets/fits/network-bare-mat.bin")));

/// So many tiles are worked out together. Each round of the kernel takes the same place in all of them.
const TILES_AT_ONCE: usize = MOST_PLACES;

struct Weights {
    stem: NetworkLayer<4, { 4 * CELL_CHANNELS }, 16>,
    fine: NetworkLayer<3, { 3 * 16 }, 16>,
    to_spots: NetworkLayer<1, { 9 * 16 + 4 }, 32>,
    local: NetworkLayer<3, { 3 * 32 }, 32>,
    to_tiles: NetworkLayer<3, { 3 * 32 }, 64>,
    wide: NetworkLayer<3, { 3 * 64 }, 64>,
    wider: NetworkLayer<3, { 3 * 64 }, 64>,
    widest: NetworkLayer<3, { 3 * 64 }, 64>,
    from_tiles: NetworkLayer<1, 64, { 4 * 48 }>,
    lift: NetworkLayer<1, 32, 48>,
    as_base: NetworkLayer<1, 48, 16>,
    below: NetworkLayer<1, { 4 * 16 }, 48>,
    as_hull: NetworkLayer<1, 48, 16>,
    above: NetworkLayer<1, { 4 * 16 }, 48>,
    merge: NetworkLayer<3, { 3 * 48 }, 48>,
    refine: NetworkLayer<3, { 3 * 48 }, 48>,
    hidden: NetworkLayer<1, 48, 64>,
    answer: NetworkLayer<1, 64, ANSWERS>,
}

impl Weights {
    fn read(mut bytes: &[u8]) -> Self {
        let rest = &mut bytes;
        let weights = Self {
            stem: NetworkLayer::take(rest),
            fine: NetworkLayer::take(rest),
            to_spots: NetworkLayer::take(rest),
            local: NetworkLayer::take(rest),
            to_tiles: NetworkLayer::take(rest),
            wide: NetworkLayer::take(rest),
            wider: NetworkLayer::take(rest),
            widest: NetworkLayer::take(rest),
            from_tiles: NetworkLayer::take(rest),
            lift: NetworkLayer::take(rest),
            as_base: NetworkLayer::take(rest),
            below: NetworkLayer::take(rest),
            as_hull: NetworkLayer::take(rest),
            above: NetworkLayer::take(rest),
            merge: NetworkLayer::take(rest),
            refine: NetworkLayer::take(rest),
            hidden: NetworkLayer::take(rest),
            answer: NetworkLayer::take(rest),
        };
        assert!(rest.is_empty(), "the embedded weights are read by every detection test");
        weights
    }
}

/// The input, and what each layer made of it.
#[derive(Default)]
pub struct Activations {
    pub cells: Features<8, CELL_CHANNELS>,
    stem: Features<4, 16>,
    fine: Features<4, 16>,
    spots: Features<2, 32>,
    local: Features<2, 32>,
    tiles: Features<1, 64>,
    wide: Features<1, 64>,
    wider: Features<1, 64>,
    widest: Features<1, 64>,
    lifted: Features<2, 48>,
    in_context: Features<2, 48>,
    as_base: Features<2, 16>,
    with_below: Features<2, 48>,
    as_hull: Features<2, 16>,
    with_above: Features<2, 48>,
    merged: Features<2, 48>,
    pub answers: Features<2, ANSWERS, f32>,
}

impl Activations {
    /// The first layers, which see about a counter's width to each side.
    #[inline(always)]
    fn find_details(&mut self, weights: &Weights, slots: &Slots, tiles: &[Tile], parallax: Parallax) {
        let Self { cells, stem, fine, spots, local, .. } = self;
        let pass = Pass { slots, tiles };
        let inputs = |tile: Tile, into: &mut Block<10, CELL_CHANNELS>| {
            cells.surround(slots, tile, into);
            flat_mut(into).iter_mut().for_each(|input| *input = with_offset(*input));
        };
        pass.run(&weights.stem, 2, inputs, None, stem);
        pass.run(&weights.fine, 1, |tile, into| stem.surround::<6>(slots, tile, into), None, fine);
        let mut round = [[[0; 16]; 5]; 5];
        let with_lean = |tile: Tile, into: &mut Block<2, 148>| {
            fine.surround(slots, tile, &mut round);
            for (at, into) in places::<2>(tile).zip(into.as_flattened_mut()) {
                for (line, part) in round[at[1] % 2 * 2..].iter().zip(into.as_chunks_mut::<48>().0) {
                    part.copy_from_slice(line[at[0] % 2 * 2..][..3].as_flattened());
                }
                let [x, y] = parallax.at(at, SPOT_CELLS);
                for (into, lean) in into[144..].iter_mut().zip([x, y, -x, -y]) {
                    *into = nearest_whole(larger(lean, 0.0) * LEAN_GAIN * f32::from(FEATURE_STEPS)) as u8;
                }
            }
        };
        pass.run(&weights.to_spots, 1, with_lean, None, spots);
        pass.run(&weights.local, 1, |tile, into| spots.surround::<4>(slots, tile, into), Some(spots), local);
    }

    /// The layers that see the whole of a large ship, or of a formation.
    #[inline(always)]
    fn find_context(&mut self, weights: &Weights, slots: &Slots, tiles: &[Tile]) {
        let Self { local, tiles: coarse, wide, wider, widest, lifted, in_context, .. } = self;
        let pass = Pass { slots, tiles };
        pass.run(&weights.to_tiles, 2, |tile, into| local.surround::<3>(slots, tile, into), None, coarse);
        pass.run(&weights.wide, 1, |tile, into| coarse.surround::<3>(slots, tile, into), Some(coarse), wide);
        pass.run(&weights.wider, 1, |tile, into| wide.every_other(slots, tile, into), Some(wide), wider);
        pass.run(&weights.widest, 1, |tile, into| wider.surround::<3>(slots, tile, into), Some(wider), widest);
        pass.run(&weights.lift, 1, |tile, into| *into = *local.block(slots, tile), None, lifted);
        // One place's outputs are those of the tile's four spots.
        let (mut inputs, mut sums) = ([[[[0; 64]]]; TILES_AT_ONCE], [[[0; 4 * 48]; TILES_AT_ONCE]]);
        for group in tiles.chunks(TILES_AT_ONCE) {
            group.iter().zip(&mut inputs).for_each(|(&tile, input)| *input = *widest.block(slots, tile));
            weights.from_tiles.apply(&windows_in(&inputs, &[0]), &mut sums);
            for (&tile, sums) in group.iter().zip(&sums[0]) {
                rectify(sums, Some(flat(lifted.block(slots, tile))), flat_mut(in_context.block_mut(slots, tile)));
            }
        }
    }

    /// The last layers, which look up and down the line of a stalk.
    #[inline(always)]
    fn find_answers(&mut self, weights: &Weights, slots: &Slots, tiles: &[Tile], parallax: Parallax) {
        let Self { in_context, as_base, with_below, as_hull, with_above, merged, .. } = self;
        let pass = Pass { slots, tiles };
        pass.run(&weights.as_base, 1, |tile, into| *into = *in_context.block(slots, tile), None, as_base);
        let bases = |tile: Tile, into: &mut Block<2, 64>| sweep(as_base, slots, tile, parallax, -1.0, into);
        pass.run(&weights.below, 1, bases, Some(in_context), with_below);
        pass.run(&weights.as_hull, 1, |tile, into| *into = *with_below.block(slots, tile), None, as_hull);
        let hulls = |tile: Tile, into: &mut Block<2, 64>| sweep(as_hull, slots, tile, parallax, 1.0, into);
        pass.run(&weights.above, 1, hulls, Some(with_below), with_above);
        let round = |tile: Tile, into: &mut Block<4, 48>| with_above.surround(slots, tile, into);
        pass.run(&weights.merge, 1, round, Some(with_above), merged);

        // No later layer reads a neighbour, so the last three need nothing kept between them.
        let mut rounds = [[[[0; 48]; 4]; 4]; TILES_AT_ONCE];
        let (mut refined_sums, mut refined) = ([[[0; 48]; TILES_AT_ONCE]; 4], [[[[0; 48]; 2]; 2]; TILES_AT_ONCE]);
        let (mut hidden_sums, mut hidden) = ([[[0; 64]; TILES_AT_ONCE]; 4], [[[[0; 64]; 2]; 2]; TILES_AT_ONCE]);
        let mut answers = [[[0; ANSWERS]; TILES_AT_ONCE]; 4];
        let starts = [window_starts(2, 4, 1, 48), window_starts(2, 2, 1, 48), window_starts(2, 2, 1, 64)];
        for group in tiles.chunks(TILES_AT_ONCE) {
            for (&tile, round) in group.iter().zip(&mut rounds) {
                merged.surround(slots, tile, round);
            }
            weights.refine.apply(&windows_in(&rounds, &starts[0]), &mut refined_sums);
            for (index, (&tile, refined)) in group.iter().zip(&mut refined).enumerate() {
                rectify_tile(&refined_sums, index, Some(merged.block(slots, tile)), refined);
            }
            weights.hidden.apply(&windows_in(&refined, &starts[1]), &mut hidden_sums);
            hidden.iter_mut().enumerate().for_each(|(index, block)| rectify_tile(&hidden_sums, index, None, block));
            weights.answer.apply(&windows_in(&hidden, &starts[2]), &mut answers);
            for (index, &tile) in group.iter().enumerate() {
                for (values, sums) in self.answers.block_mut(slots, tile).as_flattened_mut().iter_mut().zip(&answers) {
                    values.iter_mut().zip(&sums[index]).for_each(|(value, sum)| *value = value_of(*sum));
                }
            }
        }
    }
}

/// Works out the first layers over `detailed`, and the later ones over `answered`.
#[multiversion(targets("x86_64+avx2"))]
pub fn work_out(
    activations: &mut Activations,
    slots: &Slots,
    detailed: &[Tile],
    answered: &[Tile],
    setting: Viewpoint,
) {
    let weights = if setting.has_bare { &*FOR_A_KNOWN_MAT } else { &*FOR_AN_UNKNOWN_MAT };
    activations.find_details(weights, slots, detailed, setting.parallax);
    activations.find_context(weights, slots, answered);
    activations.find_answers(weights, slots, answered, setting.parallax);
}

/// The tiles that are worked out, layer by layer.
struct Pass<'a> {
    slots: &'a Slots,
    tiles: &'a [Tile],
}

impl Pass<'_> {
    /// One rectified layer. `gather` fetches a square of inputs for a tile, in which its places' windows begin `stride`
    /// apart. `shortcut` is added to the sums.
    #[inline(always)]
    fn run<
        const ROWS: usize,
        const ROW: usize,
        const WIDE: usize,
        const FROM: usize,
        const SIDE: usize,
        const TO: usize,
    >(
        &self,
        layer: &NetworkLayer<ROWS, ROW, TO>,
        stride: usize,
        mut gather: impl FnMut(Tile, &mut Block<WIDE, FROM>),
        shortcut: Option<&Features<SIDE, TO>>,
        output: &mut Features<SIDE, TO>,
    ) {
        let mut squares = [[[[0; FROM]; WIDE]; WIDE]; TILES_AT_ONCE];
        let mut sums = [[[[0; TO]; TILES_AT_ONCE]; SIDE]; SIDE];
        let (sums, starts) = (sums.as_flattened_mut(), window_starts(SIDE, WIDE, stride, FROM));
        for group in self.tiles.chunks(TILES_AT_ONCE) {
            for (&tile, square) in group.iter().zip(&mut squares) {
                gather(tile, square);
            }
            layer.apply(&windows_in(&squares, &starts), sums);
            for (index, &tile) in group.iter().enumerate() {
                let earlier = shortcut.map(|earlier| earlier.block(self.slots, tile));
                rectify_tile(sums, index, earlier, output.block_mut(self.slots, tile));
            }
        }
    }
}

/// For each of the `side` by `side` places of a tile, whose inputs are a square of `wide` places.
fn window_starts(side: usize, wide: usize, stride: usize, channels: usize) -> Vec<usize> {
    (0..side).flat_map(|y| (0..side).map(move |x| (y * wide + x) * stride * channels)).collect()
}

fn windows_in<'a, const WIDE: usize, const CHANNELS: usize>(
    squares: &'a [Block<WIDE, CHANNELS>],
    starts: &'a [usize],
) -> Windows<'a, Block<WIDE, CHANNELS>> {
    Windows::new(squares.as_flattened().as_flattened().as_flattened(), starts, WIDE * CHANNELS)
}

/// Makes the features of one tile of a group, which comes at `index` in it.
#[inline(always)]
fn rectify_tile<const SIDE: usize, const CHANNELS: usize>(
    sums: &Sums<TILES_AT_ONCE, CHANNELS>,
    index: usize,
    shortcut: Option<&Block<SIDE, CHANNELS>>,
    features: &mut Block<SIDE, CHANNELS>,
) {
    let mut own = [[[0; CHANNELS]; SIDE]; SIDE];
    own.as_flattened_mut().iter_mut().zip(sums).for_each(|(own, sums)| *own = sums[index]);
    rectify(flat(&own), shortcut.map(|earlier| flat(earlier)), flat_mut(features));
}

#[inline(always)]
fn flat<Number, const CHANNELS: usize, const SIDE: usize>(rows: &[[[Number; CHANNELS]; SIDE]]) -> &[Number] {
    rows.as_flattened().as_flattened()
}

#[inline(always)]
fn flat_mut<Number, const CHANNELS: usize, const SIDE: usize>(
    rows: &mut [[[Number; CHANNELS]; SIDE]],
) -> &mut [Number] {
    rows.as_flattened_mut().as_flattened_mut()
}

#[inline(always)]
fn rectify(sums: &[i16], shortcut: Option<&[u8]>, features: &mut [u8]) {
    let pairs = features.iter_mut().zip(sums);
    match shortcut {
        Some(earlier) => pairs.zip(earlier).for_each(|((feature, sum), earlier)| *feature = rectified(*sum, *earlier)),
        None => pairs.for_each(|(feature, sum)| *feature = rectified(*sum, 0)),
    }
}

/// Fetches the features of the places where something straight above each spot would appear, or straight below it.
#[multiversion(targets("x86_64+avx2"))]
fn sweep<const CHANNELS: usize, const ALL: usize>(
    features: &Features<2, CHANNELS>,
    slots: &Slots,
    tile: Tile,
    parallax: Parallax,
    sign: f32,
    into: &mut Block<2, ALL>,
) {
    const HEIGHTS: usize = SWEEP_HEIGHTS.len();
    let mut points = [[0; 4 * HEIGHTS]; 2];
    for (spot, at) in places::<2>(tile).enumerate() {
        let lean = parallax.at(at, SPOT_CELLS);
        for (axis, along) in points.iter_mut().enumerate() {
            for (point, height) in along[spot * HEIGHTS..].iter_mut().zip(SWEEP_HEIGHTS) {
                let steps = (lean[axis] * (sign * height * PLACE_STEPS as f32 / SPOT_CELLS as f32) + 0.5).floor();
                *point = at[axis] as i32 * PLACE_STEPS + signed_whole(steps);
            }
        }
    }
    features.between(slots, &points, flat_mut(into));
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::geometry::Eye;
    use crate::vision::detect::coarse::overview::Cells;

    /// As `scripts/train/network/sample.py` writes it. Lists run row by row.
    #[derive(Deserialize)]
    struct Sample {
        side_tiles: usize,
        eye_cells: [f64; 3],
        active: Vec<bool>,
        cells: Vec<[i8; CELL_CHANNELS]>,
        answers: Vec<[i16; ANSWERS]>,
    }

    #[test]
    fn the_answers_are_exactly_those_that_pytorch_gave_for_the_same_input() {
        let Sample { side_tiles: side, eye_cells: [x, y, height_mm], active, cells, answers } =
            serde_json::from_str(include_str!("../../../../tests/data/network-sample.json")).unwrap();
        let tiles: Vec<Tile> = (0..side * side).filter(|i| active[*i]).map(|i| [i % side, i / side]).collect();
        let (mut slots, mut activations) = (Slots::new([side; 2]), Activations::default());
        tiles.iter().for_each(|tile| slots.occupy(*tile));
        for &tile in &tiles {
            let inputs = activations.cells.block_mut(&slots, tile).as_flattened_mut();
            for ([x, y], input) in places::<8>(tile).zip(inputs) {
                *input = cells[y * side * 8 + x].map(i8::cast_unsigned);
            }
        }
        let grid = Cells { columns: side * 8, rows: side * 8, cell_mm: 1.0 };
        let parallax = Parallax::new(grid, Eye { foot: grid.point_between([x - 0.5, y - 0.5]), height_mm });
        work_out(&mut activations, &slots, &tiles, &tiles, Viewpoint { parallax, has_bare: true });
        assert!(tiles.len() > side && tiles.len() < side * side);
        for spot @ [x, y] in tiles.into_iter().flat_map(places::<2>) {
            assert_eq!(*activations.answers.at(&slots, spot), answers[y * side * 2 + x].map(value_of), "{spot:?}");
        }
    }
}
