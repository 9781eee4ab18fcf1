//! Where each point of a fine lattice falls in a picture.

use super::ImagePoint;

/// Over this many points a camera's view is flat to a small part of a pixel.
const STEP: usize = 8;

/// Gives `take` each row's number, with the x and the y of its points in the picture. `pixel_of` is asked only for
/// every eighth column and row, some of them beyond the last, and the rest are interpolated.
#[inline(always)]
pub fn warp_rows(
    [columns, rows]: [usize; 2],
    pixel_of: impl Fn(f64, f64) -> ImagePoint,
    mut take: impl FnMut(usize, &[f32], &[f32]),
) {
    let exact_row = |row: usize| {
        let knots: Vec<ImagePoint> =
            (0..=columns.div_ceil(STEP)).map(|knot| pixel_of((knot * STEP) as f64, row as f64)).collect();
        let along = |part: fn(&ImagePoint) -> f64| -> Vec<f32> {
            let ends = knots.windows(2).map(|pair| [part(&pair[0]) as f32, part(&pair[1]) as f32]);
            ends.flat_map(|[from, to]| std::array::from_fn::<_, STEP, _>(|step| between(from, to, step))).collect()
        };
        [along(|pixel| pixel.x), along(|pixel| pixel.y)]
    };
    let (mut above, mut lines) = (exact_row(0), [vec![0.0; columns], vec![0.0; columns]]);
    for first in (0..rows).step_by(STEP) {
        let below = exact_row(first + STEP);
        for step in 0..STEP.min(rows - first) {
            for (line, (above, below)) in lines.iter_mut().zip(above.iter().zip(&below)) {
                line.iter_mut().zip(above.iter().zip(below)).for_each(|(at, (a, b))| *at = between(*a, *b, step));
            }
            take(first + step, &lines[0], &lines[1]);
        }
        above = below;
    }
}

#[inline(always)]
fn between(from: f32, to: f32, step: usize) -> f32 {
    from + (to - from) * (step as f32 / STEP as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_lies_within_a_tenth_of_a_pixel_of_its_exact_place_in_perspective() {
        let exact = |x: f64, y: f64| ImagePoint::new((3.0 * x + y) / (1.0 + y / 900.0), 2.0 * y / (1.0 + y / 900.0));
        let mut count = 0;
        warp_rows([45, 21], exact, |row, xs, ys| {
            for (column, (x, y)) in xs.iter().zip(ys).enumerate() {
                assert!(exact(column as f64, row as f64).distance(ImagePoint::new((*x).into(), (*y).into())) < 0.1);
                count += 1;
            }
        });
        assert_eq!(count, 45 * 21);
    }
}
