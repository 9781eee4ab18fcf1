//! Taking our own light out of the camera's frames.
//!
//! The light is all thin lines, and only ever brightens. So wherever it may be, whatever is thin and bright is removed,
//! and a piece or a hand, which is wide, stays. That needs no model of the projector's colours, focus or delay.

use std::collections::HashMap;

use super::light_map::LightMap;
use super::opening::open;
use crate::geometry::{TableSize, View};
use crate::picture::Picture;

/// Light may fall this far from its line, through blur and misalignment.
const MARGIN_MM: f64 = 5.0;
/// Half the width of the widest thing that is removed. Raising it squares off small counters.
const OPENING_MM: f64 = 5.0;
/// Something pale has arrived only if the ground rises by this many levels and this share.
const UNCHANGED_LEVELS: u8 = 7;
const UNCHANGED_SHARE_IN_256: u16 = 22;
/// The share where lines are crowded, since letters blur into a glow that is as wide as a piece.
const GLOW_SHARE_IN_256: u16 = 90;
/// Sensor noise that is let through, so that lit ground is no smoother than the rest.
const NOISE_LEVELS: u8 = 2;

const CELL_PX: usize = 2;
const TILE_PX: usize = 64;

pub(super) struct Removal {
    view: View,
    px_per_mm: f64,
    columns: usize,
    /// For each cell, until when light may be seen there.
    lit_until_secs: Vec<f64>,
    /// The same for the glow of crowded lines.
    glow_until_secs: Vec<f64>,
    /// The cells that may be lit, by the tile that they lie in.
    tiles: HashMap<[usize; 2], LitBlock>,
    /// Each pixel as it was when it was last unlit. Empty before the first frame.
    unlit: Picture,
}

#[derive(Default)]
struct LitBlock {
    cells: Vec<[usize; 2]>,
    /// Those that have been lit since the last frame.
    new_cells: Vec<[usize; 2]>,
    /// The opened ground of each lit cell, as it was before its light came.
    opened_unlit: Vec<u8>,
    /// The darkest that the opened ground has been, so that where a piece has left, all of its width shows as a rise.
    darkest: Vec<u8>,
}

impl LitBlock {
    fn take_in_new_cells(&mut self, patch: &PaddedTile, opened_now: &[u8]) {
        self.opened_unlit.resize(opened_now.len(), 0);
        self.darkest.resize(opened_now.len(), u8::MAX);
        self.darkest.iter_mut().zip(opened_now).for_each(|(darkest, now)| *darkest = *now.min(darkest));
        for (x, y) in self.new_cells.drain(..).flat_map(pixels_of) {
            let at = patch.index_of(x, y);
            self.opened_unlit[at..at + 3].copy_from_slice(&opened_now[at..at + 3]);
        }
    }
}

impl Removal {
    pub fn new(view: View, size: TableSize) -> Self {
        let [columns, rows] = view.picture_px.map(|px| (px as usize).div_ceil(CELL_PX));
        let near = size.corners().into_iter().chain([size.centre()]).filter(|at| view.sees(*at));
        Self {
            view,
            px_per_mm: near.map(|at| view.px_per_mm(at)).fold(view.px_per_mm(size.centre()), f64::max),
            columns,
            lit_until_secs: vec![f64::MIN; columns * rows],
            glow_until_secs: vec![f64::MIN; columns * rows],
            tiles: HashMap::new(),
            unlit: Picture::default(),
        }
    }

    /// Whether the camera is where it was, near enough for the margin round each line.
    pub fn suits(&self, view: &View, size: TableSize) -> bool {
        let shift_px = |at| view.image_from_table(at, 0.0).distance(self.view.image_from_table(at, 0.0));
        view.picture_px == self.view.picture_px && size.corners().into_iter().all(|corner| shift_px(corner) < 1.5)
    }

    /// The last frame with no light in it, if there has been one.
    pub fn unlit(&self) -> Option<&Picture> {
        Some(&self.unlit).filter(|picture| !picture.is_empty())
    }

    /// From now on this is shown, or with `None` nothing. What was shown before has left the camera by `gone_secs`.
    pub fn show(&mut self, light: Option<&LightMap>, gone_secs: f64) {
        for [column, row] in self.tiles.values().flat_map(|tile| &tile.cells) {
            for until_secs in [&mut self.lit_until_secs, &mut self.glow_until_secs] {
                let until = &mut until_secs[row * self.columns + column];
                *until = until.min(gone_secs);
            }
        }
        let Some(light) = light else { return };
        let (reach, rows) = (self.in_px(MARGIN_MM).div_ceil(CELL_PX), self.lit_until_secs.len() / self.columns);
        let span = |px: f64, cells: usize| {
            let cell = px as usize / CELL_PX;
            cell.saturating_sub(reach)..cell.saturating_add(reach + 1).min(cells)
        };
        for point in light.lit_points() {
            let (pixel, glows) = (self.view.image_from_table(point, 0.0), light.is_crowded_at(point));
            for row in span(pixel.y, rows) {
                for column in span(pixel.x, self.columns) {
                    if glows {
                        self.glow_until_secs[row * self.columns + column] = f64::MAX;
                    }
                    let until = std::mem::replace(&mut self.lit_until_secs[row * self.columns + column], f64::MAX);
                    if until == f64::MIN {
                        let tile = self.tiles.entry([column, row].map(|cell| cell * CELL_PX / TILE_PX)).or_default();
                        tile.cells.push([column, row]);
                        tile.new_cells.push([column, row]);
                    }
                }
            }
        }
    }

