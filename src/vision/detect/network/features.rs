//! The numbers that pass between the network's layers.

use super::tiles::Tile;

/// A column and a row.
pub type Place = [usize; 2];

/// `CHANNELS` numbers for each place, with `SIDE` places along a tile's side. They are zero until written, and stay so
/// in a border one place wide. Memory that is never written costs nothing.
pub struct Features<const SIDE: usize, const CHANNELS: usize> {
    columns: usize,
    rows: usize,
    values: Vec<f32>,
}

impl<const SIDE: usize, const CHANNELS: usize> Features<SIDE, CHANNELS> {
    pub fn new([columns, rows]: Tile) -> Self {
        let (columns, rows) = (columns * SIDE + 2, rows * SIDE + 2);
        Self { columns, rows, values: vec![0.0; columns * rows * CHANNELS] }
    }

    pub fn places(tiles: &[Tile]) -> impl Iterator<Item = Place> {
        tiles.iter().flat_map(|[x, y]| (0..SIDE * SIDE).map(move |i| [x * SIDE + i % SIDE, y * SIDE + i / SIDE]))
    }

    #[inline(always)]
    pub fn at(&self, [x, y]: Place) -> &[f32; CHANNELS] {
        &self.values.as_chunks().0[(y + 1) * self.columns + x + 1]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, [x, y]: Place) -> &mut [f32; CHANNELS] {
        &mut self.values.as_chunks_mut().0[(y + 1) * self.columns + x + 1]
    }

    pub fn clear(&mut self, tiles: &[Tile]) {
        for [x, y] in tiles {
            for row in y * SIDE + 1..=(y + 1) * SIDE {
                self.values[(row * self.columns + x * SIDE + 1) * CHANNELS..][..SIDE * CHANNELS].fill(0.0);
            }
        }
    }

    /// Copies a square `SIZE` places wide, row by row, which begins one place above and to the left of `[x, y]`.
    #[inline(always)]
    pub fn window<const SIZE: usize>(&self, [x, y]: Place, into: &mut [f32]) {
        for row in 0..SIZE {
            let line = &self.values[((y + row) * self.columns + x) * CHANNELS..][..SIZE * CHANNELS];
            into[row * SIZE * CHANNELS..][..SIZE * CHANNELS].copy_from_slice(line);
        }
    }

    /// Interpolates between places. Beyond the edge there are zeros.
    #[inline(always)]
    pub fn between(&self, [x, y]: [f32; 2]) -> [f32; CHANNELS] {
        let (x, y, mut blend) = (x + 1.0, y + 1.0, [0.0; CHANNELS]);
        if (0.0..(self.columns - 1) as f32).contains(&x) && (0.0..(self.rows - 1) as f32).contains(&y) {
            let (column, row) = (x as u32, y as u32);
            let (across, down) = (x - column as f32, y - row as f32);
            let places = &self.values.as_chunks::<CHANNELS>().0[row as usize * self.columns + column as usize..];
            let [a, b, c, d] = [0, 1, self.columns, self.columns + 1].map(|step| &places[step]);
            for i in 0..CHANNELS {
                let (upper, lower) = (a[i] + (b[i] - a[i]) * across, c[i] + (d[i] - c[i]) * across);
                blend[i] = upper + (lower - upper) * down;
            }
        }
        blend
    }
}
