//! A small square of the reference picture, and how far it has slid in another.

use crate::geometry::ImagePoint;
use crate::picture::Picture;
use crate::vision::sampling;

pub const SIDE: usize = 16;
const AREA: usize = SIDE * SIDE;
const DENSE_REACH_PX: i32 = 2;

type Levels = [f32; AREA];

/// A direction in which a patch shows a slide.
pub struct Axis {
    pub direction: [f64; 2],
    /// How the levels change along it, less what a change of light could explain.
    slopes: Levels,
    /// The sum of the squared slopes.
    energy: f32,
}

pub struct Template {
    /// The top-left pixel.
    corner: [i32; 2],
    channel: usize,
    /// With a mean of zero and a length of one.
    levels: Levels,
    /// One for a straight edge, which can slide along itself unseen, else two.
    pub axes: Vec<Axis>,
}

/// A patch as found in a picture.
pub struct Slide {
    /// The correlation, which is blind to exposure.
    pub likeness: f32,
    /// Along each axis, in pixels.
    pub by_px: [f64; 2],
}

/// Summing in lanes lets the compiler use vector instructions.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0_f32; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum()
}

/// Takes out the mean, and returns the length that is left.
pub fn centre(levels: &mut [f32]) -> f32 {
    let mean = levels.as_chunks::<8>().0.iter().fold([0.0; 8], |sum, run| std::array::from_fn(|i| sum[i] + run[i]));
    let mean = mean.iter().sum::<f32>() / levels.len() as f32;
    levels.iter_mut().for_each(|level| *level -= mean);
    dot(levels, levels).sqrt()
}

impl Template {
    /// The patch around `middle`, in one channel of `source`. `None` where a level is missing or all are alike.
    pub fn around(
        middle: ImagePoint,
        channel: usize,
        source: &Picture,
        in_source: impl Fn(ImagePoint) -> ImagePoint,
    ) -> Option<Self> {
        const WIDE: usize = SIDE + 2;
        let corner = [middle.x, middle.y].map(|at| (at - SIDE as f64 / 2.0).round() as i32);
        // Over so small a patch one view is as good as an affine map of another.
        let [centre_px, right_px, below_px] = [[0, 0], [1, 0], [0, 1]].map(|step| {
            let [x, y] = [0, 1].map(|axis| f64::from(corner[axis] + SIDE as i32 / 2 + step[axis]));
            in_source(ImagePoint::new(x, y))
        });
        let steps = [right_px, below_px].map(|next| [next.x - centre_px.x, next.y - centre_px.y]);
        let back = |axis: usize| (steps[0][axis] + steps[1][axis]) * (WIDE / 2) as f64;
        let wide = sampling::square::<WIDE>(source, channel, [centre_px.x - back(0), centre_px.y - back(1)], steps)?;
        let wide = wide.as_flattened();
        let inner = |index: usize| (index / SIDE + 1) * WIDE + index % SIDE + 1;

        let mut levels: Levels = std::array::from_fn(|index| wide[inner(index)]);
        let length = Some(centre(&mut levels)).filter(|length| *length > 1.0)?;
        levels.iter_mut().for_each(|level| *level /= length);
        let [along_x, along_y] = [1, WIDE].map(|step| {
            let mut slopes: Levels =
                std::array::from_fn(|i| (wide[inner(i) + step] - wide[inner(i) - step]) / (2.0 * length));
            centre(&mut slopes);
            let like_light = dot(&slopes, &levels);
            std::array::from_fn::<_, AREA, _>(|i| slopes[i] - like_light * levels[i])
        });
        let angle = 0.5 * (2.0 * dot(&along_x, &along_y)).atan2(dot(&along_x, &along_x) - dot(&along_y, &along_y));
        let (sin, cos) = angle.sin_cos();
        let axis = |[x, y]: [f32; 2]| {
            let slopes: Levels = std::array::from_fn(|i| x * along_x[i] + y * along_y[i]);
            Axis { direction: [x.into(), y.into()], energy: dot(&slopes, &slopes), slopes }
        };
        let (strong, weak) = (axis([cos, sin]), axis([-sin, cos]));
        let axes = if weak.energy > 0.2 * strong.energy { vec![strong, weak] } else { vec![strong] };
        (axes[0].energy > 1e-4).then_some(Self { corner, channel, levels, axes })
    }

    pub fn middle(&self) -> ImagePoint {
        let [x, y] = self.corner.map(|at| f64::from(at) + (SIDE - 1) as f64 / 2.0);
        ImagePoint::new(x, y)
    }

    /// The picture's levels under the patch, shifted by whole pixels, and their length.
    fn under(&self, picture: &Picture, shift: [i32; 2]) -> Option<(Levels, f32)> {
        let (x, y) =
            (usize::try_from(self.corner[0] + shift[0]).ok()?, usize::try_from(self.corner[1] + shift[1]).ok()?);
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        if x + SIDE > width || y + SIDE > height {
            return None;
        }
        let mut levels = [0.0; AREA];
        for (row, line) in levels.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
            let pixels = &picture.as_raw()[((y + row) * width + x) * 3..][..SIDE * 3];
            line.iter_mut().zip(pixels.as_chunks::<3>().0).for_each(|(level, rgb)| *level = rgb[self.channel].into());
        }
        let length = centre(&mut levels);
        (length > 1.0).then_some((levels, length))
    }

    /// Where the patch fits best within `reach_px` of its place.
    pub fn find(&self, picture: &Picture, reach_px: i32) -> Option<Slide> {
        let within = |reach: i32| (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| [x, y]));
        // An edge is searched only across itself: along it, the best fit would be chance.
        let [across_x, across_y] = self.axes[0].direction;
        let is_open = |[x, y]: &[i32; 2]| {
            self.axes.len() == 2 || (f64::from(*x) * across_y - f64::from(*y) * across_x).abs() < 0.75
        };
        let likeness = |shift: [i32; 2]| {
            self.under(picture, shift).map(|(levels, length)| (dot(&levels, &self.levels) / length, shift))
        };
        let best = |shifts: &mut dyn Iterator<Item = [i32; 2]>| {
            Some(shifts.filter(is_open).filter_map(likeness).max_by(|a, b| a.0.total_cmp(&b.0))?.1)
        };
        let shift = match reach_px {
            0 => [0, 0],
            1..=DENSE_REACH_PX => best(&mut within(reach_px))?,
            // A patch is still alike a pixel from its place, so a wide search tries every other shift first.
            _ => {
                let [x, y] = best(&mut within(reach_px).filter(|[x, y]| (x + y) % 2 == 0 || self.axes.len() == 1))?;
                best(&mut within(1).map(|[right, down]| [x + right, y + down]))?
            }
        };
        let (levels, length) = self.under(picture, shift)?;
        let gain = Some(dot(&levels, &self.levels)).filter(|gain| *gain > 0.0)?;
        let mut by_px = [0.0; 2];
        for (by_px, axis) in by_px.iter_mut().zip(&self.axes) {
            let whole = f64::from(shift[0]) * axis.direction[0] + f64::from(shift[1]) * axis.direction[1];
            *by_px = whole - f64::from(dot(&levels, &axis.slopes) / (gain * axis.energy));
        }
        Some(Slide { likeness: gain / length, by_px })
    }
}

impl Axis {
    /// The error of a slide along this axis. What does not match counts as noise, and light alone moves an edge a little.
    pub fn sigma_px(&self, likeness: f32) -> f64 {
        (4.0 * f64::from((1.0 - likeness * likeness).max(0.0) / (AREA as f32 * self.energy)) + 0.12 * 0.12).sqrt()
    }
}