    fn in_px(&self, mm: f64) -> usize {
        (mm * self.px_per_mm).round().clamp(1.0, TILE_PX as f64 / 2.0) as usize
    }

    /// `picture` must be of the size that the view describes.
    pub fn clean(&mut self, picture: &mut Picture, time_secs: f64) {
        self.forget_old_light(time_secs);
        let (radius, width, height) = (self.in_px(OPENING_MM), picture.width() as usize, picture.height() as usize);
        let (raw, is_first) = (picture.clone(), self.unlit.is_empty());
        let before = std::mem::replace(&mut self.unlit, raw.clone());
        let (cleaned, unlit): (&mut [u8], &mut [u8]) = (picture, &mut self.unlit);
        for (corner, tile) in &mut self.tiles {
            let patch = PaddedTile { corner: corner.map(|tile| tile * TILE_PX), radius };
            let frame = patch.cut_from(&raw);
            let opened = patch.opened(frame.clone());
            if !tile.new_cells.is_empty() {
                // With no frame from before the light, the best guess is this one without what is thin and bright.
                let ground = if is_first { opened.clone() } else { patch.opened(patch.cut_from(&before)) };
                tile.take_in_new_cells(&patch, &ground);
            }
            let base: Vec<u8> = opened.iter().zip(&tile.darkest).map(|(now, then)| *now.min(then)).collect();
            // The morphological opening is of the rise in brightness. In the frame, a line would merge with a pale edge.
            let arrived = patch.opened(frame.iter().zip(&base).map(|(now, base)| now.saturating_sub(*base)).collect());
            for (x, y) in tile.cells.iter().flat_map(|cell| pixels_of(*cell)).filter(|(x, y)| *x < width && *y < height)
            {
                let (at, in_patch) = (3 * (y * width + x), patch.index_of(x, y));
                let [opened, base, was, arrived] =
                    [&opened, &base, &tile.opened_unlit, &arrived].map(|bytes| &bytes[in_patch..in_patch + 3]);
                let plain = [0, 1, 2].map(|channel| opened[channel].min(was[channel]));
                // Where a piece has left, its outline may widen a line in the rise, though not in the frame.
                let wide = [0, 1, 2].map(|channel| base[channel].saturating_add(arrived[channel]).min(opened[channel]));
                let ground = if is_first { was } else { &before.as_raw()[at..at + 3] };
                let glows = self.glow_until_secs[y / CELL_PX * self.columns + x / CELL_PX] >= time_secs;
                let share = if glows { GLOW_SHARE_IN_256 } else { UNCHANGED_SHARE_IN_256 };
                let has_arrived = wide
                    .into_iter()
                    .zip(plain)
                    .any(|(wide, plain)| wide.saturating_sub(plain) > tolerance(plain, share));
                for channel in 0..3 {
                    let own_detail = ground[channel].saturating_sub(was[channel]);
                    // The detail stays either way, or a rise at the edge of the tolerance would make it flicker.
                    let most = plain[channel].saturating_add(own_detail).max(wide[channel] * u8::from(has_arrived));
                    cleaned[at + channel] = cleaned[at + channel].min(most.saturating_add(NOISE_LEVELS));
                }
                unlit[at..at + 3].copy_from_slice(ground);
            }
        }
    }

    fn forget_old_light(&mut self, time_secs: f64) {
        self.tiles.retain(|_, tile| {
            tile.cells.retain(|[column, row]| {
                let until = &mut self.lit_until_secs[row * self.columns + column];
                if *until < time_secs {
                    *until = f64::MIN;
                }
                *until != f64::MIN
            });
            !tile.cells.is_empty()
        });
    }
}

fn tolerance(level: u8, share_in_256: u16) -> u8 {
    UNCHANGED_LEVELS + (u16::from(level) * share_in_256 / 256) as u8
}

fn pixels_of([column, row]: [usize; 2]) -> impl Iterator<Item = (usize, usize)> {
    (0..CELL_PX * CELL_PX).map(move |index| (column * CELL_PX + index % CELL_PX, row * CELL_PX + index / CELL_PX))
}

/// A tile with the border that two openings need.
struct PaddedTile {
    corner: [usize; 2],
    radius: usize,
}

impl PaddedTile {
    fn border(&self) -> usize {
        4 * self.radius
    }

    fn side(&self) -> usize {
        TILE_PX + 2 * self.border()
    }

    fn index_of(&self, x: usize, y: usize) -> usize {
        3 * ((y - self.corner[1] + self.border()) * self.side() + x - self.corner[0] + self.border())
    }

    /// Beyond the picture's edge it is black, so that light along the edge is removed too.
    fn cut_from(&self, picture: &Picture) -> Vec<u8> {
        let (side, border, width) = (self.side(), self.border(), picture.width() as usize);
        let [columns, rows] = [(self.corner[0], width), (self.corner[1], picture.height() as usize)]
            .map(|(start, end)| start.saturating_sub(border)..(start + TILE_PX + border).min(end));
        let mut bytes = vec![0; 3 * side * side];
        for y in rows {
            let into = 3 * ((y + border - self.corner[1]) * side + columns.start + border - self.corner[0]);
            let row = &picture.as_raw()[3 * (y * width + columns.start)..3 * (y * width + columns.end)];
            bytes[into..into + row.len()].copy_from_slice(row);
        }
        bytes
    }

    fn opened(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        open(&mut bytes, self.side(), self.radius);
        bytes
    }
}
