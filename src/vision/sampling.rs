//! Reading a picture between its pixels at many places at once, which runs in vectors.

use multiversion::multiversion;

use super::detect::numbers::{Rgb, larger, nearest_whole, pixel_pair, smaller, unpack};
use crate::picture::Picture;

/// So many places are read together.
pub const RUN: usize = 32;
/// One value for each of them.
pub type Run = [f32; RUN];

/// The last x and y that can be read. A place takes eight bytes from each of two rows.
#[inline(always)]
fn limits(picture: &Picture) -> [f32; 2] {
    [picture.width() as f32 - 3.0, picture.height() as f32 - 2.0]
}

#[inline(always)]
pub fn can_read(picture: &Picture, x: f32, y: f32) -> bool {
    let [last_x, last_y] = limits(picture);
    (x >= 0.0) & (x <= last_x) & (y >= 0.0) & (y <= last_y)
}

/// The levels of red, green and blue at each place. One that cannot be read takes the nearest that can.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn read_run(picture: &Picture, xs: &Run, ys: &Run, levels: &mut [Run; 3]) {
    let (bytes, width, [last_x, last_y]) = (picture.as_raw().as_slice(), picture.width(), limits(picture));
    if last_x < 0.0 || last_y < 0.0 {
        return *levels = [[0.0; RUN]; 3];
    }
    let (mut offsets, mut across, mut down) = ([0_u32; RUN], [0.0; RUN], [0.0; RUN]);
    for i in 0..RUN {
        let (x, y) = (smaller(larger(xs[i], 0.0), last_x), smaller(larger(ys[i], 0.0), last_y));
        let (column, row) = (nearest_whole(larger(x - 0.5, 0.0)), nearest_whole(larger(y - 0.5, 0.0)));
        (across[i], down[i]) = (x - column as i32 as f32, y - row as i32 as f32);
        offsets[i] = row.wrapping_mul(width).wrapping_add(column).wrapping_mul(3);
    }
    let (mut upper, mut lower, lower_bytes) = ([0_u64; RUN], [0_u64; RUN], &bytes[width as usize * 3..]);
    // Of one length, the two need only one check of each offset.
    let bytes = &bytes[..lower_bytes.len()];
    for i in 0..RUN {
        (lower[i], upper[i]) = (pixel_pair(lower_bytes, offsets[i] as usize), pixel_pair(bytes, offsets[i] as usize));
    }
    for i in 0..RUN {
        let (a, b) = (unpack(upper[i] as u32), unpack((upper[i] >> 24) as u32));
        let (c, d) = (unpack(lower[i] as u32), unpack((lower[i] >> 24) as u32));
        for channel in 0..3 {
            let top = a[channel] + (b[channel] - a[channel]) * across[i];
            let bottom = c[channel] + (d[channel] - c[channel]) * across[i];
            levels[channel][i] = top + (bottom - top) * down[i];
        }
    }
}

/// Gives `take` the number and the colour of each of `count` places in turn, or `None` for one that cannot be read.
#[inline(always)]
pub fn for_each_colour(
    picture: &Picture,
    count: usize,
    place: impl Fn(usize) -> [f32; 2],
    mut take: impl FnMut(usize, Option<Rgb>),
) {
    let (mut xs, mut ys, mut levels) = ([0.0; RUN], [0.0; RUN], [[0.0; RUN]; 3]);
    for first in (0..count).step_by(RUN) {
        let length = RUN.min(count - first);
        for i in 0..length {
            [xs[i], ys[i]] = place(first + i);
        }
        read_run(picture, &xs, &ys, &mut levels);
        for i in 0..length {
            take(first + i, can_read(picture, xs[i], ys[i]).then_some([levels[0][i], levels[1][i], levels[2][i]]));
        }
    }
}

/// One channel on a square lattice of `SIDE` places each way. `None` if any of them cannot be read.
pub fn square<const SIDE: usize>(
    picture: &Picture,
    channel: usize,
    first: [f64; 2],
    steps: [[f64; 2]; 2],
) -> Option<[[f32; SIDE]; SIDE]> {
    let (first, [right, down]) = (first.map(|px| px as f32), steps.map(|step| step.map(|px| px as f32)));
    let place = |i: usize| {
        let (column, row) = ((i % SIDE) as i32 as f32, (i / SIDE) as i32 as f32);
        [first[0] + right[0] * column + down[0] * row, first[1] + right[1] * column + down[1] * row]
    };
    let corners = [0, SIDE - 1, SIDE * (SIDE - 1), SIDE * SIDE - 1].map(place);
    corners.iter().all(|[x, y]| can_read(picture, *x, *y)).then(|| {
        let mut levels = [[0.0; SIDE]; SIDE];
        let flat = levels.as_flattened_mut();
        for_each_colour(picture, flat.len(), place, |i, colour| flat[i] = colour.unwrap_or_default()[channel]);
        levels
    })
}
