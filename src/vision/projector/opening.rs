//! Grey-level opening: whatever is bright and narrower than the window goes, and wider things keep their edges.
//!
//! imageproc's takes one channel and any mask, and is far too slow for every frame of a live camera.

/// Opens each channel of RGB `bytes` with a square `2·radius + 1` pixels a side. Only pixels at least `2·radius` from
/// every edge come out right.
pub(super) fn open(bytes: &mut [u8], width: usize, radius: usize) {
    let (pixel, row, side) = (3, 3 * width, 2 * radius + 1);
    let mut spare = vec![0; bytes.len()];
    for stride in [pixel, row] {
        sweep(bytes, &mut spare, stride, side, u8::min);
    }
    for stride in [pixel, row] {
        sweep(bytes, &mut spare, stride, side, u8::max);
    }
    // Each sweep looks only forwards, so the result lies up and to the left of where it belongs.
    let shift = (2 * radius * (row + pixel)).min(bytes.len());
    bytes.copy_within(..bytes.len() - shift, shift);
}

/// Gives each byte the `pick` of the `side` bytes from it on, `stride` apart. The span doubles with each pass.
#[inline(always)]
fn sweep(bytes: &mut [u8], spare: &mut [u8], stride: usize, side: usize, pick: impl Fn(u8, u8) -> u8) {
    let mut span = 1;
    while span < side {
        let step = span.min(side - span);
        spare.copy_from_slice(bytes);
        for (byte, ahead) in bytes.iter_mut().zip(spare.get(step * stride..).unwrap_or_default()) {
            *byte = pick(*byte, *ahead);
        }
        span += step;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_definition() {
        let (side, radius, mut dice) = (21_usize, 3, fastrand::Rng::with_seed(1));
        let before: Vec<u8> = (0..3 * side * side).map(|_| dice.u8(..)).collect();
        let window = |x: usize, y: usize| {
            (y - radius..=y + radius).flat_map(move |row| (x - radius..=x + radius).map(move |column| (column, row)))
        };
        let mut opened = before.clone();
        open(&mut opened, side, radius);
        for (x, y) in window(10, 10) {
            for channel in 0..3 {
                let least = |(x, y)| window(x, y).map(|(x, y)| before[3 * (y * side + x) + channel]).min().unwrap();
                assert_eq!(opened[3 * (y * side + x) + channel], window(x, y).map(least).max().unwrap());
            }
        }
    }
}
