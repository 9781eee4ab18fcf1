//! A simulated projector and camera over rendered pictures. Light is scaled by the surface, blurred and late.

use std::collections::{HashMap, VecDeque};

use driftwink::unstable::geometry::{TablePoint, View};
use driftwink::unstable::picture::Picture;
use driftwink::unstable::vision::{LightMap, Pattern, ProjectorFit, ScreenPoint};

/// Full white adds this many times the room's own light.
const STRENGTH: f64 = 2.5;
const BLUR_PX: f64 = 0.9;
const GAMMA: f64 = 2.2;
const NOISE_LEVELS: i8 = 2;

/// For each byte of the picture that light reaches, how many times as bright that makes it.
type Cast = Vec<(usize, f32)>;

pub struct Room {
    pub view: View,
    /// Where the projector really throws its picture.
    pub projector: ProjectorFit,
    /// How late the camera sees the light, at the least.
    pub delay_secs: f64,
    /// The table with different sensor noise in each.
    table: Vec<Picture>,
    casts: VecDeque<(f64, Cast)>,
    dice: fastrand::Rng,
}

impl Room {
    pub fn new(view: View, projector: ProjectorFit) -> Self {
        Self {
            view,
            projector,
            delay_secs: 0.1,
            table: Vec::new(),
            casts: VecDeque::new(),
            dice: fastrand::Rng::with_seed(1),
        }
    }

    pub fn lay(&mut self, picture: &Picture) {
        let noise: Vec<i8> = (0..9973).map(|_| self.dice.i8(-NOISE_LEVELS..=NOISE_LEVELS)).collect();
        let noisy = |start: usize| {
            let mut noisy = picture.clone();
            for row in noisy.chunks_mut(noise.len() - 4000 + start) {
                for index in 0..row.len() {
                    row[index] = row[index].saturating_add_signed(noise[index + 3999 - start]);
                }
            }
            noisy
        };
        self.table = vec![noisy(0), noisy(1301)];
    }

    pub fn show_pattern(&mut self, pattern: Pattern, time_secs: f64) {
        const PARTS: u8 = 24;
        let mut patches = Vec::new();
        for [from, to] in pattern.squares() {
            let at = |[x, y]: [u8; 2]| ScreenPoint {
                x: from.x + (to.x - from.x) * f64::from(x) / f64::from(PARTS),
                y: from.y + (to.y - from.y) * f64::from(y) / f64::from(PARTS),
            };
            let cells = (0..PARTS).flat_map(|y| (0..PARTS).map(move |x| [[x, y], [x + 1, y], [x, y + 1]]));
            patches.extend(cells.map(|corners| (corners.map(at), [255; 3])));
        }
        self.show(patches, time_secs);
    }

    /// The light goes to the projector as `believed` has it, and from there to where it really falls.
    pub fn show_light(&mut self, light: &LightMap, believed: &ProjectorFit, time_secs: f64) {
        let mm = light.px_per_mm().recip();
        let at = |[x, y]: [u32; 2]| believed.screen_from_table(TablePoint::new(f64::from(x) * mm, f64::from(y) * mm));
        let lit = light.picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [0; 3]);
        let patches = lit.map(|(x, y, pixel)| ([[x, y], [x + 1, y], [x, y + 1]].map(at), pixel.0));
        let on_screen = |point: ScreenPoint| (0.0..1.0).contains(&point.x) && (0.0..1.0).contains(&point.y);
        self.show(patches.filter(|(corners, _)| on_screen(corners[0])).collect(), time_secs);
    }

    /// Each patch is a small parallelogram of the projector's picture, given by three corners.
    fn show(&mut self, patches: Vec<([ScreenPoint; 3], [u8; 3])>, time_secs: f64) {
        let [width, height] = self.view.picture_px.map(|px| px as i64);
        let mut light: HashMap<i64, [f64; 3]> = HashMap::new();
        let mut sharp: HashMap<[i64; 2], [f64; 3]> = HashMap::new();
        for (corners, rgb) in patches {
            let [a, b, c] = corners.map(|at| self.view.image_from_table(self.projector.table_from_screen(at), 0.0));
            let area_px = ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)).abs();
            let (x, y) = (b.x.midpoint(c.x), b.y.midpoint(c.y));
            for (column, row) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
                let (column, row) = (x.floor() + column, y.floor() + row);
                let share = area_px * (1.0 - (x - column).abs()) * (1.0 - (y - row).abs());
                let sums = sharp.entry([column as i64, row as i64]).or_default();
                (0..3).for_each(|channel| sums[channel] += share * (f64::from(rgb[channel]) / 255.0).powf(GAMMA));
            }
        }
        let kernel = [-2, -1, 0, 1, 2].map(|step| (step, (-0.5 * (step as f64 / BLUR_PX).powi(2)).exp()));
        let total = kernel.iter().map(|(_, weight)| weight).sum::<f64>().powi(2);
        for ([x, y], rgb) in
            sharp.into_iter().filter(|([x, y], _)| (2..width - 2).contains(x) && (2..height - 2).contains(y))
        {
            for (dy, down) in kernel {
                for (dx, across) in kernel {
                    let sums = light.entry((y + dy) * width + x + dx).or_default();
                    (0..3).for_each(|channel| sums[channel] += rgb[channel] * down * across / total);
                }
            }
        }
        let gain = |added: f64| (1.0 + STRENGTH * added).powf(GAMMA.recip()) as f32;
        let bytes =
            |(index, rgb): (i64, [f64; 3])| [0, 1, 2].map(|channel| (3 * index as usize + channel, gain(rgb[channel])));
        self.casts.push_back((
            time_secs + self.delay_secs + 0.2 * self.dice.f64(),
            light.into_iter().flat_map(bytes).collect(),
        ));
    }

    pub fn frame(&mut self, time_secs: f64) -> Picture {
        while self.casts.get(1).is_some_and(|(seen_secs, _)| *seen_secs <= time_secs) {
            self.casts.pop_front();
        }
        self.table.rotate_left(1);
        let mut picture = self.table[0].clone();
        let bytes: &mut [u8] = &mut picture;
        for (index, gain) in self.casts.front().filter(|(secs, _)| *secs <= time_secs).iter().flat_map(|(_, cast)| cast)
        {
            bytes[*index] = (f32::from(bytes[*index]) * gain).round() as u8;
        }
        picture
    }
}
